/* A breadth-first search over spots, for what spreads at once: poured liquid and current. */
#ifndef GW_SURFACE_SEARCH_H
#define GW_SURFACE_SEARCH_H

#include "surface/spot.h"

#define MAX_SEARCH_NODES 8192u

typedef struct search_node {
    surface_spot spot; /* In the world. */
    uint32_t parent;   /* An earlier node, or GW_NO_INDEX. */
    float distance;    /* Along the surface, in metres. */
    float cost;        /* The same, with each step weighted by its slope. */
} search_node;

/* Scratch memory, and the last result. It is not state. */
typedef struct surface_search {
    search_node *nodes;
    uint32_t count;
    spot_index index;
} surface_search;

typedef struct search_rules {
    float reach; /* On level ground, in metres. */
    float flow;  /* Above 0 it runs further downhill than up, and falls from edges. */
    /* Whether it may go on to a spot. NULL for all that the walker takes. */
    bool (*admits)(const void *context, const surface_spot *spot);
    const void *context;
} search_rules;

bool gw_search_init(surface_search *search, const gw_allocator *allocator);
void gw_search_free(surface_search *search, const gw_allocator *allocator);

/* Finds the spots that are joined to `start`, each after its parent. */
void gw_search_surface(surface_search *search, const surface_walker *walker,
                       const surface_spot *start, const search_rules *rules);

#endif
