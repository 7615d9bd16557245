#include "grass/disc.h"

#include "base/error.h"
#include "grass/ground.h"

/* How far above the tips or below the roots a centre may be. */
#define HEIGHT_SLACK 0.5f
/* The ground may rise or fall by this much a metre from the centre. */
#define GROUND_SLOPE 0.85f
/* Sight lines run this high, to pass over bumps. */
#define SIGHT_HEIGHT 0.3f

void gw_disc_begin(disc_walk *disc, const gw_grass_system *system, gw_vec3 center, float radius,
                   bool widens)
{
    disc->system = system;
    disc->world_center = center;
    disc->obstacles = (gw_query){
        .space = system->space, .stops = GW_STOPS_SIGHT, .kinds = SURFACE_KINDS, .sealed = true};
    disc->asked_radius = radius;
    disc->widens = widens;
    gw_nearby_begin(&disc->fields, system, box_around(center, radius + HEIGHT_SLACK));
    disc->field = NULL;
    disc->blocks_left = 0;
    disc->is_measured = true;
    disc->has_eye = false;
}

static void enter_field(disc_walk *disc, grass_field *field)
{
    float least = disc->widens ? WIDEST_GAP / sqrtf(field->params.density) : 0.0f;
    disc->radius = max_f(disc->asked_radius, least);
    disc->pose = field_pose(disc->system, field);
    disc->center = disc->pose ? pose_to_local(disc->pose, disc->world_center) : disc->world_center;
    gw_box box = box_around(disc->center, disc->radius);
    box.min.y -= HEIGHT_SLACK + field->params.height;
    box.max.y += HEIGHT_SLACK;
    if (box_overlaps(box, field->layout->bounds)) {
        disc->field = field;
        disc->box = box_grow(box, safe_margin(disc->center));
        disc->has_shadows = false;
        disc->timing = timing_now(disc->system, field);
        gw_chunks_begin(&disc->chunks, field->layout, box, NULL, 0);
    }
}

/* It passes over those in the corners of the disc's box, or on another storey, without reading
 * their tufts. */
static bool next_chunk_in_radius(disc_walk *disc)
{
    gw_vec3 center = disc->center;
    while (gw_chunks_next(&disc->chunks, &disc->chunk)) {
        gw_box roots = gw_chunk_bounds(disc->field->layout, disc->chunk);
        gw_vec3 far = v3_max(v3_sub(roots.max, center), v3_sub(center, roots.min));
        float apart =
            max_f(roots.min.y - center.y, center.y - roots.max.y - disc->field->params.height) -
            HEIGHT_SLACK - 4 * safe_margin(center);
        if (gap_sq_from_above(roots, (gw_box){center, center}) <= disc->radius * disc->radius &&
            apart * fabsf(apart) <= GROUND_SLOPE * GROUND_SLOPE * (far.x * far.x + far.z * far.z)) {
            return true;
        }
    }
    return false;
}

bool gw_disc_next_chunk(disc_walk *disc)
{
    while (!disc->field || !next_chunk_in_radius(disc)) {
        disc->field = NULL;
        grass_field *field = gw_nearby_next(&disc->fields);
        if (!field) {
            return false;
        }
        enter_field(disc, field);
    }
    disc->is_measured = disc->has_sight = disc->is_in_plain_view = false;
    return true;
}

void gw_disc_measure(disc_walk *disc)
{
    const tuft_chunk *roots = &disc->field->layout->chunks[disc->chunk];
    const v3x4 center = v3x4_splat(disc->center);
    const f4 radius_sq = f4_splat(disc->radius * disc->radius);
    const f4 half = f4_splat(0.5f * disc->field->params.height);
    uint32_t blocks = 0;
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        xz4 offset = {f4_sub(f4_load(roots->x + BLOCK_TUFTS * block), center.x),
                      f4_sub(f4_load(roots->z + BLOCK_TUFTS * block), center.z)};
        f4 rise = f4_sub(f4_load(roots->y + BLOCK_TUFTS * block), center.y);
        f4 apart = f4_sub(f4_abs(f4_add(rise, half)), f4_add(half, f4_splat(HEIGHT_SLACK)));
        f4 distance_sq = xz_dot(offset, offset);
        f4 distance = f4_sqrt(distance_sq);
        u4 inside =
            u4_and(f4_lt(distance_sq, radius_sq), f4_le(apart, times(distance, GROUND_SLOPE)));
        disc->distances[block] = distance;
        disc->insides[block] = inside;
        blocks |= (uint32_t)(u4_lanes(inside) != 0) << block;
    }
    disc->blocks_left = blocks;
    disc->is_measured = true;
}

bool gw_disc_next(disc_walk *disc)
{
    while (!disc_next_block(disc)) {
        if (!gw_disc_next_chunk(disc)) {
            return false;
        }
    }
    return true;
}

/* Above the centre, but never through what is over it. */
static gw_vec3 eye_over(gw_query obstacles, gw_vec3 center)
{
    gw_vec3 low = v3(center.x, center.y + 2 * safe_margin(center), center.z);
    gw_vec3 high = v3(low.x, low.y + 2 * SIGHT_HEIGHT, low.z);
    gw_hit hit;
    obstacles.sealed = false;
    gw_query_ray(&obstacles, low, high, &hit, NULL);
    return v3_lerp(low, high, 0.5f * hit.fraction);
}

static v3x4 placed_by(const gw_pose *pose, v3x4 points)
{
    float placed[3][4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        gw_vec3 point = pose_to_world(pose, v3x4_lane(points, lane));
        placed[0][lane] = point.x;
        placed[1][lane] = point.y;
        placed[2][lane] = point.z;
    }
    return (v3x4){f4_load(placed[0]), f4_load(placed[1]), f4_load(placed[2])};
}

static gw_vec3 sight_lift(const disc_walk *disc)
{
    return v3(0, min_f(SIGHT_HEIGHT, 0.9f * disc->field->params.height), 0);
}

/* Where sight lines end, for the disc's roots in a box. */
static gw_box middles_of(const disc_walk *disc, gw_box roots)
{
    gw_box box = box_common(roots, disc->box);
    box = (gw_box){v3_add(box.min, sight_lift(disc)), v3_add(box.max, sight_lift(disc))};
    return disc->pose ? box_to_world(disc->pose, box) : box;
}

/* The chunks' own heights are far tighter than the disc's, and leave out the floor. */
static gw_box roots_in_disc(const disc_walk *disc)
{
    const gw_grass_layout *layout = disc->field->layout;
    gw_box roots =
        disc->chunks.listed_count ? gw_chunk_bounds(layout, disc->chunk) : layout->bounds;
    for (uint32_t i = 0; i < disc->chunks.listed_count; i++) {
        roots = box_union(roots, gw_chunk_bounds(layout, disc->chunks.listed[i]));
    }
    return roots;
}

static bool chunk_is_in_sight(disc_walk *disc)
{
    if (!disc->has_eye) {
        disc->eye = eye_over(disc->obstacles, disc->world_center);
        disc->has_eye = true;
    }
    if (!disc->has_shadows) {
        gw_sight_begin(&disc->sight, &disc->obstacles, disc->eye,
                       middles_of(disc, roots_in_disc(disc)));
        disc->has_shadows = true;
    }
    if (!disc->has_sight) {
        gw_sight_narrow(&disc->sight,
                        middles_of(disc, gw_chunk_bounds(disc->field->layout, disc->chunk)));
        disc->has_sight = true;
    }
    return sight_is_plain(&disc->sight);
}

u4 gw_disc_past_obstacles(disc_walk *disc, u4 wanted)
{
    disc->is_in_plain_view = chunk_is_in_sight(disc);
    if (disc->is_in_plain_view) {
        return wanted;
    }
    if (disc->sight.is_hidden) {
        disc->blocks_left = 0;
        return u4_splat(0);
    }
    v3x4 middles = v3x4_add(block_roots(disc->field, disc->block), v3x4_splat(sight_lift(disc)));
    return gw_sight_reaches(&disc->sight, disc->pose ? placed_by(disc->pose, middles) : middles,
                            wanted);
}

gw_result gw_disc_read(const gw_grass_system *system, gw_vec3 *center, float radius,
                       gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_vector(*center, "center", error));
    GW_TRY(gw_check_range(radius, 0, GW_MAX_GRASS_RADIUS, "radius", error));
    *center = gw_lift_onto_ground(system, *center);
    return GW_OK;
}
