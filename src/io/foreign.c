// The marks of other programs' files, and what to do with each.
#include "io/foreign.h"

#include <string.h>

#define AS_PNG "save it as PNG"
#define AS_CSV "save it as CSV"
#define AS_OBJ "export it as OBJ"
#define AS_TEXT "save it as plain UTF-8 text"
#define AS_TMX "open the .tmx or .tmj file"
#define UNPACK "unpack the level first"

typedef struct foreign_kind {
    const char *mark, *what, *remedy;
} foreign_kind;

static const foreign_kind by_bytes[] = {
    {"\xFF\xD8\xFF", "a JPEG image", AS_PNG},
    {"GIF8", "a GIF image", AS_PNG},
    {"RIFF", "a WebP image or another RIFF file", AS_PNG},
    {"II*", "a TIFF image", AS_PNG},
    {"8BPS", "a Photoshop image", AS_PNG},
    {"gimp xcf", "a GIMP image", AS_PNG},
    {"PK\3\4", "a ZIP archive, or a workbook such as .xlsx or .ods", AS_CSV ", or " UNPACK},
    {"\xD0\xCF\x11\xE0", "an .xls workbook or another Office file", AS_CSV},
    {"\x1F\x8B", "a gzip file", UNPACK},
    {"\x28\xB5\x2F\xFD", "a Zstandard file", UNPACK},
    {"7z\xBC\xAF", "a 7-Zip archive", UNPACK},
    {"PACK", "a Quake .pak archive", UNPACK},
    {"glTF", "a glTF model", AS_OBJ},
    {"Kaydara FBX", "an FBX model", AS_OBJ},
    {"BLENDER", "a Blender file", AS_OBJ},
};

static const foreign_kind by_line[] = {
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with 'git lfs pull'"},
    {"{\\rtf", "rich text", AS_TEXT},
    {"return {", "a Lua table, such as Tiled exports", AS_TMX},
    {"(function(name,data)", "Tiled's JavaScript export", AS_TMX},
    {"[gd_scene ", "a Godot scene", "export its map as a Tiled map, CSV or OBJ"},
    {"// Game: ", "the .map source of a Quake level", "compile it to a BSP file"},
    {"; FBX ", "an FBX model", AS_OBJ},
};

/// Those that only a later line gives away.
static const foreign_kind by_any_line[] = {
    {"facet normal ", "an STL model", AS_OBJ},
    {"element vertex ", "a PLY model", AS_OBJ},
    {"newmtl ", "the list of an OBJ file's materials", "open the .obj file"},
};

static const foreign_kind by_key[] = {
    {"asset", "a glTF model", AS_OBJ},
    {"ogmoVersion", "an Ogmo Editor file", "save its grid layer as a list of rows"},
    {"features", "GeoJSON", "list its nodes and edges as a JSON graph"},
    {"extensionsPath", "a Tiled project", AS_TMX},
};

#define END_OF(kinds) ((kinds) + sizeof(kinds) / sizeof *(kinds))

static wend_status refuse(const foreign_kind *kind, wend_error *error) {
    return wend_io_fail(error, WEND_ERROR_FORMAT, "this is %s, which Wend does not read; %s",
                        kind->what, kind->remedy);
}

static wend_status refuse_file(const foreign_kind *kind, const wend_text *text, wend_error *error) {
    return wend_io_blame(error, refuse(kind, error), text->name, 0);
}

/// A grid may start with any letter that has a cost.
static bool starts_with(const char *at, size_t size, const char *mark,
                        const wend_level_options *options) {
    return size >= strlen(mark) && memcmp(at, mark, strlen(mark)) == 0 &&
           !wend_has_cost(options, (const char[]){mark[0], '\0'});
}

wend_status wend_refuse_foreign_bytes(wend_text *text, const wend_level_options *options) {
    const bool binary = !wend_text_seems_plain(text);
    const char *at = (const char *)text->at;
    const size_t size = (size_t)(text->end - text->at);
    wend_error *error = options->error;
    for (const foreign_kind *kind = by_bytes; binary && kind < END_OF(by_bytes); kind++)
        if (starts_with(at, size, kind->mark, options))
            return refuse_file(kind, text, error);
    if (size > 6 && at[6] == 0 && starts_with(at, size, "BM", options))
        return refuse_file(&(foreign_kind){"", "a BMP image", AS_PNG}, text, error);
    if (size >= 4 && (memcmp(at, "\xFF\xFE\0\0", 4) == 0 || memcmp(at, "\0\0\xFE\xFF", 4) == 0))
        return refuse_file(&(foreign_kind){"", "UTF-32 text", AS_TEXT}, text, error);
    const int32_t netpbm = wend_netpbm_kind(at, size, options);
    if (netpbm == 0 || netpbm == 2 || netpbm == 5)
        return WEND_OK;
    const char *what = netpbm == 7 ? "a PAM image" : netpbm % 3 ? "a PBM image" : "a PPM image";
    return refuse_file(&(foreign_kind){"", what, AS_PNG}, text, error);
}

wend_status wend_refuse_foreign_line(const wend_text *text, const wend_level_options *options) {
    for (const foreign_kind *kind = by_line; kind < END_OF(by_line); kind++)
        if (starts_with(text->line.bytes, text->line.size, kind->mark, options))
            return refuse_file(kind, text, options->error);
    return WEND_OK;
}

wend_status wend_refuse_foreign_object(const json_t *root, wend_error *error) {
    for (const foreign_kind *kind = by_key; kind < END_OF(by_key); kind++)
        if (wend_json_has_section(root, kind->mark))
            return refuse(kind, error);
    return WEND_OK;
}

static wend_status refuse_remark(const wend_text *text, const wend_level_options *options) {
    static const char *const marks[][2] = {{"```", "a Markdown fence"},
                                           {"~~~", "a Markdown fence"},
                                           {"//", "a comment"},
                                           {"/*", "a comment"}};
    const char *line = text->line.bytes;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        // Tildes with no word after them are more likely a row of water.
        if (starts_with(line, text->line.size, marks[i][0], options) &&
            (line[0] != '~' || (line[3] >= 'a' && line[3] <= 'z')))
            return TEXT_FAIL(text, options->error,
                             "this line is %s, which a level cannot hold; delete it", marks[i][1]);
    return WEND_OK;
}

/// Where JSON or XML seems to begin in a line, or NULL.
static const char *find_document(const char *line) {
    const char *assigned = strchr(line, '=');
    const char *at = assigned && !strchr("[{<", *line) ? wend_text_skip_blanks(assigned + 1) : line;
    const int next = *at ? *wend_text_skip_blanks(at + 1) : '\0';
    return (*at && strchr("[{", *at) && strchr("[\"", next)) || strncmp(at, "<?xml", 5) == 0 ? at
                                                                                             : NULL;
}

wend_status wend_refuse_wrapping(wend_text *text, const wend_level_options *options,
                                 int32_t lines) {
    const char *line = "";
    wend_status status = WEND_OK;
    wend_text_rewind(text);
    for (int32_t i = 0; i < lines && status == WEND_OK; i++) {
        status = wend_text_read(text, &line, options->error);
        if (!line)
            break;
        for (const foreign_kind *kind = by_any_line; kind < END_OF(by_any_line); kind++)
            if (starts_with(line, text->line.size, kind->mark, options))
                return refuse_file(kind, text, options->error);
        const char *document = find_document(line);
        status = i == 0 ? refuse_remark(text, options) : WEND_OK;
        if (status == WEND_OK && document &&
            !wend_has_cost(options, (const char[]){*document, '\0'}))
            status = TEXT_FAIL(text, options->error,
                               "%s seems to begin in this line; delete all that is before its '%c'",
                               *document == '<' ? "XML" : "JSON", *document);
    }
    return status;
}
