/* Moved: include "scene/vector.h". */
#include "scene/vector.h"
