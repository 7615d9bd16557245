/*
 * Laying fields out. One candidate lies in each cell of a grid over the world, and each triangle
 * takes those above it, so the result is even and does not depend on how the ground is divided,
 * into triangles or into tiles.
 */
#include "grass/scatter.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "grass/look.h"

/* How much of its cell a candidate may stray over in x. In z it is all of it, so no rows show. */
#define JITTER 0.8
/* Slivers and faint masks cost cells without giving tufts, so the cells have a limit of their own.
 */
#define MAX_CELLS (8.0 * GW_MAX_TUFTS)
/* A triangle cut by a box's six sides and a row's two, with room for rounding. */
#define MAX_CORNERS 16u

typedef struct polygon {
    double at[MAX_CORNERS][3];
    uint32_t count;
} polygon;

typedef struct scattering {
    const scatter_plan *plan;
    static_ground ground;
    gw_box box;     /* The plan's, with room for rounding above and below. */
    gw_box search;  /* The part of that which lies in the tile, with room for rounding. */
    float least_up; /* Of the ground's unit normal. */
    double cell;

    double area, outline; /* Of the ground in `search`, seen from above. */
    double work;          /* The cells and texels that have been looked at. */
    rooted_tuft *tufts;
    uint32_t count, capacity, paved_count;
    gw_result result;
} scattering;

/* A search for bare ground that lies flush with a root. */
typedef struct paving_search {
    const scatter_plan *plan;
    gw_vec3 root;
} paving_search;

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

static gw_vec3 upward_normal(const gw_triangle *t)
{
    gw_vec3 normal = v3_unit_or(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), v3(1, 0, 0));
    return normal.y < 0 ? v3_neg(normal) : normal;
}

/* The y of a triangle's plane above or below a point. */
static float height_at(const gw_triangle *t, gw_vec3 normal, gw_vec3 point)
{
    return t->a.y - (normal.x * (point.x - t->a.x) + normal.z * (point.z - t->a.z)) / normal.y;
}

/* The part of a triangle that may bear grass, and its upward normal. False if there is none. */
static bool fertile_part(const scattering *job, const gw_found_triangle *found, polygon *part,
                         gw_vec3 *normal)
{
    const gw_triangle *t = &found->triangle;
    *normal = upward_normal(t);
    if (normal->y < job->least_up || job->plan->is_bare[t->material]) {
        return false;
    }
    *part = (polygon){
        {{t->a.x, t->a.y, t->a.z}, {t->b.x, t->b.y, t->b.z}, {t->c.x, t->c.y, t->c.z}}, 3};
    clip_between(part, 0, job->search.min.x, job->search.max.x);
    clip_between(part, 1, job->search.min.y, job->search.max.y);
    clip_between(part, 2, job->search.min.z, job->search.max.z);
    return part->count >= 3;
}

/* The tufts that the ground would bear if it were no larger than `limit` square metres. */
static double tufts_within(const scattering *job, double limit)
{
    return (job->area < limit ? job->area : limit) * job->plan->params.density;
}

static bool is_too_much(const scattering *job)
{
    const density_mask *mask = &job->plan->mask;
    return tufts_within(job, mask->weighted_area) > GW_MAX_TUFTS ||
           tufts_within(job, mask->open_area) > MAX_CELLS || job->outline / job->cell > MAX_CELLS;
}

static bool measure_triangle(void *context, const gw_found_triangle *found)
{
    scattering *job = context;
    polygon part;
    gw_vec3 normal;
    if (!fertile_part(job, found, &part, &normal)) {
        return true;
    }
    double twice = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        const double *a = part.at[i];
        const double *b = part.at[(i + 1) % part.count];
        twice += (b[0] - a[0]) * (a[2] + b[2] - 2 * part.at[0][2]);
        job->outline += fabs(b[0] - a[0]) + fabs(b[2] - a[2]);
    }
    job->area += 0.5 * fabs(twice);
    return !is_too_much(job);
}

static gw_result reserve(scattering *job, uint32_t capacity)
{
    rooted_tuft *room =
        gw_reallocate(job->plan->allocator, job->tufts, job->count, capacity, sizeof *room);
    if (!room) {
        return GW_ERROR_NO_MEMORY;
    }
    job->tufts = room;
    job->capacity = capacity;
    return GW_OK;
}

static void keep(scattering *job, rooted_tuft tuft)
{
    if (job->count == GW_MAX_TUFTS) {
        job->result = GW_ERROR_LIMIT;
    } else if (job->count == job->capacity) {
        job->result = reserve(job, min_u(2 * job->capacity, GW_MAX_TUFTS));
    }
    if (job->result == GW_OK) {
        job->tufts[job->count++] = tuft;
    }
}

/* Seen from above. It errs toward yes, and leaves the edges to gw_tuft_has_room. */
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

static bool is_not_paving(void *context, const gw_found_triangle *found)
{
    const paving_search *search = context;
    const gw_triangle *t = &found->triangle;
    if (!search->plan->is_bare[t->material]) {
        return true;
    }
    gw_vec3 normal = upward_normal(t);
    return normal.y < 0.1f || !is_over(t, search->root) ||
           fabsf(height_at(t, normal, search->root) - search->root.y) > safe_margin(search->root);
}

/* Whether ground on which nothing grows, such as a road, lies flush with a root's own. */
static bool is_paved(const void *context, gw_vec3 root)
{
    const scattering *job = context;
    return job->plan->has_bare &&
           !gw_query_triangles(&job->ground.query, box_around(root, safe_margin(root)),
                               is_not_paving, &(paving_search){job->plan, root});
}

static bool is_in_tile(const gw_box *tile, gw_vec3 root)
{
    return !tile || (root.x >= tile->min.x && root.x < tile->max.x && root.z >= tile->min.z &&
                     root.z < tile->max.z);
}

/* Returns false where the mask is bare. */
static bool scatter_cell(scattering *job, const gw_found_triangle *found, gw_vec3 normal,
                         int32_t column, int32_t row)
{
    const scatter_plan *plan = job->plan;
    uint32_t key = mix_seed(mix_seed(plan->seed, (uint32_t)column), (uint32_t)row);
    double x = column + row_shift(row) + 0.5 + JITTER * ((key & 0xFFFFu) / 65536.0 - 0.5);
    double z = row + ((key >> 16) + 0.5) / 65536.0;
    gw_vec3 root = v3((float)(x * job->cell), 0, (float)(z * job->cell));
    root.y = height_at(&found->triangle, normal, root);
    uint32_t admitted = gw_mask_at(&plan->mask, root);
    if (mix_seed(key, 1) % 255u >= admitted || !box_overlaps(job->search, (gw_box){root, root}) ||
        !is_in_tile(plan->tile, root) || !is_over(&found->triangle, root) ||
        !gw_tuft_has_room(&job->ground, found, root, plan->params.height)) {
        return admitted != 0;
    }
    bool paved = is_paved(job, root);
    if (!paved || plan->follows_version1) {
        gw_vec3 inset = v3_min(v3_sub(root, job->box.min), v3_sub(job->box.max, root));
        float from_edge = min_f(inset.x, inset.z);
        keep(job, (rooted_tuft){
                      root, gw_tuft_look(&plan->params, plan->seed, key, root, normal, from_edge)});
        job->paved_count += paved;
    }
    return true;
}

/* The first column after `column` in which the mask may admit a tuft, or the one after `last`. */
static int32_t skip_bare(scattering *job, int32_t column, int32_t last, int32_t row)
{
    gw_box strip = {v3((float)(column * job->cell), 0, (float)(row * job->cell)),
                    v3((float)((last + 2) * job->cell), 0, (float)((row + 1) * job->cell))};
    double x = gw_mask_next_open(&job->plan->mask, strip, &job->work);
    double open = floor(x / job->cell) - 2;
    return open > last ? last + 1 : open > column ? (int32_t)open : column + 1;
}

/* The cells, shifted by `shift`, that a polygon spans along an axis. */
static void cells_spanned(const scattering *job, const polygon *shape, uint32_t axis, double shift,
                          int32_t range[2])
{
    range[0] = INT32_MAX;
    range[1] = INT32_MIN;
    for (uint32_t i = 0; i < shape->count; i++) {
        int32_t cell = (int32_t)floor(shape->at[i][axis] / job->cell - shift);
        range[0] = cell < range[0] ? cell : range[0];
        range[1] = cell > range[1] ? cell : range[1];
    }
}

static bool scatter_triangle(void *context, const gw_found_triangle *found)
{
    scattering *job = context;
    polygon part;
    gw_vec3 normal;
    if (!fertile_part(job, found, &part, &normal)) {
        return true;
    }
    int32_t rows[2];
    cells_spanned(job, &part, 2, 0, rows);
    for (int32_t row = rows[0]; row <= rows[1]; row++) {
        polygon strip = part;
        clip_between(&strip, 2, row * job->cell, (row + 1) * job->cell);
        int32_t columns[2];
        cells_spanned(job, &strip, 0, row_shift(row), columns);
        for (int32_t column = columns[0]; column <= columns[1] && job->result == GW_OK;) {
            bool is_open = scatter_cell(job, found, normal, column, row);
            column = is_open ? column + 1 : skip_bare(job, column, columns[1], row);
            if (++job->work > 4 * MAX_CELLS) {
                job->result = GW_ERROR_LIMIT;
            }
        }
    }
    return job->result == GW_OK;
}

/* Whether this is one tile of a meadow that has others. */
static bool is_partial(const scatter_plan *plan)
{
    const gw_box *tile = plan->tile;
    return tile && !(is_in_tile(tile, plan->box.min) && tile->max.x >= plan->box.max.x &&
                     tile->max.z >= plan->box.max.z);
}

static void find_tufts(scattering *job)
{
    const gw_query *query = &job->ground.query;
    if (!gw_query_triangles(query, job->search, measure_triangle, job)) {
        job->result = GW_ERROR_LIMIT;
        return;
    }
    double expected = tufts_within(job, job->plan->mask.weighted_area);
    job->result = reserve(job, (uint32_t)(1.01 * expected) + 256);
    if (job->result == GW_OK) {
        gw_query_triangles(query, job->search, scatter_triangle, job);
    }
    /* A meadow that lies wholly inside a solid must be in a room whose faces look outward. */
    if (job->result == GW_OK && !job->count && !is_partial(job->plan)) {
        job->ground.is_indoors = true;
        gw_query_triangles(query, job->search, scatter_triangle, job);
    }
}

static gw_result explain(const scattering *job, gw_error *error)
{
    if (job->result == GW_ERROR_LIMIT) {
        return gw_fail(error, GW_ERROR_LIMIT, "density",
                       "is %g, which over the ground in the box is more than a field's %u tufts",
                       (double)job->plan->params.density, GW_MAX_TUFTS);
    }
    if (job->result != GW_OK) {
        return gw_fail_memory(error);
    }
    if (job->count == job->paved_count) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, job->plan->tile ? "tile" : "box", "%s",
                       job->area > 0 ? "holds ground, but it is too small, has no headroom, or is "
                                       "inside a wall, paved over or masked out"
                                     : "holds no ground on which grass can grow");
    }
    return GW_OK;
}

/* Ground that lies in a box's top or bottom face is in it, whatever the rounding. */
static gw_box thickened(gw_box box)
{
    return (gw_box){v3_raised(box.min, -safe_margin(box.min)),
                    v3_raised(box.max, safe_margin(box.max))};
}

gw_result gw_scatter(const scatter_plan *plan, gw_grass_layout **layout, gw_error *error)
{
    scattering job = {.plan = plan,
                      .ground = gw_static_ground(plan->space),
                      .box = thickened(plan->box),
                      .search = thickened(plan->box),
                      .least_up = gw_cos(radians(plan->params.max_slope)) - 1e-6f,
                      .cell = 1 / sqrt((double)plan->params.density)};
    if (plan->tile) {
        float margin = max_f(safe_margin(plan->tile->min), safe_margin(plan->tile->max));
        gw_box tile = box_grow(*plan->tile, margin);
        job.search = (gw_box){v3_max(job.box.min, tile.min), v3_min(job.box.max, tile.max)};
    }
    if (is_partial(plan)) {
        gw_vec3 size = v3_sub(plan->tile->max, plan->tile->min);
        job.ground.horizon = min_f(size.x, size.z);
    }
    if (box_overlaps(job.search, job.search)) {
        find_tufts(&job);
    }
    gw_result result = explain(&job, error);
    if (result == GW_OK) {
        layout_source source = {.allocator = plan->allocator,
                                .params = &plan->params,
                                .kind = plan->kind,
                                .tufts = job.tufts,
                                .count = job.count,
                                .ignores_order = !plan->follows_version1,
                                .is_paved = is_paved,
                                .context = &job,
                                .paved_count = job.paved_count};
        result = gw_layout_build(&source, layout, error);
    }
    gw_release(plan->allocator, job.tufts);
    return result;
}
