#include "yard.h"

#include "base/maths.h"

#define MOST_CHARACTERS 128u

static void stream_in(yard *scene, const gw_bake_params *params)
{
    scene->tiles = tiles_cut(&scene->mesh, scene->tile_size, 7);
    tiles_add_all(&scene->tiles, scene->space);
    scene->tile_navmeshes = calloc(scene->tiles.count + 1, sizeof(gw_navmesh *));
    expect(scene->tile_navmeshes, "out of memory");
    for (uint32_t i = 0; i < scene->tiles.count; i++) {
        const test_tile *tile = &scene->tiles.at[i];
        const gw_level *near[9];
        uint32_t count = 0;
        for (const test_tile *other = scene->tiles.at; other < scene->tiles.at + scene->tiles.count;
             other++) {
            if (abs(other->x - tile->x) <= 1 && abs(other->z - tile->z) <= 1) {
                near[count++] = other->level;
            }
        }
        assert_ok(gw_navmesh_bake_tile(near, count, &tile->square, params, NULL, NULL,
                                       &scene->tile_navmeshes[i], NULL));
        assert_ok(gw_jump_add_tile(scene->system, tile->key, scene->tile_navmeshes[i], NULL));
    }
}

void yard_open(yard *scene)
{
    mesh_place(&scene->mesh, &scene->at);
    mesh_place(&scene->walkable, &scene->at);
    scene->truth = oracle_create(&scene->mesh);
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    assert_ok(gw_bake_params_fit(NULL, &params, NULL));
    const test_mesh *given = &scene->walkable;
    if (scene->tile_size == 0) {
        scene->level = mesh_level(&scene->mesh);
        assert_ok(given->count
                      ? gw_navmesh_create(given->corners, given->count * 3, NULL, given->count,
                                          given->materials, NULL, &scene->navmesh, NULL)
                      : gw_navmesh_bake(scene->level, &params, NULL, NULL, &scene->navmesh, NULL));
    }
    gw_allocator allocator = counting_allocator(&scene->memory);
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_characters = MOST_CHARACTERS;
    assert_ok(gw_space_create(scene->level, &config, &allocator, &scene->space, NULL));
    assert_ok(gw_jump_system_create(scene->space, scene->navmesh, &scene->system, NULL));
    if (scene->tile_size != 0) {
        stream_in(scene, &params);
    }
}

void yard_close(yard *scene)
{
    gw_jump_system_destroy(scene->system);
    gw_space_destroy(scene->space);
    assert_int_equal(scene->memory.bytes, 0);
    for (yard_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        gw_level_destroy(part->shape);
        oracle_destroy(part->truth);
        mesh_free(&part->mesh);
    }
    for (uint32_t i = 0; i < scene->tiles.count; i++) {
        gw_navmesh_destroy(scene->tile_navmeshes[i]);
    }
    free((void *)scene->tile_navmeshes);
    tiles_free(&scene->tiles);
    gw_navmesh_destroy(scene->navmesh);
    gw_level_destroy(scene->level);
    oracle_destroy(scene->truth);
    mesh_free(&scene->mesh);
    mesh_free(&scene->walkable);
}

gw_character_params rider(void)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.rides_parts = 1;
    return params;
}

gw_character_id yard_enter(yard *scene, const gw_character_params *params, gw_vec3 feet)
{
    gw_character_id id;
    assert_ok(gw_character_add(scene->system, params, place_point(&scene->at, feet),
                               place_direction(&scene->at, v3(1, 0, 0)), &id, NULL));
    return id;
}

gw_character_state yard_state(const yard *scene, gw_character_id id)
{
    gw_character_state state;
    assert_ok(gw_character_get_state(scene->system, id, 1, &state, NULL));
    return state;
}

gw_vec3 yard_feet(const yard *scene, gw_character_id id)
{
    return unplace_point(&scene->at, yard_state(scene, id).position);
}

void yard_walk(yard *scene, gw_character_id id, gw_vec3 velocity)
{
    assert_ok(
        gw_character_set_velocity(scene->system, id, place_direction(&scene->at, velocity), NULL));
}

void yard_move(yard *scene, yard_part *part, gw_vec3 centre, float yaw)
{
    /* A box is its own mirror image, so it need only point its x the placed way. */
    gw_vec3 x = place_direction(&scene->at, v3(gw_cos(yaw), 0, -gw_sin(yaw)));
    float half = atan2f(-x.z, x.x) / 2;
    gw_pose pose = {place_point(&scene->at, centre), {0, sinf(half), 0, cosf(half)}};
    part->judged = part->id ? part->judged : pose;
    assert_ok(part->id ? gw_part_set_pose(scene->space, part->id, &pose, NULL)
                       : gw_part_add(scene->space, part->shape, &pose, &part->id, NULL));
}

yard_part *yard_add_box(yard *scene, gw_vec3 size, gw_vec3 centre)
{
    expect(scene->part_count < YARD_PARTS, "too many parts");
    yard_part *part = &scene->parts[scene->part_count++];
    mesh_box(&part->mesh, v3_scale(size, -0.5f), v3_scale(size, 0.5f));
    part->shape = mesh_level(&part->mesh);
    part->truth = oracle_create(&part->mesh);
    yard_move(scene, part, centre, 0);
    return part;
}

void yard_remove(yard *scene, yard_part *part)
{
    assert_ok(gw_part_remove(scene->space, part->id, NULL));
    part->id = 0;
}

static gw_pose pose_of(const yard *scene, const yard_part *part)
{
    gw_pose pose;
    assert_ok(gw_part_get_pose(scene->space, part->id, &pose, NULL));
    return pose;
}

gw_vec3 yard_part_centre(const yard *scene, const yard_part *part)
{
    return unplace_point(&scene->at, pose_of(scene, part).position);
}

float yard_part_yaw(const yard *scene, const yard_part *part)
{
    placement turned = {scene->at.mirrored, scene->at.yaw, {0, 0, 0}};
    gw_vec3 x = unplace_point(&turned, quat_rotate(pose_of(scene, part).rotation, v3(1, 0, 0)));
    return atan2f(-x.z, x.x);
}

/* Judges a body above its tucked legs against one mesh, in that mesh's own moving frame. */
static void judge_body(const oracle *truth, const gw_pose *was, const gw_pose *is, gw_vec3 before,
                       const gw_character_state *now, double least_room)
{
    gw_vec3 at = now->position;
    float low = now->radius + 0.4f;
    float high = now->height - now->radius;
    for (uint32_t i = 0; i <= 2; i++) {
        float height = lerp_f(low, high, (float)i / 2);
        expect(!oracle_blocked(truth, pose_to_local(was, above(before, height)),
                               pose_to_local(is, above(at, height))),
               "character %u: from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g) the body passed "
               "through a triangle",
               now->character % 64, before.x, before.y, before.z, at.x, at.y, at.z);
    }
    double room = oracle_distance(truth, pose_to_local(is, above(at, low)),
                                  pose_to_local(is, above(at, high)), now->radius);
    expect(
        room >= least_room,
        "character %u: at (%.9g, %.9g, %.9g), airborne %u, the body's axis is %g m from a triangle",
        now->character % 64, at.x, at.y, at.z, now->airborne, room);
}

static double distance_to_anything(const yard *scene, gw_vec3 point)
{
    double least = oracle_distance(scene->truth, point, point, 10);
    for (const yard_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        if (part->id) {
            gw_pose pose = pose_of(scene, part);
            gw_vec3 local = pose_to_local(&pose, point);
            least = oracle_distance(part->truth, local, local, least);
        }
    }
    return least;
}

/* A baked outline strays up to a third of a radius toward a wall. A part is kept off in full. */
static void judge(const yard *scene, const gw_character_state *before,
                  const gw_character_state *now)
{
    const gw_pose still = {{0, 0, 0}, {0, 0, 0, 1}};
    float margin = 6 * safe_margin(now->position);
    bool is_in_mid_flight = now->airborne && now->stage &&
                            now->elapsed > 0.2f * now->arc.duration && !scene->part_count;
    judge_body(scene->truth, &still, &still, before->position, now,
               is_in_mid_flight && v3_distance(now->arc.from, now->arc.to) > 0
                   ? now->radius - margin
                   : 0.55 * now->radius);
    for (const yard_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        if (part->id && !scene->allows_overlap) {
            gw_pose pose = pose_of(scene, part);
            judge_body(part->truth, &part->judged, &pose, before->position, now,
                       now->radius - 0.03 - margin);
        }
    }
    gw_vec3 at = now->position;
    double gap = now->airborne ? 0 : distance_to_anything(scene, at);
    expect(gap <= (before->airborne ? 0.02 + margin : 0.5),
           "at (%.9g, %.9g, %.9g) it stands on %g m of air", at.x, at.y, at.z, gap);
}

void yard_step(yard *scene, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        gw_character_state before[MOST_CHARACTERS];
        uint32_t count;
        assert_ok(gw_jump_draw_characters(scene->system, 1, before, MOST_CHARACTERS, &count, NULL));
        uint32_t calls = scene->memory.calls;
        assert_ok(gw_jump_step(scene->system, NULL));
        assert_int_equal(scene->memory.calls, calls);
        for (uint32_t i = 0; i < count; i++) {
            gw_character_state now = yard_state(scene, before[i].character);
            if (scene->part_count || v3_distance_sq(now.position, before[i].position) > 0) {
                judge(scene, &before[i], &now);
            }
        }
        for (yard_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
            part->judged = part->id ? pose_of(scene, part) : part->judged;
        }
        const gw_event *events = gw_jump_events(scene->system, &count);
        for (uint32_t i = 0; i < count; i++) {
            LAST(scene, events[i].type) = events[i];
            COUNT(scene, events[i].type)++;
        }
    }
}

uint32_t yard_finish(yard *scene, gw_character_id id)
{
    uint32_t arrivals = COUNT(scene, GW_EVENT_ARRIVED);
    uint32_t ends = arrivals + COUNT(scene, GW_EVENT_NO_ROUTE);
    for (uint32_t tick = 0; yard_state(scene, id).going; tick++) {
        gw_vec3 feet = yard_feet(scene, id);
        expect(tick < 60 * 180, "it is stuck at (%.9g, %.9g, %.9g)", feet.x, feet.y, feet.z);
        yard_step(scene, 1);
    }
    assert_int_equal(COUNT(scene, GW_EVENT_ARRIVED) + COUNT(scene, GW_EVENT_NO_ROUTE), ends + 1);
    return COUNT(scene, GW_EVENT_ARRIVED) > arrivals ? GW_EVENT_ARRIVED : GW_EVENT_NO_ROUTE;
}

uint32_t yard_go(yard *scene, gw_character_id id, const gw_route_params *params, gw_vec3 goal)
{
    assert_ok(gw_character_go(scene->system, id, params, place_point(&scene->at, goal), NULL));
    return yard_finish(scene, id);
}

test_mesh yard_ground(const yard *scene)
{
    test_mesh ground = {0};
    for (uint32_t tile = 0; tile < max_u(scene->tiles.count, 1); tile++) {
        const gw_navmesh *navmesh = scene->navmesh ? scene->navmesh : scene->tile_navmeshes[tile];
        uint32_t count;
        assert_ok(gw_navmesh_get_triangles(navmesh, NULL, 0, &count, NULL));
        gw_nav_triangle *triangles = malloc((count + 1) * sizeof *triangles);
        assert_ok(gw_navmesh_get_triangles(navmesh, triangles, count, &count, NULL));
        for (uint32_t i = 0; i < count; i++) {
            mesh_triangle(&ground, triangles[i].a, triangles[i].b, triangles[i].c);
        }
        free(triangles);
    }
    return ground;
}
