/* Saving, hashing and restoring a world. docs/world.md gives the format. */
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#define MAGIC 0x4E535747u /* "GWSN" */
#define VERSION 1u
#define HEADER_SIZE 20u /* Magic, version, size, and the hash of all that follows. */

static uint64_t level_fingerprint(const gw_world *world)
{
    gw_level_info info = {0};
    gw_level_get_info(world->space->level, &info, NULL);
    return info.fingerprint;
}

static void write_state(const gw_world *world, gw_writer *writer)
{
    gw_write_u64(writer, level_fingerprint(world));
    gw_write_u32(writer, world->space->config.tick_rate);
    gw_write_u32(writer, world->tick);
    gw_write_u64(writer, world->history);
    gw_write_params(writer, &world->rules);
    gw_space_save(world->space, writer);
    gw_jump_save(world->jump, writer);
    gw_hole_save(world->hole, writer);
    gw_lightning_save(world->lightning, writer);
    gw_fire_save(world->fire, writer);
    gw_grass_save(world->grass, writer);
    gw_stand_ins_save(world, writer);
    gw_wildfire_save(world, writer);
}

/* The start of what write_state wrote, which must match and is not loaded. */
static gw_result read_identity(const gw_world *world, gw_reader *reader)
{
    gw_read_match(reader, gw_read_u64(reader) == level_fingerprint(world), "level");
    gw_read_match(reader, gw_read_u32(reader) == world->space->config.tick_rate, "tick rate");
    return reader->result;
}

/* No system is loaded after a failure, since it might lean on what failed. */
static gw_result read_state(gw_world *world, gw_reader *reader)
{
    GW_TRY(read_identity(world, reader));
    world->tick = gw_read_u32(reader);
    world->history = gw_read_u64(reader);
    gw_read_params(reader, gw_rule_params_table(), &world->rules);
    gw_space_load(world->space, reader);
    GW_TRY(reader->result);
    gw_jump_load(world->jump, reader);
    GW_TRY(reader->result);
    gw_hole_load(world->hole, reader);
    GW_TRY(reader->result);
    gw_lightning_load(world->lightning, reader);
    GW_TRY(reader->result);
    gw_fire_load(world->fire, reader);
    GW_TRY(reader->result);
    gw_grass_load(world->grass, reader);
    gw_stand_ins_load(world, reader);
    gw_wildfire_load(world, reader);
    gw_read_check(reader, reader->left == 0, "length");
    return reader->result;
}

uint64_t gw_world_hash(const gw_world *world)
{
    if (!world) {
        return 0;
    }
    gw_writer writer = {.hashing = true};
    write_state(world, &writer);
    return gw_writer_hash(&writer);
}

gw_result gw_world_save(const gw_world *world, uint8_t *buffer, uint32_t capacity, uint32_t *size,
                        gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(size);
    gw_writer state = {0};
    if (buffer && capacity >= HEADER_SIZE) {
        state = (gw_writer){
            .buffer = buffer + HEADER_SIZE, .capacity = capacity - HEADER_SIZE, .hashing = true};
    }
    write_state(world, &state);
    if (state.size > UINT32_MAX - HEADER_SIZE) {
        return gw_fail(error, GW_ERROR_LIMIT, "world", "needs a snapshot of more than 4 GB");
    }
    GW_TRY(gw_check_buffer(buffer, capacity, (uint32_t)state.size + HEADER_SIZE, size, error));
    gw_writer header = {.buffer = buffer, .capacity = capacity};
    gw_write_words(&header, (const uint32_t[]){MAGIC, VERSION, *size}, 3);
    gw_write_u64(&header, gw_writer_hash(&state));
    return GW_OK;
}

/* Leaves the reader at the state, if that is whole. */
static gw_result read_header(gw_reader *reader, uint32_t size, gw_error *error)
{
    if (size < HEADER_SIZE) {
        return gw_fail(error, GW_ERROR_CORRUPT, "snapshot", "is truncated, at %u bytes", size);
    }
    if (gw_read_u32(reader) != MAGIC) {
        return gw_fail(error, GW_ERROR_CORRUPT, "snapshot", "is not a Groundwork snapshot");
    }
    uint32_t version = gw_read_u32(reader);
    if (version == 0 || version > VERSION) {
        return gw_fail(error, GW_ERROR_UNSUPPORTED, "snapshot",
                       "has version %u, and this library reads 1 to %u", version, VERSION);
    }
    uint32_t stated = gw_read_u32(reader);
    if (stated != size || size % 4) {
        return gw_fail(error, GW_ERROR_CORRUPT, "snapshot", "is %s: it has %u bytes of %u",
                       size < stated ? "truncated" : "damaged", size, stated);
    }
    uint64_t hash = gw_read_u64(reader);
    if (hash != gw_hash_stored(reader->at, reader->left)) {
        return gw_fail(error, GW_ERROR_CORRUPT, "snapshot", "is damaged: its checksum is wrong");
    }
    return GW_OK;
}

/* Saves the present state, and gives a reader of it. The buffer only ever grows. */
static gw_result back_up(gw_world *world, gw_reader *backup, gw_error *error)
{
    for (;;) {
        gw_writer writer = {.buffer = world->backup, .capacity = world->backup_capacity};
        write_state(world, &writer);
        if (writer.size <= writer.capacity) {
            *backup = (gw_reader){.at = writer.buffer, .left = writer.size};
            return GW_OK;
        }
        size_t capacity = writer.size + writer.size / 2;
        uint8_t *larger = gw_allocate(&world->space->allocator, capacity, 1);
        if (!larger) {
            return gw_fail_memory(error);
        }
        gw_release(&world->space->allocator, world->backup);
        world->backup = larger;
        world->backup_capacity = capacity;
    }
}

gw_result gw_world_restore(gw_world *world, const uint8_t *snapshot, uint32_t size, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(snapshot);
    gw_reader reader = {.at = snapshot, .left = size, .error = error};
    GW_TRY(read_header(&reader, size, error));
    gw_reader backup;
    GW_TRY(back_up(world, &backup, error));
    if (read_state(world, &reader) != GW_OK) {
        read_state(world, &backup);
        return reader.result;
    }
    gw_events_begin(&world->events, world->tick);
    return GW_OK;
}
