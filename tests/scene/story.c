#include "story.h"

#include "scene/vector.h"

static struct story told;

const char *floor_level(double half_side)
{
    double h = half_side;
    return scratch_text("floor.obj", "v %g 0 %g\nv %g 0 %g\nv %g 0 %g\nv %g 0 %g\nf 1 2 3 4\n", -h,
                        -h, -h, h, h, h, h, -h);
}

char story_keys[4096];

const char *scene_with_story_keys(const char *level)
{
    return scratch_json("story.json", "{'version': 2, 'level': '%s', %s}", level, story_keys);
}

int forget_story(void **state)
{
    (void)state;
    game_destroy(told.game);
    free(told.events);
    told = (struct story){0};
    return 0;
}

static void note_events(const struct game *game)
{
    if (!game->event_count) {
        return;
    }
    struct game_event *events =
        realloc(told.events, (told.count + game->event_count) * sizeof *events);
    expect(events, "out of memory");
    told.events = events;
    for (uint32_t i = 0; i < game->event_count; i++) {
        expect(game->events[i].core.type != GAME_EVENT_SKIPPED, "skipped at %g s: %s",
               game->events[i].time, game->events[i].reason);
        events[told.count++] = game->events[i];
    }
}

const struct story *tell(const char *path)
{
    forget_story(NULL);
    struct game *game = told.game = open_game(path, false);
    while (game_tick(game) < game_tick_at(game, game->scene->duration)) {
        game_step(game);
        note_events(game);
    }
    game_finish(game);
    note_events(game);
    return &told;
}

static bool matches(const struct story *story, const struct game_event *event, uint32_t type,
                    const char *who)
{
    if (event->core.type != type || !who) {
        return event->core.type == type;
    }
    uint32_t index = scene_find(story->game->scene, who);
    expect(index != SCENE_NOBODY, "the scene has no \"%s\"", who);
    return event->source == index || event->subject == index;
}

uint32_t count_of(const struct story *story, uint32_t type, const char *who)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < story->count; i++) {
        count += matches(story, &story->events[i], type, who);
    }
    return count;
}

const struct game_event *nth_of(const struct story *story, uint32_t type, const char *who,
                                uint32_t n)
{
    uint32_t seen = 0;
    for (uint32_t i = 0; i < story->count; i++) {
        if (matches(story, &story->events[i], type, who) && seen++ == n) {
            return &story->events[i];
        }
    }
    expect(false, "only %u events of type %u name %s", seen, type, who ? who : "anyone");
}

const struct game_event *first_of(const struct story *story, uint32_t type, const char *who)
{
    return nth_of(story, type, who, 0);
}

gw_box burnt_bounds(const struct story *story)
{
    gw_vec3 first = first_of(story, GW_EVENT_FLAME_LIT, NULL)->core.position;
    gw_box bounds = {first, first};
    for (uint32_t i = 0; i < story->count; i++) {
        if (story->events[i].core.type == GW_EVENT_FLAME_LIT) {
            bounds = box_with(bounds, story->events[i].core.position);
        }
    }
    return bounds;
}

const struct game_probe *probe_at(const struct story *story, uint32_t n)
{
    return &nth_of(story, GAME_EVENT_PROBE, NULL, n)->probe;
}

float damage_to(const struct story *story, const char *who)
{
    return thing(story->game, who)->damage;
}

gw_vec3 end_of(const struct story *story, const char *who)
{
    return thing(story->game, who)->pose.position;
}
