#include "yard.h"

#define MOST_EVENTS 200000u

static void set_materials(const yard *scene)
{
    gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
    gw_material_params metal = GW_MATERIAL_PARAMS_DEFAULT;
    wood.fuel = 4;
    metal.conducts = 1;
    assert_ok(gw_fire_set_material(scene->fire, WOOD, &wood, NULL));
    assert_ok(gw_fire_set_material(scene->fire, METAL, &metal, NULL));
}

void yard_open(yard *scene, const gw_config *config)
{
    if (!scene->mesh.count) {
        mesh_floor(&scene->mesh, 40, 0);
    }
    mesh_place(&scene->mesh, &scene->at);
    scene->level = mesh_level(&scene->mesh);
    test_mesh other = {0};
    mesh_floor(&other, 40, 0);
    mesh_place(&other, &scene->at);
    assert_ok(gw_navmesh_create(other.corners, 6, NULL, 2, NULL, NULL, &scene->navmesh, NULL));
    other.count = 0;
    mesh_box(&other, v3(-0.5f, -0.5f, -0.5f), v3(0.5f, 0.5f, 0.5f));
    scene->crate_shape = mesh_level(&other);
    mesh_free(&other);

    assert_ok(gw_world_create(scene->level, scene->navmesh, config, NULL, &scene->world, NULL));
    scene->space = gw_world_space(scene->world);
    scene->fire = gw_world_fire(scene->world);
    scene->seen = malloc(MOST_EVENTS * sizeof *scene->seen);
    if (scene->fire) {
        set_materials(scene);
    }
}

void yard_close(yard *scene)
{
    gw_world_destroy(scene->world);
    gw_navmesh_destroy(scene->navmesh);
    gw_level_destroy(scene->level);
    gw_level_destroy(scene->crate_shape);
    mesh_free(&scene->mesh);
    free(scene->seen);
}

void yard_run(yard *scene, float seconds)
{
    for (long tick = lroundf(seconds * 60); tick > 0; tick--) {
        assert_ok(gw_world_step(scene->world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(scene->world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type != GW_EVENT_FLAME_LIT && events[i].type != GW_EVENT_FLAME_OUT) {
                assert_true(scene->seen_count < MOST_EVENTS);
                scene->seen[scene->seen_count++] = events[i];
            }
        }
    }
}

gw_pose yard_pose(const yard *scene, gw_vec3 position)
{
    float half = scene->at.yaw / 2;
    return (gw_pose){place_point(&scene->at, position), {0, sinf(half), 0, cosf(half)}};
}

gw_thing yard_target(const yard *scene, gw_vec3 center, uint32_t team)
{
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    params.team = team;
    gw_thing target = {GW_THING_TARGET, 0};
    assert_ok(
        gw_target_add(scene->space, &params, place_point(&scene->at, center), &target.id, NULL));
    return target;
}

gw_thing yard_crate(const yard *scene, uint32_t kind, gw_vec3 center)
{
    gw_pose pose = yard_pose(scene, center);
    gw_thing crate = {kind, 0};
    assert_ok(kind == GW_THING_PART
                  ? gw_part_add(scene->space, scene->crate_shape, &pose, &crate.id, NULL)
                  : gw_space_add_body(scene->space, NULL, &pose, &crate.id, NULL));
    return crate;
}

gw_thing yard_character(const yard *scene, float x, float z)
{
    gw_thing character = {GW_THING_CHARACTER, 0};
    assert_ok(gw_character_add(gw_world_jump(scene->world), NULL,
                               place_point(&scene->at, v3(x, 0, z)), v3(1, 0, 0), &character.id,
                               NULL));
    return character;
}

gw_thing yard_thing(const yard *scene, uint32_t kind, float x, float z)
{
    if (kind == GW_THING_CHARACTER) {
        return yard_character(scene, x, z);
    }
    return kind == GW_THING_TARGET ? yard_target(scene, v3(x, 0.3f, z), 1)
                                   : yard_crate(scene, kind, v3(x, 0.5f, z));
}

gw_target_id yard_target_of(const yard *scene, gw_thing thing)
{
    gw_target_id target = thing.id;
    if (thing.kind == GW_THING_CHARACTER) {
        assert_ok(gw_world_character_target(scene->world, thing.id, &target, NULL));
    } else if (thing.kind == GW_THING_BODY) {
        assert_ok(gw_world_body_target(scene->world, thing.id, &target, NULL));
    } else if (thing.kind == GW_THING_PART) {
        target = yard_target(scene, v3(0, 0, 0), 1).id;
        assert_ok(gw_target_attach(scene->space, target, thing, 1, NULL));
    }
    return target;
}

void yard_fuel(const yard *scene, gw_thing thing, float duration)
{
    gw_fuel_params params = GW_FUEL_PARAMS_DEFAULT;
    params.duration = duration;
    assert_ok(gw_world_set_fuel(scene->world, thing, &params, NULL));
}

gw_fire_id yard_ignite(const yard *scene, gw_vec3 position, uint32_t rings, uint32_t teams)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = rings;
    params.teams = teams;
    gw_fire_impact impact = {.position = place_point(&scene->at, position)};
    gw_fire_id fire;
    assert_ok(gw_fire_ignite(scene->fire, &params, &impact, &fire, NULL));
    return fire;
}

void yard_pour(const yard *scene, uint32_t liquid, gw_vec3 position, float radius)
{
    gw_pour_params params = GW_POUR_PARAMS_DEFAULT;
    params.liquid = liquid;
    params.radius = radius;
    params.flow = 0;
    assert_ok(gw_fire_pour(scene->fire, &params, place_point(&scene->at, v3_raised(position, 0.1f)),
                           NULL));
}

void yard_strike(const yard *scene, const gw_bolt_params *params, gw_vec3 end)
{
    gw_bolt_end to = {place_point(&scene->at, end), 0};
    gw_bolt_end from = {v3_raised(to.position, 1.5f), 0};
    assert_ok(gw_lightning_bolt(gw_world_lightning(scene->world), params, &from, &to, NULL, NULL));
}

void yard_grass(const yard *scene, gw_vec3 center, float half)
{
    center = place_point(&scene->at, center);
    gw_box box = {v3_sub(center, v3(half, 1, half)), v3_add(center, v3(half, 1, half))};
    gw_field_id field;
    assert_ok(gw_grass_scatter(gw_world_grass(scene->world), NULL, &box, &field, NULL));
}

static bool matches(const gw_event *event, uint32_t type, uint32_t subject, uint32_t index)
{
    return event->type == type && (subject == ANY || event->subject == subject) &&
           (index == ANY || event->index == index);
}

uint32_t yard_count(const yard *scene, uint32_t type, uint32_t subject, uint32_t index)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->seen_count; i++) {
        count += matches(&scene->seen[i], type, subject, index);
    }
    return count;
}

const gw_event *yard_first(const yard *scene, uint32_t type, uint32_t subject, uint32_t index)
{
    for (uint32_t i = 0; i < scene->seen_count; i++) {
        if (matches(&scene->seen[i], type, subject, index)) {
            return &scene->seen[i];
        }
    }
    return NULL;
}

float yard_damage(const yard *scene, gw_target_id target, uint32_t cause)
{
    float total = 0;
    for (uint32_t i = 0; i < scene->seen_count; i++) {
        total +=
            matches(&scene->seen[i], GW_EVENT_DAMAGE, target, cause) ? scene->seen[i].amount : 0;
    }
    return total;
}

gw_burn_state yard_state(const yard *scene, gw_thing thing)
{
    gw_burn_state state;
    assert_ok(gw_world_get_burn_state(scene->world, thing, &state, NULL));
    return state;
}
