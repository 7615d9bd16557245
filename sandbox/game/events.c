/* The list of one tick's events, warnings and refusals. */
#include "game/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_WARNINGS = 20
};

void game_warn(struct game *game, const char *format, ...)
{
    if (game->options.quiet || game->internal->warnings > MAX_WARNINGS) {
        return;
    }
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bool last = game->internal->warnings++ == MAX_WARNINGS;
    fprintf(stderr, "groundwork: warning: %s\n", last ? "further warnings are left out" : text);
}

gw_result game_refuse(gw_error *error, gw_result code, const char *format, ...)
{
    if (error) {
        *error = (gw_error){.code = code};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return code;
}

void game_clear_events(struct game *game)
{
    for (uint32_t i = 0; i < game->event_count; i++) {
        free(game->events[i].reason);
    }
    game->event_count = 0;
    game->internal->events_seen = false;
}

struct game_event *game_add_event(struct game *game, uint32_t type)
{
    struct game_internal *internal = game->internal;
    if (game->event_count == internal->event_capacity) {
        uint32_t capacity = 2 * internal->event_capacity + 64;
        struct game_event *events = realloc(game->events, capacity * sizeof *events);
        if (!events) {
            game_warn(game, "out of memory: an event is left out");
            return NULL;
        }
        game->events = events;
        internal->event_capacity = capacity;
    }
    struct game_event *event = &game->events[game->event_count];
    *event = (struct game_event){.core = {.type = type, .tick = game_tick(game)},
                                 .time = game_time(game),
                                 .source = SCENE_NOBODY,
                                 .subject = SCENE_NOBODY,
                                 .order = game->event_count++};
    return event;
}
