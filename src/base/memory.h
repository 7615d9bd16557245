#ifndef GW_BASE_MEMORY_H
#define GW_BASE_MEMORY_H

#include <groundwork/base.h>

/* A copy to keep of the caller's allocator. All zeros stands for the C library's. */
gw_result gw_allocator_read(const gw_allocator *given, gw_allocator *allocator, gw_error *error);

/* Zeroed memory for `count` items, or NULL. A count of 0 is not a failure. */
void *gw_allocate(const gw_allocator *allocator, size_t count, size_t item_size);

/*
 * Moves the first `kept` items of `memory` into zeroed room for `count`, and releases it. On
 * failure it returns NULL and leaves `memory` as it was. That may be NULL when `kept` is 0.
 */
void *gw_reallocate(const gw_allocator *allocator, void *memory, size_t kept, size_t count,
                    size_t item_size);

/* Accepts NULL. `allocator` may lie inside `memory`. */
void gw_release(const gw_allocator *allocator, void *memory);

#endif
