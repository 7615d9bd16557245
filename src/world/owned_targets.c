/* Lightning and fire know only targets, so each character and body gets one that has its shape. */
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#include <string.h>

/* An owner keeps its link when the game removes its target, and so stays without one. */
typedef struct target_link {
    uint32_t owner;
    gw_target_id target;
} target_link;

typedef struct link_table {
    uint32_t kind;
    target_link *at; /* By the owner's slot. */
    uint32_t extent; /* No link from here on is in use. */
} link_table;

struct gw_owned_targets {
    link_table characters, bodies;
    uint32_t bodies_are_linked; /* Every body has its link, so only new ones need a look. */
};

/* What a game reads as the target's `radius`, and the sphere that it is once given another shape.
 */
static float nominal_radius(const gw_space *space, gw_thing owner)
{
    const gw_body_params *params = pool_params_at(&space->pools[owner.kind], slot_of(owner.id));
    gw_vec3 half = v3_scale(params->extent, 0.5f);
    return min_f(owner.kind == GW_THING_BODY ? (half.x + half.y + half.z) / 3 : half.x, 50.0f);
}

static gw_result link_owner(gw_space *space, link_table *table, uint32_t id, gw_error *error)
{
    target_link *link = &table->at[slot_of(id)];
    if (link->owner == id) {
        return GW_OK;
    }
    gw_thing owner = thing_of(table->kind, id);
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    params.radius = nominal_radius(space, owner);
    GW_TRY(gw_target_add(space, &params, v3(0, 0, 0), &link->target, error));
    link->owner = id;
    table->extent = max_u(table->extent, slot_of(id) + 1);
    return gw_target_attach(space, link->target, owner, 1, error);
}

static void unlink_all(gw_space *space, link_table *table)
{
    for (; table->extent; table->extent--) {
        target_link *link = &table->at[table->extent - 1];
        if (space_has(space, thing_of(table->kind, link->owner))) {
            gw_target_remove(space, link->target, NULL);
        }
        *link = (target_link){0};
    }
}

/* Returns how many were left without a target. */
static uint32_t link_all(gw_space *space, link_table *table)
{
    const gw_pool *owners = &space->pools[table->kind];
    uint32_t missed = 0;
    for (uint32_t slot = 0; slot < owners->extent; slot++) {
        uint32_t owner = pool_id_at(owners, slot);
        missed += owner && table->at[slot].owner != owner &&
                  link_owner(space, table, owner, NULL) != GW_OK;
    }
    return missed;
}

static uint32_t link_bodies(gw_world *world)
{
    struct gw_owned_targets *state = world->owned_targets;
    uint32_t missed = state->bodies_are_linked ? 0 : link_all(world->space, &state->bodies);
    gw_change change;
    for (uint32_t cursor = 0; state->bodies_are_linked &&
                              gw_changes_next(&world->changes, GW_THING_BODY, &cursor, &change);) {
        missed += !change.is_vacancy &&
                  link_owner(world->space, &state->bodies, change.thing.id, NULL) != GW_OK;
    }
    state->bodies_are_linked = missed == 0;
    return missed;
}

static void give_targets(gw_world *world)
{
    struct gw_owned_targets *state = world->owned_targets;
    uint32_t missed = 0;
    if (world->rules.characters_are_targets) {
        missed += link_all(world->space, &state->characters);
    } else {
        unlink_all(world->space, &state->characters);
    }
    if (world->rules.bodies_are_targets) {
        missed += link_bodies(world);
    } else {
        unlink_all(world->space, &state->bodies);
        state->bodies_are_linked = 0;
    }
    report_full(world, GW_CAPACITY_TARGETS, missed);
}

static gw_result find_target(gw_world *world, gw_thing owner, gw_target_id *target, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(target);
    bool is_body = owner.kind == GW_THING_BODY;
    const char *field = is_body ? "body" : "character";
    GW_TRY(gw_thing_check(world->space, owner, field, error));
    if (!(is_body ? world->rules.bodies_are_targets : world->rules.characters_are_targets)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND,
                       is_body ? "bodies_are_targets" : "characters_are_targets", "is off");
    }
    link_table *table = is_body ? &world->owned_targets->bodies : &world->owned_targets->characters;
    GW_TRY(link_owner(world->space, table, owner.id, error));
    gw_target_id linked = table->at[slot_of(owner.id)].target;
    if (!space_has(world->space, thing_of(GW_THING_TARGET, linked))) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, field, "has had its target removed");
    }
    *target = linked;
    return GW_OK;
}

gw_result gw_world_character_target(gw_world *world, gw_character_id character,
                                    gw_target_id *target, gw_error *error)
{
    return find_target(world, thing_of(GW_THING_CHARACTER, character), target, error);
}

gw_result gw_world_body_target(gw_world *world, gw_body_id body, gw_target_id *target,
                               gw_error *error)
{
    return find_target(world, thing_of(GW_THING_BODY, body), target, error);
}

static void save(const void *object, gw_writer *writer)
{
    const struct gw_owned_targets *state = ((const gw_world *)object)->owned_targets;
    gw_write_u32(writer, state->bodies_are_linked);
    gw_write_array(writer, state->characters.at, state->characters.extent, sizeof(target_link));
    gw_write_array(writer, state->bodies.at, state->bodies.extent, sizeof(target_link));
}

/* In version 1 the world moved each target itself, and every one was a sphere. */
static void attach_version1(gw_space *space, const link_table *table)
{
    for (uint32_t slot = 0; slot < table->extent; slot++) {
        const target_link *link = &table->at[slot];
        gw_thing owner = thing_of(table->kind, link->owner);
        gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
        if (gw_target_get_params(space, link->target, &params, NULL) != GW_OK) {
            continue;
        }
        if (!space_has(space, owner)) {
            gw_target_remove(space, link->target, NULL);
            continue;
        }
        gw_target_attach(space, link->target, owner, 1, NULL);
        gw_target_attach(space, link->target, owner, params.radius == nominal_radius(space, owner),
                         NULL);
    }
}

static void load_table(gw_space *space, link_table *table, gw_reader *reader)
{
    bool is_bodies = table->kind == GW_THING_BODY;
    memset(table->at, 0, table->extent * sizeof(target_link));
    table->extent = gw_read_array(
        reader, table->at, is_bodies ? space->config.max_bodies : space->config.max_characters,
        sizeof(target_link), is_bodies ? "max_bodies" : "max_characters");
    if (reader->version == 1) {
        attach_version1(space, table);
    }
}

static void load(void *object, gw_reader *reader)
{
    gw_world *world = object;
    struct gw_owned_targets *state = world->owned_targets;
    /* Version 1 kept no log of the bodies that were new. */
    state->bodies_are_linked = gw_read_u32(reader) && reader->version > 1;
    load_table(world->space, &state->characters, reader);
    load_table(world->space, &state->bodies, reader);
}

static gw_result create(gw_world *world, gw_error *error)
{
    const gw_config *config = &world->space->config;
    size_t links = (size_t)config->max_characters + config->max_bodies;
    struct gw_owned_targets *state =
        gw_allocate(&world->space->allocator, sizeof *state + links * sizeof(target_link), 1);
    if (!state) {
        return gw_fail_memory(error);
    }
    state->characters = (link_table){GW_THING_CHARACTER, (target_link *)(state + 1), 0};
    state->bodies = (link_table){GW_THING_BODY, state->characters.at + config->max_characters, 0};
    world->owned_targets = state;
    return GW_OK;
}

static void destroy(gw_world *world)
{
    gw_release(&world->space->allocator, world->owned_targets);
}

const gw_rule_type gw_owned_targets_rule = {
    .section = {GW_TAG('O', 'W', 'N', 'D'), 2, save, load},
    .create = create,
    .destroy = destroy,
    .act[GW_AFTER_MOTION] = give_targets,
};
