/* Moved: include "level/levels.h". */
#include "level/levels.h"
