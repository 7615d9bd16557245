/* `groundwork sim`: a scene's events as JSON Lines. */
#include "cli/commands.h"
#include "cli/event_lines.h"
#include "launch/launch.h"

#include <stdio.h>

static void run(struct game *game, double fps, bool trace)
{
    uint32_t end = game_tick_at(game, game->scene->duration);
    while (game_tick(game) < end && !ferror(stdout)) {
        for (uint32_t due = game_accumulate(game, 1 / fps); due && game_tick(game) < end; due--) {
            game_step(game);
            print_events(game);
            if (trace) {
                print_poses(game);
            }
        }
    }
    game_finish(game);
    print_events(game);
    print_end(game);
}

int sim_command(const struct arguments *arguments, const struct game_options *options)
{
    struct problem problem;
    struct game *game = game_open(arguments->file, options, &problem);
    bool ready = game && (!arguments->save || game_write(game, arguments->save, &problem));
    if (ready) {
        run(game, arguments->fps > 0 ? arguments->fps : game->tick_rate, arguments->trace);
        ready =
            !arguments->save_game || game_write_saved_game(game, arguments->save_game, &problem);
    }
    game_destroy(game);
    return ready ? 0 : problem_report(&problem);
}
