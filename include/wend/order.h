// Commanding a crowd's units: orders for one or many, with ranges, waypoints and formations; and
// reading what the units are doing, and which are where. Lengths are in world units.
//
// Calls that return a status do so as those of <wend/crowd.h> do. A failure changes nothing.
#ifndef WEND_ORDER_H
#define WEND_ORDER_H

#include "wend/crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most orders that a unit can have waiting. Each corner of a path counts as one.
#define WEND_MAX_QUEUED 4096

/// What an order is aimed at.
typedef int32_t wend_order_kind;
enum {
    WEND_ORDER_PLACE = 0,
    /// A world position. A tile unit goes to the place that holds it, and among floors a unit goes
    /// to the one under it.
    WEND_ORDER_POSITION = 1,
    /// Another unit, for as long as that one lasts.
    WEND_ORDER_UNIT = 2,
    /// The game's own path. The unit passes its points in turn, by the shortest way between them.
    WEND_ORDER_PATH = 3,
    WEND_ORDER_FLOW = 4, ///< Only wend_unit_flow() gives this one.
    /// With `stand_ground` or `facing`, the unit arrives where it is, and does not become idle.
    WEND_ORDER_STOP = 5,
};

typedef int32_t wend_formation;
enum {
    WEND_FORMATION_NONE = 0,   ///< They pack around the goal.
    WEND_FORMATION_KEEP = 1,   ///< They keep the places that they have now, relative to each other.
    WEND_FORMATION_LINE = 2,   ///< One rank of up to 24, and more ranks for more units.
    WEND_FORMATION_COLUMN = 3, ///< About nine times as deep as it is wide.
    WEND_FORMATION_BOX = 4,
    WEND_FORMATION_WEDGE = 5,
    WEND_FORMATION_OFFSETS = 6,
};

/// @length offsets=count @optional offsets @keeps sight, overlay
typedef struct wend_order {
    wend_order_kind kind;
    /// Each kind reads one of these four.
    wend_place place;
    wend_vec position;
    wend_id unit;
    const wend_place *points; ///< Such as those of a wend_path. They are copied.
    int32_t point_count;

    /// Stop on touching the goal, which may be blocked. Units spread out around it.
    bool next_to;
    bool nearest; ///< As in wend_query, even for units that do not have that option.
    /// Carry it out after the orders that the units have already, rather than instead of them.
    bool queue;
    /// Repeat it for ever, in turn with the unit's other patrol orders. A place or a position that
    /// is not queued makes a patrol between that and where the unit is now.
    bool patrol;
    /// Stop once the gap between the unit's body and the goal's is no wider than this. The body of
    /// a place is its cell. That of a free unit is its disc, and that of any other unit its mover's
    /// cells. On a navigation mesh they are a point and a disc of the mover's radius. A unit in
    /// range of another goes again when that one moves away. One that finds no room in range
    /// arrives as `partial`, and goes again when there is some.
    double within;
    /// With `within`: also have a line of sight to the goal, by this mover's rules.
    const wend_mover *sight;
    /// Plan with this overlay, which is not copied. The units plan again when it changes. It is not
    /// a wall: a unit that is pushed onto a cell that it blocks takes the shortest way out.
    const wend_overlay *overlay;
    /// The world direction to face on arriving. A formation faces that way too, and by default the
    /// way that it came. A unit with a range faces its goal.
    wend_vec facing;

    /// It needs a place, a position or a path, and cannot be combined with a range. Slots are
    /// matched with units so that their ways do not cross. One in or behind a wall is exchanged for
    /// the free ground nearest to the goal, and when members leave, the rest close ranks. A tile
    /// unit that is kept from its slot within its last six cells arrives as `partial`, and so does
    /// a disc that enemies at rest keep from it within twelve.
    wend_formation formation;
    /// How many stand side by side in a line, a column or a box. The default suits the shape.
    int32_t abreast;
    /// Between the middles of neighbours. The default is 1.5 times the smallest unit's width.
    /// Larger units get more room.
    double spacing;
    /// For WEND_FORMATION_OFFSETS: a slot for each unit, `x` to the right of the goal and `y`
    /// ahead.
    const wend_vec *offsets;
    /// Give each unit the offset with its own index, rather than one that it can reach without
    /// crossing another's way.
    bool fixed_slots;
    /// Keep to the slowest member's speed. Only then does a formation hold its ranks on the way.
    /// That needs a navigation mesh or a square grid that does not wrap, and a route with no link.
    /// It takes a way that its largest member can pass, and closes up for a choke.
    bool keep_pace;
    /// Once it has arrived, nothing pushes it aside, and others go around it. In a formation, that
    /// begins when all have arrived.
    bool stand_ground;
    uint8_t reserved0[5];
    uint64_t reserved[8];
} wend_order;

/// Gives one order to `count` different units. Giving them the order that they have only drops
/// those that wait, unless it has a path or a patrol, or is queued. A swarm takes only a place, a
/// position or a stop, with no options. It is WEND_ERROR_LIMIT past WEND_MAX_QUEUED.
WEND_API wend_status wend_crowd_order(wend_crowd *crowd, const wend_id *units, int32_t count,
                                      const wend_order *order);

// Reading -----------------------------------------------------------------------------------------

typedef struct wend_plan {
    /// Of the order in hand. A path shows as its next corner, with the others queued.
    wend_order_kind kind;
    /// Where that order leads: for a formation its middle, and at the end the unit's own slot. For
    /// a flow or a stop, it is where the unit is.
    wend_place place;
    wend_vec position;
    wend_id unit; ///< The one that it is after, or 0.
    /// Where it belongs in a formation that is on the march; and otherwise `position`.
    wend_vec slot;
    /// How far it has yet to walk: the length of what wend_unit_route() gives, or on the march the
    /// rest of its formation's way. It is 0 while the unit has no route.
    double distance;
    int32_t queued; ///< How many orders are waiting.
    uint32_t reserved0;
    uint64_t reserved[4];
} wend_plan;

/// What a unit is doing. A failure leaves no message.
WEND_API wend_status wend_unit_plan(const wend_crowd *crowd, wend_id unit, wend_plan *plan);

/// The way that a unit has left for the order in hand, as world positions that begin with its own.
/// Writes at most `capacity` of them, and returns how many there are, or WEND_ERROR_NOT_FOUND.
WEND_API int32_t wend_unit_route(const wend_crowd *crowd, wend_id unit, wend_vec *points,
                                 int32_t capacity);

typedef struct wend_unit_filter {
    /// The units come in the order of their middles' distance from here.
    wend_vec center;
    /// Only those whose bodies come this near to `center`. The default is any distance.
    double radius;
    /// With `has_box`: only those whose middles lie between these two corners. Height is ignored on
    /// a flat grid.
    wend_vec corners[2];
    /// Only those of some teams or layers: bit n stands for number n. The default is all.
    uint64_t teams;
    uint32_t layers;
    bool has_box;
    uint8_t reserved0[3];
    wend_id except; ///< A unit to leave out, such as the one that asks.
    uint64_t reserved[4];
} wend_unit_filter;

/// Finds the `capacity` nearest units that pass a filter, so a capacity of 1 gives the nearest.
/// Returns how many it has written, or WEND_ERROR_ARGUMENT or WEND_ERROR_MEMORY. The first call
/// after an update sorts the units into a grid, and each call then looks only at those nearby.
WEND_API int32_t wend_crowd_find_units(wend_crowd *crowd, const wend_unit_filter *filter,
                                       wend_id *ids, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
