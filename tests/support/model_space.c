// Where a model's places lie, and how far apart they are.
#include "support/model_parts.h"

double length_of(wend_vec way) {
    return sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
}

void model_roll_frame(model *world) {
    static const wend_vec sizes[] = {{0, 0, 0},    {0, 0, 0},   {32, 32, 24}, {0.25, 0, 0},
                                     {2, 3, 0.75}, {1, 0.5, 4}, {1, 1, 64},   {64, 1, 8}};
    static const wend_vec origins[] = {{0, 0, 0}, {-10.5, 3.25, 100}};
    wend_frame *frame = &world->frame;
    wend_place sides = box_sides(world->bounds);
    // The last two are too narrow for the shapes that are rolled on a grid.
    frame->cell_size = sizes[roll(&world->dice, COUNT_OF(sizes) - 2 * (sides.z == 1))];
    frame->origin = PICK(&world->dice, origins);
    frame->axes = roll(&world->dice, 2);
    frame->flip_rows = chance(&world->dice, 40);
    frame->centered = chance(&world->dice, 25) && world->type <= WEND_MAP_VOLUME;
}

bool model_has_rows(const model *world) {
    return world->tiling == WEND_HEX_ODD_R || world->tiling == WEND_HEX_EVEN_R;
}

bool model_is_shifted(const model *world, wend_place place) {
    bool odd = (model_has_rows(world) ? place.y : place.x) % 2 != 0;
    return world->tiling != WEND_SQUARES &&
           odd == (world->tiling == WEND_HEX_ODD_R || world->tiling == WEND_HEX_ODD_Q);
}

wend_vec model_cell_size(const model *world) {
    wend_vec size = world->frame.cell_size;
    double regular = model_has_rows(world) ? 2 / sqrt(3) : sqrt(3) / 2;
    size.x = size.x > 0 ? size.x : 1;
    size.y = size.y > 0 ? size.y : size.x * (world->tiling == WEND_SQUARES ? 1 : regular);
    size.z = size.z > 0 ? size.z : size.x;
    return size;
}

wend_place model_wrap(const model *world, wend_place place) {
    const wend_place first = world->bounds.min;
    const wend_place sides = box_sides(world->bounds);
    if (world->wrap_x)
        place.x = first.x + ((place.x - first.x) % sides.x + sides.x) % sides.x;
    if (world->wrap_y)
        place.y = first.y + ((place.y - first.y) % sides.y + sides.y) % sides.y;
    return place;
}

/// A cell's middle, counted in the boxes that cells fill.
static wend_vec middle_of(const model *world, wend_place place) {
    wend_vec middle = {place.x + 0.5, place.y + 0.5, place.z + 0.5};
    double shift = model_is_shifted(world, place) ? 0.5 : 0;
    if (world->tiling == WEND_SQUARES)
        return middle;
    return model_has_rows(world) ? (wend_vec){middle.x + shift, 0.75 * place.y + 0.5, 0.5}
                                 : (wend_vec){0.75 * place.x + 0.5, middle.y + shift, 0.5};
}

/// The middle of the box round all the cells, which two cells at each corner are enough to find.
static wend_vec middle_of_map(const model *world) {
    wend_vec least = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    wend_vec most = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 8; i++) {
        wend_place place = i < 4 ? place_plus(world->bounds.min, i % 2, i / 2, 0)
                                 : place_plus(world->bounds.max, -(i % 2), -(i / 2 % 2), 0);
        wend_vec at = middle_of(world, place);
        if (!box_holds(world->bounds, place))
            continue;
        least = (wend_vec){fmin(least.x, at.x), fmin(least.y, at.y), fmin(least.z, at.z)};
        most = (wend_vec){fmax(most.x, at.x), fmax(most.y, at.y), fmax(most.z, at.z)};
    }
    return (wend_vec){(least.x + most.x) / 2, (least.y + most.y) / 2, (least.z + most.z) / 2};
}

wend_vec model_to_world(const model *world, wend_place place) {
    if (world->type == WEND_MAP_GRAPH)
        return world->positions[place.x];
    const wend_frame *frame = &world->frame;
    const wend_vec size = model_cell_size(world);
    const wend_vec zero = frame->centered ? middle_of_map(world) : (wend_vec){0};
    const wend_vec at = middle_of(world, place);
    const double x = frame->origin.x + (at.x - zero.x) * size.x;
    const double row = (at.y - zero.y) * (frame->flip_rows ? -size.y : size.y);
    const double up = world->type <= WEND_MAP_HEX ? 0 : (at.z - zero.z) * size.z;
    return frame->axes == WEND_Y_UP ? (wend_vec){x, frame->origin.y + up, frame->origin.z + row}
                                    : (wend_vec){x, frame->origin.y + row, frame->origin.z + up};
}

wend_vec model_way(const model *world, wend_place from, wend_place to) {
    const bool graph = world->type == WEND_MAP_GRAPH;
    const wend_vec a = graph ? world->positions[from.x] : middle_of(world, from);
    const wend_vec b = graph ? world->positions[to.x] : middle_of(world, to);
    wend_vec way = {b.x - a.x, b.y - a.y, b.z - a.z};
    if (graph) {
        way = world->frame.axes == WEND_Y_UP ? (wend_vec){way.x, way.z, way.y} : way;
        way.y *= world->frame.flip_rows ? -1 : 1;
    } else if (world->type == WEND_MAP_VOLUME) {
        const wend_vec size = model_cell_size(world);
        way = (wend_vec){way.x, way.y * size.y / size.x, way.z * size.z / size.x};
    } else if (world->type == WEND_MAP_HEX) {
        *(model_has_rows(world) ? &way.y : &way.x) *= 2 / sqrt(3);
    }
    return way;
}

double model_distance(const model *world, wend_place a, wend_place b) {
    const wend_place sides = box_sides(world->bounds);
    double least = NAN;
    for (int x = -world->wrap_x; x <= world->wrap_x; x++)
        for (int y = -world->wrap_y; y <= world->wrap_y; y++)
            least = fmin(
                least, length_of(model_way(world, a, place_plus(b, x * sides.x, y * sides.y, 0))));
    return least;
}
