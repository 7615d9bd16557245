// Widgets made from a parameter table: its kinds, ranges, units and help.
#include "play/theme.h"

#include <algorithm>
#include <cstring>
#include <string>

namespace
{

// Past this, a whole number is typed and not dragged.
constexpr double longest_slider = 1e6;

size_t size_of(const gw_param_info &row)
{
    bool vector = row.kind == GW_PARAM_VEC3 || row.kind == GW_PARAM_COLOR;
    return vector ? sizeof(gw_vec3) : sizeof(uint32_t);
}

std::string with_unit(const char *number, const gw_param_info &row)
{
    std::string format = std::string(number) + (*row.unit ? " " : "");
    for (const char *letter = row.unit; *letter; letter++) {
        format.append(*letter == '%' ? 2 : 1, *letter);
    }
    return format;
}

// A range that dwarfs its default is logarithmic, so that the values in use get most of the travel.
ImGuiSliderFlags slider_flags(const gw_param_info &row, double usual)
{
    bool wide = row.min >= 0 && row.max > 8 * std::max(usual, 0.5);
    return ImGuiSliderFlags_AlwaysClamp | (wide ? ImGuiSliderFlags_Logarithmic : 0);
}

const char *number_format(float usual)
{
    return usual >= 20 ? "%.1f" : usual > 0 && usual < 0.1f ? "%.3f" : "%.2f";
}

bool edit_floats(const gw_param_info &row, float *values, const float *usual)
{
    auto min = static_cast<float>(row.min), max = static_cast<float>(row.max);
    bool changed;
    if (row.kind == GW_PARAM_FLOAT) {
        std::string format = with_unit(number_format(*usual), row);
        changed =
            ImGui::SliderFloat("", values, min, max, format.c_str(), slider_flags(row, *usual));
    } else if (row.kind == GW_PARAM_VEC3) {
        changed = ImGui::DragFloat3("", values, 0.03f, min, max, "%.2f");
    } else {
        changed = ImGui::ColorEdit3("", values,
                                    ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoOptions |
                                        (max > 1 ? ImGuiColorEditFlags_HDR : 0));
    }
    for (size_t i = 0; changed && i < size_of(row) / sizeof(float); i++) {
        values[i] = ImClamp(values[i], min, max);
    }
    return changed;
}

bool edit_word(const gw_param_info &row, uint32_t *value, uint32_t usual)
{
    auto min = static_cast<uint32_t>(row.min), max = static_cast<uint32_t>(row.max);
    if (row.kind == GW_PARAM_FLAG) {
        return ImGui::CheckboxFlags("", value, 1U);
    }
    if (row.kind == GW_PARAM_ENUM) {
        std::string choices = std::string(row.choices) + '|';
        std::replace(choices.begin(), choices.end(), '|', '\0');
        auto choice = static_cast<int>(*value);
        bool changed = ImGui::Combo("", &choice, choices.c_str());
        *value = static_cast<uint32_t>(choice);
        return changed;
    }
    if (row.kind == GW_PARAM_MASK) {
        return ImGui::InputScalar("", ImGuiDataType_U32, value, nullptr, nullptr, "%08X",
                                  ImGuiInputTextFlags_CharsHexadecimal);
    }
    if (row.max > longest_slider) {
        return ImGui::InputScalar("", ImGuiDataType_U32, value, nullptr, nullptr, "%u",
                                  ImGuiInputTextFlags_EnterReturnsTrue);
    }
    return ImGui::SliderScalar("", ImGuiDataType_U32, value, &min, &max,
                               with_unit("%u", row).c_str(), slider_flags(row, usual));
}

void show_help(const Theme &theme, const gw_param_info &row)
{
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(theme.px(320));
    ImGui::TextUnformatted(row.help);
    if (row.kind != GW_PARAM_FLAG && row.kind != GW_PARAM_ENUM && row.kind != GW_PARAM_MASK) {
        ImGui::TextDisabled("From %g to %g %s", row.min, row.max, row.unit);
    }
    ImGui::TextDisabled("Right-click resets it. Ctrl-click to type.");
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool edit_row(const Theme &theme, const gw_param_info &row, void *value, const void *usual)
{
    ImGui::PushID(row.name);
    ImGui::BeginGroup();
    bool differs = memcmp(value, usual, size_of(row)) != 0;
    label_row(theme, row.name, differs, row.kind == GW_PARAM_FLAG);
    bool changed =
        row.kind == GW_PARAM_FLOAT || size_of(row) == sizeof(gw_vec3)
            ? edit_floats(row, static_cast<float *>(value), static_cast<const float *>(usual))
            : edit_word(row, static_cast<uint32_t *>(value), *static_cast<const uint32_t *>(usual));
    ImGui::EndGroup();
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        show_help(theme, row);
        if (differs && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            memcpy(value, usual, size_of(row));
            changed = true;
        }
    }
    ImGui::PopID();
    return changed;
}

} // namespace

void label_row(const Theme &theme, const char *name, bool marked, bool checkbox)
{
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::GetStyleColorVec4(marked ? ImGuiCol_CheckMark : ImGuiCol_Text), "%s",
                       name);
    ImGui::SameLine(ImMax(theme.px(148), ImGui::GetItemRectSize().x + theme.px(8)));
    if (checkbox) {
        ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool edit_params(const Theme &theme, const gw_param_table &table, void *values, size_t fixed_bytes)
{
    auto edit_rows = [&](bool fixed) {
        bool changed = false;
        for (uint32_t i = 0; i < table.count; i++) {
            const gw_param_info &row = table.params[i];
            if ((row.offset < fixed_bytes) == fixed) {
                changed |= edit_row(theme, row, static_cast<char *>(values) + row.offset,
                                    static_cast<const char *>(table.defaults) + row.offset);
            }
        }
        return changed;
    };
    bool changed = edit_rows(false);
    if (fixed_bytes) {
        ImGui::Separator();
        ImGui::TextWrapped("To change these, edit the scene's file. It reloads.");
        ImGui::BeginDisabled();
        edit_rows(true);
        ImGui::EndDisabled();
    }
    return changed;
}
