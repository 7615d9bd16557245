#include "meadow.h"

#include "base/random.h"
#include "grass/hooks.h"

void meadow_open(meadow *m)
{
    if (!m->mesh.count) {
        mesh_floor(&m->mesh, 20, 0);
    }
    gw_config config = GW_CONFIG_DEFAULT;
    m->tick_rate = m->tick_rate ? m->tick_rate : config.tick_rate;
    config.tick_rate = m->tick_rate;
    m->level = mesh_level(&m->mesh);
    assert_ok(gw_space_create(m->level, &config, m->allocator, &m->space, NULL));
    assert_ok(gw_grass_system_create(m->space, &m->grass, NULL));
}

void meadow_grow(meadow *m, const gw_grass_params *params, gw_vec3 center, float half)
{
    meadow_open(m);
    gw_box box = box_around(center, half);
    assert_ok(gw_grass_scatter(m->grass, params, &box, &m->field, NULL));
}

void meadow_close(meadow *m)
{
    gw_grass_system_destroy(m->grass);
    gw_space_destroy(m->space);
    gw_level_destroy(m->level);
    mesh_free(&m->mesh);
}

meadow flat_meadow(const gw_grass_params *params, float half)
{
    meadow m = {0};
    meadow_grow(&m, params, v3(0, 0, 0), half);
    return m;
}

gw_capsule body_at(gw_vec3 feet)
{
    return (gw_capsule){v3_add(feet, v3(0, WALKER_RADIUS, 0)), v3_add(feet, v3(0, 1.5f, 0)),
                        WALKER_RADIUS};
}

void stride(meadow *m, gw_vec3 from, gw_vec3 to)
{
    gw_capsule body = body_at(from);
    assert_ok(gw_grass_press(m->grass, &body, v3_sub(to, from), NULL));
    assert_ok(gw_grass_step(m->grass, NULL));
}

static uint32_t ticks_in(const meadow *m, float seconds)
{
    return (uint32_t)lroundf(seconds * (float)m->tick_rate);
}

void walk(meadow *m, gw_vec3 from, gw_vec3 to, float seconds)
{
    uint32_t ticks = ticks_in(m, seconds);
    for (uint32_t i = 0; i < ticks; i++) {
        stride(m, v3_lerp(from, to, (float)i / (float)ticks),
               v3_lerp(from, to, (float)(i + 1) / (float)ticks));
    }
}

void let_pass(meadow *m, float seconds)
{
    for (uint32_t i = ticks_in(m, seconds); i > 0; i--) {
        assert_ok(gw_grass_step(m->grass, NULL));
    }
}

gw_grass_sample sample_at(const meadow *m, gw_vec3 position)
{
    gw_grass_sample sample;
    assert_ok(gw_grass_sample_at(m->grass, position, 0, &sample, NULL));
    return sample;
}

gw_grass_info info_of(const meadow *m)
{
    gw_grass_info info;
    assert_ok(gw_grass_get_info(m->grass, m->field, &info, NULL));
    return info;
}

gw_tuft *tufts_of(const meadow *m, uint32_t *count)
{
    *count = info_of(m).tuft_count;
    gw_tuft *tufts = calloc(*count, sizeof *tufts);
    assert_ok(gw_grass_get_tufts(m->grass, m->field, NULL, tufts, *count, count, NULL));
    return tufts;
}

gw_vec3 *vertices_of(const meadow *m, const gw_grass_view *view, float alpha, uint32_t level,
                     uint32_t *count)
{
    assert_ok(
        gw_grass_draw_vertices(m->grass, m->field, view, alpha, level, NULL, NULL, 0, count, NULL));
    gw_vec3 *vertices = calloc(*count, sizeof *vertices);
    assert_ok(gw_grass_draw_vertices(m->grass, m->field, view, alpha, level, NULL, vertices, *count,
                                     count, NULL));
    return vertices;
}

uint8_t *snapshot_of(const meadow *m, size_t *size)
{
    gw_writer measure = {0};
    gw_grass_save(m->grass, &measure);
    gw_writer writer = {.buffer = malloc(measure.size), .capacity = measure.size};
    gw_grass_save(m->grass, &writer);
    *size = writer.size;
    return writer.buffer;
}

gw_grass_view view_from(gw_vec3 eye, gw_vec3 target)
{
    gw_vec3 forward = v3_unit_or(v3_sub(target, eye), v3(0, 0, 1));
    gw_vec3 right = v3_unit_or(v3_cross(forward, v3(0, 1, 0)), v3(1, 0, 0));
    const gw_vec3 rows[4] = {right, v3_cross(right, forward), forward, forward};
    gw_grass_view view = {.eye = eye, .forward = forward};
    for (uint32_t row = 0; row < 4; row++) {
        view.view_projection[row] = rows[row].x;
        view.view_projection[4 + row] = rows[row].y;
        view.view_projection[8 + row] = rows[row].z;
        view.view_projection[12 + row] = -v3_dot(rows[row], eye);
    }
    return view;
}

void disturb(meadow *m, uint32_t seed, gw_vec3 center, float half)
{
    gw_random random = random_seeded(seed);
    gw_vec3 at = center;
    at.x += random_range(&random, -half, half);
    at.z += random_range(&random, -half, half);
    float radius = random_range(&random, 0.2f, 1.2f);
    gw_capsule body = body_at(at);
    gw_box footprint = box_around(at, 0.5f * radius);
    float way = random_range(&random, 0, 6.28f);
    switch (random_below(&random, 12)) {
    case 0:
        assert_ok(gw_grass_blast(m->grass, at, 2 * radius, NULL));
        break;
    case 1:
        assert_ok(gw_grass_cut(m->grass, at, radius, NULL));
        break;
    case 2:
        assert_ok(gw_grass_burn(m->grass, at, radius, NULL));
        break;
    case 3:
        assert_ok(gw_grass_clear(m->grass, &footprint, NULL, NULL));
        break;
    case 4:
        assert_ok(gw_grass_regrow(m->grass, &footprint, NULL, NULL));
        break;
    case 5:
        gw_grass_take_disc(m->grass, at, 0.5f * radius);
        break;
    default:
        assert_ok(
            gw_grass_press(m->grass, &body, v3(radius * cosf(way), 0, radius * sinf(way)), NULL));
    }
}
