// The ways across a grid that have one bend at most, and what runs of steps on a grid cost.
#include "search/route.h"

typedef struct stretch {
    int32_t count;
    uint32_t direction;
} stretch;

WEND_INLINE void split_on_squares(const wend_mover *mover, int32_t dx, int32_t dy,
                                  stretch parts[2]) {
    bool four = mover->grid.moves.allowed == STRAIGHT_MOVES;
    int32_t first = four ? abs(dx) : min_int(abs(dx), abs(dy));
    int32_t rest_x = dx - sign_of(dx) * first;
    int32_t rest_y = four ? dy : dy - sign_of(dy) * first;
    parts[0] = (stretch){first, compass_toward(dx, four ? 0 : dy)};
    parts[1] = (stretch){abs(rest_x) + abs(rest_y), compass_toward(rest_x, rest_y)};
}

static void split_on_hexes(wend_tiling tiling, wend_site offset, stretch parts[2]) {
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

WEND_INLINE void add_stretch(wend_route *route, wend_site from, stretch part) {
    if (part.count > 0)
        route_add_leg(route, (wend_leg){from, part.count, step_toward(part.direction)});
}

bool wend_route_come_from(wend_route *route, wend_memory *memory, const wend_mover *mover,
                          wend_site from) {
    if (!RESERVE(memory, route->legs, route->leg_capacity, route->leg_count + 16))
        return false;
    stretch parts[2];
    split_on_squares(mover, route->start.x - from.x, route->start.y - from.y, parts);
    add_stretch(route, site_of(spot_walk(spot_of(from), parts[0].direction % 8, parts[0].count)),
                parts[1]);
    add_stretch(route, from, parts[0]);
    return true;
}

/// Walks on from `site`, and adds to the milli costs of straight steps and of diagonal ones.
/// Returns false at an illegal step.
static bool walk_stretch(const wend_mover *mover, wend_site *site, stretch part,
                         uint64_t milli[2]) {
    const wend_moves *moves = &mover->grid.moves;
    const bool hexes = moves->lattice->tiling != WEND_SQUARES;
    uint32_t cell = layout_cell(&moves->layout, spot_of(*site));
    uint32_t d = part.direction;
    for (int32_t step = 0; step < part.count; step++) {
        if (hexes) {
            wend_site offset = site_minus(
                wend_lattice_walk(moves->lattice, *site, (wend_direction)part.direction), *site);
            d = compass_toward(offset.x, offset.y);
        }
        if (!(moves->legal[cell] >> d & 1U))
            return false;
        cell = layout_walk(&moves->layout, cell, d, 1);
        *site = site_of(spot_walk(spot_of(*site), d, 1));
        milli[d % 2] += mover_milli(mover, mover->pricing, cell);
    }
    return true;
}

static double price_of(const wend_mover *mover, const uint64_t milli[2]) {
    return ((double)milli[0] + (double)milli[1] * mover->grid.diagonal) / MILLI_ONE;
}

void wend_route_price(wend_route *route, const wend_mover *mover) {
    uint64_t milli[2] = {0, 0};
    for (const wend_leg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        wend_site site = leg->from;
        if (mover->pricing == PRICED_ALIKE)
            milli[leg->step.direction8 % 2] += (uint64_t)leg->count * mover->cheapest;
        else
            walk_stretch(mover, &site, (stretch){leg->count, leg->step.direction8}, milli);
    }
    route->cost = price_of(mover, milli);
}

void wend_route_straighten(wend_route *route, const wend_mover *mover) {
    const wend_lattice *lattice = &mover->map->lattice;
    const wend_site start = route->start;
    const wend_site offset = wend_lattice_offset(lattice, start, route->goal, false);
    stretch parts[2];
    if (lattice->tiling == WEND_SQUARES)
        split_on_squares(mover, offset.x, offset.y, parts);
    else
        split_on_hexes(lattice->tiling, offset, parts);
    const uint32_t leg_count = (uint32_t)(parts[0].count > 0) + (parts[1].count > 0);
    for (uint32_t first = 0; first < 2 && leg_count < route->leg_count; first++) {
        uint64_t milli[2] = {0, 0};
        wend_site bend = start;
        if (!walk_stretch(mover, &bend, parts[first], milli))
            continue;
        wend_site end = bend;
        // The margin is for a sum that was taken in another order.
        if (!walk_stretch(mover, &end, parts[!first], milli) ||
            price_of(mover, milli) > route->cost * (1 + 1e-12))
            continue;
        wend_route_begin(route, end);
        add_stretch(route, bend, parts[!first]);
        add_stretch(route, start, parts[first]);
        route->cost = price_of(mover, milli);
    }
}
