/*
 * The rim and the shaft as boxes, which every engine has. Between two spokes there is a thin rim
 * piece that lies in the ground's own slope, and under it an upright shaft piece.
 */
#include "base/error.h"
#include "hole/system.h"

#define HALF_SPAN 0.19891237f   /* tan(pi / GW_SPOKES): half a piece's length, a metre of radius. */
#define SPOKE_INSET 0.98078528f /* cos(pi / GW_SPOKES). */
#define STEEPEST 1.75f          /* tan(60 degrees). */

/* The shortest rotation between two unit vectors that are not opposite. */
static gw_quat rotation_between(gw_vec3 from, gw_vec3 to)
{
    gw_vec3 half = v3_unit_or(v3_add(from, to), from);
    gw_vec3 axis = v3_cross(from, half);
    return (gw_quat){axis.x, axis.y, axis.z, v3_dot(from, half)};
}

/* The stretch of rim between two spokes. */
typedef struct stretch {
    gw_vec3 outward;
    gw_vec3 lip; /* The middle of its inner edge. */
    float width, length;
    float inner[2], outer[2]; /* The ground's height at its corners. */
    float top, across, along; /* The rim's height at the lip, and its two slopes. */
} stretch;

/* How much of a stretch's width is left by the other openings: none, inside one. */
static float width_among_holes(const gw_hole_system *system, const gw_hole_view *own,
                               const stretch *s)
{
    float width = s->width;
    gw_hole_view other;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &other);) {
        float outside = outside_by(&other, s->lip);
        if (other.id == own->id || outside > width || !on_storey(&other, s->lip)) {
            continue;
        }
        if (outside < -0.01f) {
            return 0.0f;
        }
        gw_vec3 to_other = flat(v3_sub(other.hole->at.position, s->lip));
        float along = v3_dot(to_other, s->outward);
        float radius = other.hole->radius;
        float half_chord_sq = radius * radius - (v3_length_sq(to_other) - along * along);
        if (along > 0.0f && half_chord_sq > 0.0f) {
            width = clamp_f(along - sqrtf(half_chord_sq), 0.02f, width);
        }
    }
    return width;
}

/* A plane that is nowhere above the ground, so that the rim touches nothing that stands beside it.
 */
static void fit_top(stretch *s, float radius)
{
    /* The corners were measured on the spokes, a little further in than the piece's own. */
    float full_width = SPOKE_INSET * rim_width(radius);
    float inner_half = SPOKE_INSET * HALF_SPAN * radius;
    float outer_half = SPOKE_INSET * 0.5f * s->length;
    float across = (s->outer[0] - s->inner[0] + (s->outer[1] - s->inner[1])) / (2.0f * full_width);
    float along = (s->inner[1] - s->inner[0] + (s->outer[1] - s->outer[0])) /
                  (2.0f * (inner_half + outer_half));
    across = clamp_f(across, -STEEPEST, STEEPEST);
    along = clamp_f(along, -STEEPEST, STEEPEST);
    float by_inner = min_f(s->inner[0] + along * inner_half, s->inner[1] - along * inner_half);
    float by_outer = min_f(s->outer[0] + along * outer_half, s->outer[1] - along * outer_half);
    float at_corners = min_f(by_inner, by_outer - across * full_width);
    s->top = at_corners + across * (1.0f - SPOKE_INSET) * radius;
    s->across = across;
    s->along = along;
}

static void shape_rim(const stretch *s, float radius, gw_hole_piece *piece)
{
    gw_vec3 lip = at_height(s->lip, s->top);
    float thickness = min_f(0.1f * radius, 0.15f);
    gw_vec3 outward = s->outward;
    gw_vec3 normal = v3(0.0f, 1.0f, 0.0f);
    if (s->across != 0.0f || s->along != 0.0f) {
        gw_vec3 up = normal;
        normal = v3_unit_or(
            v3_mad(v3_mad(up, outward, -s->across), v3_cross(outward, up), -s->along), up);
        gw_quat tilt = rotation_between(up, normal);
        piece->pose.rotation = quat_multiply(tilt, piece->pose.rotation);
        outward = quat_rotate(tilt, outward);
        /* Along the ground and not up it: the rim's top must stay still under what lies on it. */
        piece->velocity = v3_mad(piece->velocity, normal, -v3_dot(piece->velocity, normal));
    }
    piece->pose.position = v3_mad(v3_mad(lip, outward, 0.5f * s->width), normal,
                                  -0.5f * thickness - 2.0f * safe_margin(lip));
    piece->extent = v3(s->width, thickness, s->length);
}

static void shape_shaft(const stretch *s, float depth, gw_hole_piece *piece)
{
    float top = min_f(min_f(s->inner[0], s->inner[1]), min_f(s->outer[0], s->outer[1])) - 0.02f;
    gw_vec3 center = v3_mad(s->lip, s->outward, 0.5f * s->width);
    piece->pose.position = at_height(center, top - 0.5f * depth);
    piece->extent = v3(s->width, depth, s->length);
}

static bool has_neighbour(const gw_hole_system *system, const gw_hole_view *own)
{
    float reach = own->hole->radius + rim_width(own->hole->radius);
    gw_hole_view other;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &other);) {
        if (other.id != own->id && outside_by(&other, own->hole->at.position) <= reach + 0.01f) {
            return true;
        }
    }
    return false;
}

void gw_hole_make_pieces(const gw_hole_system *system, const gw_hole_view *view,
                         gw_hole_piece *pieces)
{
    const gw_hole *hole = view->hole;
    const gw_survey *survey = view->survey;
    bool is_alone = !has_neighbour(system, view);
    gw_vec3 moved = flat(v3_sub(hole->at.position, hole->before));
    float seconds = max_f(system->space->tick_seconds, v3_length(moved) / GW_FASTEST_PUSH);
    gw_vec3 velocity = v3_scale(moved, 1.0f / seconds);
    for (uint32_t spoke = 0; spoke < GW_SPOKES; spoke++) {
        uint32_t next = (spoke + 1) % GW_SPOKES;
        stretch s = {.outward = system->compass.points[4 * spoke + 2],
                     .width = rim_width(hole->radius),
                     .inner = {survey->inner[spoke], survey->inner[next]},
                     .outer = {survey->outer[spoke], survey->outer[next]}};
        s.lip = at_height(v3_mad(hole->at.position, s.outward, hole->radius),
                          0.5f * (s.inner[0] + s.inner[1]));
        s.length = 2.0f * HALF_SPAN * (hole->radius + s.width);
        float width = is_alone ? s.width : width_among_holes(system, view, &s);
        s.width = width > 0.0f ? width : s.width;

        /* The point of the compass at half the angle gives the rotation from +X to `outward`. */
        gw_vec3 half_way = system->compass.points[2 * spoke + 1];
        gw_hole_piece *rim = &pieces[2 * spoke];
        for (gw_hole_piece *piece = rim; piece < rim + 2; piece++) {
            piece->hole = width > 0.0f ? view->id : 0;
            piece->pose.rotation = (gw_quat){0.0f, -half_way.z, 0.0f, half_way.x};
            piece->velocity = velocity;
            piece->reserved[0] = piece->reserved[1] = 0;
        }
        s.top = s.lip.y;
        if (survey->level_reach == 0.0f) {
            fit_top(&s, hole->radius);
        }
        shape_rim(&s, hole->radius, &rim[0]);
        shape_shaft(&s, view->params->depth, &rim[1]);
    }
}

gw_result gw_hole_get_pieces(const gw_hole_system *system, gw_hole_piece *pieces, uint32_t capacity,
                             uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_buffer(pieces, capacity, system->holes.extent * GW_HOLE_PIECES, count, error));
    for (uint32_t slot = 0; pieces && slot < system->holes.extent; slot++) {
        gw_hole_piece *run = pieces + slot * GW_HOLE_PIECES;
        gw_hole_view view;
        if (hole_find_open(system, pool_id_at(&system->holes, slot), &view)) {
            gw_hole_make_pieces(system, &view, run);
            continue;
        }
        for (uint32_t i = 0; i < GW_HOLE_PIECES; i++) {
            run[i] = (gw_hole_piece){.pose.rotation.w = 1.0f, .extent = {1.0f, 1.0f, 1.0f}};
        }
    }
    return GW_OK;
}
