// Errors and results, as JSON and as sentences.
#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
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
        print_json_string(message);
        puts("}");
    }
    return EXIT_BAD_INPUT;
}

/// The length of the UTF-8 letter at `at`, or 0 if the bytes are not one.
static size_t letter_length(const unsigned char *at) {
    static const uint32_t least[5] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 1U + (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
    if (length == 1)
        return *at < 0x80;
    uint32_t code = *at & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11 ? length : 0;
}

void print_json_string(const char *text) {
    putchar('"');
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = letter_length(at);
        if (length == 0)
            fputs("\\ufffd", stdout);
        else if (*at < ' ')
            printf("\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else
            fwrite(at, 1, length, stdout);
        at += length ? length : 1;
    }
    putchar('"');
}

const char *method_name(wend_method method) {
    if (method == WEND_METHOD_AUTO)
        return "none";
    return method == WEND_METHOD_JUMP ? "jump" : "astar";
}

void explain_no_path(const cli_session *session, const wend_path *path, wend_place start,
                     wend_place goal, wend_error *why) {
    if (path->status == WEND_UNREACHABLE) {
        fail(why, "the goal %d,%d is cut off from the start %d,%d", goal.x, goal.y, start.x,
             start.y);
        return;
    }
    bool at_start = path->status == WEND_BLOCKED_START;
    wend_place place = at_start ? start : goal;
    const char *name =
        wend_level_terrain_name(session->level, wend_map_terrain(session->map, place));
    fail(why, "the %s %d,%d is on '%s', which is a wall%s", at_start ? "start" : "goal", place.x,
         place.y, name,
         strcmp(name, "0") ? "" : "; if 0 means floor in this level, use --cost 0=1 --cost 1=wall");
}

/// Writes `value` so that it ends before `end`, and returns where it starts.
static char *write_backward(char *end, int32_t value) {
    uint32_t digits = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    do {
        *--end = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits);
    if (value < 0)
        *--end = '-';
    return end;
}

/// By hand, since printf would take several times as long as finding the path did.
static void print_cells(const wend_path *path) {
    enum { BATCH = 128, CELL_BYTES = 26 };
    char text[BATCH * CELL_BYTES];
    for (int32_t first = 0; first < path->count; first += BATCH) {
        char *at = text + sizeof text;
        for (int32_t i = first + BATCH < path->count ? first + BATCH : path->count; i-- > first;) {
            *--at = ']';
            at = write_backward(at, path->points[i].y);
            *--at = ',';
            at = write_backward(at, path->points[i].x);
            *--at = '[';
            if (i > 0)
                *--at = ',';
        }
        fwrite(at, 1, (size_t)(text + sizeof text - at), stdout);
    }
}

void print_json_result(const cli_session *session, const wend_path *path, wend_place start,
                       wend_place goal) {
    printf("{\"status\":\"%s\",", wend_status_name(path->status));
    if (path->status == WEND_FOUND) {
        printf("\"cost\":%.*f,\"path\":[", path->cost > 0 && path->cost < 1 ? 9 : 6, path->cost);
        print_cells(path);
        putchar(']');
    } else {
        wend_error why;
        explain_no_path(session, path, start, goal, &why);
        fputs("\"message\":", stdout);
        print_json_string(why.message);
    }
    printf(",\"expanded\":%lld}\n", (long long)path->expanded);
}
