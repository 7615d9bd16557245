/*
 * Distances and sweeps between a capsule and a convex shape, in double.
 *
 * A sphere is a point and a capsule a segment, each with a radius, so every query is the distance
 * between a convex core and a segment. GJK finds it: it keeps up to four points of the difference
 * of the two, and adds the one that lies furthest toward the origin until that gains nothing. A
 * core that is a box, as a point and an upright segment are too, has a closed form. A sweep
 * advances by the gap over the closing speed, which for convex shapes never passes the first touch.
 */
#include "level/precise.h"
#include "space/internal.h"

#define MAX_STEPS 48u
/* In metres. */
#define TOUCHING 2e-5
#define INSIDE 1e-8

typedef struct convex_core {
    const gw_hulls *set; /* NULL for a primitive. */
    const gw_hull *hull;
    bool is_box;
    dvec3 low, high; /* Its bounds. */
    double radius;
} convex_core;

typedef struct simplex {
    dvec3 on_core[4];
    dvec3 difference[4]; /* From there to a point of the segment. */
    uint32_t count;
} simplex;

typedef struct core_gap {
    dvec3 on_core;
    dvec3 offset; /* From there to the segment. */
    double length_sq;
} core_gap;

static uint32_t core_count(const gw_shape *shape)
{
    return shape->hulls ? shape->hulls->hull_count : 1;
}

static convex_core core_at(const gw_shape *shape, uint32_t index)
{
    if (shape->hulls) {
        const gw_hull *hull = &shape->hulls->hulls[index];
        return (convex_core){.set = shape->hulls,
                             .hull = hull,
                             .is_box = hull->is_box,
                             .low = d3_from(hull->bounds.min),
                             .high = d3_from(hull->bounds.max)};
    }
    dvec3 half = d3_from(shape->half);
    bool is_round = shape->primitive == GW_SHAPE_SPHERE || shape->primitive == GW_SHAPE_CAPSULE;
    dvec3 high = is_round ? (dvec3){0, half.y - half.x, 0} : half;
    return (convex_core){NULL,
                         NULL,
                         shape->primitive != GW_SHAPE_CYLINDER,
                         d3_scale(high, -1),
                         high,
                         is_round ? half.x : 0};
}

/* For a hull or a cylinder. */
static dvec3 furthest_along(const convex_core *core, dvec3 way)
{
    if (core->set) {
        return d3_from(*gw_hull_furthest(core->set, core->hull, d3_narrow(way)));
    }
    double level = sqrt(way.x * way.x + way.z * way.z);
    double scale = level > 0 ? core->high.x / level : 0;
    return (dvec3){way.x * scale, way.y < 0 ? core->low.y : core->high.y, way.z * scale};
}

/*
 * The weights of `count` edges from `base` that lead to the point of their span nearest the origin.
 * False when that lies outside the simplex, or the edges are dependent.
 */
static bool nearest_in_span(dvec3 base, const dvec3 edges[3], uint32_t count, double weights[3])
{
    dvec3 normal = count > 1 ? d3_cross(edges[0], edges[1]) : edges[0];
    double divisor = count == 3 ? d3_dot(normal, edges[2]) : d3_dot(normal, normal);
    if (count && fabs(divisor) < 1e-30) {
        return false;
    }
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 dual = count == 1   ? normal
                     : count == 3 ? d3_cross(edges[(i + 1) % 3], edges[(i + 2) % 3])
                     : i == 0     ? d3_cross(edges[1], normal)
                                  : d3_cross(normal, edges[0]);
        weights[i] = -d3_dot(base, dual) / divisor;
        sum += weights[i];
        if (weights[i] <= 0) {
            return false;
        }
    }
    return sum <= 1;
}

/* Keeps the face, of those with the newest point, that is nearest the origin. False if none is
 * nearer than `gap`. */
static bool reduce(simplex *corners, core_gap *gap)
{
    uint32_t newest = corners->count - 1;
    uint32_t best_face = GW_NO_INDEX;
    for (uint32_t face = 0; face < 1u << newest; face++) {
        core_gap found = {corners->on_core[newest], corners->difference[newest], 0};
        dvec3 edges[3] = {0};
        dvec3 core_edges[3];
        double weights[3];
        uint32_t count = 0;
        for (uint32_t i = 0; i < newest; i++) {
            if (face >> i & 1u) {
                core_edges[count] = d3_sub(corners->on_core[i], found.on_core);
                edges[count++] = d3_sub(corners->difference[i], found.offset);
            }
        }
        if (!nearest_in_span(found.offset, edges, count, weights)) {
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            found.on_core = d3_mad(found.on_core, core_edges[i], weights[i]);
            found.offset = d3_mad(found.offset, edges[i], weights[i]);
        }
        found.length_sq = d3_dot(found.offset, found.offset);
        if (found.length_sq < gap->length_sq) {
            *gap = found;
            best_face = face;
        }
    }
    corners->count = 0;
    for (uint32_t i = 0; i <= newest; i++) {
        if (i == newest || best_face >> i & 1u) {
            corners->on_core[corners->count] = corners->on_core[i];
            corners->difference[corners->count++] = corners->difference[i];
        }
    }
    return best_face != GW_NO_INDEX;
}

static double clamp_d(double x, double low, double high)
{
    x = x > low ? x : low;
    return x < high ? x : high;
}

static core_gap gap_from_bounds(const convex_core *core, dvec3 point)
{
    dvec3 nearest = {clamp_d(point.x, core->low.x, core->high.x),
                     clamp_d(point.y, core->low.y, core->high.y),
                     clamp_d(point.z, core->low.z, core->high.z)};
    dvec3 offset = d3_sub(point, nearest);
    return (core_gap){nearest, offset, d3_dot(offset, offset)};
}

/* The shares of a segment between which it is within the bounds on one axis. */
static void add_crossings(double start, double run, double low, double high, double *shares)
{
    double scale = fabs(run) > 1e-30 ? 1 / run : 0;
    shares[0] = (low - start) * scale;
    shares[1] = (high - start) * scale;
}

/*
 * Along the segment, the squared gap is convex and its slope is straight between the places where
 * it crosses a face's plane. So the two such places about the slope's zero give the answer.
 */
static core_gap gap_from_box(const convex_core *core, dvec3 a, dvec3 b)
{
    dvec3 run = d3_sub(b, a);
    core_gap first = gap_from_bounds(core, a);
    double slopes[2] = {d3_dot(first.offset, run), 0};
    if (slopes[0] >= 0) {
        return first;
    }
    core_gap last = gap_from_bounds(core, b);
    slopes[1] = d3_dot(last.offset, run);
    if (slopes[1] < 0) {
        return last;
    }
    double ends[2] = {0, 1};
    double shares[6];
    add_crossings(a.x, run.x, core->low.x, core->high.x, shares);
    add_crossings(a.y, run.y, core->low.y, core->high.y, shares + 2);
    add_crossings(a.z, run.z, core->low.z, core->high.z, shares + 4);
    for (const double *share = shares; share < shares + 6; share++) {
        if (*share > ends[0] && *share < ends[1]) {
            double slope = d3_dot(gap_from_bounds(core, d3_mad(a, run, *share)).offset, run);
            ends[slope >= 0] = *share;
            slopes[slope >= 0] = slope;
        }
    }
    double share = ends[0] + (ends[1] - ends[0]) * slopes[0] / (slopes[0] - slopes[1]);
    return gap_from_bounds(core, d3_mad(a, run, share));
}

static core_gap gap_to_segment(const convex_core *core, dvec3 a, dvec3 b)
{
    if (core->is_box) {
        return gap_from_box(core, a, b);
    }
    simplex corners = {.count = 0};
    core_gap gap = {.offset = a, .length_sq = 1e300};
    for (uint32_t step = 0; step < MAX_STEPS && corners.count < 4 && gap.length_sq > 1e-18;
         step++) {
        dvec3 on_core = furthest_along(core, gap.offset);
        dvec3 difference = d3_sub(d3_dot(b, gap.offset) < d3_dot(a, gap.offset) ? b : a, on_core);
        if (d3_dot(difference, gap.offset) >= gap.length_sq * (1 - 1e-9)) {
            break;
        }
        corners.on_core[corners.count] = on_core;
        corners.difference[corners.count++] = difference;
        if (!reduce(&corners, &gap)) {
            break;
        }
    }
    return gap;
}

static dvec3 surface_point(const convex_core *core, const core_gap *gap, double length)
{
    return d3_mad(gap->on_core, gap->offset, length > core->radius ? core->radius / length : 1);
}

static bool sweep_core(const convex_core *core, const gw_capsule *capsule, gw_vec3 motion,
                       gw_hit *hit, bool *starts_inside)
{
    dvec3 way = d3_from(motion);
    double reach = core->radius + (double)capsule->radius;
    double fraction = 0;
    for (uint32_t step = 0;; step++) {
        core_gap gap = gap_to_segment(core, d3_mad(d3_from(capsule->a), way, fraction),
                                      d3_mad(d3_from(capsule->b), way, fraction));
        double length = sqrt(gap.length_sq);
        double closing = -d3_dot(gap.offset, way);
        bool moves = d3_dot(way, way) > 0;
        *starts_inside = moves && step == 0 && length <= core->radius + INSIDE;
        bool touches = length <= reach + TOUCHING;
        if (moves ? *starts_inside || (closing <= 0 && !(touches && step)) : !touches) {
            return false;
        }
        if (touches || step == MAX_STEPS) {
            *hit = (gw_hit){.hit = 1,
                            .fraction = (float)fraction,
                            .distance = v3_length(motion) * (float)fraction,
                            .position = d3_narrow(surface_point(core, &gap, length)),
                            .normal = length > 1e-8 ? d3_unit(gap.offset)
                                                    : v3_unit_or(v3_neg(motion), v3(0, 1, 0)),
                            .triangle = GW_NO_INDEX};
            return true;
        }
        /* It stops just short, so that the last gap still has a direction. */
        fraction += (length - reach - TOUCHING / 2) * length / closing;
        if (fraction > (double)hit->fraction) {
            return false;
        }
    }
}

/* A cast that starts inside one hull of a body leaves the whole body. */
bool gw_convex_sweep(const gw_shape *shape, const gw_capsule *capsule, gw_vec3 motion, gw_hit *hit)
{
    bool found = false;
    bool starts_inside = false;
    gw_hit first = *hit;
    gw_box way = swept_box(box_of_capsule(capsule), motion).bounds;
    way = box_grow(way, max_f(safe_margin(way.min), safe_margin(way.max)));
    for (uint32_t i = 0; i < core_count(shape) && !starts_inside; i++) {
        if (box_overlaps(way,
                         shape->hulls ? shape->hulls->hulls[i].bounds : gw_shape_bounds(shape))) {
            convex_core core = core_at(shape, i);
            found |= sweep_core(&core, capsule, motion, &first, &starts_inside);
        }
    }
    found = found && !starts_inside;
    *hit = found ? first : *hit;
    return found;
}

float gw_convex_distance(const gw_shape *shape, const gw_capsule *capsule, gw_vec3 *nearest)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < core_count(shape); i++) {
        convex_core core = core_at(shape, i);
        core_gap gap = gap_to_segment(&core, d3_from(capsule->a), d3_from(capsule->b));
        double length = gap.length_sq > 1e-16 ? sqrt(gap.length_sq) : 0;
        float distance = (float)(length - core.radius) - capsule->radius;
        if (distance < least) {
            least = distance;
            *nearest = d3_narrow(surface_point(&core, &gap, length));
        }
    }
    return max_f(least, 0);
}

/* By its bounds, and by the ball that holds it. */
static float least_gap(gw_box box, const gw_hull *hull)
{
    gw_vec3 middle = box_middle(hull->bounds);
    return max_f(v3_length(box_gap(box, hull->bounds)),
                 v3_length(box_gap(box, (gw_box){middle, middle})) - hull->reach);
}

float gw_convex_partings(const gw_shape *shape, const gw_capsule *capsule, gw_partings *list)
{
    gw_box axis = box_of_segment(capsule->a, capsule->b);
    uint32_t first = list->count;
    float least = INFINITY;
    for (uint32_t i = 0; i < core_count(shape); i++) {
        if (shape->hulls) {
            float apart = least_gap(axis, &shape->hulls->hulls[i]) - capsule->radius;
            if (apart > list->reach) {
                least = min_f(least, apart);
                continue;
            }
        }
        convex_core core = core_at(shape, i);
        core_gap gap = gap_to_segment(&core, d3_from(capsule->a), d3_from(capsule->b));
        double length = sqrt(gap.length_sq);
        if (length <= core.radius + INSIDE) {
            list->count = first;
            return -capsule->radius;
        }
        float apart = (float)(length - core.radius) - capsule->radius;
        least = min_f(least, apart);
        if (apart <= list->reach && list->count++ < GW_MAX_PARTINGS) {
            list->at[list->count - 1] =
                (gw_parting){d3_narrow(d3_scale(gap.offset, 1 / length)), apart};
        }
    }
    return least;
}
