/* The fires, pages and planner of a snapshot that version 1.0.0 wrote. Their layout is frozen. */
#include "fire/plan.h"

typedef struct old_flame {
    gw_vec3 position;
    uint32_t state, lit, out, unhurried_out;
    gw_vec3 normal;
    float lift;
    uint32_t part, waypoint, parent;
} old_flame;

typedef struct old_waypoint {
    gw_vec3 point;
    uint32_t part, parent, state;
} old_waypoint;

typedef struct old_page {
    uint32_t fire, serial, next, due, first_flame, flame_count, waypoint_count;
    old_flame flames[16];
    old_waypoint waypoints[32];
} old_page;

static void convert_page(const old_page *old, fire_page *page)
{
    page->fire = old->fire;
    page->serial = old->serial;
    page->next = old->next;
    page->due = old->due;
    page->first_flame = old->first_flame;
    page->flame_count = old->flame_count;
    page->waypoint_count = old->waypoint_count;
    for (uint32_t i = 0; i < old->flame_count; i++) {
        const old_flame *flame = &old->flames[i];
        page->flames[i] = (flame_record){.position = flame->position,
                                         .state = flame->state,
                                         .lit = flame->lit,
                                         .out = flame->out,
                                         .unhurried_out = flame->unhurried_out,
                                         .normal = flame->normal,
                                         .lift = flame->lift,
                                         .part = flame->part,
                                         .waypoint = flame->waypoint,
                                         .parent = flame->parent,
                                         .spread = GW_NO_SPREAD_LIMIT};
    }
    for (uint32_t i = 0; i < old->waypoint_count; i++) {
        const old_waypoint *waypoint = &old->waypoints[i];
        page->waypoints[i] =
            (fire_waypoint){waypoint->point, waypoint->part, waypoint->parent, waypoint->state};
    }
}

/* Pages were a pool: a word for each slot that was ever used, whose low bit says that it is alive.
 */
static void read_pages(gw_fire_system *system, gw_reader *reader)
{
    gw_pages_clear(system);
    uint32_t used = gw_read_u32(reader);
    for (uint32_t slot = 0; slot < used && reader->result == GW_OK; slot++) {
        if (!(gw_read_u32(reader) & 1u)) {
            continue;
        }
        old_page old;
        gw_read_record(reader, &old, sizeof old);
        gw_read_check(reader, old.flame_count <= 16 && old.waypoint_count <= 32, "flames");
        fire_page *page = gw_page_restore(system, slot, reader);
        fire_record *fire = pool_find(&system->fires, old.fire);
        if (page && fire) {
            convert_page(&old, page);
            for (uint32_t i = 0; i < old.flame_count; i++) {
                fire->last_lit = max_u(fire->last_lit, old.flames[i].lit);
            }
        }
    }
}

/* A fire's record and the planner's have only grown at their ends, and so read as they are. */
void gw_fire_read_version1(gw_fire_system *system, gw_reader *reader)
{
    gw_pool_load(&system->fires, reader);
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        fire_record *fire = pool_at(&system->fires, slot);
        /* This word held the space's count of changes, which no longer tells what is new. */
        fire->fronts = 0;
        fire->flags |=
            FIRE_DISTURBED | (fire->flames || fire->phase == FIRE_PLANNED ? FIRE_SPENT : 0);
    }
    read_pages(system, reader);
    fire_planner *planner = system->planner;
    gw_read_record(reader, &planner->state, sizeof planner->state);
    planner->node_count = gw_read_array(reader, planner->nodes, GW_MAX_FIRE_FLAMES,
                                        sizeof *planner->nodes, "max_flames");
    gw_fire_id planned = planner->state.fire;
    if (pool_has(&system->fires, planned) &&
        fire_params(system, planned)->pattern == GW_FIRE_SPOKES) {
        for (uint32_t i = 0; i < planner->node_count; i++) {
            planner->nodes[i].source = i;
        }
    }
}
