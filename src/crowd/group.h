// Groups: the units that have the same goal, quarry or field. A group follows from its units, so it
// is not saved, and its number must not show in any result.
#ifndef WEND_CROWD_GROUP_H
#define WEND_CROWD_GROUP_H

#include "crowd/unit.h"

#define NO_GROUP UINT32_MAX

typedef struct wend_group {
    wend_unit_order order;
    const wend_field *field;
    double cell; ///< The width of a cell, or on a continuous map a length that suits any member.
    uint32_t members;
    uint32_t arrived;         ///< How many of them have arrived.
    uint32_t roots;           ///< How many of those arrived with no anchor.
    uint32_t coming, closing; ///< How many are at those stages of parking.
    /// The sums of the squares of the radii. They are whole numbers, in GROUP_AREA_ONE to a square
    /// cell, so that they do not depend on who has joined and left.
    uint64_t area, arrived_area;
    uint64_t landed_area; ///< Of those that have arrived or are parking.
    /// The seniority of the members that set out in the update with this number.
    uint64_t update;
    uint32_t seniority;
    wend_route_terms terms; ///< Those of its first member.
} wend_group;

enum { GROUP_AREA_ONE = 1 << 20 };

typedef struct wend_groups {
    wend_pool pool;
    wend_table by_order;
} wend_groups;

/// Makes room for as many groups as there are units, so that no order can fail.
bool wend_groups_reserve(wend_groups *groups, wend_memory *memory, uint32_t unit_count);
void wend_groups_release(wend_groups *groups, wend_memory *memory);

/// A unit must be out of its group while its order, activity, radius, parking or place in the pack
/// changes.
void wend_group_join(wend_groups *groups, wend_unit *unit);
void wend_group_leave(wend_groups *groups, wend_unit *unit);

void wend_group_set_parking(wend_groups *groups, wend_unit *unit, wend_parking parking);

static inline wend_group *group_of(const wend_groups *groups, const wend_unit *unit) {
    return (wend_group *)groups->pool.items + unit->group;
}

/// Whether `other` has arrived with the same order, and others may arrive beside it. If too few are
/// left to reach from the goal to it, it is no longer part of a pack.
static inline bool is_packed_member(const wend_groups *groups, const wend_unit *unit,
                                    const wend_unit *other) {
    return other->group == unit->group && other->activity == WEND_ACTIVITY_ARRIVED &&
           (other->pack.hops < group_of(groups, other)->arrived ||
            (unit->announced && unit_is_outside_pack(other)));
}

#endif
