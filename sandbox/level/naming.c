#include "level/naming.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The first row with one of its words wins. A word that ends in a space must be whole. */
static const struct {
    const char *words[16];
    struct name_meaning meaning;
} conventions[] = {
    {{" navmesh", " nav mesh", " navigation"}, {"a navmesh", GW_MESH_NAVMESH}},
    {{" lod 1", " lod 2", " lod 3", " lod 4", " lod 5", " lod 6", " lod 7"},
     {"a lower level of detail", GW_MESH_IGNORED}},
    {{"trigger", " sensor", " volume ", " killzone", " kill zone", " areaportal", " occluder",
      " occonly", " hint ", " skip ", "toolshint", "toolsskip"},
     {"a trigger or another unseen volume", GW_MESH_IGNORED}},
    {{" clip ", "playerclip", "monsterclip", "npcclip", "toolsclip"},
     {"a clip brush, which is meant to stop only characters", GW_MESH_IGNORED}},
    {{" ucx ", " ubx ", " usp ", " ucp ", "colonly", " collision", " collider", " proxy "},
     {"a collision proxy", GW_MESH_COLLISION_ONLY}},
    {{" skybox", " skydome", " sky box", " sky dome", "toolssky"}, {"a sky", GW_MESH_IGNORED}},
};

/* Turns "Wall_LOD02" into " wall lod 2 ". */
static void split_words(const char *name, char *words, size_t size)
{
    size_t length = 0;
    words[length++] = ' ';
    for (unsigned char last = ' '; *name && length + 3 < size; last = (unsigned char)*name++) {
        unsigned char c = (unsigned char)*name;
        bool starts = !isalnum(c) || !isdigit(c) != !isdigit(last) || (isupper(c) && islower(last));
        if (starts && words[length - 1] != ' ') {
            words[length++] = ' ';
        }
        if (isalnum(c) &&
            !(c == '0' && words[length - 1] == ' ' && isdigit((unsigned char)name[1]))) {
            words[length++] = (char)tolower(c);
        }
    }
    snprintf(words + length, size - length, " ");
}

const struct name_meaning *name_meaning(const char *name)
{
    char words[512];
    split_words(name, words, sizeof words);
    for (size_t row = 0; row < sizeof conventions / sizeof *conventions; row++) {
        for (const char *const *word = conventions[row].words; *word; word++) {
            if (strstr(words, *word)) {
                return &conventions[row].meaning;
            }
        }
    }
    return NULL;
}
