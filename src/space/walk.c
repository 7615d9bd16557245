/* Which things a query sees, and the walk of the broad phase that finds them. */
#include "space/internal.h"

static uint32_t kinds_of(const gw_query *query)
{
    return query->kinds ? query->kinds : query->stops ? SOLID_KINDS : SURFACE_KINDS;
}

bool gw_query_sees_level(const gw_query *query)
{
    return query->space->level && kinds_of(query) & STATIC_KINDS;
}

uint32_t gw_query_live_kinds(const gw_query *query)
{
    uint32_t live = 0;
    for (uint32_t left = kinds_of(query) & ~KIND_BIT(GW_THING_NONE); left; left &= left - 1) {
        uint32_t kind = first_lane(left);
        const gw_thing_index *index = &query->space->indices[kind];
        bool may_stop =
            !query->stops || query->stops & (index->default_stops | index->own_stops_seen);
        live |= (uint32_t)(index->tree.root && may_stop) << kind;
    }
    return live;
}

void gw_query_things_along(const gw_query *query, const gw_swept_box *region, uint32_t kinds,
                           gw_thing_walk *walk)
{
    walk->query = query;
    walk->region = *region;
    walk->takes_swept = false;
    walk->kind = GW_THING_NONE;
    walk->kinds_left = kinds;
    walk->tree.start = walk->tree.depth = 0;
}

void gw_query_things(const gw_query *query, gw_box box, gw_thing_walk *walk)
{
    gw_swept_box region = swept_box(box, v3(0, 0, 0));
    gw_query_things_along(query, &region, gw_query_live_kinds(query), walk);
}

static bool sees(const gw_thing_walk *walk, gw_thing thing)
{
    const gw_query *query = walk->query;
    const gw_proxy *proxy = space_proxy(query->space, thing);
    return box_overlaps(walk->region.bounds, walk->takes_swept ? proxy->swept : proxy->bounds) &&
           (!query->stops || query->stops & space_stops(query->space, thing)) &&
           !same_thing(thing, query->ignore[0]) && !same_thing(thing, query->ignore[1]);
}

bool gw_things_next(gw_thing_walk *walk, gw_thing *thing)
{
    const gw_space *space = walk->query->space;
    for (;;) {
        uint32_t slot;
        while (gw_broad_walk_next(&walk->tree, &space->indices[walk->kind].tree, &walk->region,
                                  &slot)) {
            *thing = thing_at(space, walk->kind, slot);
            if (sees(walk, *thing)) {
                return true;
            }
        }
        if (!walk->kinds_left) {
            return false;
        }
        walk->kind = first_lane(walk->kinds_left);
        walk->kinds_left ^= KIND_BIT(walk->kind);
        broad_walk_begin(&walk->tree, &space->indices[walk->kind].tree);
    }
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
