/* Lightning and fire know only targets, so each character and body has one that follows it. */
#include "base/error.h"
#include "world/world.h"

#include "base/memory.h"
#include <string.h>

typedef struct stand_in {
    uint32_t owner;
    gw_target_id target;
} stand_in;
typedef struct stand_in_table {
    stand_in *at;
    uint32_t extent;
} stand_in_table;
struct gw_owned_targets {
    stand_in_table characters, bodies;
    uint32_t bodies_are_linked;
};

static void release(gw_world *world, stand_in_table *table, uint32_t slot)
{
    gw_target_remove(world->space, table->at[slot].target, NULL);
    table->at[slot] = (stand_in){0};
    while (table->extent && !table->at[table->extent - 1].owner) {
        table->extent--;
    }
}

/* Releases the entries from `first` up to `end`. */
static void release_range(gw_world *world, stand_in_table *table, uint32_t first, uint32_t end)
{
    for (uint32_t slot = first; slot < min_u(end, table->extent); slot++) {
        if (table->at[slot].owner) {
            release(world, table, slot);
        }
    }
}

/* An owner keeps its entry when the game removes its target, and so stays without one. */
static gw_result follow(gw_world *world, stand_in_table *table, uint32_t owner, gw_vec3 center,
                        float radius, gw_error *error)
{
    uint32_t slot = slot_of(owner);
    if (table->at[slot].owner == owner) {
        gw_target_set_position(world->space, table->at[slot].target, center, NULL);
        return GW_OK;
    }
    release_range(world, table, slot, slot + 1);
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    params.radius = min_f(radius, 50.0f);
    GW_TRY(gw_target_add(world->space, &params, center, &table->at[slot].target, error));
    table->at[slot].owner = owner;
    table->extent = max_u(table->extent, slot + 1);
    return GW_OK;
}

static gw_result follow_character(gw_world *world, const gw_character_view *view, gw_error *error)
{
    gw_vec3 chest = v3(view->feet.x, view->feet.y + view->height / 2, view->feet.z);
    return follow(world, &world->owned_targets->characters, view->id, chest, view->radius, error);
}

static gw_result follow_body(gw_world *world, gw_body_id body, gw_error *error)
{
    gw_body_place place;
    if (!gw_hole_find_body(world->hole, body, &place)) {
        return gw_fail(error, GW_ERROR_STALE, "body", "%u is gone, or never was", body);
    }
    float radius = (place.half_extent.x + place.half_extent.y + place.half_extent.z) / 3;
    return follow(world, &world->owned_targets->bodies, body, place.pose.position, radius, error);
}

/* Each of these returns how many were left without a target. */
static uint32_t follow_characters(gw_world *world)
{
    uint32_t missed = 0;
    uint32_t next_slot = 0;
    gw_character_view view;
    for (uint32_t cursor = 0; world->rules.characters_are_targets &&
                              gw_jump_next_character(world->jump, &cursor, &view);) {
        release_range(world, &world->owned_targets->characters, next_slot, slot_of(view.id));
        missed += follow_character(world, &view, NULL) == GW_ERROR_FULL;
        next_slot = slot_of(view.id) + 1;
    }
    release_range(world, &world->owned_targets->characters, next_slot, UINT32_MAX);
    return missed;
}

static uint32_t follow_changed_bodies(gw_world *world)
{
    uint32_t missed = 0;
    uint32_t count;
    const gw_body_change *changes = gw_hole_body_changes(world->hole, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slot_of(changes[i].body);
        gw_result result = follow_body(world, changes[i].body, NULL);
        missed += result == GW_ERROR_FULL;
        gw_body_place unused;
        if (result == GW_ERROR_STALE &&
            !gw_hole_find_body(world->hole, world->owned_targets->bodies.at[slot].owner, &unused)) {
            release_range(world, &world->owned_targets->bodies, slot, slot + 1);
        }
    }
    return missed;
}

static uint32_t follow_bodies(gw_world *world)
{
    if (!world->rules.bodies_are_targets) {
        world->owned_targets->bodies_are_linked = 0;
        release_range(world, &world->owned_targets->bodies, 0, UINT32_MAX);
        return 0;
    }
    uint32_t missed = follow_changed_bodies(world);
    if (!world->owned_targets->bodies_are_linked) {
        missed = 0;
        for (uint32_t cursor = 0, body; (body = gw_hole_next_body(world->hole, &cursor)) != 0;) {
            missed += follow_body(world, body, NULL) == GW_ERROR_FULL;
        }
    }
    world->owned_targets->bodies_are_linked = missed == 0;
    return missed;
}

static void follow_all(gw_world *world)
{
    uint32_t missed = world->jump ? follow_characters(world) : 0;
    missed += world->hole ? follow_bodies(world) : 0;
    report_full(world, GW_CAPACITY_TARGETS, missed);
}

static gw_result give_target(const gw_world *world, const stand_in *entry, const char *field,
                             gw_target_id *target, gw_error *error)
{
    if (!pool_has(&world->space->targets, entry->target)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, field, "has had its target removed");
    }
    *target = entry->target;
    return GW_OK;
}

gw_result gw_world_character_target(gw_world *world, gw_character_id character,
                                    gw_target_id *target, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(target);
    gw_character_view view;
    if (!gw_jump_find_character(world->jump, character, &view)) {
        return gw_fail(error, GW_ERROR_STALE, "character", "%u is gone, or never was", character);
    }
    if (!world->rules.characters_are_targets) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "characters_are_targets", "is off");
    }
    const stand_in *entry = &world->owned_targets->characters.at[slot_of(character)];
    if (entry->owner != character) {
        GW_TRY(follow_character(world, &view, error));
    }
    return give_target(world, entry, "character", target, error);
}

gw_result gw_world_body_target(gw_world *world, gw_body_id body, gw_target_id *target,
                               gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(target);
    gw_body_place unused;
    if (!gw_hole_find_body(world->hole, body, &unused)) {
        return gw_fail(error, GW_ERROR_STALE, "body", "%u is gone, or never was", body);
    }
    if (!world->rules.bodies_are_targets) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "bodies_are_targets", "is off");
    }
    const stand_in *entry = &world->owned_targets->bodies.at[slot_of(body)];
    if (entry->owner != body) {
        GW_TRY(follow_body(world, body, error));
    }
    return give_target(world, entry, "body", target, error);
}

static void save(const void *object, gw_writer *writer)
{
    const gw_world *world = object;
    gw_write_u32(writer, world->owned_targets->bodies_are_linked);
    gw_write_array(writer, world->owned_targets->characters.at,
                   world->owned_targets->characters.extent, sizeof(stand_in));
    gw_write_array(writer, world->owned_targets->bodies.at, world->owned_targets->bodies.extent,
                   sizeof(stand_in));
}

static void load_table(stand_in_table *table, gw_reader *reader, uint32_t capacity,
                       const char *field)
{
    memset(table->at, 0, table->extent * sizeof(stand_in));
    table->extent = gw_read_array(reader, table->at, capacity, sizeof(stand_in), field);
}

static void load(void *object, gw_reader *reader)
{
    gw_world *world = object;
    world->owned_targets->bodies_are_linked = gw_read_u32(reader);
    load_table(&world->owned_targets->characters, reader, world->space->config.max_characters,
               "max_characters");
    load_table(&world->owned_targets->bodies, reader, world->space->config.max_bodies,
               "max_bodies");
}

static gw_result create(gw_world *world, gw_error *error)
{
    const gw_config *config = &world->space->config;
    struct gw_owned_targets *made = gw_allocate(
        &world->space->allocator,
        sizeof *made + (config->max_characters + config->max_bodies) * sizeof(stand_in), 1);
    world->owned_targets = made;
    if (!made) {
        return gw_fail_memory(error);
    }
    made->characters.at = (stand_in *)(made + 1);
    made->bodies.at = made->characters.at + config->max_characters;
    return GW_OK;
}

static void destroy(gw_world *world)
{
    gw_release(&world->space->allocator, world->owned_targets);
}

const gw_rule_type gw_owned_targets_rule = {.section = {GW_TAG('O', 'W', 'N', 'D'), 1, save, load},
                                            .create = create,
                                            .destroy = destroy,
                                            .act[GW_AFTER_MOTION] = follow_all};
