// Compares a mover's navigation mesh with the one that was baked. Baked lengths are lower bounds
// for as long as no path can cross a baked wall. Rounding bends a wall a little wherever a new seam
// or shape crosses it, so a wall also *holds* where the mover has one just beside it.
#include "index/navmesh/baked_mesh.h"

enum { FACE_KEPT, FACE_WORN, FACE_OPENED };

enum { MAX_COVERS = 32 };

/// How far rounding may move a wall, in quanta.
#define WALL_DRIFT 2.0

/// Shorter parts of a wall are errors of arithmetic.
#define NO_LENGTH 1e-4

/// The cosine of the greatest angle between walls that count as running the same way.
#define SAME_WAY 0.7

typedef struct wall_part {
    double from, to;
} wall_part;

/// One baked wall, and what the mover has near it.
typedef struct wall_survey {
    const wend_layer_mesh *layer;
    wend_coord2 from, way;
    double length;
    int32_t heights[2];           ///< Of its ends.
    wall_part covers[MAX_COVERS]; ///< The parts with a wall beside them, in order of their starts.
    uint32_t cover_count;
    bool has_stray[2]; ///< By end.
    bool is_kept;      ///< The mover has the very same wall.
    bool is_crossed;   ///< A path may cross it.
} wall_survey;

/// How far a point is along the wall, and to its left.
static wend_vec2 beside_wall(const wall_survey *survey, wend_coord2 point) {
    const wend_coord2 way = plane_minus(point, survey->from);
    return (wend_vec2){(double)plane_dot(survey->way, way) / survey->length,
                       (double)plane_cross(survey->way, way) / survey->length};
}

/// Keeps of a part of 0 to 1 where a value is not negative that goes from `first` to `last`.
static void clip_part(wall_part *part, double first, double last) {
    if (first < 0 && last < 0)
        part->to = -1;
    else if (first < 0)
        part->from = max_double(part->from, first / (first - last));
    else if (last < 0)
        part->to = min_double(part->to, first / (first - last));
}

static void add_cover(wall_survey *survey, wend_vec2 a, wend_vec2 b) {
    wall_part part = {0, 1};
    clip_part(&part, WALL_DRIFT - a.y, WALL_DRIFT - b.y);
    clip_part(&part, WALL_DRIFT + a.y, WALL_DRIFT + b.y);
    const wall_part cover = {a.x + (b.x - a.x) * part.from, a.x + (b.x - a.x) * part.to};
    if (a.x >= b.x || cover.from >= cover.to || cover.to < 0 || cover.from > survey->length ||
        survey->cover_count == MAX_COVERS)
        return;
    uint32_t at = survey->cover_count++;
    for (; at > 0 && survey->covers[at - 1].from > cover.from; at--)
        survey->covers[at] = survey->covers[at - 1];
    survey->covers[at] = cover;
}

/// Notes a corner at one of the wall's ends that belongs to other walls.
static void note_stray_corner(wall_survey *survey, uint32_t corner, wend_vec2 at) {
    const wend_side_note *note = &survey->layer->notes[corner];
    const double along = SAME_WAY * survey->length;
    if (fabs(at.y) > WALL_DRIFT ||
        (double)plane_dot(note->ahead, survey->way) >= along * plane_length(note->ahead) ||
        (double)-plane_dot(note->back, survey->way) >= along * plane_length(note->back))
        return;
    survey->has_stray[0] |= fabs(at.x) <= WALL_DRIFT;
    survey->has_stray[1] |= fabs(at.x - survey->length) <= WALL_DRIFT;
}

/// Whether such a corner faces a cover, across a crack that may have been closed at the bake.
static bool has_crack(const wall_survey *survey) {
    bool has = false;
    for (uint32_t i = 0; i < survey->cover_count; i++)
        has |= (survey->has_stray[0] && survey->covers[i].from <= WALL_DRIFT) ||
               (survey->has_stray[1] && survey->covers[i].to >= survey->length - WALL_DRIFT);
    return has;
}

/// How far the ground of a face, near a point, is from the wall's height there.
static double gap_in_height(const wall_survey *survey, uint32_t face, wend_vec2 near,
                            double share) {
    return fabs(layer_height(survey->layer, face, near) - survey->heights[0] -
                ((double)survey->heights[1] - survey->heights[0]) * share);
}

static void list_covers(void *context, uint32_t face) {
    wall_survey *survey = context;
    const wend_face_side *sides = survey->layer->sides;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin != NO_SIDE)
            continue;
        const wend_coord2 from = sides[side].from;
        const wend_coord2 to = side_to(sides, side);
        const wend_vec2 at = beside_wall(survey, from);
        if (gap_in_height(survey, face, plane_vec(from), at.x / survey->length) >
            survey->layer->above)
            continue;
        survey->is_kept |=
            plane_equals(from, survey->from) && plane_equals(plane_minus(to, from), survey->way);
        if (sides[side].corner != NO_SIDE)
            note_stray_corner(survey, side, at);
        add_cover(survey, at, beside_wall(survey, to));
    }
}

/// Notes whether a face holds a part of the wall that has no cover.
static void look_for_gap(void *context, uint32_t face) {
    wall_survey *survey = context;
    const wend_face_side *sides = survey->layer->sides;
    const wend_coord2 end = {survey->from.x + survey->way.x, survey->from.y + survey->way.y};
    wall_part part = {0, 1};
    for (uint32_t side = face; side < face + sides[face].count && part.from < part.to; side++)
        clip_part(&part, (double)plane_turn(sides[side].from, side_to(sides, side), survey->from),
                  (double)plane_turn(sides[side].from, side_to(sides, side), end));
    const double middle = (part.from + part.to) / 2;
    if (survey->layer->below &&
        gap_in_height(survey, face,
                      vec2_plus(plane_vec(survey->from), plane_vec(survey->way), middle),
                      middle) > survey->layer->below)
        return;
    double covered = part.from * survey->length;
    for (uint32_t i = 0; i < survey->cover_count && survey->covers[i].from <= covered + NO_LENGTH;
         i++)
        covered = max_double(covered, survey->covers[i].to);
    survey->is_crossed |= covered + NO_LENGTH < part.to * survey->length;
}

static bool wall_holds(const wend_baked_mesh *mesh, uint32_t wall, const wend_layer_mesh *layer) {
    const wend_coord2 from = mesh->sides[wall].from;
    const wend_coord2 to = side_to(mesh->sides, wall);
    wall_survey survey = {
        .heights = {baked_height(mesh, wall), baked_height(mesh, side_next(mesh->sides, wall))},
        .layer = layer,
        .from = from,
        .way = plane_minus(to, from),
        .length = plane_distance(from, to)};
    const wend_vec2 middle = vec2_plus(plane_vec(from), plane_vec(survey.way), 0.5);
    const double reach = survey.length / 2 + 2 * WALL_DRIFT;
    const double square = reach * reach;
    wend_layer_each_face_near(layer, middle, &square, list_covers, &survey);
    if (!survey.is_kept)
        wend_layer_each_face_near(layer, middle, &square, look_for_gap, &survey);
    return survey.is_kept || !(survey.is_crossed || has_crack(&survey));
}

typedef struct face_match {
    const wend_baked_mesh *mesh;
    const wend_layer_mesh *layer;
    uint32_t face;
    double square; ///< It is below 0 once the face has been found.
} face_match;

static void match_face(void *context, uint32_t face) {
    face_match *match = context;
    const wend_face_side *own = match->layer->sides + face;
    const wend_face_side *baked = match->mesh->sides + match->face;
    bool same = own->count == baked->count;
    for (uint32_t i = 0; same && i < own->count; i++)
        same = plane_equals(own[i].from, baked[i].from) &&
               (own[i].twin == NO_SIDE) == (baked[i].twin == NO_SIDE) &&
               match->layer->notes[face + i].height == baked_height(match->mesh, match->face + i);
    match->square = same ? -1 : match->square;
}

/// New triangles may lead up from the middle of a face, and over its walls.
static bool has_new_plan(const wend_baked_mesh *mesh, uint32_t face, const wend_layer_mesh *layer) {
    wend_coord2 lowest = mesh->sides[face].from;
    for (uint32_t side = face; side < face + mesh->sides[face].count; side++)
        lowest = plane_box_of(lowest, mesh->sides[side].from).min;
    const wend_floor_plan *plan = layer->tiles[tree_tile_at(layer->tree, lowest)].mesh.plan;
    return plan && plan->checksum != mesh->levels[face].plan;
}

static uint8_t wear_of_face(const wend_baked_mesh *mesh, uint32_t face,
                            const wend_layer_mesh *layer) {
    const wend_face_side *sides = mesh->sides;
    face_match match = {mesh, layer, face, 0};
    wend_layer_each_face_near(layer, plane_vec(sides[face].from), &match.square, match_face,
                              &match);
    if (match.square < 0)
        return FACE_KEPT;
    if (mesh->levels && has_new_plan(mesh, face, layer))
        return FACE_OPENED;
    for (uint32_t side = face; side < face + sides[face].count; side++)
        if (sides[side].twin == NO_SIDE && !wall_holds(mesh, side, layer))
            return FACE_OPENED;
    return FACE_WORN;
}

static void compare_faces(wend_baked_mesh *mesh, wend_snapshot *snapshot,
                          const wend_layer_mesh *layer, wend_plane_box box) {
    wend_face_walk walk;
    face_walk_begin(&walk, mesh, plane_box_grown(box, (int32_t)(2 * WALL_DRIFT)));
    for (uint32_t face; face_walk_next(&walk, mesh, &face);) {
        snapshot->worn -= mesh->wear[face] == FACE_WORN;
        snapshot->cheapened -= mesh->wear[face] == FACE_OPENED;
        mesh->wear[face] = wear_of_face(mesh, mesh->faces[face], layer);
        snapshot->worn += mesh->wear[face] == FACE_WORN;
        snapshot->cheapened += mesh->wear[face] == FACE_OPENED;
    }
}

void wend_baked_mesh_compare(wend_baked_mesh *mesh, wend_snapshot *snapshot,
                             const wend_mover *mover, bool is_new) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const wend_link_table *links = &mover->map->link_table;
    const bool compares_all = is_new || snapshot->moves_differ;
    snapshot->count = mesh->face_count;
    snapshot->moves_differ = mover->navmesh.fault != WEND_OK;
    if (snapshot->moves_differ)
        return;
    if (compares_all)
        compare_faces(mesh, snapshot, layer, WHOLE_PLANE);
    uint32_t faces = 0;
    for (uint32_t tile = 0; tile < layer->tree->count; tile++) {
        if (!tree_has_tile(layer->tree, tile))
            continue;
        faces += layer->tiles[tile].mesh.face_count;
        if (!compares_all && layer->tiles[tile].laid_at > mesh->clock)
            compare_faces(mesh, snapshot, layer, layer->tree->nodes[tile].box);
    }
    mesh->clock = layer->clock;
    mesh->has_extras = faces != mesh->face_count;
    for (uint32_t i = 0; i < links->long_links.count && !mesh->has_extras; i++)
        mesh->has_extras = mover_can_use(mover, link_table_link(links, links->long_links.items[i]));
}
