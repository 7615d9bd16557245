#include "scene/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Letters put in, taken out, changed or swapped with a neighbour. Case is free. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = least(strlen(a), SUGGEST_SIZE - 1);
    size_t b_length = least(strlen(b), SUGGEST_SIZE - 1);
    size_t rows[3][SUGGEST_SIZE] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggest_offer(struct suggestion *suggestion, const char *known)
{
    /* A word cut short or lengthened ("pos", "ring_count") counts as between one slip and two. */
    const char *typed = suggestion->typed;
    size_t distance = edit_distance(typed, known);
    bool part =
        least(strlen(typed), strlen(known)) >= 3 && (strstr(known, typed) || strstr(typed, known));
    size_t cost = part && distance > 1 ? SUGGEST_SIZE + distance : distance * SUGGEST_SIZE;
    if (!suggestion->nearest[0] || cost < suggestion->cost) {
        snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", known);
        suggestion->cost = cost;
    }
}

const char *suggest_text(struct suggestion *suggestion)
{
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?",
             suggestion->nearest);
    return suggestion->nearest[0] ? suggestion->text : "";
}
