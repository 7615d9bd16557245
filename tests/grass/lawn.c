#include "lawn.h"

lawn lawn_open(test_mesh *mesh, const gw_allocator *allocator)
{
    lawn l = {.level = mesh ? mesh_level(mesh) : NULL, .m.tick_rate = 60};
    if (mesh) {
        mesh_free(mesh);
    }
    assert_ok(gw_world_create(l.level, NULL, NULL, allocator, &l.world, NULL));
    l.m.space = gw_world_space(l.world);
    l.m.grass = gw_world_grass(l.world);
    return l;
}

lawn flat_lawn(const gw_grass_params *params, float half)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 20, 0);
    lawn l = lawn_open(&mesh, NULL);
    gw_box box = box_around(v3(0, 0, 0), half);
    assert_ok(gw_grass_scatter(l.m.grass, params, &box, &l.m.field, NULL));
    return l;
}

void lawn_close(lawn *l)
{
    gw_world_destroy(l->world);
    gw_level_destroy(l->level);
}

void lawn_run(lawn *l, uint32_t ticks)
{
    while (ticks--) {
        assert_ok(gw_world_step(l->world, NULL));
    }
}

bytes lawn_snapshot(const lawn *l)
{
    bytes saved;
    assert_ok(gw_world_save(l->world, NULL, 0, &saved.size, NULL));
    saved.at = malloc(saved.size);
    assert_ok(gw_world_save(l->world, saved.at, saved.size, &saved.size, NULL));
    return saved;
}

bytes lawn_save_game(const lawn *l, const gw_box *region)
{
    bytes saved;
    assert_ok(gw_world_save_game(l->world, region, NULL, 0, &saved.size, NULL));
    saved.at = malloc(saved.size);
    assert_ok(gw_world_save_game(l->world, region, saved.at, saved.size, &saved.size, NULL));
    return saved;
}

static int by_place(const void *first, const void *second)
{
    gw_vec3 a = ((const gw_tuft *)first)->root, b = ((const gw_tuft *)second)->root;
    float apart = a.x != b.x ? a.x - b.x : a.z != b.z ? a.z - b.z : a.y - b.y;
    return (apart > 0) - (apart < 0);
}

gw_tuft *all_tufts(const lawn *l, uint32_t *count)
{
    gw_field_id fields[512];
    uint32_t field_count, total = 0;
    assert_ok(gw_grass_get_fields(l->m.grass, fields, 512, &field_count, NULL));
    for (uint32_t i = 0; i < field_count; i++) {
        total += info_of(&(meadow){.grass = l->m.grass, .field = fields[i]}).tuft_count;
    }
    gw_tuft *tufts = calloc(total + 1, sizeof *tufts);
    *count = 0;
    for (uint32_t i = 0, got; i < field_count; i++, *count += got) {
        assert_ok(gw_grass_get_tufts(l->m.grass, fields[i], NULL, tufts + *count, total - *count,
                                     &got, NULL));
    }
    qsort(tufts, total, sizeof *tufts, by_place);
    return tufts;
}

uint32_t take_changed_chunks(lawn *l)
{
    gw_field_id fields[512];
    gw_chunk_range ranges[1024];
    uint32_t field_count, chunks = 0;
    assert_ok(gw_grass_get_fields(l->m.grass, fields, 512, &field_count, NULL));
    for (uint32_t i = 0, count; i < field_count; i++) {
        assert_ok(gw_grass_take_changes(l->m.grass, fields[i], ranges, 1024, &count, NULL));
        while (count--) {
            chunks += ranges[count].count;
        }
    }
    return chunks;
}

turf_slab turf_slab_create(const gw_grass_params *params, float half)
{
    test_mesh mesh = {0};
    mesh_box(&mesh, v3(-half, -0.3f, -half), v3(half, 0, half));
    turf_slab slab = {mesh_level(&mesh), NULL};
    mesh_free(&mesh);
    assert_ok(gw_grass_layout_create_for_part(slab.shape, params, NULL, NULL, 0, NULL, 0, 0, NULL,
                                              &slab.layout, NULL));
    return slab;
}

void turf_slab_destroy(turf_slab *slab)
{
    gw_grass_layout_destroy(slab->layout);
    gw_level_destroy(slab->shape);
}

gw_part_id add_turf_slab(lawn *l, const turf_slab *slab, gw_pose pose)
{
    gw_part_id part;
    assert_ok(gw_part_add(l->m.space, slab->shape, &pose, &part, NULL));
    assert_ok(gw_grass_add_to_part(l->m.grass, part, slab->layout, &l->m.field, NULL));
    return part;
}

gw_pose pose_of(gw_vec3 position, gw_vec3 axis, float angle)
{
    gw_vec3 turn = v3_scale(v3_unit_or(axis, v3(0, 1, 0)), sinf(angle / 2));
    return (gw_pose){position, {turn.x, turn.y, turn.z, cosf(angle / 2)}};
}
