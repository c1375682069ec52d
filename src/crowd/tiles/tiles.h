// Tile crowds, where no two units share a place or pass through each other.
//
//   tiles.c        the mode: its units' paths, and saving them
//   occupancy.c    which unit holds each place
//   steps.c        the steps that a unit can take
//   rounds.c       time: who is ready, when each step starts and ends, and what that looks like
//   local_field.c  what it costs a unit to get on from each place near it
//   goal_slot.c    where each member of a group comes to rest
//   pibt.c         where the ready units step
//   lockstep.c     making the units in a jam ready at the same time
//   jam.c          a deeper search, for when that gets nowhere
#ifndef WEND_CROWD_TILES_TILES_H
#define WEND_CROWD_TILES_TILES_H

#include "base/sort.h"
#include "crowd/unit.h"

typedef struct wend_script_move {
    wend_id unit;
    wend_coord to;
} wend_script_move;

typedef struct wend_tiles {
    /// From nodes to one more than slots: the unit that holds each, and those whose last step left
    /// it.
    wend_table holders, leavers;
    wend_table
        claims; ///< From nodes to one more than layers: those that will be held after this round.
    uint32_t large_units;
    uint32_t *grid; ///< Stands in for `holders` on layer 0 of a grid that is not huge.
    uint32_t grid_capacity;
    /// Discs follow its units. They cannot squeeze past each other on a diagonal, or turn in a
    /// ring, and they take links by themselves.
    bool is_for_discs;
    uint32_t rounds;
    uint32_t cursor; ///< The slot whose field is the next to be renewed.
    double shortest; ///< No step has taken less time.
    double update_end;
    wend_ranked order;
    wend_list movers; ///< The slots that have decided in this round.

    /// What a deeper search found: single moves, to be made in this order wherever they meet.
    wend_script_move *script;
    uint32_t script_count, script_capacity;
    struct wend_jam *jam;
} wend_tiles;

enum { MAX_CHOICES = 27 };

/// The least that a link or an edge costs a tile unit. It could go to and fro for ever on a free
/// one.
static inline wend_fixed_cost tile_least_link(const wend_mover *mover) {
    return (wend_fixed_cost)mover->cheapest * LENGTH_ONE / (mover->map->ops->has_edges ? 256 : 8);
}

/// Lists the nodes that a unit would hold at a place, and returns their count.
uint32_t wend_tiles_cover(const wend_map *map, wend_coord extent, wend_coord coord, uint32_t node,
                          uint32_t nodes[MAX_COVER]);

/// Makes room in the tables for one more unit.
bool wend_tiles_reserve(wend_crowd *crowd, uint32_t layer, wend_coord extent);

/// These two enter a unit in the tables, and take it out.
void wend_tiles_occupy(wend_crowd *crowd, const wend_unit *unit);
void wend_tiles_vacate(wend_crowd *crowd, wend_unit *unit);

/// Whether no unit but `self`, which may be NULL, holds any of a body's cells or leaves one after
/// `time`.
bool wend_tiles_has_room(const wend_crowd *crowd, const wend_unit *self, uint32_t layer,
                         wend_coord extent, wend_coord coord, double time);

/// Lists the other units that hold the cells which a step needs, and returns their count. One may
/// be listed more than once.
uint32_t wend_tiles_in_way(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step,
                           wend_unit *others[MAX_COVER]);

/// Whether a step would bring a unit onto a cell of another, of whatever layer.
bool wend_tiles_meets(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step,
                      const wend_unit *other);

/// Whether a unit that has decided will hold a node after this round.
bool wend_tiles_will_hold(const wend_crowd *crowd, const wend_unit *unit, uint32_t node);

/// How many cells a unit at a place would have to go to the side, to be out of the lane of one that
/// pushes it. That is to the side that it is on now, unless it `flips`.
double wend_tiles_overlap(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          const wend_unit *pusher, bool flips);

/// Gives a unit the body that its mover has now. If there is no room for that, it is suspended.
void wend_tiles_refit(wend_crowd *crowd, wend_unit *unit);

static inline wend_pair *tiles_claim(const wend_tiles *tiles, const wend_unit *unit,
                                     uint32_t node) {
    wend_pair *pair = table_first(&tiles->claims, node);
    while (pair && pair->value != unit->core.layer + 1U)
        pair = table_next(&tiles->claims, pair);
    return pair;
}

/// Moves a unit from the place that it holds to another, in the tables.
void wend_tiles_relocate(wend_crowd *crowd, wend_unit *unit, const wend_choice *step);

/// Makes a place the unit's whole path.
void wend_tiles_aim(wend_crowd *crowd, wend_unit *unit, wend_coord target);

/// How much of its path a unit has left, in world units.
double wend_tiles_left(const wend_crowd *crowd, const wend_unit *unit);

void wend_tiles_move(wend_crowd *crowd, double seconds);

/// Lists the steps from a place, up to 26, and returns their count.
uint32_t wend_tiles_steps(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          uint32_t node, wend_choice choices[MAX_CHOICES]);

/// Whether a diagonal step would cross another unit's.
bool wend_tiles_crosses(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *choice);

/// Whether a unit could take a step straight back.
bool wend_tiles_can_return(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step);

/// The unit on a layer that is the last to finish leaving a node, if that is after `time`; else
/// NULL. It is never `self`.
wend_unit *wend_tiles_leaver(const wend_crowd *crowd, uint32_t layer, const wend_unit *self,
                             uint32_t node, double time);

/// Whether a unit that is on its way may arrive beside another, and so must not push it.
bool wend_slot_is_anchor(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *other);

/// If a ready unit has come to the units that are packed around its goal, chooses its place among
/// them. It arrives if that is where it stands.
void wend_slot_choose(wend_crowd *crowd, wend_unit *unit);

/// For a unit that has fallen short: takes it back into its pack if that now reaches to it, or has
/// it go again if there is room within its range.
void wend_slot_review(wend_crowd *crowd, wend_unit *unit);

/// Decides a ready unit's next place, and those of the units that it pushes.
void wend_pibt_decide(wend_crowd *crowd, wend_unit *unit);

/// Makes a given step if the place is free or can be cleared. Returns whether it did.
bool wend_pibt_force(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice);

/// The same, but if it cannot, the unit has still to make another choice or to stay.
bool wend_pibt_try(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice);

void wend_pibt_stay(wend_crowd *crowd, wend_unit *unit);

/// If a ready unit has long been held up, has those around it wait until all are ready.
void wend_lockstep_gather(wend_crowd *crowd, wend_unit *unit);

/// Looks for a script that gets a unit and those around it out of each other's way.
void wend_jam_solve(wend_crowd *crowd, wend_unit *unit);

/// Decides this round for the units that have a part in the script.
void wend_jam_play(wend_crowd *crowd);

void wend_jam_release(wend_crowd *crowd);

/// The context of a local search's tolls: the unit that they are for.
typedef struct wend_tile_asker {
    const wend_crowd *crowd;
    const wend_unit *unit;
} wend_tile_asker;

#endif
