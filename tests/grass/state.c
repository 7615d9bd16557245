/* Snapshots, memory, and what an idle field costs. */
#define _DEFAULT_SOURCE
#include "base/random.h"
#include "base/system.h"
#include "grass/field.h"
#include "grass/hooks.h"
#include "meadow.h"
#include "support/counting.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void play(meadow *m, uint32_t from_tick, uint32_t to_tick)
{
    for (uint32_t tick = from_tick; tick < to_tick; tick++) {
        disturb(m, tick, v3(0, 0, 0), 6);
        assert_ok(gw_grass_step(m->grass, NULL));
    }
}

static gw_result load(meadow *m, const uint8_t *bytes, size_t size)
{
    gw_reader reader = {.at = bytes, .left = size, .version = gw_grass_type.section.version};
    gw_grass_load(m->grass, &reader);
    return reader.result;
}

static uint64_t hash_of(const meadow *m)
{
    gw_writer writer = {.hashing = true};
    gw_grass_save(m->grass, &writer);
    return gw_writer_hash(&writer);
}

static meadow lively_meadow(void)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.recovery_delay = params.regrow_delay = 0.3f;
    params.recovery_time = params.regrow_time = 1;
    return flat_meadow(&params, 6);
}

TEST(a_restored_system_runs_on_as_the_first_did)
{
    for (uint32_t round = 0; round < test_rounds(6, 60); round++) {
        meadow first = lively_meadow(), second = lively_meadow();
        play(&first, 0, 37 * round + 1);
        size_t size;
        uint8_t *saved = snapshot_of(&first, &size);
        play(&second, 5000, 5000 + 90 * (round % 2));
        assert_ok(load(&second, saved, size));
        play(&first, 1000, 1200);
        play(&second, 1000, 1200);
        assert_true(hash_of(&first) == hash_of(&second));
        assert_int_equal(info_of(&first).active_count, info_of(&second).active_count);
        uint32_t count;
        gw_tuft *ours = tufts_of(&first, &count), *theirs = tufts_of(&second, &count);
        assert_true(memcmp(ours, theirs, count * sizeof *ours) == 0);
        free(ours);
        free(theirs);
        free(saved);
        meadow_close(&first);
        meadow_close(&second);
    }
}

static size_t snapshot_size(const meadow *m)
{
    size_t size;
    free(snapshot_of(m, &size));
    return size;
}

TEST(a_snapshot_holds_only_what_is_disturbed)
{
    meadow m = flat_meadow(NULL, 20);
    size_t pristine = snapshot_size(&m);
    assert_true(pristine < 400);
    walk(&m, v3(0, 0, 0), v3(2, 0, 0), 1);
    assert_in_range(snapshot_size(&m) - pristine, 256, 2600);
    let_pass(&m, 9.1f);
    assert_int_equal(snapshot_size(&m), pristine);
    meadow_close(&m);
}

TEST(a_snapshot_of_another_field_is_refused)
{
    meadow small = flat_meadow(NULL, 3), large = flat_meadow(NULL, 4);
    size_t size;
    uint8_t *saved = snapshot_of(&small, &size);
    assert_int_equal(load(&large, saved, size), GW_ERROR_MISMATCH);
    assert_ok(gw_grass_remove(small.grass, small.field, NULL));
    assert_int_equal(load(&small, saved, size), GW_ERROR_MISMATCH);
    gw_box box = box_around(v3(0, 0, 0), 3);
    assert_ok(gw_grass_scatter(small.grass, NULL, &box, &small.field, NULL));
    assert_ok(load(&small, saved, size));
    free(saved);
    meadow_close(&small);
    meadow_close(&large);
}

TEST(a_damaged_snapshot_is_refused_or_harmless)
{
    meadow m = lively_meadow();
    play(&m, 0, 8);
    uint64_t hash = hash_of(&m);
    size_t size;
    uint8_t *good = snapshot_of(&m, &size), *bad = malloc(size);
    gw_random random = random_seeded(9);
    for (uint32_t round = 0; round < test_rounds(300, 4000); round++) {
        memcpy(bad, good, size);
        for (uint32_t i = 0; i <= round % 8; i++) {
            uint32_t at = random_below(&random, round % 2 ? (uint32_t)size : 320);
            bad[at] = (uint8_t)random_bits(&random);
        }
        if (load(&m, bad, round % 10 ? size : random_below(&random, (uint32_t)size)) == GW_OK) {
            play(&m, round, round + 3);
            uint32_t count;
            gw_vec3 *corners = vertices_of(&m, NULL, 1, 2, &count);
            for (uint32_t i = 0; i < count; i++) {
                expect(v3_within(corners[i], 1e4f), "round %u: corner %u is not finite", round, i);
            }
            free(corners);
        }
        assert_ok(load(&m, good, size));
        assert_true(hash_of(&m) == hash);
    }
    free(good);
    free(bad);
    meadow_close(&m);
}

static void protect_pages(void *memory, size_t size, int access)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = page - (uintptr_t)memory % page;
    assert_int_equal(mprotect((char *)memory + skipped, (size - skipped) / page * page, access), 0);
}

/* Sets the access to all whole pages of the field's tufts and words. */
static void protect_field(const meadow *m, int access)
{
    const grass_field *field = &m->grass->fields[0];
    protect_pages(field->layout->chunks, field->layout->memory - 256, access);
    protect_pages(field->memory, gw_field_memory_size(field->layout), access);
}

TEST(with_nobody_in_it_a_tick_touches_no_tuft)
{
    meadow m = flat_meadow(NULL, 20);
    walk(&m, v3(-9, 0, 0), v3(9, 0, 0), 1);
    assert_ok(gw_grass_cut(m.grass, v3(0, 0, 5), 3, NULL));
    assert_true(info_of(&m).active_count > 0);
    let_pass(&m, 9.1f);
    protect_field(&m, PROT_NONE);
    walk(&m, v3(30, 0, 0), v3(30, 0, 9), 3);
    protect_field(&m, PROT_READ | PROT_WRITE);
    assert_int_equal(info_of(&m).active_count, 0);
    meadow_close(&m);
}

TEST(playing_and_drawing_allocate_nothing)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    meadow m = {.allocator = &allocator};
    meadow_grow(&m, NULL, v3(0, 0, 0), 6);
    uint32_t calls = memory.calls, count;
    play(&m, 0, 200);
    uint64_t hash = hash_of(&m);
    free(vertices_of(&m, NULL, 0.5f, 1, &count));
    assert_true(hash_of(&m) == hash);
    assert_int_equal(memory.calls, calls);
    meadow_close(&m);
}

/* Many small patches that each happen to hold a candidate outgrow the estimate from their area. */
static void add_stepping_stones(test_mesh *mesh)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    meadow full = flat_meadow(&params, 4);
    uint32_t count;
    gw_tuft *tufts = tufts_of(&full, &count);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 at = tufts[i].root;
        mesh_triangle(mesh, v3(at.x - 0.01f, 0, at.z - 0.01f), v3(at.x, 0, at.z + 0.01f),
                      v3(at.x + 0.01f, 0, at.z - 0.01f));
    }
    free(tufts);
    meadow_close(&full);
}

TEST(each_allocation_may_fail)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    meadow m = {.allocator = &allocator};
    add_stepping_stones(&m.mesh);
    meadow_open(&m);
    gw_box box = box_around(v3(0, 0, 0), 4);
    uint32_t failures = 0;
    for (uint32_t call = 0; call < 3; call++) {
        gw_result result = GW_ERROR_NO_MEMORY;
        for (uint32_t nth = 1; result == GW_ERROR_NO_MEMORY; nth++) {
            size_t bytes = memory.bytes;
            uint64_t hash = hash_of(&m);
            gw_grass_system *other = NULL;
            memory.fail_at = memory.calls + nth;
            result = call == 0   ? gw_grass_system_create(m.space, &other, NULL)
                     : call == 1 ? gw_grass_scatter(m.grass, NULL, &box, &m.field, NULL)
                                 : gw_grass_plant(m.grass, NULL, &box.min, 1, &m.field, NULL);
            gw_grass_system_destroy(other);
            assert_true(result == GW_OK || (memory.bytes == bytes && hash_of(&m) == hash));
            failures += result != GW_OK;
        }
        assert_ok(result);
    }
    assert_true(failures >= 8);
    meadow_close(&m);
    assert_int_equal(memory.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_system_runs_on_as_the_first_did),
        cmocka_unit_test(a_snapshot_holds_only_what_is_disturbed),
        cmocka_unit_test(a_snapshot_of_another_field_is_refused),
        cmocka_unit_test(a_damaged_snapshot_is_refused_or_harmless),
        cmocka_unit_test(with_nobody_in_it_a_tick_touches_no_tuft),
        cmocka_unit_test(playing_and_drawing_allocate_nothing),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
