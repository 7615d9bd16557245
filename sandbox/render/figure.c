#include "render/figure.h"

#include "render/figure_pose.h"
#include "render/maths.h"

/* It is modelled this tall, facing +Z, and scaled to its character. Lengths are metres. */
#define MODEL_HEIGHT 1.8f
#define THIGH 0.33f
#define SHIN 0.31f
#define ANKLE 0.1f
#define UPPER_ARM 0.23f
#define FOREARM 0.22f
#define SCARF_LINKS 9

/* Beyond this many of its heights from the eye, small parts are left out. */
#define DETAIL_RANGE 25.0f

static const gw_vec3 ivory = {0.86f, 0.82f, 0.74f};
static const gw_vec3 slate = {0.03f, 0.045f, 0.08f};
static const gw_vec3 leather = {0.3f, 0.13f, 0.05f};
static const gw_vec3 scarlet = {0.8f, 0.04f, 0.03f};
static const gw_vec3 brass = {0.9f, 0.55f, 0.12f};
static const gw_vec3 lamplight = {0.35f, 0.95f, 1.0f};

/* A frame of the skeleton, in the figure's own space. */
typedef struct joint {
    vec3s at;
    versors turn;
} joint;

typedef struct puppet {
    shape_list *shapes;
    figure_pose pose;
    vec3s feet;
    versors heading;
    vec3s stretch; /* From the figure's space to the world's size, by axis. */
    float scale;
    gw_vec3 coat;
    float time;
    bool detailed;
} puppet;

static joint shifted(joint from, float x, float y, float z)
{
    from.at = glms_vec3_add(from.at, glms_quat_rotatev(from.turn, (vec3s){{x, y, z}}));
    return from;
}

static joint turned(joint from, float angle, vec3s axis)
{
    from.turn = glms_quat_mul(from.turn, glms_quatv(angle, axis));
    return from;
}

/* Tips its top forward, and so swings what hangs from it back. */
static joint pitched(joint from, float angle)
{
    return turned(from, angle, GLMS_XUP);
}

static vec3s in_world(const puppet *figure, joint of)
{
    vec3s sized = glms_vec3_mul(of.at, figure->stretch);
    return glms_vec3_add(figure->feet, glms_quat_rotatev(figure->heading, sized));
}

static void add_part(const puppet *figure, solid_kind kind, joint centre, vec3s size, gw_vec3 color,
                     float glow)
{
    versors turn = glms_quat_mul(figure->heading, centre.turn);
    shapes_add(figure->shapes, &(solid){.kind = kind,
                                        .pose = {from_glm(in_world(figure, centre)),
                                                 {turn.x, turn.y, turn.z, turn.w}},
                                        .size = from_glm(glms_vec3_mul(size, figure->stretch)),
                                        .color = color,
                                        .glow = glow});
}

static void add_blob(const puppet *figure, joint centre, float x, float y, float z, gw_vec3 color)
{
    /* The sandbox is lit for dusk, and a little light of its own keeps the hero readable. */
    add_part(figure, SOLID_SPHERE, centre, (vec3s){{x, y, z}}, color, 0.12f);
}

/* Returns its far end. */
static joint add_bone(const puppet *figure, joint from, float length, float radius, gw_vec3 color)
{
    joint to = shifted(from, 0, -length, 0);
    shapes_add_limb(figure->shapes, from_glm(in_world(figure, from)),
                    from_glm(in_world(figure, to)), radius * figure->scale, color);
    return to;
}

static void add_leg(const puppet *figure, joint hips, int side)
{
    joint hip = pitched(shifted(hips, side ? -0.11f : 0.11f, 0, 0), -figure->pose.thigh[side]);
    joint knee = pitched(add_bone(figure, hip, THIGH, 0.08f, slate), figure->pose.knee[side]);
    joint ankle = add_bone(figure, knee, SHIN, 0.068f, slate);
    add_blob(figure, shifted(ankle, 0, 0.07f, 0), 0.19f, 0.26f, 0.19f, ivory);
    joint sole = pitched(ankle, 0.5f * (figure->pose.thigh[side] - figure->pose.knee[side]));
    add_blob(figure, shifted(sole, 0, -0.02f, 0.06f), 0.19f, 0.17f, 0.33f, ivory);
}

static void add_arm(const puppet *figure, joint chest, int side)
{
    float out = side ? -1 : 1;
    joint shoulder = shifted(chest, 0.2f * out, 0.36f, 0);
    shoulder =
        turned(pitched(shoulder, -figure->pose.arm[side]), out * figure->pose.spread, GLMS_ZUP);
    joint elbow = add_bone(figure, shoulder, UPPER_ARM, 0.07f, figure->coat);
    joint wrist =
        add_bone(figure, pitched(elbow, -figure->pose.elbow[side]), FOREARM, 0.062f, figure->coat);
    add_blob(figure, shifted(wrist, 0, -0.04f, 0), 0.18f, 0.19f, 0.18f, ivory);
}

static void add_trunk(const puppet *figure, joint chest)
{
    add_blob(figure, shifted(chest, 0, 0.25f, 0), 0.45f, 0.56f, 0.38f, figure->coat);
    add_part(figure, SOLID_CONE, shifted(chest, 0, 0.24f, 0), (vec3s){{0.56f, 0.68f, 0.48f}},
             figure->coat, 0.12f);
    add_blob(figure, shifted(chest, 0, 0.47f, 0.01f), 0.47f, 0.17f, 0.45f, scarlet);
    if (figure->detailed) {
        add_part(figure, SOLID_CYLINDER, shifted(chest, 0, 0.1f, 0), (vec3s){{0.43f, 0.07f, 0.37f}},
                 leather, 0);
        add_blob(figure, shifted(chest, 0, 0.1f, 0.18f), 0.11f, 0.1f, 0.05f, brass);
        add_blob(figure, shifted(chest, 0, 0.24f, -0.21f), 0.33f, 0.34f, 0.22f, leather);
    }
}

static void add_head(const puppet *figure, joint neck)
{
    joint head = shifted(neck, 0, 0.25f, 0.01f);
    add_blob(figure, head, 0.6f, 0.53f, 0.56f, ivory);
    add_blob(figure, shifted(head, 0, -0.01f, 0.115f), 0.49f, 0.35f, 0.39f, slate);
    if (!figure->detailed) {
        return;
    }
    float open = fmodf(figure->time + 1, 3.7f) < 0.12f ? 0.2f : 1;
    for (int side = 0; side < 2; side++) {
        float out = side ? -1 : 1;
        add_part(figure, SOLID_SPHERE, shifted(head, 0.09f * out, 0, 0.283f),
                 (vec3s){{0.075f, 0.125f * open, 0.05f}}, lamplight, 3);
        add_blob(figure, shifted(head, 0.28f * out, -0.02f, 0), 0.11f, 0.21f, 0.21f, figure->coat);
        joint ear = pitched(shifted(head, 0.17f * out, 0.17f, -0.04f), -0.45f - figure->pose.lean);
        add_blob(figure, shifted(turned(ear, -0.35f * out, GLMS_ZUP), 0, 0.1f, 0), 0.12f, 0.34f,
                 0.09f, figure->coat);
    }
}

/* Two tails that hang at rest, and stream out and ripple at speed. */
static void add_scarf(const puppet *figure, joint knot, vec3s velocity)
{
    float pace = glm_clamp_zo(glms_vec3_norm(velocity) / 5);
    vec3s behind = glms_quat_rotatev(figure->heading, (vec3s){{0, -1, -0.3f}});
    vec3s flow = glms_vec3_normalize(moved(behind, velocity, -0.8f));
    vec3s aside = glms_quat_rotatev(figure->heading, GLMS_XUP);
    vec3s across = glms_vec3_cross(flow, aside);
    for (int tail = 0; tail < 2; tail++) {
        vec3s from = in_world(figure, shifted(knot, 0.07f * (float)tail, 0, 0));
        for (int link = 0; link < SCARF_LINKS - 3 * tail; link++) {
            float along = (float)link / SCARF_LINKS;
            float wave = 1.9f * (float)tail + 8 * along - 15 * figure->time;
            vec3s step = moved(flow, across, pace * (0.25f + 0.6f * along) * sinf(wave));
            step = glms_vec3_normalize(moved(step, aside, 0.3f * (float)tail - 0.1f));
            vec3s to = moved(from, step, (0.075f + 0.06f * pace) * figure->scale);
            shapes_add_limb(figure->shapes, from_glm(from), from_glm(to),
                            (0.06f - 0.03f * along) * figure->scale, scarlet);
            from = to;
        }
    }
}

static float leg_height(const figure_pose *pose, int side)
{
    return THIGH * cosf(pose->thigh[side]) + SHIN * cosf(pose->thigh[side] - pose->knee[side]) +
           ANKLE;
}

static joint hips_of(const figure_pose *pose, const gw_character_state *state)
{
    float planted = fmaxf(leg_height(pose, 0), leg_height(pose, 1)) + pose->bounce;
    /* In the air the legs draw up to the hips, instead of the hips sinking to the feet. */
    float afloat = state->airborne ? glm_smoothstep(0, 0.1f, state->elapsed) : 0;
    joint middle = {{{0, glm_lerp(planted, THIGH + SHIN + ANKLE, afloat) + 0.25f, 0}},
                    glms_quat_identity()};
    return shifted(pitched(middle, pose->flip), 0, -0.25f, 0);
}

void figure_add(const render_frame *frame, const gw_character_state *state, float heading,
                gw_vec3 coat)
{
    puppet figure = {.shapes = frame->shapes,
                     .pose = figure_pose_of(state, frame->time),
                     .feet = to_glm(state->position),
                     .heading = glms_quatv(heading, GLMS_YUP),
                     .scale = state->height / MODEL_HEIGHT,
                     .coat = coat,
                     .time = frame->time};
    float tall = 1 + figure.pose.stretch;
    float wide = 1 / sqrtf(tall);
    figure.stretch = glms_vec3_scale((vec3s){{wide, tall, wide}}, figure.scale);
    figure.detailed =
        glms_vec3_distance(figure.feet, to_glm(frame->view.eye)) < DETAIL_RANGE * state->height;

    joint hips = hips_of(&figure.pose, state);
    joint chest = turned(pitched(hips, figure.pose.lean), figure.pose.twist, GLMS_YUP);
    joint neck = turned(shifted(chest, 0, 0.52f, 0), figure.pose.glance, GLMS_YUP);
    for (int side = 0; side < 2; side++) {
        add_leg(&figure, hips, side);
        add_arm(&figure, chest, side);
    }
    add_trunk(&figure, chest);
    add_head(&figure, pitched(neck, figure.pose.nod));
    if (figure.detailed) {
        add_scarf(&figure, shifted(chest, -0.03f, 0.47f, -0.24f), to_glm(state->velocity));
    }
}
