/* Flames that stand on a movable part go where it goes. */
#include "fire/system.h"

/* Asks the static level alone: the flame's own part may have swept through where it was. */
static bool is_scraped_off(const gw_space *space, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit;
    return space->level &&
           (gw_level_raycast(space->level, from, to, &hit, NULL) != GW_OK || hit.hit);
}

static void follow_part(gw_fire_system *system, fire_page *page, flame_record *flame)
{
    fire_waypoint *rider = &page->waypoints[flame->waypoint];
    const gw_pose *pose = space_part_pose(system->space, flame->part);
    rider[RIDER_BEFORE].point = flame->position;
    if (!pose) {
        gw_quench(system, page, flame);
        return;
    }
    gw_vec3 place = pose_to_world(pose, rider[RIDER_PLACE].point);
    if (v3_distance_sq(place, flame->position) > 0.0f) {
        if (is_scraped_off(system->space, flame->position, place)) {
            gw_quench(system, page, flame);
            return;
        }
        fire_record *fire = fire_at(system, page->fire);
        gw_flame_grid_remove(system, page, flame);
        flame->position = place;
        gw_grid_insert(system, page, flame);
        fire->bounds = box_union(fire->bounds, (gw_box){place, place});
    }
    flame->normal = quat_rotate(pose->rotation, rider[RIDER_NORMAL].point);
}

void gw_follow_parts(gw_fire_system *system)
{
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (!id || !(fire_at(system, id)->flags & FIRE_RIDES)) {
            continue;
        }
        for (fire_page *page = page_or_end(system, fire_at(system, id)->first_page); page;
             page = page_or_end(system, page->next)) {
            for (uint32_t lane = 0; lane < page->flame_count; lane++) {
                flame_record *flame = &page->flames[lane];
                if (flame->part && flame->state != FLAME_DEAD) {
                    follow_part(system, page, flame);
                }
            }
        }
    }
}
