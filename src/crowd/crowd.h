// What a crowd holds, and what each of its modes supplies. An update runs these stages:
//
//   edits.c           which units the map's edits touch
//   watch.c           new orders, moving quarries, and units that get nowhere
//   obstacles.c       the units that routes have to go around
//   formation/        where the members of each formation should head for
//   route/planner.c   finding and sharing routes, within the budget
//   the mode's folder moving the units along their routes
#ifndef WEND_CROWD_CROWD_H_INSIDE
#define WEND_CROWD_CROWD_H_INSIDE

#include "base/codec.h"
#include "crowd/census.h"
#include "crowd/edits.h"
#include "crowd/formation/formation.h"
#include "crowd/free/free.h"
#include "crowd/group.h"
#include "crowd/route/planner.h"
#include "crowd/swarm/swarm.h"
#include "crowd/tiles/tiles.h"
#include "wend/crowd.h"

enum { MAX_CELLS_AN_UPDATE = 10000 };

/// What each mode but the swarm supplies. Those marked * may be NULL.
typedef struct wend_crowd_ops {
    /// Its units stand in each other's way. If not, nothing but their paths keeps them from walls.
    bool has_bodies;
    /// Its units keep beside their paths, so a group follows one line and is as wide as it needs.
    bool has_lanes;
    /// The share of the budget that is kept for moving the units, in eighths.
    uint32_t moving_eighths;
    /// * Whether a unit may be put on an open place, for which it then makes room. `self` is the
    /// unit if it is in the crowd already, and otherwise NULL.
    wend_status (*check)(wend_crowd *crowd, const wend_unit *self, wend_coord coord,
                         const wend_unit_options *options);
    /// Sets up a unit at its `home`, which has been checked. With no `options` it takes in one that
    /// has been restored.
    wend_status (*admit)(wend_crowd *crowd, wend_unit *unit, const wend_unit_options *options);
    void (*dismiss)(wend_crowd *crowd, wend_unit *unit); ///< *
    /// Whether it is crossing a link, so that a new path has to wait.
    bool (*is_on_link)(const wend_unit *unit);
    /// * Whether a unit that rests is moving all the same, or is away from its home.
    bool (*is_displaced)(const wend_unit *unit);
    /// The place from which it could take up a new path.
    wend_coord (*start)(const wend_unit *unit);
    /// Leaves its path, and makes its home where it comes to rest.
    void (*halt)(wend_crowd *crowd, wend_unit *unit);
    /// Takes up the new path in its walk. `link` is one that the game has been told of, or 0.
    void (*set_out)(wend_crowd *crowd, wend_unit *unit, wend_id link);
    /// How much of its path it has left, in world units.
    double (*left)(const wend_crowd *crowd, const wend_unit *unit);
    /// Follows the edits, except for checking its path.
    void (*notice)(wend_crowd *crowd, wend_unit *unit, const wend_edit_zone *zone);
    /// * Deals with the units that `notice` has left unchecked.
    void (*check_places)(wend_crowd *crowd);
    /// Whether a chaser is near enough to its quarry. `slack` widens the range a little.
    bool (*is_in_range)(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *quarry,
                        bool slack);
    /// Whether a unit is slow enough to stop where it is.
    bool (*can_stop)(const wend_crowd *crowd, const wend_unit *unit);
    /// * The box of the cells that it may cover, and whether it covers one of them.
    wend_coord_box (*footprint)(const wend_crowd *crowd, const wend_unit *unit);
    bool (*covers)(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord); ///< *
    void (*move)(wend_crowd *crowd, double seconds);
    /// * Its own part of a saved unit's pose.
    void (*code_pose)(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);
    /// * Its own part of a unit's working state, or with no unit, of the crowd's.
    void (*code_work)(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);
    void (*release)(wend_crowd *crowd); ///< *
} wend_crowd_ops;

extern const wend_crowd_ops wend_paths_ops, wend_tiles_ops, wend_free_ops;

/// The units that some routes go around: those that nothing can push, and if there are teams or
/// priorities, all that rest.
typedef struct wend_obstacles {
    wend_overlay cells;
    wend_table owners;    ///< From the nodes of those cells to one more than slots.
    wend_proximity discs; ///< On a continuous map, this stands in for those two.
    wend_list slots;
    bool changed;     ///< Some unit has become one, or has ceased to be one.
    bool had_any;     ///< In the last update. It is saved only on a continuous map.
    bool is_listed;   ///< `cells` and `slots` are as they were after the last update.
    uint64_t changes; ///< How many updates have found a change.
    uint64_t serial;  ///< The routes up to this serial were found before the last change.
} wend_obstacles;

/// What a crowd of WEND_CROWD_PATHS keeps.
typedef struct wend_paths {
    bool has_unchecked;
    /// The slots at which two stages begin. They are 0, but after the map's functions have failed.
    uint32_t first_to_check, first_to_move;
} wend_paths;

struct wend_crowd {
    const wend_map *map;
    wend_memory memory;
    wend_crowd_options options;
    wend_threads threads;
    const wend_crowd_ops *ops; ///< NULL for a swarm.
    wend_pool units;           ///< Of wend_unit, or for a swarm of wend_unit_core.
    wend_groups groups;
    double now;
    double top_speed, least_speed; ///< No unit is faster, and none has been slower.
    uint32_t fastest;              ///< The slot of a unit that had the top speed.
    uint64_t updates;              ///< Since it was created or restored.
    uint32_t last_seniority;
    uint32_t partisans,
        layered; ///< How many units have a team or a priority, and a layer, other than 0.
    uint32_t movers_destroyed; ///< The map's count, when the units' movers were last checked.

    wend_crowd_edits edits;
    wend_obstacles obstacles;
    wend_planner planner;
    wend_squads squads;
    wend_unit_census census;
    wend_ranked
        sorted; ///< Scratch for checking an order, and for listing the members of formations.
    wend_local_search nearby; ///< For any stage's small searches.
    uint32_t first_stage;     ///< The one after that in which the map's functions failed, or 0.
    int64_t budget;           ///< What the running stage has left.
    wend_crowd_stats stats;

    wend_event *events;
    uint32_t event_count, event_capacity;
    bool short_of_memory;
    union {
        wend_paths paths;
        wend_tiles tiles;
        wend_free free;
        wend_swarm swarm;
    };
    wend_error error;
};

// crowd.c

/// Makes a crowd in place, with no units. On failure it still has to be released.
wend_status wend_crowd_init(wend_crowd *crowd, const wend_map *map,
                            const wend_crowd_options *options);
void wend_crowd_release(wend_crowd *crowd);

typedef struct wend_ground_box {
    wend_vec2 low, high;
} wend_ground_box;

/// On a map with a surface, the box that holds the position of every place, for any mover.
wend_ground_box wend_ground_limits(const wend_map *map);

/// Returns the event, for more to be filled in, or NULL if it is muted or lost.
wend_event *wend_crowd_report(wend_crowd *crowd, uint32_t slot, wend_events type, wend_coord coord);

/// Returns WEND_OK, or explains that one of the map's functions has failed.
wend_status wend_crowd_check_answers(wend_crowd *crowd);

// unit.c

/// Explains an id that is not a unit's.
wend_status wend_crowd_find_unit(wend_crowd *crowd, wend_id id, uint32_t *slot);

/// Why the crowd's mode cannot have a mover's rules, or NULL if it can.
const char *wend_crowd_objection(const wend_crowd *crowd, const wend_mover *mover);

/// Fills in the defaults of a unit's options, and checks them.
wend_status wend_crowd_check_options(wend_crowd *crowd, wend_unit_options *options);

/// Checks that a unit with such options may be put on a place. `self` is as in wend_crowd_ops.
wend_status wend_crowd_check_place(wend_crowd *crowd, const wend_unit *self, wend_place place,
                                   const wend_unit_options *options, wend_coord *coord);

/// Finds the place under a position, and explains one that is off the map.
wend_status wend_crowd_locate(wend_crowd *crowd, const wend_mover *mover, wend_vec position,
                              wend_coord *coord);

/// Gives a unit options that have been checked.
void wend_unit_take_options(wend_crowd *crowd, uint32_t slot, const wend_unit_options *options);

/// Adds a unit to the crowd's counts, or with a `sign` of -1 takes it away.
void wend_crowd_count_unit(wend_crowd *crowd, const wend_unit_core *core, int32_t sign);

/// Gives the default mover to the units whose own has been destroyed, and stops them. Every call
/// that reads a unit's mover makes this one first, or else uses wend_crowd_mover().
void wend_crowd_replace_lost_movers(wend_crowd *crowd);
const wend_mover *wend_crowd_mover(const wend_crowd *crowd, const wend_unit_core *core);

/// Sets up the parts of a unit that are not its options, order or pose. Returns false for a lack
/// of memory.
bool wend_unit_prepare(wend_crowd *crowd, wend_unit *unit);

/// Frees what a unit holds, but not its slot.
void wend_unit_release(wend_crowd *crowd, uint32_t slot);

// order.c

/// Replaces a unit's orders by one, unless it has that one already. It takes effect in the next
/// update.
void wend_unit_give_order(wend_crowd *crowd, uint32_t slot, wend_unit_order order,
                          const wend_order_terms *terms, const wend_field *field);

/// Replaces the order in hand, and leaves those that wait.
void wend_unit_replace_order(wend_crowd *crowd, wend_unit *unit, wend_unit_order order,
                             const wend_order_terms *terms, const wend_field *field);

/// Changes where the order in hand leads. The unit keeps to its old path until it has a new one.
/// `terms` must have the same overlay.
void wend_unit_move_goal(wend_crowd *crowd, wend_unit *unit, uint32_t type, wend_coord goal,
                         const wend_order_terms *terms);

/// Sets what follows from a unit's terms and its queue.
void wend_unit_note_terms(wend_unit *unit);

/// Call this before a unit leaves its order. Those that kept to its speed need no longer do so.
void wend_unit_release_pace(wend_crowd *crowd, const wend_unit *leaver);

/// Has a unit take up its order from where it is.
void wend_unit_start_trip(wend_crowd *crowd, wend_unit *unit);

/// Turns a unit that has arrived toward what its order says, as far as it can in some time.
void wend_unit_face(wend_crowd *crowd, wend_unit *unit, double seconds);

/// What its flow costs at its home.
double wend_unit_flow_cost(const wend_crowd *crowd, const wend_unit *unit);
void wend_unit_set_activity(wend_crowd *crowd, wend_unit *unit, wend_activity activity);

/// Ends a unit's trip where it is.
void wend_unit_arrive(wend_crowd *crowd, wend_unit *unit, wend_pack_place place);

/// Has a unit that was pushed from where it rested go back: to its goal if it had arrived, and else
/// to its home. The game gets no event for it.
void wend_unit_return(wend_crowd *crowd, wend_unit *unit);

void wend_unit_report_no_path(wend_crowd *crowd, wend_unit *unit);

// watch.c

void wend_orders_update(wend_crowd *crowd, double seconds);

/// Whether a unit is near enough to its quarry, which may be NULL, or within its order's range.
bool wend_unit_is_in_range(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *quarry);

// queue.c

/// There must be room for it.
void wend_queue_append(wend_crowd *crowd, wend_unit *unit, const wend_queued_order *order);
void wend_queue_clear(wend_unit *unit);

/// Whether a unit should go on to its next order.
bool wend_queue_is_due(const wend_crowd *crowd, const wend_unit *unit);
void wend_queue_advance(wend_crowd *crowd, wend_unit *unit);

// range.c

typedef struct wend_shape_at {
    wend_vec position;
    double half_cells, radius; ///< Half the side of its box, and the radius around that.
    /// Among floors, a body that is less than this above or below it is beside it.
    double level;
} wend_shape_at;

wend_shape_at wend_unit_shape(const wend_crowd *crowd, const wend_unit *unit);
wend_shape_at wend_goal_shape(const wend_crowd *crowd, const wend_unit *unit);
double wend_shape_gap(const wend_map *map, wend_shape_at a, wend_shape_at b);

/// For a unit whose order has a range: the widest gap at which it arrives, and how much wider its
/// gap is now.
double wend_range_of(const wend_crowd *crowd, const wend_unit *unit);
double wend_range_left(const wend_crowd *crowd, const wend_unit *unit);

/// Whether it would be in range, and see its goal if it has to. `slack` widens the range a little.
bool wend_range_holds_at(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                         wend_vec position, bool slack);

/// Whether a unit at `coord` would have the line of sight to a cell that its order needs.
bool wend_range_has_sight(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          wend_coord goal);

/// A query's `within` whose path is sure to end in range, or 0 if the range is too short for one.
double wend_range_in_cells(const wend_crowd *crowd, const wend_unit *unit);

// body.c

/// Ends a drive or a knock-back.
void wend_unit_resume(wend_crowd *crowd, wend_unit *unit);

/// Whether a unit that is driven may take a step, and it is nearer to its direction than `cosine`.
/// If so, that gets the step's.
bool wend_drive_allows(const wend_crowd *crowd, const wend_unit *unit, wend_coord from,
                       wend_coord to, bool wraps, double *cosine);

// plan.c

/// The point of its path that a unit comes to next. It is past the last one if the unit has no
/// path.
int32_t wend_route_next_point(const wend_crowd *crowd, const wend_unit *unit);

// obstacles.c

void wend_obstacles_update(wend_crowd *crowd);

/// What a unit's search has to see: its order's overlay, and its obstacles without those that stand
/// on its start or its goal. It may be NULL.
const wend_overlay *wend_route_overlay(wend_crowd *crowd, const wend_unit *unit, wend_coord start,
                                       wend_coord goal);

/// The same for a local search: what a place costs a unit, beyond what the map says.
wend_fixed_cost wend_unit_toll(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord);

/// On a continuous map: whether a disc on a line would run into an obstacle, other than one that
/// it is leaving or that stands on the planner's `rejoin`.
bool wend_obstacle_bars_line(const wend_crowd *crowd, const wend_unit *unit, wend_coord start,
                             wend_vec2 to);

/// A toll of at least this is that of an obstacle, rather than of ground that an overlay makes a
/// little more expensive.
#define OBSTACLE_TOLL(mover) ((wend_fixed_cost)(mover)->cheapest * LENGTH_ONE * 16)

/// Whether any place on a line over the ground, from beside a unit's own place, has such a toll.
bool wend_line_has_toll(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 from,
                        wend_vec2 to);

static inline wend_unit *crowd_unit(const wend_crowd *crowd, uint32_t slot) {
    return (wend_unit *)((uint8_t *)crowd->units.items + slot * crowd->units.item_size);
}

static inline wend_unit_core *crowd_core(const wend_crowd *crowd, uint32_t slot) {
    return (wend_unit_core *)((uint8_t *)crowd->units.items + slot * crowd->units.item_size);
}

/// The unit that has an id, or NULL.
static inline wend_unit *crowd_find(const wend_crowd *crowd, wend_id id) {
    const uint32_t slot = pool_find(&crowd->units, id);
    return slot == NO_SLOT ? NULL : crowd_unit(crowd, slot);
}

static inline wend_id crowd_id(const wend_crowd *crowd, const wend_unit *unit) {
    return pool_id(&crowd->units, unit->slot);
}

/// The first unit from `slot` on, or NULL.
static inline wend_unit *crowd_from(const wend_crowd *crowd, uint32_t slot) {
    while (slot < crowd->units.used && !pool_holds(&crowd->units, slot))
        slot++;
    return slot < crowd->units.used ? crowd_unit(crowd, slot) : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `unit` is a name that it declares.
#define FOR_EACH_UNIT(unit, crowd)                                                                 \
    for (wend_unit *unit = crowd_from(crowd, 0); unit; unit = crowd_from(crowd, unit->slot + 1))
// NOLINTEND(bugprone-macro-parentheses)

/// In a tile crowd, one more than the slot of the unit that holds a node on a layer, or 0.
static inline uint32_t tiles_holder_number(const wend_crowd *crowd, uint32_t layer, uint32_t node) {
    const wend_table *holders = &crowd->tiles.holders;
    if (crowd->tiles.grid && layer == 0)
        return crowd->tiles.grid[node];
    const wend_pair *pair = table_first(holders, node);
    while (pair && crowd_unit(crowd, pair->value - 1)->core.layer != layer)
        pair = table_next(holders, pair);
    return pair ? pair->value : 0;
}

/// The unit that holds a node on another unit's layer, or NULL.
static inline wend_unit *tiles_holder(const wend_crowd *crowd, const wend_unit *unit,
                                      uint32_t node) {
    const uint32_t holder = tiles_holder_number(crowd, unit->core.layer, node);
    return holder ? crowd_unit(crowd, holder - 1) : NULL;
}

/// Has a disc decide again in its next step. Every change to a unit from outside its step needs
/// this.
static inline void unit_wake(const wend_crowd *crowd, const wend_unit *unit) {
    if (crowd->options.mode == WEND_CROWD_FREE)
        crowd->free.coasts[unit->slot].left = 0;
}

/// Takes work from the budget. It counts in nodes of a search.
static inline void crowd_spend(wend_crowd *crowd, int64_t nodes) {
    crowd->budget -= nodes;
    crowd->stats.spent += nodes;
}

static inline bool crowd_has_obstacles(const wend_crowd *crowd) {
    return crowd->obstacles.slots.count > 0;
}

static inline wend_event *unit_report(wend_crowd *crowd, const wend_unit *unit, wend_events type) {
    return wend_crowd_report(crowd, unit->slot, type, unit->kinematics.coord);
}

static inline void unit_report_link(wend_crowd *crowd, const wend_unit *unit,
                                    const wend_step *step) {
    wend_event *event = unit_report(crowd, unit, WEND_EVENT_LINK);
    if (event) {
        event->link = step->id;
        event->kind = step->kind;
    }
}

static inline void unit_turn(wend_crowd *crowd, wend_unit *unit, wend_vec way) {
    if (wend_kinematics_turn(&unit->kinematics, crowd->map, way))
        unit_report(crowd, unit, WEND_EVENT_FACING);
}

/// For how many cells' walk a unit has come no nearer to where it is going.
static inline double unit_stalled_cells(const wend_crowd *crowd, const wend_unit *unit) {
    return (crowd->now - unit->least_time) / unit_cell_time(unit);
}

/// The place in the pack of a unit that has come to the end of its own path.
static inline wend_pack_place unit_path_end(const wend_unit *unit, double left) {
    return (wend_pack_place){.base = left, .partial = unit->walk.kept.path.status == WEND_PARTIAL};
}

#endif
