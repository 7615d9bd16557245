/* What the pointer is on, and what a throw or a cast would do there. */
#ifndef SANDBOX_PLAY_AIM_H
#define SANDBOX_PLAY_AIM_H

#include "game/game.h"

#include <groundwork/lightning.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /* Enough for the longest flight at the highest tick rate. */
    AIM_MAX_POINTS = 20 * 1000 + 2
};

struct aim {
    gw_vec3 point;
    uint32_t thing;                      /* What `point` is on, or SCENE_NOBODY. */
    struct scene_action fire, lightning; /* Ready to be done. */
    gw_vec3 arc[AIM_MAX_POINTS];         /* The bottle's, a point a tick. */
    uint32_t arc_count;
    gw_hit landing;
    gw_chain_hit hits[GW_MAX_CHAIN_HITS]; /* With none, `lightning` is a bolt to `point`. */
    uint32_t hit_count;
};

/* For `caster`, a character or a point, along the unit `ray` from `eye`. */
void aim_update(struct aim *self, const struct game *game, const struct scene_place *caster,
                gw_vec3 eye, gw_vec3 ray);

/* To the centimetre, which keeps a recording short and legible. */
gw_vec3 aim_round(gw_vec3 v);

#ifdef __cplusplus
}
#endif
#endif
