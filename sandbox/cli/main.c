#include "cli/commands.h"
#include "cli/threads.h"
#include "play/play.h"
#include "render/command.h"
#include "scene/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FALLBACK_PICTURE "groundwork.png"

static int render(const struct arguments *arguments, const struct game_options *options)
{
    return render_command(&(render_request){.input = arguments->file,
                                            .output = arguments->output,
                                            .has_at = arguments->has_at,
                                            .at = arguments->at,
                                            .width = arguments->width,
                                            .height = arguments->height,
                                            .fps = arguments->fps,
                                            .quality = arguments->quality,
                                            .reach = arguments->reach || arguments->has_from,
                                            .has_from = arguments->has_from,
                                            .from = arguments->from,
                                            .options = *options});
}

static int play_file(const char *file, const struct game_options *options)
{
    if (play_has_display()) {
        return play_command(file, options);
    }
    int status = render(&(struct arguments){.file = file, .output = FALLBACK_PICTURE}, options);
    if (status == 0) {
        printf("There is no display, so %s was rendered to ./%s instead.\n", file,
               FALLBACK_PICTURE);
    }
    return status;
}

static int play(const struct arguments *arguments, const struct game_options *options)
{
    if (arguments->file) {
        return play_file(arguments->file, options);
    }
    struct problem problem;
    char *demo = asset_path("scenes/demo.json", &problem);
    int status = demo ? play_file(demo, options) : problem_report(&problem);
    free(demo);
    return status;
}

static int run(const struct arguments *arguments)
{
    struct game_options options = arguments_game_options(arguments);
    uint32_t threads = arguments->threads;
    gw_jobs jobs = threads_hook(&threads);
    options.jobs = threads > 1 ? &jobs : NULL;
    switch (arguments->command) {
    case COMMAND_PLAY:
        return play(arguments, &options);
    case COMMAND_RENDER:
        return render(arguments, &options);
    case COMMAND_SIM:
        return sim_command(arguments, &options);
    case COMMAND_INSPECT:
        return inspect_command(arguments);
    case COMMAND_VERSION:
        printf("groundwork %d.%d.%d\n", GW_VERSION_MAJOR, GW_VERSION_MINOR, GW_VERSION_PATCH);
        return 0;
    default:
        fputs(usage_text, stdout);
        return 0;
    }
}

int main(int count, char **words)
{
    struct arguments arguments;
    struct problem problem;
    if (!arguments_parse(count, words, &arguments, &problem)) {
        problem_report(&problem);
        fprintf(stderr, "%.*s\n", (int)(strstr(usage_text, "\n\n") - usage_text), usage_text);
        return 2;
    }
    int status = run(&arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        problem_describe(&problem, "standard output: cannot be written: %s", strerror(errno));
        return problem_report(&problem);
    }
    return status;
}
