// Rasterises an object's shape into grid cells, with a scanline fill. Every shape is an outline,
// thickened by a radius and perhaps filled. A cell is overlapped if it is within the radius of a
// segment of the outline, or if its middle lies inside.
//
// A "line" is a row of cells, or a column if hex columns are shifted. Here x runs along the lines
// and y across them, in world units from the map's corner.
#include "map/grid/raster.h"

#include "base/sort.h"
#include "base/turn.h"
#include "map/map.h"

/// How far a shape must reach into a cell, as a fraction of the cell, so that rounding errors do
/// not count as overlap.
#define GRAZE 1e-7

/// On a map that wraps, a shape reaches no more cells than this from the map's corner.
#define MAX_WRAPPED_REACH 200000

/// An outline's segments may span this many lines in total, plus one more for each cell of the map.
#define SPARE_LINES (1 << 20)

typedef struct flat_point {
    double x, y;
} flat_point;

typedef struct raster {
    wend_map *map;
    const wend_object *object;
    bool columns;         ///< x and y are swapped.
    flat_point cell;      ///< The size of a cell's bounding box.
    double pitch;         ///< The distance between lines, in cell sizes.
    int32_t cells, lines; ///< How many the map has.
    bool wraps_cells, wraps_lines;
    flat_point corners[6]; ///< A cell's corners, relative to its centre and in order.
    uint32_t corner_count;

    flat_point position;
    wend_turn turn;
    uint32_t vertex_count;
    bool closed;
    double radius;

    wend_spans *spans;
    wend_spans crossings; ///< Where the outline crosses the middle of each line.
    bool failed;
} raster;

/// A vertex of the outline.
static flat_point vertex(const raster *r, uint32_t i) {
    const wend_object *object = r->object;
    wend_vec v = {0};
    if (object->shape == WEND_RECTANGLE)
        v = (wend_vec){object->size.x * (i == 1 || i == 2 ? 0.5 : -0.5),
                       object->size.y * (i >= 2 ? 0.5 : -0.5), 0};
    else if (object->shape != WEND_CIRCLE)
        v = object->points[i];
    v = placement_unproject(&r->map->placement,
                            (wend_vec){v.x * r->turn.cosine - v.y * r->turn.sine,
                                       v.x * r->turn.sine + v.y * r->turn.cosine, 0});
    const double x = v.x;
    const double y = r->map->placement.cell.y < 0 ? -v.y : v.y;
    return (flat_point){r->position.x + (r->columns ? y : x), r->position.y + (r->columns ? x : y)};
}

static flat_point between(flat_point from, flat_point to) {
    return (flat_point){to.x - from.x, to.y - from.y};
}

static double cross(flat_point a, flat_point b) {
    return a.x * b.y - a.y * b.x;
}

static double square_to_stretch(flat_point p, flat_point a, flat_point b) {
    flat_point along = between(a, b);
    flat_point off = between(a, p);
    double length = along.x * along.x + along.y * along.y;
    double share = length > 0 ? fmin(fmax((off.x * along.x + off.y * along.y) / length, 0), 1) : 0;
    off = (flat_point){off.x - share * along.x, off.y - share * along.y};
    return off.x * off.x + off.y * off.y;
}

/// The x of the centre of a line's first cell, in cell sizes.
static double line_start(const raster *r, int32_t line) {
    return 0.5 + 0.5 * lattice_shift(&r->map->lattice, (wend_coord){line, line, 0});
}

static double line_middle(const raster *r, int32_t line) {
    return (line * r->pitch + 0.5) * r->cell.y;
}

static bool touches(const raster *r, int32_t line, int32_t cell, flat_point a, flat_point b) {
    flat_point middle = {(cell + line_start(r, line)) * r->cell.x, line_middle(r, line)};
    a = between(middle, a);
    b = between(middle, b);
    bool apart = false;
    bool left = false;
    bool right = false;
    for (uint32_t i = 0; i < r->corner_count; i++) {
        flat_point corner = r->corners[i];
        flat_point next = r->corners[(i + 1) % r->corner_count];
        if (r->radius > 0 && fmin(square_to_stretch(corner, a, b),
                                  fmin(square_to_stretch(a, corner, next),
                                       square_to_stretch(b, corner, next))) < r->radius * r->radius)
            return true;
        flat_point side = between(corner, next);
        apart |= cross(side, between(corner, a)) < 0 && cross(side, between(corner, b)) < 0;
        left |= cross(between(a, b), between(a, corner)) <= 0;
        right |= cross(between(a, b), between(a, corner)) >= 0;
    }
    return !apart && left && right;
}

static void push(raster *r, wend_spans *list, uint64_t item) {
    r->failed =
        r->failed || !RESERVE(&r->map->memory, list->items, list->capacity, list->count + 1);
    if (!r->failed)
        list->items[list->count++] = item;
}

static uint64_t pack_span(int32_t line, int32_t first, int32_t last) {
    return (uint64_t)line << 32 | (uint64_t)first << 16 | (uint64_t)last;
}

wend_coord_box wend_span_box(const wend_lattice *lattice, uint64_t span) {
    int32_t line = (int32_t)(span >> 32);
    int32_t first = (int32_t)(span >> 16 & 0xFFFF);
    int32_t last = (int32_t)(span & 0xFFFF);
    return tiling_has_columns(lattice->tiling)
               ? (wend_coord_box){{line, first, 0}, {line, last, 0}}
               : (wend_coord_box){{first, line, 0}, {last, line, 0}};
}

static void add_span(raster *r, int32_t line, int32_t first, int32_t last) {
    wend_coord_box box = r->columns ? (wend_coord_box){{line, first, 0}, {line, last, 0}}
                                    : (wend_coord_box){{first, line, 0}, {last, line, 0}};
    wend_coord_box parts[4];
    for (uint32_t i = wend_lattice_clip(&r->map->lattice, box, parts); i-- > 0;)
        push(r, r->spans,
             r->columns ? pack_span(parts[i].min.x, parts[i].min.y, parts[i].max.y)
                        : pack_span(parts[i].min.y, parts[i].min.x, parts[i].max.x));
}

/// A cell or line index, clamped to at most one past the map's edge unless the map wraps.
static int32_t index_near(double value, int32_t count, bool wraps) {
    return (int32_t)floor(wraps ? value : fmin(fmax(value, -1), count));
}

static double x_at(flat_point a, flat_point b, double y) {
    return a.x + (b.x - a.x) * fmin(fmax((y - a.y) / (b.y - a.y), 0), 1);
}

/// The distance from the middle of a line to just past the furthest corners of its cells.
static double half_line(const raster *r) {
    return r->cell.y * (r->map->placement.tip + GRAZE);
}

typedef struct index_range {
    int32_t first, last;
} index_range;

static index_range lines_near(const raster *r, flat_point a, flat_point b) {
    const double reach = r->radius + half_line(r);
    const double top = ((fmin(a.y, b.y) - reach) / r->cell.y - 0.5) / r->pitch + 1;
    const double bottom = ((fmax(a.y, b.y) + reach) / r->cell.y - 0.5) / r->pitch;
    return (index_range){index_near(top, r->lines, r->wraps_lines),
                         index_near(bottom, r->lines, r->wraps_lines)};
}

/// A tight range of the cells in a line that a thickened segment (a capsule) may touch. Its
/// extremes lie in the discs around two points of the segment: those whose normals, with the radius
/// as their length, end on the line's borders.
static index_range cells_near(const raster *r, int32_t line, flat_point a, flat_point b) {
    const double y = line_middle(r, line);
    const double slope = a.x == b.x ? HUGE_VAL : (b.y - a.y) / (b.x - a.x);
    const double offset = half_line(r) + r->radius / sqrt(1 + slope * slope);
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int32_t end = 0; end < 2; end++) {
        const double level = end ? y + offset : y - offset;
        const double x = a.y != b.y ? x_at(a, b, level) : end ? b.x : a.x;
        const double within = fmin(fmax(level, fmin(a.y, b.y)), fmax(a.y, b.y));
        const double gap = fmax(fabs(within - y) - half_line(r), 0);
        const double spread = sqrt(fmax(r->radius * r->radius - gap * gap, 0)) + GRAZE * r->cell.x;
        low = fmin(low, x - spread);
        high = fmax(high, x + spread);
    }
    const double start = line_start(r, line) - 0.5;
    return (index_range){index_near(low / r->cell.x - start, r->cells, r->wraps_cells),
                         index_near(high / r->cell.x - start, r->cells, r->wraps_cells)};
}

/// A capsule is convex, so in each line it is enough to find the first and last cell that it
/// covers.
static void add_stretch(raster *r, flat_point a, flat_point b) {
    const index_range lines = lines_near(r, a, b);
    for (int32_t line = lines.first; line <= lines.last && !r->failed; line++) {
        const double y = line_middle(r, line);
        const double start = line_start(r, line) - 0.5;
        const index_range cells = cells_near(r, line, a, b);
        int32_t first = cells.first;
        int32_t last = cells.last;
        while (first <= last && !touches(r, line, first, a, b))
            first++;
        while (last > first && !touches(r, line, last, a, b))
            last--;
        add_span(r, line, first, last);
        if (r->closed && (a.y <= y) != (b.y <= y)) {
            int32_t beyond =
                index_near(x_at(a, b, y) / r->cell.x - start + 0.5, r->cells, r->wraps_cells);
            push(r, &r->crossings,
                 (uint64_t)(line + 2 * MAX_WRAPPED_REACH) << 32 |
                     (uint64_t)(beyond + 2 * MAX_WRAPPED_REACH));
        }
    }
}

/// Fills the inside of the outline by the even-odd rule.
static void add_inside(raster *r) {
    const uint64_t *at = r->crossings.items;
    wend_sort(r->crossings.items, r->crossings.count);
    for (uint32_t i = 0; i + 1 < r->crossings.count; i += 2)
        add_span(r, (int32_t)(at[i] >> 32) - 2 * MAX_WRAPPED_REACH,
                 (int32_t)(at[i] & UINT32_MAX) - 2 * MAX_WRAPPED_REACH,
                 (int32_t)(at[i + 1] & UINT32_MAX) - 2 * MAX_WRAPPED_REACH - 1);
}

static void merge_spans(wend_spans *spans) {
    uint64_t *items = spans->items;
    uint32_t count = 0;
    wend_sort(items, spans->count);
    for (uint32_t i = 0; i < spans->count; i++) {
        uint64_t before = count ? items[count - 1] : 0;
        if (count == 0 || before >> 32 != items[i] >> 32 ||
            (items[i] >> 16 & 0xFFFF) > (before & 0xFFFF) + 1)
            items[count++] = items[i];
        else if ((items[i] & 0xFFFF) > (before & 0xFFFF))
            items[count - 1] = before >> 16 << 16 | (items[i] & 0xFFFF);
    }
    spans->count = count;
}

static raster lay_out(wend_map *map, const wend_object *object) {
    const wend_lattice *lattice = &map->lattice;
    const bool columns = tiling_has_columns(lattice->tiling);
    const flat_point size = {map->placement.cell.x, fabs(map->placement.cell.y)};
    const wend_vec at =
        wend_lattice_wrap_point(lattice, wend_map_cell_space(map, object->position));
    const bool round = object->shape == WEND_CIRCLE || object->shape == WEND_POLYLINE;
    return (raster){
        .map = map,
        .object = object,
        .columns = columns,
        .cell = columns ? (flat_point){size.y, size.x} : size,
        .pitch = lattice->tiling == WEND_SQUARES ? 1 : 0.75,
        .cells = columns ? lattice->size.y : lattice->size.x,
        .lines = columns ? lattice->size.x : lattice->size.y,
        .wraps_cells = columns ? lattice->wrap_y : lattice->wrap_x,
        .wraps_lines = columns ? lattice->wrap_x : lattice->wrap_y,
        .corner_count = lattice->tiling == WEND_SQUARES ? 4 : 6,
        .position = columns ? (flat_point){at.y * size.y, at.x * size.x}
                            : (flat_point){at.x * size.x, at.y * size.y},
        .turn = wend_turn_by(object->angle),
        .vertex_count = object->shape == WEND_RECTANGLE ? 4
                        : object->shape == WEND_CIRCLE  ? 1
                                                        : (uint32_t)object->point_count,
        .closed = !round,
        .radius = object->margin + (round ? object->radius : 0),
    };
}

/// Whether the shape could lie along a border between cells and reach into neither.
static bool is_thin(const raster *r) {
    double least = 4 * GRAZE * fmax(r->cell.x, r->cell.y);
    double area = 0;
    double outline = 0;
    for (uint32_t i = 0; r->closed && i < r->vertex_count; i++) {
        flat_point a = between(vertex(r, 0), vertex(r, i));
        flat_point b = between(vertex(r, 0), vertex(r, (i + 1) % r->vertex_count));
        area += fabs(cross(a, b));
        outline += fabs(b.x - a.x) + fabs(b.y - a.y);
    }
    return r->radius < least && area <= 4 * least * outline;
}

/// A thick shape is tested against cells that are a little smaller than they are. A thin one is
/// moved a little, in a direction that no border has, and tested against whole cells.
static void allow_for_rounding(raster *r) {
    static const flat_point square[4] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    const double tip = r->map->placement.tip;
    const double side = 0.75 - tip;
    const flat_point hex[6] = {{0, -tip}, {0.5, -side}, {0.5, side},
                               {0, tip},  {-0.5, side}, {-0.5, -side}};
    double scale = 1 - 2 * GRAZE;
    if (is_thin(r)) {
        scale = 1;
        r->position.x += 10 * GRAZE * r->cell.x;
        r->position.y += 16.18 * GRAZE * r->cell.y;
    }
    for (uint32_t i = 0; i < r->corner_count; i++) {
        flat_point corner = r->corner_count == 4 ? square[i] : hex[i];
        r->corners[i] = (flat_point){corner.x * r->cell.x * scale, corner.y * r->cell.y * scale};
    }
}

static bool is_within_reach(const raster *r) {
    const double far = 1e12;
    for (uint32_t i = 0; i < r->vertex_count; i++) {
        flat_point v = vertex(r, i);
        if (!((fabs(v.x) + r->radius) / r->cell.x <= (r->wraps_cells ? MAX_WRAPPED_REACH : far) &&
              (fabs(v.y) + r->radius) / r->cell.y <= (r->wraps_lines ? MAX_WRAPPED_REACH : far)))
            return false;
    }
    return true;
}

/// The time and the memory that the outline takes are proportional to this count.
static int64_t count_lines(const raster *r, uint32_t stretches) {
    int64_t count = 0;
    for (uint32_t i = 0; i < stretches; i++) {
        const index_range lines = lines_near(r, vertex(r, i), vertex(r, (i + 1) % r->vertex_count));
        count += lines.last - lines.first + 1;
    }
    return count;
}

wend_status wend_rasterise(wend_map *map, const wend_object *object, wend_spans *spans) {
    raster r = lay_out(map, object);
    r.spans = spans;
    if (!is_within_reach(&r))
        return wend_fail(
            &map->error, WEND_ERROR_LIMIT,
            "the object reaches too far: the limit is 1e12 cells, and %d across a seam",
            MAX_WRAPPED_REACH);
    allow_for_rounding(&r);
    uint32_t stretches = r.closed || r.vertex_count == 1 ? r.vertex_count : r.vertex_count - 1;
    const int64_t most = SPARE_LINES + (int64_t)r.cells * r.lines;
    if (count_lines(&r, stretches) > most)
        return wend_fail(&map->error, WEND_ERROR_LIMIT,
                         "the object's outline is too long: its sides may span %lld rows together",
                         (long long)most);
    for (uint32_t i = 0, merged = 256; i < stretches && !r.failed; i++) {
        add_stretch(&r, vertex(&r, i), vertex(&r, (i + 1) % r.vertex_count));
        if (spans->count > 2 * merged) {
            merge_spans(spans);
            merged = max_uint(merged, spans->count);
        }
    }
    add_inside(&r);
    merge_spans(spans);
    RELEASE(&map->memory, r.crossings.items, r.crossings.capacity);
    return r.failed ? wend_map_fail_memory(map, "an object's cells") : WEND_OK;
}
