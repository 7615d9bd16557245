#include "base/events.h"
#include "base/pool.h"
#include "support/test.h"

static const gw_allocator standard = {0};

TEST(a_reused_slot_has_a_new_handle_and_a_full_pool_says_so)
{
    gw_pool pool;
    assert_true(gw_pool_init(&pool, &standard, 2, 4, NULL, "max_things"));
    uint32_t first;
    uint32_t second;
    uint32_t third;
    assert_ok(gw_pool_add(&pool, NULL, &first, NULL));
    assert_ok(gw_pool_add(&pool, NULL, &second, NULL));
    assert_refused(gw_pool_add(&pool, NULL, &third, &error), GW_ERROR_FULL, "max_things");
    gw_pool_remove(&pool, first);
    for (int i = 0; i < 16000; i++) {
        assert_ok(gw_pool_add(&pool, NULL, &third, NULL));
        assert_true(slot_of(third) == slot_of(first) && !pool_has(&pool, first));
        gw_pool_remove(&pool, third);
    }
    assert_refused(gw_pool_check(&pool, 0, "thing", &error), GW_ERROR_STALE, "thing");
    gw_pool_free(&pool, &standard);
}

TEST(a_pool_saved_with_shorter_records_loads_and_gives_the_same_handles)
{
    gw_pool older;
    gw_pool newer;
    assert_true(gw_pool_init(&older, &standard, 8, 4, NULL, "max_things"));
    assert_true(gw_pool_init(&newer, &standard, 4, 8, NULL, "max_things"));
    uint32_t ids[3];
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(gw_pool_add(&older, NULL, &ids[i], NULL));
        *(uint32_t *)pool_at(&older, i) = 10 + i;
        ((uint32_t *)pool_at(&newer, i))[1] = 99;
    }
    gw_pool_remove(&older, ids[1]);
    uint8_t bytes[256];
    gw_writer writer = {.buffer = bytes, .capacity = sizeof bytes};
    gw_pool_save(&older, &writer);
    gw_reader reader = {.at = bytes, .left = writer.size};
    gw_pool_load(&newer, &reader);
    assert_ok(reader.result);
    assert_memory_equal(pool_find(&newer, ids[2]), ((uint32_t[]){12, 0}), 8);
    assert_ok(gw_pool_add(&older, NULL, &ids[0], NULL));
    assert_ok(gw_pool_add(&newer, NULL, &ids[1], NULL));
    assert_int_equal(ids[0], ids[1]);
    gw_pool_free(&older, &standard);
    gw_pool_free(&newer, &standard);
}

TEST(a_stream_is_little_endian_and_its_hash_ignores_how_it_was_cut)
{
    uint32_t words[11] = {0x04030201, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    uint8_t bytes[sizeof words];
    gw_writer pieces = {.buffer = bytes, .capacity = sizeof bytes, .hashing = true};
    gw_write_words(&pieces, words, 1);
    gw_write_words(&pieces, words + 1, 7);
    gw_write_words(&pieces, words + 8, 3);
    assert_memory_equal(bytes, "\1\2\3\4", 4);
    uint64_t hash = gw_writer_hash(&pieces);
    assert_int_equal(gw_hash_stored(bytes, sizeof bytes), hash);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] ^= 1u << bit % 8;
        assert_int_not_equal(gw_hash_stored(bytes, sizeof bytes), hash);
        bytes[bit / 8] ^= 1u << bit % 8;
    }
}

TEST(events_past_the_capacity_are_counted_in_a_last_one)
{
    gw_event_list list;
    assert_true(gw_events_init(&list, &standard, 2));
    gw_events_begin(&list, 7);
    for (int i = 0; i < 5; i++) {
        gw_events_push(&list, &(gw_event){.type = GW_EVENT_LAND});
    }
    assert_int_equal(list.count, 3);
    assert_true(list.events[1].type == GW_EVENT_LAND && list.events[1].tick == 7);
    assert_true(list.events[2].type == GW_EVENT_FULL && list.events[2].subject == 3);
    gw_events_free(&list, &standard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reused_slot_has_a_new_handle_and_a_full_pool_says_so),
        cmocka_unit_test(a_pool_saved_with_shorter_records_loads_and_gives_the_same_handles),
        cmocka_unit_test(a_stream_is_little_endian_and_its_hash_ignores_how_it_was_cut),
        cmocka_unit_test(events_past_the_capacity_are_counted_in_a_last_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
