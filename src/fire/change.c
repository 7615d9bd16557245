/* What a change to the level does to the flames, patches and scorch marks near it. */
#include "fire/front.h"

/* A flame near a change looks for fuel again this often, in seconds, so that motion costs little.
 */
#define LOOK_AGAIN 0.25f
#define MOST_CHANGED_BOXES 16u

/* Where things have changed near one fire. Past the capacity, the whole area counts as changed. */
typedef struct changed_boxes {
    gw_box area;
    gw_box boxes[MOST_CHANGED_BOXES];
    uint32_t count;
    bool has_tiles;
} changed_boxes;

/* The kinds whose changes may matter within `area`. Most bodies stop no flames, and so never do. */
static uint32_t changed_kinds(const gw_changes *changes, gw_box area)
{
    const uint32_t bodies = KIND_BIT(GW_THING_BODY);
    uint32_t kinds = changes->logged_kinds | changes->unknown_kinds;
    gw_change first;
    uint32_t cursor = 0;
    bool bodies_matter =
        kinds & bodies &&
        (changes->unknown_kinds & bodies ||
         (gw_changes_next(changes, GW_THING_BODY, &cursor, &first) && first.is_vacancy) ||
         gw_props_pass_through(changes->space, GW_STOPS_FLAMES, bodies, area));
    return kinds & (SURFACE_KINDS | (bodies_matter ? bodies : 0));
}

/* Around all that the fire's steps can meet. */
static gw_box area_of(const gw_fire_system *system, gw_fire_id id)
{
    const fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = fire_params(system, id);
    float reach = max_f(4.0f * params->flame_radius + params->step_height, LONGEST_FUEL_STEP);
    return box_grow(box_union(fire->bounds, box_around(fire->start, 0.0f)), reach);
}

bool gw_changes_disturb(const gw_fire_system *system, const gw_changes *changes, gw_fire_id id)
{
    if (!(changes->logged_kinds | changes->unknown_kinds) ||
        fire_at(system, id)->phase == FIRE_FLYING) {
        return false;
    }
    gw_box area = area_of(system, id);
    return gw_changes_touch(changes, changed_kinds(changes, area), area);
}

static void add_box(changed_boxes *changed, uint32_t kind, gw_box box)
{
    if (box_overlaps(box, changed->area)) {
        changed->has_tiles |= kind == GW_THING_TILE;
        bool is_full = changed->count == MOST_CHANGED_BOXES;
        changed->boxes[is_full ? 0 : changed->count++] = is_full ? changed->area : box;
    }
}

static void gather_changes(changed_boxes *changed, const gw_changes *changes, uint32_t kinds)
{
    const gw_space *space = changes->space;
    if (kinds & changes->unknown_kinds) {
        add_box(changed, GW_THING_TILE, changed->area);
        return;
    }
    const gw_query query = {.space = space, .kinds = kinds};
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&query, changed->area, &walk);
    for (walk.takes_swept = true; gw_things_next(&walk, &thing);) {
        const gw_change_log *log =
            thing.kind == GW_THING_BODY ? space->body_log : space->surface_log;
        if (space_placement(space, thing)->epoch == log->epoch) {
            add_box(changed, thing.kind, space_proxy(space, thing)->swept);
        }
    }
    for (uint32_t kind = 0; kind < GW_THING_KINDS; kind++) {
        gw_change change;
        for (uint32_t cursor = 0; kinds & KIND_BIT(kind) &&
                                  gw_changes_next(changes, kind, &cursor, &change) &&
                                  change.is_vacancy;) {
            add_box(changed, kind, change.bounds);
        }
    }
}

static bool is_near_a_change(const changed_boxes *changed, gw_vec3 point)
{
    for (uint32_t i = 0; i < changed->count; i++) {
        if (box_overlaps(changed->boxes[i], box_around(point, LONGEST_FUEL_STEP))) {
            return true;
        }
    }
    return false;
}

static bool carries_flames(const gw_space *space, gw_part_id part)
{
    gw_thing thing = thing_of(GW_THING_PART, part);
    return space_has(space, thing) && space_stops(space, thing) & GW_STOPS_FLAMES;
}

/* Its own part is left out, since that may have swept through where the flame was. */
static bool is_scraped_off(const gw_changes *changes, const flame_record *flame, gw_vec3 to)
{
    gw_query others = {.space = changes->space,
                       .stops = GW_STOPS_FLAMES,
                       .kinds = SURFACE_KINDS,
                       .ignore = {thing_of(GW_THING_PART, flame->part)}};
    gw_capsule point = {flame->position, flame->position, 0.0f};
    gw_hit hit;
    return gw_query_moving(&others, changes, &point, v3_sub(to, flame->position), 0.0f, 1.0f, &hit,
                           NULL);
}

static void follow_part(gw_fire_system *system, const gw_changes *changes, const fire_page *page,
                        const flame_record *flame)
{
    flame_record *edited = edit_flame(system, flame);
    fire_waypoint *rider = edit_waypoint(system, &page->waypoints[flame->waypoint]);
    rider[RIDER_BEFORE].point = flame->position;
    if (!carries_flames(system->space, flame->part)) {
        gw_quench(system, page, flame);
        return;
    }
    const gw_pose *pose = space_part_pose(system->space, flame->part);
    gw_vec3 place = pose_to_world(pose, rider[RIDER_PLACE].point);
    if (v3_distance_sq(place, flame->position) > 0.0f) {
        if (is_scraped_off(changes, flame, place)) {
            gw_quench(system, page, flame);
            return;
        }
        fire_record *fire = fire_at(system, page->fire);
        gw_flame_grid_remove(system, page, flame);
        edited->position = place;
        gw_flame_grid_insert(system, page, flame);
        fire->bounds = box_union(fire->bounds, (gw_box){place, place});
    }
    edited->normal = quat_rotate(pose->rotation, rider[RIDER_NORMAL].point);
}

/* Whether a tile or the level still lies under a point that is `height` over its surface. */
static bool has_ground(const gw_space *space, gw_vec3 point, float height)
{
    gw_query ground = {.space = space, .stops = GW_STOPS_FLAMES, .kinds = STATIC_KINDS};
    gw_hit hit;
    return gw_query_nearest(&ground, point, max_f(height, 0.0f) + 0.01f + 8.0f * safe_margin(point),
                            &hit, NULL);
}

static void disturb_flame(gw_fire_system *system, const changed_boxes *changed,
                          const fire_page *page, const flame_record *flame)
{
    if (!is_near_a_change(changed, flame->position)) {
        return;
    }
    /* A flame that came down at a slant may stand beyond the edge of its ground. */
    if (changed->has_tiles && !flame->part &&
        !has_ground(system->space, flame->position, 2.3f * flame->lift)) {
        gw_quench(system, page, flame);
    } else {
        /* Each has its own turn, or thousands would look in the same tick. */
        uint32_t period = max_u(space_ticks(system->space, LOOK_AGAIN), 1);
        uint32_t wait = period - (system->tick + flame_index(page, flame)) % period;
        gw_front_wake(system, page, flame, TRY_OIL | TRY_FUEL,
                      (float)wait * system->space->tick_seconds);
    }
}

static void follow_fire(gw_fire_system *system, const gw_changes *changes, gw_fire_id id)
{
    fire_record *fire = fire_at(system, id);
    bool disturbed = gw_changes_disturb(system, changes, id);
    if (!disturbed && !(fire->flags & FIRE_RIDES)) {
        return;
    }
    changed_boxes changed = {.area = area_of(system, id)};
    bool feeds = system->has_fuel || gw_oil_may_lie_in(system, changed.area);
    bool looks = disturbed && (feeds || gw_changes_touch(changes, STATIC_KINDS, changed.area));
    if (looks) {
        gather_changes(&changed, changes, changed_kinds(changes, changed.area));
    }
    for (const fire_page *page = page_or_end(system, fire->first_page);
         page && (looks || fire->flags & FIRE_RIDES); page = page_or_end(system, page->next)) {
        if (!looks && !page->has_riders) {
            continue;
        }
        for (const flame_record *flame = page->flames; flame < page->flames + page->flame_count;
             flame++) {
            if (flame->part && flame->state != FLAME_DEAD) {
                follow_part(system, changes, page, flame);
            }
            if (looks && flame->state != FLAME_DEAD) {
                disturb_flame(system, &changed, page, flame);
            }
        }
    }
    if (disturbed) {
        fire->flags |= FIRE_DISTURBED;
        gw_stalls_check(system, id);
    }
}

static bool is_in(gw_box box, gw_vec3 point)
{
    return box_overlaps(box, box_around(point, 0.05f));
}

static void drop_marks_without_ground(gw_fire_system *system, gw_box box)
{
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        if (patch && !patch->spot.part && is_in(box, patch->spot.point) &&
            !has_ground(system->space, patch->spot.point, SPOT_LIFT)) {
            gw_patch_drop(system, patch);
        }
    }
    for (uint32_t i = 0; i < system->scorch_count; i++) {
        const scorch_record *scorch = &system->scorches[i];
        if (!scorch->part && scorch->radius > 0.0f && is_in(box, scorch->position) &&
            !has_ground(system->space, scorch->position, 0.2f)) {
            edit_scorch(system, i)->radius = 0.0f;
        }
    }
}

static void follow_tiles(gw_fire_system *system, const gw_changes *changes)
{
    if (changes->unknown_kinds & STATIC_KINDS) {
        drop_marks_without_ground(system, box_around(v3(0.0f, 0.0f, 0.0f), FARTHEST_PLACE));
        return;
    }
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(changes, GW_THING_TILE, &cursor, &change);) {
        if (change.is_vacancy) {
            drop_marks_without_ground(system, change.bounds);
        }
    }
}

static void drop_patches_of_lost_parts(gw_fire_system *system, const gw_changes *changes)
{
    gw_change first;
    uint32_t cursor = 0;
    if (!(changes->unknown_kinds & KIND_BIT(GW_THING_PART)) &&
        !(gw_changes_next(changes, GW_THING_PART, &cursor, &first) && first.is_vacancy)) {
        return;
    }
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        if (patch && !patch_has_ground(&system->ground, patch)) {
            gw_patch_drop(system, patch);
        }
    }
}

void gw_follow_changes(gw_fire_system *system, const gw_changes *changes)
{
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        if (pool_id_at(&system->fires, slot)) {
            follow_fire(system, changes, pool_id_at(&system->fires, slot));
        }
    }
    uint32_t kinds = changes->logged_kinds | changes->unknown_kinds;
    if (kinds & STATIC_KINDS) {
        follow_tiles(system, changes);
    }
    if (kinds & KIND_BIT(GW_THING_PART) && system->ground.on_parts) {
        drop_patches_of_lost_parts(system, changes);
    }
}
