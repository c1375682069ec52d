// The deeper search. The places near a stalled unit, and the few units on them, make a puzzle in
// which one unit moves at a time. Its positions are the places of a callback map, so an ordinary
// search solves it.
#include "crowd/crowd.h"

enum {
    MAX_SPOTS = 64,
    MAX_PIECES = 8,
    MAX_TRAVELLING = 5,
    MIN_JAM_NODES = 120,
    MAX_JAM_NODES = 3000,
    NODES_A_STEP = 30,
    NODES_A_POSITION = 12
};

#define SOLVED ((wend_place){0, 0, 1})

typedef struct wend_jam {
    wend_map *map;
    wend_search *search;
    uint32_t spot_count, piece_count;
    bool alone; ///< No other unit is near, not even one that cannot be a piece.
    wend_coord coords[MAX_SPOTS];
    uint32_t nodes[MAX_SPOTS];
    wend_unit *pieces[MAX_PIECES];
    uint64_t steps[MAX_PIECES][MAX_SPOTS]; ///< The spots that each piece can step to from each.
    uint8_t far[MAX_PIECES][MAX_SPOTS];    ///< In steps, from those that will do for it.
    uint8_t start[MAX_PIECES];
} wend_jam;

/// A position holds a byte for each piece: its spot.
static wend_place pack(const uint8_t spots[MAX_PIECES]) {
    const uint64_t word = load_bytes(spots);
    return (wend_place){(int32_t)(word & UINT32_MAX), (int32_t)(word >> 32), 0};
}

static void unpack(wend_place position, uint8_t spots[MAX_PIECES]) {
    store_bytes(spots, (uint64_t)position.y << 32 | (uint32_t)position.x);
}

static double estimate_moves(void *context, wend_place from, wend_place to) {
    const wend_jam *jam = context;
    uint8_t spots[MAX_PIECES];
    uint32_t moves = 0;
    (void)to;
    unpack(from, spots);
    for (uint32_t piece = 0; from.z == 0 && piece < jam->piece_count; piece++)
        moves += jam->far[piece][spots[piece]];
    return moves;
}

static int32_t list_moves(void *context, wend_place position, wend_neighbor *neighbors) {
    const wend_jam *jam = context;
    uint8_t spots[MAX_PIECES];
    uint64_t taken = 0;
    int32_t count = 0;
    if (estimate_moves(context, position, SOLVED) == 0) {
        neighbors[0] = (wend_neighbor){.place = SOLVED};
        return 1;
    }
    unpack(position, spots);
    for (uint32_t piece = 0; piece < jam->piece_count; piece++)
        taken |= 1ULL << spots[piece];
    for (uint32_t piece = 0; piece < jam->piece_count; piece++) {
        const uint8_t from = spots[piece];
        for (uint64_t to = jam->steps[piece][from] & ~taken; to; to &= to - 1) {
            spots[piece] = (uint8_t)lowest_bit(to);
            neighbors[count++] = (wend_neighbor){.place = pack(spots), .cost = 1};
        }
        spots[piece] = from;
    }
    return count;
}

static wend_jam *need_jam(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    if (!tiles->jam)
        tiles->jam = wend_memory_take(&crowd->memory, 1, sizeof *tiles->jam);
    wend_jam *jam = tiles->jam;
    if (jam && !jam->map)
        jam->map = wend_callback_map_create(
            &(wend_callback_options){.neighbors = list_moves,
                                     .heuristic = estimate_moves,
                                     .context = jam,
                                     .allocator = crowd->memory.allocator});
    if (jam && jam->map && !jam->search)
        jam->search = wend_search_create(jam->map, NULL);
    return jam && jam->search ? jam : NULL;
}

void wend_jam_release(wend_crowd *crowd) {
    wend_jam *jam = crowd->tiles.jam;
    if (!jam)
        return;
    wend_search_destroy(jam->search);
    wend_map_destroy(jam->map);
    wend_memory_give(&crowd->memory, jam, 1, sizeof *jam);
}

static uint32_t spot_of_node(const wend_jam *jam, uint32_t node) {
    uint32_t spot = 0;
    while (spot < jam->spot_count && jam->nodes[spot] != node)
        spot++;
    return spot;
}

/// Adds a place, unless a unit stands there that cannot be a piece.
static void add_spot(const wend_crowd *crowd, wend_jam *jam, const wend_unit *unit,
                     wend_coord coord, uint32_t node) {
    wend_unit *holder = tiles_holder(crowd, unit, node);
    jam->alone &= !holder || node == jam->nodes[0];
    if (jam->spot_count == MAX_SPOTS || spot_of_node(jam, node) < jam->spot_count ||
        (holder && jam->piece_count > 0 &&
         (holder->immovable || unit_is_pinned(holder) || holder->is_driven ||
          holder->tile.extent.x > 0 || unit_resists(holder, unit) ||
          wend_slot_is_anchor(crowd, jam->pieces[0], holder) || jam->piece_count == MAX_PIECES)))
        return;
    if (holder) {
        jam->start[jam->piece_count] = (uint8_t)jam->spot_count;
        jam->pieces[jam->piece_count++] = holder;
    }
    jam->coords[jam->spot_count] = coord;
    jam->nodes[jam->spot_count++] = node;
}

/// The spots that would do for a piece: its target if that is among them. Else for the stalled unit
/// those that are furthest on, and for any other all that are no further back.
static uint64_t good_spots(const wend_jam *jam, uint32_t piece) {
    const wend_tile_unit *tile = &jam->pieces[piece]->tile;
    wend_fixed_cost most = local_field_cost(&tile->field, tile->node);
    for (uint32_t spot = 0; spot < jam->spot_count; spot++) {
        if (coord_equals(jam->coords[spot], tile->target))
            return 1ULL << spot;
        most = piece == 0 ? min_u64(most, local_field_cost(&tile->field, jam->nodes[spot])) : most;
    }
    uint64_t good = 0;
    for (uint32_t spot = 0; spot < jam->spot_count; spot++)
        good |= (uint64_t)(local_field_cost(&tile->field, jam->nodes[spot]) <= most) << spot;
    return good;
}

static void lay_out_piece(const wend_crowd *crowd, wend_jam *jam, uint32_t piece) {
    const wend_mover *mover = jam->pieces[piece]->core.mover;
    for (uint32_t spot = 0; spot < jam->spot_count; spot++) {
        wend_choice choices[MAX_CHOICES];
        const bool as_first = piece > 0 && mover == jam->pieces[0]->core.mover;
        jam->steps[piece][spot] = as_first ? jam->steps[0][spot] : 0;
        for (uint32_t i = as_first ? 0
                                   : wend_tiles_steps(crowd, jam->pieces[piece], jam->coords[spot],
                                                      jam->nodes[spot], choices);
             i-- > 0;) {
            const uint32_t to = spot_of_node(jam, choices[i].node);
            // To the puzzle all steps are alike, but a link may take ages.
            const bool is_slow = choices[i].link && !crowd->map->ops->has_edges &&
                                 choices[i].fixed_cost > jam->pieces[0]->tile.field.bound;
            jam->steps[piece][spot] |= to < jam->spot_count && !is_slow ? 1ULL << to : 0;
        }
    }
    uint64_t within = good_spots(jam, piece);
    for (uint32_t spot = 0; spot < MAX_SPOTS; spot++)
        jam->far[piece][spot] = within >> spot & 1U ? 0 : MAX_SPOTS;
    uint64_t before = 0;
    for (uint8_t far = 1; within != before; far++) {
        before = within;
        for (uint32_t spot = 0; spot < jam->spot_count; spot++) {
            if (!(before >> spot & 1U) && jam->steps[piece][spot] & before) {
                within |= 1ULL << spot;
                jam->far[piece][spot] = far;
            }
        }
    }
}

static bool write_script(wend_crowd *crowd, const wend_jam *jam, const wend_path *path) {
    wend_tiles *tiles = &crowd->tiles;
    if (!RESERVE(&crowd->memory, tiles->script, tiles->script_capacity, (uint32_t)path->count))
        return false;
    for (int32_t i = 1; i + 1 < path->count; i++) {
        uint8_t before[MAX_PIECES];
        uint8_t after[MAX_PIECES];
        unpack(path->points[i - 1], before);
        unpack(path->points[i], after);
        const uint32_t piece = lowest_bit(load_bytes(before) ^ load_bytes(after)) / 8;
        tiles->script[tiles->script_count++] = (wend_script_move){
            pool_id(&crowd->units, jam->pieces[piece]->slot), jam->coords[after[piece]]};
    }
    return true;
}

void wend_jam_solve(wend_crowd *crowd, wend_unit *unit) {
    wend_jam *jam = need_jam(crowd);
    crowd->short_of_memory |= !jam;
    if (!jam)
        return;
    jam->spot_count = jam->piece_count = 0;
    memset(jam->start, 0, sizeof jam->start);
    add_spot(crowd, jam, unit, unit->tile.at, unit->tile.node);
    jam->alone = true;
    const double steps =
        (crowd->now - unit->least_time) * unit->core.speed / cell_width(crowd->map);
    for (uint32_t spot = 0;
         spot < jam->spot_count && (jam->piece_count < MAX_PIECES || steps >= MAX_PIECES); spot++) {
        wend_choice choices[MAX_CHOICES];
        for (uint32_t i = 0, count = wend_tiles_steps(crowd, unit, jam->coords[spot],
                                                      jam->nodes[spot], choices);
             i < count; i++)
            add_spot(crowd, jam, unit, choices[i].coord, choices[i].node);
    }
    // Alone it is only slow, and among many it is most likely waiting its turn.
    uint32_t travelling = 0;
    for (uint32_t piece = 0; piece < jam->piece_count; piece++) {
        travelling += !coord_equals(jam->pieces[piece]->tile.at, jam->pieces[piece]->tile.target);
        jam->pieces[piece]->tile.jammed = crowd->now + (crowd->now - unit->least_time) / 2;
    }
    if (jam->alone ||
        (jam->piece_count == MAX_PIECES && (travelling > MAX_TRAVELLING || steps < MAX_PIECES)))
        return;
    for (uint32_t piece = 0; piece < jam->piece_count; piece++)
        lay_out_piece(crowd, jam, piece);
    wend_path path;
    const double affordable = fmax((double)crowd->budget / NODES_A_POSITION, MIN_JAM_NODES);
    const wend_query query = {
        .weight = 3,
        .max_nodes = (int64_t)fmin(NODES_A_STEP * steps, fmin(affordable, MAX_JAM_NODES))};
    const wend_status status = wend_find(jam->search, pack(jam->start), SOLVED, &query, &path);
    crowd_spend(crowd, NODES_A_POSITION * path.expanded + (int64_t)MAX_SPOTS * MAX_PIECES);
    crowd->short_of_memory |=
        status == WEND_ERROR_MEMORY || (status == WEND_FOUND && !write_script(crowd, jam, &path));
    // With no way out at all, shoving to and fro would only look wrong.
    const bool hopeless =
        status == WEND_UNREACHABLE && jam->spot_count < MAX_SPOTS && jam->piece_count < MAX_PIECES;
    for (uint32_t piece = 0; piece < jam->piece_count; piece++) {
        wend_unit *member = jam->pieces[piece];
        member->tile.jammed =
            crowd->now + (status == WEND_FOUND ? 0 : crowd->now - unit->least_time);
        member->tile.paused =
            hopeless && member->activity == WEND_ACTIVITY_STUCK ? member->tile.jammed : 0;
    }
}

typedef enum move_fate { MOVE_MADE, MOVE_WAITS, MOVE_INVALID } move_fate;

/// `waiting` lists the earlier moves that have yet to be made.
static move_fate play_move(wend_crowd *crowd, wend_script_move move,
                           const wend_script_move *waiting, uint32_t count) {
    wend_unit *unit = crowd_unit(crowd, pool_find(&crowd->units, move.unit));
    for (uint32_t i = 0; i < count; i++)
        if (waiting[i].unit == move.unit || coord_equals(waiting[i].to, move.to))
            return MOVE_WAITS;
    if (!unit->tile.ready || unit->tile.decided)
        return MOVE_WAITS;
    wend_choice choices[MAX_CHOICES];
    const wend_choice *step = NULL;
    for (uint32_t i = wend_tiles_steps(crowd, unit, unit->tile.at, unit->tile.node, choices);
         i-- > 0;)
        if (coord_equals(choices[i].coord, move.to) &&
            (!step || choices[i].fixed_cost < step->fixed_cost))
            step = &choices[i];
    if (!step)
        return MOVE_INVALID;
    const wend_unit *holder = tiles_holder(crowd, unit, step->node);
    const bool is_clear =
        !holder || (holder->tile.decided && holder->tile.next.node != holder->tile.node);
    if (!is_clear && (holder->tile.scripted || !holder->tile.ready))
        return unit_is_held(holder) ? MOVE_INVALID : MOVE_WAITS;
    return wend_pibt_force(crowd, unit, step) ? MOVE_MADE : is_clear ? MOVE_WAITS : MOVE_INVALID;
}

void wend_jam_play(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    const uint32_t count = tiles->script_count;
    wend_unit *cast[MAX_PIECES];
    uint32_t cast_count = 0;
    bool invalid = false;
    for (uint32_t i = 0; i < count && !invalid; i++) {
        const uint32_t slot = pool_find(&crowd->units, tiles->script[i].unit);
        wend_unit *unit = slot == NO_SLOT ? NULL : crowd_unit(crowd, slot);
        invalid = !unit || unit_is_held(unit) || unit->is_driven || unit->stands_ground ||
                  (!unit->tile.scripted && cast_count == MAX_PIECES);
        if (!invalid && !unit->tile.scripted) {
            unit->tile.scripted = true;
            cast[cast_count++] = unit;
        }
    }
    bool busy = false;
    tiles->script_count = 0;
    for (uint32_t i = 0; i < count && !invalid; i++) {
        const move_fate fate =
            play_move(crowd, tiles->script[i], tiles->script, tiles->script_count);
        invalid = fate == MOVE_INVALID;
        if (fate == MOVE_WAITS)
            tiles->script[tiles->script_count++] = tiles->script[i];
    }
    for (uint32_t i = 0; i < cast_count; i++) {
        busy |= !cast[i]->tile.ready;
        if (cast[i]->tile.ready && !cast[i]->tile.decided && !invalid)
            wend_pibt_stay(crowd, cast[i]);
        cast[i]->tile.scripted = false;
    }
    // A script that cannot go on would hold its units for ever.
    if (invalid || (tiles->script_count == count && !busy))
        tiles->script_count = 0;
}
