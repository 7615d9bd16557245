/* What a renderer needs: cut-outs, shafts and debug lines. */
#include "base/error.h"
#include "base/lines.h"
#include "hole/system.h"

/* Each point of the compass has two triangles of wall and one of bottom. */
#define SHAFT_VERTICES (GW_COMPASS_POINTS * 9)

#define OPENING_COLOR 0xFFD23Cu
#define PIECE_COLOR 0x4FA8FFu
#define SWEPT_COLOR 0x52E07Au

static gw_result check_draw(const gw_hole_system *system, float alpha, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_check_range(alpha, 0.0f, 1.0f, "alpha", error);
}

static uint32_t count_open(const gw_hole_system *system)
{
    uint32_t count = 0;
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &view);) {
        count++;
    }
    return count;
}

static bool next_cutout(const gw_hole_system *system, uint32_t *cursor, float alpha,
                        gw_hole_cutout *cutout)
{
    gw_opening opening;
    if (!gw_hole_next(system, cursor, &opening)) {
        return false;
    }
    const gw_hole *hole = pool_find(&system->holes, opening.id);
    *cutout = opening.cutout;
    /* Back from now along the plane, which was fitted for now, and not by way of the old height. */
    gw_vec3 back = v3_scale(v3_sub(hole->before, hole->at.position), 1.0f - alpha);
    back.y = back.x * cutout->slope_x + back.z * cutout->slope_z;
    cutout->position = v3_add(cutout->position, back);
    cutout->radius = lerp_f(hole->radius, hole->radius_before, 1.0f - alpha);
    return true;
}

gw_result gw_hole_draw_cutouts(const gw_hole_system *system, float alpha, gw_hole_cutout *cutouts,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_draw(system, alpha, error));
    GW_TRY(gw_check_buffer(cutouts, capacity, count_open(system), count, error));
    for (uint32_t cursor = 0; cutouts && next_cutout(system, &cursor, alpha, cutouts);) {
        cutouts++;
    }
    return GW_OK;
}

/* The point of the rim toward a point of the compass, on the ground itself. */
static gw_vec3 rim_point(const gw_hole_system *system, const gw_hole_cutout *cutout, uint32_t index)
{
    gw_vec3 offset = v3_scale(system->compass.points[index % GW_COMPASS_POINTS], cutout->radius);
    offset.y = offset.x * cutout->slope_x + offset.z * cutout->slope_z;
    gw_vec3 point = v3_add(cutout->position, offset);
    gw_hit hit;
    bool found = gw_query_ray(&system->ground, v3_raised(point, cutout->band),
                              v3_raised(point, -cutout->band), &hit, NULL);
    return found ? hit.position : point;
}

static void draw_shaft(const gw_hole_system *system, const gw_hole_cutout *cutout,
                       gw_shaft_vertex *vertices)
{
    gw_shaft_vertex middle = {
        v3_raised(cutout->position, -cutout->depth), {0.0f, 1.0f, 0.0f}, 1.0f};
    gw_shaft_vertex last_top = middle;
    gw_shaft_vertex last_foot = middle;
    for (uint32_t i = 0; i <= GW_COMPASS_POINTS; i++) {
        gw_vec3 inward = v3_neg(system->compass.points[i % GW_COMPASS_POINTS]);
        gw_shaft_vertex top = {rim_point(system, cutout, i), inward, 0.0f};
        gw_shaft_vertex foot = {v3_raised(top.position, -cutout->depth), inward, 1.0f};
        const gw_shaft_vertex panel[9] = {last_top, last_foot, foot,   last_top, foot,
                                          top,      last_foot, middle, foot};
        for (uint32_t corner = 0; i > 0 && corner < 9; corner++) {
            *vertices++ = panel[corner];
        }
        last_top = top;
        last_foot = foot;
    }
}

gw_result gw_hole_draw_shafts(const gw_hole_system *system, float alpha, gw_shaft_vertex *vertices,
                              uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(check_draw(system, alpha, error));
    GW_TRY(gw_check_buffer(vertices, capacity, count_open(system) * SHAFT_VERTICES, count, error));
    gw_hole_cutout cutout;
    for (uint32_t cursor = 0; vertices && next_cutout(system, &cursor, alpha, &cutout);) {
        draw_shaft(system, &cutout, vertices);
        vertices += SHAFT_VERTICES;
    }
    return GW_OK;
}

static gw_vec3 piece_corner(const gw_hole_piece *piece, uint32_t corner)
{
    gw_vec3 half = v3_scale(piece->extent, 0.5f);
    return pose_to_world(&piece->pose,
                         v3(corner & 1u ? half.x : -half.x, corner & 2u ? half.y : -half.y,
                            corner & 4u ? half.z : -half.z));
}

static void outline_piece(line_list *list, const gw_hole_piece *piece)
{
    for (uint32_t corner = 0; piece->hole && corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                add_line(list, piece_corner(piece, corner), piece_corner(piece, corner | axis),
                         PIECE_COLOR);
            }
        }
    }
}

/* The swept region's outline is the rim, with its trailing half drawn where the hole was. */
static gw_vec3 swept_point(const gw_hole *hole, gw_vec3 rim)
{
    gw_vec3 back = v3_sub(hole->before, hole->at.position);
    bool trails = v3_dot(flat(v3_sub(rim, hole->at.position)), back) > 0.0f;
    return v3_raised(trails ? v3_add(rim, back) : rim, 0.1f);
}

static void outline_hole(const gw_hole_system *system, const gw_opening *opening, line_list *list)
{
    gw_hole_view view = hole_view_of(system, opening->id);
    gw_vec3 from = v3_raised(rim_point(system, &opening->cutout, 0), 0.02f);
    for (uint32_t i = 1; i <= GW_COMPASS_POINTS; i++) {
        gw_vec3 to = v3_raised(rim_point(system, &opening->cutout, i), 0.02f);
        add_line(list, from, to, OPENING_COLOR);
        if (opening->changed) {
            add_line(list, swept_point(view.hole, from), swept_point(view.hole, to), SWEPT_COLOR);
        }
        from = to;
    }
    gw_hole_piece pieces[GW_HOLE_PIECES];
    gw_hole_make_pieces(system, &view, pieces);
    for (uint32_t i = 0; i < GW_HOLE_PIECES; i++) {
        outline_piece(list, &pieces[i]);
    }
}

gw_result gw_hole_debug_lines(const gw_hole_system *system, gw_debug_line *lines, uint32_t capacity,
                              uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    line_list list = {lines, capacity, 0};
    gw_opening opening;
    for (uint32_t cursor = 0; gw_hole_next(system, &cursor, &opening);) {
        outline_hole(system, &opening, &list);
    }
    return gw_check_buffer(lines, capacity, list.count, count, error);
}
