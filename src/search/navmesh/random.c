// A random place on a navigation mesh: a face by its area, and then a point of that.
#include "search/query/search.h"

typedef struct face_draw {
    const wend_mover *mover;
    uint64_t region;
    double area;   ///< Of the faces so far.
    double ticket; ///< The face that takes the area past this wins.
    uint32_t winner;
} face_draw;

/// From 0 to below 1.
static double next_share(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL;
    return (double)(bits >> 11) / 9007199254740992.0;
}

/// Twice the area between a face's first vertex and one of its sides.
static double area_to_side(const wend_face_side *sides, uint32_t face, uint32_t side) {
    return (double)plane_turn(sides[face].from, sides[side].from, side_to(sides, side));
}

static double face_area(const wend_face_side *sides, uint32_t face) {
    double area = 0;
    for (uint32_t side = face + 1; side + 1 < face + sides[face].count; side++)
        area += area_to_side(sides, face, side);
    return area;
}

static void enter_face(void *context, uint32_t face) {
    face_draw *draw = context;
    const wend_layer_mesh *layer = walked_layer(&draw->mover->navmesh);
    if (draw->area > draw->ticket || wend_piece_region(draw->mover, layer->notes[face].tile,
                                                       layer->notes[face].piece) != draw->region)
        return;
    draw->area += face_area(layer->sides, face);
    draw->winner = face;
}

static wend_coord2 draw_in_face(const wend_layer_mesh *layer, uint32_t face, uint64_t *seed) {
    const wend_face_side *sides = layer->sides;
    double ticket = next_share(seed) * face_area(sides, face);
    uint32_t side = face + 1;
    for (; side + 2 < face + sides[face].count && ticket >= area_to_side(sides, face, side); side++)
        ticket -= area_to_side(sides, face, side);
    const double out = sqrt(next_share(seed));
    const double across = next_share(seed);
    const wend_vec2 first = plane_vec(sides[face].from);
    const wend_vec2 rim =
        vec2_plus(plane_vec(sides[side].from),
                  plane_vec(plane_minus(side_to(sides, side), sides[side].from)), across);
    return wend_face_point_near(layer, face, vec2_plus(first, vec2_minus(rim, first), out));
}

/// How many quanta from the start a path within the query's limit may end.
static double reach_of_limit(const wend_mover *mover, const wend_query *query, wend_coord2 start) {
    const wend_link_table *link_table = &mover->map->link_table;
    const double walk = query->has_cost_limit ? query->cost_limit * CELL_COST_ONE /
                                                    mover->cheapest / mover->map->lattice.shape.x
                                              : HUGE_VAL;
    double reach = walk;
    for (double before = -1; before < reach;) {
        before = reach;
        for (uint32_t i = 0; i < link_table->long_links.count; i++) {
            const wend_link *link = link_table_link(link_table, link_table->long_links.items[i]);
            const double from = plane_distance(
                start, coord2_of(link_table_endpoint(link_table, link->ends[0])->coord));
            const double to = plane_distance(
                start, coord2_of(link_table_endpoint(link_table, link->ends[1])->coord));
            if (mover_can_use(mover, link) && min_double(from, to) <= reach)
                reach = max_double(reach, max_double(from, to) + walk);
        }
    }
    return reach;
}

wend_status wend_navmesh_draw_place(wend_search *search, uint64_t seed, wend_place *place) {
    enum { TRIES = 256 };
    wend_query query = search->state.query;
    const wend_mover *mover = query.mover;
    const wend_map *map = mover->map;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_coord start = search->state.start;
    if (!view_cell_cost(&mover->view, start))
        return WEND_BLOCKED_START;
    const wend_vec2 middle = plane_vec(coord2_of(start));
    const double reach = reach_of_limit(mover, &query, coord2_of(start));
    const double square = reach * reach;
    face_draw all = {mover, wend_mover_region(mover, start), 0, HUGE_VAL, NO_SIDE};
    wend_layer_each_face_near(layer, middle, &square, enter_face, &all);
    // Points are drawn from the faces in reach, or from the square round that if it is smaller.
    const bool from_square = 8 * square < all.area;
    const wend_spot home = wend_view_spot(&mover->view, start);
    query.cost_only = true;
    *place = map_place(map, start);
    for (uint32_t i = 0; i < TRIES && all.area > 0; i++) {
        const double shares[2] = {next_share(&seed), next_share(&seed)};
        face_draw draw = {mover, all.region, 0, shares[0] * all.area, NO_SIDE};
        if (!from_square)
            wend_layer_each_face_near(layer, middle, &square, enter_face, &draw);
        const wend_coord2 point =
            from_square ? plane_round(vec2_plus(
                              middle, (wend_vec2){2 * shares[0] - 1, 2 * shares[1] - 1}, reach))
                        : draw_in_face(layer, draw.winner, &seed);
        // A point of the square is taken at the height of the ground that leads toward it.
        const uint32_t face = !from_square ? draw.winner
                              : layer->below
                                  ? wend_layer_cast(layer, mover->cell_cost, home, point).face
                                  : home.face;
        const wend_place drawn = map_place(map, spot_place(layer, (wend_spot){face, point}));
        wend_path path;
        const wend_status status =
            query.has_cost_limit || map->link_table.one_way_count > 0
                ? wend_find(search, map_place(map, start), drawn, &query, &path)
                : WEND_FOUND;
        if (status < 0 || (status == WEND_GAVE_UP && path.expanded >= query.max_nodes))
            return status;
        if (status == WEND_FOUND) {
            *place = drawn;
            break;
        }
    }
    return WEND_FOUND;
}
