/* Grouping flames into lights by a fixed grid, so that no light jumps as flames come and go. */
#include "base/error.h"
#include "fire/system.h"

#define MOST_LIGHTS 64u
#define SMALLEST_CELL 4.0f
#define FADE_SECONDS 0.4f

typedef struct flame_group {
    gw_vec3 cell;
    gw_vec3 anchor; /* The sums are taken from here, to keep precision far from the origin. */
    gw_vec3 sum;
    float sum_sq;
    float strength;
} flame_group;

static void add_flame(flame_group *group, const gw_flame *flame)
{
    float life = clamp_f(min_f(flame->age, flame->remaining) / FADE_SECONDS, 0.001f, 1.0f);
    float strength = GW_PI * max_f(flame->radius * flame->radius, 1e-6f) * life;
    /* A light in the plane of the floor would leave the floor dark. */
    gw_vec3 glow =
        v3_mad(flame->position, flame->normal, 0.5f * flame->radius + 0.4f * flame->height);
    gw_vec3 off = v3_sub(glow, group->anchor);
    group->sum = v3_mad(group->sum, off, strength);
    group->sum_sq += (v3_length_sq(off) + flame->radius * flame->radius) * strength;
    group->strength += strength;
}

/* The number of groups, or one more than `capacity` when cells of this size make too many. */
static uint32_t group_flames(const gw_flame *flames, uint32_t flame_count, float size,
                             flame_group *groups, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < flame_count; i++) {
        /* The origin is mid-cell, so that large enough cells leave just one. */
        gw_vec3 at = v3_mad(v3(0.5f, 0.4f, 0.5f), flames[i].position, 1.0f / size);
        gw_vec3 cell = v3(floorf(at.x), floorf(at.y), floorf(at.z));
        uint32_t group = count;
        while (group && v3_distance_sq(groups[group - 1].cell, cell) > 0.0f) {
            group--;
        }
        if (!group) {
            if (count == capacity) {
                return capacity + 1;
            }
            groups[count] = (flame_group){.cell = cell, .anchor = flames[i].position};
            group = ++count;
        }
        add_flame(&groups[group - 1], &flames[i]);
    }
    return count;
}

gw_result gw_fire_gather_lights(const gw_flame *flames, uint32_t flame_count, gw_fire_light *lights,
                                uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(lights);
    GW_REQUIRE(count);
    GW_TRY(gw_check_flames(flames, flame_count, error));
    flame_group groups[MOST_LIGHTS] = {0};
    capacity = min_u(capacity, MOST_LIGHTS);
    uint32_t found = capacity ? capacity + 1 : 0;
    float size = SMALLEST_CELL;
    while (found > capacity) {
        found = group_flames(flames, flame_count, size, groups, capacity);
        size *= 1.5f;
    }
    for (uint32_t i = 0; i < found; i++) {
        const flame_group *group = &groups[i];
        gw_vec3 mean = v3_scale(group->sum, 1.0f / group->strength);
        float variance = max_f(group->sum_sq / group->strength - v3_length_sq(mean), 0.0f);
        lights[i] = (gw_fire_light){.position = v3_add(group->anchor, mean),
                                    .radius = sqrtf(2.0f * variance),
                                    .strength = group->strength};
    }
    *count = found;
    return GW_OK;
}
