// Draws a small map with a path or a field on it: hexes staggered, and a volume layer by layer.
// A terminal gets arrows along a path, and colours unless NO_COLOR is set.
#include "drawing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COLUMNS = 120, MOST_ROWS = 64 };

/// On a canvas, FIRST_ARROW plus a direction stands for its arrow, which takes several bytes.
enum { FIRST_ARROW = 1 };
static const char *const arrows[WEND_NO_DIRECTION] = {"\u2191", "\u2197", "\u2192", "\u2198",
                                                      "\u2193", "\u2199", "\u2190", "\u2196"};

/// Among a terminal's 256. A background of 0 is the terminal's own.
enum { INK = 238, PATH_INK = 160, WALL = 239, START = 71, GOAL = 167, IN_FIELD = 152 };

typedef struct tint {
    uint8_t ink, background;
} tint;

typedef struct canvas {
    const wend_level *level;
    bool staggered; ///< Its diamond cells are laid out like hexes.
    wend_tiling tiling;
    wend_box bounds;
    int32_t width, height; ///< Of one layer, in letters.
    bool coloured;
    char rows[MOST_ROWS][MOST_COLUMNS];
    tint tints[MOST_ROWS][MOST_COLUMNS];
} canvas;

/// The level's own letter for a cell if it has a short one, or else a letter for its cost.
static char cell_letter(const cli_session *session, wend_place place) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    wend_terrain terrain = wend_map_terrain(session->map, place);
    const char *name = wend_level_terrain_name(session->level, terrain);
    double bare = wend_mover_terrain_cost(mover, terrain);
    // Air is impassable for a walker, but must not be drawn as a wall.
    double cost = session->type == WEND_MAP_VOLUME ? bare : wend_mover_cell_cost(mover, place);
    if (cost == WEND_IMPASSABLE)
        return '#';
    if (cost == 1)
        return '.';
    if (cost < bare + WEND_MIN_COST && name && name[0] > ' ' && !name[1] && !strchr("#*", name[0]))
        return name[0];
    return cost < 1 ? '-' : '+';
}

static char step_letter(const wend_step *step) {
    if (step->is_link)
        return 'L';
    if (step->direction8 != WEND_NO_DIRECTION)
        return (char)(FIRST_ARROW + step->direction8);
    return (char)(step->rise > 0 ? 'u' : step->rise < 0 ? 'd' : '*');
}

/// The direction of the next step from a cell of a flow field, or the last digit of a range's cost,
/// rounded up.
static char field_letter(const cli_session *session, const wend_field *field, wend_place place) {
    double cost = wend_field_cost(field, place);
    // A terrain's own digit would be mistaken for a cost.
    if (cost == WEND_IMPASSABLE)
        return cell_letter(session, place) == '#' ? '#' : '.';
    wend_place next;
    wend_step step;
    if (wend_field_next(field, place, &next, &step) != WEND_OK)
        return (char)('0' + (int)fmod(ceil(cost), 10));
    return step_letter(&step);
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

/// A checkerboard, which turns browner as the ground gets more expensive.
static uint8_t ground_colour(const cli_session *session, wend_place place) {
    const char letter = cell_letter(session, place);
    if (letter == '#' || letter == '.')
        return letter == '#' ? WALL : (place.x ^ place.y) & 1 ? 254 : 255;
    const wend_mover *mover = wend_map_default_mover(session->map);
    const double cost = session->type == WEND_MAP_VOLUME
                            ? wend_mover_terrain_cost(mover, wend_map_terrain(session->map, place))
                            : wend_mover_cell_cost(mover, place);
    return cost < 1 ? 195 : cost < 3.5 ? 223 : cost < 10 ? 180 : 137;
}

static bool shifts_columns(wend_tiling tiling) {
    return tiling == WEND_HEX_ODD_Q || tiling == WEND_HEX_EVEN_Q;
}

/// A hex takes two letters across, and two lines if columns are shifted, so that half of it is one.
/// A background of 0 leaves the cell's as it is.
static void put(canvas *on, wend_place place, char letter, tint colours) {
    // A staggered grid's north lies to the upper right.
    if (on->staggered && letter < FIRST_ARROW + WEND_NO_DIRECTION)
        letter = (char)(FIRST_ARROW + (letter - FIRST_ARROW + 1) % WEND_NO_DIRECTION);
    place = wend_level_to_cell(on->level, place);
    int32_t x = place.x - on->bounds.min.x;
    int32_t y = place.y - on->bounds.min.y;
    int32_t even = on->tiling == WEND_HEX_EVEN_R || on->tiling == WEND_HEX_EVEN_Q;
    if (shifts_columns(on->tiling))
        y = 2 * y + ((place.x & 1) ^ even);
    if (on->tiling != WEND_SQUARES)
        x = 2 * x + (shifts_columns(on->tiling) ? 0 : (place.y & 1) ^ even);
    y += (place.z - on->bounds.min.z) * on->height;
    on->rows[y][x] = letter;
    on->tints[y][x].ink = colours.ink;
    for (int32_t i = 0;
         colours.background && i < (on->tiling == WEND_SQUARES ? 1 : 2) && x + i < on->width; i++)
        on->tints[y][x + i].background = colours.background;
}

static void print_letter(char letter) {
    if (letter >= FIRST_ARROW && letter < FIRST_ARROW + WEND_NO_DIRECTION)
        fputs(arrows[letter - FIRST_ARROW], stdout);
    else
        putchar(letter);
}

/// Colour says what walls and floor are, and squares take two letters each where there is room.
static void print_coloured(const canvas *on, const char *row, const tint *tints) {
    tint last = {0};
    for (int32_t x = 0; x < on->width; x++) {
        if (tints[x].background != last.background || tints[x].ink != last.ink) {
            last = tints[x];
            printf(last.background ? "\033[0;%s38;5;%d;48;5;%dm" : "\033[0m",
                   last.ink == PATH_INK ? "1;" : "", last.ink, last.background);
        }
        print_letter((char)(strchr("#.", row[x]) ? ' ' : row[x]));
        if (on->tiling == WEND_SQUARES && on->width <= 40)
            putchar(' ');
    }
    fputs("\033[0m", stdout);
}

static void print_layer(const canvas *on, int32_t layer) {
    for (int32_t y = layer * on->height; y < (layer + 1) * on->height; y++) {
        int width = on->coloured ? 0 : on->width;
        while (width > 0 && on->rows[y][width - 1] == ' ')
            width--;
        for (int x = 0; x < width; x++)
            print_letter(on->rows[y][x]);
        if (on->coloured)
            print_coloured(on, on->rows[y], on->tints[y]);
        putchar('\n');
    }
    putchar('\n');
}

/// Puts the map on the canvas, with the field if there is one. Returns false if it does not fit.
static bool paint(canvas *on, const cli_session *session, const wend_field *field) {
    if (session->type == WEND_MAP_GRAPH || session->type == WEND_MAP_NAVMESH)
        return false;
    wend_grid_options layout;
    wend_map_layout(session->map, &layout);
    wend_tiling stagger;
    wend_box box = wend_level_cells(session->level, &stagger);
    *on = (canvas){session->level, stagger != WEND_SQUARES, stagger ? stagger : layout.tiling,
                   .bounds = box, .coloured = wants_colour()};
    on->width = (box.max.x - box.min.x + 1) * (on->tiling == WEND_SQUARES ? 1 : 2);
    on->height = (box.max.y - box.min.y + 1) * (shifts_columns(on->tiling) ? 2 : 1);
    if (on->width > MOST_COLUMNS || on->height * (box.max.z - box.min.z + 1) > MOST_ROWS)
        return false;
    memset(on->rows, ' ', sizeof on->rows);
    for (int64_t z = box.min.z; z <= box.max.z; z++) {
        for (int64_t y = box.min.y; y <= box.max.y; y++) {
            for (int64_t x = box.min.x; x <= box.max.x; x++) {
                const wend_place at = wend_level_from_cell(
                    session->level, wend_xyz((int32_t)x, (int32_t)y, (int32_t)z));
                const bool held = field && wend_field_cost(field, at) != WEND_IMPASSABLE;
                put(on, at,
                    (char)(field ? field_letter(session, field, at) : cell_letter(session, at)),
                    (tint){INK, held ? IN_FIELD : ground_colour(session, at)});
            }
        }
    }
    return true;
}

static void show(canvas *on, const cli_session *session, const cli_query *question,
                 bool with_start) {
    for (int32_t i = 0; i < question->goal_count; i++)
        put(on, question->goals[i], 'E', (tint){231, GOAL});
    if (with_start)
        put(on, question->start, 'S', (tint){231, START});
    for (int32_t layer = 0; layer <= on->bounds.max.z - on->bounds.min.z; layer++) {
        if (session->type == WEND_MAP_VOLUME)
            printf("z = %d\n", on->bounds.min.z + layer);
        print_layer(on, layer);
    }
}

bool draw_path(const cli_session *session, const cli_query *question, const wend_path *path) {
    canvas on;
    if (!paint(&on, session, NULL))
        return false;
    const bool terminal = isatty(STDOUT_FILENO);
    for (int32_t i = 0; i < path->count; i++)
        put(&on, path->points[i], (char)(terminal ? step_letter(&path->steps[i]) : '*'),
            (tint){PATH_INK, 0});
    show(&on, session, question, true);
    return true;
}

bool draw_field(const cli_session *session, const cli_query *question, const wend_field *field) {
    canvas on;
    if (!paint(&on, session, field))
        return false;
    show(&on, session, question, question->goal_count == 0);
    return true;
}
