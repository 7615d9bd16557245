/* What went wrong, in words for the user: "file: place: cause". */
#ifndef SANDBOX_SCENE_PROBLEM_H
#define SANDBOX_SCENE_PROBLEM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct problem {
    char text[2048];
};

/* Sets the text, if there is a `problem`. */
__attribute__((format(printf, 2, 3))) void problem_describe(struct problem *problem,
                                                            const char *format, ...);

/* Sets the text and evaluates to false. */
#define problem_set(...) (problem_describe(__VA_ARGS__), false)

/* Writes "groundwork: text" on standard error, and returns the exit status for bad input. */
int problem_report(const struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
