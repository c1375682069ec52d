// --picture and --export: what each command shows, and its heading.
#include "picture.h"

#include "explain.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

/// A staggered map's grid reaches past the editor's cells, which are all that is worth showing.
static void view_editors_cells(const cli_session *session, wend_picture *picture) {
    wend_tiling stagger;
    const wend_box box = wend_level_cells(session->level, &stagger);
    if (stagger == WEND_SQUARES)
        return;
    const wend_place ends[2] = {{box.min.x - 1, box.min.y - 1, 0},
                                {box.max.x + 1, box.max.y + 1, 0}};
    picture->view_min =
        wend_map_to_world(session->map, wend_level_from_cell(session->level, ends[0]));
    picture->view_max =
        wend_map_to_world(session->map, wend_level_from_cell(session->level, ends[1]));
}

bool save_picture(const cli_session *session, wend_picture *picture, wend_error *error) {
    const cli_arguments *arguments = session->arguments;
    const char *level = display_name(arguments->files[0]);
    const char *slash = strrchr(level, '/');
    picture->title = slash ? slash + 1 : level;
    picture->details |= WEND_SHOW_NAMES | (arguments->explain ? WEND_SHOW_NUMBERS : 0);
    picture->straight_lines = arguments->explain;
    view_editors_cells(session, picture);
    return (!arguments->picture ||
            wend_picture_save(session->map, picture, arguments->picture, error) == WEND_OK) &&
           (!arguments->export_file ||
            wend_picture_export(session->map, picture, arguments->export_file, error) == WEND_OK);
}

static wend_picture_pin pin_at(const cli_session *session, wend_place place, wend_role role) {
    return (wend_picture_pin){
        .place = place, .role = role, .name = wend_graph_node_name(session->map, place)};
}

/// Pins the start if there is one, and then the goals, from the one at `first` on.
static bool save_with_ends(const cli_session *session, const cli_query *question,
                           wend_picture picture, int32_t first, wend_error *error) {
    wend_picture_pin pins[MAX_GOALS + 1];
    picture.pins = pins;
    if (picture.path || question->goal_count == 0)
        pins[picture.pin_count++] = pin_at(session, question->start, WEND_ROLE_START);
    for (int32_t i = 0; i < question->goal_count; i++)
        pins[picture.pin_count++] =
            pin_at(session, question->goals[(first + i) % question->goal_count], WEND_ROLE_GOAL);
    return save_picture(session, &picture, error);
}

bool picture_path(const cli_session *session, const cli_query *question, const wend_path *path,
                  wend_error *error) {
    if (!wants_picture(session))
        return true;
    char caption[sizeof error->message + 32];
    wend_error why;
    if (path->status == WEND_FOUND) {
        const cli_label from = place_label(session, question->start);
        const cli_label to = place_label(session, path->points[path->count - 1]);
        snprintf(caption, sizeof caption,
                 "%s to %s costs %s%.7g (method: %s, nodes expanded: %lld)", from.text, to.text,
                 path->approximate ? "about " : "", path->cost, method_name(path->method),
                 (long long)path->expanded);
    } else {
        explain_outcome(session, question, path->status, &why);
        snprintf(caption, sizeof caption, "%s: %s", wend_status_name(path->status), why.message);
    }
    // Regions show why there is no path.
    const wend_picture picture = {.caption = caption,
                                  .path = path,
                                  .search = session->arguments->explain ? session->search : NULL,
                                  .details =
                                      path->status == WEND_UNREACHABLE ? WEND_SHOW_REGIONS : 0};
    return save_with_ends(session, question, picture, path->count ? path->goal_index : 0, error);
}

bool picture_field(const cli_session *session, const cli_query *question, const wend_field *field,
                   wend_status status, wend_error *error) {
    if (!wants_picture(session) || status < 0)
        return true;
    char caption[sizeof error->message + 32];
    const int32_t count = wend_field_places(field, NULL, NULL, 0);
    const cli_label from = place_label(session, question->start);
    wend_error why;
    if (status != WEND_OK) {
        explain_outcome(session, question, status, &why);
        snprintf(caption, sizeof caption, "%s: %s", wend_status_name(status), why.message);
    } else if (question->goal_count) {
        snprintf(caption, sizeof caption, "%d place%s with a way to a goal", count,
                 count == 1 ? "" : "s");
    } else {
        snprintf(caption, sizeof caption, "%d place%s within a cost of %.7g from %s", count,
                 count == 1 ? "" : "s", session->arguments->budget, from.text);
    }
    return save_with_ends(session, question, (wend_picture){.caption = caption, .field = field}, 0,
                          error);
}

bool picture_level(const cli_session *session, wend_error *error) {
    enum { MOST_PLACES = 100 };
    if (!wants_picture(session))
        return true;
    const wend_mover *mover = wend_map_default_mover(session->map);
    const int32_t regions = wend_mover_region_count(mover);
    char caption[96];
    const bool is_mesh = session->type == WEND_MAP_NAVMESH;
    const int64_t open =
        is_mesh ? wend_navmesh_each_polygon(mover, NULL, NULL) : wend_mover_open_count(mover);
    snprintf(caption, sizeof caption, "%s: %lld, regions: %d", is_mesh ? "polygons" : "open places",
             (long long)open, regions);
    wend_picture_pin pins[MOST_PLACES] = {0};
    wend_picture picture = {
        .caption = caption, .pins = pins, .details = regions > 1 ? WEND_SHOW_REGIONS : 0};
    for (int32_t i = 0; i < MOST_PLACES && wend_level_place_name(session->level, i); i++) {
        wend_picture_pin *pin = &pins[picture.pin_count];
        pin->name = wend_level_place_name(session->level, i);
        pin->role = WEND_ROLE_HIGHLIGHT;
        picture.pin_count +=
            wend_level_place(session->level, pin->name, &pin->place, NULL) == WEND_OK;
    }
    return save_picture(session, &picture, error);
}
