// Branch and bound over halves of the map, and snapping a position with it.
#include "map/nearest.h"

#include "map/mover.h"

/// From `point` to the range from `low` to `high`, or to its copy a period away.
static double gap_to(double point, double low, double high, double period) {
    double gap = point < low ? low - point : point > high ? point - high : 0;
    double round = point < low ? point + period - high : low + period - point;
    return period > 0 && round < gap ? fmax(round, 0) : gap;
}

/// A lower bound on the squared distance to the middle of any cell in the box.
static double square_to(const wend_nearest *nearest, wend_coord_box box) {
    const wend_lattice *lattice = &nearest->mover->map->lattice;
    wend_vec period = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    wend_vec low = lattice_middle(lattice, box.min);
    wend_vec high = lattice_middle(lattice, box.max);
    if (tiling_has_rows(lattice->tiling) && box.min.y < box.max.y) {
        low.x -= 0.5;
        high.x += 0.5;
    } else if (tiling_has_columns(lattice->tiling) && box.min.x < box.max.x) {
        low.y -= 0.5;
        high.y += 0.5;
    }
    wend_vec gaps = {gap_to(nearest->point.x, low.x, high.x, lattice->wrap_x ? period.x : 0),
                     gap_to(nearest->point.y, low.y, high.y, lattice->wrap_y ? period.y : 0),
                     gap_to(nearest->point.z, low.z, high.z, 0)};
    gaps = vec_times(gaps, nearest->scale);
    return gaps.x * gaps.x + gaps.y * gaps.y + gaps.z * gaps.z;
}

/// Cuts where the coordinates' highest differing bit changes, which keeps to a volume's bricks.
static void cut_range(int32_t min, int32_t max, int32_t *first_max, int32_t *second_min) {
    uint32_t below = (1U << highest_bit((uint32_t)min ^ (uint32_t)max)) - 1;
    *second_min = min < 0 && max >= 0 ? 0 : (int32_t)((uint32_t)max & ~below);
    *first_max = *second_min - 1;
}

static void halve(wend_coord_box box, wend_coord_box halves[2]) {
    uint32_t x = (uint32_t)box.min.x ^ (uint32_t)box.max.x;
    uint32_t y = (uint32_t)box.min.y ^ (uint32_t)box.max.y;
    uint32_t z = (uint32_t)box.min.z ^ (uint32_t)box.max.z;
    halves[0] = halves[1] = box;
    if (x >= y && x >= z)
        cut_range(box.min.x, box.max.x, &halves[0].max.x, &halves[1].min.x);
    else if (y >= z)
        cut_range(box.min.y, box.max.y, &halves[0].max.y, &halves[1].min.y);
    else
        cut_range(box.min.z, box.max.z, &halves[0].max.z, &halves[1].min.z);
}

void wend_lattice_nearest(const wend_map *map, wend_nearest *nearest) {
    // A box is cut at most 32 times along each axis.
    struct {
        wend_coord_box box;
        double square;
    } stack[3 * 32 + 2];
    uint32_t count = 1;
    stack[0].box = map_has_cells(map) ? lattice_box(&map->lattice) : EVERYWHERE;
    stack[0].square = square_to(nearest, stack[0].box);
    while (count > 0) {
        wend_coord_box box = stack[--count].box;
        if (stack[count].square > nearest->bound ||
            (nearest->may_hold && !nearest->may_hold(nearest, box)))
            continue;
        if (coord_equals(box.min, box.max)) {
            nearest->visit(nearest, box.min, stack[count].square);
            count = map_has_failed(map) ? 0 : count;
            continue;
        }
        wend_coord_box halves[2];
        halve(box, halves);
        const double squares[2] = {square_to(nearest, halves[0]), square_to(nearest, halves[1])};
        for (uint32_t i = 0, half = squares[0] <= squares[1]; i < 2; i++, half ^= 1) {
            stack[count].box = halves[half];
            stack[count++].square = squares[half];
        }
    }
}

bool wend_nearest_may_stand(const wend_nearest *nearest, wend_coord_box box) {
    const wend_map_ops *ops = nearest->mover->map->ops;
    return !ops->may_stand || ops->may_stand(nearest->mover, box);
}

typedef struct snap {
    wend_coord coord;
    bool found;
} snap;

static void keep_nearest(wend_nearest *nearest, wend_coord coord, double square) {
    snap *best = nearest->context;
    bool nearer = !best->found || square < nearest->bound || coord_precedes(coord, best->coord);
    // A mesh with floors shows only points of its faces.
    if (nearer &&
        (map_has_floors(nearest->mover->map) || view_cell_cost(&nearest->mover->view, coord))) {
        *best = (snap){coord, true};
        nearest->bound = square;
    }
}

wend_status wend_mover_snap(const wend_mover *mover, wend_vec position, double reach,
                            wend_place *place) {
    enum { MAX_ENDLESS_REACH = 64 };
    const wend_map *map = mover->map;
    wend_vec cell = map->placement.cell;
    snap best = {0};
    wend_nearest nearest = {
        mover, position, cell, reach * reach, keep_nearest, wend_nearest_may_stand, &best, false};
    if (map_has_lattice(map))
        nearest.point = wend_lattice_wrap_point(
            &map->lattice, vec_minus(wend_map_cell_space(map, position), mover_middle(mover)));
    if (!is_finite_vec(nearest.point) || !(reach >= 0))
        return WEND_ERROR_ARGUMENT;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (map_is_endless(map) && reach > MAX_ENDLESS_REACH * fmin(cell.x, fmin(fabs(cell.y), cell.z)))
        return WEND_ERROR_UNSUPPORTED;
    map->ops->nearest(map, &nearest);
    if (map_has_failed(map))
        return WEND_ERROR_ARGUMENT;
    if (!best.found)
        return WEND_UNREACHABLE;
    *place = map_place(map, best.coord);
    return WEND_OK;
}
