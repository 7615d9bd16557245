/*
 * The triangles and hulls that the game has lent to the space. State names a shape by its
 * fingerprint, so that it holds no pointer, and a restore looks the shape up here.
 */
#include "base/memory.h"
#include "space/internal.h"

#include <string.h>

/* The first loan whose fingerprint is not below this one. */
static uint32_t lower_bound(const gw_space *space, uint64_t fingerprint)
{
    uint32_t low = 0;
    for (uint32_t high = space->loan_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (space->loans[middle].fingerprint < fingerprint) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The loan of this very shape, or else with `twin` of an equal one. NULL when there is none. */
static gw_loan *find(const gw_space *space, const gw_loan *wanted, bool twin)
{
    for (uint32_t i = lower_bound(space, wanted->fingerprint);
         i < space->loan_count && space->loans[i].fingerprint == wanted->fingerprint; i++) {
        gw_loan *loan = &space->loans[i];
        if (loan->is_hulls == wanted->is_hulls && (loan->shape != wanted->shape) == twin) {
            return loan;
        }
    }
    return NULL;
}

const void *gw_space_find_loan(const gw_space *space, uint64_t fingerprint, bool is_hulls)
{
    const gw_loan *loan = find(space, &(gw_loan){fingerprint, NULL, is_hulls}, true);
    return loan ? loan->shape : NULL;
}

static gw_result borrow(gw_space *space, gw_loan loan, gw_error *error)
{
    if (find(space, &loan, false)) {
        return GW_OK;
    }
    if (space->loan_count == space->loan_capacity) {
        gw_loan *larger = gw_reallocate(&space->allocator, space->loans, space->loan_count,
                                        2 * (size_t)space->loan_count, sizeof loan);
        if (!larger) {
            return gw_fail_memory(error);
        }
        space->loans = larger;
        space->loan_capacity *= 2;
    }
    uint32_t at = lower_bound(space, loan.fingerprint);
    memmove(space->loans + at + 1, space->loans + at, (space->loan_count++ - at) * sizeof loan);
    space->loans[at] = loan;
    return GW_OK;
}

/* Things that use the shape go on with an equal one. False when there is none for them. */
static bool hand_over(gw_space *space, uint32_t kind, const gw_loan *loan)
{
    const gw_loan *twin = find(space, loan, true);
    for (uint32_t slot = 0; slot < space->pools[kind].extent; slot++) {
        gw_shape *shape = &space->indices[kind].proxies[slot].shape;
        if (!pool_id_at(&space->pools[kind], slot) ||
            (shape->triangles != loan->shape && shape->hulls != loan->shape)) {
            continue;
        }
        if (!twin) {
            return false;
        }
        if (loan->is_hulls) {
            shape->hulls = twin->shape;
        } else {
            shape->triangles = twin->shape;
        }
    }
    return true;
}

static gw_result give_back(gw_space *space, gw_loan wanted, const char *field, gw_error *error)
{
    gw_loan *loan = find(space, &wanted, false);
    if (!loan) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, field, "is not on loan to this space");
    }
    bool is_free = wanted.is_hulls ? hand_over(space, GW_THING_BODY, loan)
                                   : hand_over(space, GW_THING_PART, loan) &&
                                         hand_over(space, GW_THING_TILE, loan);
    if (!is_free) {
        return gw_fail(error, GW_ERROR_INVALID, field,
                       "is in use; first remove each %s that has it",
                       wanted.is_hulls ? "body" : "part and tile");
    }
    memmove(loan, loan + 1, (size_t)(space->loans + --space->loan_count - loan) * sizeof *loan);
    return GW_OK;
}

gw_result gw_space_add_shape(gw_space *space, const gw_level *shape, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    return borrow(space, (gw_loan){shape->info.fingerprint, shape, false}, error);
}

gw_result gw_space_release_shape(gw_space *space, const gw_level *shape, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    return give_back(space, (gw_loan){shape->info.fingerprint, shape, false}, "shape", error);
}

gw_result gw_space_borrow_hulls(gw_space *space, const struct gw_hulls *hulls, gw_error *error)
{
    return borrow(space, (gw_loan){hulls->fingerprint, hulls, true}, error);
}

gw_result gw_space_return_hulls(gw_space *space, const struct gw_hulls *hulls, gw_error *error)
{
    return give_back(space, (gw_loan){hulls->fingerprint, hulls, true}, "hulls", error);
}
