// Cuts a volume into floors, each of which gets a panel. A few layers get one each. Of many, a
// flyer's are shared out evenly, and a walker's are cut where ground begins to hide other ground.
#include "io/picture/page.h"

#include <stdlib.h>

enum { MOST_FLOORS = 6 };

typedef struct floor_scan {
    wend_box cells;
    int32_t layer_count;
    bool *has_ground;      ///< For each layer.
    uint16_t *tops;        ///< For each column, its highest ground so far, or 0.
    wend_buffer overhangs; ///< From the lowest up.
    size_t ground_count;
    bool failed;
} floor_scan;

static void note_ground(void *context, const wend_vec *points, int32_t count, const wend_ink *ink) {
    (void)points, (void)count;
    floor_scan *found = context;
    const wend_place at = ink->place;
    const wend_place min = found->cells.min;
    const wend_place max = found->cells.max;
    if (ink->role != WEND_ROLE_GROUND || at.x < min.x || at.x > max.x || at.y < min.y ||
        at.y > max.y || at.z < min.z || at.z > max.z)
        return;
    uint16_t *top =
        &found->tops[(size_t)(at.y - min.y) * (size_t)(max.x - min.x + 1) + (size_t)(at.x - min.x)];
    const wend_overhang pair = {at.z - min.z + 1, *top};
    // Water and ladders are ground at every height, and hide nothing by that.
    if (pair.lower && pair.lower + 1 < pair.upper)
        found->failed |= wend_buffer_append(&found->overhangs, &pair, sizeof pair, NULL) != WEND_OK;
    *top = (uint16_t)pair.upper;
    found->has_ground[pair.upper] = true;
    found->ground_count++;
}

/// Finds the first layer of each floor, if each may hide `tolerance` cells. Returns how many there
/// are, or more than MOST_FLOORS.
static int32_t cut_within(const wend_buffer *overhangs, size_t tolerance, int32_t *firsts) {
    const wend_overhang *pairs = (const void *)overhangs->bytes;
    int32_t count = 1;
    size_t hidden = 0;
    firsts[0] = 1;
    for (size_t i = 0; i < overhangs->size / sizeof *pairs && count <= MOST_FLOORS; i++) {
        hidden += pairs[i].lower >= firsts[count - 1];
        if (hidden > tolerance) {
            firsts[count++] = pairs[i].upper;
            hidden = 0;
        }
    }
    return count;
}

int32_t wend_cut_at_overhangs(const wend_buffer *overhangs, size_t ground_count,
                              int32_t firsts[MOST_PANELS + 1]) {
    for (size_t tolerance = ground_count / 200;; tolerance += tolerance / 2 + 1) {
        const int32_t count = cut_within(overhangs, tolerance, firsts);
        if (count <= MOST_FLOORS)
            return count;
    }
}

static int32_t cut_floors(const floor_scan *found, bool walks, int32_t firsts[MOST_PANELS + 1]) {
    int32_t count = 0;
    for (int32_t layer = 1; layer <= found->layer_count && count <= MOST_PANELS; layer++)
        if (found->has_ground[layer])
            firsts[count++] = layer;
    if (count <= (walks ? MOST_FLOORS : MOST_PANELS))
        return count;
    if (walks)
        return wend_cut_at_overhangs(&found->overhangs, found->ground_count, firsts);
    for (int32_t i = 0; i < MOST_FLOORS; i++)
        firsts[i] = 1 + found->layer_count * i / MOST_FLOORS;
    return MOST_FLOORS;
}

static void make_panels(wend_page *page, const floor_scan *found) {
    int32_t firsts[MOST_PANELS + 1];
    const int32_t below = found->cells.min.z - 1;
    page->panel_count = cut_floors(found, page->walks, firsts);
    for (int32_t i = 0; i < page->panel_count; i++) {
        const bool is_last = i + 1 == page->panel_count;
        int32_t lowest = firsts[i];
        int32_t highest = is_last ? found->layer_count : firsts[i + 1] - 1;
        while (lowest < highest && !found->has_ground[lowest])
            lowest++;
        while (lowest < highest && !found->has_ground[highest])
            highest--;
        // Above the middles of the layer below, so that a step up is shared by both panels.
        const wend_vec middle = wend_map_to_world(page->map, wend_xyz(0, 0, below + firsts[i]));
        const double bottom = wend_page_to_plan(page, middle).z - 0.9 * page->frame.cell_size.z;
        page->panels[i] = (wend_panel){.lowest = below + lowest,
                                       .highest = below + highest,
                                       .bottom = i ? bottom : -HUGE_VAL,
                                       .top = HUGE_VAL};
        page->panels[i].low = page->panels[i].high =
            wend_page_position(page, wend_xyz(0, 0, below + lowest), false).z;
        if (i > 0)
            page->panels[i - 1].top = bottom;
    }
}

wend_status wend_page_find_floors(wend_page *page) {
    floor_scan found = {0};
    wend_canvas canvas = wend_page_canvas(page, &found);
    canvas.polygon = note_ground;
    wend_place a;
    wend_place b;
    wend_map_from_world(page->map, canvas.view_min, &a);
    wend_map_from_world(page->map, canvas.view_max, &b);
    found.cells = wend_cuboid(wend_xyz(a.x, a.y < b.y ? a.y : b.y, a.z),
                              wend_xyz(b.x, a.y < b.y ? b.y : a.y, b.z));
    page->cells = found.cells;
    found.layer_count = b.z - a.z + 1;
    found.has_ground = calloc((size_t)found.layer_count + 1, sizeof *found.has_ground);
    const size_t columns = (size_t)(b.x - a.x + 1) * (size_t)(abs(b.y - a.y) + 1);
    found.tops = calloc(page->walks ? columns : 1, sizeof *found.tops);
    found.failed = !found.has_ground || !found.tops;
    if (!found.failed && page->walks)
        wend_draw_map(page->mover, &canvas);
    for (int32_t layer = 1; !found.failed && !found.ground_count && layer <= found.layer_count;
         layer++)
        found.has_ground[layer] = true;
    if (!found.failed)
        make_panels(page, &found);
    free(found.has_ground);
    free(found.tops);
    wend_buffer_release(&found.overhangs);
    return found.failed ? WEND_ERROR_MEMORY : WEND_OK;
}
