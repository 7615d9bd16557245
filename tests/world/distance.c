/* What is far away costs nothing. Its records are made unreadable, so a tick that looks would
 * crash. */
#define _DEFAULT_SOURCE
#include "plot.h"
#include "space/space.h"
#include "support/test.h"

#include <sys/mman.h>
#include <unistd.h>

#define FAR_THINGS 4096u

static void protect(void *memory, size_t size, int access)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t lead = page - (uintptr_t)memory % page;
    assert_int_equal(mprotect((char *)memory + lead, (size - lead) / page * page, access), 0);
}

static void protect_kind(const gw_space *space, uint32_t kind, int access)
{
    const gw_pool *pool = &space->pools[kind];
    protect(pool->records, (size_t)FAR_THINGS * pool->record_size, access);
    protect(space->indices[kind].proxies, FAR_THINGS * sizeof(gw_proxy), access);
}

TEST(fire_holes_and_jumps_never_look_at_4096_parts_that_stand_200_m_away)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_parts = FAR_THINGS;
    plot place = plot_open(0, &config, NULL);
    gw_rule_params rules = {.size = sizeof rules};
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    assert_ok(gw_world_set_rules(place.world, &rules, NULL));
    uint32_t id;
    for (uint32_t i = 0; i < FAR_THINGS; i++) {
        gw_pose pose = {plot_point(&place, 200 * cosf((float)i), 0, 200 * sinf((float)i)),
                        {0, 0, 0, 1}};
        assert_ok(gw_part_add(place.space, place.crate, &pose, &id, NULL));
    }
    assert_ok(gw_world_advance(place.world, 0.1, NULL));

    protect_kind(place.space, GW_THING_PART, PROT_NONE);
    gw_target_id target;
    assert_ok(gw_target_add(place.space, NULL, plot_point(&place, 1, 0.5f, 0), &target, NULL));
    plot_ignite(&place, 0, 0);
    gw_hole_system *holes = gw_world_hole(place.world);
    for (uint32_t i = 0; i < 8; i++) {
        assert_ok(gw_hole_add(holes, NULL, plot_point(&place, 9, 0, 3 * (float)i), &id, NULL));
        assert_ok(gw_hole_set_velocity(holes, id, v3(3, 0, 0), NULL));
    }
    gw_jump_system *jump = gw_world_jump(place.world);
    assert_ok(gw_character_add(jump, NULL, plot_point(&place, -9, 0, 0), v3(0, 0, 1), &id, NULL));
    assert_ok(gw_character_jump(jump, id, NULL));
    float damage = plot_damage(&place, 120, target, GW_CAUSE_FIRE);
    protect_kind(place.space, GW_THING_PART, PROT_READ | PROT_WRITE);
    assert_true(damage > 0);
    plot_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_holes_and_jumps_never_look_at_4096_parts_that_stand_200_m_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
