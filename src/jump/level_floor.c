/* Finding the disc of level floor that a walker may cross with no ray. */
#include "jump/neighbours.h"

/* In metres. */
#define WIDEST 1.5f
#define NARROWEST 0.2f    /* A smaller disc saves fewer rays than it costs. */
#define NEARLY_ZERO 1e-6f /* A ray finds a floor this close to 0 only to within rounding. */

#define STEPS_AFTER_FAILURE 24u
#define MOST_TRIANGLES 24u

typedef struct floor_search {
    gw_vec3 feet;
    float inside; /* The furthest that the feet are inside a level triangle. */
    float clear;  /* The nearest that any other comes, seen from above. */
    uint32_t count;
} floor_search;

/* For a level triangle. It errs toward less, and is negative outside. */
static float depth_inside(const gw_triangle *triangle, gw_vec3 point)
{
    const gw_vec3 corners[3] = {triangle->a, triangle->b, triangle->c};
    float least = INFINITY;
    float most = -INFINITY;
    float rounding = 0;
    for (uint32_t i = 0; i < 3; i++) {
        gw_vec3 along = v3_unit_or(v3_sub(corners[(i + 1) % 3], corners[i]), v3(0, 0, 0));
        float aside = v3_cross(along, v3_sub(point, corners[i])).y;
        least = min_f(least, aside);
        most = max_f(most, aside);
        rounding += safe_margin(corners[i]);
    }
    return max_f(least, -most) - 2 * rounding;
}

static bool weigh_triangle(void *context, const gw_found_triangle *found)
{
    floor_search *search = context;
    const gw_triangle *t = &found->triangle;
    gw_vec3 feet = search->feet;
    if (!found->part && t->a.y == feet.y && t->b.y == feet.y && t->c.y == feet.y) {
        search->inside = max_f(search->inside, depth_inside(t, feet));
    } else {
        gw_box bounds = box_union(box_of_segment(t->a, t->b), box_around(t->c, 0));
        gw_vec3 gap = box_gap(bounds, box_around(feet, 0));
        float rounding = safe_margin(bounds.min) + safe_margin(bounds.max);
        search->clear = min_f(search->clear, v3_length(v3(gap.x, 0, gap.z)) - 4 * rounding);
    }
    return search->clear > NARROWEST && ++search->count < MOST_TRIANGLES;
}

void gw_look_for_level_floor(level_floor *floor, const gw_query *floors, gw_vec3 feet, float height)
{
    if (floor->wait) {
        floor->wait--;
        return;
    }
    float margin = 4 * safe_margin(feet);
    gw_box box = {v3_sub(feet, v3(WIDEST, margin, WIDEST)),
                  v3_add(feet, v3(WIDEST, height + margin, WIDEST))};
    floor_search search = {.feet = feet, .clear = WIDEST - margin};
    bool is_found = (feet.y == 0 || fabsf(feet.y) > NEARLY_ZERO) &&
                    gw_query_triangles(floors, box, weigh_triangle, &search) &&
                    search.inside > NARROWEST;
    *floor = is_found ? (level_floor){feet, min_f(search.inside, search.clear), feet.y + height, 0}
                      : (level_floor){.wait = STEPS_AFTER_FAILURE};
}

void gw_confine_floor(level_floor *floor, gw_box box)
{
    gw_vec3 room = v3_min(v3_sub(floor->center, box.min), v3_sub(box.max, floor->center));
    floor->radius = room.y > 0 ? clamp_f(min_f(room.x, room.z), 0, floor->radius) : 0;
    floor->ceiling = min_f(floor->ceiling, box.max.y);
}
