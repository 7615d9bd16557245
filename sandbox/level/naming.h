/* What level editors and engines mean by the names that they give. The playground shares this. */
#ifndef SANDBOX_LEVEL_NAMING_H
#define SANDBOX_LEVEL_NAMING_H

#include <groundwork/import.h>

struct name_meaning {
    const char *what; /* Such as "a collision proxy". */
    uint32_t role;    /* The gw_mesh_role that suits it. */
};

/* NULL for the name of an ordinary material, object or node. */
const struct name_meaning *name_meaning(const char *name);

#endif
