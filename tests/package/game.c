/* All five mechanics in one world, with a crate whose physics is one line. */
#include <groundwork/groundwork.h>
#include <stdio.h>
#include <stdlib.h>

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void cast_spells(gw_world *world)
{
    gw_character_id hero;
    gw_target_id dummy;
    gw_hole_id pit;
    gw_field_id meadow;
    check(gw_grass_scatter(gw_world_grass(world), NULL, &(gw_box){{-3, -1, -3}, {9, 1, 3}}, &meadow,
                           &error));
    check(gw_character_add(gw_world_jump(world), NULL, (gw_vec3){0, 0, 0}, (gw_vec3){1, 0, 0},
                           &hero, &error));
    check(gw_character_jump(gw_world_jump(world), hero, &error));
    check(gw_target_add(gw_world_space(world), NULL, (gw_vec3){0, 1, 25}, &dummy, &error));
    check(gw_lightning_chain(gw_world_lightning(world), NULL, NULL, &(gw_bolt_end){{0, 1, 20}, 0},
                             0, NULL, &error));
    check(gw_fire_ignite(gw_world_fire(world), NULL, &(gw_fire_impact){.position = {0, 0, -20}},
                         NULL, &error));
    check(gw_hole_add(gw_world_hole(world), NULL, (gw_vec3){-20, 0, 0}, &pit, &error));
}

int main(void)
{
    const gw_vec3 floor[] = {{-200, 0, -100}, {0, 0, 200}, {200, 0, -100}};
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    check(gw_level_create(floor, 3, NULL, 1, NULL, NULL, &level, &error));
    check(gw_navmesh_create(floor, 3, NULL, 1, NULL, NULL, &navmesh, &error));
    check(gw_world_create(level, navmesh, NULL, NULL, &world, &error));
    cast_spells(world);
    gw_body_id crate;
    gw_pose pose = {{-20, 0.5f, 0}, {0, 0, 0, 1}};
    check(gw_body_add(gw_world_hole(world), NULL, &pose, &crate, &error));

    int flames = 0;
    int hits = 0;
    int landings = 0;
    int swallows = 0;
    for (int frame = 0; frame < 120; frame++) {
        check(gw_world_advance(world, 1.0 / 60, &error));
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            flames += events[i].type == GW_EVENT_FLAME_LIT;
            hits += events[i].type == GW_EVENT_CHAIN_HIT;
            landings += events[i].type == GW_EVENT_LAND;
            swallows += events[i].type == GW_EVENT_SWALLOW;
        }
        if (!swallows) {
            pose.position.y -= 0.05f;
            check(gw_body_set_pose(gw_world_hole(world), crate, &pose, &error));
        }
    }
    gw_grass_sample grass;
    check(gw_grass_sample_at(gw_world_grass(world), (gw_vec3){6, 0, 0}, 0, &grass, &error));
    printf("%d flames, %d hits, %d landings, %d swallows, grass pressed %.2f\n", flames, hits,
           landings, swallows, (double)grass.pressed);
    gw_world_destroy(world);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    return !(flames > 300 && hits == 1 && landings == 1 && swallows == 1 && grass.pressed > 0.5f);
}
