#include "render/lines.h"

#include "reach/reach.h"
#include "render/renderer.h"

#include <groundwork/world.h>
#include <math.h>

bool lines_create(line_painter *painter, gw_error *error)
{
    static const attribute layout[] = {
        {0, 3, GL_FLOAT, offsetof(gw_debug_line, from)},
        {1, 3, GL_FLOAT, offsetof(gw_debug_line, to)},
        {2, 1, GL_UNSIGNED_INT, offsetof(gw_debug_line, color)},
    };
    static const attribute overlay[] = {
        {0, 3, GL_FLOAT, offsetof(struct reach_triangle, corners[0])},
        {1, 3, GL_FLOAT, offsetof(struct reach_triangle, corners[1])},
        {2, 3, GL_FLOAT, offsetof(struct reach_triangle, corners[2])},
        {3, 1, GL_UNSIGNED_INT, offsetof(struct reach_triangle, color)},
    };
    geometry_instance_layout(&painter->overlay, overlay, 4, sizeof(struct reach_triangle));
    geometry_instance_layout(&painter->mesh, layout, 3, sizeof(gw_debug_line));
    program_source source = {.vertex = {"sandbox/line.vert"}, .fragment = {"sandbox/line.frag"}};
    painter->program = program_create(&source, error);
    source.vertex[0] = "sandbox/overlay.vert";
    painter->overlay_program = painter->program ? program_create(&source, error) : 0;
    return painter->overlay_program != 0;
}

void lines_destroy(line_painter *painter)
{
    geometry_destroy(&painter->mesh);
    geometry_destroy(&painter->overlay);
    glDeleteProgram(painter->program);
    glDeleteProgram(painter->overlay_program);
}

void lines_draw(line_painter *painter, const render_frame *frame, const gw_debug_line *lines,
                uint32_t count, float width)
{
    if (count == 0) {
        return;
    }
    float pixels = fmaxf(width * (float)frame->height, 1);
    frame_use_program(frame, painter->program);
    uniform_vec2(painter->program, "u_half_width", pixels / (float)frame->width,
                 pixels / (float)frame->height);
    geometry_upload_instances(&painter->mesh, lines, count * sizeof *lines);
    for (int hidden = 1; hidden >= 0; hidden--) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        uniform_float(painter->program, "u_opacity", hidden ? 0.1f : 1);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    }
}

void lines_draw_overlay(line_painter *painter, const render_frame *frame,
                        const struct reach_triangle *triangles, uint32_t count)
{
    if (count == 0) {
        return;
    }
    frame_use_program(frame, painter->overlay_program);
    geometry_upload_instances(&painter->overlay, triangles, count * sizeof *triangles);
    for (int hidden = 1; hidden >= 0; hidden--) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        uniform_float(painter->overlay_program, "u_opacity", hidden ? 0.12f : 0.75f);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, (GLsizei)count);
    }
}

static gw_result debug_lines(gw_world *world, debug_view view, gw_debug_line *lines,
                             uint32_t capacity, uint32_t *count)
{
    switch (view) {
    case DEBUG_FIRE:
        return gw_fire_debug_lines(gw_world_fire(world), lines, capacity, count, NULL);
    case DEBUG_LIGHTNING:
        return gw_lightning_debug_lines(gw_world_lightning(world), lines, capacity, count, NULL);
    case DEBUG_JUMP:
        return gw_jump_debug_lines(gw_world_jump(world), lines, capacity, count, NULL);
    case DEBUG_HOLE:
        return gw_hole_debug_lines(gw_world_hole(world), lines, capacity, count, NULL);
    default:
        return gw_grass_debug_lines(gw_world_grass(world), lines, capacity, count, NULL);
    }
}

void lines_draw_debug(line_painter *painter, const render_frame *frame, uint32_t views)
{
    for (uint32_t view = 1; view & DEBUG_ALL; view <<= 1) {
        uint32_t count = 0;
        if (!(views & view) || debug_lines(frame->world, view, NULL, 0, &count) != GW_OK) {
            continue;
        }
        gw_debug_line *lines = frame_scratch(frame, count * sizeof *lines);
        if (lines && debug_lines(frame->world, view, lines, count, &count) == GW_OK) {
            lines_draw(painter, frame, lines, count, 0.0016f);
        }
    }
}
