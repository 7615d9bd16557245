#include "fire/probe.h"

#include "base/memory.h"
#include "base/vec4.h"

#define CACHE_PACKS 1024u
#define TILE_PACKS 48u /* A tile with more is left to the level's own tree. */
#define TILE_SLOTS 256u

/* Four triangles. Most are rejected by their bounds, so the slabs are worked out on first use. */
typedef struct triangle_pack {
    float low[3][4], high[3][4];
    float corners[3][3][4];
    uint32_t triangle[4], material[4], part[4];
    uint32_t count;
    bool has_slabs;
    float normal[3][4];
    float slack[4]; /* How far rounding may leave the triangle from its plane. */
    float outward[3][3][4];
    float edge_offset[3][4];
} triangle_pack;

typedef struct probe_tile {
    uint32_t key; /* 0 while the slot is free. */
    uint16_t first_pack;
    uint16_t pack_count;
} probe_tile;

struct probe_cache {
    gw_vec3 origin, tile_size, tiles_per_metre;
    float overlap; /* A tile gathers this far beyond itself. */
    uint32_t part_revision;
    uint32_t used;
    probe_tile tiles[TILE_SLOTS];
    triangle_pack packs[CACHE_PACKS];
};

typedef struct segment_query {
    gw_vec3 from, motion;
    gw_box bounds;
    float margin;
    probe_hit *hit;
    bool found;
} segment_query;

static void store_rows(float rows[3][4], v3x4 value)
{
    f4_store(rows[0], value.x);
    f4_store(rows[1], value.y);
    f4_store(rows[2], value.z);
}

static gw_vec3 lane_of(float rows[3][4], uint32_t lane)
{
    return v3(rows[0][lane], rows[1][lane], rows[2][lane]);
}

static void set_lane(float rows[3][4], uint32_t lane, gw_vec3 value)
{
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

static void pack_add(triangle_pack *pack, const gw_found_triangle *found)
{
    uint32_t lane = pack->count++;
    set_lane(pack->corners[0], lane, found->triangle.a);
    set_lane(pack->corners[1], lane, found->triangle.b);
    set_lane(pack->corners[2], lane, found->triangle.c);
    pack->triangle[lane] = found->index;
    pack->material[lane] = found->triangle.material;
    pack->part[lane] = found->part;
}

/* Empty lanes become points that no segment comes near. */
static void pack_close(triangle_pack *pack)
{
    for (uint32_t lane = pack->count; lane < 4; lane++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            set_lane(pack->corners[corner], lane, v3(1e9f, 1e9f, 1e9f));
        }
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4 a = f4_load(pack->corners[0][axis]);
        f4 b = f4_load(pack->corners[1][axis]);
        f4 c = f4_load(pack->corners[2][axis]);
        f4_store(pack->low[axis], f4_min(a, f4_min(b, c)));
        f4_store(pack->high[axis], f4_max(a, f4_max(b, c)));
    }
    pack->has_slabs = false;
}

GW_FORCE_INLINE v3x4 unit_or_zero(v3x4 a)
{
    f4 length = f4_sqrt(f4_max(v3x4_dot(a, a), f4_splat(1e-30f)));
    return v3x4_scale(a, f4_div(f4_splat(1.0f), length));
}

GW_FORCE_INLINE v3x4 load_rows(float rows[3][4])
{
    return (v3x4){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])};
}

/* Each plane is moved out to hold all three corners, however poor a sliver's normal is. */
static void pack_make_slabs(triangle_pack *pack)
{
    v3x4 a = load_rows(pack->corners[0]);
    v3x4 b = v3x4_sub(load_rows(pack->corners[1]), a);
    v3x4 c = v3x4_sub(load_rows(pack->corners[2]), a);
    v3x4 normal = unit_or_zero(v3x4_cross(b, c));
    f4 rounding = f4_mul(f4_sqrt(f4_add(v3x4_dot(b, b), v3x4_dot(c, c))), f4_splat(4e-7f));
    f4 warp = f4_max(f4_abs(v3x4_dot(normal, b)), f4_abs(v3x4_dot(normal, c)));
    store_rows(pack->normal, normal);
    f4_store(pack->slack, f4_add(warp, rounding));
    const v3x4 edges[3] = {b, v3x4_sub(c, b), v3x4_scale(c, f4_splat(-1.0f))};
    for (uint32_t i = 0; i < 3; i++) {
        v3x4 outward = unit_or_zero(v3x4_cross(edges[i], normal));
        f4 offset = f4_max(f4_max(v3x4_dot(outward, b), v3x4_dot(outward, c)), f4_splat(0.0f));
        store_rows(pack->outward[i], outward);
        f4_store(pack->edge_offset[i], f4_add(offset, rounding));
    }
    pack->has_slabs = true;
}

GW_FORCE_INLINE uint32_t lanes_near(const triangle_pack *pack, v3x4 low, v3x4 high)
{
    u4 x = u4_and(f4_le(f4_load(pack->low[0]), high.x), f4_le(low.x, f4_load(pack->high[0])));
    u4 y = u4_and(f4_le(f4_load(pack->low[1]), high.y), f4_le(low.y, f4_load(pack->high[1])));
    u4 z = u4_and(f4_le(f4_load(pack->low[2]), high.z), f4_le(low.z, f4_load(pack->high[2])));
    return u4_lanes(u4_and(x, u4_and(y, z)));
}

GW_FORCE_INLINE f4 never_zero(f4 divisor)
{
    f4 tiny = f4_splat(1e-12f);
    return f4_select(f4_lt(f4_abs(divisor), tiny), tiny, divisor);
}

static bool beats(const segment_query *query, float fraction, gw_part_id part, uint32_t triangle)
{
    const probe_hit *best = query->hit;
    if (!query->found || fraction != best->fraction) {
        return !query->found || fraction < best->fraction;
    }
    return part != best->part ? part < best->part : triangle < best->triangle;
}

/* The slab of a needle reaches far past its tip; the triangle's bounds cut that off. */
static bool is_near_triangle(const segment_query *query, triangle_pack *pack, uint32_t lane,
                             float enter, float leave)
{
    gw_box inside = box_of_segment(v3_mad(query->from, query->motion, enter),
                                   v3_mad(query->from, query->motion, leave));
    gw_box bounds = {lane_of(pack->low, lane), lane_of(pack->high, lane)};
    return box_overlaps(box_grow(inside, query->margin), bounds);
}

/*
 * Clips the segment to each slab. Faces stand further out than edges, so that at the corner of a
 * box the face that is met head on wins over the edge of its neighbour.
 */
static void clip_to_slabs(segment_query *query, triangle_pack *pack, uint32_t lanes)
{
    if (!pack->has_slabs) {
        pack_make_slabs(pack);
    }
    v3x4 start = v3x4_sub(v3x4_splat(query->from), load_rows(pack->corners[0]));
    v3x4 motion = v3x4_splat(query->motion);
    v3x4 normal = load_rows(pack->normal);
    f4 zero = f4_splat(0.0f);
    f4 height = v3x4_dot(normal, start);
    f4 thickness = f4_add(f4_load(pack->slack), f4_splat(0.75f * query->margin));
    f4 per_height = f4_div(f4_splat(-1.0f), never_zero(v3x4_dot(normal, motion)));
    f4 top = f4_mul(f4_sub(height, thickness), per_height);
    f4 bottom = f4_mul(f4_add(height, thickness), per_height);
    f4 face = f4_min(top, bottom);
    f4 enter = f4_max(face, zero);
    f4 leave = f4_min(f4_max(top, bottom), f4_splat(1.0f));
    if (!(lanes & u4_lanes(f4_le(enter, leave)))) {
        return;
    }
    for (uint32_t i = 0; i < 3; i++) {
        v3x4 outward = load_rows(pack->outward[i]);
        f4 limit = f4_add(f4_load(pack->edge_offset[i]), f4_splat(0.5f * query->margin));
        f4 rate = never_zero(v3x4_dot(outward, motion));
        f4 crossing = f4_div(f4_sub(limit, v3x4_dot(outward, start)), rate);
        u4 leaving = f4_lt(zero, rate);
        enter = f4_select(leaving, enter, f4_max(enter, crossing));
        leave = f4_select(leaving, f4_min(leave, crossing), leave);
    }
    float rows[5][4];
    f4_store(rows[0], enter);
    f4_store(rows[1], leave);
    f4_store(rows[2], face);
    f4_store(rows[3], height);
    f4_store(rows[4], thickness);
    for (lanes &= u4_lanes(f4_le(enter, leave)); lanes; lanes &= lanes - 1) {
        uint32_t lane = first_lane(lanes);
        float fraction = rows[0][lane];
        if (!beats(query, fraction, pack->part[lane], pack->triangle[lane]) ||
            !is_near_triangle(query, pack, lane, fraction, rows[1][lane])) {
            continue;
        }
        query->found = true;
        *query->hit = (probe_hit){
            .fraction = fraction,
            .height = fabsf(rows[3][lane]),
            .thickness = rows[4][lane],
            .on_face = fraction == rows[2][lane] && fraction > 0.0f,
            .normal = v3_scale(lane_of(pack->normal, lane), rows[3][lane] < 0.0f ? -1.0f : 1.0f),
            .triangle = pack->triangle[lane],
            .material = pack->material[lane],
            .part = pack->part[lane]};
    }
}

GW_FORCE_INLINE void cast_at_packs(segment_query *query, triangle_pack *packs, uint32_t count)
{
    v3x4 low = v3x4_splat(query->bounds.min);
    v3x4 high = v3x4_splat(query->bounds.max);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lanes = lanes_near(&packs[i], low, high);
        if (lanes) {
            clip_to_slabs(query, &packs[i], lanes);
        }
    }
}

typedef struct triangle_stream {
    segment_query *query;
    triangle_pack pack;
} triangle_stream;

static void stream_flush(triangle_stream *stream)
{
    if (stream->pack.count) {
        pack_close(&stream->pack);
        cast_at_packs(stream->query, &stream->pack, 1);
        stream->pack.count = 0;
    }
}

static bool stream_triangle(void *context, const gw_found_triangle *found)
{
    triangle_stream *stream = context;
    pack_add(&stream->pack, found);
    if (stream->pack.count == 4) {
        stream_flush(stream);
    }
    return true;
}

static void cast_at_level(const gw_space *space, segment_query *query)
{
    triangle_stream stream;
    stream.query = query;
    stream.pack.count = 0;
    gw_visit_triangles(space, query->bounds, stream_triangle, &stream);
    stream_flush(&stream);
}

typedef struct tile_gathering {
    triangle_pack *packs;
    uint32_t triangles;
} tile_gathering;

static bool gather_triangle(void *context, const gw_found_triangle *found)
{
    tile_gathering *gathering = context;
    if (gathering->triangles == 4 * TILE_PACKS) {
        return false;
    }
    triangle_pack *pack = &gathering->packs[gathering->triangles / 4];
    pack->count = gathering->triangles++ % 4;
    pack_add(pack, found);
    return true;
}

static void forget_tiles(probe_cache *cache, const gw_space *space)
{
    memset(cache->tiles, 0, sizeof cache->tiles);
    cache->used = 0;
    cache->part_revision = space->part_revision;
}

static void gather_tile(probe_cache *cache, const gw_space *space, gw_vec3 cell, probe_tile *tile)
{
    if (cache->used + TILE_PACKS > CACHE_PACKS) {
        forget_tiles(cache, space);
    }
    gw_vec3 size = cache->tile_size;
    gw_vec3 corner = v3_add(cache->origin, v3(cell.x * size.x, cell.y * size.y, cell.z * size.z));
    float overlap = cache->overlap + safe_margin(corner);
    tile_gathering gathering = {&cache->packs[cache->used], 0};
    if (!gw_visit_triangles(space, box_grow((gw_box){corner, v3_add(corner, size)}, overlap),
                            gather_triangle, &gathering)) {
        tile->pack_count = TILE_PACKS + 1;
        return;
    }
    tile->first_pack = (uint16_t)cache->used;
    tile->pack_count = (uint16_t)((gathering.triangles + 3) / 4);
    for (uint32_t i = 0; i < tile->pack_count; i++) {
        pack_close(&cache->packs[cache->used++]);
    }
}

/* The tile that holds every triangle near `bounds`, or NULL. */
static const probe_tile *tile_around(probe_cache *cache, const gw_space *space, gw_box bounds)
{
    gw_vec3 at = v3_sub(v3_scale(v3_add(bounds.min, bounds.max), 0.5f), cache->origin);
    at = v3(at.x * cache->tiles_per_metre.x, at.y * cache->tiles_per_metre.y,
            at.z * cache->tiles_per_metre.z);
    if (v3_largest_abs(v3_sub(bounds.max, bounds.min)) > 2.0f * cache->overlap ||
        v3_largest_abs(at) > 500.0f) {
        return NULL;
    }
    if (cache->part_revision != space->part_revision) {
        forget_tiles(cache, space);
    }
    int32_t x = (int32_t)(at.x + 512.0f);
    int32_t y = (int32_t)(at.y + 512.0f);
    int32_t z = (int32_t)(at.z + 512.0f);
    uint32_t key = (uint32_t)(x << 20 | y << 10 | z);
    probe_tile *tile = &cache->tiles[(uint32_t)(x + 107 * y + 11 * z) % TILE_SLOTS];
    if (tile->key != key) {
        gather_tile(cache, space, v3((float)(x - 512), (float)(y - 512), (float)(z - 512)), tile);
        tile->key = key;
    }
    return tile->pack_count > TILE_PACKS ? NULL : tile;
}

probe_cache *gw_probe_cache_create(const gw_allocator *allocator)
{
    return gw_allocate(allocator, 1, sizeof(probe_cache));
}

void gw_probe_cache_reset(probe_cache *cache, const gw_space *space, gw_vec3 center, float length)
{
    gw_vec3 size = v3(3.0f * length, 1.5f * length, 3.0f * length);
    cache->tile_size = size;
    cache->tiles_per_metre = v3(1.0f / size.x, 1.0f / size.y, 1.0f / size.z);
    cache->origin = v3_mad(center, size, -0.5f);
    cache->overlap = 0.75f * length;
    forget_tiles(cache, space);
}

bool gw_probe_cast(fire_probe *probe, gw_vec3 from, gw_vec3 to, probe_hit *hit)
{
    float margin = safe_margin(from);
    segment_query query = {.from = from,
                           .motion = v3_sub(to, from),
                           .bounds = box_grow(box_of_segment(from, to), margin),
                           .margin = margin,
                           .hit = hit};
    probe->casts++;
    probe_cache *cache = probe->cache;
    const probe_tile *tile = cache ? tile_around(cache, probe->space, query.bounds) : NULL;
    if (tile) {
        cast_at_packs(&query, &cache->packs[tile->first_pack], tile->pack_count);
    } else {
        cast_at_level(probe->space, &query);
    }
    return query.found;
}
