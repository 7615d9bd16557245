#include "scene/schema.h"

#include <groundwork/groundwork.h>
#include <groundwork/recast.h>
#include <groundwork/routes.h>
#include <stdio.h>
#include <string.h>

#define ALL 0xFFFFFFFFu
#define OF(name) (1u << SCENE_##name)
#define SPACE .min = -GW_MAX_COORDINATE, .max = GW_MAX_COORDINATE
#define SECONDS .min = 0, .max = SCENE_MAX_SECONDS
#define ANY_BITS .min = 0, .max = UINT32_MAX
#define OTHER(key, takes, needs) \
    { \
        key, FIELD_OTHER, 0, takes, needs, .min = 0 \
    }
#define LATER(key, takes) \
    { \
        key, FIELD_OTHER, 0, takes, 0, .later = ALL \
    }

/* clang-format off */
#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene, member)
const struct field scene_fields[] = {
    OTHER("version", ALL, ALL),
    OTHER("level", ALL, ALL),
    {KEY("seed", UINT, seed), ALL, 0, ANY_BITS},
    {KEY("duration", SECONDS, duration), ALL, 0, SECONDS},
    {KEY("poster", SECONDS, poster), ALL, 0, SECONDS},
    {KEY("time_limit", SECONDS, time_limit), ALL, 0, SECONDS},
    {KEY("systems", BITS, systems), ALL, 0, .choices = "fire|lightning|jump|hole|grass", .later = ALL},
    {KEY("kill_height", FLOAT, kill_height), ALL, 0, SPACE, .later = ALL},
    {KEY("saved_game", PATH, saved_game), ALL, 0, .later = ALL},
    LATER("streaming", ALL),
    OTHER("camera", ALL, 0),
    OTHER("materials", ALL, 0),
    OTHER("script", ALL, 0),
    {0}};

const struct field level_fields[] = {
    {KEY("file", PATH, level), ALL, ALL, .min = 0},
    {KEY("scale", FLOAT, import.scale), ALL, 0, .min = 0.0001f, .max = 10000},
    {KEY("up", ENUM, import.up), ALL, 0, .choices = "y|z"},
    {KEY("navmesh", PATH, navmesh), ALL, 0, .min = 0},
    {KEY("bake_min", VEC3, walkable.min), ALL, 0, SPACE},
    {KEY("bake_max", VEC3, walkable.max), ALL, 0, SPACE},
    {KEY("ignore", NAMES, ignore), ALL, 0, .later = ALL},
    {KEY("collision_only", NAMES, collision_only), ALL, 0, .later = ALL},
    {KEY("visible_only", NAMES, visible_only), ALL, 0, .later = ALL},
    {KEY("navmesh_only", NAMES, navmesh_only), ALL, 0, .later = ALL},
    {0}};
#undef KEY

#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene_streaming, member)
const struct field streaming_fields[] = {
    {KEY("around", THING, around), ALL, ALL, .min = 0},
    {KEY("radius", FLOAT, radius), ALL, ALL, .min = 1, .max = GW_MAX_COORDINATE},
    {0}};
#undef KEY

#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene_material, member)
const struct field material_fields[] = {
    {KEY("flammability", FLOAT, flammability), ALL, 0, .min = 0, .max = GW_MAX_FIRE_FLAMMABILITY},
    {KEY("color", COLOR, color), ALL, 0, .min = 0, .max = 1},
    {KEY("grass", FLAG, grass), ALL, 0, .min = 0, .max = 1},
    {KEY("fuel", FLOAT, fuel), ALL, 0, .min = 0, .max = 600, .later = ALL},
    {KEY("conducts", FLAG, conducts), ALL, 0, .min = 0, .max = 1, .later = ALL},
    {0}};
#undef KEY

#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene_shot, member)
#define AIMED (1u << SHOT_ALONE | 1u << SHOT_ON_PATH)
const struct field shot_fields[] = {
    {KEY("at", SECONDS, at), 1u << SHOT_ON_PATH, 1u << SHOT_ON_PATH, SECONDS},
    {KEY("position", VEC3, position), ALL, AIMED, SPACE},
    {KEY("target", VEC3, target), ALL, AIMED, SPACE},
    {KEY("fov", FLOAT, fov), ALL, 0, .min = 1, .max = 150},
    OTHER("follow", ~(1u << SHOT_ON_PATH), 0),
    OTHER("path", ~(1u << SHOT_ON_PATH), 0),
    {0}};
#undef KEY

#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene_thing, member)
#define SOLID (OF(PART) | OF(PROP))
#define STRUCK (OF(CHARACTER) | OF(TARGET) | OF(PROP) | OF(PART))
#define BOTS (OF(CHARACTER) | OF(HOLE))
#define RIDER (OF(TARGET) | OF(GRASS))
#define MOBILE (STRUCK | OF(HOLE))
#define TUNED (OF(CHARACTER) | OF(TARGET) | OF(HOLE) | OF(GRASS))
const struct field thing_fields[] = {
    {KEY("name", NAME, name), ALL, 0, .min = 0},
    {KEY("shape", ENUM, shape), OF(PROP), 0, .choices = "box|sphere|capsule|cylinder"},
    {KEY("file", PATH, file), SOLID | OF(TILE), OF(TILE), .later = OF(PROP)},
    {KEY("scale", FLOAT, scale), SOLID | OF(TILE), 0, .min = 0.0001f, .max = 10000, .later = ALL},
    {KEY("absent", FLAG, absent), ~OF(GRASS), 0, .min = 0, .max = 1, .later = ALL},
    {KEY("size", SIZE, size), SOLID, 0, .min = 0.001f, .max = 1000},
    {KEY("position", VEC3, position), ~OF(GRASS), MOBILE & ~RIDER, SPACE},
    {KEY("rotation", VEC3, rotation), SOLID | OF(TARGET), 0, .min = -3600, .max = 3600, .later = OF(TARGET)},
    {KEY("facing", VEC3, facing), OF(CHARACTER), 0, SPACE},
    {KEY("velocity", VEC3, velocity), OF(PROP), 0, .min = -100, .max = 100},
    {KEY("min", VEC3, box.min), OF(GRASS), 0, SPACE},
    {KEY("max", VEC3, box.max), OF(GRASS), 0, SPACE},
    {KEY("round", FLAG, round), OF(GRASS), 0, .min = 0, .max = 1},
    {KEY("color", COLOR, color), MOBILE, 0, .min = 0, .max = 1, .later = OF(HOLE)},
    {KEY("health", FLOAT, health), STRUCK, 0, .min = 0, .max = 1e9, .later = OF(PART)},
    {KEY("team", MASK, team), STRUCK, 0, .min = 1, .max = UINT32_MAX, .later = OF(PART)},
    {KEY("team", UINT, team), OF(HOLE), 0, ANY_BITS, .later = ALL},
    {KEY("bot", FLAG, bot), BOTS, 0, .min = 0, .max = 1, .later = ALL},
    {KEY("worth", FLOAT, worth), OF(PROP), 0, .min = 0, .max = 1000},
    {KEY("materials", NAMES, materials), OF(GRASS), 0, .min = 0},
    {KEY("sprite", PATH, sprite), OF(GRASS), 0, .min = 0},
    {KEY("normal_map", PATH, normal_map), OF(GRASS), 0, .min = 0},
    {KEY("stops", BITS, stops), SOLID | OF(CHARACTER) | OF(TILE), 0, .choices = "flames|bottles|bolts|sight|walkers|holes", .later = ALL},
    {KEY("material", NAME, material), OF(PART), 0, .later = ALL},
    {KEY("travel", VEC3, travel), OF(PART), 0, SPACE, .later = ALL},
    {KEY("speed", FLOAT, speed), OF(PART) | BOTS, 0, .min = 0.01f, .max = 100, .later = ALL},
    {KEY("wait", FLOAT, wait), OF(PART), 0, SECONDS, .later = ALL},
    LATER("on", RIDER),
    LATER("fuel", STRUCK),
    OTHER("params", TUNED, 0),
    {0}};
#undef KEY

#define KEY(key, type, member) key, FIELD_##type, offsetof(struct scene_action, member)
#define ROUTED (OF(GO) | OF(CHASE))
#define ON_WHO (OF(JUMP) | OF(MOVE) | OF(TURN) | OF(SPIN) | OF(PLACE) | OF(REMOVE) | OF(SET) | OF(ADD) | OF(LIGHT) | OF(DOUSE) | ROUTED)
#define ON_DISC (OF(SMOKE) | OF(CUT) | OF(BURN) | OF(CLEAR) | OF(REGROW) | OF(BLAST))
#define AT_POINT (ON_DISC | OF(IGNITE) | OF(PLACE) | OF(PROBE) | OF(POUR))
#define CAST (OF(THROW) | OF(BOLT) | OF(CHAIN))
#define MOVING (OF(THROW) | OF(MOVE) | OF(SPIN))
#define STORING (OF(SAVE) | OF(LOAD))
#define TUNING (OF(SET) | OF(TUNE))
const struct field action_fields[] = {
    {KEY("at", SECONDS, at), ALL, 0, SECONDS},
    OTHER("do", ALL, ALL),
    {KEY("who", THING, who), ON_WHO, ON_WHO, .min = 0},
    {KEY("group", GROUP, group), OF(TUNE), OF(TUNE), .min = 0},
    {KEY("stage", UINT, stage), OF(SET), 0, .min = 1, .max = GW_MAX_STAGES},
    {KEY("from", PLACE, from), CAST, CAST, SPACE},
    {KEY("to", PLACE, to), OF(BOLT) | OF(CHAIN) | OF(JUMP) | OF(POUR) | ROUTED, OF(BOLT) | ROUTED, SPACE},
    {KEY("position", VEC3, position), AT_POINT, AT_POINT, SPACE},
    {KEY("normal", VEC3, normal), OF(IGNITE), 0, SPACE},
    {KEY("direction", VEC3, direction), OF(IGNITE) | OF(TURN), OF(TURN), SPACE},
    {KEY("velocity", VEC3, velocity), MOVING | OF(PLACE), MOVING, .min = -1000, .max = 1000},
    {KEY("radius", FLOAT, radius), ON_DISC, ON_DISC, .min = 0, .max = GW_MAX_GRASS_RADIUS},
    {KEY("radius", FLOAT, radius), OF(POUR), OF(POUR), .min = 0.05f, .max = 16},
    {KEY("liquid", ENUM, liquid), OF(POUR), OF(POUR), .choices = "oil|water"},
    {KEY("duration", FLOAT, duration), OF(SMOKE) | OF(DOUSE), 0, SECONDS, .later = ALL},
    {KEY("speed", FLOAT, speed), ROUTED, 0, .min = 0.01f, .max = 200},
    {KEY("slot", UINT, slot), STORING, 0, .min = 0, .max = SCENE_SLOTS - 1},
    {KEY("min", VEC3, region.min), STORING, 0, SPACE},
    {KEY("max", VEC3, region.max), STORING, 0, SPACE},
    OTHER("params", CAST | TUNING | OF(IGNITE) | OF(POUR) | ROUTED, TUNING),
    {0}};
#undef KEY

#define UNIT_FLOAT(unit) unit, ""
#define UNIT_UINT(unit) unit, ""
#define UNIT_FLAG(unit) unit, ""
#define UNIT_ENUM(choices) "", choices
#define UNIT_VEC3(unit) unit, ""
#define UNIT_COLOR(unit) unit, ""
#define LOOK_ROW(kind, name, value, min, max, unit, help) \
    {#name, UNIT_##kind(unit), help, GW_PARAM_##kind, offsetof(scene_look, name), min, max},
/* clang-format on */

const gw_param_table *scene_look_table(void)
{
    static const gw_param_info rows[] = {SCENE_LOOK(LOOK_ROW)};
    static const scene_look defaults = SCENE_LOOK_DEFAULT;
    static const gw_param_table table = {"scene_look", rows, &defaults, sizeof rows / sizeof *rows,
                                         sizeof defaults};
    return &table;
}

const struct scene_material default_material = {
    .flammability = -1, .color = {-1, -1, -1}, .grass = 1};
const struct scene_shot default_shot = {.position = {5, 4, 7}, .target = {0, 1, 0}, .fov = 45};

struct named_table {
    const char *name;
    const gw_param_table *(*table)(void);
};

static const struct named_table groups[SCENE_GROUP_COUNT] = {
    [SCENE_CONFIG] = {"config", gw_config_table},
    [SCENE_BAKE] = {"bake", gw_bake_params_table},
    [SCENE_RULES] = {"rules", gw_rule_params_table},
    [SCENE_LOOK_GROUP] = {"look", scene_look_table},
    [SCENE_FIRE_DEFAULTS] = {"fire", gw_fire_params_table},
    [SCENE_BOLT_DEFAULTS] = {"bolt", gw_bolt_params_table},
    [SCENE_CHAIN_DEFAULTS] = {"chain", gw_chain_params_table},
    [SCENE_FIRE_SYSTEM] = {"fire_system", gw_fire_system_params_table},
    [SCENE_LIGHTNING_SYSTEM] = {"lightning_system", gw_lightning_system_params_table},
};

static const struct {
    const char *name;
    const gw_param_table *(*table)(void);
    uint32_t system;
} kinds[SCENE_KIND_COUNT] = {
    [SCENE_TILE] = {"tiles", NULL, 0},
    [SCENE_PART] = {"parts", NULL, 0},
    [SCENE_CHARACTER] = {"characters", gw_character_params_table, GW_SYSTEM_JUMP},
    [SCENE_TARGET] = {"targets", gw_target_params_table, 0},
    [SCENE_PROP] = {"props", NULL, GW_SYSTEM_HOLE},
    [SCENE_HOLE] = {"holes", gw_hole_params_table, GW_SYSTEM_HOLE},
    [SCENE_GRASS] = {"grass", gw_grass_params_table, GW_SYSTEM_GRASS},
};

_Static_assert(sizeof(gw_grass_params) <= sizeof(uint32_t[SCENE_PARAM_WORDS]),
               "scene_params must hold the longest parameter struct");

static const struct {
    const char *name;
    uint32_t system;
    uint32_t kinds; /* What its `who` may be. */
    const char *otherwise;
} verbs[SCENE_VERB_COUNT] = {
    [SCENE_IGNITE] = {.name = "ignite", .system = GW_SYSTEM_FIRE},
    [SCENE_THROW] = {.name = "throw", .system = GW_SYSTEM_FIRE},
    [SCENE_SMOKE] = {.name = "smoke", .system = GW_SYSTEM_FIRE},
    [SCENE_BOLT] = {.name = "bolt", .system = GW_SYSTEM_LIGHTNING},
    [SCENE_CHAIN] = {.name = "chain", .system = GW_SYSTEM_LIGHTNING},
    [SCENE_JUMP] = {.name = "jump", .kinds = OF(CHARACTER), .otherwise = "must name a character"},
    [SCENE_MOVE] = {.name = "move",
                    .kinds = MOBILE,
                    .otherwise = "must name a character, target, hole, prop or part"},
    [SCENE_TURN] = {.name = "turn", .kinds = OF(CHARACTER), .otherwise = "must name a character"},
    [SCENE_SPIN] = {.name = "spin", .kinds = OF(PART), .otherwise = "must name a part"},
    [SCENE_PLACE] = {.name = "place",
                     .kinds = MOBILE,
                     .otherwise = "must name a character, target, hole, prop or part"},
    [SCENE_CUT] = {.name = "cut", .system = GW_SYSTEM_GRASS},
    [SCENE_BURN] = {.name = "burn", .system = GW_SYSTEM_GRASS},
    [SCENE_CLEAR] = {.name = "clear", .system = GW_SYSTEM_GRASS},
    [SCENE_REGROW] = {.name = "regrow", .system = GW_SYSTEM_GRASS},
    [SCENE_BLAST] = {.name = "blast", .system = GW_SYSTEM_GRASS},
    [SCENE_REMOVE] = {.name = "remove",
                      .kinds = ~OF(GRASS),
                      .otherwise = "names grass, which \"clear\" takes away"},
    [SCENE_SET] = {.name = "set",
                   .kinds = TUNED,
                   .otherwise = "must name a character, target, hole or field of grass"},
    [SCENE_TUNE] = {.name = "tune"},
    [SCENE_PROBE] = {.name = "probe"},
    [SCENE_ADD] = {.name = "add",
                   .kinds = ~OF(GRASS),
                   .otherwise = "names grass, which \"regrow\" brings back"},
    [SCENE_SAVE] = {.name = "save"},
    [SCENE_LOAD] = {.name = "load"},
    [SCENE_POUR] = {.name = "pour", .system = GW_SYSTEM_FIRE},
    [SCENE_LIGHT] = {.name = "light",
                     .kinds = STRUCK,
                     .otherwise = "must name a character, target, prop or part",
                     .system = GW_SYSTEM_FIRE},
    [SCENE_DOUSE] = {.name = "douse",
                     .kinds = STRUCK,
                     .otherwise = "must name a character, target, prop or part",
                     .system = GW_SYSTEM_FIRE},
    [SCENE_GO] = {.name = "go", .kinds = OF(CHARACTER), .otherwise = "must name a character"},
    [SCENE_CHASE] = {.name = "chase", .kinds = OF(CHARACTER), .otherwise = "must name a character"},
};

const char *scene_group_name(uint32_t group)
{
    return groups[group].name;
}

const gw_param_table *scene_group_table(uint32_t group)
{
    return groups[group].table();
}

const char *scene_kind_name(uint32_t kind)
{
    return kinds[kind].name;
}

const gw_param_table *scene_kind_table(uint32_t kind)
{
    return kinds[kind].table ? kinds[kind].table() : NULL;
}

const char *scene_verb_name(uint32_t verb)
{
    return verbs[verb].name;
}

uint32_t verb_version(uint32_t verb)
{
    return verb > SCENE_PROBE ? 2 : 1;
}

uint32_t kind_version(uint32_t kind)
{
    return kind == SCENE_TILE ? 2 : 1;
}

uint32_t scene_verb_system(uint32_t verb)
{
    return verbs[verb].system;
}

uint32_t scene_kind_system(uint32_t kind)
{
    return kinds[kind].system;
}

const char *scene_system_name(uint32_t system)
{
    static const char *const names[] = {[GW_SYSTEM_FIRE] = "fire",
                                        [GW_SYSTEM_LIGHTNING] = "lightning",
                                        [GW_SYSTEM_JUMP] = "jump",
                                        [GW_SYSTEM_HOLE] = "hole",
                                        [GW_SYSTEM_GRASS] = "grass"};
    return names[system];
}

const gw_param_table *scene_action_table(const struct scene *scene,
                                         const struct scene_action *action)
{
    switch (action->verb) {
    case SCENE_IGNITE:
    case SCENE_THROW:
        return gw_fire_params_table();
    case SCENE_BOLT:
        return gw_bolt_params_table();
    case SCENE_CHAIN:
        return gw_chain_params_table();
    case SCENE_POUR:
        return gw_pour_params_table();
    case SCENE_GO:
    case SCENE_CHASE:
        return gw_route_params_table();
    case SCENE_SET:
        return action->stage ? gw_stage_params_table()
                             : scene_kind_table(scene->things[action->who].kind);
    case SCENE_TUNE:
        return scene_group_table(action->group);
    default:
        return NULL;
    }
}

bool scene_thing_is_struck(const struct scene_thing *thing)
{
    return thing->kind == SCENE_PART ? thing->health > 0 || thing->team : STRUCK >> thing->kind & 1;
}

static bool is_of(const struct scene *scene, uint32_t thing, uint32_t kind_bits)
{
    return thing < scene->thing_count && (kind_bits >> scene->things[thing].kind & 1);
}

const char *scene_action_fault(const struct scene *scene, const struct scene_action *action,
                               const char **key)
{
    *key = "who";
    if (verbs[action->verb].kinds && !is_of(scene, action->who, verbs[action->verb].kinds)) {
        return verbs[action->verb].otherwise;
    }
    if (action->verb == SCENE_LIGHT && !scene_params_gives_any(&scene->things[action->who].fuel)) {
        return "names a thing that has no \"fuel\"";
    }
    *key = "stage";
    if (action->verb == SCENE_SET && action->stage && !is_of(scene, action->who, OF(CHARACTER))) {
        return "is only for a character";
    }
    *key = "group";
    if (action->verb == SCENE_TUNE && action->group < SCENE_RULES) {
        return "cannot change once the scene runs";
    }
    *key = "direction";
    if (action->verb == SCENE_TURN && action->direction.x == 0 && action->direction.z == 0) {
        return "must have a horizontal part";
    }
    *key = "max";
    const gw_box *region = &action->region;
    if (region->min.x > region->max.x || region->min.y > region->max.y ||
        region->min.z > region->max.z) {
        return "must be at least \"min\" on each axis";
    }
    *key = "from";
    if (action->from.kind == SCENE_AT_THING && !is_of(scene, action->from.thing, MOBILE)) {
        return "names grass or a tile, which has no one position";
    }
    *key = "to";
    if (action->to.kind == SCENE_AT_THING && !is_of(scene, action->to.thing, MOBILE)) {
        return "names grass or a tile, which has no one position";
    }
    if (action->verb == SCENE_CHASE &&
        (action->to.kind != SCENE_AT_THING || action->to.thing == action->who)) {
        return "must name another thing";
    }
    if (action->verb == SCENE_CHAIN && action->to.kind != SCENE_NOWHERE &&
        (action->to.kind == SCENE_AT_POINT ||
         !scene_thing_is_struck(&scene->things[action->to.thing]))) {
        return "must name a character, a target, a prop, or a part that has health or a team";
    }
    return NULL;
}

bool choice_at(const char *choices, uint32_t index, char name[SCENE_NAME_SIZE])
{
    for (; choices && index; index--) {
        choices = strchr(choices, '|');
        choices = choices ? choices + 1 : NULL;
    }
    if (choices) {
        snprintf(name, SCENE_NAME_SIZE, "%.*s", (int)strcspn(choices, "|"), choices);
    }
    return choices != NULL;
}
