/*
 * Hulls from a model: an approximate convex decomposition by planes square to the axes.
 *
 * A cell is a box, and stands for the model's triangles clipped to it. The first cell is the whole
 * model. Each cell looks for the cut after which the hulls of its halves have the least volume, and
 * the cell with the best cut is split, until no cut gains enough. Cuts are tried where the model
 * has corners, since that is where a trunk meets a crown. While searching, a hull is estimated from
 * the points that lie furthest in a few fixed directions.
 */
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "level/precise.h"
#include "space/hulls_wrap.h"

#define CUTS_A_PASS 7u
#define PASSES 3u          /* Each looks between the neighbours of the last one's best cut. */
#define DIRECTIONS 49u     /* Half of the distinct directions to the points of a 5 x 5 x 5 grid. */
#define CLIPPED_CORNERS 9u /* Of a triangle clipped to a box. */
#define HAIR 1e-4f         /* Of the model's size: what lies in a cut belongs to neither half. */

GW_DEFINE_PARAMS(gw_hull_params, GW_HULL_PARAMS)

typedef struct model_cell {
    gw_box box;
    float volume;
    /* Its best cut. */
    uint32_t axis;
    float at, gain;
} model_cell;

typedef struct decomposition {
    triangle_source source;
    uint32_t triangle_count;
    float hair;
    gw_vec3 directions[DIRECTIONS];
    gw_vec3 *points; /* What the last clip gave. */
    uint32_t point_count;
    uint8_t *scratch;
    model_cell cells[GW_MAX_HULLS];
    uint32_t cell_count;
    gw_wrap wraps[GW_MAX_HULLS];
} decomposition;

static float *coordinate(gw_vec3 *point, uint32_t axis)
{
    return axis == 0 ? &point->x : axis == 1 ? &point->y : &point->z;
}

/* Keeps the part of a polygon where `sign` times the coordinate is at most that of `limit`. */
static uint32_t clip_polygon(gw_vec3 *corners, uint32_t count, uint32_t axis, float limit,
                             float sign)
{
    gw_vec3 kept[CLIPPED_CORNERS + 2];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count < CLIPPED_CORNERS; i++) {
        gw_vec3 *next = &corners[(i + 1) % count];
        float here = sign * (*coordinate(&corners[i], axis) - limit);
        float there = sign * (*coordinate(next, axis) - limit);
        if (here <= 0.0f) {
            kept[kept_count++] = corners[i];
        }
        if ((here <= 0.0f) != (there <= 0.0f)) {
            kept[kept_count++] = v3_lerp(corners[i], *next, here / (here - there));
        }
    }
    kept_count = min_u(kept_count, CLIPPED_CORNERS);
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static void clip_model(decomposition *d, gw_box box)
{
    d->point_count = 0;
    for (uint32_t i = 0; i < d->triangle_count; i++) {
        gw_vec3 *corners = d->points + d->point_count;
        uint32_t count = 3;
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = source_corner(&d->source, i, k);
        }
        gw_box bounds = box_of_points(corners, 3);
        if (!box_overlaps(bounds, box)) {
            continue;
        }
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (*coordinate(&bounds.min, axis) < *coordinate(&box.min, axis)) {
                count = clip_polygon(corners, count, axis, *coordinate(&box.min, axis), -1.0f);
            }
            if (*coordinate(&bounds.max, axis) > *coordinate(&box.max, axis)) {
                count = clip_polygon(corners, count, axis, *coordinate(&box.max, axis), 1.0f);
            }
        }
        d->point_count += count;
    }
}

static void list_directions(decomposition *d)
{
    uint32_t count = 0;
    for (int32_t i = 63; i < 125; i++) {
        int32_t x = i % 5 - 2;
        int32_t y = i / 5 % 5 - 2;
        int32_t z = i / 25 - 2;
        if (x % 2 || y % 2 || z % 2) {
            d->directions[count++] = v3((float)x, (float)y, (float)z);
        }
    }
}

/* Of the hull of the last clip. The directions are stretched to suit a long or a flat shape. */
static float estimate_volume(decomposition *d)
{
    if (!d->point_count) {
        return INFINITY;
    }
    gw_box bounds = box_grow(box_of_points(d->points, d->point_count), d->hair);
    gw_vec3 size = v3_sub(bounds.max, bounds.min);
    gw_vec3 extremes[2 * DIRECTIONS];
    for (uint32_t k = 0; k < DIRECTIONS; k++) {
        gw_vec3 along = d->directions[k];
        along = v3(along.x / size.x, along.y / size.y, along.z / size.z);
        float low = INFINITY;
        float high = -INFINITY;
        for (const gw_vec3 *point = d->points; point < d->points + d->point_count; point++) {
            float reach = v3_dot(*point, along);
            if (reach < low) {
                low = reach;
                extremes[2 * k] = *point;
            }
            if (reach > high) {
                high = reach;
                extremes[2 * k + 1] = *point;
            }
        }
    }
    uint8_t scratch[2 * DIRECTIONS];
    gw_wrap_points(extremes, 2 * DIRECTIONS, GW_MAX_HULL_POINTS, scratch, d->wraps);
    return gw_wrap_volume(d->wraps, NULL);
}

/* The lower half of a cell for a `side` of 0, and the upper for 1. */
static gw_box half_of(const decomposition *d, gw_box box, uint32_t axis, float at, uint32_t side)
{
    *coordinate(side ? &box.min : &box.max, axis) = side ? at + d->hair : at - d->hair;
    return box;
}

/* The coordinate of the corner of the last clip that is nearest to `at`, between two others. */
static float corner_near(const decomposition *d, uint32_t axis, float at, float low, float high)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < d->point_count; i++) {
        float corner = *coordinate(&d->points[i], axis);
        if (corner > low && corner < high && fabsf(corner - at) < fabsf(nearest - at)) {
            nearest = corner;
        }
    }
    return nearest;
}

/* Tries cuts between `range[0]` and `range[1]`, and narrows that range to around the best. */
static void try_cuts(decomposition *d, model_cell *cell, uint32_t axis, float range[2])
{
    float low = range[0];
    float spacing = (range[1] - low) / (CUTS_A_PASS + 1);
    float cuts[CUTS_A_PASS];
    clip_model(d, cell->box);
    for (uint32_t i = 0; i < CUTS_A_PASS; i++) {
        cuts[i] = corner_near(d, axis, low + spacing * (float)(i + 1), low + 3.0f * d->hair,
                              range[1] - 3.0f * d->hair);
    }
    float most = -INFINITY;
    for (uint32_t i = 0; i < CUTS_A_PASS; i++) {
        if (cuts[i] == INFINITY || (i && cuts[i] == cuts[i - 1])) {
            continue;
        }
        float gain = cell->volume;
        for (uint32_t side = 0; side < 2; side++) {
            clip_model(d, half_of(d, cell->box, axis, cuts[i], side));
            gain -= estimate_volume(d);
        }
        if (gain > most) {
            most = gain;
            range[0] = cuts[i] - spacing;
            range[1] = cuts[i] + spacing;
        }
        if (gain > cell->gain) {
            *cell = (model_cell){cell->box, cell->volume, axis, cuts[i], gain};
        }
    }
}

static model_cell examine_cell(decomposition *d, gw_box box)
{
    clip_model(d, box);
    gw_box bounds = box_of_points(d->points, d->point_count);
    model_cell cell = {.box = box, .volume = estimate_volume(d)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        float range[2] = {*coordinate(&bounds.min, axis), *coordinate(&bounds.max, axis)};
        for (uint32_t pass = 0; pass < PASSES; pass++) {
            try_cuts(d, &cell, axis, range);
        }
    }
    return cell;
}

static bool split_best_cell(decomposition *d, float min_gain)
{
    model_cell *best = d->cells;
    float volume = 0.0f;
    for (model_cell *cell = d->cells; cell < d->cells + d->cell_count; cell++) {
        volume += cell->volume;
        best = cell->gain > best->gain ? cell : best;
    }
    if (best->gain < min_gain * volume) {
        return false;
    }
    d->cells[d->cell_count++] = examine_cell(d, half_of(d, best->box, best->axis, best->at, 1));
    *best = examine_cell(d, half_of(d, best->box, best->axis, best->at, 0));
    return true;
}

static void decompose(decomposition *d, const gw_hull_params *params)
{
    gw_box everywhere = box_around(v3(0.0f, 0.0f, 0.0f), 2.0f * GW_MAX_HULL_COORDINATE);
    clip_model(d, everywhere);
    gw_box bounds = box_of_points(d->points, d->point_count);
    d->hair = HAIR * max_f(v3_distance(bounds.min, bounds.max), 0.01f);
    list_directions(d);
    d->cells[d->cell_count++] =
        params->max_hulls > 1 ? examine_cell(d, everywhere) : (model_cell){.box = everywhere};
    while (d->cell_count < params->max_hulls && split_best_cell(d, params->min_gain)) {
    }
    for (uint32_t i = 0; i < d->cell_count; i++) {
        clip_model(d, d->cells[i].box);
        gw_wrap_points(d->points, d->point_count, params->max_points, d->scratch, &d->wraps[i]);
    }
}

gw_result gw_hulls_create_from_model(const gw_vec3 *positions, uint32_t vertex_count,
                                     const uint32_t *indices, uint32_t triangle_count,
                                     const gw_hull_params *params, const gw_allocator *allocator,
                                     gw_hulls **hulls, gw_error *error)
{
    GW_REQUIRE(hulls);
    gw_allocator memory;
    gw_hull_params whole;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    GW_TRY(gw_params_read(gw_hull_params_table(), params, &whole, error));
    GW_TRY(gw_check_triangles(positions, vertex_count, indices, triangle_count, GW_MAX_HULL_INPUT,
                              GW_MAX_HULL_COORDINATE, error));
    size_t most_points = (size_t)triangle_count * CLIPPED_CORNERS;
    decomposition *d = gw_allocate(&memory, 1, sizeof *d + most_points * (sizeof(gw_vec3) + 1));
    if (!d) {
        return gw_fail_memory(error);
    }
    d->source = (triangle_source){positions, indices};
    d->triangle_count = triangle_count;
    d->points = (gw_vec3 *)(d + 1);
    d->scratch = (uint8_t *)(d->points + most_points);
    decompose(d, &whole);
    gw_result result = gw_hulls_pack(d->wraps, d->cell_count, &memory, hulls, error);
    gw_release(&memory, d);
    return result;
}
