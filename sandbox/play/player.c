#include "play/player.h"

#include "scene/vector.h"

#include <groundwork/world.h>

#define WALK_SPEED 5.0f /* Metres a second, for a character 1.8 m tall. */
#define FLY_SPEED 8.0f
#define SMOKE_RADIUS 3.0f
#define SMOKE_SECONDS 5.0f
#define OIL_RADIUS 0.8f
#define WATER_RADIUS 1.4f
#define LONGEST_STROKE 6.0f /* An aim that leaps further in a frame starts a new trail. */
#define MOW_RADIUS 1.1f
/* A stick is read in steps, so that a trembling thumb does not fill the recording. */
#define STICK_DEGREES 3.0
#define STICK_SPEEDS 4.0f

/* The first that is there. The first hole of all may be a bot, which steers until the player does.
 */
static uint32_t first_playable(const struct game *game, uint32_t kind)
{
    bool first = kind == SCENE_HOLE;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].kind != kind) {
            continue;
        }
        bool automatic = game->scene->things[i].bot || game->things[i].quarry;
        if (game->things[i].alive && (first || !automatic)) {
            return i;
        }
        first = false;
    }
    return SCENE_NOBODY;
}

static void find_bodies(struct player *self, const struct game *game)
{
    struct player_body *bodies[] = {&self->hero, &self->hole};
    const uint32_t kinds[] = {SCENE_CHARACTER, SCENE_HOLE};
    for (int i = 0; i < 2; i++) {
        uint32_t thing = first_playable(game, kinds[i]);
        *bodies[i] = (struct player_body){thing, bodies[i]->taken && bodies[i]->thing == thing};
    }
    self->as_hole &= self->hole.thing != SCENE_NOBODY;
}

static bool is_hero(const struct player *self)
{
    return !self->as_hole && self->hero.thing != SCENE_NOBODY;
}

static float hero_height(const struct player *self, const struct game *game)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    if (self->hero.thing != SCENE_NOBODY) {
        game_get_params(game, self->hero.thing, &params);
    }
    return params.height;
}

/* Speeds and distances shrink with a small character, as on a table-top level. */
static float stature(const struct player *self, const struct game *game)
{
    return fminf(hero_height(self, game) / 1.8f, 2);
}

static float hole_radius(const struct player *self, const struct game *game)
{
    gw_hole_state state = {0};
    if (self->hole.thing != SCENE_NOBODY) {
        gw_hole_get_state(gw_world_hole(game->world), game->things[self->hole.thing].handle, &state,
                          NULL);
    }
    return state.radius;
}

void player_start(struct player *self, const struct game *game)
{
    self->hero.taken = self->hole.taken = false;
    self->as_hole = game->scene->time_limit > 0;
    find_bodies(self, game);
    struct game_view view = game_camera(game, 1);
    gw_vec3 ahead = vec_between(view.position, view.target);
    if (self->hero.thing != SCENE_NOBODY && !game->scene->camera.shot_count) {
        ahead = game->scene->things[self->hero.thing].facing;
    }
    self->focus = view.target;
    self->overhead = self->as_hole;
    self->rig = (follow_camera)FOLLOW_CAMERA_DEFAULT;
    /* To the nearest point of the compass, so that the keys run along a level's walls. */
    self->rig.yaw = 180 - 45 * roundf((float)vec_azimuth(ahead) / 45);
    /* A round is played from high up, to see over roofs and to see rivals coming. */
    self->pitch = self->rig.pitch + (self->as_hole ? 14.0f : 0);
    self->distance = self->rig.distance * stature(self, game) * (self->as_hole ? 2.0f : 1);
}

static void move_focus(struct player *self, const struct game *game, const struct intent *intent,
                       float seconds, float alpha)
{
    if (self->as_hole) {
        self->focus = vec_raise(game_pose(game, self->hole.thing, alpha).position,
                                0.7f * stature(self, game));
    } else if (is_hero(self)) {
        self->focus = vec_raise(game_pose(game, self->hero.thing, alpha).position,
                                0.8f * hero_height(self, game));
    } else {
        gw_vec3 way = follow_camera_steer(&self->rig, intent->right, intent->forward);
        self->focus = vec_step(self->focus, way, FLY_SPEED * seconds);
    }
}

static void update_aim(struct player *self, const struct game *game, const struct intent *intent,
                       float aspect)
{
    struct scene_place caster = {.kind = SCENE_AT_THING, .thing = self->hero.thing};
    if (!is_hero(self)) {
        caster = (struct scene_place){.kind = SCENE_AT_POINT,
                                      .point = aim_round(vec_raise(self->focus, 1))};
    }
    aim_update(&self->aim, game, &caster, self->view.eye,
               camera_ray(&self->view, aspect, intent->aim_x, intent->aim_y));
}

void player_look(struct player *self, const struct game *game, const struct intent *intent,
                 float seconds, float alpha, float aspect)
{
    find_bodies(self, game);
    move_focus(self, game, intent, seconds, alpha);
    self->overhead += ((float)self->as_hole - self->overhead) * (1 - expf(-5 * seconds));
    self->pitch = fminf(fmaxf(self->pitch + intent->pitch, -20), 65);
    self->distance = fminf(fmaxf(self->distance * powf(0.88f, intent->zoom), 1), 40);
    self->rig.yaw = fmodf(self->rig.yaw + intent->yaw, 360);
    self->rig.pitch = self->pitch + 18 * self->overhead;
    self->rig.distance = self->distance + 2.5f * hole_radius(self, game) * self->overhead;
    self->view =
        follow_camera_update(&self->rig, gw_world_space(game->world), self->focus, seconds);
    if (!self->as_hole) {
        update_aim(self, game, intent, aspect);
    }
}

/* The script lets go of a body when the player first moves it. */
static bool command(struct player_body *body, struct timeline *timeline,
                    struct scene_action *action, struct problem *problem)
{
    action->who = body->thing;
    if (!timeline_act(timeline, action, problem)) {
        return false;
    }
    game_take_over(timeline->game, body->thing);
    body->taken = true;
    return true;
}

/* A hero who stands still turns to face the aim first. */
static bool cast(struct player *self, struct timeline *timeline, const struct scene_action *action,
                 struct problem *problem)
{
    if (is_hero(self) && vec_is_zero(timeline->game->things[self->hero.thing].velocity)) {
        gw_vec3 way = vec_between(self->focus, self->aim.point);
        struct scene_action turn = {.verb = SCENE_TURN,
                                    .who = self->hero.thing,
                                    .direction = aim_round(vec_toward(vec_azimuth(way), 0))};
        timeline_act(timeline, &turn, NULL);
    }
    return timeline_act(timeline, action, problem);
}

/* At the hero's feet or, with no hero, at the aim; unless the last cut was within `gap` radii. */
static bool mow(struct player *self, struct timeline *timeline, float gap, struct problem *problem)
{
    const struct game *game = timeline->game;
    gw_vec3 place = is_hero(self) ? game->things[self->hero.thing].pose.position : self->aim.point;
    struct scene_action cut = {.verb = SCENE_CUT,
                               .position = aim_round(vec_raise(place, 0.1f)),
                               .radius = MOW_RADIUS * stature(self, game)};
    if (vec_length(vec_between(self->mown, place)) < gap * cut.radius) {
        return true;
    }
    self->mown = place;
    return timeline_act(timeline, &cut, problem);
}

/* At the aim; unless the last pour was within `gap` radii, so that a held key draws a trail. */
static bool pour(struct player *self, struct timeline *timeline, uint32_t liquid, float gap,
                 struct problem *problem)
{
    float radius = liquid == GW_LIQUID_OIL ? OIL_RADIUS : WATER_RADIUS;
    struct scene_action action = {.verb = SCENE_POUR,
                                  .liquid = liquid,
                                  .position = self->aim.point,
                                  .radius = fmaxf(radius * stature(self, timeline->game), 0.25f)};
    float moved = vec_length(vec_between(self->poured, action.position));
    if (moved < gap * action.radius) {
        return true;
    }
    if (gap > 0 && moved < LONGEST_STROKE) {
        action.to = (struct scene_place){.kind = SCENE_AT_POINT, .point = self->poured};
    }
    self->poured = action.position;
    return timeline_act(timeline, &action, problem);
}

static bool break_thing(struct player *self, struct timeline *timeline, struct problem *problem)
{
    uint32_t thing = self->aim.thing;
    uint32_t kind =
        thing == SCENE_NOBODY ? SCENE_KIND_COUNT : timeline->game->scene->things[thing].kind;
    if (kind != SCENE_PART && kind != SCENE_PROP && kind != SCENE_TILE) {
        return problem_set(problem, "Aim at a part, a prop or a tile to break it");
    }
    return timeline_act(timeline, &(struct scene_action){.verb = SCENE_REMOVE, .who = thing},
                        problem);
}

static bool change_level(struct player *self, struct timeline *timeline,
                         const struct intent *intent, struct problem *problem)
{
    bool done = true;
    if (intent->held[CONTROL_OIL] || intent->held[CONTROL_WATER]) {
        bool oil = intent->held[CONTROL_OIL];
        bool fresh = intent->pressed[oil ? CONTROL_OIL : CONTROL_WATER];
        done &= pour(self, timeline, oil ? GW_LIQUID_OIL : GW_LIQUID_WATER, fresh ? 0 : 1, problem);
    }
    if (intent->pressed[CONTROL_BREAK]) {
        done &= break_thing(self, timeline, problem);
    }
    return done;
}

bool player_act(struct player *self, struct timeline *timeline, const struct intent *intent,
                struct problem *problem)
{
    const bool *pressed = intent->pressed;
    find_bodies(self, timeline->game);
    if (pressed[CONTROL_HOLE]) {
        self->as_hole = !self->as_hole && self->hole.thing != SCENE_NOBODY;
        return self->hole.thing != SCENE_NOBODY || problem_set(problem, "There is no hole here");
    }
    if (self->as_hole) {
        return true;
    }
    struct scene_action smoke = {.verb = SCENE_SMOKE,
                                 .position = self->aim.point,
                                 .radius = SMOKE_RADIUS * stature(self, timeline->game),
                                 .duration =
                                     timeline->game->scene->version > 1 ? SMOKE_SECONDS : 0};
    bool done = change_level(self, timeline, intent, problem);
    if (pressed[CONTROL_FIRE]) {
        done &= cast(self, timeline, &self->aim.fire, problem);
    }
    if (pressed[CONTROL_LIGHTNING]) {
        done &= cast(self, timeline, &self->aim.lightning, problem);
    }
    if (pressed[CONTROL_SMOKE]) {
        done &= cast(self, timeline, &smoke, problem);
    }
    if (pressed[CONTROL_MOW]) {
        done &= mow(self, timeline, 0, problem);
    }
    if (pressed[CONTROL_GO] && is_hero(self)) {
        struct scene_action go = {.verb = SCENE_GO,
                                  .to = {.kind = SCENE_AT_POINT, .point = self->aim.point},
                                  .speed = WALK_SPEED * stature(self, timeline->game)};
        done &= command(&self->hero, timeline, &go, problem);
    }
    if (pressed[CONTROL_JUMP] && is_hero(self)) {
        /* The stick goes first, since it aims the jump. */
        done &= player_steer(self, timeline, intent, problem) &&
                command(&self->hero, timeline, &(struct scene_action){.verb = SCENE_JUMP}, problem);
    }
    return done;
}

static gw_vec3 stick_velocity(const struct player *self, const struct intent *intent, float speed)
{
    gw_vec3 way = follow_camera_steer(&self->rig, intent->right, intent->forward);
    float share = ceilf(vec_length(way) * STICK_SPEEDS - 0.01f) / STICK_SPEEDS;
    double azimuth = round(vec_azimuth(way) / STICK_DEGREES) * STICK_DEGREES;
    return aim_round(vec_times(vec_toward(azimuth, 0), share * speed));
}

static bool drive(struct player_body *body, struct timeline *timeline, gw_vec3 velocity,
                  struct problem *problem)
{
    if (body->thing == SCENE_NOBODY ||
        vec_is_zero(vec_between(timeline->game->things[body->thing].velocity, velocity))) {
        return true;
    }
    /* A stick at rest leaves a script or a replay to run. */
    if (vec_is_zero(velocity) && !(body->taken && timeline_is_live(timeline))) {
        return true;
    }
    struct scene_action move = {.verb = SCENE_MOVE, .velocity = velocity};
    return command(body, timeline, &move, problem);
}

bool player_steer(struct player *self, struct timeline *timeline, const struct intent *intent,
                  struct problem *problem)
{
    const struct game *game = timeline->game;
    find_bodies(self, game);
    float size = stature(self, game);
    float walk = self->as_hole ? 0 : WALK_SPEED * size;
    float slide = self->as_hole ? game_hole_speed(game, self->hole.thing, size) : 0;
    return drive(&self->hero, timeline, stick_velocity(self, intent, walk), problem) &&
           drive(&self->hole, timeline, stick_velocity(self, intent, roundf(4 * slide) / 4),
                 problem) &&
           (self->as_hole || !intent->held[CONTROL_MOW] || mow(self, timeline, 0.33f, problem));
}
