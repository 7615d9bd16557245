/* Sizes the world from the scene, so that nothing that a script asks for finds a pool full. */
#include "game/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum load {
    FIRES,
    FLAMES,
    BOLTS,
    CHAINS,
    CLOUDS,
    LOAD_COUNT
};

enum {
    SLOTS_A_SECOND = 4,
    SLOT_COUNT = SCENE_MAX_SECONDS * SLOTS_A_SECOND + 2
};

/* How each load changes from one slot of time to the next. */
struct timeline {
    double changes[SLOT_COUNT][LOAD_COUNT];
};

static void occupy(struct timeline *timeline, enum load load, double amount, double at,
                   double seconds)
{
    double end = fmin(at + seconds, SCENE_MAX_SECONDS);
    timeline->changes[(size_t)(at * SLOTS_A_SECOND)][load] += amount;
    timeline->changes[(size_t)(end * SLOTS_A_SECOND) + 1][load] -= amount;
}

static void occupy_fire(struct timeline *timeline, const struct scene_action *action,
                        const gw_fire_params *fire)
{
    double seconds = fire->duration + (double)fire->rings * fire->stretch * fire->ring_delay + 1 +
                     (action->verb == SCENE_THROW ? GW_MAX_FIRE_FLIGHT : 0);
    double flames = fmin(4.0 * (fire->rings + 2) * (fire->rings + 2), GW_MAX_FIRE_FLAMES);
    occupy(timeline, FIRES, 1, action->at, seconds);
    occupy(timeline, FLAMES, flames, action->at, seconds);
}

static void occupy_chain(struct timeline *timeline, const struct scene_action *action,
                         const gw_chain_params *chain, const gw_bolt_params *bolt, uint32_t things)
{
    double seconds = (double)chain->hops * chain->hop_delay + 0.1;
    double hits = fmin(chain->forks > 1 ? GW_MAX_CHAIN_HITS : chain->hops,
                       chain->restrike == GW_RESTRIKE_NEVER ? things : GW_MAX_CHAIN_HITS);
    occupy(timeline, CHAINS, 1, action->at, seconds);
    occupy(timeline, BOLTS, hits, action->at, seconds + bolt->duration);
}

static void occupy_script(struct timeline *timeline, const struct scene *scene)
{
    union any_params groups[SCENE_GROUP_COUNT];
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        groups[group] = group_at_start(scene, group);
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const struct scene_action *action = &scene->actions[i];
        const gw_param_table *table = scene_action_table(scene, action);
        if (action->verb == SCENE_TUNE) {
            scene_params_apply(&action->params, table, &groups[action->group]);
        } else if (action->verb == SCENE_IGNITE || action->verb == SCENE_THROW) {
            union any_params own =
                params_over(table, &groups[SCENE_FIRE_DEFAULTS], &action->params);
            occupy_fire(timeline, action, &own.fire);
        } else if (action->verb == SCENE_SMOKE && action->duration > 0) {
            occupy(timeline, CLOUDS, 1, action->at, action->duration);
        } else if (action->verb == SCENE_BOLT) {
            float seconds =
                params_over(table, &groups[SCENE_BOLT_DEFAULTS], &action->params).bolt.duration;
            occupy(timeline, BOLTS, 1, action->at, seconds > 0 ? seconds + 0.1 : SCENE_MAX_SECONDS);
        } else if (action->verb == SCENE_CHAIN) {
            union any_params own =
                params_over(table, &groups[SCENE_CHAIN_DEFAULTS], &action->params);
            union any_params bolt =
                params_over(gw_bolt_params_table(), &groups[SCENE_BOLT_DEFAULTS], &action->bolt);
            occupy_chain(timeline, action, &own.chain, &bolt.bolt, scene->thing_count);
        }
    }
}

static bool find_peaks(const struct scene *scene, double peaks[LOAD_COUNT])
{
    struct timeline *timeline = calloc(1, sizeof *timeline);
    if (!timeline) {
        return false;
    }
    occupy_script(timeline, scene);
    for (uint32_t load = 0; load < LOAD_COUNT; load++) {
        double now = 0;
        for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
            now += timeline->changes[slot][load];
            peaks[load] = fmax(peaks[load], now);
        }
    }
    free(timeline);
    return true;
}

struct need {
    size_t offset; /* In gw_config. */
    double count;
    const char *place, *noun; /* For a refusal; NULL where too little room is only reported. */
};

/* A default stays until the need nears it: grass fires, and play, start what no script lists. */
static bool meet(const struct scene *scene, const struct need *need, gw_config *config,
                 struct problem *problem)
{
    const gw_param_table *table = gw_config_table();
    uint32_t row = 0;
    while (table->params[row].offset != need->offset) {
        row++;
    }
    double limit = table->params[row].max;
    if (need->place && need->count > limit) {
        return problem_set(problem,
                           "%s: %s: needs room for %.0f %s at once, past the limit of %.0f",
                           scene->path, need->place, need->count, need->noun, limit);
    }
    uint32_t capacity;
    memcpy(&capacity, (char *)config + need->offset, sizeof capacity);
    if (need->count > capacity / 2.0) {
        capacity = (uint32_t)fmin(need->count + capacity / 2.0, limit);
    }
    memcpy((char *)config + need->offset, &capacity, sizeof capacity);
    return true;
}

/* From the share of a grid of plumb lines through its box that meet the level. */
static double likely_tufts(const gw_level *level, const struct scene_thing *field)
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_vec3 min = {fmaxf(field->box.min.x, info.bounds.min.x), field->box.min.y,
                   fmaxf(field->box.min.z, info.bounds.min.z)};
    float width = fmaxf(fminf(field->box.max.x, info.bounds.max.x) - min.x, 0);
    float depth = fmaxf(fminf(field->box.max.z, info.bounds.max.z) - min.z, 0);
    double hits = 0;
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            gw_vec3 foot = {min.x + width * ((float)column + 0.5f) / 8, min.y,
                            min.z + depth * ((float)row + 0.5f) / 8};
            gw_hit hit = {0};
            gw_level_raycast(level, (gw_vec3){foot.x, field->box.max.y, foot.z}, foot, &hit, NULL);
            hits += hit.hit;
        }
    }
    return hits / 64 * width * depth *
           params_over(gw_grass_params_table(), NULL, &field->params).grass.density;
}

bool game_check_tufts(const struct game *game, struct problem *problem)
{
    double tufts = 0;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        const struct scene_thing *thing = &game->scene->things[i];
        tufts += thing->kind == SCENE_GRASS && thing->owner == SCENE_NOBODY
                     ? likely_tufts(game->level, thing)
                     : 0;
    }
    return tufts <= GW_MAX_TUFTS ||
           problem_set(
               problem,
               "%s: grass: its density and boxes ask for about %.0f tufts, past the limit of %u",
               game->scene->path, tufts, GW_MAX_TUFTS);
}

bool game_size_config(const struct scene *scene, gw_config *config, struct problem *problem)
{
    double peaks[LOAD_COUNT] = {0};
    if (!find_peaks(scene, peaks)) {
        return problem_set(problem, "%s: out of memory", scene->path);
    }
    double kinds[SCENE_KIND_COUNT] = {0};
    double rows = 0, targets = 0, fuels = 0, laid_out = 0;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        kinds[scene->things[i].kind]++;
        rows += scene->things[i].stage_count;
        targets += scene_thing_is_struck(&scene->things[i]);
        fuels += scene_params_gives_any(&scene->things[i].fuel);
        laid_out += scene->things[i].kind == SCENE_GRASS && scene->things[i].owner != SCENE_NOBODY;
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        rows += scene->actions[i].stage != 0;
    }
    double events = peaks[FLAMES] + 3 * peaks[BOLTS] + targets * (2 + fmin(peaks[FIRES], 8));
    const struct need needs[] = {
        {offsetof(gw_config, max_parts), kinds[SCENE_PART], "parts", "parts"},
        {offsetof(gw_config, max_holes), kinds[SCENE_HOLE], "holes", "holes"},
        {offsetof(gw_config, max_fields), kinds[SCENE_GRASS] - laid_out, "grass", "fields"},
        {offsetof(gw_config, max_layout_fields), laid_out, "grass", "fields"},
        {offsetof(gw_config, max_tiles), kinds[SCENE_TILE], "tiles", "tiles"},
        {offsetof(gw_config, max_clouds), peaks[CLOUDS], "script", "clouds of smoke"},
        {offsetof(gw_config, max_fuels), fuels, NULL, NULL},
        {offsetof(gw_config, max_fires), peaks[FIRES], "script", "fires"},
        {offsetof(gw_config, max_flames), peaks[FLAMES], "script", "flames"},
        {offsetof(gw_config, max_chains), peaks[CHAINS], "script", "chains"},
        {offsetof(gw_config, max_bolts), peaks[BOLTS], "script", "bolts"},
        {offsetof(gw_config, max_characters), kinds[SCENE_CHARACTER], NULL, NULL},
        {offsetof(gw_config, max_bodies), kinds[SCENE_PROP], NULL, NULL},
        {offsetof(gw_config, max_targets), targets, NULL, NULL},
        {offsetof(gw_config, max_stage_rows), rows, NULL, NULL},
        {offsetof(gw_config, max_events), events, NULL, NULL},
    };
    *config = (gw_config)GW_CONFIG_DEFAULT;
    config->seed = scene->seed;
    config->systems = scene->systems;
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        if (!meet(scene, &needs[i], config, problem)) {
            return false;
        }
    }
    scene_params_apply(&scene->groups[SCENE_CONFIG], gw_config_table(), config);
    return true;
}
