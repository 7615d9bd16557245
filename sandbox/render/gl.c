#include "render/gl.h"

#include "game/assets.h"

#include <stdio.h>
#include <stdlib.h>

static void describe(gw_error *error, const char *file, const char *cause)
{
    error->code = GW_ERROR_INVALID;
    snprintf(error->message, sizeof error->message, "shaders/%.60s: %.370s", file, cause);
}

static char *read_shader(const char *file, gw_error *error)
{
    char name[128];
    snprintf(name, sizeof name, "shaders/%s", file);
    struct problem problem;
    char *text = asset_read(name, &problem);
    if (!text) {
        describe(error, file, problem.text);
    }
    return text;
}

static bool attach_shader(GLuint program, GLenum shader_type, const char *const *files,
                          const char *defines, gw_error *error)
{
    const char *parts[3 + 2 * (1 + PROGRAM_MAX_FILES)] = {"#version 300 es\n",
                                                          defines ? defines : "", "\n"};
    GLsizei part_count = 3;
    char *texts[1 + PROGRAM_MAX_FILES] = {0};
    const char *file = NULL;
    bool read = true;
    for (int i = 0; read && i <= PROGRAM_MAX_FILES && (i == 0 || files[i - 1]); i++) {
        file = i ? files[i - 1] : "sandbox/host.glsl";
        texts[i] = read_shader(file, error);
        read = texts[i] != NULL;
        parts[part_count++] = "\n#line 1\n";
        parts[part_count++] = texts[i];
    }

    GLint compiled = GL_FALSE;
    if (read) {
        GLuint shader = glCreateShader(shader_type);
        glShaderSource(shader, part_count, parts, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            char log[sizeof error->message] = "";
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
            describe(error, file, log);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    for (int i = 0; i <= PROGRAM_MAX_FILES; i++) {
        free(texts[i]);
    }
    return compiled;
}

GLuint program_create(const program_source *source, gw_error *error)
{
    GLuint program = glCreateProgram();
    GLint linked = GL_FALSE;
    if (attach_shader(program, GL_VERTEX_SHADER, source->vertex, source->defines, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, source->fragment, source->defines, error)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) {
            char log[sizeof error->message] = "";
            glGetProgramInfoLog(program, sizeof log, NULL, log);
            describe(error, source->vertex[0], log);
        }
    }
    if (!linked) {
        glDeleteProgram(program);
        return 0;
    }
    return program;
}

void uniform_int(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void uniform_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void uniform_vec2(GLuint program, const char *name, float x, float y)
{
    glUniform2f(glGetUniformLocation(program, name), x, y);
}

void uniform_vec3(GLuint program, const char *name, gw_vec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void uniform_vec4(GLuint program, const char *name, gw_vec3 xyz, float w)
{
    glUniform4f(glGetUniformLocation(program, name), xyz.x, xyz.y, xyz.z, w);
}

void uniform_texture(GLuint program, const char *name, int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
    uniform_int(program, name, unit);
}

static void bind_buffer(geometry *mesh, GLenum target, GLuint *buffer)
{
    if (!mesh->array) {
        glGenVertexArrays(1, &mesh->array);
    }
    if (!*buffer) {
        glGenBuffers(1, buffer);
    }
    glBindVertexArray(mesh->array);
    glBindBuffer(target, *buffer);
}

static void set_layout(const attribute *attributes, size_t count, size_t stride, GLuint divisor)
{
    for (const attribute *a = attributes; a < attributes + count; a++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
        const void *offset = (const void *)a->offset;
        if (a->type == GL_FLOAT) {
            glVertexAttribPointer(a->location, a->size, a->type, GL_FALSE, (GLsizei)stride, offset);
        } else {
            glVertexAttribIPointer(a->location, a->size, a->type, (GLsizei)stride, offset);
        }
        glVertexAttribDivisor(a->location, divisor);
        glEnableVertexAttribArray(a->location);
    }
}

void geometry_vertex_layout(geometry *mesh, const attribute *attributes, size_t count,
                            size_t stride)
{
    bind_buffer(mesh, GL_ARRAY_BUFFER, &mesh->vertices);
    set_layout(attributes, count, stride, 0);
}

void geometry_instance_layout(geometry *mesh, const attribute *attributes, size_t count,
                              size_t stride)
{
    bind_buffer(mesh, GL_ARRAY_BUFFER, &mesh->instances);
    set_layout(attributes, count, stride, 1);
}

void geometry_upload_vertices(geometry *mesh, const void *data, size_t bytes)
{
    bind_buffer(mesh, GL_ARRAY_BUFFER, &mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_DRAW);
}

void geometry_upload_instances(geometry *mesh, const void *data, size_t bytes)
{
    bind_buffer(mesh, GL_ARRAY_BUFFER, &mesh->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_DRAW);
}

void geometry_upload_indices(geometry *mesh, const void *data, size_t bytes)
{
    bind_buffer(mesh, GL_ELEMENT_ARRAY_BUFFER, &mesh->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_DRAW);
}

void geometry_destroy(geometry *mesh)
{
    const GLuint buffers[] = {mesh->vertices, mesh->instances, mesh->indices};
    glDeleteBuffers(3, buffers);
    glDeleteVertexArrays(1, &mesh->array);
    *mesh = (geometry){0};
}
