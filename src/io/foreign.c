// Refuses the commonest files that are mistaken for a level, and says what to do with each.
#include "io/foreign.h"

#include <string.h>

static const struct foreign_format {
    const char *magic, *what, *remedy;
    bool is_text;
} formats[] = {
    {"\xFF\xD8\xFF", "a JPEG image", "save it as PNG", false},
    {"GIF8", "a GIF image", "save it as PNG", false},
    {"PK\3\4", "a ZIP archive, or a workbook such as .xlsx", "unpack it, or save it as CSV", false},
    {"\x1F\x8B", "a gzip file", "unpack it", false},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with 'git lfs pull'", true},
};

static wend_status refuse(const wend_text *text, const char *what, const char *remedy,
                          wend_error *error) {
    return TEXT_FAIL(text, error, "this is %s, which Wend does not read; %s", what, remedy);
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
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if ((binary || formats[i].is_text) && starts_with(at, size, formats[i].magic, options))
            return refuse(text, formats[i].what, formats[i].remedy, options->error);
    const int32_t netpbm = wend_netpbm_kind(at, size, options);
    return netpbm == 0 || netpbm == 2 || netpbm == 5
               ? WEND_OK
               : refuse(text, "a PBM, PAM or PPM image", "save it as PNG", options->error);
}

static wend_status refuse_comment(const wend_text *text, const wend_level_options *options) {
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
        const char *document = find_document(line);
        status = i == 0 ? refuse_comment(text, options) : WEND_OK;
        if (status == WEND_OK && document &&
            !wend_has_cost(options, (const char[]){*document, '\0'}))
            status = TEXT_FAIL(text, options->error,
                               "%s seems to begin in this line; delete all that is before its '%c'",
                               *document == '<' ? "XML" : "JSON", *document);
    }
    return status;
}
