// The panel: the clock, a page of parameters for each mechanic, and saving.
#include "play/saving.h"
#include "play/theme.h"
#include "render/renderer.h"

#include <cstdio>
#include <cstring>
#include <groundwork/world.h>
#include <vector>

namespace
{

constexpr uint32_t no_kind = SCENE_KIND_COUNT;

struct Page {
    const char *name;
    ImU32 color;
    uint32_t debug_view;
    std::vector<uint32_t> groups;
    uint32_t kind; // Of the things that it tunes.
};

struct Panel {
    const Theme &theme;
    ui_state &state;
    session &play;

    void heading(const char *words) const
    {
        ImGui::Spacing();
        ImGui::PushFont(theme.strong);
        ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s", words);
        ImGui::PopFont();
        ImGui::Separator();
    }

    static ImVec2 share_of_row(float count)
    {
        float gaps = (count - 1) * ImGui::GetStyle().ItemSpacing.x;
        return {ImFloor((ImGui::GetContentRegionAvail().x - gaps) / count), 0};
    }

    void clock() const
    {
        uint32_t tick = game_tick(play.game), start = 0;
        ImVec2 button = share_of_row(4);
        play.paused ^= ImGui::Button(play.paused ? "Play###pause" : "Pause###pause", button);
        ImGui::PushButtonRepeat(true);
        ImGui::SameLine();
        if (ImGui::Button("Back", button)) {
            session_seek(&play, tick ? tick - 1 : 0);
        }
        ImGui::SameLine();
        if (ImGui::Button("Step", button)) {
            session_step(&play);
        }
        ImGui::PopButtonRepeat();
        ImGui::SameLine();
        if (ImGui::Button("Restart", button)) {
            session_restart(&play);
        }
        char time[64];
        snprintf(time, sizeof time, "%.2f s of %.2f s", game_time(play.game),
                 static_cast<double>(play.timeline.end) / play.game->tick_rate);
        tick = game_tick(play.game);
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::SliderScalar("##scrub", ImGuiDataType_U32, &tick, &start, &play.timeline.end,
                                time,
                                ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
            session_seek(&play, tick);
        }
    }

    // `action` is a `tune` or a `set`, and `before` the values in force. A change is recorded.
    void tune(scene_action action, const scene_params &before) const
    {
        const gw_param_table *table = scene_action_table(play.game->scene, &action);
        scene_params after = before;
        // The rows before `style` laid a field out.
        size_t fixed_bytes =
            table == gw_grass_params_table() ? offsetof(gw_grass_params, style) : 0;
        ImGui::PushID(table->name);
        if (edit_params(theme, *table, after.words, fixed_bytes) &&
            memcmp(after.words, before.words, table->size) != 0) {
            scene_params_differ(&action.params, table, after.words, before.words);
            session_act(&play, &action);
        }
        ImGui::PopID();
    }

    void tune_group(uint32_t group) const
    {
        scene_action action = {};
        action.verb = SCENE_TUNE;
        action.group = group;
        scene_params values = {};
        game_get_group(play.game, group, values.words);
        heading(scene_group_name(group));
        tune(action, values);
    }

    bool is_alive(uint32_t thing, uint32_t kind) const
    {
        return thing < play.game->scene->thing_count &&
               play.game->scene->things[thing].kind == kind && play.game->things[thing].alive;
    }

    uint32_t choose_thing(uint32_t kind) const
    {
        const scene &scene = *play.game->scene;
        int *stored = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("thing"));
        auto chosen = static_cast<uint32_t>(*stored);
        for (uint32_t i = 0; i < scene.thing_count && !is_alive(chosen, kind); i++) {
            chosen = i;
        }
        if (!is_alive(chosen, kind)) {
            return SCENE_NOBODY;
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::BeginCombo("##thing", nullptr)) {
            for (uint32_t i = 0; i < scene.thing_count; i++) {
                if (is_alive(i, kind) && named_choice(i, i == chosen)) {
                    chosen = i;
                }
            }
            ImGui::EndCombo();
        }
        // Drawn apart, since a label would lose what follows "##" in a name.
        ImGui::GetWindowDrawList()->AddText(ImGui::GetItemRectMin() +
                                                ImGui::GetStyle().FramePadding,
                                            palette::sand, scene.things[chosen].name);
        ImGui::GetStateStorage()->SetInt(ImGui::GetID("thing"), static_cast<int>(chosen));
        return chosen;
    }

    bool named_choice(uint32_t thing, bool selected) const
    {
        ImGui::PushID(static_cast<int>(thing));
        bool picked = ImGui::Selectable("", selected);
        ImGui::SameLine();
        ImGui::TextUnformatted(play.game->scene->things[thing].name);
        ImGui::PopID();
        return picked;
    }

    void tune_stages(scene_action action) const
    {
        gw_character_params character;
        game_get_params(play.game, action.who, &character);
        for (action.stage = 1; action.stage <= character.stage_count; action.stage++) {
            char name[32];
            snprintf(name, sizeof name, "stage %u", action.stage);
            gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
            if (!ImGui::CollapsingHeader(name,
                                         action.stage <= 2 ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
                continue;
            }
            gw_character_get_stage(gw_world_jump(play.game->world),
                                   play.game->things[action.who].handle, action.stage, &row,
                                   nullptr);
            scene_params values = {};
            memcpy(values.words, &row, sizeof row);
            ImGui::PushID(name);
            tune(action, values);
            ImGui::PopID();
        }
    }

    void tune_things(uint32_t kind) const
    {
        heading(scene_kind_name(kind));
        scene_action action = {};
        action.verb = SCENE_SET;
        action.who = choose_thing(kind);
        scene_params values = {};
        if (action.who == SCENE_NOBODY || !game_get_params(play.game, action.who, values.words)) {
            ImGui::TextDisabled("The scene has none.");
            return;
        }
        tune(action, values);
        if (kind == SCENE_CHARACTER) {
            tune_stages(action);
        }
    }

    // A box for each tile and part, and for whatever the scene starts without.
    void presence() const
    {
        const scene &scene = *play.game->scene;
        bool headed = false;
        for (uint32_t i = 0; i < scene.thing_count; i++) {
            const scene_thing &thing = scene.things[i];
            if (thing.kind != SCENE_TILE && thing.kind != SCENE_PART && !thing.absent) {
                continue;
            }
            if (!headed) {
                heading("in the world");
                headed = true;
            }
            bool there = play.game->things[i].alive;
            ImGui::PushID(static_cast<int>(i));
            if (ImGui::Checkbox("##there", &there)) {
                scene_action action = {};
                action.verb = there ? SCENE_ADD : SCENE_REMOVE;
                action.who = i;
                session_act(&play, &action);
            }
            ImGui::SameLine();
            ImGui::TextUnformatted(thing.name);
            ImGui::PopID();
        }
    }

    void picture() const
    {
        heading("picture");
        label_row(theme, "quality");
        ImGui::Combo("##quality", &state.quality, "fast\0good\0best\0");
        label_row(theme, "resolution");
        state.adapts &= !ImGui::SliderFloat("##resolution", &state.resolution, 0.25f, 1, "%.2f",
                                            ImGuiSliderFlags_AlwaysClamp);
        label_row(theme, "adapt it to the frame rate", false, true);
        ImGui::Checkbox("##adapts", &state.adapts);
    }

    void page(const Page &page) const
    {
        ImGui::PushStyleColor(ImGuiCol_CheckMark, page.color);
        ImGui::PushStyleColor(ImGuiCol_SliderGrab, faded(page.color, 0.45f));
        ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, page.color);
        float footer = 2 * ImGui::GetFrameHeightWithSpacing() + theme.px(8);
        ImGui::BeginChild("page", {0, -footer});
        if (page.debug_view) {
            label_row(theme, "debug view", false, true);
            ImGui::CheckboxFlags("##debug", &state.debug_views, page.debug_view);
        } else {
            picture();
            presence();
        }
        for (uint32_t group : page.groups) {
            tune_group(group);
        }
        if (page.kind != no_kind) {
            tune_things(page.kind);
        }
        ImGui::EndChild();
        ImGui::PopStyleColor(3);
    }

    void pages() const
    {
        const Page all[] = {
            {"Fire", palette::fire, DEBUG_FIRE, {SCENE_FIRE_DEFAULTS, SCENE_FIRE_SYSTEM}, no_kind},
            {"Lightning",
             palette::lightning,
             DEBUG_LIGHTNING,
             {SCENE_CHAIN_DEFAULTS, SCENE_BOLT_DEFAULTS, SCENE_LIGHTNING_SYSTEM},
             no_kind},
            {"Jump", palette::jump, DEBUG_JUMP, {}, SCENE_CHARACTER},
            {"Hole", palette::hole, DEBUG_HOLE, {}, SCENE_HOLE},
            {"Grass", palette::grass, DEBUG_GRASS, {}, SCENE_GRASS},
            {"World", palette::fire, 0, {SCENE_LOOK_GROUP, SCENE_RULES}, SCENE_TARGET}};
        if (!ImGui::BeginTabBar("pages", ImGuiTabBarFlags_NoTooltip)) {
            return;
        }
        for (const Page &one : all) {
            ImGui::PushStyleColor(ImGuiCol_Text, one.debug_view ? one.color : palette::sand);
            bool open = ImGui::BeginTabItem(one.name);
            ImGui::PopStyleColor();
            if (open) {
                page(one);
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
    }

    void saving() const
    {
        static char path[1024];
        static save_kind kind;
        ImGui::Separator();
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputTextWithHint("##path", "name.json, or leave empty for a new file", path,
                                 sizeof path);
        ImVec2 button = share_of_row(2);
        bool scene = ImGui::Button("Save scene", button);
        ImGui::SameLine();
        if (ImGui::Button("Save recording", button) || scene) {
            kind = scene ? SAVE_SCENE : SAVE_RECORDING;
            if (session_save(&play, kind, path, false) == SAVE_EXISTS) {
                ImGui::OpenPopup("replace");
            }
        }
        if (ImGui::BeginPopupModal("replace", nullptr,
                                   ImGuiWindowFlags_AlwaysAutoResize |
                                       ImGuiWindowFlags_NoTitleBar)) {
            ImGui::PushTextWrapPos(theme.px(360));
            ImGui::Text("%s is there already.", path);
            ImGui::PopTextWrapPos();
            bool keep = ImGui::Button("Keep it", button);
            ImGui::SameLine();
            bool replace = ImGui::Button("Replace it", button);
            if (replace) {
                session_save(&play, kind, path, true);
            }
            if (keep || replace) {
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
    }

    void title() const
    {
        ImGui::PushFont(theme.strong);
        ImGui::TextUnformatted("Groundwork");
        ImGui::PopFont();
        char facts[64];
        snprintf(facts, sizeof facts, "tick %u   %.0f fps   Tab closes", game_tick(play.game),
                 1 / static_cast<double>(state.frame_seconds));
        ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(facts).x);
        ImGui::TextDisabled("%s", facts);
    }
};

} // namespace

void draw_panel(const Theme &theme, ui_state &state, session &session, const ImRect &frame)
{
    ImGui::SetNextWindowPos(frame.Min);
    ImGui::SetNextWindowSize(frame.GetSize());
    if (ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        Panel panel = {theme, state, session};
        panel.title();
        panel.clock();
        panel.pages();
        panel.saving();
    }
    ImGui::End();
}
