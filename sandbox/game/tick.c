/* One tick: the actions that are due, the world, the props, and what their events do to things. */
#define _XOPEN_SOURCE 700
#include "game/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void report_skipped(struct game *game, const struct scene_action *action, const char *reason)
{
    game_warn(game, "%s: script[%u]: \"%s\" is skipped: %s", game->scene->path, action->entry,
              scene_verb_name(action->verb), reason);
    struct game_event *event = game_add_event(game, GAME_EVENT_SKIPPED);
    if (event) {
        event->core.index = (uint32_t)(action - game->scene->actions);
        event->reason = strdup(reason);
    }
}

void game_finish(struct game *game)
{
    if (game->internal->events_seen) {
        game_clear_events(game);
    }
    uint32_t *next = &game->internal->progress.next_action;
    for (; *next < game->scene->action_count; ++*next) {
        const struct scene_action *action = &game->scene->actions[*next];
        if (game_tick_at(game, action->at) > game_tick(game)) {
            break;
        }
        gw_error error;
        if (game_perform(game, action, &error) != GW_OK) {
            report_skipped(game, action, error.message);
        }
    }
}

static void name_parties(const struct game *game, struct game_event *event)
{
    const gw_event *core = &event->core;
    switch (core->type) {
    case GW_EVENT_DAMAGE:
    case GW_EVENT_CHAIN_HIT:
    case GW_EVENT_CHAIN_MISSED:
        event->subject = game_thing_of(game, (gw_thing){GW_THING_TARGET, core->subject});
        break;
    case GW_EVENT_BOTTLE_BREAK:
    case GW_EVENT_IGNITED:
    case GW_EVENT_BURNT_OUT:
    case GW_EVENT_EXTINGUISHED:
        event->subject = game_thing_of(game, (gw_thing){core->index, core->subject});
        break;
    case GW_EVENT_SWALLOW:
        event->subject = game_thing_of(game, (gw_thing){GW_THING_BODY, core->subject});
        break;
    case GW_EVENT_SWALLOW_CHARACTER:
        event->subject = game_thing_of(game, (gw_thing){GW_THING_CHARACTER, core->subject});
        break;
    case GW_EVENT_SWALLOW_HOLE:
        event->subject = game_thing_of_hole(game, core->subject);
        break;
    case GW_EVENT_PART_BLOCKED:
        event->subject = game_thing_of(game, (gw_thing){GW_THING_PART, core->subject});
        break;
    default:
        break;
    }
    /* Each mechanic has its own hundred of event types. */
    if (core->type / 100 == GW_EVENT_JUMP / 100) {
        event->source = game_thing_of(game, (gw_thing){GW_THING_CHARACTER, core->source});
    } else if (core->type / 100 == GW_EVENT_SWALLOW / 100) {
        event->source = game_thing_of_hole(game, core->source);
    }
}

static void hurt(struct game *game, const struct game_event *damage)
{
    struct game_thing *thing = &game->things[damage->subject];
    float health = game->scene->things[damage->subject].health;
    thing->damage += damage->core.amount;
    if (thing->alive && health > 0 && thing->damage >= health &&
        thing_remove(game, damage->subject, NULL) == GW_OK) {
        struct game_event *died = game_add_event(game, GAME_EVENT_DIED);
        if (died) {
            died->core.position = thing->pose.position;
            died->time = damage->time;
            died->subject = damage->subject;
        }
    }
}

const char *game_capacity_name(uint32_t capacity)
{
    static const char *const names[] = {[GW_CAPACITY_EVENTS] = "max_events",
                                        [GW_CAPACITY_TARGETS] = "max_targets",
                                        [GW_CAPACITY_FIRES] = "max_fires",
                                        [GW_CAPACITY_FLAMES] = "max_flames",
                                        [GW_CAPACITY_BOLTS] = "max_bolts",
                                        [GW_CAPACITY_PATCHES] = "max_patches",
                                        [GW_CAPACITY_LIVE_PATCHES] = "max_live_patches"};
    return capacity < sizeof names / sizeof *names ? names[capacity] : "unknown";
}

static void swallow(struct game *game, const struct game_event *event)
{
    gw_hole_state waiting;
    bool respawns =
        event->core.type == GW_EVENT_SWALLOW_HOLE &&
        gw_hole_get_state(gw_world_hole(game->world), event->core.subject, &waiting, NULL) == GW_OK;
    if (!respawns) {
        thing_forget(game, event->subject);
    }
    if (event->source != SCENE_NOBODY) {
        game->things[event->source].eaten++;
    }
}

static void burn_out(struct game *game, uint32_t thing)
{
    uint32_t kind = game->scene->things[thing].kind;
    if (game->things[thing].alive && (kind == SCENE_PROP || kind == SCENE_PART)) {
        thing_remove(game, thing, NULL);
    }
}

static void take_effect(struct game *game, const struct game_event *event)
{
    uint32_t type = event->core.type;
    if (type == GW_EVENT_FULL) {
        game_warn(game, "%s: at %g s there was too little room: raise config.%s", game->scene->path,
                  event->time, game_capacity_name(event->core.index));
    } else if (type == GW_EVENT_HOLE_OPENED && event->source != SCENE_NOBODY) {
        game->things[event->source].before = game->things[event->source].pose;
    } else if ((type == GW_EVENT_ARRIVED || type == GW_EVENT_NO_ROUTE) &&
               event->source != SCENE_NOBODY) {
        game->things[event->source].sent = false;
    } else if (event->subject == SCENE_NOBODY) {
        return;
    } else if (type == GW_EVENT_DAMAGE) {
        hurt(game, event);
    } else if (type == GW_EVENT_PART_BLOCKED) {
        game->things[event->subject].blocked = true;
    } else if (type == GW_EVENT_BURNT_OUT) {
        burn_out(game, event->subject);
    } else if (type == GW_EVENT_SWALLOW || type == GW_EVENT_SWALLOW_HOLE ||
               type == GW_EVENT_SWALLOW_CHARACTER) {
        swallow(game, event);
    }
}

static void remove_the_fallen(struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        uint32_t kind = game->scene->things[i].kind;
        const struct game_thing *thing = &game->things[i];
        bool fallen = (kind == SCENE_PROP || kind == SCENE_CHARACTER) && thing->alive &&
                      thing->pose.position.y < game->scene->kill_height;
        if (!fallen || thing_remove(game, i, NULL) != GW_OK) {
            continue;
        }
        struct game_event *event = game_add_event(game, GAME_EVENT_LOST);
        if (event) {
            event->subject = i;
        }
    }
}

/* The library says nothing of an order whose character has gone, but every `go` is to have an end.
 */
static void end_lost_orders(struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        struct game_thing *thing = &game->things[i];
        if (!thing->sent || thing->alive) {
            continue;
        }
        thing->sent = false;
        struct game_event *event = game_add_event(game, GW_EVENT_NO_ROUTE);
        if (event) {
            event->source = i;
            event->core.position = thing->pose.position;
        }
    }
}

static int by_time(const void *left, const void *right)
{
    const struct game_event *a = left;
    const struct game_event *b = right;
    return a->time != b->time ? (a->time < b->time ? -1 : 1)
                              : (a->order > b->order) - (a->order < b->order);
}

static void gather_events(struct game *game)
{
    uint32_t count;
    const gw_event *events = gw_world_events(game->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct game_event *event = game_add_event(game, events[i].type);
        if (!event) {
            break;
        }
        double start = (double)events[i].tick / game->tick_rate;
        event->core = events[i];
        event->time = fmin(start + fmaxf(events[i].offset, 0), game_time(game));
        name_parties(game, event);
        /* A copy, since its effect may add an event and move the array. */
        struct game_event gathered = *event;
        take_effect(game, &gathered);
    }
    remove_the_fallen(game);
    end_lost_orders(game);
    if (game->event_count) {
        qsort(game->events, game->event_count, sizeof *game->events, by_time);
    }
}

void game_step(struct game *game)
{
    game_finish(game);
    game_stream(game);
    game_drive_things(game);
    physics *props = game->internal->physics;
    gw_error error;
    if (gw_world_step(game->world, &error) || (props && physics_step(props, &error))) {
        game_warn(game, "%s: at %g s: %s", game->scene->path, game_time(game), error.message);
    }
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->things[i].alive) {
            thing_refresh(game, i);
        }
    }
    gather_events(game);
    game->internal->events_seen = true;
}
