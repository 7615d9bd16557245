/* Saving, restoring and memory, of the hole system and of the sandbox's props with it. */
#include "arena.h"
#include "base/random.h"
#include "hole/hooks.h"
#include "physics/physics.h"
#include "support/counting.h"

#include <string.h>

typedef struct snapshot {
    uint8_t bytes[16384];
    uint32_t size;
} snapshot;

static void save(const gw_hole_system *system, snapshot *into)
{
    assert_ok(gw_hole_system_save(system, into->bytes, sizeof into->bytes, &into->size, NULL));
}

static gw_result load(gw_hole_system *system, const snapshot *from)
{
    return gw_hole_system_restore(system, from->bytes, from->size, NULL);
}

/* The holes' own section, which no checksum guards. */
static void save_section(const gw_hole_system *system, snapshot *into)
{
    gw_writer writer = {.buffer = into->bytes, .capacity = sizeof into->bytes};
    gw_hole_save(system, &writer);
    into->size = (uint32_t)writer.size;
}

static gw_result load_section(gw_hole_system *system, const snapshot *from)
{
    gw_reader reader = {
        .at = from->bytes, .left = from->size, .version = gw_hole_type.section.version};
    gw_hole_load(system, &reader);
    return reader.result;
}

/* Two holes cross on a slope, through a heap of all four primitives and some hulls. */
static void open_busy_scene(arena *s)
{
    mesh_quad(&s->mesh, v3(-20, -2, -20), v3(-20, -2, 20), v3(20, 2, 20), v3(20, 2, -20));
    arena_open(s);
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t row = i / 8;
        gw_vec3 at =
            v3((float)(i % 8) * 0.7f - 2, 1 + (float)(i % 3) * 0.3f, (float)row * 0.55f - 1);
        arena_add(s, (i + row) % 4, v3(0.5f, 0.8f, 0.5f), at);
    }
    for (uint32_t i = 0; i < 3; i++) {
        gw_hulls *hulls = i == 0   ? shape_tree(1.2f)
                          : i == 1 ? shape_lamp_post(0.7f)
                                   : shape_table(0.6f);
        arena_add_hulls(
            s, hulls, &(gw_pose){v3(7 * (float)(i % 2) - 3, 0.5f + (float)i * 2, 0), {0, 0, 0, 1}});
    }
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    arena_steer(s, arena_hole(s, &params, v3(-4, -0.4f, 0)), 1.5f, 0);
    params.radius = 0.6f;
    params.suction = 15;
    arena_steer(s, arena_hole(s, &params, v3(5, 0.5f, 0)), -2, 0);
}

/* A hash of the events and the state of every tick, which hold every prop's pose. */
static uint64_t run_on(const arena *s, uint32_t ticks, uint32_t *event_count)
{
    gw_writer writer = {.hashing = true};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(gw_hole_step(s->system, NULL));
        s->host->step(s->engine);
        uint32_t count;
        const gw_event *events = gw_hole_events(s->system, &count);
        gw_write_array(&writer, events, count, sizeof *events);
        static snapshot now;
        save(s->system, &now);
        gw_write_words(&writer, now.bytes, now.size / 4);
        *event_count += count;
    }
    return gw_writer_hash(&writer);
}

TEST(restored_scene_replays_exactly_in_a_used_or_a_fresh_system)
{
    arena used = {.host = &ode_host};
    arena fresh = {.host = &ode_host};
    open_busy_scene(&used);
    open_busy_scene(&fresh);
    uint32_t events = 0;
    for (int round = 0; round < 8; round++) {
        static snapshot holes;
        save(used.system, &holes);
        physics_state *props = physics_save(used.engine, NULL);
        uint64_t first = run_on(&used, 45, &events);
        const arena *both[] = {&fresh, &used};
        for (int i = 0; i < 2; i++) {
            assert_ok(load(both[i]->system, &holes));
            assert_ok(physics_restore(both[i]->engine, props, NULL));
            assert_int_equal(run_on(both[i], 45, &events), first);
        }
        free(props);
    }
    assert_true(events > 3 * 10);
    arena_close(&used);
    arena_close(&fresh);
}

static void use_everything(gw_hole_system *system)
{
    static gw_hole_piece pieces[32 * GW_HOLE_PIECES];
    static gw_shaft_vertex vertices[32 * 64 * 9];
    uint32_t count;
    for (int tick = 0; tick < 3; tick++) {
        assert_ok(gw_hole_step(system, NULL));
    }
    assert_ok(gw_hole_draw_shafts(system, 0.5f, vertices, 32 * 64 * 9, &count, NULL));
    assert_ok(gw_hole_get_pieces(system, pieces, 32 * GW_HOLE_PIECES, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        assert_true(v3_within(pieces[i].pose.position, 1e7f) && v3_within(pieces[i].velocity, 5));
    }
}

TEST(damaged_snapshot_is_refused_or_harmless)
{
    static const uint32_t nasty[] = {0,          1,          7,          0x7FC00000, 0x7F800000,
                                     0x7F7FFFFF, 0xFFFFFFFF, 0x47C35000, 0x42480000, 0xC2C80000};
    static snapshot good;
    static snapshot bad;
    arena s = {.host = &ode_host};
    open_busy_scene(&s);
    arena_run(&s, 1.6f);
    save_section(s.system, &good);
    gw_random random = random_seeded(1);
    uint32_t refused = 0;
    uint32_t rounds = test_rounds(3000, 200000);
    for (uint32_t round = 0; round < rounds; round++) {
        bad = good;
        /* The holes come first, and get half of the damage. */
        uint32_t word = random_below(&random, round % 2 ? 100 : good.size / 4);
        uint32_t value = round % 3 ? nasty[random_below(&random, 10)] : random_bits(&random);
        memcpy(bad.bytes + 4 * word, &value, 4);
        if (load_section(s.system, &bad) == GW_OK) {
            use_everything(s.system);
        } else {
            refused++;
        }
    }
    assert_in_range(refused, rounds / 10, rounds - rounds / 10);
    assert_ok(load_section(s.system, &good));
    save_section(s.system, &bad);
    assert_memory_equal(bad.bytes, good.bytes, good.size);
    arena_close(&s);
}

/* Each parameter at one end of its range or the other. */
static void pick_extremes(const gw_param_table *table, void *params, gw_random *random)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const gw_param_info *info = &table->params[i];
        for (uint32_t k = 0; k < (info->kind == GW_PARAM_VEC3 ? 3 : 1); k++) {
            double end = random_below(random, 2) ? info->min : info->max;
            float real = (float)end;
            uint32_t whole = (uint32_t)end;
            bool is_real = info->kind == GW_PARAM_FLOAT || info->kind == GW_PARAM_VEC3;
            memcpy((char *)params + info->offset + 4 * k, is_real ? (void *)&real : &whole, 4);
        }
    }
}

TEST(extreme_parameters_leave_a_state_that_restores)
{
    static snapshot saved;
    for (uint32_t seed = 0; seed < test_rounds(40, 600); seed++) {
        gw_random random = random_seeded(seed);
        arena s = {.host = &ode_host, .at = placement_seeded(seed)};
        mesh_floor(&s.mesh, 200, 0);
        arena_open(&s);
        for (int i = 0; i < 2; i++) {
            gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
            gw_body_params body = GW_BODY_PARAMS_DEFAULT;
            pick_extremes(gw_hole_params_table(), &params, &random);
            pick_extremes(gw_body_params_table(), &body, &random);
            arena_steer(&s, arena_hole(&s, &params, v3(0, 0, 0)), i ? 0 : 90, 0);
            arena_add(&s, body.shape, body.extent, v3(0, 0.01f, 0));
        }
        arena_run(&s, 0.25f);
        use_everything(s.system);
        save(s.system, &saved);
        assert_ok(load(s.system, &saved));
        arena_close(&s);
    }
}

TEST(each_allocation_may_fail_and_a_tick_makes_none)
{
    test_mesh floor = {0};
    mesh_floor(&floor, 30, 0);
    gw_level *level = mesh_level(&floor);
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    gw_space *space;
    assert_ok(gw_space_create(level, NULL, &allocator, &space, NULL));
    size_t before = memory.bytes;
    gw_hole_system *system = NULL;
    uint32_t failures = 0;
    for (memory.fail_at = memory.calls + 1; gw_hole_system_create(space, &system, NULL) != GW_OK;
         memory.fail_at = memory.calls + 1 + ++failures) {
        assert_true(memory.bytes == before && !system);
    }
    assert_true(failures > 5);

    uint32_t calls = memory.calls;
    gw_hole_id hole;
    gw_body_id body;
    assert_ok(gw_hole_add(system, NULL, v3(0, 0, 0), &hole, NULL));
    assert_ok(gw_hole_set_velocity(system, hole, v3(1, 0, 0), NULL));
    assert_ok(gw_body_add(system, NULL, &(gw_pose){.rotation.w = 1}, &body, NULL));
    use_everything(system);
    assert_int_equal(memory.calls, calls);
    gw_hole_system_destroy(system);
    gw_space_destroy(space);
    assert_int_equal(memory.bytes, 0);
    gw_level_destroy(level);
    mesh_free(&floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restored_scene_replays_exactly_in_a_used_or_a_fresh_system),
        cmocka_unit_test(damaged_snapshot_is_refused_or_harmless),
        cmocka_unit_test(extreme_parameters_leave_a_state_that_restores),
        cmocka_unit_test(each_allocation_may_fail_and_a_tick_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
