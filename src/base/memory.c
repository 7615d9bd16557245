#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

gw_result gw_allocator_read(const gw_allocator *given, gw_allocator *allocator, gw_error *error)
{
    if (given && (!given->allocate || !given->release)) {
        return gw_fail(error, GW_ERROR_INVALID, "allocator", "needs both allocate and release");
    }
    *allocator = given ? *given : (gw_allocator){0};
    return GW_OK;
}

void *gw_allocate(const gw_allocator *allocator, size_t count, size_t item_size)
{
    count = count ? count : 1;
    if (item_size == 0 || count > SIZE_MAX / item_size) {
        return NULL;
    }
    if (!allocator->allocate) {
        return calloc(count, item_size);
    }
    void *memory = allocator->allocate(allocator->context, count * item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *gw_reallocate(const gw_allocator *allocator, void *memory, size_t kept, size_t count,
                    size_t item_size)
{
    void *moved = gw_allocate(allocator, count, item_size);
    if (moved && memory) {
        memcpy(moved, memory, kept * item_size);
        gw_release(allocator, memory);
    }
    return moved;
}

void gw_release(const gw_allocator *allocator, void *memory)
{
    if (!allocator->release) {
        free(memory);
    } else if (memory) {
        allocator->release(allocator->context, memory);
    }
}
