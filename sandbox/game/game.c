/* The tick, and its events. */
#define _XOPEN_SOURCE 700
#include "game/inside.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WARNINGS = 20
};

uint32_t game_tick(const struct game *game)
{
    return gw_world_tick(game->world);
}

double game_time(const struct game *game)
{
    return (double)game_tick(game) / game->tick_rate;
}

uint32_t game_tick_at(const struct game *game, double seconds)
{
    /* 0.1 s is tick 6, though neither number is exact; so is a time written to four places. */
    return (uint32_t)fmin(fmax(ceil(seconds * game->tick_rate - 0.005), 0), UINT32_MAX);
}

uint32_t game_accumulate(struct game *game, double seconds)
{
    uint32_t ticks = 0;
    gw_world_accumulate(game->world, fmin(seconds, 60), &ticks, NULL);
    return ticks;
}

void game_warn(struct game *game, const char *format, ...)
{
    if (game->inside->options.quiet || game->inside->warnings > MAX_WARNINGS) {
        return;
    }
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bool last = game->inside->warnings++ == MAX_WARNINGS;
    fprintf(stderr, "groundwork: warning: %s\n", last ? "further warnings are left out" : text);
}

void game_clear_events(struct game *game)
{
    for (uint32_t i = 0; i < game->event_count; i++) {
        free(game->events[i].reason);
    }
    game->event_count = 0;
    game->inside->events_seen = false;
}

struct game_event *game_add_event(struct game *game, uint32_t type)
{
    struct game_inside *inside = game->inside;
    if (game->event_count == inside->event_capacity) {
        uint32_t capacity = 2 * inside->event_capacity + 64;
        struct game_event *events = realloc(game->events, capacity * sizeof *events);
        if (!events) {
            game_warn(game, "out of memory: an event is left out");
            return NULL;
        }
        game->events = events;
        inside->event_capacity = capacity;
    }
    struct game_event *event = &game->events[game->event_count];
    *event = (struct game_event){.core = {.type = type, .tick = game_tick(game)},
                                 .time = game_time(game),
                                 .source = SCENE_NOBODY,
                                 .subject = SCENE_NOBODY,
                                 .order = game->event_count++};
    return event;
}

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
    if (game->inside->events_seen) {
        game_clear_events(game);
    }
    uint32_t *next = &game->inside->progress.next_action;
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
    if (gw_world_step(game->world, &error) || physics_step(game->inside->physics, &error)) {
        game_warn(game, "%s: at %g s: %s", game->scene->path, game_time(game), error.message);
    }
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->things[i].alive) {
            thing_refresh(game, i);
        }
    }
    gather_events(game);
    game->inside->events_seen = true;
}
