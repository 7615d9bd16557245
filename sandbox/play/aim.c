#include "play/aim.h"

#include "scene/vector.h"

#include <groundwork/world.h>

#define REACH 22.0f /* From the hand, in metres. */
/* A bottle flies for this long, and a second more for each THROW_SPEED metres. */
#define SHORTEST_FLIGHT 0.45f
#define THROW_SPEED 22.0f
/* Lightning locks on to a target this many degrees from the pointer, or metres from the aim. */
#define LOCK_ANGLE 9.0f
#define LOCK_DISTANCE 3.0f

gw_vec3 aim_round(gw_vec3 v)
{
    /* Adding zero turns -0 into 0. */
    return (gw_vec3){roundf(v.x * 100) / 100 + 0.0f, roundf(v.y * 100) / 100 + 0.0f,
                     roundf(v.z * 100) / 100 + 0.0f};
}

/* Just off the surface that the ray meets, or in the air at the end of the hand's reach. */
static void find_point(struct aim *self, const struct game *game, const struct scene_place *caster,
                       gw_vec3 eye, gw_vec3 ray)
{
    gw_vec3 reach = vec_times(ray, vec_length(vec_between(eye, game_hand(game, caster))) + REACH);
    gw_thing hero = {0}, met = {0};
    if (caster->kind == SCENE_AT_THING) {
        hero = (gw_thing){GW_THING_CHARACTER, game->things[caster->thing].handle};
    }
    gw_hit hit = {0};
    gw_space_cast(gw_world_space(game->world), &(gw_capsule){eye, eye, 0}, reach, GW_STOPS_ALL,
                  hero, &hit, &met, NULL);
    self->point =
        aim_round(hit.hit ? vec_step(hit.position, hit.normal, 0.02f) : vec_step(eye, reach, 1));
    self->thing = game_thing_of(game, met);
}

static void aim_fire(struct aim *self, const struct game *game, const struct scene_place *caster)
{
    gw_fire_params params;
    game_get_group(game, SCENE_FIRE_DEFAULTS, &params);
    gw_vec3 hand = game_hand(game, caster);
    gw_vec3 way = vec_between(hand, self->point);
    float seconds = SHORTEST_FLIGHT + vec_length(way) / THROW_SPEED;
    gw_vec3 velocity = vec_raise(vec_times(way, 1 / seconds), params.gravity * seconds / 2);
    self->fire = (struct scene_action){
        .verb = SCENE_THROW, .from = *caster, .velocity = aim_round(velocity)};
    if (gw_fire_preview_throw(gw_world_fire(game->world), &params, hand, self->fire.velocity,
                              self->arc, AIM_MAX_POINTS, &self->arc_count, &self->landing,
                              NULL) != GW_OK) {
        self->arc_count = 0;
        self->landing.hit = 0;
    }
}

/* Fills in the hits of a chain that begins with `first`, and says whether it has any. */
static bool preview_chain(struct aim *self, const struct game *game,
                          const struct scene_place *caster, uint32_t first)
{
    gw_chain_params params;
    game_get_group(game, SCENE_CHAIN_DEFAULTS, &params);
    gw_bolt_end from = game_bolt_end(game, caster);
    if (gw_lightning_preview(gw_world_lightning(game->world), &params, &from,
                             game->things[first].target, self->hits, GW_MAX_CHAIN_HITS,
                             &self->hit_count, NULL) != GW_OK) {
        self->hit_count = 0;
    }
    return self->hit_count > 0;
}

/* Under 1 for a place that is near enough to lock on to, and 0 right under the pointer. */
static float lock_error(const struct aim *self, gw_vec3 eye, gw_vec3 ray, gw_vec3 place)
{
    gw_vec3 toward = vec_between(eye, place);
    float cosine = vec_dot(toward, ray) / fmaxf(vec_length(toward), 0.001f);
    float degrees = acosf(fminf(fmaxf(cosine, -1), 1)) / (float)DEGREE;
    return fminf(degrees / LOCK_ANGLE, vec_length(vec_between(self->point, place)) / LOCK_DISTANCE);
}

static void aim_lightning(struct aim *self, const struct game *game,
                          const struct scene_place *caster, gw_vec3 eye, gw_vec3 ray)
{
    uint32_t first = SCENE_NOBODY;
    float least = 1;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        gw_vec3 place;
        if (!game->things[i].alive || (caster->kind == SCENE_AT_THING && caster->thing == i) ||
            gw_target_get_position(gw_world_space(game->world), game->things[i].target, &place,
                                   NULL) != GW_OK) {
            continue;
        }
        float error = lock_error(self, eye, ray, place);
        if (error < least && preview_chain(self, game, caster, i)) {
            least = error;
            first = i;
        }
    }
    self->hit_count = 0;
    self->lightning = (struct scene_action){
        .verb = SCENE_BOLT, .from = *caster, .to = {.kind = SCENE_AT_POINT, .point = self->point}};
    if (first != SCENE_NOBODY && preview_chain(self, game, caster, first)) {
        self->lightning.verb = SCENE_CHAIN;
        self->lightning.to = (struct scene_place){.kind = SCENE_AT_THING, .thing = first};
    }
}

void aim_update(struct aim *self, const struct game *game, const struct scene_place *caster,
                gw_vec3 eye, gw_vec3 ray)
{
    find_point(self, game, caster, eye, ray);
    aim_fire(self, game, caster);
    aim_lightning(self, game, caster, eye, ray);
}
