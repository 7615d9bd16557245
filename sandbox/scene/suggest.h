/* Finds the known word that a mistyped one is nearest to. */
#ifndef SANDBOX_SCENE_SUGGEST_H
#define SANDBOX_SCENE_SUGGEST_H

#include <stddef.h>

enum {
    SUGGEST_SIZE = 128
};

/* Start it as {typed}. */
struct suggestion {
    const char *typed;
    char nearest[SUGGEST_SIZE]; /* Empty until a word has been offered. */
    size_t cost;
    char text[SUGGEST_SIZE + 32];
};

void suggest_offer(struct suggestion *suggestion, const char *known);

/* `; did you mean "word"?`, or nothing when no word was offered. */
const char *suggest_text(struct suggestion *suggestion);

#endif
