#include "arena.h"

#include <groundwork/recast.h>

void mesh_pad(test_mesh *mesh, float x0, float z0, float x1, float z1, float y)
{
    mesh_quad(mesh, v3(x0, y, z0), v3(x0, y, z1), v3(x1, y, z1), v3(x1, y, z0));
}

void arena_open(arena *scene)
{
    mesh_place(&scene->mesh, &scene->at);
    mesh_place(&scene->walkable, &scene->at);
    scene->level = mesh_level(&scene->mesh);
    scene->truth = oracle_create(&scene->mesh);
    const test_mesh *given = &scene->walkable;
    if (given->count) {
        assert_ok(gw_navmesh_create(given->corners, given->count * 3, NULL, given->count,
                                    given->materials, NULL, &scene->navmesh, NULL));
    } else {
        assert_ok(gw_navmesh_bake(scene->level, NULL, NULL, NULL, &scene->navmesh, NULL));
    }
    const gw_config *config = scene->config.size ? &scene->config : NULL;
    assert_ok(gw_space_create(scene->level, config, NULL, &scene->space, NULL));
    assert_ok(gw_jump_system_create(scene->space, scene->navmesh, &scene->system, NULL));
}

void arena_close(arena *scene)
{
    gw_jump_system_destroy(scene->system);
    gw_space_destroy(scene->space);
    gw_navmesh_destroy(scene->navmesh);
    gw_level_destroy(scene->level);
    oracle_destroy(scene->truth);
    mesh_free(&scene->mesh);
    mesh_free(&scene->walkable);
}

void arena_enter(arena *scene, const gw_character_params *params, gw_vec3 position, gw_vec3 facing)
{
    if (scene->hero) {
        assert_ok(gw_character_remove(scene->system, scene->hero, NULL));
    }
    assert_ok(gw_character_add(scene->system, params, place_point(&scene->at, position),
                               place_direction(&scene->at, facing), &scene->hero, NULL));
    for (uint32_t i = 0; i < 5; i++) {
        scene->counts[i] = 0;
    }
}

void arena_start(arena *scene, const gw_character_params *params)
{
    arena_open(scene);
    arena_enter(scene, params, v3(0, 0, 0), v3(0, 0, 1));
}

gw_character_state arena_state(const arena *scene)
{
    gw_character_state state;
    assert_ok(gw_character_get_state(scene->system, scene->hero, 1, &state, NULL));
    return state;
}

gw_jump_plan arena_preview(const arena *scene)
{
    gw_jump_plan plan;
    assert_ok(gw_character_preview(scene->system, scene->hero, &plan, NULL));
    return plan;
}

gw_vec3 arena_feet(const arena *scene)
{
    return unplace_point(&scene->at, arena_state(scene).position);
}

/* Between the level and the axis of a body with the default step height. */
static double room_around(const arena *scene, const gw_character_state *state, bool tucked)
{
    float low = state->radius + (tucked ? 0.4f : 0);
    return oracle_distance(scene->truth, above(state->position, low),
                           above(state->position, state->height - state->radius),
                           2 * state->radius);
}

static void check_flight(const arena *scene, gw_vec3 before, const gw_character_state *now)
{
    gw_vec3 at = now->position;
    for (uint32_t i = 0; i <= 6; i++) {
        float height = lerp_f(0.02f, now->height - now->radius, (float)i / 6);
        expect(!oracle_blocked(scene->truth, above(before, height), above(at, height)),
               "%g m above (%.9g, %.9g, %.9g) the body passed through a triangle", height, at.x,
               at.y, at.z);
    }
    /* A body that took off too near a wall keeps most of the room that it had. */
    double needed = scene->take_off_room < now->radius + 2 * safe_margin(at)
                        ? 0.6 * scene->take_off_room - safe_margin(at)
                        : now->radius;
    float share = now->airborne ? now->elapsed / now->arc.duration : 1;
    double room =
        room_around(scene, now, share < 0.201f || share > 0.799f || now->arc.gravity == 0);
    expect(room >= needed, "at (%.9g, %.9g, %.9g) the body is %g m from the level", at.x, at.y,
           at.z, room);
}

void arena_step(arena *scene, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        gw_character_state before = arena_state(scene);
        assert_ok(gw_jump_step(scene->system, NULL));
        uint32_t count;
        const gw_event *events = gw_jump_events(scene->system, &count);
        for (uint32_t i = 0; i < count; i++) {
            LAST(scene, events[i].type) = events[i];
            COUNT(scene, events[i].type)++;
        }
        gw_character_state now = arena_state(scene);
        if (now.airborne && !before.airborne) {
            /* A step off a ledge walks to it first. */
            before.position = now.arc.from;
            scene->take_off_room = room_around(scene, &before, true);
        }
        if (now.airborne || before.airborne) {
            check_flight(scene, before.position, &now);
        }
    }
}

void arena_press(arena *scene)
{
    assert_ok(gw_character_jump(scene->system, scene->hero, NULL));
    arena_step(scene, 1);
}

static bool is_over(const gw_nav_triangle *t, gw_vec3 feet)
{
    gw_vec3 flat[3] = {v3(t->a.x, 0, t->a.z), v3(t->b.x, 0, t->b.z), v3(t->c.x, 0, t->c.z)};
    gw_box box = box_union(box_of_segment(t->a, t->b), box_around(t->c, 0));
    gw_vec3 point = v3(feet.x, 0, feet.z);
    return box_overlaps(box, box_around(feet, 1.1f)) &&
           exact_distance(point, point, flat) <= safe_margin(feet);
}

bool arena_is_on_navmesh(const arena *scene, gw_vec3 feet)
{
    uint32_t count;
    assert_ok(gw_navmesh_get_triangles(scene->navmesh, NULL, 0, &count, NULL));
    gw_nav_triangle *triangles = malloc(count * sizeof *triangles);
    assert_ok(gw_navmesh_get_triangles(scene->navmesh, triangles, count, &count, NULL));
    bool found = false;
    for (uint32_t i = 0; i < count && !found; i++) {
        found = is_over(&triangles[i], feet);
    }
    free(triangles);
    return found;
}

float arena_land(arena *scene)
{
    float peak = -INFINITY;
    for (uint32_t tick = 0; arena_state(scene).airborne; tick++) {
        expect(tick < 100000, "it never lands");
        peak = max_f(peak, arena_feet(scene).y);
        arena_step(scene, 1);
    }
    gw_character_state state = arena_state(scene);
    gw_vec3 feet = state.position;
    assert_memory_equal(&feet, &state.arc.to, sizeof feet);
    assert_true(arena_is_on_navmesh(scene, feet));
    expect(oracle_distance(scene->truth, feet, feet, 1) <= 0.02,
           "it landed at (%.9g, %.9g, %.9g), off the floor", feet.x, feet.y, feet.z);
    return peak;
}
