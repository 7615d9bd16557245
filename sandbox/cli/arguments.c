#include "cli/arguments.h"

#include "launch/launch.h"
#include "scene/files.h"
#include "scene/suggest.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char usage_text[] =
    "Usage: groundwork [play [FILE]]\n"
    "       groundwork render FILE -o OUT [--at SECONDS] [--size WxH] [--fps N]\n"
    "       groundwork sim FILE [--fps N] [--trace] [--save SCENE]\n"
    "       groundwork inspect LEVEL [--reach] [--from X,Y,Z]\n"
    "\n"
    "  play      Opens the sandbox, on the demo by default. With no display it\n"
    "            renders a picture instead and says where.\n"
    "  render    Writes one moment (OUT.png) or an animation (OUT.webp).\n"
    "  sim       Prints the events as JSON Lines.\n"
    "  inspect   Prints a level's triangles, names, walkable area and warnings.\n"
    "\n"
    "FILE is a scene (JSON) or a bare level (OBJ, glTF, GLB, FBX), on which the\n"
    "program places a character and all five mechanics itself.\n"
    "\n"
    "  -o, --output OUT  The picture to write.\n"
    "  --at SECONDS      The moment of a picture, or the start of an animation.\n"
    "  --size WxH        In pixels, such as 1280x720.\n"
    "  --fps N           Frames a second: of an animation, or at which sim advances.\n"
    "  --quality N       Of an animation's compression, from 1 to 100.\n"
    "  --trace           Adds a pose for each character, hole and prop, every tick.\n"
    "  --save SCENE      Writes the scene too, such as the one made for a bare level.\n"
    "  --save-game FILE  Writes what happened to the ground, for a scene's saved_game.\n"
    "  --threads N       Steps the world on so many threads, to the same result.\n"
    "  --reach           For inspect and render: what a character can reach on foot,\n"
    "                    with single jumps and with double ones.\n"
    "  --from X,Y,Z      The same, from this point.\n"
    "  --scale FACTOR    Multiplies a bare level's lengths: 0.01 for centimetres.\n"
    "  --up y|z          The axis that points up in a bare level.\n"
    "  --ignore PATTERN  Leaves out what has a material, object or node of that name,\n"
    "                    such as 'trigger*'. May be repeated, as the next three may.\n"
    "  --collision-only PATTERN  It blocks, and is not drawn.\n"
    "  --visible-only PATTERN    It is drawn, and blocks nothing.\n"
    "  --navmesh-only PATTERN    It is the navmesh, and nothing else.\n"
    "  -h, --help        Prints this.\n"
    "  --version         Prints the version.\n"
    "\n"
    "Exit status: 0 done, 1 bad input, 2 wrong usage.\n";

enum option_id {
    OPTION_HELP = 'h',
    OPTION_OUTPUT = 'o',
    OPTION_AT = 256,
    OPTION_SIZE,
    OPTION_FPS,
    OPTION_QUALITY,
    OPTION_TRACE,
    OPTION_SAVE,
    OPTION_SAVE_GAME,
    OPTION_THREADS,
    OPTION_REACH,
    OPTION_FROM,
    OPTION_SCALE,
    OPTION_UP,
    OPTION_IGNORE,
    OPTION_COLLISION_ONLY,
    OPTION_VISIBLE_ONLY,
    OPTION_NAVMESH_ONLY,
    OPTION_VERSION
};

static const struct option options[] = {
    {"output", required_argument, NULL, OPTION_OUTPUT},
    {"at", required_argument, NULL, OPTION_AT},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"fps", required_argument, NULL, OPTION_FPS},
    {"quality", required_argument, NULL, OPTION_QUALITY},
    {"trace", no_argument, NULL, OPTION_TRACE},
    {"save", required_argument, NULL, OPTION_SAVE},
    {"save-game", required_argument, NULL, OPTION_SAVE_GAME},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"reach", no_argument, NULL, OPTION_REACH},
    {"from", required_argument, NULL, OPTION_FROM},
    {"scale", required_argument, NULL, OPTION_SCALE},
    {"up", required_argument, NULL, OPTION_UP},
    {"ignore", required_argument, NULL, OPTION_IGNORE},
    {"collision-only", required_argument, NULL, OPTION_COLLISION_ONLY},
    {"visible-only", required_argument, NULL, OPTION_VISIBLE_ONLY},
    {"navmesh-only", required_argument, NULL, OPTION_NAVMESH_ONLY},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0}};

static const char *const command_names[] = {"play", "render", "sim", "inspect", "help"};

static bool parse_number(const char *option, const char *text, double min, double max,
                         double *number, struct problem *problem)
{
    char *end;
    *number = strtod(text, &end);
    return (end > text && !*end && *number >= min && *number <= max) ||
           problem_set(problem, "%s takes a number within the limits of %g and %g, not \"%s\"",
                       option, min, max, text);
}

/* The renderer knows the limits. */
static bool parse_size(const char *text, struct arguments *arguments, struct problem *problem)
{
    char sides[2][21];
    int end = 0;
    if (sscanf(text, "%20[0-9]%*1[xX]%20[0-9]%n", sides[0], sides[1], &end) == 2 && !text[end]) {
        arguments->width = (uint32_t)fmin(strtod(sides[0], NULL), UINT32_MAX);
        arguments->height = (uint32_t)fmin(strtod(sides[1], NULL), UINT32_MAX);
        if (arguments->width && arguments->height) {
            return true;
        }
    }
    return problem_set(problem, "--size takes a width and a height, such as 1280x720, not \"%s\"",
                       text);
}

static bool parse_count(const char *option, const char *text, double max, uint32_t *count,
                        struct problem *problem)
{
    double number;
    bool parsed = parse_number(option, text, 1, max, &number, problem);
    *count = parsed ? (uint32_t)number : 0;
    return parsed;
}

static bool parse_point(const char *text, gw_vec3 *point, struct problem *problem)
{
    float *axes[] = {&point->x, &point->y, &point->z};
    const char *rest = text;
    for (int i = 0; i < 3; i++) {
        char *end;
        double value = strtod(rest, &end);
        if (end == rest || *end != (i < 2 ? ',' : 0) || !(fabs(value) <= GW_MAX_COORDINATE)) {
            return problem_set(
                problem, "--from takes three numbers within %g of 0, such as 4,0,-2.5, not \"%s\"",
                GW_MAX_COORDINATE, text);
        }
        *axes[i] = (float)value;
        rest = end + 1;
    }
    return true;
}

static bool parse_import(int option, const char *text, struct arguments *arguments,
                         struct problem *problem)
{
    arguments->has_import = true;
    if (option == OPTION_UP) {
        arguments->import.up = strchr("zZ", text[0]) ? GW_UP_Z : GW_UP_Y;
        return (strlen(text) == 1 && strchr("yYzZ", text[0])) ||
               problem_set(problem, "--up takes y or z, not \"%s\"", text);
    }
    double scale;
    bool parsed = parse_number("--scale", text, 0.0001, 10000, &scale, problem);
    arguments->import.scale = parsed ? (float)scale : 1;
    return parsed;
}

static bool parse_pattern(uint32_t role, const char *text, struct arguments *arguments,
                          struct problem *problem)
{
    if (!*text || strlen(text) >= SCENE_NAME_SIZE) {
        return problem_set(problem, "a pattern takes from 1 to %d bytes", SCENE_NAME_SIZE - 1);
    }
    if (arguments->choices.rule_count == MAX_PATTERN_OPTIONS) {
        return problem_set(problem, "there are more than the limit of %d patterns; use a scene",
                           MAX_PATTERN_OPTIONS);
    }
    arguments->rules[arguments->choices.rule_count++] = (gw_import_rule){text, role};
    return true;
}

static bool refuse_option(const char *word, struct problem *problem)
{
    struct suggestion suggestion = {.typed = word};
    for (const struct option *option = options; option->name; option++) {
        char name[32];
        snprintf(name, sizeof name, "--%s", option->name);
        suggest_offer(&suggestion, name);
    }
    return problem_set(problem, "unknown option \"%s\"%s", word, suggest_text(&suggestion));
}

static bool parse_option(int option, char **words, struct arguments *arguments,
                         struct problem *problem)
{
    switch (option) {
    case OPTION_OUTPUT:
        arguments->output = optarg;
        return true;
    case OPTION_SAVE:
        arguments->save = optarg;
        return true;
    case OPTION_SAVE_GAME:
        arguments->save_game = optarg;
        return true;
    case OPTION_AT:
        arguments->has_at = true;
        return parse_number("--at", optarg, 0, SCENE_MAX_SECONDS, &arguments->at, problem);
    case OPTION_SIZE:
        return parse_size(optarg, arguments, problem);
    case OPTION_FPS:
        return parse_number("--fps", optarg, 0.1, 100000, &arguments->fps, problem);
    case OPTION_QUALITY:
        return parse_count("--quality", optarg, 100, &arguments->quality, problem);
    case OPTION_THREADS:
        return parse_count("--threads", optarg, 64, &arguments->threads, problem);
    case OPTION_REACH:
        arguments->reach = true;
        return true;
    case OPTION_FROM:
        arguments->reach = arguments->has_from = true;
        return parse_point(optarg, &arguments->from, problem);
    case OPTION_TRACE:
        arguments->trace = true;
        return true;
    case OPTION_SCALE:
    case OPTION_UP:
        return parse_import(option, optarg, arguments, problem);
    case OPTION_IGNORE:
        return parse_pattern(GW_MESH_IGNORED, optarg, arguments, problem);
    case OPTION_COLLISION_ONLY:
        return parse_pattern(GW_MESH_COLLISION_ONLY, optarg, arguments, problem);
    case OPTION_VISIBLE_ONLY:
        return parse_pattern(GW_MESH_VISIBLE_ONLY, optarg, arguments, problem);
    case OPTION_NAVMESH_ONLY:
        return parse_pattern(GW_MESH_NAVMESH, optarg, arguments, problem);
    case ':':
        return problem_set(problem, "%s needs a value", words[optind - 1]);
    default:
        return optopt > 0 && optopt < OPTION_AT
                   ? problem_set(problem, "unknown option \"-%c\"", optopt)
                   : refuse_option(words[optind - 1], problem);
    }
}

static bool parse_command(const char *word, struct arguments *arguments, struct problem *problem)
{
    struct suggestion suggestion = {.typed = word};
    for (enum command command = COMMAND_PLAY; command <= COMMAND_HELP; command++) {
        if (strcmp(word, command_names[command]) == 0) {
            arguments->command = command;
            return true;
        }
        suggest_offer(&suggestion, command_names[command]);
    }
    if (strchr(word, '.')) {
        return problem_set(problem, "a command comes before the file, as in: play %s", word);
    }
    return problem_set(problem, "unknown command \"%s\"%s", word, suggest_text(&suggestion));
}

/* An option that was given to a command which has no use for it, or NULL. */
static const char *stray_option(const struct arguments *a)
{
    const uint32_t play = 1u << COMMAND_PLAY, render = 1u << COMMAND_RENDER,
                   sim = 1u << COMMAND_SIM;
    const struct {
        const char *name;
        bool given;
        uint32_t commands;
    } uses[] = {{"--at", a->has_at, render},
                {"--size", a->width, render},
                {"--quality", a->quality, render},
                {"--trace", a->trace, sim},
                {"--fps", a->fps > 0, render | sim},
                {"--save", a->save, sim},
                {"--save-game", a->save_game, sim},
                {"--threads", a->threads, play | render | sim},
                {a->has_from ? "--from" : "--reach", a->reach, render | 1u << COMMAND_INSPECT},
                {"-o", a->output, render}};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        if (uses[i].given && !(uses[i].commands >> a->command & 1)) {
            return uses[i].name;
        }
    }
    return NULL;
}

static bool check_combination(const struct arguments *a, struct problem *problem)
{
    const char *command = command_names[a->command];
    const char *stray = stray_option(a);
    if (stray) {
        return problem_set(problem, "%s is not an option of %s", stray, command);
    }
    if (!a->file && a->command != COMMAND_PLAY) {
        return problem_set(problem, "%s needs a file", command);
    }
    if (a->command == COMMAND_RENDER && !a->output) {
        return problem_set(problem, "render needs -o and the picture to write");
    }
    if (a->save && !path_has_extension(a->save, ".json")) {
        return problem_set(problem, "--save takes a name that ends in .json");
    }
    if (a->save_game && !path_has_extension(a->save_game, ".save")) {
        return problem_set(problem, "--save-game takes a name that ends in .save");
    }
    if ((a->has_import || a->choices.rule_count) && (!a->file || !game_is_level_file(a->file))) {
        return problem_set(problem,
                           "%s are for a bare level; a scene has them under its \"level\" key",
                           a->has_import ? "--scale and --up" : "--ignore and its like");
    }
    return true;
}

bool arguments_parse(int count, char **words, struct arguments *arguments, struct problem *problem)
{
    *arguments =
        (struct arguments){.import = GW_IMPORT_PARAMS_DEFAULT, .choices.rules = arguments->rules};
    for (int option; (option = getopt_long(count, words, ":ho:", options, NULL)) != -1;) {
        if (option == OPTION_HELP || option == OPTION_VERSION) {
            arguments->command = option == OPTION_HELP ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (!parse_option(option, words, arguments, problem)) {
            return false;
        }
    }
    if (optind < count && !parse_command(words[optind++], arguments, problem)) {
        return false;
    }
    arguments->file = optind < count ? words[optind++] : NULL;
    if (optind < count) {
        return problem_set(problem, "one file is enough; \"%s\" is a second", words[optind]);
    }
    return arguments->command == COMMAND_HELP || check_combination(arguments, problem);
}

struct game_options arguments_game_options(const struct arguments *arguments)
{
    return (struct game_options){.import = arguments->has_import ? &arguments->import : NULL,
                                 .choices = &arguments->choices};
}
