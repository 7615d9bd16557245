#include "play/session.h"

#include <groundwork/world.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 5.0f
#define REWIND_SPEED 2.5f
/* On a slower frame the game slows down, so that it never falls further behind. */
#define LONGEST_FRAME 0.2f

void session_tell(struct session *self, bool bad, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->notice.words.text, sizeof self->notice.words.text, format, arguments);
    va_end(arguments);
    self->notice.bad = bad;
    self->notice.seconds_left = NOTICE_SECONDS;
}

static void report(struct session *self, bool done, const struct problem *problem)
{
    if (!done) {
        session_tell(self, true, "%s", problem->text);
    }
}

static void count_score(struct session *self)
{
    self->tally = tally_of(self->game, self->player.hole.thing);
    if (self->tally.phase == ROUND_OVER && self->tally.points > self->best_points) {
        self->best_points = self->tally.points;
    }
}

static void begin(struct session *self)
{
    player_start(&self->player, self->game);
    count_score(self);
    self->paused = self->tally.phase == ROUND_READY;
    self->alpha = 1;
}

void session_close(struct session *self)
{
    timeline_close(&self->timeline);
    game_destroy(self->game);
    self->game = NULL;
}

bool session_adopt(struct session *self, struct game *game, struct problem *problem)
{
    struct timeline timeline;
    if (!timeline_open(&timeline, game, problem)) {
        return false;
    }
    session_close(self);
    self->game = game;
    self->timeline = timeline;
    self->best_points = 0;
    begin(self);
    return true;
}

void session_restart(struct session *self)
{
    struct problem problem;
    report(self, timeline_restart(&self->timeline, &problem), &problem);
    begin(self);
}

void session_act(struct session *self, const struct scene_action *action)
{
    struct problem problem;
    report(self, timeline_act(&self->timeline, action, &problem), &problem);
}

static void seek(struct session *self, uint32_t tick)
{
    struct problem problem;
    report(self, timeline_seek(&self->timeline, tick, &problem), &problem);
    count_score(self);
    self->alpha = 1;
}

void session_seek(struct session *self, uint32_t tick)
{
    self->paused = true;
    seek(self, tick);
}

static void run(struct session *self, uint32_t ticks)
{
    struct problem problem;
    for (; ticks && self->tally.phase != ROUND_OVER; ticks--) {
        report(self, player_steer(&self->player, &self->timeline, &self->intent, &problem),
               &problem);
        timeline_step(&self->timeline);
        count_score(self);
    }
}

void session_step(struct session *self)
{
    self->paused = true;
    run(self, 1);
    self->alpha = 1;
}

static void run_clock(struct session *self, float seconds)
{
    const struct intent *intent = &self->intent;
    if (self->tally.phase == ROUND_READY && (intent->right != 0 || intent->forward != 0)) {
        self->paused = false;
    }
    self->paused ^= intent->pressed[CONTROL_PAUSE];
    if (intent->held[CONTROL_REWIND]) {
        uint32_t now = game_tick(self->game);
        uint32_t back = (uint32_t)ceilf(REWIND_SPEED * seconds * (float)self->game->tick_rate);
        seek(self, now > back ? now - back : 0);
    } else if (intent->pressed[CONTROL_STEP]) {
        session_step(self);
    } else if (!self->paused && self->tally.phase != ROUND_OVER) {
        run(self, game_accumulate(self->game, seconds));
        self->alpha = gw_world_alpha(self->game->world);
    }
}

static void use_quick_save(struct session *self, const struct intent *intent)
{
    bool saves = intent->pressed[CONTROL_SAVE_GROUND];
    if (!saves && !intent->pressed[CONTROL_LOAD_GROUND]) {
        return;
    }
    struct problem problem;
    struct scene_action action = {.verb = saves ? SCENE_SAVE : SCENE_LOAD};
    if (timeline_act(&self->timeline, &action, &problem)) {
        session_tell(self, false,
                     saves ? "Saved the ground as it is" : "The ground is as it was saved");
    } else {
        report(self, false, &problem);
    }
}

void session_update(struct session *self, const struct intent *intent, float seconds, float aspect)
{
    struct player *player = &self->player;
    self->notice.seconds_left -= fminf(seconds, 1);
    seconds = fminf(seconds, LONGEST_FRAME);
    self->intent = *intent;
    if (intent->pressed[CONTROL_RESTART]) {
        session_restart(self);
    }
    use_quick_save(self, intent);
    run_clock(self, seconds);
    player_look(player, self->game, intent, seconds, self->alpha, aspect);
    timeline_film(&self->timeline,
                  &(struct game_view){aim_round(player->view.eye), aim_round(player->view.target),
                                      player->view.fov});
    /* Last, so that it does just what this frame's aim shows. */
    struct problem problem;
    report(self, player_act(player, &self->timeline, intent, &problem), &problem);
}
