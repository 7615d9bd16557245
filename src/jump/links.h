/*
 * Jump links. Those that leave a region of navmesh are a pure function of the tiles near it, and of
 * the body and its jump table. So they are a cache and not state: they are found when first asked
 * for, and again when a tile nearby has come or gone. Parts and bodies play no role in finding
 * them. Whoever uses a link proves it again against those. Orders wait for links that a change has
 * made stale, so that finding them again does not stop the game; see settling.c.
 */
#ifndef GW_JUMP_LINKS_H
#define GW_JUMP_LINKS_H

#include "base/random.h"
#include "jump/system.h"

#define MAX_REGION_LINKS 40u
#define MAX_NEAR_REGIONS 192u

/* A body and the two stages that a link may use. */
typedef struct jump_table {
    gw_character_params body;
    gw_stage_params stages[2];
} jump_table;

/* A link without its arcs, which gw_plan_link gives again. */
typedef struct kept_link {
    gw_vec3 from, to;
    uint32_t from_polygon;
    uint32_t to_tile, to_triangle;
    uint32_t stage_count;
} kept_link;

typedef struct region_links {
    uint64_t signature;                /* Of the tiles that they were found on. */
    uint32_t surface_edits, map_edits; /* When that was last compared. */
    uint32_t is_found;
    uint32_t work; /* That finding them takes: the same on every machine. */
    uint32_t count;
    kept_link links[MAX_REGION_LINKS];
} region_links;

typedef struct near_region {
    uint32_t tile, region;
    float gap;     /* Between its bounds and those of the source. */
    uint32_t walk; /* How many regions are crossed to reach it from a served one. */
} near_region;

/* The search for one region's links, which can be broken off and taken up again. */
typedef struct link_finder {
    walker who;
    const jump_table *table;
    near_region source;
    gw_box window;
    near_region near[MAX_NEAR_REGIONS]; /* The source is first. */
    uint32_t near_count;
    uint32_t tile, last_region; /* While they are being listed. */
    gw_random random;
    uint32_t stage_count, next; /* The target that is to be tried next, and how. */
    region_links found;
} link_finder;

/* The links of one jump table. */
typedef struct link_set {
    struct link_set *next;
    jump_table table;
    link_finder finder;    /* Under way unless its `near_count` is 0. */
    region_links *tiles[]; /* By the tile's slot, and then by region. */
} link_set;

/* link_arcs.c */

jump_table gw_jump_table_of(const gw_jump_system *system, gw_character_id id);

/* How far a link of this many stages can go, seen from above. */
float gw_link_reach(const jump_table *table, uint32_t stage_count);

/* The rule that keeps this many stages from spanning two points, if any. */
uint32_t gw_judge_span(const jump_table *table, uint32_t stage_count, gw_vec3 from, gw_vec3 to);

/* The first clear way to jump between two points in exactly this many stages. */
gw_link gw_plan_stages(const walker *who, const jump_table *table, uint32_t stage_count,
                       gw_vec3 from, gw_vec3 to);

/* The same in as few stages as will do. The body may start nearer a wall than its radius. */
gw_link gw_plan_link(const walker *who, const jump_table *table, gw_vec3 from, gw_vec3 to);

/* Around all that the body can touch on any link between two points. */
gw_box gw_link_bounds(const jump_table *table, gw_vec3 from, gw_vec3 to);

/* link_finder.c */

/* All that the links of a region depend on lies in this box. */
gw_box gw_link_window(const jump_table *table, const nav_region *region);
/* For a region on tiles that have this signature. */
void gw_finder_begin(link_finder *finder, const gw_jump_system *system, const jump_table *table,
                     uint32_t tile, uint32_t region, uint64_t signature);
/* Goes on until it has done more than `work` in all, or has finished: then `found.is_found` is set.
 */
void gw_finder_run(link_finder *finder, const gw_jump_system *system, uint32_t work);

/* link_sets.c */

/* Makes room for the links of a table, unless there is some already. */
gw_result gw_links_reserve(gw_jump_system *system, const jump_table *table, gw_error *error);
/* NULL unless they were reserved. Those of a character that has an order stay so. */
link_set *gw_links_for(const gw_jump_system *system, const jump_table *table);
/* The links that leave a region, which are found now if they are not known. */
const region_links *gw_links_from(const gw_jump_system *system, link_set *set, uint32_t tile,
                                  uint32_t region);

/* The work that a region's links take, or UINT32_MAX if that is over `work`, of which it does no
 * more. */
uint32_t gw_links_work_toward(const gw_jump_system *system, link_set *set, uint32_t tile,
                              uint32_t region, uint32_t work);

/* False when out of memory. */
bool gw_links_add_tile(gw_jump_system *system, uint32_t tile);
void gw_links_drop_tile(gw_jump_system *system, uint32_t tile);
void gw_links_free(gw_jump_system *system);

/* settling.c */

/* Call it when a tile of level or navmesh has come or gone within `changed`. */
void gw_unsettle_links(gw_jump_system *system, gw_box changed);
/* Whether an order may use a region's links yet. If not, it asks for them. */
bool gw_links_are_settled(gw_jump_system *system, gw_character_id asker, uint32_t tile,
                          uint32_t region);
/* Once a step: notes the level's tiles that have changed, and works on the regions asked for. */
void gw_settle_links(gw_jump_system *system);
void gw_settling_drop_tile(gw_jump_system *system, uint32_t tile);
void gw_settling_save(const gw_jump_system *system, gw_writer *writer);
void gw_settling_load(gw_jump_system *system, gw_reader *reader);

#endif
