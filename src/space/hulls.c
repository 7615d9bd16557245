/* Making, measuring and reading a set of hulls. */
#include "space/hulls.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/stream.h"
#include "base/vec4.h"
#include "space/hulls_wrap.h"

#include <string.h>

static float reach_from(const gw_vec3 *points, uint32_t count, gw_vec3 center)
{
    float reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        reach = max_f(reach, v3_distance(points[i], center));
    }
    return reach;
}

/* Finds all that follows from the points. */
static void measure(gw_hulls *set, uint32_t point_count)
{
    gw_writer fingerprint = {.hashing = true};
    for (const gw_hull *hull = set->hulls; hull < set->hulls + set->hull_count; hull++) {
        gw_write_array(&fingerprint, set->points + hull->first_point, hull->point_count,
                       sizeof(gw_vec3));
    }
    uint64_t hash = gw_writer_hash(&fingerprint);
    set->fingerprint = hash ? hash : 1;
    set->bounds = box_of_points(set->points, point_count);
    set->girth = gw_points_girth(set->points, point_count, &set->slim_axis);
    set->reach = reach_from(set->points, point_count, set->center);
}

static bool has_every_corner(const gw_wrap *wrap, gw_box bounds)
{
    uint32_t corners = 0;
    for (const gw_vec3 *p = wrap->points; p < wrap->points + wrap->point_count; p++) {
        if ((p->x == bounds.min.x || p->x == bounds.max.x) &&
            (p->y == bounds.min.y || p->y == bounds.max.y) &&
            (p->z == bounds.min.z || p->z == bounds.max.z)) {
            corners |= 1u << ((p->x > bounds.min.x) + 2 * (p->y > bounds.min.y) +
                              4 * (p->z > bounds.min.z));
        }
    }
    return corners == 255;
}

static uint32_t groups_in(const gw_wrap *wrap)
{
    return (wrap->point_count + 3) / 4;
}

static void fill_groups(const gw_wrap *wrap, point_group *groups)
{
    for (uint32_t i = 0; i < 4 * groups_in(wrap); i++) {
        gw_vec3 point = wrap->points[i < wrap->point_count ? i : 0];
        groups[i / 4].axes[0][i % 4] = point.x;
        groups[i / 4].axes[1][i % 4] = point.y;
        groups[i / 4].axes[2][i % 4] = point.z;
    }
}

const gw_vec3 *gw_hull_furthest(const gw_hulls *set, const gw_hull *hull, gw_vec3 way)
{
    const point_group *groups = set->groups + hull->first_group;
    v3x4 along = v3x4_splat(way);
    f4 most = f4_splat(-INFINITY);
    f4 indices = f4_set(0, 1, 2, 3);
    f4 furthest = indices;
    for (uint32_t i = 0; i < hull->group_count; i++) {
        f4 reach = v3x4_dot(v3x4_load(groups[i].axes), along);
        furthest = f4_max(furthest, f4_from_bits(u4_and(f4_lt(most, reach), f4_bits(indices))));
        most = f4_max(reach, most);
        indices = f4_add(indices, f4_splat(4));
    }
    u4 is_best = f4_le(f4_splat(f4_largest(most)), most);
    f4 last = f4_splat((float)hull->point_count - 1);
    int32_t index =
        (int32_t)-f4_largest(f4_sub(f4_splat(0), f4_select(is_best, f4_min(furthest, last), last)));
    return set->points + hull->first_point + index;
}

gw_result gw_hulls_pack(const gw_wrap *wraps, uint32_t count, const gw_allocator *allocator,
                        gw_hulls **hulls, gw_error *error)
{
    uint32_t points = 0;
    uint32_t faces = 0;
    uint32_t groups = 0;
    for (uint32_t i = 0; i < count; i++) {
        points += wraps[i].point_count;
        faces += wraps[i].face_count;
        groups += groups_in(&wraps[i]);
    }
    size_t size = sizeof(gw_hulls) + count * sizeof(gw_hull) + points * sizeof(gw_vec3) +
                  groups * sizeof(point_group) + 3 * faces;
    gw_hulls *set = gw_allocate(allocator, 1, size);
    if (!set) {
        return gw_fail_memory(error);
    }
    set->allocator = *allocator;
    set->hull_count = count;
    set->hulls = (gw_hull *)(set + 1);
    set->points = (gw_vec3 *)(set->hulls + count);
    set->groups = (point_group *)(set->points + points);
    set->corners = (uint8_t *)(set->groups + groups);
    points = faces = groups = 0;
    for (uint32_t i = 0; i < count; i++) {
        const gw_wrap *wrap = &wraps[i];
        gw_box bounds = box_of_points(wrap->points, wrap->point_count);
        set->hulls[i] = (gw_hull){points,
                                  wrap->point_count,
                                  faces,
                                  wrap->face_count,
                                  bounds,
                                  has_every_corner(wrap, bounds),
                                  reach_from(wrap->points, wrap->point_count, box_middle(bounds)),
                                  groups,
                                  groups_in(wrap)};
        fill_groups(wrap, set->groups + groups);
        groups += groups_in(wrap);
        memcpy(set->points + points, wrap->points, wrap->point_count * sizeof(gw_vec3));
        memcpy(set->corners + 3 * faces, wrap->faces, 3 * wrap->face_count);
        points += wrap->point_count;
        faces += wrap->face_count;
        gw_vec3 center;
        float volume = gw_wrap_volume(wrap, &center);
        set->volume += volume;
        set->center = v3_lerp(set->center, center, volume / set->volume);
    }
    measure(set, points);
    *hulls = set;
    return GW_OK;
}

static gw_result check_sizes(const uint32_t *sizes, uint32_t size_count, uint32_t point_count,
                             gw_error *error)
{
    if (size_count == 0 || size_count > GW_MAX_HULLS) {
        return gw_fail(error, size_count ? GW_ERROR_LIMIT : GW_ERROR_INVALID, "size_count",
                       "is %u; a set has from 1 to %u hulls", size_count, GW_MAX_HULLS);
    }
    if (point_count > GW_MAX_HULL_INPUT) {
        return gw_fail(error, GW_ERROR_LIMIT, "point_count", "is %u; the limit is %u", point_count,
                       GW_MAX_HULL_INPUT);
    }
    GW_REQUIRE(sizes);
    double total = 0.0;
    for (uint32_t i = 0; i < size_count; i++) {
        if (sizes[i] < 3) {
            return gw_fail(error, GW_ERROR_INVALID, "sizes",
                           "give hull %u only %u points; each needs 3 or more", i, sizes[i]);
        }
        total += sizes[i];
    }
    if (total != point_count) {
        return gw_fail(error, GW_ERROR_INVALID, "sizes", "add up to %g, but there are %u points",
                       total, point_count);
    }
    return GW_OK;
}

gw_result gw_hulls_create(const gw_vec3 *points, uint32_t point_count, const uint32_t *sizes,
                          uint32_t size_count, const gw_allocator *allocator, gw_hulls **hulls,
                          gw_error *error)
{
    GW_REQUIRE(hulls);
    gw_allocator memory;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    GW_TRY(check_sizes(sizes, size_count, point_count, error));
    GW_REQUIRE(points);
    for (uint32_t i = 0; i < point_count; i++) {
        if (!v3_within(points[i], GW_MAX_HULL_COORDINATE)) {
            return gw_fail(error, GW_ERROR_INVALID, "points",
                           "has (%g, %g, %g) at %u; each coordinate must be a number within %g of "
                           "zero",
                           (double)points[i].x, (double)points[i].y, (double)points[i].z, i,
                           (double)GW_MAX_HULL_COORDINATE);
        }
    }
    gw_wrap *wraps = gw_allocate(&memory, 1, size_count * sizeof *wraps + point_count);
    if (!wraps) {
        return gw_fail_memory(error);
    }
    for (uint32_t i = 0; i < size_count; points += sizes[i++]) {
        gw_wrap_points(points, sizes[i], GW_MAX_HULL_POINTS, (uint8_t *)(wraps + size_count),
                       &wraps[i]);
    }
    gw_result result = gw_hulls_pack(wraps, size_count, &memory, hulls, error);
    gw_release(&memory, wraps);
    return result;
}

void gw_hulls_destroy(gw_hulls *hulls)
{
    if (hulls) {
        gw_release(&hulls->allocator, hulls);
    }
}

gw_result gw_hulls_get_info(const gw_hulls *hulls, gw_hulls_info *info, gw_error *error)
{
    GW_REQUIRE(hulls);
    GW_REQUIRE(info);
    *info = (gw_hulls_info){.fingerprint = hulls->fingerprint,
                            .bounds = hulls->bounds,
                            .center = hulls->center,
                            .volume = hulls->volume,
                            .girth = hulls->girth,
                            .hull_count = hulls->hull_count};
    return GW_OK;
}

static gw_result check_index(const gw_hulls *hulls, uint32_t index, gw_error *error)
{
    GW_REQUIRE(hulls);
    if (index < hulls->hull_count) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, "index", "is %u, but there are %u hulls", index,
                   hulls->hull_count);
}

gw_result gw_hulls_get_points(const gw_hulls *hulls, uint32_t index, gw_vec3 *points,
                              uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_index(hulls, index, error));
    const gw_hull *hull = &hulls->hulls[index];
    GW_TRY(gw_check_buffer(points, capacity, hull->point_count, count, error));
    if (points) {
        memcpy(points, hulls->points + hull->first_point, hull->point_count * sizeof *points);
    }
    return GW_OK;
}

gw_result gw_hulls_get_indices(const gw_hulls *hulls, uint32_t index, uint32_t *indices,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_index(hulls, index, error));
    const gw_hull *hull = &hulls->hulls[index];
    GW_TRY(gw_check_buffer(indices, capacity, 3 * hull->face_count, count, error));
    for (uint32_t i = 0; indices && i < 3 * hull->face_count; i++) {
        indices[i] = hulls->corners[3 * hull->first_face + i];
    }
    return GW_OK;
}
