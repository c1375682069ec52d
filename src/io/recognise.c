// Tells a level's format from its first lines. What is no other format is a text grid.
#include "io/level.h"

#include "io/csv_survey.h"

#include <string.h>

static const wend_format text_grid = {"text", DIALECT_PLAIN, wend_read_text_grid, NULL, 0};
static const wend_format json_rows = {"json", DIALECT_PLAIN, wend_read_json_rows, NULL, 0};
static const wend_format moving_ai = {"movingai", DIALECT_MOVING_AI, wend_read_moving_ai, NULL, 0};
static const wend_format json_object = {"json", DIALECT_PLAIN, NULL, wend_read_json_object,
                                        TAKES_LAYER | TAKES_LEVEL | TAKES_GREY};
static const wend_format csv_edges = {"csv-graph", DIALECT_PLAIN, NULL, wend_read_csv_edges, 0};
static const wend_format csv_grid = {"csv", DIALECT_PLAIN, NULL, wend_read_csv_grid, 0};
static const wend_format png = {"png", DIALECT_PLAIN, NULL, wend_read_png, TAKES_GREY};
static const wend_format text_pgm = {"pgm", DIALECT_PLAIN, NULL, wend_read_text_pgm, TAKES_GREY};
static const wend_format binary_pgm = {"pgm", DIALECT_PLAIN, NULL, wend_read_binary_pgm,
                                       TAKES_GREY};
static const wend_format dimacs = {"dimacs", DIALECT_PLAIN, NULL, wend_read_dimacs, 0};
static const wend_format voxels = {"3dmap", DIALECT_VOLUME, NULL, wend_read_voxels, 0};
static const wend_format tmx = {"tiled", DIALECT_PLAIN, NULL, wend_read_tmx, TAKES_LAYER};
static const wend_format vox = {"vox", DIALECT_VOLUME, NULL, wend_read_vox, 0};
static const wend_format obj = {"obj", DIALECT_VOLUME, NULL, wend_read_obj, 0};
static const wend_format bsp = {"bsp", DIALECT_VOLUME, NULL, wend_read_bsp, 0};
static const wend_format saved = {"wend", DIALECT_PLAIN, NULL, wend_read_saved, 0};

const char *wend_format_name(const char *name) {
    const char *const names[] = {text_grid.name, json_rows.name, moving_ai.name, vox.name,
                                 obj.name,       bsp.name,       csv_edges.name, csv_grid.name,
                                 png.name,       text_pgm.name,  dimacs.name,    voxels.name};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(names[i], name) == 0)
            return names[i];
    const char *object = wend_json_format_name(name);
    return object ? object : saved.name;
}

bool wend_has_cost(const wend_level_options *options, const char *name) {
    for (int32_t i = 0; i < options->cost_count; i++)
        if (options->costs[i].terrain && wend_text_same_name(options->costs[i].terrain, name))
            return true;
    return false;
}

/// Its lines start with single letters, as a table's or a spaced grid's may, so this looks past the
/// comments for one that they would not have.
static wend_status spot_dimacs(wend_text *text, const wend_level_options *options, bool *found) {
    const char *line = NULL;
    wend_status status = wend_text_read(text, &line, options->error);
    while (line && wend_text_after_word(line, "c"))
        status = wend_text_read(text, &line, options->error);
    const char *problem = line ? wend_text_after_word(line, "p") : NULL;
    const char *arc = line && !wend_has_cost(options, "a") ? wend_text_after_word(line, "a") : NULL;
    if (problem)
        *found = wend_text_after_word(problem, "sp") || wend_text_after_word(problem, "aux");
    else
        *found = arc && wend_text_place(&arc, false, &(wend_place){0}) && *arc;
    return status;
}

/// The formats that one line cannot tell from a text grid.
static const wend_format *look_further(wend_text *text, const wend_level_options *options) {
    bool found = false;
    wend_text_rewind(text);
    if (spot_dimacs(text, options, &found) != WEND_OK)
        return NULL;
    if (found)
        return &dimacs;
    wend_text_rewind(text);
    if (wend_spot_obj(text, options, &found) != WEND_OK)
        return NULL;
    if (found)
        return &obj;
    wend_text_rewind(text);
    wend_likeness edges = HARDLY;
    wend_csv_survey grid;
    if (wend_spot_csv_edges(text, options, &edges) != WEND_OK ||
        wend_survey_csv_grid(text, options, &grid) != WEND_OK)
        return NULL;
    return grid.likeness > edges ? &csv_grid : edges != HARDLY ? &csv_edges : &text_grid;
}

/// Refuses a level that was pasted with what stood above it.
static bool is_wrapped(const wend_text *text, const char *line, const wend_level_options *options) {
    const bool fence = strncmp(line, "```", 3) == 0;
    const bool remark = strncmp(line, "//", 2) == 0 || strncmp(line, "/*", 2) == 0;
    return (fence || remark) && !wend_has_cost(options, fence ? "`" : "/") &&
           TEXT_FAIL(text, options->error, "this line is %s, which a level cannot hold; delete it",
                     fence ? "a Markdown fence" : "a comment") != WEND_OK;
}

static const wend_format *choose(wend_text *text, const wend_level_options *options) {
    const char *line = NULL;
    if (wend_text_read(text, &line, options->error) != WEND_OK)
        return NULL;
    if (!line || wend_text_after_word(line, "version")) {
        TEXT_FAIL(text, options->error, "%s",
                  line ? "this is a scenario, not a level" : "the file is empty");
        return NULL;
    }
    if (line[0] == '[' || line[0] == '{')
        return line[0] == '[' ? &json_rows : &json_object;
    if (line[0] == '<' && !wend_has_cost(options, "<"))
        return &tmx;
    if (strncmp(line, "P2", 2) == 0 && strchr(" \t#", line[2]) && !wend_has_cost(options, "P"))
        return &text_pgm;
    if (wend_text_after_word(line, "voxel"))
        return &voxels;
    if (wend_text_after_word(line, "type") || wend_text_after_word(line, "height") ||
        wend_text_after_word(line, "width"))
        return &moving_ai;
    return is_wrapped(text, line, options) ? NULL : look_further(text, options);
}

/// A grid or a table may start with any letters, so those of a magic number count only if the first
/// has no cost, and for a short one, only if a byte that tells follows.
static bool has_magic(const wend_text *text, const char *magic, const wend_level_options *options) {
    const size_t length = strlen(magic);
    const uint8_t *at = text->at;
    if ((size_t)(text->end - at) <= length || memcmp(at, magic, length) != 0 ||
        wend_has_cost(options, (const char[]){magic[0], '\0'}))
        return false;
    if (length > 2)
        return true;
    return magic[0] == 'P' ? at[2] <= ' ' || at[2] == '#' : text->end - at > 6 && at[6] == 0;
}

/// Refuses the files that people may take for an image or a table that can be read.
static bool is_foreign(const wend_text *text, const wend_level_options *options) {
    static const char *const kinds[][2] = {
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"BM", "a BMP image"},
        {"RIFF", "a WebP image or another RIFF file"},
        {"II*", "a TIFF image"},
        {"P1", "a PBM image"},
        {"P4", "a PBM image"},
        {"P3", "a PPM image"},
        {"P6", "a PPM image"},
        {"P7", "a PAM image"},
        {"PK\3\4", "a ZIP archive, or a workbook such as .xlsx or .ods"},
        {"\xD0\xCF\x11\xE0", "an .xls workbook or another Office file"}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (has_magic(text, kinds[i][0], options))
            return TEXT_FAIL(text, options->error,
                             "this is %s, which Wend does not read; save it as %s", kinds[i][1],
                             strstr(kinds[i][1], "image") ? "PNG" : "CSV") != WEND_OK;
    return false;
}

const wend_format *wend_recognise(wend_text *text, const wend_level_options *options) {
    if (wend_text_opens_with(text, WEND_SAVE_MAGIC))
        return &saved;
    if (wend_text_opens_with(text, "VOX "))
        return &vox;
    if (wend_spot_bsp(text))
        return &bsp;
    if (wend_text_opens_with(text, "\x89PNG"))
        return &png;
    if (has_magic(text, "P5", options))
        return &binary_pgm;
    if (is_foreign(text, options))
        return NULL;
    text->keeping = true;
    const wend_format *format = choose(text, options);
    text->keeping = false;
    text->spaces_count = format == &text_grid && wend_has_cost(options, " ");
    wend_text_rewind(text);
    return format;
}
