/* The state of the rule by which holes take grass, flames and characters. */
#ifndef GW_WORLD_OPENINGS_H
#define GW_WORLD_OPENINGS_H

#include "hole/slot_set.h"
#include "world/world.h"

/* A character that an opening has left with nothing to stand on. */
typedef struct gw_fall {
    gw_character_id character;
    gw_hole_id hole;
    uint32_t grace_ticks; /* In which it may still jump. */
    uint32_t has_dropped;
    gw_vec3 offset; /* Of its feet from the hole's centre, once it has dropped. */
    float speed;    /* Downward. */
} gw_fall;

struct gw_openings {
    gw_fall *falls;      /* By the character's slot. */
    gw_slot_set falling; /* The slots whose fall counts. */
    gw_fire_gap *gaps;   /* Scratch, one a hole. */
};

/* One tick of the characters that are over or in an opening. It needs the jump system. */
void gw_falls_step(gw_world *world);
/* Hands those in a hole that is swallowed to the one that swallowed it. */
void gw_falls_hear(gw_world *world, const gw_event *event);
/* For a live thing. One that is falling down a hole is not on the storey that it passes through. */
bool gw_thing_is_in_shaft(const gw_world *world, gw_thing thing);
void gw_falls_save(const void *world, gw_writer *writer);
void gw_falls_load(void *world, gw_reader *reader);

#endif
