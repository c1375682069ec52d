// What a crowd holds, and what each of its modes supplies.
#ifndef WEND_CROWD_CROWD_INSIDE_H
#define WEND_CROWD_CROWD_INSIDE_H

#include "base/codec.h"
#include "crowd/free.h"
#include "crowd/swarm.h"
#include "crowd/tiles.h"
#include "crowd/walk.h"
#include "search/query/search.h"
#include "wend/crowd.h"

typedef enum wend_errand { ERRAND_NONE, ERRAND_GO, ERRAND_CHASE, ERRAND_FLOW } wend_errand;

/// What a unit of any mode has.
typedef struct wend_unit_core {
    const wend_mover *mover;
    const wend_field *field;
    uint64_t tag;
    double speed;
} wend_unit_core;

/// A unit of any mode but a swarm.
typedef struct wend_unit {
    wend_unit_core core;
    double radius, arrival_radius;
    bool smooth, nearest, immovable, held;

    uint32_t errand;
    wend_coord goal;
    wend_id quarry;
    wend_activity activity;
    bool ordered;    ///< It has a new order or goal that no search has seen yet.
    bool wants_path; ///< A search from `start` is owed, or under way.
    wend_coord start;
    /// The least that was left of its way since the order, and the crowd's time when that was so.
    double least_left, least_time;

    wend_stance stance;
    wend_walk walk;
    union {
        wend_tile_unit tile;
        wend_free_unit free;
    };
} wend_unit;

/// What a mode but the swarm supplies. Those marked * may be NULL.
typedef struct wend_gait {
    /// * Checks and sets up a new unit, or with no `options` takes in one that has been restored.
    wend_status (*admit)(wend_crowd *crowd, wend_unit *unit, const wend_unit_options *options);
    void (*dismiss)(wend_crowd *crowd, wend_unit *unit); ///< *
    /// Leaves off its path, and sets `start`. Returns false if it cannot just now.
    bool (*halt)(wend_crowd *crowd, wend_unit *unit);
    /// * Chooses where a search that is about to begin should lead, if not to the goal.
    wend_coord (*aim)(wend_crowd *crowd, wend_unit *unit);
    /// * Follows the arrival of a new path in its walk.
    void (*set_out)(wend_crowd *crowd, wend_unit *unit);
    /// Follows edits, and returns whether the unit needs another path.
    bool (*notice)(wend_crowd *crowd, wend_unit *unit);
    void (*move)(wend_crowd *crowd, double seconds);
    /// * Its own part of a saved unit, or with no unit, of the crowd.
    void (*code)(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);
    void (*release)(wend_crowd *crowd); ///< *
} wend_gait;

extern const wend_gait wend_paths_gait, wend_tiles_gait, wend_free_gait;

/// The search that is under way. It can be made again from these alone.
typedef struct wend_planner {
    uint32_t cursor; ///< The slot whose turn it is.
    bool active;
    wend_coord goal;
    uint64_t spent;
    uint32_t restarts;
    uint32_t bakes; ///< The mover's, when the search began or was restored. It is not saved.
} wend_planner;

struct wend_crowd {
    const wend_map *map;
    wend_memory memory;
    wend_crowd_options options;
    const wend_gait *gait; ///< NULL for a swarm.
    wend_pool units;       ///< Of wend_unit, or for a swarm of wend_unit_core.
    double now;
    double top_speed; ///< No unit has been faster.

    wend_search *search;
    wend_planner planner;
    int64_t budget;        ///< What this update has left for searches.
    wend_overlay fixtures; ///< The places of immovable units that have no order.
    bool fixtures_moved;
    uint64_t revision; ///< The map's, at the last update.
    /// Since then the map has been edited, and cheapened; or it is not known where it may differ.
    bool edited, cheapened, unsure;

    wend_event *events;
    uint32_t event_count, event_capacity;
    bool short_of_memory;
    union {
        wend_tiles tiles;
        wend_free free;
        wend_swarm swarm;
    };
    wend_error error;
};

/// Makes a crowd in place, with no units. On failure it still has to be released.
wend_status wend_crowd_init(wend_crowd *crowd, const wend_map *map,
                            const wend_crowd_options *options);
void wend_crowd_release(wend_crowd *crowd);

/// Checks that a unit with this mover could be in the crowd.
wend_status wend_crowd_check_mover(wend_crowd *crowd, const wend_mover *mover);

/// Returns the event, for more to be filled in, or NULL if it is muted or lost.
wend_event *wend_crowd_report(wend_crowd *crowd, uint32_t slot, wend_events type, wend_coord coord);

/// Has a unit look for another path, if it has a place to go.
void wend_crowd_replan(wend_crowd *crowd, wend_unit *unit);

/// Takes in orders and edits, and finds paths within the budget.
void wend_crowd_plan(wend_crowd *crowd);

/// Lists the fixtures anew, and takes up the search that was under way when the crowd was saved.
void wend_crowd_resume(wend_crowd *crowd);

/// Notes how much of its way a unit has left, and returns for how long it has come no nearer.
double wend_crowd_track(wend_crowd *crowd, wend_unit *unit, double left);

/// Whether a unit's path is invalid from its point `first` on.
bool wend_crowd_path_is_invalid(wend_crowd *crowd, wend_unit *unit, int32_t first);

void wend_code_coord(wend_codec *codec, wend_coord *coord);
/// One that is read must be on the map, or have been.
void wend_code_own_coord(wend_codec *codec, const wend_map *map, wend_coord *coord);

void wend_code_vec(wend_codec *codec, wend_vec *v);

static inline wend_unit *crowd_unit(const wend_crowd *crowd, uint32_t slot) {
    return (wend_unit *)crowd->units.items + slot;
}

static inline wend_unit_core *crowd_core(const wend_crowd *crowd, uint32_t slot) {
    return crowd->gait ? &crowd_unit(crowd, slot)->core
                       : (wend_unit_core *)crowd->units.items + slot;
}

static inline uint32_t crowd_slot(const wend_crowd *crowd, const wend_unit *unit) {
    return (uint32_t)(unit - crowd_unit(crowd, 0));
}

/// Whether the map has been edited since the last update, or the search under way has lost or
/// gained an index.
static inline bool crowd_is_upset(const wend_crowd *crowd) {
    const uint32_t slot = crowd->planner.cursor;
    return crowd->edited || crowd->map->log.revision != crowd->revision ||
           (crowd->planner.active && pool_holds(&crowd->units, slot) &&
            crowd->planner.bakes != crowd_core(crowd, slot)->mover->bakes);
}

/// In a tile crowd, one more than the slot of the unit that holds a node, or 0.
static inline uint32_t holder_number(const wend_crowd *crowd, uint32_t node) {
    const wend_pair *pair = crowd->tiles.grid ? NULL : table_first(&crowd->tiles.holders, node);
    return crowd->tiles.grid ? crowd->tiles.grid[node] : pair ? pair->value : 0;
}

/// That unit, or NULL.
static inline wend_unit *holder_of(const wend_crowd *crowd, uint32_t node) {
    const uint32_t holder = holder_number(crowd, node);
    return holder ? crowd_unit(crowd, holder - 1) : NULL;
}

/// The first unit from `slot` on, or NULL.
static inline wend_unit *crowd_from(const wend_crowd *crowd, uint32_t slot) {
    while (slot < crowd->units.used && !pool_holds(&crowd->units, slot))
        slot++;
    return slot < crowd->units.used ? crowd_unit(crowd, slot) : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `unit` is a name that it declares.
#define FOR_EACH_UNIT(unit, crowd)                                                                 \
    for (wend_unit *unit = crowd_from(crowd, 0); unit;                                             \
         unit = crowd_from(crowd, crowd_slot(crowd, unit) + 1))
// NOLINTEND(bugprone-macro-parentheses)

static inline wend_event *unit_report(wend_crowd *crowd, const wend_unit *unit, wend_events type) {
    return wend_crowd_report(crowd, crowd_slot(crowd, unit), type, unit->stance.coord);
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
    if (wend_stance_turn(&unit->stance, crowd->map, way))
        unit_report(crowd, unit, WEND_EVENT_FACING);
}

static inline bool unit_is_under_way(const wend_unit *unit) {
    return unit->activity == WEND_ACTIVITY_WALKING || unit->activity == WEND_ACTIVITY_STUCK;
}

static inline void unit_arrive(wend_crowd *crowd, wend_unit *unit) {
    unit->activity = WEND_ACTIVITY_ARRIVED;
    crowd->fixtures_moved |= unit->immovable;
    unit_report(crowd, unit, WEND_EVENT_ARRIVED);
}

/// Whether an immovable unit counts as a wall for now.
static inline bool unit_is_fixture(const wend_unit *unit) {
    return unit->immovable && !unit->wants_path &&
           (unit->activity == WEND_ACTIVITY_IDLE || unit->activity == WEND_ACTIVITY_ARRIVED);
}

static inline void unit_enter(wend_crowd *crowd, wend_unit *unit, wend_coord coord) {
    crowd->fixtures_moved |= unit_is_fixture(unit) && !coord_equals(unit->stance.coord, coord);
    unit->stance.coord = coord;
}

#endif
