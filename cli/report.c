// Prints places, paths and fields as JSON.
#include "report.h"

#include "explain.h"

#include <stdlib.h>
#include <string.h>

const char *index_name(wend_index_type type) {
    static const char *const names[] = {"none", "labels", "landmarks"};
    return names[type];
}

const char *method_name(wend_method method) {
    static const char *const names[] = {"none", "astar", "jump", "labels", "landmarks", "polyanya"};
    return names[method];
}

void print_json_place(const cli_session *session, wend_place place) {
    const char *name = wend_graph_node_name(session->map, place);
    if (name) {
        print_json_string(session->out, name);
    } else {
        cli_label label = place_label(session, place);
        fprintf(session->out, "[%s]", label.text);
    }
}

void print_json_kind(const cli_session *session, wend_kind kind) {
    const char *name = wend_level_kind_name(session->level, kind);
    if (!name)
        fprintf(session->out, "%d", kind);
    else if (name[strspn(name, "0123456789")])
        print_json_string(session->out, name);
    else
        fputs(name, session->out);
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
static void print_cells(const cli_session *session, const wend_path *path) {
    enum { BATCH = 128, CELL_BYTES = 38 };
    char text[BATCH * CELL_BYTES];
    for (int32_t first = 0; first < path->count; first += BATCH) {
        char *at = text + sizeof text;
        for (int32_t i = first + BATCH < path->count ? first + BATCH : path->count; i-- > first;) {
            const wend_place cell = wend_level_to_cell(session->level, path->points[i]);
            *--at = ']';
            if (session->type == WEND_MAP_VOLUME) {
                at = write_backward(at, cell.z);
                *--at = ',';
            }
            at = write_backward(at, cell.y);
            *--at = ',';
            at = write_backward(at, cell.x);
            *--at = '[';
            if (i > 0)
                *--at = ',';
        }
        fwrite(at, 1, (size_t)(text + sizeof text - at), session->out);
    }
}

static void print_places(const cli_session *session, const wend_path *path) {
    for (int32_t i = 0; i < path->count; i++) {
        fputs(i ? "," : "", session->out);
        print_json_place(session, path->points[i]);
    }
}

/// Lists the steps that the places alone do not explain, if there are any.
static void print_special_steps(const cli_session *session, const wend_path *path) {
    bool any = false;
    for (int32_t i = 0; i < path->count - 1; i++) {
        const wend_step *step = &path->steps[i];
        if (!step->is_link && !step->kind && !step->wraps && !step->escapes)
            continue;
        fprintf(session->out, "%s{\"index\":%d%s%s%s%s", any ? "," : ",\"steps\":[", i,
                step->is_link ? ",\"link\":true" : "", step->wraps ? ",\"wraps\":true" : "",
                step->escapes ? ",\"escapes\":true" : "", step->kind ? ",\"kind\":" : "");
        if (step->kind)
            print_json_kind(session, step->kind);
        putc('}', session->out);
        any = true;
    }
    fputs(any ? "]" : "", session->out);
}

static void print_cost(FILE *out, double cost) {
    fprintf(out, "%.*f", cost > 0 && cost < 1 ? 9 : 6, cost);
}

static void print_message(const cli_session *session, const cli_query *question,
                          wend_status status) {
    wend_error why;
    explain_outcome(session, question, status, &why);
    fputs("\"message\":", session->out);
    print_json_string(session->out, why.message);
}

void print_json_outcome(const cli_session *session, const cli_query *question, wend_status status) {
    fprintf(session->out, "{\"status\":\"%s\",", wend_status_name(status));
    print_message(session, question, status);
    fputs("}\n", session->out);
}

void print_json_result(const cli_session *session, const cli_query *question,
                       const wend_path *path) {
    FILE *out = session->out;
    fprintf(out, "{\"status\":\"%s\",", wend_status_name(path->status));
    if (path->count > 0) {
        fputs("\"cost\":", out);
        print_cost(out, path->cost);
        fputs(",\"path\":[", out);
        const bool has_cells = session->type != WEND_MAP_GRAPH && session->type != WEND_MAP_NAVMESH;
        (has_cells ? print_cells : print_places)(session, path);
        putc(']', out);
        print_special_steps(session, path);
        fputs(path->approximate ? ",\"approximate\":true" : "", out);
        if (question->goal_count > 1)
            fprintf(out, ",\"goal_index\":%d", path->goal_index);
    } else {
        print_message(session, question, path->status);
    }
    fprintf(out, ",\"expanded\":%lld}\n", (long long)path->expanded);
}

cli_cell *list_field(const wend_field *field, int32_t *count, wend_error *error) {
    *count = wend_field_places(field, NULL, NULL, 0);
    wend_place *places = calloc((size_t)*count + 1, sizeof *places);
    cli_cell *cells = places ? calloc((size_t)*count + 1, sizeof *cells) : NULL;
    if (cells) {
        wend_field_places(field, places, NULL, *count);
        for (int32_t i = 0; i < *count; i++)
            cells[i] = (cli_cell){places[i], wend_field_cost(field, places[i])};
    } else {
        fail(error, "no memory to list %d places", *count);
    }
    free(places);
    return cells;
}

bool print_json_field(const cli_session *session, const cli_query *question,
                      const wend_field *field, wend_status status, wend_error *error) {
    FILE *out = session->out;
    if (status < 0)
        return fail(error, "%s", wend_field_error(field));
    if (status != WEND_OK) {
        print_json_outcome(session, question, status);
        return true;
    }
    int32_t count = 0;
    cli_cell *cells = list_field(field, &count, error);
    if (!cells)
        return false;
    fputs("{\"status\":\"ok\",\"cells\":[", out);
    for (int32_t i = 0; i < count; i++) {
        fputs(i ? ",[" : "[", out);
        if (session->type == WEND_MAP_GRAPH) {
            print_json_place(session, cells[i].place);
        } else {
            cli_label label = place_label(session, cells[i].place);
            fputs(label.text, out);
        }
        putc(',', out);
        print_cost(out, cells[i].cost);
        putc(']', out);
    }
    fputs("]}\n", out);
    free(cells);
    return true;
}
