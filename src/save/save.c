// Writes a map's sections: its own, then its movers', then those that a reader may skip.
#include "save/sections.h"

static wend_status check_savable(const wend_map *map, const wend_save_options *options) {
    wend_error *error = options->error;
    if (!IS_ZEROED(options->reserved))
        return wend_fail_reserved(error, "wend_save_options");
    if (options->attachment.size > 0 && !options->attachment.bytes)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the attachment has a size, but no bytes");
    if (map_is_endless(map))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "a callback map cannot be saved: its world is the game's own");
    if (map->edit_depth > 0)
        return wend_fail(error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before saving it");
    if (wend_mover_count(map) > WEND_SAVE_MAX_MOVERS)
        return wend_fail(error, WEND_ERROR_LIMIT, "a saved map has at most %d movers, not %u",
                         WEND_SAVE_MAX_MOVERS, wend_mover_count(map));
    // Floors are saved as they have been built.
    wend_status status = WEND_OK;
    for (const wend_mover *mover = map->movers; mover && map_has_floors(map) && status == WEND_OK;
         mover = mover->next)
        status = wend_mover_check(mover, error);
    return status;
}

static void write_map(wend_codec *codec, wend_map *map) {
    wend_archive archive = {.map = map};
    const wend_section *section;
    for (uint32_t rank = 0; (section = wend_section_at(map, rank)) != NULL; rank++) {
        if (section->is_needed && !section->is_needed(map))
            continue;
        const size_t start = wend_codec_begin_section(codec, section->tag, SECTION_VERSION);
        section->code(codec, &archive);
        wend_codec_end_section(codec, start);
    }
}

/// Writes all the sections of the mover with this number.
static void write_mover(wend_codec *codec, wend_map *map, uint32_t number) {
    wend_mover *mover = wend_map_mover(map, (int32_t)number);
    size_t start = wend_codec_begin_section(codec, TAG_MOVER, SECTION_VERSION);
    wend_code_mover(codec, map, mover);
    wend_codec_end_section(codec, start);
    if (!mover->index)
        return;
    start = wend_codec_begin_section(codec, TAG_INDEX, SECTION_VERSION);
    wend_code_index(codec, map, number);
    wend_codec_end_section(codec, start);
}

static void write_attachment(wend_codec *codec, wend_attachment attachment) {
    const size_t start = wend_codec_begin_section(codec, TAG_ATTACHMENT, SECTION_VERSION);
    wend_code_bytes(codec, (void *)attachment.bytes, attachment.size);
    wend_codec_end_section(codec, start);
}

wend_status wend_map_save(const wend_map *map, const wend_save_options *options, void *bytes,
                          size_t capacity, size_t *size) {
    static const wend_save_options defaults = {0};
    options = options ? options : &defaults;
    *size = 0;
    const wend_status status = check_savable(map, options);
    if (status != WEND_OK)
        return status;
    wend_codec codec = wend_codec_write(bytes, capacity, WEND_SAVE_MAGIC, SAVE_VERSION);
    // The cast is safe, because a codec that is writing never modifies the map.
    wend_map *shown = (wend_map *)map;
    write_map(&codec, shown);
    for (uint32_t number = 0; number < wend_mover_count(map); number++)
        write_mover(&codec, shown, number);
    if (options->attachment.size > 0)
        write_attachment(&codec, options->attachment);
    *size = wend_codec_seal(&codec);
    if (*size <= capacity || (!bytes && capacity == 0))
        return WEND_OK;
    return wend_fail(options->error, WEND_ERROR_LIMIT,
                     "the saved map takes %llu bytes, and there is room for %llu",
                     (unsigned long long)*size, (unsigned long long)capacity);
}
