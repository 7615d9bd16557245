#include "space/changes.h"
#include "space/query.h"
