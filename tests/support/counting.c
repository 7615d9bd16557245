#include "support/counting.h"

#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *context, size_t size)
{
    memory_count *count = context;
    block_header *header = ++count->calls == count->fail_at ? NULL : malloc(sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    count->bytes += size;
    return header + 1;
}

static void release(void *context, void *memory)
{
    block_header *header = (block_header *)memory - 1;
    ((memory_count *)context)->bytes -= header->size;
    free(header);
}

gw_allocator counting_allocator(memory_count *count)
{
    return (gw_allocator){allocate, release, count};
}
