/* Runs a version 2 scene to its end, and answers questions about what happened. */
#ifndef TEST_SCENE_STORY_H
#define TEST_SCENE_STORY_H

#include "scenes.h"

struct story {
    struct game *game;
    struct game_event *events;
    uint32_t count;
};

/* A bare, square floor about the origin. */
const char *floor_level(double half_side);

/* `keys` is a format for those beside "version" and "level", with ' for ". */
__attribute__((format(printf, 2, 3))) const char *scene_on(const char *level, const char *keys,
                                                           ...);

/* Ends the last story and tells this one. An action that is skipped fails the test. */
const struct story *tell(const char *path);
/* For cmocka, after a group of tests. */
int forget_story(void **state);

/* Of the events of a type that name `who` as their source or subject, or of all when it is NULL. */
uint32_t count_of(const struct story *story, uint32_t type, const char *who);
const struct game_event *nth_of(const struct story *story, uint32_t type, const char *who,
                                uint32_t n);
const struct game_event *first_of(const struct story *story, uint32_t type, const char *who);

/* Around the positions of all flames that lit. */
gw_box burnt_bounds(const struct story *story);

const struct game_probe *probe_at(const struct story *story, uint32_t n);
float damage_to(const struct story *story, const char *who);
gw_vec3 end_of(const struct story *story, const char *who);

#endif
