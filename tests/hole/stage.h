/*
 * A scene with holes and props, written near the origin and then placed anywhere. All positions
 * that go in or come out are the scene's own.
 */
#ifndef TEST_HOLE_STAGE_H
#define TEST_HOLE_STAGE_H

#include "base/vec.h"
#include "host.h"
#include "support/test.h"

typedef struct stage_prop {
    gw_body_id id;
    gw_body_params params;
    gw_vec3 start, position;
    gw_pose placed;     /* In the world. */
    float fastest_rise; /* Measured from its positions, in m/s. */
    gw_hole_id swallowed_by;
    uint32_t phases; /* A bit for each that it has been in. */
    bool removed;
    bool woke, ordered_awake; /* Since stage_settle. */
} stage_prop;

/* Start from all zeros but for `host` and `at`, fill `mesh`, and call stage_open. */
typedef struct stage {
    const host *host; /* NULL for holes alone. */
    placement at;
    test_mesh mesh;
    gw_level *level;
    gw_space *space;
    gw_hole_system *system;
    void *engine;
    stage_prop *props;
    uint32_t prop_count;
    uint32_t swallow_count;
} stage;

void stage_open(stage *s);
/* Opens a floor that reaches 30 m each way. */
void stage_open_floor(stage *s);
/* Adds a level square about the origin, of `tiles` squares each way. */
void mesh_tiles(test_mesh *mesh, float tile, int tiles);
void stage_close(stage *s);

/* The defaults, but that it does not grow. */
gw_hole_params fixed_hole(float radius);
gw_hole_id stage_hole(stage *s, const gw_hole_params *params, gw_vec3 position);
void stage_steer(stage *s, gw_hole_id hole, float x, float z);
gw_hole_state stage_hole_state(const stage *s, gw_hole_id hole);

stage_prop *stage_add_turned(stage *s, uint32_t shape, gw_vec3 extent, const gw_pose *pose);
stage_prop *stage_add(stage *s, uint32_t shape, gw_vec3 extent, gw_vec3 position);
/* A 0.6 m box that stands on `foot`. */
stage_prop *stage_crate(stage *s, gw_vec3 foot);
void stage_put(stage *s, stage_prop *prop, gw_vec3 position);

void stage_tick(stage *s);
void stage_run(stage *s, float seconds);
/* Runs until every prop has slept for a second. False if that takes longer than `seconds`. */
bool stage_settle(stage *s, float seconds);

gw_quat turn_about(gw_vec3 axis, float angle);

/* Plays a scene in several placements: on every host, or with holes alone. */
void on_every_host(void (*scene)(stage *s));
void in_every_placement(void (*scene)(stage *s));

#define HOST_COUNT 3
extern const host *const hosts[HOST_COUNT];

/* Defines a test whose body, given a stage `s` to open, is played on every host. */
#define HOSTED_TEST(name) STAGED_TEST(name, on_every_host)
#define PLACED_TEST(name) STAGED_TEST(name, in_every_placement)
#define STAGED_TEST(name, play) \
    static void name##_scene(stage *s); \
    TEST(name) \
    { \
        play(name##_scene); \
    } \
    static void name##_scene(stage *s)

/* As `expect`, and says on which host and where. */
#define expect_on(s, condition, format, ...) \
    expect(condition, "%s, turned %g: " format, (s)->host ? (s)->host->name : "no host", \
           (s)->at.yaw, ##__VA_ARGS__)

#endif
