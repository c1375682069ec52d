// Reads a scene: objects, links, thin walls and named places in world units, so that one file
// serves every size of cell.
#include "io/json/json.h"

#include "wend/navmesh.h"

enum { MIN_X, MIN_Y, MAX_X, MAX_Y };

typedef struct scene_reader {
    wend_level *level;
    double bounds[4];
    double margin;
    wend_axes axes;
    /// For a navigation mesh, which has no cells: the grid that sides refer to.
    bool is_navmesh;
    wend_grid_options layout;
    int64_t ledges;
} scene_reader;

/// The scene's x and y are the two level axes of the caller's world.
static wend_vec world_point(const scene_reader *scene, double x, double y) {
    return scene->axes == WEND_Y_UP ? (wend_vec){x, 0, y} : (wend_vec){x, y, 0};
}

static bool read_cell_size(wend_json *json, wend_frame *frame) {
    const json_t *value = json_object_get(json->root, "cell_size");
    double size[2] = {value ? json_number_value(value) : 1, 0};
    if (json_is_array(value) && !wend_json_numbers(json, value, "\"cell_size\"", 2, 2, size))
        return false;
    if (size[0] <= 0 || (json_is_array(value) && size[1] <= 0))
        return JSON_FAIL(json, value, "\"cell_size\" must be a number above 0, or a list of two");
    if (frame->cell_size.x == 0)
        frame->cell_size = (wend_vec){size[0], size[1], 0};
    return true;
}

static bool read_layout(wend_json *json, const wend_level_options *options,
                        wend_grid_options *layout) {
    int32_t tiling = WEND_SQUARES;
    int32_t wrap = 0;
    wend_vec origin = options->frame.origin;
    layout->frame = options->frame;
    if (origin.x != 0 || origin.y != 0 || origin.z != 0 || options->frame.centered)
        return wend_json_check(json, NULL,
                               wend_io_fail(json->error, WEND_ERROR_ARGUMENT,
                                            "a scene takes no --origin: its bounds place it"));
    if (!wend_json_check(json, NULL, wend_level_refuse_shape(&options->frame, json->error)) ||
        !wend_json_choice(json, json->root, "tiling", "squares|odd-r|even-r|odd-q|even-q",
                          &tiling) ||
        !wend_json_choice(json, json->root, "wrap", "none|x|y|xy", &wrap))
        return false;
    layout->tiling = options->tiling ? options->tiling : (wend_tiling)tiling;
    layout->wrap_x = options->wrap_x || (wrap & 1);
    layout->wrap_y = options->wrap_y || (wrap & 2);
    return read_cell_size(json, &layout->frame);
}

/// How far apart columns and rows lie. Hexes interlock by a quarter.
static wend_vec pitch_of(const wend_grid_options *layout) {
    const double half_sqrt3 = 0.8660254037844386;
    wend_vec size = layout->frame.cell_size;
    if (layout->tiling == WEND_HEX_ODD_R || layout->tiling == WEND_HEX_EVEN_R)
        return (wend_vec){size.x, 0.75 * (size.y > 0 ? size.y : size.x / half_sqrt3), 0};
    if (layout->tiling != WEND_SQUARES)
        return (wend_vec){0.75 * size.x, size.y > 0 ? size.y : size.x * half_sqrt3, 0};
    return (wend_vec){size.x, size.y > 0 ? size.y : size.x, 0};
}

/// Rounds up, but ignores the rounding error in a quotient such as 0.9 / 0.3.
static int32_t cells_across(double extent, double pitch) {
    return (int32_t)fmin(fmax(ceil(extent / pitch - 1e-9), 1), WEND_GRID_MAX_SIDE + 1);
}

static bool check_edit(wend_json *json, const scene_reader *scene, const json_t *item,
                       wend_status status) {
    return wend_json_check(json, item, wend_level_check(scene->level, status, json->error));
}

static bool start_navmesh(wend_json *json, scene_reader *scene, const wend_level_options *options) {
    const double *b = scene->bounds;
    const wend_vec corners[4] = {
        world_point(scene, b[MIN_X], b[MIN_Y]), world_point(scene, b[MAX_X], b[MIN_Y]),
        world_point(scene, b[MAX_X], b[MAX_Y]), world_point(scene, b[MIN_X], b[MAX_Y])};
    const wend_vec box[2] = {{b[MIN_X], b[MIN_Y], 0}, {b[MAX_X], b[MAX_Y], 0}};
    if (scene->layout.wrap_x || scene->layout.wrap_y)
        return JSON_FAIL(json, json_object_get(json->root, "wrap"),
                         "a navigation mesh cannot be made of a scene that wraps");
    return wend_json_check(json, NULL, wend_level_start_navmesh(scene->level, box, options)) &&
           check_edit(json, scene, NULL,
                      wend_navmesh_add_outline(scene->level->map, corners, 4, NULL));
}

static bool start_map(wend_json *json, scene_reader *scene, const wend_level_options *options) {
    const json_t *value = json_object_get(json->root, "bounds");
    double *bounds = scene->bounds;
    wend_grid_options layout = {0};
    if (!wend_json_numbers(json, value, "\"bounds\"", 4, 4, bounds) ||
        !read_layout(json, options, &layout))
        return false;
    if (bounds[MAX_X] <= bounds[MIN_X] || bounds[MAX_Y] <= bounds[MIN_Y])
        return JSON_FAIL(json, value, "\"bounds\" are the lowest x and y, and then the highest");
    scene->axes = layout.frame.axes;
    layout.frame.origin =
        world_point(scene, bounds[MIN_X], bounds[layout.frame.flip_rows ? MAX_Y : MIN_Y]);
    scene->layout = layout;
    if (scene->is_navmesh)
        return start_navmesh(json, scene, options);
    wend_vec pitch = pitch_of(&layout);
    int32_t width = cells_across(bounds[MAX_X] - bounds[MIN_X], pitch.x);
    int32_t height = cells_across(bounds[MAX_Y] - bounds[MIN_Y], pitch.y);
    return wend_json_check(json, value, wend_cell_buffer_check_size(width, height, json->error)) &&
           wend_json_check(json, NULL,
                           wend_level_start_grid(scene->level, width, height, layout, options));
}

/// A position on the far bounds, or in the notches along hexes, belongs to the cell at the edge.
static bool read_cell(wend_json *json, const scene_reader *scene, const json_t *value,
                      wend_place *place) {
    const double *bounds = scene->bounds;
    double at[2] = {0};
    if (!wend_json_numbers(json, value, "a position", 2, 2, at))
        return false;
    if (at[0] < bounds[MIN_X] || at[0] > bounds[MAX_X] || at[1] < bounds[MIN_Y] ||
        at[1] > bounds[MAX_Y])
        return JSON_FAIL(json, value, "the position %.10g,%.10g is outside the bounds", at[0],
                         at[1]);
    wend_map_from_world(scene->level->map, world_point(scene, at[0], at[1]), place);
    return true;
}

static bool read_points(wend_json *json, const json_t *list, wend_buffer *points) {
    if (list && !json_is_array(list))
        return JSON_FAIL(json, list, "\"points\" must be a list of positions");
    for (size_t i = 0; i < json_array_size(list); i++) {
        double at[2] = {0};
        if (!wend_json_numbers(json, json_array_get(list, i), "a point", 2, 2, at) ||
            !wend_json_check(json, list,
                             wend_buffer_append(points, &(wend_vec){at[0], at[1], 0},
                                                sizeof(wend_vec), json->error)))
            return false;
    }
    return true;
}

/// Checks that an object has the keys of its shape, and reads that.
static bool read_shape(wend_json *json, json_t *item, wend_shape *shape) {
    static const struct {
        const char *what, *keys;
        int32_t needed;
    } shapes[] = {
        [WEND_RECTANGLE] = {"a rectangle", "shape|position|size|angle|cost|solid|margin", 3},
        [WEND_CIRCLE] = {"a circle", "shape|position|radius|cost|solid|margin", 3},
        [WEND_POLYGON] = {"a polygon", "shape|points|position|angle|cost|solid|margin", 2},
        [WEND_POLYLINE] = {"a polyline", "shape|points|radius|position|angle|cost|solid|margin", 2},
    };
    static const char names[] = "rectangle|circle|polygon|polyline";
    if (!json_object_get(item, "shape"))
        return JSON_FAIL(json, item, "an object needs a \"shape\": %s", names);
    return wend_json_choice(json, item, "shape", names, shape) &&
           wend_json_object(json, item, shapes[*shape].what, shapes[*shape].keys,
                            shapes[*shape].needed);
}

static bool read_object(wend_json *json, json_t *item, void *context) {
    const scene_reader *scene = context;
    const json_t *position = json_object_get(item, "position");
    const json_t *size = json_object_get(item, "size");
    wend_object object = {.solid = !json_object_get(item, "cost"), .margin = scene->margin};
    double at[2] = {0};
    double extent[2] = {0};
    wend_buffer points = {0};
    bool good = read_shape(json, item, &object.shape) &&
                (!position || wend_json_numbers(json, position, "\"position\"", 2, 2, at)) &&
                (!size || wend_json_numbers(json, size, "\"size\"", 2, 2, extent)) &&
                wend_json_number(json, item, "radius", &object.radius) &&
                wend_json_number(json, item, "angle", &object.angle) &&
                wend_json_number(json, item, "cost", &object.cost) &&
                wend_json_number(json, item, "margin", &object.margin) &&
                wend_json_flag(json, item, "solid", &object.solid) &&
                read_points(json, json_object_get(item, "points"), &points);
    object.position = world_point(scene, at[0], at[1]);
    object.size = (wend_vec){extent[0], extent[1], 0};
    object.points = (const void *)points.bytes;
    object.point_count = (int32_t)(points.size / sizeof(wend_vec));
    good = good && check_edit(json, scene, item, wend_object_add(scene->level->map, &object, NULL));
    wend_buffer_release(&points);
    return good;
}

static bool read_link(wend_json *json, json_t *item, void *context) {
    const scene_reader *scene = context;
    wend_place from = {0};
    wend_place to = {0};
    double cost = 0;
    wend_link_options way;
    if (!wend_json_connection(json, item, "a link", scene->level, &cost, &way))
        return false;
    // A scene's costs count cells, and a navigation mesh's count world units.
    if (scene->is_navmesh && cost > 0)
        cost *= scene->layout.frame.cell_size.x;
    return read_cell(json, scene, json_object_get(item, "from"), &from) &&
           read_cell(json, scene, json_object_get(item, "to"), &to) &&
           check_edit(json, scene, item,
                      wend_link_add(scene->level->map, from, to, cost, &way, NULL));
}

/// Puts a thin wall on a navigation mesh, along a side of the cell that would hold a position.
static bool add_thin_wall(wend_json *json, const scene_reader *scene, const json_t *item,
                          int32_t direction) {
    if (scene->layout.tiling != WEND_SQUARES || direction % 2)
        return JSON_FAIL(json, item, "on a navigation mesh, a side must be one of a square cell");
    const json_t *position = json_object_get(item, "position");
    const bool flips = scene->layout.frame.flip_rows;
    const double *b = scene->bounds;
    const wend_vec pitch = pitch_of(&scene->layout);
    const wend_vec first = {b[MIN_X], b[flips ? MAX_Y : MIN_Y], 0};
    const double x =
        fmin(floor((json_number_value(json_array_get(position, 0)) - first.x) / pitch.x),
             ceil((b[MAX_X] - b[MIN_X]) / pitch.x - 1e-9) - 1);
    const double y =
        fmin(floor(fabs(json_number_value(json_array_get(position, 1)) - first.y) / pitch.y),
             ceil((b[MAX_Y] - b[MIN_Y]) / pitch.y - 1e-9) - 1);
    // The corners, clockwise from the northwest.
    static const double corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    wend_vec ends[2];
    for (int32_t i = 0; i < 2; i++) {
        const double *corner = corners[direction / 2 + i];
        ends[i] = world_point(scene, first.x + (x + corner[0]) * pitch.x,
                              first.y + (y + corner[1]) * (flips ? -pitch.y : pitch.y));
    }
    return check_edit(json, scene, item,
                      wend_navmesh_add_obstacle(scene->level->map, ends, 2, NULL));
}

static bool read_side(wend_json *json, json_t *item, void *context) {
    scene_reader *scene = context;
    wend_place place = {0};
    int32_t direction = 0;
    int32_t blocks = WEND_SIDE_WALL - 1;
    if (!wend_json_object(json, item, "a side", "position|toward|blocks", 2) ||
        !read_cell(json, scene, json_object_get(item, "position"), &place) ||
        !wend_json_choice(json, item, "toward",
                          "north|northeast|east|southeast|south|southwest|west|northwest",
                          &direction) ||
        !wend_json_choice(json, item, "blocks", "exit|entry|both", &blocks))
        return false;
    if (scene->is_navmesh) {
        scene->ledges += blocks + 1 != WEND_SIDE_WALL;
        return add_thin_wall(json, scene, item, direction);
    }
    // Two entries for the same side are combined.
    wend_map *map = scene->level->map;
    wend_side side = wend_grid_side(map, place, (wend_direction)direction) | (blocks + 1);
    return check_edit(json, scene, item,
                      wend_grid_set_side(map, place, (wend_direction)direction, side));
}

static bool read_places(wend_json *json, const scene_reader *scene) {
    json_t *places = json_object_get(json->root, "places");
    if (places && !json_is_object(places))
        return JSON_FAIL(json, places, "\"places\" must be an object, such as {\"start\":[0,0]}");
    for (void *at = json_object_iter(places); at; at = json_object_iter_next(places, at)) {
        wend_place place = {0};
        if (!read_cell(json, scene, json_object_iter_value(at), &place) ||
            !wend_json_check(
                json, places,
                wend_level_add_place(scene->level, json_object_iter_key(at), place, json->error)))
            return false;
    }
    return true;
}

bool wend_read_scene(wend_json *json, wend_level *level, const wend_level_options *options) {
    json_t *root = json->root;
    scene_reader scene = {.level = level, .is_navmesh = options->navmesh};
    return wend_json_object(json, root, "a scene",
                            "bounds|cell_size|margin|tiling|wrap|objects|links|sides|places", 1) &&
           wend_json_number(json, root, "margin", &scene.margin) &&
           (scene.margin >= 0 ||
            JSON_FAIL(json, json_object_get(root, "margin"), "\"margin\" cannot be negative")) &&
           start_map(json, &scene, options) &&
           wend_json_each(json, "objects", read_object, &scene) &&
           wend_json_each(json, "links", read_link, &scene) &&
           wend_json_each(json, "sides", read_side, &scene) &&
           wend_json_check(json, NULL, wend_level_note_ledges(level, scene.ledges, json->error)) &&
           read_places(json, &scene);
}
