/* The space's section of a snapshot. Proxies and the broad phase are brought in line as it loads.
 */
#include "base/pool_copies.h"
#include "space/internal.h"
#include "space/snapshot.h"

#include <string.h>

/* Owners come before the targets that ride on them. */
static const uint32_t load_order[] = {GW_THING_TILE, GW_THING_PART, GW_THING_BODY,
                                      GW_THING_CHARACTER, GW_THING_TARGET};
#define STORED_KINDS (sizeof load_order / sizeof *load_order)

static uint64_t level_fingerprint(const gw_space *space)
{
    return space->level ? space->level->info.fingerprint : 0;
}

static void save_log(const gw_change_log *log, gw_writer *writer)
{
    gw_write_words(writer, (const uint32_t[]){log->epoch, log->is_read, log->is_incomplete}, 3);
    gw_write_array(writer, log->vacancies, log->vacancy_count, sizeof(gw_vacancy));
}

static void save_space(const void *object, gw_writer *writer)
{
    const gw_space *space = object;
    gw_write_u64(writer, level_fingerprint(space));
    gw_write_u32(writer, space->config.tick_rate);
    gw_write_u32(writer, space->config.seed);
    save_log(space->surface_log, writer);
    save_log(space->body_log, writer);
    for (size_t i = 0; i < STORED_KINDS; i++) {
        const gw_pool *pool = &space->pools[load_order[i]];
        gw_pool_save_edits(pool, writer);
        /* A rewind cannot work these out for the things that it does not visit. */
        if (writer->checkpoint && pool->ever_used) {
            gw_write_words(writer, space->indices[load_order[i]].changed,
                           bit_words(pool->ever_used));
        }
    }
}

void gw_space_read_identity(const gw_space *space, gw_reader *reader)
{
    gw_read_match(reader, gw_read_u64(reader) == level_fingerprint(space), "level");
    gw_read_match(reader, gw_read_u32(reader) == space->config.tick_rate, "tick rate");
}

static void load_log(gw_change_log *log, gw_reader *reader)
{
    log->epoch = gw_read_u32(reader);
    log->is_read = gw_read_u32(reader);
    log->is_incomplete = gw_read_u32(reader);
    log->vacancy_count =
        gw_read_array(reader, log->vacancies, GW_MAX_VACANCIES, sizeof(gw_vacancy), "snapshot");
    for (uint32_t i = 0; i < log->vacancy_count; i++) {
        const gw_vacancy *vacancy = &log->vacancies[i];
        gw_read_check(reader,
                      vacancy->kind < GW_THING_KINDS &&
                          v3_within(vacancy->bounds.min, 16 * GW_MAX_COORDINATE) &&
                          v3_within(vacancy->bounds.max, 16 * GW_MAX_COORDINATE),
                      "log of changes");
    }
}

static bool is_pose(const gw_pose *pose, float limit)
{
    return v3_within(pose->position, limit) &&
           fabsf(quat_dot(pose->rotation, pose->rotation) - 1) < 0.01f;
}

static bool find_shape(const gw_space *space, gw_thing thing, gw_shape *shape)
{
    const gw_pool *pool = &space->pools[thing.kind];
    uint64_t fingerprint = join_words(space_placement(space, thing)->fingerprint);
    if (!pool->table) {
        *shape = (gw_shape){.triangles = gw_space_find_loan(space, fingerprint, false)};
        return shape->triangles != NULL;
    }
    const gw_body_params *params = pool_params_at(pool, slot_of(thing.id));
    *shape = gw_primitive(params->shape, params->extent);
    shape->hulls = fingerprint ? gw_space_find_loan(space, fingerprint, true) : NULL;
    return !fingerprint || shape->hulls;
}

static void admit_solid(gw_space *space, gw_thing thing, gw_reader *reader)
{
    gw_placement *at = edit_placement(space, thing);
    if (reader->version == 1) {
        at->before = at->pose;
    }
    /* A character's centre may lie half its height past the limit. */
    float limit = GW_MAX_COORDINATE + (thing.kind == GW_THING_CHARACTER ? 1000.0f : 0.0f);
    bool is_valid =
        is_pose(&at->pose, limit) && is_pose(&at->before, limit) &&
        at->own_stops <= GW_STOPS_ALL + 1u &&
        (thing.kind != GW_THING_TILE || memcmp(&at->pose, &IDENTITY_POSE, sizeof at->pose) == 0);
    gw_proxy *proxy = space_proxy(space, thing);
    if (!gw_read_check(reader, is_valid, "poses") ||
        !gw_read_match(reader, find_shape(space, thing, &proxy->shape),
                       thing.kind == GW_THING_PART   ? "shape of movable part"
                       : thing.kind == GW_THING_TILE ? "tile"
                                                     : "set of hulls")) {
        return;
    }
    const gw_change_log *log = gw_log_of(space, thing.kind);
    set_changed_bit(space, thing, log && at->epoch && at->epoch == log->epoch);
    space->indices[thing.kind].own_stops_seen |= at->own_stops ? at->own_stops - 1 : 0;
    gw_thing_reindex(space, thing);
}

static void admit_target(gw_space *space, gw_thing thing, gw_reader *reader)
{
    gw_target *target = pool_at(&space->pools[thing.kind], slot_of(thing.id));
    if (reader->version == 1) {
        target->pose.rotation = (gw_quat){0, 0, 0, 1};
    }
    gw_thing owner = thing_of(target->owner_kind, target->owner_id);
    bool rides_well = owner.kind ? can_carry_targets(owner.kind) && space_has(space, owner) &&
                                       is_pose(&target->offset, 4 * GW_MAX_COORDINATE)
                                 : !target->takes_shape;
    if (gw_read_check(reader, rides_well && is_pose(&target->pose, GW_MAX_COORDINATE), "targets")) {
        gw_target_reindex(space, thing.id);
    }
}

typedef struct kind_load {
    gw_space *space;
    uint32_t kind;
    gw_reader *reader;
} kind_load;

static void dismiss(void *context, uint32_t slot)
{
    const kind_load *load = context;
    if (load->kind == GW_THING_TARGET && thing_at(load->space, load->kind, slot).id) {
        gw_target_dismount(load->space, slot);
    }
}

static void admit(void *context, uint32_t slot)
{
    const kind_load *load = context;
    gw_thing thing = thing_at(load->space, load->kind, slot);
    if (!thing.id) {
        unindex_thing(load->space, load->kind, slot);
        set_changed_bit(load->space, thing_of(load->kind, slot), false);
    } else {
        (load->kind == GW_THING_TARGET ? admit_target : admit_solid)(load->space, thing,
                                                                     load->reader);
    }
}

static void load_kind(gw_space *space, uint32_t kind, gw_reader *reader)
{
    gw_reader ahead = *reader;
    if (gw_read_u32(&ahead)) {
        reader->result = gw_space_reserve(space, kind, reader->error);
    }
    if (reader->result != GW_OK) {
        return;
    }
    gw_pool *pool = &space->pools[kind];
    gw_thing_index *index = &space->indices[kind];
    kind_load load = {space, kind, reader};
    if (reader->is_checkpoint) {
        gw_pool_rewind(pool, reader, &(pool_watcher){dismiss, admit, &load});
        if (pool->ever_used) {
            gw_read_words(reader, index->changed, bit_words(pool->ever_used));
        }
    } else {
        gw_pool_load(pool, reader);
        for (uint32_t slot = 0;
             slot < max_u(pool->extent, index->slot_limit) && reader->result == GW_OK; slot++) {
            index->proxies[slot].first_rider = 0;
            admit(&load, slot);
        }
    }
    gw_space_recount_stops(space, kind);
}

/* Version 1 had parts and targets alone, and no log, so every reader finds that all has changed. */
static void load_version1(gw_space *space, gw_reader *reader)
{
    space->config.seed = gw_read_u32(reader);
    gw_read_u32(reader); /* A count of changes to parts, which the log replaces. */
    for (gw_change_log *log = space->surface_log; log <= space->body_log; log++) {
        log->epoch = 2;
        log->is_read = 1;
        log->is_incomplete = log->vacancy_count = 0;
    }
    for (size_t i = 0; i < STORED_KINDS && reader->result == GW_OK; i++) {
        gw_reader blank = {.version = 1, .is_blank = true};
        bool was_stored = load_order[i] == GW_THING_PART || load_order[i] == GW_THING_TARGET;
        load_kind(space, load_order[i], was_stored ? reader : &blank);
    }
}

static void load_space(void *object, gw_reader *reader)
{
    gw_space *space = object;
    space->surface_edits++;
    space->restores++;
    if (reader->version == 1) {
        load_version1(space, reader);
        return;
    }
    gw_space_read_identity(space, reader);
    space->config.seed = gw_read_u32(reader);
    load_log(space->surface_log, reader);
    load_log(space->body_log, reader);
    for (size_t i = 0; i < STORED_KINDS && reader->result == GW_OK; i++) {
        load_kind(space, load_order[i], reader);
    }
}

const gw_section_type gw_space_section = {GW_TAG('S', 'P', 'C', 'E'), 2, save_space, load_space};
