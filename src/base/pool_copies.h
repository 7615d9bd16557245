/*
 * Checkpoints of a large pool that mostly rests. The pool keeps one copy for each of the world's
 * checkpoint buffers, and knows in which slots each copy differs from it. So writing a checkpoint,
 * or going back to one, visits only those.
 */
#ifndef GW_BASE_POOL_COPIES_H
#define GW_BASE_POOL_COPIES_H

#include "base/pool.h"

/* As gw_pool_save, but for a checkpoint it writes little more than the name of a copy. */
void gw_pool_save_edits(const gw_pool *pool, gw_writer *writer);

/* Told of each slot that going back changes, live or not: of all before, and of all after. */
typedef struct pool_watcher {
    void (*before)(void *context, uint32_t slot);
    void (*after)(void *context, uint32_t slot);
    void *context;
} pool_watcher;

/* Reads what that wrote to a checkpoint. */
void gw_pool_rewind(gw_pool *pool, gw_reader *reader, const pool_watcher *watcher);

void gw_pool_free_copies(gw_pool *pool, const gw_allocator *allocator);

#endif
