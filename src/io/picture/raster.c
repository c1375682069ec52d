// Fills convex shapes, row of samples by row.
#include "io/picture/surface.h"

#include <stdlib.h>

/// Samples along a pixel's side.
enum { SAMPLES = 4 };

bool wend_raster_open(wend_raster *raster, int32_t width, int32_t height) {
    const size_t size = (size_t)width * (size_t)height * SAMPLES * SAMPLES * 3;
    // Samples hold how far they are from white, so that rows which are never used cost nothing.
    *raster = (wend_raster){width, height, calloc(size, 1)};
    return raster->samples != NULL;
}

void wend_raster_close(wend_raster *raster) {
    free(raster->samples);
    raster->samples = NULL;
}

/// The first sample whose middle is at or past `pixels`, kept within a side of `limit` pixels.
static int32_t sample_from(double pixels, int32_t limit) {
    const double at = pixels * SAMPLES + 0.4999;
    return at >= limit * SAMPLES ? limit * SAMPLES : at > 0 ? (int32_t)at : 0;
}

static void fill_span(wend_raster *raster, int32_t row, double left, double right, uint32_t color) {
    uint8_t *line = raster->samples + (size_t)row * (size_t)raster->width * SAMPLES * 3;
    const uint8_t *end = line + (size_t)sample_from(right, raster->width) * 3;
    const uint32_t alpha = color & 0xFF;
    const uint32_t depths[3] = {~color >> 24 & 0xFF, ~color >> 16 & 0xFF, ~color >> 8 & 0xFF};
    for (uint8_t *at = line + (size_t)sample_from(left, raster->width) * 3; at < end; at += 3)
        for (int i = 0; i < 3; i++)
            at[i] = (uint8_t)(alpha == 0xFF
                                  ? depths[i]
                                  : (depths[i] * alpha + at[i] * (0xFF - alpha) + 0x7F) / 0xFF);
}

static void widen(double span[2], double x) {
    span[0] = x < span[0] ? x : span[0];
    span[1] = x > span[1] ? x : span[1];
}

static void widen_by_outline(double span[2], const wend_point *points, int32_t count, double y) {
    wend_point a = points[count - 1];
    for (int32_t i = 0; i < count; a = points[i++]) {
        const wend_point b = points[i];
        if ((a.y <= y) != (b.y <= y))
            widen(span, a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
    }
}

void wend_raster_polygon(wend_raster *raster, const wend_point *points, int32_t count,
                         uint32_t color) {
    double rows[2] = {HUGE_VAL, -HUGE_VAL};
    for (int32_t i = 0; i < count; i++)
        widen(rows, points[i].y);
    const int32_t end = sample_from(rows[1], raster->height);
    for (int32_t row = sample_from(rows[0], raster->height); row < end; row++) {
        double span[2] = {HUGE_VAL, -HUGE_VAL};
        widen_by_outline(span, points, count, (row + 0.5) / SAMPLES);
        fill_span(raster, row, span[0], span[1], color);
    }
}

void wend_raster_line(wend_raster *raster, wend_point from, wend_point to, double width,
                      uint32_t color) {
    const double radius = width / 2;
    const wend_point way = {to.x - from.x, to.y - from.y};
    const double length = sqrt(way.x * way.x + way.y * way.y);
    const double share = length > 0 ? radius / length : 0;
    const wend_point aside = {way.y * share, -way.x * share};
    const wend_point body[4] = {{from.x + aside.x, from.y + aside.y},
                                {to.x + aside.x, to.y + aside.y},
                                {to.x - aside.x, to.y - aside.y},
                                {from.x - aside.x, from.y - aside.y}};
    const wend_point ends[2] = {from, to};
    const int32_t end = sample_from(fmax(from.y, to.y) + radius, raster->height);
    for (int32_t row = sample_from(fmin(from.y, to.y) - radius, raster->height); row < end; row++) {
        const double y = (row + 0.5) / SAMPLES;
        double span[2] = {HUGE_VAL, -HUGE_VAL};
        widen_by_outline(span, body, 4, y);
        for (int i = 0; i < 2; i++) {
            const double square = radius * radius - (y - ends[i].y) * (y - ends[i].y);
            if (square > 0) {
                widen(span, ends[i].x - sqrt(square));
                widen(span, ends[i].x + sqrt(square));
            }
        }
        fill_span(raster, row, span[0], span[1], color);
    }
}

static uint8_t mean_of_samples(const uint8_t *first, size_t stride) {
    uint32_t sum = SAMPLES * SAMPLES / 2;
    for (size_t y = 0; y < SAMPLES; y++)
        for (size_t x = 0; x < SAMPLES; x++)
            sum += first[y * stride + x * 3];
    return (uint8_t)(0xFF - sum / (SAMPLES * SAMPLES));
}

bool wend_raster_finish(wend_raster *raster, int32_t height, wend_buffer *file) {
    const size_t stride = (size_t)raster->width * SAMPLES * 3;
    // Each pixel is written over samples that have been read.
    uint8_t *pixel = raster->samples;
    for (size_t y = 0; y < (size_t)height; y++)
        for (size_t x = 0; x < (size_t)raster->width; x++)
            for (size_t i = 0; i < 3; i++)
                *pixel++ =
                    mean_of_samples(raster->samples + (y * stride + x * 3) * SAMPLES + i, stride);
    const bool good = wend_png_encode(raster->samples, raster->width, height, file);
    wend_raster_close(raster);
    return good;
}
