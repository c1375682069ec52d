// An order, as a unit holds it.
#ifndef WEND_CROWD_ORDER_H
#define WEND_CROWD_ORDER_H

#include "base/vec2.h"
#include "map/mover.h"
#include "wend/order.h"

/// These numbers are saved.
typedef enum wend_order_type {
    ORDER_NONE,
    ORDER_GO,
    ORDER_CHASE,
    ORDER_FLOW,
    ORDER_MARCH, ///< In a formation: its goal is a point a little way ahead, which moves on.
} wend_order_type;

typedef struct wend_unit_order {
    uint32_t type;
    wend_coord goal; ///< For a chase, the place where it would stand in the middle of its quarry.
    wend_id quarry;
} wend_unit_order;

/// The formation that an order asks for, and the unit's own part in it.
typedef struct wend_formation_terms {
    uint32_t squad; ///< Numbers the order among those with a formation, from 1. It is 0 for none.
    int32_t shape, abreast;
    bool has_fixed_slots;
    bool is_deployed; ///< The unit has left its squad, and has its own slot as its goal.
    bool falls_short; ///< The squad could not get to its goal.
    double spacing;
    /// Its slot as the game gave it; or, to keep places, where it was on the ground in its group.
    wend_vec2 offset;
    wend_vec2 forward; ///< The way that it faces on the ground, once it is deployed.
    wend_coord goal;   ///< Of the formation's middle, with the offset from that place.
    wend_vec goal_offset;
} wend_formation_terms;

/// The options of an order. Most orders have none.
typedef struct wend_order_terms {
    bool is_position; ///< It ends at `offset` from its goal's position.
    bool is_ranged;   ///< It ends within `range` of its goal, which is 0 for touching.
    bool nearest, patrols, stands_ground;
    wend_vec offset, facing;
    double range;
    double pace; ///< The slowest member's speed, or 0.
    const wend_mover *sight;
    uint32_t sight_stamp;
    const wend_overlay *overlay; ///< The order has a share in it: see wend_overlay_retain().
    wend_formation_terms formation;
} wend_order_terms;

typedef struct wend_queued_order {
    wend_unit_order order;
    wend_order_terms terms;
} wend_queued_order;

/// The orders that wait, from the first on.
typedef struct wend_order_queue {
    wend_queued_order *items;
    uint32_t count, capacity;
} wend_order_queue;

/// The terms that decide the way to a goal, and where it ends.
typedef struct wend_route_terms {
    wend_vec offset;
    double range; ///< Below 0 for none.
    const wend_mover *sight;
    const wend_overlay *overlay;
    uint32_t squad;
    bool nearest;
} wend_route_terms;

static inline wend_route_terms route_terms_of(const wend_order_terms *terms) {
    return (wend_route_terms){terms->offset,          terms->is_ranged ? terms->range : -1,
                              terms->sight,           terms->overlay,
                              terms->formation.squad, terms->nearest};
}

static inline bool route_terms_are_equal(wend_route_terms a, wend_route_terms b) {
    return a.range == b.range && a.sight == b.sight && a.overlay == b.overlay &&
           a.nearest == b.nearest && a.squad == b.squad && vec_equals(a.offset, b.offset);
}

static inline bool terms_are_equal(const wend_order_terms *a, const wend_order_terms *b) {
    return route_terms_are_equal(route_terms_of(a), route_terms_of(b)) &&
           a->is_position == b->is_position && a->patrols == b->patrols &&
           a->stands_ground == b->stands_ground && a->pace == b->pace &&
           vec_equals(a->facing, b->facing);
}

static const wend_order_terms no_order_terms = {0};

#endif
