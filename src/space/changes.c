#include "base/bits.h"
#include "space/internal.h"

#include <string.h>

#define BODY_KINDS KIND_BIT(GW_THING_BODY)

gw_change_log *gw_log_of(const gw_space *space, uint32_t kind)
{
    return KIND_BIT(kind) & SURFACE_KINDS ? space->surface_log
           : kind == GW_THING_BODY        ? space->body_log
                                          : NULL;
}

/* The log of a kind, in an epoch that nobody has read yet. */
static gw_change_log *open_log(gw_space *space, uint32_t kind)
{
    gw_change_log *log = gw_log_of(space, kind);
    space->surface_edits += log == space->surface_log;
    if (log && log->is_read) {
        log->epoch++;
        log->is_read = log->is_incomplete = log->vacancy_count = 0;
        for (uint32_t other = 0; other < GW_THING_KINDS; other++) {
            const gw_thing_index *index = &space->indices[other];
            if (gw_log_of(space, other) == log && index->changed) {
                memset(index->changed, 0,
                       (space->pools[other].ever_used + 31) / 32 * sizeof(uint32_t));
            }
        }
    }
    return log;
}

void gw_log_change(gw_space *space, gw_thing thing)
{
    const gw_change_log *log = open_log(space, thing.kind);
    gw_placement *at = edit_placement(space, thing);
    if (log && at->epoch != log->epoch) {
        at->epoch = log->epoch;
        at->before = at->pose;
        space_proxy(space, thing)->swept = space_proxy(space, thing)->bounds;
        set_changed_bit(space, thing, true);
    }
}

void gw_log_vacancy(gw_space *space, gw_thing thing)
{
    gw_change_log *log = open_log(space, thing.kind);
    if (log->vacancy_count == GW_MAX_VACANCIES) {
        log->is_incomplete = 1;
        return;
    }
    const gw_proxy *proxy = space_proxy(space, thing);
    bool has_moved = space_placement(space, thing)->epoch == log->epoch;
    log->vacancies[log->vacancy_count++] =
        (gw_vacancy){thing.kind, thing.id, has_moved ? proxy->swept : proxy->bounds};
}

void gw_log_everything(gw_space *space, uint32_t kind)
{
    gw_change_log *log = open_log(space, kind);
    if (log) {
        log->is_incomplete = 1;
    }
}

static void classify(gw_changes *changes, const gw_change_log *log, uint32_t seen, uint32_t kinds)
{
    if (log->epoch == seen) {
        return;
    }
    if (log->epoch == seen + 1) {
        changes->logged_kinds |= kinds;
    }
    if (log->epoch != seen + 1 || log->is_incomplete) {
        changes->unknown_kinds |= kinds;
    }
}

gw_changes gw_changes_peek(const gw_space *space, const gw_change_cursor *cursor)
{
    gw_changes changes = {.space = space};
    classify(&changes, space->surface_log, cursor->surfaces, SURFACE_KINDS);
    classify(&changes, space->body_log, cursor->bodies, BODY_KINDS);
    return changes;
}

static uint32_t end_epoch(gw_change_log *log)
{
    if (!log->is_read) {
        log->is_read = 1;
    }
    return log->epoch;
}

gw_changes gw_changes_take(const gw_space *space, gw_change_cursor *cursor)
{
    gw_changes changes = gw_changes_peek(space, cursor);
    cursor->surfaces = end_epoch(space->surface_log);
    cursor->bodies = end_epoch(space->body_log);
    return changes;
}

static bool has_changed(const gw_changes *changes, gw_thing thing)
{
    return changes->logged_kinds & KIND_BIT(thing.kind) &&
           space_placement(changes->space, thing)->epoch ==
               gw_log_of(changes->space, thing.kind)->epoch;
}

static bool was_vacated(const gw_change_log *log, uint32_t kinds, gw_box box)
{
    for (uint32_t i = 0; i < log->vacancy_count; i++) {
        if (KIND_BIT(log->vacancies[i].kind) & kinds &&
            box_overlaps(log->vacancies[i].bounds, box)) {
            return true;
        }
    }
    return false;
}

bool gw_changes_touch(const gw_changes *changes, uint32_t kinds, gw_box box)
{
    if (changes->unknown_kinds & kinds) {
        return true;
    }
    const gw_space *space = changes->space;
    gw_query query = {.space = space, .kinds = kinds & changes->logged_kinds};
    if (!query.kinds) {
        return false;
    }
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&query, box, &walk);
    walk.takes_swept = true;
    while (gw_things_next(&walk, &thing)) {
        if (has_changed(changes, thing)) {
            return true;
        }
    }
    return was_vacated(space->surface_log, query.kinds, box) ||
           was_vacated(space->body_log, query.kinds, box);
}

static bool next_vacancy(const gw_change_log *log, uint32_t kind, uint32_t *cursor,
                         gw_change *change)
{
    while (*cursor < log->vacancy_count) {
        const gw_vacancy *vacancy = &log->vacancies[(*cursor)++];
        if (vacancy->kind == kind) {
            *change = (gw_change){thing_of(kind, vacancy->id), vacancy->bounds, true};
            return true;
        }
    }
    return false;
}

/* The cursor counts vacancies up to GW_MAX_VACANCIES, and slots from there on. */
bool gw_changes_next(const gw_changes *changes, uint32_t kind, uint32_t *cursor, gw_change *change)
{
    const gw_space *space = changes->space;
    bool is_unknown = changes->unknown_kinds & KIND_BIT(kind);
    if (!is_unknown && !(changes->logged_kinds & KIND_BIT(kind))) {
        return false;
    }
    if (!is_unknown && next_vacancy(gw_log_of(space, kind), kind, cursor, change)) {
        return true;
    }
    const gw_pool *pool = &space->pools[kind];
    for (uint32_t slot = max_u(*cursor, GW_MAX_VACANCIES) - GW_MAX_VACANCIES;
         is_unknown ? slot < pool->extent
                    : next_bit(space->indices[kind].changed, pool->extent, &slot);
         slot++) {
        if (pool_id_at(pool, slot)) {
            gw_thing thing = thing_at(space, kind, slot);
            *change = (gw_change){thing, space_proxy(space, thing)->swept, false};
            *cursor = GW_MAX_VACANCIES + slot + 1;
            return true;
        }
    }
    return false;
}

const gw_pose *gw_changes_pose_before(const gw_changes *changes, gw_thing thing)
{
    const gw_placement *at = space_placement(changes->space, thing);
    return thing.kind == GW_THING_CHARACTER || has_changed(changes, thing) ? &at->before
                                                                           : &at->pose;
}
