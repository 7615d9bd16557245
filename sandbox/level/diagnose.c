/* Guesses a wrong unit or up axis from the shape of a level. */
#include "level/levels.h"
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

static struct survey survey_model(const gw_model *model)
{
    struct survey survey = {0};
    gw_vec3 first = model->positions[model->indices[0]];
    gw_box bounds = {first, first};
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        gw_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = model->positions[model->indices[3 * i + k]];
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

struct level_warnings level_diagnose(const gw_model *model, const gw_import_params *import)
{
    struct survey survey = survey_model(model);
    struct level_warnings warnings = {0};
    gw_vec3 e = survey.extent;
    float longest = fmaxf(e.x, fmaxf(e.y, e.z));
    float scale = import ? import->scale : 1;
    if (is_oversized(&survey)) {
        snprintf(warnings.texts[warnings.count++], sizeof *warnings.texts,
                 "is %.0f m across, with little fine detail: its unit may be centimetres. If so, "
                 "give the level \"scale\": %g in the scene, or pass --scale %g",
                 longest, scale * 0.01, scale * 0.01);
    } else if (longest < 0.9f) {
        snprintf(warnings.texts[warnings.count++], sizeof *warnings.texts,
                 "is only %.2g m across: its unit may be wrong. If it is 100 times too small, give "
                 "the level \"scale\": %g in the scene, or pass --scale %g",
                 longest, scale * 100.0, scale * 100.0);
    }
    if (lies_on_its_side(&survey)) {
        char axis = import && import->up == GW_UP_Z ? 'y' : 'z';
        snprintf(
            warnings.texts[warnings.count++], sizeof *warnings.texts,
            "is %.1f m tall and %.1f m deep, and its floors seem to stand upright: it may have "
            "%c up. If so, give the level \"up\": \"%c\" in the scene, or pass --up %c",
            e.y, e.z, axis == 'z' ? 'Z' : 'Y', axis, axis);
    }
    return warnings;
}
