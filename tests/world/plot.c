#include "plot.h"

#include "base/stream.h"
#include "support/test.h"

plot plot_open(uint32_t seed, const gw_config *config, const gw_allocator *allocator)
{
    plot place = {.at = placement_seeded(seed)};
    test_mesh floor = {0};
    test_mesh box = {0};
    mesh_floor(&floor, 30, 0);
    mesh_place(&floor, &place.at);
    mesh_box(&box, v3(-0.5f, 0, -0.5f), v3(0.5f, 1, 0.5f));
    place.level = mesh_level(&floor);
    place.crate = mesh_level(&box);
    assert_ok(gw_navmesh_create(floor.corners, 6, NULL, 2, NULL, NULL, &place.navmesh, NULL));
    assert_ok(gw_world_create(place.level, place.navmesh, config, allocator, &place.world, NULL));
    place.space = gw_world_space(place.world);
    mesh_free(&floor);
    mesh_free(&box);
    return place;
}

void plot_close(plot *place)
{
    gw_world_destroy(place->world);
    gw_navmesh_destroy(place->navmesh);
    gw_level_destroy(place->crate);
    gw_level_destroy(place->level);
}

gw_vec3 plot_point(const plot *place, float x, float y, float z)
{
    return place_point(&place->at, v3(x, y, z));
}

gw_field_id plot_sow(const plot *place, float half, float density)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = density;
    gw_box box = box_around(plot_point(place, 0, 0, 0), half);
    gw_field_id field;
    assert_ok(gw_grass_scatter(gw_world_grass(place->world), &params, &box, &field, NULL));
    return field;
}

void plot_ignite(const plot *place, float x, float z)
{
    gw_fire_impact impact = {.position = plot_point(place, x, 0.1f, z)};
    assert_ok(gw_fire_ignite(gw_world_fire(place->world), NULL, &impact, NULL, NULL));
}

float plot_damage(const plot *place, uint32_t ticks, gw_target_id target, uint32_t cause)
{
    float sum = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(gw_world_step(place->world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(place->world, &count);
        for (const gw_event *event = events; event < events + count; event++) {
            bool counts =
                event->type == GW_EVENT_DAMAGE && event->subject == target && event->index == cause;
            sum += counts ? event->amount : 0;
        }
    }
    return sum;
}

stored plot_snapshot(const plot *place)
{
    stored saved;
    assert_ok(gw_world_save(place->world, NULL, 0, &saved.size, NULL));
    saved.bytes = malloc(saved.size);
    assert_ok(gw_world_save(place->world, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

void stored_seal(stored data)
{
    gw_writer header = {.buffer = data.bytes + 8, .capacity = 12};
    gw_write_u32(&header, data.size);
    gw_write_u64(&header, gw_hash_stored(data.bytes + 20, data.size - 20));
}
