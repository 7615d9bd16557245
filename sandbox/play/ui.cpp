#include "play/theme.h"

#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

namespace
{

// Dear ImGui's own state is global too.
SDL_Window *window;
Theme theme;

ImRect panel_frame()
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    float margin = theme.px(12);
    return {ImMax(size.x - theme.px(400), margin), margin, size.x - margin, size.y - margin};
}

// By the event's own place: what Dear ImGui wants is a frame old, and frames may be slow.
bool is_on_panel(int x, int y)
{
    return panel_frame().Contains(ImVec2(static_cast<float>(x), static_cast<float>(y))) ||
           ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

} // namespace

void ui_open(SDL_Window *handle, SDL_GLContext context)
{
    window = handle;
    theme = {};
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 300 es");
    theme.fit(window);
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void ui_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool ui_is_typing(void)
{
    return ImGui::GetIO().WantTextInput;
}

bool ui_handle(const ui_state *state, const SDL_Event *event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
    if (!state->panel_open) {
        return false;
    }
    int x, y;
    switch (event->type) {
    case SDL_KEYDOWN:
        return ui_is_typing() && !(event->key.keysym.mod & KMOD_CTRL);
    case SDL_MOUSEBUTTONDOWN:
        return is_on_panel(event->button.x, event->button.y);
    case SDL_MOUSEMOTION:
        return is_on_panel(event->motion.x, event->motion.y) || ImGui::IsAnyItemActive();
    case SDL_MOUSEWHEEL:
        SDL_GetMouseState(&x, &y);
        return is_on_panel(x, y);
    default:
        return false;
    }
}

void ui_draw(ui_state *state, session *session)
{
    if (theme.fit(window)) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The back end asks SDL for the pointer's place on the desktop, which misses a warp on X11.
    if (SDL_GetMouseFocus() == window) {
        int x, y;
        SDL_GetMouseState(&x, &y);
        ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
    }
    ImGui::NewFrame();
    if (!state->hud_hidden) {
        draw_sights(theme, *session);
    }
    draw_hud(theme, *state, *session,
             state->panel_open ? panel_frame().Min.x : ImGui::GetIO().DisplaySize.x);
    if (state->panel_open) {
        draw_panel(theme, *state, *session, panel_frame());
    }
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
