// A surface takes shapes in pixels, and becomes the bytes of an SVG or a PNG file. While it has a
// raster, shapes are painted on that; an SVG can so hold as an image what would be too many shapes.
#ifndef WEND_IO_PICTURE_SURFACE_H
#define WEND_IO_PICTURE_SURFACE_H

#include "io/base/common.h"

// Colours are 0xRRGGBBAA.
#define PAPER_COLOR 0xFFFFFFFFU
#define LETTER_COLOR 0x22303CFFU
#define FAINT_COLOR 0x66727FFFU

typedef struct wend_point {
    double x, y;
} wend_point;

/// A line of text, whose middle is at `at`, or with `from_left` the middle of its left end.
typedef struct wend_lettering {
    wend_point at;
    double size; ///< As a font's: capitals are 0.7 of it.
    uint32_t color;
    bool from_left, bold, halo;
    double room; ///< It is cut short to fit this width. 0 is no limit.
} wend_lettering;

// raster.c

/// Pixels that are each made of several samples, whose mean smooths the edges of shapes and leaves
/// no seam between two that touch.
typedef struct wend_raster {
    int32_t width, height; ///< In pixels.
    uint8_t *samples;
} wend_raster;

bool wend_raster_open(wend_raster *raster, int32_t width, int32_t height);
void wend_raster_close(wend_raster *raster);

/// The polygon must be convex.
void wend_raster_polygon(wend_raster *raster, const wend_point *points, int32_t count,
                         uint32_t color);

/// A line with round ends, which is a disc if they are the same.
void wend_raster_line(wend_raster *raster, wend_point from, wend_point to, double width,
                      uint32_t color);

/// Appends the top `height` rows as a PNG file, and closes the raster. False is a lack of memory.
bool wend_raster_finish(wend_raster *raster, int32_t height, wend_buffer *file);

// palette.c

/// Appends a PNG file of at most 256 colours, from pixels of three bytes, which it overwrites.
bool wend_png_encode(uint8_t *pixels, int32_t width, int32_t height, wend_buffer *file);

// font.c

/// Reads one letter and moves past it. What is not UTF-8, or not printable, is U+FFFD.
uint32_t wend_letter_read(const char **text);

double wend_letters_width(const char *text, double size);

void wend_raster_text(wend_raster *raster, const char *text, const wend_lettering *lettering);

// surface.c

typedef struct wend_surface {
    int32_t width;
    bool is_svg;
    bool failed; ///< Memory ran out, and nothing more is drawn.
    bool full;   ///< An SVG has had too many shapes, and takes no more.
    wend_raster raster;
    wend_buffer shapes; ///< An SVG's elements.
    wend_buffer texts; ///< They lie over all shapes: as elements, or each a lettering and a string.
} wend_surface;

/// `height` is the most that it may come to. A PNG always has a raster.
void wend_surface_open(wend_surface *surface, int32_t width, int32_t height, bool is_svg,
                       bool has_raster);
void wend_surface_close(wend_surface *surface);

/// A `tile` is one of many that touch, and gets no seam.
void wend_surface_polygon(wend_surface *surface, const wend_point *points, int32_t count,
                          uint32_t color, bool tile);
void wend_surface_box(wend_surface *surface, wend_point corner, wend_point size, uint32_t color);
void wend_surface_line(wend_surface *surface, wend_point from, wend_point to, double width,
                       uint32_t color);
void wend_surface_disc(wend_surface *surface, wend_point center, double radius, uint32_t color);
void wend_surface_text(wend_surface *surface, const char *text, const wend_lettering *lettering);

/// Turns an SVG's raster into an image of its top `height` rows. Later shapes are elements.
void wend_surface_flatten(wend_surface *surface, int32_t height);

/// Appends the file, cut to `height`. False is a lack of memory.
bool wend_surface_finish(wend_surface *surface, int32_t height, wend_buffer *file);

#endif
