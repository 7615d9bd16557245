/*
 * A scene with holes and props, written near the origin and then placed anywhere. All positions
 * that go in or come out are the scene's own.
 */
#ifndef TEST_HOLE_ARENA_H
#define TEST_HOLE_ARENA_H

#include "base/vec.h"
#include "host.h"
#include "shapes.h"
#include "support/oracle.h"
#include "support/test.h"

/* How far a body may get into level ground, from above or from the side of a shaft. In metres. */
#define DEEPEST_SKIM 0.2f
/* A hole's rim rides over what is under a step high. */
#define DEEPEST_SKIM_ON_HILLS (DEEPEST_SKIM + 0.25f)

typedef struct arena_prop {
    gw_body_id id;
    gw_body_params params;
    gw_hulls *hulls;  /* NULL for a primitive. */
    gw_vec3 center;   /* Of mass, from its origin. */
    gw_vec3 *surface; /* Points all over it, from its origin. */
    uint32_t surface_count;
    gw_vec3 start, position; /* Of its centre. */
    gw_pose placed;          /* In the world. */
    float fastest_rise;      /* Measured from its positions, in m/s. */
    float rise;
    float fastest_thrown;  /* The same, of rises that it gained near a hole or from one. */
    uint32_t clear_since;  /* The tick after the last in which it was not clear, or 0. */
    float deepest_outside; /* In solid ground, outside every shaft, while a hole had it. */
    uint32_t phase, phase_changes;
    gw_hole_id swallowed_by;
    uint32_t phases; /* A bit for each that it has been in. */
    bool removed;
    bool woke, ordered_awake; /* Since arena_settle. */
} arena_prop;

/* Start from all zeros but for `host` and `at`, fill `mesh`, and call arena_open. */
typedef struct arena {
    const host *host; /* NULL for holes alone. */
    placement at;
    test_mesh mesh;
    gw_level *level;
    oracle *truth;
    gw_space *space;
    gw_hole_system *system;
    void *engine;
    arena_prop *props;
    uint32_t prop_count;
    uint32_t swallow_count;
    uint32_t tick;
    void (*after_tick)(struct arena *s); /* May be NULL. */
} arena;

void arena_open(arena *s);
/* Opens a floor that reaches 30 m each way. */
void arena_open_floor(arena *s);
/* Adds a level square about the origin, of `tiles` squares each way. */
void mesh_tiles(test_mesh *mesh, float tile, int tiles);
gw_box mesh_bounds(const test_mesh *mesh);
void arena_close(arena *s);

/* The defaults, but that it does not grow. */
gw_hole_params fixed_hole(float radius);
gw_hole_id arena_hole(arena *s, const gw_hole_params *params, gw_vec3 position);
void arena_steer(arena *s, gw_hole_id hole, float x, float z);
gw_hole_state arena_hole_state(const arena *s, gw_hole_id hole);

arena_prop *arena_add_turned(arena *s, uint32_t shape, gw_vec3 extent, const gw_pose *pose);
arena_prop *arena_add(arena *s, uint32_t shape, gw_vec3 extent, gw_vec3 position);
/* The arena takes the hulls. */
arena_prop *arena_add_hulls(arena *s, gw_hulls *hulls, const gw_pose *pose);
/* A 0.6 m box that stands on `foot`. */
arena_prop *arena_crate(arena *s, gw_vec3 foot);
void arena_put(arena *s, arena_prop *prop, gw_vec3 position);

void arena_tick(arena *s);
void arena_run(arena *s, float seconds);
/* Runs until every prop has slept for a second. False if that takes longer than `seconds`. */
bool arena_settle(arena *s, float seconds);

/* How far a point of the world is under the ground or inside a rock, by Embree. Else 0. */
float arena_burial(const arena *s, gw_vec3 point);

gw_quat turn_about(gw_vec3 axis, float angle);

/* Plays a scene in several placements: on every host, or with holes alone. */
void on_every_host(void (*scene)(arena *s));
void in_every_placement(void (*scene)(arena *s));

#define HOST_COUNT 3
extern const host *const hosts[HOST_COUNT];

/* Defines a test whose body, given an arena `s` to open, is played on every host. */
#define HOSTED_TEST(name) ARENA_TEST(name, on_every_host)
#define PLACED_TEST(name) ARENA_TEST(name, in_every_placement)
#define ARENA_TEST(name, play) \
    static void name##_scene(arena *s); \
    TEST(name) \
    { \
        play(name##_scene); \
    } \
    static void name##_scene(arena *s)

/* As `expect`, and says on which host and where. */
#define expect_on(s, condition, format, ...) \
    expect(condition, "%s, turned %g: " format, (s)->host ? (s)->host->name : "no host", \
           (s)->at.yaw, ##__VA_ARGS__)

#endif
