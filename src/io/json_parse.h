// Jansson's parser, made safe against a lack of memory.
#ifndef WEND_IO_JSON_PARSE_H
#define WEND_IO_JSON_PARSE_H

#include "io/common.h"

#include <jansson.h>

/// Returns WEND_OK with `root` set, WEND_ERROR_FORMAT with `fault` set, or WEND_ERROR_MEMORY.
wend_status wend_json_parse(const wend_buffer *source, json_t **root, json_error_t *fault);

#endif
