// A game's own world: a box of places, each with a few random steps to others nearby.
#include "support/model_parts.h"

static int32_t offer_steps(void *context, wend_place from, wend_neighbor *offers) {
    static const double stretches[] = {1, 1, 1, 1.5, 4, HUGE_VAL};
    static const double wild[] = {0, 1e-6, 1, 300, 1e6, 1e9};
    const model *world = context;
    if (!box_holds(world->bounds, from))
        return 0;
    const int index = box_index(world->bounds, from);
    rng dice = {.state = (uint64_t)index << 8 | world->salts[index]};
    int32_t count = 0;
    for (int i = roll(&dice, 14); i > 0; i--) {
        const int height = world->bounds.min.z < world->bounds.max.z;
        const wend_place to = roll_place(
            &dice, (wend_box){place_plus(from, -2, -2, -height), place_plus(from, 2, 2, height)});
        double cost = model_distance(world, from, to) + 0.001;
        cost = world->wild_costs && !world->has_heuristic ? PICK(&dice, wild)
                                                          : cost * PICK(&dice, stretches);
        cost = i % 2 ? fmin(cost, WEND_IMPASSABLE) : cost;
        if (box_holds(world->bounds, to))
            offers[count++] = (wend_neighbor){
                .place = to, .kind = (wend_kind)roll(&dice, MODEL_KINDS), .cost = cost};
    }
    return count;
}

static wend_terrain terrain_at(void *context, wend_place place) {
    const model *world = context;
    return box_holds(world->bounds, place) ? world->terrains[box_index(world->bounds, place)]
                                           : WEND_WALL;
}

/// It never overestimates, but jumps about from one place to the next.
static double estimate(void *context, wend_place from, wend_place to) {
    const model *world = context;
    const bool low =
        box_holds(world->bounds, from) && world->salts[box_index(world->bounds, from)] % 4 == 0;
    return model_distance(world, from, to) * (low ? 0.3 : 1);
}

static double cost_at(const mover_model *mover, wend_place place) {
    const int index = box_index(mover->world->bounds, place);
    if (mover->world->has_terrain)
        return cell_cost(mover, place);
    if (overlay_marks(mover, index) & WEND_MARK_BLOCKED ||
        mover->costs[WEND_FLOOR] == WEND_IMPASSABLE)
        return WEND_IMPASSABLE;
    return fmin(mover->costs[WEND_FLOOR] + overlay_extra(mover, index), WEND_MAX_COST);
}

static int list_steps(const mover_model *mover, wend_place from, oracle_step *steps) {
    wend_neighbor offers[WEND_CALLBACK_MAX_STEPS];
    int count = 0;
    for (int i = offer_steps((void *)mover->world, from, offers); i-- > 0;) {
        const wend_neighbor *offer = &offers[i];
        double cost = offer->cost * mover->factors[offer->kind] * cost_at(mover, offer->place);
        if (fmax(offer->cost, fmax(mover->factors[offer->kind], cost_at(mover, offer->place))) <
            WEND_IMPASSABLE)
            steps[count++] = (oracle_step){.to = offer->place,
                                           .cost = cost,
                                           .way = model_way(mover->world, from, offer->place),
                                           .kind = offer->kind};
    }
    return count;
}

static void edit(model *world) {
    const wend_box box = cells_roll_box(world, 3);
    for (int i = 0; i < box_size(box); i++) {
        const int index = box_index(world->bounds, box_place(box, i));
        world->terrains[index] = cells_roll_terrain(world);
        world->salts[index] = (uint8_t)roll(&world->dice, 256);
    }
    // Steps lead into the box from two cells away.
    const wend_box sources = {place_plus(box.min, -2, -2, -1), place_plus(box.max, 2, 2, 1)};
    assert_status(wend_map_report_change(world->map, sources), WEND_OK);
}

static void roll_game(model *world) {
    static const int sizes[][3] = {{4, 3, 1}, {20, 20, 1}, {60, 4, 1}, {9, 8, 5}};
    cells_roll(world, PICK(&world->dice, sizes));
    world->has_terrain = chance(&world->dice, 70);
    world->has_heuristic = chance(&world->dice, 60);
    for (int i = 0; i < box_size(world->bounds); i++)
        world->salts[i] = (uint8_t)roll(&world->dice, 256);
}

static wend_map *create(model *world) {
    return wend_callback_map_create(
        &(wend_callback_options){.neighbors = offer_steps,
                                 .terrain = world->has_terrain ? terrain_at : NULL,
                                 .heuristic = world->has_heuristic ? estimate : NULL,
                                 .context = world,
                                 .frame = world->frame,
                                 .allocator = failing_allocator_allocator(world->book),
                                 .error = &world->error});
}

const model_type callback_type = {roll_game, create, NULL, edit, edit, NULL, cost_at, list_steps};
