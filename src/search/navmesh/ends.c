// Where a path on a navigation mesh may end or take a link, and the heuristic that follows.
#include "map/arcs.h"
#include "search/navmesh/roots.h"

/// A point on the rim of a goal's range is put this many quanta inside, for rounding.
enum { RIM_MARGIN = 4 };

typedef struct finish_listing {
    wend_kernel *kernel;
    wend_finish finish;
    wend_coord goal;
} finish_listing;

static void set_flag(wend_wavefront *front, uint32_t side, uint32_t flag) {
    if (side != NO_SIDE)
        front->flags[side] =
            ((front->flags[side] & ~(FLAG_STAMP - 1U)) == front->flag_stamp ? front->flags[side]
                                                                            : front->flag_stamp) |
            flag;
}

static void flag_face(wend_wavefront *front, uint32_t face) {
    for (uint32_t side = face; side < face + front->layer->sides[face].count; side++)
        set_flag(front, side, FLAG_IN_FULL);
}

static void flag_corner(wend_wavefront *front, uint32_t vertex) {
    const wend_face_side *sides = front->layer->sides;
    const uint32_t corner = sides[vertex].is_minor ? sides[vertex].corner : NO_SIDE;
    set_flag(front, corner, FLAG_ON_THE_WAY);
    for (uint32_t side = corner; side != NO_SIDE; side = fan_next(sides, corner, side))
        flag_face(front, side_face(sides, side));
}

/// Flags the way out of the pocket that a face may be in, and widens one of the near ranges.
static void open_pocket(wend_wavefront *front, uint32_t face, uint32_t range) {
    const wend_layer_mesh *layer = front->layer;
    const wend_tile *tile = &layer->tiles[layer->notes[face].tile];
    const uint32_t first =
        front->near_count[range] ? min_uint(front->near_first[range], tile->first) : tile->first;
    const uint32_t end =
        front->near_count[range] ? front->near_first[range] + front->near_count[range] : 0;
    front->near_first[range] = first;
    front->near_count[range] = max_uint(end, tile->first + tile->count) - first;
    for (uint32_t exit = layer->notes[face].exit; exit != NO_SIDE; exit = layer->notes[face].exit) {
        const uint32_t twin = layer->sides[exit].twin;
        set_flag(front, twin, FLAG_ON_THE_WAY);
        flag_corner(front, exit);
        flag_corner(front, twin);
        flag_face(front, face);
        face = side_face(layer->sides, twin);
        flag_face(front, face);
    }
}

static void open_start(void *context, uint32_t face) {
    open_pocket(context, face, 0);
}

static void list_finish(void *context, uint32_t face) {
    const finish_listing *listing = context;
    wend_wavefront *front = &listing->kernel->wavefront;
    wend_memory *memory = listing->kernel->memory;
    front->failed =
        front->failed || !wend_table_reserve(&front->finishes_by_face, memory, 1) ||
        !RESERVE(memory, front->finishes, front->finish_capacity, front->finish_count + 1);
    if (front->failed)
        return;
    front->finishes[front->finish_count] = listing->finish;
    front->finishes[front->finish_count++].spot.face = face;
    wend_table_add(&front->finishes_by_face, face, front->finish_count);
    flag_face(front, face);
    open_pocket(front, face, 1);
}

/// How far from a goal, as seen from above, the ground at a point of a face is still in range. It
/// is below 0 if that is too high or too low.
static double level_reach(const wend_wavefront *front, wend_coord goal, uint32_t face,
                          wend_vec2 at) {
    const double rise = fabs(layer_height(front->layer, face, at) - goal.z);
    return rise == 0                 ? front->reach
           : rise + 1 > front->reach ? -1
                                     : sqrt(front->reach * front->reach - (rise + 1) * (rise + 1));
}

/// On a slope, the rim and its height have to be found in turns.
static uint32_t rim_rounds(const wend_wavefront *front, uint32_t face) {
    return front->layer->notes[face].stride != LEVEL_FACE ? 12 : 1;
}

static bool is_in_range(const wend_wavefront *front, wend_coord place, wend_coord goal) {
    return vec_length(coord_vec(coord_minus(place, goal))) <= front->reach;
}

/// A path that stops in range ends straight toward the goal, or where a wall cuts the range's rim.
static void list_rim_finishes(void *context, uint32_t face) {
    finish_listing *listing = context;
    const wend_wavefront *front = &listing->kernel->wavefront;
    const wend_face_side *sides = front->layer->sides;
    const wend_coord2 middle = coord2_of(listing->goal);
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin != NO_SIDE)
            continue;
        const wend_vec2 wall = plane_vec(plane_minus(side_to(sides, side), sides[side].from));
        const wend_vec2 along = vec2_direction(wall);
        const wend_vec2 goal = plane_vec(plane_minus(middle, sides[side].from));
        const double aside = vec2_cross(along, goal);
        for (int32_t sign = -1; sign <= 1 && fabs(aside) <= front->reach; sign += 2) {
            wend_vec2 point = plane_vec(sides[side].from);
            double radius = 0;
            for (uint32_t i = 0; i < rim_rounds(front, face); i++) {
                radius = max_double(level_reach(front, listing->goal, face, point) - RIM_MARGIN, 0);
                const double half = sqrt(max_double(radius * radius - aside * aside, 0));
                point = vec2_plus(
                    plane_vec(sides[side].from), along,
                    clamp_double(vec2_dot(along, goal) + sign * half, 0, vec2_length(wall)));
            }
            if (fabs(vec2_distance(point, plane_vec(middle)) - radius) > RIM_MARGIN)
                continue;
            const wend_spot spot = {face, wend_face_point_near(front->layer, face, point)};
            listing->finish = (wend_finish){spot, spot_place(front->layer, spot)};
            if (is_in_range(front, listing->finish.place, listing->goal))
                wend_spot_each_face(front->layer, spot, list_finish, listing);
        }
    }
}

/// One beacon in the middle of all the goals serves for them, if they are many.
static void gather_beacons(wend_wavefront *front, const wend_heuristic_spec *aim) {
    wend_plane_box box = EMPTY_PLANE_BOX;
    for (uint32_t i = 0; i < aim->count; i++)
        box = plane_box_union(box,
                              plane_box_of(coord2_of(aim->coords[i]), coord2_of(aim->coords[i])));
    const wend_vec2 middle = vec2_scaled(vec2_plus(plane_vec(box.min), plane_vec(box.max), 1), 0.5);
    const double radius =
        vec2_distance(middle, plane_vec(box.max)) + front->reach + 2 * SPOT_TOLERANCE;
    front->beacons[0] = (wend_beacon){middle, -front->cheapest * radius};
    front->beacon_count = 1;
}

/// The cost of a link in a search's units, or HUGE_VAL unless it beats walking between its ends.
static double shortcut_cost(const wend_kernel *kernel, const wend_link *link, wend_coord2 ends[2]) {
    const wend_mover *mover = kernel->spec.view.mover;
    for (uint32_t i = 0; i < 2; i++)
        ends[i] = coord2_of(link_table_endpoint(&kernel->map->link_table, link->ends[i])->coord);
    const double cost =
        link->cost * mover_link_factor(mover, link) * CELL_COST_ONE / kernel->map->lattice.shape.x;
    return mover_can_use(mover, link) &&
                   cost < kernel->wavefront.cheapest * plane_distance(ends[0], ends[1]) * (1 - 1e-9)
               ? cost
               : HUGE_VAL;
}

/// A path that takes shortcuts costs at least the way to the first, and then the last and the way
/// on.
static void aim_at_shortcuts(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_link_table *link_table = &kernel->map->link_table;
    wend_beacon entries[MAX_BEACONS];
    uint32_t count = 0;
    double least = HUGE_VAL;
    const wend_list *links = wend_navmesh_shortcuts(kernel->spec.view.mover);
    for (uint32_t i = 0; i < links->count; i++) {
        const wend_link *link = link_table_link(link_table, links->items[i]);
        wend_coord2 ends[2];
        const double cost = shortcut_cost(kernel, link, ends);
        for (uint32_t from = 0; cost < HUGE_VAL && from < 2U - link->one_way; from++) {
            least = min_double(least, cost + wavefront_estimate(front, ends[!from]));
            entries[count++ % MAX_BEACONS].at = plane_vec(ends[from]);
        }
    }
    if (front->beacon_count + count > MAX_BEACONS) {
        front->ceiling = least;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        front->beacons[front->beacon_count++] =
            (wend_beacon){entries[i].at, least - front->cheapest * 4 * SPOT_TOLERANCE};
}

static void flag_start(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    front->failed |=
        !RESERVE(kernel->memory, front->flags, front->flag_capacity, front->layer->side_count);
    front->flag_stamp += FLAG_STAMP;
    if (front->flag_stamp == 0 && front->flags)
        memset(front->flags, 0, front->flag_capacity * sizeof *front->flags);
    front->near_count[0] = front->near_count[1] = 0;
    front->start = wend_view_spot(&kernel->spec.view, kernel->spec.start);
    if (front->start.face != NO_SIDE && !front->failed)
        wend_spot_each_face(front->layer, front->start, open_start, front);
}

void wend_wavefront_aim(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_heuristic_spec *aim = &kernel->spec.aim;
    front->finish_count = front->beacon_count = 0;
    front->ceiling = HUGE_VAL;
    wend_table_clear(&front->finishes_by_face);
    flag_start(kernel);
    for (uint32_t i = 0; i < aim->count; i++) {
        const wend_coord2 goal = coord2_of(aim->coords[i]);
        const wend_spot spot = wend_view_spot(&kernel->spec.view, aim->coords[i]);
        finish_listing listing = {kernel, {spot, aim->coords[i]}, aim->coords[i]};
        if (spot.face != NO_SIDE)
            wend_spot_each_face(front->layer, spot, list_finish, &listing);
        const double square = front->reach * front->reach;
        if (front->reach > 0)
            wend_layer_each_face_near(front->layer, plane_vec(goal), &square, list_rim_finishes,
                                      &listing);
        if (i < MAX_BEACONS)
            front->beacons[front->beacon_count++] = (wend_beacon){
                plane_vec(spot.at),
                -front->cheapest * (front->reach > 0 ? front->reach + 2 * SPOT_TOLERANCE : 0)};
    }
    if (aim->count > MAX_BEACONS)
        gather_beacons(front, aim);
    aim_at_shortcuts(kernel);
    if (aim->kind == WEND_HEURISTIC_NONE)
        front->ceiling = 0;
    front->is_plain =
        front->reach == 0 && !front->tracks && !front->has_caught_up && front->spacing == 0;
}

/// What it costs to go on to a point of the face, or HUGE_VAL if it is not in sight.
static double cost_in_sight(const wend_wavefront *front, const wend_sighting *sighting,
                            wend_coord2 point) {
    const wend_root *root = &front->roots[sighting->root];
    const wend_coord2 way = plane_minus(point, root->at);
    return !sighting->cone || cone_holds(*sighting->cone, way)
               ? root->g + sighting->rate * plane_length(way)
               : HUGE_VAL;
}

static void try_finish(wend_kernel *kernel, const wend_sighting *sighting, wend_coord2 at,
                       wend_coord place) {
    wend_wavefront *front = &kernel->wavefront;
    const double g = cost_in_sight(front, sighting, at);
    kernel->run.cut_short |= g < HUGE_VAL;
    if (g < min_double(front->bound, front->range)) {
        front->bound = g;
        front->arrival =
            append_root(kernel, (wend_root){g, at, place, sighting->root, 0, 0, ROOT_END});
    }
}

static void try_range(wend_kernel *kernel, const wend_sighting *sighting, wend_coord goal) {
    const wend_wavefront *front = &kernel->wavefront;
    const wend_root *root = &front->roots[sighting->root];
    const wend_vec2 out = plane_vec(plane_minus(root->at, coord2_of(goal)));
    const double distance = vec2_length(out);
    if (!sighting->cone && is_in_range(front, root->place, goal)) {
        try_finish(kernel, sighting, root->at, root->place);
    } else if (distance > 0) {
        wend_spot rim = {sighting->face, root->at};
        for (uint32_t i = 0; i < rim_rounds(front, rim.face); i++)
            rim.at = plane_round(
                vec2_plus(plane_vec(coord2_of(goal)), out,
                          max_double(level_reach(front, goal, rim.face, plane_vec(rim.at)) - 1, 0) /
                              distance));
        if (wend_face_holds(front->layer->sides, rim.face, rim.at) &&
            is_in_range(front, spot_place(front->layer, rim), goal))
            try_finish(kernel, sighting, rim.at, spot_place(front->layer, rim));
    }
}

/// Shows the visitor the point of the face that is nearest to a goal, or as far toward it as the
/// cost limit allows; or else the root.
static void show_nearest(wend_kernel *kernel, const wend_sighting *sighting, wend_coord aim) {
    const wend_coord2 goal = coord2_of(aim);
    wend_wavefront *front = &kernel->wavefront;
    wend_coord2 point = wend_face_point_near(front->layer, sighting->face, plane_vec(goal));
    const wend_root *root = &front->roots[sighting->root];
    const double limit =
        cost_of_fixed(kernel->spec.cost_limit) * CELL_COST_ONE / kernel->map->lattice.shape.x;
    const double left = (limit - root->g) / sighting->rate - 2 * SPOT_TOLERANCE;
    if (plane_distance(root->at, point) > left)
        point = plane_round(vec2_plus(plane_vec(root->at),
                                      vec2_direction(plane_vec(plane_minus(goal, root->at))),
                                      max_double(left, 0)));
    if (cost_in_sight(front, sighting, point) == HUGE_VAL ||
        !wend_face_holds(front->layer->sides, sighting->face, point))
        point = root->at;
    const wend_coord place = plane_equals(point, root->at)
                                 ? (wend_coord){point.x, point.y, root->place.z}
                                 : spot_place(front->layer, (wend_spot){sighting->face, point});
    const wend_sighting anywhere = {sighting->root, sighting->face, NULL, sighting->rate};
    const double square = (double)plane_dot(plane_minus(point, goal), plane_minus(point, goal)) +
                          (double)(place.z - aim.z) * (place.z - aim.z);
    if (square > front->closest)
        return;
    const double g = cost_in_sight(front, &anywhere, point);
    const wend_fixed_cost cost = fixed_cost_of(g * kernel->map->lattice.shape.x / CELL_COST_ONE);
    if (cost > kernel->spec.cost_limit)
        return;
    front->closest = square;
    const wend_trail_mark mark = {
        kernel_number(kernel, place),
        append_root(kernel, (wend_root){g, point, place, sighting->root, 0, 0, ROOT_END})};
    front->failed |= mark.node == NO_NODE;
    if (!front->failed)
        kernel->spec.visit(kernel->spec.visit_context, place, mark, cost);
}

void wend_wavefront_see_ends(wend_kernel *kernel, const wend_sighting *sighting) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_heuristic_spec *aim = &kernel->spec.aim;
    const wend_table *table = &front->finishes_by_face;
    // The table's order must not decide between finishes that cost the same.
    uint32_t best = UINT32_MAX;
    double least = HUGE_VAL;
    for (const wend_pair *pair = table_first(table, sighting->face); pair;
         pair = table_next(table, pair)) {
        const double g = cost_in_sight(front, sighting, front->finishes[pair->value - 1].spot.at);
        best = g < least || (g == least && pair->value - 1 < best) ? pair->value - 1 : best;
        least = min_double(least, g);
    }
    if (least < HUGE_VAL)
        try_finish(kernel, sighting, front->finishes[best].spot.at, front->finishes[best].place);
    for (uint32_t i = 0; front->reach > 0 && i < aim->count; i++)
        try_range(kernel, sighting, aim->coords[i]);
    for (uint32_t i = 0; front->tracks && i < aim->count; i++)
        show_nearest(kernel, sighting, aim->coords[i]);
    if (!front->layer->sides[sighting->face].has_docks)
        return;
    const wend_tile *tile = &front->layer->tiles[front->layer->notes[sighting->face].tile];
    for (uint32_t i = 0; i < tile->dock_count; i++) {
        const wend_dock *dock = &tile->docks[i];
        const double g = dock->spot.face == sighting->face
                             ? cost_in_sight(front, sighting, dock->spot.at)
                             : HUGE_VAL;
        if (g < HUGE_VAL)
            wend_wavefront_open_point(kernel, (wend_root){g, dock->spot.at, dock->place,
                                                          sighting->root, 0, 0, ROOT_DOCK});
    }
}

void wend_wavefront_take_links(wend_kernel *kernel, uint32_t root) {
    const wend_wavefront *front = &kernel->wavefront;
    const double g = front->roots[root].g;
    wend_arcs arcs;
    wend_arcs_begin_links(&arcs, &kernel->spec.view, front->roots[root].place, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        const wend_spot spot = wend_layer_find(front->layer, arc->coord, USUAL_LEAN);
        const double cost = arc->cost * CELL_COST_ONE / kernel->map->lattice.shape.x;
        if (spot.face != NO_SIDE)
            wend_wavefront_open_point(kernel, (wend_root){g + cost, spot.at, arc->coord, root,
                                                          spot.face, arc->link, ROOT_SPOT});
    }
}
