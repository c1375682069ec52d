// All of the game's pathfinding calls are in this file.
#include "meadow.h"

#include <math.h>

const prop props[] = {{POND, 400, 300, 96, 0},  {POND, 480, 352, 62, 0}, {POND, 790, 130, 58, 0},
                      {BUSH, 230, 130, 34, 0},  {BUSH, 278, 104, 26, 0}, {BUSH, 640, 500, 38, 0},
                      {BUSH, 692, 468, 28, 0},  {BUSH, 160, 520, 30, 0}, {ROCK, 590, 160, 32, 0},
                      {ROCK, 330, 520, 26, 0},  {ROCK, 850, 400, 36, 0}, {FENCE, 708, 290, 200, 90},
                      {FENCE, 440, 90, 150, 20}};
const int prop_count = sizeof props / sizeof *props;

static bool add_prop(wend_map *map, const prop *p) {
    const wend_object object = {.shape = p->kind == FENCE ? WEND_RECTANGLE : WEND_CIRCLE,
                                .position = {p->x, p->y, 0},
                                .radius = p->size,
                                .size = {p->size, 8, 0},
                                .angle = p->angle,
                                .solid = p->kind == ROCK || p->kind == FENCE,
                                .cost = p->kind == POND ? 6 : 2};
    return wend_object_add(map, &object, NULL) == WEND_OK;
}

bool meadow_open(meadow *m) {
    *m = (meadow){.scent_goal = {-1, -1, 0}, .selected[HERO] = true};
    m->map = wend_grid_create(COLUMNS, ROWS, &(wend_grid_options){.frame.cell_size.x = TILE});
    if (!m->map)
        return false;
    m->band = wend_crowd_create(m->map, &(wend_crowd_options){.mode = WEND_CROWD_TILES});
    m->swarm = wend_crowd_create(m->map, &(wend_crowd_options){.mode = WEND_CROWD_SWARM});
    m->scent = wend_field_create(m->map, NULL);
    bool good = m->band && m->swarm && m->scent;
    for (int i = 0; good && i < prop_count; i++)
        good = add_prop(m->map, &props[i]);
    for (int i = 0; good && i < WALKERS; i++) {
        const wend_place place =
            i == HERO ? wend_xy(7, 12) : wend_xy(2 + (i - 1) % 3, 9 + (i - 1) / 3 * 2);
        const wend_unit_options options = {.speed = 5 * TILE, .nearest = true};
        good = wend_unit_add(m->band, place, &options, &m->walkers[i]) == WEND_OK;
    }
    meadow_update(m, 0);
    for (int i = 0; good && i < MIDGES; i++) {
        wend_id midge;
        const wend_unit_options options = {.speed = TILE * (1 + 2.0 * i / MIDGES),
                                           .tag = (uint64_t)i};
        good = wend_unit_add(m->swarm, wend_xy(38 + i % 2, i / 2 % ROWS), &options, &midge) ==
                   WEND_OK &&
               wend_unit_flow(m->swarm, midge, m->scent) == WEND_OK;
    }
    return good;
}

void meadow_close(meadow *m) {
    wend_crowd_destroy(m->band);
    wend_crowd_destroy(m->swarm);
    wend_field_destroy(m->scent);
    wend_map_destroy(m->map);
}

wend_pose meadow_pose(const meadow *m, int walker) {
    wend_pose pose = {0};
    wend_unit_pose(m->band, m->walkers[walker], &pose);
    return pose;
}

bool meadow_select(meadow *m, wend_vec a, wend_vec b) {
    bool inside[WALKERS];
    bool any = false;
    for (int i = 0; i < WALKERS; i++) {
        const wend_vec at = meadow_pose(m, i).position;
        inside[i] = fabs(2 * at.x - a.x - b.x) < fabs(a.x - b.x) + TILE &&
                    fabs(2 * at.y - a.y - b.y) < fabs(a.y - b.y) + TILE;
        any |= inside[i];
    }
    for (int i = 0; any && i < WALKERS; i++)
        m->selected[i] = inside[i];
    return any;
}

void meadow_order(meadow *m, wend_vec position) {
    wend_place goal;
    wend_map_from_world(m->map, position, &goal);
    for (int i = 0; i < WALKERS; i++)
        if (m->selected[i])
            wend_unit_go(m->band, m->walkers[i], goal);
}

void meadow_update(meadow *m, double seconds) {
    wend_crowd_update(m->band, seconds);
    const wend_place hero = meadow_pose(m, HERO).place;
    if (hero.x != m->scent_goal.x || hero.y != m->scent_goal.y) {
        m->scent_goal = hero;
        wend_field_flow(m->scent, &hero, NULL, 1, NULL);
    }
    wend_crowd_update(m->swarm, seconds);
}

void meadow_draw_debug(const meadow *m, const wend_canvas *canvas) {
    wend_draw_map(wend_map_default_mover(m->map), canvas);
    wend_draw_field(m->scent, canvas);
    wend_draw_crowd(m->swarm, canvas);
    wend_draw_crowd(m->band, canvas);
}
