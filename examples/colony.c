// A day in a colony of two floors: its rooms, and a hauler who takes each crate to the nearest free
// shelf. The floors lie side by side on one grid, and a link is the stairs between them.
#include <stdio.h>
#include <wend/wend.h>

enum { WIDTH = 23, HEIGHT = 6 };
enum { DOOR = 2 };               // A terrain.
enum { STAIRS = 1 };             // A kind of link.
enum { SHELF = 1, STOCKED = 2 }; // Bits of a cell's user data.

static const char *const plan[HEIGHT] = {
    "###########"
    " "
    "###########",
    "#c..#....<#"
    " "
    "#S......#>#",
    "#...+.....#"
    " "
    "#.......+.#",
    "#####.###+#"
    " "
    "#S......###",
    "#c#...#..c#"
    " "
    "#....S..#S#",
    "###########"
    " "
    "###########",
};

typedef struct colony {
    wend_map *map;
    wend_mover *air; ///< Doors and stairs stop it, so its regions are the rooms.
    wend_search *search;
    wend_goal_set *crates;
    wend_place hauler;
} colony;

static void build(colony *c) {
    c->map = wend_grid_create(WIDTH, HEIGHT, &(wend_grid_options){.rules.moves = 4});
    c->search = wend_search_create(c->map, NULL);
    c->crates = wend_goal_set_create(c->map, NULL);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const wend_place cell = wend_xy(i % WIDTH, i / WIDTH);
        const char letter = plan[cell.y][cell.x];
        if (letter == '#' || letter == ' ' || letter == '+')
            wend_map_set_terrain(c->map, cell, letter == '+' ? DOOR : WEND_WALL);
        if (letter == 'S')
            wend_map_set_data(c->map, cell, SHELF);
        if (letter == 'c')
            wend_goal_set_add(c->crates, cell);
    }
    wend_link_add(c->map, wend_xy(9, 1), wend_xy(21, 1), 3, &(wend_link_options){.kind = STAIRS},
                  NULL);
    wend_mover_set_terrain_cost(wend_map_default_mover(c->map), DOOR, 2);
    c->air = wend_mover_create(c->map, &(wend_rules){.moves = 4});
    wend_mover_set_terrain_cost(c->air, DOOR, WEND_IMPASSABLE);
    wend_mover_set_kind_cost(c->air, STAIRS, WEND_IMPASSABLE);
}

static void describe_room(const colony *c, const char *name, wend_place cell) {
    wend_region_info room;
    if (wend_mover_region_info(c->air, cell, &room) == WEND_OK)
        printf("%s: %d cells, from %d,%d to %d,%d\n", name, (int)room.size, room.bounds.min.x,
               room.bounds.min.y, room.bounds.max.x, room.bounds.max.y);
}

/// A cupboard of one cell is no store room.
static bool is_in_store_room(void *context, wend_place shelf) {
    const colony *c = context;
    return wend_mover_region_places(c->air, shelf, NULL, 0) >= 6;
}

/// Returns false if there is no crate to fetch, or no shelf to put it on.
static bool haul(colony *c) {
    const wend_match free_shelf = {
        .data_mask = SHELF | STOCKED, .data = SHELF, .test = is_in_store_room, .context = c};
    wend_path path;
    if (wend_find_match(c->search, c->hauler, &(wend_match){.set = c->crates}, NULL, &path) !=
        WEND_FOUND)
        return false;
    const wend_place crate = path.goal;
    const double fetching = path.cost;
    if (wend_find_match(c->search, crate, &free_shelf, NULL, &path) != WEND_FOUND)
        return false;
    wend_goal_set_remove(c->crates, crate);
    wend_map_set_data(c->map, path.goal, SHELF | STOCKED);
    c->hauler = path.goal;
    printf("The crate at %d,%d goes to the shelf at %d,%d, for %g + %g\n", crate.x, crate.y,
           path.goal.x, path.goal.y, fetching, path.cost);
    return true;
}

static void work(colony *c) {
    while (haul(c))
        continue;
    printf("Crates out of reach: %d\n", wend_goal_set_size(c->crates));
}

int main(void) {
    colony c = {.hauler = {3, 2, 0}};
    build(&c);
    printf("There are %d rooms\n", wend_mover_region_count(c.air));
    describe_room(&c, "The hall", wend_xy(6, 2));
    describe_room(&c, "The store", wend_xy(15, 2));
    work(&c);

    puts("A wall is dug out");
    wend_map_set_terrain(c.map, wend_xy(2, 4), WEND_FLOOR);
    describe_room(&c, "The hall", wend_xy(6, 2));
    work(&c);

    wend_place stroll;
    if (wend_find_random(c.search, c.hauler, 7, &(wend_query){.mover = c.air}, &stroll) ==
        WEND_FOUND)
        printf("The hauler strolls %s the room\n",
               wend_mover_region_id(c.air, stroll) == wend_mover_region_id(c.air, c.hauler)
                   ? "within"
                   : "out of");

    wend_goal_set_destroy(c.crates);
    wend_search_destroy(c.search);
    wend_map_destroy(c.map);
    return 0;
}
