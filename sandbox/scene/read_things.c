/* Reads a scene's lists of things. */
#include "scene/reader.h"

#include <groundwork/groundwork.h>
#include <stdio.h>

enum {
    MAX_STAGE_ROWS = 100000
};

static bool read_stage(struct reader *reader, json_t *entry, void *context)
{
    struct scene_thing *thing = context;
    struct params_target row = {.tables = {gw_stage_params_table()},
                                .params = {&thing->stages[thing->stage_count++]}};
    return read_params(reader, entry, &row);
}

static bool read_stages(struct reader *reader, json_t *params, struct scene_thing *thing)
{
    const json_t *stages = json_object_get(params, "stages");
    if (!stages) {
        return true;
    }
    size_t mark = reader_enter_key(reader, "params");
    reader->stage_rows += json_array_size(stages);
    if (reader->stage_rows > MAX_STAGE_ROWS) {
        return reader_fail(reader, "the scene is past its limit of %d stages", MAX_STAGE_ROWS);
    }
    thing->stages = room_for(stages, GW_MAX_STAGES, sizeof *thing->stages);
    return (thing->stages || reader_fail(reader, "out of memory")) &&
           read_list(reader, params, "stages", GW_MAX_STAGES, read_stage, thing) &&
           reader_leave(reader, mark);
}

/* A number stands for the first of the parameters, which is how long it burns. */
static bool read_fuel(struct reader *reader, json_t *entry, struct scene_thing *thing)
{
    struct params_target target = {.tables = {gw_fuel_params_table()}, .params = {&thing->fuel}};
    const json_t *fuel = json_object_get(entry, "fuel");
    if (!fuel) {
        return true;
    }
    struct field duration = field_of_row(target.tables[0], 0);
    if (json_is_object(fuel) && json_object_get(fuel, duration.key)) {
        return read_params_at(reader, entry, "fuel", &target);
    }
    size_t mark = reader_enter_key(reader, "fuel");
    if (json_is_object(fuel)) {
        return reader_fail(reader, "the key \"%s\" is missing", duration.key);
    }
    scene_params_mark(&thing->fuel, 0);
    return read_value(reader, fuel, &duration, thing->fuel.words) && reader_leave(reader, mark);
}

static bool register_name(struct reader *reader, uint32_t index)
{
    const struct scene *scene = reader->scene;
    const char *name = scene->things[index].name;
    const json_t *earlier = json_object_get(reader->names, name);
    if (earlier) {
        uint32_t other = (uint32_t)json_integer_value(earlier);
        reader_enter_key(reader, "name");
        return reader_fail(reader, "\"%s\" is already the name of %s[%u]", name,
                           scene_kind_name(scene->things[other].kind),
                           scene_entry_of(scene, other));
    }
    return json_object_set_new(reader->names, name, json_integer(index)) == 0 ||
           reader_fail(reader, "out of memory");
}

/* A target or a field that is `on` something may leave its place out, and then covers all of it. */
static bool check_place(struct reader *reader, const json_t *entry, struct scene_thing *thing)
{
    static const char *const keys[SCENE_KIND_COUNT][2] = {
        [SCENE_TARGET] = {"position", "position"}, [SCENE_GRASS] = {"min", "max"}};
    const char *const *pair = keys[thing->kind];
    if (!pair[0]) {
        return true;
    }
    bool first = json_object_get(entry, pair[0]), second = json_object_get(entry, pair[1]);
    thing->covers = !first && !second && json_object_get(entry, "on");
    return thing->covers || (first && second) ||
           reader_fail(reader, "the key \"%s\" is missing", pair[first]);
}

/* Refuses a key that the others would leave with no effect. */
static bool check_keys(struct reader *reader, const json_t *entry, struct scene_thing *thing)
{
    static const char *const of_shapes[] = {"size", "shape", "material"};
    for (size_t i = 0; thing->file && i < sizeof of_shapes / sizeof *of_shapes; i++) {
        if (json_object_get(entry, of_shapes[i])) {
            return reader_fail(reader,
                               "has both \"file\" and \"%s\"; it is a model or a plain shape",
                               of_shapes[i]);
        }
    }
    if (!thing->file && json_object_get(entry, "scale")) {
        return reader_fail(reader,
                           "has a \"scale\" but no \"file\"; give a plain shape its \"size\"");
    }
    const char *mover = thing->kind == SCENE_PART ? "travel" : "bot";
    if ((json_object_get(entry, "speed") || json_object_get(entry, "wait")) &&
        !json_object_get(entry, mover)) {
        return reader_fail(reader, "has a \"%s\" but no \"%s\"",
                           json_object_get(entry, "speed") ? "speed" : "wait", mover);
    }
    return check_place(reader, entry, thing);
}

static bool read_thing(struct reader *reader, json_t *entry, void *context)
{
    struct scene *scene = reader->scene;
    struct scene_thing blank = scene_thing_default(*(const uint32_t *)context);
    snprintf(blank.name, sizeof blank.name, "%.100s", reader->place);
    if (!scene_add_thing(scene, &blank)) {
        return reader_fail(reader, "the scene is past its limit of %d things", SCENE_MAX_THINGS);
    }
    struct scene_thing *thing = &scene->things[scene->thing_count - 1];
    struct params_target target = {
        .tables = {scene_kind_table(thing->kind)},
        .params = {&thing->params},
        .stages = thing->kind == SCENE_CHARACTER ? gw_stage_params_table() : NULL};
    if (!read_fields(reader, entry, thing_fields, thing->kind, thing) ||
        !read_params_at(reader, entry, "params", &target) || !read_fuel(reader, entry, thing) ||
        !read_stages(reader, json_object_get(entry, "params"), thing)) {
        return false;
    }
    return check_keys(reader, entry, thing) && register_name(reader, scene->thing_count - 1);
}

static const char *owner_fault(const struct scene_thing *rider, const struct scene_thing *owner)
{
    if (rider->kind == SCENE_GRASS) {
        return owner->kind == SCENE_PART || owner->kind == SCENE_TILE
                   ? NULL
                   : "must name a part or a tile";
    }
    return owner->kind == SCENE_PART || owner->kind == SCENE_PROP || owner->kind == SCENE_CHARACTER
               ? NULL
               : "must name a part, a prop or a character";
}

/* `context` counts through the scene's things, which are in the order of the file's lists. */
static bool read_owner(struct reader *reader, json_t *entry, void *context)
{
    uint32_t *next = context;
    struct scene_thing *things = reader->scene->things;
    struct scene_thing *rider = &things[(*next)++];
    const json_t *owner = json_object_get(entry, "on");
    if (!owner) {
        return true;
    }
    reader_enter_key(reader, "on");
    const struct field name = {.type = FIELD_THING};
    if (!read_value(reader, owner, &name, &rider->owner)) {
        return false;
    }
    const char *fault = owner_fault(rider, &things[rider->owner]);
    return !fault || reader_fail(reader, "%s", fault);
}

bool read_things(struct reader *reader, json_t *root)
{
    for (uint32_t kind = 0; kind < SCENE_KIND_COUNT; kind++) {
        if (!read_list(reader, root, scene_kind_name(kind), SCENE_MAX_THINGS, read_thing, &kind)) {
            return false;
        }
    }
    uint32_t next = 0;
    for (uint32_t kind = 0; kind < SCENE_KIND_COUNT; kind++) {
        if (!read_list(reader, root, scene_kind_name(kind), SCENE_MAX_THINGS, read_owner, &next)) {
            return false;
        }
    }
    return true;
}
