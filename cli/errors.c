// Reports failures to people on standard error, and to programs as JSON.
#include "errors.h"

#include <stdarg.h>
#include <string.h>

bool fail(wend_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

cli_exit report_error(bool json, const char *format, ...) {
    char message[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fprintf(stderr, "wend: %s\n", message);
    if (json) {
        fputs("{\"status\":\"error\",\"message\":", stdout);
        print_json_string(stdout, message);
        puts("}");
    }
    return EXIT_BAD_INPUT;
}

void print_json_string(FILE *out, const char *text) {
    putc('"', out);
    for (const char *at = text; *at;) {
        uint32_t code = 0;
        const size_t length = wend_utf8_decode(at, &code);
        if (length == 0)
            fputs("\\ufffd", out);
        else if (code < ' ')
            fprintf(out, "\\u%04x", code);
        else if (*at == '"' || *at == '\\')
            fprintf(out, "\\%c", *at);
        else
            fwrite(at, 1, length, out);
        at += length ? length : 1;
    }
    putc('"', out);
}

const char *display_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}
