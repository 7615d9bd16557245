/*
 * A version 1 snapshot has no table of contents. It is the level's fingerprint, the tick rate, and
 * then these bodies end to end, each of which is version 1 of today's section. This list is frozen.
 */
#include "world/version1.h"

#include "base/error.h"

static const uint32_t stored_tags[] = {
    GW_TAG('W', 'R', 'L', 'D'), GW_TAG('S', 'P', 'C', 'E'), GW_TAG('J', 'U', 'M', 'P'),
    GW_TAG('H', 'O', 'L', 'E'), GW_TAG('B', 'O', 'L', 'T'), GW_TAG('F', 'I', 'R', 'E'),
    GW_TAG('G', 'R', 'A', 'S'), GW_TAG('O', 'W', 'N', 'D'), GW_TAG('W', 'I', 'L', 'D')};

gw_result gw_world_read_version1(const gw_section_list *sections, gw_reader *reader)
{
    const gw_world *world = sections->at[0].object;
    gw_space_read_identity(world->space, reader);
    uint64_t loaded = 0;
    for (size_t stored = 0; stored < sizeof stored_tags / sizeof *stored_tags; stored++) {
        uint32_t i = 0;
        while (i < sections->count && sections->at[i].type->tag != stored_tags[stored]) {
            i++;
        }
        if (!gw_read_match(reader, i < sections->count, "set of systems: all five")) {
            return reader->result;
        }
        sections->at[i].type->load(sections->at[i].object, reader);
        loaded |= 1ull << i;
    }
    gw_read_check(reader, reader->left == 0, "length");
    GW_TRY(reader->result);
    for (uint32_t i = 0; i < sections->count; i++) {
        const gw_section *later = &sections->at[i];
        if (!(loaded >> i & 1u)) {
            later->type->load(later->object,
                              &(gw_reader){.version = later->type->version, .is_blank = true});
        }
    }
    return GW_OK;
}
