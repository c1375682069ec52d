#include "support/failing_game.h"

#include <stdlib.h>

static bool can_answer(failing_game *g, wend_place place) {
    g->has_failed |= --g->calls_left == 0 || (g->unloaded_row && place.y >= g->unloaded_row);
    g->answers_made_up += g->has_failed;
    return !g->has_failed;
}

wend_terrain true_terrain(const failing_game *g, wend_place place) {
    const bool is_inside =
        place.x >= 0 && place.x < GAME_SIDE && place.y >= 0 && place.y < GAME_SIDE;
    return is_inside ? g->cells[place.y][place.x] : WEND_WALL;
}

static wend_terrain terrain(void *context, wend_place place) {
    failing_game *g = context;
    return can_answer(g, place) ? true_terrain(g, place) : g->made_up;
}

static int32_t neighbors(void *context, wend_place place, wend_neighbor *steps) {
    for (int i = 0; i < 4; i++) {
        steps[i].place = wend_xy(place.x + (i == 0) - (i == 1), place.y + (i == 2) - (i == 3));
        steps[i].cost = 1;
    }
    return can_answer(context, place) ? 4 : -1;
}

static double heuristic(void *context, wend_place from, wend_place to) {
    return can_answer(context, from) ? abs(to.x - from.x) + abs(to.y - from.y) : 0;
}

static bool has_failed(void *context) {
    return ((const failing_game *)context)->has_failed;
}

bool catch_failure(failing_game *g) {
    const bool failed = g->has_failed;
    g->has_failed = false;
    return failed;
}

void begin_game(failing_game *g, rng *dice) {
    *g = (failing_game){.made_up = WEND_WALL};
    for (int y = 0; y < GAME_SIDE; y++)
        for (int x = 0; x < GAME_SIDE; x++)
            g->cells[y][x] = x % 4 == 2 && y % 4 == 2 ? WEND_WALL : chance(dice, 25) ? GAME_MUD : 0;
    g->map = wend_callback_map_create(&(wend_callback_options){.neighbors = neighbors,
                                                               .terrain = terrain,
                                                               .heuristic = heuristic,
                                                               .has_failed = has_failed,
                                                               .context = g});
    assert_ok(wend_mover_set_terrain_cost(wend_map_mover(g->map, 0), GAME_MUD, GAME_MUD_COST));
    g->search = wend_search_create(g->map, NULL);
    for (int i = 0; i < GAME_TRIPS; i++) {
        wend_request *trip = &g->trips[i];
        wend_path path;
        *trip = (wend_request){.start = wend_xy(0, 2 * i + 2),
                               .goal = wend_xy(GAME_SIDE - 1, 2 * i + 2),
                               .tag = (uint64_t)i};
        assert_status(wend_find(g->search, trip->start, trip->goal, NULL, &path), WEND_FOUND);
        g->costs[i] = path.cost;
    }
}

void end_game(failing_game *g) {
    wend_search_destroy(g->search);
    wend_map_destroy(g->map);
}
