#include "fixture.h"

#include <groundwork/snapshot.h>

void yard_reset(yard *y)
{
    gw_fire_system_destroy(y->system);
    gw_space_destroy(y->space);
    assert_ok(gw_space_create(y->tiles.count ? NULL : y->level, &y->config, NULL, &y->space, NULL));
    tiles_add_all(&y->tiles, y->space);
    for (uint32_t i = 0; i < y->part_count; i++) {
        y->parts[i].id = 0;
    }
    assert_ok(gw_fire_system_create(y->space, &y->system, NULL));
    y->log_count = 0;
}

void yard_open(yard *y, uint32_t placement_seed)
{
    if (!y->config.size) {
        y->config = (gw_config)GW_CONFIG_DEFAULT;
        y->config.max_flames = 32768;
        y->config.max_targets = 256;
    }
    y->at = placement_seeded(placement_seed);
    mesh_place(&y->mesh, &y->at);
    y->level = mesh_level(&y->mesh);
    y->truth = oracle_create(&y->mesh);
    y->log_capacity = 1024;
    y->log = malloc(y->log_capacity * sizeof *y->log);
    yard_reset(y);
}

void yard_unhurried(yard *y)
{
    assert_ok(gw_fire_system_set_params(y->system, &(gw_fire_system_params){8, 100000000}, NULL));
}

void yard_close(yard *y)
{
    gw_fire_system_destroy(y->system);
    gw_space_destroy(y->space);
    gw_level_destroy(y->level);
    oracle_destroy(y->truth);
    mesh_free(&y->mesh);
    free(y->log);
    tiles_free(&y->tiles);
    for (yard_part *part = y->parts; part < y->parts + y->part_count; part++) {
        gw_level_destroy(part->shape);
        oracle_destroy(part->truth);
        mesh_free(&part->mesh);
    }
}

void yard_tile(yard *y, float size, uint32_t seed)
{
    y->tiles = tiles_cut(&y->mesh, size, seed);
    y->config.max_tiles = max_u(y->config.max_tiles, y->tiles.count);
    yard_reset(y);
}

yard_part *yard_box(yard *y, gw_vec3 min, gw_vec3 max)
{
    yard_part *part = &y->parts[y->part_count++];
    part->mesh.material = y->mesh.material;
    mesh_box(&part->mesh, min, max);
    part->shape = mesh_level(&part->mesh);
    part->truth = oracle_create(&part->mesh);
    return part;
}

void yard_place(yard *y, yard_part *part, gw_vec3 position, float turn)
{
    float half = 0.5f * (y->at.yaw + (y->at.mirrored ? -turn : turn));
    gw_pose pose = {place_point(&y->at, position), {0, sinf(half), 0, cosf(half)}};
    assert_ok(part->id ? gw_part_set_pose(y->space, part->id, &pose, NULL)
                       : gw_part_add(y->space, part->shape, &pose, &part->id, NULL));
}

void yard_remove(yard *y, yard_part *part)
{
    assert_ok(gw_part_remove(y->space, part->id, NULL));
    part->id = 0;
}

void yard_material(yard *y, uint32_t material, float fuel, bool conducts)
{
    gw_material_params params = {sizeof params, fuel, conducts};
    assert_ok(gw_fire_set_material(y->system, material, &params, NULL));
}

void yard_pour(yard *y, uint32_t liquid, gw_vec3 position, float radius)
{
    gw_pour_params params = GW_POUR_PARAMS_DEFAULT;
    params.liquid = liquid;
    params.radius = radius;
    assert_ok(gw_fire_pour(y->system, &params, place_point(&y->at, position), NULL));
}

gw_surface_sample yard_sample(const yard *y, gw_vec3 point)
{
    gw_surface_sample sample;
    assert_ok(gw_fire_sample_surface(y->system, place_point(&y->at, point), 0.2f, &sample, NULL));
    return sample;
}

gw_fire_id yard_ignite(yard *y, const gw_fire_params *params, gw_vec3 position)
{
    gw_fire_impact impact = {.position = place_point(&y->at, position)};
    gw_fire_id fire;
    assert_ok(gw_fire_ignite(y->system, params, &impact, &fire, NULL));
    return fire;
}

gw_target_id yard_target(yard *y, gw_vec3 position)
{
    gw_target_id target;
    assert_ok(gw_target_add(y->space, NULL, place_point(&y->at, position), &target, NULL));
    return target;
}

void yard_step(yard *y)
{
    assert_ok(gw_fire_step(y->system, NULL));
    uint32_t count;
    const gw_event *events = gw_fire_events(y->system, &count);
    if (y->log_count + count > y->log_capacity) {
        y->log_capacity = 2 * (y->log_count + count);
        y->log = realloc(y->log, y->log_capacity * sizeof *y->log);
    }
    for (uint32_t i = 0; i < count; i++) {
        gw_event *event = &y->log[y->log_count++];
        placement turn = {y->at.mirrored, y->at.yaw, {0, 0, 0}};
        *event = events[i];
        event->position = unplace_point(&y->at, event->position);
        event->vector = unplace_point(&turn, event->vector);
    }
}

void yard_run(yard *y, float seconds)
{
    for (long ticks = lroundf(seconds * (float)y->config.tick_rate); ticks > 0; ticks--) {
        yard_step(y);
    }
}

bool yard_blocks(const yard *y, gw_vec3 from, gw_vec3 to)
{
    bool blocked = oracle_blocked(y->truth, from, to);
    for (const yard_part *part = y->parts; part < y->parts + y->part_count; part++) {
        gw_pose pose;
        blocked |=
            gw_part_get_pose(y->space, part->id, &pose, NULL) == GW_OK &&
            oracle_blocked(part->truth, pose_to_local(&pose, from), pose_to_local(&pose, to));
    }
    return blocked;
}

static void expect_clear_way(const yard *y, const gw_event *lit)
{
    static gw_vec3 chain[8192], parents_chain[8192];
    uint32_t count, parents_count, parent;
    if (gw_fire_get_chain(y->system, lit->source, lit->index, chain, 8192, &count, &parent, NULL)) {
        return;
    }
    if (gw_fire_get_chain(y->system, lit->source, parent, parents_chain, 8192, &parents_count, NULL,
                          NULL) != GW_OK) {
        parents_count = y->part_count ? count : 2;
    }
    /* The parent's chain has the parent itself before the points that the two share. */
    for (uint32_t i = 1; i < count && (i == 1 || i + parents_count <= count + 1); i++) {
        expect(!yard_blocks(y, chain[i - 1], chain[i]),
               "link %u of flame %u is blocked on tick %u, at (%g, %g, %g)", i, lit->index,
               lit->tick, lit->position.x, lit->position.y, lit->position.z);
    }
}

void yard_watch(yard *y, float seconds)
{
    for (long ticks = lroundf(seconds * (float)y->config.tick_rate); ticks > 0; ticks--) {
        uint32_t first = y->log_count;
        yard_step(y);
        for (const gw_event *event = y->log + first; event < y->log + y->log_count; event++) {
            if (event->type == GW_EVENT_FLAME_LIT) {
                expect_clear_way(y, event);
            }
        }
    }
}

snapshot yard_save(const yard *y)
{
    snapshot saved;
    assert_ok(gw_fire_system_save(y->system, NULL, 0, &saved.size, NULL));
    saved.bytes = malloc(saved.size);
    assert_ok(gw_fire_system_save(y->system, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

gw_fire_params match_params(void)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 1;
    params.flame_radius = 0.25f;
    params.duration = 2;
    return params;
}

gw_fire_state yard_state(const yard *y, gw_fire_id fire)
{
    gw_fire_state state;
    assert_ok(gw_fire_get_state(y->system, fire, &state, NULL));
    return state;
}

gw_fire_id yard_burn(yard *y, const gw_fire_params *params, gw_vec3 position)
{
    yard_reset(y);
    gw_fire_id fire = yard_ignite(y, params, position);
    while (!yard_state(y, fire).planned || yard_state(y, fire).waiting) {
        yard_step(y);
    }
    expect_guarantee(y, fire, place_point(&y->at, v3_add(position, v3(0, 0.01f, 0))));
    return fire;
}

float yard_forecast(const yard *y, gw_vec3 point, float radius, float seconds)
{
    float delay;
    assert_ok(gw_fire_forecast_point(y->system, place_point(&y->at, point), radius, seconds, &delay,
                                     NULL));
    return delay;
}

uint32_t yard_count(const yard *y, uint32_t type)
{
    uint32_t count = 0;
    for_each_event(event, y, type)
    {
        count++;
    }
    return count;
}

uint32_t yard_flames_in(const yard *y, gw_vec3 min, gw_vec3 max)
{
    uint32_t count = 0;
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        count += box_overlaps((gw_box){min, max}, (gw_box){lit->position, lit->position});
    }
    return count;
}

float yard_nearest_flame(const yard *y, gw_vec3 point)
{
    float nearest_sq = INFINITY;
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        nearest_sq = min_f(nearest_sq, v3_distance_sq(lit->position, point));
    }
    return sqrtf(nearest_sq);
}

gw_box yard_flame_bounds(const yard *y)
{
    gw_box bounds = {{1e9f, 1e9f, 1e9f}, {-1e9f, -1e9f, -1e9f}};
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        bounds = box_union(bounds, (gw_box){lit->position, lit->position});
    }
    return bounds;
}

float yard_damage(const yard *y, gw_target_id target)
{
    float total = 0;
    for_each_event(damage, y, GW_EVENT_DAMAGE)
    {
        total += damage->subject == target ? damage->amount : 0;
    }
    return total;
}

double event_time(const gw_event *event)
{
    return event->tick / 60.0 + event->offset;
}

uint32_t expect_guarantee(const yard *y, gw_fire_id fire, gw_vec3 impact)
{
    static gw_vec3 chain[8192];
    static gw_vec3 perches[GW_MAX_FIRE_FLAMES];
    assert_true(yard_state(y, fire).planned);
    uint32_t flames = yard_state(y, fire).flames;
    for (uint32_t flame = 0; flame < flames; flame++) {
        uint32_t count, parent;
        assert_ok(gw_fire_get_chain(y->system, fire, flame, chain, 8191, &count, &parent, NULL));
        expect(parent == GW_NO_INDEX || parent < flame, "flame %u is older than its parent", flame);
        double height = oracle_distance(y->truth, chain[0], chain[0], 1);
        expect(height > 0 && height < 0.31, "flame %u is %g m from a surface", flame, height);
        expect(v3_distance(chain[count - 1], impact) < 0.15f, "flame %u has no impact", flame);
        chain[count++] = impact;
        perches[flame] = chain[1];
        /* From the parent's second point on, the chain has been checked as the parent's. */
        for (uint32_t i = 1; i < count; i++) {
            expect(!oracle_blocked(y->truth, chain[i - 1], chain[i]),
                   "link %u of flame %u is blocked, at (%.9g, %.9g, %.9g)", i, flame, chain[i].x,
                   chain[i].y, chain[i].z);
            if (parent != GW_NO_INDEX && v3_distance_sq(chain[i], perches[parent]) == 0) {
                break;
            }
        }
    }
    return flames;
}

gw_fire_params pattern_params(uint32_t pattern)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.pattern = pattern;
    return params;
}

/* Zero and the top of the range are picked often, since faults gather there. */
static float pick(gw_random *random, float most)
{
    uint32_t kind = random_below(random, 8);
    float share = random_unit(random);
    return kind == 0 ? 0 : kind == 1 ? most : most * share * share;
}

gw_fire_params random_params(gw_random *random)
{
    gw_fire_params params = pattern_params(random_below(random, 2));
    params.flame_radius = 0.05f + pick(random, 2);
    params.flame_height = 0.05f + pick(random, 5);
    params.step_height = pick(random, 4);
    params.rings = 1 + random_below(random, 12);
    params.ring_delay = pick(random, 0.02f);
    params.duration = 0.6f;
    params.jitter_along = pick(random, 2);
    params.jitter_up = pick(random, 1);
    params.lift = pick(random, 0.5f);
    params.max_slope = 180 - pick(random, 140);
    params.climb_height = 10 - pick(random, 10);
    params.throw_bias = pick(random, 0.75f);
    params.downhill_bias = pick(random, 3);
    params.wind = random_direction(random);
    params.wind = v3_scale(params.wind, pick(random, 30));
    params.damage_interval = 0.1f;
    params.seed = random_bits(random);
    return params;
}
