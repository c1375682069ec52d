// A canvas that writes shapes into the list. Each is its form, its ink, and a count of the numbers
// that follow: the x and y of its points, and then a text's bytes.
#include "list.h"

#include <string.h>

enum { POLYGON = 1, LINE = 2, CIRCLE = 4, TEXT = 8 };

static void add_shape(int form, const wend_vec *points, int32_t count, size_t bytes,
                      const wend_ink *ink) {
    LIST_ADD(form, ink->color, ink->role, ink->size, ink->value, ink->place.x, ink->place.y,
             2.0 * count + (double)bytes);
    for (int32_t i = 0; i < count; i++)
        LIST_ADD(points[i].x, points[i].y);
}

static void add_polygon(void *context, const wend_vec *points, int32_t count, const wend_ink *ink) {
    (void)context;
    add_shape(POLYGON, points, count, 0, ink);
}

static void add_line(void *context, const wend_vec *from, const wend_vec *to, const wend_ink *ink) {
    (void)context;
    add_shape(LINE, (const wend_vec[]){*from, *to}, 2, 0, ink);
}

static void add_circle(void *context, const wend_vec *center, const wend_ink *ink) {
    (void)context;
    add_shape(CIRCLE, center, 1, 0, ink);
}

static void add_text(void *context, const wend_vec *at, const char *text, const wend_ink *ink) {
    (void)context;
    add_shape(TEXT, at, 1, strlen(text), ink);
    for (; *text; text++)
        LIST_ADD((unsigned char)*text);
}

/// Empties the list, and gives a canvas for the set of `forms`.
const wend_canvas *wend_js_canvas(uint32_t forms, wend_details details, double node_size,
                                  wend_vec view_min, wend_vec view_max) {
    static wend_canvas canvas;
    canvas = (wend_canvas){.polygon = forms & POLYGON ? add_polygon : NULL,
                           .line = forms & LINE ? add_line : NULL,
                           .circle = forms & CIRCLE ? add_circle : NULL,
                           .text = forms & TEXT ? add_text : NULL,
                           .view_min = view_min,
                           .view_max = view_max,
                           .node_size = node_size,
                           .details = details};
    wend_js_list_clear();
    return &canvas;
}
