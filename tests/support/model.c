// What every type of world has: movers, links, and runs of edits.
#include "support/model_parts.h"

#include <stdio.h>
#include <stdlib.h>

static int unfinished_seed = -1;

static void name_unfinished_seed(void) {
    if (unfinished_seed >= 0)
        fprintf(stderr, "The last failure was in the world of seed %d.\n", unfinished_seed);
}

double seed_share(void) {
    const char *factor = getenv("WEND_SEEDS");
    return factor ? strtod(factor, NULL) : 1;
}

bool try_seed(int seed, int count) {
    static bool registered;
    registered = registered || atexit(name_unfinished_seed) == 0;
    if (seed == 0)
        name_unfinished_seed();
    unfinished_seed = seed < count * seed_share() ? seed : -1;
    return unfinished_seed >= 0;
}

static const model_type *type_of(const model *world) {
    static const model_type *const types[] = {&grid_type, &grid_type, &volume_type, &graph_type,
                                              &callback_type};
    return types[world->type];
}

static uint64_t checksum_of(const wend_map *map) {
    static uint8_t bytes[1 << 18];
    size_t size;
    uint64_t checksum = 0;
    if (wend_map_save(map, NULL, bytes, sizeof bytes, &size) == WEND_OK)
        memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    return checksum;
}

digest model_digest(const model *world) {
    const int ahead = world->book ? world->book->fail_at - world->book->calls : 0;
    return (digest){wend_map_revision(world->map),
                    ahead > 0 && ahead < 12 ? checksum_of(world->map) : 0};
}

void model_check_unharmed(const model *world, digest before) {
    assert_mentions(wend_map_error(world->map), "no memory");
    assert_int_equal(wend_map_revision(world->map), before.revision);
    assert_true(before.checksum == 0 || checksum_of(world->map) == before.checksum);
    if (world->edit_depth == 0)
        model_check(world);
}

double model_cell_cost(const mover_model *mover, wend_place place) {
    return type_of(mover->world)->cost(mover, place);
}

static bool is_open(const void *mover, wend_place place) {
    return model_cell_cost(mover, place) != WEND_IMPASSABLE;
}

void model_look(mover_model *seen, const mover_model *mover, const overlay_model *overlay) {
    *seen = *mover;
    seen->oracle.model = seen;
    seen->overlay = overlay;
}

wend_marks model_marks(const mover_model *mover, wend_place place) {
    const wend_box body = model_body(mover, place);
    wend_marks marks = 0;
    FOR_EACH_PLACE (cell, body) {
        const wend_place at = model_wrap(mover->world, cell);
        if (mover->world->type == WEND_MAP_GRAPH || box_holds(mover->world->bounds, at))
            marks |= overlay_marks(mover, model_index(mover->world, at));
    }
    return marks;
}

double model_gap(const mover_model *mover, wend_place place, wend_place goal, wend_place *eye) {
    const wend_box body = model_body(mover, place);
    double least = NAN;
    FOR_EACH_PLACE (cell, body) {
        const double gap = model_distance(mover->world, model_wrap(mover->world, cell), goal);
        *eye = gap >= least ? *eye : model_wrap(mover->world, cell);
        least = fmin(least, gap);
    }
    return least;
}

static int list_steps(const void *context, wend_place from, oracle_step *steps) {
    const mover_model *mover = context;
    const model *world = mover->world;
    int count = 0;
    if (mover->start && !same_place(from, *mover->start) &&
        model_marks(mover, from) & WEND_MARK_ENDS_MOVE)
        return 0;
    if (mover->move_count > 0)
        count = pattern_steps(mover, from, steps);
    else if (type_of(world)->steps)
        count = type_of(world)->steps(mover, from, steps);
    const int here = model_index(world, from);
    for (const link_model *link = world->links; link < world->links + world->link_count; link++) {
        if (link->from != here && (link->to != here || link->one_way))
            continue;
        wend_place to = model_place(world, link->from == here ? link->to : link->from);
        const double extra = world->type == WEND_MAP_GRAPH ? overlay_extra(mover, to.x) : 0;
        if (link->width && link->width < mover->rules.size)
            continue;
        if (link->enabled && mover->factors[link->kind] != WEND_IMPASSABLE && is_open(mover, to))
            steps[count++] = (oracle_step){.to = to,
                                           .cost = link->cost * mover->factors[link->kind] + extra,
                                           .way = model_way(world, from, to),
                                           .id = link->id,
                                           .kind = link->kind,
                                           .is_link = !link->is_edge};
    }
    return count;
}

wend_place model_roll_place(model *world, const mover_model *mover) {
    wend_place place;
    int tries = chance(&world->dice, 90) ? 30 : 1;
    do
        place = model_place(world, roll(&world->dice, box_size(world->bounds)));
    while (--tries > 0 && !is_open(mover, place));
    return place;
}

void model_check(const model *world) {
    for (const mover_model *mover = world->movers; mover < world->movers + MODEL_MOVERS; mover++) {
        for (int i = 0; i < box_size(world->bounds); i++)
            assert_cost(wend_mover_cell_cost(mover->mover, model_place(world, i)),
                        model_cell_cost(mover, model_place(world, i)));
        oracle_check_mover(&mover->oracle, mover->mover);
    }
}

// Links -------------------------------------------------------------------------------------------

/// Returns the cost to ask for, and sets what the link then costs.
static double roll_link_cost(model *world, link_model *link) {
    static const double wild[] = {0, 0, 1e-6, 0.001, 0.3, 1, 1, 2, 40, 5000, 1e6, 1e9};
    static const double tame[] = {0, 0, 0.001, 0.5, 1, 2, 5, 30};
    const wend_place from = model_place(world, link->from);
    const wend_place to = model_place(world, link->to);
    // A copy of the world must be given the same cost to the last bit.
    const double length = wend_map_distance(world->map, from, to, WEND_METRIC_EUCLIDEAN);
    link->cost = isnan(model_distance(world, from, to)) ? 1 : length;
    assert_cost(fmax(length, -1), fmax(model_distance(world, from, to), -1));
    if (chance(&world->dice, link->is_edge ? 40 : 15))
        return WEND_BY_LENGTH;
    if (world->wild_costs)
        link->cost = PICK(&world->dice, wild);
    else if (link->is_edge)
        link->cost *= roll_real(&world->dice, chance(&world->dice, 5) ? 0.2 : 1, 2);
    else
        link->cost = PICK(&world->dice, tame);
    return link->cost;
}

static void give_link(model *world, link_model *link, double cost) {
    const wend_link_options options = {
        .one_way = link->one_way, .kind = link->kind, .width = link->width};
    MUST(world, (link->is_edge ? wend_graph_add_edge : wend_link_add)(
                    world->map, model_place(world, link->from), model_place(world, link->to), cost,
                    &options, &link->id));
}

void model_roll_link(model *world, int from, int to, bool is_edge) {
    link_model link = {.from = from, .to = to, .enabled = true, .is_edge = is_edge};
    if (world->link_count == MODEL_LINKS ||
        !wend_map_contains(world->map, model_place(world, from)) ||
        !wend_map_contains(world->map, model_place(world, to)))
        return;
    link.kind = (wend_kind)roll(&world->dice, MODEL_KINDS);
    link.one_way = chance(&world->dice, 30);
    if (world->features & WITH_SIZES && chance(&world->dice, 30))
        link.width = (uint8_t)(1 + roll(&world->dice, 3));
    give_link(world, &link, roll_link_cost(world, &link));
    world->links[world->link_count++] = link;
}

/// Some start where another ends, as in a chain of teleporters.
static void add_link(model *world) {
    int from = model_index(world, model_roll_place(world, &world->movers[0]));
    int to = model_index(world, model_roll_place(world, &world->movers[1]));
    if (world->features & AS_IN_A_GAME && chance(&world->dice, 50)) {
        const int near =
            from + roll(&world->dice, 6) + roll(&world->dice, 4) * box_sides(world->bounds).x;
        to = near < box_size(world->bounds) ? near : to;
    }
    if (world->link_count > 0 && chance(&world->dice, 25))
        from = world->links[roll(&world->dice, world->link_count)].to;
    model_roll_link(world, from, to, false);
}

void model_edit_link(model *world) {
    if (world->link_count == 0)
        return;
    link_model *link = &world->links[roll(&world->dice, world->link_count)];
    int choice = roll(&world->dice, 3);
    if (choice == 0) {
        assert_status(wend_link_remove(world->map, link->id), WEND_OK);
        assert_status(wend_link_set_enabled(world->map, link->id, true), WEND_ERROR_NOT_FOUND);
        *link = world->links[--world->link_count];
    } else if (choice == 1) {
        link->enabled = !link->enabled;
        assert_status(wend_link_set_enabled(world->map, link->id, link->enabled), WEND_OK);
    } else {
        assert_status(wend_link_set_cost(world->map, link->id, roll_link_cost(world, link)),
                      WEND_OK);
    }
}

// Movers ------------------------------------------------------------------------------------------

static double roll_cost(rng *dice) {
    static const double costs[] = {1, 1.001, 2, 3, 9, 0.25, 0.001, 1000, 10000, WEND_IMPASSABLE};
    return PICK(dice, costs);
}

static double roll_factor(rng *dice) {
    static const double factors[] = {1, 1, 0.5, 3, 0.001, 10000, WEND_IMPASSABLE, WEND_IMPASSABLE};
    return PICK(dice, factors);
}

static wend_rules roll_rules(model *world) {
    static const int sizes[] = {1, 2, 2, 2, 2, 3, 3, 5};
    wend_rules rules = {0};
    if (type_of(world)->roll_rules)
        rules = type_of(world)->roll_rules(world);
    if (world->features & WITH_SIZES)
        rules.size = PICK(&world->dice, sizes);
    steps_roll_rules(world, &rules);
    return rules;
}

static void roll_mover(model *world, mover_model *mover) {
    rng *dice = &world->dice;
    *mover = (mover_model){.costs = {1, WEND_IMPASSABLE},
                           .footings = {[WEND_WATER] = WEND_FOOTING_LIQUID,
                                        [WEND_SLIME] = WEND_FOOTING_LIQUID,
                                        [WEND_LAVA] = WEND_FOOTING_LIQUID,
                                        [WEND_LADDER] = WEND_FOOTING_LADDER}};
    mover->rules = roll_rules(world);
    for (int terrain = 2; terrain < MODEL_TERRAINS; terrain++)
        mover->costs[terrain] = roll_cost(dice);
    for (int terrain = 2; world->features & AS_IN_A_GAME && terrain < MODEL_TERRAINS; terrain++)
        if (chance(dice, 70))
            mover->costs[terrain] = (double[]){0.5, 1.2, 3, 8}[terrain - 2];
    if (chance(dice, 10))
        mover->costs[WEND_FLOOR] = roll_cost(dice);
    bool prices = chance(dice, 40);
    for (int kind = 0; kind < MODEL_KINDS; kind++)
        mover->factors[kind] = prices ? roll_factor(dice) : 1;
    if (world->features & WITH_PATTERNS)
        pattern_roll(world, mover);
    steps_roll_transitions(world, mover);
}

static void expect_regions(mover_model *mover) {
    const model *world = mover->world;
    mover->oracle.no_regions = world->book ? WEND_ERROR_MEMORY : 0;
    if (world->type == WEND_MAP_CALLBACK || (world->type == WEND_MAP_VOLUME && mover->move_count))
        mover->oracle.no_regions = WEND_ERROR_UNSUPPORTED;
}

static void give_mover(model *world, mover_model *mover) {
    mover->mover = wend_map_default_mover(world->map);
    if (mover != world->movers)
        MUST(world,
             (mover->mover = wend_mover_create(world->map, NULL)) ? WEND_OK : WEND_ERROR_MEMORY);
    MUST(world, wend_mover_set_rules(mover->mover, &mover->rules));
    for (int i = 0; i < MODEL_TERRAINS; i++) {
        MUST(world, wend_mover_set_terrain_cost(mover->mover, (wend_terrain)i, mover->costs[i]));
        if (world->type == WEND_MAP_VOLUME)
            MUST(world, wend_mover_set_footing(mover->mover, (wend_terrain)i, mover->footings[i]));
    }
    for (int kind = 0; kind < MODEL_KINDS; kind++)
        MUST(world, wend_mover_set_kind_cost(mover->mover, (wend_kind)kind, mover->factors[kind]));
    if (mover->move_count > 0)
        pattern_give(world, mover);
    steps_give_transitions(world, mover);
    mover->world = world;
    mover->oracle =
        (oracle){.bounds = world->bounds,
                 .model = mover,
                 .is_open = is_open,
                 .steps = list_steps,
                 .generations = world->type == WEND_MAP_GRAPH ? world->generations : NULL};
    expect_regions(mover);
}

static void edit_mover(model *world, mover_model *mover) {
    rng *dice = &world->dice;
    const int choice = roll(dice, 5);
    const wend_terrain terrain = (wend_terrain)(2 + roll(dice, MODEL_TERRAINS - 2));
    if (choice == 0) {
        const wend_rules rules = roll_rules(world);
        MUST(world, wend_mover_set_rules(mover->mover, &rules));
        mover->rules = rules;
    } else if (choice == 1 && world->features & WITH_PATTERNS) {
        mover_model changed = *mover;
        pattern_roll(world, &changed);
        pattern_give(world, &changed);
        *mover = changed;
        expect_regions(mover);
    } else if (choice == 2 && world->type == WEND_MAP_VOLUME) {
        mover->footings[terrain] = roll(dice, 3);
        assert_status(wend_mover_set_footing(mover->mover, terrain, mover->footings[terrain]),
                      WEND_OK);
    } else if (choice == 3 || world->type == WEND_MAP_GRAPH) {
        wend_kind kind = (wend_kind)roll(dice, MODEL_KINDS);
        mover->factors[kind] = roll_factor(dice);
        assert_status(wend_mover_set_kind_cost(mover->mover, kind, mover->factors[kind]), WEND_OK);
    } else {
        mover->costs[terrain] = roll_cost(dice);
        assert_status(wend_mover_set_terrain_cost(mover->mover, terrain, mover->costs[terrain]),
                      WEND_OK);
    }
}

// The whole world ---------------------------------------------------------------------------------

void model_flip(model *world) {
    type_of(world)->flip(world);
}

static void clear(model *world) {
    wend_map_clear(world->map);
    world->link_count = world->object_count = 0;
    if (world->type == WEND_MAP_CALLBACK)
        return;
    memset(world->terrains, 0, sizeof world->terrains);
    memset(world->extras, 0, sizeof world->extras);
    memset(world->heights, 0, sizeof world->heights);
    memset(world->shut_exits, 0, sizeof world->shut_exits);
    memset(world->generations, -1, sizeof world->generations);
}

static void edit_once(model *world) {
    rng *dice = &world->dice;
    if (roll(dice, 400) == 0)
        clear(world);
    else if (chance(dice, 10))
        edit_mover(world, &PICK(dice, world->movers));
    else if (world->features & WITH_LINKS && chance(dice, 30))
        (chance(dice, 35) ? add_link : model_edit_link)(world);
    else
        type_of(world)->edit(world);
}

static void begin_edit(model *world) {
    wend_map_begin_edit(world->map);
    world->edit_depth++;
}

static void end_edit(model *world) {
    assert_status(wend_map_end_edit(world->map), WEND_OK);
    world->edit_depth--;
}

void model_edit(model *world) {
    rng *dice = &world->dice;
    if (chance(dice, 85)) {
        edit_once(world);
        return;
    }
    begin_edit(world);
    for (int i = chance(dice, 25) ? roll(dice, 200) : 0; i > 0; i--)
        model_flip(world);
    for (int i = roll(dice, 8); i > 0; i--)
        edit_once(world);
    end_edit(world);
}

/// Gives the model's contents to a new map.
static void build(model *world) {
    INSIST(world->book, !(world->map = type_of(world)->create(world)),
           check_starved(&world->error));
    assert_int_equal(wend_map_type_of(world->map), world->type);
    begin_edit(world);
    if (type_of(world)->furnish)
        type_of(world)->furnish(world);
    for (link_model *link = world->links + world->link_count; link > world->links;) {
        link--;
        give_link(world, link, link->cost);
        MUST(world, wend_link_set_enabled(world->map, link->id, link->enabled));
    }
    for (int i = 0; i < MODEL_MOVERS; i++)
        give_mover(world, &world->movers[i]);
    end_edit(world);
}

model *model_create_within(int seed, wend_map_type type, unsigned features, failing_allocator *book,
                           int most) {
    static const unsigned possible[] = {WITH_ALL & ~WITH_WALKERS,
                                        WITH_ALL & ~(WITH_WALKERS | WITH_PATTERNS | WITH_SIZES),
                                        WITH_LINKS | WITH_PATTERNS | WITH_WALKERS | WITH_SIZES,
                                        WITH_LINKS | WITH_SIZES, WITH_LINKS};
    static const int link_counts[] = {0, 1, 3, 8, 12, 40};
    model *world = test_calloc(1, sizeof *world);
    rng *dice = &world->dice;
    dice->state = (uint64_t)seed;
    world->type = type;
    world->features = features & (possible[type] | AS_IN_A_GAME);
    world->step_dice.state = ~(uint64_t)seed;
    if (type <= WEND_MAP_VOLUME &&
        (features & WITH_STEP_RULES ||
         (world->features & (WITH_SIDES | WITH_WALKERS) && chance(&world->step_dice, 33))))
        world->features |= WITH_STEP_RULES;
    world->book = book;
    world->wild_costs = chance(dice, 25);
    type_of(world)->roll(world);
    if (box_size(world->bounds) > most) {
        test_free(world);
        return NULL;
    }
    for (int i = 0; i < MODEL_MOVERS; i++)
        roll_mover(world, &world->movers[i]);
    build(world);
    for (int i = type == WEND_MAP_GRAPH ? roll(dice, 600) : 0; i > 0; i--)
        type_of(world)->edit(world);
    for (int i = world->features & WITH_LINKS ? PICK(dice, link_counts) : 0; i > 0; i--)
        add_link(world);
    return world;
}

model *model_create(int seed, wend_map_type type, unsigned features, failing_allocator *book) {
    return model_create_within(seed, type, features, book, MODEL_CELLS);
}

static model *create_any_within(int seed, failing_allocator *book, int most) {
    static const wend_map_type types[] = {WEND_MAP_GRID,    WEND_MAP_GRID,   WEND_MAP_HEX,
                                          WEND_MAP_VOLUME,  WEND_MAP_VOLUME, WEND_MAP_GRAPH,
                                          WEND_MAP_CALLBACK};
    rng dice = {.state = ~(uint64_t)seed};
    return model_create_within(seed, types[seed % COUNT_OF(types)],
                               (unsigned)roll(&dice, WITH_ALL + 1), book, most);
}

model *model_create_any(int seed, failing_allocator *book) {
    return create_any_within(seed, book, MODEL_CELLS);
}

model *model_create_small(int seed, int most, failing_allocator *book) {
    model *world = NULL;
    // The stride keeps the type of world. One in eight is plain, for the sake of jump search.
    for (; !world; seed += 7 * 8 * 10007)
        world = seed % 8 ? create_any_within(seed, book, most)
                         : model_create_within(seed, WEND_MAP_GRID, seed % 3 ? 0 : WITH_SIZES, book,
                                               most);
    return world;
}

model *model_copy(const model *world) {
    model *copy = test_malloc(sizeof *copy);
    *copy = *world;
    // Which lines of hexes are shifted depends on their own numbers.
    const int32_t kept = world->type == WEND_MAP_HEX;
    const wend_place sides = box_sides(world->bounds);
    copy->bounds.min = wend_xy(world->bounds.min.x & kept, world->bounds.min.y & kept);
    copy->bounds.max = place_plus(copy->bounds.min, sides.x - 1, sides.y - 1, sides.z - 1);
    build(copy);
    return copy;
}

wend_map *model_exchange(model *world, wend_map *map) {
    wend_map *old = world->map;
    world->map = map;
    for (int i = 0; i < MODEL_MOVERS; i++)
        world->movers[i].mover = wend_map_mover(map, i);
    return old;
}

void model_destroy(model *world) {
    wend_map_destroy(world->map);
    test_free(world);
}
