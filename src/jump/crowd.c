/*
 * Keeping characters apart. Those under way steer around each other, and may squeeze past in a
 * doorway. One whose route ends where another stands takes the nearest free place instead.
 */
#include "base/maths.h"
#include "jump/orders.h"

/* Steering begins when two bodies are this far apart, as a share of their radii together. */
#define PERSONAL_SPACE 0.4f
/* Pushes are summed as whole numbers of this many to the unit, so that their order cannot matter.
 */
#define PUSH_UNITS 4096.0f
#define MAX_RINGS 16u

/* The characters near a place, other than one's own, whose bodies are at its height. */
typedef struct fellow_walk {
    gw_query query;
    gw_thing_walk things;
} fellow_walk;

static void find_fellows(const gw_jump_system *system, gw_character_id id, gw_vec3 feet,
                         float reach, fellow_walk *walk)
{
    float height = params_of(system, id)->height;
    walk->query = (gw_query){.space = system->space,
                             .kinds = KIND_BIT(GW_THING_CHARACTER),
                             .ignore = {thing_of(GW_THING_CHARACTER, id)}};
    gw_box box = box_around(feet, reach);
    box.min.y = feet.y + height / 8;
    box.max.y = feet.y + height;
    gw_query_things(&walk->query, box, &walk->things);
}

static gw_character_id next_fellow(const gw_jump_system *system, fellow_walk *walk)
{
    gw_thing thing;
    while (gw_things_next(&walk->things, &thing)) {
        if (is_keeper(system) && pool_has(&system->characters, thing.id)) {
            return thing.id;
        }
    }
    return 0;
}

static bool stands_still(const character_record *record)
{
    return record->mode == MODE_GROUNDED && !record->is_going &&
           v3_length_sq(record->velocity) == 0;
}

gw_vec3 gw_steer_around_fellows(const gw_jump_system *system, gw_character_id id, gw_vec3 heading,
                                bool *is_jostled, bool *meets_stander)
{
    gw_vec3 feet = record_of(system, id)->feet;
    float radius = params_of(system, id)->radius;
    gw_vec3 side = v3(heading.z, 0, -heading.x);
    int64_t push[2] = {0, 0};
    fellow_walk walk;
    find_fellows(system, id, feet, radius * (1 + 2 * PERSONAL_SPACE), &walk);
    for (gw_character_id other; (other = next_fellow(system, &walk)) != 0;) {
        gw_vec3 offset = flattened(v3_sub(feet, record_of(system, other)->feet));
        float contact = radius + params_of(system, other)->radius;
        /* It is 1, and so cancels the heading, just before they touch. */
        float force =
            min_f((1 + PERSONAL_SPACE - v3_length(offset) / contact) / (0.8f * PERSONAL_SPACE), 2);
        if (force <= 0) {
            continue;
        }
        gw_vec3 away = v3_unit_or(offset, slot_of(id) < slot_of(other) ? side : v3_neg(side));
        float ahead = max_f(-v3_dot(away, heading), 0);
        /* Two who meet head on both turn the same way, and so pass. */
        gw_vec3 around = v3(away.z, 0, -away.x);
        around = v3_dot(around, heading) < -0.1f ? v3_neg(around) : around;
        gw_vec3 nudge = v3_mad(v3_scale(away, force * (0.5f + 0.5f * ahead)), around,
                               ahead * min_f(2 * force, 1));
        push[0] += (int32_t)(nudge.x * PUSH_UNITS);
        push[1] += (int32_t)(nudge.z * PUSH_UNITS);
        *is_jostled = true;
        *meets_stander |= stands_still(record_of(system, other));
    }
    gw_vec3 steered = v3_mad(heading, v3((float)push[0], 0, (float)push[1]), 1 / PUSH_UNITS);
    return v3_scale(steered, 1 / max_f(v3_length(steered), 1));
}

bool gw_place_is_taken(const gw_jump_system *system, gw_character_id id, gw_vec3 feet)
{
    float radius = params_of(system, id)->radius;
    fellow_walk walk;
    find_fellows(system, id, feet, radius, &walk);
    for (gw_character_id other; (other = next_fellow(system, &walk)) != 0;) {
        const character_record *record = record_of(system, other);
        if (stands_still(record) &&
            flat_distance(feet, record->feet) < radius + params_of(system, other)->radius) {
            return true;
        }
    }
    return false;
}

bool gw_find_room(const gw_jump_system *system, gw_character_id id, gw_vec3 centre, gw_vec3 *room)
{
    const gw_character_params *params = params_of(system, id);
    gw_vec3 feet = record_of(system, id)->feet;
    gw_vec3 toward =
        v3_unit_or(flattened(v3_sub(feet, centre)), v3_neg(record_of(system, id)->facing));
    gw_vec3 side = v3(toward.z, 0, -toward.x);
    nav_spot middle;
    if (!gw_nav_locate(&system->map, centre, MAX_NAVMESH_ERROR, params->walk_areas, &middle)) {
        return false;
    }
    for (uint32_t ring = 1; ring <= MAX_RINGS; ring++) {
        /* Only the near half of each ring, since the far half lies beyond the crowd, until that is
         * full. */
        uint32_t places = (ring + 2 < MAX_RINGS ? 4 : 6) * ring + 1;
        for (uint32_t i = 0; i < places; i++) {
            uint32_t turns = (i + 1) / 2;
            float angle = (i % 2 ? 1.0f : -1.0f) * (float)turns * GW_PI / (3 * (float)ring);
            gw_vec3 way = v3_mad(v3_scale(toward, gw_cos(angle)), side, gw_sin(angle));
            gw_vec3 goal = v3_mad(middle.position, way, 2.2f * params->radius * (float)ring);
            *room = gw_nav_walk(&system->map, middle, goal, params->walk_areas).position;
            if (!gw_place_is_taken(system, id, *room)) {
                return true;
            }
        }
    }
    return false;
}
