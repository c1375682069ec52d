// What wend info says of a navigation mesh in place of its cells.
#include "info_navmesh.h"

static void add_area(void *context, const wend_navmesh_polygon *polygon) {
    const wend_vec first = polygon->points[0];
    for (int32_t i = 1; i + 1 < polygon->count; i++) {
        const wend_vec p = polygon->points[i];
        const wend_vec q = polygon->points[i + 1];
        const wend_vec a = {p.x - first.x, p.y - first.y, p.z - first.z};
        const wend_vec b = {q.x - first.x, q.y - first.y, q.z - first.z};
        // One of the two terms is 0, whichever axis is up.
        *(double *)context += fabs(a.x * b.y - a.y * b.x + a.x * b.z - a.z * b.x) / 2;
    }
}

void print_navmesh_size(const cli_session *session) {
    const wend_box box = wend_map_bounds(session->map);
    const wend_vec a = wend_ground_position(session->map, box.min);
    const wend_vec b = wend_ground_position(session->map, box.max);
    const cli_label min = place_label(session, box.min);
    const cli_label max = place_label(session, box.max);
    double area = 0;
    const int32_t polygons =
        wend_navmesh_each_polygon(wend_map_default_mover(session->map), add_area, &area);
    printf(session->arguments->json
               ? "{\"kind\":\"navmesh\",\"size\":[%.10g,%.10g],\"bounds\":[%s,%s],\"radius\":%.10g,"
                 "\"polygons\":%d,\"open\":%.8g"
               : "kind     navmesh\nsize     %.10g x %.10g\nbounds   %s to %s\nradius   %.10g\n"
                 "polygons %d\nopen     %.8g square units\n",
           fabs(b.x - a.x), fabs(b.y - a.y), min.text, max.text, session->rules.radius, polygons,
           area);
}
