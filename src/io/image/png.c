// Reads a PNG image of any kind through libpng, a row at a time, keeping only each pixel's grey.
#include "io/base/file.h"
#include "io/image/image.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct png_reader {
    png_structp png;
    png_infop info;
    const uint8_t *at;
    size_t left;
    size_t allowance; ///< How many more bytes of compressed pixels this row may take.
    wend_buffer row;
    wend_image image;
    wend_error *error;
    bool out_of_memory;
} png_reader;

/// Takes warnings too: after one, libpng drops what is damaged, which may be the transparency.
static void on_error(png_structp png, png_const_charp message) {
    const png_reader *reader = png_get_error_ptr(png);
    wend_io_fail(reader->error, WEND_ERROR_FORMAT, "this PNG image is damaged: %s", message);
    png_longjmp(png, 1);
}

/// For libpng's own start, which has no file yet to warn about.
static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    void *block = malloc(size);
    ((png_reader *)png_get_mem_ptr(png))->out_of_memory |= !block;
    return block;
}

static void on_read(png_structp png, png_bytep to, size_t size) {
    enum { IDAT = 0x49444154 };
    png_reader *reader = png_get_io_ptr(png);
    if (size > reader->left)
        png_error(png, "the file is cut off");
    // After the last row, libpng would unpack all that follows, however much that is.
    if (png_get_io_chunk_type(png) == IDAT && (png_get_io_state(png) & PNG_IO_CHUNK_DATA)) {
        if (size > reader->allowance)
            png_error(png, "it holds far more data than its size calls for");
        reader->allowance -= size;
    }
    memcpy(to, reader->at, size);
    reader->at += size;
    reader->left -= size;
}

/// Brightness by the weights of ITU-R BT.601, over a white ground.
static void take_row(wend_image *image, const uint8_t *rgba, uint32_t count, uint8_t *greys,
                     size_t stride) {
    uint32_t tints = 0;
    uint32_t alphas = IMAGE_WHITE;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        const uint32_t light = (299U * rgba[0] + 587U * rgba[1] + 114U * rgba[2] + 500) / 1000;
        const uint32_t shade = ((IMAGE_WHITE - light) * rgba[3] + IMAGE_WHITE / 2) / IMAGE_WHITE;
        greys[i * stride] = (uint8_t)(IMAGE_WHITE - shade);
        tints |= (uint32_t)((rgba[0] ^ rgba[1]) | (rgba[1] ^ rgba[2]));
        image->has_unknown_grey |= light == UNKNOWN_GREY && rgba[0] == light && rgba[1] == light;
        alphas &= rgba[3];
    }
    image->coloured |= tints != 0;
    image->translucent |= alphas != IMAGE_WHITE;
}

/// Reads the pixels from `x`, `y` on that lie `across` and `down` apart.
static void read_pass(png_reader *reader, int32_t x, int32_t y, int32_t across, int32_t down) {
    enum { READ_AHEAD = 1 << 16 };
    wend_image *image = &reader->image;
    uint8_t *row = (uint8_t *)reader->row.bytes;
    for (; y < image->height && x < image->width; y += down) {
        // No encoder doubles a row, which has at most twice these bytes in the file.
        reader->allowance = 4 * reader->row.size + READ_AHEAD;
        png_read_row(reader->png, row, NULL);
        take_row(image, row, (uint32_t)((image->width - x + across - 1) / across),
                 (uint8_t *)image->greys.bytes + (size_t)y * (size_t)image->width + x,
                 (size_t)across);
    }
}

/// Refuses a size before anything of that size is allocated.
static wend_status read_header(png_reader *reader) {
    enum { BEST_DEFLATE_RATIO = 1032 };
    png_structp png = reader->png;
    png_set_error_fn(png, reader, on_error, on_error);
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Texts and colour profiles are skipped without being unpacked.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, reader->info);
    wend_image *image = &reader->image;
    image->width = (int32_t)png_get_image_width(png, reader->info);
    image->height = (int32_t)png_get_image_height(png, reader->info);
    const wend_status status =
        wend_cell_buffer_check_size(image->width, image->height, reader->error);
    if (status != WEND_OK)
        return status;
    if ((uint64_t)png_get_rowbytes(png, reader->info) * (uint64_t)image->height /
            BEST_DEFLATE_RATIO >
        reader->left)
        png_error(png, "the file is cut off, or too short for its size");
    const size_t width = (size_t)image->width;
    return wend_buffer_extend(&reader->row, 4 * width) &&
                   wend_buffer_extend(&image->greys, width * (size_t)image->height)
               ? WEND_OK
               : wend_io_fail_memory(reader->error);
}

static void read_pixels(png_reader *reader) {
    png_structp png = reader->png;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, IMAGE_WHITE, PNG_FILLER_AFTER);
    png_read_update_info(png, reader->info);
    if (png_get_interlace_type(png, reader->info) == PNG_INTERLACE_NONE)
        read_pass(reader, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(reader, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    png_read_end(png, reader->info);
}

static wend_status decode(png_reader *reader) {
    if (setjmp(png_jmpbuf(reader->png)))
        return reader->out_of_memory ? wend_io_fail_memory(reader->error) : WEND_ERROR_FORMAT;
    const wend_status status = read_header(reader);
    if (status == WEND_OK)
        read_pixels(reader);
    return status;
}

wend_status wend_read_png(wend_text *text, wend_level *level, const wend_level_options *options) {
    wend_error *error = options->error;
    wend_contents contents;
    wend_status status = wend_contents_read(&contents, text, error);
    png_reader reader = {.at = contents.bytes, .left = contents.size, .error = error};
    reader.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning,
                                          &reader, on_allocate, NULL);
    reader.info = png_create_info_struct(reader.png);
    if (status == WEND_OK)
        status = reader.info ? decode(&reader) : wend_io_fail_memory(error);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    wend_buffer_release(&reader.row);
    wend_contents_release(&contents);
    return wend_image_finish(&reader.image, wend_io_blame(error, status, text->name, 0), text,
                             level, options);
}
