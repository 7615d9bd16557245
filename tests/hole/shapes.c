#include "shapes.h"

#include "base/vec.h"
#include "support/test.h"

typedef struct point_list {
    gw_vec3 points[8 * GW_MAX_HULL_POINTS];
    uint32_t sizes[8];
    uint32_t point_count, hull_count;
} point_list;

static void add_box(point_list *list, gw_vec3 min, gw_vec3 max)
{
    for (uint32_t i = 0; i < 8; i++) {
        list->points[list->point_count++] =
            v3(i & 1u ? max.x : min.x, i & 2u ? max.y : min.y, i & 4u ? max.z : min.z);
    }
    list->sizes[list->hull_count++] = 8;
}

static void add_ring(point_list *list, float radius, float y, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        float angle = 2 * GW_PI * (float)i / (float)count;
        list->points[list->point_count++] = v3(radius * cosf(angle), y, radius * sinf(angle));
    }
    list->sizes[list->hull_count] += count;
}

static gw_hulls *finish(point_list *list, float scale)
{
    for (uint32_t i = 0; i < list->point_count; i++) {
        list->points[i] = v3_scale(list->points[i], scale);
    }
    gw_hulls *hulls;
    assert_ok(gw_hulls_create(list->points, list->point_count, list->sizes, list->hull_count, NULL,
                              &hulls, NULL));
    return hulls;
}

gw_hulls *shape_tree(float scale)
{
    point_list list = {0};
    add_ring(&list, 0.2f, 0, 8);
    add_ring(&list, 0.2f, 2.6f, 8);
    list.hull_count++;
    for (int row = -3; row <= 3; row++) {
        float latitude = (float)row * GW_PI / 6;
        add_ring(&list, cosf(latitude), 3.5f + sinf(latitude), abs(row) == 3 ? 1 : 12);
    }
    list.hull_count++;
    return finish(&list, scale);
}

gw_hulls *shape_lamp_post(float scale)
{
    point_list list = {0};
    add_box(&list, v3(-0.2f, 0, -0.2f), v3(0.2f, 0.4f, 0.2f));
    add_box(&list, v3(-0.08f, 0.4f, -0.08f), v3(0.08f, 4, 0.08f));
    add_box(&list, v3(0.08f, 3.85f, -0.08f), v3(0.7f, 4, 0.08f));
    return finish(&list, scale);
}

gw_hulls *shape_table(float scale)
{
    point_list list = {0};
    add_box(&list, v3(-0.6f, 0.65f, -0.4f), v3(0.6f, 0.75f, 0.4f));
    for (uint32_t i = 0; i < 4; i++) {
        gw_vec3 foot = v3(i & 1u ? 0.5f : -0.5f, 0, i & 2u ? 0.3f : -0.3f);
        add_box(&list, v3_sub(foot, v3(0.05f, 0, 0.05f)), v3_add(foot, v3(0.05f, 0.65f, 0.05f)));
    }
    return finish(&list, scale);
}

gw_hulls *shape_from_mesh(const test_mesh *mesh)
{
    gw_hulls *hulls;
    assert_ok(gw_hulls_create_from_model(mesh->corners, 3 * mesh->count, NULL, mesh->count, NULL,
                                         NULL, &hulls, NULL));
    return hulls;
}

gw_hulls *shape_scaled(const gw_hulls *hulls, float scale)
{
    point_list list = {0};
    while (list.hull_count < 8 &&
           gw_hulls_get_points(hulls, list.hull_count, list.points + list.point_count,
                               GW_MAX_HULL_POINTS, &list.sizes[list.hull_count], NULL) == GW_OK) {
        list.point_count += list.sizes[list.hull_count++];
    }
    return finish(&list, scale);
}

gw_vec3 *shape_surface_points(const gw_hulls *hulls, uint32_t *count)
{
    gw_hulls_info info;
    assert_ok(gw_hulls_get_info(hulls, &info, NULL));
    gw_vec3 *all = calloc(info.hull_count, sizeof *all * 64 * GW_MAX_HULL_POINTS);
    expect(all, "out of memory");
    *count = 0;
    for (uint32_t hull = 0; hull < info.hull_count; hull++) {
        gw_vec3 *corners = all + *count;
        uint32_t indices[6 * GW_MAX_HULL_POINTS];
        uint32_t size;
        assert_ok(gw_hulls_get_points(hulls, hull, corners, GW_MAX_HULL_POINTS, &size, NULL));
        *count += size;
        assert_ok(gw_hulls_get_indices(hulls, hull, indices, 6 * GW_MAX_HULL_POINTS, &size, NULL));
        for (uint32_t i = 0; i < size; i++) {
            uint32_t from = indices[i];
            uint32_t to = indices[i - i % 3 + (i + 1) % 3];
            uint32_t steps =
                from < to ? min_u((uint32_t)(v3_distance(corners[from], corners[to]) / 0.25f), 20)
                          : 0;
            for (uint32_t k = 1; k <= steps; k++) {
                all[(*count)++] =
                    v3_lerp(corners[from], corners[to], (float)k / (float)(steps + 1));
            }
        }
    }
    return all;
}
