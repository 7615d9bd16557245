/*
 * The town: one world with the dynamic rules, in which each district uses some features through the
 * public API. It is a plain C program, so a district may call any function, and the bindings replay
 * whatever it calls. To cover a new feature, use it in a district and run golden_replay --update.
 */
#ifndef TEST_GOLDEN_TOWN_H
#define TEST_GOLDEN_TOWN_H

#include "digest.h"

#define TOWN_TICKS 600
#define MAX_EVENT_TYPE 512
#define ALL_TEAMS 0xFFFFFFFFu

/* The level is a floor from -30 to 30 on x and z. A deck of wood and a plate of metal lie on it. */
enum {
    MATERIAL_EARTH,
    MATERIAL_WOOD,
    MATERIAL_METAL
};
#define DECK ((gw_box){{10, 0, 20}, {14, 0.2f, 24}})
#define PLATE ((gw_box){{-24, 0, 20}, {-18, 0.05f, 24}})

typedef struct town {
    digest *digest;
    gw_world *world;
    gw_space *space;
    gw_fire_system *fire;
    gw_lightning_system *lightning;
    gw_jump_system *jump;
    gw_hole_system *hole;
    gw_grass_system *grass;
    uint32_t seen[MAX_EVENT_TYPE]; /* How many events of each type there have been. */
} town;

/* `state` is `state_size` zeroed bytes of the district's own, which roll back with the world. */
typedef struct district {
    size_t state_size;
    void (*open)(town *place, void *state);
    void (*after_tick)(town *place, void *state, uint32_t tick);
    /* Folds what it draws and asks into the digest. It changes no state. */
    void (*read)(town *place, void *state);
    /* Requires that its features did what they should, ends its loans and destroys what it made. */
    void (*close)(town *place, void *state);
} district;

extern const district outskirts, timber_yard, heights, arena;

void play_town(digest *into);

/* Each system on a space of its own, and a world that leaves some out. */
void play_systems_alone(digest *into);

/* The calls that neither scenario has a use for, so that the bindings replay those too. */
void make_remaining_calls(digest *into);

gw_level *level_of_box(gw_box box);

/* The top of a box, less `margin` on each side. */
gw_navmesh *navmesh_on_box(gw_box box, float margin);

static inline gw_pose unturned_at(gw_vec3 position)
{
    return (gw_pose){position, {0, 0, 0, 1}};
}

#endif
