// A canvas that records shapes as a list of doubles, so that the game's pen runs after Wend has
// returned. Each shape is its form, its ink, and a count of the numbers that follow: the x, y and z
// of its points, and then a text's bytes. An instance has one thread, so the list is static.
#include <stdlib.h>
#include <string.h>
#include <wend/wend.h>

enum { POLYGON = 1, LINE = 2, CIRCLE = 4, TEXT = 8 };

/// Keeps the size in bytes within 32 bits.
#define MAX_LENGTH ((size_t)1 << 27)

static double *items;
static size_t length, capacity;
static bool out_of_memory;

static void append(const double *values, size_t count) {
    if (!out_of_memory && length + count > capacity) {
        const size_t wanted = (length + count) * 3 / 2 + 256;
        double *grown = wanted <= MAX_LENGTH ? realloc(items, wanted * sizeof *items) : NULL;
        out_of_memory = !grown;
        if (grown) {
            items = grown;
            capacity = wanted;
        }
    }
    if (out_of_memory)
        return;
    memcpy(items + length, values, count * sizeof *items);
    length += count;
}

static void add_shape(int form, const wend_vec *points, int32_t count, size_t bytes,
                      const wend_ink *ink) {
    const double head[] = {form,         ink->color,   ink->role,
                           ink->size,    ink->value,   ink->place.x,
                           ink->place.y, ink->place.z, 3.0 * count + (double)bytes};
    append(head, sizeof head / sizeof *head);
    for (int32_t i = 0; i < count; i++)
        append((const double[]){points[i].x, points[i].y, points[i].z}, 3);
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
        append(&(const double){(unsigned char)*text}, 1);
}

/// Empties the list, and has the canvas record the set of `forms`.
void wend_js_record(wend_canvas *canvas, uint32_t forms) {
    canvas->polygon = forms & POLYGON ? add_polygon : NULL;
    canvas->line = forms & LINE ? add_line : NULL;
    canvas->circle = forms & CIRCLE ? add_circle : NULL;
    canvas->text = forms & TEXT ? add_text : NULL;
    length = 0;
    out_of_memory = false;
}

/// How many doubles the list holds, or WEND_ERROR_MEMORY.
int32_t wend_js_shapes_length(void) {
    return out_of_memory ? WEND_ERROR_MEMORY : (int32_t)length;
}

const double *wend_js_shapes(void) {
    return items;
}
