#include "play/theme.h"

#include <initializer_list>
#include <unistd.h>

namespace
{

// Debian's fonts-open-sans. Without it, Dear ImGui's own font stands in.
constexpr const char *regular_file = "/usr/share/fonts/truetype/open-sans/OpenSans-Regular.ttf";
constexpr const char *bold_file = "/usr/share/fonts/truetype/open-sans/OpenSans-Semibold.ttf";

ImFont *add_font(const char *file, float pixels)
{
    // Latin, Greek, Cyrillic and punctuation, for the names of files and things.
    static const ImWchar letters[] = {0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
    ImFontConfig config;
    config.SizePixels = ImFloor(pixels + 0.5f);
    config.OversampleH = 2;
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    if (access(file, R_OK) == 0) {
        return atlas->AddFontFromFileTTF(file, config.SizePixels, &config, letters);
    }
    config.SizePixels = ImFloor(0.75f * pixels);
    return atlas->AddFontDefault(&config);
}

void paint(ImGuiStyle &style, std::initializer_list<ImGuiCol> parts, ImU32 color)
{
    for (ImGuiCol part : parts) {
        style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

ImGuiStyle make_style(float scale)
{
    using namespace palette;
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 5;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.ScaleAllSizes(scale);
    paint(style, {ImGuiCol_Text}, sand);
    paint(style, {ImGuiCol_TextDisabled}, dim);
    paint(style, {ImGuiCol_WindowBg}, faded(shade, 0.94f));
    paint(style, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, shade);
    paint(style, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab}, 0);
    paint(style, {ImGuiCol_FrameBg, ImGuiCol_Header}, faded(slate, 0.7f));
    paint(style,
          {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab,
           ImGuiCol_TabActive, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive},
          slate);
    paint(style,
          {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
           ImGuiCol_HeaderActive, ImGuiCol_TabHovered, ImGuiCol_TextSelectedBg},
          faded(dim, 0.4f));
    paint(style, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, sand);
    paint(style, {ImGuiCol_ModalWindowDimBg}, faded(shade, 0.5f));
    return style;
}

} // namespace

ImU32 hole_color(const scene_thing &hole)
{
    auto encode = [](float linear) { return ImPow(linear, 1 / 2.2f); };
    gw_vec3 color = hole.color;
    return color.x < 0 ? palette::hole
                       : ImGui::ColorConvertFloat4ToU32(
                             {encode(color.x), encode(color.y), encode(color.z), 1});
}

ImU32 faded(ImU32 color, float opacity)
{
    auto alpha = static_cast<ImU32>(255 * ImSaturate(opacity));
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

bool Theme::fit(SDL_Window *window)
{
    int width, rows, pixels;
    SDL_GetWindowSize(window, &width, &rows);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    float share = ImMin(static_cast<float>(width) / 1120, static_cast<float>(rows) / 720);
    // A small window keeps its text legible at the cost of room. Steps spare a drag most rebuilds.
    float new_scale =
        ImClamp(ImFloor(8 * (share < 1 ? 0.4f + 0.6f * share : share)) / 8, 0.5f, 4.f);
    float new_density = ImFloor(8.f * static_cast<float>(pixels) / static_cast<float>(width)) / 8;
    new_density = ImClamp(new_density, 1.f, 4.f);
    if (new_scale == scale && new_density == density) {
        return false;
    }
    scale = new_scale;
    density = new_density;
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    body = add_font(regular_file, 18 * scale * density);
    strong = add_font(bold_file, 18 * scale * density);
    title = add_font(bold_file, 40 * scale * density);
    io.FontGlobalScale = 1 / density;
    ImGui::GetStyle() = make_style(scale);
    return true;
}
