// The steps that a tile unit can take, whether it could take one back, and whether two cross.
#include "crowd/crowd.h"
#include "map/arcs.h"

static wend_fixed_cost cost_by(const wend_local_field *field, const wend_choice *step) {
    return local_field_cost(field, step->node) + min_u64(step->fixed_cost, FIXED_COST_MAX);
}

/// Of more steps than fit, it keeps those that suit the unit that stands there.
static uint32_t steps_by_arcs(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                              uint32_t node, wend_choice choices[MAX_CHOICES]) {
    const wend_mover *mover = unit->core.mover;
    uint32_t count = 0;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        if (coord_equals(arc->coord, coord) ||
            (crowd->tiles.is_for_discs &&
             (arc->link || (arc->coord.x != coord.x && arc->coord.y != coord.y))))
            continue;
        choices[count++] =
            (wend_choice){arc->coord,
                          arc->node,
                          max_u64(arc->fixed_cost, arc->link ? tile_least_link(mover) : 0),
                          arc->link,
                          arc->wraps,
                          arc->runs};
        if (count < MAX_CHOICES)
            continue;
        const wend_unit *holder = tiles_holder(crowd, unit, node);
        uint32_t worst = --count;
        for (uint32_t i = 0; holder && i < count; i++)
            if (cost_by(&holder->tile.field, &choices[i]) >
                cost_by(&holder->tile.field, &choices[worst]))
                worst = i;
        choices[worst] = choices[count];
    }
    return count;
}

uint32_t wend_tiles_steps(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          uint32_t node, wend_choice choices[MAX_CHOICES]) {
    const wend_mover *mover = unit->core.mover;
    const wend_moves *moves = &mover->grid.moves;
    if (!crowd->map->ops->has_move_tables || !moves->plain)
        return view_cell_cost(&mover->view, coord)
                   ? steps_by_arcs(crowd, unit, coord, node, choices)
                   : 0;
    uint32_t count = 0;
    for (uint32_t legal =
             moves->legal[node] & (crowd->tiles.is_for_discs ? STRAIGHT_MOVES : moves->allowed);
         legal; legal &= legal - 1) {
        const uint32_t d = lowest_bit(legal);
        const uint32_t next = layout_walk(&moves->layout, node, d, 1);
        choices[count++] =
            (wend_choice){coord_of(coord2_walk(coord2_of(coord), d, 1)),
                          next,
                          (wend_fixed_cost)mover_cell_cost(mover, mover->pricing, next) *
                              mover->grid.length[d % 2],
                          0,
                          false,
                          true};
    }
    return count;
}

/// Whether another unit is stepping from a place into a column of the map, or into one cell of it.
static bool steps_into(const wend_unit *other, wend_coord to, bool whole_column) {
    const wend_tile_unit *tile = &other->tile;
    const wend_coord end = tile->ready ? tile->next.coord : tile->from;
    return (!tile->ready || tile->decided) && end.x == to.x && end.y == to.y &&
           (whole_column || end.z == to.z);
}

/// Two walkers meet on a stair even if they climb by different amounts.
bool wend_tiles_crosses(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *choice) {
    const wend_lattice *lattice = &crowd->map->lattice;
    const wend_mover *mover = unit->core.mover;
    const bool walks = mover->rules.walks && !mover->pattern.count && !choice->link;
    if (!(choice->runs || choice->wraps || walks) || lattice->tiling != WEND_SQUARES)
        return false;
    const wend_coord at = unit->tile.at;
    const wend_coord step = wend_lattice_offset(lattice, at, choice->coord, choice->wraps);
    wend_coord_box box = coord_box_union(coord_box_of((wend_coord){0}), coord_box_of(step));
    if (walks ? abs(step.x) != 1 || abs(step.y) != 1
              : coord_box_cells(box) <= 2 || coord_box_cells(box) > 8)
        return false;
    box = coord_box_grown(box, (wend_coord){0, 0, walks});
    FOR_EACH_COORD (corner, box) {
        const wend_coord coord = lattice_wrap(lattice, coord_plus(at, corner));
        const wend_coord opposite =
            lattice_wrap(lattice, coord_plus(at, coord_minus(step, corner)));
        if (!lattice_holds(lattice, coord) || (walks && abs(corner.x) == abs(corner.y)))
            continue;
        const wend_unit *other =
            tiles_holder(crowd, unit, crowd->map->ops->node(crowd->map, coord));
        if (other && other != unit && steps_into(other, opposite, walks))
            return true;
    }
    return false;
}

bool wend_tiles_can_return(const wend_crowd *crowd, const wend_unit *unit,
                           const wend_choice *step) {
    // On a graph or by a pattern, one-way steps may be all that there is.
    if (wend_mover_is_two_way(unit->core.mover) || !map_has_cells(crowd->map) ||
        unit->core.mover->pattern.count || step->node == unit->tile.node)
        return true;
    wend_choice back[MAX_CHOICES];
    for (uint32_t i = wend_tiles_steps(crowd, unit, step->coord, step->node, back); i-- > 0;)
        if (back[i].node == unit->tile.node)
            return true;
    return false;
}
