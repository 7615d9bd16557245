/* Growing arrays, and the error for when memory runs out. */
#include "physics/internal.h"

#include <stdlib.h>
#include <string.h>

gw_result physics_no_memory(gw_error *error)
{
    if (error) {
        *error = (gw_error){GW_ERROR_NO_MEMORY, "props", "props need more memory than there is"};
    }
    return GW_ERROR_NO_MEMORY;
}

bool list_make_room(list *items, size_t item_size)
{
    if (items->count < items->capacity) {
        return true;
    }
    uint32_t capacity = 2 * items->capacity + 16;
    void *grown = realloc(items->items, capacity * item_size);
    if (grown) {
        items->items = grown;
        items->capacity = capacity;
    }
    return grown != NULL;
}

void *list_insert(list *items, uint32_t index, size_t item_size)
{
    if (!list_make_room(items, item_size)) {
        return NULL;
    }
    char *place = (char *)items->items + index * item_size;
    memmove(place + item_size, place, (items->count++ - index) * item_size);
    return place;
}
