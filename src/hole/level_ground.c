/*
 * The quick way to survey a floor or a road. If every triangle that comes near a square lies in the
 * square's own level plane, and their areas inside it add up to its own, then it has no wall, step
 * or gap, and no ray need be cast.
 */
#include "hole/ground.h"

#define WHOLE \
    1e9 /* The square's area, in the integer units that make the sum exact in any order. */

typedef struct square_point {
    double at[2]; /* Along x and z. The square runs from -1 to 1. */
} square_point;

typedef struct coverage {
    gw_vec3 center;
    double per_metre;
    float tolerance;
    uint32_t triangles_left;
    int64_t areas[2]; /* By winding, since a floor may be there once for each side. */
} coverage;

/* Keeps the part of a convex polygon where `sign` times one coordinate is at most 1. */
static uint32_t clip_to_side(square_point *corners, uint32_t count, uint32_t axis, double sign)
{
    square_point kept[12];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count < 10; i++) {
        square_point a = corners[i];
        square_point b = corners[i + 1 < count ? i + 1 : 0];
        double here = sign * a.at[axis] - 1.0;
        double there = sign * b.at[axis] - 1.0;
        if (here <= 0.0) {
            kept[kept_count++] = a;
        }
        if ((here <= 0.0) != (there <= 0.0)) {
            double share = here / (here - there);
            kept[kept_count++] = (square_point){
                {a.at[0] + (b.at[0] - a.at[0]) * share, a.at[1] + (b.at[1] - a.at[1]) * share}};
        }
    }
    for (uint32_t i = 0; i < kept_count; i++) {
        corners[i] = kept[i];
    }
    return kept_count;
}

static double twice_the_area(const square_point *corners, uint32_t count)
{
    double twice = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        const square_point *next = &corners[i + 1 < count ? i + 1 : 0];
        twice += corners[i].at[0] * next->at[1] - corners[i].at[1] * next->at[0];
    }
    return twice;
}

/* The same for the part of a triangle in the square. A floor's is mostly all of it, or none. */
static double twice_the_area_inside(square_point corners[12])
{
    double winding = twice_the_area(corners, 3) < 0.0 ? -1.0 : 1.0;
    bool holds_square = true;
    for (uint32_t i = 0; i < 3; i++) {
        const double *a = corners[i].at;
        const double *b = corners[(i + 1) % 3].at;
        double inward = winding * (a[0] * b[1] - a[1] * b[0]);
        double spread = fabs(b[0] - a[0]) + fabs(b[1] - a[1]);
        if (inward <= -spread) {
            return 0.0;
        }
        holds_square &= inward >= spread;
    }
    uint32_t count = 3;
    for (uint32_t side = 0; side < 4 && !holds_square; side++) {
        count = clip_to_side(corners, count, side / 2, side % 2 ? -1.0 : 1.0);
    }
    return holds_square ? 8.0 * winding : twice_the_area(corners, count);
}

static bool add_triangle(void *context, const gw_found_triangle *found)
{
    coverage *cover = context;
    if (!cover->triangles_left--) {
        return false;
    }
    const gw_vec3 given[3] = {found->triangle.a, found->triangle.b, found->triangle.c};
    square_point corners[12];
    float low = INFINITY;
    float high = -INFINITY;
    float furthest = 0.0f;
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = (square_point){{((double)given[i].x - cover->center.x) * cover->per_metre,
                                     ((double)given[i].z - cover->center.z) * cover->per_metre}};
        low = min_f(low, given[i].y - cover->center.y);
        high = max_f(high, given[i].y - cover->center.y);
        furthest = max_f(furthest, v3_largest_abs(flat(v3_sub(given[i], cover->center))));
    }
    if (high > cover->tolerance || low < -cover->tolerance) {
        /* What only hangs down from the floor, as the side of a slab does, is in nobody's way. */
        return high <= cover->tolerance;
    }
    double twice = furthest * cover->per_metre > 1.0 ? twice_the_area_inside(corners)
                                                     : twice_the_area(corners, 3);
    cover->areas[twice < 0.0] += (int64_t)(fabs(twice) * (WHOLE / 8.0) + 0.5);
    return true;
}

static bool is_whole(int64_t area)
{
    return fabs((double)area - WHOLE) < 1e-6 * WHOLE;
}

static bool has_body_in(const gw_query *ground, gw_box box)
{
    gw_query bodies = *ground;
    bodies.kinds = KIND_BIT(GW_THING_BODY);
    gw_thing_walk walk;
    gw_thing body;
    gw_query_things(&bodies, box, &walk);
    return gw_things_next(&walk, &body);
}

bool gw_ground_is_level(const gw_query *ground, gw_vec3 center, float half_side, float height,
                        uint32_t most_triangles)
{
    coverage cover = {center, 1.0 / half_side, 0.001f, most_triangles, {0, 0}};
    gw_box box = {v3_sub(center, v3(half_side, cover.tolerance, half_side)),
                  v3_add(center, v3(half_side, height, half_side))};
    return gw_query_triangles(ground, box, add_triangle, &cover) &&
           (is_whole(cover.areas[0]) || is_whole(cover.areas[1])) && !has_body_in(ground, box);
}
