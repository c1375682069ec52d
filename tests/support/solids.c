#include "support/solids.h"

#include "base/numbers.h"

/// Six times the signed volume of a tetrahedron.
static double volume(wend_vec a, wend_vec b, wend_vec c, wend_vec d) {
    const wend_vec u = vec_minus(b, a);
    const wend_vec v = vec_minus(c, a);
    return vec_dot((wend_vec){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x},
                   vec_minus(d, a));
}

bool meets_triangle(const void *solids, wend_vec from, wend_vec to) {
    const triangle_list *list = solids;
    for (const wend_vec *at = list->corners; at < list->corners + 3L * list->count; at += 3) {
        if (volume(at[0], at[1], at[2], from) * volume(at[0], at[1], at[2], to) >= 0)
            continue;
        const double a = volume(from, to, at[0], at[1]);
        const double b = volume(from, to, at[1], at[2]);
        const double c = volume(from, to, at[2], at[0]);
        if ((a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0))
            return true;
    }
    return false;
}

/// Points 0 to 7 are a hundredth of a cell inside the body's corners, and 8 is its middle.
static wend_vec body_point(const wend_map *map, wend_place place, int point) {
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(map), &rules);
    const int32_t sides[3] = {rules.size, rules.size, rules.height ? rules.height : rules.size};
    const wend_vec first = wend_map_to_world(map, place);
    wend_vec at = first;
    for (int axis = 0; axis < 3; axis++) {
        const wend_vec next = wend_map_to_world(
            map, wend_xyz(place.x + (axis == 0), place.y + (axis == 1), place.z + (axis == 2)));
        const double cells = point == 8          ? (sides[axis] - 1) / 2.0
                             : point >> axis & 1 ? sides[axis] - 0.51
                                                 : -0.49;
        at = vec_plus(at, vec_scaled(vec_minus(next, first), cells));
    }
    return at;
}

static void check_move(const wend_map *map, wend_place from, wend_place to, solid_test *meets,
                       const void *solids) {
    for (int point = 0; point <= 8 && !same_place(from, to); point++)
        if (meets(solids, body_point(map, from, point), body_point(map, to, point)) ||
            (point < 4 &&
             meets(solids, body_point(map, to, point), body_point(map, to, point + 4))))
            fail_msg("the move from %d,%d,%d to %d,%d,%d meets a solid", from.x, from.y, from.z,
                     to.x, to.y, to.z);
}

double check_route(const wend_map *map, wend_place start, wend_place goal, solid_test *meets,
                   const void *solids) {
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(map), &rules);
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    const bool found = wend_find(search, start, goal, NULL, &path) == WEND_FOUND;
    for (int i = 0; found && i + 1 < path.count; i++) {
        const wend_place from = path.points[i];
        const wend_place to = path.points[i + 1];
        const wend_place bend = !rules.walks    ? from
                                : to.z > from.z ? wend_xyz(from.x, from.y, to.z)
                                                : wend_xyz(to.x, to.y, from.z);
        if (path.steps[i].is_link)
            continue;
        check_move(map, from, bend, meets, solids);
        check_move(map, bend, to, meets, solids);
    }
    wend_search_destroy(search);
    return found ? path.cost : WEND_IMPASSABLE;
}
