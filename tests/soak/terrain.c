// The maps of made-up scenes: open country, rooms, or a warehouse; with mud, a road and a pit.
#include "soak/scene.h"

enum { MUD = 2, ROAD = 3 };

static wend_box box_at(int x, int y, int width, int height) {
    return (wend_box){{x, y, 0}, {x + width - 1, y + height - 1, 0}};
}

static bool is_clear_box(const scene *s, wend_box box) {
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int x = box.min.x; x <= box.max.x; x++)
            if (!wend_map_contains(s->map, wend_xy(x, y)) || box_holds(s->pit, wend_xy(x, y)) ||
                wend_map_terrain(s->map, wend_xy(x, y)) == WEND_WALL)
                return false;
    return true;
}

bool scene_is_clear(const scene *s, wend_place corner, int size) {
    return is_clear_box(s, box_at(corner.x, corner.y, size, size));
}

static wend_box grown(wend_box box, int margin) {
    return (wend_box){{box.min.x - margin, box.min.y - margin, 0},
                      {box.max.x + margin, box.max.y + margin, 0}};
}

/// Finds a box that any unit can walk around.
static bool roll_island(scene *s, int most_side, wend_box *box) {
    const int width = 1 + roll(&s->dice, most_side);
    const int height = 1 + roll(&s->dice, most_side);
    const int x = roll(&s->dice, s->width);
    *box = box_at(x, roll(&s->dice, s->height), width, height);
    return is_clear_box(s, grown(*box, s->gap + 1));
}

static void make_rooms(scene *s) {
    const int pitch = 4 * s->gap + 5 + roll(&s->dice, 8);
    for (int y = 0; y + pitch / 2 < s->height; y += pitch) {
        for (int x = 0; x + pitch / 2 < s->width; x += pitch) {
            const int door = s->gap + roll(&s->dice, 2);
            if (x > 0) {
                wend_map_fill_terrain(s->map, box_at(x, y, 1, pitch), WEND_WALL);
                wend_map_fill_terrain(
                    s->map, box_at(x, y + 1 + roll(&s->dice, pitch / 2 - s->gap), 1, door),
                    WEND_FLOOR);
            }
            if (y > 0) {
                wend_map_fill_terrain(s->map, box_at(x, y, pitch, 1), WEND_WALL);
                wend_map_fill_terrain(
                    s->map, box_at(x + 1 + roll(&s->dice, pitch / 2 - s->gap), y, door, 1),
                    WEND_FLOOR);
            }
        }
    }
}

static void make_warehouse(scene *s) {
    const int length = 3 + roll(&s->dice, 7);
    const int hall = 2 * s->gap + 3;
    for (int y = s->gap + 1; y + 2 + s->gap < s->height; y += 2 + s->gap)
        for (int x = hall; x + length + hall <= s->width; x += length + s->gap)
            wend_map_fill_terrain(s->map, box_at(x, y, length, 2), WEND_WALL);
}

static void paint(scene *s, wend_box box, wend_terrain terrain) {
    for (int y = box.min.y; y <= box.max.y; y++)
        for (int x = box.min.x; x <= box.max.x; x++)
            if (scene_is_clear(s, wend_xy(x, y), 1))
                wend_map_set_terrain(s->map, wend_xy(x, y), terrain);
}

static void dig_pit(scene *s) {
    wend_box pit;
    for (int tries = 0; !roll_island(s, 5, &pit); tries++)
        if (tries == 20)
            return;
    s->pit = pit;
    for (int x = pit.min.x; x <= pit.max.x; x++) {
        wend_grid_set_side(s->map, wend_xy(x, pit.min.y), WEND_NORTH, WEND_SIDE_NO_EXIT);
        wend_grid_set_side(s->map, wend_xy(x, pit.max.y), WEND_SOUTH, WEND_SIDE_NO_EXIT);
    }
    for (int y = pit.min.y; y <= pit.max.y; y++) {
        wend_grid_set_side(s->map, wend_xy(pit.min.x, y), WEND_WEST, WEND_SIDE_NO_EXIT);
        wend_grid_set_side(s->map, wend_xy(pit.max.x, y), WEND_EAST, WEND_SIDE_NO_EXIT);
    }
}

void scene_make_map(scene *s) {
    static const double cells[] = {1, 1, 0.25, 32};
    const int kind = roll(&s->dice, 4);
    wend_box box;
    s->cell = PICK(&s->dice, cells);
    s->gap = 1 + roll(&s->dice, MAX_SIZE);
    s->width = 24 + roll(&s->dice, 20) + 6 * s->gap;
    s->height = 16 + roll(&s->dice, 16) + 4 * s->gap;
    s->pit = box_at(0, 0, 0, 0);
    s->map =
        wend_grid_create(s->width, s->height, &(wend_grid_options){.frame.cell_size.x = s->cell});
    assert_non_null(s->map);
    if (kind == 0)
        make_rooms(s);
    if (kind == 1)
        make_warehouse(s);
    if (chance(&s->dice, 25))
        dig_pit(s);
    for (int rocks = kind >= 2 ? roll(&s->dice, 60) : 0; rocks > 0; rocks--)
        if (roll_island(s, 8, &box))
            wend_map_fill_terrain(s->map, box, WEND_WALL);
    for (int patches = roll(&s->dice, 2) * roll(&s->dice, 6); patches > 0; patches--) {
        roll_island(s, 10, &box);
        paint(s, box, MUD);
    }
    if (chance(&s->dice, 25))
        paint(s, box_at(0, roll(&s->dice, s->height), s->width, 1 + roll(&s->dice, 3)), ROAD);
    for (int size = 1; size <= MAX_SIZE; size++) {
        s->movers[size - 1] = size == 1 ? wend_map_default_mover(s->map)
                                        : wend_mover_create(s->map, &(wend_rules){.size = size});
        wend_mover_set_terrain_cost(s->movers[size - 1], MUD, 2);
        wend_mover_set_terrain_cost(s->movers[size - 1], ROAD, 0.7);
    }
}

/// A building may come down on units, but not on a goal or beside a tower.
static bool spares_units(const scene *s, wend_box box) {
    for (const scene_unit *unit = s->units; unit < s->units + s->count; unit++)
        if (box_holds(grown(box, unit->role == ROLE_TOWER ? s->gap + 2 : unit->size), unit->goal))
            return false;
    return true;
}

void scene_edit(scene *s) {
    wend_box box;
    if (s->building_count == MAX_BUILDINGS || (s->building_count > 0 && chance(&s->dice, 30))) {
        const int gone = roll(&s->dice, s->building_count);
        wend_map_fill_terrain(s->map, s->buildings[gone], WEND_FLOOR);
        s->buildings[gone] = s->buildings[--s->building_count];
    } else if (roll_island(s, 4, &box) && spares_units(s, box)) {
        wend_map_fill_terrain(s->map, box, WEND_WALL);
        s->buildings[s->building_count++] = box;
    }
    for (int i = 0; i < s->squad_count; i++)
        if (s->squads[i].field)
            wend_field_update(s->squads[i].field);
}
