/* The tick: flames light and go out on their planned times, unless something has come between. */
#include "base/error.h"
#include "fire/system.h"

/* Stalls are swept this often, in ticks. */
#define STALL_SWEEP 16u

static void mark_passed(gw_fire_system *system, uint32_t at)
{
    while (at != GW_NO_INDEX && waypoint_at(system, at)->state == WAYPOINT_AHEAD) {
        edit_waypoint(system, waypoint_at(system, at))->state = WAYPOINT_PASSED;
        at = gw_waypoint_parent(system, at);
    }
}

void gw_quench(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    fire_record *fire = fire_at(system, page->fire);
    flame_record *edited = edit_flame(system, flame);
    edit_waypoint(system, &page->waypoints[flame->waypoint])->state = WAYPOINT_CUT;
    fire->flags |= FIRE_CUT;
    edited->unhurried_out = 0;
    if (flame->state == FLAME_WAITING) {
        edited->state = FLAME_DEAD;
        fire->waiting--;
        gw_patch_release(system, flame, false);
    } else if (flame->state == FLAME_BURNING) {
        gw_front_end(system, page, flame);
        edited->out = min_u(flame->out, fire_now(system, fire));
        wake_by(system, page, flame->out);
    }
}

static void leave_scorch(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    uint32_t capacity = system->space->config.max_scorches;
    /* A patch shows its own char. */
    if (!capacity || flame->patch) {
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
    *edit_scorch(system, slot) =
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

static void light(gw_fire_system *system, fire_record *fire, const fire_page *page,
                  const flame_record *flame, uint32_t now)
{
    if ((fire->flags & (FIRE_CUT | FIRE_DISTURBED) || system->gap_count) &&
        !gw_route_is_open(system, page, flame, fire->flags & FIRE_DISTURBED)) {
        gw_quench(system, page, flame);
        return;
    }
    mark_passed(system, flame_waypoint(system, page, flame));
    edit_flame(system, flame)->state = FLAME_BURNING;
    fire->waiting--;
    fire->burning++;
    fire->flags |= FIRE_SPENT;
    report(system, page, flame, now);
    leave_scorch(system, page, flame);
    if (system->meadow.weather || system->has_fuel || system->ground.patches.count) {
        gw_front_begin(system, page, flame);
    }
}

static void go_out(gw_fire_system *system, fire_record *fire, const fire_page *page,
                   const flame_record *flame, uint32_t now)
{
    if (flame->untried) {
        gw_front_end(system, page, flame);
    }
    if (flame->patch) {
        gw_patch_release(system, flame, true);
    }
    edit_flame(system, flame)->state = FLAME_DEAD;
    fire->burning--;
    report(system, page, flame, now);
}

/* A front adds its flames to the last page, so those that light in this tick are still to come. */
static void burn_page(gw_fire_system *system, fire_record *fire, const fire_page *page,
                      uint32_t now)
{
    uint32_t end = now + TICK_MOMENTS;
    uint32_t due = NEVER;
    for (uint32_t lane = 0; lane < page->flame_count; lane++) {
        const flame_record *flame = &page->flames[lane];
        if (flame->state == FLAME_WAITING && flame->lit < end) {
            light(system, fire, page, flame, now);
        }
        if (flame->untried && flame->next_try < end) {
            gw_front_advance(system, page, flame);
        }
        if (flame->state == FLAME_BURNING && flame->out < end) {
            go_out(system, fire, page, flame, now);
        }
        if (flame->state != FLAME_DEAD) {
            due = min_u(due, flame->state == FLAME_WAITING ? flame->lit : flame->out);
            due = flame->untried ? min_u(due, flame->next_try) : due;
        }
    }
    edit_page(system, page)->due = due;
}

static void burn_fire(gw_fire_system *system, fire_record *fire, uint32_t now)
{
    uint32_t due = NEVER;
    for (const fire_page *page = page_or_end(system, fire->first_page); page;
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
    const fire_page *kept = NULL;
    for (uint32_t slot = fire->first_page; slot != fire->last_page;) {
        const fire_page *page = page_at(system, slot);
        uint32_t next = page->next;
        if (page->due == NEVER) {
            *(kept ? &edit_page(system, kept)->next : &fire->first_page) = next;
            gw_free_page(system, slot);
        } else {
            kept = page;
        }
        slot = next;
    }
}

/* A fire that waits for the budget must find the flames that it would have found without it. */
static bool is_needed_by(const fire_record *fire, const fire_record *queued)
{
    return queued && queued->first_tick - fire->first_tick <= fire->unhurried_out / TICK_MOMENTS;
}

static void retire(gw_fire_system *system, gw_fire_id id)
{
    const fire_record *fire = fire_at(system, id);
    if (!(fire->flags & FIRE_SPENT)) {
        gw_event fizzle = {.type = GW_EVENT_FIZZLE,
                           .offset = fire->first_tick == system->tick
                                         ? (float)min_u(fire->delay, TICK_MOMENTS - 1) *
                                               moment_seconds(system)
                                         : 0.0f,
                           .source = id,
                           .index = fire->fizzle,
                           .position = fire->start};
        gw_events_push(&system->events, &fizzle);
    }
    uint32_t slot = fire->first_page;
    while (slot != GW_NO_INDEX) {
        uint32_t next = page_at(system, slot)->next;
        gw_free_page(system, slot);
        slot = next;
    }
    gw_pool_remove(&system->fires, id);
}

static void report_lack(gw_fire_system *system, fire_record *fire, uint32_t flag, uint32_t capacity)
{
    if (fire->flags & flag) {
        fire->flags &= ~flag;
        gw_event full = {.type = GW_EVENT_FULL, .subject = 1, .index = capacity};
        gw_events_push(&system->events, &full);
    }
}

static void step_fire(gw_fire_system *system, gw_fire_id id, const fire_record *oldest_queued)
{
    fire_record *fire = fire_at(system, id);
    uint32_t now = fire_now(system, fire);
    report_lack(system, fire, FIRE_STARVED, GW_CAPACITY_FLAMES);
    report_lack(system, fire, FIRE_LACKS_PATCHES, GW_CAPACITY_PATCHES);
    if (fire->due < now + TICK_MOMENTS) {
        burn_fire(system, fire, now);
        if (fire->flags & FIRE_EXTENDED && fire->phase == FIRE_PLANNED && fire->last_lit < now) {
            free_burnt_pages(system, fire);
        }
    }
    if (fire->burning) {
        if (system->space->pools[GW_THING_TARGET].count) {
            gw_hurt_targets(system, id);
        }
    } else if (fire->phase == FIRE_PLANNED && !fire->waiting &&
               !is_needed_by(fire, oldest_queued)) {
        retire(system, id);
    }
}

static bool quench_over_gap(void *context, const fire_page *page, const flame_record *flame)
{
    gw_fire_system *system = context;
    if (flame->state == FLAME_BURNING && gw_crosses_gap(system, flame->position, flame->position)) {
        gw_quench(system, page, flame);
    }
    return true;
}

static void step_fires(gw_fire_system *system, const gw_changes *changes)
{
    const gw_pool *fires = &system->fires;
    for (uint32_t i = 0; i < system->gap_count; i++) {
        gw_visit_flames(system, gap_bounds(&system->gaps[i]), quench_over_gap, system);
    }
    for (uint32_t slot = 0; slot < fires->extent; slot++) {
        gw_fire_id id = pool_id_at(fires, slot);
        if (id && fire_at(system, id)->phase == FIRE_FLYING) {
            gw_fly_bottle(system, changes, id);
        }
    }
    const fire_record *oldest_queued = NULL;
    if (system->queued) {
        gw_plan(system);
        oldest_queued = pool_find(fires, gw_plan_next(system));
    }
    if (system->cloud_count) {
        gw_clouds_step(system);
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
    gw_changes changes = gw_changes_take(system->space, &system->cursor);
    gw_follow_changes(system, &changes);
    if (system->fires.count || system->cloud_count) {
        step_fires(system, &changes);
    }
    system->tick++;
    if (system->stall_count && system->tick % STALL_SWEEP == 0) {
        gw_stalls_expire(system);
    }
    if (system->tick >= system->next_tidy) {
        gw_ground_tidy(system);
    }
    system->allowance =
        (system->allowance < 0 ? system->allowance : 0) + (int32_t)system->params.budget;
    return GW_OK;
}
