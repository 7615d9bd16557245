/* A hole passes through 2,025 sleeping boxes. */
#include "arena.h"
#include "base/random.h"

#include <stdio.h>

#define SIDE 45
#define BOXES (SIDE * SIDE)

typedef struct crossing {
    float spacing, box, radius, speed;
    gw_vec3 from, heading;
    float seconds;
} crossing;

/* What the hole did to the place where one box stood. */
typedef struct exposure {
    float nearest; /* From the opening to its footprint; negative once they have overlapped. */
    uint32_t covered_ticks, longest_cover;
} exposure;

static void expose(exposure *seen, gw_vec3 offset, const crossing *c)
{
    float x = fabsf(offset.x);
    float z = fabsf(offset.z);
    float half = c->box / 2;
    seen->nearest =
        min_f(seen->nearest, hypotf(max_f(x - half, 0), max_f(z - half, 0)) - c->radius);
    seen->covered_ticks = hypotf(x + half, z + half) <= c->radius ? seen->covered_ticks + 1 : 0;
    seen->longest_cover = max_u(seen->longest_cover, seen->covered_ticks);
}

static void lay_out(arena *s, const crossing *c, exposure *seen)
{
    mesh_floor(&s->mesh, 60, 0);
    arena_open(s);
    for (int i = 0; i < BOXES; i++) {
        int column = i % SIDE - SIDE / 2;
        int row = i / SIDE - SIDE / 2;
        gw_vec3 at = v3((float)column * c->spacing, c->box / 2, (float)row * c->spacing);
        arena_add(s, GW_SHAPE_BOX, v3(c->box, c->box, c->box), at);
        seen[i] = (exposure){.nearest = INFINITY};
    }
    expect_on(s, arena_settle(s, 8), "the boxes never sleep");
}

/* Whether a box may have been woken through contact: a neighbour has left its place. */
static bool was_jostled(const arena *s, int index, const crossing *c)
{
    for (int i = 0; i < BOXES; i++) {
        const arena_prop *other = &s->props[i];
        if (i != index && v3_distance(other->start, s->props[index].start) < 1.5f * c->spacing &&
            v3_distance(other->start, other->position) > (c->spacing - c->box) / 4) {
            return true;
        }
    }
    return false;
}

static void cross(arena *s, const crossing *c)
{
    static exposure seen[BOXES];
    lay_out(s, c, seen);
    gw_hole_params params = fixed_hole(c->radius);
    gw_hole_id hole = arena_hole(s, &params, c->from);
    arena_steer(s, hole, c->heading.x * c->speed, c->heading.z * c->speed);
    for (int tick = 0; tick < (int)((c->seconds + 2) * TICK_RATE); tick++) {
        if (tick == (int)(c->seconds * TICK_RATE)) {
            arena_steer(s, hole, 0, 0);
        }
        arena_tick(s);
        gw_vec3 center = arena_hole_state(s, hole).position;
        for (int i = 0; i < BOXES; i++) {
            expose(&seen[i], v3_sub(s->props[i].start, center), c);
        }
    }
    uint32_t due = 0;
    float furthest_woken = 0;
    for (int i = 0; i < BOXES; i++) {
        const arena_prop *box = &s->props[i];
        bool must_fall = seen[i].longest_cover >= TICK_RATE / 2;
        due += must_fall;
        expect_on(s, !must_fall || box->swallowed_by, "box %d was covered, and is still there", i);
        expect_on(s, seen[i].nearest <= 0 || !box->swallowed_by, "box %d was never touched", i);
        expect_on(s, box->fastest_rise <= 2.1f, "box %d rose at %g m/s", i, box->fastest_rise);
        if (box->ordered_awake || (box->woke && !was_jostled(s, i, c))) {
            furthest_woken = max_f(furthest_woken, seen[i].nearest);
        }
    }
    printf(
        "%s, radius %.2f m at %.2f m/s: %u had to fall, %u fell, none woke %.2f m from the rim\n",
        s->host->name, c->radius, c->speed, due, s->swallow_count, furthest_woken + 0.005f);
    expect_on(s, furthest_woken < 2, "a box woke %g m away", furthest_woken);
    assert_true(due > 0);
}

static crossing seeded_crossing(uint32_t seed, float least_gap)
{
    gw_random random = random_seeded(seed);
    crossing c = {.seconds = 6};
    c.box = random_range(&random, 0.4f, 0.8f);
    c.spacing = c.box + least_gap + 0.1f * (float)(seed % 6);
    c.radius = random_range(&random, 1.2f, 3);
    c.speed = random_range(&random, 1, 2.5f) * (c.radius - 0.5f);
    float bearing = random_range(&random, 0, 2 * GW_PI);
    c.heading = v3(cosf(bearing), 0, sinf(bearing));
    c.from = v3_scale(c.heading, -c.speed * c.seconds / 2);
    return c;
}

TEST(passing_hole_takes_what_it_covers_and_wakes_little_else)
{
    for (uint32_t h = 0; h < HOST_COUNT; h++) {
        bool is_ode = hosts[h] == &ode_host;
        for (uint32_t seed = 0; seed < (is_ode ? test_rounds(1, 12) : test_rounds(0, 3)); seed++) {
            arena s = {.host = hosts[h], .at = placement_seeded(seed)};
            /* Bullet wakes whatever has overlapping bounds, and pads those. */
            crossing c = seeded_crossing(seed, is_ode ? 0.05f : 0.3f);
            cross(&s, &c);
            arena_close(&s);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passing_hole_takes_what_it_covers_and_wakes_little_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
