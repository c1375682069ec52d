// Objects as outlines in pixels: rotated, projected, and for tiles aligned, scaled and flipped.
#include "io/tiled/tiled.h"

#include "wend/object.h"

#include <stdlib.h>
#include <string.h>

static const tiled_transform pixels = {{1, 0, 0}, {0, 1, 0}, {0, 0, 0}};

/// The cosine and the sine, as x and y. The system's own differ from one platform to the next.
static wend_vec bearing(double degrees) {
    const double quarters = floor(degrees / 90 + 0.5);
    const double angle = (degrees - 90 * quarters) * (3.141592653589793 / 180);
    wend_vec sum = {0};
    wend_vec term = {1, 0, 0};
    for (int32_t n = 1; n < 20 && (term.x != 0 || term.y != 0); n++) {
        sum = (wend_vec){sum.x + term.x, sum.y + term.y, 0};
        term = (wend_vec){-term.y * angle / n, term.x * angle / n, 0};
    }
    for (uint32_t left = (uint32_t)(int32_t)quarters % 4; left > 0; left--)
        sum = (wend_vec){-sum.y, sum.x, 0};
    return sum;
}

/// `inner`, and then `outer`.
static tiled_transform compose(tiled_transform outer, tiled_transform inner) {
    inner.origin = tiled_apply(&outer, inner.origin);
    outer.origin = (wend_vec){0};
    return (tiled_transform){tiled_apply(&outer, inner.across), tiled_apply(&outer, inner.down),
                             inner.origin};
}

/// From pixels about an object's own position. The editor turns it after projecting it.
static tiled_transform pivot(const tiled_transform *space, const tiled_object *object) {
    const wend_vec turn = bearing(object->rotation);
    return (tiled_transform){turn, {-turn.y, turn.x, 0}, tiled_apply(space, object->position)};
}

static tiled_transform shifted(tiled_transform space, wend_vec offset) {
    space.origin = (wend_vec){space.origin.x + offset.x, space.origin.y + offset.y, 0};
    return space;
}

static void add_point(tiled_reader *reader, double x, double y) {
    wend_tiled_append(reader, &reader->points, &(wend_vec){x, y, 0}, sizeof(wend_vec));
}

/// Reads a number that ends at one of `ends`, and moves past that.
static bool read_coordinate(const char **at, const char *ends, double *number) {
    char digits[64] = {0};
    const size_t length = strcspn(*at, ends);
    const char *next = memcpy(digits, *at, length < sizeof digits ? length : 0);
    *at += length + ((*at)[length] != '\0');
    *at = wend_text_skip_blanks(*at);
    return !strchr(digits, ',') && wend_text_number(&next, number) && !*next &&
           fabs(*number) <= TILED_MAX_NUMBER;
}

void wend_tiled_read_points(tiled_reader *reader, const json_t *node, const json_t *points) {
    const char *at = json_is_string(points) ? wend_text_skip_blanks(json_string_value(points)) : "";
    bool good = json_is_string(points) || json_is_array(points);
    reader->points.size = 0;
    while (good && *at) {
        wend_vec point = {0};
        good = read_coordinate(&at, ",", &point.x) && read_coordinate(&at, " \t\n", &point.y);
        add_point(reader, point.x, point.y);
    }
    for (size_t i = 0; good && i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        const double x = wend_tiled_number(reader, point, "x", NAN);
        const double y = wend_tiled_number(reader, point, "y", NAN);
        good = !isnan(x + y);
        add_point(reader, x, y);
    }
    wend_tiled_spend(reader, (double)reader->points.size / 8);
    if (!good)
        TILED_FAIL(reader, node, "an object's points must be pairs of numbers, x and y");
    if (reader->points.size > WEND_OBJECT_MAX_POINTS * sizeof(wend_vec))
        wend_tiled_fail(reader, node, WEND_ERROR_LIMIT, "an object has at most %d points",
                        WEND_OBJECT_MAX_POINTS);
}

/// A box with rounded corners, which is also an ellipse, a capsule or a rectangle.
static void add_box(tiled_reader *reader, wend_vec size, wend_vec radius) {
    const int32_t steps = radius.x != 0 ? 16 : 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double x = corner == 0 || corner == 3 ? size.x - radius.x : radius.x;
        const double y = corner < 2 ? size.y - radius.y : radius.y;
        for (int32_t i = 0; i <= steps; i++) {
            const wend_vec way = bearing(90 * (corner + i / 16.0));
            add_point(reader, x + way.x * radius.x, y + way.y * radius.y);
        }
    }
}

static size_t transform_points(tiled_reader *reader, tiled_transform by) {
    wend_vec *points = (void *)reader->points.bytes;
    const size_t count = reader->points.size / sizeof *points;
    for (size_t i = 0; i < count; i++)
        points[i] = tiled_apply(&by, points[i]);
    return count;
}

/// Fills `points` with an outline in `space`, and returns whether it encloses anything.
static bool trace(tiled_reader *reader, const tiled_object *object, tiled_transform space) {
    const wend_vec size = object->size;
    const double least = fmin(size.x, size.y) / 2;
    bool closed = object->shape == POLYGON;
    reader->points.size = 0;
    if (object->shape == POLYGON || object->shape == POLYLINE) {
        wend_tiled_read_points(reader, NULL, object->points);
    } else if (object->shape != POINT && size.x != 0 && size.y != 0) {
        closed = true;
        add_box(reader, size,
                object->shape == ELLIPSE   ? (wend_vec){size.x / 2, size.y / 2, 0}
                : object->shape == CAPSULE ? (wend_vec){least, least, 0}
                                           : (wend_vec){0});
    } else if (object->shape != POINT && (size.x != 0 || size.y != 0)) {
        add_point(reader, 0, 0);
        add_point(reader, size.x, size.y);
    }
    const tiled_transform turn = pivot(&space, object);
    space.origin = (wend_vec){0};
    return transform_points(reader, compose(turn, space)) > 2 && closed;
}

static bool is_swapped(const tiled_reader *reader, uint32_t gid) {
    return gid & GID_SWAP && reader->view.orientation != HEXAGONAL;
}

/// The size at which a tile's picture is drawn, before any flip.
static wend_vec drawn_size(const tiled_object *object) {
    const wend_vec own = object->tile->size;
    if (!object->tile->set->keeps_aspect || own.x < 1 || own.y < 1)
        return object->size;
    const double scale = fmin(object->size.x / own.x, object->size.y / own.y);
    return (wend_vec){own.x * scale, own.y * scale, 0};
}

/// The same, after its flips.
static wend_vec shown_size(const tiled_reader *reader, const tiled_object *object) {
    const wend_vec size = drawn_size(object);
    return is_swapped(reader, object->gid) ? (wend_vec){size.y, size.x, 0} : size;
}

/// From the unit square to the box that a tile's picture fills, turned by `degrees` about its
/// middle.
static tiled_transform picture_of(const tiled_reader *reader, const tiled_object *object,
                                  wend_vec offset, double degrees) {
    enum { BOTTOM_LEFT = 6, BOTTOM = 7 };
    const tiled_tile *tile = object->tile;
    const wend_vec size = object->size;
    const wend_vec drawn = drawn_size(object);
    const wend_vec shown = shown_size(reader, object);
    const int32_t usual = reader->view.orientation == ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    const div_t anchor = div(object->on_layer            ? BOTTOM_LEFT
                             : tile->set->alignment >= 0 ? tile->set->alignment
                                                         : usual,
                             3);
    // A diagonal flip leaves the bottom left corner where it is.
    const double slide = is_swapped(reader, object->gid) ? (size.y - size.x) / 2 : 0;
    const wend_vec middle = {
        slide + size.x * (1 - anchor.rem) / 2 +
            (tile->size.x > 0 ? drawn.x * tile->set->offset.x / tile->size.x : 0),
        slide + size.y * (1 - anchor.quot) / 2 +
            (tile->size.y > 0 ? drawn.y * tile->set->offset.y / tile->size.y : 0),
        0};
    const wend_vec turn = bearing(degrees);
    const tiled_transform box = {{shown.x, 0, 0}, {0, shown.y, 0}, {-shown.x / 2, -shown.y / 2, 0}};
    const tiled_transform space = shifted(object->on_layer ? pixels : reader->view.objects, offset);
    return compose(pivot(&space, object),
                   compose((tiled_transform){turn, {-turn.y, turn.x, 0}, middle}, box));
}

wend_vec wend_tiled_spot(tiled_reader *reader, const tiled_object *object, wend_vec offset) {
    const tiled_transform space = shifted(reader->view.objects, offset);
    if (object->tile) {
        // A tall tile object belongs to the cell at its base.
        const tiled_transform picture = picture_of(reader, object, offset, 0);
        const double tall = fmax(shown_size(reader, object).y / reader->view.tile.y, 1);
        return tiled_apply(&picture, (wend_vec){0.5, 1 - 0.5 / tall, 0});
    }
    trace(reader, object, space);
    const wend_vec *points = (const void *)reader->points.bytes;
    const size_t count = reader->points.size / sizeof *points;
    if (count == 0)
        return tiled_apply(&space, object->position);
    if (object->shape == POLYLINE)
        return points[0];
    wend_vec bounds[2];
    wend_tiled_bound_points(reader, bounds);
    return (wend_vec){(bounds[0].x + bounds[1].x) / 2, (bounds[0].y + bounds[1].y) / 2, 0};
}

/// From a tile's own pixels to the unit square. The diagonal flip comes first.
static tiled_transform flips_of(const tiled_reader *reader, const tiled_tile *tile, uint32_t gid) {
    const tiled_transform scale = {{1 / tile->size.x, 0, 0}, {0, 1 / tile->size.y, 0}, {0, 0, 0}};
    const tiled_transform swap = {{0, 1, 0}, {1, 0, 0}, {0, 0, 0}};
    const double x = gid & GID_FLIP_X ? 1 : 0;
    const double y = gid & GID_FLIP_Y ? 1 : 0;
    return compose((tiled_transform){{1 - 2 * x, 0, 0}, {0, 1 - 2 * y, 0}, {x, y, 0}},
                   is_swapped(reader, gid) ? compose(swap, scale) : scale);
}

/// Fills `points` with one of a tile's shapes, in its own pixels, or with none if that does not
/// block. Returns whether it is closed.
static bool trace_shape(tiled_reader *reader, const tiled_tile *tile, size_t index) {
    const json_t *node = json_array_get(tile->shapes, index);
    wend_json *outer = reader->document;
    reader->document = tile->set->document;
    const tiled_object shape = wend_tiled_object(reader, node);
    reader->document = outer;
    const bool closed = trace(reader, &shape, pixels);
    const size_t count = reader->points.size / sizeof(wend_vec);
    wend_tiled_spend(
        reader, 8.0 * (double)(1 + count + json_array_size(json_object_get(node, "properties"))));
    reader->points.size = wend_tiled_shape_blocks(&shape.traits) ? reader->points.size : 0;
    return closed;
}

bool wend_tiled_overhangs(tiled_reader *reader, const tiled_tile *tile) {
    for (size_t i = 0; i < json_array_size(tile->shapes) && tiled_ok(reader); i++) {
        wend_vec bounds[2];
        trace_shape(reader, tile, i);
        wend_tiled_bound_points(reader, bounds);
        if (bounds[0].x < -1 || bounds[0].y < -1 || bounds[1].x > tile->size.x + 1 ||
            bounds[1].y > tile->size.y + 1)
            return true;
    }
    return false;
}

static void cover_shapes(tiled_reader *reader, const tiled_object *object, wend_vec offset,
                         tiled_ground ground) {
    const double degrees =
        reader->view.orientation == HEXAGONAL
            ? (object->gid & GID_SWAP ? 60 : 0) + (object->gid & GID_TURN ? 120 : 0)
            : 0;
    const tiled_transform picture = compose(picture_of(reader, object, offset, degrees),
                                            flips_of(reader, object->tile, object->gid));
    for (size_t i = 0; i < json_array_size(object->tile->shapes) && tiled_ok(reader); i++) {
        const bool closed = trace_shape(reader, object->tile, i);
        transform_points(reader, picture);
        // Paths on a mesh would slip between the shapes of two tiles that nearly touch.
        if (closed && reader->options->navmesh)
            wend_tiled_drop_slivers(reader);
        wend_tiled_lay_shape(reader, closed, ground);
    }
}

/// Fills `points` with the ground under a picture, in its unit square. A tile of a layer has the
/// cells whose middles that holds.
static void trace_footprint(tiled_reader *reader, const tiled_object *object) {
    const wend_vec cell = reader->view.tile;
    const wend_vec size = shown_size(reader, object);
    const bool is_upright = reader->view.orientation != ORTHOGONAL;
    const double share = object->on_layer || is_upright ? 0.499 : 0;
    const double left = fmin(share * cell.x / size.x, 0.499);
    // A picture that rises from the ground stands on a diamond, and the cells behind that are free.
    const double depth = is_upright ? size.x * cell.y / cell.x : size.y;
    const double margin = fmin(share * cell.y, 0.499 * depth);
    const double top = 1 - (depth - margin) / size.y;
    const double bottom = 1 - margin / size.y;
    reader->points.size = 0;
    add_point(reader, is_upright ? 0.5 : left, top);
    add_point(reader, 1 - left, is_upright ? (top + bottom) / 2 : top);
    add_point(reader, is_upright ? 0.5 : 1 - left, bottom);
    add_point(reader, left, is_upright ? (top + bottom) / 2 : bottom);
}

void wend_tiled_cover(tiled_reader *reader, const tiled_object *object, wend_vec offset,
                      tiled_ground ground, bool by_shapes) {
    const tiled_tile *tile = object->tile;
    wend_place place;
    if (!tile) {
        const bool closed = trace(reader, object, shifted(reader->view.objects, offset));
        wend_tiled_lay_shape(reader, closed, ground);
    } else if (object->size.x <= 0 || object->size.y <= 0 ||
               !(reader->view.orientation == ORTHOGONAL || tiled_is_wide(reader, object->size))) {
        if (wend_tiled_locate(reader, wend_tiled_spot(reader, object, offset), &place))
            wend_tiled_lay(reader, place, &ground);
    } else if (by_shapes && tile->size.x >= 1 && tile->size.y >= 1) {
        cover_shapes(reader, object, offset, ground);
    } else {
        trace_footprint(reader, object);
        transform_points(reader, picture_of(reader, object, offset, 0));
        const bool is_true = !object->on_layer && reader->view.orientation == ORTHOGONAL;
        (is_true ? wend_tiled_lay_shape : wend_tiled_lay_outline)(reader, true, ground);
    }
}
