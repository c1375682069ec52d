// An image as a level: one grey for each pixel, which becomes wall, floor or a cost.
#ifndef WEND_IO_IMAGE_IMAGE_H
#define WEND_IO_IMAGE_IMAGE_H

#include "io/level.h"

enum { IMAGE_WHITE = 255 };

/// Robot maps use this grey for what the robot has not seen.
enum { UNKNOWN_GREY = 205 };

/// Start from `{0}`.
typedef struct wend_image {
    int32_t width, height;
    wend_buffer greys; ///< A byte for each pixel, row by row. 0 is black.
    bool coloured, translucent;
    bool has_unknown_grey; ///< A pixel of a PNG is that very grey, and no colour as bright.
} wend_image;

/// Makes the level's map if `status` says that the image was read, and frees the image either way.
/// A failure that it is given has been blamed on `text` already.
wend_status wend_image_finish(wend_image *image, wend_status status, const wend_text *text,
                              wend_level *level, const wend_level_options *options);

#endif
