/* The memory of a search, and how one that spans ticks is saved and checked. */
#include "jump/search.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define LARGEST_BUDGET 1048576u /* As gw_route_params allows. */

/* A route_node in words, without what depends on the size of its search's memory. */
typedef struct saved_node {
    gw_vec3 position, left, right;
    float cost, total, x, z, size;
    uint32_t tile, polygon, parent, heap_place, children;
    uint32_t bytes; /* From the lowest: kind, danger, stage_count and is_square. */
} saved_node;

#define NODE_WORDS (sizeof(saved_node) / sizeof(uint32_t))

static void fill_buckets(route_search *search)
{
    for (uint32_t i = 0; i < search->node_count; i++) {
        search->nodes[i].bucket = GW_NO_INDEX;
    }
    for (uint32_t i = 0; i < search->node_count; i++) {
        route_node *node = &search->nodes[i];
        uint32_t bucket;
        if (!node->is_square && !find_polygon_node(search, node->tile, node->polygon, &bucket)) {
            search->buckets[bucket] = i;
            node->bucket = bucket;
        }
    }
}

gw_result gw_search_reserve(const gw_allocator *allocator, route_search **search, uint32_t budget,
                            gw_error *error)
{
    route_search *old = *search;
    if (old && old->capacity >= budget) {
        return GW_OK;
    }
    uint32_t bucket_count = 64;
    while (bucket_count < 2 * budget) {
        bucket_count *= 2;
    }
    size_t each = sizeof(route_node) + sizeof(heap_entry) + 2 * sizeof(gw_route_point);
    size_t size = sizeof(route_search) + (budget + 1) * each + bucket_count * sizeof(uint32_t);
    route_search *made = gw_allocate(allocator, size, 1);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->capacity = budget;
    made->bucket_mask = bucket_count - 1;
    made->nodes = (route_node *)(made + 1);
    made->heap = (heap_entry *)(made->nodes + budget + 1);
    made->points = (gw_route_point *)(made->heap + budget + 1);
    made->buckets = (uint32_t *)(made->points + 2 * (size_t)(budget + 1));
    if (old) {
        made->node_count = old->node_count;
        made->heap_count = old->heap_count;
        made->budget = old->budget;
        memcpy(made->nodes, old->nodes, old->node_count * sizeof *old->nodes);
        memcpy(made->heap, old->heap, (old->heap_count + 1) * sizeof *old->heap);
        fill_buckets(made);
    }
    gw_release(allocator, old);
    *search = made;
    return GW_OK;
}

void gw_search_save(const route_search *search, gw_writer *writer)
{
    gw_write_u32(writer, search->budget);
    gw_write_u32(writer, search->node_count);
    gw_write_u32(writer, search->heap_count);
    for (const route_node *n = search->nodes; n < search->nodes + search->node_count; n++) {
        uint32_t bytes = n->kind | (uint32_t)n->danger << 8 | (uint32_t)n->stage_count << 16 |
                         (uint32_t)n->is_square << 24;
        saved_node saved = {n->position, n->left,       n->right,    n->cost, n->total,
                            n->x,        n->z,          n->size,     n->tile, n->polygon,
                            n->parent,   n->heap_place, n->children, bytes};
        gw_write_words(writer, &saved, NODE_WORDS);
    }
}

static route_node read_node(gw_reader *reader)
{
    saved_node saved = {0};
    gw_read_words(reader, &saved, NODE_WORDS);
    return (route_node){.position = saved.position,
                        .cost = saved.cost,
                        .total = saved.total,
                        .tile = saved.tile,
                        .polygon = saved.polygon,
                        .parent = saved.parent,
                        .heap_place = saved.heap_place,
                        .kind = (uint8_t)saved.bytes,
                        .danger = (uint8_t)(saved.bytes >> 8),
                        .stage_count = (uint8_t)(saved.bytes >> 16),
                        .is_square = (uint8_t)(saved.bytes >> 24),
                        .left = saved.left,
                        .right = saved.right,
                        .children = saved.children,
                        .x = saved.x,
                        .z = saved.z,
                        .size = saved.size};
}

static bool has_its_quarters(const route_search *search, const route_node *node)
{
    bool has = search->node_count >= 4 && node->children <= search->node_count - 4 &&
               node->size > SMALLEST_SPLIT;
    float half = node->size / 2;
    for (uint32_t i = 0; has && i < 4; i++) {
        const route_node *child = &search->nodes[node->children + i];
        has = child->is_square && child->size == half &&
              child->x == node->x + (i & 1u ? half : 0) &&
              child->z == node->z + (i & 2u ? half : 0);
    }
    return has;
}

static bool node_is_valid(const nav_map *map, const route_search *search, const route_node *node)
{
    const gw_navmesh *navmesh = node->tile < map->extent ? map->tiles[node->tile].navmesh : NULL;
    float limit = 2 * GW_MAX_COORDINATE;
    return navmesh && node->polygon < navmesh->polygon_count && v3_within(node->position, limit) &&
           v3_within(node->left, limit) && v3_within(node->right, limit) &&
           v3_within(v3(node->x, node->size / 2, node->z), limit) && node->size >= 0 &&
           node->cost >= 0 && node->total >= node->cost && node->total < 1e30f &&
           node->kind <= NODE_CLUTTERED && node->danger <= HARMED &&
           node->stage_count <= BY_BRIDGE && node->is_square <= 1 &&
           (node->kind != NODE_SPLIT || has_its_quarters(search, node)) &&
           (node->parent == GW_NO_INDEX || (node->parent < search->node_count &&
                                            search->nodes[node->parent].heap_place == GW_NO_INDEX));
}

/* Whether every chain of parents ends. `bucket` notes which walk first came by. */
static bool has_no_cycle(route_search *search)
{
    for (uint32_t first = 0; first < search->node_count; first++) {
        uint32_t at = first;
        for (; at != GW_NO_INDEX && !search->nodes[at].bucket; at = search->nodes[at].parent) {
            search->nodes[at].bucket = first + 1;
        }
        if (at != GW_NO_INDEX && search->nodes[at].bucket == first + 1) {
            return false;
        }
    }
    return true;
}

/* Whether the open nodes fill each place of the heap once. */
static bool fill_heap(route_search *search)
{
    uint32_t filled = 0;
    for (uint32_t place = 1; place <= search->heap_count; place++) {
        search->heap[place].node = GW_NO_INDEX;
    }
    for (uint32_t i = 0; i < search->node_count; i++) {
        uint32_t place = search->nodes[i].heap_place;
        if (place == 0 || place == GW_NO_INDEX) {
            continue;
        }
        if (place > search->heap_count || search->heap[place].node != GW_NO_INDEX) {
            return false;
        }
        search->heap[place] = (heap_entry){search->nodes[i].total, i};
        filled++;
    }
    return filled == search->heap_count;
}

void gw_search_load(const nav_map *map, route_search **memory, gw_reader *reader)
{
    uint32_t budget = gw_read_u32(reader);
    uint32_t node_count = gw_read_u32(reader);
    uint32_t heap_count = gw_read_u32(reader);
    if (!gw_read_check(reader,
                       budget <= LARGEST_BUDGET && node_count <= budget && heap_count > 0 &&
                           heap_count <= node_count &&
                           node_count <= reader->left / sizeof(saved_node),
                       "search")) {
        return;
    }
    reader->result = gw_search_reserve(map->allocator, memory, budget, reader->error);
    if (reader->result != GW_OK) {
        return;
    }
    route_search *search = *memory;
    search->budget = budget;
    search->node_count = node_count;
    search->heap_count = heap_count;
    for (uint32_t i = 0; i < node_count; i++) {
        search->nodes[i] = read_node(reader);
    }
    bool is_valid = true;
    for (uint32_t i = 0; i < node_count; i++) {
        is_valid &= node_is_valid(map, search, &search->nodes[i]);
    }
    gw_read_check(reader, is_valid && has_no_cycle(search) && fill_heap(search), "search");
    fill_buckets(search);
}
