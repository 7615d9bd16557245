/* The shaders, read back from real GL. */
#include "base/random.h"
#include "gpu.h"
#include "lawn.h"

static float worst_disagreement(GLuint program, const meadow *m, const gw_grass_view *view,
                                uint32_t level)
{
    uint32_t count, tufts = info_of(m).tuft_count;
    gw_vec3 *ours = vertices_of(m, view, 0.4f, level, &count);
    gpu_load_field(program, m, view, 0.4f, level);
    gw_vec3 *theirs = gpu_read_positions(count / tufts, tufts);
    float worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        float apart = v3_distance(ours[i], theirs[i]);
        expect(apart < 0.001f, "corner %u of tuft %u is %g m off", i % (count / tufts),
               i / (count / tufts), apart);
        worst = max_f(worst, apart);
    }
    free(ours);
    free(theirs);
    return worst;
}

static gw_grass_params varied_params(uint32_t round)
{
    gw_random random = random_seeded(round);
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = round % 2;
    params.density = 6;
    params.lod_distance = 2;
    params.draw_distance = 14;
    params.recovery_delay = params.regrow_delay = 0.5f;
    params.recovery_time = params.regrow_time = 2;
    params.damping = random_range(&random, 0.2f, 0.99f);
    params.height = random_range(&random, 0.4f, 1.5f);
    params.push_power = round % 4 < 2 ? 2 : random_range(&random, 0.5f, 4);
    params.normal.x = random_range(&random, -0.3f, 0.3f);
    params.planted_roots = random_below(&random, 2);
    params.sprite_trails = random_below(&random, 4) > 0;
    params.face_camera = random_below(&random, 2);
    return params;
}

TEST(the_shaders_and_the_c_function_agree_within_a_millimetre)
{
    const GLuint programs[] = {gpu_program("grass_blade"), gpu_program("grass_sprite")};
    float worst[2] = {0, 0};
    for (uint32_t round = 0; round < test_rounds(12, 200); round++) {
        placement at = placement_seeded(round / 2);
        gw_vec3 center = place_point(&at, v3(0, 0, 0));
        gw_grass_params params = varied_params(round);
        meadow m = {.tick_rate = 10};
        mesh_quad(&m.mesh, v3(-9, -0.7f, -9), v3(-9, -0.7f, 9), v3(9, 0.7f, 9), v3(9, 0.7f, -9));
        mesh_place(&m.mesh, &at);
        meadow_grow(&m, &params, center, 6);
        /* Long enough, in some rounds, for the low half of the clock to wrap. */
        let_pass(&m, round % 3 ? 1 : 1022);
        for (uint32_t i = 0; i < 108; i++) {
            disturb(&m, 1000 * round + i, center, 5);
            let_pass(&m, i < 90 ? 0.1f * (float)(i % 3 == 0) : 0.1f * (float)(i == 107));
        }
        gw_grass_view view = view_from(place_point(&at, v3(1, 2, -6)), center);
        for (uint32_t level = 0; level < GW_GRASS_LEVELS; level++) {
            float *far_or_near = &worst[v3_length(center) > 1000];
            *far_or_near =
                max_f(*far_or_near, worst_disagreement(programs[params.style], &m, &view, level));
        }
        worst_disagreement(programs[params.style], &m, NULL, 0);
        meadow_close(&m);
    }
    print_message("at most %.3f mm apart, and %.3f mm at 5 km\n", 1000 * worst[0], 1000 * worst[1]);
    glDeleteProgram(programs[0]);
    glDeleteProgram(programs[1]);
}

TEST(they_agree_on_a_part_that_moves_and_tilts)
{
    for (uint32_t round = 0; round < test_rounds(4, 40); round++) {
        gw_grass_params params = varied_params(round);
        GLuint program = gpu_program(params.style ? "grass_sprite" : "grass_blade");
        turf_slab slab = turf_slab_create(&params, 3);
        lawn l = lawn_open(NULL, NULL);
        gw_part_id part = add_turf_slab(&l, &slab, pose_of(v3(0, 0, 0), v3(0, 1, 0), 0));
        for (uint32_t tick = 0; tick < 40; tick++) {
            gw_pose pose = pose_of(v3(0.02f * (float)tick, 0, 0), v3(0.1f, 1, 0),
                                   (float)round + 0.03f * (float)tick);
            assert_ok(gw_part_set_pose(l.m.space, part, &pose, NULL));
            disturb(&l.m, 100 * round + tick, pose.position, 2);
            stride(&l.m, pose.position, pose.position);
        }
        gw_grass_view view = view_from(v3(1, 2, -5), v3(0, 0, 0));
        for (uint32_t level = 0; level < GW_GRASS_LEVELS; level++) {
            worst_disagreement(program, &l.m, &view, level);
        }
        lawn_close(&l);
        turf_slab_destroy(&slab);
        glDeleteProgram(program);
    }
}

TEST(the_soot_shader_covers_only_burnt_tufts)
{
    GLuint program = gpu_program("grass_soot");
    meadow m = flat_meadow(NULL, 2);
    assert_ok(gw_grass_cut(m.grass, v3(1, 0, 0), 0.5f, NULL));
    assert_ok(gw_grass_burn(m.grass, v3(-1, 0, 0), 0.5f, NULL));
    let_pass(&m, 1);
    gpu_load_field(program, &m, NULL, 1, 0);
    uint32_t count;
    gw_tuft *tufts = tufts_of(&m, &count);
    gw_vec3 *corners = gpu_read_positions(2, count);
    for (uint32_t i = 0; i < count; i++) {
        bool burnt = v3_distance(tufts[i].root, v3(-1, 0, 0)) < 0.5f;
        assert_int_equal(v3_distance(corners[2 * i], corners[2 * i + 1]) > 0, burnt);
    }
    free(tufts);
    free(corners);
    meadow_close(&m);
    glDeleteProgram(program);
}

/* An upright cylinder as wide as the walker, in pure red, made from vertex numbers. */
static const char body_vertex[] = "uniform vec4 u_body; out vec3 v_position;\n"
                                  "void main() {\n"
                                  "    float angle = float(gl_VertexID / 2) * GRASS_TURN / 32.0;\n"
                                  "    v_position = u_body.xyz + vec3(u_body.w * cos(angle), 0.1 + "
                                  "1.5 * float(gl_VertexID % 2),\n"
                                  "                                   u_body.w * sin(angle));\n"
                                  "    gl_Position = gw_project(v_position);\n"
                                  "}\n";
static const char body_fragment[] = "out vec4 o_color; void main() { o_color = vec4(1, 0, 0, 1); }";

/* From 45 degrees above, looking along +z at the origin. */
static gw_grass_view aim(GLuint program, bool parallel)
{
    const float r = 0.70710678f;
    const float view[16] = {-1, 0, 0, 0, 0, r, r, 0, 0, r, -r, 0, 0, 0, 0, 1};
    const float perspective[16] = {5, 0, 0, 0, 0, 5, 0, 0, 0, 0, -1.1f, -1, 0, 0, -2, 0};
    const float orthographic[16] = {0.6f, 0, 0, 0, 0, 0.6f, 0, 0, 0, 0, -0.05f, 0, 0, 0, 0, 1};
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_view"), 1, GL_FALSE, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_projection"), 1, GL_FALSE,
                       parallel ? orthographic : perspective);
    glUniform3f(glGetUniformLocation(program, "u_camera"), 0, 6, -6);
    return view_from(v3(0, 6, -6), v3(0, 0, 0));
}

typedef struct picture {
    uint8_t pixels[GPU_SIDE * GPU_SIDE][4];
} picture;

static void begin_picture(void)
{
    glEnable(GL_DEPTH_TEST);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void take(picture *shot)
{
    glReadPixels(0, 0, GPU_SIDE, GPU_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, shot->pixels);
}

/* With no texture bound it is an opaque black quad. */
static void draw_sprite(GLuint program, const meadow *m, bool parallel)
{
    gw_grass_view view = aim(program, parallel);
    gpu_load_field(program, m, &view, 1, 0);
    glDrawElementsInstanced(GL_TRIANGLES, 6, GL_UNSIGNED_INT, NULL, 1);
}

TEST(a_sprite_is_wholly_before_or_behind_a_walker)
{
    static picture sprite_alone, body_alone, both;
    GLuint sprites = gpu_program("grass_sprite");
    GLuint body = gpu_program_from(body_vertex, body_fragment);
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    params.height = 1.4f;
    uint32_t overlaps[2] = {0, 0};
    for (int i = 0; i < 4 * 24; i++) {
        gw_vec3 feet = v3(i & 1 ? 0.25f : 0, 0, 0.05f * (float)(i >> 2) - 0.575f);
        meadow m = {0};
        meadow_open(&m);
        assert_ok(gw_grass_plant(m.grass, &params, &(gw_vec3){0, 0, 0}, 1, &m.field, NULL));
        stride(&m, v3_sub(feet, v3(0, 0, i & 1 ? 0.05f : -0.05f)), feet);
        begin_picture();
        draw_sprite(sprites, &m, i & 2);
        take(&sprite_alone);
        begin_picture();
        aim(body, i & 2);
        glUniform4f(glGetUniformLocation(body, "u_body"), feet.x, 0, feet.z, WALKER_RADIUS);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 66);
        take(&body_alone);
        draw_sprite(sprites, &m, i & 2);
        take(&both);
        bool in_front = feet.z > 0;
        for (uint32_t k = 0; k < GPU_SIDE * GPU_SIDE; k++) {
            if (sprite_alone.pixels[k][2] == 0 && body_alone.pixels[k][2] == 0) {
                expect((both.pixels[k][0] == 0) == in_front, "case %d is sliced at pixel %u", i, k);
                overlaps[in_front]++;
            }
        }
        meadow_close(&m);
    }
    assert_true(overlaps[0] > 1000 && overlaps[1] > 1000);
    glDeleteProgram(sprites);
    glDeleteProgram(body);
}

/* The brightness, from 0 to 1 before the host's tone curve, at the middle of a white sprite. */
static double lit_sprite(GLuint program, gw_vec3 light, const uint8_t normal[4])
{
    static picture shot;
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    params.height_variation = 0;
    params.height = 1;
    params.light_follows = 0;
    params.light_position = light;
    params.light_color = v3(0.4f, 0.4f, 0.4f);
    params.shade_color = v3(0.1f, 0.1f, 0.1f);
    params.light_near = 20;
    params.light_far = 60;
    meadow m = {0};
    meadow_open(&m);
    assert_ok(gw_grass_plant(m.grass, &params, &(gw_vec3){0, -0.5f, 0}, 1, &m.field, NULL));
    glActiveTexture(GL_TEXTURE1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, normal);
    begin_picture();
    draw_sprite(program, &m, true);
    take(&shot);
    meadow_close(&m);
    const uint32_t middle = GPU_SIDE * (GPU_SIDE + 1) / 2;
    return -log(1 - pow(shot.pixels[middle][1] / 255.0, 2.2));
}

TEST(sprites_are_lit_in_two_colours_with_a_highlight)
{
    const uint8_t white[4] = {255, 255, 255, 255}, flat[4] = {128, 128, 255, 255},
                  up[4] = {128, 204, 229, 255};
    GLuint program = gpu_program("grass_sprite"), textures[2];
    glGenTextures(2, textures);
    for (GLuint i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white);
    }
    glUniform1i(glGetUniformLocation(program, "u_normal_map"), 1);
    glUniform1f(glGetUniformLocation(program, "u_sprite_has_color"), 1);
    glUniform3f(glGetUniformLocation(program, "u_ambient_color"), 1, 1, 1);
    assert_near(lit_sprite(program, v3(0, 10, 0), flat), 0.4, 0.01);
    assert_near(lit_sprite(program, v3(0, 40, 0), flat), 0.25, 0.01);
    assert_near(lit_sprite(program, v3(0, 70, 0), up), 0.1, 0.01);
    /* The normal's y is 0.6, so the highlight is 2 x 0.6^2 of the light. */
    assert_near(lit_sprite(program, v3(0, 10, 0), up), 0.4 * 1.72, 0.015);
    assert_near(lit_sprite(program, v3(0, -10, 0), up), 0.4, 0.01);
    glDeleteTextures(2, textures);
    glDeleteProgram(program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shaders_and_the_c_function_agree_within_a_millimetre),
        cmocka_unit_test(they_agree_on_a_part_that_moves_and_tilts),
        cmocka_unit_test(the_soot_shader_covers_only_burnt_tufts),
        cmocka_unit_test(a_sprite_is_wholly_before_or_behind_a_walker),
        cmocka_unit_test(sprites_are_lit_in_two_colours_with_a_highlight),
    };
    return cmocka_run_group_tests(tests, gpu_open, gpu_close);
}
