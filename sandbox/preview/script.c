/* Writes the preview into a scene: its things, its script and its camera. */
#include "preview/script.h"

#include "scene/vector.h"

#include <groundwork/groundwork.h>
#include <stdio.h>

/* In seconds. */
#define DURATION 6.0

enum {
    TEAM_DUMMIES = 2,
    SEED = 6 /* One whose bolt leaves the hand and forks well. */
};

struct draft {
    struct game *game;
    const struct placement *placement;
    bool whole; /* Nothing has failed for want of memory. */
};

static gw_vec3 rounded(const struct draft *draft, gw_vec3 v)
{
    float grain = draft->placement->scale < 0.5f ? 10000 : 1000;
    return (gw_vec3){roundf(v.x * grain) / grain, roundf(v.y * grain) / grain,
                     roundf(v.z * grain) / grain};
}

static gw_vec3 anchor(const struct draft *draft, enum anchor which)
{
    return rounded(draft, draft->placement->anchors[which]);
}

static gw_vec3 pace(const struct draft *draft, enum anchor from, enum anchor to, double seconds)
{
    gw_vec3 way = vec_between(anchor(draft, from), anchor(draft, to));
    return rounded(draft, vec_times((gw_vec3){way.x, 0, way.z}, (float)(1 / seconds)));
}

static void add_thing(struct draft *draft, struct scene_thing *thing, const char *name,
                      uint32_t number)
{
    snprintf(thing->name, sizeof thing->name, number ? "%s%u" : "%s", name, number);
    draft->whole = scene_add_thing(draft->game->scene, thing) && draft->whole;
}

static void add_action(struct draft *draft, double at, struct scene_action action)
{
    action.at = round(at * 60) / 60;
    draft->whole = scene_add_action(draft->game->scene, &action) && draft->whole;
}

static void add_hero(struct draft *draft)
{
    float body = placement_body_scale(draft->placement);
    struct scene_thing hero = scene_thing_default(SCENE_CHARACTER);
    hero.position = anchor(draft, ANCHOR_START);
    hero.facing = pace(draft, ANCHOR_START, ANCHOR_BEND, 1);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.radius = fmaxf(params.radius * body, 0.02f);
    params.height *= body;
    params.step_height *= body;
    params.gravity *= body;
    scene_params_differ(&hero.params, gw_character_params_table(), &params, NULL);
    add_thing(draft, &hero, "hero", 0);
}

static void add_hole(struct draft *draft)
{
    struct scene_thing hole = scene_thing_default(SCENE_HOLE);
    hole.position = anchor(draft, ANCHOR_HOLE);
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = fmaxf(1.3f * draft->placement->scale, 0.05f);
    params.depth = fmaxf(2 * draft->placement->scale, 0.1f);
    params.growth = 0.15f;
    params.clearance = 0.6f;
    scene_params_differ(&hole.params, gw_hole_params_table(), &params, NULL);
    add_thing(draft, &hole, "pit", 0);
    add_action(
        draft, HOLE_START,
        (struct scene_action){.verb = SCENE_MOVE,
                              .who = HOLE,
                              .velocity = pace(draft, ANCHOR_HOLE, ANCHOR_CRATES, HOLE_TIME)});
    add_action(draft, HOLE_START + HOLE_TIME,
               (struct scene_action){.verb = SCENE_MOVE, .who = HOLE});
}

static void add_crates(struct draft *draft)
{
    /* Along the hole's way, across it, the height of the centre, the size, and a turn in degrees.
     */
    static const float crates[][5] = {
        {0, -0.52f, 0.38f, 0.76f, 12},   {0.1f, 0.55f, 0.35f, 0.7f, -18},
        {0.95f, -0.05f, 0.4f, 0.8f, 5},  {0.85f, -0.05f, 1.11f, 0.6f, -22},
        {0.02f, -0.5f, 1.02f, 0.5f, 40}, {0.9f, 1.15f, 0.25f, 0.5f, 30}};
    const struct placement *placement = draft->placement;
    double heading = vec_azimuth(pace(draft, ANCHOR_HOLE, ANCHOR_CRATES, 1));
    for (uint32_t i = 0; i < sizeof crates / sizeof *crates; i++) {
        gw_vec3 spot = vec_step(placement->anchors[ANCHOR_CRATES], vec_toward(heading, 0),
                                crates[i][0] * placement->scale);
        spot = vec_step(spot, vec_toward(heading + 90, 0), crates[i][1] * placement->scale);
        gw_hit floor;
        spot = placement_floor(draft->game->level, placement, spot, &floor) ? floor.position : spot;
        struct scene_thing crate = scene_thing_default(SCENE_PROP);
        crate.position = rounded(draft, vec_raise(spot, (crates[i][2] + 0.01f) * placement->scale));
        crate.size = rounded(draft, vec_times(crate.size, crates[i][3] * placement->scale));
        crate.rotation.y = (float)round(heading) + crates[i][4];
        add_thing(draft, &crate, "crate", i + 1);
    }
}

static void add_fire(struct draft *draft, double poster)
{
    float body = placement_body_scale(draft->placement);
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.flame_radius = fmaxf(0.36f * body, 0.05f);
    params.flame_height = fmaxf(1.1f * body, 0.05f);
    params.rings = (uint32_t)fmaxf(roundf(1.5f * draft->placement->scale / params.flame_radius), 1);
    params.step_height *= body;
    params.jitter_up *= body;
    params.climb_height = 2.8f * body;
    params.stretch = 1;
    struct scene_action ignite = {
        .verb = SCENE_IGNITE,
        .position = rounded(draft, vec_raise(vec_step(draft->placement->anchors[ANCHOR_FIRE],
                                                      draft->placement->out, -0.2f * body),
                                             0.42f * body))};
    scene_params_differ(&ignite.params, gw_fire_params_table(), &params, NULL);
    add_action(draft, fmax(poster - 1.4, 0), ignite);
    /* A grass fire has one size, which would bury a preview that has shrunk. */
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    rules.fire_lights_grass = rules.lightning_lights_grass = draft->placement->scale > 0.8f;
    scene_params_differ(&draft->game->scene->groups[SCENE_RULES], gw_rule_params_table(), &rules,
                        NULL);
}

static void add_grass(struct draft *draft, double poster)
{
    const struct placement *placement = draft->placement;
    float body = placement_body_scale(placement);
    gw_vec3 middle = placement->anchors[ANCHOR_BEND];
    gw_vec3 half = {3.3f * placement->scale, 1.3f * body, 3.3f * placement->scale};
    struct scene_thing field = scene_thing_default(SCENE_GRASS);
    field.box = (gw_box){rounded(draft, vec_step(middle, half, -1)),
                         rounded(draft, vec_step(middle, half, 1))};
    field.round = 1;
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = fminf(36 / (body * body), 1000);
    params.height = fmaxf(0.7f * body, 0.02f);
    params.width = fmaxf(params.width * body, 0.02f);
    params.blade_width = fmaxf(params.blade_width * body, 0.001f);
    params.press_margin = fmaxf(0.4f * body, 0.01f);
    params.edge_fade = 1.1f * placement->scale;
    params.lod_distance = 16;
    scene_params_differ(&field.params, gw_grass_params_table(), &params, NULL);
    add_thing(draft, &field, "meadow", 0);
    add_action(draft, poster,
               (struct scene_action){.verb = SCENE_PROBE, .position = anchor(draft, ANCHOR_BEND)});
}

/* The leap is timed for its top to fall on the poster. */
static void add_leap(struct draft *draft, double poster)
{
    double take_off = poster - FLIGHT_TIME / 2;
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    row.hop_distance = 0;
    row.speed = fmaxf(vec_length(pace(draft, ANCHOR_TAKE_OFF, ANCHOR_LANDING, FLIGHT_TIME)), 0.5f);
    struct scene_action slow = {.verb = SCENE_SET, .who = HERO, .stage = 1};
    scene_params_differ(&slow.params, gw_stage_params_table(), &row, NULL);
    add_action(draft, 0, slow);
    for (enum anchor from = ANCHOR_START; from < ANCHOR_TAKE_OFF; from++) {
        add_action(draft, take_off - (ANCHOR_TAKE_OFF - from) * STRIDE_TIME,
                   (struct scene_action){.verb = SCENE_MOVE,
                                         .who = HERO,
                                         .velocity = pace(draft, from, from + 1, STRIDE_TIME)});
    }
    add_action(draft, take_off, (struct scene_action){.verb = SCENE_MOVE, .who = HERO});
    add_action(draft, take_off,
               (struct scene_action){.verb = SCENE_JUMP,
                                     .who = HERO,
                                     .to = {SCENE_AT_POINT, 0, anchor(draft, ANCHOR_LANDING)}});
}

static void add_lightning(struct draft *draft, double poster)
{
    float body = placement_body_scale(draft->placement);
    for (uint32_t i = 0; i < 2; i++) {
        struct scene_thing dummy = scene_thing_default(SCENE_TARGET);
        dummy.position =
            rounded(draft, vec_raise(anchor(draft, ANCHOR_FIRST_DUMMY + i), 1.1f * body));
        dummy.team = TEAM_DUMMIES;
        gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
        params.radius *= body;
        scene_params_differ(&dummy.params, gw_target_params_table(), &params, NULL);
        add_thing(draft, &dummy, "dummy", i + 1);
    }
    gw_chain_params chain = GW_CHAIN_PARAMS_DEFAULT;
    chain.teams = TEAM_DUMMIES;
    chain.hop_delay = 0.05f;
    gw_bolt_params bolt = GW_BOLT_PARAMS_DEFAULT;
    bolt.width *= body;
    bolt.y_offset = 0.25f * body;
    bolt.flash_radius *= body;
    struct scene_action cast = {.verb = SCENE_CHAIN, .from = {SCENE_AT_THING, HERO, {0, 0, 0}}};
    scene_params_differ(&cast.params, gw_chain_params_table(), &chain, NULL);
    scene_params_differ(&cast.bolt, gw_bolt_params_table(), &bolt, NULL);
    add_action(draft, poster - 0.1, cast);
}

static void set_picture(struct draft *draft, double poster)
{
    struct scene *scene = draft->game->scene;
    const struct placement_view *view = &draft->placement->view;
    scene->seed = SEED;
    scene->duration = DURATION;
    scene->poster = poster;
    scene->camera.shots[0] = (struct scene_shot){0, rounded(draft, view->position),
                                                 rounded(draft, view->target), roundf(view->fov)};
    scene_look look = SCENE_LOOK_DEFAULT;
    look.sun_bearing = draft->placement->sun_bearing;
    look.exposure = roundf(14 - 4 * draft->placement->sunlit) / 10;
    scene_params_differ(&scene->groups[SCENE_LOOK_GROUP], scene_look_table(), &look, NULL);
}

bool preview_write_script(struct game *game, const struct placement *placement, double poster)
{
    struct draft draft = {game, placement, true};
    game->scene->thing_count = 0;
    game->scene->action_count = 0;
    add_hero(&draft);
    add_hole(&draft);
    add_crates(&draft);
    add_fire(&draft, poster);
    add_grass(&draft, poster);
    add_leap(&draft, poster);
    add_lightning(&draft, poster);
    set_picture(&draft, poster);
    return draft.whole;
}
