// A mover's rules for climbing and for changing terrain, and what they make of a step.
#include "map/mover.h"

enum { TRANSITION_COUNT = TERRAIN_COUNT * TERRAIN_COUNT };

wend_status wend_check_climbing(const wend_rules *rules, wend_error *error) {
    const double costs[2] = {rules->climb_cost, rules->descent_cost};
    const double limits[2] = {rules->max_climb, rules->max_descent};
    for (uint32_t i = 0; i < 2; i++) {
        if (!(costs[i] >= 0 && costs[i] <= WEND_MAX_COST))
            return wend_fail(error, WEND_ERROR_ARGUMENT, "%s is from 0 to %g, not %g",
                             i ? "descent_cost" : "climb_cost", WEND_MAX_COST, costs[i]);
        if (!(limits[i] >= 0 || limits[i] == WEND_NEVER))
            return wend_fail(error, WEND_ERROR_ARGUMENT,
                             "%s is a height above 0, or WEND_NEVER, not %g",
                             i ? "max_descent" : "max_climb", limits[i]);
    }
    return WEND_OK;
}

static int32_t limit_of(double height) {
    if (height == 0 || height >= 2 * WEND_MAX_HEIGHT)
        return INT32_MAX;
    return height < 0 ? 0 : (int32_t)(height * HEIGHT_ONE + 0.5);
}

static uint64_t rate_of(double cost) {
    return (uint64_t)cell_cost_from_raw(raw_cost_of(cost)) * (LENGTH_ONE / HEIGHT_ONE);
}

void wend_step_rules_update(wend_mover *mover) {
    const wend_step_rules old = mover->grid.moves.step_rules;
    wend_step_rules *rules = &mover->grid.moves.step_rules;
    rules->rates[0] = rate_of(mover->rules.climb_cost);
    rules->rates[1] = rate_of(mover->rules.descent_cost);
    rules->limits[0] = limit_of(mover->rules.max_climb);
    rules->limits[1] = limit_of(mover->rules.max_descent);
    const bool has_limit = min_int(rules->limits[0], rules->limits[1]) < INT32_MAX;
    const bool climbs =
        mover->map->census.heights > 0 && (has_limit || rules->rates[0] || rules->rates[1]);
    rules->heights = climbs ? mover->map->grid.heights : NULL;
    rules->apply = climbs || rules->transition_count > 0;
    rules->forbid = (climbs && has_limit) || rules->forbidden_count > 0;
    rules->is_one_way =
        (climbs && rules->limits[0] != rules->limits[1]) || rules->forbidden_count > 0;
    if (rules->apply != old.apply || rules->forbid != old.forbid)
        mover_owe_rebuild(mover);
}

static bool need_transitions(wend_mover *mover) {
    wend_step_rules *rules = &mover->grid.moves.step_rules;
    if (!rules->transitions)
        rules->transitions =
            wend_memory_take(&mover->map->memory, TRANSITION_COUNT, sizeof *rules->transitions);
    return rules->transitions != NULL;
}

bool wend_step_rules_inherit(wend_mover *mover) {
    const wend_step_rules *model = &mover->map->movers->grid.moves.step_rules;
    wend_step_rules *rules = &mover->grid.moves.step_rules;
    if (model->transition_count == 0)
        return true;
    if (!need_transitions(mover))
        return false;
    memcpy(rules->transitions, model->transitions, TRANSITION_COUNT * sizeof *rules->transitions);
    rules->transition_count = model->transition_count;
    rules->forbidden_count = model->forbidden_count;
    wend_mover_take_census(mover);
    return true;
}

void wend_step_rules_release(wend_mover *mover) {
    RELEASE(&mover->map->memory, mover->grid.moves.step_rules.transitions, TRANSITION_COUNT);
}

static uint32_t transition_between(const wend_step_rules *rules, wend_terrain from,
                                   wend_terrain to) {
    return rules->transition_count > 0 ? rules->transitions[from * TERRAIN_COUNT + to] : 0;
}

double wend_mover_transition_cost(const wend_mover *mover, wend_terrain from, wend_terrain to) {
    const uint32_t cost = map_is(mover->map, WEND_MAP_GRID)
                              ? transition_between(&mover->grid.moves.step_rules, from, to)
                              : 0;
    return cost == FORBIDDEN ? WEND_IMPASSABLE : (double)cost / CELL_COST_ONE;
}

wend_status wend_mover_set_transition_cost(wend_mover *mover, wend_terrain from, wend_terrain to,
                                           double cost) {
    wend_map *map = mover->map;
    wend_step_rules *rules = &mover->grid.moves.step_rules;
    if (!map_is(map, WEND_MAP_GRID))
        return wend_map_fail_unsupported(map, "transition costs");
    if (from == to || !(cost >= WEND_IMPASSABLE || (cost >= 0 && cost <= WEND_MAX_COST)))
        return wend_fail(
            &map->error, WEND_ERROR_ARGUMENT,
            "going from terrain %d to %d cannot cost %g: the terrains must differ, and "
            "the cost is from 0 to %g, or WEND_IMPASSABLE",
            from, to, cost, WEND_MAX_COST);
    const uint32_t old = transition_between(rules, from, to);
    const uint32_t now =
        cost >= WEND_IMPASSABLE ? FORBIDDEN : cell_cost_from_raw(raw_cost_of(cost));
    if (now == old)
        return WEND_OK;
    if (!need_transitions(mover))
        return wend_map_fail_memory(map, "transition costs");
    rules->transitions[from * TERRAIN_COUNT + to] = now;
    rules->transition_count += (uint32_t)((now != 0) - (old != 0));
    rules->forbidden_count += (uint32_t)((now == FORBIDDEN) - (old == FORBIDDEN));
    wend_mover_overhaul(mover, true);
    return WEND_OK;
}

/// The number of a cell that may lie past a seam, or NO_NODE if it is off the map.
static uint32_t cell_on_map(const wend_moves *moves, wend_coord coord) {
    coord = lattice_wrap(moves->lattice, coord);
    return lattice_holds(moves->lattice, coord) ? layout_cell(&moves->layout, coord2_of(coord))
                                                : NO_NODE;
}

static bool forbids_move(const wend_moves *moves, uint32_t from, uint32_t to) {
    const wend_step_rules *rules = &moves->step_rules;
    const int32_t rise = rules->heights ? rules->heights[to] - rules->heights[from] : 0;
    return abs(rise) > rules->limits[rise < 0] ||
           transition_between(rules, moves->grid->terrain[from], moves->grid->terrain[to]) ==
               FORBIDDEN;
}

static wend_coord_box square_at(wend_coord coord, int32_t size) {
    return (wend_coord_box){coord, {coord.x + size - 1, coord.y + size - 1, 0}};
}

bool wend_step_is_forbidden(const wend_moves *moves, wend_coord from, wend_coord offset,
                            int32_t size) {
    const wend_coord_box body = square_at(from, size);
    FOR_EACH_COORD (coord, body) {
        const uint32_t here = cell_on_map(moves, coord);
        const uint32_t there = cell_on_map(moves, coord_plus(coord, offset));
        if (here != NO_NODE && there != NO_NODE && forbids_move(moves, here, there))
            return true;
    }
    return false;
}

uint32_t wend_forbidden_steps(const wend_moves *moves, wend_coord from, int32_t size) {
    const bool is_inside = size == 1 && from.x > 0 && from.x < moves->layout.width - 1 &&
                           from.y > 0 && from.y < moves->layout.height - 1;
    const uint32_t cell = layout_cell(&moves->layout, coord2_of(from));
    uint32_t forbidden = 0;
    for (uint32_t d = 0; d < 8; d++)
        forbidden |=
            (uint32_t)(is_inside
                           ? forbids_move(moves, cell, layout_walk(&moves->layout, cell, d, 1))
                           : wend_step_is_forbidden(
                                 moves, from, (wend_coord){compass_x[d], compass_y[d], 0}, size))
            << d;
    return forbidden;
}

wend_fixed_cost wend_step_surcharge(const wend_moves *moves, wend_coord from, wend_coord offset) {
    const wend_coord_box body = square_at(from, moves->size);
    wend_fixed_cost highest = 0;
    FOR_EACH_COORD (coord, body) {
        const uint32_t here = cell_on_map(moves, coord);
        const uint32_t there = cell_on_map(moves, coord_plus(coord, offset));
        if (here != NO_NODE && there != NO_NODE)
            highest =
                max_u64(highest, cell_surcharge(&moves->step_rules, moves->grid, here, there));
    }
    return highest;
}

bool wend_ground_is_uneven(const wend_moves *moves, wend_coord_box places) {
    const wend_step_rules *rules = &moves->step_rules;
    const wend_coord_box cells = {places.min, square_at(places.max, moves->size).max};
    wend_terrain terrains[TERRAIN_COUNT];
    uint32_t terrain_count = 0;
    uint32_t first = NO_NODE;
    FOR_EACH_COORD (coord, cells) {
        const uint32_t cell = cell_on_map(moves, coord);
        if (cell == NO_NODE)
            continue;
        first = first == NO_NODE ? cell : first;
        if (rules->heights && rules->heights[cell] != rules->heights[first])
            return true;
        const wend_terrain terrain = moves->grid->terrain[cell];
        uint32_t i = 0;
        for (; i < terrain_count && terrains[i] != terrain; i++)
            if (transition_between(rules, terrain, terrains[i]) ||
                transition_between(rules, terrains[i], terrain))
                return true;
        terrains[i] = terrain;
        terrain_count += i == terrain_count;
    }
    return false;
}
