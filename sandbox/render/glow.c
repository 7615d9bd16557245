#include "render/glow.h"

#include "render/canvas.h"

#include <stdlib.h>
#include <string.h>

#define BIN_SIZE 2.5f
#define MAX_RADIUS 12.0f
/* A field of flames approaches this brightness, and so does not wash out what it stands on. */
#define CEILING 3.0f

enum {
    FACE_SIDE = 12,
    MAX_PROBES = 16
};

static const vec3s grid_reach = {{36, 14, 36}};

/* What a light sees in one direction: points with dot(normal, p) >= offset, out to `limit`. */
typedef struct sight {
    vec3s normal;
    float offset;
    float limit_squared;
} sight;

/* A cube map. Planes, unlike distances, leave no steps on a floor that the light grazes. */
typedef struct surroundings {
    sight faces[6][FACE_SIDE][FACE_SIDE];
} surroundings;

static float brightness(vec3s color)
{
    return glms_vec3_max(color);
}

static glow_source *source_at(glow_grid *grid, vec3s position)
{
    int bin[3];
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        bin[axis] = (int)floorf(position.raw[axis] / BIN_SIZE + 0.25f);
        hash = (hash ^ (uint32_t)bin[axis]) * 0x9E3779B1u;
    }
    for (uint32_t probe = 0; probe < MAX_PROBES; probe++) {
        glow_source *source = &grid->sources[((hash >> 16) + probe) % GLOW_BINS];
        if (source->peak == 0) {
            *source = (glow_source){.bin = {bin[0], bin[1], bin[2]}, .first = position};
        }
        if (memcmp(source->bin, bin, sizeof bin) == 0) {
            return source;
        }
    }
    return NULL;
}

void glow_add(glow_grid *grid, gw_vec3 position, gw_vec3 color, float radius)
{
    vec3s at = to_glm(position);
    float weight = color.x + color.y + color.z;
    glow_source *source = weight > 1e-3f && radius > 0 ? source_at(grid, at) : NULL;
    if (!source) {
        return;
    }
    source->color = glms_vec3_add(source->color, to_glm(color));
    source->offsets = moved(source->offsets, glms_vec3_sub(at, source->first), weight);
    source->radius = fmaxf(source->radius, fminf(radius, MAX_RADIUS));
    if (weight > source->peak) {
        source->peak = weight;
        source->brightest = at;
    }
}

static gw_hit cast(const gw_space *space, vec3s from, vec3s to)
{
    gw_hit hit = {0};
    gw_space_raycast(space, from_glm(from), from_glm(to), &hit, NULL);
    return hit;
}

/* The middle of the merged lights, unless that is in a wall or beyond one. */
static vec3s source_position(const glow_source *source, const gw_space *space)
{
    vec3s middle = moved(source->first, source->offsets, 1 / glms_vec3_hadd(source->color));
    return cast(space, source->brightest, middle).hit ? source->brightest : middle;
}

static sight look(const gw_space *space, vec3s from, vec3s direction, float radius)
{
    gw_hit hit = cast(space, from, moved(from, glms_vec3_normalize(direction), radius));
    if (!hit.hit) {
        return (sight){.limit_squared = radius * radius};
    }
    vec3s normal = to_glm(hit.normal);
    return (sight){normal, glms_vec3_dot(normal, glms_vec3_sub(to_glm(hit.position), from)),
                   glm_pow2(1.5f * hit.distance + GLOW_CELL)};
}

static void look_around(const gw_space *space, vec3s from, float radius, surroundings *seen)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        for (int u = 0; u < FACE_SIDE; u++) {
            for (int v = 0; v < FACE_SIDE; v++) {
                vec3s direction;
                direction.raw[axis] = face % 2 ? -1.0f : 1.0f;
                direction.raw[(axis + 1) % 3] = (float)(2 * u + 1) / FACE_SIDE - 1;
                direction.raw[(axis + 2) % 3] = (float)(2 * v + 1) / FACE_SIDE - 1;
                seen->faces[face][u][v] = look(space, from, direction, radius);
            }
        }
    }
}

static bool sees(const surroundings *seen, vec3s offset, float distance_squared)
{
    vec3s size = glms_vec3_abs(offset);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float scale = 0.4999f * FACE_SIDE / (size.raw[axis] + 1e-6f);
    int u = (int)(offset.raw[(axis + 1) % 3] * scale + 0.5f * FACE_SIDE);
    int v = (int)(offset.raw[(axis + 2) % 3] * scale + 0.5f * FACE_SIDE);
    const sight *toward = &seen->faces[2 * axis + (offset.raw[axis] < 0)][u][v];
    return distance_squared <= toward->limit_squared &&
           glms_vec3_dot(toward->normal, offset) >= toward->offset;
}

/* The outermost cells stay dark, since a fetch beyond the grid repeats them. */
static void shine(glow_grid *grid, const glow_source *source, const gw_space *space)
{
    vec3s position = source_position(source, space);
    surroundings seen;
    look_around(space, position, source->radius, &seen);

    vec3s centre = glms_vec3_subs(glms_vec3_sub(position, grid->corner), GLOW_CELL / 2);
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (int)fmaxf(1, ceilf((centre.raw[axis] - source->radius) / GLOW_CELL));
        high[axis] = (int)fminf((float)grid->cells[axis] - 2,
                                floorf((centre.raw[axis] + source->radius) / GLOW_CELL));
    }
    vec4s color = glms_vec4(source->color, 0);
    float per_radius_squared = 1 / glm_pow2(source->radius);
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            vec4s *row = (vec4s *)grid->light.items + (z * grid->cells[1] + y) * grid->cells[0];
            for (int x = low[0]; x <= high[0]; x++) {
                vec3s cell = {{(float)x * GLOW_CELL, (float)y * GLOW_CELL, (float)z * GLOW_CELL}};
                vec3s offset = glms_vec3_sub(cell, centre);
                float squared = glms_vec3_norm2(offset);
                float window = 1 - squared * per_radius_squared;
                if (window > 0 && sees(&seen, offset, squared)) {
                    row[x] =
                        glms_vec4_muladds(color, window * window / (0.8f + 0.4f * squared), row[x]);
                }
            }
        }
    }
}

static int by_importance(const void *a, const void *b)
{
    float first = ((const glow_source *)a)->importance;
    float second = ((const glow_source *)b)->importance;
    return (first < second) - (first > second);
}

/* Moves the sources within reach to the front of the table, the most important first. */
static int rank_sources(glow_grid *grid, vec3s focus)
{
    int count = 0;
    for (int i = 0; i < GLOW_BINS; i++) {
        glow_source source = grid->sources[i];
        vec3s away = glms_vec3_abs(glms_vec3_sub(source.first, focus));
        if (source.peak > 0 && glms_vec3_max(glms_vec3_sub(away, grid_reach)) < 0) {
            source.importance = brightness(source.color) / (50 + glms_vec3_norm2(away));
            grid->sources[count++] = source;
        }
    }
    qsort(grid->sources, (size_t)count, sizeof *grid->sources, by_importance);
    return count;
}

/* Sizes the grid to hold what the sources reach, and returns its cells, all dark. */
static vec4s *fit_grid(glow_grid *grid, int count, vec3s focus)
{
    vec3s low = count ? grid->sources[0].brightest : focus;
    vec3s high = low;
    for (const glow_source *source = grid->sources; source < grid->sources + count; source++) {
        low = glms_vec3_minv(low, glms_vec3_subs(source->brightest, source->radius + 1));
        high = glms_vec3_maxv(high, glms_vec3_adds(source->brightest, source->radius + 1));
    }
    size_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        grid->corner.raw[axis] = floorf(low.raw[axis] / GLOW_CELL) * GLOW_CELL;
        grid->cells[axis] = (int)((high.raw[axis] - grid->corner.raw[axis]) / GLOW_CELL) + 1;
        total *= (size_t)grid->cells[axis];
    }
    grid->light.count = 0;
    vec4s *cells = list_extend(&grid->light, total, sizeof *cells);
    return cells ? memset(cells, 0, total * sizeof *cells) : NULL;
}

static void upload(glow_grid *grid, vec4s *cells)
{
    for (size_t i = 0; i < grid->light.count; i++) {
        cells[i] = glms_vec4_scale(cells[i], CEILING / (CEILING + brightness(glms_vec3(cells[i]))));
    }
    if (!grid->texture) {
        glGenTextures(1, &grid->texture);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_3D, grid->texture);
    texture_set_sampling(GL_TEXTURE_3D, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16F, grid->cells[0], grid->cells[1], grid->cells[2], 0,
                 GL_RGBA, GL_FLOAT, cells);
}

void glow_gather(glow_grid *grid, const gw_space *space, gw_vec3 focus, int limit)
{
    int count = rank_sources(grid, to_glm(focus));
    count = count < limit ? count : limit;
    vec4s *cells = fit_grid(grid, count, to_glm(focus));
    if (cells) {
        for (int i = 0; i < count; i++) {
            shine(grid, &grid->sources[i], space);
        }
        upload(grid, cells);
    }
    memset(grid->sources, 0, sizeof grid->sources);
}

void glow_destroy(glow_grid *grid)
{
    glDeleteTextures(1, &grid->texture);
    free(grid->light.items);
}
