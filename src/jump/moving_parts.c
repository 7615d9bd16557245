/*
 * What a moving part does to characters, before they take their own step. It carries those who
 * stand on it, and pushes those in its way: its motion is cut into steps shorter than a body's
 * radius, so that it cannot pass through one. If anyone has no room to give way, the part is held
 * where it was and nobody moves. So each part is tried once without effect, and then applied.
 */
#include "jump/system.h"

#define MAX_SUBSTEPS 64u
#define MAX_PUSHES 4u
/* A contact whose normal is less horizontal than this cannot push one who is standing. */
#define LEAST_SIDEWAYS 0.15f
/* One who is already this share of a radius inside a part was not put there by its motion. */
#define ALREADY_INSIDE 0.5f

typedef struct part_move {
    gw_thing part;
    gw_pose before, after;
} part_move;

typedef enum displacement {
    NOT_MOVED,
    MOVED,
    CRUSHED
} displacement;

/* How deep the part is in the body, and which way the body must go to be free of it. */
static float depth_in_part(const walker *who, gw_thing part, const gw_pose *pose, gw_vec3 feet,
                           gw_vec3 *away)
{
    gw_capsule capsule = tucked_capsule(&who->shape, feet);
    gw_hit hit;
    float depth = 0;
    /* A sweep names some triangle that it touches, so ever thinner capsules find the nearest. */
    for (uint32_t i = 0; i < MAX_PUSHES && capsule.radius > 0 &&
                         gw_sweep_part(who->solids.space, part, pose, &capsule, v3(0, 0, 0), &hit);
         i++) {
        gw_vec3 axis = v3(feet.x, clamp_f(hit.position.y, capsule.a.y, capsule.b.y), feet.z);
        capsule.radius = v3_distance(axis, hit.position) - safe_margin(feet);
        depth = who->shape.radius - capsule.radius;
        *away = hit.normal;
    }
    return depth;
}

static uint32_t substeps_for(const walker *who, const part_move *move, gw_vec3 feet)
{
    float travel = 0;
    for (uint32_t end = 0; end < 2; end++) {
        gw_vec3 point = v3_raised(feet, (float)end * who->params->height);
        gw_vec3 taken = pose_to_world(&move->after, pose_to_local(&move->before, point));
        travel = max_f(travel, v3_distance(point, taken));
    }
    return (uint32_t)min_f(3 * travel / who->shape.radius + 1, MAX_SUBSTEPS);
}

/* How far a ball must move aside to clear an edge that is so far below and beside its middle. */
static float way_round_edge(float radius, float below, float beside)
{
    below = clamp_f(below, 0, radius);
    return sqrtf(radius * radius - below * below) - beside;
}

static bool is_underfoot(const walker *who, gw_thing part, const gw_pose *pose, gw_vec3 feet)
{
    gw_vec3 hip = v3_raised(feet, who->shape.tucked_low);
    gw_hit hit;
    return gw_sweep_part(who->solids.space, part, pose, &(gw_capsule){hip, hip, 0},
                         v3_sub(feet, hip), &hit);
}

/* Moves the feet out of the part at one pose. False when they cannot get out. */
static bool give_way(const walker *who, gw_thing part, const gw_pose *pose, bool is_standing,
                     gw_vec3 *feet)
{
    float margin = safe_margin(*feet);
    gw_vec3 away = {0};
    for (uint32_t i = 0; i < MAX_PUSHES; i++) {
        float depth = depth_in_part(who, part, pose, *feet, &away);
        float sideways = v3_length(flattened(away));
        bool is_steep = is_standing && sideways < LEAST_SIDEWAYS;
        /* A floor that comes up under one who stands is stepped onto instead. */
        if (depth == 0 || (is_steep && away.y > 0 &&
                           (sideways < 1e-4f || is_underfoot(who, part, pose, *feet)))) {
            return true;
        }
        if (is_steep && away.y <= 0) {
            return false;
        }
        gw_vec3 push = is_standing ? v3_scale(flattened(away), 1 / (sideways * sideways)) : away;
        /* The edge of one that rises just beside the feet pushes them no further than it must. */
        float reach = depth + margin;
        if (is_steep) {
            float apart = who->shape.radius - depth;
            reach = sideways *
                    way_round_edge(who->shape.radius + margin, apart * away.y, apart * sideways);
        }
        gw_vec3 normal;
        *feet = v3_add(*feet, gw_slide_capsule(&who->solids, &who->shape, *feet,
                                               v3_scale(push, reach), is_standing, &normal));
    }
    return depth_in_part(who, part, pose, *feet, &away) <= 3 * margin;
}

/* A part that touches the body but slides along it, or draws away, crushes nobody. */
static bool is_closing(const walker *who, const part_move *move, const gw_pose *pose, gw_vec3 feet)
{
    gw_vec3 away = {0};
    depth_in_part(who, move->part, pose, feet, &away);
    float height = away.y < 0 ? who->shape.high : who->shape.tucked_low;
    gw_vec3 contact =
        pose_to_local(pose, v3_mad(v3_raised(feet, height), away, -who->shape.radius));
    gw_vec3 travel = v3_add(v3_sub(move->after.position, move->before.position),
                            v3_sub(quat_rotate(move->after.rotation, contact),
                                   quat_rotate(move->before.rotation, contact)));
    return v3_dot(travel, away) > 0.01f * v3_length(travel);
}

/* Whether one in the air, whose legs are tucked, would have no room to stand under the part. */
static bool is_pressed_into_floor(const walker *who, const part_move *move, gw_vec3 feet)
{
    footing under = footing_at(feet);
    gw_vec3 away = {0};
    return gw_probe_floor(who, SURFACE_KINDS, who->shape.tucked_low, 0, &under) > 0 &&
           depth_in_part(who, move->part, &move->after, feet_on(&under), &away) >
               3 * safe_margin(feet);
}

static displacement push(const walker *who, const part_move *move, bool is_standing, gw_vec3 *feet)
{
    gw_vec3 start = *feet;
    gw_vec3 away = {0};
    if (depth_in_part(who, move->part, &move->before, start, &away) >
        ALREADY_INSIDE * who->shape.radius) {
        return NOT_MOVED;
    }
    uint32_t substeps = substeps_for(who, move, start);
    for (uint32_t i = 1; i <= substeps; i++) {
        gw_pose pose = pose_between(&move->before, &move->after, (float)i / (float)substeps);
        if (!give_way(who, move->part, &pose, is_standing, feet) &&
            is_closing(who, move, &pose, *feet)) {
            return CRUSHED;
        }
    }
    if (feet->y < start.y && is_pressed_into_floor(who, move, *feet)) {
        return CRUSHED;
    }
    return v3_distance_sq(*feet, start) > 0 ? MOVED : NOT_MOVED;
}

/* A wall scrapes a rider along its part, and a ceiling stops the part. */
static displacement carry(const walker *who, const part_move *move, gw_vec3 *anchor, gw_vec3 *feet)
{
    gw_vec3 target = pose_to_world(&move->after, *anchor);
    gw_vec3 normal;
    gw_vec3 made =
        gw_slide_capsule(&who->solids, &who->shape, *feet, v3_sub(target, *feet), false, &normal);
    if (v3_length_sq(normal) == 0) {
        *feet = target;
        return MOVED;
    }
    *feet = v3_add(*feet, made);
    /* A floor that sinks past a ledge takes its rider along, so the ledge must push it aside. */
    float sideways = v3_length(flattened(normal));
    if (feet->y > target.y && normal.y > 0 && sideways > 1e-4f) {
        float radius = who->shape.radius;
        float aside =
            way_round_edge(radius, radius * normal.y - (feet->y - target.y), radius * sideways);
        gw_vec3 ignored;
        *feet = v3_add(*feet, gw_slide_capsule(&who->solids, &who->shape, *feet,
                                               v3_scale(flattened(normal), aside / sideways), true,
                                               &ignored));
    }
    *anchor = pose_to_local(&move->after, *feet);
    gw_vec3 away = {0};
    float slack = 4 * safe_margin(target);
    bool is_squeezed = feet->y < target.y - slack ||
                       depth_in_part(who, move->part, &move->after, *feet, &away) > slack;
    return is_squeezed ? CRUSHED : MOVED;
}

static gw_quat turn_of(const part_move *move)
{
    return quat_unit(quat_multiply(move->after.rotation, quat_inverse(move->before.rotation)));
}

/* Returns whether the character stops the part. Only with `applies` does anything change. */
static bool displace(gw_jump_system *system, gw_character_id id, const part_move *move,
                     bool applies)
{
    character_record *record = record_of(system, id);
    footing *ground = &footings_of(system, id)->ground;
    walker who = walker_of(system, id);
    bool is_standing = record->mode == MODE_GROUNDED;
    if (who.params->own_controller || record->mode == MODE_IN_HOLE || (is_standing && !who.rides)) {
        return false;
    }
    who.solids.ignore[1] = move->part;
    bool is_rider = is_standing && same_thing(ground->support, move->part);
    gw_vec3 feet = record->feet;
    gw_vec3 anchor = ground->anchor;
    displacement result =
        is_rider ? carry(&who, move, &anchor, &feet) : push(&who, move, is_standing, &feet);
    if (!applies || result != MOVED) {
        return result == CRUSHED && who.rides;
    }
    record->feet = feet;
    record->disturbance = PUSHED;
    if (is_standing) {
        const gw_pose *support =
            ground->support.kind ? space_pose(system->space, ground->support) : NULL;
        ground->spot = (nav_spot){feet, 0, GW_NO_INDEX};
        ground->floor = feet.y;
        ground->anchor = is_rider || !support ? anchor : pose_to_local(support, feet);
    }
    if (is_rider) {
        turn_toward(record, quat_rotate(turn_of(move), record->facing));
    }
    return false;
}

/* Returns the first character that stops the part, or 0. It says whether any is near at all. */
static gw_character_id displace_all(gw_jump_system *system, const part_move *move, gw_box bounds,
                                    bool applies, bool *meets_any)
{
    gw_query characters = {.space = system->space, .kinds = KIND_BIT(GW_THING_CHARACTER)};
    gw_character_id blocker = 0;
    gw_thing_walk walk;
    gw_thing near;
    /* The space does not yet know where an earlier part has pushed them. */
    for (gw_query_things(&characters, box_grow(bounds, 1), &walk); gw_things_next(&walk, &near);) {
        *meets_any = true;
        if (pool_has(&system->characters, near.id) && displace(system, near.id, move, applies) &&
            (!blocker || slot_of(near.id) < slot_of(blocker))) {
            blocker = near.id;
        }
    }
    return blocker;
}

static bool has_moved(const part_move *move)
{
    gw_quat a = move->before.rotation;
    gw_quat b = move->after.rotation;
    return v3_distance_sq(move->before.position, move->after.position) > 0 || a.x != b.x ||
           a.y != b.y || a.z != b.z || a.w != b.w;
}

void gw_move_with_parts(gw_jump_system *system)
{
    const gw_space *space = system->space;
    system->motion_count = 0;
    if (!is_keeper(system)) {
        return;
    }
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(&system->changes, GW_THING_PART, &cursor, &change);) {
        if (change.is_vacancy || !(space_stops(space, change.thing) & GW_STOPS_WALKERS)) {
            continue;
        }
        part_move move = {change.thing, *gw_changes_pose_before(&system->changes, change.thing),
                          *space_pose(space, change.thing)};
        if (!has_moved(&move)) {
            continue;
        }
        bool meets_any = false;
        gw_character_id blocker = displace_all(system, &move, change.bounds, false, &meets_any);
        if (blocker) {
            gw_space_hold_part(space_to_change(space), move.part.id);
            gw_events_push(&system->events,
                           &(gw_event){.type = GW_EVENT_PART_BLOCKED,
                                       .source = blocker,
                                       .subject = move.part.id,
                                       .position = record_of(system, blocker)->feet});
            continue;
        }
        if (meets_any) {
            displace_all(system, &move, change.bounds, true, &meets_any);
        }
        system->motions[system->motion_count++] = (part_motion){
            move.part.id, v3_sub(move.after.position, move.before.position), turn_of(&move)};
    }
}

static const part_motion *motion_of(const gw_jump_system *system, gw_part_id part)
{
    uint32_t low = 0;
    for (uint32_t high = system->motion_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (slot_of(system->motions[middle].part) < slot_of(part)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < system->motion_count && system->motions[low].part == part ? &system->motions[low]
                                                                           : NULL;
}

bool gw_part_is_moving(const gw_jump_system *system, gw_part_id part)
{
    return motion_of(system, part) != NULL;
}

gw_pose gw_forecast_pose(const gw_jump_system *system, gw_part_id part, float seconds)
{
    gw_pose pose = *space_part_pose(system->space, part);
    const part_motion *motion = motion_of(system, part);
    if (motion) {
        /* A flight ends within a tick, and the character is seen on the part as that tick ends. */
        float ticks = ceilf(seconds / system->space->tick_seconds - 0.001f);
        uint32_t ahead = (uint32_t)clamp_f(ticks - (float)system->is_stepping, 0, 4096);
        pose.position = v3_mad(pose.position, motion->shift, (float)ahead);
        for (gw_quat turn = motion->turn; ahead; ahead /= 2) {
            pose.rotation = ahead % 2 ? quat_multiply(turn, pose.rotation) : pose.rotation;
            turn = quat_unit(quat_multiply(turn, turn));
        }
    }
    return pose;
}
