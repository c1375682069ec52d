// Random objects, and the cells that they overlap, found by testing each cell against each stretch
// of the outline. Only x and y of a wend_vec count here: the two level axes.
#include "support/model_parts.h"

typedef struct outline {
    wend_vec points[MODEL_POINTS];
    int count;
    bool filled;
} outline;

static double side_of(wend_vec p, wend_vec a, wend_vec b) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static double point_to_stretch(wend_vec p, wend_vec a, wend_vec b) {
    const wend_vec way = {b.x - a.x, b.y - a.y, 0};
    double share =
        ((p.x - a.x) * way.x + (p.y - a.y) * way.y) / (way.x * way.x + way.y * way.y + 1e-300);
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    return length_of((wend_vec){a.x + share * way.x - p.x, a.y + share * way.y - p.y, 0});
}

static bool holds(const outline *shape, wend_vec p) {
    bool inside = false;
    for (int i = 0; shape->filled && i < shape->count; i++) {
        wend_vec a = shape->points[i];
        wend_vec b = shape->points[(i + 1) % shape->count];
        inside ^= (a.y > p.y) != (b.y > p.y) && (side_of(p, a, b) > 0) == (b.y > a.y);
    }
    return inside;
}

static bool comes_within(const outline *shape, const outline *cell, double reach) {
    if (holds(shape, cell->points[0]) || holds(cell, shape->points[0]))
        return true;
    for (int i = 0; i < shape->count; i++) {
        wend_vec a = shape->points[i];
        wend_vec b = shape->points[i + 1 < shape->count ? i + 1 : shape->filled ? 0 : i];
        for (int j = 0; j < cell->count; j++) {
            wend_vec c = cell->points[j];
            wend_vec d = cell->points[(j + 1) % cell->count];
            if ((side_of(a, c, d) * side_of(b, c, d) < 0 &&
                 side_of(c, a, b) * side_of(d, a, b) < 0) ||
                fmin(point_to_stretch(a, c, d), point_to_stretch(c, a, b)) < reach + 1e-11)
                return true;
        }
    }
    return false;
}

static outline outline_of(const object_model *placed) {
    static const double corners[4][2] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    const wend_object *object = &placed->object;
    const double turn = object->angle * atan(1) / 45;
    outline shape = {.count = object->shape == WEND_CIRCLE      ? 1
                              : object->shape == WEND_RECTANGLE ? 4
                                                                : object->point_count,
                     .filled = object->shape == WEND_RECTANGLE || object->shape == WEND_POLYGON};
    for (int i = 0; i < shape.count; i++) {
        wend_vec p = object->shape == WEND_CIRCLE ? (wend_vec){0} : placed->points[i];
        if (object->shape == WEND_RECTANGLE)
            p = (wend_vec){corners[i][0] * object->size.x, corners[i][1] * object->size.y, 0};
        shape.points[i] = (wend_vec){object->position.x + p.x * cos(turn) - p.y * sin(turn),
                                     object->position.y + p.x * sin(turn) + p.y * cos(turn), 0};
    }
    return shape;
}

/// From the middle of the first cell to that of another.
static wend_vec level_middle(const model *world, wend_place place) {
    const wend_vec first = model_to_world(world, world->bounds.min);
    const wend_vec at = model_to_world(world, place);
    return (wend_vec){at.x - first.x,
                      world->frame.axes == WEND_Y_UP ? at.z - first.z : at.y - first.y, 0};
}

static outline outline_of_cell(const model *world, wend_vec middle, double scale) {
    static const double square[6][2] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
    static const double hex[6][2] = {{0, -2}, {2, -1}, {2, 1}, {0, 2}, {-2, 1}, {-2, -1}};
    const wend_vec size = model_cell_size(world);
    const int turned = !model_has_rows(world);
    outline cell = {.count = world->tiling == WEND_SQUARES ? 4 : 6, .filled = true};
    for (int i = 0; i < cell.count; i++) {
        const double *corner = cell.count == 4 ? square[i] : hex[i];
        cell.points[i] = (wend_vec){middle.x + corner[turned] * size.x * scale / 4,
                                    middle.y + corner[!turned] * size.y * scale / 4, 0};
    }
    return cell;
}

/// Works out what the object covers, given a cell near it. Returns false if that is too close to
/// call: if it barely enters a cell, or has no thickness and runs along a border.
static bool find_cover(const model *world, object_model *placed, wend_place near) {
    const wend_object *object = &placed->object;
    const outline shape = outline_of(placed);
    const wend_vec size = model_cell_size(world);
    const double reach = object->margin + (shape.filled ? 0 : object->radius);
    const bool thick = reach > 0 || (object->shape == WEND_RECTANGLE && object->size.y > 0);
    double far = 0;
    for (int i = 0; i < shape.count; i++)
        far = fmax(far, hypot(shape.points[i].x - object->position.x,
                              shape.points[i].y - object->position.y));
    far += reach + fmax(size.x, size.y);
    const int across = (int)(far / size.x / 0.75) + 2;
    const int down = (int)(far / size.y / 0.75) + 2;
    const wend_box box = {place_plus(near, -across, -down, 0), place_plus(near, across, down, 0)};
    memset(placed->covers, 0, sizeof placed->covers);
    for (int i = 0; i < box_size(box); i++) {
        const wend_place place = model_wrap(world, box_place(box, i));
        if (!box_holds(world->bounds, place))
            continue;
        const wend_vec middle = level_middle(world, box_place(box, i));
        const outline large = outline_of_cell(world, middle, thick ? 1 - 2e-8 : 1 + 1e-4);
        if (hypot(middle.x - object->position.x, middle.y - object->position.y) > far ||
            !comes_within(&shape, &large, reach))
            continue;
        const outline small = outline_of_cell(world, middle, 1 - 1e-4);
        if (!comes_within(&shape, &small, reach))
            return false;
        placed->covers[box_index(world->bounds, place)] = true;
    }
    return true;
}

/// Half of all lengths are whole half cells, so that shapes often end just at a border.
static double roll_length(rng *dice, double cell, int min, int max) {
    return cell * (chance(dice, 50) ? roll_real(dice, min, max)
                                    : min + roll(dice, 2 * (max - min) + 1) / 2.0);
}

static void roll_position(model *world, object_model *placed) {
    static const double angles[] = {0, 0, 90, 180, -90, 45, 750};
    const wend_box around = {place_plus(world->bounds.min, -2, -2, 0),
                             place_plus(world->bounds.max, 2, 2, 0)};
    const wend_vec size = model_cell_size(world);
    rng *dice = &world->dice;
    wend_place near;
    do {
        near = roll_place(dice, around);
        placed->object.position = level_middle(world, near);
        placed->object.position.x += roll_length(dice, size.x, 0, 1);
        placed->object.position.y += roll_length(dice, size.y, 0, 1);
        placed->object.angle = chance(dice, 50) ? PICK(dice, angles) : roll_real(dice, -360, 360);
    } while (!find_cover(world, placed, near));
}

static void roll_shape(model *world, object_model *placed) {
    static const double costs[] = {0, 0.0004, 0.5, 2, 7, 10000};
    const wend_vec size = model_cell_size(world);
    rng *dice = &world->dice;
    wend_object *object = &placed->object;
    *object = (wend_object){.shape = roll(dice, 4)};
    object->solid = chance(dice, 50);
    object->cost = PICK(dice, costs);
    object->margin = chance(dice, 30) ? roll_length(dice, size.x, 0, 1) : 0;
    object->radius = chance(dice, 70) ? roll_length(dice, size.x, 0, 2) : 0;
    object->size.x = size.x + roll_length(dice, size.x, 0, 7);
    object->size.y = chance(dice, 80) ? roll_length(dice, size.y, 0, 5) : 0;
    object->point_count = 2 + (object->shape == WEND_POLYGON) + roll(dice, MODEL_POINTS - 2);
    for (int i = 0; i < object->point_count; i++) {
        placed->points[i].x = roll_length(dice, size.x, -4, 4);
        placed->points[i].y = roll_length(dice, size.y, -4, 4);
    }
}

/// Its height is one that must make no difference.
static wend_vec world_position(const model *world, const object_model *placed) {
    const wend_vec first = model_to_world(world, world->bounds.min);
    const wend_vec at = placed->object.position;
    return world->frame.axes == WEND_Y_UP ? (wend_vec){first.x + at.x, 77, first.z + at.y}
                                          : (wend_vec){first.x + at.x, first.y + at.y, 77};
}

static void give_object(model *world, object_model *placed) {
    wend_object object = placed->object;
    object.points = placed->points;
    object.position = world_position(world, placed);
    MUST(world, wend_object_add(world->map, &object, &placed->id));
}

void objects_furnish(model *world) {
    for (int i = world->object_count; i-- > 0;)
        give_object(world, &world->objects[i]);
}

void objects_edit(model *world) {
    const int which = roll(&world->dice, MODEL_OBJECTS);
    object_model *placed =
        &world->objects[which < world->object_count ? which : world->object_count];
    if (which >= world->object_count) {
        roll_shape(world, placed);
        roll_position(world, placed);
        give_object(world, placed);
        world->object_count++;
    } else if (chance(&world->dice, 50)) {
        object_model moved = *placed;
        roll_position(world, &moved);
        MUST(world, wend_object_move(world->map, moved.id, world_position(world, &moved),
                                     moved.object.angle));
        *placed = moved;
    } else {
        assert_status(wend_object_remove(world->map, placed->id), WEND_OK);
        assert_status(wend_object_remove(world->map, placed->id), WEND_ERROR_NOT_FOUND);
        *placed = world->objects[--world->object_count];
    }
}
