// Turns greys into terrains, and says how.
#include "io/image/image.h"

enum { GREYS = IMAGE_WHITE + 1, DARKEST_FLOOR = GREYS / 2 };

/// The terrain of UNKNOWN_GREY.
#define UNKNOWN "unknown"

static bool has_unknown(const wend_image *image, const int64_t counts[GREYS],
                        const wend_level_options *options) {
    return counts[UNKNOWN_GREY] > 0 && !options->gray_costs &&
           (!image->coloured || image->has_unknown_grey);
}

/// Goes from light to dark, so that if the terrains run out, a darker grey can be a cheaper terrain
/// plus an extra cost.
static wend_status give_meanings(wend_legend *legend, const int64_t counts[GREYS],
                                 wend_meaning meanings[GREYS], const wend_level_options *options) {
    wend_status status = WEND_OK;
    for (int32_t grey = IMAGE_WHITE; grey >= 0 && status == WEND_OK; grey--) {
        const bool wall = grey < (options->gray_costs ? 1 : DARKEST_FLOOR);
        meanings[grey] = (wend_meaning){.terrain = wall ? WEND_WALL : WEND_FLOOR};
        if (options->gray_costs && !wall && grey < IMAGE_WHITE && counts[grey] > 0)
            status = wend_legend_find_number(legend, round(1000.0 * IMAGE_WHITE / grey) / 1000,
                                             &meanings[grey], options->error);
    }
    return status;
}

static wend_status add_notes(const wend_image *image, const int64_t counts[GREYS],
                             wend_level *level, const wend_level_options *options) {
    enum { CLEARLY = GREYS / 4 };
    wend_error *error = options->error;
    long long between = 0;
    for (int32_t grey = CLEARLY; grey < GREYS - CLEARLY && !options->gray_costs; grey++)
        between += counts[grey];
    const char *rule = options->gray_costs
                           ? "black is wall, and any other pixel costs 255 over its grey"
                           : "pixels darker than half grey are walls, and the others floor";
    const bool open = !wend_legend_has_walls(&level->legend);
    wend_status status =
        wend_level_add_note(level, open, error, "%s%s", open ? "nothing blocks: " : "", rule);
    if (status == WEND_OK && between > 0)
        status = wend_level_add_note(level, false, error,
                                     "%lld of the pixels are neither dark nor light; --grey makes "
                                     "grey a cost",
                                     between);
    if (status == WEND_OK && has_unknown(image, counts, options))
        status = wend_level_add_note(
            level, false, error,
            "grey 205 is unknown ground, as in a robot's map, and blocks unless --cost " UNKNOWN
            "=1 is given");
    if (status == WEND_OK && image->coloured)
        status = wend_level_add_note(level, false, error, "colours count by their brightness");
    if (status == WEND_OK && image->translucent)
        status =
            wend_level_add_note(level, false, error, "transparent pixels are blended with white");
    return status;
}

/// Moves the image's pixels into the buffer.
static wend_status fill_buffer(wend_cell_buffer *buffer, wend_image *image,
                               const int64_t counts[GREYS], const wend_level_options *options) {
    wend_meaning meanings[GREYS];
    wend_status status = give_meanings(buffer->legend, counts, meanings, options);
    if (status == WEND_OK && has_unknown(image, counts, options))
        status = wend_legend_need_wall(buffer->legend, UNKNOWN, &meanings[UNKNOWN_GREY].terrain,
                                       options->error);
    if (status != WEND_OK)
        return status;
    bool extra = false;
    for (int32_t grey = 0; grey < GREYS; grey++)
        extra |= meanings[grey].extra > 0;
    buffer->terrains = image->greys;
    image->greys = (wend_buffer){0};
    const size_t count = buffer->terrains.size;
    uint8_t *cells = (uint8_t *)buffer->terrains.bytes;
    double *extras = extra ? wend_buffer_extend(&buffer->extras, count * sizeof *extras) : NULL;
    if (extra && !extras)
        return wend_io_fail_memory(options->error);
    for (size_t i = 0; extras && i < count; i++)
        extras[i] = meanings[cells[i]].extra;
    for (size_t i = 0; i < count; i++)
        cells[i] = meanings[cells[i]].terrain;
    return WEND_OK;
}

static wend_status make_level(wend_image *image, wend_level *level,
                              const wend_level_options *options) {
    int64_t counts[GREYS] = {0};
    for (size_t i = 0; i < image->greys.size; i++)
        counts[(uint8_t)image->greys.bytes[i]]++;
    wend_cell_buffer buffer = {
        .legend = &level->legend, .width = image->width, .height = image->height};
    wend_status status = fill_buffer(&buffer, image, counts, options);
    if (status == WEND_OK)
        status = wend_level_take_cells(level, &buffer, options);
    wend_cell_buffer_release(&buffer);
    return status == WEND_OK ? add_notes(image, counts, level, options) : status;
}

wend_status wend_image_finish(wend_image *image, wend_status status, const wend_text *text,
                              wend_level *level, const wend_level_options *options) {
    if (status == WEND_OK)
        status = wend_io_blame(options->error, make_level(image, level, options), text->name, 0);
    wend_buffer_release(&image->greys);
    return status;
}
