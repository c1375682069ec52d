// Turns triangles into cells. Each is cut into rows and each row into columns, which leaves a range
// of heights to fill. The cells are gathered in a stencil first, so that a failure changes nothing.
#include "wend/mesh.h"

#include "map/mesh_reader.h"
#include "map/mover.h"

/// In cells. Further out, a double is too coarse to cut a triangle where the cells are.
#define MAX_DISTANCE 1e12

enum { X, Y, Z, AXES };

/// In cell space. A cut adds at most half as many corners again, and a triangle gets four.
typedef struct polygon {
    double corners[13][AXES];
    int32_t count;
} polygon;

/// Where cell space lies in the world.
typedef struct mesh_space {
    const wend_placement *placement;
    wend_place first;
} mesh_space;

/// Snaps a value that is very close to a cell's side onto that side, so that rounding does not
/// raise a floor by a whole cell.
static double settle(double value) {
    const double side = floor(value + 0.5);
    return fabs(value - side) < 1.0 / 4096 ? side : value;
}

static wend_status read_triangle(const wend_mesh *mesh, int32_t number, mesh_space space,
                                 polygon *triangle, wend_error *error) {
    const wend_placement *at = space.placement;
    *triangle = (polygon){.count = 3};
    uint32_t indices[3];
    wend_vec corners[3];
    const wend_status status = wend_mesh_read(mesh, number, indices, corners, error);
    for (size_t i = 0; i < 3 && status == WEND_OK; i++) {
        const wend_vec way = vec_minus(placement_swap(at, corners[i]), at->origin);
        double *corner = triangle->corners[i];
        corner[X] = settle(way.x / at->cell.x - space.first.x);
        corner[Y] = settle(way.y / at->cell.y - space.first.y);
        corner[Z] = settle(way.z / at->cell.z - space.first.z);
        if (fmax(fabs(corner[X]), fmax(fabs(corner[Y]), fabs(corner[Z]))) > MAX_DISTANCE)
            return wend_fail(error, WEND_ERROR_LIMIT,
                             "vertex %u, of triangle %d, is more than %g cells away", indices[i],
                             number, MAX_DISTANCE);
    }
    return status;
}

static wend_status check_mesh(const wend_mesh *mesh, wend_error *error) {
    return mesh->terrains
               ? wend_fail(error, WEND_ERROR_ARGUMENT,
                           "a volume takes one terrain for each call, not one for each triangle")
               : wend_mesh_check(mesh, error);
}

/// The cells that a polygon covers along an axis, cut off at the ends of 32 bits. It does not cover
/// those that it only touches, unless it lies between two.
static void span(const polygon *shape, int32_t axis, int32_t *first, int32_t *last) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int32_t i = 0; i < shape->count; i++) {
        const double value = shape->corners[i][axis];
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    low = floor(low);
    high = ceil(high) - 1;
    if (high + 1 == low)
        low = high = axis == Z ? high : low;
    *first = low < INT32_MIN ? INT32_MIN : low > INT32_MAX ? INT32_MAX : (int32_t)low;
    *last = high < INT32_MIN ? INT32_MIN : high > INT32_MAX ? INT32_MAX : (int32_t)high;
}

static wend_coord_box cells_round(const polygon *shape) {
    wend_coord_box box;
    span(shape, X, &box.min.x, &box.max.x);
    span(shape, Y, &box.min.y, &box.max.y);
    span(shape, Z, &box.min.z, &box.max.z);
    return box;
}

/// Keeps the part that is on one side of a plane, or in it. `sign` is 1 for the higher side.
static void cut(const polygon *shape, int32_t axis, double plane, double sign, polygon *part) {
    part->count = 0;
    for (int32_t i = 0, before = shape->count - 1; i < shape->count; before = i++) {
        const double *from = shape->corners[before];
        const double *to = shape->corners[i];
        const bool kept = (to[axis] - plane) * sign >= 0;
        if (kept != ((from[axis] - plane) * sign >= 0)) {
            const double share = (plane - from[axis]) / (to[axis] - from[axis]);
            double *corner = part->corners[part->count++];
            for (int32_t k = 0; k < AXES; k++)
                corner[k] = k == axis ? plane : settle(from[k] + (to[k] - from[k]) * share);
        }
        if (kept)
            memcpy(part->corners[part->count++], to, sizeof *part->corners);
    }
}

static void slice(const polygon *shape, int32_t axis, int32_t cell, polygon *part) {
    polygon half;
    cut(shape, axis, cell, 1, &half);
    cut(&half, axis, cell + 1.0, -1, part);
}

/// As span(), for a part of a polygon that covers `first` to `last`. A part that lies between two
/// cells at either end gets the inner one.
static void narrow(const polygon *part, int32_t axis, int32_t *first, int32_t *last) {
    int32_t low;
    int32_t high;
    span(part, axis, &low, &high);
    low = min_int(max_int(low, *first), *last);
    *last = min_int(max_int(high, *first), *last);
    *first = low;
}

static void draw(const polygon *triangle, wend_stencil *stencil) {
    const wend_coord_box whole = cells_round(triangle);
    const wend_coord_box within = coord_box_overlap(whole, stencil->box);
    if (coord_box_is_empty(within))
        return;
    for (int32_t y = within.min.y; y <= within.max.y; y++) {
        polygon row;
        wend_coord_box across = whole;
        slice(triangle, Y, y, &row);
        narrow(&row, X, &across.min.x, &across.max.x);
        across = coord_box_overlap(across, within);
        for (int32_t x = across.min.x; x <= across.max.x; x++) {
            polygon column;
            wend_coord_box up = whole;
            slice(&row, X, x, &column);
            narrow(&column, Z, &up.min.z, &up.max.z);
            up = coord_box_overlap(up, within);
            for (int32_t z = up.min.z; z <= up.max.z; z++)
                stencil_add(stencil, (wend_coord){x, y, z});
        }
    }
}

/// Estimates how many cells of a box a triangle passes through, from its projections onto the three
/// axis planes, and its edges.
static double work_for(const polygon *triangle, wend_coord_box box) {
    const wend_coord cells = coord_box_sides(box);
    const double sides[AXES] = {cells.x, cells.y, cells.z};
    const double(*corners)[AXES] = triangle->corners;
    double work = 0;
    for (int32_t u = 0; u < AXES; u++) {
        const int32_t v = (u + 1) % AXES;
        const double twice = (corners[1][u] - corners[0][u]) * (corners[2][v] - corners[0][v]) -
                             (corners[1][v] - corners[0][v]) * (corners[2][u] - corners[0][u]);
        work += fmin(fabs(twice) / 2, sides[u] * sides[v]) + sides[u] - 1;
    }
    return work + 1;
}

/// Checks every triangle, and finds the box of `limits` that they may pass through.
static wend_status measure_mesh(const wend_mesh *mesh, mesh_space space, wend_coord_box limits,
                                wend_coord_box *box, double *work, wend_error *error) {
    wend_status status = check_mesh(mesh, error);
    *box = NOWHERE;
    for (int32_t i = 0; status == WEND_OK && i < mesh->triangle_count; i++) {
        polygon triangle;
        status = read_triangle(mesh, i, space, &triangle, error);
        const wend_coord_box own =
            status == WEND_OK ? coord_box_overlap(cells_round(&triangle), limits) : NOWHERE;
        if (coord_box_is_empty(own))
            continue;
        *box = coord_box_union(*box, own);
        if (work)
            *work += work_for(&triangle, own);
    }
    return status;
}

wend_status wend_volume_add_mesh(wend_map *map, const wend_mesh *mesh, wend_terrain terrain,
                                 int64_t *changed) {
    if (!map_is(map, WEND_MAP_VOLUME))
        return wend_map_fail_unsupported(map, "meshes");
    const mesh_space space = {&map->placement, map->lattice.first};
    wend_stencil stencil = {0};
    double work = 0;
    wend_status status =
        measure_mesh(mesh, space, lattice_box(&map->lattice), &stencil.box, &work, &map->error);
    if (status != WEND_OK)
        return status;
    if (work > WEND_MESH_MAX_WORK)
        return wend_fail(&map->error, WEND_ERROR_LIMIT,
                         "the triangles pass through about %.0f cells: the limit is %d; use larger "
                         "cells",
                         work, WEND_MESH_MAX_WORK);
    int64_t count = 0;
    if (!coord_box_is_empty(stencil.box)) {
        stencil.words =
            wend_memory_take(&map->memory, stencil_word_count(&stencil), sizeof *stencil.words);
        if (!stencil.words)
            return wend_map_fail_memory(map, "a mesh's cells");
        for (int32_t i = 0; i < mesh->triangle_count; i++) {
            polygon triangle;
            read_triangle(mesh, i, space, &triangle, NULL);
            draw(&triangle, &stencil);
        }
        count = wend_volume_stamp(map, &stencil, terrain);
        RELEASE(&map->memory, stencil.words, stencil_word_count(&stencil));
    }
    if (count < 0)
        return wend_map_fail_memory(map, "the volume's cells");
    wend_map_settle(map);
    if (changed)
        *changed = count;
    return WEND_OK;
}

/// Finds the cells of a volume that holds the mesh.
static wend_status fit(const wend_mesh *mesh, const wend_volume_options *options,
                       wend_coord_box *box) {
    enum { FURTHEST = 1 << 29, TALLEST = 64 };
    const wend_rules *rules = &options->rules;
    wend_placement placement;
    wend_status status = wend_placement_init(
        &placement, &options->frame, &(wend_lattice){.shape = {1, 1, 1}}, false, options->error);
    if (status == WEND_OK)
        status = measure_mesh(mesh, (mesh_space){.placement = &placement}, EVERYWHERE, box, NULL,
                              options->error);
    if (status != WEND_OK)
        return status;
    if (coord_box_is_empty(*box))
        return wend_fail(options->error, WEND_ERROR_ARGUMENT, "the mesh has no triangles");
    const wend_coord_box allowed =
        coord_box_grown((wend_coord_box){0}, (wend_coord){FURTHEST, FURTHEST, FURTHEST});
    if (!coord_box_holds(allowed, box->min) || !coord_box_holds(allowed, box->max))
        return wend_fail(options->error, WEND_ERROR_LIMIT,
                         "the mesh reaches more than %d cells from the origin", FURTHEST);
    const int32_t height = rules->height ? rules->height : rules->walks ? 2 : rules->size;
    *box = coord_box_grown(*box, (wend_coord){1, 1, 1});
    box->max.z += min_int(max_int(height, 1), TALLEST) - 1;
    return WEND_OK;
}

wend_map *wend_volume_from_mesh(const wend_mesh *mesh, const wend_volume_options *options) {
    wend_volume_options own = options ? *options : (wend_volume_options){0};
    wend_coord_box box = {0};
    if (fit(mesh, &own, &box) != WEND_OK)
        return NULL;
    own.first = (wend_place){box.min.x, box.min.y, box.min.z};
    // The volume starts solid, which avoids computing the regions of an empty volume.
    const wend_terrain air = own.terrain;
    own.terrain = WEND_WALL;
    wend_map *map = wend_volume_make(coord_box_sides(box), &own, false);
    if (!map)
        return NULL;
    wend_box bottom = wend_map_bounds(map);
    bottom.max.z = bottom.min.z;
    wend_map_begin_edit(map);
    if (wend_map_fill_terrain(map, wend_map_bounds(map), air) == WEND_OK &&
        wend_map_fill_terrain(map, bottom, WEND_LAVA) == WEND_OK &&
        wend_volume_add_mesh(map, mesh, WEND_WALL, NULL) == WEND_OK) {
        wend_map_end_edit(map);
        return map;
    }
    if (own.error)
        *own.error = map->error;
    wend_map_destroy(map);
    return NULL;
}
