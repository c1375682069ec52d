// The rules of `next_to`, `within` and `sight`.
#include "search/query/goal.h"

#include "map/arcs.h"

double wend_goal_square(const wend_map *map, wend_coord a, wend_coord b) {
    wend_vec way = wend_map_heading(map, a, b, true);
    return vec_dot(way, way);
}

/// Where `at` lies around a seam, by the way that is nearest to the cells from `first` to `extent`
/// past it.
static int32_t image_near(int32_t at, int32_t first, int32_t extent, int32_t period) {
    const int32_t ahead = (at - first + period) % period;
    return first + ahead - (ahead - extent > period - ahead ? period : 0);
}

wend_coord wend_goal_nearest_cell(const wend_view *view, wend_coord coord, wend_coord goal) {
    if (IS_ZEROED(view->mover->body))
        return coord;
    const wend_lattice *lattice = &view->map->lattice;
    const wend_coord body = view->mover->body;
    goal.x = lattice->wrap_x ? image_near(goal.x, coord.x, body.x, lattice->size.x) : goal.x;
    goal.y = lattice->wrap_y ? image_near(goal.y, coord.y, body.y, lattice->size.y) : goal.y;
    return lattice_wrap(lattice, coord_box_clamp(mover_body(view->mover, coord), goal));
}

static bool is_within(const wend_view *view, const wend_query *query, wend_coord coord,
                      wend_coord goal) {
    const wend_coord eye = wend_goal_nearest_cell(view, coord, goal);
    if (!map_holds(view->map, goal) || !(wend_goal_square(view->map, eye, goal) <=
                                         query->within * query->within * (1 + DISTANCE_TIE)))
        return false;
    if (!query->sight)
        return true;
    const wend_view sight = wend_view_make(query->sight, query->overlay);
    return sight.map->ops->sees(&sight, eye, goal);
}

static bool has_edge(const wend_view *view, wend_coord coord, wend_coord goal) {
    wend_arcs arcs;
    wend_arcs_begin_links(&arcs, view, goal, WAY_IN);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (coord_equals(arc->coord, coord))
            return true;
    return false;
}

/// Whether a unit at `coord` touches `goal`, in a direction that its rules give, and sees it.
static bool is_next_to(const wend_view *view, wend_coord coord, wend_coord goal) {
    const wend_map *map = view->map;
    const wend_coord eye = wend_goal_nearest_cell(view, coord, goal);
    if (coord_equals(eye, goal) || !map_holds(map, goal))
        return false;
    if (!map_has_cells(map))
        return map->ops->has_edges ? has_edge(view, coord, goal)
                                   : wend_goal_square(map, coord, goal) < 3.5;
    const wend_coord gap = wend_lattice_offset(&map->lattice, eye, goal, true);
    const int32_t moves = view->mover->rules.moves;
    const int32_t most_axes = moves <= 6 ? 1 : moves == 26 ? 3 : 2;
    const double square = map->lattice.tiling == WEND_SQUARES
                              ? vec_dot(coord_vec(gap), coord_vec(gap))
                              : wend_goal_square(map, eye, goal);
    return square < most_axes + 0.5 && view->map->ops->sees(view, eye, goal);
}

bool wend_goal_is_served(const wend_view *view, const wend_query *query, wend_coord coord,
                         wend_coord goal) {
    if (query->next_to)
        return is_next_to(view, coord, goal);
    return query->within > 0 ? is_within(view, query, coord, goal) : coord_equals(coord, goal);
}

int32_t wend_goal_reach(const wend_mover *mover, const wend_query *query) {
    const wend_coord body = mover->body;
    const wend_vec shape = mover->map->lattice.shape;
    // Rows of hexes are less than a cell apart.
    const double cells = query->within * 1.2 / fmin(1, fmin(shape.y, shape.z));
    return (int32_t)fmin(cells + 1, 1 << 20) + 1 + max_int(body.x, body.z);
}
