/* Random sequences of API calls. One that fails or only reads must leave the hash as it was. */
#include "draws.h"

#define MAX_ROUNDS 120

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    replay run = fuzz_world();
    for (int round = 0; round < MAX_ROUNDS && in.left; round++) {
        uint32_t kind = draw_byte(&in) % 18;
        uint64_t before = gw_world_hash(run.world);
        if (kind < 9) {
            run.error = (gw_error){0};
            gw_result result = call_a_change(&in, &run);
            fuzz_require(result == GW_OK || (run.error.code == result && run.error.field[0]),
                         "a failure names its field");
            fuzz_require(result == GW_OK || gw_world_hash(run.world) == before,
                         "a failure changes nothing");
        } else if (kind < 12) {
            call_a_reader(&in, &run, draw_byte(&in));
            fuzz_require(gw_world_hash(run.world) == before, "reading changes nothing");
        } else if (kind < 15) {
            step_and_check(run.world, 1 + draw_byte(&in) % 24);
        } else if (kind < 17) {
            call_on_assets(&in, run.world);
            fuzz_require(gw_world_hash(run.world) == before, "assets change nothing");
        } else {
            check_round_trip(run.world);
        }
    }
    check_round_trip(run.world);
    gw_world_destroy(run.world);
    return 0;
}
