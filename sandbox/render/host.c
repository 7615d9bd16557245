#include "render/host.h"

#include "game/game.h"
#include "render/noise.h"

#include <groundwork/burning.h>
#include <groundwork/world.h>
#include <stdlib.h>

enum {
    UNIT_SHADOW = 4,
    UNIT_GLOW,
    UNIT_DEPTH,
    UNIT_NOISE,
    UNIT_SCENE
};

bool host_create(struct frame_host *host, render_quality quality)
{
    int side = quality == QUALITY_FAST ? 1024 : 2048;
    if (!canvas_resize(&host->level_shadow, side, side, 0, GL_DEPTH_COMPONENT16) ||
        !canvas_resize(&host->shadow, side, side, 0, GL_DEPTH_COMPONENT16)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, host->shadow.depth);
    texture_set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    host->noise = noise_texture_create();
    return host->noise != 0;
}

void host_destroy(struct frame_host *host)
{
    canvas_destroy(&host->shadow);
    canvas_destroy(&host->level_shadow);
    canvas_destroy(&host->opaque);
    glDeleteTextures(1, &host->noise);
    glow_destroy(&host->glow);
    free(host->scratch.items);
}

/*
 * The map covers the ground around the camera's target, or the whole of a small level. It changes
 * size and place in large steps, so that the level's own shadows are seldom drawn again, and by
 * whole texels, so that they do not shimmer when they are.
 */
static void aim_sun(struct frame_host *host, const camera *view, vec3s middle, float radius)
{
    vec3s eye = to_glm(view->eye), centre = to_glm(view->target);
    float wanted = fmaxf(1.5f * glms_vec3_distance(eye, centre), 28);
    float reach = exp2f(ceilf(2 * log2f(wanted)) / 2);
    for (int axis = 0; axis < 3; axis++) {
        centre.raw[axis] -= remainderf(centre.raw[axis], reach / 6);
    }
    if (reach > radius) {
        reach = radius + 2;
        centre = middle;
    }
    host->cover = (shadow_cover){centre, reach, host->light.sun_direction};
    host->sun.view = view_along(glms_vec3_negate(to_glm(host->light.sun_direction)));

    float texel = 2 * reach / (float)host->shadow.width;
    vec3s at = glms_mat4_mulv3(host->sun.view, glms_vec3_sub(centre, eye), 0);
    vec3s in_world = glms_mat4_mulv3(host->sun.view, centre, 0);
    at.x -= fmodf(in_world.x, texel);
    at.y -= fmodf(in_world.y, texel);
    host->sun.projection = glms_ortho(at.x - reach, at.x + reach, at.y - reach, at.y + reach,
                                      -at.z - 5 * reach, -at.z + 3 * reach);
}

void host_aim(render_frame *frame, gw_box level)
{
    struct frame_host *host = frame->host;
    vec3s eye = to_glm(frame->view.eye);
    vec3s target = glms_vec3_sub(to_glm(frame->view.target), eye);
    vec3s low = to_glm(level.min), high = to_glm(level.max);
    vec3s middle = glms_vec3_center(low, high);
    float radius = glms_vec3_distance(low, high) / 2;

    float distance = glms_vec3_norm(target);
    float far = glms_vec3_distance(middle, eye) + radius + distance + 200;
    host->eye.view = view_along(target);
    host->eye.projection =
        glms_perspective(glm_rad(frame->view.fov), (float)frame->width / (float)frame->height,
                         0.08f + 0.002f * distance, far);
    glm_frustum_planes(glms_mat4_mul(host->eye.projection, host->eye.view).raw,
                       (vec4 *)frame->frustum);
    for (int i = 0; i < 6; i++) {
        frame->frustum[i][3] -= glm_vec3_dot(frame->frustum[i], eye.raw);
    }

    host->light = daylight_for(&frame->game->look);
    /* Thinner for a distant camera, so that what it looks at is never lost in it. */
    host->fog = frame->game->look.haze / (130 + 3 * distance);
    aim_sun(host, &frame->view, middle, radius);
}

static bool sees_ball(const render_frame *frame, gw_vec3 centre, float radius)
{
    vec3s at = to_glm(centre);
    return frame_sees(frame, (gw_box){from_glm(glms_vec3_subs(at, radius)),
                                      from_glm(glms_vec3_adds(at, radius))});
}

/* The colour that the scene gives the hole nearest a point, or black for the usual one. */
static void set_rim_color(const render_frame *frame, gw_vec3 point, float color[4])
{
    const struct game *game = frame->game;
    float nearest = INFINITY;
    vec3s found = GLMS_VEC3_ZERO;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].kind != SCENE_HOLE || !game->things[i].alive) {
            continue;
        }
        float distance =
            glms_vec3_distance(to_glm(game_pose(game, i, frame->alpha).position), to_glm(point));
        if (distance < nearest) {
            nearest = distance;
            found = to_glm(game->scene->things[i].color);
        }
    }
    glm_vec3_maxv(found.raw, GLM_VEC3_ZERO, color);
}

void host_find_holes(const render_frame *frame)
{
    struct frame_host *host = frame->host;
    const gw_hole_system *system = gw_world_hole(frame->world);
    uint32_t count = 0;
    host->cutout_count = 0;
    gw_hole_draw_cutouts(system, frame->alpha, NULL, 0, &count, NULL);
    gw_hole_cutout *holes = frame_scratch(frame, count * sizeof *holes);
    if (!holes || gw_hole_draw_cutouts(system, frame->alpha, holes, count, &count, NULL) != GW_OK) {
        return;
    }
    for (uint32_t i = 0; i < count && host->cutout_count < MAX_CUTOUTS; i++) {
        if (sees_ball(frame, holes[i].position, holes[i].radius + holes[i].band + 1)) {
            set_rim_color(frame, holes[i].position, host->cutout_colors[host->cutout_count]);
            host->cutouts[host->cutout_count++] = holes[i];
        }
    }
}

static void bind_unit(GLenum unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
}

void host_look_from(struct frame_host *host, bool from_sun)
{
    host->from_sun = from_sun;
    bind_unit(UNIT_SHADOW, GL_TEXTURE_2D, from_sun ? 0 : host->shadow.depth);
    bind_unit(UNIT_GLOW, GL_TEXTURE_3D, host->glow.texture);
    bind_unit(UNIT_DEPTH, GL_TEXTURE_2D, host->opaque.depth);
    bind_unit(UNIT_SCENE, GL_TEXTURE_2D, host->opaque.color);
    bind_unit(UNIT_NOISE, GL_TEXTURE_2D, host->noise);
}

static void uniform_mat4(GLuint program, const char *name, mat4s value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

static void set_shadow_uniforms(const render_frame *frame, GLuint program)
{
    const struct frame_host *host = frame->host;
    vec3s half = glms_vec3_broadcast(0.5f);
    mat4s to_texture = glms_scale(glms_translate_make(half), half);
    mat4s to_clip = glms_mat4_mul(host->sun.projection, host->sun.view);
    float texel = 1 / (float)host->shadow.width;
    uniform_int(program, "u_host_shadow", UNIT_SHADOW);
    uniform_mat4(program, "u_host_to_shadow", glms_mat4_mul(to_texture, to_clip));
    uniform_vec2(program, "u_host_texel", 2 * host->cover.reach * texel, texel);
    uniform_int(program, "u_host_shadow_taps", frame->quality == QUALITY_FAST ? 1 : 4);
}

static void set_glow_uniforms(const render_frame *frame, GLuint program)
{
    const glow_grid *glow = &frame->host->glow;
    vec3s cells = {{(float)glow->cells[0], (float)glow->cells[1], (float)glow->cells[2]}};
    vec3s corner = glms_vec3_sub(glow->corner, to_glm(frame->view.eye));
    uniform_int(program, "u_host_glow", UNIT_GLOW);
    uniform_vec4(program, "u_host_glow_corner", from_glm(corner), GLOW_CELL);
    uniform_vec3(program, "u_host_glow_extent", from_glm(glms_vec3_scale(cells, GLOW_CELL)));
}

void frame_use_program(const render_frame *frame, GLuint program)
{
    const struct frame_host *host = frame->host;
    const viewpoint *from = host->from_sun ? &host->sun : &host->eye;
    glUseProgram(program);
    uniform_mat4(program, "u_view", from->view);
    uniform_mat4(program, "u_projection", from->projection);
    uniform_vec3(program, "u_camera", frame->view.eye);
    uniform_float(program, "u_time", frame->time);
    uniform_vec3(program, "u_sun_direction", host->light.sun_direction);
    uniform_vec3(program, "u_sun_color", host->light.sun);
    uniform_vec3(program, "u_ambient_color", host->light.ambient);
    uniform_vec3(program, "u_host_bounce", host->light.bounce);
    uniform_vec3(program, "u_host_zenith", host->light.zenith);
    uniform_vec3(program, "u_host_haze", host->light.haze);
    uniform_vec3(program, "u_host_sun_haze", host->light.sun_haze);
    uniform_float(program, "u_host_fog", host->fog);
    uniform_int(program, "u_host_depth", UNIT_DEPTH);
    uniform_int(program, "u_host_scene", UNIT_SCENE);
    uniform_int(program, "u_host_mirror_steps", host->opaque.color ? 56 : 0);
    uniform_int(program, "u_host_noise", UNIT_NOISE);
    uniform_int(program, "u_hole_count", host->cutout_count);
    glUniform4fv(glGetUniformLocation(program, "u_holes"), 2 * host->cutout_count,
                 (const float *)host->cutouts);
    glUniform4fv(glGetUniformLocation(program, "u_hole_colors"), host->cutout_count,
                 (const float *)host->cutout_colors);
    set_shadow_uniforms(frame, program);
    set_glow_uniforms(frame, program);
}

void frame_add_light(const render_frame *frame, gw_vec3 position, gw_vec3 color, float radius)
{
    if (sees_ball(frame, position, radius)) {
        glow_add(&frame->host->glow, position, color, radius);
    }
}

bool frame_sees(const render_frame *frame, gw_box box)
{
    vec3s corners[2] = {to_glm(box.min), to_glm(box.max)};
    return glms_aabb_frustum(corners, (vec4s *)frame->frustum);
}

gw_vec3 frame_burn(const render_frame *frame, uint32_t thing)
{
    static const uint32_t kinds[SCENE_KIND_COUNT] = {[SCENE_PART] = GW_THING_PART,
                                                     [SCENE_CHARACTER] = GW_THING_CHARACTER,
                                                     [SCENE_TARGET] = GW_THING_TARGET,
                                                     [SCENE_PROP] = GW_THING_BODY};
    const struct game *game = frame->game;
    gw_burn_state state = {0};
    gw_thing named = {kinds[game->scene->things[thing].kind], game->things[thing].handle};
    gw_world_get_burn_state(frame->world, named, &state, NULL);
    return (gw_vec3){state.charred, state.glow, state.wet};
}

bool frame_in_shaft(const render_frame *frame, uint32_t thing)
{
    return game_phase_of(frame->game, thing) >= GW_BODY_TIPPING;
}

void *frame_scratch(const render_frame *frame, size_t bytes)
{
    frame->host->scratch.count = 0;
    return list_extend(&frame->host->scratch, bytes, 1);
}
