/*
 * One walk of a tree serves a whole run of segments. Each triangle in the run's box has its plane
 * tested against all of the points at once, in floats. Only a segment that reaches the plane is
 * measured against the triangle itself, in double.
 */
#include "lightning/contact.h"

#include "base/vec4.h"
#include "level/precise.h"

#define CLEARANCE 0.5f /* In safe margins. */
#define ROUNDING 6e-7f /* Of a height over a plane, as a share of the coordinates behind it. */

/* A longer run makes fewer walks, but its box takes in more triangles. */
#define RUN_SEGMENTS 11u
#define RUN_GROUPS (RUN_SEGMENTS / 4 + 1)

/* Its points are in the coordinates of the triangles that it is tested against. */
typedef struct run {
    const gw_bolt_point *points;
    v3x4 offsets[RUN_GROUPS]; /* From the first point. The last point fills the last group. */
    v3x4 least, most;         /* The corners of `bounds`. */
    gw_box bounds;            /* With the clearance. */
    float clearance;
    uint32_t groups;
    uint32_t clear; /* The segments that have touched nothing so far. */
} run;

static void load_run(run *line, const gw_bolt_point *points, uint32_t segments, float margin)
{
    const f4 origin = f4_load((const float *)points);
    f4 least = origin;
    f4 most = origin;
    line->points = points;
    line->clear = segments;
    line->groups = segments / 4 + 1;
    for (uint32_t group = 0; group < line->groups; group++) {
        f4 rows[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            f4 point = f4_load((const float *)&points[min_u(4 * group + lane, segments)]);
            least = f4_min(least, point);
            most = f4_max(most, point);
            rows[lane] = f4_sub(point, origin);
        }
        f4_transpose(rows);
        line->offsets[group] = (v3x4){rows[0], rows[1], rows[2]};
    }
    line->clearance = CLEARANCE * max_f(margin, safe_margin(points->position));
    float low[4];
    float high[4];
    f4_store(low, f4_sub(least, f4_splat(line->clearance)));
    f4_store(high, f4_add(most, f4_splat(line->clearance)));
    line->bounds = (gw_box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    line->least = v3x4_splat(line->bounds.min);
    line->most = v3x4_splat(line->bounds.max);
}

/* Which of four boxes overlap the run's, as bits. */
static inline uint32_t boxes_at_run(const run *line, v3x4 least, v3x4 most)
{
    f4 gap = f4_max(f4_sub(least.x, line->most.x), f4_sub(line->least.x, most.x));
    gap = f4_max(gap, f4_max(f4_sub(least.y, line->most.y), f4_sub(line->least.y, most.y)));
    gap = f4_max(gap, f4_max(f4_sub(least.z, line->most.z), f4_sub(line->least.z, most.z)));
    return f4_lanes_le(gap, f4_splat(0.0f));
}

static inline v3x4 node_corners(const bvh_node *node, uint32_t side, uint32_t first)
{
    return (v3x4){f4_load(node->planes[0][side] + first), f4_load(node->planes[1][side] + first),
                  f4_load(node->planes[2][side] + first)};
}

static inline uint32_t four_children_at_run(const run *line, const bvh_node *node, uint32_t first)
{
    return boxes_at_run(line, node_corners(node, 0, first), node_corners(node, 1, first)) << first;
}

/* One bit for each segment that is not wholly above `top` or below `bottom`, along `normal`. */
static inline uint32_t segments_in_slab(const run *line, gw_vec3 normal, float bottom, float top)
{
    const v3x4 normals = v3x4_splat(normal);
    uint32_t above = 0;
    uint32_t below = 0;
    for (uint32_t i = line->groups; i-- > 0;) {
        f4 height = v3x4_dot(line->offsets[i], normals);
        above = above << 4 | u4_lanes(f4_lt(f4_splat(top), height));
        below = below << 4 | u4_lanes(f4_lt(height, f4_splat(bottom)));
    }
    return ~((above & above >> 1) | (below & below >> 1)) & ((1u << line->clear) - 1);
}

static void measure_segments(run *line, const bvh_leaf *leaf, uint32_t lane, uint32_t segments)
{
    gw_vec3 third = leaf_corner(leaf, lane, 2);
    gw_box bounds = box_of_segment(leaf_corner(leaf, lane, 0), leaf_corner(leaf, lane, 1));
    bounds = box_grow(box_union(bounds, (gw_box){third, third}), line->clearance);
    for (; segments; segments &= segments - 1) {
        uint32_t i = first_lane(segments);
        gw_vec3 a = line->points[i].position;
        gw_vec3 b = line->points[i + 1].position;
        if (!box_overlaps(bounds, box_of_segment(a, b))) {
            continue;
        }
        precise_triangle triangle = precise_in_leaf(leaf, lane);
        if (gw_gap_to_segment(&triangle, d3_from(a), d3_from(b)).length_sq <
            (double)(line->clearance * line->clearance)) {
            line->clear = i;
            return;
        }
    }
}

static inline f4 sum_of_magnitudes(v3x4 a)
{
    return f4_add(f4_add(f4_abs(a.x), f4_abs(a.y)), f4_abs(a.z));
}

/* Each slab holds all three corners, so the inexact normal of a sliver does no harm. */
static void try_leaf(run *line, const bvh_leaf *leaf)
{
    bvh_node boxes;
    leaf_bounds(leaf, &boxes);
    uint32_t lanes = four_children_at_run(line, &boxes, 0) & leaf_lanes(leaf);
    if (!lanes) {
        return;
    }
    const v3x4 origin = v3x4_splat(line->points->position);
    v3x4 a = v3x4_sub(v3x4_load(leaf->corners[0]), origin);
    v3x4 b = v3x4_sub(v3x4_load(leaf->corners[1]), origin);
    v3x4 c = v3x4_sub(v3x4_load(leaf->corners[2]), origin);
    v3x4 normal = v3x4_cross(v3x4_sub(b, a), v3x4_sub(c, a));
    f4 furthest = f4_max(sum_of_magnitudes(a), f4_max(sum_of_magnitudes(b), sum_of_magnitudes(c)));
    furthest = f4_add(furthest, sum_of_magnitudes(v3x4_sub(line->most, line->least)));
    f4 slack = f4_mul(f4_mad(f4_splat(line->clearance), furthest, f4_splat(ROUNDING)),
                      sum_of_magnitudes(normal));
    f4 at_a = v3x4_dot(a, normal);
    f4 at_b = v3x4_dot(b, normal);
    f4 at_c = v3x4_dot(c, normal);
    float rows[5][4];
    f4_store(rows[0], normal.x);
    f4_store(rows[1], normal.y);
    f4_store(rows[2], normal.z);
    f4_store(rows[3], f4_sub(f4_min(at_a, f4_min(at_b, at_c)), slack));
    f4_store(rows[4], f4_add(f4_max(at_a, f4_max(at_b, at_c)), slack));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t i = first_lane(lanes);
        uint32_t segments =
            segments_in_slab(line, v3(rows[0][i], rows[1][i], rows[2][i]), rows[3][i], rows[4][i]);
        if (segments) {
            measure_segments(line, leaf, i, segments);
        }
    }
}

static void try_triangles(run *line, const gw_level *level)
{
    f4 least = f4_from_vector(line->bounds.min);
    f4 half = f4_mul(f4_sub(f4_from_vector(line->bounds.max), least), f4_splat(0.5f));
    uint32_t stack[BVH_STACK];
    stack[0] = bvh_entrance(level, f4_add(least, half), half);
    for (uint32_t depth = 1; depth && line->clear;) {
        uint32_t child = stack[--depth];
        if (child & BVH_LEAF) {
            try_leaf(line, bvh_child(level->tree, child));
            continue;
        }
        const bvh_node *node = bvh_child(level->tree, child);
        uint32_t lanes = four_children_at_run(line, node, 0) | four_children_at_run(line, node, 4);
        for (; lanes; lanes &= lanes - 1) {
            stack[depth++] = node->children[first_lane(lanes)];
        }
    }
}

static void try_part(run *line, const gw_space *space, gw_thing part)
{
    const gw_pose *pose = space_pose(space, part);
    gw_bolt_point points[RUN_SEGMENTS + 1];
    for (uint32_t i = 0; i <= line->clear; i++) {
        points[i] = (gw_bolt_point){.position = pose_to_local(pose, line->points[i].position)};
    }
    run local;
    load_run(&local, points, line->clear, line->clearance / CLEARANCE);
    try_triangles(&local, space_triangles_of(space, part));
    line->clear = local.clear;
}

static void try_convex_things(run *line, const gw_query *walls)
{
    gw_query convex = convex_walls(walls);
    for (uint32_t i = 0; i < line->clear; i++) {
        if (gw_query_ray_blocked(&convex, line->points[i].position, line->points[i + 1].position)) {
            line->clear = i;
        }
    }
}

static void try_things(run *line, const gw_query *walls)
{
    bool is_near_convex = false;
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(walls, line->bounds, &walk); gw_things_next(&walk, &thing);) {
        if (thing.kind == GW_THING_TILE) {
            try_triangles(line, space_triangles_of(walls->space, thing));
        } else if (thing.kind == GW_THING_PART) {
            try_part(line, walls->space, thing);
        } else {
            is_near_convex = true;
        }
    }
    if (is_near_convex) {
        try_convex_things(line, walls);
    }
}

uint32_t gw_clear_segments(const gw_query *walls, const gw_bolt_point *points, uint32_t segments)
{
    const gw_level *level = space_triangles_of(walls->space, thing_of(GW_THING_NONE, 0));
    bool has_things = walls->kinds != STATIC_KINDS || walls->space->pools[GW_THING_TILE].count;
    uint32_t clear = 0;
    while (clear < segments) {
        uint32_t length = min_u(segments - clear, RUN_SEGMENTS);
        run line;
        load_run(&line, points + clear, length, 0.0f);
        if (level) {
            try_triangles(&line, level);
        }
        if (has_things) {
            try_things(&line, walls);
        }
        clear += line.clear;
        if (line.clear < length) {
            break;
        }
    }
    return clear;
}
