/* Runs a version 2 scene to its end, and answers questions about what happened. */
#ifndef TEST_SCENE_STORY_H
#define TEST_SCENE_STORY_H

#include "scenes.h"

#include <stdio.h>

struct story {
    struct game *game;
    struct game_event *events;
    uint32_t count;
};

/* A bare, square floor about the origin. */
const char *floor_level(double half_side);

/* After the level come a format and its values, for the keys beside "version" and "level". */
#define scene_on(level, ...) \
    (snprintf(story_keys, sizeof story_keys, __VA_ARGS__), scene_with_story_keys(level))
extern char story_keys[4096];
const char *scene_with_story_keys(const char *level);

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
