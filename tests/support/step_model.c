// Heights and transition costs on grids, and the rules that speak of them.
#include "support/model_parts.h"

static bool is_past_limit(double height, double limit) {
    return limit != 0 && height > fmax(limit, 0) + 1e-9;
}

static double cell_surcharge(const mover_model *mover, int from, int to) {
    const model *world = mover->world;
    const wend_rules *rules = &mover->rules;
    const double rise = world->heights[to] - world->heights[from];
    if (is_past_limit(rise, rules->max_climb) || is_past_limit(-rise, rules->max_descent))
        return WEND_IMPASSABLE;
    return mover->transitions[world->terrains[from]][world->terrains[to]] +
           (rise > 0 ? rise * rules->climb_cost : -rise * rules->descent_cost);
}

double step_surcharge(const mover_model *mover, wend_place from, wend_place beyond) {
    const model *world = mover->world;
    const wend_box body = model_body(mover, from);
    double highest = 0;
    if (!(world->features & WITH_STEP_RULES) || world->type > WEND_MAP_HEX || mover->looks)
        return 0;
    FOR_EACH_PLACE (cell, body) {
        const wend_place here = model_wrap(world, cell);
        const wend_place there =
            model_wrap(world, place_plus(cell, beyond.x - from.x, beyond.y - from.y, 0));
        if (box_holds(world->bounds, here) && box_holds(world->bounds, there))
            highest = fmax(highest, cell_surcharge(mover, box_index(world->bounds, here),
                                                   box_index(world->bounds, there)));
    }
    return highest;
}

void steps_roll_rules(model *world, wend_rules *rules) {
    static const double costs[] = {0, 0, 0.25, 1, 3, 0.001, 10000};
    static const double limits[] = {0, 0, 0, 1, 1, 2.5, WEND_NEVER};
    static const double slopes[] = {0, 20, 30, 45, 45, 60, 90};
    rng *dice = &world->step_dice;
    if (!(world->features & WITH_STEP_RULES))
        return;
    if (world->type == WEND_MAP_VOLUME) {
        rules->slope = rules->walks ? PICK(dice, slopes) : 0;
        return;
    }
    rules->climb_cost = PICK(dice, costs);
    rules->descent_cost = PICK(dice, costs);
    rules->max_climb = PICK(dice, limits);
    rules->max_descent = chance(dice, 40) ? rules->max_climb : PICK(dice, limits);
}

static bool has_transitions(const model *world) {
    return world->features & WITH_STEP_RULES && world->type <= WEND_MAP_HEX;
}

static double roll_transition(rng *dice) {
    static const double costs[] = {0, 0.5, 4, 4, 10000, WEND_IMPASSABLE};
    return PICK(dice, costs);
}

void steps_roll_transitions(model *world, mover_model *mover) {
    rng *dice = &world->step_dice;
    for (int i = has_transitions(world) && chance(dice, 50) ? roll(dice, 12) : 0; i > 0; i--) {
        const int from = chance(dice, 40) ? WEND_FLOOR : roll(dice, MODEL_TERRAINS);
        const int to = (from + 1 + roll(dice, MODEL_TERRAINS - 1)) % MODEL_TERRAINS;
        mover->transitions[from][to] = roll_transition(dice);
    }
}

void steps_give_transitions(model *world, const mover_model *mover) {
    for (wend_terrain from = 0; has_transitions(world) && from < MODEL_TERRAINS; from++)
        for (wend_terrain to = 0; to < (wend_terrain)MODEL_TERRAINS; to++)
            if (from != to)
                MUST(world, wend_mover_set_transition_cost(mover->mover, from, to,
                                                           mover->transitions[from][to]));
}

/// A plateau, a ramp or rough ground, in `heights`, which has the cells of the box.
static wend_box roll_hill(model *world, double *heights) {
    static const double levels[] = {0, 0, 1, 1, 2, -3, 0.25, 9.5};
    rng *dice = &world->step_dice;
    wend_box box = {roll_place(dice, world->bounds), world->bounds.max};
    const int longest = chance(dice, 40) ? 0 : chance(dice, 80) ? 8 : 200;
    box.max.x = box.max.x - box.min.x > longest ? box.min.x + longest : box.max.x;
    box.max.y = box.max.y - box.min.y > longest ? box.min.y + longest : box.max.y;
    const int shape = roll(dice, 3);
    const double level = PICK(dice, levels);
    for (int i = 0; i < box_size(box); i++)
        heights[i] = shape == 0   ? level
                     : shape == 1 ? level * (box_place(box, i).x - box.min.x)
                                  : PICK(dice, levels);
    return box;
}

static void keep_heights(model *world, wend_box box, const double *heights) {
    for (int i = 0; i < box_size(box); i++)
        world->heights[box_index(world->bounds, box_place(box, i))] = heights[i];
}

void steps_roll_heights(model *world) {
    double heights[MODEL_CELLS] = {0};
    for (int i = has_transitions(world) ? roll(&world->step_dice, 8) : 0; i > 0; i--)
        keep_heights(world, roll_hill(world, heights), heights);
}

void steps_edit(model *world) {
    rng *dice = &world->step_dice;
    double heights[MODEL_CELLS] = {0};
    if (chance(dice, 10)) {
        mover_model *mover = &PICK(dice, world->movers);
        const wend_terrain other = (wend_terrain)(1 + roll(dice, MODEL_TERRAINS - 1));
        const double cost = roll_transition(dice);
        MUST(world, wend_mover_set_transition_cost(mover->mover, WEND_FLOOR, other, cost));
        mover->transitions[WEND_FLOOR][other] = cost;
    } else if (chance(dice, 5)) {
        MUST(world, wend_grid_fill_height(world->map, world->bounds, 0));
        memset(world->heights, 0, sizeof world->heights);
    } else {
        const wend_box box = roll_hill(world, heights);
        MUST(world, wend_grid_paste_heights(world->map, box, heights));
        keep_heights(world, box, heights);
        assert_cost(wend_grid_height(world->map, box.min), heights[0]);
    }
}
