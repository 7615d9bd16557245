/* All that a frame's deformation depends on besides the tufts, for the shaders and for C alike. */
#include "base/error.h"
#include "base/maths.h"
#include "grass/draw.h"

#define TURN 6.283185307179586
/* How often blades flutter, a second. */
#define FLUTTER_RATE 0.55

float gw_sprite_reach(const gw_grass_params *params)
{
    float pushed = gw_pow(params->push, 1.0f / params->push_power);
    return max_f(pushed, params->press_radius) + fabsf(params->depth_bias) + 0.5f * params->width;
}

/* Worked out in double, so that it is as exact after a week, or 100 km out, as at the start. */
static float phase_of(double turns)
{
    return (float)(turns - floor(turns));
}

/* How far from the middle of the picture a walker is: less is more in view. */
static float off_axis(const gw_grass_view *view, gw_vec3 feet)
{
    if (!view) {
        return 0;
    }
    gw_vec3 forward = v3_unit_or(view->forward, v3(0, 0, 1));
    gw_vec3 offset = v3_sub(feet, view->eye);
    float depth = v3_dot(offset, forward);
    return v3_distance(offset, v3_scale(forward, max_f(depth, 0))) + 0.1f * fabsf(depth);
}

/* Of those that the last step had near the field, the ones most in view, best first. */
static void choose_walkers(const walker_list *list, const grass_field *field, const gw_pose *pose,
                           const gw_grass_view *view, float alpha, grass_uniforms *u)
{
    float scores[SPRITE_WALKERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        sprite_walker walker = {
            pose_to_local(pose, v3_lerp(list->at[i].from, list->at[i].to, alpha)),
            list->at[i].radius};
        float reach = u->reach + u->height + 2 * walker.radius;
        float score = off_axis(view, walker.feet);
        if (!box_overlaps(box_around(walker.feet, reach), field->layout->bounds) ||
            (count == SPRITE_WALKERS && score >= scores[count - 1])) {
            continue;
        }
        count = min_u(count + 1, SPRITE_WALKERS);
        uint32_t place = count - 1;
        for (; place > 0 && score < scores[place - 1]; place--) {
            scores[place] = scores[place - 1];
            u->walkers[place] = u->walkers[place - 1];
        }
        scores[place] = score;
        u->walkers[place] = walker;
    }
    u->walker_count = (float)count;
}

/* The horizontal direction of a view. For one that looks straight down, that of its top. */
static gw_vec3 depth_axis(const gw_grass_params *params, const gw_grass_view *view)
{
    if (!view || !params->face_camera) {
        return v3(0, 0, 1);
    }
    gw_vec3 top =
        v3_unit_or(v3(view->view_projection[1], 0, view->view_projection[9]), v3(0, 0, 1));
    return v3_unit_or(v3(view->forward.x, 0, view->forward.z), top);
}

static void fill_sprites(const gw_grass_system *system, const grass_field *field,
                         const gw_pose *pose, const gw_grass_view *view, float alpha,
                         grass_uniforms *u)
{
    const gw_grass_params *params = &field->params;
    gw_vec3 depth = depth_axis(params, view);
    u->depth_x = depth.x;
    u->depth_z = depth.z;
    u->reach = gw_sprite_reach(params);
    choose_walkers(&system->walkers[(system->tick + 1) % 2], field, pose, view, alpha, u);
    if (params->light_follows) {
        gw_vec3 middle = v3_lerp(field->layout->bounds.min, field->layout->bounds.max, 0.5f);
        u->light_position =
            v3_add(u->light_position, u->walker_count > 0 ? u->walkers[0].feet : middle);
    } else {
        u->light_position = pose_to_local(pose, u->light_position);
    }
}

void gw_uniforms_fill(const gw_grass_system *system, const grass_field *field,
                      const gw_grass_view *view, float alpha, grass_uniforms *uniforms)
{
    const gw_grass_params *params = &field->params;
    gw_pose pose;
    gw_field_drawn_pose(system, field, alpha, &pose);
    gw_grass_view local;
    if (view && field->part) {
        local = gw_view_on_part(view, &pose);
        view = &local;
    }
    double ticks = system->tick ? system->tick - 1 + (double)alpha : 0;
    double seconds = ticks / system->space->config.tick_rate;
    gw_vec3 origin = v3_lerp(field->layout->bounds.min, field->layout->bounds.max, 0.5f);
    gw_vec3 wind = v3(params->wind.x, 0, params->wind.z);
    gw_vec3 downwind = quat_unrotate(pose.rotation, v3_unit_or(wind, v3(0, 0, 0)));
    *uniforms = (grass_uniforms){
        .timing = gw_grass_timing(system, field, ticks),
        .eye = view ? view->eye : origin,
        .has_eye = view ? 1.0f : 0.0f,
        .origin_x = origin.x,
        .origin_z = origin.z,
        .lod_distance = lod_distance_in(field, view),
        .draw_distance = params->draw_distance,
        .height = params->height,
        .width = params->width,
        .sway = params->sway,
        .flutter_phase = phase_of(FLUTTER_RATE * seconds),
        .far_blades = (float)blades_at(params, GW_GRASS_LEVELS - 1),
        .blade_width = params->blade_width,
        .droop = params->droop / 360.0f,
        .gust = params->gust / 360.0f,
        .wind_x = downwind.x,
        .wind_z = downwind.z,
        .gusts_a_metre = 1.0f / params->gust_length,
        .gust_phase = phase_of(v3_length(wind) * seconds / params->gust_length),
        .depth_bias = params->depth_bias,
        .press_radius = params->press_radius,
        .flatten = params->flatten,
        .spread = params->spread,
        .push = params->push,
        .push_power = params->push_power,
        .flexibility = params->flexibility,
        .normal_x = params->normal.x,
        .normal_y = params->normal.y,
        .planted_roots = (float)params->planted_roots,
        .sprite_trails = (float)params->sprite_trails,
        .wave_phase = phase_of((10 * ((double)origin.x + origin.z) + 2 * seconds) / TURN),
        .root_color = params->root_color,
        .light_near = params->light_near,
        .tip_color = params->tip_color,
        .light_far = params->light_far,
        .dry_color = params->dry_color,
        .highlight_power = params->highlight_power,
        .light_position = params->light_position,
        .highlight_strength = params->highlight_strength,
        .light_color = params->light_color,
        .shade_color = params->shade_color,
        .flower_color = params->flower_color,
        .flowers = params->flowers,
        .pose_y = pose.position.y,
        .pose_z = pose.position.z,
        .rotation = pose.rotation,
    };
    uniforms->timing.pose_x = pose.position.x;
    if (params->style == GW_GRASS_SPRITE) {
        fill_sprites(system, field, &pose, view, alpha, uniforms);
    }
}

gw_result gw_grass_draw_uniforms(const gw_grass_system *system, gw_field_id field,
                                 const gw_grass_view *view, float alpha,
                                 gw_grass_uniforms *uniforms, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_view_check(view, error));
    GW_TRY(gw_check_range(alpha, 0, 1, "alpha", error));
    GW_REQUIRE(uniforms);
    grass_uniforms named;
    gw_uniforms_fill(system, found, view, alpha, &named);
    memcpy(uniforms, &named, sizeof named);
    return GW_OK;
}
