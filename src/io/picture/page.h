// A page is a picture that is being drawn: where the world lies on the surface, and what has been
// drawn.
//
// A *plan* position is a world position as it is seen from above: x to the right, y down the page
// with north at the top, and z the height.
#ifndef WEND_IO_PICTURE_PAGE_H
#define WEND_IO_PICTURE_PAGE_H

#include "io/picture/surface.h"
#include "wend/picture.h"
#include "wend/wend.h"

/// In pixels, the least cells that have room for a number, and for a search's three.
enum { NUMBERED_CELL = 26, ROOMY_CELL = 40 };

enum { CAPTION_SIZE = 13 };

#define SOLID_COLOR 0x3B4654FFU
#define AIR_COLOR 0xE4ECF3FFU

enum { MOST_PANELS = 9, MOST_ENTRIES = 40, RAMP_STEPS = 24, MARGIN = 20, LEGEND_ROOM = 260 };

/// One view of the map from above. A volume or a mesh with floors has one for each floor.
typedef struct wend_panel {
    int32_t lowest, highest; ///< The layers that it is named for.
    double bottom, top;      ///< It takes the shapes between these heights.
    double low, high;        ///< The heights of the ground that it is named for.
    wend_point corner;
} wend_panel;

/// A height that puts a shape in this panel.
static inline double panel_inside(const wend_panel *panel) {
    return panel->low / 2 + panel->high / 2;
}

static inline int32_t panel_middle(const wend_panel *panel) {
    return panel->lowest + (panel->highest - panel->lowest) / 2;
}

typedef enum wend_symbol {
    SYMBOL_BOX,
    SYMBOL_RAMP,
    SYMBOL_LINE,
    SYMBOL_DASHES,
    SYMBOL_CROSS,
    SYMBOL_ARROW,
    SYMBOL_DISC,
    SYMBOL_RING,
    SYMBOL_NONE,
} wend_symbol;

/// A line of the legend.
typedef struct wend_entry {
    wend_symbol symbol;
    int32_t rank; ///< With `value`, its order.
    double value;
    uint32_t color;
    char label[64];
    const uint32_t *ramp;
} wend_entry;

/// The colours that values from 0 up were drawn in.
typedef struct wend_ramp {
    double most;
    uint32_t colors[RAMP_STEPS]; ///< 0 where none was seen.
} wend_ramp;

typedef struct wend_legend {
    wend_entry entries[MOST_ENTRIES];
    int32_t count, cost_count;
    uint32_t last_colors[WEND_ROLE_UNIT + 1]; ///< A shape like the last of its role adds nothing.
    wend_ramp field;
    bool shows_heights;
    wend_entry cheapest, costliest; ///< Of the ground.
} wend_legend;

enum { MOST_REGIONS = 32 };

/// What storeys.c keeps of a mesh with floors.
typedef struct wend_storeys {
    wend_buffer pieces;               ///< Its polygons in view, from the lowest up.
    wend_place regions[MOST_REGIONS]; ///< A place in each of the main ones.
    int32_t region_count;
    bool failed;
} wend_storeys;

typedef struct wend_page {
    const wend_map *map;
    const wend_mover *mover;
    const wend_picture *picture;
    wend_map_type type;
    wend_frame frame;
    bool walks, has_floors;
    double body_height;
    int32_t mover_size;
    wend_vec *node_positions; ///< For a graph that lacks some.
    double cell;              ///< In world units: a cell's size, or what stands in for it.
    wend_vec min, max;        ///< The part of the plan that is shown.
    wend_box cells;           ///< Of a volume, those in that part.
    bool cropped;             ///< Whether that is only the part round the answer.
    bool is_fine;             ///< Whether a mesh has too many polygons there to show their sides.
    double scale;             ///< Pixels to a world unit.
    wend_point size;          ///< Of each panel.
    wend_panel panels[MOST_PANELS];
    int32_t panel_count;
    int32_t width, bottom; ///< Of the page, and of its last panel.
    wend_surface surface;
    wend_legend legend;
    wend_storeys storeys;
} wend_page;

// page.c

/// Chooses the part to show, the panels and the scale. Release the page even on failure.
wend_status wend_page_plan(wend_page *page, wend_error *error);

void wend_page_release(wend_page *page);

wend_vec wend_page_to_plan(const wend_page *page, wend_vec world);

/// A canvas with no functions, which has the page's view and node positions.
wend_canvas wend_page_canvas(const wend_page *page, void *context);

/// The plan position of a place, or of a unit that stands there.
wend_vec wend_page_position(const wend_page *page, wend_place place, bool as_unit);

static inline double page_cell_pixels(const wend_page *page) {
    // The scale is a quotient, so a whole number of pixels may come back slightly too small.
    return page->cell * page->scale * (1 + 1e-12);
}

static inline wend_vec wend_vec_along(wend_vec from, wend_vec to, double share) {
    return (wend_vec){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                      from.z + (to.z - from.z) * share};
}

// floors.c

/// Shares the heights of a volume out among panels.
wend_status wend_page_find_floors(wend_page *page);

/// Ground that lies over other ground. Layers count from 1, at the lowest in view.
typedef struct wend_overhang {
    int32_t upper, lower;
} wend_overhang;

/// Finds the first layer of each floor, so that they hide little of `ground_count` pieces of
/// ground. The overhangs are listed from the lowest up. Returns how many floors there are.
int32_t wend_cut_at_overhangs(const wend_buffer *overhangs, size_t ground_count,
                              int32_t firsts[MOST_PANELS + 1]);

// storeys.c

/// Shares the heights of a mesh with floors out among panels.
wend_status wend_page_find_storeys(wend_page *page);

/// Whether a place is on a mesh with floors, in a region that is only drawn dimly.
bool wend_page_is_on_island(const wend_page *page, wend_place place);

/// Draws a panel's label and fills its ground.
void wend_page_draw_storey(wend_page *page, const wend_panel *panel);

// export.c

/// Sets `file`, which is to be released even on failure.
wend_status wend_export_obj(const wend_map *map, const wend_mover *mover,
                            const wend_picture *picture, wend_buffer *file, wend_error *error);

// layout.c

/// If any node of a graph has no position, gives them all one.
wend_status wend_page_lay_out_graph(wend_page *page);

// clip.c

/// Draws the core's shapes on a page.
typedef struct wend_clipper {
    wend_page *page;
    uint32_t roles; ///< A bit for each role to draw.
    double pin_scale;
} wend_clipper;

wend_canvas wend_clipper_canvas(wend_clipper *clipper);

// These take plan positions, and sizes in pixels. They cut off what is not in view, and return
// whether anything is left.

bool wend_page_polygon(wend_page *page, const wend_vec *points, int32_t count, uint32_t color,
                       bool tile);
bool wend_page_line(wend_page *page, wend_vec from, wend_vec to, double width, uint32_t color);

/// Finds a position's pixel, and returns whether it is in view.
bool wend_page_locate(const wend_page *page, wend_vec plan, wend_point *pixel);

// names.c

void wend_page_label_panel(wend_page *page, const wend_panel *panel, const char *text);

/// Writes the names of pins and nodes, as far as there is room.
void wend_page_draw_names(wend_page *page);

// layers.c

/// Draws all that the picture asks for, from back to front.
wend_status wend_page_draw(wend_page *page);

// legend.c

typedef struct wend_figure {
    char text[24];
} wend_figure;

/// A number for people, whatever the locale.
wend_figure wend_figure_of(double number);

/// Lists an entry, unless there is one of that rank and value. Returns whether it is new.
bool wend_legend_add(wend_legend *legend, const wend_entry *entry);

/// Lists what a shape of the core's stands for.
void wend_legend_note(wend_page *page, const wend_ink *ink);

/// The colour `share` of the way from one to another, as opaque as the first.
uint32_t wend_color_blend(uint32_t from, uint32_t to, double share);

/// The colour of a walker's ground or a flyer's solid that is `share` of the way up its panel.
uint32_t wend_height_color(const wend_page *page, double share);

/// Returns the height of the page.
int32_t wend_legend_draw(wend_page *page);

void wend_surface_cross(wend_surface *surface, wend_point at, uint32_t color);

/// Ranks of the entries that stand for no role, which has twice its own number.
enum { RANK_SOLID = 2, RANK_AIR = 3, RANK_HEIGHTS = 5, RANK_OWN = 40 };

#endif
