#include "play/timeline.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHOTS = SCENE_MAX_SECONDS * TIMELINE_SHOTS_A_SECOND + 1,
    /* Snapshots are half a second apart, and as much again for each time that they hold this. */
    LIGHT_SNAPSHOT_BYTES = 2 << 20
};

static void drop_mark(struct timeline *self, uint32_t index)
{
    game_snapshot_destroy(self->marks[index].snapshot);
    self->mark_count--;
    memmove(&self->marks[index], &self->marks[index + 1],
            (self->mark_count - index) * sizeof *self->marks);
}

/* The mark whose loss leaves the smallest gap for its age, so that the recent past stays dense. */
static uint32_t least_missed(const struct timeline *self)
{
    uint32_t least = 1;
    double smallest = 0;
    for (uint32_t i = 1; i + 1 < self->mark_count; i++) {
        double gap = self->marks[i + 1].tick - self->marks[i - 1].tick;
        double share = gap / (self->end - self->marks[i].tick + 60.0 * self->game->tick_rate);
        if (i == 1 || share < smallest) {
            least = i;
            smallest = share;
        }
    }
    return least;
}

static size_t bytes_held(const struct timeline *self)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < self->mark_count; i++) {
        bytes += game_snapshot_size(self->marks[i].snapshot);
    }
    return bytes;
}

static bool add_mark(struct timeline *self)
{
    struct game_snapshot *snapshot = game_save(self->game);
    if (!snapshot) {
        return false;
    }
    self->marks[self->mark_count++] = (struct timeline_mark){game_tick(self->game), snapshot};
    while (self->mark_count > 2 &&
           (self->mark_count == TIMELINE_MAX_MARKS || bytes_held(self) > TIMELINE_MAX_BYTES)) {
        drop_mark(self, least_missed(self));
    }
    return true;
}

bool timeline_open(struct timeline *self, struct game *game, struct problem *problem)
{
    *self = (struct timeline){
        .game = game,
        .camera = {.shots = calloc(MAX_SHOTS, sizeof(struct scene_shot)), .follow = SCENE_NOBODY}};
    if (!self->camera.shots || !add_mark(self)) {
        timeline_close(self);
        return problem_set(problem, "%s: out of memory for a snapshot", game->scene->path);
    }
    return true;
}

void timeline_close(struct timeline *self)
{
    while (self->mark_count) {
        drop_mark(self, self->mark_count - 1);
    }
    free(self->camera.shots);
    *self = (struct timeline){0};
}

bool timeline_is_live(const struct timeline *self)
{
    return game_tick(self->game) >= self->end;
}

void timeline_step(struct timeline *self)
{
    game_step(self->game);
    uint32_t tick = game_tick(self->game);
    if (tick <= self->end) {
        return;
    }
    self->end = tick;
    const struct timeline_mark *last = &self->marks[self->mark_count - 1];
    size_t halves = 1 + game_snapshot_size(last->snapshot) / LIGHT_SNAPSHOT_BYTES;
    if (2 * (size_t)(tick - last->tick) >= halves * self->game->tick_rate) {
        /* Without it, a seek only takes longer. */
        add_mark(self);
    }
}

bool timeline_seek(struct timeline *self, uint32_t tick, struct problem *problem)
{
    tick = tick < self->end ? tick : self->end;
    const struct timeline_mark *mark = &self->marks[self->mark_count - 1];
    while (mark->tick > tick) {
        mark--;
    }
    uint32_t now = game_tick(self->game);
    if ((now > tick || now < mark->tick) && !game_restore(self->game, mark->snapshot, problem)) {
        return false;
    }
    while (game_tick(self->game) < tick) {
        game_step(self->game);
    }
    game_finish(self->game);
    return true;
}

static void end_here(struct timeline *self)
{
    self->end = game_tick(self->game);
    while (self->marks[self->mark_count - 1].tick > self->end) {
        drop_mark(self, self->mark_count - 1);
    }
    struct scene_camera *camera = &self->camera;
    while (camera->shot_count &&
           camera->shots[camera->shot_count - 1].at >= game_time(self->game)) {
        camera->shot_count--;
    }
}

bool timeline_act(struct timeline *self, const struct scene_action *action, struct problem *problem)
{
    bool live = timeline_is_live(self);
    if (!game_act(self->game, action, problem)) {
        return false;
    }
    if (!live) {
        game_branch(self->game);
        end_here(self);
    }
    return true;
}

bool timeline_restart(struct timeline *self, struct problem *problem)
{
    bool restarted = game_restart(self->game, self->marks[0].snapshot, problem);
    if (restarted) {
        end_here(self);
    }
    return restarted;
}

void timeline_film(struct timeline *self, const struct game_view *view)
{
    struct scene_camera *camera = &self->camera;
    double now = game_time(self->game);
    double due = camera->shot_count
                     ? camera->shots[camera->shot_count - 1].at + 1.0 / TIMELINE_SHOTS_A_SECOND
                     : 0;
    if (now >= due && now <= SCENE_MAX_SECONDS && camera->shot_count < MAX_SHOTS) {
        camera->shots[camera->shot_count++] =
            (struct scene_shot){now, view->position, view->target, view->fov};
    }
}
