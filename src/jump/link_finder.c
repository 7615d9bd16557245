/*
 * Finds the few links that a region needs. The regions within reach are listed nearest first. Those
 * that a short walk reaches need no link, and each link that is found serves the regions a short
 * walk from its landing too. For every other region, seeded pairs of points are tried until one
 * flies: one point at a border of either region, and the other out beyond that border. All regions
 * are tried with one stage before any is tried with two.
 */
#include "jump/links.h"
#include "level/bvh.h"

#include <string.h>

/* A walk through this many regions counts as short. */
#define SHORT_WALK 2u
/* Pairs that are flown toward another island, and toward the same one for a shortcut. */
#define TRIES 24u
#define SHORTCUT_TRIES 4u
/* An island overhead that is under this area, in square metres, gets so many times the tries. */
#define LEDGE_AREA 10.0f
#define LEDGE_EFFORT 8u
/* Pairs that are drawn for each that is flown, at most. The first few flown are the best of many.
 */
#define DRAWS 6u
/* Two regions that face each other along more than this, in metres, get a link for each such
 * length. */
#define LINK_SPACING 16.0f
/* Work is counted in pairs that are drawn. These count as so many. */
#define LISTING_WORK 64u
#define PLACING_WORK 4u
#define FLIGHT_WORK 12u

static const gw_navmesh *navmesh_of(const link_finder *finder, const near_region *near)
{
    return finder->who.map->tiles[near->tile].navmesh;
}

static const nav_region *region_of(const link_finder *finder, const near_region *near)
{
    return &navmesh_of(finder, near)->regions[near->region];
}

static const nav_polygon *member_of(const link_finder *finder, const near_region *near, uint32_t i)
{
    const gw_navmesh *navmesh = navmesh_of(finder, near);
    return &navmesh->polygons[navmesh->members[region_of(finder, near)->first_member + i]];
}

static uint32_t member_count(const link_finder *finder, const near_region *near)
{
    const nav_region *region = region_of(finder, near);
    return region[1].first_member - region->first_member;
}

gw_box gw_link_window(const jump_table *table, const nav_region *region)
{
    float reach = gw_link_reach(table, table->body.stage_count);
    gw_box above = gw_link_bounds(table, v3(0, 0, 0), v3(0, reach, 0));
    gw_box window = box_grow(region->bounds, reach + 2 * table->body.radius);
    window.max.y += above.max.y - reach + MAX_NAVMESH_ERROR;
    window.min.y =
        region->bounds.min.y - table->body.max_drop - table->body.height - MAX_NAVMESH_ERROR;
    return window;
}

static bool comes_before(const nav_map *map, const near_region *a, const near_region *b)
{
    return a->gap != b->gap     ? a->gap < b->gap
           : a->tile != b->tile ? nav_tile_precedes(map, a->tile, b->tile)
                                : a->region < b->region;
}

static near_region *find_listed(link_finder *finder, uint32_t tile, uint32_t region)
{
    for (uint32_t i = 0; i < finder->near_count; i++) {
        if (finder->near[i].region == region && finder->near[i].tile == tile) {
            return &finder->near[i];
        }
    }
    return NULL;
}

static bool list_region_of(void *context, const gw_triangle *unused, uint32_t index)
{
    (void)unused;
    link_finder *finder = context;
    const gw_navmesh *navmesh = finder->who.map->tiles[finder->tile].navmesh;
    const nav_triangle *t = &navmesh->triangles[index];
    if (t->island == GW_NO_INDEX || navmesh->polygons[t->polygon].region == finder->last_region) {
        return true;
    }
    near_region added = {finder->tile, navmesh->polygons[t->polygon].region, 0, GW_NO_INDEX};
    finder->last_region = added.region;
    if (!(finder->table->body.walk_areas >> t->area & 1u) ||
        find_listed(finder, added.tile, added.region)) {
        return true;
    }
    added.gap = v3_length(
        box_gap(region_of(finder, &added)->bounds, region_of(finder, &finder->source)->bounds));
    uint32_t at = finder->near_count;
    while (at > 1 && comes_before(finder->who.map, &added, &finder->near[at - 1])) {
        at--;
    }
    finder->near_count = min_u(finder->near_count + 1, MAX_NEAR_REGIONS);
    if (at < MAX_NEAR_REGIONS) {
        memmove(&finder->near[at + 1], &finder->near[at],
                (finder->near_count - 1 - at) * sizeof added);
        finder->near[at] = added;
    }
    return true;
}

static void list_regions_in(void *context, uint32_t tile)
{
    link_finder *finder = context;
    finder->tile = tile;
    finder->last_region = GW_NO_INDEX;
    gw_bvh_overlap(finder->who.map->tiles[tile].navmesh->tree, finder->window, list_region_of,
                   finder);
}

/* Marks a listed region, and all that a short walk reaches from it, as needing no link. */
static void serve(link_finder *finder, near_region *near, uint32_t walk)
{
    if (!near || near->walk <= walk) {
        return;
    }
    near->walk = walk;
    const nav_tile *tiles = finder->who.map->tiles;
    const gw_navmesh *navmesh = navmesh_of(finder, near);
    for (uint32_t i = 0; walk < SHORT_WALK && i < member_count(finder, near); i++) {
        const nav_polygon *polygon = member_of(finder, near, i);
        for (uint32_t j = polygon->first_portal; j < polygon[1].first_portal; j++) {
            uint32_t beyond = navmesh->polygons[navmesh->portals[j].polygon].region;
            if (beyond != near->region) {
                serve(finder, find_listed(finder, near->tile, beyond), walk + 1);
            }
        }
        for (const nav_seam *seam =
                 nav_seams_of(&tiles[near->tile], (uint32_t)(polygon - navmesh->polygons));
             seam; seam = seam->next) {
            uint32_t beyond =
                tiles[seam->other_tile].navmesh->polygons[seam->portal.polygon].region;
            serve(finder, find_listed(finder, seam->other_tile, beyond), walk + 1);
        }
    }
}

/* A place near `point` in a polygon, some way in from its edge so that the body has room. */
static nav_spot place_within(link_finder *finder, uint32_t tile, const nav_polygon *polygon,
                             gw_vec3 point)
{
    const nav_map *map = finder->who.map;
    uint32_t index = (uint32_t)(polygon - map->tiles[tile].navmesh->polygons);
    gw_vec3 edge = gw_nav_spot_in(map, tile, index, point).position;
    float depth = random_unit(&finder->random);
    depth = finder->who.shape.radius * (0.4f + 5 * depth * depth);
    float share = min_f(depth / max_f(flat_distance(edge, polygon->centre), 1e-3f), 1);
    return gw_nav_spot_in(map, tile, index, v3_lerp(edge, polygon->centre, share));
}

/* One end of a pair before it is placed: a point in or near a polygon. */
typedef struct drawn_end {
    const nav_polygon *polygon;
    gw_vec3 point;
} drawn_end;

static float distance_to(gw_box box, gw_vec3 point)
{
    return v3_length(box_gap(box, (gw_box){point, point}));
}

static gw_vec3 clamped_to(gw_box box, gw_vec3 point)
{
    return v3_min(v3_max(point, box.min), box.max);
}

/* Draws a point on a border of `own`, and one in `other` out beyond it. */
static void draw_pair(link_finder *finder, const near_region *own, const near_region *other,
                      drawn_end *at_border, drawn_end *beyond)
{
    const gw_navmesh *navmesh = navmesh_of(finder, own);
    const nav_region *region = region_of(finder, own);
    gw_box far = region_of(finder, other)->bounds;
    uint32_t count = region[1].first_border - region->first_border;
    gw_vec3 outward = v3(0, 0, 0);
    at_border->polygon =
        member_of(finder, own, random_below(&finder->random, member_count(finder, own)));
    at_border->point = at_border->polygon->centre;
    float least = INFINITY;
    for (uint32_t i = 0; i < 2 && count; i++) {
        uint32_t border =
            navmesh->borders[region->first_border + random_below(&finder->random, count)];
        const nav_triangle *t = &navmesh->triangles[border / 3];
        gw_vec3 a = t->corners[border % 3];
        gw_vec3 along = v3_sub(t->corners[(border + 1) % 3], a);
        /* On a long border, the point is drawn from the stretch that faces the other region. */
        gw_vec3 point = v3_mad(a, along, random_unit(&finder->random));
        gw_vec3 facing = clamped_to(box_grow(far, 2), point);
        point =
            v3_mad(a, along, clamp_f(v3_dot(v3_sub(facing, a), along) / v3_length_sq(along), 0, 1));
        if (distance_to(far, point) < least) {
            least = distance_to(far, point);
            *at_border = (drawn_end){&navmesh->polygons[t->polygon], point};
            outward = v3_unit_or(v3(along.z, 0, -along.x), outward);
            outward = v3_dot(outward, v3_sub(t->corners[(border + 2) % 3], a)) > 0 ? v3_neg(outward)
                                                                                   : outward;
        }
    }
    /* A jump up to this border has to start further back, the higher it goes. */
    float rise = own == &finder->source ? 0 : max_f(at_border->point.y - far.max.y, 0);
    float out = random_range(&finder->random, 0.8f, 4) + 0.4f * rise;
    gw_vec3 target = v3_mad(at_border->point, outward, out);
    beyond->polygon =
        member_of(finder, other, random_below(&finder->random, member_count(finder, other)));
    for (uint32_t i = 0; i < 3; i++) {
        const nav_polygon *rival =
            member_of(finder, other, random_below(&finder->random, member_count(finder, other)));
        if (distance_to(rival->bounds, target) < distance_to(beyond->polygon->bounds, target)) {
            beyond->polygon = rival;
        }
    }
    beyond->point = clamped_to(beyond->polygon->bounds, target);
}

/* Whether a link from about here to the region has been found, among those from `first` on. */
static bool is_near_link(const region_links *found, uint32_t first, gw_vec3 from)
{
    for (uint32_t i = first; i < found->count; i++) {
        if (v3_distance(found->links[i].from, from) < LINK_SPACING / 2) {
            return true;
        }
    }
    return false;
}

static bool has_floor(const walker *who, footing *place)
{
    return gw_find_floor(who, place) || !who->needs_floor;
}

/* Draws pairs, and flies the shortest that is within reach. */
static void try_pair(link_finder *finder, const near_region *target, uint32_t stage_count,
                     uint32_t draws, uint32_t first_link)
{
    drawn_end best[2] = {{0}};
    float least = INFINITY;
    for (uint32_t i = 0; i < DRAWS && (i < draws || least == INFINITY); i++) {
        drawn_end ends[2];
        uint32_t side = random_below(&finder->random, 2);
        finder->found.work++;
        draw_pair(finder, side ? target : &finder->source, side ? &finder->source : target,
                  &ends[side], &ends[1 - side]);
        float length = v3_distance(ends[0].point, ends[1].point);
        if (length < least &&
            flat_distance(ends[0].point, ends[1].point) <=
                gw_link_reach(finder->table, stage_count) + 1 &&
            !is_near_link(&finder->found, first_link, ends[0].point)) {
            least = length;
            best[0] = ends[0];
            best[1] = ends[1];
        }
    }
    if (!best[0].polygon || !best[1].polygon) {
        return;
    }
    footing from =
        footing_on(place_within(finder, finder->source.tile, best[0].polygon, best[0].point));
    footing to = footing_on(place_within(finder, target->tile, best[1].polygon, best[1].point));
    finder->found.work += PLACING_WORK;
    if (flat_distance(from.spot.position, to.spot.position) >
            gw_link_reach(finder->table, stage_count) ||
        !has_floor(&finder->who, &from) || !has_floor(&finder->who, &to)) {
        return;
    }
    finder->found.work += FLIGHT_WORK * stage_count;
    if (gw_plan_stages(&finder->who, finder->table, stage_count, feet_on(&from), feet_on(&to))
            .stage_count) {
        finder->found.links[finder->found.count++] = (kept_link){
            feet_on(&from), feet_on(&to),     nav_triangle_at(finder->who.map, from.spot)->polygon,
            to.spot.tile,   to.spot.triangle, stage_count};
    }
}

static uint32_t island_in_tile(const link_finder *finder, const near_region *near)
{
    return navmesh_of(finder, near)->triangles[member_of(finder, near, 0)->first_triangle].island;
}

static void link_to_region(link_finder *finder, near_region *target, uint32_t stage_count)
{
    gw_box own = region_of(finder, &finder->source)->bounds;
    gw_box other = region_of(finder, target)->bounds;
    gw_vec3 gap = box_gap(own, other);
    gap.y = max_f(other.min.y - own.max.y - 1, 0);
    bool is_shortcut = target->tile == finder->source.tile &&
                       island_in_tile(finder, target) == island_in_tile(finder, &finder->source);
    if (v3_length(gap) > gw_link_reach(finder->table, stage_count) ||
        (is_shortcut && stage_count > 1) ||
        !(finder->table->stages[stage_count - 1].areas >> member_of(finder, target, 0)->area &
          1u)) {
        return;
    }
    gw_vec3 shared = v3_sub(v3_min(own.max, other.max), v3_max(own.min, other.min));
    uint32_t wanted = (uint32_t)clamp_f(max_f(shared.x, shared.z) / LINK_SPACING, 1, 8);
    /* A far region is mostly reached by way of a nearer one, or from one. */
    bool is_far = v3_length(gap) > gw_link_reach(finder->table, stage_count) / 2;
    uint32_t tries = is_shortcut ? SHORTCUT_TRIES : TRIES / (is_far ? 2 : 1) / stage_count;
    /* A ledge can be hard to hit, and be the only way up. */
    bool is_ledge =
        navmesh_of(finder, target)->island_areas[island_in_tile(finder, target)] < LEDGE_AREA;
    tries *= is_ledge && !is_shortcut && gap.y > v3_length(flattened(gap)) ? LEDGE_EFFORT : 1;
    uint32_t first = finder->found.count;
    uint32_t end = min_u(first + wanted, MAX_REGION_LINKS);
    for (uint32_t i = 0; i < wanted * tries && finder->found.count < end; i++) {
        try_pair(finder, target, stage_count, i < 3 ? DRAWS : 1, first);
    }
    if (finder->found.count > first) {
        serve(finder, target, 0);
    }
}

void gw_finder_begin(link_finder *finder, const gw_jump_system *system, const jump_table *table,
                     uint32_t tile, uint32_t region, uint64_t signature)
{
    *finder = (link_finder){.who = gw_walker_for(system, &table->body, 0),
                            .table = table,
                            .source = {tile, region, 0, GW_NO_INDEX},
                            .near_count = 1,
                            .stage_count = 1,
                            .found = {.signature = signature, .work = LISTING_WORK}};
    finder->near[0] = finder->source;
    finder->window = gw_link_window(table, region_of(finder, &finder->source));
    finder->random = random_seeded(
        mix_seed((uint32_t)navmesh_of(finder, &finder->source)->info.fingerprint, region));
    gw_nav_visit_tiles(&system->map, finder->window, list_regions_in, finder);
    serve(finder, &finder->near[0], 0);
}

void gw_finder_run(link_finder *finder, const gw_jump_system *system, uint32_t work)
{
    finder->who = gw_walker_for(system, &finder->table->body, 0);
    finder->who.solids.kinds = STATIC_KINDS;
    while (finder->stage_count <= finder->table->body.stage_count) {
        if (finder->found.work > work) {
            return;
        }
        near_region *target = &finder->near[finder->next];
        if (target->walk == GW_NO_INDEX) {
            link_to_region(finder, target, finder->stage_count);
        }
        finder->next = (finder->next + 1) % finder->near_count;
        finder->stage_count += finder->next == 0;
    }
    finder->found.is_found = 1;
}
