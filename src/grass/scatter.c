/*
 * Laying fields out. One candidate lies in each cell of a grid over the world, and each triangle
 * takes those above it, so the result is even and does not depend on how the ground is divided.
 */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "grass/site.h"

/* How much of its cell a candidate may stray over in x. In z it is all of it, so no rows show. */
#define JITTER 0.8
/* Slivers cost cells without giving tufts, so the cells have a limit of their own. */
#define MAX_CELLS (8.0 * GW_MAX_TUFTS)
/* A triangle cut by a box's six sides and a row's two, with room for rounding. */
#define MAX_CORNERS 16u

typedef struct polygon {
    double at[MAX_CORNERS][3];
    uint32_t count;
} polygon;

typedef struct sowing {
    const gw_space *space;
    gw_grass_params params;
    gw_box box;
    uint32_t seed;
    float least_up; /* Of the ground's unit normal. */
    double cell;
    bool grows_on[GW_MAX_MATERIALS];
    const uint8_t *mask;
    uint32_t mask_width, mask_height;

    double area, outline; /* Of the ground in the box, seen from above. */
    bool indoors;
    seedling *seedlings;
    uint32_t count, capacity;
    gw_result result;
} sowing;

/* Keeps the part in which `sign` times the coordinate is at most `sign` times `limit`. */
static void clip(polygon *shape, uint32_t axis, double sign, double limit)
{
    polygon kept = {.count = 0};
    for (uint32_t i = 0; i < shape->count && kept.count + 2 <= MAX_CORNERS; i++) {
        const double *a = shape->at[i];
        const double *b = shape->at[(i + 1) % shape->count];
        double over_a = sign * (a[axis] - limit);
        double over_b = sign * (b[axis] - limit);
        if (over_a <= 0) {
            memcpy(kept.at[kept.count++], a, sizeof *kept.at);
        }
        if ((over_a <= 0) != (over_b <= 0)) {
            for (uint32_t k = 0; k < 3; k++) {
                kept.at[kept.count][k] = a[k] + (b[k] - a[k]) * (over_a / (over_a - over_b));
            }
            kept.count++;
        }
    }
    *shape = kept;
}

static void clip_between(polygon *shape, uint32_t axis, double low, double high)
{
    clip(shape, axis, -1, low);
    clip(shape, axis, 1, high);
}

/* The part of a triangle that may bear grass, and its upward normal. False if there is none. */
static bool fertile_part(const sowing *sow, const gw_found_triangle *found, polygon *part,
                         gw_vec3 *normal)
{
    const gw_triangle *t = &found->triangle;
    *normal = v3_unit_or(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), v3(1, 0, 0));
    *normal = normal->y < 0 ? v3_neg(*normal) : *normal;
    if (found->part || normal->y < sow->least_up || !sow->grows_on[t->material]) {
        return false;
    }
    *part = (polygon){
        {{t->a.x, t->a.y, t->a.z}, {t->b.x, t->b.y, t->b.z}, {t->c.x, t->c.y, t->c.z}}, 3};
    clip_between(part, 0, sow->box.min.x, sow->box.max.x);
    clip_between(part, 1, sow->box.min.y, sow->box.max.y);
    clip_between(part, 2, sow->box.min.z, sow->box.max.z);
    return part->count >= 3;
}

static bool is_too_much(const sowing *sow)
{
    return sow->area * sow->params.density > GW_MAX_TUFTS || sow->outline / sow->cell > MAX_CELLS;
}

static bool measure_triangle(void *context, const gw_found_triangle *found)
{
    sowing *sow = context;
    polygon part;
    gw_vec3 normal;
    if (!fertile_part(sow, found, &part, &normal)) {
        return true;
    }
    double twice = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        const double *a = part.at[i];
        const double *b = part.at[(i + 1) % part.count];
        twice += (b[0] - a[0]) * (a[2] + b[2] - 2 * part.at[0][2]);
        sow->outline += fabs(b[0] - a[0]) + fabs(b[2] - a[2]);
    }
    sow->area += 0.5 * fabs(twice);
    return !is_too_much(sow);
}

static gw_result reserve(sowing *sow, uint32_t capacity)
{
    seedling *room = gw_allocate(&sow->space->allocator, capacity, sizeof *room);
    if (!room) {
        return GW_ERROR_NO_MEMORY;
    }
    if (sow->count) {
        memcpy(room, sow->seedlings, sow->count * sizeof *room);
    }
    gw_release(&sow->space->allocator, sow->seedlings);
    sow->seedlings = room;
    sow->capacity = capacity;
    return GW_OK;
}

static void keep(sowing *sow, seedling tuft)
{
    if (sow->count == GW_MAX_TUFTS) {
        sow->result = GW_ERROR_LIMIT;
    } else if (sow->count == sow->capacity) {
        sow->result = reserve(sow, min_u(2 * sow->capacity, GW_MAX_TUFTS));
    }
    if (sow->result == GW_OK) {
        sow->seedlings[sow->count++] = tuft;
    }
}

static uint32_t texel(float at, float low, float high, uint32_t count)
{
    double share = high > low ? ((double)at - low) / ((double)high - low) : 0;
    return (uint32_t)(share < 1 ? share * count : count - 1);
}

static bool passes_mask(const sowing *sow, gw_vec3 root, uint32_t key)
{
    if (!sow->mask) {
        return true;
    }
    uint32_t column = texel(root.x, sow->box.min.x, sow->box.max.x, sow->mask_width);
    uint32_t row = texel(root.z, sow->box.min.z, sow->box.max.z, sow->mask_height);
    return mix_seed(key, 1) % 255u < sow->mask[row * sow->mask_width + column];
}

/* Seen from above. It errs toward yes, and leaves the edges to gw_site_is_open. */
static bool is_over(const gw_triangle *t, gw_vec3 point)
{
    const gw_vec3 corners[4] = {t->a, t->b, t->c, t->a};
    uint32_t sides = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double dx = (double)corners[i + 1].x - corners[i].x;
        double dz = (double)corners[i + 1].z - corners[i].z;
        double left = dx * ((double)point.z - corners[i].z) - dz * ((double)point.x - corners[i].x);
        double slack = 1e-4 * (fabs(dx) + fabs(dz));
        sides |= (left > slack ? 1u : 0u) | (left < -slack ? 2u : 0u);
    }
    return sides != 3;
}

/* Odd rows are shifted by half a cell. */
static double row_shift(int32_t row)
{
    return (uint32_t)row & 1u ? 0.5 : 0.0;
}

static void sow_cell(sowing *sow, const gw_found_triangle *found, gw_vec3 normal, int32_t column,
                     int32_t row)
{
    uint32_t key = mix_seed(mix_seed(sow->seed, (uint32_t)column), (uint32_t)row);
    double x = column + row_shift(row) + 0.5 + JITTER * ((key & 0xFFFFu) / 65536.0 - 0.5);
    double z = row + ((key >> 16) + 0.5) / 65536.0;
    gw_vec3 root = v3((float)(x * sow->cell), 0, (float)(z * sow->cell));
    gw_vec3 a = found->triangle.a;
    root.y = a.y - (normal.x * (root.x - a.x) + normal.z * (root.z - a.z)) / normal.y;
    if (box_overlaps(sow->box, (gw_box){root, root}) && is_over(&found->triangle, root) &&
        passes_mask(sow, root, key) &&
        gw_site_is_open(sow->space->level, found->index, root, sow->params.height, sow->indoors)) {
        gw_vec3 inset = v3_min(v3_sub(root, sow->box.min), v3_sub(sow->box.max, root));
        keep(sow, (seedling){root, gw_site_look(&sow->params, sow->seed, key, root, normal,
                                                min_f(inset.x, inset.z))});
    }
}

/* The cells, shifted by `shift`, that a polygon spans along an axis. */
static void cells_spanned(const sowing *sow, const polygon *shape, uint32_t axis, double shift,
                          int32_t range[2])
{
    range[0] = INT32_MAX;
    range[1] = INT32_MIN;
    for (uint32_t i = 0; i < shape->count; i++) {
        int32_t cell = (int32_t)floor(shape->at[i][axis] / sow->cell - shift);
        range[0] = cell < range[0] ? cell : range[0];
        range[1] = cell > range[1] ? cell : range[1];
    }
}

static bool sow_triangle(void *context, const gw_found_triangle *found)
{
    sowing *sow = context;
    polygon part;
    gw_vec3 normal;
    if (!fertile_part(sow, found, &part, &normal)) {
        return true;
    }
    int32_t rows[2];
    cells_spanned(sow, &part, 2, 0, rows);
    for (int32_t row = rows[0]; row <= rows[1]; row++) {
        polygon strip = part;
        clip_between(&strip, 2, row * sow->cell, (row + 1) * sow->cell);
        int32_t columns[2];
        cells_spanned(sow, &strip, 0, row_shift(row), columns);
        for (int32_t column = columns[0]; column <= columns[1] && sow->result == GW_OK; column++) {
            sow_cell(sow, found, normal, column, row);
        }
    }
    return sow->result == GW_OK;
}

static gw_result sow_box(sowing *sow, gw_error *error)
{
    if (gw_visit_triangles(sow->space, sow->box, measure_triangle, sow)) {
        sow->result = reserve(sow, (uint32_t)(1.01 * sow->area * sow->params.density) + 256);
    } else {
        sow->result = GW_ERROR_LIMIT;
    }
    /* Nobody sows a box that lies wholly in a solid: that is a room whose faces look outward. */
    for (uint32_t pass = 0; pass < 2 && sow->result == GW_OK && !sow->count; pass++) {
        sow->indoors = pass == 1;
        gw_visit_triangles(sow->space, sow->box, sow_triangle, sow);
    }
    if (sow->result == GW_ERROR_LIMIT) {
        return gw_fail(error, GW_ERROR_LIMIT, "density",
                       "is %g, which over the ground in the box is more than a field's %u tufts",
                       (double)sow->params.density, GW_MAX_TUFTS);
    }
    if (sow->result != GW_OK) {
        return gw_fail_memory(error);
    }
    if (!sow->count) {
        return gw_fail(
            error, GW_ERROR_NOT_FOUND, "box", "%s",
            sow->area > 0
                ? "holds ground, but it is too small, has no headroom, or is inside a wall"
                : "holds no ground on which grass can grow");
    }
    return GW_OK;
}

static gw_result read_filters(sowing *sow, const uint8_t *materials, uint32_t material_count,
                              const uint8_t *mask, uint32_t mask_count, uint32_t mask_width,
                              gw_error *error)
{
    memset(sow->grows_on, material_count == 0, sizeof sow->grows_on);
    for (uint32_t i = 0; i < material_count; i++) {
        GW_REQUIRE(materials);
        sow->grows_on[materials[i]] = true;
    }
    if (mask_count) {
        GW_REQUIRE(mask);
        if (!mask_width || mask_count % mask_width) {
            return gw_fail(error, GW_ERROR_INVALID, "mask_width",
                           "is %u, which does not divide the mask's %u values into rows",
                           mask_width, mask_count);
        }
        sow->mask = mask;
        sow->mask_width = mask_width;
        sow->mask_height = mask_count / mask_width;
    }
    return GW_OK;
}

gw_result gw_grass_scatter_masked(gw_grass_system *system, const gw_grass_params *params,
                                  const gw_box *box, const uint8_t *materials,
                                  uint32_t material_count, const uint8_t *mask, uint32_t mask_count,
                                  uint32_t mask_width, gw_field_id *field, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(field);
    sowing sow = {.space = system->space};
    GW_TRY(gw_field_prepare(system, params, &sow.params, &sow.seed, error));
    GW_TRY(gw_check_box(box, "box", error));
    GW_TRY(read_filters(&sow, materials, material_count, mask, mask_count, mask_width, error));
    /* Ground that lies in the box's top or bottom face is in it, whatever the rounding. */
    sow.box = *box;
    sow.box.min.y -= safe_margin(box->min);
    sow.box.max.y += safe_margin(box->max);
    sow.least_up = gw_cos(radians(sow.params.max_slope)) - 1e-6f;
    sow.cell = 1 / sqrt((double)sow.params.density);
    gw_result result = sow_box(&sow, error);
    if (result == GW_OK) {
        result = gw_field_add(system, &sow.params, sow.seedlings, sow.count, field, error);
    }
    gw_release(&system->space->allocator, sow.seedlings);
    return result;
}

gw_result gw_grass_scatter(gw_grass_system *system, const gw_grass_params *params,
                           const gw_box *box, gw_field_id *field, gw_error *error)
{
    return gw_grass_scatter_masked(system, params, box, NULL, 0, NULL, 0, 0, field, error);
}
