/* Props, targets, box-shaped parts and thrown bottles, built of shapes. */
#include "game/game.h"
#include "render/maths.h"
#include "render/noise.h"
#include "render/pass.h"

#include <groundwork/world.h>

/* A prop is drawn as a building once it is this wide and this tall, in metres. */
#define BUILDING_WIDTH 1.2f
#define BUILDING_HEIGHT 1.4f
#define LONGEST_POST 2.2f

static const gw_vec3 pine = {0.5f, 0.27f, 0.1f};
static const gw_vec3 oak = {0.24f, 0.12f, 0.055f};
static const gw_vec3 straw = {0.55f, 0.35f, 0.09f};
static const gw_vec3 paints[] = {
    {0.6f, 0.07f, 0.05f}, {0.04f, 0.3f, 0.34f}, {0.75f, 0.36f, 0.04f}, {0.12f, 0.14f, 0.42f}};
static const gw_vec3 plasters[] = {
    {0.75f, 0.66f, 0.5f}, {0.72f, 0.42f, 0.3f}, {0.45f, 0.58f, 0.58f}, {0.76f, 0.56f, 0.24f}};
static const gw_vec3 tiles[] = {
    {0.42f, 0.1f, 0.055f}, {0.06f, 0.22f, 0.24f}, {0.46f, 0.17f, 0.07f}, {0.13f, 0.13f, 0.22f}};

/* One thing, as it is being put together. */
typedef struct model_kit {
    const render_frame *frame;
    const struct scene_thing *thing;
    uint32_t index;
    gw_pose pose;
    float shade; /* Damage chars it. */
} model_kit;

static gw_vec3 one_of(const model_kit *kit, const gw_vec3 colors[4], uint32_t salt)
{
    return colors[(int)(4 * noise_hash(kit->index, salt))];
}

/* The scene's colour for it, or else a shade of `usual`. */
static gw_vec3 main_color(const model_kit *kit, gw_vec3 usual)
{
    if (kit->thing->color.x >= 0) {
        return kit->thing->color;
    }
    return from_glm(glms_vec3_scale(to_glm(usual), 0.8f + 0.35f * noise_hash(kit->index, 0)));
}

static versors to_versor(gw_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 ? glms_quat_identity()
                                            : glms_quat_init(q.x, q.y, q.z, q.w);
}

/* The shape's pose is in the thing's own frame. */
static void attach(const model_kit *kit, solid shape)
{
    versors turn = to_versor(kit->pose.rotation);
    versors both = glms_quat_mul(turn, to_versor(shape.pose.rotation));
    vec3s offset = glms_quat_rotatev(turn, to_glm(shape.pose.position));
    shape.pose = (gw_pose){from_glm(glms_vec3_add(to_glm(kit->pose.position), offset)),
                           {both.x, both.y, both.z, both.w}};
    shape.color = from_glm(glms_vec3_scale(to_glm(shape.color), kit->shade));
    shapes_add(kit->frame->shapes, &shape);
}

static void add_whole(const model_kit *kit, solid_kind kind, solid_finish finish, gw_vec3 usual)
{
    attach(kit, (solid){.kind = kind,
                        .size = kit->thing->size,
                        .color = main_color(kit, usual),
                        .finish = finish});
}

/* Walls and a roof that together fill the prop's own box. */
static void add_building(const model_kit *kit, solid_kind walls, solid_kind roof)
{
    gw_vec3 size = kit->thing->size;
    float rise = fminf(0.36f * size.y, 0.55f * size.x);
    attach(kit, (solid){.kind = walls,
                        .pose.position = {0, -rise / 2, 0},
                        .size = {0.9f * size.x, size.y - rise, 0.9f * size.z},
                        .color = main_color(kit, one_of(kit, plasters, 1)),
                        .finish = FINISH_HOUSE});
    attach(kit, (solid){.kind = roof,
                        .pose.position = {0, (size.y - rise) / 2, 0},
                        .size = {size.x, rise, size.z},
                        .color = one_of(kit, tiles, 2),
                        .finish = FINISH_TILED});
}

static void add_prop(const model_kit *kit)
{
    gw_vec3 size = kit->thing->size;
    bool large = fminf(size.x, size.z) >= BUILDING_WIDTH && size.y >= BUILDING_HEIGHT;
    uint32_t shape = kit->thing->shape;
    if (shape == SCENE_BOX && large) {
        add_building(kit, SOLID_BOX, SOLID_GABLE);
    } else if (shape == SCENE_BOX) {
        add_whole(kit, SOLID_BOX, FINISH_CRATE, pine);
    } else if (shape == SCENE_CYLINDER && large) {
        add_building(kit, SOLID_CYLINDER, SOLID_CONE);
    } else if (shape == SCENE_CYLINDER) {
        add_whole(kit, SOLID_CYLINDER, FINISH_BARREL, oak);
    } else {
        add_whole(kit, shape == SCENE_SPHERE ? SOLID_SPHERE : SOLID_CAPSULE, FINISH_STRIPED,
                  one_of(kit, paints, 1));
    }
}

/* A straw dummy with a shield on each side. It stands on a post when there is ground for one. */
static void add_dummy(const model_kit *kit, float radius)
{
    const float half_turn = sqrtf(0.5f);
    const solid body[] = {
        {SOLID_CAPSULE, .size = {0.44f, 0.8f, 0.32f}, .color = straw},
        {SOLID_SPHERE, {.position = {0, 0.55f, 0}}, {0.32f, 0.34f, 0.32f}, .color = straw},
        {SOLID_CONE, {.position = {0, 0.74f, 0}}, {0.56f, 0.2f, 0.56f}, .color = oak},
        {SOLID_CAPSULE,
         {{0, 0.24f, 0}, {0, 0, half_turn, half_turn}},
         {0.12f, 1.1f, 0.12f},
         .color = pine},
        {SOLID_CYLINDER,
         {.rotation = {half_turn, 0, 0, half_turn}},
         {0.42f, 0.36f, 0.42f},
         main_color(kit, paints[0]),
         .finish = FINISH_BULLSEYE},
    };
    const gw_target_params usual = GW_TARGET_PARAMS_DEFAULT;
    float scale = glm_clamp(radius / usual.radius, 0.05f, 2);
    for (size_t i = 0; i < sizeof body / sizeof *body; i++) {
        solid limb = body[i];
        limb.pose.position = from_glm(glms_vec3_scale(to_glm(limb.pose.position), scale));
        limb.size = from_glm(glms_vec3_scale(to_glm(limb.size), scale));
        attach(kit, limb);
    }
    gw_vec3 centre = kit->pose.position;
    gw_vec3 beneath = {centre.x, centre.y - LONGEST_POST, centre.z};
    gw_hit ground = {0};
    gw_space_raycast(gw_world_space(kit->frame->world), centre, beneath, &ground, NULL);
    if (ground.hit) {
        shapes_add_limb(kit->frame->shapes, centre, ground.position, 0.05f * scale, oak);
    }
}

/* A sphere or a capsule is a dummy, and the others are drawn as they are. One that is its owner's
 * shape is not. */
static void add_target(const model_kit *kit)
{
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    game_get_params(kit->frame->game, kit->index, &params);
    if (kit->thing->covers) {
        return;
    }
    gw_vec3 size = params.extent;
    if (params.shape == GW_TARGET_SPHERE || params.shape == GW_TARGET_CAPSULE) {
        add_dummy(kit,
                  params.shape == GW_TARGET_SPHERE ? params.radius : fminf(size.x, size.z) / 2);
        return;
    }
    if (params.shape == GW_TARGET_CYLINDER) {
        size.x = size.z = fminf(size.x, size.z);
    }
    attach(kit, (solid){.kind = params.shape == GW_TARGET_BOX ? SOLID_BOX : SOLID_CYLINDER,
                        .size = size,
                        .color = main_color(kit, paints[0]),
                        .finish = FINISH_STRIPED});
}

static void add_bottle(const render_frame *frame, const gw_bottle *bottle)
{
    vec3s at = to_glm(bottle->position);
    vec3s axis = {{sinf(11 * bottle->age), cosf(11 * bottle->age), 0}};
    const gw_vec3 glass = {0.05f, 0.25f, 0.1f}, flame = {1, 0.38f, 0.07f};
    gw_vec3 wick = from_glm(moved(at, axis, 0.26f));
    shapes_add_limb(frame->shapes, from_glm(moved(at, axis, -0.08f)), from_glm(at), 0.07f, glass);
    shapes_add_limb(frame->shapes, from_glm(at), wick, 0.03f, glass);
    shapes_add(frame->shapes,
               &(solid){SOLID_SPHERE, {.position = wick}, {0.15f, 0.2f, 0.15f}, flame, .glow = 9});
    frame_add_light(frame, from_glm(at), flame, 4);
}

static void prepare(void *self, const render_frame *frame)
{
    (void)self;
    const struct game *game = frame->game;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (!game->things[i].alive || game->part_models[i]) {
            continue;
        }
        model_kit kit = {frame, &game->scene->things[i], i, game_pose(game, i, frame->alpha),
                         0.45f + 0.55f / (1 + game->things[i].damage / 60)};
        shapes_set_state(frame->shapes, frame_burn(frame, i), frame_in_shaft(frame, i));
        if (kit.thing->kind == SCENE_PROP) {
            add_prop(&kit);
        } else if (kit.thing->kind == SCENE_TARGET) {
            add_target(&kit);
        } else if (kit.thing->kind == SCENE_PART) {
            add_whole(&kit, SOLID_BOX, FINISH_CRATE, oak);
        }
    }
    shapes_set_state(frame->shapes, (gw_vec3){0}, false);
    gw_bottle bottles[256];
    uint32_t count;
    if (gw_fire_draw_bottles(gw_world_fire(game->world), frame->alpha, bottles, 256, &count,
                             NULL) == GW_OK) {
        for (uint32_t i = 0; i < count; i++) {
            add_bottle(frame, &bottles[i]);
        }
    }
}

const render_pass things_pass = {.prepare = prepare};
