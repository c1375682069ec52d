// Volumes, with flyers and walkers.
#include "support/model_parts.h"

static int fly(const mover_model *mover, wend_place from, oracle_step *steps) {
    static const int may_be_blocked[] = {0, 1, 6};
    const int most_axes = mover->rules.moves == 6 ? 1 : mover->rules.moves == 18 ? 2 : 3;
    const wend_box cube = {{-1, -1, -1}, {1, 1, 1}};
    bool open[27];
    for (int i = 0; i < 27; i++)
        open[i] = body_fits(mover, place_plus(from, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1));
    int count = 0;
    for (int i = 0; i < 27; i++) {
        const wend_place by = box_place(cube, i);
        const int axes = (by.x != 0) + (by.y != 0) + (by.z != 0);
        if (!open[i] || axes == 0 || axes > most_axes)
            continue;
        int blocked = 0;
        for (int x = 0; x <= (by.x != 0); x++)
            for (int y = 0; y <= (by.y != 0); y++)
                for (int z = 0; z <= (by.z != 0); z++)
                    blocked += !open[box_index(cube, wend_xyz(x * by.x, y * by.y, z * by.z))];
        const wend_place to = place_plus(from, by.x, by.y, by.z);
        if (blocked <= may_be_blocked[mover->rules.corners])
            steps[count++] = cell_step(mover->world, from, to, body_cost(mover, to));
    }
    return count;
}

static wend_place above(wend_place place, int rise) {
    return place_plus(place, 0, 0, rise);
}

static wend_footing footing_at(const mover_model *mover, wend_place place) {
    return mover->footings[mover->world->terrains[box_index(mover->world->bounds, place)]];
}

static wend_box soles_of(const mover_model *mover, wend_place feet) {
    wend_box soles = model_body(mover, feet);
    soles.max.z = soles.min.z;
    return soles;
}

/// For a body that fits. Ground under any part of it is enough.
static bool is_on_ground(const mover_model *mover, wend_place feet) {
    const wend_box under = soles_of(mover, above(feet, -1));
    if (feet.z == mover->world->bounds.min.z)
        return true;
    FOR_EACH_PLACE (cell, under) {
        const wend_terrain terrain = mover->world->terrains[box_index(mover->world->bounds, cell)];
        if (footing_at(mover, cell) == WEND_FOOTING_LADDER ||
            (footing_at(mover, cell) == WEND_FOOTING_PLAIN &&
             mover->costs[terrain] == WEND_IMPASSABLE))
            return true;
    }
    return false;
}

static bool stands(const mover_model *mover, wend_place feet) {
    const wend_box soles = soles_of(mover, feet);
    if (!body_fits(mover, feet))
        return false;
    FOR_EACH_PLACE (cell, soles) {
        if (footing_at(mover, cell) != WEND_FOOTING_PLAIN)
            return true;
    }
    return is_on_ground(mover, feet);
}

static double cost_at(const mover_model *mover, wend_place place) {
    return !mover->rules.walks || mover->move_count > 0 || stands(mover, place)
               ? body_cost(mover, place)
               : WEND_IMPASSABLE;
}

static bool clears_corner(const mover_model *mover, wend_place feet, int dx, int dy) {
    return dx == 0 || dy == 0 ||
           !body_fits(mover, place_plus(feet, dx, 0, 0)) +
                   !body_fits(mover, place_plus(feet, 0, dy, 0)) <=
               mover->rules.corners;
}

static oracle_step walk_to(const mover_model *mover, wend_place from, wend_place to) {
    oracle_step step = cell_step(mover->world, from, to, cost_at(mover, to));
    const bool upright = from.x == to.x && from.y == to.y;
    step.next_door = from.z == to.z || (upright && from.z - to.z <= 1);
    return step;
}

/// Lets a body fall from `feet` by at most `drop`. Returns how many steps that makes: 0 or 1.
static int fall(const mover_model *mover, wend_place from, wend_place feet, int drop,
                oracle_step *step) {
    for (int fallen = 0; fallen <= drop && body_fits(mover, above(feet, -fallen)); fallen++) {
        if (stands(mover, above(feet, -fallen))) {
            *step = walk_to(mover, from, above(feet, -fallen));
            return 1;
        }
    }
    return 0;
}

/// Follows the ground beyond a step up for six cells, as the map is without any overlay.
static bool is_too_steep(const mover_model *mover, wend_place from, wend_place to, int dx, int dy) {
    const wend_place ahead = place_plus(from, dx, dy, 0);
    const double slope = mover->rules.slope;
    const double cell = model_way(mover->world, from, above(from, 1)).z;
    const double most =
        tan(slope * atan(1) / 45) * length_of(model_way(mover->world, from, ahead)) / cell;
    mover_model bare = *mover;
    bare.overlay = NULL;
    if ((dx == 0 && dy == 0) || slope == 0 || slope == 90 || to.z - from.z <= most + 1e-9)
        return false;
    wend_place feet = to;
    for (int cells = 1; cells <= 6; cells++) {
        int up = 0;
        feet = place_plus(feet, dx, dy, 0);
        while (up <= mover->rules.step && !body_fits(&bare, above(feet, up)))
            up++;
        feet = above(feet, up);
        if (up > mover->rules.step || !is_on_ground(&bare, feet))
            return false;
        if (feet.z - to.z >= most * cells + 1 - 1e-9)
            return true;
    }
    return false;
}

static int walk(const mover_model *mover, wend_place from, oracle_step *steps) {
    const wend_rules *rules = &mover->rules;
    const int drop = rules->drop == WEND_NEVER ? 0 : rules->drop;
    int count = 0;
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1;
        const int dy = i / 3 - 1;
        if (i == 4 || (rules->moves == 4 && dx && dy))
            continue;
        if (clears_corner(mover, from, dx, dy))
            count += fall(mover, from, place_plus(from, dx, dy, 0), drop, &steps[count]);
        for (int up = 1; up <= rules->step && body_fits(mover, above(from, up)); up++) {
            const wend_place to = place_plus(from, dx, dy, up);
            if (body_fits(mover, to) && is_on_ground(mover, to) &&
                clears_corner(mover, above(from, up), dx, dy) &&
                !is_too_steep(mover, from, to, dx, dy) && !is_too_steep(mover, from, to, dx, 0) &&
                !is_too_steep(mover, from, to, 0, dy))
                steps[count++] = walk_to(mover, from, to);
        }
    }
    if (stands(mover, above(from, 1)))
        steps[count++] = walk_to(mover, from, above(from, 1));
    return count + fall(mover, from, above(from, -1), drop > 1 ? drop - 1 : 0, &steps[count]);
}

static int list_steps(const mover_model *mover, wend_place from, oracle_step *steps) {
    return (mover->rules.walks ? walk : fly)(mover, from, steps);
}

static wend_rules roll_rules(model *world) {
    static const int flights[] = {6, 18, 26, 26};
    static const int heights[] = {1, 1, 2, 2, 3, 9};
    static const int steps[] = {WEND_NEVER, 1, 1, 2, 3, 64};
    static const int drops[] = {WEND_NEVER, 1, 2, 3, 3, 10, 1024};
    rng *dice = &world->dice;
    wend_rules rules = {.corners = roll(dice, 3)};
    rules.moves = PICK(dice, flights);
    rules.walks = world->features & WITH_WALKERS && chance(dice, 85);
    if (rules.walks) {
        rules.moves = chance(dice, 30) ? 4 : 8;
        rules.height = PICK(dice, heights);
        rules.step = PICK(dice, steps);
        rules.drop = PICK(dice, drops);
    } else if (world->features & WITH_SIZES && chance(dice, 40)) {
        rules.height = 1 + roll(dice, 3);
    }
    return rules;
}

/// Half of all volumes are a few boxes of one terrain each, which leaves whole bricks alike.
static void roll_volume(model *world) {
    static const int sizes[][3] = {{1, 1, 9},  {5, 4, 3},   {9, 7, 1},    {8, 8, 8},
                                   {9, 9, 9},  {17, 9, 6},  {3, 3, 70},   {26, 3, 10},
                                   {4, 25, 9}, {17, 16, 9}, {17, 17, 17}, {10, 9, 17}};
    cells_roll(world, PICK(&world->dice, sizes));
    if (chance(&world->dice, 50))
        return;
    memset(world->terrains, WEND_FLOOR, sizeof world->terrains);
    for (int boxes = roll(&world->dice, 12); boxes > 0; boxes--) {
        const wend_terrain terrain =
            chance(&world->dice, 50) ? WEND_WALL : cells_roll_terrain(world);
        wend_box box = cells_roll_box(world, 16);
        box.min = chance(&world->dice, 20) ? world->bounds.min : box.min;
        for (int i = 0; i < box_size(box); i++)
            world->terrains[box_index(world->bounds, box_place(box, i))] = terrain;
    }
}

static wend_map *create(model *world) {
    const wend_place sides = box_sides(world->bounds);
    return wend_volume_create(
        sides.x, sides.y, sides.z,
        &(wend_volume_options){.first = world->bounds.min,
                               .terrain = world->terrains[0],
                               .frame = world->frame,
                               .allocator = failing_allocator_allocator(world->book),
                               .error = &world->error});
}

const model_type volume_type = {roll_volume, create,     cells_furnish, cells_edit,
                                cells_flip,  roll_rules, cost_at,       list_steps};
