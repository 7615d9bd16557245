/* The part of `inspect` that lists a level's names, and points out those that should not be solid.
 */
#ifndef SANDBOX_CLI_INSPECT_NAMES_H
#define SANDBOX_CLI_INSPECT_NAMES_H

#include <groundwork/import.h>
#include <stdbool.h>

/* False when out of memory. */
bool inspect_names(const gw_model *model);

#endif
