// Sends each shape to the raster, or writes it as an element of an SVG.
#include "io/picture/surface.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHAPE_BYTES = 400000, LONGEST_TEXT = 200 };

void wend_surface_open(wend_surface *surface, int32_t width, int32_t height, bool is_svg,
                       bool has_raster) {
    *surface = (wend_surface){.width = width, .is_svg = is_svg};
    surface->failed = (has_raster || !is_svg) && !wend_raster_open(&surface->raster, width, height);
}

void wend_surface_close(wend_surface *surface) {
    wend_raster_close(&surface->raster);
    wend_buffer_release(&surface->shapes);
    wend_buffer_release(&surface->texts);
}

static void put_bytes(wend_surface *surface, wend_buffer *to, const void *bytes, size_t size) {
    surface->failed |= size > 0 && wend_buffer_append(to, bytes, size, NULL) != WEND_OK;
}

static void put(wend_surface *surface, wend_buffer *to, const char *format, ...)
    WEND_IO_PRINTF(3, 4);

static void put(wend_surface *surface, wend_buffer *to, const char *format, ...) {
    char text[400];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    put_bytes(surface, to, text, strlen(text));
}

/// To a tenth, and in whole numbers, since the locale decides printf's decimal mark.
static void put_number(wend_surface *surface, wend_buffer *to, const char *before, double number) {
    const long tenths = lround(number * 10);
    put(surface, to, "%s%s%ld", before, tenths < 0 ? "-" : "", labs(tenths) / 10);
    if (tenths % 10)
        put(surface, to, ".%ld", labs(tenths) % 10);
}

/// Ends the attribute before it, and leaves its own open.
static void put_paint(wend_surface *surface, wend_buffer *to, const char *name, uint32_t color) {
    put(surface, to, "\" %s=\"#%06x", name, (unsigned)(color >> 8));
    if ((color & 0xFF) != 0xFF)
        put(surface, to, "\" opacity=\".%02u", (unsigned)(color & 0xFF) * 100 / 0xFF);
}

static void put_points(wend_surface *surface, const wend_point *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        put_number(surface, &surface->shapes, i ? " " : "<path d=\"M", points[i].x);
        put_number(surface, &surface->shapes, " ", points[i].y);
    }
}

/// Whether the next shape is to be an element.
static bool takes_element(wend_surface *surface) {
    surface->full |= surface->raster.height == 0 && surface->shapes.size > MOST_SHAPE_BYTES;
    return !surface->raster.samples && !surface->failed && !surface->full;
}

void wend_surface_polygon(wend_surface *surface, const wend_point *points, int32_t count,
                          uint32_t color, bool tile) {
    if (surface->raster.samples)
        wend_raster_polygon(&surface->raster, points, count, color);
    if (!takes_element(surface))
        return;
    put_points(surface, points, count);
    put(surface, &surface->shapes, "z");
    put_paint(surface, &surface->shapes, "fill", color);
    if (tile && (color & 0xFF) == 0xFF)
        put_paint(surface, &surface->shapes, "stroke", color);
    put(surface, &surface->shapes, "\"/>\n");
}

void wend_surface_box(wend_surface *surface, wend_point corner, wend_point size, uint32_t color) {
    const wend_point far = {corner.x + size.x, corner.y + size.y};
    wend_surface_polygon(surface,
                         (wend_point[4]){corner, {far.x, corner.y}, far, {corner.x, far.y}}, 4,
                         color, false);
}

void wend_surface_line(wend_surface *surface, wend_point from, wend_point to, double width,
                       uint32_t color) {
    if (surface->raster.samples)
        wend_raster_line(&surface->raster, from, to, width, color);
    if (!takes_element(surface))
        return;
    put_points(surface, (wend_point[2]){from, to}, 2);
    put_paint(surface, &surface->shapes, "stroke", color);
    put_number(surface, &surface->shapes, "\" stroke-width=\"", width);
    put(surface, &surface->shapes, "\"/>\n");
}

void wend_surface_disc(wend_surface *surface, wend_point center, double radius, uint32_t color) {
    if (surface->raster.samples)
        wend_raster_line(&surface->raster, center, center, 2 * radius, color);
    if (!takes_element(surface))
        return;
    put_number(surface, &surface->shapes, "<circle cx=\"", center.x);
    put_number(surface, &surface->shapes, "\" cy=\"", center.y);
    put_number(surface, &surface->shapes, "\" r=\"", radius);
    put_paint(surface, &surface->shapes, "fill", color);
    put(surface, &surface->shapes, "\"/>\n");
}

/// Copies as many whole letters as fit, and dots in place of any others.
static void fit_text(const char *text, const wend_lettering *lettering,
                     char fitted[LONGEST_TEXT + 4]) {
    const double room = lettering->room > 0 ? lettering->room : HUGE_VAL;
    size_t length = 0;
    fitted[0] = '\0';
    for (const char *at = text; *at; length = (size_t)(at - text)) {
        wend_letter_read(&at);
        if (at - text > LONGEST_TEXT || wend_letters_width(fitted, lettering->size) > room) {
            memcpy(fitted + length, "...", 4);
            return;
        }
        memcpy(fitted + length, text + length, (size_t)(at - text) - length);
        fitted[at - text] = '\0';
    }
}

/// Whatever bytes it holds, they end up as the text of one element.
static void put_escaped(wend_surface *surface, const char *text) {
    while (*text) {
        const char *first = text;
        const uint32_t letter = wend_letter_read(&text);
        const char *entity = letter == '<'      ? "&lt;"
                             : letter == '>'    ? "&gt;"
                             : letter == '&'    ? "&amp;"
                             : letter == '"'    ? "&quot;"
                             : letter == 0xFFFD ? "&#xFFFD;"
                                                : NULL;
        put_bytes(surface, &surface->texts, entity ? entity : first,
                  entity ? strlen(entity) : (size_t)(text - first));
    }
}

void wend_surface_text(wend_surface *surface, const char *text, const wend_lettering *lettering) {
    char fitted[LONGEST_TEXT + 4];
    if (surface->failed || surface->full)
        return;
    fit_text(text, lettering, fitted);
    if (!surface->is_svg) {
        put_bytes(surface, &surface->texts, lettering, sizeof *lettering);
        put_bytes(surface, &surface->texts, fitted, strlen(fitted) + 1);
        return;
    }
    wend_buffer *to = &surface->texts;
    put_number(surface, to, "<text x=\"", lettering->at.x);
    put_number(surface, to, "\" y=\"", lettering->at.y + 0.35 * lettering->size);
    put_number(surface, to, "\" font-size=\"", lettering->size);
    put_paint(surface, to, "fill", lettering->color);
    put(surface, to, "\"%s%s%s>", lettering->from_left ? "" : " text-anchor=\"middle\"",
        lettering->bold ? " font-weight=\"bold\"" : "",
        lettering->halo ? " stroke=\"#fff\" stroke-width=\"3\" paint-order=\"stroke\"" : "");
    put_escaped(surface, fitted);
    put(surface, to, "</text>\n");
}

static void put_base64(wend_surface *surface, const uint8_t *bytes, size_t size) {
    static const char signs[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            group[i] = signs[bits >> (18 - 6 * i) & 63];
        put_bytes(surface, &surface->shapes, group, 4);
    }
}

void wend_surface_flatten(wend_surface *surface, int32_t height) {
    if (!surface->is_svg || !surface->raster.samples)
        return;
    wend_buffer png = {0};
    surface->failed |= !wend_raster_finish(&surface->raster, height, &png);
    put(surface, &surface->shapes,
        "<image width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,", surface->width,
        height);
    put_base64(surface, (const uint8_t *)png.bytes, png.size);
    put(surface, &surface->shapes, "\"/>\n");
    wend_buffer_release(&png);
}

static bool finish_png(wend_surface *surface, int32_t height, wend_buffer *file) {
    for (size_t at = 0; at < surface->texts.size;) {
        wend_lettering lettering;
        memcpy(&lettering, surface->texts.bytes + at, sizeof lettering);
        const char *text = surface->texts.bytes + at + sizeof lettering;
        wend_raster_text(&surface->raster, text, &lettering);
        at += sizeof lettering + strlen(text) + 1;
    }
    return wend_raster_finish(&surface->raster, height, file);
}

bool wend_surface_finish(wend_surface *surface, int32_t height, wend_buffer *file) {
    if (!surface->is_svg)
        return !surface->failed && finish_png(surface, height, file);
    put(surface, file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" stroke-width=\".6\" "
        "stroke-linecap=\"round\" stroke-linejoin=\"round\" "
        "font-family=\"Helvetica,Arial,sans-serif\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        surface->width, height, surface->width, height);
    put_bytes(surface, file, surface->shapes.bytes, surface->shapes.size);
    put_bytes(surface, file, surface->texts.bytes, surface->texts.size);
    put(surface, file, "</svg>\n");
    return !surface->failed;
}
