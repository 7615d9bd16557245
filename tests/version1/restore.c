/*
 * Snapshots that 1.0.0 took. Every value here is what 1.0.0 itself reported, at the snapshot and as
 * it ran on; see make.c. No tool rewrites them.
 */
#include "support/test.h"
#include "yard.h"

#include <stdio.h>
#include <string.h>

static uint8_t bytes[1 << 20];

static gw_result restore(gw_world *world, const char *name, gw_error *error)
{
    char path[4096];
    snprintf(path, sizeof path, GW_SOURCE_DIR "/tests/version1/%s.snapshot", name);
    FILE *file = fopen(path, "rb");
    expect(file, "cannot read %s", path);
    uint32_t size = (uint32_t)fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_memory_equal(bytes, "GWSN\1\0\0\0", 8);
    return gw_world_restore(world, bytes, size, error);
}

static yard restored(const char *name)
{
    yard place = yard_open(NULL);
    gw_error error = {0};
    expect(restore(place.world, name, &error) == GW_OK, "%s", error.message);
    return place;
}

static void assert_world_is(gw_world *world, const char *expected)
{
    char *text = describe(world);
    expect(strcmp(text, expected) == 0, "the world is\n%s", text);
    free(text);
}

static void assert_world_has(gw_world *world, const char *line)
{
    char *text = describe(world);
    expect(strstr(text, line), "no \"%s\" in\n%s", line, text);
    free(text);
}

/* Runs up to the tick `end`, and gives the last event of a type, or zeros. */
static gw_event run_for_event(gw_world *world, uint32_t end, void (*before_step)(gw_world *),
                              uint32_t type)
{
    gw_event last = {0};
    while (gw_world_tick(world) < end) {
        if (before_step) {
            before_step(world);
        }
        assert_ok(gw_world_step(world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            last = events[i].type == type ? events[i] : last;
        }
    }
    return last;
}

TEST(fires_a_bottle_and_a_chain_go_on)
{
    yard place = restored("fire");
    assert_world_is(place.world, "tick 85 wind -2 0 0.5\n"
                                 "target 40000 at -8 0.5 -9 radius 0.4 team 1\n"
                                 "fire 40000 at -8 0.1 -9 flying 0 burning 76\n"
                                 "bolt 40000 for 0.6\n"
                                 "target 40001 at -3 0.5 -9 radius 0.4 team 2\n"
                                 "fire 40001 at 15 0.1 15 flying 0 burning 97\n"
                                 "target 40002 at 2 0.5 -9 radius 0.4 team 4\n"
                                 "fire 40002 at -18.333 3.648 20 flying 1 burning 0\n"
                                 "173 flames about 4.60 0.06 4.43 with 3.62 s left, 173 scorches\n"
                                 "grass pressed 0.00 cut 0.11 burnt 0.29\n");
    gw_event hop = run_for_event(place.world, 110, NULL, GW_EVENT_CHAIN_HIT);
    assert_true(hop.tick == 108 && hop.subject == FIRST_IN(0) && hop.index == 2);
    gw_event burn = run_for_event(place.world, 140, NULL, GW_EVENT_DAMAGE);
    assert_true(burn.source == FIRST_IN(0) && burn.index == GW_CAUSE_FIRE);
    assert_world_has(place.world, "fire 40001 at 15 0.1 15 flying 0 burning 363\n");
    assert_world_has(place.world, "fire 40002 at -14.667 1.28 20 flying 1");

    /* The splash ends near x = -12.5. Only the front in the grass can get this far. */
    assert_int_equal(run_for_event(place.world, 600, NULL, GW_EVENT_BOTTLE_BREAK).source,
                     FIRST_IN(2));
    gw_grass_sample far;
    assert_ok(
        gw_grass_sample_at(gw_world_grass(place.world), (gw_vec3){-19, 0.1f, -10}, 1, &far, NULL));
    assert_true(far.burnt > 0.9f);
    yard_close(&place);
}

TEST(a_jump_lands_where_and_when_it_would_have)
{
    yard place = restored("jump");
    assert_world_is(place.world,
                    "tick 50 wind 0 0 0\n"
                    "target 40001 at 2.333 2.21 0 radius 0.3 team 1\n"
                    "character 40001 at 2.333 1.31 0 height 1.8 airborne 1 stage 1 reach 7\n"
                    " speed 7 1.554 0 to 6 0 0 in 0.857 elapsed 0.333\n"
                    "target 40002 at -13.5 1.25 -9 radius 0.3 team 1\n"
                    "character 40002 at -13.5 0 -9 height 2.5 airborne 0 stage 0 reach 10\n"
                    " speed 3 0 0 to 0 0 0 in 0 elapsed 60.833\n"
                    "grass pressed 0.12 cut 0.00 burnt 0.00\n");
    gw_event landing = run_for_event(place.world, 120, NULL, GW_EVENT_LAND);
    assert_true(landing.tick == 81 && landing.source == FIRST_IN(1));
    assert_near(landing.amount, 6.42857, 1e-4);
    assert_world_is(place.world,
                    "tick 120 wind 0 0 0\n"
                    "target 40001 at 6 0.9 0 radius 0.3 team 1\n"
                    "character 40001 at 6 0 0 height 1.8 airborne 0 stage 1 reach 7\n"
                    " speed 0 0 0 to 6 0 0 in 0.857 elapsed 0.643\n"
                    "target 40002 at -10 1.25 -9 radius 0.3 team 1\n"
                    "character 40002 at -10 0 -9 height 2.5 airborne 0 stage 0 reach 10\n"
                    " speed 3 0 0 to 0 0 0 in 0 elapsed 62\n"
                    "grass pressed 0.18 cut 0.00 burnt 0.00\n");

    /* The slot of the character that was removed gives its second handle. */
    gw_character_id next;
    assert_ok(gw_character_add(gw_world_jump(place.world), NULL, (gw_vec3){0, 0, 0},
                               (gw_vec3){1, 0, 0}, &next, NULL));
    assert_int_equal(next, 2u << 18);
    yard_close(&place);
}

TEST(a_falling_crate_is_swallowed)
{
    yard place = restored("swallow");
    assert_world_is(place.world,
                    "tick 85 wind 0 0 0\n"
                    "target 40000 at 20 0.5 0 radius 0.5 team 1\n"
                    "hole 40000 at 10 0 -10 radius 1.027 of 1.028 swallowed 1 score 0.36\n"
                    "body 40000 at 20 0.5 0 phase 0 hole 0 held 1\n"
                    "hole 40001 at -10 0 14.25 radius 1 of 1 swallowed 0 score 0\n"
                    "target 80001 at 10 -0.484 -10 radius 0.3 team 1\n"
                    "body 80001 at 10 -0.484 -10 phase 3 hole 40000 held 0\n"
                    "grass pressed 0.00 cut 0.00 burnt 0.00\n");
    gw_event swallow = run_for_event(place.world, 180, drop_crates, GW_EVENT_SWALLOW);
    assert_true(swallow.tick == 100 && swallow.source == FIRST_IN(0) && swallow.subject == 0x80001);
    assert_world_is(place.world,
                    "tick 180 wind 0 0 0\n"
                    "target 40000 at 20 0.5 0 radius 0.5 team 1\n"
                    "hole 40000 at 10 0 -10 radius 1.056 of 1.056 swallowed 2 score 0.72\n"
                    "body 40000 at 20 0.5 0 phase 0 hole 0 held 1\n"
                    "hole 40001 at -10 0 19 radius 1 of 1 swallowed 0 score 0\n"
                    "grass pressed 0.00 cut 0.00 burnt 0.00\n");
    yard_close(&place);
}

TEST(flames_go_on_riding_a_lift_beside_a_swinging_door)
{
    yard place = restored("parts");
    assert_world_is(place.world, "tick 65 wind 0 0 0\n"
                                 "fire 40000 at 15 1.1 15 flying 0 burning 7\n"
                                 "part 40001 at 0 2 20 turned 0.621 0.339 -0.339\n"
                                 "part 80000 at 15 2 15 turned 0 0 0\n"
                                 "7 flames about 14.99 2.05 14.97 with 3.72 s left, 7 scorches\n"
                                 "grass pressed 0.00 cut 0.00 burnt 0.00\n");
    gw_hit hit;
    assert_ok(gw_space_raycast(gw_world_space(place.world), (gw_vec3){0.5f, 2, 10},
                               (gw_vec3){0.5f, 2, 30}, &hit, NULL));
    assert_int_equal(hit.part, FIRST_IN(1));
    assert_int_equal(run_for_event(place.world, 129, move_parts, GW_EVENT_FLAME_OUT).type, 0);
    assert_world_has(place.world, "7 flames about 14.99 3.05 14.97 with 2.65 s left, 7 scorches\n");
    yard_close(&place);
}

TEST(each_replaces_whatever_the_world_held_and_is_then_saved_as_version_2)
{
    const char *names[] = {"fire", "jump", "swallow", "parts"};
    yard busy = yard_open(NULL);
    for (int i = 0; i < 8; i++) {
        yard fresh = restored(names[i % 4]);
        assert_ok(restore(busy.world, names[i % 4], NULL));
        assert_int_equal(gw_world_hash(busy.world), gw_world_hash(fresh.world));
        uint32_t size;
        assert_ok(gw_world_save(fresh.world, bytes, sizeof bytes, &size, NULL));
        assert_memory_equal(bytes, "GWSN\2\0\0\0", 8);
        assert_ok(gw_world_restore(busy.world, bytes, size, NULL));
        assert_ok(gw_world_advance(busy.world, 0.5, NULL));
        assert_ok(gw_world_advance(fresh.world, 0.5, NULL));
        assert_int_equal(gw_world_hash(busy.world), gw_world_hash(fresh.world));
        yard_close(&fresh);
    }
    yard_close(&busy);
}

TEST(a_world_that_leaves_a_system_out_refuses_them)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.systems &= ~(uint32_t)GW_SYSTEM_HOLE;
    yard place = yard_open(&config);
    uint64_t before = gw_world_hash(place.world);
    assert_refused(restore(place.world, "jump", &error), GW_ERROR_MISMATCH, "snapshot");
    assert_int_equal(gw_world_hash(place.world), before);
    yard_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fires_a_bottle_and_a_chain_go_on),
        cmocka_unit_test(a_jump_lands_where_and_when_it_would_have),
        cmocka_unit_test(a_falling_crate_is_swallowed),
        cmocka_unit_test(flames_go_on_riding_a_lift_beside_a_swinging_door),
        cmocka_unit_test(each_replaces_whatever_the_world_held_and_is_then_saved_as_version_2),
        cmocka_unit_test(a_world_that_leaves_a_system_out_refuses_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
