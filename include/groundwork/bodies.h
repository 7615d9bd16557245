/**
 * The rigid bodies of the game's physics engine, as the mechanics know them: a shape and a pose.
 * The engine moves them, and the game reports where they are.
 */
#ifndef GROUNDWORK_BODIES_H
#define GROUNDWORK_BODIES_H

#include "hulls.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t gw_body_id;

/** Each is the largest that fits in `extent`. Capsules and cylinders stand along their own y. */
enum gw_body_shape {
    GW_SHAPE_BOX = 0,
    GW_SHAPE_SPHERE = 1,
    GW_SHAPE_CAPSULE = 2,
    GW_SHAPE_CYLINDER = 3
};

/* clang-format off */
#define GW_BODY_PARAMS(PARAM) \
    PARAM(ENUM, shape, 0, 0, 3, "box|sphere|capsule|cylinder", "For any other shape, give hulls, or the box around it.") \
    PARAM(VEC3, extent, (1.0f, 1.0f, 1.0f), 0.001f, 1000, "m", "Its full size along its own axes.") \
    PARAM(FLOAT, worth, 1.0f, 0, 1000, "", "Multiplies its area, the product of its two largest extents, for growth and score.")
/* clang-format on */

typedef struct gw_body_params {
    uint32_t size;
    GW_BODY_PARAMS(GW_PARAM_FIELD)
} gw_body_params;

#define GW_BODY_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_body_params, GW_BODY_PARAMS)
GW_API const gw_param_table *gw_body_params_table(void);

/** Tells the space of one of the host's bodies. `pose` is that of the shape's centre. */
GW_API gw_result gw_space_add_body(gw_space *space, const gw_body_params *params,
                                   const gw_pose *pose, gw_body_id *body, gw_error *error);
/**
 * The same for a body of any shape. `pose` is that of the hulls' origin, and `shape` and `extent`
 * in `params` are ignored. The space borrows the hulls until gw_space_release_hulls or its own end.
 */
GW_API gw_result gw_space_add_hulls_body(gw_space *space, const gw_hulls *hulls,
                                         const gw_body_params *params, const gw_pose *pose,
                                         gw_body_id *body, gw_error *error);
GW_API gw_result gw_space_remove_body(gw_space *space, gw_body_id body, gw_error *error);
/** The same pose again costs nothing. Motion is swept, as a part's is. */
GW_API gw_result gw_space_set_body_pose(gw_space *space, gw_body_id body, const gw_pose *pose,
                                        gw_error *error);

/** Lends the space hulls that no body has yet, so that it can restore a snapshot that names them.
 */
GW_API gw_result gw_space_add_hulls(gw_space *space, const gw_hulls *hulls, gw_error *error);
/** Ends the loan of hulls, as gw_space_release_shape ends that of a shape. */
GW_API gw_result gw_space_release_hulls(gw_space *space, const gw_hulls *hulls, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
