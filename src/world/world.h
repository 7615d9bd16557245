/* The world's state, and the rules that each tick applies. */
#ifndef GW_WORLD_WORLD_H
#define GW_WORLD_WORLD_H

#include "base/events.h"
#include "fire/hooks.h"
#include "grass/hooks.h"
#include "hole/hooks.h"
#include "jump/hooks.h"
#include "level/space.h"
#include "lightning/hooks.h"

#include <groundwork/world.h>

/* A character or a body, and the target that stands for it. All zeros for none. */
typedef struct stand_in {
    uint32_t owner;
    gw_target_id target;
} stand_in;

typedef struct stand_in_table {
    stand_in *at;    /* By the owner's slot. */
    uint32_t extent; /* No entry from here on is in use. */
} stand_in_table;

/* A flame in grass that has yet to try some of its directions. */
typedef struct ember {
    gw_fire_id fire;
    uint32_t flame;
    gw_vec3 position;
    gw_vec3 normal;
    uint32_t lit;     /* The tick. */
    uint32_t life;    /* In ticks. */
    uint32_t wait;    /* Ticks from `lit` to its next try. */
    uint32_t untried; /* One bit a direction. */
} ember;

struct gw_world {
    gw_space *space;
    gw_fire_system *fire;
    gw_lightning_system *lightning;
    gw_jump_system *jump;
    gw_hole_system *hole;
    gw_grass_system *grass;

    uint32_t tick;
    uint64_t history; /* A digest of every event so far: the hash shows a past difference. */
    gw_rule_params rules;
    stand_in_table characters, bodies;
    uint32_t bodies_are_linked; /* Every body has its entry, so only changes need a look. */
    ember *embers;
    uint32_t ember_count;

    /* Not state. */
    gw_event_list events;
    double ticks_due;
    gw_fire_gap *gaps;
    uint8_t *backup; /* To undo a restore that fails part way. */
    size_t backup_capacity;
};

/* stand_ins.c: characters and bodies as targets. */
void gw_stand_ins_follow(gw_world *world);
void gw_stand_ins_save(const gw_world *world, gw_writer *writer);
void gw_stand_ins_load(gw_world *world, gw_reader *reader);

/* trampling.c: what presses grass. */
void gw_trample(gw_world *world);

/* openings.c: what holes do to grass, fire and jumps. */
void gw_openings_apply(gw_world *world);
bool gw_landing_is_safe(const void *context, gw_vec3 feet, float radius, float seconds);

/* wildfire.c: lightning and flames in grass. The first two come before the fire's step. */
void gw_wildfire_strike(gw_world *world);
void gw_wildfire_spread(gw_world *world);
void gw_wildfire_catch(gw_world *world);
void gw_wildfire_save(const gw_world *world, gw_writer *writer);
void gw_wildfire_load(gw_world *world, gw_reader *reader);

static inline void report_full(gw_world *world, uint32_t capacity, uint32_t left_out)
{
    if (left_out) {
        gw_events_push(&world->events,
                       &(gw_event){.type = GW_EVENT_FULL, .index = capacity, .subject = left_out});
    }
}

#endif
