/* Targets, and how they ride on other things. */
#include "base/params.h"
#include "space/internal.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_target_params, GW_TARGET_PARAMS)

static const gw_target *record_at(const gw_space *space, uint32_t slot)
{
    return pool_at(&space->pools[GW_THING_TARGET], slot);
}

static gw_target *edit_record(const gw_space *space, uint32_t slot)
{
    return pool_edit(&space->pools[GW_THING_TARGET], slot);
}

static const gw_target_params *params_at(const gw_space *space, uint32_t slot)
{
    return pool_params_at(&space->pools[GW_THING_TARGET], slot);
}

static gw_proxy *proxy_at(const gw_space *space, uint32_t slot)
{
    return &space->indices[GW_THING_TARGET].proxies[slot];
}

static gw_thing owner_of(const gw_target *target)
{
    return thing_of(target->owner_kind, target->owner_id);
}

static gw_result check_target(const gw_space *space, gw_target_id target, gw_error *error)
{
    return gw_thing_check(space, thing_of(GW_THING_TARGET, target), "target", error);
}

static gw_shape shape_of(const gw_target_params *params)
{
    static const uint32_t primitives[] = {GW_SHAPE_SPHERE, GW_SHAPE_BOX, GW_SHAPE_CAPSULE,
                                          GW_SHAPE_CYLINDER};
    float width = 2 * params->radius;
    return gw_primitive(primitives[params->shape], params->shape == GW_TARGET_SPHERE
                                                       ? v3(width, width, width)
                                                       : params->extent);
}

static void refresh(gw_space *space, uint32_t slot)
{
    const gw_target *target = record_at(space, slot);
    const gw_target_params *params = params_at(space, slot);
    gw_proxy *proxy = proxy_at(space, slot);
    if (target->takes_shape) {
        proxy->bounds = space_proxy(space, owner_of(target))->bounds;
    } else {
        proxy->shape = shape_of(params);
        proxy->bounds = gw_shape_bounds_at(&proxy->shape, &target->pose);
    }
    if (goes_by_owner(target)) {
        gw_broad_phase_remove(&space->indices[GW_THING_TARGET].tree, slot);
        if (!(space->target_owner_kinds & KIND_BIT(target->owner_kind))) {
            space->target_owner_kinds |= KIND_BIT(target->owner_kind);
            gw_space_note_kinds(space);
        }
        return;
    }
    index_thing(space, GW_THING_TARGET, slot, proxy->bounds,
                target->owner_kind ? last_motion(space_placement(space, owner_of(target)))
                                   : v3(0, 0, 0));
}

static void follow_owner(gw_space *space, uint32_t slot)
{
    gw_target *target = edit_record(space, slot);
    const gw_pose *frame = &space_placement(space, owner_of(target))->pose;
    if (target->takes_shape) {
        gw_box local = gw_shape_bounds(&space_proxy(space, owner_of(target))->shape);
        target->offset = (gw_pose){v3_lerp(local.min, local.max, 0.5f), {0, 0, 0, 1}};
    }
    gw_box limits = box_around(v3(0, 0, 0), GW_MAX_COORDINATE);
    gw_vec3 position = pose_to_world(frame, target->offset.position);
    target->pose = (gw_pose){v3_min(v3_max(position, limits.min), limits.max),
                             quat_multiply(frame->rotation, target->offset.rotation)};
    refresh(space, slot);
}

/* Fixes a target to its owner, if it has one, as the two now stand. */
static void take_offset(gw_space *space, gw_target *target)
{
    target->offset = (gw_pose){0};
    if (target->owner_kind) {
        const gw_pose *frame = &space_placement(space, owner_of(target))->pose;
        gw_quat turn = quat_multiply(quat_inverse(frame->rotation), target->pose.rotation);
        target->offset = (gw_pose){pose_to_local(frame, target->pose.position), quat_unit(turn)};
    }
}

static void mount(gw_space *space, uint32_t slot)
{
    const gw_target *target = record_at(space, slot);
    if (target->owner_kind) {
        uint32_t *first = &space_proxy(space, owner_of(target))->first_rider;
        proxy_at(space, slot)->next_rider = *first;
        *first = slot + 1;
    }
}

void gw_target_dismount(gw_space *space, uint32_t slot)
{
    const gw_target *target = record_at(space, slot);
    if (target->owner_kind) {
        uint32_t *link = &space_proxy(space, owner_of(target))->first_rider;
        while (*link != slot + 1) {
            link = &proxy_at(space, *link - 1)->next_rider;
        }
        *link = proxy_at(space, slot)->next_rider;
    }
}

static void drop(gw_space *space, uint32_t slot)
{
    gw_pool *targets = &space->pools[GW_THING_TARGET];
    gw_target_dismount(space, slot);
    unindex_thing(space, GW_THING_TARGET, slot);
    gw_pool_remove(targets, pool_id_at(targets, slot));
}

gw_target_id gw_space_next_rider(const gw_space *space, gw_thing owner, gw_target_id after)
{
    uint32_t link = after ? proxy_at(space, slot_of(after))->next_rider
                          : space_proxy(space, owner)->first_rider;
    return link ? pool_id_at(&space->pools[GW_THING_TARGET], link - 1) : 0;
}

void gw_riders_follow(gw_space *space, gw_thing owner)
{
    const gw_proxy *carrier = space_proxy(space, owner);
    const gw_placement *at = space_placement(space, owner);
    for (uint32_t link = carrier->first_rider; link; link = proxy_at(space, link - 1)->next_rider) {
        gw_target *target = edit_record(space, link - 1);
        if (!target->takes_shape || owner.kind != GW_THING_CHARACTER ||
            !v3_within(at->pose.position, GW_MAX_COORDINATE)) {
            follow_owner(space, link - 1);
            continue;
        }
        /* A character's capsule is centred and never turns. */
        target->pose = at->pose;
        proxy_at(space, link - 1)->bounds = carrier->bounds;
    }
}

void gw_riders_remove(gw_space *space, gw_thing owner)
{
    while (space_proxy(space, owner)->first_rider) {
        drop(space, space_proxy(space, owner)->first_rider - 1);
    }
}

void gw_target_reindex(gw_space *space, gw_target_id target)
{
    mount(space, slot_of(target));
    refresh(space, slot_of(target));
}

gw_result gw_target_add(gw_space *space, const gw_target_params *params, gw_vec3 position,
                        gw_target_id *target, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(target);
    gw_target_params whole;
    GW_TRY(gw_params_read(gw_target_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_pool_add(&space->pools[GW_THING_TARGET], &whole, target, error));
    edit_record(space, slot_of(*target))->pose = (gw_pose){position, {0, 0, 0, 1}};
    refresh(space, slot_of(*target));
    return GW_OK;
}

gw_result gw_target_remove(gw_space *space, gw_target_id target, gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    drop(space, slot_of(target));
    return GW_OK;
}

gw_result gw_target_set_params(gw_space *space, gw_target_id target, const gw_target_params *params,
                               gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    gw_target *record = edit_record(space, slot_of(target));
    gw_target_params *kept = pool_params_at(&space->pools[GW_THING_TARGET], slot_of(target));
    gw_target_params old = *kept;
    GW_TRY(gw_params_read(gw_target_params_table(), params, kept, error));
    if (kept->radius != old.radius || kept->shape != old.shape ||
        v3_distance_sq(kept->extent, old.extent) != 0) {
        record->takes_shape = 0;
        refresh(space, slot_of(target));
    }
    return GW_OK;
}

gw_result gw_target_get_params(const gw_space *space, gw_target_id target, gw_target_params *params,
                               gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    return gw_params_write(gw_target_params_table(), params_at(space, slot_of(target)), params,
                           error);
}

static void put(gw_space *space, gw_target_id id, gw_pose pose)
{
    gw_target *target = edit_record(space, slot_of(id));
    if (memcmp(&target->pose, &pose, sizeof pose) != 0) {
        target->pose = pose;
        target->takes_shape = 0;
        take_offset(space, target);
        refresh(space, slot_of(id));
    }
}

gw_result gw_target_set_position(gw_space *space, gw_target_id target, gw_vec3 position,
                                 gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    GW_TRY(gw_check_vector(position, "position", error));
    put(space, target, (gw_pose){position, record_at(space, slot_of(target))->pose.rotation});
    return GW_OK;
}

gw_result gw_target_set_pose(gw_space *space, gw_target_id target, const gw_pose *pose,
                             gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    gw_pose checked;
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    put(space, target, checked);
    return GW_OK;
}

gw_result gw_target_get_position(const gw_space *space, gw_target_id target, gw_vec3 *position,
                                 gw_error *error)
{
    GW_REQUIRE(position);
    GW_TRY(check_target(space, target, error));
    *position = record_at(space, slot_of(target))->pose.position;
    return GW_OK;
}

gw_result gw_target_attach(gw_space *space, gw_target_id target, gw_thing owner,
                           uint32_t takes_shape, gw_error *error)
{
    GW_TRY(check_target(space, target, error));
    if (owner.kind && !can_carry_targets(owner.kind)) {
        return gw_fail(error, GW_ERROR_INVALID, "owner", "is not a part, a body or a character");
    }
    if (owner.kind || owner.id) {
        GW_TRY(gw_thing_check(space, owner, "owner", error));
    }
    if (takes_shape > (owner.kind != GW_THING_NONE)) {
        return gw_fail(error, GW_ERROR_INVALID, "takes_shape",
                       "is %u; it must be 0, or 1 with an owner", takes_shape);
    }
    uint32_t slot = slot_of(target);
    gw_target *record = edit_record(space, slot);
    gw_target_dismount(space, slot);
    record->owner_kind = owner.kind;
    record->owner_id = owner.id;
    record->takes_shape = takes_shape;
    take_offset(space, record);
    mount(space, slot);
    (takes_shape ? follow_owner : refresh)(space, slot);
    return GW_OK;
}
