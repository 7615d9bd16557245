/* The demo level is sound, and the scenes on it do what they are there to show. */
#include "base/vec.h"
#include "game/game.h"
#include "launch/launch.h"
#include "support/levels.h"
#include "support/test.h"

#include <groundwork/world.h>
#include <string.h>

typedef struct edge {
    gw_vec3 from, to;
} edge;

static int by_bytes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(edge));
}

TEST(the_level_is_closed_and_wound_outward)
{
    test_mesh mesh = {0};
    expect(mesh_import("scenes/demo.obj", &mesh), "cannot import it");
    size_t count = 3 * (size_t)mesh.count;
    edge *forward = calloc(2 * count, sizeof *forward), *backward = forward + count;
    expect(forward, "out of memory");
    double volume = 0;
    for (size_t i = 0; i < count; i++) {
        const gw_vec3 *corners = mesh.corners + i / 3 * 3;
        forward[i] = (edge){corners[i % 3], corners[(i + 1) % 3]};
        backward[i] = (edge){forward[i].to, forward[i].from};
        volume += v3_dot(corners[0], v3_cross(corners[1], corners[2])) / 18;
    }
    qsort(forward, count, sizeof *forward, by_bytes);
    qsort(backward, count, sizeof *backward, by_bytes);
    assert_true(memcmp(forward, backward, count * sizeof *forward) == 0);
    assert_true(volume > 0);
    free(forward);
    mesh_free(&mesh);
}

static struct game *open_scene(const char *path)
{
    struct problem problem;
    struct game *game = game_open(path, NULL, &problem);
    expect(game, "%s", problem.text);
    return game;
}

static void hero_does(struct game *game, uint32_t verb, gw_vec3 vector, double seconds)
{
    struct scene_action action = {.verb = verb,
                                  .who = scene_find(game->scene, "hero"),
                                  .position = vector,
                                  .velocity = vector,
                                  .direction = vector};
    struct problem problem;
    expect(game_act(game, &action, &problem), "%s", problem.text);
    for (double end = game_time(game) + seconds; game_time(game) < end;) {
        game_step(game);
    }
}

TEST(the_hero_can_take_the_stairs_the_doorway_and_both_gaps)
{
    const struct {
        gw_vec3 from, way, to;
        double walk_seconds; /* 0 for a jump. */
    } routes[] = {
        {{0, 0, -4}, {0, 0, -3}, {0, 1.2f, -16}, 4},
        {{7.5f, 1.2f, -9.5f}, {0, 0, -3}, {7.5f, 5.6f, -18.5f}, 3},
        {{12, 0, -0.7f}, {0, 0, -3}, {12, 0, -3.7f}, 1},
        {{9.4f, 5.6f, -18}, {1, 0, 0.05f}, {15.4f, 5.6f, -17.7f}, 0},
        {{0, 0, 24.6f}, {0, 0, 1}, {0, 0, 30.6f}, 0},
    };
    struct game *game = open_scene("scenes/demo.json");
    struct scene_action open_gate = {.verb = SCENE_REMOVE, .who = scene_find(game->scene, "gate")};
    struct problem problem;
    expect(game_act(game, &open_gate, &problem), "%s", problem.text);
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        hero_does(game, SCENE_PLACE, routes[i].from, 0.2);
        if (routes[i].walk_seconds > 0) {
            hero_does(game, SCENE_MOVE, routes[i].way, routes[i].walk_seconds);
            hero_does(game, SCENE_MOVE, (gw_vec3){0, 0, 0}, 0.1);
        } else {
            hero_does(game, SCENE_TURN, routes[i].way, 0.1);
            hero_does(game, SCENE_JUMP, routes[i].way, 1.5);
        }
        gw_vec3 at = game->things[scene_find(game->scene, "hero")].pose.position;
        expect(v3_length(v3_sub(at, routes[i].to)) < 1, "route %zu ends at %g, %g, %g", i, at.x,
               at.y, at.z);
    }
    game_destroy(game);
}

TEST(the_showcase_has_every_mechanic_act_before_its_poster)
{
    const uint32_t wanted[] = {GW_EVENT_FLAME_LIT, GW_EVENT_CHAIN_HIT, GW_EVENT_JUMP,
                               GW_EVENT_SWALLOW};
    uint32_t seen = 0;
    struct game *game = open_scene("scenes/showcase.json");
    while (game_time(game) < game->scene->duration) {
        game_step(game);
        for (const struct game_event *event = game->events;
             event < game->events + game->event_count; event++) {
            expect(event->core.type != GAME_EVENT_SKIPPED, "an action was skipped: %s",
                   event->reason);
            for (uint32_t i = 0; i < 4; i++) {
                seen |=
                    (uint32_t)(event->core.type == wanted[i] && event->time < game->scene->poster)
                    << i;
            }
        }
    }
    assert_int_equal(seen, 15);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_is_closed_and_wound_outward),
        cmocka_unit_test(the_hero_can_take_the_stairs_the_doorway_and_both_gaps),
        cmocka_unit_test(the_showcase_has_every_mechanic_act_before_its_poster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
