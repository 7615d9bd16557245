/* What the tests of burning things, current and hazards share: a world that keeps its events. */
#ifndef TEST_HAZARDS_YARD_H
#define TEST_HAZARDS_YARD_H

#include "base/vec.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

#include <groundwork/burning.h>
#include <groundwork/hazards.h>

#define ALL_TEAMS 0xFFFFFFFFu
#define ANY 0xFFFFFFFFu

enum yard_material {
    STONE,
    WOOD, /* Burns for 4 s. */
    METAL
};

/* Start from all zeros, set `at`, add to `mesh`, and open it. Positions below are before placing.
 */
typedef struct yard {
    placement at;
    test_mesh mesh;
    gw_level *level, *crate_shape;
    gw_navmesh *navmesh;
    gw_world *world;
    gw_space *space;
    gw_fire_system *fire;
    gw_event *seen; /* All but those of single flames. */
    uint32_t seen_count;
} yard;

/* With no triangles it gets a stone floor 80 m wide. `config` may be NULL. */
void yard_open(yard *scene, const gw_config *config);
void yard_close(yard *scene);
void yard_run(yard *scene, float seconds);

gw_thing yard_target(const yard *scene, gw_vec3 center, uint32_t team);
/* A cube of 1 m. */
gw_thing yard_crate(const yard *scene, uint32_t kind, gw_vec3 center);
/* On the plane y = 0. */
gw_thing yard_character(const yard *scene, float x, float z);
/* A thing of any kind that stands at this place on the plane y = 0. */
gw_thing yard_thing(const yard *scene, uint32_t kind, float x, float z);
gw_target_id yard_target_of(const yard *scene, gw_thing thing);
gw_pose yard_pose(const yard *scene, gw_vec3 position);

void yard_fuel(const yard *scene, gw_thing thing, float duration);
gw_fire_id yard_ignite(const yard *scene, gw_vec3 position, uint32_t rings, uint32_t teams);
/* The liquid lies where it is put. */
void yard_pour(const yard *scene, uint32_t liquid, gw_vec3 position, float radius);
/* A plain bolt from 1.5 m above. `params` may be NULL. */
void yard_strike(const yard *scene, const gw_bolt_params *params, gw_vec3 end);
void yard_grass(const yard *scene, gw_vec3 center, float half);

/* Of the events so far. `subject` and `index` may be ANY. */
uint32_t yard_count(const yard *scene, uint32_t type, uint32_t subject, uint32_t index);
const gw_event *yard_first(const yard *scene, uint32_t type, uint32_t subject, uint32_t index);
/* `cause` may be ANY. */
float yard_damage(const yard *scene, gw_target_id target, uint32_t cause);
gw_burn_state yard_state(const yard *scene, gw_thing thing);

static inline float event_time(const gw_event *event)
{
    expect(event, "the event did not come");
    return (float)event->tick / 60 + event->offset;
}

#endif
