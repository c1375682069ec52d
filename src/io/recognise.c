// Detects a level's format from its first lines. A file that matches no other format is a text
// grid.
#include "io/level.h"

#include "io/csv/layout.h"
#include "io/foreign.h"

#include <string.h>

enum { WRAPPING_LINES = 8 };

static wend_status refuse_scenario(wend_text *text, wend_level *level,
                                   const wend_level_options *options) {
    const char *line = NULL;
    (void)level;
    wend_text_read(text, &line, options->error);
    return TEXT_FAIL(text, options->error, "this is a scenario, not a level");
}

static const wend_format scenario = {"scenario", DIALECT_PLAIN, NULL, refuse_scenario, UINT32_MAX};
static const wend_format text_grid = {"text", DIALECT_PLAIN, wend_read_text_grid, NULL, 0};
static const wend_format json_rows = {"json", DIALECT_PLAIN, wend_read_json_rows, NULL, 0};
static const wend_format moving_ai = {"movingai", DIALECT_MOVING_AI, wend_read_moving_ai, NULL, 0};
static const wend_format json_keyed = {"json", DIALECT_PLAIN, NULL, wend_read_json_object,
                                       TAKES_LAYER | TAKES_LEVEL | TAKES_GREY | TAKES_SCALE};
static const wend_format csv_edges = {"csv-graph", DIALECT_PLAIN, NULL, wend_read_csv_edges, 0};
static const wend_format csv_grid = {"csv", DIALECT_PLAIN, NULL, wend_read_csv_grid, 0};
static const wend_format png = {"png", DIALECT_PLAIN, NULL, wend_read_png, TAKES_GREY};
static const wend_format text_pgm = {"pgm", DIALECT_PLAIN, NULL, wend_read_text_pgm, TAKES_GREY};
static const wend_format binary_pgm = {"pgm", DIALECT_PLAIN, NULL, wend_read_binary_pgm,
                                       TAKES_GREY};
static const wend_format dimacs = {"dimacs", DIALECT_PLAIN, NULL, wend_read_dimacs, 0};
static const wend_format voxels = {"3dmap", DIALECT_VOLUME, NULL, wend_read_voxels, 0};
static const wend_format tmx = {"tiled", DIALECT_PLAIN, NULL, wend_read_tmx, TAKES_LAYER};
static const wend_format vox = {"vox", DIALECT_VOLUME, NULL, wend_read_vox, TAKES_SCALE};
static const wend_format obj = {"obj", DIALECT_VOLUME, NULL, wend_read_obj, TAKES_SCALE};
static const wend_format bsp = {"bsp", DIALECT_VOLUME, NULL, wend_read_bsp, TAKES_SCALE};
static const wend_format glb = {"gltf", DIALECT_PLAIN, NULL, wend_read_glb,
                                TAKES_LEVEL | TAKES_SCALE};
static const wend_format mesh = {"mesh", DIALECT_PLAIN, NULL, wend_read_mesh, 0};
static const wend_format saved = {"wend", DIALECT_PLAIN, NULL, wend_read_saved, 0};

const char *wend_format_name(const char *name) {
    const char *const names[] = {text_grid.name, json_rows.name, moving_ai.name, vox.name,
                                 obj.name,       bsp.name,       csv_edges.name, csv_grid.name,
                                 png.name,       text_pgm.name,  dimacs.name,    voxels.name,
                                 mesh.name};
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

/// DIMACS lines start with single letters, as the rows of a table or a spaced grid may. So this
/// skips the comments and looks for a problem line or an arc.
static wend_status detect_dimacs(wend_text *text, const wend_level_options *options, bool *found) {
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

static wend_status detect_tables(wend_text *text, const wend_level_options *options,
                                 wend_confidence *edges, wend_csv_layout *grid) {
    wend_text_rewind(text);
    const wend_status status = wend_detect_csv_edges(text, options, edges);
    return status == WEND_OK ? wend_csv_find_layout(text, options, grid) : status;
}

/// The formats that one line cannot tell from a text grid.
static const wend_format *look_further(wend_text *text, const wend_level_options *options) {
    bool found = false;
    wend_text_rewind(text);
    if (detect_dimacs(text, options, &found) != WEND_OK)
        return NULL;
    if (found)
        return &dimacs;
    wend_text_rewind(text);
    if (wend_detect_obj(text, options, &found) != WEND_OK)
        return NULL;
    if (found)
        return &obj;
    wend_confidence edges = UNLIKELY;
    wend_csv_layout grid;
    if (detect_tables(text, options, &edges, &grid) != WEND_OK)
        return NULL;
    // Below its first line, a table's titles and names may hold anything.
    const bool table = edges != UNLIKELY || grid.confidence == CERTAIN;
    if (wend_refuse_wrapping(text, options, table ? 1 : WRAPPING_LINES) != WEND_OK)
        return NULL;
    return grid.confidence > edges ? &csv_grid : edges != UNLIKELY ? &csv_edges : &text_grid;
}

int32_t wend_netpbm_kind(const char *at, size_t size, const wend_level_options *options) {
    if (size < 2 || at[0] != 'P' || at[1] < '1' || at[1] > '7' || wend_has_cost(options, "P"))
        return 0;
    size_t next = 2;
    while (next < size && (at[next] == ' ' || at[next] == '\t'))
        next++;
    const bool header = next == size || strchr("#\r\n", at[next]) ||
                        (next > 2 && at[next] >= '0' && at[next] <= '9');
    return header ? at[1] - '0' : 0;
}

static bool is_numbers(const char *at) {
    while (wend_text_number(&at, &(double){0}))
        continue;
    return !*at;
}

/// The format that a first line announces, or NULL. Sets `sure` unless a table's title could
/// start in the same way.
static const wend_format *announced(const wend_text *text, const wend_level_options *options,
                                    bool *sure) {
    const char *line = text->line.bytes;
    const char *version = wend_text_after_word(line, "version");
    const char *voxel = wend_text_after_word(line, "voxel");
    const char *polygons = wend_text_after_word(line, "mesh");
    *sure = true;
    if (polygons && is_numbers(polygons))
        return &mesh;
    if (line[0] == '{')
        return &json_keyed;
    if (line[0] == '<' && !wend_has_cost(options, "<"))
        return &tmx;
    if (wend_netpbm_kind(line, text->line.size, options) == 2)
        return &text_pgm;
    if (line[0] == '[') {
        const int next = wend_text_lower_case(line[1]);
        *sure = next < 'a' || next > 'z';
        return &json_rows;
    }
    if (version || voxel) {
        *sure = is_numbers(voxel ? voxel : version);
        return voxel ? &voxels : &scenario;
    }
    *sure = false;
    if (polygons)
        return &mesh;
    return wend_text_after_word(line, "type") || wend_text_after_word(line, "height") ||
                   wend_text_after_word(line, "width")
               ? &moving_ai
               : NULL;
}

static const wend_format *choose(wend_text *text, const wend_level_options *options) {
    const char *line = NULL;
    bool sure = false;
    if (wend_text_read(text, &line, options->error) != WEND_OK)
        return NULL;
    if (!line) {
        TEXT_FAIL(text, options->error, "the file is empty");
        return NULL;
    }
    const wend_format *format = announced(text, options, &sure);
    if (!format)
        return look_further(text, options);
    if (sure)
        return format;
    wend_confidence edges = UNLIKELY;
    wend_csv_layout grid;
    if (detect_tables(text, options, &edges, &grid) != WEND_OK)
        return NULL;
    return edges == CERTAIN                                ? &csv_edges
           : grid.confidence == CERTAIN && grid.last_title ? &csv_grid
                                                           : format;
}

const wend_format *wend_recognise(wend_text *text, const wend_level_options *options) {
    const bool plain = wend_text_seems_plain(text);
    if (wend_text_opens_with(text, WEND_SAVE_MAGIC))
        return &saved;
    if (!plain && wend_text_opens_with(text, "VOX "))
        return &vox;
    if (!plain && wend_text_opens_with(text, "glTF"))
        return &glb;
    if (!plain && wend_detect_bsp(text))
        return &bsp;
    if (wend_text_opens_with(text, "\x89PNG"))
        return &png;
    if (wend_netpbm_kind((const char *)text->at, (size_t)(text->end - text->at), options) == 5)
        return &binary_pgm;
    if (wend_refuse_foreign_bytes(text, options) != WEND_OK)
        return NULL;
    text->keeping = true;
    const wend_format *format = choose(text, options);
    text->keeping = false;
    text->spaces_count = format == &text_grid && wend_has_cost(options, " ");
    wend_text_rewind(text);
    return format;
}
