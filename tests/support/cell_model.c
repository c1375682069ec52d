// What grids and volumes share: terrain, extra costs and patterns of moves.
#include "support/model_parts.h"

#include <stdlib.h>

static bool lies_on(const mover_model *mover, const object_model *placed, int index) {
    return placed->covers[index] && !(mover->overlay && mover->overlay->ignored == placed->id);
}

static bool is_end(const mover_model *mover, wend_place place) {
    return mover->ends && (same_place(place, mover->ends[0]) || same_place(place, mover->ends[1]));
}

bool cell_is_open(const mover_model *mover, wend_place place) {
    const model *world = mover->world;
    place = world->wrap_x || world->wrap_y ? model_wrap(world, place) : place;
    if (!box_holds(world->bounds, place))
        return false;
    if (is_end(mover, place))
        return true;
    const int index = box_index(world->bounds, place);
    for (int i = 0; i < world->object_count; i++)
        if (lies_on(mover, &world->objects[i], index) && world->objects[i].object.solid)
            return false;
    return mover->costs[world->terrains[index]] != WEND_IMPASSABLE &&
           !(overlay_marks(mover, index) & WEND_MARK_BLOCKED);
}

double cell_cost(const mover_model *mover, wend_place place) {
    const model *world = mover->world;
    if (!cell_is_open(mover, place))
        return WEND_IMPASSABLE;
    const int index = box_index(world->bounds, model_wrap(world, place));
    double cost =
        mover->costs[world->terrains[index]] + world->extras[index] + overlay_extra(mover, index);
    for (int i = 0; i < world->object_count; i++)
        cost += lies_on(mover, &world->objects[i], index) ? world->objects[i].object.cost : 0;
    return cost < WEND_MAX_COST ? (double)(int)(cost * 1000 + 0.5) / 1000 : WEND_MAX_COST;
}

wend_box model_body(const mover_model *mover, wend_place place) {
    const wend_rules *rules = &mover->rules;
    const int side = rules->size > 1 && mover->world->type != WEND_MAP_GRAPH ? rules->size : 1;
    const bool flat = mover->world->type != WEND_MAP_VOLUME || (rules->walks && mover->move_count);
    const int height = rules->height ? rules->height : side;
    return (wend_box){place, place_plus(place, side - 1, side - 1, flat ? 0 : height - 1)};
}

bool body_fits(const mover_model *mover, wend_place place) {
    const wend_box body = model_body(mover, place);
    FOR_EACH_PLACE (cell, body) {
        if (!cell_is_open(mover, cell))
            return false;
    }
    return !(mover->world->features & WITH_SIDES) || !grid_straddles_wall(mover, place);
}

double body_cost(const mover_model *mover, wend_place place) {
    const wend_box body = model_body(mover, place);
    double dearest = 0;
    if (same_place(body.min, body.max))
        return cell_cost(mover, place);
    if (!body_fits(mover, place))
        return WEND_IMPASSABLE;
    FOR_EACH_PLACE (cell, body) {
        dearest = fmax(dearest, cell_cost(mover, cell));
    }
    return dearest;
}

oracle_step cell_step(const model *world, wend_place from, wend_place beyond, double cost) {
    oracle_step step = {.to = model_wrap(world, beyond), .way = model_way(world, from, beyond)};
    step.cost = length_of(step.way) * cost;
    step.wraps = !same_place(step.to, beyond);
    step.next_door = true;
    return step;
}

wend_terrain cells_roll_terrain(model *world) {
    if (chance(&world->dice, world->wall_percent))
        return WEND_WALL;
    return world->varied && chance(&world->dice, 40) ? (wend_terrain)(2 + roll(&world->dice, 4))
                                                     : WEND_FLOOR;
}

void cells_roll(model *world, const int size[3]) {
    static const wend_place firsts[] = {{0, 0, 0}, {-7, -3, -5}, {2999998, -3000001, 1000003}};
    static const int wall_percents[] = {0, 1, 5, 15, 30, 42};
    wend_place first = PICK(&world->dice, firsts);
    first.z = world->type <= WEND_MAP_HEX ? 0 : first.z;
    world->bounds = (wend_box){first, place_plus(first, size[0] - 1, size[1] - 1, size[2] - 1)};
    assert_in_range(box_size(world->bounds), 1, MODEL_CELLS);
    model_roll_frame(world);
    world->wall_percent =
        PICK(&world->dice, wall_percents) / (world->features & WITH_SIZES ? 4 : 1);
    world->varied = chance(&world->dice, world->features & WITH_WALKERS ? 70 : 30);
    world->with_extras = chance(&world->dice, 20);
    for (int i = 0; i < box_size(world->bounds); i++)
        world->terrains[i] = cells_roll_terrain(world);
}

void cells_furnish(model *world) {
    MUST(world, wend_map_paste_terrain(world->map, world->bounds, world->terrains));
    MUST(world, wend_map_paste_extra_cost(world->map, world->bounds, world->extras));
}

wend_box cells_roll_box(model *world, int longest) {
    wend_box box = world->bounds;
    box.min = roll_place(&world->dice, box);
    box.max.x = box.max.x - box.min.x > longest ? box.min.x + longest : box.max.x;
    box.max.y = box.max.y - box.min.y > longest ? box.min.y + longest : box.max.y;
    box.max = roll_place(&world->dice, box);
    return box;
}

/// Some boxes run right across the map, and so cut it in two or fill whole bricks.
static void fill_terrain(model *world) {
    wend_box box = cells_roll_box(world, 12);
    wend_terrain terrain = chance(&world->dice, 40) ? WEND_WALL : cells_roll_terrain(world);
    if (chance(&world->dice, 20)) {
        box = (wend_box){world->bounds.min, world->bounds.max};
        box.min.x = roll_place(&world->dice, box).x;
        box.max.x = terrain == WEND_WALL ? box.min.x : roll_place(&world->dice, box).x;
    }
    MUST(world, wend_map_fill_terrain(world->map, box, terrain));
    for (int i = 0; i < box_size(box); i++)
        world->terrains[box_index(world->bounds, box_place(box, i))] = terrain;
}

static void paste_terrain(model *world) {
    const wend_box box = cells_roll_box(world, 40);
    const int size = box_size(box);
    wend_terrain terrains[MODEL_CELLS];
    for (int i = 0; i < size; i++)
        terrains[i] = cells_roll_terrain(world);
    MUST(world, wend_map_paste_terrain(world->map, box, terrains));
    for (int i = 0; i < size; i++)
        world->terrains[box_index(world->bounds, box_place(box, i))] = terrains[i];
}

static void open_only(model *world) {
    const wend_box box = cells_roll_box(world, 40);
    const int size = box_size(box);
    wend_place places[MODEL_CELLS];
    for (int i = 0; i < size; i++)
        places[i] = roll_place(&world->dice, box);
    MUST(world, wend_map_set_open_cells(world->map, places, size));
    memset(world->terrains, WEND_WALL, sizeof world->terrains);
    for (int i = 0; i < size; i++)
        world->terrains[box_index(world->bounds, places[i])] = WEND_FLOOR;
}

static void fill_extra(model *world) {
    static const double extras[] = {0, 0, 0.0004, 0.0016, 0.5, 7, 10000};
    const wend_box box = cells_roll_box(world, 8);
    const double extra = PICK(&world->dice, extras);
    MUST(world, wend_map_fill_extra_cost(world->map, box, extra));
    for (int i = 0; i < box_size(box); i++)
        world->extras[box_index(world->bounds, box_place(box, i))] = extra;
}

void cells_flip(model *world) {
    wend_place place = roll_place(&world->dice, world->bounds);
    wend_terrain *terrain = &world->terrains[box_index(world->bounds, place)];
    wend_terrain other = *terrain == WEND_WALL ? WEND_FLOOR : WEND_WALL;
    MUST(world, wend_map_set_terrain(world->map, place, other));
    *terrain = other;
}

void cells_edit(model *world) {
    int choice = roll(&world->dice, 300);
    if (choice == 0)
        open_only(world);
    else if (choice < 18)
        paste_terrain(world);
    else if (choice < 90)
        fill_terrain(world);
    else if (choice < 160 && world->with_extras)
        fill_extra(world);
    else
        cells_flip(world);
}

// Patterns ----------------------------------------------------------------------------------------

static wend_place roll_offset(model *world, int reach) {
    int height = world->type == WEND_MAP_VOLUME ? reach : 0;
    return roll_place(&world->dice, (wend_box){{-reach, -reach, -height}, {reach, reach, height}});
}

void pattern_roll(model *world, mover_model *mover) {
    static const double costs[] = {0, 0, 0, 1, 1, 2.5, 0.001, 0.25, 40, 10000};
    rng *dice = &world->dice;
    const bool priced = chance(dice, 50);
    mover->move_count = chance(dice, 15) ? 0 : 3 + roll(dice, MODEL_MOVES - 2);
    for (move_model *move = mover->moves; move < mover->moves + mover->move_count; move++) {
        do
            move->offset = roll_offset(world, chance(dice, 50) ? 1 : 2 + roll(dice, 4));
        while (same_place(move->offset, (wend_place){0}));
        move->cost = priced ? PICK(dice, costs) : 0;
        move->kind = (wend_kind)roll(dice, MODEL_KINDS);
        move->open_count = roll(dice, 3);
        move->solid_count = chance(dice, 25) ? 1 + roll(dice, 2) : 0;
        for (int i = 0; i < 2; i++) {
            move->open[i] = roll_offset(world, 3);
            move->solid[i] = roll_offset(world, 3);
        }
    }
}

void pattern_give(model *world, const mover_model *mover) {
    wend_move moves[MODEL_MOVES];
    for (int i = 0; i < mover->move_count; i++) {
        const move_model *move = &mover->moves[i];
        moves[i] = (wend_move){.offset = move->offset,
                               .kind = move->kind,
                               .cost = move->cost,
                               .open = move->open,
                               .solid = move->solid,
                               .open_count = move->open_count,
                               .solid_count = move->solid_count};
    }
    MUST(world, wend_mover_set_pattern(mover->mover, moves, mover->move_count));
}

static int count_open(const mover_model *mover, wend_place from, const wend_place *offsets,
                      int count) {
    int open = 0;
    for (const wend_place *at = offsets; at < offsets + count; at++)
        open += body_fits(mover, place_plus(from, at->x, at->y, at->z));
    return open;
}

int pattern_steps(const mover_model *mover, wend_place from, oracle_step *steps) {
    const model *world = mover->world;
    mover_model bare = *mover;
    int count = 0;
    bare.bare = true;
    for (const move_model *move = mover->moves; move < mover->moves + mover->move_count; move++) {
        const wend_place by = move->offset;
        const wend_place to = place_plus(from, by.x, by.y, by.z);
        if (!body_fits(mover, to) ||
            count_open(mover, from, move->open, move->open_count) < move->open_count ||
            count_open(&bare, from, move->solid, move->solid_count) > 0)
            continue;
        if (world->type == WEND_MAP_GRID && abs(by.x) <= 1 && abs(by.y) <= 1 &&
            !grid_sides_allow(mover, from, by.x, by.y))
            continue;
        oracle_step *step = &steps[count++];
        *step = cell_step(world, from, to, body_cost(mover, to));
        double length = move->cost > 0 ? move->cost : step->cost / body_cost(mover, to);
        length = fmin(fmax(length * mover->factors[move->kind], WEND_MIN_COST), WEND_MAX_COST);
        step->cost = length * body_cost(mover, to) + step_surcharge(mover, from, to);
        count -= mover->factors[move->kind] == WEND_IMPASSABLE || step->cost >= WEND_IMPASSABLE;
        step->kind = move->kind;
        step->next_door = false;
    }
    return count;
}
