/* Lit solids that cast shadows, for props, dummies and figures. They are listed anew each frame. */
#ifndef SANDBOX_RENDER_SHAPES_H
#define SANDBOX_RENDER_SHAPES_H

#include <groundwork/base.h>
#include <stdbool.h>

typedef struct shape_list shape_list;

/* Round ones have their axis along Y; a cone points up. */
typedef enum solid_kind {
    SOLID_BOX,
    SOLID_SPHERE,
    SOLID_CYLINDER,
    SOLID_CAPSULE,
    SOLID_CONE,
    SOLID_GABLE, /* A roof, with its ridge along Z. */
    SOLID_KIND_COUNT
} solid_kind;

/* A pattern that the shader draws over the colour. */
typedef enum solid_finish {
    FINISH_PLAIN,
    FINISH_CRATE,
    FINISH_HOUSE,
    FINISH_BARREL,
    FINISH_STRIPED,
    FINISH_BULLSEYE, /* Rings about Y. */
    FINISH_TILED
} solid_finish;

typedef struct solid {
    solid_kind kind;
    gw_pose pose;  /* Of its centre. A rotation of all zeros counts as none. */
    gw_vec3 size;  /* Its full extent, so a sphere may be an ellipsoid. */
    gw_vec3 color; /* Linear. */
    float glow;    /* How many times its colour it gives off as light. */
    solid_finish finish;
    gw_vec3 burn; /* shapes_add sets these two. */
    uint32_t in_shaft;
} solid;

/* What frame_burn and frame_in_shaft give, for the shapes that are added from now on. Set them back
 * to zeros after. */
void shapes_set_state(shape_list *shapes, gw_vec3 burn, bool in_shaft);

void shapes_add(shape_list *shapes, const solid *shape);

/* A plain capsule around the segment from `a` to `b`. */
void shapes_add_limb(shape_list *shapes, gw_vec3 a, gw_vec3 b, float radius, gw_vec3 color);

#endif
