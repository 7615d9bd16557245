#define _XOPEN_SOURCE 700
#include "play/watch.h"

#include <string.h>
#include <sys/stat.h>

/* All zeros for what is missing, or is a pipe, which cannot be read twice. */
static struct file_stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (struct file_stamp){0};
    }
    return (struct file_stamp){(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec};
}

void watch_start(struct watch *self, const char *path)
{
    self->loaded = self->last_seen = stamp_of(path);
}

bool watch_poll(struct watch *self, const char *path)
{
    struct file_stamp now = stamp_of(path);
    bool settled = memcmp(&now, &self->last_seen, sizeof now) == 0;
    self->last_seen = now;
    if (!settled || memcmp(&now, &self->loaded, sizeof now) == 0) {
        return false;
    }
    self->loaded = now;
    return true;
}
