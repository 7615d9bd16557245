/* Cuts a part out of a level, for a navmesh of less than all of it. */
#include "level/levels.h"
#include "scene/vector.h"

#include <stdio.h>
#include <stdlib.h>

/* Each of the box's six sides adds at most one corner to a triangle, rounding aside. */
struct polygon {
    gw_vec3 corners[16];
    uint32_t count;
};

/* Keeps the side of the plane through `point` that `inward` points to. */
static struct polygon clip(const struct polygon *polygon, gw_vec3 point, gw_vec3 inward)
{
    struct polygon kept = {0};
    for (uint32_t i = 0; i < polygon->count && kept.count + 2 <= 16; i++) {
        gw_vec3 a = polygon->corners[i];
        gw_vec3 b = polygon->corners[(i + 1) % polygon->count];
        float depth_a = vec_dot(vec_between(point, a), inward);
        float depth_b = vec_dot(vec_between(point, b), inward);
        if (depth_a >= 0) {
            kept.corners[kept.count++] = a;
        }
        if ((depth_a >= 0) != (depth_b >= 0)) {
            kept.corners[kept.count++] = vec_mix(a, b, depth_a / (depth_a - depth_b));
        }
    }
    return kept;
}

/* Returns how many corners there are. With NULL it only counts them. */
static uint32_t crop_corners(const gw_level *level, gw_box box, gw_vec3 *corners)
{
    static const gw_vec3 axes[] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < info.triangle_count; i++) {
        gw_triangle triangle;
        gw_level_get_triangle(level, i, &triangle, NULL);
        struct polygon polygon = {{triangle.a, triangle.b, triangle.c}, 3};
        for (uint32_t axis = 0; axis < 3 && polygon.count; axis++) {
            polygon = clip(&polygon, box.min, axes[axis]);
            polygon = clip(&polygon, box.max, vec_times(axes[axis], -1));
        }
        for (uint32_t k = 2; k < polygon.count; k++, count += 3) {
            if (corners) {
                corners[count] = polygon.corners[0];
                corners[count + 1] = polygon.corners[k - 1];
                corners[count + 2] = polygon.corners[k];
            }
        }
    }
    return count;
}

gw_result level_crop(const gw_level *level, gw_box box, gw_level **cropped, gw_error *error)
{
    uint32_t count = crop_corners(level, box, NULL);
    gw_vec3 *corners = count ? calloc(count, sizeof *corners) : NULL;
    if (!corners) {
        *error = (gw_error){.code = count ? GW_ERROR_NO_MEMORY : GW_ERROR_NOT_FOUND};
        snprintf(error->message, sizeof error->message, "%s",
                 count ? "out of memory" : "no triangle lies between bake_min and bake_max");
        return error->code;
    }
    crop_corners(level, box, corners);
    gw_result result = gw_level_create(corners, count, NULL, count / 3, NULL, NULL, cropped, error);
    free(corners);
    return result;
}
