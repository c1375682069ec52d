// Gives a Quake 2 level's cells their terrains, a tile of columns at a time. The world's tree says
// what is inside the level, and each brush then claims the cells that it reaches into. A brush has
// the bevel planes that make this test exact for a box, since the game moves boxes.
#include "io/solid/bsp.h"

#include <stdlib.h>

enum { TILE = 32 };

/// Steps through the tree, tests of a plane and cells that are painted, over the whole level.
#define MAX_WORK 2e9

/// How much of a cell a brush may overlap without claiming it, since planes are rounded.
#define SLACK (1.0 / 1024)

/// What a cell holds while its tile is painted. The higher of two wins.
enum { RANK_AIR, RANK_WATER, RANK_LADDER, RANK_SLIME, RANK_LAVA, RANK_WALL, RANK_COUNT };

static const wend_terrain terrains[RANK_COUNT] = {WEND_FLOOR, WEND_WATER, WEND_LADDER,
                                                  WEND_SLIME, WEND_LAVA,  WEND_WALL};

/// A brush, or the cells beside one that is a ladder.
typedef struct stroke {
    const uint8_t *brush;
    wend_vec offset;
    wend_box box;
    double spread; ///< How many cells it is widened by.
    uint8_t rank;
} stroke;

typedef struct painter {
    const bsp_file *file;
    wend_vec origin, cell; ///< In the file's units.
    wend_box bounds, tile;
    size_t height;
    uint8_t *ranks;      ///< The tile's, a column at a time.
    wend_terrain *block; ///< The same as the map takes them.
    wend_buffer strokes;
    double work;
} painter;

static int32_t clamped(double cell, int32_t min, int32_t max) {
    return cell >= max ? max : cell > min ? (int32_t)cell : min;
}

static double area_of(wend_box box) {
    return fmax(box.max.x - box.min.x + 1, 0) * fmax(box.max.y - box.min.y + 1, 0);
}

/// A plane in cells, as a test of their lowest corners: those behind it are the cells that reach
/// behind the true one, or with a `reach` of 0, whose middles do.
static bsp_plane in_cells(const painter *paint, size_t index, wend_vec offset, wend_vec reach) {
    const bsp_plane plane = bsp_plane_at(paint->file, index);
    const wend_vec n = plane.normal;
    const wend_vec m = {n.x * paint->cell.x, n.y * paint->cell.y, n.z * paint->cell.z};
    const double moved = n.x * (offset.x - paint->origin.x) + n.y * (offset.y - paint->origin.y) +
                         n.z * (offset.z - paint->origin.z);
    return (bsp_plane){m, plane.distance + moved - (m.x + m.y + m.z) / 2 + fabs(m.x) * reach.x +
                              fabs(m.y) * reach.y + fabs(m.z) * reach.z};
}

static bsp_plane side_of(const painter *paint, const stroke *mark, size_t side) {
    const double half = 0.5 - SLACK;
    return in_cells(paint,
                    little_u16(bsp_record(&paint->file->sides, little_u32(mark->brush) + side)),
                    mark->offset, (wend_vec){half + mark->spread, half + mark->spread, half});
}

/// Narrows a range to the cells for which `slope` times the cell is below `limit`.
static void keep_below(double slope, double limit, int32_t *min, int32_t *max) {
    if (slope > 0)
        *max = clamped(ceil(limit / slope) - 1, *min - 1, *max);
    else if (slope < 0)
        *min = clamped(floor(limit / slope) + 1, *min, *max + 1);
    else if (limit <= 0)
        *max = *min - 1;
}

static void keep_behind(bsp_plane plane, int32_t x, int32_t y, int32_t *min, int32_t *max) {
    keep_below(plane.normal.z, plane.distance - plane.normal.x * x - plane.normal.y * y, min, max);
}

static wend_status add_stroke(painter *paint, stroke mark, wend_error *error) {
    const uint32_t sides = little_u32(mark.brush + BRUSH_SIDE_COUNT);
    wend_box *box = &mark.box;
    *box = paint->bounds;
    for (size_t i = 0; i < sides; i++) {
        const bsp_plane plane = side_of(paint, &mark, i);
        const wend_vec n = plane.normal;
        if (n.y == 0 && n.z == 0)
            keep_below(n.x, plane.distance, &box->min.x, &box->max.x);
        else if (n.x == 0 && n.z == 0)
            keep_below(n.y, plane.distance, &box->min.y, &box->max.y);
        else if (n.x == 0 && n.y == 0)
            keep_below(n.z, plane.distance, &box->min.z, &box->max.z);
    }
    // Cells are painted many at a time.
    paint->work += area_of(*box) * (sides + fmax(box->max.z - box->min.z + 1, 0) / 8) +
                   area_of(paint->bounds) / (TILE * TILE);
    return sides ? wend_buffer_append(&paint->strokes, &mark, sizeof mark, error) : WEND_OK;
}

static uint8_t rank_of(uint32_t contents) {
    if (contents & CONTENTS_BLOCKING)
        return RANK_WALL;
    if (contents & (CONTENTS_LAVA | CONTENTS_SLIME))
        return contents & CONTENTS_LAVA ? RANK_LAVA : RANK_SLIME;
    return contents & CONTENTS_WATER ? RANK_WATER : RANK_AIR;
}

static wend_status gather_strokes(painter *paint, const bsp_part *parts, wend_level *level,
                                  wend_error *error) {
    const bsp_file *file = paint->file;
    size_t counts[RANK_COUNT] = {0};
    size_t clips = 0;
    wend_status status = WEND_OK;
    for (size_t i = 0; i < file->brushes.count && status == WEND_OK; i++) {
        if (!file->owners[i] || !parts[file->owners[i] - 1].present)
            continue;
        stroke mark = {bsp_record(&file->brushes, i), .offset = parts[file->owners[i] - 1].offset};
        const uint32_t contents = little_u32(mark.brush + BRUSH_CONTENTS);
        mark.rank = rank_of(contents);
        counts[mark.rank]++;
        clips += (contents & CONTENTS_PLAYER_CLIP) != 0;
        if (mark.rank != RANK_AIR)
            status = add_stroke(paint, mark, error);
        // A ladder is a solid that the player climbs the side of.
        mark.spread = mark.rank == RANK_WALL;
        mark.rank = RANK_LADDER;
        counts[RANK_LADDER] += (contents & CONTENTS_LADDER) != 0;
        if (status == WEND_OK && contents & CONTENTS_LADDER)
            status = add_stroke(paint, mark, error);
    }
    if (status != WEND_OK)
        return status;
    return wend_level_add_note(level, false, error,
                               "walls are what lies outside the level, and the cells that a brush "
                               "reaches into: %zu solid, %zu player clip; other brushes: %zu lava, "
                               "%zu slime, %zu water, %zu ladder",
                               counts[RANK_WALL] - clips, clips, counts[RANK_LAVA],
                               counts[RANK_SLIME], counts[RANK_WATER], counts[RANK_LADDER]);
}

/// The rank of the cell at a place in the tile. Those over it follow.
static uint8_t *rank_at(const painter *paint, int32_t x, int32_t y, int32_t z) {
    const size_t column = (size_t)(y - paint->tile.min.y) * TILE + (size_t)(x - paint->tile.min.x);
    return paint->ranks + column * paint->height + (size_t)(z - paint->tile.min.z);
}

/// Opens the cells of a column whose middles are in leaves that are not solid.
// NOLINTNEXTLINE(misc-no-recursion): BSP_MAX_DEPTH bounds it.
static void carve(painter *paint, uint32_t node, int32_t x, int32_t y, int32_t min, int32_t max) {
    while (min <= max && !bsp_is_leaf(node)) {
        const uint8_t *record = bsp_record(&paint->file->nodes, node);
        const bsp_plane plane = in_cells(paint, little_u32(record), (wend_vec){0}, (wend_vec){0});
        int32_t low = min;
        int32_t high = max;
        paint->work++;
        keep_behind(plane, x, y, &low, &high);
        if (low <= high) {
            carve(paint, little_u32(record + NODE_CHILDREN + 4), x, y, low, high);
            if (low == min)
                min = high + 1;
            else
                max = low - 1;
        }
        node = little_u32(record + NODE_CHILDREN);
    }
    if (min <= max && !(little_u32(bsp_record(&paint->file->leaves, ~node)) & CONTENTS_SOLID))
        memset(rank_at(paint, x, y, min), RANK_AIR, (size_t)(max - min) + 1);
}

static void apply(painter *paint, const stroke *mark) {
    const wend_box box = mark->box;
    const wend_box tile = paint->tile;
    const uint32_t sides = little_u32(mark->brush + BRUSH_SIDE_COUNT);
    for (int32_t y = clamped(box.min.y, tile.min.y, INT32_MAX); y <= box.max.y && y <= tile.max.y;
         y++) {
        for (int32_t x = clamped(box.min.x, tile.min.x, INT32_MAX);
             x <= box.max.x && x <= tile.max.x; x++) {
            int32_t min = box.min.z;
            int32_t max = box.max.z;
            for (size_t i = 0; i < sides && min <= max; i++)
                keep_behind(side_of(paint, mark, i), x, y, &min, &max);
            uint8_t *ranks = rank_at(paint, x, y, min);
            if (min <= max && mark->rank == RANK_WALL)
                memset(ranks, RANK_WALL, (size_t)(max - min) + 1);
            for (int32_t i = 0; mark->rank != RANK_WALL && i <= max - min; i++)
                ranks[i] = ranks[i] > mark->rank ? ranks[i] : mark->rank;
        }
    }
}

/// Pastes the layers of the tile that are not all wall.
static wend_status paste(const painter *paint, wend_level *level) {
    wend_box box = paint->tile;
    int32_t low = box.max.z + 1;
    int32_t high = box.min.z - 1;
    for (size_t column = 0; column < (size_t)TILE * TILE; column++) {
        const uint8_t *ranks = paint->ranks + column * paint->height;
        for (int32_t z = box.min.z; z < low; z++)
            low = ranks[z - box.min.z] == RANK_WALL ? low : z;
        for (int32_t z = box.max.z; z > high && z >= low; z--)
            high = ranks[z - box.min.z] == RANK_WALL ? high : z;
    }
    if (low > high)
        return WEND_OK;
    box.min.z = low;
    box.max.z = high;
    wend_terrain *next = paint->block;
    for (int32_t z = low; z <= high; z++)
        for (int32_t y = box.min.y; y <= box.max.y; y++)
            for (int32_t x = box.min.x; x <= box.max.x; x++) {
                *next = terrains[*rank_at(paint, x, y, z)];
                level->legend.entries[*next++].cells++;
            }
    level->legend.entries[WEND_WALL].cells -= next - paint->block;
    return wend_map_paste_terrain(level->map, box, paint->block);
}

static wend_status paint_tile(painter *paint, wend_level *level, wend_error *error) {
    const wend_box tile = paint->tile;
    const stroke *strokes = (const stroke *)(const void *)paint->strokes.bytes;
    memset(paint->ranks, RANK_WALL, paint->height * TILE * TILE);
    for (int32_t y = tile.min.y; y <= tile.max.y; y++)
        for (int32_t x = tile.min.x; x <= tile.max.x; x++)
            carve(paint, little_u32(paint->file->models.bytes + MODEL_HEAD), x, y, tile.min.z,
                  tile.max.z);
    for (size_t i = 0; i < paint->strokes.size / sizeof *strokes; i++)
        apply(paint, &strokes[i]);
    return wend_level_check(level, paste(paint, level), error);
}

/// Counts the steps of the tile's middle column for all of them, so that a level with too many is
/// refused in a thousandth of the time.
static wend_status sample_tile(painter *paint, wend_level *level, wend_error *error) {
    const wend_box tile = paint->tile;
    const double before = paint->work;
    (void)level, (void)error;
    carve(paint, little_u32(paint->file->models.bytes + MODEL_HEAD),
          tile.min.x + (tile.max.x - tile.min.x) / 2, tile.min.y + (tile.max.y - tile.min.y) / 2,
          tile.min.z, tile.max.z);
    paint->work = before + (paint->work - before) * area_of(tile);
    return WEND_OK;
}

static wend_status visit_tiles(painter *paint,
                               wend_status (*visit)(painter *, wend_level *, wend_error *),
                               wend_level *level, wend_error *error) {
    const wend_box all = paint->bounds;
    wend_status status = WEND_OK;
    for (int32_t y = all.min.y; y <= all.max.y && status == WEND_OK; y += TILE) {
        for (int32_t x = all.min.x; x <= all.max.x && status == WEND_OK; x += TILE) {
            paint->tile = wend_cuboid(wend_xyz(x, y, all.min.z),
                                      wend_xyz(clamped(x + TILE - 1, x, all.max.x),
                                               clamped(y + TILE - 1, y, all.max.y), all.max.z));
            status = visit(paint, level, error);
            if (paint->work > MAX_WORK)
                return wend_io_fail(error, WEND_ERROR_LIMIT,
                                    "its brushes and tree need more than %g steps to become cells; "
                                    "give a larger --cell-size",
                                    MAX_WORK);
        }
    }
    return status;
}

wend_status wend_bsp_fill(const bsp_file *file, const bsp_part *parts, const wend_frame *frame,
                          wend_level *level, wend_error *error) {
    const wend_box all = wend_map_bounds(level->map);
    painter paint = {file, scaled(frame->origin, 1 / file->scale),
                     scaled(frame->cell_size, 1 / file->scale), all,
                     .height = (size_t)(all.max.z - all.min.z) + 1};
    paint.ranks = malloc(paint.height * TILE * TILE * 2);
    if (!paint.ranks)
        return wend_io_fail_memory(error);
    paint.block = paint.ranks + paint.height * TILE * TILE;
    level_count_cells(level, WEND_WALL, level->legend.entries[WEND_FLOOR].cells);
    wend_status status = gather_strokes(&paint, parts, level, error);
    const double strokes_work = paint.work;
    if (status == WEND_OK)
        status = wend_level_check(level, wend_map_fill_terrain(level->map, all, WEND_WALL), error);
    if (status == WEND_OK)
        status = visit_tiles(&paint, sample_tile, level, error);
    paint.work = strokes_work;
    if (status == WEND_OK)
        status = visit_tiles(&paint, paint_tile, level, error);
    free(paint.ranks);
    wend_buffer_release(&paint.strokes);
    return status;
}
