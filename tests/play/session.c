/* Play with no window: aiming, time, tuning, rounds and files. */
#define _XOPEN_SOURCE 700
#include "play/watch.h"
#include "rig.h"
#include "scene/files.h"
#include "scene/vector.h"

#include <unistd.h>

#define IDLE ((struct intent){.aim_y = DUMMY_AIM})
#define NORTH ((struct intent){.forward = 1})

static void tap(struct session *session, enum control control)
{
    struct intent intent = IDLE;
    intent.pressed[control] = intent.held[control] = true;
    play_for(session, intent, 0);
}

static gw_vec3 place_of(const struct session *session, const char *name)
{
    return session->game->things[scene_find(session->game->scene, name)].pose.position;
}

/* Runs until that event, for at most 5 s. */
static const struct game_event *await(struct session *session, uint32_t type)
{
    for (int tick = 0; tick < 300; tick++) {
        session_step(session);
        for (uint32_t i = 0; i < session->game->event_count; i++) {
            if (session->game->events[i].core.type == type) {
                return &session->game->events[i];
            }
        }
    }
    expect(false, "no event of type %u", type);
}

static void tune_fire(struct session *session, uint32_t rings, float damage)
{
    gw_fire_params before, after;
    game_get_group(session->game, SCENE_FIRE_DEFAULTS, &before);
    after = before;
    after.rings = rings;
    after.damage = damage;
    struct scene_action action = {.verb = SCENE_TUNE, .group = SCENE_FIRE_DEFAULTS};
    scene_params_differ(&action.params, gw_fire_params_table(), &after, &before);
    session_act(session, &action);
}

static void assert_fire(const struct game *game, uint32_t rings, float damage)
{
    gw_fire_params params;
    game_get_group(game, SCENE_FIRE_DEFAULTS, &params);
    assert_int_equal(params.rings, rings);
    assert_near(params.damage, damage, 0);
}

/* A frame of whatever a restless player might do. */
static void play_at_random(struct session *session, unsigned *seed)
{
    struct intent intent = {0};
    float *amounts[] = {&intent.right, &intent.forward, &intent.aim_x, &intent.aim_y, &intent.yaw};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) {
        *amounts[i] = (float)(rand_r(seed) % 15 - 7) / 10;
    }
    int control = CONTROL_JUMP + rand_r(seed) % 20;
    if (control <= CONTROL_REWIND) {
        intent.pressed[control] = intent.held[control] = true;
    }
    play_for(session, intent, 0.1);
    if (rand_r(seed) % 30 == 0) {
        session_seek(session, (uint32_t)rand_r(seed) % (session->timeline.end + 1));
    } else if (rand_r(seed) % 10 == 0) {
        tune_fire(session, 1 + (uint32_t)rand_r(seed) % 3, 5);
    }
    session->paused &= rand_r(seed) % 3 != 0;
}

TEST(a_bottle_breaks_where_its_preview_says_and_the_pointer_is)
{
    struct session *session = session_of(playground(""));
    for (int i = 0; i < 5; i++) {
        struct intent intent = {.aim_x = 0.3f * (float)(i - 2), .aim_y = 0.2f * (float)(i - 2)};
        intent.pressed[CONTROL_FIRE] = true;
        play_for(session, intent, 0);
        const struct aim *aim = &session->player.aim;
        gw_vec3 broke = await(session, GW_EVENT_BOTTLE_BREAK)->core.position;
        assert_near(vec_length(vec_between(broke, aim->landing.position)), 0, 0.02);
        assert_near(vec_length(vec_between(broke, aim->point)), 0, 0.2);
        float x, y;
        assert_true(camera_project(&session->player.view, 16 / 9.0f, aim->point, &x, &y));
        assert_near(x, intent.aim_x, 0.01);
        assert_near(y, intent.aim_y, 0.01);
    }
    session_free(session);
}

TEST(lightning_strikes_whom_its_preview_shows_or_else_the_ground)
{
    struct session *session = session_of(playground(""));
    const struct aim *aim = &session->player.aim;
    tap(session, CONTROL_LIGHTNING);
    assert_int_equal(aim->hit_count, 2);
    const char *names[] = {"near", "far"};
    for (int i = 0; i < 2; i++) {
        const struct game_event *hit = await(session, GW_EVENT_CHAIN_HIT);
        assert_int_equal(hit->core.subject, aim->hits[i].target);
        assert_int_equal(hit->subject, scene_find(session->game->scene, names[i]));
    }
    play_for(session, (struct intent){.aim_x = -0.9f, .pressed[CONTROL_LIGHTNING] = true}, 0);
    assert_int_equal(aim->hit_count, 0);
    await(session, GW_EVENT_BOLT);
    assert_int_equal(assert_replays(session).verbs[SCENE_BOLT], 1);
    session_free(session);
}

TEST(any_play_replays_to_its_hash_from_any_moment)
{
    for (unsigned round = 0; round < test_rounds(3, 40); round++) {
        unsigned seed = round;
        struct session *session = session_of(
            playground(", 'script': [{'at': 1, 'do': 'move', 'who': 'pit', 'velocity': [0, 0, -1]},"
                       "{'at': 3, 'do': 'move', 'who': 'pit', 'velocity': [0, 0, 0]},"
                       "{'at': 2, 'do': 'ignite', 'position': [-9, 0, 0]}]"));
        for (int i = 1; i <= 120; i++) {
            play_at_random(session, &seed);
            if (i % 40 == 0) {
                assert_replays(session);
            }
        }
        session_free(session);
    }
}

TEST(scrubbing_returns_to_the_same_bits_after_snapshots_are_thinned)
{
    struct session *session = session_of(playground(""));
    uint64_t hashes[40];
    uint32_t ticks[40];
    for (int i = 0; i < 40; i++) {
        play_for(session, (struct intent){.right = 1, .yaw = 3}, 2);
        play_for(session, IDLE, 0.1);
        ticks[i] = game_tick(session->game);
        hashes[i] = gw_world_hash(session->game->world);
        play_for(session, IDLE, 0.1);
    }
    assert_int_equal(session->timeline.mark_count, TIMELINE_MAX_MARKS - 1);
    for (int i = 0; i < 40; i++) {
        session_seek(session, ticks[i * 7 % 40]);
        assert_int_equal(gw_world_hash(session->game->world), hashes[i * 7 % 40]);
    }
    session_free(session);
}

TEST(the_past_replays_until_the_player_acts)
{
    struct session *session = session_of(playground(""));
    play_for(session, NORTH, 1);
    play_for(session, IDLE, 1);
    float reached = place_of(session, "hero").z;
    assert_near(reached, 1, 0.1);
    uint32_t end = session->timeline.end;

    play_for(session, (struct intent){.held[CONTROL_REWIND] = true}, 1);
    assert_int_equal(game_tick(session->game), 0);
    play_for(session, IDLE, 1.5);
    assert_int_equal(session->timeline.end, end);
    assert_near(place_of(session, "hero").z, reached, 0);

    /* The recorded stop goes with the rest, yet the hero must not run on. */
    session_seek(session, 30);
    tap(session, CONTROL_FIRE);
    assert_int_equal(session->timeline.end, 30);
    tap(session, CONTROL_PAUSE);
    play_for(session, IDLE, 1);
    assert_near(place_of(session, "hero").z, 3.5, 0.1);
    assert_replays(session);
    session_free(session);
}

TEST(a_script_drives_the_hero_until_the_player_does_and_again_after_a_restart)
{
    struct session *session = session_of(
        playground(", 'script': [{'at': 0, 'do': 'move', 'who': 'hero', 'velocity': [1, 0, 0]},"
                   "{'at': 2, 'do': 'move', 'who': 'hero', 'velocity': [-4, 0, 0]}]"));
    play_for(session, IDLE, 1);
    play_for(session, NORTH, 0.2);
    play_for(session, IDLE, 2);
    assert_near(place_of(session, "hero").x, 1, 0.1);
    assert_replays(session);
    tap(session, CONTROL_RESTART);
    play_for(session, IDLE, 3);
    assert_near(place_of(session, "hero").x, -2, 0.3);
    session_free(session);
}

TEST(tuning_outlasts_a_restart_and_is_saved_as_the_scenes_own)
{
    struct session *session = session_of(
        playground(", 'duration': 7, 'script': [{'at': 5, 'do': 'jump', 'who': 'hero'}]"));
    play_for(session, NORTH, 0.5);
    tune_fire(session, 7, 20);
    play_for(session, NORTH, 0.5);
    tune_fire(session, 7, 3);
    gw_hole_params hole = GW_HOLE_PARAMS_DEFAULT;
    hole.suction = 9;
    struct scene_action set = {.verb = SCENE_SET, .who = session->player.hole.thing};
    scene_params_differ(&set.params, gw_hole_params_table(), &hole, NULL);
    session_act(session, &set);
    for (int i = 0; i < 2; i++) {
        tap(session, CONTROL_RESTART);
        assert_fire(session->game, 7, 3);
        assert_near(place_of(session, "hero").z, 6, 0.01);
    }
    assert_replays(session);

    play_for(session, NORTH, 0.5);
    assert_int_equal(session_save(session, SAVE_SCENE, scratch_path("tuned.json"), false),
                     SAVE_DONE);
    struct game *tuned = open_game(scratch_path("tuned.json"), false);
    assert_fire(tuned, 7, 3);
    game_get_params(tuned, scene_find(tuned->scene, "pit"), &hole);
    assert_true(hole.suction == 9 && hole.radius == 1.8f && tuned->scene->duration == 7);
    assert_int_equal(tuned->scene->action_count, 1);
    assert_int_equal(tuned->scene->actions[0].verb, SCENE_JUMP);
    game_destroy(tuned);
    session_free(session);
}

TEST(saving_never_replaces_a_file_unasked)
{
    const char *scene = playground("");
    struct session *session = session_of(scene);
    size_t before, after;
    free(file_read(scene, 1 << 20, &before, NULL));
    assert_int_equal(session_save(session, SAVE_SCENE, scene, false), SAVE_EXISTS);
    assert_int_equal(session_save(session, SAVE_RECORDING, scene, false), SAVE_EXISTS);
    free(file_read(scene, 1 << 20, &after, NULL));
    assert_int_equal(before, after);

    assert_int_equal(session_save(session, SAVE_SCENE, scratch_text("a.obj", "v"), true),
                     SAVE_FAILED);
    assert_non_null(strstr(session->notice.words.text, "ends in .json"));
    assert_int_equal(chdir(scratch_path(".")), 0);
    assert_int_equal(session_save(session, SAVE_SCENE, "no/folder.json", false), SAVE_FAILED);
    assert_non_null(strstr(session->notice.words.text, "No such file or directory"));

    scratch_text("recording-1.json", "mine");
    assert_int_equal(session_save(session, SAVE_RECORDING, "", false), SAVE_DONE);
    assert_string_equal(session->notice.words.text, "Saved recording-2.json");
    assert_int_equal(replay("recording-2.json"), gw_world_hash(session->game->world));
    assert_int_equal(chdir(GW_SOURCE_DIR), 0);
    session_free(session);
}

TEST(a_round_waits_for_a_move_and_ends_on_time_or_with_the_last_prop)
{
    struct session *session = session_of(playground(", 'time_limit': 4"));
    const struct tally *tally = &session->tally;
    play_for(session, IDLE, 1);
    assert_true(tally->phase == ROUND_READY && tally->seconds_left == 4 && session->player.as_hole);
    play_for(session, (struct intent){.forward = -0.2f}, 5);
    assert_true(tally->phase == ROUND_OVER && tally->points == 0);
    assert_int_equal(game_tick(session->game), 240);

    tap(session, CONTROL_RESTART);
    play_for(session, (struct intent){.forward = 0.5f}, 1.2);
    play_for(session, IDLE, 3);
    assert_true(tally->phase == ROUND_OVER && tally->seconds_left > 0);
    assert_true(tally->swallowed == 1 && tally->props == 1 && tally->points > 0);
    assert_int_equal(session->best_points, tally->points);
    assert_int_equal(assert_replays(session).swallows, 1);
    session_free(session);
}

TEST(a_match_ranks_its_holes_and_a_swallowed_player_comes_back)
{
    struct session *session = session_of(
        yard_scene_2("'time_limit': 9, 'holes': [{'name': 'me', 'position': [0, 0, 8], 'params': "
                     "{'radius': 0.5, 'respawn_time': 2}}, "
                     "{'name': 'rival', 'position': [4, 0, 8], 'bot': true, 'params': {'radius': "
                     "2}}], 'props': [{'size': 9, 'position': [14, 4.5, -14]}]"));
    const struct tally *tally = &session->tally;
    await(session, GW_EVENT_SWALLOW_HOLE);
    assert_true(tally->respawn_in > 1.9f && tally->phase == ROUND_ON && session->player.as_hole);
    assert_true(tally->holes == 2 && tally->place == 2 && tally->leaders[0].points > 0);
    assert_int_equal(tally->leaders[0].thing, scene_find(session->game->scene, "rival"));
    await(session, GW_EVENT_HOLE_OPENED);
    session->paused = false;
    play_for(session, NORTH, 0.5);
    assert_true(tally->respawn_in == 0 && place_of(session, "me").z != 8 && !session->notice.bad);
    assert_replays(session);
    session_free(session);
}

static float oil_at(const struct session *session, gw_vec3 point)
{
    gw_surface_sample sample;
    assert_ok(
        gw_fire_sample_surface(gw_world_fire(session->game->world), point, 0.5f, &sample, NULL));
    return sample.oil;
}

TEST(a_held_key_pours_an_unbroken_trail_and_a_load_takes_it_away)
{
    struct session *session = session_of(playground(""));
    tap(session, CONTROL_SAVE_GROUND);
    struct intent intent = {.aim_x = -0.2f, .aim_y = 0.1f};
    intent.pressed[CONTROL_OIL] = intent.held[CONTROL_OIL] = true;
    play_for(session, intent, 0.2);
    gw_vec3 start = session->player.aim.point;
    intent.pressed[CONTROL_OIL] = false;
    intent.aim_x = 0.2f;
    play_for(session, intent, 0.2);
    gw_vec3 middle = vec_mix(start, session->player.aim.point, 0.5f);
    assert_true(vec_length(vec_between(start, middle)) > 1.5f && oil_at(session, middle) > 0.5f);
    assert_int_equal(assert_replays(session).verbs[SCENE_POUR], 2);
    tap(session, CONTROL_LOAD_GROUND);
    assert_near(oil_at(session, middle), 0, 0);
    session_free(session);
}

TEST(the_hero_breaks_the_part_at_the_aim_and_goes_there)
{
    struct session *session = session_of(
        playground(", 'parts': [{'name': 'wall', 'size': [6, 4, 0.3], 'position': [0, 2, 3]}]"));
    tap(session, CONTROL_BREAK);
    assert_false(thing(session->game, "wall")->alive);
    tap(session, CONTROL_BREAK);
    assert_string_equal(session->notice.words.text, "Aim at a part, a prop or a tile to break it");
    tap(session, CONTROL_GO);
    gw_vec3 goal = session->player.aim.point;
    assert_near(await(session, GW_EVENT_ARRIVED)->core.position.z, goal.z, 1);
    assert_replays(session);
    session_free(session);
}

TEST(the_town_is_a_match_of_four_holes)
{
    struct session *session = session_of(GW_SOURCE_DIR "/scenes/town.json");
    assert_true(session->tally.phase == ROUND_READY && session->tally.seconds_left == 90);
    assert_true(session->player.as_hole && session->tally.holes == 4);
    session_free(session);
}

TEST(a_scene_with_nobody_is_given_a_hero_and_a_hole)
{
    const char *files[] = {yard_scene(""), YARD};
    for (int i = 0; i < 2; i++) {
        struct session *session = session_of(files[i]);
        tap(session, CONTROL_JUMP);
        play_for(session, IDLE, 0.2);
        tap(session, CONTROL_HOLE);
        play_for(session, NORTH, 0.2);
        assert_true(session->player.as_hole);
        struct outcome outcome = assert_replays(session);
        assert_true(outcome.stages == 1 && outcome.verbs[SCENE_MOVE] > 0);
        session_free(session);
    }
}

TEST(play_goes_on_when_the_hero_and_the_hole_are_gone)
{
    struct session *session =
        session_of(playground(", 'script': [{'at': 0.5, 'do': 'remove', 'who': 'hero'},"
                              "{'at': 0.5, 'do': 'remove', 'who': 'pit'}]"));
    tap(session, CONTROL_HOLE);
    play_for(session, NORTH, 1);
    assert_false(session->player.as_hole || session->notice.bad);
    for (int control = CONTROL_JUMP; control <= CONTROL_HOLE; control++) {
        tap(session, control);
        play_for(session, IDLE, 0.4);
    }
    assert_string_equal(session->notice.words.text, "There is no hole here");
    struct outcome outcome = assert_replays(session);
    assert_true(outcome.flames_lit > 0 && outcome.bolts > 0 && outcome.stages == 0);
    session_free(session);
}

TEST(a_changed_file_is_reported_once_it_has_settled)
{
    const char *path = scratch_text("watched", "a");
    struct watch watch;
    watch_start(&watch, path);
    assert_false(watch_poll(&watch, path));
    scratch_text("watched", "ab");
    assert_false(watch_poll(&watch, path));
    assert_true(file_write(path, "cd", 2, NULL));
    assert_false(watch_poll(&watch, path));
    assert_true(watch_poll(&watch, path));
    assert_false(watch_poll(&watch, path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bottle_breaks_where_its_preview_says_and_the_pointer_is),
        cmocka_unit_test(lightning_strikes_whom_its_preview_shows_or_else_the_ground),
        cmocka_unit_test(any_play_replays_to_its_hash_from_any_moment),
        cmocka_unit_test(scrubbing_returns_to_the_same_bits_after_snapshots_are_thinned),
        cmocka_unit_test(the_past_replays_until_the_player_acts),
        cmocka_unit_test(a_script_drives_the_hero_until_the_player_does_and_again_after_a_restart),
        cmocka_unit_test(tuning_outlasts_a_restart_and_is_saved_as_the_scenes_own),
        cmocka_unit_test(saving_never_replaces_a_file_unasked),
        cmocka_unit_test(a_round_waits_for_a_move_and_ends_on_time_or_with_the_last_prop),
        cmocka_unit_test(a_match_ranks_its_holes_and_a_swallowed_player_comes_back),
        cmocka_unit_test(a_held_key_pours_an_unbroken_trail_and_a_load_takes_it_away),
        cmocka_unit_test(the_hero_breaks_the_part_at_the_aim_and_goes_there),
        cmocka_unit_test(the_town_is_a_match_of_four_holes),
        cmocka_unit_test(a_scene_with_nobody_is_given_a_hero_and_a_hole),
        cmocka_unit_test(play_goes_on_when_the_hero_and_the_hole_are_gone),
        cmocka_unit_test(a_changed_file_is_reported_once_it_has_settled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
