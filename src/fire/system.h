/*
 * The fire system's state, and what its files offer each other.
 *
 * The flames of an impact are planned at once (plan.c, with flood.c or spokes.c): each gets a
 * place, a chain of waypoints back to the impact, and times to light and go out. burn.c keeps those
 * times. A flame that lights beside grass, fuel or oil becomes a front (front.c), and adds more
 * flames step by step. change.c and stalls.c answer when the level changes under a fire.
 */
#ifndef GW_FIRE_SYSTEM_H
#define GW_FIRE_SYSTEM_H

#include "base/system.h"
#include "fire/hooks.h"
#include "space/changes.h"
#include "surface/occluders.h"
#include "surface/patches.h"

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
#define OWN_GRID_SIDE 32u
/* A flame touches what is within this many of its radii: enough to close the gaps between. */
#define TOUCH_RADII 1.6f
/* The radius of a flame on a patch, in metres, whatever its fire's. */
#define PATCH_FLAME_RADIUS 0.35f
#define GLOW_SECONDS 8.0f
#define STEAM_SECONDS 3.0f
#define MAX_SLICKS 32u
#define CLOUD_PUFFS 10u
#define LARGEST_SMOKE 100.0f

enum fire_phase {
    FIRE_FLYING,
    FIRE_QUEUED, /* Waiting for the budget, or being planned. */
    FIRE_PLANNED
};

enum fire_flag {
    FIRE_SINGLE = 1,          /* Plans one flame only. */
    FIRE_EXTENDED = 2,        /* Has run on past its plan, and frees its pages as they burn out. */
    FIRE_RIDES = 4,           /* Has flames on a part. */
    FIRE_CUT = 8,             /* Has a waypoint that is cut. */
    FIRE_STARVED = 16,        /* Ran out of pages, and has yet to report it. */
    FIRE_DISTURBED = 32,      /* The level has changed near it, so its chains are tested again. */
    FIRE_REOPENED = 64,       /* Is planned on from its stalls. */
    FIRE_KINDLED = 128,       /* Holds all that its cause lights. */
    FIRE_TRAIL = 256,         /* Holds the trails of all burning things of its teams. */
    FIRE_SPENT = 512,         /* Has lit or fed a flame, or was put out, so it does not fizzle. */
    FIRE_LACKS_PATCHES = 1024 /* Ran out of patches, and has yet to report it. */
};

typedef struct fire_record {
    uint32_t phase;
    uint32_t flags;
    uint32_t serial; /* Fires are planned in this order. */
    uint32_t seed;
    uint32_t first_tick;
    uint32_t fronts;  /* How many of its flames have steps left to try. */
    gw_vec3 start;    /* Clear of every surface. In flight, where the throw began. */
    gw_vec3 hint;     /* Unit or zero: the normal of the surface that was struck. */
    gw_vec3 velocity; /* Of the throw. */
    gw_box bounds;
    uint32_t first_page, last_page;
    uint32_t pages_made;
    uint32_t flames, waiting, burning;
    uint32_t due;           /* No flame changes before this moment. */
    uint32_t unhurried_out; /* The latest of its flames'. */
    uint32_t queries;
    uint32_t delay;    /* Moments by which its plan is late. */
    uint32_t last_lit; /* When the last flame of its plan lights. */
    float supply;      /* What its flood has left to spend. */
    float farthest;    /* The greatest cost of ground that its flood reached. */
    uint32_t fizzle;   /* The gw_fizzle_reason to give if it lights nothing. */
    uint32_t cause, cause_source;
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
    uint32_t unhurried_out;
    gw_vec3 normal;
    float lift; /* Its height above the surface, less a margin. */
    gw_part_id part;
    /* Which waypoint of its own page is its hover point or, on a part, its RIDER_PLACE. */
    uint32_t waypoint;
    uint32_t parent;
    float spread;      /* The metres that fire may still run from it. */
    uint32_t patch;    /* The slot plus one of the patch that it burns, or 0. */
    uint32_t untried;  /* The front_steps that it has yet to try. */
    uint32_t next_try; /* The moment of the first of them. */
} flame_record;

/* A flame on a part keeps three more points, in the waypoints that follow its hover point. */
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
    uint32_t has_riders; /* Some flame is on a part. It follows from them, and is not saved. */
    flame_record flames[PAGE_FLAMES];
    fire_waypoint waypoints[PAGE_WAYPOINTS];
} fire_page;

typedef struct scorch_record {
    gw_vec3 position, normal; /* In the frame of `part`, if that is not 0. */
    gw_part_id part;
    float radius; /* 0 once its ground is gone. */
    uint32_t tick;
    gw_fire_id fire;
    uint32_t flame;
} scorch_record;

/* A flame's place in the grid. Searches read these alone until one is near. */
typedef struct grid_entry {
    gw_vec3 position;
    uint32_t next; /* In the same column, or 0. */
} grid_entry;

/* Smoke is a few puffs, each joined to the burst by a clear line. */
typedef struct smoke_cloud {
    gw_vec3 center;
    float radius;
    uint32_t first_tick, end_tick;
    uint32_t is_drawn;
    gw_vec3 puffs[CLOUD_PUFFS];
    float travelled[CLOUD_PUFFS];
} smoke_cloud;

/* A box around patches of oil that lie together, in the frame of `part`. It may hold bare ground.
 */
typedef struct oil_slick {
    gw_box bounds;
    gw_part_id part;
} oil_slick;

typedef struct fire_planner fire_planner;
typedef struct fire_stall fire_stall;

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
    gw_change_cursor cursor;
    fire_stall *stalls;
    uint32_t stall_count;
    smoke_cloud *clouds;
    uint32_t cloud_count;
    gw_material_params materials[GW_MAX_MATERIALS];
    patch_map ground;
    oil_slick slicks[MAX_SLICKS];
    uint32_t slick_count;
    uint32_t wet_until; /* No patch is wet from this tick on. */
    uint32_t next_tidy; /* No patch becomes bare before this tick. */

    /* Set by the world. */
    gw_fire_meadow meadow;
    gw_target_filter *spared_by_trails;
    const void *spared_context;
    gw_box_forecast *other_forecast;
    const void *other_context;

    /* See shadow.c. */
    uint8_t *page_edits; /* By slot: 1 where a page may differ from its shadow. */
    fire_page *shadows;
    uint32_t shadow_count;
    uint32_t *scorch_edits; /* Likewise, a bit for each scorch mark. */
    scorch_record *scorch_shadows;

    /* The rest follows from the state above. */
    uint32_t queued;              /* Fires in FIRE_QUEUED. */
    float fuel[GW_MAX_MATERIALS]; /* Seconds, and 0 for a material that never catches. */
    bool has_fuel, has_metal;
    gw_broad_phase gap_tree;
    uint32_t gaps_in_tree;
    uint32_t *grid; /* Upright columns of the world, wrapping round: the first entry of each. */
    grid_entry *entries;     /* By a page's slot * PAGE_FLAMES + a lane + 1. */
    uint32_t *target_marks;  /* A bit a target, all clear between uses. */
    uint8_t *target_moments; /* When in the tick each marked target is hurt. */
    uint32_t *own_grid; /* As `grid`, for the burning flames of the fire that is dealing damage. */
    uint32_t *own_next; /* By a flame's number. */
    surface_search search;
};

static inline fire_record *fire_at(const gw_fire_system *system, gw_fire_id fire)
{
    return (fire_record *)(void *)system->fires.records + slot_of(fire);
}

static inline const gw_fire_params *fire_params(const gw_fire_system *system, gw_fire_id fire)
{
    return (const gw_fire_params *)(void *)system->fires.params + slot_of(fire);
}

/* Pages are written only through the three `edit_` functions, so that checkpoints see each write.
 */
static inline const fire_page *page_at(const gw_fire_system *system, uint32_t slot)
{
    return (const fire_page *)(void *)system->pages.records + slot;
}

static inline void *edit_in_page(const gw_fire_system *system, const void *part)
{
    size_t offset = (size_t)((const char *)part - system->pages.records);
    system->page_edits[offset / sizeof(fire_page)] = 1;
    return system->pages.records + offset;
}

static inline fire_page *edit_page(const gw_fire_system *system, const fire_page *page)
{
    return edit_in_page(system, page);
}

static inline flame_record *edit_flame(const gw_fire_system *system, const flame_record *flame)
{
    return edit_in_page(system, flame);
}

static inline fire_waypoint *edit_waypoint(const gw_fire_system *system, const fire_waypoint *point)
{
    return edit_in_page(system, point);
}

/* Scorch marks are written only through this, for the same reason. */
static inline scorch_record *edit_scorch(const gw_fire_system *system, uint32_t index)
{
    put_bit(system->scorch_edits, index, true);
    return &system->scorches[index];
}

static inline void edit_all_scorches(const gw_fire_system *system)
{
    memset(system->scorch_edits, 255,
           bit_words(system->space->config.max_scorches) * sizeof *system->scorch_edits);
}

/* NULL for GW_NO_INDEX, which ends a list. */
static inline const fire_page *page_or_end(const gw_fire_system *system, uint32_t slot)
{
    return slot == GW_NO_INDEX ? NULL : page_at(system, slot);
}

static inline uint32_t page_slot(const gw_fire_system *system, const fire_page *page)
{
    return (uint32_t)(page - page_at(system, 0));
}

static inline const fire_waypoint *waypoint_at(const gw_fire_system *system, uint32_t waypoint)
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

/* A flame's number in the grid and on a patch. It is never 0. */
static inline uint32_t flame_number(const gw_fire_system *system, const fire_page *page,
                                    const flame_record *flame)
{
    return page_slot(system, page) * PAGE_FLAMES + (uint32_t)(flame - page->flames) + 1;
}

static inline const flame_record *numbered_flame(const gw_fire_system *system, uint32_t number,
                                                 const fire_page **page)
{
    *page = page_at(system, (number - 1) / PAGE_FLAMES);
    return &(*page)->flames[(number - 1) % PAGE_FLAMES];
}

static inline float flame_radius(const gw_fire_params *params, const flame_record *flame)
{
    return flame->patch ? PATCH_FLAME_RADIUS : params->flame_radius;
}

/* A flame touches what is near an upright line of this length. */
static inline float flame_column(const gw_fire_params *params, const flame_record *flame)
{
    return max_f(params->flame_height - flame_radius(params, flame), 0.0f);
}

/* Around all that a flame of the fire can touch, were it to stand anywhere in `box`. */
static inline gw_box touched_from(const gw_fire_params *params, gw_box box)
{
    box = box_grow(box, TOUCH_RADII * max_f(params->flame_radius, PATCH_FLAME_RADIUS));
    box.max.y += params->flame_height;
    return box;
}

/* The other way round: where a flame must stand to touch anything in `box`. */
static inline gw_box touching(const gw_fire_params *params, gw_box box)
{
    box = box_grow(box, TOUCH_RADII * max_f(params->flame_radius, PATCH_FLAME_RADIUS));
    box.min.y -= params->flame_height;
    return box;
}

/* Quenched flames that still burn go out before anything else happens. */
static inline bool is_alight(const flame_record *flame)
{
    return flame->state == FLAME_BURNING && flame->unhurried_out;
}

/* A deadline that saturates, so that it never wraps into the past. */
static inline uint32_t tick_after(const gw_fire_system *system, float seconds)
{
    return system->tick + min_u(space_ticks(system->space, seconds), NEVER - system->tick);
}

static inline gw_box gap_bounds(const gw_fire_gap *gap)
{
    gw_vec3 reach = v3(gap->radius, gap->height, gap->radius);
    return (gw_box){v3_sub(gap->center, reach), v3_add(gap->center, reach)};
}

static inline uint32_t stall_capacity(const gw_config *config)
{
    return config->max_flames / 8 + 64;
}

/* Has the fire look at the page again by `moment`. */
static inline void wake_by(const gw_fire_system *system, const fire_page *page, uint32_t moment)
{
    fire_record *fire = fire_at(system, page->fire);
    edit_page(system, page)->due = min_u(page->due, moment);
    fire->due = min_u(fire->due, moment);
}

/* system.c */
gw_result gw_fire_add(gw_fire_system *system, const gw_fire_params *params, gw_fire_id *fire,
                      gw_error *error);

/* store.c */
/* Appends a step's route to the chain that ends at `*waypoint`, and moves that on to its end. */
bool gw_store_route(gw_fire_system *system, gw_fire_id fire, const surface_step *step,
                    uint32_t *waypoint);
/* Adds the flame of the route that was just stored. */
flame_record *gw_store_flame(gw_fire_system *system, gw_fire_id id, const surface_step *step,
                             uint32_t lit, uint32_t out, float spread);
/* A zeroed page in a slot that is free. */
fire_page *gw_page_add_at(gw_fire_system *system, uint32_t slot);
void gw_free_page(gw_fire_system *system, uint32_t slot);
/* NULL when it never was, or its page has been freed. */
const flame_record *gw_find_flame(const gw_fire_system *system, gw_fire_id fire, uint32_t index,
                                  const fire_page **found);
/* GW_NO_INDEX at the impact, and where the parent's page has been freed. */
uint32_t gw_waypoint_parent(const gw_fire_system *system, uint32_t waypoint);
/* In the world. False when its part is gone. */
bool gw_waypoint_place(const gw_fire_system *system, uint32_t waypoint, gw_vec3 *place);
void gw_flame_grid_insert(gw_fire_system *system, const fire_page *page, const flame_record *flame);
void gw_flame_grid_remove(gw_fire_system *system, const fire_page *page, const flame_record *flame);
/* Returns false to stop. */
typedef bool flame_visitor(void *context, const fire_page *page, const flame_record *flame);
/* Visits the flames, in any state, that stand in `box`. No result may depend on the order. */
void gw_visit_flames(const gw_fire_system *system, gw_box box, flame_visitor *visit, void *context);
/* Where many fires overlap, it is quicker to sort out one's burning flames, and to visit those
 * alone. */
void gw_sort_own_flames(gw_fire_system *system, gw_fire_id fire);
void gw_visit_own_flames(const gw_fire_system *system, gw_box box, flame_visitor *visit,
                         void *context);

/* Where steps from a flame start, and the waypoint there. False when its part is gone. */
bool gw_flame_spot(const gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   surface_spot *spot, uint32_t *waypoint);

/* plan.c */
/* Queues a fire whose `start`, `hint` and `velocity` are set. Its clock starts with this tick. */
void gw_plan_enqueue(gw_fire_system *system, gw_fire_id id);
/* Plans queued fires, oldest first, until the allowance is spent. */
void gw_plan(gw_fire_system *system);
/* Takes the fire out of the air or the queue, with the flames that it has so far. */
void gw_fire_stop_spreading(gw_fire_system *system, gw_fire_id id);
/* The oldest queued fire, or 0. */
gw_fire_id gw_plan_next(const gw_fire_system *system);

/* stalls.c */
/* Queues the fire again if the level has changed at a stall that it has yet to reach. */
void gw_stalls_check(gw_fire_system *system, gw_fire_id id);
/* Whether gw_stalls_check would. */
bool gw_stalls_have_opened(const gw_fire_system *system, gw_fire_id id);
/* Forgets the stalls that their fires have passed. */
void gw_stalls_expire(gw_fire_system *system);

/* routes.c */
/* Call it whenever `gaps` have changed. */
void gw_gaps_index(gw_fire_system *system);
bool gw_crosses_gap(const gw_fire_system *system, gw_vec3 from, gw_vec3 to);
/* Whether a step from the point `hover` keeps off gaps and wet ground. */
bool gw_step_is_open(const gw_fire_system *system, gw_vec3 hover, const surface_step *step);
/* Whether fire can still come by its chain to a waiting flame. It casts only if `disturbed`. */
bool gw_route_is_open(const gw_fire_system *system, const fire_page *page,
                      const flame_record *flame, bool disturbed);
typedef bool link_test(const void *context, gw_vec3 from, gw_vec3 to);
/*
 * In each fire that has yet to light all of its plan, cuts the links in `box` that `is_cut`
 * accepts, and ends the flames that wait beyond them. `reason` is a gw_fizzle_reason.
 */
void gw_cut_routes(gw_fire_system *system, gw_box box, link_test *is_cut, const void *context,
                   uint32_t reason);

/* burn.c */
/* Has a burning flame go out at the start of the next step, and a waiting one never light. */
void gw_quench(gw_fire_system *system, const fire_page *page, const flame_record *flame);

/* front.c */
/* Gives a flame that has just lit the steps that it may try. */
void gw_front_begin(gw_fire_system *system, const fire_page *page, const flame_record *flame);
/* Tries those that fall due in this tick. */
void gw_front_advance(gw_fire_system *system, const fire_page *page, const flame_record *flame);
/* Has a burning flame try TRY_OIL, TRY_FUEL or both again, `seconds` from now at the latest. */
void gw_front_wake(gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   uint32_t steps, float seconds);
void gw_front_end(gw_fire_system *system, const fire_page *page, const flame_record *flame);

/* ground.c */
/* Works out what follows from the materials and their flammability. */
void gw_materials_changed(gw_fire_system *system);
bool gw_spot_is_wet(const gw_fire_system *system, const surface_spot *spot);
/* Whether the ground under the line between two points, which hover over it, is wet anywhere. */
bool gw_way_is_wet(const gw_fire_system *system, gw_vec3 from, gw_vec3 to);
/* The share of its fuel that has burnt, with that of the flame on it; or else of soot. */
float gw_patch_charred(const gw_fire_system *system, const surface_patch *patch);
/* From 1 down to 0, for a liquid that is dry at the tick `until`. */
float gw_liquid_share(const gw_fire_system *system, uint32_t until);
/* Settles a patch's account with a flame that has just died. */
void gw_patch_release(gw_fire_system *system, const flame_record *flame, bool has_burnt);
/* Removes a patch, and puts its flame out. */
void gw_patch_drop(gw_fire_system *system, const surface_patch *patch);
/* Enters a patch's liquids in the slicks and the deadlines. */
void gw_patch_note(gw_fire_system *system, const surface_patch *patch);
/* Removes the patches that hold nothing any more, and notes the rest afresh. */
void gw_ground_tidy(gw_fire_system *system);
/* False when its part is gone. */
bool gw_slick_bounds(const gw_fire_system *system, uint32_t slick, gw_box *bounds);
/* The first asks the slicks alone, and the second also looks for a patch that has no flame yet. */
bool gw_oil_may_lie_in(const gw_fire_system *system, gw_box box);
bool gw_oil_lies_in(const gw_fire_system *system, gw_box box);
bool gw_fuel_lies_in(const gw_fire_system *system, gw_box box);

/* smoke.c */
void gw_clouds_step(gw_fire_system *system);

/* draw.c */
gw_result gw_check_draw(const gw_fire_system *system, float alpha, gw_error *error);
/* Checks instances that come back from the caller. */
gw_result gw_check_flames(const gw_flame *flames, uint32_t count, gw_error *error);

/* change.c */
/* Whether the changes may matter to the fire. */
bool gw_changes_disturb(const gw_fire_system *system, const gw_changes *changes, gw_fire_id id);
void gw_follow_changes(gw_fire_system *system, const gw_changes *changes);

/* touch.c */
/* Clear lines from flames to one point after another. */
typedef struct flame_sight {
    gw_query query;
    occluder_cache occluders;
    /* The last two points, each with the same point moved off every surface. */
    gw_vec3 points[2], eyes[2];
    bool is_wedged[2];
    uint32_t points_seen;
    uint32_t misses; /* Flames that it has found hidden. */
    bool has_asked;  /* See gw_sight_gives_up. */
} flame_sight;

/* A point on the floor counts as above it; a ray that ended there would not know. */
bool gw_flame_sees(flame_sight *sight, gw_vec3 flame, gw_vec3 point);
/* After many misses it asks, once, whether no flame in `places` can see any point of `points`. */
bool gw_sight_gives_up(flame_sight *sight, gw_box points, gw_box places);
/* Where a flame stands, even if its part has moved since the last step. False when that is gone. */
bool gw_flame_base(const gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   gw_vec3 *base);
void gw_hurt_targets(gw_fire_system *system, gw_fire_id id);

/* bottle.c */
gw_vec3 gw_bottle_place(const fire_record *fire, const gw_fire_params *params, float seconds);
void gw_fly_bottle(gw_fire_system *system, const gw_changes *changes, gw_fire_id id);

/* snapshot.c and version1.c */
/* Empties the pool of pages, to be filled with gw_page_restore. */
void gw_pages_clear(gw_fire_system *system);
/* A zeroed page in `slot`, or NULL after failing the reader. */
fire_page *gw_page_restore(gw_fire_system *system, uint32_t slot, gw_reader *reader);
void gw_fire_read_version1(gw_fire_system *system, gw_reader *reader);

/* shadow.c */
extern const gw_bulk_type gw_fire_bulk;

/* saved_game.c */
void gw_fire_save_game(const void *object, gw_box region, gw_writer *writer);
void gw_fire_load_game(void *object, gw_game_load *load);

#endif
