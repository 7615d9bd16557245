/* Instances of patches and smoke for the shaders. */
#include "base/error.h"
#include "base/random.h"
#include "fire/system.h"

/* Oil, wet, charred and glow. */
typedef struct patch_shares {
    float of[4];
} patch_shares;

/* From 1 down to 0 over the `seconds` before the tick `until`. */
static float fading(const gw_fire_system *system, uint32_t until, float seconds, float alpha)
{
    float ticks = until < system->tick ? 0.0f : (float)(until - system->tick) + 1.0f - alpha;
    return until ? min_f(ticks * system->space->tick_seconds / seconds, 1.0f) : 0.0f;
}

static patch_shares shares_of(const gw_fire_system *system, const surface_patch *patch, float alpha)
{
    const fire_page *page;
    bool burns =
        patch->flame && numbered_flame(system, patch->flame, &page)->state == FLAME_BURNING;
    return (patch_shares){{gw_liquid_share(system, patch->oil_until),
                           gw_liquid_share(system, patch->wet_until),
                           gw_patch_charred(system, patch),
                           burns ? 1.0f : fading(system, patch->hot_until, GLOW_SECONDS, alpha)}};
}

/* The shares of the patch nearest to a point of the spot's frame, a byte each, or 0 for none. */
static uint32_t packed_shares_at(const gw_fire_system *system, const surface_spot *spot,
                                 gw_vec3 point, float alpha)
{
    const surface_patch *nearest = NULL;
    float nearest_sq = 0.25f * SPOT_SPACING * SPOT_SPACING;
    spot_cursor cursor =
        gw_spots_in(&system->ground.index, spot->part, box_around(point, 0.5f * SPOT_SPACING));
    for (uint32_t slot; gw_spots_next(&cursor, &slot);) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        float distance_sq = v3_distance_sq(patch->spot.point, point);
        if (distance_sq < nearest_sq && patch->spot.part == spot->part &&
            v3_dot(patch->spot.normal, spot->normal) >= 0.5f) {
            nearest = patch;
            nearest_sq = distance_sq;
        }
    }
    patch_shares shares = nearest ? shares_of(system, nearest, alpha) : (patch_shares){{0}};
    uint32_t packed = 0;
    for (uint32_t i = 0; i < 4; i++) {
        packed |= (uint32_t)(255.0f * shares.of[i] + 0.5f) << 8 * i;
    }
    return packed;
}

static gw_patch patch_instance(const gw_fire_system *system, const surface_patch *patch,
                               float alpha)
{
    const surface_spot *local = &patch->spot;
    surface_spot spot = gw_spot_to_world(system->space, local);
    patch_shares shares = shares_of(system, patch, alpha);
    gw_vec3 tangent = spot_tangent(local->normal);
    gw_vec3 along = gw_spot_stride(local->normal, 0), across = gw_spot_stride(local->normal, 1);
    float sideways = v3_dot(across, v3_cross(local->normal, tangent));
    across = sideways < 0.0f ? v3_neg(across) : across;
    const gw_pose *pose = space_part_pose(system->space, local->part);
    gw_patch instance = {
        .position = spot.point,
        .oil = shares.of[0],
        .normal = spot.normal,
        .wet = shares.of[1],
        .tangent = pose ? quat_rotate(pose->rotation, tangent) : tangent,
        .charred = shares.of[2],
        .glow = shares.of[3],
        .steam = fading(system, patch->steam_until, STEAM_SECONDS, alpha),
        .random = mix_seed(system->space->config.seed, patch_slot(&system->ground, patch)),
        .spacing = {v3_length(along), fabsf(sideways)}};
    for (uint32_t way = 0; way < 4; way++) {
        instance.extent[way] = gw_patch_extent(patch, way);
    }
    for (int32_t i = 0; i < 8; i++) {
        int32_t square = i < 4 ? i : i + 1;
        int32_t column = square % 3 - 1, row = square / 3 - 1;
        gw_vec3 point = v3_mad(v3_mad(local->point, along, (float)column), across, (float)row);
        instance.around[i] = packed_shares_at(system, local, point, alpha);
    }
    return instance;
}

gw_result gw_fire_draw_patches(const gw_fire_system *system, float alpha, const gw_box *within,
                               gw_patch *patches, uint32_t capacity, uint32_t *count,
                               gw_error *error)
{
    GW_TRY(gw_check_draw(system, alpha, error));
    if (within) {
        GW_TRY(gw_check_box(within, "within", error));
    }
    uint32_t found = 0;
    for (uint32_t slot = 0; slot < system->ground.patches.extent; slot++) {
        const surface_patch *patch = patch_at(&system->ground, slot);
        if (!patch || !patch_has_ground(&system->ground, patch)) {
            continue;
        }
        gw_vec3 point = gw_spot_to_world(system->space, &patch->spot).point;
        if (within && !box_overlaps(*within, box_around(point, SPOT_SPACING))) {
            continue;
        }
        if (patches && found < capacity) {
            patches[found] = patch_instance(system, patch, alpha);
        }
        found++;
    }
    return gw_check_buffer(patches, capacity, found, count, error);
}

/* A puff that a wall has stopped short is drawn smaller. */
static gw_smoke_puff puff_instance(const gw_fire_system *system, const smoke_cloud *cloud,
                                   uint32_t puff, float alpha)
{
    float seconds = system->space->tick_seconds;
    float age = max_f((float)(system->tick - cloud->first_tick) - 1.0f + alpha, 0.0f) * seconds;
    float room = puff < 2 ? cloud->radius : v3_distance(cloud->puffs[puff], cloud->puffs[1]);
    return (gw_smoke_puff){
        .position = cloud->puffs[puff],
        .radius = clamp_f(room, 0.2f * cloud->radius, 0.5f * cloud->radius),
        .age = age,
        .remaining = max_f((float)(cloud->end_tick - cloud->first_tick) * seconds - age, 0.0f),
        .random = mix_seed(cloud->first_tick + (uint32_t)floor_to_int(cloud->center.x), puff)};
}

gw_result gw_fire_draw_smoke(const gw_fire_system *system, float alpha, gw_smoke_puff *puffs,
                             uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(gw_check_draw(system, alpha, error));
    uint32_t found = 0;
    for (const smoke_cloud *cloud = system->clouds; cloud < system->clouds + system->cloud_count;
         cloud++) {
        for (uint32_t puff = 0; cloud->is_drawn && puff < CLOUD_PUFFS; puff++, found++) {
            if (puffs && found < capacity) {
                puffs[found] = puff_instance(system, cloud, puff, alpha);
            }
        }
    }
    return gw_check_buffer(puffs, capacity, found, count, error);
}
