/*
 * Changes words of a real snapshot or saved game, and repairs its checksum. It must be refused,
 * with the world as it was, or else give a world that can be stepped and drawn.
 */
#include "base/stream.h"
#include "draws.h"

#include <string.h>

#define MOMENTS 6 /* The last is a saved game. */
#define MAX_BYTES (1 << 20)
#define HEADER_BYTES 20

static uint8_t originals[MOMENTS][MAX_BYTES];
static uint32_t sizes[MOMENTS];

/* What the golden scenario lacks: liquids, fuel, a current, a burning runner on a route, and a
 * tile. */
static void add_later_features(const replay *run)
{
    gw_world *world = run->world;
    gw_rule_params rules = {.size = sizeof rules};
    gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
    gw_pour_params water = GW_POUR_PARAMS_DEFAULT;
    gw_fuel_params cloth = GW_FUEL_PARAMS_DEFAULT;
    gw_thing runner = {GW_THING_CHARACTER, run->characters[0]};
    wood.fuel = 1;
    water.liquid = GW_LIQUID_WATER;
    fuzz_require(
        !gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL) &&
            !gw_world_set_rules(world, &rules, NULL) &&
            !gw_tile_add(gw_world_space(world), 1, run->script->door, NULL) &&
            !gw_fire_set_material(gw_world_fire(world), 0, &wood, NULL) &&
            !gw_fire_pour(gw_world_fire(world), NULL, (gw_vec3){3, 1, 3}, NULL) &&
            !gw_fire_pour(gw_world_fire(world), &water, (gw_vec3){-4, 1, -4}, NULL) &&
            !gw_fire_smoke_cloud(gw_world_fire(world), (gw_vec3){8, 1, 8}, 2, 9, NULL) &&
            !gw_lightning_bolt(gw_world_lightning(world), NULL, &(gw_bolt_end){{-4, 3, -4}, 0},
                               &(gw_bolt_end){{-4, 0, -4}, 0}, NULL, NULL) &&
            !gw_world_set_fuel(world, runner, &cloth, NULL) &&
            !gw_world_ignite(world, runner, 1, NULL) &&
            !gw_character_go(gw_world_jump(world), runner.id, NULL, (gw_vec3){3, 0, 3}, NULL),
        "the features are added");
}

static void take_originals(replay *run)
{
    const uint32_t ticks[MOMENTS] = {125, 320, 1000, 1800, 1830, 1900};
    for (int i = 0; i < MOMENTS; i++) {
        if (i == 4) {
            add_later_features(run);
        }
        replay_until(run, ticks[i]);
        fuzz_require((i < MOMENTS - 1
                          ? gw_world_save(run->world, originals[i], MAX_BYTES, &sizes[i], NULL)
                          : gw_world_save_game(run->world, NULL, originals[i], MAX_BYTES, &sizes[i],
                                               NULL)) == GW_OK,
                     "the original fits");
    }
}

static uint32_t word_from_end(const uint8_t *bytes, uint32_t size, uint32_t back)
{
    return gw_read_u32(&(gw_reader){.at = bytes + size - 4 * back, .left = 4});
}

/* Each section is as likely as any other, and half the changes go to its first, most varied words.
 */
static uint32_t draw_offset(fuzz_input *in, const uint8_t *original, uint32_t size)
{
    uint32_t count = word_from_end(original, size, 1);
    uint32_t section = draw_byte(in) % (count + 1);
    uint32_t start = HEADER_BYTES;
    for (uint32_t i = 0; i < section; i++) {
        start += word_from_end(original, size, 3 * (count - i) - 1);
    }
    uint32_t words = (section < count ? word_from_end(original, size, 3 * (count - section) - 1)
                                      : size - start) /
                     4;
    uint32_t place = draw_word(in);
    return start + 4 * (place / 2 % (place % 2 && words > 300 ? 300 : words + !words));
}

static void change_a_word(fuzz_input *in, uint8_t *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    uint32_t kind = draw_byte(in) % 4;
    if (kind == 0) {
        float number = draw_number(in);
        memcpy(&word, &number, sizeof word);
    } else if (kind == 1) {
        word += draw_byte(in) - 128;
    } else {
        word = kind == 2 ? draw_word(in) : draw_byte(in) - 2;
    }
    memcpy(at, &word, sizeof word);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static replay run;
    static uint8_t bytes[MAX_BYTES];
    if (!run.world) {
        run = fuzz_world();
        take_originals(&run);
    }
    fuzz_input in = {data, size};
    uint32_t moment = draw_byte(&in) % MOMENTS;
    uint32_t length = sizes[moment];
    bool is_game = moment == MOMENTS - 1;
    fuzz_require(gw_world_restore(run.world, originals[moment - is_game], sizes[moment - is_game],
                                  NULL) == GW_OK,
                 "a good snapshot restores");
    memcpy(bytes, originals[moment], length);
    for (int changes = 0; changes < 4 && in.left; changes++) {
        change_a_word(&in, bytes + draw_offset(&in, originals[moment], length));
    }
    gw_writer checksum = {.buffer = bytes + HEADER_BYTES - 8, .capacity = 8};
    gw_write_u64(&checksum, gw_hash_stored(bytes + HEADER_BYTES, length - HEADER_BYTES));

    uint64_t before = gw_world_hash(run.world);
    if ((is_game ? gw_world_load_game(run.world, NULL, bytes, length, NULL)
                 : gw_world_restore(run.world, bytes, length, NULL)) != GW_OK) {
        fuzz_require(gw_world_hash(run.world) == before, "a refusal changes nothing");
        return 0;
    }
    for (uint32_t which = 0; which < READER_COUNT; which++) {
        call_a_reader(&(fuzz_input){0}, &run, which);
    }
    gw_world_advance(run.world, 0.25, NULL);
    return 0;
}
