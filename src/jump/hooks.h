/* What the world needs of the jump. */
#ifndef GW_JUMP_HOOKS_H
#define GW_JUMP_HOOKS_H

#include "base/stream.h"

#include <groundwork/routes.h>

/* The snapshot names its navmeshes, and loading fails as GW_ERROR_MISMATCH without them. */
void gw_jump_save(const gw_jump_system *system, gw_writer *writer);
void gw_jump_load(gw_jump_system *system, gw_reader *reader);

typedef struct gw_character_view {
    gw_character_id id;
    gw_vec3 feet;
    gw_vec3 previous_feet; /* Before the last step. */
    float radius, height;
    bool on_ground;
    bool was_on_ground; /* All through the last step: false in the step that it landed. */
    bool in_hole;       /* See gw_jump_release_character. */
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

/* What a world tells the jump. Each answer must depend on saved state alone. */
typedef struct gw_jump_world {
    /* The kinds that exist and that such a route avoids, as a mask. `character` may be 0. */
    uint32_t (*hazard_kinds)(const void *context, const gw_route_params *route,
                             gw_character_id character);
    /* Whether a body of this radius, within `margin` of `point`, is harmed now or within `seconds`.
     */
    bool (*threatens)(const void *context, uint32_t kinds, uint32_t teams, gw_vec3 point,
                      float radius, float margin, float seconds);
    /* Whether every character acts as if it had `rides_parts`. */
    bool (*all_ride_parts)(const void *context);
    const void *context;
} gw_jump_world;

void gw_jump_set_world(gw_jump_system *system, const gw_jump_world *world);

/*
 * Hands a character over to a hole. It ends the flight or the walk, and the next step ends any
 * order with GW_EVENT_NO_ROUTE. The jump does not move it again until gw_character_set_position.
 */
void gw_jump_release_character(gw_jump_system *system, gw_character_id character);

/* Moves a character that was released, and its capsule in the space. */
void gw_jump_place_character(gw_jump_system *system, gw_character_id character, gw_vec3 feet);

#endif
