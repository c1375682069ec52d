// Names the files that people may take for a level, but that Wend does not read.
#ifndef WEND_IO_FOREIGN_H
#define WEND_IO_FOREIGN_H

#include "io/level.h"

// Each returns WEND_OK unless it recognises such a file.

/// By its first bytes, before any line is read.
wend_status wend_refuse_foreign_bytes(wend_text *text, const wend_level_options *options);

/// A level that was pasted together with a comment, a Markdown fence or code before it. It reads
/// the first `lines`, so `text` must keep them.
wend_status wend_refuse_wrapping(wend_text *text, const wend_level_options *options, int32_t lines);

#endif
