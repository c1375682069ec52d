// Squares and hexes, with seams and blocked sides.
#include "support/model_parts.h"

static const int compass[8][2] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static bool has_side(const model *world, int direction) {
    if (world->tiling == WEND_SQUARES)
        return direction % 2 == 0;
    return direction % 4 != (model_has_rows(world) ? WEND_NORTH : WEND_EAST);
}

/// The cell next door, before any seam brings it back onto the map.
static wend_place beyond(const model *world, wend_place from, int direction) {
    int dx = compass[direction][0];
    int dy = compass[direction][1];
    if (world->tiling != WEND_SQUARES && direction % 2) {
        int *along = model_has_rows(world) ? &dx : &dy;
        *along = (*along > 0) == model_is_shifted(world, from) ? *along : 0;
    }
    return place_plus(from, dx, dy, 0);
}

static bool can_leave(const model *world, wend_place from, int direction) {
    from = model_wrap(world, from);
    return !(world->features & WITH_SIDES) || !box_holds(world->bounds, from) ||
           !(world->shut_exits[box_index(world->bounds, from)] >> direction & 1);
}

static bool body_can_leave(const mover_model *mover, wend_place from, int direction) {
    const wend_box body = model_body(mover, from);
    const model *world = mover->world;
    FOR_EACH_PLACE (cell, body) {
        if (!can_leave(world, cell, direction) &&
            !(mover->looks &&
              can_leave(world, beyond(world, cell, direction), (direction + 4) % 8)))
            return false;
    }
    return step_surcharge(mover, from, beyond(world, from, direction)) < WEND_IMPASSABLE;
}

bool grid_straddles_wall(const mover_model *mover, wend_place place) {
    const model *world = mover->world;
    const wend_box body = model_body(mover, place);
    FOR_EACH_PLACE (cell, body) {
        for (int side = WEND_EAST; side <= WEND_SOUTH; side += 2) {
            const wend_place other = beyond(world, cell, side);
            if (box_holds(body, other) && !can_leave(world, cell, side) &&
                !can_leave(world, other, (side + 4) % 8))
                return true;
        }
    }
    return false;
}

/// Whether no blocked side lies on the way round a corner that starts with `first`.
static bool can_round(const mover_model *mover, wend_place from, int first, int second) {
    return body_can_leave(mover, from, first) &&
           body_can_leave(mover, beyond(mover->world, from, first), second);
}

bool grid_sides_allow(const mover_model *mover, wend_place from, int dx, int dy) {
    const bool both = mover->rules.corners == WEND_CORNERS_AVOID || mover->rules.moves == 4;
    const int across = dx > 0 ? WEND_EAST : WEND_WEST;
    const int down = dy > 0 ? WEND_SOUTH : WEND_NORTH;
    if (dx == 0 || dy == 0)
        return body_can_leave(mover, from, dx ? across : down);
    return can_round(mover, from, across, down) + can_round(mover, from, down, across) > both;
}

static bool clears_corner(const mover_model *mover, wend_place from, int direction) {
    const model *world = mover->world;
    const int turns[2] = {(direction + 7) % 8, (direction + 1) % 8};
    int ways = 0;
    for (int i = 0; i < 2; i++)
        ways += can_round(mover, from, turns[i], turns[1 - i]) &&
                (mover->rules.corners == WEND_CORNERS_SQUEEZE ||
                 body_fits(mover, beyond(world, from, turns[i])));
    return ways >= (mover->rules.corners == WEND_CORNERS_AVOID ? 2 : 1);
}

static int list_steps(const mover_model *mover, wend_place from, oracle_step *steps) {
    const model *world = mover->world;
    int count = 0;
    for (int direction = 0; direction < 8; direction++) {
        const wend_place to = beyond(world, from, direction);
        const double cost = body_cost(mover, to);
        const bool straight = has_side(world, direction);
        if (cost == WEND_IMPASSABLE ||
            !(straight ? body_can_leave(mover, from, direction)
                       : mover->rules.moves == 8 && clears_corner(mover, from, direction)))
            continue;
        steps[count] = cell_step(world, from, to, cost);
        if (!straight && mover->rules.diagonal > 0)
            steps[count].cost = mover->rules.diagonal * cost;
        steps[count].cost += step_surcharge(mover, from, to);
        count += steps[count].cost < WEND_IMPASSABLE;
    }
    return count;
}

static wend_rules roll_rules(model *world) {
    static const double diagonals[] = {0, 0, 0, 0, 1, 1.001, 1.5, 1.999, 2};
    wend_rules rules = {.corners = roll(&world->dice, 3)};
    if (world->tiling == WEND_SQUARES) {
        rules.moves = chance(&world->dice, 30) ? 4 : 8;
        rules.diagonal = PICK(&world->dice, diagonals);
    }
    return rules;
}

/// The exits of the cell across a side, or NULL if that side lies between no two cells.
static uint8_t *exits_across(model *world, wend_place place, int direction) {
    wend_place other = model_wrap(world, beyond(world, place, direction));
    if (!has_side(world, direction) || !box_holds(world->bounds, other))
        return NULL;
    return &world->shut_exits[box_index(world->bounds, other)];
}

static void set_side(model *world, wend_place place, wend_direction direction, wend_side side) {
    uint8_t *own = &world->shut_exits[box_index(world->bounds, place)];
    uint8_t *other = exits_across(world, place, direction);
    const int back = (direction + 4) % 8;
    if (!other) {
        assert_status(wend_grid_set_side(world->map, place, direction, side),
                      has_side(world, direction) ? WEND_ERROR_OFF_MAP : WEND_ERROR_ARGUMENT);
        return;
    }
    MUST(world, wend_grid_set_side(world->map, place, direction, side));
    assert_int_equal(wend_grid_side(world->map, place, direction), side);
    bool no_exit = side == WEND_SIDE_NO_EXIT || side == WEND_SIDE_WALL;
    bool no_entry = side == WEND_SIDE_NO_ENTRY || side == WEND_SIDE_WALL;
    *own = (uint8_t)((*own & ~(1 << direction)) | no_exit << direction);
    *other = (uint8_t)((*other & ~(1 << back)) | no_entry << back);
}

/// Sets a run of sides alike, as a thin wall or a ledge is.
static void edit_sides(model *world) {
    const wend_box box = cells_roll_box(world, chance(&world->dice, 50) ? 0 : 6);
    const wend_direction direction = (wend_direction)roll(&world->dice, 8);
    const wend_side side = roll(&world->dice, 4);
    for (int i = 0; i < box_size(box); i++)
        set_side(world, box_place(box, i), direction, side);
}

static void edit(model *world) {
    if (world->features & WITH_STEP_RULES && chance(&world->step_dice, 35))
        steps_edit(world);
    else if (world->features & WITH_OBJECTS && chance(&world->dice, 50))
        objects_edit(world);
    else if (world->features & WITH_SIDES && chance(&world->dice, 50))
        edit_sides(world);
    else
        cells_edit(world);
}

/// Long walls with gaps, buildings, patches, roads and single cells, on floor.
static void lay_out_as_game(model *world) {
    rng *dice = &world->dice;
    world->wall_percent = 20;
    world->varied = true;
    memset(world->terrains, WEND_FLOOR, sizeof world->terrains);
    for (int i = roll(dice, 50); i > 0; i--) {
        wend_box box = cells_roll_box(world, chance(dice, 30) ? 0 : 12);
        if (chance(dice, 35)) {
            box = cells_roll_box(world, 200);
            *(chance(dice, 50) ? &box.max.x : &box.max.y) = INT32_MIN;
            box.max.x = box.max.x < box.min.x ? box.min.x : box.max.x;
            box.max.y = box.max.y < box.min.y ? box.min.y : box.max.y;
        }
        const int terrain = chance(dice, 45) ? WEND_WALL : roll(dice, MODEL_TERRAINS);
        FOR_EACH_PLACE (place, box) {
            world->terrains[box_index(world->bounds, place)] = (wend_terrain)terrain;
        }
    }
    // Some maps are floors that lie side by side.
    const int width = box_sides(world->bounds).x;
    for (int i = chance(dice, 30) ? width / 2 : MODEL_CELLS; i < box_size(world->bounds);
         i += width)
        world->terrains[i] = WEND_WALL;
}

static void roll_grid(model *world) {
    static const int game_sizes[][3] = {{70, 60, 1}, {140, 30, 1}, {40, 40, 1}};
    // The sides lie about the widths of a bit read, a word and a chunk.
    static const int sizes[][3] = {{1, 9, 1},   {9, 1, 1},   {3, 4, 1},   {4, 3, 1},  {7, 5, 1},
                                   {16, 16, 1}, {33, 31, 1}, {56, 8, 1},  {64, 9, 1}, {10, 66, 1},
                                   {130, 7, 1}, {5, 121, 1}, {65, 65, 1}, {97, 40, 1}};
    static const int side_percents[] = {0, 1, 10, 40};
    rng *dice = &world->dice;
    const bool plain = world->type == WEND_MAP_GRID && world->features == 0;
    const bool as_game = world->features & AS_IN_A_GAME;
    const int *size =
        as_game ? PICK(dice, game_sizes) : sizes[roll(dice, COUNT_OF(sizes) - (plain ? 0 : 2))];
    world->tiling = (wend_tiling)(world->type == WEND_MAP_HEX ? 1 + roll(dice, 4) : WEND_SQUARES);
    const bool rows = model_has_rows(world);
    const bool columns = world->type == WEND_MAP_HEX && !rows;
    const int wraps = world->features & WITH_WRAP ? 1 + roll(dice, 3) : 0;
    world->wrap_x = wraps & 1 && size[0] >= 3;
    world->wrap_y = wraps & 2 && size[1] >= 3;
    cells_roll(world, (int[3]){size[0] + (world->wrap_x && columns ? size[0] % 2 : 0),
                               size[1] + (world->wrap_y && rows ? size[1] % 2 : 0), 1});
    const int percent = world->features & WITH_SIDES ? PICK(dice, side_percents) : 0;
    if (as_game)
        lay_out_as_game(world);
    steps_roll_heights(world);
    for (int i = 0; percent > 0 && i < 8 * box_size(world->bounds); i++)
        if (chance(dice, percent) && (!as_game || chance(dice, 1)) &&
            exits_across(world, box_place(world->bounds, i / 8), i % 8))
            world->shut_exits[i / 8] |= (uint8_t)(1 << i % 8);
}

static wend_map *create(model *world) {
    const wend_place sides = box_sides(world->bounds);
    return wend_grid_create(
        sides.x, sides.y,
        &(wend_grid_options){.first = world->bounds.min,
                             .tiling = world->tiling,
                             .wrap_x = world->wrap_x,
                             .wrap_y = world->wrap_y,
                             .frame = world->frame,
                             .terrains = world->terrains,
                             .allocator = failing_allocator_allocator(world->book),
                             .error = &world->error});
}

static void furnish(model *world) {
    objects_furnish(world);
    cells_furnish(world);
    MUST(world, wend_grid_paste_heights(world->map, world->bounds, world->heights));
    for (int i = 0; world->features & WITH_SIDES && i < 8 * box_size(world->bounds); i++) {
        const wend_place place = box_place(world->bounds, i / 8);
        const int direction = i % 8;
        if (!can_leave(world, place, direction))
            set_side(world, place, (wend_direction)direction,
                     can_leave(world, beyond(world, place, direction), (direction + 4) % 8)
                         ? WEND_SIDE_NO_EXIT
                         : WEND_SIDE_WALL);
    }
}

const model_type grid_type = {roll_grid,  create,     furnish,   edit,
                              cells_flip, roll_rules, body_cost, list_steps};
