/* What the world needs of lightning beyond its public API. */
#ifndef GW_LIGHTNING_HOOKS_H
#define GW_LIGHTNING_HOOKS_H

#include "base/stream.h"
#include "lightning/bolt.h"

#include <groundwork/lightning.h>

void gw_lightning_save(const gw_lightning_system *system, gw_writer *writer);
void gw_lightning_load(gw_lightning_system *system, gw_reader *reader);

/* A bolt as it appears. */
typedef struct gw_strike {
    gw_vec3 from, end;
    gw_target_id target; /* What it reached, or 0. */
    gw_chain_id chain;   /* 0 for a plain bolt. */
    uint32_t teams;
    float damage;     /* Of its chain's hop. */
    float offset;     /* Seconds into the step. */
    bool is_harmless; /* It lights nothing and starts no current. A chain still deals its own
                         damage. */
} gw_strike;

/* It is called inside the step, just after the bolt's event, for each strike that is not harmless.
 */
typedef void gw_strike_listener(void *context, const gw_strike *strike);
void gw_lightning_set_strike_listener(gw_lightning_system *system, gw_strike_listener *listener,
                                      void *context);

/* Visits each strike that will come within `seconds` if nothing moves. `delay` is never late. */
typedef void gw_strike_visitor(void *context, const gw_strike *strike, float delay);
void gw_lightning_forecast(const gw_lightning_system *system, float seconds,
                           gw_strike_visitor *visit, void *context);

/* The time of the shape that a bolt shows after `steps`, and its brightness, under the flash limit.
 */
typedef struct gw_bolt_phase {
    double time;
    float brightness;
} gw_bolt_phase;

gw_bolt_phase gw_lightning_phase(const gw_lightning_system *system, const gw_bolt_params *params,
                                 uint32_t steps, float alpha);

#endif
