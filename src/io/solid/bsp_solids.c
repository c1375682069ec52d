// A Quake 2 level's brushes in a bounding volume hierarchy, and sweeps of a body against them. A
// sweep moves each plane out by the body's extent, and clips a line to what lies behind them all.
#include "io/solid/bsp_scene.h"

#include <stdlib.h>

/// A body may reach this far into a solid, since planes and places are rounded.
#define SWEEP_SLACK 0.0625

/// A brush counts for this far outside the world's bounds.
enum { WORLD_MARGIN = 64 };

/// Its normal has a length of 1, unless it is zero.
static bsp_plane drawn_side(const bsp_file *file, const bsp_solid *solid, uint32_t side) {
    const bsp_plane plane =
        bsp_plane_at(file, little_u16(bsp_record(&file->sides, solid->first_side + side)));
    const double square = dot_of(plane.normal, plane.normal);
    return fabs(square - 1) < 1e-4 || square == 0
               ? plane
               : (bsp_plane){scaled(plane.normal, 1 / sqrt(square)), plane.distance / sqrt(square)};
}

bsp_plane wend_bsp_side(const bsp_scene *scene, const bsp_solid *solid, uint32_t side) {
    bsp_plane plane = drawn_side(scene->file, solid, side);
    plane.distance += dot_of(plane.normal, scene->parts[solid->model].offset);
    return plane;
}

/// A compiler gives each brush the six planes of its box. Returns false if that is empty, or if a
/// normal is zero.
static bool bound_solid(const bsp_file *file, bsp_solid *solid) {
    const uint8_t *model = bsp_record(&file->models, solid->model);
    wend_extent box =
        extent_grown((wend_extent){little_vec(model), little_vec(model + MODEL_MAX)}, WORLD_MARGIN);
    for (uint32_t i = 0; i < solid->side_count; i++) {
        const bsp_plane plane = drawn_side(file, solid, i);
        const wend_vec n = plane.normal;
        if (dot_of(n, n) == 0)
            return false;
        box.min.x = n.x == -1 ? fmax(box.min.x, -plane.distance) : box.min.x;
        box.min.y = n.y == -1 ? fmax(box.min.y, -plane.distance) : box.min.y;
        box.min.z = n.z == -1 ? fmax(box.min.z, -plane.distance) : box.min.z;
        box.max.x = n.x == 1 ? fmin(box.max.x, plane.distance) : box.max.x;
        box.max.y = n.y == 1 ? fmin(box.max.y, plane.distance) : box.max.y;
        box.max.z = n.z == 1 ? fmin(box.max.z, plane.distance) : box.max.z;
    }
    solid->box = box;
    return solid->side_count > 0 && extents_meet(box, box);
}

void wend_bsp_list_solids(bsp_scene *scene) {
    const bsp_file *file = scene->file;
    scene->solids = calloc(file->brushes.count + 1, sizeof *scene->solids);
    scene->branches = calloc(2 * file->brushes.count + 1, sizeof *scene->branches);
    if (!scene->solids || !scene->branches) {
        scene_check(scene, wend_io_fail_memory(scene->error));
        return;
    }
    for (size_t i = 0; i < file->brushes.count; i++) {
        const uint8_t *brush = bsp_record(&file->brushes, i);
        bsp_solid solid = {.first_side = little_u32(brush),
                           .side_count = little_u32(brush + BRUSH_SIDE_COUNT),
                           .contents = little_u32(brush + BRUSH_CONTENTS),
                           .model = file->owners[i] - 1};
        if (file->owners[i] && bound_solid(file, &solid))
            scene->solids[scene->solid_count++] = solid;
    }
}

typedef struct sorted_solid {
    double key;
    bsp_branch leaf;
} sorted_solid;

static int compare_solids(const void *first, const void *second) {
    const sorted_solid *a = first;
    const sorted_solid *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->leaf.solid > b->leaf.solid) - (a->leaf.solid < b->leaf.solid);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count.
static void add_branch(bsp_scene *scene, sorted_solid *solids, uint32_t count) {
    bsp_branch *branch = &scene->branches[scene->branch_count++];
    *branch = solids[0].leaf;
    if (count > 1) {
        wend_extent middles = NO_EXTENT;
        for (uint32_t i = 0; i < count; i++) {
            branch->box = extent_union(branch->box, solids[i].leaf.box);
            wend_extent_add(&middles, extent_middle(solids[i].leaf.box));
        }
        const wend_vec size = way_to(middles.min, middles.max);
        for (uint32_t i = 0; i < count; i++) {
            const wend_vec at = extent_middle(solids[i].leaf.box);
            solids[i].key = size.z > fmax(size.x, size.y) ? at.z : size.y > size.x ? at.y : at.x;
        }
        qsort(solids, count, sizeof *solids, compare_solids);
        branch->solid = NULL;
        add_branch(scene, solids, count / 2);
        add_branch(scene, solids + count / 2, count - count / 2);
    }
    branch->after = scene->branch_count;
}

void wend_bsp_index_solids(bsp_scene *scene) {
    wend_buffer leaves = {0};
    scene->branch_count = 0;
    for (uint32_t i = 0; i < scene->solid_count; i++) {
        const bsp_solid *solid = &scene->solids[i];
        const bsp_part *part = &scene->parts[solid->model];
        const sorted_solid leaf = {0, {extent_moved(solid->box, part->offset), 0, solid}};
        if (part->present)
            scene_append(scene, &leaves, &leaf, sizeof leaf);
    }
    if (scene->status == WEND_OK && leaves.size > 0)
        add_branch(scene, (void *)leaves.bytes, (uint32_t)(leaves.size / sizeof(sorted_solid)));
    wend_buffer_release(&leaves);
}

const bsp_solid *wend_bsp_next_solid(bsp_scene *scene, wend_extent box, uint32_t contents,
                                     uint32_t *cursor) {
    const bsp_solid *found = NULL;
    uint32_t steps = 1;
    for (; !found && *cursor < scene->branch_count; steps++) {
        const bsp_branch *branch = &scene->branches[*cursor];
        const bool meets = extents_meet(branch->box, box);
        *cursor = meets ? *cursor + 1 : branch->after;
        if (meets && branch->solid && branch->solid->contents & contents &&
            (!scene->ridden || branch->solid->model != scene->ridden))
            found = branch->solid;
    }
    return scene_spend(scene, steps + (found ? 4.0 * found->side_count : 0)) ? found : NULL;
}

static void sweep_solid(const bsp_scene *scene, const bsp_solid *solid, bsp_body body,
                        const wend_vec ends[2], bsp_hit *hit) {
    bsp_hit entry = {.share = -1};
    double leaves = 1;
    for (uint32_t i = 0; i < solid->side_count; i++) {
        const bsp_plane plane = wend_bsp_side(scene, solid, i);
        const wend_vec n = plane.normal;
        const double limit = plane.distance + body.radius * sqrt(n.x * n.x + n.y * n.y) -
                             n.z * (n.z > 0 ? body.bottom : body.top) - SWEEP_SLACK;
        const double before = dot_of(n, ends[0]) - limit;
        const double after = dot_of(n, ends[1]) - limit;
        if (before >= 0 && after >= 0)
            return;
        if (before >= 0 && before / (before - after) > entry.share)
            entry = (bsp_hit){before / (before - after), n};
        if (after >= 0)
            leaves = fmin(leaves, before / (before - after));
    }
    if (entry.share < leaves && entry.share < hit->share)
        *hit = entry;
}

bsp_hit wend_bsp_sweep(bsp_scene *scene, bsp_body body, wend_vec from, wend_vec to,
                       uint32_t contents) {
    wend_extent box = {from, from};
    wend_extent_add(&box, to);
    box.min = moved(box.min, (wend_vec){-body.radius, -body.radius, body.bottom}, 1);
    box.max = moved(box.max, (wend_vec){body.radius, body.radius, body.top}, 1);
    bsp_hit hit = {.share = 1};
    const bsp_solid *solid;
    for (uint32_t cursor = 0;
         hit.share >= 0 && (solid = wend_bsp_next_solid(scene, box, contents, &cursor)) != NULL;)
        sweep_solid(scene, solid, body, (const wend_vec[2]){from, to}, &hit);
    return scene->status == WEND_OK ? hit : (bsp_hit){.share = -1};
}

uint32_t wend_bsp_liquid_at(bsp_scene *scene, wend_vec point) {
    // It has some size, so that it finds no crack between two brushes.
    const bsp_body speck = {2 * SWEEP_SLACK, -2 * SWEEP_SLACK, 2 * SWEEP_SLACK};
    uint32_t liquids = 0;
    const bsp_solid *solid;
    for (uint32_t cursor = 0; (solid = wend_bsp_next_solid(scene, (wend_extent){point, point},
                                                           CONTENTS_LIQUID, &cursor)) != NULL;) {
        bsp_hit hit = {.share = 1};
        sweep_solid(scene, solid, speck, (const wend_vec[2]){point, point}, &hit);
        liquids |= hit.share < 0 ? solid->contents & CONTENTS_LIQUID : 0;
    }
    return liquids;
}

bool wend_bsp_is_buried(bsp_scene *scene, wend_vec point) {
    const bsp_file *file = scene->file;
    uint32_t node = little_u32(file->models.bytes + MODEL_HEAD);
    while (!bsp_is_leaf(node)) {
        const uint8_t *record = bsp_record(&file->nodes, node);
        const bsp_plane plane = bsp_plane_at(file, little_u32(record));
        node = little_u32(record + NODE_CHILDREN +
                          (dot_of(plane.normal, point) < plane.distance ? 4 : 0));
        scene_spend(scene, 2);
    }
    return little_u32(bsp_record(&file->leaves, ~node)) & CONTENTS_SOLID;
}
