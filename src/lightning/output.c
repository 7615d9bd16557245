#include "lightning/output.h"

#include "base/error.h"

#include <string.h>

void gw_output_begin(gw_bolt_output *output, void *buffer, uint32_t capacity, const gw_vec3 *eye)
{
    output->buffer = buffer;
    output->eye = eye;
    output->capacity = capacity;
    output->count = output->held = output->held_strands = 0;
}

static void flush(gw_bolt_output *output)
{
    uint32_t first = output->count;
    output->count += output->eye ? 4 * (output->held - output->held_strands) : output->held;
    if (output->buffer && output->count <= output->capacity) {
        if (output->eye) {
            gw_ribbon_vertex *vertices = output->buffer;
            gw_ribbon_write(output->batch, output->held, *output->eye, vertices + first);
        } else {
            gw_bolt_point *points = output->buffer;
            memcpy(points + first, output->batch, output->held * sizeof *points);
        }
    }
    output->held = output->held_strands = 0;
}

gw_bolt_point *gw_output_reserve(gw_bolt_output *output, uint32_t point_count)
{
    if (output->held + point_count > GW_BATCH_POINTS) {
        flush(output);
    }
    return &output->batch[output->held];
}

void gw_output_commit(gw_bolt_output *output, uint32_t point_count)
{
    output->held += point_count;
    output->held_strands++;
}

gw_result gw_output_end(gw_bolt_output *output, uint32_t *count, gw_error *error)
{
    flush(output);
    return gw_check_buffer(output->buffer, output->capacity, output->count, count, error);
}
