// The id, the size, the bounds and the places of a region. Labels depend on past edits, so a region
// is known by the first of its places.
#include "map/region.h"

#include "wend/region.h"

static uint64_t region_label(const wend_mover *mover, wend_coord coord) {
    return zone_graph_region(&mover->connectivity.regions, wend_mover_zone(mover, coord));
}

static bool piece_is_in(const wend_connectivity *connectivity, uint32_t piece, uint64_t region) {
    return zone_graph_region(&connectivity->regions, connectivity->zones.labels[piece]) == region;
}

static uint32_t count_pieces_in(const wend_connectivity *connectivity, uint32_t index,
                                uint64_t region) {
    const wend_chunk *chunk = &connectivity->chunks[index];
    uint32_t count = region >> 32 == index + 1;
    for (uint32_t i = 0; i < chunk->count; i++)
        count += piece_is_in(connectivity, chunk->first + i, region);
    return count;
}

/// A box of chunks that holds a region. That of a small one is grown until it has all its pieces.
static wend_coord_box chunks_of_region(const wend_mover *mover, wend_coord coord, uint64_t region) {
    enum { MANY_PIECES = 256 };
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_chunking *chunking = &connectivity->chunking;
    const wend_coord_box all = chunking_cover(chunking, lattice_box(&mover->map->lattice));
    const wend_coord_box own = coord_box_of(chunking_coordinates(chunking, coord));
    if (region > UINT32_MAX)
        return own;
    const uint32_t size = connectivity->zones.sizes[region];
    if (size > MANY_PIECES || table_first(&connectivity->regions.by_label, (uint32_t)region))
        return all;
    for (int32_t reach = 0;; reach = 2 * reach + 1) {
        const wend_coord_box box =
            coord_box_overlap(coord_box_grown(own, (wend_coord){reach, reach, reach}), all);
        uint32_t found = 0;
        FOR_EACH_COORD (at, box)
            found += count_pieces_in(connectivity, chunking_number(chunking, at), region);
        if (found == size || coord_box_cells(box) == coord_box_cells(all))
            return box;
    }
}

/// Returns false if the visitor has stopped.
static bool visit_chunk(const wend_mover *mover, uint32_t index, uint64_t region,
                        wend_region_visit *visit, void *context) {
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_chunk *chunk = &connectivity->chunks[index];
    const wend_coord_box box = chunking_box(&connectivity->chunking, &mover->map->lattice, index);
    // A flat map has a number for every cell, which is quicker to read than whether it is open.
    const bool numbers_all = !connectivity->ops->number_at;
    FOR_EACH_COORD (coord, box) {
        if (!numbers_all && !view_cell_cost(&mover->view, coord))
            continue;
        const uint32_t number = connectivity_number_at(connectivity, index, coord);
        if ((number < chunk->count ? piece_is_in(connectivity, chunk->first + number, region)
                                   : region == ((uint64_t)(index + 1) << 32 | number)) &&
            (!numbers_all || view_cell_cost(&mover->view, coord)) && !visit(context, coord))
            return false;
    }
    return true;
}

void wend_region_each(const wend_mover *mover, wend_coord coord, wend_region_visit *visit,
                      void *context) {
    const wend_map *map = mover->map;
    const wend_connectivity *connectivity = &mover->connectivity;
    const uint64_t region = region_label(mover, coord);
    if (!map_has_cells(map)) {
        for (uint32_t node = 0; node < map->node_count; node++) {
            const wend_coord other = map->ops->coord(map, node);
            if (view_cell_cost(&mover->view, other) && region_label(mover, other) == region &&
                !visit(context, other))
                return;
        }
        return;
    }
    const wend_coord_box chunks = chunks_of_region(mover, coord, region);
    FOR_EACH_COORD (at, chunks) {
        const uint32_t index = chunking_number(&connectivity->chunking, at);
        if (count_pieces_in(connectivity, index, region) > 0 &&
            !visit_chunk(mover, index, region, visit, context))
            return;
    }
}

static bool keep_first(void *context, wend_coord coord) {
    *(wend_coord *)context = coord;
    return false;
}

static uint32_t id_of_region(const wend_mover *mover, wend_coord coord) {
    wend_region_each(mover, coord, keep_first, &coord);
    return mover->map->ops->node(mover->map, coord) + 1;
}

/// Returns WEND_OK, WEND_BLOCKED_START or an error.
static wend_status locate_region(const wend_mover *mover, wend_place place, wend_coord *coord) {
    const int32_t count = wend_mover_region_count(mover);
    if (mover->map->ops->is_continuous)
        return WEND_ERROR_UNSUPPORTED;
    if (!map_locate(mover->map, place, coord))
        return WEND_ERROR_OFF_MAP;
    return count < 0 ? count : view_cell_cost(&mover->view, *coord) ? WEND_OK : WEND_BLOCKED_START;
}

int64_t wend_mover_region_id(const wend_mover *mover, wend_place place) {
    wend_coord coord;
    const wend_status status = locate_region(mover, place, &coord);
    return status == WEND_OK ? (int64_t)id_of_region(mover, coord) : min_int(status, 0);
}

wend_status wend_mover_copy_region_ids(const wend_mover *mover, wend_box box, uint32_t *ids) {
    enum { REMEMBERED = 1024 };
    wend_coord_box area;
    wend_status status = map_has_cells(mover->map)
                             ? wend_map_locate_box(mover->map, box, &area, NULL)
                             : WEND_ERROR_UNSUPPORTED;
    status = status == WEND_OK ? min_int(wend_mover_region_count(mover), 0) : status;
    if (status != WEND_OK)
        return status;
    uint64_t labels[REMEMBERED] = {0};
    uint32_t known[REMEMBERED] = {0};
    FOR_EACH_COORD (coord, area) {
        *ids++ = 0;
        if (!view_cell_cost(&mover->view, coord))
            continue;
        const uint64_t label = region_label(mover, coord);
        const uint32_t slot = hash_in((uint32_t)label, (uint32_t)(label >> 32)) % REMEMBERED;
        if (labels[slot] != label)
            known[slot] = id_of_region(mover, coord);
        labels[slot] = label;
        ids[-1] = known[slot];
    }
    return WEND_OK;
}

typedef struct region_survey {
    const wend_map *map;
    wend_place *places;
    int64_t count, capacity;
    wend_coord_box bounds;
} region_survey;

static bool survey_place(void *context, wend_coord coord) {
    region_survey *survey = context;
    if (survey->count < survey->capacity)
        survey->places[survey->count] = map_place(survey->map, coord);
    survey->count++;
    survey->bounds = coord_box_union(survey->bounds, coord_box_of(coord));
    return true;
}

wend_status wend_mover_region_info(const wend_mover *mover, wend_place place,
                                   wend_region_info *info) {
    const wend_map *map = mover->map;
    wend_coord coord;
    const wend_status status = locate_region(mover, place, &coord);
    if (status >= 0)
        *info = (wend_region_info){0};
    if (status != WEND_OK)
        return status;
    region_survey survey = {.map = map, .bounds = NOWHERE};
    wend_region_each(mover, coord, survey_place, &survey);
    info->id = id_of_region(mover, coord);
    info->size = survey.count;
    info->bounds = (wend_box){map_place(map, survey.bounds.min), map_place(map, survey.bounds.max)};
    return WEND_OK;
}

int64_t wend_mover_region_places(const wend_mover *mover, wend_place place, wend_place *places,
                                 int64_t capacity) {
    wend_coord coord;
    const wend_status status =
        capacity < 0 ? WEND_ERROR_ARGUMENT : locate_region(mover, place, &coord);
    region_survey survey = {mover->map, places, 0, capacity, NOWHERE};
    if (status == WEND_OK)
        wend_region_each(mover, coord, survey_place, &survey);
    return status < 0 ? status : survey.count;
}
