/*
 * Changes words of a real snapshot and repairs its checksum. It must be refused, with the world as
 * it was, or else give a world that can be stepped and drawn.
 */
#include "base/stream.h"
#include "draws.h"

#include <string.h>

#define MOMENTS 4
#define MAX_BYTES (1 << 20)
#define HEADER_BYTES 20

static uint8_t originals[MOMENTS][MAX_BYTES];
static uint32_t sizes[MOMENTS];

static void take_originals(replay *run)
{
    const uint32_t ticks[MOMENTS] = {125, 320, 1000, 1800};
    for (int i = 0; i < MOMENTS; i++) {
        replay_until(run, ticks[i]);
        fuzz_require(gw_world_save(run->world, originals[i], MAX_BYTES, &sizes[i], NULL) == GW_OK,
                     "the snapshot fits");
    }
}

static void change_a_word(fuzz_input *in, uint8_t *bytes, uint32_t size)
{
    /* The small, varied records come first, so the first few thousand words get half the changes.
     */
    uint32_t words = (size - HEADER_BYTES) / 4;
    uint32_t place = draw_word(in);
    uint8_t *at =
        bytes + HEADER_BYTES + 4 * (place / 2 % (place % 2 && words > 1200 ? 1200 : words));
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
    fuzz_require(gw_world_restore(run.world, originals[moment], length, NULL) == GW_OK,
                 "a good snapshot restores");
    memcpy(bytes, originals[moment], length);
    for (int changes = 0; changes < 4 && in.left; changes++) {
        change_a_word(&in, bytes, length);
    }
    gw_writer checksum = {.buffer = bytes + HEADER_BYTES - 8, .capacity = 8};
    gw_write_u64(&checksum, gw_hash_stored(bytes + HEADER_BYTES, length - HEADER_BYTES));

    uint64_t before = gw_world_hash(run.world);
    if (gw_world_restore(run.world, bytes, length, NULL) != GW_OK) {
        fuzz_require(gw_world_hash(run.world) == before, "a refusal changes nothing");
        return 0;
    }
    for (uint32_t which = 0; which < READER_COUNT; which++) {
        call_a_reader(&(fuzz_input){0}, &run, which);
    }
    gw_world_advance(run.world, 0.25, NULL);
    return 0;
}
