// The ways across a grid that have one bend at most, and what runs of steps on a grid cost.
#include "search/path/route.h"

static void split_on_hexes(wend_tiling tiling, wend_coord offset, wend_stretch parts[2]) {
    const bool rows = tiling_has_rows(tiling);
    const int32_t along = rows ? offset.x : offset.y;
    const int32_t across = rows ? offset.y : offset.x;
    const int32_t lean = along < 0 ? -1 : 1;
    const bool steep = abs(across) > abs(along);
    const int32_t ways[2][2] = {{lean, across}, {steep ? -lean : lean, steep ? across : 0}};
    parts[0].count = min_int(abs(across), (abs(along) + abs(across)) / 2);
    parts[1].count = abs(abs(along) - abs(across)) / 2;
    for (int i = 0; i < 2; i++)
        parts[i].direction = compass_toward(ways[i][!rows], ways[i][rows]);
}

/// While vias are joined, a leg's `count` holds a *run*: its steps, above its direction.
enum { RUN_DIRECTION_BITS = 3, RUN_DIRECTION_MASK = (1 << RUN_DIRECTION_BITS) - 1 };

typedef struct run_writer {
    wend_leg *last;
    uint32_t run; ///< That of the last leg.
} run_writer;

/// Does as route_add_leg(). Short queries spend much of their time here, so it has no branch to
/// guess: a stretch that is empty or goes the same way writes the last leg again.
WEND_INLINE void write_run(run_writer *writer, uint32_t run) {
    const uint32_t turns =
        (run > RUN_DIRECTION_MASK) & (((run ^ writer->run) & RUN_DIRECTION_MASK) != 0);
    const uint32_t longer = writer->run + (run & ~(uint32_t)RUN_DIRECTION_MASK);
    writer->run = longer ^ ((longer ^ run) & (0U - turns));
    writer->last += turns;
    writer->last->count = (int32_t)writer->run;
}

/// Writes the runs of a via's way, last first. This is canonical_path_split() in fewer
/// instructions.
WEND_INLINE void write_way(run_writer *writer, const wend_via *via, wend_coord2 to, bool four) {
    static const wend_direction diagonals[4] = {WEND_SOUTHEAST, WEND_SOUTHWEST, WEND_NORTHEAST,
                                                WEND_NORTHWEST};
    static const wend_direction straights[2][4] = {
        {WEND_EAST, WEND_WEST, WEND_EAST, WEND_WEST},
        {WEND_SOUTH, WEND_SOUTH, WEND_NORTH, WEND_NORTH}};
    const int32_t dx = to.x - via->xy.x;
    const int32_t dy = to.y - via->xy.y;
    const uint32_t width = (uint32_t)abs(dx);
    const uint32_t height = (uint32_t)abs(dy);
    const uint32_t quadrant = (uint32_t)(dx < 0) + 2 * (uint32_t)(dy < 0);
    const uint32_t first = four ? width : min_uint(width, height);
    const uint32_t second = four ? height : width + height - 2 * first;
    const uint32_t runs[2] = {
        first << RUN_DIRECTION_BITS | (four ? straights[0] : diagonals)[quadrant],
        second << RUN_DIRECTION_BITS | straights[four || height > width][quadrant]};
    const uint32_t swap = (runs[0] ^ runs[1]) & (0U - via->mirrored);
    write_run(writer, runs[1] ^ swap);
    write_run(writer, runs[0] ^ swap);
}

/// Turns the runs from the route's first leg to `last` into whole legs.
static void unpack_runs(wend_route *route, const wend_leg *last) {
    // The first run is empty if the route ends in another direction than it was begun with.
    const wend_leg *packed = route->legs + (route->legs->count >> RUN_DIRECTION_BITS == 0);
    wend_leg *leg = route->legs;
    wend_coord2 from = coord2_of(route->goal);
    for (; packed <= last; packed++, leg++) {
        const uint32_t direction = (uint32_t)packed->count & RUN_DIRECTION_MASK;
        const int32_t steps = packed->count >> RUN_DIRECTION_BITS;
        from = coord2_walk(from, direction, -steps);
        leg->from = coord_of(from);
        leg->count = steps;
        leg->step = compass_steps[direction];
    }
    route->leg_count = (uint32_t)(leg - route->legs);
    route->start = coord_of(from);
}

bool wend_route_join(wend_route *route, wend_memory *memory, const wend_mover *mover) {
    if (!RESERVE(memory, route->legs, route->leg_capacity, 2 * (uint64_t)route->via_count + 16))
        return false;
    const bool four = mover->grid.moves.allowed == STRAIGHT_MOVES;
    run_writer writer = {route->legs, 0};
    route->legs->count = 0;
    wend_coord2 to = coord2_of(route->goal);
    for (const wend_via *via = route->vias, *end = via + route->via_count; via < end;
         to = via++->xy) {
        if (four)
            write_way(&writer, via, to, true);
        else
            write_way(&writer, via, to, false);
    }
    unpack_runs(route, writer.last);
    return true;
}

/// What some steps cost.
typedef struct run_costs {
    uint64_t cells[2]; ///< The cell costs of the straight ones, and of the diagonal ones.
    double surcharges;
} run_costs;

/// Walks on from `coord`, and adds to `costs`. Returns false at an illegal step.
static bool walk_stretch(const wend_view *view, wend_coord *coord, wend_stretch part,
                         run_costs *costs) {
    const wend_mover *mover = view->mover;
    const wend_moves *moves = &mover->grid.moves;
    if (moves->lattice->tiling == WEND_SQUARES && !view->overlay) {
        uint32_t cell = layout_cell(&moves->layout, coord2_of(*coord));
        for (int32_t step = 0; step < part.count; step++) {
            if (!(moves->legal[cell] >> part.direction & 1U))
                return false;
            if (moves->step_rules.apply)
                costs->surcharges += cost_of_fixed(moves_surcharge(moves, cell, part.direction));
            cell = layout_walk(&moves->layout, cell, part.direction, 1);
            costs->cells[part.direction % 2] += mover_cell_cost(mover, mover->pricing, cell);
        }
        *coord = coord_of(coord2_walk(coord2_of(*coord), part.direction % 8, part.count));
        return true;
    }
    for (int32_t step = 0; step < part.count; step++) {
        wend_coord next = wend_lattice_walk(moves->lattice, *coord, (wend_direction)part.direction);
        uint32_t d = compass_toward(next.x - coord->x, next.y - coord->y);
        if (!lattice_holds(moves->lattice, next) || !(wend_grid_legal(view, *coord) >> d & 1U) ||
            view_marks(view, next) & WEND_MARK_ENDS_MOVE)
            return false;
        costs->surcharges += cost_of_fixed(
            moves_surcharge(moves, layout_cell(&moves->layout, coord2_of(*coord)), d));
        *coord = next;
        costs->cells[d % 2] += view_cell_cost(view, next);
    }
    return true;
}

static double price_of(const wend_mover *mover, uint64_t straight, uint64_t diagonal) {
    return ((double)(int64_t)straight + (double)(int64_t)diagonal * mover->grid.diagonal) /
           CELL_COST_ONE;
}

/// Does as wend_route_price(), and returns false at an illegal step.
static bool price_legs(wend_route *route, const wend_view *view) {
    const wend_mover *mover = view->mover;
    run_costs total = {0};
    for (uint32_t i = route->leg_count; i-- > 0;) {
        wend_leg *leg = &route->legs[i];
        wend_coord coord = leg->from;
        run_costs costs = {0};
        if (!walk_stretch(view, &coord, (wend_stretch){leg->count, leg->step.direction8}, &costs))
            return false;
        leg->step.cost = price_of(mover, costs.cells[0], costs.cells[1]) + costs.surcharges;
        total.cells[0] += costs.cells[0];
        total.cells[1] += costs.cells[1];
        total.surcharges += costs.surcharges;
    }
    route->cost = price_of(mover, total.cells[0], total.cells[1]) + total.surcharges;
    return true;
}

void wend_route_price(wend_route *route, const wend_mover *mover) {
    if (mover->pricing != PRICED_UNIFORMLY) {
        price_legs(route, &mover->view);
        return;
    }
    const double lengths[2] = {1, mover->grid.diagonal};
    const uint64_t cheapest = mover->cheapest;
    uint64_t total = 0;
    uint64_t diagonal = 0;
    for (wend_leg *leg = route->legs, *end = leg + route->leg_count; leg < end; leg++) {
        const uint64_t cell_cost = (uint64_t)leg->count * cheapest;
        const uint32_t is_diagonal = leg->step.direction8 % 2;
        leg->step.cost = (double)(int64_t)cell_cost * lengths[is_diagonal] / CELL_COST_ONE;
        total += cell_cost;
        diagonal += cell_cost * is_diagonal;
    }
    route->cost = price_of(mover, total - diagonal, diagonal);
}

bool wend_route_check(wend_route *route, const wend_view *view, double most) {
    return price_legs(route, view) && route->cost <= most;
}

void wend_route_straighten(wend_route *route, const wend_view *view) {
    const wend_lattice *lattice = &view->map->lattice;
    if (!mover_has_move_table(view->mover))
        return;
    const wend_coord offset = wend_lattice_offset(lattice, route->start, route->goal, false);
    wend_stretch parts[2];
    if (lattice->tiling == WEND_SQUARES)
        canonical_path_split(&view->mover->grid.moves, offset.x, offset.y, parts);
    else
        split_on_hexes(lattice->tiling, offset, parts);
    const uint32_t leg_count = (uint32_t)(parts[0].count > 0) + (parts[1].count > 0);
    for (uint32_t first = 0; first < 2 && leg_count < route->leg_count; first++) {
        wend_coord bend = route->start;
        // Most of these ways meet a wall, which is quicker to find than their cost.
        if (lattice->tiling == WEND_SQUARES && !view->ignored &&
            !stretches_are_open(&view->mover->grid.moves, coord2_of(bend), parts[first],
                                parts[!first]))
            continue;
        if (!walk_stretch(view, &bend, parts[first], &(run_costs){0}))
            continue;
        wend_leg legs[2];
        wend_route plain = {.start = route->goal, .goal = route->goal, .legs = legs};
        for (uint32_t i = 0; i < 2; i++) {
            const wend_stretch part = parts[i ? first : !first];
            if (part.count > 0)
                route_add_leg(&plain, (wend_leg){i ? route->start : bend, part.count,
                                                 compass_steps[part.direction]});
        }
        // The margin is for a sum that was taken in another order.
        if (price_legs(&plain, view) && plain.cost <= route->cost * (1 + 1e-12)) {
            memcpy(route->legs, legs, plain.leg_count * sizeof *legs);
            route->leg_count = plain.leg_count;
            route->cost = plain.cost;
        }
    }
}
