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
    if (core->type == GW_EVENT_DAMAGE || core->type == GW_EVENT_CHAIN_HIT) {
        event->subject = game_owner(game, SCENE_TARGET, core->subject);
    } else if (core->type == GW_EVENT_SWALLOW || core->type == GW_EVENT_SWALLOW_HOLE) {
        event->source = game_owner(game, SCENE_HOLE, core->source);
        event->subject = game_owner(game, core->type == GW_EVENT_SWALLOW ? SCENE_PROP : SCENE_HOLE,
                                    core->subject);
    } else if (core->type >= GW_EVENT_JUMP && core->type < GW_EVENT_SWALLOW) {
        event->source = game_owner(game, SCENE_CHARACTER, core->source);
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
                                        [GW_CAPACITY_BOLTS] = "max_bolts"};
    return capacity < sizeof names / sizeof *names ? names[capacity] : "unknown";
}

static void take_effect(struct game *game, const struct game_event *event)
{
    uint32_t type = event->core.type;
    if (type == GW_EVENT_FULL) {
        game_warn(game, "%s: at %g s there was too little room: raise config.%s", game->scene->path,
                  event->time, game_capacity_name(event->core.index));
    } else if (type == GW_EVENT_DAMAGE && event->subject != SCENE_NOBODY) {
        hurt(game, event);
    } else if ((type == GW_EVENT_SWALLOW || type == GW_EVENT_SWALLOW_HOLE) &&
               event->subject != SCENE_NOBODY) {
        game->things[event->subject].alive = false;
        if (event->source != SCENE_NOBODY) {
            game->things[event->source].eaten++;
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
    if (game->event_count) {
        qsort(game->events, game->event_count, sizeof *game->events, by_time);
    }
}

void game_step(struct game *game)
{
    game_finish(game);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        game->things[i].before = game->things[i].pose;
        if (game->things[i].alive) {
            thing_drive(game, i);
        }
    }
    gw_error error;
    if (gw_world_step(game->world, &error) || physics_step(game->internal->physics, &error)) {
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
