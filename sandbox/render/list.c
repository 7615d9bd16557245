#include "render/list.h"

#include <stdlib.h>

void *list_extend(growing_list *list, size_t count, size_t size)
{
    size_t needed = (list->count + count) * size;
    if (needed >= list->bytes) {
        size_t bytes = needed + needed / 2 + 1;
        void *items = realloc(list->items, bytes);
        if (!items) {
            return NULL;
        }
        list->items = items;
        list->bytes = bytes;
    }
    list->count += count;
    return (char *)list->items + (list->count - count) * size;
}
