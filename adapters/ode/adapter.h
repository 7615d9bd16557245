#ifndef GW_ODE_ADAPTER_H
#define GW_ODE_ADAPTER_H

#include "base/vec.h"

#include <groundwork/ode.h>

/* A growing array. Its new items are zeroed. */
typedef struct gw_ode_array {
    void *items;
    uint32_t count, capacity;
} gw_ode_array;

typedef struct gw_ode_link {
    gw_body_id id; /* 0 when the slot is free. */
    dBodyID body;
    dVector3 center;       /* The origin of its shape, in the body's frame. */
    dQuaternion upright;   /* From the hole system's axes to the body's. */
    gw_body_motion before; /* The step under way, if it has an order. */
} gw_ode_link;

typedef struct gw_ode_unclear {
    dBodyID body;
    gw_body_id id;
} gw_ode_unclear;

/* A rim piece and the shaft piece under it make a stretch. Opposite ones share an axis. */
#define GW_ODE_AXES (GW_HOLE_PIECES / 4)

/* What bounds the pieces of one hole. */
typedef struct gw_ode_ring {
    gw_vec3 center;                       /* At the height of the highest piece. */
    float x[GW_ODE_AXES], z[GW_ODE_AXES]; /* Level unit vectors to the first half of them. */
    float inner, outer, side;             /* Of a stretch, along its axis and across it. */
} gw_ode_ring;

struct gw_ode {
    gw_hole_system *system;
    gw_allocator allocator;
    dWorldID world;
    dJointGroupID contacts;
    dGeomID piece; /* Stands for each piece in turn. */
    dReal seconds;
    gw_ode_array links;   /* Of gw_ode_link, by the handle's slot. */
    gw_ode_array bodies;  /* Each link's dBodyID or NULL, packed for the scan of every step. */
    gw_ode_array orders;  /* Of gw_body_order. */
    gw_ode_array pieces;  /* Of gw_hole_piece. */
    gw_ode_array rings;   /* Of gw_ode_ring, one for each run of pieces. */
    gw_ode_array unclear; /* Of gw_ode_unclear, sorted by address to be searched. */
};

gw_result gw_ode_reserve(const gw_ode *ode, gw_ode_array *array, uint32_t capacity,
                         size_t item_size, gw_error *error);

/* NULL when the handle is tied to no body. */
gw_ode_link *gw_ode_find(const gw_ode *ode, gw_body_id id);

/* Disables a swallowed body and its geoms, and forgets it. */
void gw_ode_retire(gw_ode *ode, gw_ode_link *link);

gw_pose gw_ode_pose_of(const gw_ode_link *link);

/* Makes a body's contacts with the pieces for the coming step. */
gw_result gw_ode_touch_pieces(gw_ode *ode, dBodyID body, bool inside, gw_error *error);

static inline gw_vec3 from_ode(const dReal *vector)
{
    return v3((float)vector[0], (float)vector[1], (float)vector[2]);
}

static inline gw_box bounds_of(dGeomID geom)
{
    dReal b[6];
    dGeomGetAABB(geom, b);
    return (gw_box){v3((float)b[0], (float)b[2], (float)b[4]),
                    v3((float)b[1], (float)b[3], (float)b[5])};
}

#endif
