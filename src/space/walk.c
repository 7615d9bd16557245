/* Which things a query sees, and the walk of the broad phase that finds them. */
#include "space/internal.h"

/* A walk takes the targets that go by their owners for more kinds: this plus the owner's. */
#define RIDERS GW_THING_KINDS

void gw_space_note_kinds(gw_space *space)
{
    for (uint32_t stops = 0; stops <= MECHANICS_STOPS; stops++) {
        uint32_t live = space->target_owner_kinds && !stops ? KIND_BIT(GW_THING_TARGET) : 0;
        for (uint32_t kind = 0; kind < GW_THING_KINDS; kind++) {
            const gw_thing_index *index = &space->indices[kind];
            bool may_stop = !stops || stops & (index->default_stops | index->own_stops_seen);
            live |= (uint32_t)(index->tree.count && may_stop) << kind;
        }
        space->live_kinds[stops] = (uint8_t)live;
    }
}

void gw_query_things_along(const gw_query *query, const gw_swept_box *region, uint32_t kinds,
                           gw_thing_walk *walk)
{
    walk->query = query;
    walk->region = *region;
    walk->takes_swept = false;
    walk->kind = GW_THING_NONE;
    walk->kinds_left = kinds;
    walk->rider = 0;
    walk->tree.found = 0;
    if (kinds & KIND_BIT(GW_THING_TARGET)) {
        walk->kinds_left |= query->space->target_owner_kinds << RIDERS;
    }
}

void gw_query_things(const gw_query *query, gw_box box, gw_thing_walk *walk)
{
    gw_swept_box region = swept_box(box, v3(0, 0, 0));
    gw_query_things_along(query, &region, query_live_kinds(query), walk);
}

GW_FORCE_INLINE bool sees(const gw_thing_walk *walk, gw_thing thing)
{
    const gw_query *query = walk->query;
    const gw_proxy *proxy = space_proxy(query->space, thing);
    const gw_box *bounds = walk->takes_swept ? &proxy->swept : &proxy->bounds;
    return box_overlaps_at_once(*bounds, walk->region.bounds) &&
           (!query->stops || query->stops & space_stops(query->space, thing)) &&
           !same_thing(thing, query->ignore[0]) && !same_thing(thing, query->ignore[1]);
}

static bool next_rider(gw_thing_walk *walk, gw_thing *thing)
{
    const gw_space *space = walk->query->space;
    const gw_thing_index *owners = &space->indices[walk->kind - RIDERS];
    for (uint32_t slot;;) {
        while (!walk->rider) {
            if (!broad_walk_next(&walk->tree, &owners->tree, &walk->region, &slot)) {
                return false;
            }
            walk->rider = owners->proxies[slot].first_rider;
        }
        slot = walk->rider - 1;
        *thing = thing_at(space, GW_THING_TARGET, slot);
        walk->rider = space_proxy(space, *thing)->next_rider;
        if (sees(walk, *thing) && goes_by_owner(pool_at(&space->pools[GW_THING_TARGET], slot))) {
            return true;
        }
    }
}

static bool next_of_kind(gw_thing_walk *walk, gw_thing *thing)
{
    if (walk->kind >= RIDERS) {
        return next_rider(walk, thing);
    }
    const gw_space *space = walk->query->space;
    const gw_broad_phase *tree = &space->indices[walk->kind].tree;
    for (uint32_t slot; broad_walk_next(&walk->tree, tree, &walk->region, &slot);) {
        *thing = thing_at(space, walk->kind, slot);
        if (sees(walk, *thing)) {
            return true;
        }
    }
    return false;
}

bool gw_things_next(gw_thing_walk *walk, gw_thing *thing)
{
    if (walk->query->only) {
        *thing = *walk->query->only;
        bool is_due = walk->kinds_left & KIND_BIT(thing->kind);
        walk->kinds_left = 0;
        return is_due && sees(walk, *thing);
    }
    while (walk->kind == GW_THING_NONE || !next_of_kind(walk, thing)) {
        if (!walk->kinds_left) {
            return false;
        }
        walk->kind = first_lane(walk->kinds_left);
        walk->kinds_left ^= KIND_BIT(walk->kind);
        uint32_t filed_as = walk->kind >= RIDERS ? walk->kind - RIDERS : walk->kind;
        gw_broad_walk_begin(&walk->tree, &walk->query->space->indices[filed_as].tree,
                            &walk->region);
    }
    return true;
}

gw_query gw_query_within(const gw_query *query, gw_box box)
{
    gw_query movable = *query;
    gw_query still = *query;
    movable.kinds = kinds_of(query) & ~STATIC_KINDS;
    still.kinds = kinds_of(query) & STATIC_KINDS;
    if (!movable.kinds || !still.kinds) {
        return *query;
    }
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&movable, box, &walk);
    return gw_things_next(&walk, &thing) ? *query : still;
}

bool gw_thing_wins_tie(const gw_space *space, gw_thing a, gw_thing b)
{
    if (a.kind != b.kind) {
        return b.kind != GW_THING_NONE &&
               (a.kind == GW_THING_TILE || (b.kind != GW_THING_TILE && a.kind < b.kind));
    }
    if (a.kind == GW_THING_TILE) {
        return join_words(space_placement(space, a)->key) <
               join_words(space_placement(space, b)->key);
    }
    return slot_of(a.id) < slot_of(b.id);
}

uint64_t gw_query_signature(const gw_query *query, gw_box box)
{
    uint64_t sum = 0;
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(query, box, &walk); gw_things_next(&walk, &thing);) {
        const gw_placement *at = space_placement(query->space, thing);
        gw_writer digest = {.hashing = true};
        gw_write_words(&digest, &at->pose, sizeof at->pose / sizeof(uint32_t));
        gw_write_words(&digest, at->fingerprint, 2);
        gw_write_u32(&digest, thing.kind);
        gw_write_u64(&digest, thing.kind == GW_THING_TILE ? join_words(at->key) : thing.id);
        sum += gw_writer_hash(&digest);
    }
    return sum;
}

void gw_visit_targets(const gw_space *space, gw_box box, gw_target_visitor *visit, void *context)
{
    const gw_pool *targets = &space->pools[GW_THING_TARGET];
    gw_query query = {.space = space, .kinds = KIND_BIT(GW_THING_TARGET)};
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&query, box, &walk); gw_things_next(&walk, &thing);) {
        const gw_target *target = pool_at(targets, slot_of(thing.id));
        visit(context, thing.id, target->pose.position, pool_params_at(targets, slot_of(thing.id)));
    }
}
