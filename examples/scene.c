// A scene of objects in world units: a fence, a fire and a wagon are added and removed in a yard of
// 120 x 50.
#include <stdio.h>
#include <wend/wend.h>

static void cross_yard(const wend_map *yard, wend_search *search, const char *when) {
    wend_place from, to;
    wend_path path;
    if (wend_map_from_world(yard, (wend_vec){5, 25, 0}, &from) == WEND_OK &&
        wend_map_from_world(yard, (wend_vec){115, 25, 0}, &to) == WEND_OK &&
        wend_find(search, from, to, NULL, &path) == WEND_FOUND)
        printf("%s: %.2f\n", when, path.cost);
}

int main(void) {
    wend_map *yard = wend_grid_create(12, 5, &(wend_grid_options){.frame.cell_size.x = 10});
    wend_search *search = wend_search_create(yard, NULL);
    cross_yard(yard, search, "empty");

    // The fence has no thickness, and still blocks.
    const wend_vec posts[] = {{55, 0, 0}, {55, 28, 0}};
    const wend_object fence = {
        .shape = WEND_POLYLINE, .solid = true, .points = posts, .point_count = 2};
    wend_object_add(yard, &fence, NULL);
    cross_yard(yard, search, "round the fence");

    const wend_object fire = {
        .shape = WEND_CIRCLE, .cost = 5, .position = {55, 35, 0}, .radius = 4};
    wend_id fire_id;
    wend_object_add(yard, &fire, &fire_id);
    cross_yard(yard, search, "round the fire too");

    const wend_object wagon = {
        .shape = WEND_RECTANGLE, .solid = true, .position = {55, 45, 0}, .size = {24, 6, 0}};
    wend_id wagon_id;
    wend_object_add(yard, &wagon, &wagon_id);
    cross_yard(yard, search, "through the fire, as a wagon fills the gap");

    wend_object_move(yard, wagon_id, (wend_vec){15, 45, 0}, 90);
    cross_yard(yard, search, "the wagon has left");

    wend_object_remove(yard, fire_id);
    cross_yard(yard, search, "the fire is out");

    wend_search_destroy(search);
    wend_map_destroy(yard);
    return 0;
}
