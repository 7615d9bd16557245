// The colours, fonts and scale that the HUD and the panel share.
#ifndef SANDBOX_PLAY_THEME_H
#define SANDBOX_PLAY_THEME_H

#include "play/ui.h"

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

// Taken from the demo at dusk: its shade, its sandstone, and a colour for each mechanic.
namespace palette
{
constexpr ImU32 shade = IM_COL32(22, 19, 40, 255);
constexpr ImU32 slate = IM_COL32(52, 47, 82, 255);
constexpr ImU32 sand = IM_COL32(248, 236, 214, 255);
constexpr ImU32 dim = IM_COL32(178, 168, 196, 255);
constexpr ImU32 fire = IM_COL32(255, 164, 66, 255);
constexpr ImU32 spark = IM_COL32(255, 208, 128, 255);
constexpr ImU32 lightning = IM_COL32(150, 182, 255, 255);
constexpr ImU32 jump = IM_COL32(96, 220, 204, 255);
constexpr ImU32 hole = IM_COL32(222, 140, 255, 255);
constexpr ImU32 grass = IM_COL32(164, 216, 92, 255);
constexpr ImU32 oil = IM_COL32(226, 196, 120, 255);
constexpr ImU32 water = IM_COL32(110, 200, 255, 255);
constexpr ImU32 error = IM_COL32(255, 122, 112, 255);
} // namespace palette

struct Theme {
    float scale;   // 1 in a window of 1280 by 720.
    float density; // Pixels to a unit of the window's size.
    ImFont *body, *strong, *title;

    // Rebuilds the fonts and the style when the window needs others, and says whether it did.
    bool fit(SDL_Window *window);

    // A length, designed at a scale of 1, on a whole pixel.
    float px(float length) const
    {
        return ImFloor(length * scale * density + 0.5f) / density;
    }
    ImVec2 px(float x, float y) const
    {
        return {px(x), px(y)};
    }
    float height(const ImFont *font) const
    {
        return font->FontSize / density;
    }
    ImVec2 measure(const ImFont *font, const char *text, float wrap = 0) const
    {
        return font->CalcTextSizeA(height(font), FLT_MAX, wrap, text);
    }
};

ImU32 faded(ImU32 color, float opacity);

// The scene's colour for a hole, or the usual one.
ImU32 hole_color(const scene_thing &hole);

// Each draws for the current frame. The HUD keeps to the left of `right`.
void draw_sights(const Theme &theme, const session &session);
void draw_hud(const Theme &theme, const ui_state &state, const session &session, float right);
void draw_panel(const Theme &theme, ui_state &state, session &session, const ImRect &frame);

// Names the widget that follows, and gives it the rest of the row.
void label_row(const Theme &theme, const char *name, bool marked = false, bool checkbox = false);

// A widget for each row of `table`. True when `values`, its struct, was changed. Rows in its first
// `fixed_bytes` are shown last, and cannot be changed.
bool edit_params(const Theme &theme, const gw_param_table &table, void *values, size_t fixed_bytes);

#endif
