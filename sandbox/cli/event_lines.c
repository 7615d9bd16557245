#include "cli/event_lines.h"

#include "scene/print.h"

#include <groundwork/groundwork.h>
#include <inttypes.h>

static void begin_line(double time, const char *event)
{
    fputs("{\"t\": ", stdout);
    print_double(stdout, time);
    printf(", \"event\": \"%s\"", event);
}

static void put_key(const char *key)
{
    printf(", \"%s\": ", key);
}

static void put_count(const char *key, uint32_t count)
{
    printf(", \"%s\": %u", key, count);
}

static void put_number(const char *key, float number)
{
    put_key(key);
    print_float(stdout, number);
}

static void put_vector(const char *key, gw_vec3 vector)
{
    put_key(key);
    print_vector(stdout, vector);
}

static void put_text(const char *key, const char *text)
{
    put_key(key);
    if (!text || !print_string(stdout, text)) {
        fputs("null", stdout);
    }
}

static void put_name(const char *key, const struct game *game, uint32_t thing)
{
    put_text(key, thing == SCENE_NOBODY ? NULL : game->scene->things[thing].name);
}

/* Prints the strand that begins at `first`, and returns where the next one does. */
static uint32_t print_strand(const gw_bolt_point *points, uint32_t first, uint32_t count)
{
    uint32_t i = first;
    putchar('[');
    for (; i < count && (i == first || points[i].index != 0); i++) {
        fputs(i == first ? "" : ", ", stdout);
        print_vector(stdout, points[i].position);
    }
    putchar(']');
    return i;
}

static void put_bolt(const struct game *game, gw_bolt_id bolt)
{
    static gw_bolt_point points[GW_MAX_BOLT_POINTS];
    uint32_t count = 0;
    gw_lightning_draw_shape(gw_world_lightning(game->world), bolt, 0, points, GW_MAX_BOLT_POINTS,
                            &count, NULL);
    put_key("points");
    uint32_t next = print_strand(points, 0, count);
    put_key("branches");
    putchar('[');
    while (next < count) {
        next = print_strand(points, next, count);
        fputs(next < count ? ", " : "", stdout);
    }
    putchar(']');
}

static void put_flight(const gw_event *core)
{
    put_vector("from", core->position);
    put_vector("target", core->vector);
    put_number("duration", core->duration);
}

/* `names` has one for each value of an enum, from 0. */
#define put_choice(key, names, value) \
    put_text(key, (value) < sizeof(names) / sizeof *(names) ? (names)[value] : NULL)

static bool print_fire_event(const struct game *game, const struct game_event *event)
{
    static const char *const fizzles[] = {"no_ground", "smoke", "water"};
    static const char *const extinguishers[] = {"script", "water", "smoke"};
    const gw_event *core = &event->core;
    switch (core->type) {
    case GW_EVENT_FLAME_LIT:
    case GW_EVENT_FLAME_OUT:
        begin_line(event->time, core->type == GW_EVENT_FLAME_LIT ? "flame_lit" : "flame_out");
        put_count("fire", core->source);
        put_count("flame", core->index);
        if (core->type == GW_EVENT_FLAME_LIT) {
            put_vector("position", core->position);
            put_vector("normal", core->vector);
        }
        return true;
    case GW_EVENT_BOTTLE_BREAK:
        begin_line(event->time, "bottle_break");
        put_count("fire", core->source);
        put_vector("position", core->position);
        put_name("who", game, event->subject);
        return true;
    case GW_EVENT_FIZZLE:
        begin_line(event->time, "fizzle");
        put_count("fire", core->source);
        put_vector("position", core->position);
        put_choice("reason", fizzles, core->index);
        return true;
    case GW_EVENT_IGNITED:
    case GW_EVENT_BURNT_OUT:
        begin_line(event->time, core->type == GW_EVENT_IGNITED ? "ignited" : "burnt_out");
        put_name("who", game, event->subject);
        return true;
    case GW_EVENT_EXTINGUISHED:
        begin_line(event->time, "extinguished");
        put_name("who", game, event->subject);
        put_choice("by", extinguishers, core->source);
        return true;
    default:
        return false;
    }
}

static bool print_lightning_event(const struct game *game, const struct game_event *event)
{
    const gw_event *core = &event->core;
    switch (core->type) {
    case GW_EVENT_BOLT:
        begin_line(event->time, "bolt");
        put_bolt(game, core->source);
        return true;
    case GW_EVENT_CHAIN_HIT:
        begin_line(event->time, "chain_hit");
        put_name("who", game, event->subject);
        put_count("hop", core->index);
        return true;
    case GW_EVENT_CHAIN_MISSED:
        begin_line(event->time, "chain_missed");
        put_vector("position", core->position);
        put_name("aimed_at", game, event->subject);
        return true;
    case GW_EVENT_CURRENT:
        begin_line(event->time, "current");
        put_vector("position", core->position);
        put_number("duration", core->duration);
        return true;
    default:
        return false;
    }
}

static bool print_hole_event(const struct game *game, const struct game_event *event)
{
    const gw_event *core = &event->core;
    switch (core->type) {
    case GW_EVENT_SWALLOW:
    case GW_EVENT_SWALLOW_HOLE:
    case GW_EVENT_SWALLOW_CHARACTER:
        begin_line(event->time, "swallow");
        put_name("hole", game, event->source);
        put_name("who", game, event->subject);
        put_number("radius", core->amount);
        return true;
    case GW_EVENT_HOLE_OPENED:
    case GW_EVENT_HOLE_CLOSED:
        begin_line(event->time, core->type == GW_EVENT_HOLE_OPENED ? "hole_opened" : "hole_closed");
        put_name("hole", game, event->source);
        put_vector("position", core->position);
        return true;
    default:
        return false;
    }
}

static bool print_route_event(const struct game *game, const struct game_event *event)
{
    static const char *const names[] = {"arrived", "no_route", "part_blocked"};
    const gw_event *core = &event->core;
    if (core->type < GW_EVENT_ARRIVED || core->type > GW_EVENT_PART_BLOCKED) {
        return false;
    }
    begin_line(event->time, names[core->type - GW_EVENT_ARRIVED]);
    put_name("who", game, event->source);
    put_vector("position", core->position);
    if (core->type == GW_EVENT_PART_BLOCKED) {
        put_name("part", game, event->subject);
    }
    return true;
}

/* Version 1 has two causes, so the kind of fire or lightning has a field of its own. */
static void print_damage(const struct game *game, const struct game_event *event)
{
    uint32_t cause = event->core.index;
    begin_line(event->time, "damage");
    put_name("who", game, event->subject);
    put_number("amount", event->core.amount);
    put_text("cause", cause == GW_CAUSE_FIRE || cause == GW_CAUSE_BURNING ? "fire" : "lightning");
    if (cause == GW_CAUSE_BURNING || cause == GW_CAUSE_CURRENT) {
        put_text("through", cause == GW_CAUSE_BURNING ? "burning" : "current");
    }
}

static bool print_character_event(const struct game *game, const struct game_event *event)
{
    static const char *const names[] = {"jump", "land", "jump_refused", "jump_replanned", "fall"};
    static const char *const outcomes[] = {"refused", "direct", "higher",
                                           "flatter", "moved",  "in_place"};
    const gw_event *core = &event->core;
    if (core->type < GW_EVENT_JUMP || core->type > GW_EVENT_FALL) {
        return false;
    }
    begin_line(event->time, names[core->type - GW_EVENT_JUMP]);
    put_name("who", game, event->source);
    if (core->type == GW_EVENT_JUMP) {
        put_count("stage", core->index);
    }
    if (core->type == GW_EVENT_LAND || core->type == GW_EVENT_JUMP_REFUSED) {
        put_vector("position", core->position);
    } else {
        put_flight(core);
    }
    if (core->type == GW_EVENT_JUMP && core->subject <= GW_JUMP_IN_PLACE) {
        put_text("outcome", outcomes[core->subject]);
        put_number("shortfall", core->amount);
    } else if (core->type == GW_EVENT_JUMP_REFUSED || core->type == GW_EVENT_JUMP_REPLANNED) {
        put_text("reason", gw_jump_reason_name(core->index));
    }
    return true;
}

static bool print_game_event(const struct game *game, const struct game_event *event)
{
    static const char *const unplaced[] = {"grass", "surface", "hole", "system"};
    const gw_event *core = &event->core;
    switch (core->type) {
    case GW_EVENT_DAMAGE:
        print_damage(game, event);
        return true;
    case GAME_EVENT_TILE_IN:
    case GAME_EVENT_TILE_OUT:
        begin_line(event->time, core->type == GAME_EVENT_TILE_IN ? "tile_in" : "tile_out");
        put_name("who", game, event->subject);
        return true;
    case GAME_EVENT_UNPLACED:
        begin_line(event->time, "unplaced");
        put_choice("kind", unplaced, core->index);
        put_vector("min", core->position);
        put_vector("max", core->vector);
        put_number("area", core->amount);
        return true;
    case GAME_EVENT_PROBE:
        begin_line(event->time, "probe");
        put_vector("position", core->position);
        printf(", \"burning\": %s", event->probe.burning ? "true" : "false");
        put_number("pressed", event->probe.pressed);
        put_number("cut", event->probe.cut);
        put_number("burnt", event->probe.burnt);
        put_number("oil", event->probe.oil);
        put_number("wet", event->probe.wet);
        put_number("charred", event->probe.charred);
        return true;
    case GAME_EVENT_SKIPPED:
        begin_line(event->time, "skipped");
        put_count("entry", game->scene->actions[core->index].entry);
        put_text("do", scene_verb_name(game->scene->actions[core->index].verb));
        put_text("reason", event->reason);
        return true;
    case GAME_EVENT_DIED:
    case GAME_EVENT_LOST:
        begin_line(event->time, core->type == GAME_EVENT_DIED ? "died" : "lost");
        put_name("who", game, event->subject);
        return true;
    case GW_EVENT_FULL:
        begin_line(event->time, "full");
        put_text("capacity", game_capacity_name(core->index));
        put_count("count", core->subject);
        return true;
    default:
        return false;
    }
}

void print_events(const struct game *game)
{
    for (uint32_t i = 0; i < game->event_count; i++) {
        const struct game_event *event = &game->events[i];
        if (print_fire_event(game, event) || print_lightning_event(game, event) ||
            print_hole_event(game, event) || print_route_event(game, event) ||
            print_character_event(game, event) || print_game_event(game, event)) {
            puts("}");
        }
    }
}

void print_poses(const struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        uint32_t kind = game->scene->things[i].kind;
        if (game->things[i].alive &&
            (kind == SCENE_CHARACTER || kind == SCENE_HOLE || kind == SCENE_PROP)) {
            begin_line(game_time(game), "pose");
            put_name("who", game, i);
            put_vector("position", game->things[i].pose.position);
            puts("}");
        }
    }
}

void print_end(const struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count && game->scene->time_limit > 0; i++) {
        gw_hole_state hole;
        if (game->scene->things[i].kind == SCENE_HOLE &&
            gw_hole_get_state(gw_world_hole(game->world), game->things[i].handle, &hole, NULL) ==
                GW_OK) {
            begin_line(game_time(game), "score");
            put_name("hole", game, i);
            put_number("area", hole.score);
            put_count("swallowed", hole.swallowed);
            put_number("radius", hole.radius);
            puts("}");
        }
    }
    begin_line(game_time(game), "end");
    printf(", \"hash\": \"%016" PRIx64 "\"}\n", gw_world_hash(game->world));
}
