/** All of Groundwork. base.h gives the conventions; each other header opens with its own use. */
#ifndef GROUNDWORK_H
#define GROUNDWORK_H

#include "base.h"
#include "bodies.h"
#include "burning.h"
#include "config.h"
#include "events.h"
#include "fire.h"
#include "grass.h"
#include "hazards.h"
#include "hole.h"
#include "jobs.h"
#include "jump.h"
#include "level.h"
#include "lightning.h"
#include "navmesh.h"
#include "params.h"
#include "routes.h"
#include "snapshot.h"
#include "space.h"
#include "things.h"
#include "world.h"

#endif
