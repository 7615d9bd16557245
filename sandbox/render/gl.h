/* Programs and vertex buffers in OpenGL ES 3.0. */
#ifndef SANDBOX_RENDER_GL_H
#define SANDBOX_RENDER_GL_H

#include <GLES3/gl3.h>
#include <groundwork/base.h>
#include <stdbool.h>

#define PROGRAM_MAX_FILES 4

/*
 * Each shader is `#version 300 es`, `defines`, the sandbox's host prelude and then its files. They
 * are named from shaders/, such as "flame.vert".
 */
typedef struct program_source {
    const char *vertex[PROGRAM_MAX_FILES];
    const char *fragment[PROGRAM_MAX_FILES];
    const char *defines; /* GLSL, or NULL. */
} program_source;

/* 0 on failure, with the compiler's log in `error`. Free it with glDeleteProgram. */
GLuint program_create(const program_source *source, gw_error *error);

/* Each sets a uniform of `program`, which must be in use. One that it lacks is ignored. */
void uniform_int(GLuint program, const char *name, int value);
void uniform_float(GLuint program, const char *name, float value);
void uniform_vec2(GLuint program, const char *name, float x, float y);
void uniform_vec3(GLuint program, const char *name, gw_vec3 value);
void uniform_vec4(GLuint program, const char *name, gw_vec3 xyz, float w);
/* Binds a 2D texture to `unit` for a sampler. Units 0 to 3 are free for passes. */
void uniform_texture(GLuint program, const char *name, int unit, GLuint texture);

typedef struct attribute {
    GLuint location;
    GLint size;  /* Components, 1 to 4. */
    GLenum type; /* GL_FLOAT, or GL_UNSIGNED_INT for a uint or uvec. */
    size_t offset;
} attribute;

/* A vertex array and its buffers. Start from all zeros; each buffer is made when first used. */
typedef struct geometry {
    GLuint array;
    GLuint vertices, instances, indices;
} geometry;

/* These say what a record of `stride` bytes holds. Like the uploads, they bind the array. */
void geometry_vertex_layout(geometry *mesh, const attribute *attributes, size_t count,
                            size_t stride);
void geometry_instance_layout(geometry *mesh, const attribute *attributes, size_t count,
                              size_t stride);

/* Each replaces the whole buffer, and leaves it bound. */
void geometry_upload_vertices(geometry *mesh, const void *data, size_t bytes);
void geometry_upload_instances(geometry *mesh, const void *data, size_t bytes);
void geometry_upload_indices(geometry *mesh, const void *data, size_t bytes);

void geometry_destroy(geometry *mesh);

#endif
