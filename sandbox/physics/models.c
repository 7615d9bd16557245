/* Sets of hulls, in the form that ODE's convex geoms take. */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

#define MOST_FACES (2 * GW_MAX_HULL_POINTS)
#define MOST_POINTS (GW_MAX_HULL_POINTS + 3 * MOST_FACES / 2 * MOST_ALONG_EDGE)
#define MOST_ALONG_EDGE 15
#define POINT_SPACING 0.25 /* Along an edge, in metres: a ridge narrower than this can poke in. */

static void add_corners(convex *made, const gw_vec3 *corners, gw_vec3 center)
{
    dZeroVector3(made->middle);
    for (unsigned i = 0; i < made->corner_count; i++) {
        dReal *point = made->points + 3 * i;
        dAssignVector3(point, corners[i].x - center.x, corners[i].y - center.y,
                       corners[i].z - center.z);
        dAddVectorScaledVector3(made->middle, made->middle, point, 1.0 / made->corner_count);
    }
    for (dReal *point = made->points; point < made->points + 3 * made->corner_count; point += 3) {
        dSubtractVectors3(point, point, made->middle);
        made->reach = fmax(made->reach, dCalcVectorLength3(point));
    }
    made->point_count = made->corner_count;
}

static void add_edge_points(convex *made, const dReal *from, const dReal *to)
{
    unsigned count =
        (unsigned)fmin(dCalcPointsDistance3(from, to) / POINT_SPACING, MOST_ALONG_EDGE);
    for (unsigned i = 1; i <= count; i++) {
        dReal share = (dReal)i / (count + 1);
        dAddScaledVectors3(made->points + 3 * made->point_count++, from, to, 1 - share, share);
    }
}

static void add_face(convex *made, const uint32_t *face)
{
    unsigned *polygon = made->polygons + 4 * made->plane_count;
    dReal *plane = made->planes + 4 * made->plane_count;
    polygon[0] = 3;
    for (int k = 0; k < 3; k++) {
        polygon[k + 1] = face[k];
        if (face[k] < face[(k + 1) % 3]) {
            add_edge_points(made, made->points + 3 * face[k], made->points + 3 * face[(k + 1) % 3]);
        }
    }
    const dReal *first = made->points + 3 * face[0];
    dVector3 along;
    dVector3 across;
    dSubtractVectors3(along, made->points + 3 * face[1], first);
    dSubtractVectors3(across, made->points + 3 * face[2], first);
    dCalcVectorCross3(plane, along, across);
    /* A face with next to no area has no plane to speak of, and its neighbours close the hull. */
    dReal longest = fmax(dCalcVectorLengthSquare3(along), dCalcVectorLengthSquare3(across));
    if (dCalcVectorLength3(plane) > 1e-3 * longest) {
        dNormalize3(plane);
        plane[3] = dCalcVectorDot3(plane, first);
        made->plane_count += plane[3] > 0;
    }
}

static bool make_convex(const model *of, uint32_t index, convex *made)
{
    gw_vec3 corners[GW_MAX_HULL_POINTS];
    uint32_t faces[3 * MOST_FACES];
    uint32_t index_count;
    gw_hulls_get_points(of->hulls, index, corners, GW_MAX_HULL_POINTS, &made->corner_count, NULL);
    gw_hulls_get_indices(of->hulls, index, faces, 3 * MOST_FACES, &index_count, NULL);
    made->points = calloc(MOST_POINTS, 3 * sizeof *made->points);
    made->planes = calloc(MOST_FACES, 4 * sizeof *made->planes);
    made->polygons = calloc(MOST_FACES, 4 * sizeof *made->polygons);
    if (!made->points || !made->planes || !made->polygons) {
        return false;
    }
    add_corners(made, corners, of->info.center);
    for (uint32_t i = 0; i < index_count; i += 3) {
        add_face(made, faces + i);
    }
    return true;
}

static void model_free(model *gone)
{
    for (uint32_t i = 0; i < gone->info.hull_count; i++) {
        free(gone->convexes[i].points);
        free(gone->convexes[i].planes);
        free(gone->convexes[i].polygons);
    }
    free(gone);
}

const model *model_of(physics *self, const gw_hulls *hulls)
{
    for (uint32_t i = 0; i < self->models.count; i++) {
        const model *known = ((model **)self->models.items)[i];
        if (known->hulls == hulls) {
            return known;
        }
    }
    model *made = list_make_room(&self->models, sizeof(model *)) ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        return NULL;
    }
    made->hulls = hulls;
    gw_hulls_get_info(hulls, &made->info, NULL);
    for (uint32_t i = 0; i < made->info.hull_count; i++) {
        if (!make_convex(made, i, &made->convexes[i])) {
            model_free(made);
            return NULL;
        }
    }
    ((model **)self->models.items)[self->models.count++] = made;
    return made;
}

void models_free(physics *self)
{
    for (uint32_t i = 0; i < self->models.count; i++) {
        model_free(((model **)self->models.items)[i]);
    }
    free(self->models.items);
}
