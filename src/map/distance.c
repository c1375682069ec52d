// Distances between places, and finding the places within a given distance.
#include "map/map.h"

static double gap_round(double gap, double period, bool wraps) {
    gap = fabs(gap);
    if (!wraps)
        return gap;
    gap = fmod(gap, period);
    return gap < period - gap ? gap : period - gap;
}

/// How far apart two places are along each axis, in cell space. They may be anywhere.
static wend_vec gaps_between(const wend_lattice *lattice, wend_place a, wend_place b) {
    const wend_lattice from_zero = {.tiling = lattice->tiling};
    wend_vec way = vec_minus(lattice_middle(&from_zero, (wend_coord){a.x, a.y, a.z}),
                             lattice_middle(&from_zero, (wend_coord){b.x, b.y, b.z}));
    wend_vec period = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    return (wend_vec){gap_round(way.x, period.x, lattice->wrap_x),
                      gap_round(way.y, period.y, lattice->wrap_y), fabs(way.z)};
}

static double hex_steps(wend_tiling tiling, wend_vec gaps) {
    double lines = (tiling_has_rows(tiling) ? gaps.y : gaps.x) / 0.75;
    double steps = (tiling_has_rows(tiling) ? gaps.x : gaps.y) + lines / 2;
    return steps > lines ? steps : lines;
}

/// Goes along every axis that has a gap left, until the least of them is closed.
static double octile(wend_vec gaps, wend_vec shape) {
    double length = 0;
    for (int leg = 0; leg < 3; leg++) {
        wend_vec step = {gaps.x > 0, gaps.y > 0, gaps.z > 0};
        double count = fmax(gaps.x, fmax(gaps.y, gaps.z));
        count = fmin(step.x > 0 ? gaps.x : count, step.y > 0 ? gaps.y : count);
        count = step.z > 0 ? fmin(gaps.z, count) : count;
        length += count * vec_length(vec_times(step, shape));
        gaps = vec_minus(gaps, vec_times(step, (wend_vec){count, count, count}));
    }
    return length;
}

double wend_map_distance(const wend_map *map, wend_place a, wend_place b, wend_metric metric) {
    const wend_lattice *lattice = &map->lattice;
    if (metric < WEND_METRIC_EUCLIDEAN || metric > WEND_METRIC_OCTILE)
        return NAN;
    if (!map_has_lattice(map))
        return metric == WEND_METRIC_EUCLIDEAN
                   ? vec_length(vec_minus(wend_map_to_world(map, a), wend_map_to_world(map, b)))
                   : (double)NAN;
    wend_vec gaps = gaps_between(lattice, a, b);
    if (map->ops->is_continuous && metric != WEND_METRIC_EUCLIDEAN)
        return NAN;
    if (lattice->tiling != WEND_SQUARES && metric != WEND_METRIC_EUCLIDEAN)
        return hex_steps(lattice->tiling, gaps);
    if (lattice->tiling != WEND_SQUARES) {
        // In this form the square is a whole number, so that a neighbour is exactly 1 away.
        double along = tiling_has_rows(lattice->tiling) ? gaps.x : gaps.y;
        double across = tiling_has_rows(lattice->tiling) ? gaps.y : gaps.x;
        return sqrt(along * along + across * across / 0.75);
    }
    if (metric == WEND_METRIC_EUCLIDEAN)
        return vec_length(vec_times(gaps, lattice->shape));
    if (metric == WEND_METRIC_MANHATTAN)
        return gaps.x + gaps.y + gaps.z;
    return metric == WEND_METRIC_CHEBYSHEV ? fmax(gaps.x, fmax(gaps.y, gaps.z))
                                           : octile(gaps, lattice->shape);
}

typedef struct gathering {
    const wend_map *map;
    wend_place center;
    double radius;
    wend_metric metric;
    wend_place *places;
    int32_t count, capacity;
} gathering;

static void consider(gathering *near, wend_coord coord) {
    wend_place place = map_place(near->map, coord);
    if (!(wend_map_distance(near->map, near->center, place, near->metric) <= near->radius))
        return;
    if (near->count < near->capacity)
        near->places[near->count] = place;
    near->count++;
}

/// The places along one axis that may be within `reach` of `center`. Past a seam they run off the
/// map.
static void range_about(double center, double reach, int32_t size, bool wraps, int32_t *min,
                        int32_t *max) {
    double low = size > 0 ? -(double)size : INT32_MIN;
    double high = size > 0 ? 2.0 * size : INT32_MAX;
    center = wraps ? fmod(center, size) : center;
    center += wraps && center < 0 ? size : 0;
    *min = (int32_t)fmin(fmax(center - floor(reach), low), high);
    *max = (int32_t)fmin(fmax(center + floor(reach), low), high);
}

static int32_t gather_cells(gathering *near) {
    const wend_lattice *lattice = &near->map->lattice;
    wend_vec center = vec_minus((wend_vec){near->center.x, near->center.y, near->center.z},
                                (wend_vec){lattice->first.x, lattice->first.y, lattice->first.z});
    double reach = lattice->tiling == WEND_SQUARES ? near->radius : near->radius * 1.2 + 1;
    wend_coord_box box;
    range_about(center.x, reach, lattice->size.x, lattice->wrap_x, &box.min.x, &box.max.x);
    range_about(center.y, reach / fmin(lattice->shape.y, 1) + 1e-9, lattice->size.y,
                lattice->wrap_y, &box.min.y, &box.max.y);
    range_about(center.z, reach / fmin(lattice->shape.z, 1) + 1e-9, lattice->size.z, false,
                &box.min.z, &box.max.z);
    wend_coord_box parts[4] = {box};
    uint32_t count = map_has_cells(near->map) ? wend_lattice_clip(lattice, box, parts) : 1;
    // Two parts that lie side by side are read together, to keep to the order of rows.
    uint32_t across = count > 1 && parts[0].min.y == parts[1].min.y ? 2 : 1;
    for (uint32_t i = 0; i < count; i += across) {
        wend_coord_box rows = parts[i];
        rows.max.x = rows.min.x;
        FOR_EACH_COORD (row, rows)
            for (const wend_coord_box *part = parts + i; part < parts + i + across; part++)
                for (int64_t x = part->min.x; x <= part->max.x; x++)
                    consider(near, (wend_coord){(int32_t)x, row.y, row.z});
    }
    return near->count;
}

int32_t wend_map_within(const wend_map *map, wend_place center, double radius, wend_metric metric,
                        wend_place *places, int32_t capacity) {
    enum { MAX_ENDLESS_RADIUS = 512 };
    if (!(radius >= 0) || capacity < 0 || isnan(wend_map_distance(map, center, center, metric)))
        return WEND_ERROR_ARGUMENT;
    if (map->ops->is_continuous)
        return WEND_ERROR_UNSUPPORTED;
    if (map->ops->is_unbounded && radius > MAX_ENDLESS_RADIUS)
        return WEND_ERROR_LIMIT;
    gathering near = {map, center, radius, metric, places, 0, capacity};
    if (map_has_lattice(map))
        return gather_cells(&near);
    for (uint32_t node = 0; node < map->node_count; node++)
        consider(&near, map->ops->coord(map, node));
    return near.count;
}
