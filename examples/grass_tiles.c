/* A meadow streams in tiles, and a lift carries a lawn. A tile that returns is as it was left. */
#include <groundwork/snapshot.h>
#include <stdio.h>

#define TRY(call) \
    do { \
        if ((call) != GW_OK) { \
            return 1; \
        } \
    } while (0)

static const gw_box meadow = {{-1000, -50, -1000}, {1000, 50, 1000}};
static const gw_box square = {{0, -50, 0}, {16, 50, 16}};

static int stream(gw_world *world, gw_grass_layout **layout, gw_error *error)
{
    gw_space *ground = gw_world_space(world);
    gw_grass_system *grass = gw_world_grass(world);
    const uint64_t key = 7;
    gw_field_id field;

    /* The slow part. A loading thread can do it, with a `ground` of its own. */
    TRY(gw_grass_layout_create(ground, NULL, &meadow, &square, NULL, 0, NULL, 0, 0, NULL, layout,
                               error));
    TRY(gw_grass_add_tile(grass, key, *layout, &field, error));
    TRY(gw_grass_cut(grass, (gw_vec3){8, 0, 8}, 2, error));

    /* The player leaves. */
    static uint8_t saved[65536];
    uint32_t size;
    TRY(gw_world_save_game(world, &square, saved, sizeof saved, &size, error));
    TRY(gw_grass_remove_tile(grass, key, error));
    TRY(gw_grass_release_layout(grass, *layout, error));

    /* The player comes back. */
    TRY(gw_grass_add_tile(grass, key, *layout, &field, error));
    TRY(gw_world_load_game(world, NULL, saved, size, error));

    gw_grass_sample sample;
    TRY(gw_grass_sample_at(grass, (gw_vec3){8, 0, 8}, 0, &sample, error));
    printf("a save of %u bytes brought the tile back, cut %.2f\n", size, sample.cut);
    return sample.cut > 0.99f ? 0 : 1;
}

static int ride(gw_world *world, const gw_level *shape, gw_grass_layout **lawn, gw_error *error)
{
    gw_space *space = gw_world_space(world);
    gw_grass_system *grass = gw_world_grass(world);
    gw_pose pose = {{0, 5, 0}, {0, 0, 0, 1}};
    gw_part_id lift;
    gw_field_id field;
    TRY(gw_grass_layout_create_for_part(shape, NULL, NULL, NULL, 0, NULL, 0, 0, NULL, lawn, error));
    TRY(gw_part_add(space, shape, &pose, &lift, error));
    TRY(gw_grass_add_to_part(grass, lift, *lawn, &field, error));

    pose.position.y = 9;
    TRY(gw_part_set_pose(space, lift, &pose, error));
    gw_grass_sample sample;
    TRY(gw_grass_sample_at(grass, pose.position, 0, &sample, error));
    printf("the lift's grass is %.2f m tall\n", sample.height);
    return sample.height > 0.3f ? 0 : 1;
}

int main(void)
{
    const gw_vec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    gw_level *level = NULL;
    gw_world *world = NULL;
    gw_grass_layout *tile = NULL, *lawn = NULL;
    gw_error error = {0};
    int status = gw_level_create(corners, 4, indices, 2, NULL, NULL, &level, &error) != GW_OK ||
                 gw_world_create(level, NULL, NULL, NULL, &world, &error) != GW_OK ||
                 stream(world, &tile, &error) || ride(world, level, &lawn, &error);
    if (error.code != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    gw_world_destroy(world);
    gw_grass_layout_destroy(tile);
    gw_grass_layout_destroy(lawn);
    gw_level_destroy(level);
    return status;
}
