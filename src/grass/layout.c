/* Packs a list of tufts into a layout. */
#include "base/error.h"
#include "base/memory.h"
#include "base/stream.h"
#include "grass/tree.h"

/* This is beyond the reach of any walker, disc or view. */
#define UNUSED_LANE 1e7f
#define CACHE_LINE 64u

static gw_grass_layout *allocate_layout(const layout_source *source)
{
    uint32_t count = source->count - source->paved_count;
    gw_grass_layout plan = {.tuft_count = count,
                            .chunk_count = (count + GW_CHUNK_TUFTS - 1) / GW_CHUNK_TUFTS,
                            .kind = source->kind,
                            .params = *source->params,
                            .allocator = *source->allocator,
                            .version1.tuft_count = source->count};
    size_t nodes = gw_tree_plan(&plan);
    size_t indices = source->paved_count ? source->count : 0;
    size_t size = sizeof plan + CACHE_LINE + plan.chunk_count * sizeof(tuft_chunk) +
                  nodes * sizeof(chunk_node) + (indices + gw_grid_words(&plan)) * sizeof(uint32_t);
    gw_grass_layout *layout = gw_allocate(source->allocator, size, 1);
    if (layout) {
        *layout = plan;
        layout->memory = size;
        char *after = (char *)(layout + 1);
        layout->chunks = (tuft_chunk *)(after + CACHE_LINE - (uintptr_t)after % CACHE_LINE);
        layout->nodes = (chunk_node *)(layout->chunks + plan.chunk_count);
        layout->grid.ends = (uint32_t *)(layout->nodes + nodes);
        layout->version1.new_indices = indices ? layout->grid.ends + gw_grid_words(&plan) : NULL;
    }
    return layout;
}

static uint64_t fingerprint_of(const rooted_tuft *tufts, uint32_t count)
{
    gw_writer writer = {.hashing = true};
    gw_write_array(&writer, tufts, count, sizeof *tufts);
    return gw_writer_hash(&writer);
}

/*
 * Leaves the tufts that are not paved over at the start of the list, ordered by place. While they
 * move, each carries its old index in place of its look, which waits in `new_indices`.
 */
static void drop_paved(const layout_source *source, uint32_t *new_indices)
{
    rooted_tuft *tufts = source->tufts;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->count; i++) {
        bool is_paved = source->is_paved(source->context, tufts[i].root);
        new_indices[i] = is_paved ? GW_NO_INDEX : tufts[i].look;
        if (!is_paved) {
            tufts[kept++] = (rooted_tuft){tufts[i].root, i};
        }
    }
    gw_order_by_place(tufts, kept, true);
    for (uint32_t i = 0; i < kept; i++) {
        uint32_t old_index = tufts[i].look;
        tufts[i].look = new_indices[old_index];
        new_indices[old_index] = i;
    }
}

static void fill_chunks(gw_grass_layout *layout, const rooted_tuft *tufts)
{
    const rooted_tuft unused = {{UNUSED_LANE, UNUSED_LANE, 0}, 0};
    uint32_t least_size = 255;
    for (uint32_t i = 0; i < layout->chunk_count * GW_CHUNK_TUFTS; i++) {
        rooted_tuft tuft = i < layout->tuft_count ? tufts[i] : unused;
        tuft_chunk *chunk = &layout->chunks[i / GW_CHUNK_TUFTS];
        chunk->x[i % GW_CHUNK_TUFTS] = tuft.root.x;
        chunk->y[i % GW_CHUNK_TUFTS] = tuft.root.y;
        chunk->z[i % GW_CHUNK_TUFTS] = tuft.root.z;
        chunk->look[i % GW_CHUNK_TUFTS] = tuft.look;
        least_size = tuft.look ? min_u(least_size, tuft.look & 255u) : least_size;
    }
    layout->least_size = (float)least_size / 255;
}

gw_result gw_layout_build(const layout_source *source, gw_grass_layout **layout, gw_error *error)
{
    gw_grass_layout *made = allocate_layout(source);
    if (!made) {
        return gw_fail_memory(error);
    }
    gw_order_by_place(source->tufts, source->count, source->ignores_order);
    made->fingerprint = fingerprint_of(source->tufts, source->count);
    made->version1.fingerprint = made->fingerprint;
    if (source->paved_count) {
        drop_paved(source, made->version1.new_indices);
        made->fingerprint = fingerprint_of(source->tufts, made->tuft_count);
    }
    fill_chunks(made, source->tufts);
    gw_tree_build(made);
    gw_grid_build(made);
    *layout = made;
    return GW_OK;
}

void gw_grass_layout_destroy(gw_grass_layout *layout)
{
    if (layout) {
        gw_release(&layout->allocator, layout);
    }
}
