#include "base/stream.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"

#include <string.h>

#define WORD sizeof(uint32_t)

static bool little_endian(void)
{
    const uint32_t one = 1;
    return *(const uint8_t *)&one == 1;
}

/* Between this machine's byte order and the stream's, in either direction. */
static void copy_words(void *to, const void *from, size_t count)
{
    if (count && little_endian()) {
        memcpy(to, from, count * WORD);
        return;
    }
    for (size_t i = 0; i < count * WORD; i++) {
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ 3u];
    }
}

/* One to one in both arguments, so no change of a single word goes unnoticed. */
static uint64_t absorb(uint64_t lane, uint64_t word)
{
    lane = (lane ^ word) * 0x9E3779B97F4A7C15ull + 1;
    return lane ^ (lane >> 29);
}

static uint32_t word_at(const uint8_t *words, size_t index)
{
    uint32_t word;
    memcpy(&word, words + index * WORD, WORD);
    return word;
}

/* Word n of the stream goes to lane n mod 4, so that four multiplications overlap. */
static void hash_words(gw_writer *writer, const uint8_t *words, size_t count)
{
    size_t first = writer->size / WORD;
    uint64_t a = writer->lanes[first % 4];
    uint64_t b = writer->lanes[(first + 1) % 4];
    uint64_t c = writer->lanes[(first + 2) % 4];
    uint64_t d = writer->lanes[(first + 3) % 4];
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        a = absorb(a, word_at(words, i));
        b = absorb(b, word_at(words, i + 1));
        c = absorb(c, word_at(words, i + 2));
        d = absorb(d, word_at(words, i + 3));
    }
    writer->lanes[first % 4] = a;
    writer->lanes[(first + 1) % 4] = b;
    writer->lanes[(first + 2) % 4] = c;
    writer->lanes[(first + 3) % 4] = d;
    for (; i < count; i++) {
        uint64_t *lane = &writer->lanes[(first + i) % 4];
        *lane = absorb(*lane, word_at(words, i));
    }
}

static void grow(gw_writer *writer, size_t needed)
{
    uint8_t *larger = gw_allocate(writer->allocator, needed + needed / 2, 1);
    if (larger) {
        copy_words(larger, writer->buffer, writer->size / WORD);
        gw_release(writer->allocator, writer->buffer);
        writer->buffer = larger;
        writer->capacity = needed + needed / 2;
    }
}

void gw_write_words(gw_writer *writer, const void *words, size_t count)
{
    size_t needed = writer->size + count * WORD;
    if (writer->allocator && needed > writer->capacity && writer->size <= writer->capacity) {
        grow(writer, needed);
    }
    if (writer->hashing) {
        hash_words(writer, words, count);
    }
    if (writer->buffer && needed <= writer->capacity) {
        copy_words(writer->buffer + writer->size, words, count);
    }
    writer->size = needed;
}

void gw_write_u32(gw_writer *writer, uint32_t value)
{
    gw_write_words(writer, &value, 1);
}

void gw_write_u64(gw_writer *writer, uint64_t value)
{
    gw_write_u32(writer, (uint32_t)value);
    gw_write_u32(writer, (uint32_t)(value >> 32));
}

void gw_write_array(gw_writer *writer, const void *records, uint32_t count, size_t record_size)
{
    const uint32_t header[2] = {count, (uint32_t)(record_size / WORD)};
    gw_write_words(writer, header, 2);
    gw_write_words(writer, records, count * (record_size / WORD));
}

void gw_write_params(gw_writer *writer, const void *params)
{
    gw_write_words(writer, params, word_at(params, 0) / WORD);
}

uint64_t gw_writer_hash(const gw_writer *writer)
{
    uint64_t hash = writer->size;
    for (uint32_t i = 0; i < 4; i++) {
        hash = absorb(absorb(hash, writer->lanes[i]), 0);
    }
    return hash;
}

uint64_t gw_hash_stored(const uint8_t *bytes, size_t size)
{
    gw_writer writer = {.hashing = true};
    if (little_endian()) {
        gw_write_words(&writer, bytes, size / WORD);
    }
    while (writer.size + WORD <= size) {
        uint32_t word;
        copy_words(&word, bytes + writer.size, 1);
        gw_write_u32(&writer, word);
    }
    return gw_writer_hash(&writer);
}

static const char *field_of(const gw_reader *reader)
{
    return reader->field ? reader->field : "snapshot";
}

bool gw_read_check(gw_reader *reader, bool valid, const char *what)
{
    if (reader->result == GW_OK && !valid) {
        reader->result =
            gw_fail(reader->error, GW_ERROR_CORRUPT, field_of(reader), "has bad %s", what);
    }
    return reader->result == GW_OK;
}

bool gw_read_match(gw_reader *reader, bool same, const char *what)
{
    if (reader->result == GW_OK && !same) {
        reader->result = gw_fail(reader->error, GW_ERROR_MISMATCH, field_of(reader),
                                 "was made with another %s", what);
    }
    return reader->result == GW_OK;
}

bool gw_read_fits(gw_reader *reader, uint32_t count, uint32_t capacity, const char *field)
{
    if (reader->result == GW_OK && count > capacity) {
        reader->result = gw_fail(reader->error, GW_ERROR_FULL, field,
                                 "allows %u, and the snapshot needs %u", capacity, count);
    }
    return reader->result == GW_OK;
}

void gw_read_words(gw_reader *reader, void *words, size_t count)
{
    if (!reader->is_blank && gw_read_check(reader, count <= reader->left / WORD, "length")) {
        copy_words(words, reader->at, count);
        reader->at += count * WORD;
        reader->left -= count * WORD;
    } else if (count) {
        memset(words, 0, count * WORD);
    }
}

uint32_t gw_read_u32(gw_reader *reader)
{
    uint32_t value = 0;
    gw_read_words(reader, &value, 1);
    return value;
}

uint64_t gw_read_u64(gw_reader *reader)
{
    uint64_t low = gw_read_u32(reader);
    return low | (uint64_t)gw_read_u32(reader) << 32;
}

uint32_t gw_read_array(gw_reader *reader, void *records, uint32_t capacity, size_t record_size,
                       const char *field)
{
    if (reader->is_blank) {
        return 0;
    }
    uint32_t count = gw_read_u32(reader);
    uint32_t words = gw_read_u32(reader);
    bool whole = words && words <= record_size / WORD && count <= reader->left / WORD / words;
    if (!gw_read_check(reader, whole, "length") || !gw_read_fits(reader, count, capacity, field)) {
        return 0;
    }
    if (words * WORD == record_size) {
        gw_read_words(reader, records, (size_t)count * words);
        return count;
    }
    for (uint32_t i = 0; i < count; i++) {
        void *record = memset((char *)records + i * record_size, 0, record_size);
        gw_read_words(reader, record, words);
    }
    return count;
}

void gw_read_record(gw_reader *reader, void *record, size_t record_size)
{
    if (reader->is_blank) {
        memset(record, 0, record_size);
        return;
    }
    gw_read_check(reader, gw_read_array(reader, record, 1, record_size, "record") == 1, "length");
}

void gw_read_params(gw_reader *reader, const gw_param_table *table, void *params)
{
    memcpy(params, table->defaults, table->size);
    uint32_t size = gw_read_u32(reader);
    if (!reader->is_blank &&
        gw_read_check(reader, size >= WORD && size <= table->size && size % WORD == 0,
                      table->name)) {
        gw_read_words(reader, (char *)params + WORD, size / WORD - 1);
        gw_read_check(reader,
                      reader->is_checkpoint || gw_params_check(table, params, NULL) == GW_OK,
                      table->name);
    }
}
