#include "grass/state.h"

#include <string.h>

grass_timing gw_grass_timing(const gw_grass_system *system, const grass_field *field, double ticks)
{
    const gw_grass_params *params = &field->params;
    double stamps = ticks * STAMP_RATE / system->space->config.tick_rate;
    int64_t whole = (int64_t)stamps;
    float ratio = params->damping / sqrtf(1.0f - params->damping * params->damping);
    return (grass_timing){
        .stamp_low = (float)(int32_t)(whole & 0xFFFF),
        .stamp_high = (float)(int32_t)(whole >> 16 & 0xFFFF),
        .stamp_fraction = (float)(stamps - (double)whole),
        .recovery_delay = params->recovery_delay,
        .recovery_rate = 1.0f / params->recovery_time,
        .spring_turns = SPRING_DECAY / (2.0f * GW_PI) / ratio,
        .spring_ratio = ratio,
        .char_rate = 1.0f / params->char_time,
        .regrow_delay = params->regrow_delay,
        .regrow_rate = params->regrow_time > 0 ? 1.0f / max_f(params->regrow_time, 0.001f) : 0.0f,
        .stubble = params->stubble,
    };
}

harm4 gw_harm_at(const grass_timing *timing, u4 harm)
{
    f4 age = stamp_age(timing, harm, HARM_STAMP_MASK);
    f4 regrown = saturate(times(f4_sub(age, f4_splat(timing->regrow_delay)), timing->regrow_rate));
    u4 cleared = harm_is(harm, HARM_CLEARED);
    harm4 state;
    state.left = f4_select(cleared, f4_splat(1.0f), affine(1.0f, regrown, -1.0f));
    state.left = f4_select(harm_is(harm, 0), f4_splat(0.0f), state.left);
    state.cut = where(harm_is(harm, HARM_CUT), state.left);
    f4 charred = saturate(times(age, timing->char_rate));
    state.burnt = where(harm_is(harm, HARM_BURNT), f4_mul(state.left, charred));
    state.gone = where(u4_or(cleared, harm_is(harm, HARM_TAKEN)), state.left);
    f4 lost = f4_mad(times(state.cut, 1.0f - timing->stubble), state.burnt, f4_splat(BURNT_LOSS));
    state.stature = f4_sub(f4_splat(1.0f), f4_add(lost, state.gone));
    return state;
}

uint32_t gw_harm_stamp(const gw_grass_system *system)
{
    uint64_t stamp = (uint64_t)system->tick * STAMP_RATE / system->space->config.tick_rate;
    return (uint32_t)stamp & HARM_STAMP_MASK;
}

uint32_t gw_harm_word(const gw_grass_system *system, uint32_t kind, uint32_t age)
{
    bool has_stamp = kind != 0 && kind != HARM_CLEARED;
    return kind << HARM_KIND_SHIFT |
           (has_stamp ? (gw_harm_stamp(system) - age) & HARM_STAMP_MASK : 0);
}

uint32_t gw_harm_when_rooted(const gw_grass_system *system, uint32_t harm)
{
    if (!is_uprooted(harm)) {
        return harm;
    }
    return gw_harm_word(system, (harm >> UPROOTED_KIND_SHIFT & 7u) - 1,
                        (gw_harm_stamp(system) - harm) & UPROOTED_STAMP_MASK);
}

uint32_t gw_next_flagged(const uint8_t *bytes, uint32_t flags, uint32_t chunk, uint32_t end)
{
    for (uint64_t eight = 0; chunk + 8 <= end; chunk += 8) {
        memcpy(&eight, bytes + chunk, 8);
        if (eight & 0x0101010101010101ull * flags) {
            break;
        }
    }
    while (chunk < end && !(bytes[chunk] & flags)) {
        chunk++;
    }
    return chunk;
}

static void set_flags(grass_field *field, uint32_t chunk, uint32_t layers, uint32_t edited)
{
    uint32_t before = field->flags[chunk];
    field->pressed_chunks += (layers & CHUNK_PRESSED) - (before & CHUNK_PRESSED);
    field->harmed_chunks += (layers & CHUNK_HARMED) / CHUNK_HARMED;
    field->harmed_chunks -= (before & CHUNK_HARMED) / CHUNK_HARMED;
    field->flags[chunk] =
        (uint8_t)(flags_for(layers) | (before & CHUNK_EDITS) | edit_flags(edited));
    field->is_edited |= edited != 0;
    field->changed = true;
}

void gw_chunk_note(grass_field *field, uint32_t chunk, uint32_t layers, uint32_t edited)
{
    field->lying[chunk] = 0;
    set_flags(field, chunk, layers, edited);
}

void gw_chunk_note_more(grass_field *field, uint32_t chunk, uint32_t layer)
{
    set_flags(field, chunk, chunk_layers(field, chunk) | layer, layer);
}

static uint32_t layers_with(bool press, bool harm)
{
    return (press ? CHUNK_PRESSED : 0u) | (harm ? CHUNK_HARMED : 0u);
}

void gw_chunk_refresh(grass_field *field, uint32_t chunk)
{
    uint32_t pressed = 0;
    uint32_t harmed = 0;
    for (uint32_t i = chunk * GW_CHUNK_TUFTS; i < (chunk + 1) * GW_CHUNK_TUFTS; i++) {
        pressed |= field->press[i];
        harmed |= field->harm[i];
    }
    gw_chunk_note(field, chunk, layers_with(pressed, harmed), ALL_LAYERS);
}

void gw_chunk_settle(const gw_grass_system *system, grass_field *field, uint32_t chunk)
{
    /* A tick ago, since that is the earliest moment that may still be drawn. */
    grass_timing timing = gw_grass_timing(system, field, max_u(system->tick, 1) - 1);
    const u4 zero = u4_splat(0);
    u4 risen = zero;
    u4 regrown = zero;
    u4 pressed = zero;
    /* Harm that cannot regrow stays as it is, unread. */
    bool reads_harm = timing.regrow_rate > 0 && (field->flags[chunk] & CHUNK_HARMED);
    u4 harmed = u4_splat(reads_harm ? 0 : field->flags[chunk] & CHUNK_HARMED);
    u4 regrowing = harmed;
    for (uint32_t block = chunk * CHUNK_BLOCKS; block < (chunk + 1) * CHUNK_BLOCKS; block++) {
        u4 press = block_words(field->press, block);
        u4 at_rest = f4_eq(recovery_share(&timing, press), f4_splat(1.0f));
        block_set_words(field->press, block, at_rest, zero);
        risen = u4_or(risen, u4_and(press, at_rest));
        pressed = u4_or(pressed, u4_and_not(press, at_rest));
        if (reads_harm) {
            u4 harm = block_words(field->harm, block);
            u4 whole = f4_eq(gw_harm_at(&timing, harm).left, f4_splat(0.0f));
            block_set_words(field->harm, block, whole, zero);
            regrown = u4_or(regrown, u4_and(harm, whole));
            harmed = u4_or(harmed, u4_and_not(harm, whole));
            regrowing =
                u4_or(regrowing, u4_and_not(harm, u4_or(whole, harm_is(harm, HARM_CLEARED))));
        }
    }
    uint32_t layers = layers_with(!all_zero(pressed), !all_zero(harmed));
    uint32_t edited =
        layers_with(!all_zero(risen), !all_zero(regrown)) | (layers ^ chunk_layers(field, chunk));
    if (edited) {
        gw_chunk_note(field, chunk, layers, edited);
    }
    if (all_zero(regrowing)) {
        field->flags[chunk] &= (uint8_t)~CHUNK_MAY_REGROW;
    }
}
