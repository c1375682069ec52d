// The line reader, as the other readers see it.
#ifndef WEND_IO_BASE_TEXT_H
#define WEND_IO_BASE_TEXT_H

#include "io/base/common.h"

#include <iconv.h>
#include <stdio.h>

/// The most bytes in one line, or in a JSON or XML file.
enum { TEXT_MAX_BYTES = 1 << 28 };

struct wend_text {
    const char *name;
    FILE *file;              ///< NULL when reading from memory.
    bool streamed;           ///< Reading ahead could block.
    const uint8_t *at, *end; ///< The bytes that have been read but not yet decoded.
    const char *encoding;    ///< The caller's choice, or NULL. A byte-order mark overrides it.
    bool started;            ///< The encoding has been settled.
    bool converts;           ///< `converter` is open. Otherwise the bytes are UTF-8 already.
    iconv_t converter;
    const char *next, *stop; ///< The UTF-8 that is not yet part of a line.
    bool after_return;       ///< A line feed that comes next belongs to the last line.
    bool keeping;            ///< Lines are kept, so that they can be read again.
    bool spaces_count;       ///< A line of nothing but spaces is not skipped.
    bool finished;
    /// Memory ran out, perhaps during format detection, which ignores errors. The detected format
    /// cannot then be trusted.
    bool out_of_memory;
    int64_t number;
    wend_buffer raw;  ///< The last line, with its spaces.
    wend_buffer line; ///< The same, without those at its ends.
    wend_buffer kept; ///< Lines from the first on, each ending in a zero byte.
    size_t next_kept;
    uint8_t block[16384];
    char converted[4096];
};

/// `bytes` and `name` must outlive the reader, which is freed with wend_text_close().
wend_text *wend_text_from_memory(const void *bytes, size_t size, const char *name,
                                 wend_error *error);

/// Before any line is read: whether the bytes start with `magic`, or are cut off within it.
bool wend_text_opens_with(wend_text *text, const char *magic);

/// Before any line is read: whether the first bytes have a line end, and no zero or other control
/// code. A title may start with the letters of a magic number.
bool wend_text_seems_plain(wend_text *text);

/// Goes back to the first line, which `keeping` must have been set for.
void wend_text_rewind(wend_text *text);

/// Joins the lines again, each on the line where it was, so that a parser's line numbers hold.
wend_status wend_text_read_all(wend_text *text, wend_buffer *all, wend_error *error);

/// Fails with WEND_ERROR_FORMAT at the last line that was read.
#define TEXT_FAIL(text, error, ...)                                                                \
    wend_io_blame(error, wend_io_fail(error, WEND_ERROR_FORMAT, __VA_ARGS__), (text)->name,        \
                  (text)->number)

/// How many bytes of blank space start `at`: one space, tab, no-break space or the like, or none.
size_t wend_text_blank_length(const char *at);

const char *wend_text_skip_blanks(const char *at);

/// The length of the first `size` bytes at `at` without the blanks at their end.
size_t wend_text_trimmed_size(const char *at, size_t size);

/// Changes only ASCII letters, whatever the locale.
int wend_text_lower_case(char letter);

/// Whether two names are the same but for the case of ASCII letters.
bool wend_text_same_name(const char *a, const char *b);

/// The index of `word` among `choices`, which have '|' between them, whatever its case; or -1.
int32_t wend_text_choice(const char *word, const char *choices);

/// Copies as much of a name as fits, without ASCII's capitals, blanks and punctuation. So
/// "is_solid" and "IsSolid" give one key.
void wend_text_key(const char *name, char *key, size_t size);

/// How many bytes the letter at `at` has. A byte that is not UTF-8 is a letter by itself.
size_t wend_text_letter_length(const char *at);

/// Refuses a name that is not valid UTF-8.
wend_status wend_text_check_name(const char *name, wend_error *error);

/// If `line` starts with the lower-case word `word`, in either case, returns what follows it and
/// any blanks. Else returns NULL.
const char *wend_text_after_word(const char *line, const char *word);

/// Reads one decimal number, whatever the locale, and moves `*at` past it and any blanks.
bool wend_text_number(const char **at, double *value);

/// The same, for a whole number that fits.
bool wend_text_integer(const char **at, int32_t *value);

/// The same, for two whole numbers, or three.
bool wend_text_place(const char **at, bool with_z, wend_place *place);

/// Decodes base64 with any white space in it, and returns whether it was valid. `bytes` has room
/// for as many as `at` has letters, and may be `at` itself.
bool wend_base64_decode(const char *at, uint8_t *bytes, size_t *size);

#endif
