/*
 * The fire system's state, and what its files offer each other.
 *
 * A fire is planned (plan.c, with flood.c or spokes.c), which gives each flame a place, a chain of
 * waypoints back to the impact, and times to light and go out. burn.c then keeps those times.
 */
#ifndef GW_FIRE_SYSTEM_H
#define GW_FIRE_SYSTEM_H

#include "base/events.h"
#include "fire/hooks.h"
#include "fire/walk.h"

/* A fire counts time from the start of its first tick, in moments. */
#define TICK_MOMENTS 256u
#define NEVER 0xFFFFFFFFu
/* A fire this many ticks old takes no more flames or fuel, so that moments never overflow. */
#define OLDEST_FIRE (1u << 23)

/* No flame is further out than this, even at the far corner of a part that is itself far out. */
#define FARTHEST_PLACE (8.0f * GW_MAX_COORDINATE)

#define PAGE_FLAMES 16u
#define PAGE_WAYPOINTS 32u
#define GRID_SIDE 128u
#define GRID_CELL 1.25f
/* A flame touches what is within this many of its radii: enough to close the gaps between. */
#define TOUCH_RADII 1.6f

enum fire_phase {
    FIRE_FLYING,
    FIRE_QUEUED, /* Waiting for the budget, or being planned. */
    FIRE_PLANNED
};

enum fire_flag {
    FIRE_SINGLE = 1,   /* Plans one flame only. */
    FIRE_EXTENDED = 2, /* Has run on through grass, and frees its pages as they burn out. */
    FIRE_RIDES = 4,    /* Has flames on a part. */
    FIRE_CUT = 8,      /* Has a waypoint that is cut. */
    FIRE_STARVED = 16  /* Ran out of pages, and has yet to report it. */
};

typedef struct fire_record {
    uint32_t phase;
    uint32_t flags;
    uint32_t serial; /* Fires are planned in this order. */
    uint32_t seed;
    uint32_t first_tick;
    uint32_t part_revision; /* The space's, when planning began. */
    gw_vec3 start;          /* Clear of every surface. In flight, where the throw began. */
    gw_vec3 hint;           /* Unit or zero: the normal of the surface that was struck. */
    gw_vec3 velocity;       /* Of the throw. */
    gw_box bounds;
    uint32_t first_page, last_page;
    uint32_t pages_made;
    uint32_t flames, waiting, burning;
    uint32_t due;   /* No flame changes before this moment. */
    uint32_t claim; /* The latest of its flames'. */
    uint32_t queries;
} fire_record;

enum flame_state {
    FLAME_WAITING,
    FLAME_BURNING,
    FLAME_DEAD
};

typedef struct flame_record {
    gw_vec3 position; /* In the world, as drawn. */
    uint32_t state;
    uint32_t lit, out; /* Moments. */
    /* When it would go out had no fire waited for the budget, or 0 once quenched. Overlapping
     * fires decide by this, which keeps the result independent of the budget. */
    uint32_t claim;
    gw_vec3 normal;
    float lift; /* Its height above the surface, less a margin. */
    gw_part_id part;
    uint32_t waypoint; /* The lane on its own page of its perch; on a part, of its RIDER_PLACE. */
    uint32_t parent;
} flame_record;

/* A flame on a part keeps three more points, in the waypoints that follow its perch. */
enum rider_point {
    RIDER_PLACE,  /* Its position in the part's frame. */
    RIDER_NORMAL, /* Its normal in the part's frame. */
    RIDER_BEFORE, /* Its position in the world a step ago. */
    RIDER_POINTS
};

enum waypoint_state {
    WAYPOINT_AHEAD,
    WAYPOINT_PASSED,
    WAYPOINT_CUT /* Nothing lights by way of it. */
};

typedef struct fire_waypoint {
    gw_vec3 point; /* In the frame of `part`, if that is not 0. */
    gw_part_id part;
    uint32_t parent; /* A page's slot * PAGE_WAYPOINTS + a lane; see gw_waypoint_parent. */
    uint32_t state;
} fire_waypoint;

/* A fire's memory is a list of pages. */
typedef struct fire_page {
    gw_fire_id fire;
    uint32_t serial; /* Rises along the list. */
    uint32_t next;
    uint32_t due;
    uint32_t first_flame; /* The index in the fire of flames[0]. */
    uint32_t flame_count;
    uint32_t waypoint_count;
    flame_record flames[PAGE_FLAMES];
    fire_waypoint waypoints[PAGE_WAYPOINTS];
} fire_page;

typedef struct scorch_record {
    gw_vec3 position, normal; /* In the frame of `part`, if that is not 0. */
    gw_part_id part;
    float radius;
    uint32_t tick;
    gw_fire_id fire;
    uint32_t flame;
} scorch_record;

/* A flame's place in the grid. Searches read these alone until one is near. */
typedef struct grid_entry {
    gw_vec3 position;
    uint32_t next; /* In the same column, or 0. */
} grid_entry;

typedef struct fire_planner fire_planner;

struct gw_fire_system {
    const gw_space *space;
    gw_allocator allocator;
    gw_event_list events;

    gw_fire_system_params params;
    float flammability[GW_MAX_MATERIALS];
    uint32_t tick;
    int32_t allowance; /* Queries left for this tick; below zero, a debt. */
    uint32_t fires_made;
    gw_pool fires;
    gw_pool pages;
    fire_planner *planner;
    gw_fire_gap *gaps;
    uint32_t gap_count;
    scorch_record *scorches;
    uint32_t scorch_count, oldest_scorch;

    /* The rest follows from the state above. */
    uint32_t queued;     /* Fires in FIRE_QUEUED. */
    float widest_radius; /* No live fire's flame_radius is larger. */
    uint32_t *grid; /* Upright columns of the world, wrapping round: the first entry of each. */
    grid_entry *entries;    /* By a page's slot * PAGE_FLAMES + a lane + 1. */
    uint32_t *target_marks; /* A bit a target, all clear between uses. */
};

static inline fire_record *fire_at(const gw_fire_system *system, gw_fire_id fire)
{
    return (fire_record *)(void *)system->fires.records + slot_of(fire);
}

static inline const gw_fire_params *fire_params(const gw_fire_system *system, gw_fire_id fire)
{
    return (const gw_fire_params *)(void *)system->fires.params + slot_of(fire);
}

static inline fire_page *page_at(const gw_fire_system *system, uint32_t slot)
{
    return (fire_page *)(void *)system->pages.records + slot;
}

/* NULL for GW_NO_INDEX, which ends a list. */
static inline fire_page *page_or_end(const gw_fire_system *system, uint32_t slot)
{
    return slot == GW_NO_INDEX ? NULL : page_at(system, slot);
}

static inline uint32_t page_slot(const gw_fire_system *system, const fire_page *page)
{
    return (uint32_t)(page - page_at(system, 0));
}

static inline fire_waypoint *waypoint_at(const gw_fire_system *system, uint32_t waypoint)
{
    return &page_at(system, waypoint / PAGE_WAYPOINTS)->waypoints[waypoint % PAGE_WAYPOINTS];
}

static inline uint32_t flame_waypoint(const gw_fire_system *system, const fire_page *page,
                                      const flame_record *flame)
{
    return page_slot(system, page) * PAGE_WAYPOINTS + flame->waypoint;
}

static inline uint32_t flame_index(const fire_page *page, const flame_record *flame)
{
    return page->first_flame + (uint32_t)(flame - page->flames);
}

/* The moment at which the next step begins. */
static inline uint32_t fire_now(const gw_fire_system *system, const fire_record *fire)
{
    return min_u(system->tick - fire->first_tick, 2 * OLDEST_FIRE - 2) * TICK_MOMENTS;
}

/* For 0 to about 10,000 seconds. */
static inline uint32_t to_moments(const gw_fire_system *system, float seconds)
{
    return (uint32_t)((double)seconds * (system->space->config.tick_rate * TICK_MOMENTS) + 0.5);
}

static inline float moment_seconds(const gw_fire_system *system)
{
    return system->space->tick_seconds * (1.0f / TICK_MOMENTS);
}

/* Has the fire look at the page again by `moment`. */
static inline void wake_by(fire_record *fire, fire_page *page, uint32_t moment)
{
    page->due = min_u(page->due, moment);
    fire->due = min_u(fire->due, moment);
}

/* system.c */
gw_result gw_fire_add(gw_fire_system *system, const gw_fire_params *params, gw_fire_id *fire,
                      gw_error *error);

/* store.c */
/* Appends a step's route to the chain that ends at `*waypoint`, and moves that on to its perch. */
bool gw_store_route(gw_fire_system *system, gw_fire_id fire, const fire_step *step,
                    uint32_t *waypoint);
/* Adds the flame of the route that was just stored. */
flame_record *gw_store_flame(gw_fire_system *system, gw_fire_id id, const fire_step *step,
                             uint32_t lit, uint32_t out);
void gw_free_page(gw_fire_system *system, uint32_t slot);
/* NULL when it never was, or its page has been freed. */
flame_record *gw_find_flame(const gw_fire_system *system, gw_fire_id fire, uint32_t index,
                            fire_page **found);
/* GW_NO_INDEX at the impact, and where the parent's page has been freed. */
uint32_t gw_waypoint_parent(const gw_fire_system *system, uint32_t waypoint);
/* In the world. False when its part is gone. */
bool gw_waypoint_place(const gw_fire_system *system, uint32_t waypoint, gw_vec3 *place);
void gw_grid_insert(gw_fire_system *system, const fire_page *page, const flame_record *flame);
void gw_flame_grid_remove(gw_fire_system *system, const fire_page *page, const flame_record *flame);
/* Returns false to stop. */
typedef bool flame_visitor(void *context, fire_page *page, flame_record *flame);
/* Visits the flames, in any state, that stand in `box`. No result may depend on the order. */
void gw_visit_flames(const gw_fire_system *system, gw_box box, flame_visitor *visit, void *context);

/* plan.c */
/* Queues a fire whose `start`, `hint` and `velocity` are set. Its clock starts with this tick. */
void gw_plan_enqueue(gw_fire_system *system, gw_fire_id id);
/* Plans queued fires, oldest first, until the allowance is spent. */
void gw_plan(gw_fire_system *system);
/* Takes the fire out of the air or the queue, with the flames that it has so far. */
void gw_fire_stop_spreading(gw_fire_system *system, gw_fire_id id);
/* The oldest queued fire, or 0. */
gw_fire_id gw_plan_next(const gw_fire_system *system);

/* burn.c */
bool gw_crosses_gap(const gw_fire_system *system, gw_vec3 from, gw_vec3 to);
/* Whether fire can still come by its planned chain to a waiting flame. */
bool gw_route_is_open(const gw_fire_system *system, const fire_page *page,
                      const flame_record *flame);
/* Has a burning flame go out at the start of the next step, and a waiting one never light. */
void gw_quench(gw_fire_system *system, fire_page *page, flame_record *flame);

/* draw.c */
/* Checks instances that come back from the caller. */
gw_result gw_check_flames(const gw_flame *flames, uint32_t count, gw_error *error);

/* ride.c */
void gw_follow_parts(gw_fire_system *system);

/* touch.c */
void gw_hurt_targets(gw_fire_system *system, gw_fire_id id);

/* bottle.c */
gw_vec3 gw_bottle_place(const fire_record *fire, const gw_fire_params *params, float seconds);
void gw_fly_bottle(gw_fire_system *system, gw_fire_id id);

#endif
