/* Pages of flames and waypoints, and the grid that finds flames by place. */
#include "fire/system.h"

#include <string.h>

#define LISTS_AT_ONCE 16u

/* The fire's last page, or a new one, with room for a flame and `waypoints` more. */
static fire_page *page_with_room(gw_fire_system *system, gw_fire_id id, uint32_t waypoints)
{
    fire_record *fire = fire_at(system, id);
    const fire_page *last = page_or_end(system, fire->last_page);
    if (last && last->flame_count < PAGE_FLAMES &&
        last->waypoint_count + waypoints <= PAGE_WAYPOINTS) {
        return edit_page(system, last);
    }
    uint32_t handle;
    if (gw_pool_add(&system->pages, NULL, &handle, NULL) != GW_OK) {
        fire->flags |= FIRE_STARVED;
        return NULL;
    }
    fire->last_page = slot_of(handle);
    *(last ? &edit_page(system, last)->next : &fire->first_page) = fire->last_page;
    fire_page *page = edit_page(system, page_at(system, fire->last_page));
    page->fire = id;
    page->serial = fire->pages_made++;
    page->next = GW_NO_INDEX;
    page->due = NEVER;
    page->first_flame = fire->flames;
    return page;
}

bool gw_store_route(gw_fire_system *system, gw_fire_id fire, const surface_step *step,
                    uint32_t *waypoint)
{
    const gw_pose *pose = step->part ? space_part_pose(system->space, step->part) : NULL;
    fire_page *page = page_with_room(system, fire, step->route_count + (pose ? RIDER_POINTS : 0));
    if (!page) {
        return false;
    }
    uint32_t first = fire_at(system, fire)->last_page * PAGE_WAYPOINTS;
    for (uint32_t i = 0; i < step->route_count; i++) {
        gw_vec3 point = pose ? pose_to_local(pose, step->route[i]) : step->route[i];
        page->waypoints[page->waypoint_count] =
            (fire_waypoint){point, step->part, *waypoint, WAYPOINT_AHEAD};
        *waypoint = first + page->waypoint_count++;
    }
    return true;
}

static void add_rider_points(gw_fire_system *system, fire_page *page, flame_record *flame)
{
    const gw_pose *pose = space_part_pose(system->space, flame->part);
    fire_waypoint *points = &page->waypoints[page->waypoint_count];
    points[RIDER_PLACE] = (fire_waypoint){pose_to_local(pose, flame->position), flame->part,
                                          flame_waypoint(system, page, flame), WAYPOINT_AHEAD};
    points[RIDER_NORMAL] = (fire_waypoint){.point = quat_unrotate(pose->rotation, flame->normal),
                                           .parent = GW_NO_INDEX};
    points[RIDER_BEFORE] = (fire_waypoint){.point = flame->position, .parent = GW_NO_INDEX};
    page->has_riders = 1;
    flame->waypoint = page->waypoint_count;
    page->waypoint_count += RIDER_POINTS;
}

flame_record *gw_store_flame(gw_fire_system *system, gw_fire_id id, const surface_step *step,
                             uint32_t lit, uint32_t out, float spread)
{
    fire_record *fire = fire_at(system, id);
    fire_page *page = edit_page(system, page_at(system, fire->last_page));
    flame_record *flame = &page->flames[page->flame_count++];
    *flame = (flame_record){.position = step->drawn,
                            .state = FLAME_WAITING,
                            .lit = lit,
                            .out = out,
                            .unhurried_out = out,
                            .normal = v3_add(step->normal, v3(0.0f, 0.0f, 0.0f)), /* No -0. */
                            .lift = v3_dot(step->normal, v3_sub(step->drawn, step->foot)) -
                                    safe_margin(step->foot),
                            .part = step->part,
                            .waypoint = page->waypoint_count - 1,
                            .parent = GW_NO_INDEX,
                            .spread = spread};
    if (flame->part) {
        add_rider_points(system, page, flame);
        fire->flags |= FIRE_RIDES;
    }
    gw_box place = {step->drawn, step->drawn};
    fire->bounds = fire->flames++ ? box_union(fire->bounds, place) : place;
    fire->waiting++;
    wake_by(system, page, lit);
    gw_flame_grid_insert(system, page, flame);
    return flame;
}

fire_page *gw_page_add_at(gw_fire_system *system, uint32_t slot)
{
    gw_pool_add_as(&system->pages, NULL, 1u << GW_SLOT_BITS | slot);
    return edit_page(system, page_at(system, slot));
}

void gw_free_page(gw_fire_system *system, uint32_t slot)
{
    const fire_page *page = page_at(system, slot);
    for (uint32_t lane = 0; lane < page->flame_count; lane++) {
        gw_flame_grid_remove(system, page, &page->flames[lane]);
    }
    system->page_edits[slot] = 1;
    gw_pool_remove(&system->pages, pool_id_at(&system->pages, slot));
}

const flame_record *gw_find_flame(const gw_fire_system *system, gw_fire_id fire, uint32_t index,
                                  const fire_page **found)
{
    for (const fire_page *page = page_or_end(system, fire_at(system, fire)->first_page); page;
         page = page_or_end(system, page->next)) {
        if (index - page->first_flame < page->flame_count) {
            *found = page;
            return &page->flames[index - page->first_flame];
        }
    }
    return NULL;
}

/* A parent is older than its child, so a freed page that was taken again cannot pass for one. */
uint32_t gw_waypoint_parent(const gw_fire_system *system, uint32_t waypoint)
{
    uint32_t parent = waypoint_at(system, waypoint)->parent;
    uint32_t slot = parent / PAGE_WAYPOINTS;
    if (slot == waypoint / PAGE_WAYPOINTS) {
        return parent < waypoint ? parent : GW_NO_INDEX;
    }
    if (slot >= system->pages.extent || !pool_id_at(&system->pages, slot)) {
        return GW_NO_INDEX;
    }
    const fire_page *own = page_at(system, waypoint / PAGE_WAYPOINTS);
    const fire_page *page = page_at(system, slot);
    bool older = page->fire == own->fire && page->serial < own->serial;
    return older && parent % PAGE_WAYPOINTS < page->waypoint_count ? parent : GW_NO_INDEX;
}

bool gw_waypoint_place(const gw_fire_system *system, uint32_t waypoint, gw_vec3 *place)
{
    const fire_waypoint *record = waypoint_at(system, waypoint);
    const gw_pose *pose = record->part ? space_part_pose(system->space, record->part) : NULL;
    *place = pose ? pose_to_world(pose, record->point) : record->point;
    return pose || !record->part;
}

bool gw_flame_spot(const gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   surface_spot *spot, uint32_t *waypoint)
{
    *spot = (surface_spot){.point = v3_mad(flame->position, flame->normal, SPOT_LIFT - flame->lift),
                           .normal = flame->normal,
                           .part = flame->part};
    /* On a part, the hover point is the waypoint before the flame's own. */
    *waypoint = flame_waypoint(system, page, flame) - (flame->part != 0);
    return gw_waypoint_place(system, *waypoint, &spot->hover) &&
           (!flame->part || space_part_pose(system->space, flame->part));
}

static uint32_t cell_of(float coordinate)
{
    return (uint32_t)floor_to_int(coordinate * (1.0f / GRID_CELL));
}

static uint32_t *column_at(const gw_fire_system *system, uint32_t x, uint32_t z)
{
    return &system->grid[z % GRID_SIDE * GRID_SIDE + x % GRID_SIDE];
}

void gw_flame_grid_insert(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    uint32_t *column = column_at(system, cell_of(flame->position.x), cell_of(flame->position.z));
    uint32_t entry = flame_number(system, page, flame);
    system->entries[entry] = (grid_entry){flame->position, *column};
    *column = entry;
}

void gw_flame_grid_remove(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    uint32_t *link = column_at(system, cell_of(flame->position.x), cell_of(flame->position.z));
    uint32_t entry = flame_number(system, page, flame);
    while (*link != entry) {
        link = &system->entries[*link].next;
    }
    *link = system->entries[entry].next;
}

static bool is_inside(gw_vec3 point, gw_box box)
{
    return box_overlaps_at_once((gw_box){point, point}, box);
}

/* The columns that a box covers, in a grid that wraps round after `side` of them. */
typedef struct column_range {
    uint32_t first_x, first_z, width, depth;
} column_range;

static column_range columns_under(gw_box box, uint32_t side)
{
    if (!(box.min.x <= box.max.x && box.min.z <= box.max.z)) {
        return (column_range){0};
    }
    uint32_t x = cell_of(box.min.x), z = cell_of(box.min.z);
    return (column_range){x, z, min_u(cell_of(box.max.x) - x + 1, side),
                          min_u(cell_of(box.max.z) - z + 1, side)};
}

/* The lists go forward together, so that their waits for memory overlap. False once it is stopped.
 */
static bool visit_lists(const gw_fire_system *system, uint32_t *lists, uint32_t count, gw_box box,
                        flame_visitor *visit, void *context)
{
    while (count) {
        uint32_t inside[LISTS_AT_ONCE];
        uint32_t found = 0, left = 0;
        for (uint32_t i = 0; i < count; i++) {
            const grid_entry *entry = &system->entries[lists[i]];
            inside[found] = lists[i];
            found += is_inside(entry->position, box);
            lists[left] = entry->next;
            left += entry->next != 0;
            prefetch(&system->entries[entry->next]);
        }
        count = left;
        for (uint32_t i = 0; i < found; i++) {
            const fire_page *page;
            const flame_record *flame = numbered_flame(system, inside[i], &page);
            if (!visit(context, page, flame)) {
                return false;
            }
        }
    }
    return true;
}

void gw_visit_flames(const gw_fire_system *system, gw_box box, flame_visitor *visit, void *context)
{
    column_range range = columns_under(box, GRID_SIDE);
    uint32_t lists[LISTS_AT_ONCE];
    uint32_t count = 0;
    for (uint32_t z = 0; z < range.depth; z++) {
        for (uint32_t x = 0; x < range.width; x++) {
            lists[count] = *column_at(system, range.first_x + x, range.first_z + z);
            count += lists[count] != 0;
            if (count == LISTS_AT_ONCE && !visit_lists(system, lists, count, box, visit, context)) {
                return;
            }
            count %= LISTS_AT_ONCE;
        }
    }
    visit_lists(system, lists, count, box, visit, context);
}

static uint32_t *own_column_at(const gw_fire_system *system, uint32_t x, uint32_t z)
{
    return &system->own_grid[z % OWN_GRID_SIDE * OWN_GRID_SIDE + x % OWN_GRID_SIDE];
}

void gw_sort_own_flames(gw_fire_system *system, gw_fire_id fire)
{
    memset(system->own_grid, 0, sizeof *system->own_grid * OWN_GRID_SIDE * OWN_GRID_SIDE);
    for (const fire_page *page = page_or_end(system, fire_at(system, fire)->first_page); page;
         page = page_or_end(system, page->next)) {
        for (uint32_t lane = 0; page->due != NEVER && lane < page->flame_count; lane++) {
            const flame_record *flame = &page->flames[lane];
            if (flame->state == FLAME_BURNING) {
                uint32_t *column =
                    own_column_at(system, cell_of(flame->position.x), cell_of(flame->position.z));
                system->own_next[flame_number(system, page, flame)] = *column;
                *column = flame_number(system, page, flame);
            }
        }
    }
}

void gw_visit_own_flames(const gw_fire_system *system, gw_box box, flame_visitor *visit,
                         void *context)
{
    column_range range = columns_under(box, OWN_GRID_SIDE);
    for (uint32_t z = 0; z < range.depth; z++) {
        for (uint32_t x = 0; x < range.width; x++) {
            for (uint32_t number = *own_column_at(system, range.first_x + x, range.first_z + z);
                 number; number = system->own_next[number]) {
                const fire_page *page;
                const flame_record *flame = numbered_flame(system, number, &page);
                if (is_inside(flame->position, box) && !visit(context, page, flame)) {
                    return;
                }
            }
        }
    }
}
