/* What the game can ask of grass. */
#include "base/error.h"
#include "base/maths.h"
#include "grass/disc.h"
#include "grass/ground.h"
#include "grass/hooks.h"

/* Grass further than this from a figure is not counted as its cover. */
#define COVER_RANGE 5.0f
/* Half the width of the lane along a sight line in which tufts are counted. */
#define COVER_LANE 0.35f
/* How much of the rectangle of its width and height a tuft fills. */
#define TUFT_OPACITY 0.4f
/* Sight lines, evenly up the figure. */
#define COVER_LINES 16u

/* How the four tufts that a disc has come to stand now. */
typedef struct standing {
    xz4 lean; /* In the world. */
    f4 pressed;
    harm4 harm;
    f4 height;
} standing;

static standing standing_in(const disc_walk *disc, bool reads_presses)
{
    const grass_field *field = disc->field;
    standing now;
    now.harm = gw_harm_at(&disc->timing, block_words(field->harm, disc->block));
    now.lean = lean_at(&disc->timing,
                       reads_presses ? block_words(field->press, disc->block) : u4_splat(0), 0.0f);
    now.lean = xz_scale(now.lean, affine(1.0f, now.harm.gone, -1.0f));
    now.pressed = lean_amount(now.lean);
    f4 whole = times(look_size(block_looks(field, disc->block)), field->params.height);
    now.height = f4_mul(f4_mul(whole, now.harm.stature), affine(1.0f, now.pressed, -PRESSED_LOSS));
    if (disc->pose) {
        gw_vec3 x = quat_rotate(disc->pose->rotation, v3(1, 0, 0));
        gw_vec3 z = quat_rotate(disc->pose->rotation, v3(0, 0, 1));
        now.lean =
            (xz4){xz_dot(now.lean, xz_splat(x.x, z.x)), xz_dot(now.lean, xz_splat(x.z, z.z))};
    }
    return now;
}

enum {
    WEIGHT,
    PRESSED,
    CUT,
    BURNT,
    GONE,
    HEIGHT,
    LEAN_X,
    LEAN_Z,
    SUM_COUNT
};

static gw_grass_sample mean_of(const double sums[SUM_COUNT], uint32_t tuft_count)
{
    float mean[SUM_COUNT];
    for (uint32_t i = 0; i < SUM_COUNT; i++) {
        mean[i] = sums[WEIGHT] > 0 ? (float)(sums[i] / sums[WEIGHT]) : 0.0f;
    }
    /* Tufts that lie every way, as under someone who stands, make no trail. */
    gw_vec3 lean = v3(mean[LEAN_X], 0, mean[LEAN_Z]);
    bool leads = v3_length(lean) > max_f(0.3f * mean[PRESSED], 0.01f);
    return (gw_grass_sample){.pressed = mean[PRESSED],
                             .cut = mean[CUT],
                             .burnt = mean[BURNT],
                             .cleared = mean[GONE],
                             .height = mean[HEIGHT],
                             .direction = leads ? v3_unit_or(lean, lean) : v3(0, 0, 0),
                             .tuft_count = tuft_count};
}

static gw_grass_sample sample_at(const gw_grass_system *system, gw_vec3 position, float radius,
                                 bool reads_presses)
{
    double sums[SUM_COUNT] = {0};
    uint32_t tuft_count = 0;
    disc_walk disc;
    gw_disc_begin(&disc, system, gw_lift_onto_ground(system, position), radius, true);
    while (gw_disc_next(&disc)) {
        /* Tufts out of sight are behind a wall or on another storey. */
        u4 uprooted = are_uprooted(block_words(disc.field->harm, disc.block));
        u4 counted = disc_in_sight(&disc, u4_and_not(disc.inside, uprooted));
        f4 weight =
            where(counted, squared_times(affine(1.001f, disc.distance, -1.0f / disc.radius), 1));
        standing now = standing_in(&disc, reads_presses);
        const f4 values[SUM_COUNT] = {f4_splat(1.0f), now.pressed, now.harm.cut, now.harm.burnt,
                                      now.harm.gone,  now.height,  now.lean.x,   now.lean.z};
        for (uint32_t i = 0; i < SUM_COUNT; i++) {
            sums[i] += lane_sum(f4_mul(weight, values[i]));
        }
        tuft_count += lane_count(counted);
    }
    return mean_of(sums, tuft_count);
}

gw_result gw_grass_sample_at(const gw_grass_system *system, gw_vec3 position, float radius,
                             gw_grass_sample *sample, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_check_range(radius, 0, GW_MAX_GRASS_RADIUS, "radius", error));
    GW_REQUIRE(sample);
    *sample = sample_at(system, position, radius, true);
    return GW_OK;
}

bool gw_grass_is_mown(const gw_grass_system *system, gw_vec3 point)
{
    gw_grass_sample sample = sample_at(system, point, 0, false);
    return sample.cut + sample.cleared > 0.5f;
}

/* Adds a block's tufts to the optical depth of each sight line that passes through them. */
static void add_cover(const disc_walk *disc, float height, gw_vec3 to_eye,
                      float depths[COVER_LINES])
{
    float range = max_f(sqrtf(to_eye.x * to_eye.x + to_eye.z * to_eye.z), 1e-3f);
    f4 share = times(xz_dot(disc->offset, xz_splat(to_eye.x, to_eye.z)), 1.0f / (range * range));
    f4 aside = f4_abs(xz_dot(disc->offset, xz_splat(to_eye.z / range, -to_eye.x / range)));
    u4 between = u4_and(f4_lt(f4_splat(0.0f), share), f4_lt(share, f4_splat(1.0f)));
    u4 in_lane = u4_and(u4_and(disc->inside, between), f4_lt(aside, f4_splat(COVER_LANE)));
    if (!u4_lanes(in_lane)) {
        return;
    }
    f4 root = f4_sub(block_roots(disc->field, disc->block).y, f4_splat(disc->center.y));
    f4 tip = f4_add(root, standing_in(disc, true).height);
    f4 depth =
        where(in_lane, f4_splat(TUFT_OPACITY * disc->field->params.width / (2 * COVER_LANE)));
    for (uint32_t i = 0; i < COVER_LINES; i++) {
        float start = height * ((float)i + 0.5f) / COVER_LINES;
        f4 line = affine(start, share, to_eye.y - start);
        depths[i] += lane_sum(where(u4_and(f4_le(root, line), f4_lt(line, tip)), depth));
    }
}

gw_result gw_grass_cover(const gw_grass_system *system, gw_vec3 feet, float height, gw_vec3 eye,
                         float *hidden, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_vector(feet, "feet", error));
    GW_TRY(gw_check_range(height, 0, GW_MAX_GRASS_RADIUS, "height", error));
    GW_TRY(gw_check_vector(eye, "eye", error));
    GW_REQUIRE(hidden);
    float depths[COVER_LINES] = {0};
    disc_walk disc;
    gw_disc_begin(&disc, system, feet, COVER_RANGE, false);
    while (gw_disc_next(&disc)) {
        gw_vec3 local_eye = disc.pose ? pose_to_local(disc.pose, eye) : eye;
        add_cover(&disc, height, v3_sub(local_eye, disc.center), depths);
    }
    float seen = 0;
    for (uint32_t i = 0; i < COVER_LINES; i++) {
        seen += gw_exp(-depths[i]);
    }
    *hidden = 1.0f - seen / COVER_LINES;
    return GW_OK;
}
