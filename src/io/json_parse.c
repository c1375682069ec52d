// Jansson 2.14 does not notice when its buffer for a token fails to grow: it drops a byte, and may
// then read another number or run past the buffer. Its allocator is global, so it is not ours to
// replace. Instead it parses ["xx...x", document], where the filler is longer than any token. The
// buffer does all its growing in the middle of that, and errno tells whether it could.
#include "io/json_parse.h"

#include <errno.h>
#include <string.h>

enum { FLAGS = JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES };

enum { OPENING, FILLER, BETWEEN, DOCUMENT, CLOSING, PART_COUNT };

typedef struct feed {
    struct feed_part {
        const char *at;
        size_t left;
    } parts[PART_COUNT];
    int next;
} feed;

/// No token is longer, with the byte that ends it.
static size_t longest_token(const char *at) {
    size_t longest = 0;
    while (*at) {
        const char *start = at;
        if (*at == '"')
            for (at += 1 + strcspn(at + 1, "\"\\"); *at == '\\';)
                at += at[1] ? 2 + strcspn(at + 2, "\"\\") : 1;
        else
            at += strcspn(at, "\",");
        at += *at == ',' || (*at && *start == '"');
        longest = (size_t)(at - start) > longest ? (size_t)(at - start) : longest;
    }
    return longest + 1;
}

static size_t give(void *buffer, size_t room, void *context) {
    feed *from = context;
    while (from->next < PART_COUNT && from->parts[from->next].left == 0)
        from->next++;
    if (from->next == PART_COUNT || (from->next <= BETWEEN && errno == ENOMEM))
        return 0;
    struct feed_part *part = &from->parts[from->next];
    const size_t size = part->left < room ? part->left : room;
    if (part->at)
        memcpy(buffer, part->at, size);
    else
        memset(buffer, 'x', size);
    part->at = part->at ? part->at + size : NULL;
    part->left -= size;
    return size;
}

wend_status wend_json_parse(const wend_buffer *source, json_t **root, json_error_t *fault) {
    // The buffer doubles at each power of two, so the filler ends just past one.
    size_t filler = 16;
    for (const size_t longest = longest_token(source->bytes); 2 * filler < longest + 8;)
        filler *= 2;
    feed from = {
        .parts = {
            {"[\"", 2}, {NULL, filler + 4}, {"\",", 2}, {source->bytes, source->size}, {"]", 1}}};
    errno = 0;
    json_t *pair = json_load_callback(give, &from, FLAGS, fault);
    const bool starved = !pair && errno == ENOMEM;
    json_t *document = json_array_size(pair) == 2 ? json_array_get(pair, 1) : NULL;
    *root = json_is_object(document) || json_is_array(document) ? json_incref(document) : NULL;
    json_decref(pair);
    // Only the document alone gives the right account of what is wrong with it.
    if (!*root && !starved)
        *root = json_loads(source->bytes, FLAGS, fault);
    return *root ? WEND_OK : starved || errno == ENOMEM ? WEND_ERROR_MEMORY : WEND_ERROR_FORMAT;
}
