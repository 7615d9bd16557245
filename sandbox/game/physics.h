/* Moved: include "physics/physics.h". */
#include "physics/physics.h"
