// Reads a saved map in two passes. The first builds the map and its movers, inside one edit, from
// the sections that must be understood. The second reads the rest, with the movers up to date.
#include "save/sections.h"

typedef struct map_loader {
    wend_archive archive;
    uint32_t next_rank; ///< No section of the map before this one may still come.
    wend_attachment attachment;
    wend_error *error;
} map_loader;

static bool is_optional(const char *tag) {
    return tag[0] >= 'a' && tag[0] <= 'z';
}

/// Explains a failure in the part that `what` names, with the cause that an edit gave, if any.
static wend_status explain(const map_loader *loader, wend_status status, const char *what) {
    const wend_archive *archive = &loader->archive;
    const char *cause = archive->map ? archive->map->error.message : archive->cause.message;
    if (status == WEND_ERROR_MEMORY)
        return wend_fail(loader->error, status, "no memory for the saved map's %s", what);
    return wend_fail(loader->error, status, "this saved map makes no sense in its %s%s%.400s", what,
                     *cause ? ": " : "", cause);
}

/// A section must be read to its last byte.
static wend_status conclude(const map_loader *loader, wend_codec *section, const char *what) {
    return codec_check(section, codec_left(section) == 0) ? WEND_OK
                                                          : explain(loader, section->status, what);
}

static wend_status refuse_newer(const map_loader *loader, char *tag, uint32_t version) {
    for (int i = 0; i < 4; i++)
        if (tag[i] < ' ' || tag[i] > '~')
            tag[i] = '?';
    return wend_fail(loader->error, WEND_ERROR_FORMAT,
                     "this is a saved map from a newer release: this one cannot read version %u of "
                     "its section '%s'",
                     version, tag);
}

static wend_status read_required(map_loader *loader, char *tag, wend_codec *codec) {
    wend_map *map = loader->archive.map;
    const wend_section *section;
    uint32_t rank = 0;
    while ((section = wend_section_at(map, rank)) != NULL && strcmp(section->tag, tag) != 0)
        rank++;
    const bool is_mover = strcmp(tag, TAG_MOVER) == 0;
    if (codec->version != SECTION_VERSION || (!is_mover && !wend_section_is_known(tag)))
        return refuse_newer(loader, tag, codec->version);
    if (rank < loader->next_rank || !(section || (is_mover && map)))
        return explain(loader, WEND_ERROR_FORMAT, "order of sections");
    loader->next_rank = map ? rank + (section != NULL) : 1;
    if (section)
        section->code(codec, &loader->archive);
    else
        wend_code_mover(codec, map, NULL);
    return conclude(loader, codec, section ? section->what : "movers");
}

/// Skips a section whose tag or version is unknown.
static wend_status read_optional(map_loader *loader, const char *tag, wend_codec *codec) {
    if (strcmp(tag, TAG_ATTACHMENT) == 0 && codec->version == SECTION_VERSION)
        loader->attachment = (wend_attachment){wend_codec_view(codec, codec->size), codec->size};
    if (strcmp(tag, TAG_INDEX) != 0 || codec->version != SECTION_VERSION)
        return WEND_OK;
    wend_code_index(codec, loader->archive.map, 0);
    return conclude(loader, codec, "index");
}

static wend_status read_sections(map_loader *loader, wend_codec codec, bool optional) {
    char tag[5];
    wend_codec section;
    wend_status status = WEND_OK;
    while (status == WEND_OK && wend_codec_next_section(&codec, tag, &section))
        if (is_optional(tag) == optional)
            status = optional ? read_optional(loader, tag, &section)
                              : read_required(loader, tag, &section);
    return status == WEND_OK ? conclude(loader, &codec, "sections' sizes") : status;
}

static wend_status settle_movers(const map_loader *loader) {
    wend_map *map = loader->archive.map;
    if (!map || !map->movers)
        return explain(loader, WEND_ERROR_FORMAT, "lack of a mover");
    if (wend_map_end_edit(map) == WEND_ERROR_MEMORY)
        return explain(loader, WEND_ERROR_MEMORY, "movers");
    for (const wend_mover *mover = map->movers; mover; mover = mover->next)
        if (mover->connectivity.zones.failed)
            return explain(loader, WEND_ERROR_MEMORY, "regions");
    return WEND_OK;
}

static wend_status check_load_options(const wend_load_options *options) {
    if (!IS_ZEROED(options->reserved))
        return wend_fail_reserved(options->error, "wend_load_options");
    return wend_memory_init(&(wend_memory){0}, &options->allocator, options->error);
}

/// A loaded map's revisions start again, so it must not accept paths from the map that was saved.
/// Its stamps therefore continue from the checksum at the end of the file.
static void restamp(wend_map *map, const uint8_t *bytes, size_t size) {
    map->last_stamp = (uint32_t)load_bytes(bytes + size - 8) | 1U << 31;
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        wend_mover_stamp(mover);
}

wend_map *wend_map_load(const void *bytes, size_t size, const wend_load_options *options) {
    static const wend_load_options defaults = {0};
    options = options ? options : &defaults;
    map_loader loader = {.archive.allocator = options->allocator, .error = options->error};
    wend_codec codec;
    if (check_load_options(options) != WEND_OK ||
        wend_codec_read(&codec, bytes, size, WEND_SAVE_MAGIC, SAVE_VERSION, "a saved map",
                        options->error) != WEND_OK ||
        read_sections(&loader, codec, false) != WEND_OK || settle_movers(&loader) != WEND_OK ||
        read_sections(&loader, codec, true) != WEND_OK) {
        wend_map_destroy(loader.archive.map);
        return NULL;
    }
    restamp(loader.archive.map, bytes, size);
    if (options->attachment)
        *options->attachment = loader.attachment;
    return loader.archive.map;
}
