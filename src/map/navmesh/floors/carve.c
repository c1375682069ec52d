// Makes a mover's faces of one tile. Each sheet of its plan goes through the workshop with the
// shapes that a body on it would touch. What the mover cannot enter is grown by its radius.
#include "map/mover.h"

/// A plan's areas lie under all of the game's own.
enum { PLAN_PRIORITY = INT32_MIN, PLAN_BAND_PRIORITY = INT32_MIN + 1 };

/// In a part's scratch: it does not touch the sheet.
enum { OUT_OF_REACH = -1 };

typedef struct carving {
    const wend_mover *mover;
    wend_navmesh *navmesh;
    wend_workshop *shop;
    const wend_floor_body *body;
    const wend_floor_plan *plan;
    const wend_sheet *sheet;
    uint32_t tile;
    wend_plane_box reach;   ///< Nothing outside it matters to the sheet.
    wend_coord2 octagon[8]; ///< Round the body, counter-clockwise.
} carving;

/// The loop may reach out of the workshop's box.
static void add_closed_loop(wend_workshop *shop, uint32_t part, const wend_coord2 *points,
                            uint32_t count) {
    for (uint32_t i = 0; i < count && shop->status == WEND_OK; i++) {
        const wend_coord2 to = points[i + 1 < count ? i + 1 : 0];
        shop->parts[part].winding += winding_from_below(points[i], to, shop->box.min);
        wend_workshop_add_edge(shop, part, points[i], to);
    }
}

/// Adds what the octagon covers as it goes along an edge.
static void add_swept_edge(const carving *c, uint32_t part, wend_coord2 a, wend_coord2 b) {
    wend_coord2 ring[16];
    uint32_t count = 0;
    if (!plane_box_meets_edge(c->reach, a, b))
        return;
    for (uint32_t i = 0; i < 8; i++) {
        const wend_coord2 side[2] = {c->octagon[i], c->octagon[(i + 1) % 8]};
        const wend_coord2 end =
            plane_cross(plane_minus(b, a), plane_minus(side[1], side[0])) > 0 ? b : a;
        for (uint32_t j = 0; j < 2; j++)
            ring[count++] = (wend_coord2){end.x + side[j].x, end.y + side[j].y};
    }
    add_closed_loop(c->shop, part, ring, count);
}

static void add_plan_loops(const carving *c) {
    wend_workshop *shop = c->shop;
    const uint32_t ground =
        wend_workshop_add_part(shop, (wend_paint){PAINT_GROUND, c->sheet->terrain, 0, 0}, 0);
    uint32_t area = 0;
    const wend_loop *loops = c->plan->loops + c->sheet->first_loop;
    for (const wend_loop *loop = loops; loop < loops + c->sheet->loop_count; loop++) {
        const wend_coord2 *points = c->plan->points + loop->first;
        const wend_terrain terrain = (wend_terrain)loop->terrain;
        const bool is_area = loop->terrain != GROUND_LOOP;
        const bool is_shut = is_area && !c->mover->passable[terrain];
        if (is_area && (loop == loops || loop[-1].terrain != loop->terrain)) {
            const wend_paint paint = {PAINT_AREA, terrain,
                                      is_shut ? PLAN_BAND_PRIORITY : PLAN_PRIORITY, 0};
            area = wend_workshop_add_part(shop, paint, 0);
            wend_workshop_add_part(shop, paint, 0);
        }
        add_closed_loop(shop, is_area ? area : ground, points, loop->count);
        for (uint32_t i = 0; is_shut && i < loop->count; i++)
            add_swept_edge(c, area + 1, points[i], points[(i + 1) % loop->count]);
    }
}

/// Adds a part that covers the samples near a box whose heights lie between two, and returns it.
static uint32_t add_mask(const carving *c, wend_plane_box box, int32_t low, int32_t high) {
    const wend_sheet *sheet = c->sheet;
    const uint32_t mask = wend_workshop_add_part(c->shop, (wend_paint){.role = PAINT_COST}, 0);
    box = plane_box_within(plane_box_grown(box, body_reach(c->body)), sheet->box);
    const wend_plane_box samples = plane_box_within(
        plane_box_grown((wend_plane_box){plane_round(plan_sample(c->plan, plane_vec(box.min))),
                                         plane_round(plan_sample(c->plan, plane_vec(box.max)))},
                        1),
        sheet->samples);
    for (int32_t y = samples.min.y; y <= samples.max.y; y++) {
        const uint16_t *row = c->plan->heights + sheet->first_height +
                              (size_t)(y - sheet->samples.min.y) * sheet_columns(sheet);
        for (int32_t x = samples.min.x, first = x; x <= samples.max.x + 1; x++) {
            const int64_t height =
                x > samples.max.x
                    ? low
                    : sheet->low + ((int64_t)row[x - sheet->samples.min.x] << sheet->shift);
            if (height > low && height < high)
                continue;
            const wend_coord2 min = plan_point(c->plan, (wend_vec2){first - 0.5, y - 0.5});
            const wend_coord2 max = plan_point(c->plan, (wend_vec2){x - 0.5, y + 0.5});
            if (first < x)
                add_closed_loop(c->shop, mask,
                                (const wend_coord2[4]){min, {max.x, min.y}, max, {min.x, max.y}},
                                4);
            first = x + 1;
        }
    }
    return mask;
}

static bool is_shut(const carving *c, wend_paint paint) {
    return paint.role == PAINT_SOLID ||
           (paint.role == PAINT_AREA && !c->mover->passable[paint.terrain]);
}

/// Adds the workshop's two parts for one of a shape's, the second for its band. Returns the scratch
/// for that.
static int32_t admit_part(const carving *c, const wend_part *part) {
    wend_workshop *shop = c->shop;
    const wend_placed_shape *shape = navmesh_shape(c->navmesh, part->shape);
    const wend_feet_range feet = feet_that_touch(c->body, shape->bottom, shape->top);
    const int32_t low = feet.low;
    const int32_t high = feet.high;
    if (c->sheet->high <= low || c->sheet->low >= high ||
        !plane_boxes_meet(shape->bounds, c->reach))
        return OUT_OF_REACH;
    const uint32_t fragments = shop->fragments.count;
    const bool is_partial = c->sheet->low <= low || c->sheet->high >= high;
    const uint32_t mask = is_partial ? add_mask(c, shape->bounds, low, high) + 1 : 0;
    if (shop->status != WEND_OK ||
        (mask && shop->fragments.count == fragments && !shop->parts[mask - 1].winding))
        return OUT_OF_REACH;
    const uint32_t first = wend_workshop_add_part(shop, part->paint, part->shape);
    wend_workshop_add_part(shop, part->paint,
                           part->paint.role == PAINT_SOLID ? BANDS_SHAPE : part->shape);
    if (shop->status != WEND_OK)
        return OUT_OF_REACH;
    shop->parts[first].mask = shop->parts[first + 1].mask = mask;
    return (int32_t)first + 1;
}

static void add_shapes_of(const carving *c, uint32_t tile) {
    const wend_tile_tree *tree = &c->navmesh->tree;
    const wend_tile_node *node = &tree->nodes[tile];
    for (uint32_t i = 0; i < node->entries.count && c->shop->status == WEND_OK; i++) {
        const wend_entry *entry = &node->entries.items[i];
        wend_part *part = tree_part(tree, entry->part);
        const bool has_band = !entry->winding && is_shut(c, part->paint) &&
                              (tile == c->tile ||
                               !plane_box_meets_edge(tree->nodes[c->tile].box, entry->a, entry->b));
        if (tile != c->tile && !has_band)
            continue;
        part->scratch = part->scratch ? part->scratch : admit_part(c, part);
        if (part->scratch == OUT_OF_REACH)
            continue;
        const uint32_t own = (uint32_t)part->scratch - 1;
        if (tile == c->tile)
            c->shop->parts[own].winding +=
                entry_winding_at(entry, node->box.min, c->sheet->box.min);
        if (tile == c->tile && !entry->winding)
            wend_workshop_add_edge(c->shop, own, entry->a, entry->b);
        if (has_band)
            add_swept_edge(c, own + 1, entry->a, entry->b);
    }
}

static wend_status carve_sheet(carving *c, wend_tile_mesh *mesh) {
    const wend_tile_tree *tree = &c->navmesh->tree;
    c->reach =
        plane_box_grown((wend_plane_box){plan_point(c->plan, plane_vec(c->sheet->samples.min)),
                                         plan_point(c->plan, plane_vec(c->sheet->samples.max))},
                        body_reach(c->body));
    wend_workshop_begin(c->shop, c->sheet->box);
    add_plan_loops(c);
    wend_tile_walk walk;
    for (uint32_t pass = 0; pass < 2 && tree->parts.count > 0; pass++) {
        tile_walk_begin(&walk, tree, c->reach);
        for (uint32_t tile; tile_walk_next(&walk, &tile);) {
            if (pass == 0)
                add_shapes_of(c, tile);
            for (uint32_t i = 0; pass == 1 && i < tree->nodes[tile].entries.count; i++)
                tree_part(tree, tree->nodes[tile].entries.items[i].part)->scratch = 0;
        }
    }
    return wend_workshop_finish(c->shop, c->mover->passable, mesh);
}

wend_status wend_floors_carve(wend_mover *mover, uint32_t tile, wend_tile_mesh *mesh) {
    wend_navmesh *navmesh = &mover->map->navmesh;
    wend_floors *floors = &navmesh->floors;
    wend_memory *memory = &mover->map->memory;
    const wend_build *build = &floors->builds[mover->link_owner - 1];
    const wend_floor_plan *plan = build_plan(build, tile);
    *mesh = (wend_tile_mesh){0};
    if (!plan || plan->sheet_count == 0)
        return WEND_OK;
    if (!RESERVE(memory, floors->sheets, floors->sheet_capacity, plan->sheet_count))
        return WEND_ERROR_MEMORY;
    const int32_t far = build->sampling.body.radius + 3;
    const int32_t near = (int32_t)(far * (sqrt(2) - 1)) + 1;
    carving c = {.mover = mover,
                 .navmesh = navmesh,
                 .shop = &navmesh->shop,
                 .body = &build->sampling.body,
                 .plan = plan,
                 .tile = tile,
                 .octagon = {{far, near},
                             {near, far},
                             {-near, far},
                             {-far, near},
                             {-far, -near},
                             {-near, -far},
                             {near, -far},
                             {far, -near}}};
    wend_status status = WEND_OK;
    uint32_t count = 0;
    for (; count < plan->sheet_count && status == WEND_OK; count++) {
        c.sheet = &plan->sheets[count];
        status = carve_sheet(&c, &floors->sheets[count]);
    }
    if (status == WEND_OK && !wend_tile_mesh_stack(mesh, floors->sheets, count, memory))
        status = WEND_ERROR_MEMORY;
    while (count > 0)
        wend_tile_mesh_release(&floors->sheets[--count], memory);
    mesh->plan = mesh->face_count > 0 ? plan : NULL;
    for (uint32_t i = 0; i < mesh->face_count; i++)
        mesh->faces[i].stride =
            wend_face_stride(mesh, &mesh->faces[i], body_height_play(c.body) / 2);
    return status;
}
