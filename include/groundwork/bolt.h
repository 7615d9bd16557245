/**
 * One bolt and its ribbon, with no world and no state. lightning.h keeps bolts alive and chains
 * them.
 *
 *     gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
 *     params.seed = 7;
 *     gw_bolt_mesh(NULL, &params, hand, foe, seconds, eye, vertices, capacity, &count, &error);
 *
 * A shape is a function of the parameters, the ends and the time alone: the same on every machine
 * and at every frame rate, and still while the time is.
 *
 * Given a space, a bolt between ends that see each other crosses nothing that stops bolts, with
 * trunk or branch. An end may lie on a surface. The guarantee is about the line; its glow may
 * overlap a wall.
 */
#ifndef GROUNDWORK_BOLT_H
#define GROUNDWORK_BOLT_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A trunk is split no finer than this, however small `detail` is. */
#define GW_MAX_BOLT_SEGMENTS 512u

/** Of all depths together. The deepest are left out first. */
#define GW_MAX_BOLT_BRANCHES 64u

/** No bolt has more points. A default one has at most 215. */
#define GW_MAX_BOLT_POINTS 4096u

/** The most that one call to gw_ribbon_build takes. */
#define GW_MAX_RIBBON_POINTS 16000000u

/** What a bolt does when its ends do not see each other. */
enum gw_bolt_blocked {
    GW_BOLT_STOP = 0, /**< It ends at the first surface on the line from its start. */
    GW_BOLT_PASS = 1  /**< It goes to its end as if there were no level. */
};

/* clang-format off */
#define GW_BOLT_PARAMS(PARAM) \
    PARAM(UINT, seed, 0, 0, 4294967295.0, "", "Picks the shapes. In a system, 0 gives each bolt its own.") \
    PARAM(FLOAT, displacement, 0.0f, 0, 1000, "m", "The middle moves by up to half of this on each axis. 0 scales it with the length.") \
    PARAM(FLOAT, detail, 0.0f, 0, 1000, "m", "Splitting ends when the displacement has halved to less than this. 0 gives 64 segments.") \
    PARAM(FLOAT, y_offset, 0.0f, -100, 100, "m", "Raises both ends.") \
    PARAM(FLOAT, reshape_rate, 15.0f, 0, 240, "Hz", "New shapes a second. 0 keeps the first.") \
    PARAM(FLAG, drift, 0, 0, 1, "", "Moves smoothly from each shape to the next.") \
    PARAM(FLAG, avoid_walls, 1, 0, 1, "", "Keeps out of the level. Off, the level is ignored.") \
    PARAM(ENUM, blocked, 0, 0, 1, "stop|pass", "What it does when its ends do not see each other.") \
    PARAM(UINT, branches, 5, 0, 16, "", "On the trunk. A branch has half as many as its parent.") \
    PARAM(UINT, branch_depth, 2, 0, 4, "", "Generations of branches.") \
    PARAM(FLOAT, branch_angle, 16.0f, 0, 90, "degrees", "The mean angle at which a branch leaves its parent.") \
    PARAM(FLOAT, branch_length, 0.3f, 0.01f, 1, "", "The mean length of a branch, as a share of its parent's.") \
    PARAM(FLOAT, branch_fade, 0.6f, 0, 1, "", "The share of its parent's width and brightness that a branch starts with.") \
    PARAM(FLOAT, width, 0.36f, 0.001f, 100, "m", "Of the trunk's ribbon, glow included.") \
    PARAM(FLOAT, taper, 0.3f, 0, 1, "", "The share of its width that the trunk loses by its end.") \
    PARAM(COLOR, color, (0.16f, 0.26f, 1.0f), 0, 100, "", "Of the glow and the flash. The core is white.") \
    PARAM(FLOAT, flicker, 0.3f, 0, 1, "", "The most by which a later shape is dimmer than the first.") \
    PARAM(FLOAT, duration, 0.6f, 0, 3600, "s", "How long it lasts in a system. 0 is until it is removed.") \
    PARAM(FLOAT, flash, 1.0f, 0, 100, "", "The strength of the light that it casts, in a system.") \
    PARAM(FLOAT, flash_radius, 7.0f, 0.1f, 1000, "m", "How far that light reaches.") \
    PARAM(FLAG, harmless, 0, 0, 1, "", "It is only a sight. Otherwise, in a world, it lights grass and oil and starts a current.") \
    PARAM(MASK, spared_teams, 0, 0, 4294967295.0, "", "Its fire and its current hurt only the other teams. A chain's bolts follow the chain's teams.")
/* clang-format on */

typedef struct gw_bolt_params {
    uint32_t size;
    GW_BOLT_PARAMS(GW_PARAM_FIELD)
} gw_bolt_params;

#define GW_BOLT_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_bolt_params, GW_BOLT_PARAMS)
GW_API const gw_param_table *gw_bolt_params_table(void);

/**
 * A bolt is a list of strands, each a run of points: the trunk from end to end, then the branches,
 * each from a point of its parent to its tip.
 */
typedef struct gw_bolt_point {
    gw_vec3 position;
    float along;    /**< From 0 at the strand's first point to 1 at its last. */
    float width;    /**< Of the ribbon here, in metres. */
    gw_vec3 color;  /**< Linear, times the brightness here. */
    uint32_t index; /**< Its place in its strand: 0 begins a new one. */
    uint32_t depth; /**< 0 on the trunk, 1 on its branches, 2 on theirs. */
} gw_bolt_point;

/**
 * A ribbon is a list of quads, four vertices a segment, so one buffer holds any number of bolts.
 * shaders/bolt.vert and bolt.frag draw it.
 */
typedef struct gw_ribbon_vertex {
    gw_vec3 position;
    float u;       /**< The point's `along`. */
    float v;       /**< 0 on one edge and 1 on the other. */
    gw_vec3 color; /**< The point's. */
    /** Half widths from the outer edge of the cap at the quad's start; 2 when it has none. */
    float start_cap;
    float end_cap; /**< The same, for its end. */
} gw_ribbon_vertex;

/** The shape at `time` seconds (0 to 1e9) into a bolt's life. `space` may be NULL. */
GW_API gw_result gw_bolt_shape(const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                               gw_vec3 to, double time, gw_bolt_point *points, uint32_t capacity,
                               uint32_t *count, gw_error *error);

/** gw_bolt_shape and gw_ribbon_build in one call. */
GW_API gw_result gw_bolt_mesh(const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                              gw_vec3 to, double time, gw_vec3 eye, gw_ribbon_vertex *vertices,
                              uint32_t capacity, uint32_t *count, gw_error *error);

/**
 * A ribbon along any strands that faces `eye`; for an orthographic camera, put that 10 km behind
 * it. Each quad has its full width and winds anticlockwise as seen from `eye`.
 *
 * Joins are mitred. Where a mitre would fold a quad over, and at the ends of a strand, the quad
 * runs on for half a width instead: a cap, which the shader fades out as the next fades in. A
 * segment that is seen end on has no area.
 */
GW_API gw_result gw_ribbon_build(const gw_bolt_point *points, uint32_t point_count, gw_vec3 eye,
                                 gw_ribbon_vertex *vertices, uint32_t capacity, uint32_t *count,
                                 gw_error *error);

/**
 * The triangles of any ribbon of up to `vertex_count` vertices: six indices to every four. They
 * never change, so fill an index buffer once.
 */
GW_API gw_result gw_ribbon_indices(uint32_t vertex_count, uint32_t *indices, uint32_t capacity,
                                   uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
