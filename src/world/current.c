/*
 * Current in water and metal. A strike asks the fire system for the conducting patches that are
 * joined to it, and they stay live for a while. Each current shocks a target once: at the strike,
 * or when the target steps into it.
 */
#include "world/current.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "world/touch.h"

#include <string.h>

/* Live ground is searched for targets this many times a second. */
#define SEARCH_RATE 20u

/* In metres. */
#define PATCH_REACH 0.36f /* From the middle of a patch to its corner. */
#define TOUCH_HEIGHT 0.2f /* A shape that is higher off the surface does not touch it. */
#define PROBE_DEPTH 4.0f  /* A shape's point nearest to one this far under a patch is its foot. */

bool gw_live_patch_place(const gw_space *space, const gw_live_patch *patch, gw_live_patch *placed)
{
    *placed = *patch;
    const gw_pose *pose = space_part_pose(space, patch->part);
    if (pose) {
        placed->point = pose_to_world(pose, patch->point);
        placed->hover = pose_to_world(pose, patch->hover);
        placed->normal = quat_rotate(pose->rotation, patch->normal);
    }
    return pose || !patch->part;
}

bool gw_patch_is_at(const gw_space *space, gw_vec3 hover, gw_vec3 point)
{
    const gw_thing nothing = {0};
    return v3_distance_sq(hover, point) <= PATCH_REACH * PATCH_REACH &&
           gw_things_see(space, nothing, hover, nothing, point);
}

static gw_live_patch live_patch_of(const gw_space *space, const gw_conductor *found)
{
    surface_spot local = gw_spot_to_local(space, &found->spot);
    return (gw_live_patch){local.point, local.normal, local.hover, local.part, found->parent};
}

static void find_bounds(const gw_space *space, gw_current_record *record,
                        const gw_live_patch *patches)
{
    bool is_first = true;
    for (uint32_t i = 0; i < record->patch_count; i++) {
        gw_live_patch placed;
        if (gw_live_patch_place(space, &patches[i], &placed)) {
            gw_box here = {placed.point, placed.point};
            record->bounds = is_first ? here : box_union(record->bounds, here);
            is_first = false;
        }
    }
}

/* Drops the currents whose time is up, and closes the gaps that they leave. */
static void drop_expired(gw_current *state)
{
    uint32_t kept = 0;
    uint32_t first = 0;
    state->patch_count = 0;
    for (uint32_t i = 0; i < state->record_count; i++) {
        gw_current_record record = state->records[i];
        if (record.age < record.life) {
            if (first != state->patch_count) {
                memmove(state->patches + state->patch_count, state->patches + first,
                        record.patch_count * sizeof *state->patches);
            }
            state->patch_count += record.patch_count;
            state->records[kept++] = record;
        }
        first += record.patch_count;
    }
    state->record_count = kept;
    if (!kept) {
        memset(state->shocks, 0, state->shock_extent * sizeof *state->shocks);
        state->shock_extent = state->last_serial = 0;
    }
}

static void mark_shocked(gw_current *state, gw_target_id target, uint32_t serial)
{
    state->shocks[slot_of(target)] = (gw_shock){target, serial};
    state->shock_extent = max_u(state->shock_extent, slot_of(target) + 1);
}

static bool may_shock(const gw_world *world, const gw_current_record *record, gw_target_id target)
{
    const gw_shock *last = &world->current->shocks[slot_of(target)];
    const gw_target_params *params =
        pool_params_at(&world->space->pools[GW_THING_TARGET], slot_of(target));
    return (params->team & record->teams) &&
           (last->target != target || last->serial < record->serial);
}

static bool touches_patch(const gw_space *space, gw_thing target, const gw_live_patch *patch)
{
    gw_vec3 nearest;
    gw_capsule middle = {patch->point, patch->point, 0.0f};
    if (gw_thing_distance(space, target, &middle, GW_SHOCK_REACH, &nearest) > GW_SHOCK_REACH) {
        return false;
    }
    gw_vec3 foot =
        gw_thing_nearest(space, target, v3_mad(patch->point, patch->normal, -PROBE_DEPTH));
    gw_vec3 offset = v3_sub(foot, patch->point);
    float height = v3_dot(offset, patch->normal);
    bool is_over = v3_length_sq(offset) - height * height <= PATCH_REACH * PATCH_REACH;
    /* One that wades has its foot under the surface. */
    return (height < -TOUCH_HEIGHT || (is_over && height <= TOUCH_HEIGHT)) &&
           gw_things_see(space, target, gw_thing_sight_point(space, target, nearest),
                         thing_of(GW_THING_NONE, 0), patch->hover);
}

/* The next target in the walk that the current may shock and has not yet touched, or 0. */
static gw_target_id next_victim(const gw_world *world, const gw_current_record *record,
                                gw_thing_walk *walk)
{
    for (gw_thing thing; gw_things_next(walk, &thing);) {
        if (may_shock(world, record, thing.id) &&
            !bit_at(world->current->touched, slot_of(thing.id))) {
            return thing.id;
        }
    }
    return 0;
}

static void shock_targets(gw_world *world, const gw_current_record *record,
                          const gw_live_patch *patches, float offset)
{
    const gw_space *space = world->space;
    uint32_t *touched = world->current->touched;
    gw_query targets = {.space = space, .kinds = KIND_BIT(GW_THING_TARGET)};
    gw_thing_walk walk;
    gw_query_things(&targets, box_grow(record->bounds, GW_SHOCK_REACH), &walk);
    if (!next_victim(world, record, &walk)) {
        return;
    }
    for (uint32_t i = 0; i < record->patch_count; i++) {
        gw_live_patch patch;
        if (!gw_live_patch_place(space, &patches[i], &patch)) {
            continue;
        }
        gw_query_things(&targets, box_around(patch.point, GW_SHOCK_REACH), &walk);
        for (gw_target_id id; (id = next_victim(world, record, &walk)) != 0;) {
            put_bit(touched, slot_of(id),
                    touches_patch(space, thing_of(GW_THING_TARGET, id), &patch));
        }
    }
    for (uint32_t slot = 0; next_bit(touched, space->pools[GW_THING_TARGET].extent, &slot);
         slot++) {
        gw_target_id id = pool_id_at(&space->pools[GW_THING_TARGET], slot);
        put_bit(touched, slot, false);
        mark_shocked(world->current, id, record->serial);
        gw_world_emit(world, &(gw_event){.type = GW_EVENT_DAMAGE,
                                         .offset = offset,
                                         .source = record->chain,
                                         .subject = id,
                                         .index = GW_CAUSE_CURRENT,
                                         .amount = record->damage,
                                         .position = *space_target_position(space, id)});
    }
}

/* The current of this chain that already runs through `point`, or NULL. */
static const gw_current_record *current_through(const gw_world *world, gw_chain_id chain,
                                                gw_vec3 point)
{
    const gw_current *state = world->current;
    const gw_live_patch *patches = state->patches;
    for (uint32_t i = 0; chain && i < state->record_count; i++) {
        const gw_current_record *record = &state->records[i];
        for (uint32_t k = 0; record->chain == chain && k < record->patch_count; k++) {
            gw_live_patch patch;
            if (gw_live_patch_place(world->space, &patches[k], &patch) &&
                gw_patch_is_at(world->space, patch.hover, point)) {
                return record;
            }
        }
        patches += record->patch_count;
    }
    return NULL;
}

bool gw_current_is_in(const gw_world *world, gw_box box, uint32_t teams)
{
    const gw_current *state = world->current;
    const gw_live_patch *patches = state->patches;
    box = box_grow(box, GW_SHOCK_REACH);
    for (uint32_t i = 0; i < state->record_count; i++) {
        const gw_current_record *record = &state->records[i];
        bool is_near = (record->teams & teams) && box_overlaps(record->bounds, box);
        for (uint32_t k = 0; is_near && k < record->patch_count; k++) {
            gw_live_patch patch;
            if (gw_live_patch_place(world->space, &patches[k], &patch) &&
                box_overlaps(box, (gw_box){patch.point, patch.point})) {
                return true;
            }
        }
        patches += record->patch_count;
    }
    return false;
}

void gw_current_start(gw_world *world, const gw_strike *strike, const gw_conductor *found,
                      uint32_t count)
{
    gw_current *state = world->current;
    const gw_config *config = &world->space->config;
    if (current_through(world, strike->chain, found[0].spot.hover)) {
        return;
    }
    if (count >= min_u(config->max_live_patches, MAX_SEARCH_NODES)) {
        count = min_u(count, config->max_live_patches);
        report_full(world, GW_CAPACITY_LIVE_PATCHES, 1);
    }
    /* The oldest currents make room: they have shocked whoever stood in them. */
    while (state->record_count == config->max_bolts ||
           state->patch_count + count > config->max_live_patches) {
        state->records[0].life = 0;
        drop_expired(state);
    }
    gw_current_record *record = &state->records[state->record_count++];
    gw_live_patch *patches = state->patches + state->patch_count;
    *record = (gw_current_record){
        .serial = ++state->last_serial,
        .chain = strike->chain,
        .teams = strike->teams,
        .damage = strike->chain ? strike->damage : world->rules.current_damage,
        .life = max_u(space_ticks(world->space, world->rules.current_duration), 2),
        .patch_count = count};
    state->patch_count += count;
    for (uint32_t i = 0; i < count; i++) {
        patches[i] = live_patch_of(world->space, &found[i]);
        record->rides |= found[i].spot.part != 0;
    }
    find_bounds(world->space, record, patches);
    gw_world_emit(world, &(gw_event){.type = GW_EVENT_CURRENT,
                                     .offset = strike->offset,
                                     .source = strike->chain,
                                     .duration = world->rules.current_duration,
                                     .position = found[0].spot.point});
    /* The target of a hop has had that hop's damage. */
    if (strike->chain && strike->target) {
        mark_shocked(state, strike->target, record->serial);
    }
    shock_targets(world, record, patches, strike->offset);
}

static void step_currents(gw_world *world)
{
    gw_current *state = world->current;
    if (!state->record_count) {
        return;
    }
    for (uint32_t i = 0; i < state->record_count; i++) {
        state->records[i].age++;
    }
    drop_expired(state);
    uint32_t interval = max_u(world->space->config.tick_rate / SEARCH_RATE, 1);
    const gw_live_patch *patches = state->patches;
    for (uint32_t i = 0; i < state->record_count; i++) {
        gw_current_record *record = &state->records[i];
        if (record->rides) {
            find_bounds(world->space, record, patches);
        }
        if (record->age % interval == 0) {
            shock_targets(world, record, patches, 0.0f);
        }
        patches += record->patch_count;
    }
}

static gw_result create(gw_world *world, gw_error *error)
{
    const gw_allocator *allocator = &world->space->allocator;
    const gw_config *config = &world->space->config;
    gw_current *state = world->current = gw_allocate(allocator, 1, sizeof *state);
    if (!state) {
        return gw_fail_memory(error);
    }
    state->records = gw_allocate(allocator, config->max_bolts, sizeof *state->records);
    state->patches = gw_allocate(allocator, config->max_live_patches, sizeof *state->patches);
    state->shocks = gw_allocate(allocator, config->max_targets, sizeof *state->shocks);
    state->touched = gw_allocate(allocator, bit_words(config->max_targets), sizeof(uint32_t));
    gw_lightning_set_strike_listener(world->lightning, gw_strike_apply, world);
    bool complete = state->records && state->patches && state->shocks && state->touched;
    return complete ? GW_OK : gw_fail_memory(error);
}

static void destroy(gw_world *world)
{
    gw_current *state = world->current;
    if (state) {
        void *const blocks[] = {state->records, state->patches, state->shocks, state->touched,
                                state};
        for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
            gw_release(&world->space->allocator, blocks[i]);
        }
    }
}

static void save(const void *object, gw_writer *writer)
{
    const gw_current *state = ((const gw_world *)object)->current;
    gw_write_u32(writer, state->last_serial);
    gw_write_array(writer, state->records, state->record_count, sizeof *state->records);
    gw_write_array(writer, state->patches, state->patch_count, sizeof *state->patches);
    gw_write_array(writer, state->shocks, state->shock_extent, sizeof *state->shocks);
}

static bool is_valid(const gw_current *state)
{
    const float far = 8.0f * GW_MAX_COORDINATE;
    uint32_t first = 0;
    for (uint32_t i = 0; i < state->record_count; i++) {
        const gw_current_record *record = &state->records[i];
        if (!record->patch_count || record->patch_count > state->patch_count - first ||
            record->age >= record->life || !(record->damage >= 0.0f && record->damage < INFINITY) ||
            !v3_within(record->bounds.min, far) || !v3_within(record->bounds.max, far)) {
            return false;
        }
        for (uint32_t k = 0; k < record->patch_count; k++) {
            const gw_live_patch *patch = &state->patches[first++];
            if ((patch->parent >= k && patch->parent != GW_NO_INDEX) ||
                !v3_within(patch->point, far) || !v3_within(patch->hover, far) ||
                !v3_within(patch->normal, 1.01f)) {
                return false;
            }
        }
    }
    return first == state->patch_count;
}

static void load(void *object, gw_reader *reader)
{
    gw_world *world = object;
    gw_current *state = world->current;
    const gw_config *config = &world->space->config;
    memset(state->shocks, 0, state->shock_extent * sizeof *state->shocks);
    state->last_serial = gw_read_u32(reader);
    state->record_count = gw_read_array(reader, state->records, config->max_bolts,
                                        sizeof *state->records, "max_bolts");
    state->patch_count = gw_read_array(reader, state->patches, config->max_live_patches,
                                       sizeof *state->patches, "max_live_patches");
    state->shock_extent = gw_read_array(reader, state->shocks, config->max_targets,
                                        sizeof *state->shocks, "max_targets");
    gw_read_check(reader, is_valid(state), "currents");
}

const gw_rule_type gw_current_rule = {
    .section = {GW_TAG('C', 'U', 'R', 'R'), 1, save, load},
    .needs = GW_SYSTEM_LIGHTNING | GW_SYSTEM_FIRE,
    .create = create,
    .destroy = destroy,
    .act = {[GW_AFTER_MOTION] = step_currents},
};
