// Fuzzes the readers of levels. --formats=A,B names those that it keeps to, as wend_recognise()
// calls them; without it, any will do.
#include "io/level.h"
#include "support/fuzzer.h"
#include "support/input.h"
#include "support/probe.h"

#include <stdlib.h>
#include <zlib.h>

static const char *formats;

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    static const char flag[] = "--formats=";
    for (int i = 1; i < *argc; i++)
        if (strncmp((*argv)[i], flag, strlen(flag)) == 0)
            formats = (*argv)[i] + strlen(flag);
    return 0;
}

/// Left alone, mutations would turn every target into one for text grids.
static bool strays(span file, const wend_level_options *options) {
    wend_text *text = wend_text_from_memory(file.bytes, file.size, "level", options->error);
    const wend_format *format = wend_recognise(text, options);
    wend_text_close(text);
    return formats && format && !strstr(formats, format->name);
}

/// Gives each of a PNG's chunks the right checksum.
static void mend_png(uint8_t *bytes, size_t size) {
    if (size < 8 || memcmp(bytes, "\x89PNG", 4) != 0)
        return;
    for (size_t at = 8; size - at >= 12;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | bytes[at + i];
        if (length > size - at - 12)
            return;
        const uLong sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        at += length + 8;
        for (int shift = 24; shift >= 0; shift -= 8)
            bytes[at++] = (uint8_t)(sum >> shift);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    size = mutate_input(bytes, size, room, &(rng){.state = seed});
    mend_png(bytes, size);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const span input = {bytes, size};
    wend_error error = {0};
    const wend_level_options options = options_for(&input, &error);
    const span file = first_file(input);
    uint8_t *copy = exact_copy(file);
    if (!strays((span){copy, file.size}, &options)) {
        error = (wend_error){0};
        probe_level(copy, file.size, &options, false);
    }
    free(copy);
    return 0;
}
