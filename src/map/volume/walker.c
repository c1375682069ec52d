// Where a walker can stand in a volume, and how it walks, steps up, drops, climbs and swims.
#include "base/turn.h"
#include "map/arcs.h"

/// Whether the walker's body fits with its feet at this place.
static bool fits(const wend_view *view, wend_coord feet) {
    return wend_volume_box_cost(view, mover_body(view->mover, feet)) != 0;
}

/// Whether the cells in one horizontal layer of the walker's body are passable.
static wend_coord_box layer_at(const wend_view *view, wend_coord coord) {
    return (wend_coord_box){
        coord, {coord.x + view->mover->body.x, coord.y + view->mover->body.y, coord.z}};
}

static bool layer_is_clear(const wend_view *view, wend_coord coord) {
    return wend_volume_box_cost(view, layer_at(view, coord)) != 0;
}

/// Whether the stored cell `at` has solid ground or a ladder under it, or with `afloat`, is itself
/// a liquid or a ladder.
static inline bool holds_up(const wend_mover *mover, const wend_brick *brick, size_t at,
                            bool afloat) {
    const uint8_t *footing = mover->volume.footing;
    const uint32_t under = brick_read(brick, LAYER_TERRAIN, at - STORED_LAYER);
    return footing[under] == WEND_FOOTING_LADDER ||
           (footing[under] == WEND_FOOTING_PLAIN && !mover->passable[under]) ||
           (afloat && footing[brick_read(brick, LAYER_TERRAIN, at)] != WEND_FOOTING_PLAIN);
}

/// The same for any part of a walker, whose `feet` are on the map. It looks at 2 x 2 cells at a
/// time, since one brick stores those and the ones under them.
static inline bool is_supported(const wend_view *view, wend_coord feet, bool afloat) {
    const wend_bricks *bricks = &view->map->volume[LAYER_TERRAIN];
    const wend_mover *mover = view->mover;
    const int32_t last_x = min_int(feet.x + mover->body.x, bricks->size.x - 1);
    const int32_t last_y = min_int(feet.y + mover->body.y, bricks->size.y - 1);
    for (int32_t y = feet.y; y <= last_y && feet.z > 0; y += 2) {
        for (int32_t x = feet.x; x <= last_x; x += 2) {
            const uint32_t node = bricks_node(bricks, (wend_coord){x, y, feet.z});
            const wend_brick *brick = &bricks->table[node / BRICK_NODES];
            const size_t first = stored_index(node);
            for (size_t at = first; at <= first + (y < last_y ? STORED_ROW : 0); at += STORED_ROW)
                if (holds_up(mover, brick, at, afloat) ||
                    (x < last_x && holds_up(mover, brick, at + 1, afloat)))
                    return true;
        }
    }
    return feet.z == 0;
}

static bool has_ground(const wend_view *view, wend_coord feet) {
    return is_supported(view, feet, false);
}

static bool is_held_up(const wend_view *view, wend_coord feet) {
    return is_supported(view, feet, true);
}

uint32_t wend_walker_place_cost(const wend_view *view, wend_coord feet) {
    return is_held_up(view, feet) ? wend_volume_box_cost(view, mover_body(view->mover, feet)) : 0;
}

static bool clears_corner_at(const wend_view *view, wend_coord feet, uint32_t d) {
    const wend_rules *rules = &view->mover->rules;
    const wend_corners corners = rules->moves == 4 ? WEND_CORNERS_AVOID : rules->corners;
    if (d % 2 == 0 || corners == WEND_CORNERS_SQUEEZE)
        return true;
    bool first = fits(view, coord_plus(feet, (wend_coord){compass_x[d], 0, 0}));
    if (first != (corners == WEND_CORNERS_AVOID))
        return first;
    return fits(view, coord_plus(feet, (wend_coord){0, compass_y[d], 0}));
}

static wend_coord beside(wend_coord coord, uint32_t d) {
    return d == WEND_NO_DIRECTION ? coord
                                  : coord_plus(coord, (wend_coord){compass_x[d], compass_y[d], 0});
}

/// How many cells beyond a steep step show whether it is part of a slope.
enum { SLOPE_CELLS = 6 };

/// Moves `feet` to the lowest ground next to it that is no lower and at most a step higher.
static bool go_on_upward(const wend_view *view, wend_coord *feet, wend_coord way) {
    wend_coord next = coord_plus(*feet, way);
    for (int32_t up = 0; up <= view->mover->rules.step; up++, next.z++) {
        if (fits(view, next)) {
            *feet = next;
            return has_ground(view, next);
        }
    }
    return false;
}

/// Whether a step up to `to`, and the ground beyond it along `way`, are steeper than the walker's
/// slope. Only the map counts: an overlay must not allow a step that the regions do not know.
static bool rises_too_fast(const wend_mover *mover, wend_coord to, int32_t rise, wend_coord way) {
    const wend_vec shape = mover->map->lattice.shape;
    const double most =
        mover->volume.gradient * vec_length(vec_times(coord_vec(way), shape)) / shape.z;
    // The tangent of 45 degrees may be a hair from 1.
    const double hair = 1e-9;
    if (rise <= most + hair)
        return false;
    wend_coord feet = to;
    for (int32_t cells = 1; cells <= SLOPE_CELLS && go_on_upward(&mover->view, &feet, way); cells++)
        if (feet.z - to.z >= most * cells + 1 - hair)
            return true;
    return false;
}

/// A diagonal step is also measured along each axis, or a walker could zigzag up a steep ramp.
static bool is_too_steep(const wend_mover *mover, wend_coord from, wend_coord to) {
    const wend_coord way = coord_minus(to, from);
    return rises_too_fast(mover, to, way.z, (wend_coord){way.x, way.y, 0}) ||
           (way.x && way.y &&
            (rises_too_fast(mover, to, way.z, (wend_coord){way.x, 0, 0}) ||
             rises_too_fast(mover, to, way.z, (wend_coord){0, way.y, 0})));
}

typedef struct step_list {
    const wend_view *view;
    wend_coord coord;
    uint32_t own; ///< The cost of `coord` when listing incoming steps; otherwise 0.
    wend_arc *arcs;
    int32_t count; ///< It starts below 0 if the first steps are to be left out.
} step_list;

/// Adds the step to or from `other`, if the walker can stand there.
static void add_step(step_list *list, wend_coord other) {
    const wend_map *map = list->view->map;
    uint32_t cell_cost = view_cell_cost(list->view, other);
    const wend_coord offset = coord_minus(other, list->coord);
    const wend_mover *mover = list->view->mover;
    if (!cell_cost ||
        (mover->volume.gradient > 0 && (offset.x || offset.y) &&
         is_too_steep(mover, list->own ? other : list->coord, list->own ? list->coord : other)) ||
        (uint32_t)list->count++ >= MAX_STEPS)
        return;
    double cells = vec_length(vec_times(coord_vec(offset), map->lattice.shape));
    wend_arc *arc = &list->arcs[list->count - 1];
    *arc = arc_make(other, bricks_node(&map->volume[LAYER_TERRAIN], other),
                    list->own ? list->own : cell_cost, length_from_cells(cells), cells);
    arc->runs = offset.z == 0 || (offset.x == 0 && offset.y == 0 && abs(offset.z) == 1);
}

/// Adds the step to where the walker lands when it falls from `feet`, if that is within `drop`
/// cells. Its body must fit at `feet`.
static void add_fall(step_list *list, wend_coord feet, int32_t drop) {
    for (; !is_held_up(list->view, feet); feet.z--)
        if (drop-- <= 0 || !layer_is_clear(list->view, coord_above(feet, -1)))
            return;
    add_step(list, feet);
}

static void add_steps_out(step_list *list, uint32_t d, int32_t headroom) {
    const wend_view *view = list->view;
    if (fits(view, beside(list->coord, d)) && clears_corner_at(view, list->coord, d))
        add_fall(list, beside(list->coord, d), view->mover->rules.drop);
    for (int32_t up = 1; up <= headroom; up++) {
        wend_coord raised = coord_above(list->coord, up);
        wend_coord ledge = beside(raised, d);
        if (lattice_holds(&view->map->lattice, ledge) && has_ground(view, ledge) &&
            clears_corner_at(view, raised, d))
            add_step(list, ledge);
    }
}

/// `shaft` is how far above the place a body could have fallen from.
static void add_steps_in(step_list *list, uint32_t d, int32_t shaft) {
    const wend_view *view = list->view;
    const wend_rules *rules = &view->mover->rules;
    // The corner test gives the same result from both ends of a horizontal move.
    for (int32_t up = 0; up <= shaft; up++) {
        wend_coord raised = coord_above(list->coord, up);
        if (view_cell_cost(view, beside(raised, d)) && clears_corner_at(view, raised, d))
            add_step(list, beside(raised, d));
    }
    wend_coord level = beside(list->coord, d);
    if (rules->step < 1 || !has_ground(view, list->coord) || !fits(view, level) ||
        !clears_corner_at(view, list->coord, d))
        return;
    for (int32_t down = 1; down <= rules->step && layer_is_clear(view, coord_above(level, -down));
         down++)
        add_step(list, coord_above(level, -down));
}

/// How many cells the body could rise from `feet`, up to `most`. With `falling`, only through
/// places where nothing would support it.
static int32_t room_above(const wend_view *view, wend_coord feet, int32_t most, bool falling) {
    int32_t room = 0;
    while (room < most &&
           layer_is_clear(view, coord_above(feet, room + view->mover->rules.height)) &&
           !(falling && is_held_up(view, coord_above(feet, room + 1))))
        room++;
    return room;
}

int32_t wend_walker_steps(const wend_view *view, wend_coord coord, wend_way way, int32_t skipped,
                          wend_arc *arcs) {
    const wend_rules *rules = &view->mover->rules;
    step_list list = {view, coord, way == WAY_IN ? wend_walker_place_cost(view, coord) : 0, arcs,
                      -skipped};
    const int32_t room =
        room_above(view, coord, way == WAY_OUT ? rules->step : rules->drop, way == WAY_IN);
    for (uint32_t d = 0; d < 8; d += rules->moves == 4 ? 2 : 1) {
        if (way == WAY_OUT)
            add_steps_out(&list, d, room);
        else
            add_steps_in(&list, d, room);
    }
    // Straight up and down, in a liquid or on a ladder, and off the bottom of a ladder.
    add_step(&list, coord_above(coord, 1));
    if (way == WAY_OUT && layer_is_clear(view, coord_above(coord, -1)))
        add_fall(&list, coord_above(coord, -1), rules->drop - 1);
    if (way == WAY_IN)
        add_step(&list, coord_above(coord, -1));
    if (way == WAY_IN && room > 0 && room < rules->drop)
        add_step(&list, coord_above(coord, room + 1));
    return list.count;
}

bool wend_walker_stride(const wend_view *view, wend_coord feet, uint32_t d, wend_coord *next) {
    const int32_t step = max_int(view->mover->rules.step, 0);
    wend_arc arcs[MAX_STEPS];
    step_list list = {view, feet, 0, arcs, 0};
    add_steps_out(&list, d, 0);
    if (list.count == 0)
        add_steps_out(&list, d, room_above(view, feet, step, false));
    *next = list.count > 0 ? arcs[0].coord : feet;
    return list.count > 0 && feet.z - next->z <= step;
}

bool wend_walker_find_ground(const wend_view *view, wend_coord *feet) {
    const int32_t reach = 2 * max_int(view->mover->rules.step, 0);
    for (int32_t rise = 0; rise <= reach; rise = rise > 0 ? -rise : 1 - rise) {
        if (view_cell_cost(view, coord_above(*feet, rise))) {
            feet->z += rise;
            return true;
        }
    }
    return false;
}

void wend_walker_adopt_rules(wend_mover *mover) {
    const wend_rules *rules = &mover->rules;
    const wend_vec shape = mover->map->lattice.shape;
    const uint64_t x = length_from_cells(shape.x);
    const uint64_t y = length_from_cells(shape.y);
    const uint64_t both =
        rules->moves == 4 ? x + y : length_from_cells(vec_length((wend_vec){shape.x, shape.y, 0}));
    mover->norm = wend_norm_make((uint64_t[8]){0, x, y, both, 0, x, y, both});
    const wend_turn slope = wend_turn_by(rules->slope);
    mover->volume.gradient = rules->step > 0 && slope.cosine > 0 ? slope.sine / slope.cosine : 0;
    const int32_t cells = mover->volume.gradient > 0 ? 1 + SLOPE_CELLS : 1;
    mover->reach = (wend_coord){
        cells, cells, rules->height + max_int(max_int(cells * rules->step, rules->drop), 1)};
    mover->max_steps = 8 * (uint32_t)(max_int(rules->step, 0) + 1) + 2;
    mover->max_falls =
        8 * (uint32_t)min_int(max_int(rules->drop, 0), mover->map->lattice.size.z) + 1;
}
