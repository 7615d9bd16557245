#include "cli/inspect_names.h"

#include "level/naming.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HINTS = 20
};

struct tally {
    const char *name;
    uint32_t order;
    uint64_t triangles, solid_triangles;
};

struct tallies {
    struct tally *items;
    uint32_t count;
};

static int by_order(const void *left, const void *right)
{
    uint32_t a = ((const struct tally *)left)->order, b = ((const struct tally *)right)->order;
    return (a > b) - (a < b);
}

static int by_name(const void *left, const void *right)
{
    int order = strcmp(((const struct tally *)left)->name, ((const struct tally *)right)->name);
    return order ? order : by_order(left, right);
}

/* Leaves one entry for each name that has triangles, in the order of the file. */
static void merge(struct tallies *list)
{
    qsort(list->items, list->count, sizeof *list->items, by_name);
    uint32_t kept = 0;
    for (const struct tally *each = list->items; each < list->items + list->count; each++) {
        if (kept && strcmp(list->items[kept - 1].name, each->name) == 0) {
            list->items[kept - 1].triangles += each->triangles;
            list->items[kept - 1].solid_triangles += each->solid_triangles;
        } else if (each->triangles) {
            list->items[kept++] = *each;
        }
    }
    list->count = kept;
    qsort(list->items, list->count, sizeof *list->items, by_order);
}

static void count_mesh(struct tally *tally, const gw_model_mesh *mesh)
{
    tally->triangles += mesh->triangle_count;
    tally->solid_triangles += mesh->role == GW_MESH_SOLID ? mesh->triangle_count : 0;
}

static void tally_names(const gw_model_details *details, struct tallies *materials,
                        struct tallies *objects)
{
    for (uint32_t i = 0; i < details->look_count; i++) {
        materials->items[materials->count++] = (struct tally){details->looks[i].name, i, 0, 0};
    }
    for (uint32_t i = 0; i < details->node_count; i++) {
        objects->items[objects->count++] = (struct tally){details->nodes[i].name, 2 * i, 0, 0};
    }
    for (const gw_model_mesh *mesh = details->meshes; mesh < details->meshes + details->mesh_count;
         mesh++) {
        count_mesh(&materials->items[mesh->look], mesh);
        bool own_name = true;
        for (uint32_t node = mesh->node; node != GW_NO_INDEX; node = details->nodes[node].parent) {
            if (details->nodes[node].name[0]) {
                count_mesh(&objects->items[node], mesh);
            }
            own_name = own_name && strcmp(mesh->name, details->nodes[node].name) != 0;
        }
        if (own_name && mesh->name[0]) {
            objects->items[objects->count] = (struct tally){mesh->name, 2 * mesh->node + 1, 0, 0};
            count_mesh(&objects->items[objects->count++], mesh);
        }
    }
    merge(materials);
    merge(objects);
}

/* A control character becomes "?", which as a pattern matches it. */
static void print_quoted(const char *name, char quote, const char *escaped_quote)
{
    putchar(quote);
    for (; *name; name++) {
        if (*name == quote) {
            fputs(escaped_quote, stdout);
        } else {
            putchar((unsigned char)*name < ' ' || *name == 0x7F ? '?' : *name);
        }
    }
    putchar(quote);
}

static void print_list(const char *title, const struct tallies *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        printf("%s ", i ? "," : title);
        print_quoted(list->items[i].name, '"', "\\\"");
        printf(" (%llu)%s", (unsigned long long)list->items[i].triangles,
               i + 1 == list->count ? "\n" : "");
    }
}

static const struct {
    const char *title, *option;
} roles[] = {[GW_MESH_IGNORED] = {"ignored", "--ignore"},
             [GW_MESH_COLLISION_ONLY] = {"collision only", "--collision-only"},
             [GW_MESH_VISIBLE_ONLY] = {"visible only", "--visible-only"},
             [GW_MESH_NAVMESH] = {"navmesh only", "--navmesh-only"}};

static void print_roles(const gw_model_details *details)
{
    unsigned long long counts[sizeof roles / sizeof *roles] = {0};
    for (uint32_t i = 0; i < details->mesh_count; i++) {
        counts[details->meshes[i].role] += details->meshes[i].triangle_count;
    }
    for (size_t role = GW_MESH_IGNORED; role < sizeof roles / sizeof *roles; role++) {
        if (counts[role]) {
            printf("%s: %llu triangles\n", roles[role].title, counts[role]);
        }
    }
}

/* Returns how many hints there are so far, printed or not. */
static uint32_t print_hints(const struct tallies *list, uint32_t count)
{
    for (const struct tally *each = list->items; each < list->items + list->count; each++) {
        const struct name_meaning *meaning =
            each->solid_triangles ? name_meaning(each->name) : NULL;
        if (meaning && count++ < MAX_HINTS) {
            fputs("hint: ", stdout);
            print_quoted(each->name, '"', "\\\"");
            printf(" is solid and drawn, but looks like %s: %s ", meaning->what,
                   roles[meaning->role].option);
            print_quoted(each->name, '\'', "'\\''");
            putchar('\n');
        }
    }
    return count;
}

bool inspect_names(const gw_model *model)
{
    const gw_model_details *details = gw_model_get_details(model);
    struct tallies materials = {calloc(details->look_count, sizeof(struct tally)), 0};
    struct tallies objects = {
        calloc(details->node_count + details->mesh_count, sizeof(struct tally)), 0};
    bool whole = materials.items && objects.items;
    if (whole) {
        tally_names(details, &materials, &objects);
        print_list("materials:", &materials);
        print_list("objects:", &objects);
        print_roles(details);
        uint32_t hints = print_hints(&objects, print_hints(&materials, 0));
        if (hints > MAX_HINTS) {
            printf("hint: and %u more; one pattern with * can match many\n", hints - MAX_HINTS);
        }
    }
    if (materials.count > GW_MAX_MATERIALS) {
        printf("warning: there are %u materials and %u numbers for them: those that a scene names "
               "get their own, and the last ones share one\n",
               materials.count, GW_MAX_MATERIALS);
    }
    free(materials.items);
    free(objects.items);
    return whole;
}
