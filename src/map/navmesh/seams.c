// Pairs seams. Along opposite borders, their coordinates have opposite signs.
#include "map/navmesh/seams.h"

static wend_seam_run seams_on(const wend_tile_mesh *mesh, uint32_t border) {
    return (wend_seam_run){mesh, mesh->seams + mesh->border_starts[border],
                           mesh->seams + mesh->border_starts[border + 1]};
}

wend_seam_pairs wend_pair_seams(const wend_layer_mesh *layer, uint32_t tile, uint32_t neighbor) {
    return (wend_seam_pairs){.own = seams_on(&layer->tiles[tile].mesh, neighbor % 4),
                             .other =
                                 seams_on(&layer->tiles[neighbor / 4].mesh, (neighbor + 2) % 4),
                             .border = neighbor % 4,
                             .play = (layer->above + layer->below) / 4};
}

/// On a flat mesh both runs are in order.
static bool next_flat_pair(wend_seam_pairs *pairs) {
    while (pairs->own.first < pairs->own.end && pairs->other.first < pairs->other.end) {
        const wend_seam *one = pairs->one = pairs->own.first;
        const wend_seam *facing = pairs->facing = pairs->other.end - 1;
        pairs->from = max_int(one->from, -facing->to);
        pairs->to = min_int(one->to, -facing->from);
        pairs->own.first += one->to == pairs->to;
        pairs->other.end -= -facing->from == pairs->to;
        if (pairs->from < pairs->to)
            return true;
    }
    return false;
}

/// Whether two seams overlap within a range, on one line and at one height.
static bool seams_meet(const wend_seam_pairs *pairs, const wend_seam *one, const wend_seam *facing,
                       int32_t low, int32_t high) {
    const int32_t from = max_int(one->from, -facing->to);
    const int32_t to = min_int(one->to, -facing->from);
    if (max_int(from, low) >= min_int(to, high))
        return false;
    const wend_floor_plan *plans[2] = {pairs->own.mesh->plan, pairs->other.mesh->plan};
    const wend_coord2 a = pairs->own.mesh->sides[one->side].from;
    const wend_coord2 b = pairs->other.mesh->sides[facing->side].from;
    const double along = (pairs->border < 2 ? 0.5 : -0.5) * (from + to);
    const wend_vec2 middle = pairs->border % 2 ? (wend_vec2){a.x, along} : (wend_vec2){along, a.y};
    return (pairs->border % 2 ? a.x == b.x : a.y == b.y) &&
           fabs(sheet_height(plans[0], &plans[0]->sheets[one->sheet], middle) -
                sheet_height(plans[1], &plans[1]->sheets[facing->sheet], middle)) <= pairs->play;
}

/// A side can have only one twin, whatever a loaded plan says.
static bool has_rival(const wend_seam_pairs *pairs) {
    for (const wend_seam *seam = pairs->own.first; seam < pairs->own.end; seam++)
        if (seam != pairs->one && seams_meet(pairs, seam, pairs->facing, pairs->from, pairs->to))
            return true;
    for (const wend_seam *seam = pairs->other.first; seam < pairs->other.end; seam++)
        if (seam != pairs->facing && seams_meet(pairs, pairs->one, seam, pairs->from, pairs->to))
            return true;
    return false;
}

bool wend_next_seam_pair(wend_seam_pairs *pairs) {
    if (!pairs->own.mesh->plan)
        return next_flat_pair(pairs);
    pairs->facing = pairs->one ? pairs->facing + 1 : pairs->other.first;
    pairs->one = pairs->one ? pairs->one : pairs->own.first;
    for (; pairs->one < pairs->own.end; pairs->one++, pairs->facing = pairs->other.first)
        for (; pairs->facing < pairs->other.end; pairs->facing++) {
            pairs->from = max_int(pairs->one->from, -pairs->facing->to);
            pairs->to = min_int(pairs->one->to, -pairs->facing->from);
            if (seams_meet(pairs, pairs->one, pairs->facing, pairs->from, pairs->to) &&
                !has_rival(pairs))
                return true;
        }
    return false;
}
