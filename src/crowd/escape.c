// Where a unit steps out to when a new wall has covered it. It may pass through that wall, but not
// through one that was there before, or it could come out in a place that it had no way to reach.
#include "crowd/edits.h"
#include "crowd/follow/floors.h"
#include "map/nearest.h"

/// How far beyond the new wall it looks for an open place, in cells. A walker may have to fall.
enum { EXIT_MARGIN = 8, FALL_MARGIN = 256, UNBOUNDED_REACH = 32, LANDING_REACH = 32 };

typedef struct exit_search {
    const wend_escape *escape;
    bool is_new_wall[TERRAIN_COUNT]; ///< The terrains that the unit is buried in.
    bool avoids_ledges, is_last_resort;
    wend_coord best;
    bool found;
} exit_search;

static bool is_old_wall(const exit_search *search, wend_coord cell) {
    const wend_mover *mover = search->escape->mover;
    const wend_map *map = mover->map;
    if (!map_holds(map, cell) || map->ops->single_cell_cost(&mover->view, cell))
        return false;
    const uint32_t terrain = map->ops->read(map, LAYER_TERRAIN, cell);
    return !coord_box_holds(search->escape->cover, cell) ||
           !(mover->passable[terrain] || search->is_new_wall[terrain]);
}

static bool crosses_shut_side(const wend_mover *mover, wend_coord from, wend_coord step) {
    return mover->map->ops->has_move_tables &&
           wend_moves_shut_exits(&mover->grid.moves, from, 1) >> compass_toward(step.x, step.y) &
               1U;
}

/// Walks the line one axis at a time, so that it cannot slip between two diagonal cells.
static bool is_way_out(const exit_search *search, wend_coord exit) {
    const wend_mover *mover = search->escape->mover;
    const wend_lattice *lattice = &mover->map->lattice;
    const wend_coord start = search->escape->coord;
    const wend_coord way = lattice->tiling == WEND_SQUARES
                               ? wend_lattice_offset(lattice, start, exit, true)
                               : coord_minus(exit, start);
    const int32_t lengths[3] = {abs(way.x), abs(way.y), abs(way.z)};
    int32_t taken[3] = {0};
    wend_coord coord = start;
    if (search->avoids_ledges && mover->rules.walks && way.z < -max_int(mover->rules.step, 0))
        return false;
    for (int32_t left = lengths[0] + lengths[1] + lengths[2]; left > 0; left--) {
        int axis = -1;
        for (int i = 0; i < 3; i++)
            if (taken[i] < lengths[i] &&
                (axis < 0 || (2 * taken[i] + 1) * (int64_t)lengths[axis] <
                                 (2 * taken[axis] + 1) * (int64_t)lengths[i]))
                axis = i;
        taken[max_int(axis, 0)]++;
        const wend_coord step = {sign_of(way.x) * (axis == 0), sign_of(way.y) * (axis == 1),
                                 sign_of(way.z) * (axis == 2)};
        if (crosses_shut_side(mover, coord, step))
            return false;
        coord = lattice_wrap(lattice, coord_plus(coord, step));
        if (search->avoids_ledges &&
            crosses_shut_side(mover, coord, coord_minus((wend_coord){0}, step)))
            return false;
        const wend_coord_box body = mover_body(mover, coord);
        FOR_EACH_COORD (cell, body) {
            if (is_old_wall(search, lattice_wrap(lattice, cell)))
                return false;
        }
    }
    return true;
}

/// Among floors a unit may fall far, but it goes no further to the side than on a flat mesh, and up
/// only as a slope would take it.
static bool is_within_floor_reach(const wend_escape *escape, wend_coord exit) {
    const wend_mover *mover = escape->mover;
    const wend_coord edge = coord_box_clamp(escape->cover, exit);
    return vec_length(level_heading(mover->map, edge, exit)) <= EXIT_MARGIN * mover_cell(mover) &&
           coord_height(mover->map, coord_minus(exit, escape->coord)) <=
               mover->rules.body_height +
                   vec_length(level_heading(mover->map, escape->coord, exit));
}

static void consider_exit(wend_nearest *nearest, wend_coord coord, double square) {
    exit_search *search = nearest->context;
    const wend_escape *escape = search->escape;
    const wend_map *map = escape->mover->map;
    if ((search->found && square >= nearest->bound && !coord_precedes(coord, search->best)) ||
        !view_cell_cost(&escape->mover->view, coord) ||
        (escape->is_vacant && !escape->is_vacant(escape->crowd, escape->unit, coord)) ||
        (map_has_cells(map) && !is_way_out(search, coord)) ||
        (map_has_floors(map) && !is_within_floor_reach(escape, coord)) ||
        (map->ops->is_continuous &&
         !map_surface(map)->is_way_out(escape->mover, escape->coord, coord, escape->cover,
                                       search->is_last_resort)))
        return;
    search->best = coord;
    search->found = true;
    nearest->bound = square;
}

/// A floor that has risen into a unit's body takes the unit with it.
static bool find_risen_floor(const wend_escape *escape, wend_coord *exit) {
    const wend_mover *mover = escape->mover;
    const int32_t height = (int32_t)(mover->rules.body_height / mover->map->lattice.shape.x);

    *exit = stand_on_floor(mover, coord_above(escape->coord, 3 * height / 4));
    return view_cell_cost(&mover->view, *exit) && exit->z - escape->coord.z <= 3 * height / 4;
}

bool wend_find_exit(const wend_escape *escape, wend_coord *exit) {
    const wend_mover *mover = escape->mover;
    const wend_map *map = mover->map;
    const wend_vec cell = map->placement.cell;
    exit_search search = {.escape = escape};
    wend_nearest nearest = {mover,         escape->position,       cell,    HUGE_VAL,
                            consider_exit, wend_nearest_may_stand, &search, false};
    if (map_has_floors(map) && find_risen_floor(escape, exit))
        return true;
    if (map_has_lattice(map))
        nearest.point = vec_minus(wend_map_cell_space(map, escape->position), mover_middle(mover));
    if (map_has_cells(map)) {
        const wend_coord_box body = mover_body(mover, escape->coord);
        const int32_t margin = mover->body.x + (mover->rules.walks ? FALL_MARGIN : EXIT_MARGIN);
        const wend_vec reach = vec_times(coord_vec(coord_box_sides(coord_box_grown(
                                             escape->cover, (wend_coord){margin, margin, 0}))),
                                         cell);
        nearest.bound = vec_dot(reach, reach);
        FOR_EACH_COORD (covered, body) {
            const wend_coord under = lattice_wrap(&map->lattice, covered);
            if (map_holds(map, under))
                search.is_new_wall[map->ops->read(map, LAYER_TERRAIN, under)] = true;
        }
    } else if (map->ops->is_continuous) {
        const double reach = vec_length(level_heading(map, escape->cover.min, escape->cover.max)) +
                             (map_has_floors(map) ? FALL_MARGIN : EXIT_MARGIN) * mover_cell(mover);
        nearest.bound = reach * reach;
    } else if (map->ops->is_unbounded) {
        const double reach = UNBOUNDED_REACH * fmin(cell.x, fmin(fabs(cell.y), cell.z));
        nearest.bound = reach * reach;
    }
    // It goes over a ledge only if there is no other way out.
    search.avoids_ledges = map_has_cells(map) && !wend_mover_is_two_way(mover);
    map->ops->nearest(map, &nearest);
    if ((search.avoids_ledges || map_has_floors(map)) && !search.found) {
        search.avoids_ledges = false;
        search.is_last_resort = true;
        map->ops->nearest(map, &nearest);
    }
    *exit = search.best;
    return search.found;
}

bool wend_has_lost_landing(const wend_mover *mover, wend_coord coord, wend_coord_box *cover) {
    if (!map_has_floors(mover->map) || view_cell_cost(&mover->view, coord))
        return false;
    const wend_plane_box box =
        plane_box_within(plane_box_around(coord2_of(coord), LANDING_REACH * mover_cell(mover) /
                                                                mover->map->lattice.shape.x),
                         WHOLE_PLANE);
    *cover = box_at_any_height(box);
    return true;
}

/// Adds the edits that come within a margin of a box to `cover`.
static void add_edits_near(const wend_crowd_edits *edits, const wend_lattice *lattice,
                           wend_coord_box box, int32_t margin, wend_coord_box *cover) {
    wend_coord_box near[4];
    for (uint32_t j = wend_lattice_clip(
             lattice, coord_box_grown(box, (wend_coord){margin, margin, margin}), near);
         j-- > 0;)
        for (uint32_t i = 0; i < edits->count; i++)
            if (coord_boxes_meet(edits->boxes[i], near[j]))
                *cover = coord_box_union(*cover,
                                         coord_box_overlap(edits->boxes[i], lattice_box(lattice)));
}

bool wend_is_buried(const wend_crowd_edits *edits, const wend_mover *mover, wend_coord coord,
                    wend_coord_box *cover) {
    const wend_map *map = mover->map;
    const bool is_buried = !view_cell_cost(&mover->view, coord);
    if (is_buried && map->ops->is_continuous) {
        const wend_coord_box body = coord_box_grown(coord_box_of(coord), mover->reach);
        *cover = coord_box_union(*cover, coord_box_of(coord));
        for (uint32_t i = 0; i < edits->count; i++)
            if (coord_boxes_meet(edits->boxes[i], body))
                *cover = coord_box_union(*cover, edits->boxes[i]);
        return true;
    }
    if (!is_buried || !map_has_cells(map)) {
        *cover = is_buried ? EVERYWHERE : NOWHERE;
        return is_buried;
    }
    *cover = coord_box_union(*cover, coord_box_of(coord));
    add_edits_near(edits, &map->lattice, mover_body(mover, coord), 0, cover);
    // A building may have been put down piece by piece. It takes in no more pieces than it has to.
    wend_coord exit;
    for (uint64_t before = 0;
         before != coord_box_cells(*cover) &&
         !wend_find_exit(
             &(wend_escape){mover, coord, coord_position(mover, coord), *cover, NULL, NULL, NULL},
             &exit);) {
        before = coord_box_cells(*cover);
        add_edits_near(edits, &map->lattice, *cover, 1, cover);
    }
    return true;
}
