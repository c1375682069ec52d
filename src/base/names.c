// The static names of the version, statuses and directions.
#include "wend/base.h"

const char *wend_version(void) {
    return WEND_VERSION;
}

const char *wend_status_name(wend_status status) {
    static const struct {
        wend_status status;
        char name[20];
    } names[] = {
        {WEND_OK, "ok"},
        {WEND_FOUND, "found"},
        {WEND_UNREACHABLE, "unreachable"},
        {WEND_BLOCKED_START, "blocked_start"},
        {WEND_BLOCKED_GOAL, "blocked_goal"},
        {WEND_GAVE_UP, "gave_up"},
        {WEND_PARTIAL, "partial"},
        {WEND_RUNNING, "running"},
        {WEND_STALE, "stale"},
        {WEND_ERROR_ARGUMENT, "error_argument"},
        {WEND_ERROR_OFF_MAP, "error_off_map"},
        {WEND_ERROR_MEMORY, "error_memory"},
        {WEND_ERROR_LIMIT, "error_limit"},
        {WEND_ERROR_STATE, "error_state"},
        {WEND_ERROR_FILE, "error_file"},
        {WEND_ERROR_FORMAT, "error_format"},
        {WEND_ERROR_UNSUPPORTED, "error_unsupported"},
        {WEND_ERROR_NOT_FOUND, "error_not_found"},
        {WEND_ERROR_BLOCKED, "error_blocked"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].status == status)
            return names[i].name;
    return "unknown";
}

const char *wend_direction_name(wend_direction direction) {
    static const char names[8][10] = {"north", "northeast", "east", "southeast",
                                      "south", "southwest", "west", "northwest"};
    return direction < 8 ? names[direction] : "none";
}
