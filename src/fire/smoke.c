/* Smoke is a few puffs, each joined to the burst by a clear line. It reaches what a puff sees. */
#include "base/error.h"
#include "fire/system.h"

/* The way round by a puff may be this much longer than the radius. */
#define BILLOW 1.25f
/* How long a burst hangs in the air, in seconds. Bursts that are repeated this often leave no gap.
 */
#define BURST_SECONDS 0.25f
#define LONGEST_CLOUD 600.0f

typedef struct smothering {
    gw_fire_system *system;
    const smoke_cloud *cloud;
} smothering;

static void blow_puff(surface_probe *probe, smoke_cloud *cloud, uint32_t from, uint32_t to,
                      gw_vec3 motion)
{
    gw_slab_hit hit;
    gw_vec3 start = cloud->puffs[from];
    if (gw_probe_cast(probe, start, v3_add(start, motion), &hit)) {
        motion = v3_scale(motion, 0.8f * hit.fraction);
    }
    cloud->puffs[to] = v3_add(start, motion);
    cloud->travelled[to] = cloud->travelled[from] + v3_length(motion);
}

/* It rises, then spreads: from the floor of a ledge it could not see the flames just below. */
static void billow(surface_probe *probe, smoke_cloud *cloud)
{
    static const float ways[8][2] = {{1.0f, 0.0f},  {0.7f, 0.7f},   {0.0f, 1.0f},  {-0.7f, 0.7f},
                                     {-1.0f, 0.0f}, {-0.7f, -0.7f}, {0.0f, -1.0f}, {0.7f, -0.7f}};
    blow_puff(probe, cloud, 0, 1, v3(0.0f, min_f(0.15f * cloud->radius, 0.75f), 0.0f));
    float spread = min_f(0.5f * cloud->radius, 5.0f);
    for (uint32_t i = 0; i < 8; i++) {
        blow_puff(probe, cloud, 1, 2 + i, v3(ways[i][0] * spread, 0.0f, ways[i][1] * spread));
    }
}

static bool reaches(const gw_fire_system *system, const smoke_cloud *cloud, gw_vec3 point)
{
    if (v3_distance(point, cloud->center) > cloud->radius) {
        return false;
    }
    gw_query walls = flame_query(system->space);
    for (uint32_t i = 0; i < CLOUD_PUFFS; i++) {
        if (cloud->travelled[i] + v3_distance(cloud->puffs[i], point) <= BILLOW * cloud->radius &&
            !gw_query_ray_blocked(&walls, cloud->puffs[i], point)) {
            return true;
        }
    }
    return false;
}

bool gw_fire_in_smoke(const gw_fire_system *system, gw_vec3 point)
{
    for (uint32_t i = 0; i < system->cloud_count; i++) {
        if (reaches(system, &system->clouds[i], point)) {
            return true;
        }
    }
    return false;
}

static bool smother_flame(void *context, const fire_page *page, const flame_record *flame)
{
    smothering *smoke = context;
    if (flame->state != FLAME_DEAD && reaches(smoke->system, smoke->cloud, flame->position)) {
        fire_at(smoke->system, page->fire)->fizzle = GW_FIZZLE_SMOKE;
        gw_quench(smoke->system, page, flame);
    }
    return true;
}

static bool ends_in_smoke(const void *context, gw_vec3 from, gw_vec3 to)
{
    (void)from;
    const smothering *smoke = context;
    return reaches(smoke->system, smoke->cloud, to);
}

/* A spoke passes places where it lights no flame, so the routes are cut as well as the flames. */
static void smother(gw_fire_system *system, const smoke_cloud *cloud)
{
    smothering smoke = {system, cloud};
    gw_box bounds = box_around(cloud->center, cloud->radius);
    gw_visit_flames(system, bounds, smother_flame, &smoke);
    gw_cut_routes(system, bounds, ends_in_smoke, &smoke, GW_FIZZLE_SMOKE);
    for (uint32_t slot = 0; system->queued && slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        fire_record *fire = fire_at(system, id);
        if (id && fire->phase == FIRE_QUEUED && !fire->flames &&
            reaches(system, cloud, fire->start)) {
            fire->fizzle = GW_FIZZLE_SMOKE;
            gw_fire_stop_spreading(system, id);
        }
    }
}

void gw_clouds_step(gw_fire_system *system)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < system->cloud_count; i++) {
        const smoke_cloud *cloud = &system->clouds[i];
        if (system->fires.count) {
            smother(system, cloud);
        }
        if (cloud->end_tick > system->tick + 1) {
            system->clouds[kept++] = *cloud;
        }
    }
    system->cloud_count = kept;
}

/* The slot of a burst that `cloud` repeats, or a free one, or that of any burst for a drawn cloud.
 */
static uint32_t slot_for(const gw_fire_system *system, const smoke_cloud *cloud)
{
    uint32_t slot = system->cloud_count;
    bool displaces = cloud->is_drawn && slot == system->space->config.max_clouds;
    for (uint32_t i = 0; i < system->cloud_count; i++) {
        const smoke_cloud *other = &system->clouds[i];
        bool repeats = other->radius == cloud->radius &&
                       v3_distance_sq(other->center, cloud->center) == 0.0f && !cloud->is_drawn;
        slot = !other->is_drawn && (repeats || displaces) ? i : slot;
    }
    return slot;
}

static gw_result add_smoke(gw_fire_system *system, gw_vec3 position, float radius, float seconds,
                           bool is_drawn, gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_check_range(radius, 0.0f, LARGEST_SMOKE, "radius", error));
    smoke_cloud cloud = {.center = position,
                         .radius = radius,
                         .first_tick = system->tick,
                         .end_tick = tick_after(system, max_f(seconds, BURST_SECONDS)),
                         .is_drawn = is_drawn};
    uint32_t capacity = system->space->config.max_clouds;
    uint32_t slot = slot_for(system, &cloud);
    if (slot == capacity && is_drawn) {
        return gw_fail(error, GW_ERROR_FULL, "max_clouds", "is %u, and all are in use", capacity);
    }
    surface_probe probe = gw_probe(system->space);
    if (!gw_clear_point(&probe.query, position, v3(0.0f, 0.0f, 0.0f), &cloud.puffs[0])) {
        return is_drawn ? gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                                  "is wedged between surfaces, with no room for smoke")
                        : GW_OK;
    }
    billow(&probe, &cloud);
    smother(system, &cloud);
    /* A burst that finds no room has done its work, and does not hang. */
    if (slot < capacity) {
        system->clouds[slot] = cloud;
        system->cloud_count = max_u(system->cloud_count, slot + 1);
    }
    return GW_OK;
}

gw_result gw_fire_smoke(gw_fire_system *system, gw_vec3 position, float radius, gw_error *error)
{
    GW_REQUIRE(system);
    return add_smoke(system, position, radius, 0.0f, false, error);
}

gw_result gw_fire_smoke_cloud(gw_fire_system *system, gw_vec3 position, float radius,
                              float duration, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_range(duration, 0.0f, LONGEST_CLOUD, "duration", error));
    return add_smoke(system, position, radius, duration, true, error);
}
