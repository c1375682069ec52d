// Reads the .mesh files of the any-angle benchmarks: version 2, which has the walkable polygons,
// and version 3, which has blocked faces too. Both are numbers with any white space between them.
#include "io/level.h"

#include "wend/navmesh.h"

typedef struct mesh_reader {
    wend_text *text;
    wend_error *error;
    wend_status status; ///< After a failure, all that is read is 0.
    const char *at;
    int32_t version, vertex_count, face_count;
    const char *item; ///< What is being read, for messages.
    int32_t number;
    wend_buffer vertices; ///< Along the two horizontal axes.
    wend_buffer indices, sizes;
    wend_buffer walls; ///< Two vertices for each side that has no open neighbour.
} mesh_reader;

/// Moves to the next word, and returns whether there is one.
static bool find_word(mesh_reader *reader) {
    while (reader->status == WEND_OK && reader->at && !*reader->at)
        reader->status = wend_text_read(reader->text, &reader->at, reader->error);
    return reader->status == WEND_OK && reader->at;
}

static void refuse(mesh_reader *reader, const char *wanted) {
    char item[48];
    if (reader->status != WEND_OK)
        return;
    if (reader->item)
        snprintf(item, sizeof item, "%s %d", reader->item, reader->number + (reader->version == 3));
    else
        snprintf(item, sizeof item, "the header");
    reader->status =
        reader->at ? TEXT_FAIL(reader->text, reader->error, "%s needs %s, not '%.40s'", item,
                               wanted, reader->at)
                   : TEXT_FAIL(reader->text, reader->error, "the file is cut off in %s", item);
}

static double read_coordinate(mesh_reader *reader) {
    double value = 0;
    const char *at = find_word(reader) ? reader->at : NULL;
    if (at && wend_text_number(&at, &value) && fabs(value) <= 1e12) {
        reader->at = at;
        return value;
    }
    refuse(reader, "a coordinate");
    return 0;
}

static int32_t read_whole(mesh_reader *reader, const char *what, int32_t least, int32_t most) {
    int32_t value = 0;
    const char *at = find_word(reader) ? reader->at : NULL;
    if (at && wend_text_integer(&at, &value) && value >= least && value <= most) {
        reader->at = at;
        return value;
    }
    char wanted[96];
    snprintf(wanted, sizeof wanted, most < INT32_MAX ? "%s from %d to %d" : "%s from %d up", what,
             least, most);
    refuse(reader, wanted);
    return 0;
}

static void keep(mesh_reader *reader, wend_buffer *buffer, const void *item, size_t size) {
    if (reader->status == WEND_OK)
        reader->status =
            wend_io_blame(reader->error, wend_buffer_append(buffer, item, size, reader->error),
                          reader->text->name, 0);
}

static void read_vertex(mesh_reader *reader) {
    wend_vec vertex = {0};
    vertex.x = read_coordinate(reader);
    vertex.y = read_coordinate(reader);
    keep(reader, &reader->vertices, &vertex, sizeof vertex);
    if (reader->version == 3)
        return;
    for (int32_t left = read_whole(reader, "a count of polygons", 0, INT32_MAX);
         left > 0 && reader->status == WEND_OK; left--)
        read_whole(reader, "a polygon", -1, reader->face_count - 1);
}

static void read_face(mesh_reader *reader) {
    const int32_t base = reader->version == 3;
    const bool is_open = !base || read_whole(reader, "a flag for traversable", 0, 1);
    const int32_t size = read_whole(reader, "a count of vertices", 3, INT32_MAX);
    const size_t first = reader->indices.size;
    for (int32_t i = 0; i < size && reader->status == WEND_OK; i++) {
        const int32_t index =
            read_whole(reader, "a vertex", base, reader->vertex_count - 1 + base) - base;
        if (is_open)
            keep(reader, &reader->indices, &index, sizeof index);
    }
    if (is_open)
        keep(reader, &reader->sizes, &size, sizeof size);
    for (int32_t i = 0; i < size && reader->status == WEND_OK; i++) {
        const int32_t neighbor = read_whole(reader, "a neighbour", base ? -reader->face_count : -1,
                                            reader->face_count - 1 + base);
        if (!is_open || neighbor >= base)
            continue;
        const int32_t *corners = (const void *)(reader->indices.bytes + first);
        const int32_t ends[2] = {corners[i ? i - 1 : size - 1], corners[i]};
        keep(reader, &reader->walls, ends, sizeof ends);
    }
}

static void read_items(mesh_reader *reader) {
    if (find_word(reader))
        reader->at = wend_text_after_word(reader->at, "mesh");
    reader->version = read_whole(reader, "a version", 2, 3);
    reader->vertex_count = read_whole(reader, "a count of vertices", 3, INT32_MAX);
    reader->face_count = read_whole(reader, "a count of polygons", 1, INT32_MAX);
    reader->item = "vertex";
    for (reader->number = 0; reader->number < reader->vertex_count && reader->status == WEND_OK;
         reader->number++)
        read_vertex(reader);
    reader->item = "polygon";
    for (reader->number = 0; reader->number < reader->face_count && reader->status == WEND_OK;
         reader->number++)
        read_face(reader);
    if (find_word(reader))
        reader->status = TEXT_FAIL(reader->text, reader->error,
                                   "'%.40s' follows the last of the header's %d polygons",
                                   reader->at, reader->face_count);
}

static bool is_ground(const wend_map *map, double x, double y) {
    return wend_map_terrain(map, wend_ground_place(map, (wend_vec){x, y, 0})) != WEND_WALL;
}

/// Whether there is ground on both sides of a wall, which would then be lost. Where two sides
/// overlap, the overlap reaches to an end of one of them.
static bool divides_ground(const wend_map *map, wend_vec a, wend_vec b, double precision) {
    const wend_vec way = {b.x - a.x, b.y - a.y, 0};
    const double length = sqrt(way.x * way.x + way.y * way.y);
    if (length < precision)
        return false;
    const double aside = 3 * precision / length;
    const double inset = fmin(0.25, 1000 * precision / length);
    const double shares[3] = {inset, 0.5, 1 - inset};
    for (int32_t i = 0; i < 3; i++) {
        const wend_vec at = {a.x + way.x * shares[i], a.y + way.y * shares[i], 0};
        if (is_ground(map, at.x + way.y * aside, at.y - way.x * aside) &&
            is_ground(map, at.x - way.y * aside, at.y + way.x * aside))
            return true;
    }
    return false;
}

static wend_vec in_world(wend_axes axes, wend_vec point) {
    return axes == WEND_Y_UP ? (wend_vec){point.x, point.z, point.y} : point;
}

/// Keeps in `walls` only those with ground on both sides, and adds them as thin walls.
static wend_status add_inner_walls(mesh_reader *reader, wend_map *map) {
    const wend_vec *vertices = (const void *)reader->vertices.bytes;
    int32_t *ends = (void *)reader->walls.bytes;
    wend_grid_options layout;
    wend_map_layout(map, &layout);
    const wend_axes axes = layout.frame.axes;
    size_t kept = 0;
    for (size_t i = 0; i < reader->walls.size / sizeof *ends; i += 2) {
        if (!divides_ground(map, in_world(axes, vertices[ends[i]]),
                            in_world(axes, vertices[ends[i + 1]]), layout.frame.cell_size.x))
            continue;
        ends[kept++] = ends[i];
        ends[kept++] = ends[i + 1];
    }
    wend_status status = WEND_OK;
    for (size_t i = 0; i < kept && status == WEND_OK; i += 2)
        status = wend_navmesh_add_obstacle(
            map, (wend_vec[2]){vertices[ends[i]], vertices[ends[i + 1]]}, 2, NULL);
    return status;
}

static wend_status make_mesh(mesh_reader *reader, wend_level *level,
                             const wend_level_options *options) {
    wend_vec *vertices = (void *)reader->vertices.bytes;
    wend_vec box[2] = {{HUGE_VAL, HUGE_VAL, 0}, {-HUGE_VAL, -HUGE_VAL, 0}};
    for (wend_vec *at = vertices; at < vertices + reader->vertex_count; at++) {
        box[0] = (wend_vec){fmin(box[0].x, at->x), fmin(box[0].y, at->y), 0};
        box[1] = (wend_vec){fmax(box[1].x, at->x), fmax(box[1].y, at->y), 0};
        *at = in_world(options->frame.axes, *at);
    }
    wend_status status = wend_level_start_navmesh(level, box, options);
    if (status != WEND_OK)
        return status;
    const wend_polygons polygons = {.vertices = vertices,
                                    .indices = (const void *)reader->indices.bytes,
                                    .sizes = (const void *)reader->sizes.bytes,
                                    .vertex_count = reader->vertex_count,
                                    .polygon_count =
                                        (int32_t)(reader->sizes.size / sizeof(int32_t))};
    status = wend_navmesh_add_polygons(level->map, &polygons, NULL);
    if (status == WEND_OK) {
        // Points are slow to look up until the edit has ended.
        status = wend_map_end_edit(level->map);
        wend_map_begin_edit(level->map);
    }
    if (status == WEND_OK)
        status = add_inner_walls(reader, level->map);
    return wend_level_check(level, status, reader->error);
}

static wend_status check_frame(const wend_level_options *options) {
    const wend_frame *frame = &options->frame;
    const char *option = NULL;
    if (options->tiling != WEND_SQUARES)
        option = "--hex";
    else if (options->wrap_x || options->wrap_y)
        option = "--wrap";
    else if (frame->cell_size.x != 0 || frame->cell_size.y != 0)
        option = "--cell-size";
    else if (frame->origin.x != 0 || frame->origin.y != 0 || frame->origin.z != 0 ||
             frame->centered)
        option = "--origin";
    return option ? wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                                 "%s has no meaning in the format 'mesh'", option)
                  : wend_level_refuse_shape(frame, options->error);
}

wend_status wend_read_mesh(wend_text *text, wend_level *level, const wend_level_options *options) {
    wend_error *error = options->error;
    mesh_reader reader = {.text = text,
                          .error = error,
                          .status = wend_io_blame(error, check_frame(options), text->name, 0),
                          .at = ""};
    read_items(&reader);
    if (reader.status == WEND_OK)
        reader.status = wend_io_blame(error, make_mesh(&reader, level, options), text->name, 0);
    wend_buffer_release(&reader.vertices);
    wend_buffer_release(&reader.indices);
    wend_buffer_release(&reader.sizes);
    wend_buffer_release(&reader.walls);
    return reader.status;
}
