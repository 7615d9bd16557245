/*
 * The broad phase: sort along x, and sweep. ODE's own would list every pair of a heap of props that
 * were all put in one place. Here a prop that has several others right inside it takes on no more
 * in that step, so time and memory stay in proportion while the heap works itself apart.
 */
#include "physics/internal.h"

#include <stdlib.h>

#define MOST_CROWDING 4u

static int by_left_side(const void *first, const void *second)
{
    const prop *a = *(prop *const *)first;
    const prop *b = *(prop *const *)second;
    return a->bounds[0] != b->bounds[0] ? (a->bounds[0] < b->bounds[0] ? -1 : 1)
                                        : (int)a->index - (int)b->index;
}

static int by_age(const void *first, const void *second)
{
    const prop_pair *a = first;
    const prop_pair *b = second;
    return a->first != b->first ? (int)a->first->index - (int)b->first->index
                                : (int)a->second->index - (int)b->second->index;
}

/* Props that only touch have their centres further apart than this, unless they are hollow. */
static bool are_crowded(const prop *a, const prop *b)
{
    return dCalcPointsDistance3(a->record.position, b->record.position) <
               0.9 * (a->least_radius + b->least_radius) &&
           a->reach < 4 * b->reach && b->reach < 4 * a->reach;
}

static void list_pair(physics *self, prop *a, prop *b)
{
    if (!list_make_room(&self->pairs, sizeof(prop_pair))) {
        self->out_of_memory = true;
        return;
    }
    ((prop_pair *)self->pairs.items)[self->pairs.count++] =
        a->index < b->index ? (prop_pair){a, b} : (prop_pair){b, a};
    if (are_crowded(a, b)) {
        a->crowding++;
        b->crowding++;
    }
}

static bool sort_props(physics *self)
{
    for (self->swept.count = 0; self->swept.count < self->props.count; self->swept.count++) {
        if (!list_make_room(&self->swept, sizeof(prop *))) {
            return false;
        }
        prop *each = prop_at(self, self->swept.count);
        each->crowding = 0;
        ((prop **)self->swept.items)[self->swept.count] = each;
    }
    qsort(self->swept.items, self->swept.count, sizeof(prop *), by_left_side);
    return true;
}

void find_pairs(physics *self)
{
    self->pairs.count = 0;
    if (!sort_props(self)) {
        self->out_of_memory = true;
        return;
    }
    prop **end = (prop **)self->swept.items + self->swept.count;
    for (prop **a = self->swept.items; a < end; a++) {
        for (prop **b = a + 1;
             b < end && (*b)->bounds[0] <= (*a)->bounds[1] && (*a)->crowding < MOST_CROWDING; b++) {
            if ((*b)->crowding < MOST_CROWDING && bounds_touch((*a)->bounds, (*b)->bounds, 0)) {
                list_pair(self, *a, *b);
            }
        }
    }
    if (self->pairs.count) {
        qsort(self->pairs.items, self->pairs.count, sizeof(prop_pair), by_age);
    }
}
