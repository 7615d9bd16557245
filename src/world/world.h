/* The world's state, and the table of rules that act between its systems. */
#ifndef GW_WORLD_WORLD_H
#define GW_WORLD_WORLD_H

#include "base/system.h"
#include "fire/hooks.h"
#include "grass/hooks.h"
#include "hole/hooks.h"
#include "jump/hooks.h"
#include "lightning/hooks.h"
#include "space/changes.h"
#include "space/snapshot.h"

/* The moments of a tick at which rules act. Grass steps after the last. */
typedef enum gw_moment {
    /* Characters and holes have stepped. From trampling on, no rule or system may change the space.
     */
    GW_AFTER_MOTION,
    GW_AFTER_LIGHTNING,
    GW_AFTER_FIRE,
    GW_MOMENTS
} gw_moment;

/* One row of the table of rules. Any of its functions may be NULL. */
typedef struct gw_rule_type {
    /*
     * Its object is the world. A rule with no state has a tag of 0. A snapshot from before the rule
     * existed gives `load` a blank reader, from which it must come out as new.
     */
    gw_section_type section;
    uint32_t needs; /* The gw_system bits without which the rule is left out. */
    /* It keeps its state in its own field of the world. `destroy` also follows a failure. */
    gw_result (*create)(gw_world *world, gw_error *error);
    void (*destroy)(gw_world *world);
    /*
     * Hears every event as it happens, whatever `max_events` is. It runs inside a system's step, so
     * it must not change that system or move things: it queues what it has to do.
     */
    void (*hear)(gw_world *world, const gw_event *event);
    /* After `rules` has been set or restored. */
    void (*apply_rules)(gw_world *world);
    void (*act[GW_MOMENTS])(gw_world *world);
} gw_rule_type;

extern const gw_rule_type gw_owned_targets_rule, gw_openings_rule, gw_trampling_rule,
    gw_mowing_rule, gw_avoidance_rule, gw_wildfire_rule, gw_current_rule, gw_burning_rule;

#define GW_SYSTEM_COUNT 5u
#define GW_MAX_RULES 16u

/* In the order of the tick. `system` is NULL when the game has left it out. */
typedef struct gw_system_row {
    const gw_system_type *type;
    void *system;
} gw_system_row;

struct gw_world {
    gw_space *space;
    /* Each is NULL when the game has left it out. */
    gw_fire_system *fire;
    gw_lightning_system *lightning;
    gw_jump_system *jump;
    gw_hole_system *hole;
    gw_grass_system *grass;

    uint32_t tick;
    uint64_t history; /* A digest of every event so far: the hash shows a past difference. */
    gw_rule_params rules;
    gw_change_cursor cursor;

    /* The rules' own state. */
    struct gw_owned_targets *owned_targets;
    struct gw_openings *openings;
    struct gw_trampling *trampling;
    struct gw_avoidance *avoidance;
    struct gw_current *current;
    struct gw_burning *burning;

    /* Not state. */
    gw_system_row systems[GW_SYSTEM_COUNT];
    const gw_rule_type *rule_types[GW_MAX_RULES]; /* Those whose systems it has. */
    uint32_t rule_count;
    gw_changes changes; /* What the game changed before this tick, for the rules. */
    gw_event_list events;
    double ticks_due;
    struct gw_checkpoints *checkpoints;
    gw_unplaced *unplaced;
    uint32_t unplaced_count;
};

/* Reports an event of a rule's own. It joins the history, and every rule hears it. */
void gw_world_emit(gw_world *world, const gw_event *event);

static inline void report_full(gw_world *world, uint32_t capacity, uint32_t left_out)
{
    if (left_out) {
        gw_world_emit(world,
                      &(gw_event){.type = GW_EVENT_FULL, .index = capacity, .subject = left_out});
    }
}

void gw_world_list_sections(const gw_world *world, gw_section_list *sections);

/* Tells the space and each rule that `rules` has changed. */
void gw_world_apply_rules(gw_world *world);

#endif
