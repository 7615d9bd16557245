/* An X server of the test's own, with the program on it. Every wait is on a condition. */
#ifndef TEST_PLAY_DESK_H
#define TEST_PLAY_DESK_H

#include <stdbool.h>
#include <time.h>

enum {
    DESK_WIDTH = 640,
    DESK_HEIGHT = 360
};

/* Starts Xvfb on a free display, and `groundwork play` in the scratch folder. */
void desk_open(const char *scene);
void desk_close(void);

/* Waits for the program to end, and returns its exit status. */
int desk_exit_status(void);

/* Runs a program in the scratch folder, expects it to succeed, and returns what it wrote. */
const char *desk_run(const char *const *words);
#define DESK_RUN(...) desk_run((const char *const[]){__VA_ARGS__, NULL})
#define XDOTOOL(...) DESK_RUN("xdotool", __VA_ARGS__)

/* Waits until the program has written `words`, and returns its output from there on. */
const char *desk_await(const char *words);

/* How many pixels of the screen are of a kind. */
int desk_count(bool (*is_one)(int red, int green, int blue));

/* Does `attempt` again and again until `condition` holds, and fails after some minutes. */
#define AWAIT(condition, attempt) \
    for (time_t began = time(NULL); !(condition); desk_retry(began, #condition)) { \
        attempt; \
    }
void desk_retry(time_t began, const char *condition);

#endif
