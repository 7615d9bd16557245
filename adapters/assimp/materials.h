/* A level has room for 256 material numbers, and a file may have more materials. */
#ifndef GW_IMPORT_MATERIALS_H
#define GW_IMPORT_MATERIALS_H

#include "builder.h"

/*
 * Fills the model's palette, and `numbers` with one for each solid triangle. Materials are numbered
 * as they are first used, and those for which there is no room share the last number. Only if one
 * that the choices name would share it are those numbered first, which changes the fingerprint.
 */
gw_result gw_number_materials(gw_builder *builder, uint8_t *numbers, gw_error *error);

#endif
