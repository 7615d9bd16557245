#include "grass/disc.h"

#include "base/error.h"
#include "grass/site.h"

/* How far above the tips or below the roots a centre may be. */
#define HEIGHT_SLACK 0.5f
/* The ground may rise or fall by this much a metre from the centre. */
#define GROUND_SLOPE 0.85f
/* Sight lines run this high, to pass over bumps. */
#define SIGHT_HEIGHT 0.3f
/* In cells of the scattering grid: no point of a full field is further from a tuft. */
#define WIDEST_GAP 1.25f

void gw_disc_begin(disc_walk *disc, const gw_grass_system *system, gw_vec3 center, float radius,
                   bool widens)
{
    disc->system = system;
    disc->center = center;
    disc->asked_radius = radius;
    disc->widens = widens;
    disc->next_slot = 0;
    disc->field = NULL;
    disc->has_eye = false;
}

static void enter_field(disc_walk *disc, grass_field *field)
{
    float least = disc->widens ? WIDEST_GAP / sqrtf(field->params.density) : 0.0f;
    disc->radius = max_f(disc->asked_radius, least);
    gw_box box = box_around(disc->center, disc->radius);
    box.min.y -= HEIGHT_SLACK + field->params.height;
    box.max.y += HEIGHT_SLACK;
    if (box_overlaps(box, field->bounds)) {
        disc->field = field;
        disc->moment = moment_now(disc->system, field);
        gw_chunks_begin(&disc->chunks, field, box, NULL, 0);
    }
}

static bool next_chunk(disc_walk *disc)
{
    uint32_t chunk;
    while (!disc->field || !gw_chunks_next(&disc->chunks, &chunk)) {
        disc->field = NULL;
        if (disc->next_slot == disc->system->fields.extent) {
            return false;
        }
        grass_field *field = field_at(disc->system, disc->next_slot++);
        if (field) {
            enter_field(disc, field);
        }
    }
    disc->block = chunk * CHUNK_BLOCKS;
    disc->has_sight = false;
    return true;
}

bool gw_disc_next(disc_walk *disc)
{
    for (;;) {
        if ((!disc->field || ++disc->block % CHUNK_BLOCKS == 0) && !next_chunk(disc)) {
            return false;
        }
        v3x4 offset = v3x4_sub(block_roots(disc->field, disc->block), v3x4_splat(disc->center));
        disc->offset = (level4){offset.x, offset.z};
        f4 distance_sq = level_dot(disc->offset, disc->offset);
        u4 within = f4_lt(distance_sq, f4_splat(disc->radius * disc->radius));
        if (!u4_lanes(within)) {
            continue;
        }
        float half = 0.5f * disc->field->params.height;
        f4 apart = f4_sub(f4_abs(f4_add(offset.y, f4_splat(half))), f4_splat(half + HEIGHT_SLACK));
        disc->distance = f4_sqrt(distance_sq);
        disc->inside = u4_and(within, f4_le(apart, times(disc->distance, GROUND_SLOPE)));
        if (u4_lanes(disc->inside)) {
            return true;
        }
    }
}

/* Above the centre, but never through what is over it. */
static gw_vec3 eye_over(const gw_space *space, gw_vec3 center)
{
    gw_vec3 low = v3(center.x, center.y + 2 * safe_margin(center), center.z);
    gw_vec3 high = v3(low.x, low.y + 2 * SIGHT_HEIGHT, low.z);
    gw_hit hit;
    gw_cast_ray(space, low, high, &hit);
    return v3_lerp(low, high, 0.5f * hit.fraction);
}

u4 gw_disc_in_sight(disc_walk *disc, u4 wanted)
{
    const gw_space *space = disc->system->space;
    if (!u4_lanes(wanted)) {
        return wanted;
    }
    if (!disc->has_eye) {
        disc->eye = eye_over(space, disc->center);
        disc->has_eye = true;
    }
    gw_vec3 lift = v3(0, min_f(SIGHT_HEIGHT, 0.9f * disc->field->params.height), 0);
    if (!disc->has_sight) {
        gw_box roots = gw_chunk_bounds(disc->field, disc->block / CHUNK_BLOCKS);
        gw_sight_prepare(&disc->sight, space, disc->eye,
                         (gw_box){v3_add(roots.min, lift), v3_add(roots.max, lift)});
        disc->has_sight = true;
    }
    v3x4 middles = v3x4_add(block_roots(disc->field, disc->block), v3x4_splat(lift));
    return gw_sight_reaches(&disc->sight, middles, wanted);
}

gw_result gw_disc_read(const gw_grass_system *system, gw_vec3 *center, float radius,
                       gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_vector(*center, "center", error));
    GW_TRY(gw_check_range(radius, 0, GW_MAX_GRASS_RADIUS, "radius", error));
    *center = gw_site_unburied(system->space, *center);
    return GW_OK;
}
