// The loop of a search on a navigation mesh: expands cones and roots in order of their least cost.
#include "search/navmesh/roots.h"

/// One root's look at the mesh, as the loop keeps it in registers.
typedef struct spreading {
    wend_kernel *kernel;
    wend_wavefront *front;
    const wend_face_side *sides;
    const wend_gate *gates;
    uint32_t root;
    wend_coord2 eye;
    double g, rate;
    /// The first side that it has seen into. If it stays the only one, it skips the heap.
    uint32_t seen_count, seen_side;
    wend_cone seen;
    uint64_t held; ///< A key that has not gone into the heap, as it may well be the next.
} spreading;

WEND_INLINE void offer_key(spreading *s, uint64_t key) {
    const uint64_t other = key < s->held ? s->held : key;
    s->held = key < s->held ? key : s->held;
    if (other != NO_KEY)
        heap_push(s->kernel, other);
}

static bool is_on_border(const wend_kernel *kernel, uint32_t corner) {
    const wend_face_side *sides = kernel->wavefront.layer->sides;
    uint32_t side = corner;
    while (side != NO_SIDE && rate_of_face(kernel, side) == rate_of_face(kernel, corner))
        side = fan_next(sides, corner, side);
    return side != NO_SIDE;
}

WEND_INLINE void see_corner(void *context, uint32_t corner, wend_coord2 at) {
    spreading *s = context;
    wend_wavefront *front = s->front;
    const wend_coord2 way = plane_minus(at, s->eye);
    const double g = s->g + s->rate * plane_length(way);
    wend_vertex_mark *mark = improve_mark(front, corner, g);
    if (!mark)
        return;
    const wend_side_note *note = &front->layer->notes[corner];
    const wend_coord place = {at.x, at.y, note->height};
    wend_cone shadow;
    if (corner_shadow(note, way, &shadow))
        offer_key(s,
                  keep_root(s->kernel, (wend_root){g, at, place, s->root, corner, 0, ROOT_CORNER},
                            &mark->root));
    else if (WEND_RARELY(runs_along_slit(note, way)))
        offer_key(s, keep_root(s->kernel,
                               (wend_root){g, at, place, s->root, side_face(s->sides, corner), 0,
                                           ROOT_SPOT},
                               &mark->root));
}

static void see_vertex(void *context, uint32_t side) {
    spreading *s = context;
    const wend_wavefront *front = s->front;
    const wend_face_side *vertex = &s->sides[side];
    if (vertex->corner == NO_SIDE || (vertex->is_minor && front->is_plain &&
                                      !wavefront_flags(front, vertex->corner, FLAG_ON_THE_WAY)))
        return;
    if (front->spacing > 0 && is_on_border(s->kernel, vertex->corner))
        wend_wavefront_open_vertex(s->kernel, side, s->root,
                                   s->g + s->rate * plane_distance(vertex->from, s->eye));
    else
        see_corner(s, vertex->corner, vertex->from);
}

/// The part of a side that a cone sees, relative to its eye.
typedef struct window {
    wend_vec2 right, left; ///< The cone's rays.
    wend_vec2 along;       ///< The side.
    double depth;          ///< The eye's distance from its line, times its length.
} window;

WEND_INLINE wend_vec2 window_end(const window *w, wend_vec2 ray) {
    return vec2_scaled(ray, w->depth / vec2_cross(ray, w->along));
}

/// The length of the shortest way from the eye to a point that touches the window.
WEND_INLINE double length_through(const window *w, wend_vec2 point) {
    const double short_by = w->depth - vec2_cross(point, w->along);
    if (short_by > 0)
        point =
            vec2_plus(point, vec2_right(w->along), -2 * short_by / vec2_dot(w->along, w->along));
    const bool is_right = vec2_cross(w->right, point) < 0;
    if (!is_right && vec2_cross(point, w->left) >= 0)
        return vec2_length(point);
    const wend_vec2 end = window_end(w, is_right ? w->right : w->left);
    return vec2_length(end) + vec2_distance(end, point);
}

/// Whether a known way to one end of a side is the cheaper one to all of the window, whose further
/// end is on `ray` (Xin and Wang 2009).
WEND_INLINE bool is_outdone(const spreading *s, const window *w, uint32_t corner, wend_coord2 at,
                            wend_vec2 ray) {
    if (corner == NO_SIDE || s->front->marks[corner].stamp != s->front->stamp)
        return false;
    const wend_vec2 end = window_end(w, ray);
    return s->front->marks[corner].g +
               s->rate * vec2_distance(plane_vec(plane_minus(at, s->eye)), end) <
           (s->g + s->rate * vec2_length(end)) * (1 - 4 * REAL_GAIN);
}

static void open_cone(spreading *s, uint32_t side, wend_cone cone) {
    wend_wavefront *front = s->front;
    const wend_gate *gate = &s->gates[side];
    const wend_coord2 along = plane_minus(gate->to, gate->from);
    const window w = {plane_vec(cone.right), plane_vec(cone.left), plane_vec(along),
                      (double)plane_cross(plane_minus(gate->from, s->eye), along)};
    if (is_outdone(s, &w, gate->corners[0], gate->from, w.left) ||
        is_outdone(s, &w, gate->corners[1], gate->to, w.right))
        return;
    const double slope = min_double(front->cheapest, s->rate);
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < front->beacon_count; i++) {
        const wend_vec2 point = vec2_minus(front->beacons[i].at, plane_vec(s->eye));
        least = min_double(least, slope * length_through(&w, point) + front->beacons[i].rest);
    }
    if (!front->is_plain || front->ceiling < HUGE_VAL) {
        const double distance = length_through(&w, (wend_vec2){0}) / 2;
        least =
            max_double(min_double(least - slope * distance, front->ceiling) - front->discount, 0) +
            s->rate * distance;
        least = s->g + s->rate * distance < front->range ? least : HUGE_VAL;
    }
    const double f = s->g + max_double(least, 0);
    if (!(f < front->bound)) {
        s->kernel->run.cut_short = true;
        return;
    }
    uint32_t index = front->free_cone;
    if (index != NO_SIDE) {
        front->free_cone = front->cones[index].entry;
    } else if (front->cone_count < INDEX_MASK &&
               RESERVE(s->kernel->memory, front->cones, front->cone_capacity,
                       front->cone_count + 1)) {
        index = front->cone_count++;
    } else {
        front->failed = true;
        return;
    }
    front->cones[index] = (wend_open_cone){cone, gate->to, gate->from, gate->twin, s->root};
    offer_key(s, key_of_cost(f) | index);
}

/// Whether the gates of a side's face are all that matters of it.
WEND_INLINE bool has_only_gates(const spreading *s, uint32_t side) {
    return s->front->is_plain & (s->gates[side].next != NO_SIDE) &&
           !wavefront_flags(s->front, side, FLAG_IN_FULL);
}

WEND_INLINE void see_gate(void *context, uint32_t side, wend_cone cone) {
    spreading *s = context;
    if (s->seen_count++ == 0) {
        s->seen_side = side;
        s->seen = cone;
    } else {
        open_cone(s, side, cone);
    }
}

static void see_neighbor(void *context, uint32_t side, wend_cone cone) {
    spreading *s = context;
    if (s->sides[side].is_blind && s->front->is_plain &&
        !wavefront_flags(s->front, side, FLAG_ON_THE_WAY))
        return;
    if (s->front->spacing > 0 && rate_of_face(s->kernel, s->sides[side].twin) != s->rate)
        wend_wavefront_see_border(s->kernel, &(wend_sighting){s->root, side, &cone, s->rate});
    else
        see_gate(s, side, cone);
}

static void look_from(spreading *s, uint32_t root) {
    s->root = root;
    s->eye = s->front->roots[root].at;
    s->g = s->front->roots[root].g;
    s->seen_count = 0;
}

/// Opens the cone that was held back.
static void end_look(spreading *s) {
    if (s->seen_count > 0)
        open_cone(s, s->seen_side, s->seen);
    s->seen_count = 0;
}

static void cross_in_full(spreading *s, wend_cone cone, uint32_t entry) {
    wend_wavefront_see_ends(s->kernel,
                            &(wend_sighting){s->root, side_face(s->sides, entry), &cone, s->rate});
    cone_cross_face(s->sides, s->eye, cone, entry, see_vertex, see_neighbor, s);
}

/// Follows a cone for as long as it goes on into just one face.
WEND_INLINE void follow_cone(spreading *s, wend_cone cone, uint32_t entry) {
    s->rate = rate_of_face(s->kernel, entry);
    for (;; cone = s->seen, entry = s->gates[s->seen_side].twin) {
        s->seen_count = 0;
        if (has_only_gates(s, entry))
            cone_cross_gates(s->gates, s->eye, cone, entry, see_corner, see_gate, s);
        else
            cross_in_full(s, cone, entry);
        if (s->seen_count != 1)
            break;
    }
    end_look(s);
}

static void look_round_face(spreading *s, uint32_t face, const wend_cone *cone) {
    const wend_face_side *sides = s->sides;
    s->rate = rate_of_face(s->kernel, face);
    wend_wavefront_see_ends(s->kernel, &(wend_sighting){s->root, face, NULL, s->rate});
    cone_from_face(sides, s->eye, cone, face, see_vertex, see_neighbor, s);
    end_look(s);
    // A path may run along the cheaper side of a border.
    for (uint32_t side = face; s->front->spacing > 0 && side < face + sides[face].count; side++)
        if (sides[side].twin != NO_SIDE && rate_of_face(s->kernel, sides[side].twin) > s->rate &&
            plane_turn(sides[side].from, side_to(sides, side), s->eye) == 0)
            wend_wavefront_see_border(s->kernel, &(wend_sighting){s->root, side, NULL, s->rate});
}

static void look_all_round(void *context, uint32_t face) {
    look_round_face(context, face, NULL);
}

static void expand_sample(spreading *s, const wend_root *root) {
    const wend_face_side *sides = s->sides;
    const uint32_t twin = sides[root->side].twin;
    const wend_cone across = {plane_minus(sides[root->side].from, root->at),
                              plane_minus(sides[twin].from, root->at)};
    if (!wend_face_holds(sides, side_face(sides, root->side), root->at))
        return;
    if (root->kind == ROOT_SAMPLE_OUT || plane_cross(across.right, across.left) == 0) {
        look_round_face(s, side_face(sides, root->kind == ROOT_SAMPLE_OUT ? root->side : twin),
                        NULL);
    } else {
        s->rate = rate_of_face(s->kernel, twin);
        open_cone(s, root->side, across);
    }
}

/// As look_round_face(), from a vertex of a face that has only gates.
WEND_INLINE void look_through_gates(spreading *s, uint32_t vertex, wend_cone shadow) {
    const wend_gate *gates = s->gates;
    const uint32_t first = gates[vertex].next;
    uint32_t seen = NO_SIDE;
    uint32_t side = first;
    do {
        const wend_gate *gate = &gates[side];
        wend_cone cone = {plane_minus(gate->from, s->eye), plane_minus(gate->to, s->eye)};
        if (gate->corners[0] != seen && gate->corners[0] != NO_SIDE && side != vertex &&
            cone_holds(shadow, cone.right))
            see_corner(s, gate->corners[0], gate->from);
        seen = gate->corners[1];
        if (seen != NO_SIDE && (cone.left.x | cone.left.y) != 0 && cone_holds(shadow, cone.left))
            see_corner(s, seen, gate->to);
        if (plane_cross(cone.right, cone.left) > 0 && cone_narrow(&cone, shadow))
            see_gate(s, side, cone);
        side = gate->next;
    } while (side != first);
}

WEND_INLINE void look_past_corner(spreading *s, const wend_root *root) {
    const wend_wavefront *front = s->front;
    const wend_face_side *sides = s->sides;
    wend_cone shadow;
    if (!corner_shadow(&front->layer->notes[root->side],
                       plane_minus(root->at, front->roots[root->parent].at), &shadow))
        return;
    s->rate = front->cheapest;
    for (uint32_t side = root->side, before; side != NO_SIDE; side = sides[before].twin) {
        before = side_previous(sides, side);
        const wend_cone wedge = {plane_minus(s->gates[side].to, root->at),
                                 plane_minus(sides[before].from, root->at)};
        if (!cone_holds(shadow, wedge.right) && !cone_holds(wedge, shadow.right))
            continue;
        if (!has_only_gates(s, side))
            look_round_face(s, side_face(sides, side), &shadow);
        else if (front->layer->notes[side_face(sides, side)].exit == NO_SIDE)
            look_through_gates(s, side, shadow);
    }
    end_look(s);
}

static void trace_root(const wend_kernel *kernel, const wend_root *root) {
    const double scale = kernel->map->lattice.shape.x / CELL_COST_ONE;
    const wend_trace_step step = {.place = map_place(kernel->map, root->place),
                                  .method = kernel->run.method_id,
                                  .g = root->g * scale,
                                  .h = wavefront_estimate(&kernel->wavefront, root->at) * scale,
                                  .number = kernel->expanded};
    kernel->trace(kernel->trace_context, &step);
}

static void expand_root(spreading *s, uint32_t index) {
    const wend_wavefront *front = s->front;
    const wend_root root = front->roots[index];
    look_from(s, index);
    if (s->kernel->trace)
        trace_root(s->kernel, &root);
    if (root.kind == ROOT_CORNER) {
        look_past_corner(s, &root);
    } else if (root.kind == ROOT_SPOT) {
        wend_spot_each_face(front->layer, (wend_spot){root.side, root.at}, look_all_round, s);
    } else if (root.kind == ROOT_DOCK) {
        wend_wavefront_take_links(s->kernel, index);
    } else {
        expand_sample(s, &root);
    }
}

wend_status wend_wavefront_spread(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    spreading s = {.kernel = kernel,
                   .front = front,
                   .sides = front->layer->sides,
                   .gates = front->layer->gates,
                   .held = NO_KEY};
    while (!front->failed) {
        const uint64_t key = heap_exchange(&front->heap, s.held);
        const uint32_t index = key & INDEX_MASK;
        s.held = NO_KEY;
        if (key > (key_of_cost(front->bound) | ROOT_BIT | INDEX_MASK))
            return WEND_OK;
        if (key & ROOT_BIT && front->roots[index].kind == ROOT_BEATEN)
            continue;
        if (kernel->expanded >= kernel->run.limit) {
            heap_push(kernel, key);
            return front->failed ? WEND_ERROR_MEMORY : WEND_RUNNING;
        }
        if (key & ROOT_BIT) {
            expand_root(&s, index);
        } else {
            const wend_open_cone open = front->cones[index];
            front->cones[index].entry = front->free_cone;
            front->free_cone = index;
            look_from(&s, open.root);
            follow_cone(&s, open.cone, open.entry);
        }
        kernel->expanded++;
    }
    return WEND_ERROR_MEMORY;
}
