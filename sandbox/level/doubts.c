#include "level/doubts.h"

#include "scene/vector.h"

#include <stdio.h>

struct survey {
    gw_vec3 extent;
    double area;
    /* Areas as seen along each axis: with both sides counted, and with one taken from the other. */
    double seen_y, seen_z, net_y, net_z;
    uint32_t fine_count; /* Triangles with an edge of under 2 m. */
    uint32_t count;
};

static struct survey survey_triangles(const gw_vec3 *positions, const uint32_t *indices,
                                      uint32_t triangle_count)
{
    struct survey survey = {0};
    gw_vec3 first = positions[indices[0]];
    gw_box bounds = {first, first};
    for (uint32_t i = 0; i < triangle_count; i++) {
        gw_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = positions[indices[3 * i + k]];
            bounds = box_with(bounds, corners[k]);
        }
        gw_vec3 area = vec_area(corners[0], corners[1], corners[2]);
        if (vec_is_zero(area)) {
            continue;
        }
        float shortest = INFINITY;
        for (uint32_t k = 0; k < 3; k++) {
            shortest = fminf(shortest, vec_length(vec_between(corners[k], corners[(k + 1) % 3])));
        }
        survey.count++;
        survey.fine_count += shortest < 2;
        survey.area += vec_length(area);
        survey.seen_y += fabsf(area.y);
        survey.seen_z += fabsf(area.z);
        survey.net_y += area.y;
        survey.net_z += area.z;
    }
    survey.extent = vec_between(bounds.min, bounds.max);
    return survey;
}

/*
 * Levels are wider than they are tall, and have more floor than wall. One that is flattest along z
 * and shows most of its area that way is lying on its side.
 */
static bool lies_on_its_side(const struct survey *s)
{
    bool flat_in_z = s->extent.z < 0.85f * s->extent.y && s->extent.z < s->extent.x;
    bool floors_face_z = s->seen_z > s->seen_y;
    bool open_toward_z = s->net_z > 0.25 * s->area && s->net_z > 4 * fabs(s->net_y);
    return floors_face_z && (flat_in_z || (open_toward_z && s->extent.z < s->extent.y));
}

/* A level in centimetres is very large and has next to nothing the size of a step or a door. */
static bool is_oversized(const struct survey *s)
{
    float longest = fmaxf(s->extent.x, fmaxf(s->extent.y, s->extent.z));
    double typical_edge = sqrt(2 * s->area / s->count);
    return longest >= 500 && typical_edge > 15 && s->fine_count < s->count / 2 + 1;
}

static void guess_units(struct level_doubts *doubts, const struct level_unit *units, float longest,
                        float scale)
{
    for (uint32_t i = 0; i < LEVEL_UNIT_GUESSES; i++) {
        doubts->guesses[i] =
            (struct level_unit){units[i].reason, units[i].scale * scale, units[i].scale * longest};
    }
}

struct level_doubts level_doubt(const gw_vec3 *positions, const uint32_t *indices,
                                uint32_t triangle_count, const gw_import_params *import)
{
    static const struct level_unit smaller[LEVEL_UNIT_GUESSES] = {
        {"for 32 units a metre", 0.03125f, 0},
        {"for inches", 0.0254f, 0},
        {"for centimetres", 0.01f, 0},
        {"for millimetres", 0.001f, 0}};
    static const struct level_unit larger[LEVEL_UNIT_GUESSES] = {
        {"for a tile of a kit", 10, 0},
        {"if inches were converted twice", 39.37f, 0},
        {"if centimetres were", 100, 0},
        {"if millimetres were", 1000, 0}};
    struct survey survey = survey_triangles(positions, indices, triangle_count);
    struct level_doubts doubts = {0};
    gw_vec3 e = survey.extent;
    float longest = fmaxf(e.x, fmaxf(e.y, e.z));
    if (is_oversized(&survey)) {
        snprintf(doubts.unit, sizeof doubts.unit,
                 "is %.0f m across, with little fine detail: its unit may not be the metre",
                 longest);
        guess_units(&doubts, smaller, longest, import->scale);
    } else if (longest < 0.9f) {
        snprintf(doubts.unit, sizeof doubts.unit,
                 "is only %.2g m across: its unit may not be the metre", longest);
        guess_units(&doubts, larger, longest, import->scale);
    }
    if (lies_on_its_side(&survey)) {
        snprintf(doubts.axis, sizeof doubts.axis,
                 "is %.1f m tall and %.1f m deep, and its floors seem to stand upright: it may "
                 "have %c up",
                 e.y, e.z, import->up == GW_UP_Z ? 'Y' : 'Z');
    }
    return doubts;
}
