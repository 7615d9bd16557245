/*
 * The ways of a flood that whole steps miss: low gaps, slots in walls and planks. Each search runs
 * only where an ordinary step has failed, and together they pass any way 0.1 m high and 0.3 m wide.
 */
#include "fire/flood.h"

/* Probes for an opening stand this far apart, in metres, and reach this many steps to each side. */
#define FEELER_SPACING 0.25f
#define FEELER_REACH 1.0f
#define MOST_FEELERS 16.0f
/* How far past the wall a probe goes, in steps. */
#define OPENING_DEPTH 0.4f
/* In steps: how far from a goal a plank may be, and how near to other places a narrow way's. */
#define PLANK_REACH 0.75f
#define NARROW_SPACING 0.5f
/* In steps: how near to the places before a wall the first one in its opening may be. */
#define MOUTH_SPACING 0.12f
/* In metres: a probe that gets this far past a wall is in an opening, and one this narrow is a slot. */
#define LEAST_DEPTH 0.1f
#define WIDEST_SLOT 0.7f

static gw_vec3 at_crawl_height(const attempt *trial, gw_vec3 on_ground)
{
    float rise = min_f(trial->plan->walker.rise, crawl_rise(on_ground));
    return v3_mad(on_ground, trial->parent->normal, rise);
}

/* The point of the ground under the parent's hover point, which unlike its spot is in the clear. */
static gw_vec3 underfoot(const plan_node *node)
{
    return v3_mad(node->hover, node->normal,
                  -v3_dot(node->normal, v3_sub(node->hover, node->spot)));
}

static void accept_narrow(attempt *trial)
{
    const plan_node *parent = trial->parent;
    gw_vec3 way = v3_sub(trial->step.foot, parent->spot);
    turn_to(trial,
            v3_unit_or(v3_mad(way, parent->normal, -v3_dot(way, parent->normal)), parent->heading));
    gw_flood_accept(trial, trial->step.foot, NODE_HEMMED | NODE_TURNED | NODE_NARROW);
}

/* Both points are on the ground. It makes no place within `spacing` steps of another. */
static bool crawl_between(attempt *trial, gw_vec3 near, gw_vec3 far, float spacing)
{
    bool passes = !gw_flood_is_taken(trial, far, trial->parent->normal, spacing) &&
                  gw_walk_under(&trial->plan->walker, &trial->stance, at_crawl_height(trial, near),
                                at_crawl_height(trial, far), &trial->step) &&
                  !gw_flood_is_taken(trial, trial->step.foot, trial->step.normal, spacing);
    if (passes) {
        accept_narrow(trial);
    }
    return passes;
}

void gw_flood_crawl(attempt *trial, gw_vec3 goal)
{
    gw_vec3 foot = underfoot(trial->parent);
gw_slab_hit hit;
/* Under a low roof every ordinary step meets that, so only a crawl finds the walls. */
if (!gw_probe_cast(&trial->plan->walker.probe, at_crawl_height(trial, foot), at_crawl_height(trial, goal), &hit)) {
crawl_between(trial, foot, goal, NARROW_SPACING);
} else if (is_upright_face(&hit)) {
note_wall(trial, &hit);
}
}

static bool is_free_plank(void *context, gw_vec3 foot, gw_vec3 normal)
{
    return is_ground(normal) && !gw_flood_is_taken(context, foot, normal, EDGE_SPACING);
}

void gw_flood_seek_plank(attempt *trial, gw_vec3 goal)
{
    surface_walker *walker = &trial->plan->walker;
    if (gw_walk_aside(walker, &trial->stance, goal, PLANK_REACH * walker->length, is_free_plank,
                      trial, &trial->step) &&
        is_free_plank(trial, trial->step.foot, trial->step.normal)) {
        gw_vec3 heading = trial->heading;
        accept_narrow(trial);
        turn_to(trial, heading);
    }
}

/* Whether the far side of the wall has a place already. Those before the wall do not count. */
static bool is_entered(attempt *trial, gw_vec3 near, gw_vec3 far)
{
    gw_vec3 inward = v3_unit_or(v3_sub(far, near), trial->parent->heading);
    return gw_flood_is_taken(trial, v3_mad(far, inward, 0.5f * trial->plan->walker.length),
                             trial->parent->normal, EDGE_SPACING);
}

/* Probes straight at the wall from beside the parent. Triangles that it has met stop most for free. */
static void feel_at(attempt *trial, occluder_cache *known, float wall_distance, gw_vec3 near, gw_vec3 far)
{
    surface_probe *probe = &trial->plan->walker.probe;
    gw_vec3 from = at_crawl_height(trial, near), to = at_crawl_height(trial, far);
    gw_slab_hit hit;
    if (gw_occluders_block(known, from, to) || is_entered(trial, near, far)) {
        return;
    }
    if (!gw_probe_cast(probe, from, to, &hit)) {
        crawl_between(trial, near, far, MOUTH_SPACING);
        return;
    }
    float length = v3_distance(from, to);
    float depth = hit.fraction * length - wall_distance;
    if (depth < LEAST_DEPTH || !is_upright_face(&hit)) {
        gw_occluders_add(known, probe->query.space, hit.thing, hit.triangle);
        return;
    }
    /* It has met the side of a slot that runs at a slant, if there is a wall on the other side too. */
    float share = (wall_distance + 0.8f * depth) / length;
    gw_vec3 inside = v3_lerp(from, to, share);
    gw_vec3 sideways = v3_mad(hit.normal, v3_sub(to, from), -v3_dot(hit.normal, v3_sub(to, from)) / (length * length));
    gw_vec3 across = v3_mad(inside, v3_unit_or(sideways, hit.normal), WIDEST_SLOT);
    if (v3_length_sq(sideways) > 0.25f && !probe_is_clear(probe, inside, across)) {
        crawl_between(trial, near, v3_lerp(near, far, share), MOUTH_SPACING);
    }
}

/* The same at the height of an ordinary step, which passes over a sill or rough ground. */
static void feel_over_sill(attempt *trial, occluder_cache *known, gw_vec3 aside, gw_vec3 far)
{
    surface_walker *walker = &trial->plan->walker;
    const plan_node *parent = trial->parent;
    surface_stance beside = {.hover = v3_add(parent->hover, aside), .normal = parent->normal};
    gw_vec3 ahead = v3_mad(far, parent->normal, walker->rise);
    surface_step *step = &trial->step;
    if (gw_occluders_block(known, beside.hover, ahead) ||
        gw_flood_is_taken(trial, far, parent->normal, NARROW_SPACING) ||
        !probe_is_clear(&walker->probe, beside.hover, ahead) ||
        !probe_is_clear(&walker->probe, parent->hover, beside.hover) ||
        gw_walk_ahead(walker, &beside, far, step) != STEP_LANDED) {
        return;
    }
    for (uint32_t i = step->route_count++; i; i--) {
        step->route[i] = step->route[i - 1];
    }
    step->route[0] = beside.hover;
    accept_narrow(trial);
}

static void feel_along(attempt *trial, const gw_slab_hit *wall, occluder_cache *known)
{
    const plan_node *parent = trial->parent;
    float length = trial->plan->walker.length;
    gw_vec3 along = v3_unit_or(v3_cross(parent->normal, wall->normal), parent->heading);
    gw_vec3 foot = underfoot(parent);
    gw_vec3 inward =
        v3_scale(v3_cross(parent->normal, along), wall->height + OPENING_DEPTH * length);
    gw_occluders_add(known, trial->plan->system->space, wall->thing, wall->triangle);
    for (int32_t side = -1; side <= 1; side += 2) {
        gw_vec3 aside = v3_scale(along, 0.6f * length * (float)side);
        feel_over_sill(trial, known, aside, v3_add(v3_add(foot, aside), inward));
    }
    int32_t feelers = (int32_t)clamp_f(FEELER_REACH * length / FEELER_SPACING, 1.0f, MOST_FEELERS);
    for (int32_t i = -feelers; i <= feelers; i++) {
        gw_vec3 near = v3_mad(foot, along, FEELER_REACH * length * (float)i / (float)feelers);
        feel_at(trial, known, wall->height, near, v3_add(near, inward));
    }
    /* A narrow way runs along its walls, and may turn before a whole step is over. */
    for (int32_t side = -1; parent->flags & NODE_NARROW && side <= 1; side += 2) {
        if (!crawl_between(trial, foot, v3_mad(foot, along, length * (float)side), NARROW_SPACING)) {
crawl_between(trial, foot, v3_mad(foot, along, 0.55f * length * (float)side), NARROW_SPACING);
        }
    }
}

void gw_flood_seek_openings(attempt *trial)
{
    occluder_cache known;
    known.added = 0;
for (uint32_t i = 1; i < trial->wall_count; i++) {
const gw_slab_hit *wall = &trial->walls[i];
for (const gw_slab_hit *other = trial->walls; other < wall; other++) {
bool faces_it = v3_dot(wall->normal, other->normal) < -0.7f && wall->height + other->height < trial->plan->walker.length;
trial->parent->flags |= faces_it ? NODE_NARROW : 0;
}
}
    for (uint32_t i = 0; i < trial->wall_count; i++) {
        feel_along(trial, &trial->walls[i], &known);
    }
}
