// Where cells lie: world positions, distances and the cells within a radius.
#include "base/numbers.h"
#include "map/map.h"

static bool is_finite_vec(wend_vec v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// Swaps between the game's axes and ours, either way.
static wend_vec swap_up(const wend_placement *placement, wend_vec v) {
    return placement->y_up ? (wend_vec){v.x, v.z, v.y} : v;
}

wend_status wend_placement_init(wend_placement *placement, const wend_frame *frame, wend_box bounds,
                                wend_error *error) {
    wend_vec size = frame->cell_size;
    if (!IS_ZEROED(frame->reserved))
        return wend_fail_reserved(error, "wend_frame");
    if (!is_finite_vec(size) || size.x < 0 || size.y < 0 || size.z < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "the cell size %g,%g,%g must be finite and not negative", size.x, size.y,
                         size.z);
    if (!is_finite_vec(frame->origin))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the origin must be finite");
    if (frame->axes != WEND_Z_UP && frame->axes != WEND_Y_UP)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "axes must be WEND_Z_UP or WEND_Y_UP, not %d",
                         frame->axes);

    placement->y_up = frame->axes == WEND_Y_UP;
    placement->column = size.x > 0 ? size.x : 1;
    placement->row = (size.y > 0 ? size.y : placement->column) * (frame->flip_rows ? -1 : 1);
    placement->height = size.z > 0 ? size.z : placement->column;
    placement->origin = swap_up(placement, frame->origin);
    if (frame->centered) {
        placement->origin.x -= ((double)bounds.min.x + bounds.max.x + 1) / 2 * placement->column;
        placement->origin.y -= ((double)bounds.min.y + bounds.max.y + 1) / 2 * placement->row;
    }
    return WEND_OK;
}

wend_vec wend_map_to_world(const wend_map *map, wend_place place) {
    const wend_placement *at = &map->placement;
    return swap_up(at, (wend_vec){at->origin.x + (place.x + 0.5) * at->column,
                                  at->origin.y + (place.y + 0.5) * at->row,
                                  at->origin.z + place.z * at->height});
}

static int32_t clamp_coordinate(double value, int32_t min, int32_t max) {
    if (value < min)
        return min;
    return value > max ? max : (int32_t)value;
}

wend_status wend_map_from_world(const wend_map *map, wend_vec position, wend_place *place) {
    const wend_placement *at = &map->placement;
    position = swap_up(at, position);
    double x = floor((position.x - at->origin.x) / at->column);
    double y = floor((position.y - at->origin.y) / at->row);
    if (isnan(x) || isnan(y))
        return WEND_ERROR_ARGUMENT;
    wend_box bounds = wend_map_bounds(map);
    *place = wend_xy(clamp_coordinate(x, bounds.min.x, bounds.max.x),
                     clamp_coordinate(y, bounds.min.y, bounds.max.y));
    return place->x == x && place->y == y ? WEND_OK : WEND_ERROR_OFF_MAP;
}

double wend_map_distance(const wend_map *map, wend_place a, wend_place b, wend_metric metric) {
    (void)map;
    double dx = fabs((double)a.x - b.x);
    double dy = fabs((double)a.y - b.y);
    double longer = dx > dy ? dx : dy;
    double shorter = dx > dy ? dy : dx;
    switch (metric) {
    case WEND_METRIC_EUCLIDEAN:
        return sqrt(dx * dx + dy * dy);
    case WEND_METRIC_MANHATTAN:
        return dx + dy;
    case WEND_METRIC_CHEBYSHEV:
        return longer;
    case WEND_METRIC_OCTILE:
        return longer - shorter + shorter * SQRT2;
    default:
        return NAN;
    }
}

int32_t wend_map_within(const wend_map *map, wend_place center, double radius, wend_metric metric,
                        wend_place *places, int32_t capacity) {
    if (!(radius >= 0) || capacity < 0 || isnan(wend_map_distance(map, center, center, metric)))
        return WEND_ERROR_ARGUMENT;
    wend_box bounds = wend_map_bounds(map);
    int64_t left = clamp_coordinate(center.x - floor(radius), bounds.min.x, bounds.max.x);
    int64_t right = clamp_coordinate(center.x + floor(radius), bounds.min.x, bounds.max.x);
    int64_t top = clamp_coordinate(center.y - floor(radius), bounds.min.y, bounds.max.y);
    int64_t bottom = clamp_coordinate(center.y + floor(radius), bounds.min.y, bounds.max.y);
    int32_t count = 0;
    for (int64_t y = top; y <= bottom; y++) {
        for (int64_t x = left; x <= right; x++) {
            wend_place place = wend_xy((int32_t)x, (int32_t)y);
            if (wend_map_distance(map, center, place, metric) > radius)
                continue;
            if (count < capacity)
                places[count] = place;
            count++;
        }
    }
    return count;
}
