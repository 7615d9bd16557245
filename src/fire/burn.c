/* The tick: flames light and go out on their planned times, unless something has come between. */
#include "base/error.h"
#include "fire/system.h"

bool gw_crosses_gap(const gw_fire_system *system, gw_vec3 from, gw_vec3 to)
{
    gw_vec3 way = v3(to.x - from.x, 0.0f, to.z - from.z);
    float length_sq = max_f(v3_length_sq(way), 1e-12f);
    for (uint32_t i = 0; i < system->gap_count; i++) {
        const gw_fire_gap *gap = &system->gaps[i];
        float along = clamp_f(v3_dot(way, v3_sub(gap->center, from)) / length_sq, 0.0f, 1.0f);
        gw_vec3 off = v3_sub(v3_lerp(from, to, along), gap->center);
        if (off.x * off.x + off.z * off.z < gap->radius * gap->radius &&
            fabsf(off.y) <= gap->height) {
            return true;
        }
    }
    return false;
}

static bool is_near_a_part(const gw_space *space, gw_box box)
{
    for (uint32_t slot = 0; slot < space->parts.extent; slot++) {
        if (pool_id_at(&space->parts, slot) && box_overlaps(space->placed[slot].bounds, box)) {
            return true;
        }
    }
    return false;
}

/* Whether a gap or a part has come into a link since it was planned. */
static bool link_is_cut(const gw_fire_system *system, bool parts_moved, bool rides, gw_vec3 from,
                        gw_vec3 to)
{
    const gw_space *space = system->space;
    return gw_crosses_gap(system, from, to) ||
           (parts_moved && (rides || is_near_a_part(space, box_of_segment(from, to))) &&
            gw_ray_is_blocked(space, from, to));
}

bool gw_route_is_open(const gw_fire_system *system, const fire_page *page,
                      const flame_record *flame)
{
    bool parts_moved = fire_at(system, page->fire)->part_revision != system->space->part_revision;
    bool may_be_cut = parts_moved || system->gap_count;
    gw_vec3 from = flame->position;
    bool rides = flame->part != 0;
    for (uint32_t at = flame_waypoint(system, page, flame); at != GW_NO_INDEX;
         at = gw_waypoint_parent(system, at)) {
        const fire_waypoint *waypoint = waypoint_at(system, at);
        if (waypoint->state == WAYPOINT_CUT) {
            return false;
        }
        if (may_be_cut) {
            gw_vec3 to;
            rides |= waypoint->part != 0;
            if (!gw_waypoint_place(system, at, &to) ||
                link_is_cut(system, parts_moved, rides, from, to)) {
                return false;
            }
            from = to;
        }
        if (waypoint->state == WAYPOINT_PASSED) {
            break;
        }
    }
    return true;
}

static void mark_passed(gw_fire_system *system, uint32_t at)
{
    while (at != GW_NO_INDEX && waypoint_at(system, at)->state == WAYPOINT_AHEAD) {
        waypoint_at(system, at)->state = WAYPOINT_PASSED;
        at = gw_waypoint_parent(system, at);
    }
}

void gw_quench(gw_fire_system *system, fire_page *page, flame_record *flame)
{
    fire_record *fire = fire_at(system, page->fire);
    page->waypoints[flame->waypoint].state = WAYPOINT_CUT;
    fire->flags |= FIRE_CUT;
    flame->claim = 0;
    if (flame->state == FLAME_WAITING) {
        flame->state = FLAME_DEAD;
        fire->waiting--;
    } else if (flame->state == FLAME_BURNING) {
        flame->out = min_u(flame->out, fire_now(system, fire));
        wake_by(fire, page, flame->out);
    }
}

static void leave_scorch(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    uint32_t capacity = system->space->config.max_scorches;
    if (!capacity) {
        return;
    }
    uint32_t slot = system->scorch_count;
    if (slot < capacity) {
        system->scorch_count++;
    } else {
        slot = system->oldest_scorch;
        system->oldest_scorch = slot + 1 < capacity ? slot + 1 : 0;
    }
    const fire_waypoint *rider = &page->waypoints[flame->waypoint];
    gw_vec3 place = flame->part ? rider[RIDER_PLACE].point : flame->position;
    gw_vec3 normal = flame->part ? rider[RIDER_NORMAL].point : flame->normal;
    system->scorches[slot] =
        (scorch_record){.position = v3_mad(place, normal, -flame->lift),
                        .normal = normal,
                        .part = flame->part,
                        .radius = fire_params(system, page->fire)->flame_radius,
                        .tick = system->tick,
                        .fire = page->fire,
                        .flame = flame_index(page, flame)};
}

static void report(gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   uint32_t now)
{
    float seconds = moment_seconds(system);
    gw_event event = {.type = GW_EVENT_FLAME_OUT,
                      .source = page->fire,
                      .index = flame_index(page, flame),
                      .position = flame->position};
    uint32_t moment = flame->out;
    if (flame->state == FLAME_BURNING) {
        event.type = GW_EVENT_FLAME_LIT;
        event.vector = flame->normal;
        event.duration = (float)(flame->out - flame->lit) * seconds;
        moment = flame->lit;
    }
    event.offset = (float)(max_u(moment, now) - now) * seconds;
    gw_events_push(&system->events, &event);
}

static void light(gw_fire_system *system, fire_record *fire, fire_page *page, flame_record *flame,
                  uint32_t now)
{
    if (fire->flags & FIRE_CUT || system->gap_count ||
        fire->part_revision != system->space->part_revision) {
        if (!gw_route_is_open(system, page, flame)) {
            gw_quench(system, page, flame);
            return;
        }
    }
    mark_passed(system, flame_waypoint(system, page, flame));
    flame->state = FLAME_BURNING;
    fire->waiting--;
    fire->burning++;
    report(system, page, flame, now);
    leave_scorch(system, page, flame);
}

static void burn_page(gw_fire_system *system, fire_record *fire, fire_page *page, uint32_t now)
{
    uint32_t end = now + TICK_MOMENTS;
    uint32_t due = NEVER;
    for (uint32_t lane = 0; lane < page->flame_count; lane++) {
        flame_record *flame = &page->flames[lane];
        if (flame->state == FLAME_WAITING && flame->lit < end) {
            light(system, fire, page, flame, now);
        }
        if (flame->state == FLAME_BURNING && flame->out < end) {
            flame->state = FLAME_DEAD;
            fire->burning--;
            report(system, page, flame, now);
        }
        if (flame->state != FLAME_DEAD) {
            due = min_u(due, flame->state == FLAME_WAITING ? flame->lit : flame->out);
        }
    }
    page->due = due;
}

static void burn_fire(gw_fire_system *system, fire_record *fire, uint32_t now)
{
    uint32_t due = NEVER;
    for (fire_page *page = page_or_end(system, fire->first_page); page;
         page = page_or_end(system, page->next)) {
        if (page->due < now + TICK_MOMENTS) {
            burn_page(system, fire, page, now);
        }
        due = min_u(due, page->due);
    }
    fire->due = due;
}

/* Frees the pages with nothing alive on them, but for the last, which new flames go to. */
static void free_burnt_pages(gw_fire_system *system, fire_record *fire)
{
    uint32_t *link = &fire->first_page;
    while (*link != fire->last_page) {
        uint32_t slot = *link;
        fire_page *page = page_at(system, slot);
        if (page->due == NEVER) {
            *link = page->next;
            gw_free_page(system, slot);
        } else {
            link = &page->next;
        }
    }
}

/* A fire that waits for the budget must find the flames that it would have found without it. */
static bool is_needed_by(const fire_record *fire, const fire_record *queued)
{
    return queued && queued->first_tick - fire->first_tick <= fire->claim / TICK_MOMENTS;
}

static void retire(gw_fire_system *system, gw_fire_id id)
{
    uint32_t slot = fire_at(system, id)->first_page;
    while (slot != GW_NO_INDEX) {
        uint32_t next = page_at(system, slot)->next;
        gw_free_page(system, slot);
        slot = next;
    }
    gw_pool_remove(&system->fires, id);
    if (!system->fires.count) {
        system->widest_radius = 0.0f;
    }
}

static void step_fire(gw_fire_system *system, gw_fire_id id, const fire_record *oldest_queued)
{
    fire_record *fire = fire_at(system, id);
    uint32_t now = fire_now(system, fire);
    if (fire->flags & FIRE_STARVED) {
        fire->flags &= ~(uint32_t)FIRE_STARVED;
        gw_event full = {.type = GW_EVENT_FULL, .subject = 1, .index = GW_CAPACITY_FLAMES};
        gw_events_push(&system->events, &full);
    }
    if (fire->due < now + TICK_MOMENTS) {
        burn_fire(system, fire, now);
        if (fire->flags & FIRE_EXTENDED && fire->phase == FIRE_PLANNED && !fire->waiting) {
            free_burnt_pages(system, fire);
        }
    }
    if (fire->burning) {
        if (system->space->targets.count) {
            gw_hurt_targets(system, id);
        }
    } else if (fire->phase == FIRE_PLANNED && !fire->waiting &&
               !is_needed_by(fire, oldest_queued)) {
        retire(system, id);
    }
}

static bool quench_over_gap(void *context, fire_page *page, flame_record *flame)
{
    gw_fire_system *system = context;
    if (flame->state == FLAME_BURNING && gw_crosses_gap(system, flame->position, flame->position)) {
        gw_quench(system, page, flame);
    }
    return true;
}

static void step_fires(gw_fire_system *system)
{
    const gw_pool *fires = &system->fires;
    gw_follow_parts(system);
    for (uint32_t i = 0; i < system->gap_count; i++) {
        const gw_fire_gap *gap = &system->gaps[i];
        gw_vec3 reach = v3(gap->radius, gap->height, gap->radius);
        gw_box bounds = {v3_sub(gap->center, reach), v3_add(gap->center, reach)};
        gw_visit_flames(system, bounds, quench_over_gap, system);
    }
    for (uint32_t slot = 0; slot < fires->extent; slot++) {
        gw_fire_id id = pool_id_at(fires, slot);
        if (id && fire_at(system, id)->phase == FIRE_FLYING) {
            gw_fly_bottle(system, id);
        }
    }
    const fire_record *oldest_queued = NULL;
    if (system->queued) {
        gw_plan(system);
        oldest_queued = pool_find(fires, gw_plan_next(system));
    }
    for (uint32_t slot = 0; slot < fires->extent; slot++) {
        if (pool_id_at(fires, slot)) {
            step_fire(system, pool_id_at(fires, slot), oldest_queued);
        }
    }
}

gw_result gw_fire_step(gw_fire_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_events_begin(&system->events, system->tick);
    if (system->fires.count) {
        step_fires(system);
    }
    system->tick++;
    system->allowance =
        (system->allowance < 0 ? system->allowance : 0) + (int32_t)system->params.budget;
    return GW_OK;
}
