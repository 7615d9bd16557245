#include "render/canvas.h"

void texture_set_sampling(GLenum kind, GLint filter)
{
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
}

static GLuint attach_texture(const canvas *target, GLenum attachment, GLenum format, GLint filter)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, target->width, target->height);
    texture_set_sampling(GL_TEXTURE_2D, filter);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool canvas_resize(canvas *target, int width, int height, GLenum color_format, GLenum depth_format)
{
    width = width > 1 ? width : 1;
    height = height > 1 ? height : 1;
    if (target->width == width && target->height == height) {
        return true;
    }
    canvas_destroy(target);
    *target = (canvas){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (color_format) {
        target->color = attach_texture(target, GL_COLOR_ATTACHMENT0, color_format, GL_LINEAR);
    }
    if (depth_format) {
        target->depth = attach_texture(target, GL_DEPTH_ATTACHMENT, depth_format, GL_NEAREST);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        canvas_destroy(target);
        return false;
    }
    return true;
}

void canvas_destroy(canvas *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
    *target = (canvas){0};
}

void canvas_bind(const canvas *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void canvas_copy(const canvas *from, const canvas *to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, to->width, to->height, 0, 0, to->width, to->height,
                      GL_DEPTH_BUFFER_BIT | (to->color ? GL_COLOR_BUFFER_BIT : 0), GL_NEAREST);
    canvas_bind(to);
}

void draw_over_screen(void)
{
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GLuint screen_program_create(const char *fragment, const char *defines, gw_error *error)
{
    return program_create(&(program_source){{"sandbox/screen.vert"}, {fragment}, defines}, error);
}
