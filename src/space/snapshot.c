#include "space/snapshot.h"

#include "base/error.h"

#define HEADER_SIZE 20u /* Magic, version, size, and the hash of all that follows. */
#define ENTRY_WORDS 3u  /* Tag, version, and length in bytes. */

const gw_format gw_snapshot_format = {GW_TAG('G', 'W', 'S', 'N'), 2, "snapshot", "snapshot"};

/* The table comes last so that the hash is taken in one pass, as the sections are written. */
void gw_sections_write(const gw_section_list *sections, gw_writer *writer)
{
    uint32_t table[GW_MAX_SECTIONS][ENTRY_WORDS];
    for (uint32_t i = 0; i < sections->count; i++) {
        const gw_section *section = &sections->at[i];
        size_t start = writer->size;
        section->type->save(section->object, writer);
        table[i][0] = section->type->tag;
        table[i][1] = section->type->version;
        table[i][2] = (uint32_t)(writer->size - start);
    }
    gw_write_words(writer, table, (size_t)sections->count * ENTRY_WORDS);
    gw_write_u32(writer, sections->count);
}

gw_result gw_container_write(const gw_format *format, const gw_section_list *sections,
                             uint8_t *buffer, uint32_t capacity, uint32_t *size, gw_error *error)
{
    GW_REQUIRE(size);
    gw_writer body = {0};
    if (buffer && capacity >= HEADER_SIZE) {
        body = (gw_writer){
            .buffer = buffer + HEADER_SIZE, .capacity = capacity - HEADER_SIZE, .hashing = true};
    }
    gw_sections_write(sections, &body);
    if (body.size > UINT32_MAX - HEADER_SIZE) {
        return gw_fail(error, GW_ERROR_LIMIT, "world", "needs a %s of more than 4 GB",
                       format->name);
    }
    GW_TRY(gw_check_buffer(buffer, capacity, (uint32_t)body.size + HEADER_SIZE, size, error));
    gw_writer header = {.buffer = buffer, .capacity = capacity};
    gw_write_words(&header, (const uint32_t[]){format->magic, format->version, *size}, 3);
    gw_write_u64(&header, gw_writer_hash(&body));
    return GW_OK;
}

gw_result gw_container_open(const gw_format *format, const uint8_t *bytes, uint32_t size,
                            gw_reader *body, gw_error *error)
{
    const char *field = format->field;
    *body = (gw_reader){.at = bytes, .left = size, .error = error, .field = field};
    if (size < HEADER_SIZE) {
        return gw_fail(error, GW_ERROR_CORRUPT, field, "is truncated, at %u bytes", size);
    }
    if (gw_read_u32(body) != format->magic) {
        return gw_fail(error, GW_ERROR_CORRUPT, field, "is not a Groundwork %s", format->name);
    }
    body->version = gw_read_u32(body);
    if (body->version == 0 || body->version > format->version) {
        return gw_fail(error, GW_ERROR_UNSUPPORTED, field,
                       "has version %u, and this library reads 1 to %u", body->version,
                       format->version);
    }
    uint32_t stated = gw_read_u32(body);
    if (stated != size || size % 4) {
        return gw_fail(error, GW_ERROR_CORRUPT, field, "is %s: it has %u bytes of %u",
                       size < stated ? "truncated" : "damaged", size, stated);
    }
    uint64_t hash = gw_read_u64(body);
    if (hash != gw_hash_stored(body->at, body->left)) {
        return gw_fail(error, GW_ERROR_CORRUPT, field, "is damaged: its checksum is wrong");
    }
    return GW_OK;
}

/* Cuts the last `size` bytes off `reader`, and gives a reader of them. */
static gw_reader cut_tail(gw_reader *reader, size_t size)
{
    size = gw_read_check(reader, size <= reader->left && size % 4 == 0, "table of contents") ? size
                                                                                             : 0;
    gw_reader tail = *reader;
    reader->left -= size;
    tail.at += reader->left;
    tail.left = size;
    return tail;
}

static uint32_t find_section(const gw_contents *contents, uint32_t tag)
{
    uint32_t i = 0;
    while (i < contents->count && contents->tags[i] != tag) {
        i++;
    }
    return i;
}

gw_result gw_contents_read(gw_reader body, gw_contents *contents)
{
    gw_reader last = cut_tail(&body, sizeof(uint32_t));
    uint32_t count = gw_read_u32(&last);
    gw_read_check(&body, count <= GW_MAX_SECTIONS, "table of contents");
    gw_reader table =
        cut_tail(&body, (size_t)min_u(count, GW_MAX_SECTIONS) * ENTRY_WORDS * sizeof(uint32_t));
    for (contents->count = 0; contents->count < count; contents->count++) {
        uint32_t entry[ENTRY_WORDS];
        gw_read_words(&table, entry, ENTRY_WORDS);
        bool is_new = find_section(contents, entry[0]) == contents->count;
        if (!gw_read_check(&body, is_new && entry[2] <= body.left && entry[2] % 4 == 0,
                           "table of contents")) {
            break;
        }
        gw_reader *section = &contents->readers[contents->count];
        *section = body;
        section->version = entry[1];
        section->left = entry[2];
        contents->tags[contents->count] = entry[0];
        body.at += entry[2];
        body.left -= entry[2];
    }
    gw_read_check(&body, body.left == 0, "table of contents");
    return body.result;
}

typedef struct tag_name {
    char letters[5];
} tag_name;

static tag_name name_of(uint32_t tag)
{
    tag_name name = {{0}};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t letter = tag >> 8 * i & 255u;
        name.letters[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return name;
}

gw_result gw_section_check_version(uint32_t tag, const gw_reader *reader, uint32_t newest)
{
    if (reader->version && reader->version <= newest) {
        return GW_OK;
    }
    tag_name name = name_of(tag);
    return gw_fail(reader->error, GW_ERROR_UNSUPPORTED, reader->field,
                   "has version %u of the section %s, which this library does not read",
                   reader->version, name.letters);
}

/* Each stored section must be one of ours, and each of ours that is not optional must be stored. */
static gw_result match_sections(const gw_section_list *sections, const gw_contents *contents,
                                gw_error *error)
{
    uint64_t matched = 0;
    for (uint32_t i = 0; i < sections->count; i++) {
        const gw_section_type *type = sections->at[i].type;
        uint32_t stored = find_section(contents, type->tag);
        if (stored < contents->count) {
            GW_TRY(gw_section_check_version(type->tag, &contents->readers[stored], type->version));
            matched |= 1ull << stored;
        } else if (!sections->at[i].is_optional) {
            tag_name name = name_of(type->tag);
            return gw_fail(error, GW_ERROR_MISMATCH, "snapshot",
                           "has no section %s: it was made with other systems", name.letters);
        }
    }
    for (uint32_t i = 0; i < contents->count; i++) {
        if (!(matched >> i & 1u)) {
            tag_name name = name_of(contents->tags[i]);
            return gw_fail(error, GW_ERROR_MISMATCH, "snapshot",
                           "has a section %s: it was made with other systems, or a newer library",
                           name.letters);
        }
    }
    return GW_OK;
}

/* No section is loaded after a failure, since it might lean on the one that failed. */
static gw_result load_sections(const gw_section_list *sections, const gw_contents *contents)
{
    for (uint32_t i = 0; i < sections->count; i++) {
        const gw_section *section = &sections->at[i];
        uint32_t stored = find_section(contents, section->type->tag);
        gw_reader reader = {.version = section->type->version, .is_blank = true};
        reader = stored < contents->count ? contents->readers[stored] : reader;
        section->type->load(section->object, &reader);
        gw_read_check(&reader, reader.left == 0, "length");
        GW_TRY(reader.result);
    }
    return GW_OK;
}

/* Saves the present state, and gives a reader of it. The buffer only ever grows. */
static gw_result back_up(gw_space *space, const gw_section_list *sections, gw_reader *backup,
                         gw_error *error)
{
    gw_writer *writer = &space->backup;
    writer->allocator = &space->allocator;
    writer->size = 0;
    gw_sections_write(sections, writer);
    *backup = (gw_reader){.at = writer->buffer, .left = writer->size};
    return writer->size <= writer->capacity ? GW_OK : gw_fail_memory(error);
}

gw_result gw_sections_read(const gw_section_list *sections, gw_reader body)
{
    gw_contents contents;
    GW_TRY(gw_contents_read(body, &contents));
    return load_sections(sections, &contents);
}

gw_result gw_snapshot_restore(gw_space *space, const gw_section_list *sections,
                              gw_version1_reader *read_version1, const uint8_t *snapshot,
                              uint32_t size, gw_error *error)
{
    GW_REQUIRE(snapshot);
    gw_reader body;
    gw_contents contents;
    GW_TRY(gw_container_open(&gw_snapshot_format, snapshot, size, &body, error));
    body.is_version1 = body.version == 1;
    if (!body.is_version1) {
        GW_TRY(gw_contents_read(body, &contents));
        GW_TRY(match_sections(sections, &contents, error));
    } else if (!read_version1) {
        return gw_fail(error, GW_ERROR_MISMATCH, "snapshot",
                       "is of a whole world, with all five systems");
    }
    gw_reader backup;
    GW_TRY(back_up(space, sections, &backup, error));
    gw_result result =
        body.is_version1 ? read_version1(sections, &body) : load_sections(sections, &contents);
    if (result != GW_OK) {
        gw_sections_read(sections, backup);
    }
    return result;
}

static void list_system(gw_section_list *sections, const gw_system_type *type, const void *system,
                        const gw_space *space)
{
    sections->count = 0;
    sections_add(sections, &gw_space_section, space, false);
    sections_add(sections, &type->section, system, false);
}

gw_result gw_system_save(const gw_system_type *type, const void *system, const gw_space *space,
                         uint8_t *buffer, uint32_t capacity, uint32_t *size, gw_error *error)
{
    gw_section_list sections;
    list_system(&sections, type, system, space);
    return gw_container_write(&gw_snapshot_format, &sections, buffer, capacity, size, error);
}

gw_result gw_system_restore(const gw_system_type *type, void *system, const gw_space *space,
                            const uint8_t *snapshot, uint32_t size, gw_error *error)
{
    gw_section_list sections;
    list_system(&sections, type, system, space);
    return gw_snapshot_restore(space_to_change(space), &sections, NULL, snapshot, size, error);
}
