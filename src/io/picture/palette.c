// Writes pixels as a PNG with a palette, to keep it small. Each next colour of the
// palette is the one that is worst served so far, by its error and by how common it is.
#include "io/picture/surface.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { PALETTE_SIZE = 256, SHADE_COUNT = 1 << 18 };

/// Colours that agree in the top 6 bits of each channel.
typedef struct shade {
    uint32_t count, error;
    uint32_t lead; ///< Of `color` in a majority vote, so that a flat area keeps its own exactly.
    uint8_t color[3], entry;
} shade;

static uint32_t shade_of(const uint8_t *pixel) {
    return (uint32_t)(pixel[0] >> 2) << 12 | (uint32_t)(pixel[1] >> 2) << 6 | pixel[2] >> 2U;
}

/// Lists the shades that occur, and returns how many.
static uint32_t count_shades(const uint8_t *pixels, size_t count, shade *shades, uint32_t *used) {
    uint32_t used_count = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + 3 * count; pixel += 3) {
        shade *own = &shades[shade_of(pixel)];
        if (own->count++ == 0) {
            used[used_count++] = shade_of(pixel);
            own->error = UINT32_MAX;
        }
        if (own->lead == 0)
            memcpy(own->color, pixel, 3);
        own->lead = memcmp(own->color, pixel, 3) == 0 ? own->lead + 1 : own->lead - 1;
    }
    return used_count;
}

/// Fine noise hides what a smaller palette loses, and would make the file large.
static uint32_t most_colors(const uint8_t *pixels, size_t count) {
    enum { NOISY = 500000 };
    size_t changes = 0;
    for (size_t i = 1; i < count; i++)
        changes += shade_of(pixels + 3 * i) != shade_of(pixels + 3 * i - 3);
    return changes > NOISY ? PALETTE_SIZE / 4 : PALETTE_SIZE;
}

static uint32_t choose_palette(shade *shades, const uint32_t *used, uint32_t used_count,
                               uint32_t most, uint8_t palette[PALETTE_SIZE][3]) {
    uint32_t size = 0;
    for (const shade *next = &shades[used[0]]; next && size < most; size++) {
        memcpy(palette[size], next->color, 3);
        double worst = 0;
        next = NULL;
        for (uint32_t i = 0; i < used_count; i++) {
            shade *own = &shades[used[i]];
            uint32_t error = 0;
            for (int part = 0; part < 3; part++) {
                const int gap = own->color[part] - palette[size][part];
                error += (uint32_t)(gap * gap);
            }
            if (error < own->error) {
                own->error = error;
                own->entry = (uint8_t)size;
            }
            const double need = own->error * sqrt(own->count);
            next = need > worst ? own : next;
            worst = fmax(worst, need);
        }
    }
    return size;
}

static bool write_png(png_image *image, const uint8_t *entries, const void *palette,
                      wend_buffer *file) {
    const size_t before = file->size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*image);
    void *room = wend_buffer_extend(file, size);
    const bool good = room && png_image_write_to_memory(image, room, &size, 0, entries, 0, palette);
    file->size = before + (good ? size : 0);
    return good;
}

bool wend_png_encode(uint8_t *pixels, int32_t width, int32_t height, wend_buffer *file) {
    const size_t count = (size_t)width * (size_t)height;
    shade *shades = calloc(SHADE_COUNT, sizeof *shades);
    uint32_t *used = calloc(SHADE_COUNT, sizeof *used);
    bool good = shades && used;
    if (good) {
        uint8_t palette[PALETTE_SIZE][3];
        const uint32_t used_count = count_shades(pixels, count, shades, used);
        png_image image = {.version = PNG_IMAGE_VERSION,
                           .width = (png_uint_32)width,
                           .height = (png_uint_32)height,
                           .format = PNG_FORMAT_RGB_COLORMAP,
                           .colormap_entries = choose_palette(shades, used, used_count,
                                                              most_colors(pixels, count), palette)};
        for (size_t i = 0; i < count; i++)
            pixels[i] = shades[shade_of(pixels + 3 * i)].entry;
        good = write_png(&image, pixels, palette, file);
    }
    free(shades);
    free(used);
    return good;
}
