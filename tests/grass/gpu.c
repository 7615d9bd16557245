#include "gpu.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

enum {
    CORNERS,
    INDICES,
    TUFTS,
    FEEDBACK,
    BUFFER_COUNT
};

static SDL_Window *window;
static SDL_GLContext context;
static GLuint buffers[BUFFER_COUNT];

int gpu_open(__attribute__((unused)) void **state)
{
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        window = SDL_CreateWindow("grass", 0, 0, GPU_SIDE, GPU_SIDE, SDL_WINDOW_OPENGL);
        context = window ? SDL_GL_CreateContext(window) : NULL;
    }
    if (!context) {
        print_error("no OpenGL ES 3: %s\n", SDL_GetError());
        return -1;
    }
    print_message("on %s\n", glGetString(GL_RENDERER));
    glGenBuffers(BUFFER_COUNT, buffers);
    return 0;
}

int gpu_close(__attribute__((unused)) void **state)
{
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}

static char *shader_text(const char *name, const char *ending)
{
    char path[128];
    (void)snprintf(path, sizeof path, "shaders/%s.%s", name, ending);
    char *text = SDL_LoadFile(path, NULL);
    expect(text, "cannot read %s", path);
    return text;
}

static void attach(GLuint program, GLenum stage, const char *body)
{
    char *host = shader_text("host", "glsl"), *shared = shader_text("grass", "glsl");
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, (const char *[]){"#version 300 es\n", host, shared, body}, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[1024];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    expect(compiled, "%s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    SDL_free(host);
    SDL_free(shared);
}

GLuint gpu_program_from(const char *vertex, const char *fragment)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"v_position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return program;
}

GLuint gpu_program(const char *name)
{
    char *vertex = shader_text(name, "vert"), *fragment = shader_text(name, "frag");
    GLuint program = gpu_program_from(vertex, fragment);
    SDL_free(vertex);
    SDL_free(fragment);
    return program;
}

static void upload(GLenum target, uint32_t buffer, const void *data, size_t bytes)
{
    glBindBuffer(target, buffers[buffer]);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STREAM_DRAW);
}

void gpu_load_field(GLuint program, const meadow *m, const gw_grass_view *view, float alpha,
                    uint32_t level)
{
    gw_grass_uniforms uniforms;
    assert_ok(gw_grass_draw_uniforms(m->grass, m->field, view, alpha, &uniforms, NULL));
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "u_grass"), 28, uniforms.values);

    gw_vec3 corners[GW_MAX_TUFT_CORNERS];
    uint32_t indices[GW_MAX_TUFT_INDICES], count, index_count;
    assert_ok(gw_grass_get_mesh(m->grass, m->field, level, corners, GW_MAX_TUFT_CORNERS, &count,
                                indices, GW_MAX_TUFT_INDICES, &index_count, NULL));
    upload(GL_ELEMENT_ARRAY_BUFFER, INDICES, indices, index_count * sizeof *indices);
    upload(GL_ARRAY_BUFFER, CORNERS, corners, count * sizeof *corners);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);

    gw_tuft *tufts = tufts_of(m, &count);
    upload(GL_ARRAY_BUFFER, TUFTS, tufts, count * sizeof *tufts);
    free(tufts);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(gw_tuft), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
    glVertexAttribIPointer(2, 3, GL_UNSIGNED_INT, sizeof(gw_tuft), (void *)offsetof(gw_tuft, look));
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, i > 0);
    }
}

gw_vec3 *gpu_read_positions(uint32_t corners, uint32_t tufts)
{
    size_t bytes = sizeof(gw_vec3) * corners * tufts;
    upload(GL_TRANSFORM_FEEDBACK_BUFFER, FEEDBACK, NULL, bytes);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[FEEDBACK]);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)corners, (GLsizei)tufts);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    const void *mapped =
        glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    expect(mapped, "GL error %#x", glGetError());
    gw_vec3 *positions = malloc(bytes);
    expect(positions, "out of memory");
    memcpy(positions, mapped, bytes);
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return positions;
}
