// Draws a mover's navigation mesh, and the corners that a search has reached on it.
#include "search/query/search.h"

#include "draw/pen.h"

#define MARGIN_COLOR 0xC9CED6FFU
#define MESH_COLOR 0x3B465438U
#define ROOT_COLOR 0x3F86D6FFU
#define SIGHT_COLOR 0x3F86D660U

enum { MOST_POLYGON_POINTS = 6 };

typedef struct mesh_painter {
    wend_pen *pen;
    const wend_mover *mover;
    const wend_layer_mesh *layer;
} mesh_painter;

typedef void mesh_face_painter(const mesh_painter *painter, uint32_t face);

/// On the ground of a side's face.
static wend_vec mesh_position(const mesh_painter *painter, uint32_t side, wend_coord2 point) {
    return wend_navmesh_ground(painter->pen->map, painter->layer, side, plane_vec(point));
}

static wend_place mesh_place(const mesh_painter *painter, uint32_t side, wend_coord2 point) {
    const wend_spot spot = {side_face(painter->layer->sides, side), point};
    return map_place(painter->pen->map, spot_place(painter->layer, spot));
}

/// Fills a face as a fan of polygons that are small enough for a canvas.
static void fill_face(const mesh_painter *painter, uint32_t face) {
    const wend_face_side *sides = painter->layer->sides;
    const wend_canvas *canvas = painter->pen->canvas;
    wend_vec points[MOST_POLYGON_POINTS];
    int32_t count = 0;
    for (uint32_t side = face; canvas->polygon && side < face + sides[face].count; side++) {
        const wend_coord2 at = sides[side].from;
        if (plane_turn(sides[side_previous(sides, side)].from, at, side_to(sides, side)) == 0)
            continue;
        if (count == MOST_POLYGON_POINTS) {
            canvas->polygon(canvas->context, points, count, &painter->pen->ink);
            points[1] = points[count - 1];
            count = 2;
        }
        points[count++] = mesh_position(painter, face, at);
    }
    if (count >= 3)
        canvas->polygon(canvas->context, points, count, &painter->pen->ink);
}

static void paint_margin(const mesh_painter *painter, uint32_t face) {
    pen_set_ink(painter->pen, WEND_ROLE_MARGIN, MARGIN_COLOR,
                mesh_place(painter, face, painter->layer->sides[face].from),
                painter->mover->rules.radius);
    fill_face(painter, face);
}

/// A point inside a face.
static wend_coord2 face_middle(const wend_layer_mesh *layer, uint32_t face) {
    const uint32_t count = layer->sides[face].count;
    wend_vec2 sum = {0, 0};
    for (uint32_t side = face; side < face + count; side++)
        sum = vec2_plus(sum, plane_vec(layer->sides[side].from), 1);
    return wend_face_point_near(layer, face, vec2_scaled(sum, 1.0 / count));
}

/// The shade shows the cost, and a tint tells terrains of the same cost apart.
static void paint_face(const mesh_painter *painter, uint32_t face) {
    static const uint32_t tints[] = {0xB0703AFF, 0x3FA55BFF, 0x3F86D6FF, 0xC9A227FF, 0xB457B8FF};
    wend_pen *pen = painter->pen;
    const uint32_t label = painter->layer->notes[face].label;
    const wend_terrain terrain = (wend_terrain)label;
    const double cost = (double)label_cell_cost(painter->mover->cell_cost, label) / CELL_COST_ONE;
    const wend_coord2 middle = face_middle(painter->layer, face);
    const wend_coord coord = spot_place(painter->layer, (wend_spot){face, middle});
    if (pen_shows(pen, WEND_SHOW_REGIONS))
        pen_set_ink(pen, WEND_ROLE_REGION, wend_region_color(painter->mover, coord),
                    map_place(pen->map, coord), cost);
    else
        pen_set_ink(pen, WEND_ROLE_GROUND,
                    wend_color_mix(wend_cost_color(cost),
                                   tints[terrain % (sizeof tints / sizeof *tints)],
                                   terrain == WEND_FLOOR ? 0 : 0.15),
                    map_place(pen->map, coord), cost);
    fill_face(painter, face);
    if (pen_shows(pen, WEND_SHOW_NUMBERS) && cost != 1)
        wend_pen_number(pen, mesh_position(painter, face, middle), 0.55, 0, "", cost);
}

static void paint_side(const mesh_painter *painter, uint32_t side, wend_role role) {
    const wend_face_side *sides = painter->layer->sides;
    wend_pen *pen = painter->pen;
    const bool is_wall = role == WEND_ROLE_WALL;
    pen_set_ink(pen, role, is_wall ? WALL_COLOR : MESH_COLOR,
                mesh_place(painter, side, sides[side].from), is_wall ? WEND_IMPASSABLE : 0);
    wend_pen_line(pen, mesh_position(painter, side, sides[side].from),
                  mesh_position(painter, side, side_to(sides, side)), is_wall ? 0.08 : 0.04);
}

/// A side that two faces share is drawn from one of them.
static void paint_mesh_sides(const mesh_painter *painter, uint32_t face) {
    const wend_face_side *sides = painter->layer->sides;
    for (uint32_t side = face; side < face + sides[face].count; side++)
        if (sides[side].twin == NO_SIDE ? painter->layer != &painter->mover->navmesh.bare
                                        : plane_precedes(sides[side].from, side_to(sides, side)))
            paint_side(painter, side, WEND_ROLE_MESH);
}

static void paint_mesh_walls(const mesh_painter *painter, uint32_t face) {
    const wend_face_side *sides = painter->layer->sides;
    for (uint32_t side = face; side < face + sides[face].count; side++)
        if (sides[side].twin == NO_SIDE)
            paint_side(painter, side, WEND_ROLE_WALL);
}

/// With floors, the view's heights count too.
static bool is_at_height_in_view(const mesh_painter *painter, uint32_t face) {
    const wend_pen *pen = painter->pen;
    const wend_placement *placement = &pen->map->placement;
    const wend_face_side *sides = painter->layer->sides;
    if (!map_has_floors(pen->map))
        return true;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        const double z =
            placement_swap(placement, mesh_position(painter, side, sides[side].from)).z;
        low = fmin(low, z);
        high = fmax(high, z);
    }
    return high >= placement_swap(placement, pen->min).z &&
           low <= placement_swap(placement, pen->max).z;
}

static void paint_faces_in_view(const mesh_painter *painter, mesh_face_painter *paint) {
    const wend_pen *pen = painter->pen;
    const wend_layer_mesh *layer = painter->layer;
    const wend_plane_box view =
        plane_box_grown(plane_box_of(plane_round(wend_navmesh_point(pen->map, pen->min)),
                                     plane_round(wend_navmesh_point(pen->map, pen->max))),
                        1);
    wend_tile_walk walk;
    tile_walk_begin(&walk, layer->tree, view);
    // A mover whose mesh could not be made has no tiles.
    for (uint32_t tile; layer->tiles && tile_walk_next(&walk, &tile);) {
        const wend_tile_mesh *mesh = &layer->tiles[tile].mesh;
        for (uint32_t i = 0; i < mesh->face_count; i++)
            if (plane_boxes_meet(mesh->faces[i].box, view) &&
                is_at_height_in_view(painter, mesh->faces[i].laid))
                paint(painter, mesh->faces[i].laid);
    }
}

void wend_draw_navmesh(wend_pen *pen, const wend_mover *mover) {
    const mesh_painter bare = {pen, mover, &mover->navmesh.bare};
    const mesh_painter walked = {pen, mover, walked_layer(&mover->navmesh)};
    if (walked.layer != bare.layer)
        paint_faces_in_view(&bare, paint_margin);
    paint_faces_in_view(&walked, paint_face);
    if (!pen_shows(pen, WEND_SHOW_PLAIN))
        paint_faces_in_view(&walked, paint_mesh_sides);
    paint_faces_in_view(&bare, paint_mesh_walls);
}

static wend_vec root_position(const wend_pen *pen, const wend_root *root) {
    return wend_map_to_world(pen->map, (wend_place){root->at.x, root->at.y, root->place.z});
}

void wend_draw_navmesh_search(wend_pen *pen, const wend_search *search) {
    const wend_wavefront *front = &search->kernel.wavefront;
    if (search->kernel.expanded == 0 || search->kernel.run.method_id != WEND_METHOD_POLYANYA)
        return;
    for (uint32_t i = 0; i < front->root_count; i++) {
        const wend_root *root = &front->roots[i];
        if (root->kind == ROOT_BEATEN)
            continue;
        const wend_vec at = root_position(pen, root);
        pen_set_ink(pen, WEND_ROLE_OPEN, ROOT_COLOR,
                    (wend_place){root->at.x, root->at.y, root->place.z},
                    root->g * pen->map->lattice.shape.x / CELL_COST_ONE);
        wend_pen_disc(pen, at, 0.1);
        if (pen_shows(pen, WEND_SHOW_NUMBERS))
            wend_pen_number(pen, at, 0.4, -1, "g ", pen->ink.value);
        pen->ink.color = SIGHT_COLOR;
        if (root->parent != NO_ROOT)
            wend_pen_line(pen, root_position(pen, &front->roots[root->parent]), at, 0.04);
    }
}
