/* Joining chunks, given in rising order, into ranges. */
#ifndef GW_GRASS_RANGES_H
#define GW_GRASS_RANGES_H

#include <groundwork/grass.h>

typedef struct range_list {
    gw_chunk_range *ranges; /* May be NULL. What does not fit is counted and dropped. */
    uint32_t capacity;
    uint32_t count;
    gw_chunk_range last;
} range_list;

static inline void range_list_add(range_list *list, uint32_t chunk)
{
    if (list->count == 0 || chunk != list->last.first + list->last.count) {
        list->last = (gw_chunk_range){chunk, 0};
        list->count++;
    }
    list->last.count++;
    if (list->ranges && list->count <= list->capacity) {
        list->ranges[list->count - 1] = list->last;
    }
}

#endif
