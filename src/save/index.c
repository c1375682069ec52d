// The section of a mover's index. It has the snapshot too, since the map may have been edited
// since.
//
// Loaded data is validated enough that no query can read outside its arrays. It is not checked that
// the heights and trees match the map, because that would need a new bake.
//
// It starts, in every version, with the u32 number of its mover and the u64 cap that it was baked
// with. Then come its i32 type, the steps as they were baked, and its labels or landmarks. Places
// are stored as ids: a graph's slots, a walker's places in order, or a grid's cells in padded rows
// (src/map/grid/layout.h).
//
//   steps      a u32 count of ids; the cells, on a grid; each id's u32 node, in a volume; and the
//              arcs
//   cells      u32 set of directions, i32 corners, u32 diagonal in 1/2,000,000, u32 least cost in
//              1/1,000, and two bool for whether each id's u8 set of legal steps, and then its u32
//              cost, follow
//   arcs       a u32 count. Unless that is 0: each id's first arc and the end, and each arc's other
//              id, as u32; and each arc's u64 cost in 1/2,000,000,000.
//   labels     a u32 count of the branches of all trees. One is twice its corner's number plus a
//              bit for the way's direction, and the index of its parent, as u32.
//   landmarks  u32 count of columns, u32 shift, bool two-way, and the u32 heights, tile by tile
//              (src/index/landmarks/landmarks.h)
//
// On a navigation mesh, these two parts follow the type instead:
//
//   polygons  u32 counts of polygons and of sides; each polygon's first side and the end, as u32;
//             and each side's first point as two i32, and the u32 side that it borders on, which is
//             all ones at a wall; with floors, each side's i32 height and the u32 checksum of its
//             tile's plan
//   labels    a u32 count of keys; two u32 ranges of keys for each corner, each a start and an end;
//             the u64 keys; and for each the u32 next key on the way to its hub
//             (src/index/navmesh/mesh_labels.h)
#include "save/sections.h"

#include "index/index.h"

/// A reader allocates `count` items and `spare` more, if the section has bytes for them.
static void *code_items(wend_codec *codec, void *items, size_t count, size_t spare, size_t size,
                        wend_memory *memory) {
    if (codec->in && codec_check(codec, count <= codec_left(codec) / size)) {
        items = wend_memory_take(memory, count + spare, size);
        codec_need(codec, items != NULL, WEND_ERROR_MEMORY);
    }
    if (items)
        wend_code_array(codec, items, count, size);
    return items;
}

/// Whether a cell's steps stay on the map.
static bool stays_on_map(const wend_layout *layout, const uint8_t *legal, wend_coord2 xy) {
    uint32_t steps = legal[layout_cell(layout, xy)];
    bool stays = steps == 0 || layout_holds(layout, xy);
    for (; stays && steps; steps &= steps - 1)
        stays = layout_holds(layout, coord2_walk(xy, lowest_bit(steps), 1));
    return stays;
}

static bool all_stay_on_map(const wend_layout *layout, const uint8_t *legal) {
    bool stay = true;
    for (int32_t y = -LAYOUT_SPARE_ROWS; y < layout->height + LAYOUT_SPARE_ROWS; y++) {
        const bool inner = y > 0 && y < layout->height - 1;
        for (int32_t x = 0; x < (int32_t)layout->stride; x++) {
            stay &= stays_on_map(layout, legal, (wend_coord2){x, y});
            x = inner ? max_int(x, layout->width - 2) : x;
        }
    }
    return stay;
}

static void code_cells(wend_codec *codec, const wend_map *map, wend_index *index) {
    wend_snapshot *snapshot = &index->snapshot;
    wend_moves *moves = &snapshot->moves;
    bool has_steps = moves->legal != NULL;
    bool has_costs = snapshot->cell_cost != NULL;
    wend_code_u32(codec, &moves->allowed);
    wend_code_i32(codec, &moves->corners);
    wend_code_u32(codec, &snapshot->length[1]);
    wend_code_u32(codec, &snapshot->uniform_cost);
    wend_code_bool(codec, &has_steps);
    wend_code_bool(codec, &has_costs);
    if (codec->in) {
        moves->layout = map->grid.layout;
        snapshot->length[0] = LENGTH_ONE;
    }
    codec_check(codec, snapshot->count == map->node_count &&
                           (moves->allowed == ALL_MOVES || moves->allowed == STRAIGHT_MOVES) &&
                           snapshot->length[1] >= LENGTH_ONE &&
                           snapshot->length[1] <= 2 * LENGTH_ONE);
    if (has_steps)
        moves->legal = code_items(codec, moves->legal, snapshot->count, 0, 1, &index->memory);
    if (has_costs)
        snapshot->cell_cost = code_items(codec, snapshot->cell_cost, snapshot->count, 0,
                                         sizeof(uint32_t), &index->memory);
    if (has_steps && codec_has_read(codec))
        codec_check(codec, all_stay_on_map(&moves->layout, moves->legal));
}

static bool rows_make_sense(const wend_snapshot *snapshot) {
    const wend_arc_rows *rows = &snapshot->rows;
    const wend_layout *layout = &snapshot->moves.layout;
    bool sense = rows->first[0] == 0 && rows->first[snapshot->count] == rows->count;
    for (uint32_t id = 0; id < snapshot->count; id++)
        sense &= rows->first[id] <= rows->first[id + 1];
    for (uint32_t i = 0; sense && i < rows->count; i++)
        sense = rows->to[i] < snapshot->count &&
                (!snapshot->ops->has_move_tables ||
                 layout_holds(layout, layout_coord2(layout, rows->to[i])));
    return sense;
}

static void code_rows(wend_codec *codec, wend_index *index) {
    wend_snapshot *snapshot = &index->snapshot;
    wend_arc_rows *rows = &snapshot->rows;
    wend_memory *memory = &index->memory;
    wend_code_u32(codec, &rows->count);
    if (!codec_check(codec, rows->count > 0 || snapshot->moves.legal) || rows->count == 0)
        return;
    rows->first = code_items(codec, rows->first, snapshot->count + 1, 0, sizeof(uint32_t), memory);
    rows->to = code_items(codec, rows->to, rows->count, 0, sizeof(uint32_t), memory);
    rows->fixed_cost =
        code_items(codec, rows->fixed_cost, rows->count, 0, sizeof(wend_fixed_cost), memory);
    if (codec_has_read(codec))
        codec_check(codec, rows_make_sense(snapshot));
}

static void code_snapshot(wend_codec *codec, const wend_map *map, wend_index *index) {
    wend_snapshot *snapshot = &index->snapshot;
    wend_code_u32(codec, &snapshot->count);
    if (!codec_check(codec, snapshot->count > 0 && snapshot->count < UINT32_MAX / 2))
        return;
    if (codec->in)
        snapshot->ops = map->ops;
    if (map->ops->has_move_tables)
        code_cells(codec, map, index);
    if (map->ops->is_sparse)
        snapshot->nodes = code_items(codec, snapshot->nodes, snapshot->count, 0, sizeof(uint32_t),
                                     &index->memory);
    for (uint32_t id = 1; snapshot->nodes && codec_has_read(codec) && id < snapshot->count; id++)
        codec_check(codec, snapshot->nodes[id - 1] < snapshot->nodes[id]);
    code_rows(codec, index);
    if (codec_has_read(codec))
        codec_need(codec,
                   wend_snapshot_number(snapshot, &index->memory) &&
                       wend_snapshot_complete(snapshot, &index->memory),
                   WEND_ERROR_MEMORY);
}

/// The mover's own rows, if they are what the snapshot's would be.
static const wend_jump_rows *same_rows(const wend_mover *mover, const wend_snapshot *snapshot) {
    const wend_moves *now = &mover->grid.moves;
    const wend_moves *then = &snapshot->moves;
    const bool same = then->legal && now->plain && now->allowed == then->allowed &&
                      now->corners == then->corners &&
                      memcmp(now->legal, then->legal, snapshot->count) == 0;
    return same ? &mover->grid.jump_rows : NULL;
}

static void code_labels(wend_codec *codec, const wend_mover *mover, wend_index *index) {
    const wend_lattice *lattice = &mover->map->lattice;
    const wend_snapshot *snapshot = &index->snapshot;
    wend_labels *labels = &index->labels;
    wend_code_count(codec, &labels->count, sizeof *labels->branches);
    if (!codec_check(codec, snapshot->moves.legal && snapshot->rows.count == 0 &&
                                lattice->tiling == WEND_SQUARES && !lattice->wrap_x &&
                                !lattice->wrap_y))
        return;
    labels->branches = code_items(codec, labels->branches, 2 * (size_t)labels->count, 2,
                                  sizeof(uint32_t), &index->memory);
    if (codec_has_read(codec) &&
        codec_need(codec,
                   wend_corners_find(&labels->corners, snapshot, same_rows(mover, snapshot),
                                     &index->memory),
                   WEND_ERROR_MEMORY))
        codec_accept(codec, wend_labels_complete(labels, &index->memory));
}

static void code_baked_mesh(wend_codec *codec, wend_index *index, bool has_floors) {
    wend_baked_mesh *mesh = &index->mesh;
    wend_code_count(codec, &mesh->face_count, sizeof *mesh->faces);
    wend_code_count(codec, &mesh->side_count, 3 * sizeof(uint32_t));
    if (!codec_check(codec,
                     mesh->face_count <= mesh->side_count / 3 && mesh->side_count < UINT32_MAX / 2))
        return;
    mesh->faces = code_items(codec, mesh->faces, (size_t)mesh->face_count + 1, 0,
                             sizeof *mesh->faces, &index->memory);
    if (codec_has_read(codec)) {
        mesh->sides = wend_memory_take(&index->memory, mesh->side_count + 1, sizeof *mesh->sides);
        codec_need(codec, mesh->sides != NULL, WEND_ERROR_MEMORY);
    }
    for (uint32_t i = 0; mesh->sides && i < mesh->side_count; i++) {
        wend_code_i32(codec, &mesh->sides[i].from.x);
        wend_code_i32(codec, &mesh->sides[i].from.y);
        wend_code_u32(codec, &mesh->sides[i].twin);
    }
    if (has_floors && codec_has_read(codec)) {
        mesh->levels = wend_memory_take(&index->memory, mesh->side_count + 1, sizeof *mesh->levels);
        codec_need(codec, mesh->levels != NULL, WEND_ERROR_MEMORY);
    }
    for (uint32_t i = 0; mesh->levels && i < mesh->side_count; i++) {
        wend_code_i32(codec, &mesh->levels[i].height);
        wend_code_u32(codec, &mesh->levels[i].plan);
        codec_check(codec,
                    mesh->levels[i].height > -PLANE_LIMIT && mesh->levels[i].height < PLANE_LIMIT);
    }
    if (codec_has_read(codec))
        codec_accept(codec, wend_baked_mesh_complete(mesh, &index->memory));
}

static void code_mesh_labels(wend_codec *codec, wend_index *index, bool has_floors) {
    wend_labels *labels = &index->labels;
    wend_memory *memory = &index->memory;
    code_baked_mesh(codec, index, has_floors);
    wend_code_count(codec, &labels->count, sizeof *labels->keys + sizeof *labels->next_keys);
    if (!codec_check(codec, index->type == WEND_INDEX_LABELS && labels->count <= UINT32_MAX / 2))
        return;
    if (codec->in) {
        labels->corner_count = index->mesh.corner_count;
        labels->arrival_count = WEDGE_COUNT;
    }
    const size_t words = 2 * (size_t)WEDGE_COUNT;
    labels->ranges = code_items(codec, labels->ranges, words * labels->corner_count, words,
                                sizeof(uint32_t), memory);
    labels->keys = code_items(codec, labels->keys, labels->count, 1, sizeof(uint64_t), memory);
    labels->next_keys =
        code_items(codec, labels->next_keys, labels->count, 1, sizeof(uint32_t), memory);
    if (codec_has_read(codec))
        codec_accept(codec, wend_mesh_labels_complete(labels, memory));
}

static void code_landmarks(wend_codec *codec, wend_index *index) {
    wend_landmarks *landmarks = &index->landmarks;
    uint32_t columns = landmarks->column_count;
    wend_code_u32(codec, &columns);
    wend_code_u32(codec, &landmarks->shift);
    wend_code_bool(codec, &landmarks->two_way);
    codec_check(codec,
                columns >= 1 && columns <= MAX_COLUMNS && landmarks->shift <= MAX_HEIGHT_SHIFT);
    if (codec_has_read(codec) &&
        codec_need(codec, wend_landmarks_lay_out(landmarks, &index->snapshot, &index->memory),
                   WEND_ERROR_MEMORY) &&
        codec_check(codec, landmarks_height_count(landmarks, columns) <= codec_left(codec) / 4))
        codec_need(codec, wend_landmarks_reserve(landmarks, columns, &index->memory),
                   WEND_ERROR_MEMORY);
    if (codec->status == WEND_OK)
        CODE_ARRAY(codec, landmarks->heights, (size_t)landmarks_height_count(landmarks, columns));
}

void wend_code_index(wend_codec *codec, wend_map *map, uint32_t number) {
    wend_code_u32(codec, &number);
    wend_mover *mover = number < WEND_SAVE_MAX_MOVERS ? wend_map_mover(map, (int32_t)number) : NULL;
    if (!codec_check(codec, mover && !mover->index) || !mover)
        return;
    wend_index *index = codec->in ? wend_index_create(&map->memory.allocator) : mover->index;
    if (!codec_need(codec, index != NULL, WEND_ERROR_MEMORY) || !index)
        return;
    wend_code_u64(codec, &index->max_bytes);
    wend_code_i32(codec, &index->type);
    if (!map->ops->is_continuous)
        code_snapshot(codec, map, index);
    if (map->ops->is_continuous)
        code_mesh_labels(codec, index, map_has_floors(map));
    else if (index->type == WEND_INDEX_LABELS)
        code_labels(codec, mover, index);
    else if (codec_check(codec, index->type == WEND_INDEX_LANDMARKS))
        code_landmarks(codec, index);
    if (codec_has_read(codec))
        wend_index_install(mover, index);
    else if (codec->in)
        wend_index_destroy(index);
}
