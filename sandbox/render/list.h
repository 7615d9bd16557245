/* An array that grows, for what is listed anew each frame. */
#ifndef SANDBOX_RENDER_LIST_H
#define SANDBOX_RENDER_LIST_H

#include <stddef.h>

/* Start from all zeros, and free `items`. */
typedef struct growing_list {
    void *items;
    size_t count;
    size_t bytes;
} growing_list;

/* Adds `count` items of `size` bytes, not yet written, and returns the first, or NULL. */
void *list_extend(growing_list *list, size_t count, size_t size);

#endif
