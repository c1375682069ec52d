// Names of pins and nodes. Each goes above its place, or else below it, unless it would cover
// another name.
#include "io/picture/page.h"

#include <string.h>

enum { MOST_NAMES = 200, MOST_ON_SMALL_CELLS = 12, NAME_SIZE = 13, NAME_ROOM = 400 };

typedef struct label {
    const char *name;
    wend_place place;
    wend_point at;
    double half; ///< Of its width.
} label;

typedef struct written {
    label names[MOST_NAMES];
    int32_t count, most;
} written;

/// A node that is also a pin is named once.
static bool has_room(const written *done, const label *next) {
    for (const label *old = done->names; old < done->names + done->count; old++)
        if ((old->name == next->name &&
             memcmp(&old->place, &next->place, sizeof old->place) == 0) ||
            (fabs(old->at.y - next->at.y) < NAME_SIZE + 2 &&
             fabs(old->at.x - next->at.x) < old->half + next->half + 4))
            return false;
    return done->count < done->most;
}

static void write_name(wend_page *page, written *done, wend_place place, const char *name) {
    wend_point spot;
    if (!name || !wend_map_contains(page->map, place) ||
        !wend_page_locate(page, wend_page_position(page, place, false), &spot))
        return;
    const double rise =
        page->type == WEND_MAP_GRAPH ? fmax(0.5 * page_cell_pixels(page), 8) + 9 : 15;
    const double half = fmin(wend_letters_width(name, NAME_SIZE), NAME_ROOM) / 2;
    for (int side = -1; side <= 1; side += 2) {
        const wend_point at = {fmin(fmax(spot.x, half + MARGIN), page->width - half - MARGIN),
                               spot.y + side * rise};
        const label next = {name, place, at, half};
        if (!has_room(done, &next))
            continue;
        const wend_lettering lettering = {at, NAME_SIZE, LETTER_COLOR, .halo = true,
                                          .room = NAME_ROOM};
        wend_surface_text(&page->surface, name, &lettering);
        done->names[done->count++] = next;
    }
}

void wend_page_draw_names(wend_page *page) {
    const wend_picture *picture = page->picture;
    written done = {.most = page_cell_pixels(page) < 8 ? MOST_ON_SMALL_CELLS : MOST_NAMES};
    for (int32_t i = 0; i < picture->pin_count; i++)
        write_name(page, &done, picture->pins[i].place, picture->pins[i].name);
    if (page->type != WEND_MAP_GRAPH || !(picture->details & WEND_SHOW_NAMES))
        return;
    wend_place nodes[MOST_NAMES];
    const int32_t count = wend_graph_nodes(page->map, nodes, MOST_NAMES);
    for (int32_t i = 0; count <= MOST_NAMES && i < count; i++)
        write_name(page, &done, nodes[i], wend_graph_node_name(page->map, nodes[i]));
}

void wend_page_label_panel(wend_page *page, const wend_panel *panel, const char *text) {
    const wend_lettering lettering = {
        {panel->corner.x, panel->corner.y - 11}, 13, LETTER_COLOR, .from_left = true, .bold = true};
    wend_surface_text(&page->surface, text, &lettering);
}
