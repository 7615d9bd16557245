/* Saving a session as a scene file. */
#ifndef SANDBOX_PLAY_SAVING_H
#define SANDBOX_PLAY_SAVING_H

#include "play/session.h"

#ifdef __cplusplus
extern "C" {
#endif

enum save_kind {
    SAVE_RECORDING, /* All that was done up to now, as the player saw it. */
    SAVE_SCENE      /* The scene as it was loaded, with the parameters as they are tuned. */
};

enum save_result {
    SAVE_DONE,
    SAVE_EXISTS, /* Nothing was written; ask, and try again with `replace`. */
    SAVE_FAILED
};

/*
 * An empty `path` stands for the first of recording-1.json, recording-2.json and so on (or
 * scene-1.json) that is free in the working directory. It tells the player, and the terminal.
 */
enum save_result session_save(struct session *self, enum save_kind kind, const char *path,
                              bool replace);

#ifdef __cplusplus
}
#endif
#endif
