/* What the files of physics/ share. */
#ifndef SANDBOX_PHYSICS_INTERNAL_H
#define SANDBOX_PHYSICS_INTERNAL_H

#include "physics/physics.h"

#include <groundwork/ode.h>

/* All that is saved of a prop. */
typedef struct prop_record {
    gw_body_id id;
    gw_body_params params;
    dVector3 position, velocity, spin;
    dQuaternion rotation;
    gw_pose before;
    uint32_t calm_ticks;
    bool awake;
} prop_record;

typedef struct prop {
    prop_record record;
    dBodyID body;
    dGeomID geom;
    dReal least_radius, reach; /* From its centre to its nearest and furthest surface. */
    uint32_t index;            /* In physics.props. */
    /* For one step: the props that touch form a tree, whose root says if any of them is restless.
     */
    struct prop *group;
    bool group_stirs;
} prop;

/* A level as an ODE mesh that is solid from both sides. */
typedef struct terrain {
    const gw_level *level;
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
    dSpaceID space; /* Holds only props. */
    dJointGroupID contacts;
    gw_ode *adapter;
    terrain ground;
    dReal abyss; /* A prop that falls below this height stops. */
    list props;  /* Of prop *, oldest first: ODE's results depend on the order of creation. */
    list parts;  /* Of moving_part *. */
    list pairs;  /* Of prop_pair. */
    bool out_of_memory;
};

gw_result physics_no_memory(gw_error *error);

/* Room for one more item, at items[count]. */
bool list_make_room(list *items, size_t item_size);

static inline prop *prop_at(const physics *self, uint32_t index)
{
    return ((prop **)self->props.items)[index];
}

/* Makes the body that a record describes, as the youngest prop. NULL when out of memory. */
prop *prop_create(physics *self, const prop_record *record);
void prop_destroy(physics *self, prop *gone);
void prop_wake(prop *sleeper);
/* Makes ODE's body exactly what the record says. */
void prop_apply(prop *moved);
gw_pose prop_pose(const prop *of);

bool terrain_build(terrain *ground, dBodyID body);
void terrain_free(terrain *ground);

/* Gives each part the pose that it had, and the velocity that takes it to where it is now. */
void parts_follow(physics *self);
/* Puts each part where it is now, with no motion. */
void parts_reset(physics *self);
void parts_free(physics *self);

/* Wakes the props whose bounds touch those of `geom`. */
void wake_props_near(physics *self, dGeomID geom);

/* Makes this step's contact joints, and wakes and groups the props that touch. */
void make_contacts(physics *self);
prop *group_of(prop *member);

#endif
