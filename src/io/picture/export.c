// Writes a navigation mesh, and what a picture shows on it, as a Wavefront OBJ file for a 3D
// viewer.
#include "io/base/file.h"
#include "io/picture/page.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct obj_writer {
    const wend_map *map;
    wend_axes axes;
    int decimals;
    double lift; ///< Lines lie this far over the ground, so that it does not hide them.
    wend_buffer file;
    int64_t vertex_count;
    int32_t terrain; ///< Of the last face, or -1.
    bool failed;
} obj_writer;

WEND_IO_PRINTF(2, 3) static void put(obj_writer *to, const char *format, ...) {
    char text[400];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    to->failed |= wend_buffer_append(&to->file, text, strlen(text), NULL) != WEND_OK;
}

/// A line end would start a statement, and a backslash at the end would join the next line.
static void put_comment(obj_writer *to, const char *text) {
    if (!text)
        return;
    put(to, "# ");
    while (*text) {
        const char *letter = text;
        const uint32_t code = wend_letter_read(&text);
        if (code == 0xFFFD || code == '\\' || code < ' ' || code == 0x2028 || code == 0x2029)
            put(to, "?");
        else
            put(to, "%.*s", (int)(text - letter), letter);
    }
    put(to, "\n");
}

static void put_vertex(obj_writer *to, wend_vec at, double lift) {
    *(to->axes == WEND_Y_UP ? &at.y : &at.z) += lift;
    const size_t start = to->file.size;
    put(to, "v %.*f %.*f %.*f\n", to->decimals, at.x, to->decimals, at.y, to->decimals, at.z);
    // The locale may have a decimal comma.
    for (size_t i = start; i < to->file.size; i++)
        if (to->file.bytes[i] == ',')
            to->file.bytes[i] = '.';
    to->vertex_count++;
}

/// Ends a statement with the last `count` vertices.
static void put_corners(obj_writer *to, const char *statement, int32_t count) {
    put(to, "%s", statement);
    for (int32_t i = count - 1; i >= 0; i--)
        put(to, " %lld", (long long)to->vertex_count - i);
    put(to, "\n");
}

static bool faces_up(const obj_writer *to, const wend_navmesh_polygon *polygon) {
    const wend_vec first = polygon->points[0];
    double area = 0;
    for (int32_t i = 2; i < polygon->count; i++) {
        const wend_vec p = polygon->points[i - 1];
        const wend_vec q = polygon->points[i];
        area += to->axes == WEND_Y_UP
                    ? (p.z - first.z) * (q.x - first.x) - (p.x - first.x) * (q.z - first.z)
                    : (p.x - first.x) * (q.y - first.y) - (p.y - first.y) * (q.x - first.x);
    }
    return area >= 0;
}

static void put_polygon(void *context, const wend_navmesh_polygon *polygon) {
    obj_writer *to = context;
    const bool forward = faces_up(to, polygon);
    if (polygon->terrain != to->terrain)
        put(to, "usemtl terrain_%d\n", polygon->terrain);
    to->terrain = polygon->terrain;
    for (int32_t i = 0; i < polygon->count; i++)
        put_vertex(to, polygon->points[forward ? i : polygon->count - 1 - i], 0);
    put_corners(to, "f", polygon->count);
}

static void put_line(obj_writer *to, wend_vec from, wend_vec end) {
    put_vertex(to, from, to->lift);
    put_vertex(to, end, to->lift);
    put_corners(to, "l", 2);
}

static void put_link(void *context, const wend_vec *from, const wend_vec *end,
                     const wend_ink *ink) {
    if (ink->role == WEND_ROLE_LINK && ink->value != WEND_IMPASSABLE)
        put_line(context, *from, *end);
}

/// An upright line, which stands for a unit or a pin.
static void put_post(obj_writer *to, wend_vec foot) {
    put_vertex(to, foot, 0);
    put_vertex(to, foot, 20 * to->lift);
    put_corners(to, "l", 2);
}

static void put_unit(void *context, const wend_vec *center, const wend_ink *ink) {
    if (ink->role == WEND_ROLE_UNIT)
        put_post(context, *center);
}

static void put_answer(obj_writer *to, const wend_picture *picture) {
    const wend_path *path = picture->path;
    if (path && path->count > 1) {
        put(to, "o path\n");
        for (int32_t i = 0; i < path->count; i++)
            put_vertex(to, wend_map_to_world(to->map, path->points[i]), to->lift);
        put_corners(to, "l", path->count);
    }
    put(to, "%s", picture->trail_count ? "o trails\n" : "");
    for (int64_t i = 0; i < picture->trail_count; i++)
        put_line(to, picture->trails[2 * i], picture->trails[2 * i + 1]);
    put(to, "%s", picture->pin_count ? "o pins\n" : "");
    for (int32_t i = 0; i < picture->pin_count; i++)
        if (wend_map_contains(to->map, picture->pins[i].place))
            put_post(to, wend_map_to_world(to->map, picture->pins[i].place));
    if (picture->crowd) {
        put(to, "o units\n");
        wend_draw_crowd(picture->crowd, &(wend_canvas){.circle = put_unit, .context = to});
    }
}

wend_status wend_export_obj(const wend_map *map, const wend_mover *mover,
                            const wend_picture *picture, wend_buffer *file, wend_error *error) {
    if (wend_map_type_of(map) != WEND_MAP_NAVMESH)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED,
                            "only a navigation mesh can be exported as OBJ");
    wend_grid_options layout;
    wend_rules rules;
    wend_map_layout(map, &layout);
    wend_mover_rules(mover, &rules);
    const double precision = layout.frame.cell_size.x;
    obj_writer to = {map, layout.frame.axes, (int)fmax(ceil(-log10(precision) - 1e-9), 0),
                     .lift = wend_navmesh_has_floors(map) ? rules.body_height / 20 : 0.05,
                     .terrain = -1};
    put_comment(&to, picture->title);
    put_comment(&to, picture->caption);
    put(&to, "# %s is up\no navmesh\n", to.axes == WEND_Y_UP ? "y" : "z");
    to.failed |= wend_navmesh_each_polygon(mover, put_polygon, &to) < 0;
    if (wend_map_links(map, NULL, NULL, 0) > 0) {
        put(&to, "o links\n");
        wend_draw_map(mover,
                      &(wend_canvas){.line = put_link, .context = &to, .details = WEND_SHOW_PLAIN});
    }
    put_answer(&to, picture);
    *file = to.file;
    return to.failed ? wend_io_fail_memory(error) : WEND_OK;
}
