// Filling and reading the buckets of goals. A goal near a seam is filed on both sides of it.
#include "search/query/goal_buckets.h"

static int32_t bucket_along(double position, double side) {
    const double most = 1 << 30;
    return isnan(position) ? 0 : (int32_t)fmax(-most, fmin(most, floor(position / side)));
}

static wend_coord bucket_of(const wend_goal_buckets *buckets, const wend_map *map,
                            wend_coord coord) {
    const wend_vec at = map_has_lattice(map) ? coord_vec(coord) : map->ops->positions(map)[coord.x];
    return (wend_coord){bucket_along(at.x, buckets->side), bucket_along(at.y, buckets->side),
                        bucket_along(at.z, buckets->side)};
}

static bool file_goal(wend_goal_buckets *buckets, wend_memory *memory, wend_coord bucket,
                      wend_coord goal) {
    if (!RESERVE(memory, buckets->goals, buckets->capacity, buckets->count + 1) ||
        !wend_table_reserve(&buckets->heads, memory, 1))
        return false;
    wend_pair *head = table_first(&buckets->heads, hash_coord(bucket, 0));
    buckets->goals[buckets->count++] = (wend_bucketed_goal){goal, head ? head->value : 0};
    if (head)
        head->value = buckets->count;
    else
        wend_table_add(&buckets->heads, hash_coord(bucket, 0), buckets->count);
    return true;
}

bool wend_goal_buckets_fill(wend_goal_buckets *buckets, wend_memory *memory, const wend_view *view,
                            const wend_query *query, const wend_coord *goals, uint32_t count) {
    const wend_map *map = view->map;
    const wend_lattice *lattice = &map->lattice;
    const int32_t reach = wend_goal_reach(view->mover, query);
    buckets->side = map_has_cells(map) ? reach : query->within * (1 + 1e-6);
    buckets->count = 0;
    wend_table_clear(&buckets->heads);
    bool room = true;
    for (const wend_coord *goal = goals; room && goal < goals + count; goal++) {
        const wend_coord_box images = {
            {-(lattice->wrap_x && goal->x >= lattice->size.x - reach),
             -(lattice->wrap_y && goal->y >= lattice->size.y - reach), 0},
            {lattice->wrap_x && goal->x < reach, lattice->wrap_y && goal->y < reach, 0}};
        FOR_EACH_COORD (image, images) {
            const wend_coord shift = {image.x * lattice->size.x, image.y * lattice->size.y, 0};
            room = room && file_goal(buckets, memory,
                                     bucket_of(buckets, map, coord_plus(*goal, shift)), *goal);
        }
    }
    return room;
}

bool wend_goal_buckets_served(const wend_goal_buckets *buckets, const wend_view *view,
                              const wend_query *query, wend_coord coord) {
    const wend_coord_box near = coord_box_grown(coord_box_of(bucket_of(buckets, view->map, coord)),
                                                (wend_coord){1, 1, !view->map->ops->is_flat});
    FOR_EACH_COORD (bucket, near) {
        const wend_pair *head = table_first(&buckets->heads, hash_coord(bucket, 0));
        for (uint32_t at = head ? head->value : 0; at; at = buckets->goals[at - 1].next)
            if (wend_goal_is_served(view, query, coord, buckets->goals[at - 1].goal))
                return true;
    }
    return false;
}

void wend_goal_buckets_release(wend_goal_buckets *buckets, wend_memory *memory) {
    wend_table_release(&buckets->heads, memory);
    RELEASE(memory, buckets->goals, buckets->capacity);
}
