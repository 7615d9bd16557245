#include "lightning/hooks.h"
#include "lightning/system.h"

void gw_lightning_save(const gw_lightning_system *system, gw_writer *writer)
{
    gw_write_u32(writer, system->tick);
    gw_pool_save(&system->bolts, writer);
    gw_pool_save(&system->chains, writer);
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        if (pool_id_at(&system->chains, slot)) {
            const gw_chain *chain = pool_at(&system->chains, slot);
            gw_write_params(writer, &system->paths[slot].bolt_params);
            gw_write_array(writer, system->paths[slot].links, chain->link_count, sizeof(gw_link));
        }
    }
}

/* A target's centre and an offset from it may each be at the limit. */
static bool is_place(gw_vec3 position)
{
    return v3_within(position, 2.0f * GW_MAX_COORDINATE);
}

static bool is_end(const gw_followed_end *end)
{
    return v3_within(end->given.position, GW_MAX_COORDINATE) && is_place(end->before) &&
           is_place(end->now);
}

static void load_path(const gw_chain *chain, gw_chain_path *path, gw_reader *reader)
{
    gw_read_params(reader, gw_bolt_params_table(), &path->bolt_params);
    uint32_t count = gw_read_array(reader, path->links, GW_MAX_LINKS, sizeof(gw_link), "links");
    bool valid = count == chain->link_count && chain->first_head < count &&
                 v3_within(chain->offset, GW_MAX_COORDINATE) && chain->damage >= 0.0f &&
                 fabsf(chain->damage) < INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        valid = valid && path->links[i].parent < count && is_place(path->links[i].position);
    }
    gw_read_check(reader, valid, "chains");
}

void gw_lightning_load(gw_lightning_system *system, gw_reader *reader)
{
    system->tick = gw_read_u32(reader);
    gw_events_begin(&system->events, system->tick);
    gw_pool_load(&system->bolts, reader);
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        if (pool_id_at(&system->bolts, slot)) {
            const gw_bolt *bolt = pool_at(&system->bolts, slot);
            gw_read_check(reader, is_end(&bolt->from) && is_end(&bolt->to), "bolts");
        }
    }
    gw_pool_load(&system->chains, reader);
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        if (pool_id_at(&system->chains, slot)) {
            load_path(pool_at(&system->chains, slot), &system->paths[slot], reader);
        }
    }
}
