/* What the world needs of the jump. */
#ifndef GW_JUMP_HOOKS_H
#define GW_JUMP_HOOKS_H

#include "base/stream.h"

#include <groundwork/jump.h>

/* The snapshot names its navmesh, and loading fails as GW_ERROR_MISMATCH on another. */
void gw_jump_save(const gw_jump_system *system, gw_writer *writer);
void gw_jump_load(gw_jump_system *system, gw_reader *reader);

typedef struct gw_character_view {
    gw_character_id id;
    gw_vec3 feet;
    gw_vec3 previous_feet; /* Before the last step. */
    float radius, height;
    bool on_ground;
    bool was_on_ground; /* All through the last step: false in the step that it landed. */
} gw_character_view;

/*
 * Fills `view` with the next character in order of slot, or returns false at the end.
 *
 *     for (uint32_t cursor = 0; gw_jump_next_character(system, &cursor, &view);) { ... }
 */
bool gw_jump_next_character(const gw_jump_system *system, uint32_t *cursor,
                            gw_character_view *view);

/* False when the character is gone. */
bool gw_jump_find_character(const gw_jump_system *system, gw_character_id character,
                            gw_character_view *view);

/*
 * May a body of this radius put its feet here, `seconds` after the start of the coming step? It is
 * asked by plans, previews and the validator, and every few ticks of a flight, which is planned
 * again when the answer turns to no. It must depend on saved state alone.
 */
typedef bool gw_landing_filter(const void *context, gw_vec3 feet, float radius, float seconds);

void gw_jump_set_landing_filter(gw_jump_system *system, gw_landing_filter *filter,
                                const void *context);

#endif
