/* Which tufts a camera sees, and at which level of detail. */
#include "base/error.h"
#include "grass/draw.h"
#include "grass/ranges.h"
#include "grass/tree.h"

#define VIEW_SIDES 4u
#define MAX_MATRIX_ENTRY 1e12f

/* The roots that may show at one level of detail. */
typedef struct band {
    const grass_field *field;
    gw_vec3 eye;
    float nearest, farthest;
    float lod_distance;
    bool thins;
    bool has_eye; /* Without one, every distance is 0. */
    half_space sides[VIEW_SIDES];
    uint32_t side_count;
    chunk_walk chunks;
} band;

gw_result gw_view_check(const gw_grass_view *view, gw_error *error)
{
    if (!view) {
        return GW_OK;
    }
    for (uint32_t i = 0; i < 16; i++) {
        GW_TRY(gw_check_range(view->view_projection[i], -MAX_MATRIX_ENTRY, MAX_MATRIX_ENTRY,
                              "view.view_projection", error));
    }
    GW_TRY(gw_check_vector(view->eye, "view.eye", error));
    GW_TRY(gw_check_vector(view->forward, "view.forward", error));
    return view->detail == 0 ? GW_OK
                             : gw_check_range(view->detail, 0.01f, 100, "view.detail", error);
}

gw_grass_view gw_view_on_part(const gw_grass_view *view, const gw_pose *pose)
{
    gw_grass_view local = *view;
    local.eye = pose_to_local(pose, view->eye);
    local.forward = quat_unrotate(pose->rotation, view->forward);
    for (uint32_t i = 0; i < 4; i++) {
        float *entries = local.view_projection + i;
        gw_vec3 row = v3(entries[0], entries[4], entries[8]);
        entries[12] += v3_dot(row, pose->position);
        row = quat_unrotate(pose->rotation, row);
        entries[0] = row.x;
        entries[4] = row.y;
        entries[8] = row.z;
    }
    return local;
}

/* How far from where its part is now a field's root may be drawn, at any alpha. */
static float drawn_lag(const gw_grass_system *system, const grass_field *field, const gw_pose *now)
{
    gw_pose before;
    gw_field_drawn_pose(system, field, 0, &before);
    gw_quat turn = quat_multiply(quat_inverse(before.rotation), now->rotation);
    gw_box bounds = field->layout->bounds;
    float radius = v3_length(v3_max(v3_neg(bounds.min), bounds.max));
    return v3_distance(before.position, now->position) +
           2 * radius * v3_length(v3(turn.x, turn.y, turn.z));
}

gw_result gw_level_of_detail_check(uint32_t lod, gw_error *error)
{
    if (lod < GW_GRASS_LEVELS) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, "lod", "is %u; it must be from 0 to %u", lod,
                   GW_GRASS_LEVELS - 1);
}

/* How far from its root any part of a tuft may be drawn. */
static float tuft_extent(const gw_grass_params *params)
{
    if (params->style == GW_GRASS_BLADE) {
        return 1.5f * (params->height + 0.5f * params->width) + 8 * params->blade_width;
    }
    float pressed = params->press_radius * max_f(1.0f, params->flatten * params->spread);
    return params->height + params->width + (params->sway + params->push) * params->flexibility +
           0.5f * params->press_radius * pressed;
}

/* Clip space is where w + x, w - x, w + y and w - y are all positive. */
static void find_sides(const float matrix[16], float margin, band *s)
{
    for (uint32_t i = 0; i < VIEW_SIDES; i++) {
        float plane[4];
        for (uint32_t column = 0; column < 4; column++) {
            float across = matrix[4 * column + i / 2];
            plane[column] = matrix[4 * column + 3] + (i % 2 ? -across : across);
        }
        gw_vec3 normal = v3(plane[0], plane[1], plane[2]);
        s->sides[s->side_count++] = (half_space){normal, plane[3] + margin * v3_length(normal)};
    }
}

static gw_result begin_band(const gw_grass_system *system, gw_field_id id,
                            const gw_grass_view *view, uint32_t lod, band *s, gw_error *error)
{
    grass_field *field;
    GW_TRY(gw_field_find(system, id, &field, error));
    GW_TRY(gw_view_check(view, error));
    GW_TRY(gw_level_of_detail_check(lod, error));
    *s = (band){.field = field,
                .lod_distance = lod_distance_in(field, view),
                .thins = field->params.style == GW_GRASS_BLADE,
                .has_eye = view != NULL};
    float far = field->params.draw_distance;
    const float starts[GW_GRASS_LEVELS + 1] = {0, s->thins ? LEVEL_1_START * s->lod_distance : far,
                                               s->thins ? LEVEL_2_START * s->lod_distance : far,
                                               far};
    s->nearest = starts[lod];
    s->farthest = min_f(starts[lod + 1], far);
    gw_box box = field->layout->bounds;
    const gw_pose *pose = field_pose(system, field);
    if (view) {
        gw_grass_view local = pose ? gw_view_on_part(view, pose) : *view;
        float margin = tuft_extent(&field->params) + (pose ? drawn_lag(system, field, pose) : 0);
        s->eye = local.eye;
        box = box_around(local.eye, s->nearest < s->farthest ? s->farthest : 0);
        find_sides(local.view_projection, margin, s);
    }
    if (field->part && !pose) {
        s->farthest = 0;
    }
    gw_chunks_begin(&s->chunks, field->layout, box, s->sides, s->side_count);
    return GW_OK;
}

static u4 block_shown(const band *s, uint32_t block)
{
    const grass_field *field = s->field;
    v3x4 roots = block_roots(field, block);
    u4 look = block_looks(field, block);
    f4 distance = s->has_eye ? distance_from(s->eye, roots) : f4_splat(0.0f);
    u4 shown =
        u4_and(f4_le(f4_splat(s->nearest), distance), f4_lt(distance, f4_splat(s->farthest)));
    if (!u4_lanes(shown)) {
        return shown;
    }
    for (uint32_t i = 0; i < s->side_count; i++) {
        f4 depth = v3x4_dot(roots, v3x4_splat(s->sides[i].normal));
        shown = u4_and(shown, f4_le(f4_splat(-s->sides[i].offset), depth));
    }
    if (s->thins) {
        f4 presence = presence_at(kept_at(distance, s->lod_distance), look);
        shown = u4_and(shown, f4_lt(f4_splat(0.0f), presence));
    }
    u4 unused = u4_eq(look, u4_splat(0));
    return u4_and_not(shown, u4_or(unused, harm_is(block_words(field->harm, block), HARM_CLEARED)));
}

gw_result gw_grass_gather(const gw_grass_system *system, gw_field_id field,
                          const gw_grass_view *view, uint32_t lod, gw_tuft *tufts,
                          uint32_t capacity, uint32_t *count, gw_error *error)
{
    band s;
    GW_TRY(begin_band(system, field, view, lod, &s, error));
    uint32_t found = 0;
    for (uint32_t chunk; gw_chunks_next(&s.chunks, &chunk);) {
        for (uint32_t block = chunk * CHUNK_BLOCKS; block < (chunk + 1) * CHUNK_BLOCKS; block++) {
            for (uint32_t lanes = u4_lanes(block_shown(&s, block)); lanes; lanes &= lanes - 1) {
                if (tufts && found < capacity) {
                    tufts[found] = tuft_at(s.field, block * BLOCK_TUFTS + first_lane(lanes));
                }
                found++;
            }
        }
    }
    return gw_check_buffer(tufts, capacity, found, count, error);
}

gw_result gw_grass_cull(const gw_grass_system *system, gw_field_id field, const gw_grass_view *view,
                        uint32_t lod, gw_chunk_range *ranges, uint32_t capacity, uint32_t *count,
                        gw_error *error)
{
    band s;
    GW_TRY(begin_band(system, field, view, lod, &s, error));
    range_list list = {.ranges = ranges, .capacity = capacity};
    for (uint32_t chunk; gw_chunks_next(&s.chunks, &chunk);) {
        /* By its nearest point: the shader gives further tufts the coarser shape all the same. */
        gw_box box = gw_chunk_bounds(s.field->layout, chunk);
        float distance =
            s.has_eye ? v3_distance(s.eye, v3_min(v3_max(s.eye, box.min), box.max)) : 0;
        if (distance >= s.nearest && distance < s.farthest) {
            range_list_add(&list, chunk);
        }
    }
    return gw_check_buffer(ranges, capacity, list.count, count, error);
}
