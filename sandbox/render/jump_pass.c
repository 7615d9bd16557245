/* Characters, the arcs that they fly, and the marks where they will land. */
#include "game/game.h"
#include "render/figure.h"
#include "render/list.h"
#include "render/maths.h"

#include <groundwork/world.h>
#include <stdlib.h>

#define ARC_SEGMENTS 40
#define FADE_SECONDS 0.45f /* Of an arc and its mark, after the landing. */
#define TURN_RATE 18.0f    /* How fast a figure's heading closes on its facing, a second. */
#define EASED_FIGURES 64u

static const gw_vec3 coats[] = {
    {0.015f, 0.42f, 0.44f}, {0.85f, 0.42f, 0.03f}, {0.3f, 0.12f, 0.6f}, {0.16f, 0.45f, 0.06f}};

/* One instance of shaders/sandbox/flight.glsl. */
typedef struct flight {
    gw_arc arc;
    gw_vec3 floor_normal;
    float elapsed; /* Past the duration once it has landed; negative for a preview. */
    float scale;
} flight;

typedef struct jump_painter {
    GLuint arc_program, mark_program;
    geometry mesh;
    growing_list flights;
    float headings[EASED_FIGURES];
    float time; /* Of the last frame. */
} jump_painter;

static bool create(void *memory, gw_error *error)
{
    jump_painter *self = memory;
    static const program_source arc = {.vertex = {"sandbox/flight.glsl", "sandbox/flight_arc.vert"},
                                       .fragment = {"sandbox/flight_arc.frag"}};
    static const program_source mark = {
        .vertex = {"sandbox/flight.glsl", "sandbox/flight_mark.vert"},
        .fragment = {"sandbox/flight_mark.frag"}};
    static const attribute layout[] = {{0, 3, GL_FLOAT, offsetof(flight, arc.from)},
                                       {1, 3, GL_FLOAT, offsetof(flight, arc.to)},
                                       {2, 1, GL_FLOAT, offsetof(flight, arc.duration)},
                                       {3, 1, GL_FLOAT, offsetof(flight, arc.gravity)},
                                       {4, 3, GL_FLOAT, offsetof(flight, floor_normal)},
                                       {5, 1, GL_FLOAT, offsetof(flight, elapsed)},
                                       {6, 1, GL_FLOAT, offsetof(flight, scale)}};
    geometry_instance_layout(&self->mesh, layout, sizeof layout / sizeof *layout, sizeof(flight));
    self->time = -1;
    self->arc_program = program_create(&arc, error);
    self->mark_program = self->arc_program ? program_create(&mark, error) : 0;
    return self->mark_program != 0;
}

static void destroy(void *memory)
{
    jump_painter *self = memory;
    glDeleteProgram(self->arc_program);
    glDeleteProgram(self->mark_program);
    geometry_destroy(&self->mesh);
    free(self->flights.items);
}

static void add_flight(jump_painter *self, const render_frame *frame, const gw_arc *arc,
                       float elapsed, float height)
{
    gw_vec3 to = arc->to;
    gw_hit floor = {0};
    gw_space_raycast(gw_world_space(frame->world), (gw_vec3){to.x, to.y + 0.1f, to.z},
                     (gw_vec3){to.x, to.y - 0.1f, to.z}, &floor, NULL);
    flight *added = list_extend(&self->flights, 1, sizeof *added);
    if (added) {
        gw_vec3 normal = floor.normal.y > 0.5f ? floor.normal : (gw_vec3){0, 1, 0};
        *added = (flight){*arc, normal, elapsed, height / 1.8f};
    }
}

/* The character that the camera is on is shown where a press would take it. */
static void add_flights(jump_painter *self, const render_frame *frame,
                        const gw_character_state *state)
{
    if (state->in_hole) {
        return;
    }
    if (state->airborne || (state->elapsed < FADE_SECONDS && state->arc.duration > 0)) {
        float flown = state->airborne ? 0 : state->arc.duration;
        add_flight(self, frame, &state->arc, flown + state->elapsed, state->height);
    }
    vec3s head = moved(to_glm(state->position), GLMS_YUP, 0.8f * state->height);
    gw_jump_plan plan;
    if (!state->airborne && glms_vec3_distance(head, to_glm(frame->view.target)) < 1 &&
        gw_character_preview(gw_world_jump(frame->world), state->character, &plan, NULL) == GW_OK &&
        plan.outcome != GW_JUMP_REFUSED) {
        add_flight(self, frame, &plan.arc, -1, state->height);
    }
}

/* A character turns at once, and its figure follows. After a cut or a rewind it does not lag. */
static float heading_of(jump_painter *self, const render_frame *frame, uint32_t index,
                        gw_vec3 facing)
{
    float heading = atan2f(facing.x, facing.z);
    float seconds = frame->time - self->time;
    if (index >= EASED_FIGURES) {
        return heading;
    }
    if (seconds >= 0 && seconds < 0.25f) {
        heading +=
            remainderf(self->headings[index] - heading, 2 * GLM_PIf) * expf(-TURN_RATE * seconds);
    }
    self->headings[index] = heading;
    return heading;
}

static void prepare(void *memory, const render_frame *frame)
{
    jump_painter *self = memory;
    const struct game *game = frame->game;
    self->flights.count = 0;
    for (uint32_t thing = 0, index = 0; thing < game->scene->thing_count; thing++) {
        gw_character_state state;
        if (game->scene->things[thing].kind != SCENE_CHARACTER) {
            continue;
        }
        gw_vec3 color = game->scene->things[thing].color;
        if (game->things[thing].alive &&
            gw_character_get_state(gw_world_jump(frame->world), game->things[thing].handle,
                                   frame->alpha, &state, NULL) == GW_OK) {
            shapes_set_state(frame->shapes, frame_burn(frame, thing), frame_in_shaft(frame, thing));
            figure_add(frame, &state, heading_of(self, frame, index, state.facing),
                       color.x >= 0 ? color : coats[index % (sizeof coats / sizeof *coats)]);
            add_flights(self, frame, &state);
        }
        index++;
    }
    shapes_set_state(frame->shapes, (gw_vec3){0}, false);
    self->time = frame->time;
    geometry_upload_instances(&self->mesh, self->flights.items,
                              self->flights.count * sizeof(flight));
}

static void draw_strips(const jump_painter *self, const render_frame *frame, GLuint program,
                        GLsizei segments)
{
    if (self->flights.count) {
        frame_use_program(frame, program);
        uniform_float(program, "u_segments", (float)segments);
        uniform_float(program, "u_fade_seconds", FADE_SECONDS);
        glBindVertexArray(self->mesh.array);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * segments + 2, (GLsizei)self->flights.count);
    }
}

static void draw_marks(void *memory, const render_frame *frame)
{
    const jump_painter *self = memory;
    draw_strips(self, frame, self->mark_program, 1);
}

static void draw_arcs(void *memory, const render_frame *frame)
{
    const jump_painter *self = memory;
    draw_strips(self, frame, self->arc_program, ARC_SEGMENTS);
}

const render_pass jump_pass = {.size = sizeof(jump_painter),
                               .create = create,
                               .destroy = destroy,
                               .prepare = prepare,
                               .draw_decals = draw_marks,
                               .draw_blended = draw_arcs};
