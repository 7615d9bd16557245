/* Finds where on a level the five mechanics can be shown together: open floor before a wall. */
#ifndef SANDBOX_SHOW_SITE_H
#define SANDBOX_SHOW_SITE_H

#include "game/game.h"

/* The places of the show. site.c has the plan. */
enum mark {
    MARK_FIRE,
    MARK_START, /* The character runs from here, through the grass, */
    MARK_BEND,
    MARK_TAKE_OFF,
    MARK_APEX,
    MARK_LANDING,
    MARK_FIRST_DUMMY,
    MARK_SECOND_DUMMY,
    MARK_HOLE, /* The hole slides from here to the crates. */
    MARK_CRATES,
    MARK_COUNT
};

struct site {
    gw_vec3 origin;            /* At the foot of the wall. */
    gw_vec3 across;            /* Along the wall, from the fire's side to the hole's. */
    gw_vec3 out;               /* Away from the wall. */
    float scale;               /* Of the plan, which is about 12 m wide at 1. */
    gw_vec3 marks[MARK_COUNT]; /* On the floor. */
    struct game_view view;
    float sun_bearing;
    float sunlit; /* The share of the marks that the sun reaches. */
    float score;
};

enum {
    SITE_CHOICES = 6
};

/* Fills `sites` with the best, first the very best, and returns how many there are. */
uint32_t site_find(const gw_level *level, struct site sites[SITE_CHOICES]);

/* The size of a character and a flame beside their usual one. They shrink later than the plan. */
float site_body_scale(const struct site *site);

/* The floor at `point`, or a little above or below it. */
bool site_floor(const gw_level *level, const struct site *site, gw_vec3 point, gw_hit *floor);

/* A point of the plan, level with the origin. */
gw_vec3 site_point(const struct site *site, float across, float out);

bool site_sees(const gw_level *level, gw_vec3 from, gw_vec3 to);

/* site_view.c: chooses the camera and the sun, and returns how good the picture is, up to 1. */
float site_choose_view(const gw_level *level, struct site *site);

#endif
