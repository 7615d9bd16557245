/* Smoke is a few puffs, each joined to the burst by a clear line. It reaches what a puff sees. */
#include "base/error.h"
#include "fire/side.h"
#include "fire/system.h"

#define LARGEST_SMOKE 100.0f
#define PUFFS 10u
/* The way round by a puff may be this much longer than the radius. */
#define BILLOW 1.25f

typedef struct smoke_cloud {
    gw_fire_system *system;
    gw_vec3 center;
    float radius;
    gw_vec3 puffs[PUFFS];
    float travelled[PUFFS];
} smoke_cloud;

static void blow_puff(smoke_cloud *cloud, uint32_t from, uint32_t to, gw_vec3 motion)
{
    fire_probe probe = {cloud->system->space, 0};
    probe_hit hit;
    gw_vec3 start = cloud->puffs[from];
    if (gw_probe_cast(&probe, start, v3_add(start, motion), &hit)) {
        motion = v3_scale(motion, 0.8f * hit.fraction);
    }
    cloud->puffs[to] = v3_add(start, motion);
    cloud->travelled[to] = cloud->travelled[from] + v3_length(motion);
}

/* It rises, then spreads: from the floor of a ledge it could not see the flames just below. */
static void billow(smoke_cloud *cloud)
{
    static const float ways[8][2] = {{1.0f, 0.0f},  {0.7f, 0.7f},   {0.0f, 1.0f},  {-0.7f, 0.7f},
                                     {-1.0f, 0.0f}, {-0.7f, -0.7f}, {0.0f, -1.0f}, {0.7f, -0.7f}};
    blow_puff(cloud, 0, 1, v3(0.0f, min_f(0.15f * cloud->radius, 0.75f), 0.0f));
    float spread = min_f(0.5f * cloud->radius, 5.0f);
    for (uint32_t i = 0; i < 8; i++) {
        blow_puff(cloud, 1, 2 + i, v3(ways[i][0] * spread, 0.0f, ways[i][1] * spread));
    }
}

static bool reaches(const smoke_cloud *cloud, gw_vec3 point)
{
    if (v3_distance(point, cloud->center) > cloud->radius) {
        return false;
    }
    for (uint32_t i = 0; i < PUFFS; i++) {
        if (cloud->travelled[i] + v3_distance(cloud->puffs[i], point) <= BILLOW * cloud->radius &&
            !gw_ray_is_blocked(cloud->system->space, cloud->puffs[i], point)) {
            return true;
        }
    }
    return false;
}

static bool smother_flame(void *context, fire_page *page, flame_record *flame)
{
    smoke_cloud *cloud = context;
    if (flame->state != FLAME_DEAD && reaches(cloud, flame->position)) {
        gw_quench(cloud->system, page, flame);
    }
    return true;
}

/* A spoke passes places where it lights no flame, so the ways are cut as well as the flames. */
static void smother_spreading(smoke_cloud *cloud, gw_fire_id id)
{
    gw_fire_system *system = cloud->system;
    fire_record *fire = fire_at(system, id);
    if (fire->phase == FIRE_QUEUED && !fire->flames && reaches(cloud, fire->start)) {
        gw_fire_stop_spreading(system, id);
    }
    if (fire->phase == FIRE_PLANNED && !fire->waiting) {
        return;
    }
    for (fire_page *page = page_or_end(system, fire->first_page); page;
         page = page_or_end(system, page->next)) {
        uint32_t first = page_slot(system, page) * PAGE_WAYPOINTS;
        for (uint32_t lane = 0; lane < page->waypoint_count; lane++) {
            gw_vec3 place;
            if (page->waypoints[lane].state != WAYPOINT_CUT &&
                gw_waypoint_place(system, first + lane, &place) && reaches(cloud, place)) {
                page->waypoints[lane].state = WAYPOINT_CUT;
                fire->flags |= FIRE_CUT;
            }
        }
    }
}

gw_result gw_fire_smoke(gw_fire_system *system, gw_vec3 position, float radius, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_check_range(radius, 0.0f, LARGEST_SMOKE, "radius", error));
    smoke_cloud cloud = {.system = system, .center = position, .radius = radius};
    if (!system->fires.count ||
        !gw_leave_surface(system->space, position, v3(0.0f, 0.0f, 0.0f), &cloud.puffs[0])) {
        return GW_OK;
    }
    billow(&cloud);
    gw_visit_flames(system, box_around(position, radius), smother_flame, &cloud);
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        if (pool_id_at(&system->fires, slot)) {
            smother_spreading(&cloud, pool_id_at(&system->fires, slot));
        }
    }
    return GW_OK;
}
