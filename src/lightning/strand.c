#include "lightning/strand.h"

#include "base/random.h"
#include "base/simd.h"

/* Three numbers from -0.5 to 0.5, ten bits each of one hash, and a zero. */
static inline f4 noise_of(uint32_t seed, uint32_t node)
{
    static const uint32_t masks[4] = {0x3FFu, 0x3FFu << 10, 0x3FFu << 20, 0};
    static const float scales[4] = {0x1p-10f, 0x1p-20f, 0x1p-30f, 0.0f};
    static const float centres[4] = {-1023 * 0x1p-11f, -1023 * 0x1p-11f, -1023 * 0x1p-11f, 0.0f};
    u4 bits = u4_and(u4_splat(mix_bits(seed + node * 0x9E3779B9u)), u4_load(masks));
    return f4_mad(f4_load(centres), f4_from_int(bits), f4_load(scales));
}

/* Midpoints are numbered from 1 in the order in which they are made. */
static inline f4 offset_of(gw_strand_noise noise, uint32_t node, float displacement)
{
    f4 offset = noise_of(noise.seed, node);
    if (noise.blend > 0.0f) {
        f4 change = f4_sub(noise_of(noise.next_seed, node), offset);
        offset = f4_mad(offset, change, f4_splat(noise.blend));
    }
    return f4_mul(offset, f4_splat(displacement));
}

GW_FORCE_INLINE void split_freely(const gw_strand *strand, gw_strand_noise noise)
{
    gw_bolt_point *first = strand->points;
    const gw_bolt_point *last = first + strand->segments;
    float displacement = strand->displacement;
    uint32_t node = 1;
    for (size_t half = strand->segments / 2; half; half /= 2) {
        f4 before = f4_load((const float *)first);
        for (gw_bolt_point *start = first; start < last; start += 2 * half) {
            f4 after = f4_load((const float *)(start + 2 * half));
            f4 offset = offset_of(noise, node++, displacement);
            f4_store((float *)(start + half),
                     f4_mad(offset, f4_add(before, after), f4_splat(0.5f)));
            before = after;
        }
        displacement *= 0.5f;
    }
}

void gw_strand_split(const gw_strand *strand)
{
    if (strand->noise.blend > 0.0f) {
        split_freely(strand, strand->noise);
    } else {
        split_freely(strand, (gw_strand_noise){.seed = strand->noise.seed});
    }
}

gw_spot gw_walls_measure(const gw_walls *walls, gw_vec3 position, float reach)
{
    gw_hit hit;
    bool found = gw_find_nearest(walls->space, position, reach + 2.0f * walls->clearance, &hit);
    return (gw_spot){position, found ? hit.distance - walls->clearance : reach + walls->clearance};
}

/* Two empty balls that overlap hold the whole segment between their centres. */
static bool rooms_meet(gw_spot a, gw_spot b)
{
    float reach = a.room + b.room;
    return min_f(a.room, b.room) >= 0.0f && reach * reach > v3_distance_sq(a.position, b.position);
}

static bool ray_is_clear(const gw_walls *walls, gw_spot a, gw_spot b)
{
    gw_sight_point from = {.position = a.position, .on_surface = a.room == GW_ON_SURFACE};
    gw_sight_point to = {.position = b.position, .on_surface = b.room == GW_ON_SURFACE};
    if (from.on_surface == to.on_surface) {
        return gw_sight_is_clear(walls->space, &from, &to);
    }
    return to.on_surface ? gw_sight_lands(walls->space, a.position, b.position)
                         : gw_sight_lands(walls->space, b.position, a.position);
}

bool gw_walls_join(const gw_walls *walls, gw_spot a, gw_spot b)
{
    if (rooms_meet(a, b)) {
        return true;
    }
    if (min_f(a.room, b.room) < 0.0f) {
        return ray_is_clear(walls, a, b);
    }
    gw_capsule ball = {a.position, a.position, walls->clearance};
    return !gw_capsule_is_blocked(walls->space, &ball, v3_sub(b.position, a.position));
}

/* Mirroring keeps the length of an offset, so a bolt beside a wall is as jagged as in the open. */
static gw_vec3 bounce(const gw_walls *walls, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit;
    if (!gw_cast_ray(walls->space, from, to, &hit)) {
        return to;
    }
    float depth = v3_dot(v3_sub(hit.position, to), hit.normal);
    to = v3_mad(to, hit.normal, 2.0f * (depth + walls->clearance));
    from = v3_mad(hit.position, hit.normal, walls->clearance);
    bool cornered = gw_cast_ray(walls->space, from, to, &hit);
    return cornered ? v3_lerp(from, to, 0.6f * hit.fraction) : to;
}

/* A point near `middle` + `offset` that both `a` and `b` see. They must see each other. */
static gw_spot steer(const gw_walls *walls, gw_spot a, gw_spot b, gw_vec3 middle, gw_vec3 offset)
{
    static const float shares[] = {1.0f, -0.8f, 0.4f, -0.3f, 0.1f, -0.05f};
    float reach = 1.5f * v3_distance(a.position, b.position);
    for (uint32_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        gw_vec3 position = bounce(walls, middle, v3_mad(middle, offset, shares[i]));
        gw_spot spot = gw_walls_measure(walls, position, reach);
        if (spot.room > 0.0f && gw_walls_join(walls, a, spot) && gw_walls_join(walls, spot, b)) {
            return spot;
        }
    }
    /* Even the middle is rounded, which can matter on a line that grazes an edge. */
    gw_spot straight = gw_walls_measure(walls, middle, reach);
    return ray_is_clear(walls, a, straight) && ray_is_clear(walls, straight, b) ? straight : a;
}

static gw_spot split_one(const gw_walls *walls, gw_spot a, gw_spot b, gw_vec3 middle, f4 lanes)
{
    float words[4];
    f4_store(words, lanes);
    gw_vec3 offset = v3(words[0], words[1], words[2]);
    gw_spot spot = spot_near(a.room > b.room ? a : b, v3_add(middle, offset));
    if (rooms_meet(a, spot) && rooms_meet(spot, b)) {
        return spot;
    }
    /* Between an end and its repeat there is no line to say which side of the surface is open. */
    bool sideless = a.room == GW_ON_SURFACE && v3_distance_sq(a.position, middle) == 0.0f;
    return sideless ? a : steer(walls, a, b, middle, offset);
}

void gw_strand_split_among(const gw_strand *strand, const gw_walls *walls, gw_vec3 middle)
{
    gw_bolt_point *points = strand->points;
    float displacement = strand->displacement;
    uint32_t node = 1;
    for (uint32_t half = strand->segments / 2; half; half /= 2) {
        for (uint32_t i = half; i < strand->segments; i += 2 * half, node++) {
            gw_spot a = spot_of(&points[i - half]);
            gw_spot b = spot_of(&points[i + half]);
            if (node > 1) {
                middle = v3_scale(v3_add(a.position, b.position), 0.5f);
            }
            f4 offset = offset_of(strand->noise, node, displacement);
            put_spot(&points[i], split_one(walls, a, b, middle, offset));
        }
        displacement *= 0.5f;
    }
}
