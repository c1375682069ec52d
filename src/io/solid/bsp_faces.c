// The triangles that a Quake 2 player can touch. Each face of a brush that blocks loses what lies
// within other such brushes (constructive solid geometry) or faces the void, and ground is split
// where a liquid covers it.
#include "io/solid/bsp_scene.h"

#include "wend/volume.h"

/// A corner this near to a plane lies on it.
#define ON_PLANE 0.01
/// A face is judged by what lies this far in front of it.
#define IN_FRONT 0.125

enum { SURFACE_SKY = 0x4, MAX_TRIANGLES = 1 << 22 };

/// Keeps what lies behind a plane, and returns whether there is any. Past the most corners that a
/// polygon has, it loses a little more.
static bool clip_polygon(bsp_polygon *polygon, bsp_plane plane) {
    double heights[BSP_MAX_CORNERS];
    bool has_front = false;
    bool has_back = false;
    const uint32_t count = polygon->count;
    for (uint32_t i = 0; i < count; i++) {
        const double height = dot_of(plane.normal, polygon->corners[i]) - plane.distance;
        heights[i] = fabs(height) < ON_PLANE ? 0 : height;
        has_front |= heights[i] > 0;
        has_back |= heights[i] < 0;
    }
    if (!has_front || !has_back)
        return !has_front;
    wend_vec old[BSP_MAX_CORNERS];
    memcpy(old, polygon->corners, count * sizeof *old);
    polygon->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = (i + 1) % count;
        if (heights[i] <= 0 && polygon->count < BSP_MAX_CORNERS)
            polygon->corners[polygon->count++] = old[i];
        if (heights[i] * heights[next] < 0 && polygon->count < BSP_MAX_CORNERS)
            polygon->corners[polygon->count++] =
                moved(old[i], way_to(old[i], old[next]), heights[i] / (heights[i] - heights[next]));
    }
    return polygon->count >= 3;
}

static bool clip_to_box(bsp_polygon *polygon, wend_extent box) {
    const bsp_plane planes[6] = {{{1, 0, 0}, box.max.x}, {{-1, 0, 0}, -box.min.x},
                                 {{0, 1, 0}, box.max.y}, {{0, -1, 0}, -box.min.y},
                                 {{0, 0, 1}, box.max.z}, {{0, 0, -1}, -box.min.z}};
    for (uint32_t i = 0; i < 6; i++)
        if (!clip_polygon(polygon, planes[i]))
            return false;
    return true;
}

bool wend_bsp_face(bsp_scene *scene, const bsp_solid *solid, uint32_t side, bsp_polygon *face) {
    const wend_extent box = extent_moved(solid->box, scene->parts[solid->model].offset);
    const bsp_plane plane = wend_bsp_side(scene, solid, side);
    const wend_vec n = plane.normal;
    const wend_vec middle = moved(extent_middle(box), n,
                                  (plane.distance - dot_of(n, extent_middle(box))) / dot_of(n, n));
    const wend_vec along = fabs(n.z) > 0.7 ? (wend_vec){n.z, 0, -n.x} : (wend_vec){-n.y, n.x, 0};
    const wend_vec across = corner_cross((wend_vec){0}, n, along);
    const double size = distance_between(box.min, box.max) + 1;
    face->count = 4;
    for (uint32_t i = 0; i < 4; i++)
        face->corners[i] = moved(moved(middle, along, i == 1 || i == 2 ? size : -size), across,
                                 i > 1 ? size : -size);
    if (!scene_spend(scene, 16.0 * solid->side_count) || !clip_to_box(face, box))
        return false;
    for (uint32_t i = 0; i < solid->side_count; i++)
        if (i != side && !clip_polygon(face, wend_bsp_side(scene, solid, i)))
            return false;
    return true;
}

wend_vec wend_bsp_face_middle(const bsp_polygon *face) {
    wend_vec middle = {0};
    for (uint32_t i = 0; i < face->count; i++)
        middle = moved(middle, face->corners[i], 1.0 / face->count);
    return middle;
}

/// A piece of a face, and how far it has come through the solids.
typedef struct fragment {
    bsp_polygon polygon;
    uint32_t cursor, liquids;
} fragment;

typedef struct face_cutter {
    bsp_scene *scene;
    const bsp_solid *solid;
    wend_vec normal;
    bool is_ground;
    wend_buffer waiting; ///< Fragments.
    wend_buffer *corners, *terrains;
} face_cutter;

/// One of a solid's planes, moved so that it judges what lies in front of the face. Ground just
/// under a ceiling is lost too, or else the ceiling would be a step, and the hollow over it a
/// floor.
static bsp_plane judging_side(const face_cutter *cutter, const bsp_solid *solid, uint32_t side) {
    bsp_plane plane = wend_bsp_side(cutter->scene, solid, side);
    const double facing = dot_of(plane.normal, cutter->normal);
    plane.distance -= fabs(facing) > 0.999 ? IN_FRONT * facing : 0;
    if (cutter->is_ground && solid->contents & CONTENTS_BLOCKING && plane.normal.z < -PLAYER_GROUND)
        plane.distance -= plane.normal.z * cutter->scene->low_ceiling;
    return plane;
}

/// Whether some of a polygon lies within a solid, and not just on its border.
static bool reaches_into(const face_cutter *cutter, const bsp_solid *solid, bsp_polygon polygon) {
    for (uint32_t i = 0; i < solid->side_count; i++) {
        bsp_plane plane = judging_side(cutter, solid, i);
        plane.distance -= 4 * ON_PLANE;
        if (!clip_polygon(&polygon, plane))
            return false;
    }
    return true;
}

/// Keeps what lies within a solid, and leaves the other pieces waiting.
static void split_fragment(face_cutter *cutter, const bsp_solid *solid, fragment *piece) {
    for (uint32_t i = 0; i < solid->side_count && scene_spend(cutter->scene, 64); i++) {
        const bsp_plane plane = judging_side(cutter, solid, i);
        fragment outside = *piece;
        if (clip_polygon(&outside.polygon, (bsp_plane){scaled(plane.normal, -1), -plane.distance}))
            scene_append(cutter->scene, &cutter->waiting, &outside, sizeof outside);
        clip_polygon(&piece->polygon, plane);
    }
}

static void add_fan(face_cutter *cutter, const fragment *piece) {
    bsp_scene *scene = cutter->scene;
    const wend_terrain terrain = !cutter->is_ground                ? WEND_WALL
                                 : piece->liquids & CONTENTS_LAVA  ? WEND_LAVA
                                 : piece->liquids & CONTENTS_SLIME ? WEND_SLIME
                                 : piece->liquids & CONTENTS_WATER ? WEND_WATER
                                                                   : WEND_FLOOR;
    const wend_vec *corners = piece->polygon.corners;
    const double scale = scene->file->scale;
    for (uint32_t i = 2; i < piece->polygon.count; i++) {
        const wend_vec triangle[3] = {scaled(corners[0], scale), scaled(corners[i - 1], scale),
                                      scaled(corners[i], scale)};
        scene_append(scene, cutter->corners, triangle, sizeof triangle);
        scene_append(scene, cutter->terrains, &terrain, sizeof terrain);
    }
    if (scene->status == WEND_OK && cutter->terrains->size > MAX_TRIANGLES)
        scene->status = wend_io_fail(scene->error, WEND_ERROR_LIMIT,
                                     "its brushes make more than %d triangles", MAX_TRIANGLES);
}

static void cut_fragment(face_cutter *cutter, fragment *piece) {
    wend_extent box = NO_EXTENT;
    for (uint32_t i = 0; i < piece->polygon.count; i++)
        wend_extent_add(&box, moved(piece->polygon.corners[i], cutter->normal, IN_FRONT));
    box.max.z += cutter->is_ground ? cutter->scene->low_ceiling : 0;
    const uint32_t contents = CONTENTS_BLOCKING | (cutter->is_ground ? CONTENTS_LIQUID : 0);
    const bsp_solid *solid;
    while ((solid = wend_bsp_next_solid(cutter->scene, box, contents, &piece->cursor)) != NULL) {
        if (solid == cutter->solid || !scene_spend(cutter->scene, 16.0 * solid->side_count) ||
            !reaches_into(cutter, solid, piece->polygon))
            continue;
        split_fragment(cutter, solid, piece);
        if (solid->contents & CONTENTS_BLOCKING)
            return;
        piece->liquids |= solid->contents;
    }
    // Brushes part the level from the void, so what is left faces only one of them.
    if (!wend_bsp_is_buried(cutter->scene,
                            moved(wend_bsp_face_middle(&piece->polygon), cutter->normal, IN_FRONT)))
        add_fan(cutter, piece);
}

/// A level that was made for Quake 1 has only the name of the texture to show it.
static bool is_sky(const bsp_file *file, size_t side) {
    const size_t index = little_u16(bsp_record(&file->sides, side) + SIDE_TEXTURE);
    if (index >= file->textures.count)
        return false;
    const uint8_t *texture = bsp_record(&file->textures, index);
    return little_u32(texture + TEXTURE_FLAGS) & SURFACE_SKY ||
           (memcmp(texture + TEXTURE_NAME, "sky", 3) == 0 &&
            !memchr(texture + TEXTURE_NAME, '/', 32));
}

static void cut_face(face_cutter *cutter, uint32_t side) {
    bsp_scene *scene = cutter->scene;
    fragment piece = {0};
    if (!wend_bsp_face(scene, cutter->solid, side, &piece.polygon) ||
        !clip_to_box(&piece.polygon, extent_grown(scene->world, 1)))
        return;
    cutter->normal = wend_bsp_side(scene, cutter->solid, side).normal;
    cutter->is_ground =
        cutter->normal.z > 0 && !is_sky(scene->file, cutter->solid->first_side + side);
    cut_fragment(cutter, &piece);
    while (cutter->waiting.size > 0 && scene->status == WEND_OK) {
        cutter->waiting.size -= sizeof piece;
        memcpy(&piece, cutter->waiting.bytes + cutter->waiting.size, sizeof piece);
        cut_fragment(cutter, &piece);
    }
}

void wend_bsp_list_triangles(bsp_scene *scene, wend_buffer *corners, wend_buffer *terrains) {
    face_cutter cutter = {scene, .corners = corners, .terrains = terrains};
    for (uint32_t i = 0; i < scene->solid_count; i++) {
        cutter.solid = &scene->solids[i];
        if (!scene->parts[cutter.solid->model].present ||
            !(cutter.solid->contents & CONTENTS_BLOCKING))
            continue;
        for (uint32_t side = 0; side < cutter.solid->side_count && scene->status == WEND_OK; side++)
            cut_face(&cutter, side);
    }
    wend_buffer_release(&cutter.waiting);
}
