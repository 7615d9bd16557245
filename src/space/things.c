/* What all solid things share: coming, moving and going, masks and user data. */
#include "space/internal.h"

#include <string.h>

gw_result gw_thing_check(const gw_space *space, gw_thing thing, const char *field, gw_error *error)
{
    GW_REQUIRE(space);
    if (thing.kind == GW_THING_NONE || thing.kind >= GW_THING_KINDS) {
        return gw_fail(error, GW_ERROR_INVALID, field, "has kind %u; it must be from 1 to %u",
                       thing.kind, GW_THING_KINDS - 1);
    }
    return gw_pool_check(&space->pools[thing.kind], thing.id, field, error);
}

/* A turning shape bulges past its two ends by at most its reach times 1 - cos(angle / 2). */
static gw_box swept_bounds(const gw_proxy *proxy, const gw_placement *at)
{
    if (memcmp(&at->before, &at->pose, sizeof at->pose) == 0) {
        return proxy->bounds;
    }
    gw_box local = gw_shape_bounds(&proxy->shape);
    float reach = v3_length(v3_max(local.max, v3_neg(local.min)));
    float bulge = reach * max_f(1 - fabsf(quat_dot(at->before.rotation, at->pose.rotation)), 0);
    return box_grow(box_union(proxy->bounds, gw_shape_bounds_at(&proxy->shape, &at->before)),
                    2 * bulge);
}

void gw_thing_reindex(gw_space *space, gw_thing thing)
{
    gw_proxy *proxy = space_proxy(space, thing);
    const gw_placement *at = space_placement(space, thing);
    proxy->bounds = gw_shape_bounds_at(&proxy->shape, &at->pose);
    proxy->swept = swept_bounds(proxy, at);
    index_thing(space, thing.kind, slot_of(thing.id), proxy->swept, last_motion(at));
}

void gw_thing_refresh(gw_space *space, gw_thing thing)
{
    gw_thing_reindex(space, thing);
    gw_riders_follow(space, thing);
}

void gw_thing_set_shape(gw_space *space, gw_thing thing, const gw_shape *shape)
{
    uint64_t fingerprint = shape->triangles ? shape->triangles->info.fingerprint
                           : shape->hulls   ? shape->hulls->fingerprint
                                            : 0;
    split_words(edit_placement(space, thing)->fingerprint, fingerprint);
    space_proxy(space, thing)->shape = *shape;
    gw_thing_refresh(space, thing);
}

gw_result gw_thing_add(gw_space *space, uint32_t kind, const void *params, const gw_shape *shape,
                       const gw_pose *pose, uint32_t *id, gw_error *error)
{
    GW_TRY(gw_space_reserve(space, kind, error));
    GW_TRY(gw_pool_check_room(&space->pools[kind], error));
    if (shape->triangles) {
        GW_TRY(gw_space_add_shape(space, shape->triangles, error));
    }
    GW_TRY(gw_pool_add(&space->pools[kind], params, id, error));
    gw_thing thing = thing_of(kind, *id);
    *edit_placement(space, thing) = (gw_placement){.pose = *pose, .before = *pose};
    space_proxy(space, thing)->first_rider = 0;
    gw_log_change(space, thing);
    gw_thing_set_shape(space, thing, shape);
    return GW_OK;
}

void gw_thing_move(gw_space *space, gw_thing thing, const gw_pose *pose)
{
    if (memcmp(&space_placement(space, thing)->pose, pose, sizeof *pose) == 0) {
        return;
    }
    gw_placement *at = edit_placement(space, thing);
    gw_log_change(space, thing);
    if (v3_distance(at->before.position, pose->position) >
        GW_TELEPORT_SPEED * space->tick_seconds) {
        gw_log_vacancy(space, thing);
        at->before = *pose;
    }
    at->pose = *pose;
    gw_thing_refresh(space, thing);
}

/* Results depend on which kinds may stop what, so that must follow from the records alone. */
void gw_space_recount_stops(gw_space *space, uint32_t kind)
{
    const gw_pool *pool = &space->pools[kind];
    uint32_t most = space->indices[kind].own_stops_seen;
    uint32_t seen = 0;
    for (uint32_t slot = 0; seen != most && slot < pool->extent; slot++) {
        if (pool_id_at(pool, slot)) {
            uint32_t own = space_placement(space, thing_at(space, kind, slot))->own_stops;
            seen |= own ? own - 1 : 0;
        }
    }
    space->indices[kind].own_stops_seen = seen;
    gw_space_note_kinds(space);
}

void gw_thing_drop(gw_space *space, gw_thing thing)
{
    bool had_own = thing.kind != GW_THING_TARGET && space_placement(space, thing)->own_stops > 1;
    gw_riders_remove(space, thing);
    unindex_thing(space, thing.kind, slot_of(thing.id));
    set_changed_bit(space, thing, false);
    gw_pool_remove(&space->pools[thing.kind], thing.id);
    if (had_own) {
        gw_space_recount_stops(space, thing.kind);
    }
}

gw_result gw_thing_remove(gw_space *space, gw_thing thing, const char *field, gw_error *error)
{
    GW_TRY(gw_thing_check(space, thing, field, error));
    gw_log_vacancy(space, thing);
    gw_thing_drop(space, thing);
    return GW_OK;
}

gw_result gw_thing_set_pose(gw_space *space, gw_thing thing, const gw_pose *pose, const char *field,
                            gw_error *error)
{
    GW_TRY(gw_thing_check(space, thing, field, error));
    gw_pose checked;
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    gw_thing_move(space, thing, &checked);
    return GW_OK;
}

gw_result gw_thing_set_stops(gw_space *space, gw_thing thing, uint32_t stops, gw_error *error)
{
    GW_TRY(gw_thing_check(space, thing, "thing", error));
    if (thing.kind == GW_THING_TARGET) {
        return gw_fail(error, GW_ERROR_INVALID, "thing",
                       "is a target, which stops nothing; give the mask to its owner");
    }
    if (stops > GW_STOPS_ALL && stops != GW_STOPS_DEFAULT) {
        return gw_fail(error, GW_ERROR_INVALID, "stops", "is %u, which is not a mask of gw_stops",
                       stops);
    }
    gw_placement *at = edit_placement(space, thing);
    if (at->own_stops != stops + 1) {
        gw_log_change(space, thing);
        bool had_own = at->own_stops > 1;
        at->own_stops = stops + 1;
        space->indices[thing.kind].own_stops_seen |= at->own_stops ? stops : 0;
        if (had_own) {
            gw_space_recount_stops(space, thing.kind);
        } else {
            gw_space_note_kinds(space);
        }
        gw_thing_refresh(space, thing);
    }
    return GW_OK;
}

void gw_space_set_default_stops(gw_space *space, uint32_t kind, uint32_t stops)
{
    if (space->indices[kind].default_stops != stops) {
        space->indices[kind].default_stops = stops;
        gw_space_note_kinds(space);
        gw_log_everything(space, kind);
    }
}

gw_result gw_thing_set_user_data(gw_space *space, gw_thing thing, uint64_t user_data,
                                 gw_error *error)
{
    GW_TRY(gw_thing_check(space, thing, "thing", error));
    return gw_pool_set_user_data(&space->pools[thing.kind], thing.id, user_data, "thing", error);
}

gw_result gw_thing_get_user_data(const gw_space *space, gw_thing thing, uint64_t *user_data,
                                 gw_error *error)
{
    if (gw_thing_check(space, thing, "thing", NULL) == GW_ERROR_INVALID) {
        return gw_thing_check(space, thing, "thing", error);
    }
    return gw_pool_get_user_data(&space->pools[thing.kind], thing.id, user_data, "thing", error);
}

gw_result gw_thing_get_state(const gw_space *space, gw_thing thing, gw_thing_state *state,
                             gw_error *error)
{
    GW_TRY(gw_thing_check(space, thing, "thing", error));
    GW_REQUIRE(state);
    *state = (gw_thing_state){
        .pose = *(const gw_pose *)pool_at(&space->pools[thing.kind], slot_of(thing.id)),
        .bounds = space_proxy(space, thing)->bounds,
        .stops = space_stops(space, thing),
        .owner = space_target_owner(space, thing.kind == GW_THING_TARGET ? thing.id : 0)};
    return GW_OK;
}
