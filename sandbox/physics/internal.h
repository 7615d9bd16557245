/* What the files of physics/ share. */
#ifndef SANDBOX_PHYSICS_INTERNAL_H
#define SANDBOX_PHYSICS_INTERNAL_H

#include "physics/physics.h"

#include <groundwork/ode.h>

/* All that is saved of a prop. */
typedef struct prop_record {
    gw_body_id id;
    gw_body_params params;
    const gw_hulls *hulls;             /* NULL for a primitive. */
    dVector3 position, velocity, spin; /* Of its centre of mass. */
    dQuaternion rotation;
    gw_pose before; /* Of its centre of mass too. */
    uint32_t calm_ticks;
    bool awake;
} prop_record;

/* One hull as ODE takes it, about its own middle. */
typedef struct convex {
    dVector3 middle; /* From the centre of mass. */
    dReal reach;
    dReal *planes;
    unsigned *polygons;
    unsigned plane_count;
    dReal *points; /* Its corners, and then more along its long edges. Three numbers each. */
    unsigned corner_count, point_count;
} convex;

/* A set of hulls, made ready once for all the props that have it. */
typedef struct model {
    const gw_hulls *hulls;
    gw_hulls_info info;
    convex convexes[GW_MAX_HULLS];
} model;

typedef struct prop {
    prop_record record;
    dBodyID body;
    gw_vec3 center;            /* Of mass, from the origin of its shape. */
    dReal bounds[6];           /* As ODE orders them. */
    dReal least_radius, reach; /* From its centre to its nearest and furthest surface. */
    uint32_t index;            /* In physics.props. */
    /* For one step. Props that touch form a tree, whose root says if any of them is restless. */
    struct prop *group;
    bool group_stirs;
    uint32_t crowding; /* How many others it has right inside it. */
} prop;

/* A level as an ODE mesh that is solid from both sides. */
typedef struct terrain {
    const gw_level *level;
    uint64_t key;     /* Of a tile. */
    dReal bounds[6];  /* Of static ground. */
    gw_vec3 origin;   /* The corners are kept relative to this, since ODE searches in floats. */
    gw_vec3 *corners; /* Three a triangle. */
    dTriIndex *indices;
    dTriMeshDataID data;
    dGeomID geom; /* NULL until terrain_build. */
} terrain;

typedef struct moving_part {
    terrain shape;
    const gw_space *space;
    gw_part_id id;
    dBodyID body; /* Kinematic. */
    gw_pose pose;
    bool present;
} moving_part;

typedef struct prop_pair {
    prop *first, *second; /* `first` is NULL once they have been collided. */
} prop_pair;

/* A growing array. */
typedef struct list {
    void *items;
    uint32_t count, capacity;
} list;

struct physics {
    gw_hole_system *holes;
    dReal tick_seconds;
    uint32_t tick;
    dWorldID world;
    dJointGroupID contacts;
    gw_ode *adapter;
    terrain ground; /* Its level may be NULL. */
    list tiles;     /* Of terrain, in order of key. */
    list models;    /* Of model *. */
    dReal abyss;    /* A prop that falls below this height stops. */
    list props;     /* Of prop *, oldest first: ODE's results depend on the order of creation. */
    list parts;     /* Of moving_part *, in order of handle. */
    list swept;     /* Of prop *: scratch for the broad phase. */
    list pairs;     /* Of prop_pair. */
    bool out_of_memory;
};

gw_result physics_no_memory(gw_error *error);

/* Room for one more item, at items[count]. */
bool list_make_room(list *items, size_t item_size);
/* Makes room at `index`, and returns it. NULL when out of memory. */
void *list_insert(list *items, uint32_t index, size_t item_size);

static inline prop *prop_at(const physics *self, uint32_t index)
{
    return ((prop **)self->props.items)[index];
}

static inline bool bounds_touch(const dReal *a, const dReal *b, dReal margin)
{
    return a[0] <= b[1] + margin && b[0] <= a[1] + margin && a[2] <= b[3] + margin &&
           b[2] <= a[3] + margin && a[4] <= b[5] + margin && b[4] <= a[5] + margin;
}

static inline gw_vec3 vec3_of(const dReal *vector)
{
    return (gw_vec3){(float)vector[0], (float)vector[1], (float)vector[2]};
}

/* The level first and then each tile, for `index` from 0; NULL after the last. */
terrain *static_terrain(physics *self, uint32_t index);
/* Sets the bounds of static ground, and wakes the props within them. */
void terrain_place(physics *self, terrain *ground);

/* NULL when out of memory. */
const model *model_of(physics *self, const gw_hulls *hulls);
void models_free(physics *self);

/* Where a hull is in a level. Returns how many contacts, at most `room`. */
int convex_touch_terrain(dGeomID hull, const terrain *ground, dContactGeom *found, int room);
/* ODE gives a hull one contact. This adds its other points that are in the other geom as well. */
int convex_widen_contact(dContactGeom *found, int room);

/* Lists the pairs of props whose bounds touch, in an order that depends on their ages alone. */
void find_pairs(physics *self);

/* Makes the body that a record describes, as the youngest prop. NULL when out of memory. */
prop *prop_create(physics *self, const prop_record *record);
void prop_destroy(physics *self, prop *gone);
void prop_wake(prop *sleeper);
/* Makes ODE's body exactly what the record says. */
void prop_apply(prop *moved);
/* Of its centre of mass. */
gw_pose prop_pose(const prop *of);

bool terrain_build(terrain *ground, dBodyID body);
void terrain_free(terrain *ground);

/* Gives each part the pose that it had, and the velocity that takes it to where it is now. */
void parts_follow(physics *self);
/* Puts each part where it is now, with no motion. */
void parts_reset(physics *self);
void parts_free(physics *self);

/* Wakes the props whose bounds touch these. */
void wake_props_near(physics *self, const dReal *bounds);

/* Makes this step's contact joints, and wakes and groups the props that touch. */
void make_contacts(physics *self);
prop *group_of(prop *member);

#endif
