/* The container that snapshots and saved games share. docs/world.md gives the format. */
#ifndef GW_SPACE_SNAPSHOT_H
#define GW_SPACE_SNAPSHOT_H

#include "base/system.h"
#include "space/space.h"

#define GW_MAX_SECTIONS 64u

typedef struct gw_section {
    const gw_section_type *type;
    void *object;
    bool is_optional; /* When a snapshot lacks it, it is loaded from a blank reader. */
} gw_section;

typedef struct gw_section_list {
    uint32_t count;
    gw_section at[GW_MAX_SECTIONS]; /* In the order in which they load. */
} gw_section_list;

static inline void sections_add(gw_section_list *list, const gw_section_type *type,
                                const void *object, bool is_optional)
{
    list->at[list->count++] = (gw_section){type, (void *)object, is_optional};
}

/* One kind of file. */
typedef struct gw_format {
    uint32_t magic, version;
    const char *field; /* What errors call the data. */
    const char *name;
} gw_format;

extern const gw_format gw_snapshot_format;
extern const gw_section_type gw_space_section;

/* Writes the sections, and then their table of contents. */
void gw_sections_write(const gw_section_list *sections, gw_writer *writer);

/* Loads what gw_sections_write wrote of these same sections. A failure leaves them half loaded. */
gw_result gw_sections_read(const gw_section_list *sections, gw_reader body);

/* As gw_sections_write, behind a header, by the `buffer, capacity, size` convention. */
gw_result gw_container_write(const gw_format *format, const gw_section_list *sections,
                             uint8_t *buffer, uint32_t capacity, uint32_t *size, gw_error *error);

/* Checks the header and the checksum. `body` reads what follows, and has the container's version.
 */
gw_result gw_container_open(const gw_format *format, const uint8_t *bytes, uint32_t size,
                            gw_reader *body, gw_error *error);

typedef struct gw_contents {
    uint32_t count;
    uint32_t tags[GW_MAX_SECTIONS];
    gw_reader readers[GW_MAX_SECTIONS];
} gw_contents;

gw_result gw_contents_read(gw_reader body, gw_contents *contents);

/* GW_ERROR_UNSUPPORTED, naming the section, unless its version is from 1 to `newest`. */
gw_result gw_section_check_version(uint32_t tag, const gw_reader *reader, uint32_t newest);

/* Reads the body of a version 1 snapshot, which has no sections. */
typedef gw_result gw_version1_reader(const gw_section_list *sections, gw_reader *reader);

/* Loads all sections, or puts them back as they were. `read_version1` may be NULL. */
gw_result gw_snapshot_restore(gw_space *space, const gw_section_list *sections,
                              gw_version1_reader *read_version1, const uint8_t *snapshot,
                              uint32_t size, gw_error *error);

/* The bodies of gw_<mechanic>_system_save and _restore. */
gw_result gw_system_save(const gw_system_type *type, const void *system, const gw_space *space,
                         uint8_t *buffer, uint32_t capacity, uint32_t *size, gw_error *error);
gw_result gw_system_restore(const gw_system_type *type, void *system, const gw_space *space,
                            const uint8_t *snapshot, uint32_t size, gw_error *error);

/* Fails the reader unless the next words name the space's level and tick rate. */
void gw_space_read_identity(const gw_space *space, gw_reader *reader);

#endif
