/* The HUD and the panel, drawn by Dear ImGui over the picture. */
#ifndef SANDBOX_PLAY_UI_H
#define SANDBOX_PLAY_UI_H

#include "play/session.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What belongs to the window, and is in no scene or recording. */
struct ui_state {
    bool panel_open;
    bool hud_hidden;
    uint32_t debug_views;      /* A mask of debug_view. */
    int quality;               /* A render_quality. */
    bool adapts;               /* `resolution` follows the frame rate. */
    float resolution;          /* The share of the window's size at which the scene is drawn. */
    float frame_seconds;       /* Smoothed. */
    struct problem load_error; /* Why the file on disk is not what is being played, or empty. */
};

/* With the window's context current. */
void ui_open(SDL_Window *handle, SDL_GLContext context);
void ui_close(void);

/* True when the event is the panel's, and not for the game. */
bool ui_handle(const struct ui_state *state, const SDL_Event *event);

/* Whether a text field has the keyboard. */
bool ui_is_typing(void);

void ui_draw(struct ui_state *state, struct session *session);

#ifdef __cplusplus
}
#endif
#endif
