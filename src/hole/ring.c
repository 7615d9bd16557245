/* The classic hole: a flat ring whose inner vertices follow the opening. */
#include "base/error.h"
#include "base/maths.h"
#include "base/params.h"
#include "hole/ground.h"

GW_DEFINE_PARAMS(gw_ring_params, GW_RING_PARAMS)

static gw_ring_vertex ring_vertex(gw_vec3 position, float outer_radius)
{
    float span = 2.0f * outer_radius;
    return (gw_ring_vertex){position, position.x / span + 0.5f, position.z / span + 0.5f};
}

static gw_result check_opening(const gw_ring_params *ring, gw_vec3 position, float scale,
                               gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    GW_TRY(gw_check_range(scale, 0.0f, GW_MAX_COORDINATE, "scale", error));
    float reach = v3_length(flat(position)) + ring->inner_radius * scale;
    if (reach <= ring->outer_radius) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, "outer_radius",
                   "is %g, and the opening reaches %g m from the centre",
                   (double)ring->outer_radius, (double)reach);
}

gw_result gw_ring_build(const gw_ring_params *params, gw_vec3 position, float scale,
                        gw_ring_vertex *vertices, uint32_t capacity, uint32_t *count,
                        uint32_t *indices, uint32_t index_capacity, uint32_t *index_count,
                        gw_error *error)
{
    gw_ring_params ring;
    GW_TRY(gw_params_read(gw_ring_params_table(), params, &ring, error));
    GW_TRY(check_opening(&ring, position, scale, error));
    GW_REQUIRE(index_count);
    *index_count = 6 * ring.segments;
    GW_TRY(gw_check_buffer(vertices, capacity, 2 * ring.segments, count, error));
    GW_TRY(gw_check_buffer(indices, index_capacity, 6 * ring.segments, index_count, error));

    for (uint32_t i = 0; vertices && i < ring.segments; i++) {
        float angle = 2.0f * GW_PI * (float)i / (float)ring.segments;
        gw_vec3 outward = v3(gw_cos(angle), 0.0f, gw_sin(angle));
        gw_vec3 inner = v3_mad(flat(position), outward, ring.inner_radius * scale);
        vertices[2 * i] = ring_vertex(inner, ring.outer_radius);
        vertices[2 * i + 1] = ring_vertex(v3_scale(outward, ring.outer_radius), ring.outer_radius);
    }
    static const uint32_t quad[6] = {0, 2, 1, 1, 2, 3};
    for (uint32_t i = 0; indices && i < 6 * ring.segments; i++) {
        indices[i] = (i / 6 * 2 + quad[i % 6]) % (2 * ring.segments);
    }
    return GW_OK;
}
