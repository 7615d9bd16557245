/* Notices when a file has been changed, replaced or removed. */
#ifndef SANDBOX_PLAY_WATCH_H
#define SANDBOX_PLAY_WATCH_H

#include <stdbool.h>
#include <stdint.h>

struct file_stamp {
    int64_t inode, size, seconds, nanoseconds;
};

struct watch {
    struct file_stamp loaded, last_seen;
};

/* Takes the file as it is now for the one that is loaded. */
void watch_start(struct watch *self, const char *path);

/* True once for each change, when two polls in a row agree: an editor saves in several steps. */
bool watch_poll(struct watch *self, const char *path);

#endif
