/* A spatial hash of spots, on cubes that are as wide as a search for the spot that covers a point.
 */
#include "base/memory.h"
#include "base/random.h"
#include "surface/spot.h"

#define CELL (2.0f * SPOT_REACH)

bool gw_spot_index_init(spot_index *index, const gw_allocator *allocator, uint32_t capacity)
{
    uint32_t buckets = 64;
    while (buckets < capacity / 4) {
        buckets *= 2;
    }
    index->mask = buckets - 1;
    index->heads = gw_allocate(allocator, (size_t)buckets + capacity, sizeof *index->heads);
    index->next = index->heads ? index->heads + buckets : NULL;
    return index->heads != NULL;
}

static void locate(gw_vec3 point, int32_t cell[3])
{
    cell[0] = floor_to_int(point.x * (1.0f / CELL));
    cell[1] = floor_to_int(point.y * (1.0f / CELL) + 0.37f);
    cell[2] = floor_to_int(point.z * (1.0f / CELL));
}

static uint32_t *bucket_of(const spot_index *index, gw_part_id frame, const int32_t cell[3])
{
    uint32_t key = frame + (uint32_t)cell[0] * 0x9E3779B1u + (uint32_t)cell[1] * 0x85EBCA77u +
                   (uint32_t)cell[2] * 0xC2B2AE3Du;
    return &index->heads[mix_bits(key) & index->mask];
}

/* The link that holds `number`, or before which it belongs. */
static uint32_t *link_for(const spot_index *index, gw_part_id frame, gw_vec3 point, uint32_t number)
{
    int32_t cell[3];
    locate(point, cell);
    uint32_t *link = bucket_of(index, frame, cell);
    while (*link > number + 1) {
        link = &index->next[*link - 1];
    }
    return link;
}

void gw_spot_index_add(spot_index *index, gw_part_id frame, gw_vec3 point, uint32_t number)
{
    uint32_t *link = link_for(index, frame, point, number);
    index->next[number] = *link;
    *link = number + 1;
}

void gw_spot_index_remove(spot_index *index, gw_part_id frame, gw_vec3 point, uint32_t number)
{
    *link_for(index, frame, point, number) = index->next[number];
}

spot_cursor gw_spots_in(const spot_index *index, gw_part_id frame, gw_box box)
{
    spot_cursor cursor = {.index = index, .frame = frame};
    locate(box.min, cursor.low);
    locate(box.min, cursor.cell);
    locate(box.max, cursor.high);
    cursor.at = *bucket_of(index, frame, cursor.cell);
    return cursor;
}

bool gw_spots_next(spot_cursor *cursor, uint32_t *number)
{
    while (!cursor->at) {
        uint32_t axis = 0;
        for (; axis < 3 && cursor->cell[axis] >= cursor->high[axis]; axis++) {
            cursor->cell[axis] = cursor->low[axis];
        }
        if (axis == 3) {
            return false;
        }
        cursor->cell[axis]++;
        cursor->at = *bucket_of(cursor->index, cursor->frame, cursor->cell);
    }
    *number = cursor->at - 1;
    cursor->at = cursor->index->next[*number];
    return true;
}
