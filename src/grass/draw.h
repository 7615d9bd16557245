/* What culling, the mesh and the two deformers share, with each other and with the shaders. */
#ifndef GW_GRASS_DRAW_H
#define GW_GRASS_DRAW_H

#include "grass/state.h"

/*
 * In multiples of `lod_distance`. Blades take on the next level's shape on the way to where it
 * starts, and past the last start tufts thin out by rank, so that nothing pops.
 */
#define LEVEL_1_START 1.3f
#define LEVEL_2_MORPH 2.3f
#define LEVEL_2_START 3.0f
/* The least share of tufts that thinning keeps, and how much of that share is shrinking away. */
#define LEAST_KEPT 0.06f
#define THINNING_BAND 0.25f
/* The outer share of `draw_distance`, over which tufts shrink away. */
#define FAR_BAND 0.2f

/* A blade is this many segments at level 0, and half as many at each next level. */
#define BLADE_SEGMENTS 4u
#define MAX_BLADE_CORNERS (2 * BLADE_SEGMENTS + 1)
#define SPRITE_CORNERS 4u
/* The walkers that the classic formulas meet at once. */
#define SPRITE_WALKERS 8u

typedef struct sprite_walker {
    gw_vec3 feet;
    float radius;
} sprite_walker;

/*
 * gw_grass_uniforms by name: a line for each vec4. Angles and phases are in turns. Places are in
 * the field's coordinates, which `pose_x`, `pose_y`, `pose_z` and `rotation` put in the world.
 */
typedef struct grass_uniforms {
    /* clang-format off */
    grass_timing timing;
    gw_vec3 eye; float has_eye;
    float origin_x, origin_z, lod_distance, draw_distance;
    float height, width, sway, flutter_phase;
    float far_blades, blade_width, droop, gust;
    float wind_x, wind_z, gusts_a_metre, gust_phase;
    float depth_bias, press_radius, flatten, spread;
    float push, push_power, flexibility, reach;
    float normal_x, normal_y, planted_roots, sprite_trails;
    float depth_x, depth_z, walker_count, wave_phase;
    gw_vec3 root_color; float light_near;
    gw_vec3 tip_color; float light_far;
    gw_vec3 dry_color; float highlight_power;
    gw_vec3 light_position; float highlight_strength;
    gw_vec3 light_color; float pose_y;
    gw_vec3 shade_color; float pose_z;
    gw_vec3 flower_color; float flowers;
    gw_quat rotation;
    sprite_walker walkers[SPRITE_WALKERS];
    /* clang-format on */
} grass_uniforms;

_Static_assert(sizeof(grass_uniforms) == sizeof(gw_grass_uniforms), "the two are one block");

/* Accepts NULL. */
gw_result gw_view_check(const gw_grass_view *view, gw_error *error);
gw_result gw_level_of_detail_check(uint32_t lod, gw_error *error);
/* Checks `range`, or NULL for all, and gives it in tufts. */
gw_result gw_range_read(const grass_field *field, const gw_chunk_range *range, uint32_t *first,
                        uint32_t *count, gw_error *error);

/* A view in the coordinates of a part. */
gw_grass_view gw_view_on_part(const gw_grass_view *view, const gw_pose *pose);

/* The view is checked, and `alpha` is from 0 to 1. */
void gw_uniforms_fill(const gw_grass_system *system, const grass_field *field,
                      const gw_grass_view *view, float alpha, grass_uniforms *uniforms);

static inline float lod_distance_in(const grass_field *field, const gw_grass_view *view)
{
    return field->params.lod_distance * (view && view->detail > 0 ? view->detail : 1.0f);
}

static inline uint32_t blades_at(const gw_grass_params *params, uint32_t lod)
{
    return lod + 1 < GW_GRASS_LEVELS ? params->blades : (params->blades + 1) / 2;
}

static inline uint32_t blade_corners_at(uint32_t lod)
{
    return 2 * (BLADE_SEGMENTS >> lod) + 1;
}

static inline uint32_t tuft_corners_at(const gw_grass_params *params, uint32_t lod)
{
    return params->style == GW_GRASS_SPRITE ? SPRITE_CORNERS
                                            : blades_at(params, lod) * blade_corners_at(lod);
}

static inline f4 distance_from(gw_vec3 eye, v3x4 roots)
{
    v3x4 offset = v3x4_sub(roots, v3x4_splat(eye));
    return f4_sqrt(v3x4_dot(offset, offset));
}

/* The share of tufts that thinning keeps at a distance. */
static inline f4 kept_at(f4 distance, float lod_distance)
{
    f4 start = f4_splat(LEVEL_2_START * lod_distance);
    f4 nearness = f4_div(start, f4_max(distance, start));
    return f4_max(f4_mul(nearness, nearness), f4_splat(LEAST_KEPT));
}

/* From 1 for a tuft that thinning keeps, to 0 for one that it has taken. */
static inline f4 presence_at(f4 kept, u4 look)
{
    f4 rank = f4_div(times(bits_at(look, 16, 255), 1.0f / 256.0f), kept);
    return saturate(affine(1.0f / THINNING_BAND + 1.0f, rank, -1.0f / THINNING_BAND));
}

static inline f4 far_fade(const grass_uniforms *u, f4 distance)
{
    return saturate(affine(1.0f / FAR_BAND, distance, -1.0f / (FAR_BAND * u->draw_distance)));
}

/* Writes the corners of a whole chunk, unused lanes too, tuft after tuft. */
void gw_deform_sprites(const grass_field *field, const grass_uniforms *u, uint32_t chunk,
                       gw_vec3 *positions);
/* Writes the corners of a block's first `tufts` tufts. */
void gw_deform_blades(const grass_field *field, const grass_uniforms *u, uint32_t lod,
                      uint32_t block, uint32_t tufts, gw_vec3 *positions);

#endif
