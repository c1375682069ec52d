// Checks what is asked for, has a page planned and drawn, and writes the file.
#include "io/base/file.h"
#include "io/picture/page.h"

#include <string.h>

/// An SVG with more cells than this in view is not even tried with a shape for each.
enum { MOST_CELL_SHAPES = 10000 };

static bool ends_in(const char *path, const char ending[5]) {
    const size_t length = strlen(path);
    for (size_t i = 0; length >= 4 && i < 4; i++) {
        const char sign = path[length - 4 + i];
        if (sign != ending[i] && (i == 0 || sign != ending[i] - 'a' + 'A'))
            return false;
    }
    return length >= 4;
}

wend_status wend_picture_check(const char *path, wend_error *error) {
    const wend_status status =
        ends_in(path, ".svg") || ends_in(path, ".png")
            ? wend_file_check(path, error)
            : wend_io_fail(error, WEND_ERROR_ARGUMENT, "a picture's name must end in .svg or .png");
    return wend_io_blame(error, status, path, 0);
}

wend_status wend_export_check(const char *path, wend_error *error) {
    const wend_status status =
        ends_in(path, ".obj")
            ? wend_file_check(path, error)
            : wend_io_fail(error, WEND_ERROR_ARGUMENT, "an export's name must end in .obj");
    return wend_io_blame(error, status, path, 0);
}

static wend_status check_members(const wend_picture *picture, wend_error *error) {
    static const wend_picture zeros;
    bool reserved = memcmp(picture->reserved0, zeros.reserved0, sizeof zeros.reserved0) != 0 ||
                    memcmp(picture->reserved, zeros.reserved, sizeof zeros.reserved) != 0;
    if (picture->pin_count < 0 || (picture->pin_count && !picture->pins) ||
        picture->trail_count < 0 || (picture->trail_count && !picture->trails))
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "a count is negative, or has no array");
    for (int32_t i = 0; i < picture->pin_count; i++)
        reserved |= picture->pins[i].reserved[0] || picture->pins[i].reserved[1];
    const wend_vec a = picture->view_min;
    const wend_vec b = picture->view_max;
    if (!isfinite(a.x + a.y + a.z + b.x + b.y + b.z))
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "the view is not finite");
    return reserved ? wend_io_fail(error, WEND_ERROR_ARGUMENT, "reserved members must be zero")
                    : WEND_OK;
}

static void draw_heading(wend_page *page) {
    const wend_picture *picture = page->picture;
    const double room = page->width - 4 * MARGIN;
    wend_lettering lettering = {{MARGIN, MARGIN + 6}, 17,           LETTER_COLOR,
                                .from_left = true,    .bold = true, .room = room};
    if (picture->title) {
        wend_surface_text(&page->surface, picture->title, &lettering);
        lettering.at.y += 24;
    }
    lettering =
        (wend_lettering){lettering.at, CAPTION_SIZE, FAINT_COLOR, .from_left = true, .room = room};
    if (picture->caption)
        wend_surface_text(&page->surface, picture->caption, &lettering);
    if (page->cropped)
        wend_legend_add(&page->legend,
                        &(wend_entry){SYMBOL_NONE, RANK_OWN + 1, .label = "(part of the map)"});
}

/// Leaves `file` empty if the surface fills up.
static wend_status render(wend_page *page, bool is_svg, bool has_raster, wend_buffer *file) {
    page->legend = (wend_legend){0};
    wend_surface_open(&page->surface, page->width, page->bottom + LEGEND_ROOM, is_svg, has_raster);
    draw_heading(page);
    wend_status status = page->surface.failed ? WEND_ERROR_MEMORY : wend_page_draw(page);
    const int32_t height = wend_legend_draw(page);
    if (status == WEND_OK && !page->surface.full &&
        !wend_surface_finish(&page->surface, height, file))
        status = WEND_ERROR_MEMORY;
    wend_surface_close(&page->surface);
    return status;
}

static wend_status make_file(wend_page *page, bool is_svg, wend_buffer *file, wend_error *error) {
    wend_status status = wend_page_plan(page, error);
    if (status != WEND_OK)
        return status;
    const double cell = page_cell_pixels(page);
    const bool dense =
        page->type != WEND_MAP_GRAPH &&
        (page->is_fine || cell < 4 || page->size.x * page->size.y > MOST_CELL_SHAPES * cell * cell);
    status = render(page, is_svg, dense, file);
    if (status == WEND_OK && file->size == 0)
        status = render(page, is_svg, true, file);
    if (status == WEND_ERROR_MEMORY)
        return wend_io_fail_memory(error);
    return status == WEND_OK ? status
                             : wend_io_fail(error, status, "the view is too large to draw");
}

static wend_status write_file(const wend_map *map, const wend_picture *picture, const char *path,
                              bool exports, wend_error *error) {
    static const wend_picture plain;
    wend_status status = (exports ? wend_export_check : wend_picture_check)(path, error);
    if (status != WEND_OK)
        return status;
    wend_page page = {.map = map, .picture = picture ? picture : &plain};
    page.mover = page.picture->mover ? page.picture->mover : wend_map_default_mover(map);
    wend_buffer file = {0};
    status = check_members(page.picture, error);
    if (status == WEND_OK && wend_mover_region_count(page.mover) == WEND_ERROR_STATE)
        status = wend_io_fail(error, WEND_ERROR_STATE, "the map is inside an edit");
    if (status == WEND_OK)
        status = exports ? wend_export_obj(map, page.mover, page.picture, &file, error)
                         : make_file(&page, ends_in(path, ".svg"), &file, error);
    if (status == WEND_OK)
        status = wend_file_replace(path, file.bytes, file.size, error);
    wend_page_release(&page);
    wend_buffer_release(&file);
    return wend_io_blame(error, status, path, 0);
}

wend_status wend_picture_save(const wend_map *map, const wend_picture *picture, const char *path,
                              wend_error *error) {
    return write_file(map, picture, path, false, error);
}

wend_status wend_picture_export(const wend_map *map, const wend_picture *picture, const char *path,
                                wend_error *error) {
    return write_file(map, picture, path, true, error);
}
