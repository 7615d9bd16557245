#include "scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void give_up(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

uint8_t *scenario_file(const char *folder, const char *name, uint32_t *size)
{
    enum {
        MAX_FILE = 4 << 20
    };
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = calloc(MAX_FILE + 1, 1);
    if (!file || !bytes) {
        give_up(path, "cannot be read");
    }
    *size = (uint32_t)fread(bytes, 1, MAX_FILE, file);
    fclose(file);
    return bytes;
}

static bool is(const call *made, const char *verb)
{
    return strcmp(made->verb, verb) == 0;
}

static gw_vec3 vector_at(const call *made, int first)
{
    return (gw_vec3){made->numbers[first], made->numbers[first + 1], made->numbers[first + 2]};
}

static call parse_call(char *line)
{
    call made = {0};
    size_t length = strcspn(line, " ");
    memcpy(made.verb, line, length < sizeof made.verb ? length : 0);
    for (char *at = line + length; *at && made.number_count < 10;) {
        made.numbers[made.number_count++] = (float)strtod(at, &at);
    }
    return made;
}

typedef struct triangle_list {
    gw_vec3 corners[3 * 256];
    uint8_t kinds[256];
    uint32_t count;
} triangle_list;

static void add_triangle(triangle_list *list, const call *made)
{
    int first = made->number_count - 9;
    list->kinds[list->count] = first ? (uint8_t)made->numbers[0] : 0;
    for (int i = 0; i < 3; i++) {
        list->corners[list->count * 3 + i] = vector_at(made, first + 3 * i);
    }
    list->count++;
}

static void build_shapes(scenario *script, const triangle_list *level, const triangle_list *nav,
                         const triangle_list *door)
{
    gw_error error;
    if (gw_level_create(level->corners, level->count * 3, NULL, level->count, level->kinds, NULL,
                        &script->level, &error) ||
        gw_level_create(door->corners, door->count * 3, NULL, door->count, NULL, NULL,
                        &script->door, &error) ||
        gw_navmesh_create(nav->corners, nav->count * 3, NULL, nav->count, nav->kinds, NULL,
                          &script->navmesh, &error)) {
        give_up("scenario.txt", error.message);
    }
}

scenario *scenario_read(const char *folder)
{
    uint32_t size;
    char *text = (char *)scenario_file(folder, "scenario.txt", &size);
    scenario *script = calloc(1, sizeof *script);
    triangle_list lists[3] = {0};
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '#') {
            continue;
        }
        call made = parse_call(line);
        made.tick = script->last_tick;
        if (is(&made, "triangle") || is(&made, "nav") || is(&made, "door")) {
            add_triangle(&lists[is(&made, "nav") + 2 * is(&made, "door")], &made);
        } else if (is(&made, "run")) {
            script->last_tick += (uint32_t)made.numbers[0];
        } else if (is(&made, "snapshot")) {
            script->snapshot_tick = made.tick;
        } else {
            script->calls[script->call_count++] = made;
        }
    }
    free(text);
    build_shapes(script, &lists[0], &lists[1], &lists[2]);
    return script;
}

void scenario_free(scenario *script)
{
    gw_navmesh_destroy(script->navmesh);
    gw_level_destroy(script->door);
    gw_level_destroy(script->level);
    free(script);
}

static uint32_t *next_of(uint32_t *handles)
{
    while (*handles) {
        handles++;
    }
    return handles;
}

static gw_pose unturned(gw_vec3 position)
{
    return (gw_pose){position, {0, 0, 0, 1}};
}

#define NOT_THIS_KIND (-1)

static gw_result set_up(replay *run, const call *made, gw_error *error)
{
    gw_world *world = run->world;
    gw_vec3 at = vector_at(made, 0);
    gw_pose pose = unturned(at);
    if (is(made, "wind")) {
        gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
        rules.wind = at;
        return gw_world_set_rules(world, &rules, error);
    }
    if (is(made, "stone")) {
        return gw_fire_set_flammability(gw_world_fire(world), (uint32_t)at.x, 0, error);
    }
    if (is(made, "grass")) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.density = made->numbers[6];
        gw_field_id field;
        return gw_grass_scatter(gw_world_grass(world), &params, &(gw_box){at, vector_at(made, 3)},
                                &field, error);
    }
    if (is(made, "part")) {
        return gw_part_add(gw_world_space(world), run->script->door, &pose, next_of(run->parts),
                           error);
    }
    if (is(made, "character")) {
        return gw_character_add(gw_world_jump(world), NULL, at, vector_at(made, 3),
                                next_of(run->characters), error);
    }
    if (is(made, "target")) {
        return gw_target_add(gw_world_space(world), NULL, at, next_of(run->targets), error);
    }
    if (is(made, "hole")) {
        gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
        params.radius = made->numbers[3];
        return gw_hole_add(gw_world_hole(world), &params, at, next_of(run->holes), error);
    }
    if (is(made, "body")) {
        gw_body_params params = GW_BODY_PARAMS_DEFAULT;
        params.extent = (gw_vec3){made->numbers[3], made->numbers[3], made->numbers[3]};
        return gw_body_add(gw_world_hole(world), &params, &pose, next_of(run->bodies), error);
    }
    return NOT_THIS_KIND;
}

static gw_result cast_spell(gw_world *world, const call *made, gw_error *error)
{
    gw_vec3 at = vector_at(made, 0);
    if (is(made, "ignite")) {
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.pattern = (uint32_t)made->numbers[3];
        params.rings = (uint32_t)made->numbers[4];
        return gw_fire_ignite(gw_world_fire(world), &params, &(gw_fire_impact){.position = at},
                              NULL, error);
    }
    if (is(made, "throw")) {
        return gw_fire_throw(gw_world_fire(world), NULL, at, vector_at(made, 3), NULL, error);
    }
    if (is(made, "smoke")) {
        return gw_fire_smoke(gw_world_fire(world), at, made->numbers[3], error);
    }
    if (is(made, "cut")) {
        return gw_grass_cut(gw_world_grass(world), at, made->numbers[3], error);
    }
    if (is(made, "bolt")) {
        return gw_lightning_bolt(gw_world_lightning(world), NULL, &(gw_bolt_end){at, 0},
                                 &(gw_bolt_end){vector_at(made, 3), 0}, NULL, error);
    }
    if (is(made, "chain")) {
        return gw_lightning_chain(gw_world_lightning(world), NULL, NULL, &(gw_bolt_end){at, 0}, 0,
                                  NULL, error);
    }
    return NOT_THIS_KIND;
}

static gw_result move_thing(const replay *run, const call *made, gw_error *error)
{
    gw_world *world = run->world;
    int index = (int)made->numbers[0];
    gw_vec3 value = vector_at(made, 1);
    gw_pose pose = unturned(value);
    if (is(made, "jump")) {
        return gw_character_jump(gw_world_jump(world), run->characters[index], error);
    }
    if (is(made, "walk")) {
        return gw_character_set_velocity(gw_world_jump(world), run->characters[index], value,
                                         error);
    }
    if (is(made, "steer")) {
        return gw_hole_set_velocity(gw_world_hole(world), run->holes[index], value, error);
    }
    if (is(made, "place_target")) {
        return gw_target_set_position(gw_world_space(world), run->targets[index], value, error);
    }
    if (is(made, "place_body")) {
        return gw_body_set_pose(gw_world_hole(world), run->bodies[index], &pose, error);
    }
    if (is(made, "place_part")) {
        memcpy(&pose.rotation, &made->numbers[4], sizeof pose.rotation);
        return gw_part_set_pose(gw_world_space(world), run->parts[index], &pose, error);
    }
    give_up(made->verb, "is not a verb");
}

static void make_call(replay *run, const call *made)
{
    gw_error *error = run->result == GW_OK ? &run->error : NULL;
    gw_result result = set_up(run, made, error);
    result = result == NOT_THIS_KIND ? cast_spell(run->world, made, error) : result;
    result = result == NOT_THIS_KIND ? move_thing(run, made, error) : result;
    run->result = run->result == GW_OK ? result : run->result;
}

/* The calls before the first fire add things, and are made once. */
static int first_action(const scenario *script)
{
    int first = 0;
    while (!is(&script->calls[first], "ignite")) {
        first++;
    }
    return first;
}

replay replay_start(const scenario *script, const gw_config *config, const gw_allocator *allocator)
{
    replay run = {.script = script};
    gw_config seeded = config ? *config : (gw_config)GW_CONFIG_DEFAULT;
    seeded.seed = (uint32_t)script->calls[0].numbers[0];
    run.result =
        gw_world_create(script->level, script->navmesh, &seeded, allocator, &run.world, &run.error);
    for (int i = 1; i < first_action(script) && run.result == GW_OK; i++) {
        make_call(&run, &script->calls[i]);
    }
    return run;
}

void replay_step(replay *run)
{
    uint32_t tick = gw_world_tick(run->world);
    for (int i = first_action(run->script); i < run->script->call_count; i++) {
        if (run->script->calls[i].tick == tick) {
            make_call(run, &run->script->calls[i]);
        }
    }
    gw_world_step(run->world, NULL);
}

void replay_until(replay *run, uint32_t tick)
{
    while (gw_world_tick(run->world) < tick) {
        replay_step(run);
    }
}
