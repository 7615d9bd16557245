#include "rig.h"

#include <stdio.h>

const char *playground(const char *more)
{
    char keys[2048];
    snprintf(keys, sizeof keys,
             "'fire': {'rings': 2, 'duration': 600},"
             "'rules': {'fire_lights_grass': false, 'lightning_lights_grass': false,"
             "          'landings_press_grass': false},"
             "'characters': [{'name': 'hero', 'position': [0, 0, 6], 'facing': [0, 0, -1]}],"
             "'targets': [{'name': 'near', 'position': [0, 1.2, 0]},"
             "            {'name': 'far', 'position': [3, 1.2, -1]}],"
             "'props': [{'name': 'crate', 'size': [0.3, 0.3, 0.3], 'position': [16, 0.15, 7]}],"
             "'holes': [{'name': 'pit', 'position': [16, 0, 10], 'params': {'radius': 1.8}}],"
             "'grass': [{'min': [-1.5, -1, -5.5], 'max': [1.5, 1, 7],"
             "           'params': {'density': 8, 'recovery_delay': 900}}]%s",
             more);
    return yard_scene(keys);
}

static void count_events(struct outcome *outcome, const struct game *game)
{
    for (uint32_t i = 0; i < game->event_count; i++) {
        const gw_event *event = &game->events[i].core;
        expect(event->type != GAME_EVENT_SKIPPED, "skipped: %s", game->events[i].reason);
        outcome->flames_lit += event->type == GW_EVENT_FLAME_LIT;
        outcome->flames_out += event->type == GW_EVENT_FLAME_OUT;
        outcome->bolts += event->type == GW_EVENT_BOLT;
        outcome->hops += event->type == GW_EVENT_CHAIN_HIT;
        outcome->swallows += event->type == GW_EVENT_SWALLOW;
        if (event->type == GW_EVENT_JUMP && event->index > outcome->stages) {
            outcome->stages = event->index;
        }
    }
}

/* Along the hero's way north, from beyond what standing still would press. */
static void inspect_grass(struct outcome *outcome, const struct game *game)
{
    for (int z = -5; z <= 6; z++) {
        gw_grass_sample grass;
        assert_ok(gw_grass_sample_at(gw_world_grass(game->world), (gw_vec3){0, 0, (float)z}, 0.3f,
                                     &grass, NULL));
        outcome->trodden |= z <= 3 && grass.pressed > 0.3f;
        outcome->mown |= grass.cut > 0.5f;
    }
}

struct outcome outcome_of(const char *path)
{
    struct game *game = open_game(path, false);
    const struct scene *scene = game->scene;
    struct outcome outcome = {.things = scene->thing_count, .duration = scene->duration};
    for (uint32_t i = 0; i < scene->action_count; i++) {
        outcome.verbs[scene->actions[i].verb]++;
    }
    while (game_tick(game) < game_tick_at(game, scene->duration)) {
        game_step(game);
        count_events(&outcome, game);
    }
    game_finish(game);
    inspect_grass(&outcome, game);
    outcome.hash = gw_world_hash(game->world);
    game_destroy(game);
    return outcome;
}

struct session *session_of(const char *path)
{
    struct problem problem = {"out of memory"};
    struct session *session = calloc(1, sizeof *session);
    expect(session && session_adopt(session, open_game(path, true), &problem), "%s", problem.text);
    return session;
}

void session_free(struct session *session)
{
    session_close(session);
    free(session);
}

void play_for(struct session *session, struct intent intent, double seconds)
{
    for (long frames = lround(fmax(30 * seconds, 1)); frames > 0; frames--) {
        session_update(session, &intent, 1 / 30.0f, 16 / 9.0f);
        memset(intent.pressed, 0, sizeof intent.pressed);
    }
}

struct outcome assert_replays(struct session *session)
{
    const char *path = scratch_path("played.json");
    assert_int_equal(session_save(session, SAVE_RECORDING, path, true), SAVE_DONE);
    struct outcome outcome = outcome_of(path);
    assert_int_equal(outcome.hash, gw_world_hash(session->game->world));
    return outcome;
}
