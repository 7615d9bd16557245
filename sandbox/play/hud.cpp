// The controls, the score, the clock and messages. Text is never taken for a format.
#include "play/theme.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace
{

// Some controls in a row, under one caption.
struct Hint {
    const char *caption;
    control first, last;
    ImU32 color;
};

struct Hud {
    const Theme &theme;
    const session &play;
    ImDrawList &list;
    ImVec2 size;

    void text(ImFont *font, ImVec2 at, ImU32 color, const char *words, float wrap = 0) const
    {
        list.AddText(font, theme.height(font), at, color, words, nullptr, wrap);
    }

    void centred(ImFont *font, ImVec2 top, ImU32 color, const char *words) const
    {
        text(font, {top.x - theme.measure(font, words).x / 2, top.y}, color, words);
    }

    void card(ImVec2 at, ImVec2 extent, float opacity = 0.74f) const
    {
        list.AddRectFilled(at, at + extent, faded(palette::shade, opacity), theme.px(10));
    }

    std::string label(control key) const
    {
        const char *name = control_label(key, play.intent.gamepad);
        return name ? name : "";
    }

    // Returns their width, and with no `at` only measures.
    float keycaps(const Hint &hint, const ImVec2 *at = nullptr) const
    {
        float x = 0, side = theme.px(22), gap = theme.px(3);
        for (int key = hint.first; key <= hint.last; key++) {
            std::string name = label(static_cast<control>(key));
            if (name.empty()) {
                continue;
            }
            float width = ImMax(side, theme.measure(theme.strong, name.c_str()).x + theme.px(12));
            if (at) {
                bool held = play.intent.held[key];
                ImVec2 corner = ImFloor(*at + ImVec2(x, 0)), far = corner + ImVec2(width, side);
                list.AddRectFilled(corner, far, faded(hint.color, held ? 1 : 0.17f), theme.px(5));
                list.AddRect(corner, far, faded(hint.color, 0.6f), theme.px(5));
                centred(theme.strong, corner + ImVec2(width, side - theme.height(theme.strong)) / 2,
                        held ? palette::shade : hint.color, name.c_str());
            }
            x += width + gap;
        }
        return x - gap;
    }

    float slot_width(const Hint &hint) const
    {
        return ImMax(keycaps(hint), theme.measure(theme.body, hint.caption).x) + theme.px(20);
    }

    // Along the bottom, in as many rows of about one length as it takes. Returns its top.
    float bar(const std::vector<Hint> &hints) const
    {
        float pad = theme.px(9), pitch = theme.px(48);
        std::vector<std::vector<Hint>> rows(1);
        std::vector<float> widths(1);
        float widest = 0, total = 0, placed = 0, room = ImMax(size.x - 4 * pad, 1.0f);
        for (const Hint &hint : hints) {
            total += slot_width(hint);
        }
        float share = total / std::ceil(total / room);
        for (const Hint &hint : hints) {
            float width = slot_width(hint);
            bool has_share = placed + width / 2 > share * static_cast<float>(rows.size());
            if (widths.back() > 0 && (has_share || widths.back() + width > room)) {
                rows.emplace_back();
                widths.push_back(0);
            }
            rows.back().push_back(hint);
            widths.back() += width;
            placed += width;
            widest = ImMax(widest, widths.back());
        }
        ImVec2 extent = {widest + pad, static_cast<float>(rows.size()) * pitch + 1.3f * pad};
        ImVec2 corner = ImFloor(ImVec2((size.x - extent.x) / 2, size.y - extent.y - theme.px(12)));
        card(corner, extent);
        for (size_t row = 0; row < rows.size(); row++) {
            ImVec2 at = {(size.x - widths[row]) / 2,
                         corner.y + pad + static_cast<float>(row) * pitch};
            for (const Hint &hint : rows[row]) {
                float width = slot_width(hint);
                ImVec2 caps = {at.x + (width - keycaps(hint)) / 2, at.y};
                keycaps(hint, &caps);
                centred(theme.body, at + ImVec2(width / 2, theme.px(25)), palette::sand,
                        hint.caption);
                at.x += width;
            }
        }
        return corner.y;
    }

    // Down the top left corner.
    void column(std::vector<Hint> hints) const
    {
        float captions = 0, caps = 0, pitch = theme.px(26);
        auto unbound = [this](const Hint &hint) { return label(hint.first).empty(); };
        hints.erase(std::remove_if(hints.begin(), hints.end(), unbound), hints.end());
        for (const Hint &hint : hints) {
            captions = ImMax(captions, theme.measure(theme.body, hint.caption).x);
            caps = ImMax(caps, keycaps(hint));
        }
        ImVec2 at = theme.px(12, 12), pad = theme.px(10, 8);
        float width = captions + caps + theme.px(10);
        card(at, ImVec2(width, static_cast<float>(hints.size()) * pitch - theme.px(4)) + pad * 2);
        at += pad;
        for (const Hint &hint : hints) {
            text(theme.body, at + theme.px(0, 2), palette::sand, hint.caption);
            ImVec2 right = {at.x + width - keycaps(hint), at.y};
            keycaps(hint, &right);
            at.y += pitch;
        }
    }

    // A heading over some lines, centred, with its top at `y`. Returns its size.
    ImVec2 message(float y, ImFont *font, ImU32 color, const char *heading, const char *lines,
                   bool above = false) const
    {
        float wrap = ImMin(theme.px(680), size.x - theme.px(56));
        ImVec2 pad = theme.px(16, 8), head = theme.measure(font, heading, wrap);
        ImVec2 rest = *lines ? theme.measure(theme.body, lines, wrap) : ImVec2();
        ImVec2 extent = ImVec2(ImMax(head.x, rest.x), head.y + rest.y) + pad * 2;
        ImVec2 at = ImFloor(ImVec2((size.x - extent.x) / 2, above ? y - extent.y : y));
        card(at, extent, 0.88f);
        // Half a pixel of slack, so that a line breaks where it did when measured.
        text(font, {(size.x - head.x) / 2, at.y + pad.y}, color, heading, wrap + 0.5f);
        text(theme.body, {(size.x - rest.x) / 2, at.y + pad.y + head.y}, palette::sand, lines,
             wrap + 0.5f);
        return extent;
    }

    // Returns its bottom.
    float scoreboard() const
    {
        const tally &tally = play.tally;
        auto seconds = static_cast<unsigned>(std::ceil(tally.seconds_left));
        char values[3][32];
        snprintf(values[0], sizeof *values, "%u", tally.points);
        if (tally.holes > 1) {
            snprintf(values[1], sizeof *values, "%u", tally.swallowed);
        } else {
            snprintf(values[1], sizeof *values, "%u/%u", tally.swallowed, tally.props);
        }
        snprintf(values[2], sizeof *values, "%u:%02u", seconds / 60, seconds % 60);
        const char *captions[] = {"Score", "Swallowed", "Time"};
        const ImU32 colors[] = {palette::hole, palette::sand,
                                seconds <= 10 ? palette::error : palette::sand};
        int count = tally.phase == ROUND_NONE ? 2 : 3;
        float pitch = theme.px(96);
        for (int i = 0; i < count; i++) {
            pitch = ImMax(pitch, theme.measure(theme.title, values[i]).x + theme.px(24));
        }
        ImVec2 extent = {pitch * static_cast<float>(count), theme.px(66)};
        ImVec2 at = ImFloor(ImVec2((size.x - extent.x) / 2, theme.px(12)));
        card(at, extent);
        for (int i = 0; i < count; i++) {
            ImVec2 top = at + ImVec2(pitch * (static_cast<float>(i) + 0.5f), theme.px(3));
            centred(theme.title, top, colors[i], values[i]);
            centred(theme.body, top + theme.px(0, 38), palette::dim, captions[i]);
        }
        return at.y + extent.y;
    }

    // The table of holes, in the top right corner.
    void standings() const
    {
        const tally &tally = play.tally;
        uint32_t rows = ImMin<uint32_t>(tally.holes, TALLY_ROWS);
        float pitch = theme.px(26), pad = theme.px(12);
        ImVec2 extent = {theme.px(200), static_cast<float>(rows) * pitch + pad};
        ImVec2 at = {size.x - extent.x - pad, pad};
        card(at, extent);
        for (uint32_t row = 0; row < rows; row++) {
            const standing &one = tally.leaders[row];
            const scene_thing &hole = play.game->scene->things[one.thing];
            ImVec2 left = at + ImVec2(pad, pad / 2 + static_cast<float>(row) * pitch);
            if (one.thing == play.player.hole.thing) {
                list.AddRectFilled(left - ImVec2(pad / 2, 0),
                                   left + ImVec2(extent.x - 1.5f * pad, pitch),
                                   faded(hole_color(hole), 0.25f), theme.px(6));
            }
            left.y += (pitch - theme.height(theme.strong)) / 2;
            std::string points = std::to_string(one.points);
            float right = at.x + extent.x - pad - theme.measure(theme.strong, points.c_str()).x;
            text(theme.body, left, palette::dim, std::to_string(row + 1).c_str());
            text(theme.strong, {right, left.y}, palette::sand, points.c_str());
            list.PushClipRect(left, {right - pad / 2, left.y + pitch}, true);
            text(theme.strong, left + theme.px(20, 0), hole_color(hole), hole.name);
            list.PopClipRect();
        }
    }

    std::string verdict() const
    {
        const tally &tally = play.tally;
        if (tally.holes < 2) {
            return tally.seconds_left > 0 ? "All swallowed" : "Time is up";
        }
        return tally.place == 1
                   ? "You win"
                   : "Place " + std::to_string(tally.place) + " of " + std::to_string(tally.holes);
    }

    void status(float y) const
    {
        const tally &tally = play.tally;
        char line[160];
        if (tally.phase == ROUND_READY && play.paused) {
            message(
                y, theme.title, palette::hole, "Swallow all you can",
                tally.holes > 1
                    ? "The hole grows as it eats, and a big hole eats a small one. Move to start "
                      "the clock."
                    : "Small things first: the hole grows as it eats. Move to start the clock.");
        } else if (tally.phase == ROUND_OVER) {
            snprintf(line, sizeof line, "%u points; the best is %u. %s plays again.", tally.points,
                     play.best_points, label(CONTROL_RESTART).c_str());
            message(y, theme.title, palette::hole, verdict().c_str(), line);
        } else if (tally.respawn_in > 0 && play.player.as_hole) {
            snprintf(line, sizeof line, "You keep your points, and start small again in %.0f s.",
                     std::ceil(static_cast<double>(tally.respawn_in)));
            message(y, theme.title, palette::error, "Swallowed", line);
        } else if (play.intent.held[CONTROL_REWIND]) {
            snprintf(line, sizeof line, "Rewinding  %.1f s", game_time(play.game));
            message(y, theme.strong, palette::jump, line, "");
        } else if (play.paused) {
            snprintf(line, sizeof line, "Paused at %.2f s", game_time(play.game));
            message(y, theme.strong, palette::sand, line, "");
        } else if (!timeline_is_live(&play.timeline)) {
            message(y, theme.strong, palette::jump, "Replaying", "Move or act to take over");
        }
    }
};

Hint hint(const char *caption, control key, ImU32 color = palette::sand)
{
    return {caption, key, key, color};
}

std::vector<Hint> action_hints(const session &play)
{
    const player &player = play.player;
    bool hero = player.hero.thing != SCENE_NOBODY;
    std::vector<Hint> hints = {
        {player.as_hole ? "Steer" : "Move", CONTROL_FORWARD, CONTROL_RIGHT, palette::sand},
        {"Look", CONTROL_TURN_LEFT, CONTROL_TURN_RIGHT, palette::sand}};
    if (player.as_hole) {
        hints.push_back(hint(hero ? "Be the hero" : "Leave the hole", CONTROL_HOLE, palette::jump));
        return hints;
    }
    gw_config config;
    game_get_group(play.game, SCENE_CONFIG, &config);
    bool fire = config.systems & GW_SYSTEM_FIRE;
    const std::pair<bool, Hint> tools[] = {
        {fire, hint("Throw fire", CONTROL_FIRE, palette::fire)},
        {config.systems & GW_SYSTEM_LIGHTNING,
         hint("Lightning", CONTROL_LIGHTNING, palette::lightning)},
        {fire, hint("Oil", CONTROL_OIL, palette::oil)},
        {fire, hint("Water", CONTROL_WATER, palette::water)},
        {fire, hint("Smoke", CONTROL_SMOKE, palette::dim)},
        {hero, hint("Jump, twice", CONTROL_JUMP, palette::jump)},
        {hero, hint("Go there", CONTROL_GO, palette::jump)},
        {player.hole.thing != SCENE_NOBODY, hint("Be the hole", CONTROL_HOLE, palette::hole)},
        {config.systems & GW_SYSTEM_GRASS, hint("Mow", CONTROL_MOW, palette::grass)},
        {true, hint("Break", CONTROL_BREAK, palette::error)}};
    for (const auto &tool : tools) {
        if (tool.first && control_label(tool.second.first, play.intent.gamepad)) {
            hints.push_back(tool.second);
        }
    }
    return hints;
}

} // namespace

void draw_hud(const Theme &theme, const ui_state &state, const session &session, float right)
{
    Hud hud = {theme, session, *ImGui::GetBackgroundDrawList(),
               ImVec2(right, ImGui::GetIO().DisplaySize.y)};
    float gap = theme.px(8), top = theme.px(4), bottom = hud.size.y;
    if (!state.hud_hidden) {
        bottom = hud.bar(action_hints(session));
        if (!state.panel_open) {
            hud.column(
                {hint("Tune", CONTROL_PANEL),
                 hint("Pause", CONTROL_PAUSE),
                 hint("Rewind", CONTROL_REWIND),
                 hint("Restart", CONTROL_RESTART),
                 hint("Save play", CONTROL_SAVE),
                 {"Save, load ground", CONTROL_SAVE_GROUND, CONTROL_LOAD_GROUND, palette::sand}});
        }
        if (session.player.as_hole || session.tally.phase != ROUND_NONE) {
            top = hud.scoreboard();
        }
        if (session.tally.holes > 1 && top > gap) {
            hud.standings();
        }
        hud.status(top + gap);
    }
    if (*state.load_error.text) {
        bottom -= gap + hud.message(bottom - gap, theme.strong, palette::error,
                                    "The file has an error, so the scene is as it was",
                                    state.load_error.text, true)
                            .y;
    }
    const notice &notice = session.notice;
    if (notice.seconds_left > 0) {
        hud.message(bottom - gap, theme.strong, notice.bad ? palette::error : palette::grass,
                    notice.words.text, "", true);
    }
}
