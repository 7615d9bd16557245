/* Instances for the shaders. */
#include "base/error.h"
#include "base/random.h"
#include "fire/system.h"

/* How far a sprite reaches from its flame, in radii. */
#define SPRITE_RADII 2.4f
#define MOST_HEADROOM 8.0f

gw_result gw_check_draw(const gw_fire_system *system, float alpha, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_check_range(alpha, 0.0f, 1.0f, "alpha", error);
}

/* Gives an instance, whose normal is set, its random bits, its turn and open sky. */
static void finish_instance(gw_flame *instance, uint32_t seed)
{
    instance->headroom = MOST_HEADROOM;
    instance->random = mix_seed(seed, instance->index);
    gw_vec3 across = v3_perpendicular(instance->normal);
    float x = unit_from_bits(instance->random << 8) - 0.5f;
    float y = unit_from_bits(instance->random << 16) - 0.5f;
    gw_vec3 turned = v3_mad(v3_scale(across, x), v3_cross(instance->normal, across), y);
    instance->tangent = v3_unit_or(turned, across);
}

static gw_flame flame_instance(const gw_fire_system *system, const fire_page *page,
                               const flame_record *flame, float alpha)
{
    const fire_record *fire = fire_at(system, page->fire);
    const gw_fire_params *params = fire_params(system, page->fire);
    double now = (double)fire_now(system, fire) - (1.0 - (double)alpha) * TICK_MOMENTS;
    gw_flame instance = {.position = flame->position,
                         .radius = flame_radius(params, flame),
                         .normal = flame->normal,
                         .age = (float)(now - flame->lit) * moment_seconds(system),
                         .remaining = (float)(flame->out - now) * moment_seconds(system),
                         .height = params->flame_height,
                         .fire = page->fire,
                         .index = flame_index(page, flame)};
    if (flame->part) {
        gw_vec3 before = page->waypoints[flame->waypoint + RIDER_BEFORE].point;
        instance.position = v3_lerp(before, flame->position, alpha);
    }
    finish_instance(&instance, fire->seed);
    instance.look = mix_bits(instance.random) % params->variants;
    return instance;
}

gw_result gw_fire_draw_flames(const gw_fire_system *system, float alpha, gw_flame *flames,
                              uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(gw_check_draw(system, alpha, error));
    uint32_t burning = 0;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        burning += id ? fire_at(system, id)->burning : 0;
    }
    GW_TRY(gw_check_buffer(flames, capacity, burning, count, error));
    for (uint32_t slot = 0; flames && slot < system->pages.extent; slot++) {
        const fire_page *page = page_at(system, slot);
        for (uint32_t i = 0; pool_id_at(&system->pages, slot) && i < page->flame_count; i++) {
            if (page->flames[i].state == FLAME_BURNING) {
                *flames++ = flame_instance(system, page, &page->flames[i], alpha);
            }
        }
    }
    return GW_OK;
}

gw_result gw_fire_draw_scorches(const gw_fire_system *system, float alpha, gw_flame *marks,
                                uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(gw_check_draw(system, alpha, error));
    uint32_t found = 0;
    for (uint32_t i = 0; i < system->scorch_count; i++) {
        const scorch_record *scorch =
            &system->scorches[(system->oldest_scorch + i) % system->scorch_count];
        const gw_pose *pose = space_part_pose(system->space, scorch->part);
        if ((scorch->part && !pose) || scorch->radius == 0.0f) {
            continue;
        }
        if (marks && found < capacity) {
            float ticks = (float)(system->tick - scorch->tick) - 1.0f + alpha;
            marks[found] = (gw_flame){
                .position = pose ? pose_to_world(pose, scorch->position) : scorch->position,
                .radius = scorch->radius,
                .normal = pose ? quat_rotate(pose->rotation, scorch->normal) : scorch->normal,
                .age = ticks * system->space->tick_seconds,
                .fire = scorch->fire,
                .index = scorch->flame};
            finish_instance(&marks[found], scorch->fire);
        }
        found++;
    }
    return gw_check_buffer(marks, capacity, found, count, error);
}

gw_result gw_fire_draw_bottles(const gw_fire_system *system, float alpha, gw_bottle *bottles,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(gw_check_draw(system, alpha, error));
    uint32_t found = 0;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (!id || fire_at(system, id)->phase != FIRE_FLYING) {
            continue;
        }
        if (bottles && found < capacity) {
            const fire_record *fire = fire_at(system, id);
            const gw_fire_params *params = fire_params(system, id);
            float ticks = (float)(system->tick - fire->first_tick) - 1.0f + alpha;
            float age = max_f(ticks, 0.0f) * system->space->tick_seconds;
            gw_vec3 velocity = v3_add(fire->velocity, v3(0.0f, -params->gravity * age, 0.0f));
            bottles[found] = (gw_bottle){gw_bottle_place(fire, params, age), age, velocity, id};
        }
        found++;
    }
    return gw_check_buffer(bottles, capacity, found, count, error);
}

static void fit_flame(const gw_query *surfaces, gw_flame *flame)
{
    /* The ball just misses the flame's own surface, so whatever it touches is something else. */
    float reach = SPRITE_RADII * flame->radius;
    gw_vec3 center = v3_mad(flame->position, flame->normal, 0.5f * reach);
    gw_hit hit;
    flame->wall = v3(0.0f, 0.0f, 0.0f);
    if (gw_query_nearest(surfaces, center, 0.49f * reach, &hit, NULL) &&
        fabsf(v3_dot(hit.normal, flame->normal)) < 0.5f) {
        float distance = v3_dot(hit.normal, v3_sub(flame->position, hit.position));
        flame->wall = v3_scale(hit.normal, -max_f(distance, 0.001f));
    }
    /* From a little way off a wall, so that its own bumps do not count as a ceiling. */
    gw_vec3 out = v3(flame->normal.x, 0.0f, flame->normal.z);
    gw_vec3 base = v3_mad(flame->position, out, 0.3f * flame->radius);
    if (flame->height > 0.0f) {
        gw_query_ray(surfaces, base, v3_raised(base, MOST_HEADROOM), &hit, NULL);
        flame->headroom = hit.fraction * MOST_HEADROOM;
    }
}

gw_result gw_fire_fit_flames(const gw_fire_system *system, gw_flame *flames, uint32_t flame_count,
                             gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_flames(flames, flame_count, error));
    const gw_query surfaces = gw_probe(system->space).query;
    for (uint32_t i = 0; i < flame_count; i++) {
        fit_flame(&surfaces, &flames[i]);
    }
    return GW_OK;
}

/* Sinks the flame at `root` into a heap that has the nearest on top. */
static void sift_down(gw_flame *flames, uint32_t root, uint32_t count, gw_vec3 eye)
{
    gw_flame sinking = flames[root];
    float distance_sq = v3_distance_sq(sinking.position, eye);
    while (root < count / 2) {
        uint32_t child = 2 * root + 1;
        child += child + 1 < count && v3_distance_sq(flames[child + 1].position, eye) <
                                          v3_distance_sq(flames[child].position, eye);
        if (v3_distance_sq(flames[child].position, eye) >= distance_sq) {
            break;
        }
        flames[root] = flames[child];
        root = child;
    }
    flames[root] = sinking;
}

/* A heap sort: the C library's may allocate, and orders equal flames differently on each machine.
 */
gw_result gw_fire_sort_flames(gw_flame *flames, uint32_t flame_count, gw_vec3 eye, gw_error *error)
{
    GW_TRY(gw_check_flames(flames, flame_count, error));
    GW_TRY(gw_check_range(v3_length(eye), 0.0f, FARTHEST_PLACE, "eye", error));
    for (uint32_t root = flame_count / 2; root--;) {
        sift_down(flames, root, flame_count, eye);
    }
    for (uint32_t count = flame_count; count > 1;) {
        gw_flame nearest = flames[0];
        flames[0] = flames[--count];
        flames[count] = nearest;
        sift_down(flames, 0, count, eye);
    }
    return GW_OK;
}

gw_result gw_check_flames(const gw_flame *flames, uint32_t count, gw_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        GW_REQUIRE(flames);
        const gw_flame *flame = &flames[i];
        if (!v3_within(flame->position, FARTHEST_PLACE) || !v3_within(flame->normal, 2.0f) ||
            !v3_within(v3(flame->radius, flame->height, 0.0f), 100.0f) ||
            !v3_within(v3(flame->age, flame->remaining, 0.0f), 1e9f)) {
            return gw_fail(error, GW_ERROR_INVALID, "flames", "has a value out of range at %u", i);
        }
    }
    return GW_OK;
}
