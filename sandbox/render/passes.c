#include "render/pass.h"
const render_pass *const all_passes[] = {&things_pass,
#ifdef HAS_hole
                                         &hole_pass,
#endif
#ifdef HAS_jump
                                         &jump_pass,
#endif
#ifdef HAS_grass
                                         &grass_pass,
#endif
#ifdef HAS_fire
                                         &fire_pass,
#endif
#ifdef HAS_lightning
                                         &lightning_pass,
#endif
                                         NULL};
