#include "support/grid_model.h"

#include <stdlib.h>

static double cell_cost(const mover_model *mover, wend_place place) {
    const grid_model *grid = mover->grid;
    if (!box_holds(grid->bounds, place))
        return WEND_IMPASSABLE;
    int index = box_index(grid->bounds, place);
    double cost = mover->costs[grid->terrains[index]] + grid->extras[index];
    return cost == WEND_IMPASSABLE ? cost : fmin(round(cost * 1000) / 1000, WEND_MAX_COST);
}

static bool is_open(const void *mover, wend_place place) {
    return cell_cost(mover, place) != WEND_IMPASSABLE;
}

static int list_steps(const void *model, wend_place from, oracle_step *steps) {
    const mover_model *mover = model;
    int count = 0;
    for (int i = 0; i < 9; i++) {
        wend_place to = wend_xy(from.x + i % 3 - 1, from.y + i / 3 - 1);
        bool diagonal = i % 2 == 0;
        int walls = !is_open(mover, wend_xy(to.x, from.y)) + !is_open(mover, wend_xy(from.x, to.y));
        if (i == 4 || !is_open(mover, to) ||
            (diagonal && (mover->rules.moves == 4 || walls > mover->rules.corners)))
            continue;
        double length = diagonal ? mover->rules.diagonal : 1;
        steps[count++] = (oracle_step){to, length * cell_cost(mover, to)};
    }
    return count;
}

static wend_terrain roll_terrain(grid_model *grid) {
    if (chance(&grid->dice, grid->wall_percent))
        return WEND_WALL;
    return grid->varied && chance(&grid->dice, 40) ? (wend_terrain)(2 + roll(&grid->dice, 4))
                                                   : WEND_FLOOR;
}

static void roll_rules(rng *dice, mover_model *mover) {
    static const double diagonals[] = {0, 0, 0, 0, 1, 1.001, 1.5, 1.999, 2};
    mover->rules.moves = chance(dice, 30) ? 4 : 8;
    mover->rules.corners = roll(dice, 3);
    mover->rules.diagonal = PICK(dice, diagonals);
    assert_status(wend_mover_set_rules(mover->mover, &mover->rules), WEND_OK);
    mover->rules.diagonal = mover->rules.diagonal > 0 ? mover->rules.diagonal : sqrt(2);
}

static void roll_cost(rng *dice, mover_model *mover, int terrain) {
    static const double costs[] = {1, 1.001, 2, 3, 9, 0.25, 0.001, 1000, 10000, WEND_IMPASSABLE};
    mover->costs[terrain] = PICK(dice, costs);
    assert_status(
        wend_mover_set_terrain_cost(mover->mover, (wend_terrain)terrain, mover->costs[terrain]),
        WEND_OK);
}

static wend_box roll_box(grid_model *grid, int longest) {
    wend_box box = grid->bounds;
    box.min = roll_place(&grid->dice, box);
    box.max.x = box.max.x - box.min.x > longest ? box.min.x + longest : box.max.x;
    box.max.y = box.max.y - box.min.y > longest ? box.min.y + longest : box.max.y;
    box.max = roll_place(&grid->dice, box);
    return box;
}

static void fill_terrain(grid_model *grid, wend_box box, wend_terrain terrain) {
    for (int i = 0; i < box_size(box); i++)
        grid->terrains[box_index(grid->bounds, box_place(box, i))] = terrain;
    assert_status(wend_map_fill_terrain(grid->map, box, terrain), WEND_OK);
}

static void paste_terrain(grid_model *grid, wend_box box) {
    wend_terrain terrains[MODEL_CELLS];
    for (int i = 0; i < box_size(box); i++)
        grid->terrains[box_index(grid->bounds, box_place(box, i))] = terrains[i] =
            roll_terrain(grid);
    assert_status(wend_map_paste_terrain(grid->map, box, terrains), WEND_OK);
}

static void fill_extra(grid_model *grid, wend_box box) {
    static const double extras[] = {0, 0, 0.0004, 0.0016, 0.5, 7, 10000};
    double extra = PICK(&grid->dice, extras);
    for (int i = 0; i < box_size(box); i++)
        grid->extras[box_index(grid->bounds, box_place(box, i))] = extra;
    assert_status(wend_map_fill_extra_cost(grid->map, box, extra), WEND_OK);
}

void grid_model_flip(grid_model *grid) {
    wend_place place = roll_place(&grid->dice, grid->bounds);
    wend_terrain *terrain = &grid->terrains[box_index(grid->bounds, place)];
    *terrain = *terrain == WEND_WALL ? WEND_FLOOR : WEND_WALL;
    assert_status(wend_map_set_terrain(grid->map, place, *terrain), WEND_OK);
}

void grid_model_edit(grid_model *grid) {
    rng *dice = &grid->dice;
    mover_model *mover = &PICK(dice, grid->movers);
    int kind = roll(dice, 20);
    if (kind == 0) {
        roll_rules(dice, mover);
    } else if (kind == 1) {
        roll_cost(dice, mover, 2 + roll(dice, 4));
    } else if (kind == 2) {
        paste_terrain(grid, roll_box(grid, 40));
    } else if (kind == 3) {
        wend_map_begin_edit(grid->map);
        for (int i = roll(dice, 200); i > 0; i--)
            grid_model_flip(grid);
        assert_status(wend_map_end_edit(grid->map), WEND_OK);
    } else if (kind < 8) {
        wend_box box = roll_box(grid, 12);
        fill_terrain(grid, box, chance(dice, 40) ? WEND_WALL : roll_terrain(grid));
    } else if (kind < 12 && grid->with_extras) {
        fill_extra(grid, roll_box(grid, 8));
    } else {
        grid_model_flip(grid);
    }
}

static void add_mover(grid_model *grid, mover_model *mover, wend_mover *handle) {
    assert_non_null(handle);
    *mover = (mover_model){.grid = grid,
                           .mover = handle,
                           .costs = {1, WEND_IMPASSABLE},
                           .oracle = {grid->bounds, mover, is_open, list_steps}};
    assert_status(wend_mover_set_terrain_cost(handle, WEND_FLOOR, 1), WEND_OK);
    roll_rules(&grid->dice, mover);
    for (int terrain = 2; terrain < MODEL_TERRAINS; terrain++)
        roll_cost(&grid->dice, mover, terrain);
    if (chance(&grid->dice, 10))
        roll_cost(&grid->dice, mover, WEND_FLOOR);
}

grid_model *grid_model_create(int seed) {
    // The sides lie about the widths of a bit read, a word and a chunk.
    static const int sizes[][2] = {{1, 9},  {9, 1},   {7, 5},   {16, 16}, {33, 31}, {56, 8},
                                   {64, 9}, {10, 66}, {130, 7}, {5, 121}, {65, 65}, {97, 40}};
    static const wend_place firsts[] = {{0, 0, 0}, {-7, -3, 0}, {2999998, -3000001, 0}};
    static const int wall_percents[] = {0, 1, 5, 15, 30, 42};
    grid_model *grid = test_calloc(1, sizeof *grid);
    rng *dice = &grid->dice;
    dice->state = (uint64_t)seed;
    const int *size = PICK(dice, sizes);
    wend_place first = PICK(dice, firsts);
    grid->bounds = (wend_box){first, wend_xy(first.x + size[0] - 1, first.y + size[1] - 1)};
    grid->wall_percent = PICK(dice, wall_percents);
    grid->varied = chance(dice, 30);
    grid->with_extras = chance(dice, 20);
    for (int i = 0; i < box_size(grid->bounds); i++)
        grid->terrains[i] = roll_terrain(grid);
    grid->map = wend_grid_create(size[0], size[1],
                                 &(wend_grid_options){.first = first, .terrains = grid->terrains});
    assert_non_null(grid->map);
    add_mover(grid, &grid->movers[0], wend_map_default_mover(grid->map));
    add_mover(grid, &grid->movers[1], wend_mover_create(grid->map, NULL));
    return grid;
}

void grid_model_destroy(grid_model *grid) {
    wend_map_destroy(grid->map);
    test_free(grid);
}
