// Samples along the borders between costs, where a path may bend.
#include "search/kernel/kernel.h"

enum { LEAST_SPACING = 16 };

/// A border as its cheaper face has it, so that both faces find the same samples.
typedef struct border {
    uint32_t side;
    wend_coord2 from, along;
    double count; ///< Of gaps between samples.
} border;

/// A point of the lattice beside a sample that is not on the more expensive side.
static wend_coord2 sample_point(const border *b, double index) {
    const wend_vec2 exact = vec2_plus(plane_vec(b->from), plane_vec(b->along), index / b->count);
    wend_coord2 point = plane_round(exact);
    if (plane_cross(b->along, plane_minus(point, b->from)) >= 0)
        return point;
    if (abs(b->along.x) >= abs(b->along.y))
        point.y += sign_of(b->along.x);
    else
        point.x -= sign_of(b->along.y);
    return point;
}

/// The index of the sample that a ray from the eye meets, with a fraction.
static double index_on_ray(const border *b, wend_coord2 eye, wend_coord2 ray) {
    return b->count * (double)plane_cross(ray, plane_minus(eye, b->from)) /
           (double)plane_cross(ray, b->along);
}

void wend_wavefront_see_border(wend_kernel *kernel, const wend_sighting *sighting) {
    const wend_wavefront *front = &kernel->wavefront;
    const wend_face_side *sides = front->layer->sides;
    const wend_root root = front->roots[sighting->root];
    const uint32_t twin = sides[sighting->face].twin;
    const double beyond =
        label_cell_cost(kernel->spec.view.mover->cell_cost, front->layer->notes[twin].label);
    const bool is_cheaper = sighting->rate < beyond;
    const uint32_t side = is_cheaper ? sighting->face : twin;
    border b = {side, sides[side].from, plane_minus(side_to(sides, side), sides[side].from), 0};
    const double length = plane_length(b.along);
    b.count = ceil(length /
                   max_double(front->spacing / max_double(sighting->rate, beyond), LEAST_SPACING));

    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t vertex = end ? side_next(sides, sighting->face) : sighting->face;
        const wend_coord2 way = plane_minus(sides[vertex].from, root.at);
        if (!sighting->cone || cone_holds(*sighting->cone, way))
            wend_wavefront_open_vertex(kernel, vertex, sighting->root,
                                       root.g + sighting->rate * plane_length(way));
    }
    const double nearest = (double)plane_dot(plane_minus(root.at, b.from), b.along) / length;
    const double reach = (min_double(front->bound, front->range) - root.g) / sighting->rate;
    double first = max_double(1, (nearest - reach) / length * b.count);
    double last = min_double(b.count - 1, (nearest + reach) / length * b.count);
    if (sighting->cone) {
        const double right = index_on_ray(&b, root.at, sighting->cone->right);
        const double left = index_on_ray(&b, root.at, sighting->cone->left);
        first = max_double(first, min_double(right, left) - 1);
        last = min_double(last, max_double(right, left) + 1);
    }
    for (int64_t index = (int64_t)ceil(first); (double)index <= last; index++) {
        const wend_coord2 at = sample_point(&b, (double)index);
        const wend_coord2 way = plane_minus(at, root.at);
        // A ray along the border proves nothing about a sample, which lies in the eye's own face.
        const bool is_beside = root.kind == ROOT_SAMPLE_OUT && root.side == side;
        if (is_beside || !sighting->cone || cone_holds(*sighting->cone, way))
            wend_wavefront_open_point(
                kernel, (wend_root){root.g + sighting->rate * plane_length(way), at,
                                    spot_place(front->layer, (wend_spot){side, at}), sighting->root,
                                    side, 0, is_cheaper ? ROOT_SAMPLE_IN : ROOT_SAMPLE_OUT});
    }
}
