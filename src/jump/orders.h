/* Characters that follow routes. An order lasts while its character's `is_going` is set. */
#ifndef GW_JUMP_ORDERS_H
#define GW_JUMP_ORDERS_H

#include "jump/search.h"

/* A longer route is planned again when these have been walked. */
#define MAX_ORDER_POINTS 32u

/* Why an order is waiting for a search. */
typedef enum plan_request {
    PLAN_NONE,
    PLAN_FRESH, /* The order is new, or a better way may have opened. */
    PLAN_AGAIN  /* The route has failed, or has been walked to its end. */
} plan_request;

typedef struct order_record {
    gw_vec3 goal;     /* As it was given. */
    gw_vec3 target;   /* Where it is routed to: the goal, or a free place beside the route's end. */
    gw_vec3 end;      /* Of the route to the goal. */
    uint32_t request; /* A plan_request. */
    uint32_t outcome; /* The gw_route_outcome of its points: partial when they are not all of the
                         route. */
    uint32_t verdict; /* The event that it will end in, once it is only looking for room; else 0. */
    uint32_t room_tries;
    uint32_t has_bridge;     /* Its route crosses parts. */
    uint32_t ends_on_part;   /* Its last corner is on a part, beyond the route's end. */
    uint32_t danger;         /* That it was in when its route was last checked. */
    uint32_t is_detour;      /* Its route goes around something, or ends short of the goal. */
    uint32_t is_disturbed;   /* Something has changed near its route since that was checked. */
    uint32_t saw_change;     /* Something has changed anywhere since its route was planned. */
    uint32_t age;            /* Ticks since then. */
    uint32_t waited;         /* Ticks at a dead end. */
    uint32_t stalled;        /* Ticks in which it has got no nearer its next corner. */
    uint32_t barging;        /* Ticks for which it will not give way to its fellows. */
    uint32_t setbacks;       /* Rises with each plan that is no shorter than the last. */
    float least_distance;    /* From its next corner. */
    float length;            /* Of its last plan, and from the end of that to the target. */
    uint32_t queued_for;     /* The plan_request with which it waits for the long search, or 0. */
    uint32_t has_long_route; /* Its points came from the long search, which was for `long_goal`. */
    gw_vec3 long_goal;
    uint32_t lacks_links; /* Its last search had to go without some. */
} order_record;

typedef struct order {
    order_record record;
    gw_route_params params;
    gw_route_point points[MAX_ORDER_POINTS]; /* The next corner is first. */
    uint32_t point_count;
} order;

static inline order *order_of(const gw_jump_system *system, gw_character_id id)
{
    return &system->orders[slot_of(id)];
}

/* orders.c */

/* None for a character with no order. */
const gw_route_point *gw_order_points(const gw_jump_system *system, gw_character_id id,
                                      uint32_t *count);

/* These two accept a character with no order. The first is for one that was moved by the game. */
void gw_restart_order(gw_jump_system *system, gw_character_id id);
void gw_disturb_order(gw_jump_system *system, gw_character_id id, gw_box changed);

/* Around the character and the rest of its route. */
gw_box gw_order_bounds(const gw_jump_system *system, gw_character_id id);

void gw_orders_save(const gw_jump_system *system, gw_writer *writer);
void gw_orders_load(gw_jump_system *system, gw_reader *reader);

/* planning.c */

/* Searches for the orders that wait, in turn, until the tick's share of work is done. */
void gw_plan_orders(gw_jump_system *system);
/* Ends the long search if it is for this character, whose order is no longer the same. */
void gw_planning_drop_order(gw_jump_system *system, gw_character_id id);
/* Call it before a tile of navmesh goes. */
void gw_planning_drop_tile(gw_jump_system *system, uint32_t tile);
void gw_planning_save(const gw_jump_system *system, gw_writer *writer);
void gw_planning_load(gw_jump_system *system, gw_reader *reader);

/* follow.c */

void gw_follow_order(gw_jump_system *system, gw_character_id id);
/* Call it when a character that has an order lands. */
void gw_resume_order(gw_jump_system *system, gw_character_id id);

/* crowd.c */

/* Turns a unit `heading` away from the characters nearby. It says whether one that stands is in
 * touch. */
gw_vec3 gw_steer_around_fellows(const gw_jump_system *system, gw_character_id id, gw_vec3 heading,
                                bool *is_jostled, bool *meets_stander);

/* Whether the character would stand inside another that stands still. */
bool gw_place_is_taken(const gw_jump_system *system, gw_character_id id, gw_vec3 feet);

/* The free place nearest `centre`, on the character's side of it if there is a choice. */
bool gw_find_room(const gw_jump_system *system, gw_character_id id, gw_vec3 centre, gw_vec3 *room);

#endif
