/**
 * Grass that remembers: every tuft keeps whether it is pressed, cut or burnt, and the game can ask.
 *
 *     gw_grass_system_create(space, &grass, &error);
 *     gw_grass_scatter(grass, NULL, &meadow, &field, &error);
 *
 *     gw_grass_press(grass, &body, motion, &error);    each tick, for each walker
 *     gw_grass_step(grass, &error);
 *     gw_grass_sample_at(grass, spot, 0, &sample, &error);
 *
 * To draw a field with shaders/grass_*.vert, make a mesh for each level of detail with
 * gw_grass_get_mesh. Then each frame call gw_grass_draw_uniforms, and for each `lod` draw its mesh
 * once for each tuft that gw_grass_gather gives.
 *
 * A host may instead keep a whole field on the GPU: upload it with gw_grass_get_tufts, refresh the
 * ranges that gw_grass_take_changes names, and draw those that gw_grass_cull names. With no custom
 * shaders, gw_grass_draw_vertices gives the same vertices on the CPU.
 *
 * Pressing, cutting and the like act at once, on every field. Tufts never move within their field
 * or change their index. They are grouped by place into chunks, and a job system gives each thread
 * a range of them to read or deform.
 */
#ifndef GROUNDWORK_GRASS_H
#define GROUNDWORK_GRASS_H

#include "events.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most in one field. */
#define GW_MAX_TUFTS 16000000u
/** Of a walker, a blast, a cut, a burn or a sample, in metres. */
#define GW_MAX_GRASS_RADIUS 100.0f
/** Chunk c holds the tufts from c * GW_CHUNK_TUFTS. Only a field's last chunk may hold fewer. */
#define GW_CHUNK_TUFTS 64u
/** Blades have this many levels of detail (`lod`), 0 the finest. Sprites use 0 alone. */
#define GW_GRASS_LEVELS 3u
/** Of one tuft's mesh. */
#define GW_MAX_TUFT_CORNERS 288u
#define GW_MAX_TUFT_INDICES 672u

typedef struct gw_grass_system gw_grass_system;
typedef struct gw_grass_layout gw_grass_layout;
typedef uint32_t gw_field_id;

enum gw_grass_style {
    GW_GRASS_BLADE = 0,
    GW_GRASS_SPRITE = 1
};

/* The rows down to `seed` lay a field out, and stay as they were when it was made. */
/* clang-format off */
#define GW_GRASS_PARAMS(PARAM) \
    PARAM(FLOAT, density, 20.0f, 0.01f, 1000, "1/m^2", "Tufts a square metre, seen from above.") \
    PARAM(FLOAT, max_slope, 40.0f, 0, 80, "degrees", "The steepest ground on which it grows.") \
    PARAM(FLOAT, height_variation, 0.5f, 0, 0.9f, "", "How much shorter than `height` a tuft may be.") \
    PARAM(FLOAT, patch_size, 3.0f, 0.1f, 1000, "m", "Of the patches that differ in height and colour.") \
    PARAM(FLOAT, edge_fade, 0.8f, 0, 100, "m", "Tufts shorten over this distance from the box's sides.") \
    PARAM(UINT, seed, 0, 0, 4294967295.0, "", "Seeds the layout; 0 takes the space's seed.") \
    \
    PARAM(ENUM, style, GW_GRASS_BLADE, 0, 1, "blade|sprite", "Curved blades, or flat sprites.") \
    PARAM(FLOAT, height, 0.7f, 0.02f, 5, "m", "Of the tallest tufts.") \
    PARAM(FLOAT, width, 0.6f, 0.02f, 5, "m", "Of a tuft.") \
    PARAM(FLOAT, press_margin, 0.3f, 0.01f, 5, "m", "How far beyond a walker's body grass gives way.") \
    PARAM(FLOAT, recovery_delay, 4.0f, 0, 900, "s", "How long a trail lies before it rises.") \
    PARAM(FLOAT, recovery_time, 4.0f, 0.05f, 60, "s", "How long it then takes to come to rest.") \
    PARAM(FLOAT, damping, 0.7f, 0.2f, 0.99f, "", "The spring's damping ratio; lower overshoots more.") \
    PARAM(FLOAT, stubble, 0.16f, 0.02f, 1, "", "The share of its height that cut grass keeps.") \
    PARAM(FLOAT, char_time, 0.8f, 0.05f, 30, "s", "How long burning grass takes to blacken.") \
    PARAM(FLOAT, regrow_delay, 30.0f, 0, 86400, "s", "How long cut or burnt grass waits to regrow.") \
    PARAM(FLOAT, regrow_time, 0.0f, 0, 86400, "s", "How long it then takes; 0 is never.") \
    PARAM(FLOAT, sway, 0.2f, 0, 2, "", "How far the breeze rocks each tuft.") \
    PARAM(COLOR, root_color, (0.02f, 0.075f, 0.022f), 0, 1, "", "At the ground.") \
    PARAM(COLOR, tip_color, (0.14f, 0.39f, 0.055f), 0, 1, "", "At the tips of lush patches.") \
    PARAM(COLOR, dry_color, (0.46f, 0.47f, 0.1f), 0, 1, "", "At the tips of dry patches.") \
    PARAM(FLOAT, lod_distance, 7.0f, 0.5f, 1000, "m", "Blades have full detail up to here.") \
    PARAM(FLOAT, draw_distance, 120.0f, 1, 10000, "m", "Grass has shrunk away by here.") \
    \
    PARAM(UINT, blades, 12, 1, 32, "", "Blades in a tuft.") \
    PARAM(FLOAT, blade_width, 0.03f, 0.001f, 1, "m", "Of a blade at its widest.") \
    PARAM(FLOAT, droop, 30.0f, 0, 80, "degrees", "How far blades curve outward at rest.") \
    PARAM(FLOAT, flowers, 0.14f, 0, 1, "", "About what share of tufts flower; most are in dry patches.") \
    PARAM(COLOR, flower_color, (0.95f, 0.62f, 0.05f), 0, 1, "", "Of most heads; the rest are white.") \
    PARAM(VEC3, wind, (2.2f, 0.0f, 1.2f), -50, 50, "m/s", "How gusts travel across blades.") \
    PARAM(FLOAT, gust, 26.0f, 0, 80, "degrees", "How far a gust bends blades.") \
    PARAM(FLOAT, gust_length, 7.0f, 0.5f, 1000, "m", "From one gust to the next.") \
    \
    PARAM(FLOAT, depth_bias, 0.5f, -5, 5, "m", "Shifts a sprite in depth before it meets a walker.") \
    PARAM(FLOAT, press_radius, 1.1f, 0, 10, "m", "A walker presses sprites within this distance.") \
    PARAM(FLOAT, flatten, 1.5f, 0, 20, "", "How far a pressed sprite sinks and widens.") \
    PARAM(FLOAT, spread, 0.5f, 0, 20, "", "How much of that is widening.") \
    PARAM(FLOAT, push, 2.0f, 0, 10, "", "How hard a walker parts sprites sideways.") \
    PARAM(FLOAT, push_power, 2.0f, 0.5f, 8, "", "How that falls off with distance.") \
    PARAM(FLOAT, flexibility, 0.15f, 0, 1, "", "How much a sprite yields to `sway` and `push`.") \
    PARAM(VEC3, normal, (0.0f, 0.0f, -1.0f), -1, 1, "", "A sprite's normal, which skews its trapezoid.") \
    PARAM(FLAG, planted_roots, 1, 0, 1, "", "Sprite roots never slide, nor tips sink into the ground.") \
    PARAM(FLAG, sprite_trails, 1, 0, 1, "", "Sprites stay pressed after a walker has gone.") \
    PARAM(FLAG, face_camera, 1, 0, 1, "", "Sprites turn with the camera; otherwise they lie along x.") \
    PARAM(VEC3, light_position, (-1.0f, 3.0f, -1.0f), -100000, 100000, "m", "Of the sprites' point light.") \
    PARAM(FLAG, light_follows, 1, 0, 1, "", "That position counts from the walker most in view.") \
    PARAM(COLOR, light_color, (1.25f, 1.15f, 0.85f), 0, 16, "", "Of sprites near the light.") \
    PARAM(COLOR, shade_color, (0.6f, 0.85f, 1.0f), 0, 16, "", "Of sprites far from it.") \
    PARAM(FLOAT, light_near, 2.0f, 0, 1000, "m", "The light is full up to here.") \
    PARAM(FLOAT, light_far, 12.0f, 0, 1000, "m", "There is only shade from here on.") \
    PARAM(FLOAT, highlight_power, 2.0f, 0.1f, 128, "", "How tight a sprite's highlight is.") \
    PARAM(FLOAT, highlight_strength, 2.0f, 0, 16, "", "How bright it is.")
/* clang-format on */

typedef struct gw_grass_params {
    uint32_t size;
    GW_GRASS_PARAMS(GW_PARAM_FIELD)
} gw_grass_params;

#define GW_GRASS_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_grass_params, GW_GRASS_PARAMS)
GW_API const gw_param_table *gw_grass_params_table(void);

GW_API gw_result gw_grass_system_create(const gw_space *space, gw_grass_system **system,
                                        gw_error *error);
GW_API void gw_grass_system_destroy(gw_grass_system *system);

/** Runs one tick. */
GW_API gw_result gw_grass_step(gw_grass_system *system, gw_error *error);

/** The events of the last step. No event type of this version comes from grass. */
GW_API const gw_event *gw_grass_events(const gw_grass_system *system, uint32_t *count);

/** The bounds of each chunk that is pressed, cut or burnt. */
GW_API gw_result gw_grass_debug_lines(const gw_grass_system *system, gw_debug_line *lines,
                                      uint32_t capacity, uint32_t *count, gw_error *error);

/* Fields. Making one allocates its memory. A restore neither makes nor removes one of these. */

/**
 * Grows a field on the level and its tiles inside `box`, wherever a tuft has headroom and is not
 * inside a wall. GW_ERROR_NOT_FOUND when no tuft would grow, GW_ERROR_LIMIT when too many would.
 */
GW_API gw_result gw_grass_scatter(gw_grass_system *system, const gw_grass_params *params,
                                  const gw_box *box, gw_field_id *field, gw_error *error);

/**
 * As gw_grass_scatter, but only on the listed `materials`, and thinned by `mask`: an image over the
 * box, in rows of `mask_width` along x from its least z, where 0 is bare and 255 is full density.
 * Either array may be NULL, with a count of 0. Ground is bare where another material lies flush.
 */
GW_API gw_result gw_grass_scatter_masked(gw_grass_system *system, const gw_grass_params *params,
                                         const gw_box *box, const uint8_t *materials,
                                         uint32_t material_count, const uint8_t *mask,
                                         uint32_t mask_count, uint32_t mask_width,
                                         gw_field_id *field, gw_error *error);

/** Makes a field with a tuft at each of `roots`. Set `density` to about what they have. */
GW_API gw_result gw_grass_plant(gw_grass_system *system, const gw_grass_params *params,
                                const gw_vec3 *roots, uint32_t root_count, gw_field_id *field,
                                gw_error *error);

/*
 * Streamed grass, and grass on parts. A layout says where tufts stand. It never changes, so it can
 * be made on any thread, and shared between parts and worlds. A field is made from it in one short
 * call, and restores make and remove such fields as they do parts.
 */

/**
 * The tufts that gw_grass_scatter_masked would grow in `box` and that are rooted in `tile`, so that
 * the tiles of one meadow join with no seam. A root on a tile's greatest x or z belongs to the
 * next. `tile` may be NULL, for all of them. `ground` is read and not kept: it is the game's space,
 * or on a loading thread a space of that thread's own that holds the tile's ground and its
 * neighbours'. GW_ERROR_NOT_FOUND when no tuft would grow.
 */
GW_API gw_result gw_grass_layout_create(const gw_space *ground, const gw_grass_params *params,
                                        const gw_box *box, const gw_box *tile,
                                        const uint8_t *materials, uint32_t material_count,
                                        const uint8_t *mask, uint32_t mask_count,
                                        uint32_t mask_width, const gw_allocator *allocator,
                                        gw_grass_layout **layout, gw_error *error);

/**
 * A layout on the `shape` of a part, in the part's own coordinates. The shape is read and not kept.
 * `box` may be NULL, for all of the shape.
 */
GW_API gw_result gw_grass_layout_create_for_part(const gw_level *shape,
                                                 const gw_grass_params *params, const gw_box *box,
                                                 const uint8_t *materials, uint32_t material_count,
                                                 const uint8_t *mask, uint32_t mask_count,
                                                 uint32_t mask_width, const gw_allocator *allocator,
                                                 gw_grass_layout **layout, gw_error *error);

GW_API void gw_grass_layout_destroy(gw_grass_layout *layout);

/**
 * Streams in a field under a key of the game's own, with the parameters that made `layout`. The
 * system borrows the layout until gw_grass_release_layout or its own end.
 */
GW_API gw_result gw_grass_add_tile(gw_grass_system *system, uint64_t key,
                                   const gw_grass_layout *layout, gw_field_id *field,
                                   gw_error *error);
GW_API gw_result gw_grass_remove_tile(gw_grass_system *system, uint64_t key, gw_error *error);
/** GW_ERROR_NOT_FOUND when no tile has this key. */
GW_API gw_result gw_grass_find_tile(const gw_grass_system *system, uint64_t key, gw_field_id *field,
                                    gw_error *error);

/**
 * Makes a field that rides on `part`, and borrows `layout` as gw_grass_add_tile does. When the part
 * is removed its grass is gone at once, and the next step removes the field.
 */
GW_API gw_result gw_grass_add_to_part(gw_grass_system *system, gw_part_id part,
                                      const gw_grass_layout *layout, gw_field_id *field,
                                      gw_error *error);

/** Lends a layout that no field uses yet, so that a snapshot that names it can be restored. */
GW_API gw_result gw_grass_add_layout(gw_grass_system *system, const gw_grass_layout *layout,
                                     gw_error *error);
/**
 * Ends the loan of a layout, which may then be destroyed, and frees what its removed fields held.
 * It is refused while a field uses it. Snapshots that name it no longer restore, so wait until
 * rollback cannot go back that far.
 */
GW_API gw_result gw_grass_release_layout(gw_grass_system *system, const gw_grass_layout *layout,
                                         gw_error *error);

/* Fields of every kind. */

GW_API gw_result gw_grass_remove(gw_grass_system *system, gw_field_id field, gw_error *error);

/** Keeps 64 bits of the game's own, 0 at first. Snapshots hold them and hashes do not. */
GW_API gw_result gw_grass_set_user_data(gw_grass_system *system, gw_field_id field,
                                        uint64_t user_data, gw_error *error);
GW_API gw_result gw_grass_get_user_data(const gw_grass_system *system, gw_field_id field,
                                        uint64_t *user_data, gw_error *error);

/**
 * Refuses a change to a parameter that laid the field out. Snapshots and hashes hold them all,
 * colours too, so give a player's own quality setting as a view's `detail`.
 */
GW_API gw_result gw_grass_set_params(gw_grass_system *system, gw_field_id field,
                                     const gw_grass_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_grass_get_params(const gw_grass_system *system, gw_field_id field,
                                     gw_grass_params *params, gw_error *error);

/** Every field that is alive. */
GW_API gw_result gw_grass_get_fields(const gw_grass_system *system, gw_field_id *fields,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

typedef struct gw_grass_info {
    uint64_t fingerprint; /**< Of the layout; snapshots name a field by it. */
    uint64_t memory;      /**< In bytes. */
    gw_box bounds;        /**< Of the roots, in the field's own coordinates. */
    uint32_t tuft_count;
    uint32_t chunk_count;
    uint32_t active_count; /**< Chunks that are recovering or regrowing. Only they cost time. */
    gw_part_id part;       /**< What it rides on, or 0. */
    uint32_t reserved[2];
} gw_grass_info;

GW_API gw_result gw_grass_get_info(const gw_grass_system *system, gw_field_id field,
                                   gw_grass_info *info, gw_error *error);

/* What happens to grass. */

/**
 * Presses the grass that `shape` sweeps through as it moves by `motion`. Call it before each step
 * for each walker, a standing one too. A shape that passes above the tips presses nothing.
 */
GW_API gw_result gw_grass_press(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion,
                                gw_error *error);

/*
 * These three act on a disc that follows the ground about `center`, which lies on or a little above
 * it. They reach only tufts in sight of it, so none acts through a wall, a door or a floor.
 */

/** Flattens grass outward. */
GW_API gw_result gw_grass_blast(gw_grass_system *system, gw_vec3 center, float radius,
                                gw_error *error);
/** Mows it to stubble, which does not burn. */
GW_API gw_result gw_grass_cut(gw_grass_system *system, gw_vec3 center, float radius,
                              gw_error *error);
/** Sets it charring, with no flames. For a fire that spreads, ignite it in a world. */
GW_API gw_result gw_grass_burn(gw_grass_system *system, gw_vec3 center, float radius,
                               gw_error *error);

/** Takes away the tufts rooted in `box`, placed by `pose` (or NULL), as for a building. */
GW_API gw_result gw_grass_clear(gw_grass_system *system, const gw_box *box, const gw_pose *pose,
                                gw_error *error);
/** Makes those tufts whole again at once, whether they were cleared, cut or burnt. */
GW_API gw_result gw_grass_regrow(gw_grass_system *system, const gw_box *box, const gw_pose *pose,
                                 gw_error *error);

/* Queries. */

/** A mean over tufts that favours the nearest. All 0 where there is no grass. */
typedef struct gw_grass_sample {
    float pressed, cut, burnt, cleared; /**< Each from 0 to 1. */
    float height;                       /**< As it stands now, in metres. */
    gw_vec3 direction; /**< Horizontal and unit: where a trail leads. 0 where there is none. */
    uint32_t tuft_count;
    uint32_t reserved[3];
} gw_grass_sample;

/**
 * The grass within `radius` of a point that is among it, or within half a metre above or below. A
 * radius too small to hold a few tufts, such as 0, is widened until it would. Tufts behind a wall
 * do not count.
 */
GW_API gw_result gw_grass_sample_at(const gw_grass_system *system, gw_vec3 position, float radius,
                                    gw_grass_sample *sample, gw_error *error);

/**
 * The share of a figure `height` tall that grass hides from `eye`, from 0 to 1. It counts the grass
 * within 5 m of the figure, and not the level.
 */
GW_API gw_result gw_grass_cover(const gw_grass_system *system, gw_vec3 feet, float height,
                                gw_vec3 eye, float *hidden, gw_error *error);

/* Drawing. */

/**
 * Where a field's own coordinates lie in the world: no change at all, unless it rides on a part.
 * The shaders and gw_grass_draw_vertices apply it themselves.
 */
GW_API gw_result gw_grass_get_pose(const gw_grass_system *system, gw_field_id field, float alpha,
                                   gw_pose *pose, gw_error *error);

/** One instance for the shaders. shaders/grass.glsl gives the meaning of the bits. */
typedef struct gw_tuft {
    gw_vec3 root;   /**< In the field's own coordinates. */
    uint32_t look;  /**< Never changes. */
    uint32_t press; /**< Which way it was pressed, and when; 0 at rest. */
    uint32_t harm;  /**< Whether it was cut, burnt or cleared, and when; 0 when whole. */
} gw_tuft;

typedef struct gw_chunk_range {
    uint32_t first, count;
} gw_chunk_range;

/** A camera. NULL in its place sees everything, at full detail, looking along +z. */
typedef struct gw_grass_view {
    /** World to clip space, column by column. Only its four sides cull, so all zeros sees all. */
    float view_projection[16];
    gw_vec3 eye;
    gw_vec3 forward;
    float detail; /**< Scales `lod_distance`, from 0.01 to 100. 0 stands for 1. */
    uint32_t reserved[3];
} gw_grass_view;

/** The shaders' `uniform vec4 u_grass[28]`: parameters, time, pose, and the walkers near sprites.
 */
typedef struct gw_grass_uniforms {
    float values[112];
} gw_grass_uniforms;

GW_API gw_result gw_grass_draw_uniforms(const gw_grass_system *system, gw_field_id field,
                                        const gw_grass_view *view, float alpha,
                                        gw_grass_uniforms *uniforms, gw_error *error);

/**
 * One tuft's triangles at a level of detail. `corners` are the shaders' `a_corner`, not positions.
 * The mesh depends only on `style` and `blades`.
 */
GW_API gw_result gw_grass_get_mesh(const gw_grass_system *system, gw_field_id field, uint32_t lod,
                                   gw_vec3 *corners, uint32_t capacity, uint32_t *count,
                                   uint32_t *indices, uint32_t index_capacity,
                                   uint32_t *index_count, gw_error *error);

/**
 * Paints a grey sprite and then its normal map, for shaders/grass_sprite.frag. Each is `side` (8 to
 * 1024) rows, from the top, of `side` RGBA pixels. `count` is in bytes.
 */
GW_API gw_result gw_grass_paint_sprite(uint32_t side, uint8_t *pixels, uint32_t capacity,
                                       uint32_t *count, gw_error *error);

/** The tufts in view that are to be drawn at `lod`. No tuft is at two. */
GW_API gw_result gw_grass_gather(const gw_grass_system *system, gw_field_id field,
                                 const gw_grass_view *view, uint32_t lod, gw_tuft *tufts,
                                 uint32_t capacity, uint32_t *count, gw_error *error);

/** The chunks in view that are to be drawn at `lod`, in order. No chunk is at two. */
GW_API gw_result gw_grass_cull(const gw_grass_system *system, gw_field_id field,
                               const gw_grass_view *view, uint32_t lod, gw_chunk_range *ranges,
                               uint32_t capacity, uint32_t *count, gw_error *error);

/**
 * The chunks that have changed since this last filled a buffer, in order. A restore changes only
 * those that differ. All have changed in a field that was just made from a layout.
 */
GW_API gw_result gw_grass_take_changes(gw_grass_system *system, gw_field_id field,
                                       gw_chunk_range *ranges, uint32_t capacity, uint32_t *count,
                                       gw_error *error);

/** The tufts of a range of chunks, or with NULL of the whole field. */
GW_API gw_result gw_grass_get_tufts(const gw_grass_system *system, gw_field_id field,
                                    const gw_chunk_range *range, gw_tuft *tufts, uint32_t capacity,
                                    uint32_t *count, gw_error *error);

/**
 * What the vertex shader computes: for each tuft of a range of chunks, or with NULL of the whole
 * field, where each corner of the mesh for `lod` is.
 */
GW_API gw_result gw_grass_draw_vertices(const gw_grass_system *system, gw_field_id field,
                                        const gw_grass_view *view, float alpha, uint32_t lod,
                                        const gw_chunk_range *range, gw_vec3 *positions,
                                        uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
