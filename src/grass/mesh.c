/* A tuft's mesh, and where its corners are on the CPU. */
#include "base/error.h"
#include "grass/draw.h"

/*
 * A corner is (side, row, blade). A sprite is a strip of two rows, 0 and 1. A blade is a strip
 * whose rows count segments from its root, and which ends in a single tip.
 */
static void write_corners(const gw_grass_params *params, uint32_t lod, gw_vec3 *corners)
{
    bool sprite = params->style == GW_GRASS_SPRITE;
    uint32_t strip = sprite ? SPRITE_CORNERS : blade_corners_at(lod);
    for (uint32_t i = 0; i < tuft_corners_at(params, lod); i++) {
        uint32_t blade = i / strip;
        uint32_t row = (i % strip / 2) << (sprite ? 0 : lod);
        float side = row == BLADE_SEGMENTS ? 0.0f : i % strip % 2 ? 1.0f : -1.0f;
        corners[i] = v3(side, (float)row, (float)blade);
    }
}

static void write_indices(uint32_t strips, uint32_t strip, uint32_t *indices)
{
    for (uint32_t first = 0; first < strips * strip; first += strip) {
        for (uint32_t i = 0; i + 2 < strip; i++) {
            *indices++ = first + i + i % 2;
            *indices++ = first + i + 1 - i % 2;
            *indices++ = first + i + 2;
        }
    }
}

gw_result gw_grass_get_mesh(const gw_grass_system *system, gw_field_id field, uint32_t lod,
                            gw_vec3 *corners, uint32_t capacity, uint32_t *count, uint32_t *indices,
                            uint32_t index_capacity, uint32_t *index_count, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_level_of_detail_check(lod, error));
    GW_REQUIRE(index_count);
    const gw_grass_params *params = &found->params;
    uint32_t strips = params->style == GW_GRASS_SPRITE ? 1 : blades_at(params, lod);
    uint32_t strip = tuft_corners_at(params, lod) / strips;
    *index_count = 3 * strips * (strip - 2);
    GW_TRY(gw_check_buffer(corners, capacity, strips * strip, count, error));
    GW_TRY(gw_check_buffer(indices, index_capacity, *index_count, index_count, error));
    if (corners) {
        write_corners(params, lod, corners);
    }
    if (indices) {
        write_indices(strips, strip, indices);
    }
    return GW_OK;
}

static void deform_chunk(const grass_field *field, const grass_uniforms *u, uint32_t lod,
                         uint32_t first, uint32_t count, gw_vec3 *positions)
{
    if (field->params.style == GW_GRASS_BLADE) {
        size_t corners = tuft_corners_at(&field->params, lod);
        for (uint32_t i = 0; i < count; i += BLOCK_TUFTS) {
            gw_deform_blades(field, u, lod, (first + i) / BLOCK_TUFTS,
                             min_u(count - i, BLOCK_TUFTS), positions + i * corners);
        }
    } else if (count == GW_CHUNK_TUFTS) {
        gw_deform_sprites(field, u, first / GW_CHUNK_TUFTS, positions);
    } else {
        gw_vec3 whole[GW_CHUNK_TUFTS * SPRITE_CORNERS];
        gw_deform_sprites(field, u, first / GW_CHUNK_TUFTS, whole);
        memcpy(positions, whole, sizeof *whole * SPRITE_CORNERS * count);
    }
}

gw_result gw_grass_draw_vertices(const gw_grass_system *system, gw_field_id field,
                                 const gw_grass_view *view, float alpha, uint32_t lod,
                                 const gw_chunk_range *range, gw_vec3 *positions, uint32_t capacity,
                                 uint32_t *count, gw_error *error)
{
    grass_field *found;
    uint32_t first;
    uint32_t tufts;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_view_check(view, error));
    GW_TRY(gw_check_range(alpha, 0, 1, "alpha", error));
    GW_TRY(gw_level_of_detail_check(lod, error));
    GW_TRY(gw_range_read(found, range, &first, &tufts, error));
    if (found->part && !field_pose(system, found)) {
        tufts = 0;
    }
    uint32_t corners = tuft_corners_at(&found->params, lod);
    if (tufts > UINT32_MAX / corners) {
        return gw_fail(error, GW_ERROR_LIMIT, "range", "has more corners than `count` can hold");
    }
    GW_TRY(gw_check_buffer(positions, capacity, tufts * corners, count, error));
    grass_uniforms u;
    gw_uniforms_fill(system, found, view, alpha, &u);
    for (uint32_t done = 0; positions && done < tufts; done += GW_CHUNK_TUFTS) {
        deform_chunk(found, &u, lod, first + done, min_u(tufts - done, GW_CHUNK_TUFTS),
                     positions + (size_t)done * corners);
    }
    if (positions && found->part) {
        gw_pose pose = {{u.timing.pose_x, u.pose_y, u.pose_z}, u.rotation};
        for (uint32_t i = 0; i < tufts * corners; i++) {
            positions[i] = pose_to_world(&pose, positions[i]);
        }
    }
    return GW_OK;
}
