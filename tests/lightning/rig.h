/* What the lightning tests share: a system on a small scene, and a bolt's points. */
#ifndef TEST_LIGHTNING_RIG_H
#define TEST_LIGHTNING_RIG_H

#include "base/vec.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

#include <groundwork/lightning.h>

/* Start from all zeros, add to `mesh`, then open it. */
typedef struct rig {
    test_mesh mesh;
    gw_level *level;
    oracle *truth;
    gw_space *space;
    gw_lightning_system *system;
} rig;

/* `config` may be NULL. With no triangles there is no level and no oracle. */
void rig_open(rig *scene, const gw_config *config);
void rig_close(rig *scene);
gw_target_id rig_target(const rig *scene, gw_vec3 position);
gw_bolt_id rig_bolt(const rig *scene, const gw_bolt_params *params, gw_vec3 from, gw_vec3 to);

/* Steps, and copies the events of `type`. Returns how many there were. */
uint32_t rig_step(const rig *scene, uint32_t ticks, uint32_t type, gw_event *events,
                  uint32_t capacity);

typedef struct shape {
    uint32_t count;
    uint32_t trunk; /* How many of the points are the trunk's. */
    gw_bolt_point points[GW_MAX_BOLT_POINTS];
} shape;

void shape_make(shape *made, const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                gw_vec3 to, double time);
void shape_draw(shape *drawn, const rig *scene, gw_bolt_id bolt, float alpha);

/* The trunk's length over the distance between its ends. */
float shape_stretch(const shape *bolt);

/* The furthest that any point of the trunk is from its twin. */
float shape_difference(const shape *a, const shape *b);

/* How many segments cross a triangle. `trim` metres at each end of the trunk are let off. */
uint32_t shape_crossings(const shape *bolt, const oracle *truth, float trim);

/* Ends 5 to 15 m apart, each `low` to `high` metres off a surface, whose line grazes nothing. */
gw_ray ends_in_sight(const oracle *truth, const surface_sampler *sampler, gw_random *random,
                     float low, float high);

/* Every field somewhere in its range, often at one end of it. */
void randomise_params(const gw_param_table *table, void *params, gw_random *random);

#define assert_at(actual, expected, tolerance) \
    assert_near(v3_distance((actual), (expected)), 0, tolerance)

#endif
