// A turn of a tactics game: show what a team sees and where a unit can go, move it, and find a
// place to shoot from.
#include <stdio.h>
#include <wend/wend.h>

enum { WIDTH = 11, HEIGHT = 6 };
enum { FOREST = 2, WATER };

static const char *const ground[HEIGHT] = {
    "..f..~.....", "..f..~..#..", ".....~..#..", ".#f..~.....", ".#.........", ".....~.....",
};

typedef struct unit {
    const char *name;
    bool is_enemy;
    wend_place at;
    double moves, reach;
} unit;

enum { ARCHER, KNIGHT, ORC, SHAMAN, UNIT_COUNT };

typedef struct battle {
    wend_map *map;
    wend_mover *arrows;
    wend_search *search;
    wend_overlay *others;
    wend_field *range;
    wend_fov *view;
    unit units[UNIT_COUNT];
} battle;

/// Forest slows walking and blocks arrows. Water blocks only walking. A hill costs 1 more to climb.
static void set_up(battle *game) {
    game->map = wend_grid_create(WIDTH, HEIGHT,
                                 &(wend_grid_options){.rules = {.moves = 4, .climb_cost = 1}});
    wend_grid_fill_height(game->map, wend_rect(0, 0, 1, 0), 1);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            char tile = ground[y][x];
            wend_map_set_terrain(game->map, wend_xy(x, y),
                                 tile == '#'   ? WEND_WALL
                                 : tile == 'f' ? FOREST
                                 : tile == '~' ? WATER
                                               : WEND_FLOOR);
        }
    game->arrows = wend_mover_create(game->map, NULL);
    wend_mover_set_terrain_cost(game->arrows, FOREST, WEND_IMPASSABLE);
    wend_mover *feet = wend_map_default_mover(game->map);
    wend_mover_set_terrain_cost(feet, FOREST, 2);
    wend_mover_set_terrain_cost(feet, WATER, WEND_IMPASSABLE);

    game->search = wend_search_create(game->map, NULL);
    game->others = wend_overlay_create(game->map, NULL);
    game->range = wend_field_create(game->map, NULL);
    game->view = wend_fov_create(game->map, NULL);
}

/// Enemies block, and a step next to one ends the move. Allies can be passed but not stood on.
static void begin_turn(battle *game, const unit *active) {
    wend_overlay_clear(game->others);
    for (const unit *other = game->units; other < game->units + UNIT_COUNT; other++) {
        if (other->is_enemy == active->is_enemy)
            continue;
        wend_place zone[5];
        int count = wend_map_within(game->map, other->at, 1, WEND_METRIC_MANHATTAN, zone, 5);
        for (int i = 0; i < count; i++)
            wend_overlay_add(game->others, zone[i], WEND_MARK_ENDS_MOVE, 0);
    }
    for (const unit *other = game->units; other < game->units + UNIT_COUNT; other++)
        if (other != active)
            wend_overlay_add(
                game->others, other->at,
                other->is_enemy == active->is_enemy ? WEND_MARK_NO_STOP : WEND_MARK_BLOCKED, 0);
    wend_field_range(game->range, active->at, active->moves,
                     &(wend_field_query){.overlay = game->others});
}

/// Writes how many of the player's units see each cell.
static void lift_fog(const battle *game, uint8_t *seen) {
    wend_viewer eyes[2];
    for (int i = ARCHER; i <= KNIGHT; i++)
        eyes[i] = (wend_viewer){.place = game->units[i].at, .radius = 8, .mover = game->arrows};
    wend_fov_add(game->view, eyes, 2, seen);
}

static void show_range(const battle *game) {
    uint8_t seen[HEIGHT][WIDTH] = {{0}};
    double costs[HEIGHT][WIDTH];
    lift_fog(game, *seen);
    wend_field_copy_costs(game->range, wend_map_bounds(game->map), *costs);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int letter = costs[y][x] == WEND_IMPASSABLE ? ground[y][x] : '0' + (int)costs[y][x];
            for (const unit *any = game->units; any < game->units + UNIT_COUNT; any++)
                letter = any->at.x == x && any->at.y == y ? any->name[0] : letter;
            putchar(seen[y][x] || costs[y][x] != WEND_IMPASSABLE ? letter : '?');
        }
        putchar('\n');
    }
}

static void walk(unit *active, const wend_path *path) {
    printf("%s spends %g:", active->name, path->cost);
    for (int i = 0; i < path->count - 1; i++)
        printf(" %s", wend_direction_name(path->steps[i].direction4));
    putchar('\n');
    active->at = path->points[path->count - 1];
}

/// The range holds the path to each of its places already.
static void click(battle *game, unit *active, wend_place clicked) {
    wend_path path;
    if (wend_field_path(game->range, game->search, clicked, &(wend_query){.every_cell = true},
                        &path) == WEND_FOUND)
        walk(active, &path);
    else
        printf("%s cannot stop at %d,%d\n", active->name, clicked.x, clicked.y);
}

/// Moves only as far as needed to have the target in range and in sight.
static void attack(battle *game, unit *active, const unit *target) {
    const wend_query approach = {.overlay = game->others,
                                 .has_cost_limit = true,
                                 .cost_limit = active->moves,
                                 .within = active->reach,
                                 .sight = game->arrows,
                                 .every_cell = true};
    wend_path path;
    if (wend_find(game->search, active->at, target->at, &approach, &path) != WEND_FOUND) {
        printf("%s has no shot at %s this turn\n", active->name, target->name);
        return;
    }
    walk(active, &path);
    printf("%s shoots %s from %d,%d\n", active->name, target->name, active->at.x, active->at.y);
}

int main(void) {
    battle game = {.units = {
                       [ARCHER] = {"Archer", false, {0, 2, 0}, .moves = 5, .reach = 3.2},
                       [KNIGHT] = {"Knight", false, {1, 2, 0}, .moves = 4, .reach = 1},
                       [ORC] = {"Orc", true, {3, 4, 0}, .moves = 4, .reach = 1},
                       [SHAMAN] = {"Shaman", true, {9, 2, 0}, .moves = 3, .reach = 4},
                   }};
    unit *archer = &game.units[ARCHER], *knight = &game.units[KNIGHT];
    set_up(&game);

    begin_turn(&game, archer);
    show_range(&game);
    click(&game, archer, knight->at);
    attack(&game, archer, &game.units[SHAMAN]);
    attack(&game, archer, &game.units[ORC]);

    begin_turn(&game, knight);
    show_range(&game);
    click(&game, knight, wend_xy(3, 3));

    wend_fov_destroy(game.view);
    wend_field_destroy(game.range);
    wend_overlay_destroy(game.others);
    wend_search_destroy(game.search);
    wend_map_destroy(game.map);
    return 0;
}
