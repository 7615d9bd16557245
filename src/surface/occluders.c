/*
 * A convex polygon that blocks the segments between all corners of two boxes blocks every segment
 * between the boxes. The polygons here are single triangles, and pairs that make a flat quad.
 */
#include "surface/occluders.h"

#include "level/precise.h"

/* A box that no one polygon hides is halved, at most this many times. */
#define MOST_HALVINGS 6u

bool gw_occluders_learn(occluder_cache *cache, const gw_query *query, gw_vec3 from, gw_vec3 to)
{
    gw_slab_hit hit;
    bool found =
        gw_query_slabs(query, from, to, &hit) &&
        gw_hit_triangle(query->space, &hit, &cache->triangles[cache->added % OCCLUDER_COUNT]);
    cache->added += found;
    return found;
}

/* Both ends must lie well off the plane, since a sealed ray passes a slab that holds an end. */
static bool goes_through(const gw_triangle *triangle, dvec3 from, dvec3 motion, double margin)
{
    dvec3 a = d3_from(triangle->a);
    dvec3 b = d3_sub(d3_from(triangle->b), a);
    dvec3 c = d3_sub(d3_from(triangle->c), a);
    dvec3 start = d3_sub(from, a);
    dvec3 normal = d3_cross(b, c);
    double before = d3_dot(normal, start);
    double climb = d3_dot(normal, motion);
    double after = before + climb;
    double least = margin * margin * d3_dot(normal, normal);
    if (before * after >= 0.0 || before * before < least || after * after < least) {
        return false;
    }
    dvec3 moment = d3_cross(start, motion);
    double u = -d3_dot(moment, c) * climb;
    double v = d3_dot(moment, b) * climb;
    return u >= 0.0 && v >= 0.0 && u + v <= climb * climb;
}

bool gw_occluders_block(const occluder_cache *cache, gw_vec3 from, gw_vec3 to)
{
    for (uint32_t i = 0; i < min_u(cache->added, OCCLUDER_COUNT); i++) {
        if (goes_through(&cache->triangles[i], d3_from(from), d3_sub(d3_from(to), d3_from(from)),
                         4.0 * (double)safe_margin(from))) {
            return true;
        }
    }
    return false;
}

static gw_vec3 corner_of(gw_box box, uint32_t i)
{
    return v3(i & 1u ? box.max.x : box.min.x, i & 2u ? box.max.y : box.min.y,
              i & 4u ? box.max.z : box.min.z);
}

/* Whether two triangles share an edge and make a flat, convex quad. */
static bool make_a_quad(const gw_triangle *first, const gw_triangle *second)
{
    const gw_vec3 own[3] = {first->a, first->b, first->c},
                  other[3] = {second->a, second->b, second->c};
    for (uint32_t i = 0; i < 18; i++) {
        uint32_t tip = i % 3, far = i / 3 % 3, turn = 1 + i / 9;
        gw_vec3 left = own[(tip + 1) % 3], right = own[(tip + 2) % 3];
        if (v3_distance_sq(left, other[(far + turn) % 3]) > 0.0f ||
            v3_distance_sq(right, other[(far + 3 - turn) % 3]) > 0.0f) {
            continue;
        }
        dvec3 b = d3_sub(d3_from(left), d3_from(own[tip])),
              c = d3_sub(d3_from(right), d3_from(own[tip]));
        dvec3 across = d3_sub(d3_from(other[far]), d3_from(own[tip]));
        dvec3 normal = d3_cross(b, c);
        double area_sq = d3_dot(normal, normal), height = d3_dot(normal, across);
        double along_b = d3_dot(d3_cross(across, c), normal),
               along_c = d3_dot(d3_cross(b, across), normal);
        return height * height < 1e-7 * area_sq && along_b > 0.0 && along_c > 0.0 &&
               along_b + along_c > area_sq;
    }
    return false;
}

static bool one_polygon_hides(const occluder_cache *cache, gw_box eyes, gw_box box)
{
    uint64_t blocked[OCCLUDER_COUNT] = {0};
    double margin = 4.0 * (double)max_f(safe_margin(box.min), safe_margin(box.max));
    for (uint32_t i = 0; i < min_u(cache->added, OCCLUDER_COUNT); i++) {
        for (uint32_t k = 0; k < 64; k++) {
            dvec3 from = d3_from(corner_of(box, k / 8));
            dvec3 motion = d3_sub(d3_from(corner_of(eyes, k)), from);
            blocked[i] |= (uint64_t)goes_through(&cache->triangles[i], from, motion, margin) << k;
        }
        for (uint32_t other = 0; other <= i; other++) {
            if ((blocked[i] | blocked[other]) == UINT64_MAX &&
                (blocked[i] == UINT64_MAX ||
                 make_a_quad(&cache->triangles[i], &cache->triangles[other]))) {
                return true;
            }
        }
    }
    return false;
}

static bool hides(occluder_cache *cache, const gw_query *query, gw_box eyes, gw_box box,
                  uint32_t halvings)
{
    gw_vec3 eye = v3_lerp(eyes.min, eyes.max, 0.5f);
    for (uint32_t i = 0; i < 8; i++) {
        if (!gw_occluders_block(cache, corner_of(box, i), eye) &&
            !gw_occluders_learn(cache, query, eye, corner_of(box, i))) {
            return false;
        }
    }
    if (one_polygon_hides(cache, eyes, box)) {
        return true;
    }
    gw_box low = box, high = box;
    gw_vec3 size = v3_sub(box.max, box.min), middle = v3_lerp(box.min, box.max, 0.5f);
    if (size.y > max_f(size.x, size.z)) {
        low.max.y = high.min.y = middle.y;
    } else if (size.x > size.z) {
        low.max.x = high.min.x = middle.x;
    } else {
        low.max.z = high.min.z = middle.z;
    }
    return halvings && hides(cache, query, eyes, low, halvings - 1) &&
           hides(cache, query, eyes, high, halvings - 1);
}

bool gw_occluders_hide(occluder_cache *cache, const gw_query *query, gw_box eyes, gw_box box)
{
    return hides(cache, query, eyes, box, MOST_HALVINGS);
}
