#include "rig.h"

#include <string.h>

void rig_open(rig *scene, const gw_config *config)
{
    if (scene->mesh.count) {
        scene->level = mesh_level(&scene->mesh);
        scene->truth = oracle_create(&scene->mesh);
    }
    assert_ok(gw_space_create(scene->level, config, NULL, &scene->space, NULL));
    assert_ok(gw_lightning_system_create(scene->space, &scene->system, NULL));
}

void rig_close(rig *scene)
{
    gw_lightning_system_destroy(scene->system);
    gw_space_destroy(scene->space);
    if (scene->truth) {
        oracle_destroy(scene->truth);
    }
    gw_level_destroy(scene->level);
    mesh_free(&scene->mesh);
}

gw_target_id rig_target(const rig *scene, gw_vec3 position)
{
    gw_target_id target;
    assert_ok(gw_target_add(scene->space, NULL, position, &target, NULL));
    return target;
}

gw_bolt_id rig_bolt(const rig *scene, const gw_bolt_params *params, gw_vec3 from, gw_vec3 to)
{
    gw_bolt_id bolt;
    assert_ok(gw_lightning_bolt(scene->system, params, &(gw_bolt_end){from, 0},
                                &(gw_bolt_end){to, 0}, &bolt, NULL));
    return bolt;
}

uint32_t rig_step(const rig *scene, uint32_t ticks, uint32_t type, gw_event *events,
                  uint32_t capacity)
{
    uint32_t found = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(gw_lightning_step(scene->system, NULL));
        uint32_t count;
        const gw_event *all = gw_lightning_events(scene->system, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (all[i].type == type && found++ < capacity) {
                events[found - 1] = all[i];
            }
        }
    }
    return found;
}

static void find_trunk(shape *bolt)
{
    bolt->trunk = 1;
    while (bolt->trunk < bolt->count && bolt->points[bolt->trunk].index) {
        bolt->trunk++;
    }
}

void shape_make(shape *made, const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                gw_vec3 to, double time)
{
    assert_ok(gw_bolt_shape(space, params, from, to, time, made->points, GW_MAX_BOLT_POINTS,
                            &made->count, NULL));
    find_trunk(made);
}

void shape_draw(shape *drawn, const rig *scene, gw_bolt_id bolt, float alpha)
{
    assert_ok(gw_lightning_draw_shape(scene->system, bolt, alpha, drawn->points, GW_MAX_BOLT_POINTS,
                                      &drawn->count, NULL));
    find_trunk(drawn);
}

float shape_stretch(const shape *bolt)
{
    float length = 0;
    for (uint32_t i = 1; i < bolt->trunk; i++) {
        length += v3_distance(bolt->points[i - 1].position, bolt->points[i].position);
    }
    return length / v3_distance(bolt->points[0].position, bolt->points[bolt->trunk - 1].position);
}

float shape_difference(const shape *a, const shape *b)
{
    assert_int_equal(a->trunk, b->trunk);
    float furthest = 0;
    for (uint32_t i = 0; i < a->trunk; i++) {
        furthest = max_f(furthest, v3_distance(a->points[i].position, b->points[i].position));
    }
    return furthest;
}

uint32_t shape_crossings(const shape *bolt, const oracle *truth, float trim)
{
    uint32_t found = 0;
    gw_vec3 from = bolt->points[0].position;
    gw_vec3 to = bolt->points[bolt->trunk - 1].position;
    for (uint32_t i = 1; i < bolt->count; i++) {
        gw_vec3 a = bolt->points[i - 1].position;
        gw_vec3 b = bolt->points[i].position;
        float length = v3_distance(a, b);
        if (bolt->points[i].index && length > 2 * trim) {
            gw_vec3 start = v3_distance(a, from) <= trim ? v3_lerp(a, b, trim / length) : a;
            gw_vec3 end = v3_distance(b, to) <= trim ? v3_lerp(b, a, trim / length) : b;
            found += oracle_blocked(truth, start, end);
        }
    }
    return found;
}

gw_ray ends_in_sight(const oracle *truth, const surface_sampler *sampler, gw_random *random,
                     float low, float high)
{
    for (;;) {
        gw_vec3 ends[2];
        gw_vec3 normals[2];
        for (uint32_t i = 0; i < 2; i++) {
            ends[i] = sampler_point(sampler, random, &normals[i]);
            ends[i] = v3_mad(ends[i], normals[i], random_range(random, low, high));
        }
        gw_vec3 run = v3_sub(ends[1], ends[0]);
        float length = v3_length(run);
        bool off_surfaces = low > 0 || (fabsf(v3_dot(run, normals[0])) > 0.5f &&
                                        fabsf(v3_dot(run, normals[1])) > 0.5f);
        /* A line that passes within a crack's width of a triangle counts as blocked. */
        double graze = 5 * safe_margin(ends[0]);
        float trim = low > 0 ? 0 : 0.2f / length;
        float touch = low > 0 ? 0 : safe_margin(ends[0]) / length;
        if (length >= 5 && length <= 15 && off_surfaces &&
            !oracle_blocked(truth, v3_mad(ends[0], run, touch), v3_mad(ends[1], run, -touch)) &&
            oracle_distance(truth, v3_mad(ends[0], run, trim), v3_mad(ends[1], run, -trim),
                            graze) >= graze) {
            return (gw_ray){ends[0], ends[1]};
        }
    }
}

void randomise_params(const gw_param_table *table, void *params, gw_random *random)
{
    assert_ok(gw_params_init(table, params, table->size, NULL));
    for (uint32_t i = 0; i < table->count; i++) {
        const gw_param_info *info = &table->params[i];
        uint32_t choice = random_below(random, 6);
        double unit = random_unit(random);
        double shares[] = {0, 1, unit, unit * unit * unit * unit, unit * 1e-30};
        if (choice < 5) {
            double value = info->min + (info->max - info->min) * shares[choice];
            float real = (float)value;
            uint32_t whole = (uint32_t)fmax(value, 0);
            bool is_real = info->kind == GW_PARAM_FLOAT || info->kind == GW_PARAM_COLOR;
            memcpy((char *)params + info->offset, is_real ? (void *)&real : &whole, sizeof whole);
        }
    }
}
