#include "draws.h"

#include "base/vec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t draw_byte(fuzz_input *in)
{
    if (in->left == 0) {
        return 0;
    }
    in->left--;
    return *in->at++;
}

uint32_t draw_word(fuzz_input *in)
{
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) {
        word |= draw_byte(in) << 8 * i;
    }
    return word;
}

float draw_number(fuzz_input *in)
{
    static const float extremes[] = {NAN,  INFINITY, -INFINITY, 1e30f, 1e-30f, -0.0f,
                                     1e5f, -1e5f,    99999,     1e-4f, 100,    -100,
                                     1000, 5000,     50,        1e-42f};
    uint32_t byte = draw_byte(in);
    return byte >= 240 ? extremes[byte - 240] : (float)(byte >> 1) / (byte % 2 ? -5.0f : 5.0f);
}

float draw_share(fuzz_input *in)
{
    uint32_t byte = draw_byte(in);
    return byte > 250 ? draw_number(in) : (float)byte / 250;
}

gw_vec3 draw_vector(fuzz_input *in)
{
    float x = draw_number(in);
    float y = draw_number(in);
    return v3(x, y, draw_number(in));
}

gw_vec3 draw_place(fuzz_input *in)
{
    gw_vec3 place = draw_vector(in);
    place.y = fabsf(place.y) < 20 ? max_f(place.y / 10, 0) : place.y;
    return place;
}

uint32_t draw_handle(fuzz_input *in)
{
    uint32_t byte = draw_byte(in);
    return byte == 255 ? draw_word(in) : (1 + byte / 200) << 18 | byte % (byte < 128 ? 2 : 6);
}

gw_thing draw_thing(fuzz_input *in)
{
    uint32_t kind = draw_byte(in) % 7;
    return (gw_thing){kind, kind ? draw_handle(in) : 0};
}

gw_pose draw_pose(fuzz_input *in)
{
    gw_pose pose = {draw_place(in), {0, 0, 0, 1}};
    if (draw_byte(in) % 2) {
        gw_vec3 axis = v3_scale(v3_unit_or(draw_vector(in), v3(0, 1, 0)), 0.6f);
        pose.rotation = (gw_quat){axis.x, axis.y, axis.z, 0.8f};
    }
    return pose;
}

gw_box draw_box(fuzz_input *in)
{
    gw_vec3 center = draw_place(in);
    return box_around(center, draw_number(in) / 8);
}

gw_capsule draw_capsule(fuzz_input *in)
{
    gw_vec3 a = draw_place(in);
    gw_vec3 b = draw_byte(in) % 2 ? draw_place(in) : a;
    return (gw_capsule){a, b, draw_share(in)};
}

gw_bolt_end draw_end(fuzz_input *in)
{
    gw_target_id target = draw_byte(in) % 3 == 2 ? draw_handle(in) : 0;
    return (gw_bolt_end){draw_place(in), target};
}

const void *draw_params(fuzz_input *in, const gw_param_table *table)
{
    static uint32_t buffers[2][256];
    static uint32_t turn;
    uint32_t *words = memcpy(buffers[turn++ % 2], table->defaults, table->size);
    for (uint32_t changes = draw_byte(in) % 6; changes > 0; changes--) {
        const gw_param_info *info = &table->params[draw_byte(in) % table->count];
        uint32_t byte = draw_byte(in);
        double share = byte < 40 ? 0 : byte > 215 ? 1 : pow((byte - 40) / 175.0, 4);
        double value = info->min + (info->max - info->min) * share;
        float real = byte == 0 ? draw_number(in) : (float)value;
        if (info->kind == GW_PARAM_FLOAT || info->kind >= GW_PARAM_VEC3) {
            uint32_t axis = info->kind == GW_PARAM_FLOAT ? 0 : byte % 3;
            memcpy(&words[info->offset / 4 + axis], &real, sizeof real);
        } else {
            words[info->offset / 4] = byte == 0 ? draw_word(in) : (uint32_t)value;
        }
    }
    return words;
}

void fuzz_require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        abort();
    }
}

const scenario *fuzz_scenario(void)
{
    static scenario *script;
    if (!script) {
        script = scenario_read(GW_SOURCE_DIR "/tests/golden");
        for (int i = 0; i < script->call_count; i++) {
            if (strcmp(script->calls[i].verb, "grass") == 0) {
                script->calls[i].numbers[6] = 1; /* Sparse, so that a world is quick to make. */
            }
        }
    }
    return script;
}

replay fuzz_world(void)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_events = 512;
    config.max_flames = 1500;
    config.max_scorches = 64;
    config.max_targets = 14;
    config.max_bolts = 8;
    config.max_fires = config.max_characters = config.max_bodies = 6;
    config.max_parts = config.max_chains = config.max_holes = config.max_fields = 4;
    config.max_tiles = config.max_layout_fields = config.max_clouds = config.max_fuels = 3;
    config.max_patches = 600;
    config.max_live_patches = 200;
    replay run = replay_start(fuzz_scenario(), &config, NULL);
    fuzz_require(run.result == GW_OK, run.error.message);
    return run;
}

void step_and_check(gw_world *world, uint32_t ticks)
{
    for (; ticks > 0; ticks--) {
        gw_world_step(world, NULL);
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            const gw_event *event = &events[i];
            fuzz_require(v3_within(event->position, 1e30f) && v3_within(event->vector, 1e30f) &&
                             v3_within(v3(event->offset, event->amount, event->duration), 1e30f),
                         "events are finite");
        }
    }
}

void check_round_trip(gw_world *world)
{
    static uint8_t bytes[32 << 20];
    uint32_t size;
    gw_error error;
    uint64_t hash = gw_world_hash(world);
    fuzz_require(gw_world_save(world, bytes, sizeof bytes, &size, &error) == GW_OK &&
                     gw_world_restore(world, bytes, size, &error) == GW_OK,
                 error.message);
    fuzz_require(gw_world_hash(world) == hash, "a restore keeps the hash");
}
