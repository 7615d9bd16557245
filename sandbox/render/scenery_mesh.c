#include "render/scenery_mesh.h"

#include "render/textures.h"
#include "scene/vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct vertex {
    gw_vec3 position;
    float uv[2];
    gw_vec3 color;
} vertex;

static bool is_drawn(const gw_model_mesh *mesh)
{
    return mesh->role == GW_MESH_SOLID || mesh->role == GW_MESH_VISIBLE_ONLY;
}

static void load_textures(scenery_mesh *self, const gw_model_details *details, bool quiet)
{
    for (uint32_t i = 0; i < details->image_count; i++) {
        struct problem problem;
        self->textures[i] = texture_load(&details->images[i], &problem);
        if (!self->textures[i] && !quiet) {
            fprintf(stderr, "groundwork: warning: a texture is left out: %s\n", problem.text);
        }
    }
    self->texture_count = details->image_count;
}

static void recolor(gw_model_look *look, const struct scene *scene)
{
    for (uint32_t i = 0; scene && i < scene->material_count; i++) {
        const struct scene_material *given = &scene->materials[i];
        if (given->color.x >= 0 &&
            strncmp(given->name, look->name, sizeof((gw_model_material *)0)->name - 1) == 0) {
            look->color = given->color;
            look->has_color = 1;
        }
    }
}

/* Many exporters write vertex colours that are all white. */
static bool has_vertex_colors(const gw_model_mesh *mesh)
{
    for (uint32_t i = 0; mesh->colors && i < mesh->vertex_count; i++) {
        if (fminf(mesh->colors[i].x, fminf(mesh->colors[i].y, mesh->colors[i].z)) < 0.99f) {
            return true;
        }
    }
    return false;
}

/* Returns how many vertices are drawn. */
static size_t plan_batches(scenery_mesh *self, const gw_model_details *details)
{
    size_t vertex_count = 0;
    for (const gw_model_mesh *mesh = details->meshes; mesh < details->meshes + details->mesh_count;
         mesh++) {
        if (is_drawn(mesh)) {
            scenery_batch *batch = &self->batches[mesh->look];
            uint32_t image = details->looks[mesh->look].image;
            if (mesh->uvs && image != GW_NO_INDEX) {
                batch->texture = self->textures[image];
            }
            if (batch->texture || has_vertex_colors(mesh)) {
                batch->surface.finish = FINISH_PAINTED;
            }
            batch->triangle_count += mesh->triangle_count;
            vertex_count += mesh->vertex_count;
        }
    }
    for (uint32_t i = 1; i < self->batch_count; i++) {
        const scenery_batch *before = &self->batches[i - 1];
        self->batches[i].first_triangle = before->first_triangle + before->triangle_count;
    }
    return vertex_count;
}

static void choose_surfaces(scenery_mesh *self, const gw_model_details *details,
                            const struct scene *scene)
{
    surface_context context = {.on_terrain = model_is_terrain(self->model)};
    for (uint32_t i = 0; i < self->batch_count; i++) {
        scenery_batch *batch = &self->batches[i];
        batch->look = details->looks[i];
        context.has_art |= batch->surface.finish == FINISH_PAINTED || look_has_hue(&batch->look);
        recolor(&batch->look, scene);
    }
    for (uint32_t i = 0; i < self->batch_count; i++) {
        scenery_batch *batch = &self->batches[i];
        batch->surface = batch->surface.finish == FINISH_PAINTED
                             ? surface_painted(&batch->look)
                             : surface_for(&batch->look, i, context);
    }
}

static void fill_buffers(scenery_mesh *self, const gw_model_details *details, vertex *vertices,
                         uint32_t *indices, uint32_t *filled)
{
    uint32_t first = 0;
    for (const gw_model_mesh *mesh = details->meshes; mesh < details->meshes + details->mesh_count;
         mesh++) {
        if (!is_drawn(mesh)) {
            continue;
        }
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            vertices[first + i] =
                (vertex){mesh->positions[i],
                         {mesh->uvs ? mesh->uvs[2 * i] : 0, mesh->uvs ? mesh->uvs[2 * i + 1] : 0},
                         mesh->colors ? mesh->colors[i] : (gw_vec3){1, 1, 1}};
            self->radius = fmaxf(self->radius, vec_length(mesh->positions[i]));
        }
        uint32_t *out =
            indices + 3 * (self->batches[mesh->look].first_triangle + filled[mesh->look]);
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            out[i] = first + mesh->indices[i];
        }
        filled[mesh->look] += mesh->triangle_count;
        first += mesh->vertex_count;
    }
}

static bool upload(scenery_mesh *self, const gw_model_details *details, size_t vertex_count)
{
    static const attribute layout[] = {{0, 3, GL_FLOAT, offsetof(vertex, position)},
                                       {1, 2, GL_FLOAT, offsetof(vertex, uv)},
                                       {2, 3, GL_FLOAT, offsetof(vertex, color)}};
    const scenery_batch *last = &self->batches[self->batch_count - 1];
    size_t index_count = 3 * (size_t)(last->first_triangle + last->triangle_count);
    vertex *vertices = calloc(vertex_count + 1, sizeof *vertices);
    uint32_t *indices = calloc(index_count + 1, sizeof *indices);
    uint32_t *filled = calloc(self->batch_count + 1, sizeof *filled);
    bool whole = vertices && indices && filled;
    if (whole) {
        fill_buffers(self, details, vertices, indices, filled);
        geometry_vertex_layout(&self->geometry, layout, sizeof layout / sizeof *layout,
                               sizeof(vertex));
        geometry_upload_vertices(&self->geometry, vertices, vertex_count * sizeof *vertices);
        geometry_upload_indices(&self->geometry, indices, index_count * sizeof *indices);
    }
    free(vertices);
    free(indices);
    free(filled);
    return whole;
}

bool scenery_mesh_create(scenery_mesh *self, const gw_model *model, const struct scene *scene,
                         bool quiet)
{
    const gw_model_details *details = gw_model_get_details(model);
    self->model = model;
    /* A round number, so that courses of stone line up with the level's own heights. */
    const float period = 100;
    gw_vec3 near = model->positions[model->indices[0]];
    self->anchor = (gw_vec3){roundf(near.x / period) * period, roundf(near.y / period) * period,
                             roundf(near.z / period) * period};
    self->batch_count = details->look_count;
    self->batches = calloc(details->look_count, sizeof *self->batches);
    self->textures = calloc(details->image_count + 1, sizeof *self->textures);
    if (!self->batches || !self->textures) {
        return false;
    }
    load_textures(self, details, quiet);
    size_t vertex_count = plan_batches(self, details);
    choose_surfaces(self, details, scene);
    return upload(self, details, vertex_count);
}

void scenery_mesh_destroy(scenery_mesh *self)
{
    geometry_destroy(&self->geometry);
    glDeleteTextures((GLsizei)self->texture_count, self->textures);
    free(self->textures);
    free(self->batches);
}
