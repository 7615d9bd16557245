/* The list of what a saved game held and could not put back. */
#include "base/system.h"
#include "base/vec.h"

#define MERGE_DISTANCE 2.0f /* Metres. */
#define KINDS 4u

void gw_load_report_unplaced(gw_game_load *load, uint32_t kind, gw_vec3 position, float area)
{
    if (!load->applies) {
        return;
    }
    gw_unplaced *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < load->unplaced_count; i++) {
        gw_unplaced *other = &load->unplaced[i];
        float distance =
            v3_distance(position, v3_min(v3_max(position, other->bounds.min), other->bounds.max));
        if (other->kind == kind && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    /* The last places are kept for kinds that have none yet, so that no report is lost. */
    bool is_crowded = load->unplaced_count >= GW_MAX_UNPLACED - KINDS;
    bool is_near =
        kind == GW_UNPLACED_SYSTEM || (kind != GW_UNPLACED_HOLE && least <= MERGE_DISTANCE);
    if (nearest && (is_near || is_crowded)) {
        nearest->bounds = box_union(nearest->bounds, (gw_box){position, position});
        nearest->area += area;
    } else {
        load->unplaced[load->unplaced_count++] =
            (gw_unplaced){.kind = kind, .bounds = {position, position}, .area = area};
    }
}
