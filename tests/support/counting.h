/* An allocator that counts, and that can be told to fail. */
#ifndef TEST_SUPPORT_COUNTING_H
#define TEST_SUPPORT_COUNTING_H

#include <groundwork/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros. */
typedef struct memory_count {
    uint32_t calls;   /* To allocate, so far. */
    uint32_t fail_at; /* The call, from 1, that returns NULL; 0 for none. */
    size_t bytes;     /* In use now. */
} memory_count;

gw_allocator counting_allocator(memory_count *count);

#ifdef __cplusplus
}
#endif
#endif
