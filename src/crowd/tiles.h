// Tile crowds, where no two units share a place or pass through each other.
//
//   tiles.c   time: who is ready, when each step starts and ends, and what that looks like
//   berth.c   where each unit comes to rest
//   guide.c   what each place near a unit costs it to get on from, kept in chart.c
//   pibt.c    where the ready units step
//   jam.c     a deeper search, for when that gets nowhere
#ifndef WEND_CROWD_TILES_H
#define WEND_CROWD_TILES_H

#include "base/codec.h"
#include "crowd/chart.h"
#include "map/coord_set.h"
#include "wend/crowd.h"

struct wend_unit;

/// The costs to a point some way along a unit's path, from the places that lead there with little
/// detour. The chart follows from the other members and the map, so it need not be saved.
typedef struct wend_guide {
    bool filled;
    uint32_t shift; ///< Of the ticks in the chart.
    wend_chart chart;
    int32_t lead; ///< The point.
    wend_coord origin;
    /// It holds the places that a way from `origin` could pass for less than this.
    wend_fixed_cost bound;
} wend_guide;

/// A step, or a stay.
typedef struct wend_choice {
    wend_coord coord;
    uint32_t node;
    wend_fixed_cost fixed_cost;
    uint32_t link; ///< As in an arc.
    bool wraps, runs;
} wend_choice;

typedef struct wend_tile_unit {
    // What other units read comes first.
    wend_coord at;    ///< The place that it holds.
    wend_coord berth; ///< Where it comes to rest. No two units have the same.
    uint32_t node, from_node;
    wend_fixed_cost ahead; ///< No less than the cost from `at` to the guide's point.
    wend_guide guide;
    wend_fixed_cost beyond; ///< The path's cost from that point on.
    wend_coord from;        ///< The place that its last step left.
    bool wraps;             ///< Of that step, as are the two times.
    double start, finish;
    double since;  ///< When it was last at its berth.
    double paused; ///< Until then it makes no step of its own.
    double jammed; ///< When a deeper search last began with it.
    bool warned;   ///< The game has been told of the link that it would take.

    // For one round.
    bool ready, decided, scripted;
    wend_choice next;
} wend_tile_unit;

typedef struct wend_script_move {
    wend_id unit;
    wend_coord to;
} wend_script_move;

typedef struct wend_ranked {
    uint64_t *keys;
    uint32_t count, capacity;
} wend_ranked;

typedef struct wend_tiles {
    /// From nodes to one more than slots: the unit that holds each, those whose last step left it,
    /// the one that will hold it after this round, and the one whose berth it is.
    wend_table holders, leavers, claims, berths;
    uint32_t *grid; ///< Stands in for `holders` on a grid that is not huge.
    uint32_t grid_capacity;
    uint32_t rounds;
    double shortest; ///< No step has taken less time.
    double update_end;
    wend_ranked order;
    wend_list movers;      ///< The slots that have decided in this round.
    wend_kernel *surveyor; ///< For guides, since the crowd's own may be in the middle of a query.
    wend_coord_set nearby;

    /// What a deeper search found: single moves, to be made in this order wherever they meet.
    wend_script_move *script;
    uint32_t script_count, script_capacity;
    struct wend_jam *jam;
} wend_tiles;

enum { MAX_CHOICES = 27 };

#define NOT_GUIDED (TOO_EXPENSIVE / 2)

/// Lists the steps from a place, up to 26, and returns their count.
uint32_t wend_tiles_steps(const wend_crowd *crowd, const wend_mover *mover, wend_coord coord,
                          uint32_t node, wend_choice choices[MAX_CHOICES]);

/// The unit that is the last to finish leaving a node, if that is after `time`; else NULL.
struct wend_unit *wend_tiles_leaver(const wend_crowd *crowd, uint32_t node, double time);

/// These three are the gait's `halt`, `aim` and `set_out`.
bool wend_berth_halt(wend_crowd *crowd, struct wend_unit *unit);
wend_coord wend_berth_choose(wend_crowd *crowd, struct wend_unit *unit);
void wend_berth_take(wend_crowd *crowd, struct wend_unit *unit);

/// A unit takes the berth of the one in front of it, which goes on to the unit's own.
void wend_berth_trade(wend_crowd *crowd, struct wend_unit *unit, struct wend_unit *other);

/// If a unit has stopped on another's berth, gives it one nearby.
void wend_berth_give_way(wend_crowd *crowd, struct wend_unit *unit);

/// Starts the guide at the first point of the unit's path.
void wend_guide_reset(struct wend_unit *unit);

/// The point of its path that a unit has come as far as, going by the cost that it has left.
int32_t wend_guide_abreast(const struct wend_unit *unit);

/// Fills a restored crowd's charts as they were, since units read each other's.
void wend_guide_resume(wend_crowd *crowd);

/// Moves the guide on or fills it, if it needs that and the budget allows. Returns whether it
/// covers the unit.
bool wend_guide_prepare(wend_crowd *crowd, struct wend_unit *unit);

/// The cost from a node to the guide's point, or NOT_GUIDED.
static inline wend_fixed_cost guide_cost(const wend_guide *guide, uint32_t node) {
    const uint32_t number = guide->filled ? chart_number(&guide->chart, node) : 0;
    return number ? (wend_fixed_cost)(number - 1) << guide->shift : NOT_GUIDED;
}

/// Decides a ready unit's next place, and those of the units that it pushes.
void wend_pibt_decide(wend_crowd *crowd, struct wend_unit *unit);

/// Makes a given step if the place is free or can be cleared. Returns whether it did.
bool wend_pibt_force(wend_crowd *crowd, struct wend_unit *unit, const wend_choice *choice);

void wend_pibt_stay(wend_crowd *crowd, struct wend_unit *unit);

/// Looks for a script that gets a unit and those round it out of each other's way.
void wend_jam_solve(wend_crowd *crowd, struct wend_unit *unit);

/// Decides this round for the units that have a part in the script.
void wend_jam_play(wend_crowd *crowd);

void wend_jam_release(wend_crowd *crowd);

#endif
