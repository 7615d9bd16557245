/*
 * malloc for the WebAssembly build. The C library's is 3 KB of the download, and is made for many
 * small blocks; the core takes a few large ones when things are created, and none in a tick.
 *
 * Free blocks form one list in order of address, and neighbours are joined.
 */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PAGE 65536u

/* Precedes every block, and keeps what follows aligned for SIMD. */
typedef struct block {
    _Alignas(16) size_t size; /* With this header. */
    struct block *next;       /* While it is free. */
} block;

static block *first_free;

static block *end_of(block *of)
{
    return of + of->size / sizeof(block);
}

static void join_next(block *to)
{
    if (to && to->next && end_of(to) == to->next) {
        to->size += to->next->size;
        to->next = to->next->next;
    }
}

static void release(block *freed)
{
    block *before = NULL;
    block **link = &first_free;
    for (; *link && *link < freed; link = &before->next) {
        before = *link;
    }
    freed->next = *link;
    *link = freed;
    join_next(freed);
    join_next(before);
}

static block *take(size_t size)
{
    for (block **link = &first_free; *link; link = &(*link)->next) {
        block *found = *link;
        if (found->size > size) {
            block rest = {found->size - size, found->next};
            found->size = size;
            found->next = end_of(found);
            *found->next = rest;
        }
        if (found->size == size) {
            *link = found->next;
            return found;
        }
    }
    return NULL;
}

static void grow(size_t size)
{
    size_t pages = size / PAGE + 1;
    size_t first_page = __builtin_wasm_memory_grow(0, pages);
    if (first_page != SIZE_MAX) {
        block *added = (block *)(first_page * PAGE); /* NOLINT(performance-no-int-to-ptr) */
        added->size = pages * PAGE;
        release(added);
    }
}

void *malloc(size_t size)
{
    if (size > SIZE_MAX - 2 * PAGE) {
        return NULL;
    }
    size_t whole = ((size + sizeof(block) - 1) / sizeof(block) + 1) * sizeof(block);
    block *taken = take(whole);
    if (!taken) {
        grow(whole);
        taken = take(whole);
    }
    return taken ? taken + 1 : NULL;
}

void *calloc(size_t count, size_t size)
{
    size_t bytes = count * size;
    void *memory = size && count > SIZE_MAX / size ? NULL : malloc(bytes ? bytes : 1);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void free(void *memory)
{
    if (memory) {
        release((block *)memory - 1);
    }
}
