#include "level/slab_ray.h"

#include "base/vec4.h"
#include "level/bvh_walk.h"
#include "level/precise.h"

/*
 * In margins. Faces stand further out than edges, so that at the corner of a box the face that is
 * met head on wins over the edge of its neighbour.
 */
#define FACE_MARGIN 0.75f
#define EDGE_MARGIN 0.5f
#define ROUNDING 4e-7f /* Of a triangle's size. */

/* In metres. The slab of a larger triangle is worked out in double, so that it stays as thin. */
#define LARGE_TRIANGLE 200.0f

typedef struct segment_query {
    gw_vec3 from, motion;
    float margin;
    gw_slab_ray *ray;
    gw_slab_hit *hit;
    bool found;
} segment_query;

/* One triangle's slab, about its first corner. */
typedef struct slab {
    gw_vec3 normal; /* Unit, unless the triangle is too thin to have one. */
    float height;   /* Of the segment's start, signed. */
    float thickness;
    float overhang;
} slab;

static float never_zero(float divisor)
{
    return fabsf(divisor) < 1e-12f ? 1e-12f : divisor;
}

/*
 * For a segment that passes near an edge: narrows `span` to where it is within the slab's sides.
 * Each side is moved out to hold all three corners, however poor a sliver's normal is.
 */
static bool clip_to_edges(const segment_query *query, const bvh_leaf *leaf, uint32_t lane,
                          const slab *solid, float span[2])
{
    dvec3 corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] = d3_sub(d3_from(leaf_corner(leaf, lane, i % 3)), d3_from(query->from));
    }
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 outward = d3_cross(d3_sub(corners[i + 1], corners[i]), d3_from(solid->normal));
        double scale = 1.0 / sqrt(d3_dot(outward, outward) + 1e-300);
        double own = d3_dot(outward, corners[i]), other = d3_dot(outward, corners[(i + 2) % 3]);
        float limit = (float)((own > other ? own : other) * scale) + solid->overhang;
        float rate = never_zero((float)(d3_dot(outward, d3_from(query->motion)) * scale));
        span[0] = rate > 0.0f ? span[0] : max_f(span[0], limit / rate);
        span[1] = rate > 0.0f ? min_f(span[1], limit / rate) : span[1];
    }
    /* The slab of a needle reaches far past its tip; the triangle's bounds cut that off. */
    gw_box inside = box_of_segment(v3_scale(query->motion, min_f(span[0], 1.0f)),
                                   v3_scale(query->motion, max_f(span[1], 0.0f)));
    gw_box bounds = box_union(box_of_segment(d3_narrow(corners[0]), d3_narrow(corners[1])),
                              box_around(d3_narrow(corners[2]), 0.0f));
    return span[0] <= span[1] && box_overlaps(box_grow(inside, solid->thickness), bounds);
}

/* False when the segment stays clear of the slab's plane. */
static bool precise_slab(const segment_query *query, const bvh_leaf *leaf, uint32_t lane,
                         slab *solid)
{
    precise_triangle triangle = precise_in_leaf(leaf, lane);
    dvec3 normal = d3_scale(triangle.normal, 1.0 / sqrt(d3_dot(triangle.normal, triangle.normal)));
    float height = (float)d3_dot(normal, d3_sub(d3_from(query->from), triangle.corners[0]));
    float end = height + (float)d3_dot(normal, d3_from(query->motion));
    float rounding = ROUNDING * v3_length(query->motion);
    *solid = (slab){d3_narrow(normal), height, FACE_MARGIN * query->margin + rounding,
                    EDGE_MARGIN * query->margin + rounding};
    return min_f(height, end) <= solid->thickness && -solid->thickness <= max_f(height, end);
}

static void try_slab(segment_query *query, const bvh_leaf *leaf, uint32_t lane, const slab *solid,
                     bool near_edge)
{
    float climb = v3_dot(solid->normal, query->motion);
    if (query->ray->spares_ends &&
        min_f(fabsf(solid->height), fabsf(solid->height + climb)) <= solid->thickness) {
        query->ray->spared_one = true;
        return;
    }
    float per_height = -1.0f / never_zero(climb);
    float top = (solid->height - solid->thickness) * per_height;
    float bottom = (solid->height + solid->thickness) * per_height;
    float face = min_f(top, bottom);
    float span[2] = {clamp_f(face, 0.0f, 1.0f), clamp_f(max_f(top, bottom), 0.0f, 1.0f)};
    if (near_edge && !clip_to_edges(query, leaf, lane, solid, span)) {
        return;
    }
    gw_slab_hit *hit = query->hit;
    if (query->found && (span[0] == hit->fraction ? leaf->indices[lane] > hit->triangle
                                                  : span[0] > hit->fraction)) {
        return;
    }
    query->found = true;
    *hit = (gw_slab_hit){.fraction = span[0],
                         .height = fabsf(solid->height),
                         .thickness = solid->thickness,
                         .on_face = span[0] == face && face > 0.0f,
                         .normal = v3_scale(solid->normal, solid->height < 0.0f ? -1.0f : 1.0f),
                         .triangle = leaf->indices[lane]};
}

/*
 * Sorts four triangles into those that the segment clearly misses, those that its line goes clearly
 * through, and the few in between. Nothing here is at unit length until a triangle is hit.
 */
GW_FORCE_INLINE bool test_leaf(void *context, const bvh_leaf *leaf, float *limit)
{
    segment_query *query = context;
    v3x4 a = v3x4_load(leaf->corners[0]);
    v3x4 b = v3x4_sub(v3x4_load(leaf->corners[1]), a);
    v3x4 c = v3x4_sub(v3x4_load(leaf->corners[2]), a);
    v3x4 start = v3x4_sub(v3x4_splat(query->from), a);
    v3x4 motion = v3x4_splat(query->motion);
    v3x4 normal = v3x4_cross(b, c);
    f4 zero = f4_splat(0.0f);
    f4 area = f4_sqrt(v3x4_dot(normal, normal));
    f4 size = f4_sqrt(f4_add(v3x4_dot(b, b), v3x4_dot(c, c)));
    f4 rounding = f4_mul(size, f4_splat(ROUNDING));
    f4 warp = f4_max(f4_abs(v3x4_dot(normal, b)), f4_abs(v3x4_dot(normal, c)));
    f4 thickness = f4_mad(warp, area, f4_add(rounding, f4_splat(FACE_MARGIN * query->margin)));
    f4 height = v3x4_dot(normal, start);
    f4 climb = v3x4_dot(normal, motion);
    u4 in_plane = u4_and(f4_le(f4_add(height, f4_min(climb, zero)), thickness),
                         f4_le(f4_sub(zero, thickness), f4_add(height, f4_max(climb, zero))));
    if (!u4_lanes(in_plane)) {
        return false;
    }
    /* On which side of each edge the line passes, times its length and theirs, or a little less. */
    v3x4 moment = v3x4_cross(start, motion);
    f4 u = v3x4_dot(moment, c);
    f4 v = f4_sub(zero, v3x4_dot(moment, b));
    f4 w = f4_sub(f4_sub(zero, climb), f4_add(u, v));
    f4 lowest = f4_min(u, f4_min(v, w));
    f4 highest = f4_max(u, f4_max(v, w));
    f4 overhang = f4_add(rounding, f4_splat(EDGE_MARGIN * query->margin));
    f4 doubt = f4_mul(f4_mul(overhang, size), f4_splat(2.0f * v3_length(query->motion)));
    u4 beside = f4_lt(doubt, f4_min(highest, f4_sub(zero, lowest)));
    uint32_t lanes = u4_lanes(u4_and_not(in_plane, beside));
    if (!lanes) {
        return false;
    }
    uint32_t through = u4_lanes(f4_lt(doubt, f4_max(lowest, f4_sub(zero, highest))));
    f4 scale = f4_div(f4_splat(1.0f), f4_max(area, f4_splat(1e-15f)));
    normal = v3x4_scale(normal, scale);
    uint32_t large = u4_lanes(f4_lt(f4_splat(LARGE_TRIANGLE), size));
    float rows[6][4];
    f4_store(rows[0], normal.x);
    f4_store(rows[1], normal.y);
    f4_store(rows[2], normal.z);
    f4_store(rows[3], f4_mul(height, scale));
    f4_store(rows[4], f4_mul(thickness, scale));
    f4_store(rows[5], overhang);
    for (lanes &= leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        uint32_t i = first_lane(lanes);
        slab solid = {{rows[0][i], rows[1][i], rows[2][i]}, rows[3][i], rows[4][i], rows[5][i]};
        if (!(large >> i & 1u) || precise_slab(query, leaf, i, &solid)) {
            try_slab(query, leaf, i, &solid, !(through >> i & 1u));
        }
    }
    *limit = query->found ? query->hit->fraction : *limit;
    return query->found && query->ray->any;
}

/* Returns the node at which to start. */
GW_FORCE_INLINE uint32_t begin(const gw_level *level, gw_slab_ray *ray, gw_slab_hit *hit,
                               slab_query *boxes, segment_query *query)
{
    *query = (segment_query){ray->from, v3_sub(ray->to, ray->from), ray->margin, ray, hit, false};
    return slabs_init(boxes, level, f4_from_vector(ray->from), f4_splat(ray->margin),
                      f4_from_vector(query->motion));
}

static bool walk_tree(const gw_level *level, gw_slab_ray *ray, gw_slab_hit *hit)
{
    slab_query boxes;
    segment_query query;
    uint32_t start = begin(level, ray, hit, &boxes, &query);
    f4_slabs lanes = f4_slabs_of(&boxes);
    bvh_walk(level, start, &lanes, slabs_test, &query, test_leaf, 1.0f);
    return query.found;
}

#ifdef GW_AVX2
GW_AVX2 static bool walk_tree_avx2(const gw_level *level, gw_slab_ray *ray, gw_slab_hit *hit)
{
    slab_query boxes;
    segment_query query;
    uint32_t start = begin(level, ray, hit, &boxes, &query);
    f8_slabs lanes = f8_slabs_of(&boxes);
    bvh_walk(level, start, &lanes, slabs_test_avx2, &query, test_leaf, 1.0f);
    return query.found;
}
#endif

bool gw_bvh_slab_ray(const gw_level *level, gw_slab_ray *ray, gw_slab_hit *hit)
{
#ifdef GW_AVX2
    bool found = level->has_avx2 ? walk_tree_avx2(level, ray, hit) : walk_tree(level, ray, hit);
#else
    bool found = walk_tree(level, ray, hit);
#endif
    if (found) {
        hit->material = level->materials[hit->triangle];
    }
    return found;
}
