// The aim, drawn over the picture so that it stays sharp however coarse the scene is.
#include "play/theme.h"

#include <cstdio>
#include <groundwork/world.h>

namespace
{

struct Sights {
    const Theme &theme;
    const camera &view;
    ImDrawList &list;
    ImVec2 size;

    // False behind the eye.
    bool project(gw_vec3 point, ImVec2 &pixel) const
    {
        float x, y;
        bool ahead = camera_project(&view, size.x / size.y, point, &x, &y);
        pixel = {(1 + x) * size.x / 2, (1 - y) * size.y / 2};
        return ahead;
    }

    void dot(ImVec2 at, float radius, ImU32 color, float opacity) const
    {
        list.AddCircleFilled(at, radius + 1.3f * theme.scale, faded(palette::shade, 0.6f * opacity),
                             12);
        list.AddCircleFilled(at, radius, faded(color, opacity), 12);
    }

    void arc(const aim &aim, uint32_t tick_rate) const
    {
        uint32_t stride = ImMax(tick_rate / 20, 1U);
        uint32_t shown = ImMin(aim.arc_count, 3 * tick_rate);
        for (uint32_t i = 2 * stride; i < shown; i += stride) {
            ImVec2 at;
            if (project(aim.arc[i], at)) {
                float along = static_cast<float>(i) / static_cast<float>(shown);
                dot(at, 2.4f * theme.scale, palette::spark, 0.55f + along);
            }
        }
    }

    // A circle that lies on the surface.
    void landing(const gw_hit &hit, float radius) const
    {
        gw_vec3 n = hit.normal, c = hit.position;
        gw_vec3 u = ImFabs(n.y) < 0.9f ? gw_vec3{n.z, 0, -n.x} : gw_vec3{n.y, -n.x, 0};
        gw_vec3 v = {n.y * u.z - n.z * u.y, n.z * u.x - n.x * u.z, n.x * u.y - n.y * u.x};
        radius /= ImSqrt(u.x * u.x + u.y * u.y + u.z * u.z);
        ImVec2 ring[32];
        for (int i = 0; i < IM_ARRAYSIZE(ring); i++) {
            float angle = 2 * IM_PI * static_cast<float>(i) / IM_ARRAYSIZE(ring);
            float a = radius * ImCos(angle), b = radius * ImSin(angle);
            if (!project(
                    {c.x + a * u.x + b * v.x, c.y + a * u.y + b * v.y, c.z + a * u.z + b * v.z},
                    ring[i])) {
                return;
            }
        }
        list.AddPolyline(ring, IM_ARRAYSIZE(ring), faded(palette::shade, 0.55f), ImDrawFlags_Closed,
                         4 * theme.scale);
        list.AddPolyline(ring, IM_ARRAYSIZE(ring), palette::spark, ImDrawFlags_Closed,
                         2 * theme.scale);
    }

    void link(const gw_chain_hit &hit) const
    {
        ImVec2 from, to;
        if (!project(hit.from, from) || !project(hit.position, to)) {
            return;
        }
        float length = ImSqrt(ImLengthSqr(to - from));
        float gap = 16 * theme.scale, pitch = 11 * theme.scale;
        int dashes = static_cast<int>(ImMin(length - 2 * gap, size.x) / pitch);
        for (int i = 0; i < dashes; i++) {
            float start = gap + static_cast<float>(i) * pitch;
            ImVec2 a = ImLerp(to, from, start / length);
            ImVec2 b = ImLerp(to, from, (start + 0.55f * pitch) / length);
            list.AddLine(a, b, faded(palette::shade, 0.4f), 4 * theme.scale);
            list.AddLine(a, b, palette::lightning, 2 * theme.scale);
        }
    }

    // A rival's name over it, in the colour of danger while it could swallow the player.
    void name_tag(const session &play, uint32_t thing) const
    {
        const game &game = *play.game;
        const gw_hole_system *holes = gw_world_hole(game.world);
        gw_hole_state rival;
        ImVec2 at;
        if (gw_hole_get_state(holes, game.things[thing].handle, &rival, nullptr) != GW_OK ||
            rival.closed || !project(game_pose(&game, thing, play.alpha).position, at)) {
            return;
        }
        uint32_t deadly = 0;
        gw_hole_can_swallow(holes, game.things[thing].handle,
                            game.things[play.player.hole.thing].handle, &deadly, nullptr);
        const char *name = game.scene->things[thing].name;
        ImVec2 half = theme.measure(theme.strong, name) / 2, pad = theme.px(7, 2);
        list.AddRectFilled(at - half - pad, at + half + pad,
                           deadly ? palette::error : faded(palette::shade, 0.75f), theme.px(6));
        list.AddText(theme.strong, theme.height(theme.strong), at - half,
                     deadly ? palette::shade : hole_color(game.scene->things[thing]), name);
    }

    // The number of the hop that strikes it.
    void badge(const gw_chain_hit &hit) const
    {
        ImVec2 at;
        if (!project(hit.position, at)) {
            return;
        }
        bool first = hit.hop == 0;
        float radius = (first ? 12.f : 10.f) * theme.scale;
        list.AddCircleFilled(at, radius, first ? palette::lightning : faded(palette::shade, 0.7f));
        list.AddCircle(at, radius, palette::lightning, 0, 1.6f * theme.scale);
        char number[12];
        snprintf(number, sizeof number, "%u", hit.hop + 1);
        list.AddText(theme.strong, theme.height(theme.strong),
                     at - theme.measure(theme.strong, number) / 2,
                     first ? palette::shade : palette::sand, number);
    }
};

} // namespace

void draw_sights(const Theme &theme, const session &session)
{
    const player &player = session.player;
    Sights sights = {theme, player.view, *ImGui::GetBackgroundDrawList(),
                     ImGui::GetIO().DisplaySize};
    for (uint32_t i = 0; player.as_hole && i < session.game->scene->thing_count; i++) {
        if (session.game->scene->things[i].kind == SCENE_HOLE && i != player.hole.thing) {
            sights.name_tag(session, i);
        }
    }
    ImVec2 at;
    // The player's own hole can be told from the rivals, and found behind a house.
    if (player.as_hole && session.tally.holes > 1 && session.tally.respawn_in == 0 &&
        sights.project(game_pose(session.game, player.hole.thing, session.alpha).position, at)) {
        sights.dot(at, 4 * theme.scale, hole_color(session.game->scene->things[player.hole.thing]),
                   1);
    }
    if (player.as_hole || !timeline_is_live(&session.timeline)) {
        return;
    }
    const aim &aim = player.aim;
    sights.arc(aim, session.game->tick_rate);
    if (aim.landing.hit) {
        sights.landing(aim.landing, 0.07f * player.distance);
    }
    for (uint32_t i = 0; i < aim.hit_count; i++) {
        sights.link(aim.hits[i]);
    }
    for (uint32_t i = aim.hit_count; i-- > 0;) {
        sights.badge(aim.hits[i]);
    }
    if (!session.intent.pointing && sights.project(aim.point, at)) {
        sights.dot(at, 3 * theme.scale, palette::sand, 1);
    }
}
