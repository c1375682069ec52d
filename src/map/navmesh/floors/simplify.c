// Simplifies outlines from one side only, as a progressive hull does (Sander and others 2000). It
// cuts off the ground's own corners, and replaces two bends round a wall by the point where their
// outer edges meet.
#include "map/navmesh/floors/builder.h"

// In cells: how far an outline may move toward a wall, away from one, and away from a wall's
// corner; and the width that it leaves of a passage.
#define MOST_GAIN 0.02
#define MOST_LOSS 0.6
#define MOST_MITRE 0.45
#define LEAST_PASSAGE 0.3

enum { SIMPLIFY_PASSES = 4 };

/// Whether a point lies across from the inside of an edge, on its left and within `gap`.
static bool crowds_edge(wend_coord2 a, wend_coord2 b, wend_coord2 point, double gap) {
    const wend_coord2 way = plane_minus(b, a);
    const int64_t ahead = plane_dot(way, plane_minus(point, a));
    const double aside = (double)plane_turn(a, b, point);
    return ahead > 0 && ahead < plane_dot(way, way) && aside >= 0 &&
           aside * aside <= gap * gap * (double)plane_dot(way, way);
}

/// Whether a triangle of ground can be given up or taken, which has the knots `first` and `last`
/// at two of its corners. With `has_apex` the outline will go by the third, and otherwise straight.
static bool is_free(const wend_builder *builder, uint32_t first, wend_coord2 third, uint32_t last,
                    bool has_apex) {
    const wend_knot *knots = builder->knots;
    const wend_coord2 a = knots[first].at;
    const wend_coord2 b = knots[last].at;
    const double gap = LEAST_PASSAGE * builder->sampling.cell;
    const wend_plane_box near = plane_box_grown(
        plane_box_union(plane_box_of(a, b), plane_box_of(third, third)), (int32_t)gap + 1);
    const wend_coord2 middle = has_apex ? third : b;
    const bool turns_left = plane_turn(a, third, b) > 0;
    for (uint32_t i = 0; i < builder->knot_count; i++) {
        if (knots[i].is_gone)
            continue;
        const wend_coord2 at = knots[i].at;
        const wend_coord2 to = knots[knots[i].after].at;
        if (!plane_boxes_meet(near, plane_box_of(at, to)) || i == first ||
            (i == knots[first].after && !has_apex))
            continue;
        const bool is_held = (plane_turn(a, third, at) > 0) == turns_left &&
                             (plane_turn(third, b, at) > 0) == turns_left &&
                             (plane_turn(b, a, at) > 0) == turns_left;
        if ((is_held && i != last) || crowds_edge(a, middle, at, gap) ||
            plane_edges_cross(a, middle, at, to))
            return false;
        if (has_apex && (crowds_edge(third, b, at, gap) || plane_edges_cross(third, b, at, to) ||
                         crowds_edge(at, to, third, gap)))
            return false;
    }
    return true;
}

static void drop_knot(wend_knot *knots, uint32_t index) {
    knots[index].is_gone = true;
    knots[knots[index].before].after = knots[index].after;
    knots[knots[index].after].before = knots[index].before;
}

static void try_cut(wend_builder *builder, uint32_t index, double most) {
    wend_knot *knots = builder->knots;
    const wend_knot *knot = &knots[index];
    const wend_coord2 a = knots[knot->before].at;
    const wend_coord2 b = knots[knot->after].at;
    const double length = plane_distance(a, b);
    const double gain = MOST_GAIN * builder->sampling.cell;
    const double aside = (double)plane_turn(a, b, knot->at);
    if (knot->is_fixed ? aside != 0 : -aside > most * length)
        return;
    for (uint32_t i = knots[knot->before].following; i != knot->after; i = knots[i].following)
        if ((double)plane_turn(a, b, knots[i].traced) > gain * length ||
            plane_distance_to_edge(a, b, knots[i].traced) > most)
            return;
    // It must not turn a wall into a piece of the border.
    const bool joins_border = knots[knot->before].is_fixed && knots[knot->after].is_fixed &&
                              (a.x == b.x || a.y == b.y) && aside != 0;
    if (!joins_border && (fabs(aside) <= gain * length ||
                          is_free(builder, knot->before, knot->at, knot->after, false)))
        drop_knot(knots, index);
}

/// Tries to put one knot in place of one and the next.
static void try_mitre(wend_builder *builder, uint32_t index, double most) {
    wend_knot *knots = builder->knots;
    wend_knot *one = &knots[index];
    const wend_knot *other = &knots[one->after];
    const wend_coord2 in = plane_minus(one->at, knots[one->before].at);
    const wend_coord2 across = plane_minus(other->at, one->at);
    const wend_coord2 out = plane_minus(knots[other->after].at, other->at);
    if (one->is_fixed || other->is_fixed || plane_cross(in, across) >= 0 ||
        plane_cross(across, out) >= 0 || plane_cross(in, out) >= 0)
        return;
    const wend_coord2 apex =
        plane_round(vec2_plus(plane_vec(one->at), plane_vec(in),
                              (double)plane_cross(across, out) / (double)plane_cross(in, out)));
    double least = HUGE_VAL;
    uint32_t nearest = index;
    for (uint32_t i = index; i != one->after; i = knots[i].following) {
        const double distance =
            plane_distance_to_edge(knots[i].traced, knots[knots[i].following].traced, apex);
        nearest = distance < least ? i : nearest;
        least = min_double(least, distance);
    }
    if (least > most || !is_free(builder, index, apex, one->after, true))
        return;
    // The new knot stands for the traced one that is nearest to it.
    const wend_knot kept = {apex,         knots[nearest].traced,    one->before,
                            other->after, knots[nearest].following, false,
                            false};
    one->is_gone = knots[one->after].is_gone = true;
    knots[nearest] = kept;
    knots[kept.before].after = knots[kept.after].before = nearest;
}

static bool has_knots_to_spare(const wend_knot *knots, uint32_t index) {
    return !knots[index].is_gone && knots[knots[index].after].after != knots[index].before;
}

void wend_builder_simplify(wend_builder *builder) {
    const double cell = builder->sampling.cell;
    for (uint32_t i = 0; i < builder->knot_count; i++)
        if (has_knots_to_spare(builder->knots, i))
            try_cut(builder, i, MOST_GAIN * cell);
    for (uint32_t pass = 1; pass <= SIMPLIFY_PASSES + 1; pass++) {
        const double share = (double)min_uint(pass, SIMPLIFY_PASSES) / SIMPLIFY_PASSES;
        for (uint32_t i = 0; i < builder->knot_count; i++) {
            if (has_knots_to_spare(builder->knots, i))
                try_cut(builder, i, MOST_LOSS * cell * share * share);
            if (has_knots_to_spare(builder->knots, i))
                try_mitre(builder, i, MOST_MITRE * cell * share * share);
        }
    }
}
