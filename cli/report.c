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

void print_json_place(const cli_session *session, wend_place place) {
    if (session->type == WEND_MAP_GRAPH) {
        print_json_string(wend_graph_node_name(session->map, place));
    } else {
        cli_label label = place_label(session, place);
        printf("[%s]", label.text);
    }
}

void print_json_kind(const cli_session *session, wend_kind kind) {
    const char *name = wend_level_kind_name(session->level, kind);
    if (name[strspn(name, "0123456789")])
        print_json_string(name);
    else
        fputs(name, stdout);
}

void explain_no_path(const cli_session *session, const wend_path *path, wend_place start,
                     wend_place goal, wend_error *why) {
    cli_label from = place_label(session, start);
    cli_label to = place_label(session, goal);
    if (path->status == WEND_UNREACHABLE) {
        fail(why, "the goal %s is cut off from the start %s", to.text, from.text);
        return;
    }
    bool at_start = path->status == WEND_BLOCKED_START;
    const char *end = at_start ? "start" : "goal";
    const char *label = at_start ? from.text : to.text;
    wend_terrain terrain = wend_map_terrain(session->map, at_start ? start : goal);
    const char *name = wend_level_terrain_name(session->level, terrain);
    if (wend_mover_terrain_cost(wend_map_default_mover(session->map), terrain) == WEND_IMPASSABLE)
        fail(why, "the %s %s is on '%s', which is a wall%s", end, label, name,
             strcmp(name, "0") ? ""
                               : "; if 0 means floor in this level, use --cost 0=1 --cost 1=wall");
    else if (session->type == WEND_MAP_VOLUME)
        fail(why, "the %s %s has no ground under it, or too little room over it", end, label);
    else
        fail(why, "the %s %s is under a solid object, or within its margin", end, label);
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
static void print_cells(const wend_path *path, bool with_z) {
    enum { BATCH = 128, CELL_BYTES = 38 };
    char text[BATCH * CELL_BYTES];
    for (int32_t first = 0; first < path->count; first += BATCH) {
        char *at = text + sizeof text;
        for (int32_t i = first + BATCH < path->count ? first + BATCH : path->count; i-- > first;) {
            *--at = ']';
            if (with_z) {
                at = write_backward(at, path->points[i].z);
                *--at = ',';
            }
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

static void print_nodes(const cli_session *session, const wend_path *path) {
    for (int32_t i = 0; i < path->count; i++) {
        fputs(i ? "," : "", stdout);
        print_json_place(session, path->points[i]);
    }
}

/// Lists the steps that the places alone do not explain, if there are any.
static void print_special_steps(const cli_session *session, const wend_path *path) {
    bool any = false;
    for (int32_t i = 0; i < path->count - 1; i++) {
        const wend_step *step = &path->steps[i];
        if (!step->is_link && !step->kind && !step->wraps)
            continue;
        printf("%s{\"index\":%d%s%s%s", any ? "," : ",\"steps\":[", i,
               step->is_link ? ",\"link\":true" : "", step->wraps ? ",\"wraps\":true" : "",
               step->kind ? ",\"kind\":" : "");
        if (step->kind)
            print_json_kind(session, step->kind);
        putchar('}');
        any = true;
    }
    fputs(any ? "]" : "", stdout);
}

void print_json_result(const cli_session *session, const wend_path *path, wend_place start,
                       wend_place goal) {
    printf("{\"status\":\"%s\",", wend_status_name(path->status));
    if (path->status == WEND_FOUND) {
        printf("\"cost\":%.*f,\"path\":[", path->cost > 0 && path->cost < 1 ? 9 : 6, path->cost);
        if (session->type == WEND_MAP_GRAPH)
            print_nodes(session, path);
        else
            print_cells(path, session->type == WEND_MAP_VOLUME);
        putchar(']');
        print_special_steps(session, path);
    } else {
        wend_error why;
        explain_no_path(session, path, start, goal, &why);
        fputs("\"message\":", stdout);
        print_json_string(why.message);
    }
    printf(",\"expanded\":%lld}\n", (long long)path->expanded);
}
