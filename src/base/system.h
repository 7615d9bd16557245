/* What a mechanic tells the world of itself: one row of the table of systems. */
#ifndef GW_BASE_SYSTEM_H
#define GW_BASE_SYSTEM_H

#include "base/events.h"
#include "base/stream.h"

#include <groundwork/navmesh.h>
#include <groundwork/snapshot.h>

/* Four letters that name a section of a snapshot or a saved game, in the order that they are
 * stored. */
#define GW_TAG(a, b, c, d) \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

/* How one object is stored. Raise `version` when what `save` writes changes other than by growing a
 * record. */
typedef struct gw_section_type {
    uint32_t tag;
    uint32_t version;
    void (*save)(const void *object, gw_writer *writer);
    /* It reads every version up to `version`: `reader->version` says which this is. */
    void (*load)(void *object, gw_reader *reader);
} gw_section_type;

/*
 * A saved game that is being loaded. A system's `load_game` runs twice on the same bytes. The first
 * time it changes nothing, and fails the reader on bad data. The second time it cannot fail: it
 * replaces what lies within `region`, and reports what finds no place or no room.
 */
typedef struct gw_game_load {
    gw_reader reader;
    gw_box region;
    bool applies;
    gw_unplaced *unplaced;
    uint32_t unplaced_count;
} gw_game_load;

#define GW_MAX_UNPLACED 256u

/* `kind` is a gw_unplaced_kind, and `area` is in square metres. Reports that lie near are merged.
 */
void gw_load_report_unplaced(gw_game_load *load, uint32_t kind, gw_vec3 position, float area);

/*
 * State that is too large to copy at every checkpoint. The system's `save` and `load` leave it out
 * when the stream is a checkpoint. Instead it keeps one shadow copy, as of the newest checkpoint.
 */
typedef struct gw_bulk_type {
    /* Brings the shadow up to date, and writes what it held before to `undo`. False when out of
     * memory. */
    bool (*checkpoint)(void *system, gw_writer *undo);
    /*
     * A rewind calls `checkpoint`, then the system's `load`, then this for what each later
     * `checkpoint` wrote, newest first, and last `rewind`. Neither of these two can fail.
     */
    void (*undo)(void *system, gw_reader *undo);
    /* Makes the live state equal to the shadow. */
    void (*rewind)(void *system);
    /* Frees the shadow. */
    void (*forget)(void *system);
} gw_bulk_type;

typedef struct gw_system_type {
    gw_section_type section;
    uint32_t bit; /* A gw_system. */
    gw_result (*create)(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error);
    void (*destroy)(void *system);
    void (*step)(void *system);
    gw_event_list *(*events)(void *system); /* NULL for a system that has none. */
    const gw_bulk_type *bulk;               /* Likewise. */

    /* Its part of a saved game. All zeros for a system that leaves nothing behind. */
    uint32_t game_version;
    void (*save_game)(const void *system, gw_box region, gw_writer *writer);
    void (*load_game)(void *system, gw_game_load *load);
} gw_system_type;

extern const gw_system_type gw_jump_type, gw_hole_type, gw_lightning_type, gw_fire_type,
    gw_grass_type;

#endif
