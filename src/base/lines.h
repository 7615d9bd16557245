/* The lines of a debug view: it counts every one, and keeps those that there is room for. */
#ifndef GW_BASE_LINES_H
#define GW_BASE_LINES_H

#include <groundwork/base.h>

typedef struct line_list {
    gw_debug_line *lines; /* NULL only to count. */
    uint32_t capacity, count;
} line_list;

static inline void add_line(line_list *list, gw_vec3 from, gw_vec3 to, uint32_t color)
{
    if (list->lines && list->count < list->capacity) {
        list->lines[list->count] = (gw_debug_line){from, to, color};
    }
    list->count++;
}

#endif
