/*
 * A strand is first split as if there were no walls, and most strands touch none. One that does is
 * mended from the top down. A piece whose ends see each other has its midpoint steered to a place
 * that both see; its halves are then split again, and mended in turn if they still touch something.
 */
#include "lightning/strand.h"

#include "base/random.h"
#include "base/simd.h"
#include "lightning/contact.h"

/* Three numbers from -0.5 to 0.5, ten bits each of one hash, and a zero. */
static inline f4 noise_of(uint32_t seed, uint32_t node)
{
    static const uint32_t masks[4] = {0x3FFu, 0x3FFu << 10, 0x3FFu << 20, 0};
    static const float scales[4] = {0x1p-10f, 0x1p-20f, 0x1p-30f, 0.0f};
    static const float centres[4] = {-1023 * 0x1p-11f, -1023 * 0x1p-11f, -1023 * 0x1p-11f, 0.0f};
    u4 bits = u4_and(u4_splat(mix_bits(seed + node * 0x9E3779B9u)), u4_load(masks));
    return f4_mad(f4_load(centres), f4_from_int(bits), f4_load(scales));
}

/* The first midpoint is node 1, and those of the halves of node n are 2n and 2n + 1. */
static inline f4 offset_of(gw_strand_noise noise, uint32_t node, float displacement)
{
    f4 offset = noise_of(noise.seed, node);
    if (noise.blend > 0.0f) {
        f4 change = f4_sub(noise_of(noise.next_seed, node), offset);
        offset = f4_mad(offset, change, f4_splat(noise.blend));
    }
    return f4_mul(offset, f4_splat(displacement));
}

/* The `span` segments from point `start`. `span` is a power of two that divides `start`. */
typedef struct piece {
    uint32_t start, span;
} piece;

static uint32_t node_of(const gw_strand *strand, piece part)
{
    return (strand->segments + part.start) / part.span;
}

static float displacement_of(const gw_strand *strand, piece part)
{
    return strand->displacement * ((float)part.span / (float)strand->segments);
}

GW_FORCE_INLINE void split_freely(const gw_strand *strand, piece part, gw_strand_noise noise)
{
    gw_bolt_point *first = strand->points + part.start;
    const gw_bolt_point *last = first + part.span;
    float displacement = displacement_of(strand, part);
    uint32_t first_node = node_of(strand, part);
    for (size_t half = part.span / 2; half; half /= 2) {
        uint32_t node = first_node;
        f4 before = f4_load((const float *)first);
        for (gw_bolt_point *start = first; start < last; start += 2 * half) {
            f4 after = f4_load((const float *)(start + 2 * half));
            f4 offset = offset_of(noise, node++, displacement);
            f4_store((float *)(start + half),
                     f4_mad(offset, f4_add(before, after), f4_splat(0.5f)));
            before = after;
        }
        displacement *= 0.5f;
        first_node *= 2;
    }
}

static void split_piece(const gw_strand *strand, piece part)
{
    if (strand->noise.blend > 0.0f) {
        split_freely(strand, part, strand->noise);
    } else {
        split_freely(strand, part, (gw_strand_noise){.seed = strand->noise.seed});
    }
}

void gw_strand_split(const gw_strand *strand)
{
    split_piece(strand, (piece){0, strand->segments});
}

/* Whether the trunk's first and last segments, if `part` has them, reach its exact ends. */
static bool ends_land(const gw_strand *trunk, const gw_bolt_line *line, piece part)
{
    const gw_bolt_point *points = trunk->points;
    uint32_t last = trunk->segments;
    return (part.start > 0 ||
            gw_sight_lands(&line->walls, points[1].position, &line->from.point)) &&
           (part.start + part.span < last ||
            gw_sight_lands(&line->walls, points[last - 1].position, &line->to.point));
}

/* The first segment from `start` on that touches a wall, or the number of segments. */
static uint32_t first_contact(const gw_strand *trunk, const gw_bolt_line *line, uint32_t start)
{
    uint32_t last = trunk->segments;
    if (start == 0 && !ends_land(trunk, line, (piece){0, 1})) {
        return 0;
    }
    uint32_t contact = start + gw_clear_segments(&line->walls, trunk->points + start, last - start);
    bool falls_short =
        contact == last && start < last && !ends_land(trunk, line, (piece){last - 1, 1});
    return falls_short ? last - 1 : contact;
}

static bool sees_both_ends(const gw_strand *trunk, const gw_bolt_line *line, piece part)
{
    const gw_bolt_point *points = trunk->points + part.start;
    gw_vec3 midpoint = points[part.span / 2].position;
    return !sight_is_blocked(&line->walls, points[0].position, midpoint) &&
           !sight_is_blocked(&line->walls, midpoint, points[part.span].position) &&
           (part.span > 2 || ends_land(trunk, line, part));
}

/* Mirroring keeps the length of an offset, so a bolt beside a wall is as jagged as in the open. */
static gw_vec3 bounce(const gw_query *walls, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit;
    if (!gw_sight_cast(walls, from, to, &hit)) {
        return to;
    }
    float depth = v3_dot(v3_sub(v3_lerp(from, to, hit.fraction), to), hit.normal);
    return v3_mad(to, hit.normal, 2.0f * (depth + safe_margin(to)));
}

/* Moves the midpoint of a piece to where both of its ends see it. They must see each other. */
static void steer(const gw_strand *trunk, const gw_bolt_line *line, piece part)
{
    static const float shares[] = {1.0f, -0.8f, 0.4f, -0.3f, 0.1f, -0.05f, 0.0f};
    gw_bolt_point *points = trunk->points + part.start;
    gw_vec3 *midpoint = &points[part.span / 2].position;
    gw_vec3 middle = v3_scale(v3_add(points[0].position, points[part.span].position), 0.5f);
    gw_vec3 refused = *midpoint;
    gw_vec3 offset = v3_sub(refused, middle);
    for (uint32_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        *midpoint = bounce(&line->walls, middle, i ? v3_mad(middle, offset, shares[i]) : refused);
        if (v3_distance_sq(*midpoint, refused) > 0.0f && sees_both_ends(trunk, line, part)) {
            return;
        }
    }
    /* Even the middle is rounded, which can matter on a line that grazes an edge. */
    *midpoint = points[part.start + part.span < trunk->segments ? 0 : part.span].position;
}

static void mend(const gw_strand *trunk, const gw_bolt_line *line)
{
    piece part = {0, trunk->segments};
    uint32_t contact = first_contact(trunk, line, 0);
    while (contact < trunk->segments) {
        if (contact >= part.start + part.span) {
            /* The next piece is the largest that starts here. Its ends are known to see each other.
             */
            part.start += part.span;
            part.span = part.start & (0u - part.start);
        } else if (part.span == 1) {
            contact = first_contact(trunk, line, contact + 1);
        } else if (sees_both_ends(trunk, line, part)) {
            part.span /= 2;
        } else {
            steer(trunk, line, part);
            part.span /= 2;
            split_piece(trunk, part);
            split_piece(trunk, (piece){part.start + part.span, part.span});
            contact = first_contact(trunk, line, part.start);
        }
    }
}

void gw_strand_split_trunk(const gw_strand *trunk, const gw_bolt_line *line)
{
    gw_vec3 *first = &trunk->points[0].position;
    gw_vec3 *last = &trunk->points[trunk->segments].position;
    *first = line->from.anchor;
    *last = line->to.anchor;
    gw_strand_split(trunk);
    if (line->walls.space && trunk->segments > 1) {
        mend(trunk, line);
    }
    *first = line->from.point.position;
    *last = line->to.point.position;
}
