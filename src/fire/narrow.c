/*
 * The ways of a flood that whole steps miss: low gaps, slots in walls and planks. Each search runs
 * only where an ordinary step has failed, and together they pass any way 0.1 m high and 0.3 m wide.
 */
#include "fire/flood.h"

/* Probes for an opening stand this far apart, in metres, and reach this many steps to each side. */
#define FEELER_SPACING 0.25f
#define FEELER_REACH 1.0f
#define MOST_FEELERS 16.0f
#define DOORWAY_ASIDE 0.6f
/* How far past the wall a probe goes, in steps. */
#define OPENING_DEPTH 0.4f
/* In steps: how far from a goal a plank may be, and how near to other places a narrow way's. */
#define PLANK_REACH 0.75f
#define NARROW_SPACING 0.5f
/* In steps: how near to the places before a wall the first one in its opening may be. */
#define MOUTH_SPACING 0.12f
/* In metres: a probe that gets this far past a wall is in an opening, and one this narrow is a
 * slot. */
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
    if (!gw_probe_cast(&trial->plan->walker.probe, at_crawl_height(trial, foot),
                       at_crawl_height(trial, goal), &hit)) {
        crawl_between(trial, foot, goal, NARROW_SPACING);
    } else if (is_upright_face(&hit)) {
        note_wall(trial, &hit);
    }
}

static bool is_free_plank(void *context, gw_vec3 foot, gw_vec3 normal)
{
    return is_ground(normal) && !gw_flood_is_taken(context, foot, normal, SPACING);
}

void gw_flood_seek_plank(attempt *trial)
{
    surface_walker *walker = &trial->plan->walker;
    const missed_goals missed = {trial->missed, trial->missed_count, PLANK_REACH * walker->length,
                                 is_free_plank, trial};
    if (missed.count && gw_walk_aside(walker, &trial->stance, &missed, &trial->step) &&
        is_free_plank(trial, trial->step.foot, trial->step.normal)) {
        accept_narrow(trial);
    }
}

/* A row of parallel probes from beside the parent, straight at a wall. */
typedef struct feelers {
    attempt *trial;
    float wall_distance;
    gw_vec3 foot;   /* On the ground, where the middle probe starts. */
    gw_vec3 along;  /* Unit. */
    gw_vec3 inward; /* The whole of a probe's way. */
} feelers;

/* Offsets along a wall, in metres. It is empty when `low` is above `high`. */
typedef struct span {
    float low, high;
} span;

/* The offsets of the probes, started at `origin`, whose lines meet the triangle that was hit. */
static span closed_span(const feelers *row, gw_vec3 origin, const gw_slab_hit *hit)
{
    gw_triangle triangle;
    span closed = {-1e9f, 1e9f};
    if (!gw_hit_triangle(row->trial->plan->system->space, hit, &triangle)) {
        return (span){1.0f, -1.0f};
    }
    const gw_vec3 corners[4] = {triangle.a, triangle.b, triangle.c, triangle.a};
    gw_vec3 front = v3_cross(v3_sub(triangle.b, triangle.a), v3_sub(triangle.c, triangle.a));
    gw_vec3 way = v3_dot(front, row->inward) < 0.0f ? v3_neg(row->inward) : row->inward;
    for (uint32_t i = 0; i < 3; i++) {
        gw_vec3 inside = v3_cross(way, v3_sub(corners[i + 1], corners[i]));
        float depth = v3_dot(inside, v3_sub(origin, corners[i]));
        float rate = v3_dot(inside, row->along);
        float edge = -depth / (fabsf(rate) < 1e-9f ? 1e-9f : rate);
        closed.low = rate > -1e-9f ? max_f(closed.low, edge) : closed.low;
        closed.high = rate > -1e-9f ? closed.high : min_f(closed.high, edge);
    }
    return closed;
}

static bool is_within(span closed, float offset)
{
    return offset >= closed.low && offset <= closed.high;
}

/* Whether the far side of the wall has a place already. Those before the wall do not count. */
static bool is_entered(const feelers *row, gw_vec3 far)
{
    float length = row->trial->plan->walker.length;
    gw_vec3 deeper = v3_mad(far, row->inward, 0.5f * length / v3_length(row->inward));
    return gw_flood_is_taken(row->trial, deeper, row->trial->parent->normal, EDGE_SPACING);
}

/* A probe that meets a wall well past this one may be in a slot that runs at a slant. */
static void enter_at_a_slant(const feelers *row, gw_vec3 near, const gw_slab_hit *hit)
{
    float length = v3_length(row->inward);
    float depth = hit->fraction * length - row->wall_distance;
    float sideways = v3_dot(hit->normal, row->along);
    if (depth < LEAST_DEPTH || !is_upright_face(hit) || fabsf(sideways) < 0.5f) {
        return;
    }
    gw_vec3 far = v3_mad(near, row->inward, (row->wall_distance + 0.8f * depth) / length);
    gw_vec3 inside = at_crawl_height(row->trial, far);
    gw_vec3 across = v3_mad(inside, row->along, sideways < 0.0f ? -WIDEST_SLOT : WIDEST_SLOT);
    if (!probe_is_clear(&row->trial->plan->walker.probe, inside, across)) {
        crawl_between(row->trial, near, far, MOUTH_SPACING);
    }
}

/* Whether ordinary steps will find the opening that a probe has gone into: it is wide and high. */
static bool is_roomy(const feelers *row, gw_vec3 near, float side)
{
    surface_walker *walker = &row->trial->plan->walker;
    gw_vec3 up = v3_scale(row->trial->parent->normal, walker->rise);
    float share = (row->wall_distance + 0.005f) / v3_length(row->inward);
    gw_vec3 mouth = at_crawl_height(row->trial, v3_mad(near, row->inward, share));
    /* One slanting probe in the plane of the wall meets a low lintel or a near jamb. */
    gw_vec3 jamb = v3_mad(mouth, row->along, side * WIDEST_SLOT * walker->length);
    return probe_is_clear(&walker->probe, mouth, v3_add(jamb, up));
}

/* Probes along the ground to one side, as far as the wall goes on. */
static void feel_to_side(const feelers *row, span closed, float side)
{
    attempt *trial = row->trial;
    float reach = FEELER_REACH * trial->plan->walker.length;
    uint32_t count = (uint32_t)clamp_f(reach / FEELER_SPACING, 1.0f, MOST_FEELERS);
    for (uint32_t i = side < 0.0f; i <= count; i++) {
        float offset = side * reach * (float)i / (float)count;
        gw_vec3 near = v3_mad(row->foot, row->along, offset), far = v3_add(near, row->inward);
        gw_slab_hit hit;
        if (is_within(closed, offset)) {
            continue;
        }
        if (is_entered(row, far)) {
            return;
        }
        if (!gw_probe_cast(&trial->plan->walker.probe, at_crawl_height(trial, near),
                           at_crawl_height(trial, far), &hit)) {
            if (is_roomy(row, near, side) || crawl_between(trial, near, far, MOUTH_SPACING)) {
                return;
            }
        } else if (hit.fraction * v3_length(row->inward) < row->wall_distance + LEAST_DEPTH) {
            closed = closed_span(row, at_crawl_height(trial, row->foot), &hit);
        } else {
            enter_at_a_slant(row, near, &hit);
        }
    }
}

/* One probe at the height of an ordinary step, which finds a doorway over a sill or rough ground.
 */
static void feel_for_doorway(const feelers *row, float offset)
{
    attempt *trial = row->trial;
    surface_walker *walker = &trial->plan->walker;
    const plan_node *parent = trial->parent;
    surface_stance beside = {.hover = v3_mad(parent->hover, row->along, offset),
                             .normal = parent->normal};
    gw_vec3 far = v3_add(v3_mad(row->foot, row->along, offset), row->inward);
    surface_step *step = &trial->step;
    if (gw_flood_is_taken(trial, far, parent->normal, NARROW_SPACING) ||
        !probe_is_clear(&walker->probe, beside.hover, v3_mad(far, parent->normal, walker->rise)) ||
        !probe_is_clear(&walker->probe, parent->hover, beside.hover) ||
        gw_walk_ahead(walker, &beside, far, step) != STEP_LANDED) {
        return;
    }
    for (uint32_t i = step->route_count++; i; i--) {
        step->route[i] = step->route[i - 1];
    }
    step->route[0] = beside.hover;
    turn_to(trial, v3_cross(parent->normal, row->along));
    gw_flood_accept(trial, step->foot, NODE_HEMMED | NODE_TURNED);
}

static void feel_along(attempt *trial, const gw_slab_hit *wall)
{
    const plan_node *parent = trial->parent;
    float length = trial->plan->walker.length;
    gw_vec3 along = v3_unit_or(v3_cross(parent->normal, wall->normal), parent->heading);
    const feelers row = {
        trial, wall->height, underfoot(parent), along,
        v3_scale(v3_cross(parent->normal, along), wall->height + OPENING_DEPTH * length)};
    span high = closed_span(&row, parent->hover, wall);
    span low = closed_span(&row, at_crawl_height(trial, row.foot), wall);
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        float side = (float)sign;
        if (wall == trial->walls && !is_within(high, DOORWAY_ASIDE * length * side)) {
            feel_for_doorway(&row, DOORWAY_ASIDE * length * side);
        }
        feel_to_side(&row, low, side);
        /* A narrow way runs along its walls, and may turn before a whole step is over. */
        if (parent->flags & NODE_NARROW &&
            !crawl_between(trial, row.foot, v3_mad(row.foot, along, length * side),
                           NARROW_SPACING)) {
            crawl_between(trial, row.foot, v3_mad(row.foot, along, 0.55f * length * side),
                          NARROW_SPACING);
        }
    }
}

static bool stands_between_walls(const attempt *trial)
{
    const gw_slab_hit *walls = trial->walls;
    for (uint32_t i = 1; i < trial->wall_count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            if (v3_dot(walls[i].normal, walls[k].normal) < -0.7f &&
                walls[i].height + walls[k].height < trial->plan->walker.length) {
                return true;
            }
        }
    }
    return false;
}

void gw_flood_seek_openings(attempt *trial)
{
    trial->parent->flags |= stands_between_walls(trial) ? NODE_NARROW : 0;
    for (uint32_t i = 0; i < trial->wall_count; i++) {
        feel_along(trial, &trial->walls[i]);
    }
}
