// A mover's connectivity on any kind of map. Each chunk is cut into *pieces*, the sets of places
// that are connected inside it. Pieces that touch or share a short link form a *zone*, and zones
// that share a long link form a *region*. Direction is ignored throughout.
#ifndef WEND_MAP_CONNECTIVITY_H
#define WEND_MAP_CONNECTIVITY_H

#include "base/components.h"
#include "map/link_table.h"
#include "map/zone_graph.h"

/// A chunk numbers its pieces from 0. It may number its *enclosed* pieces from this value. Those
/// pieces touch no other piece and have no link, so each is a whole region, and needs no label.
enum { FIRST_ENCLOSED = 1024 };

/// How a kind of map cuts its chunks into pieces, and which pieces touch.
typedef struct wend_piece_ops {
    uint32_t chunk_shift;
    /// A chunk holds room for pieces in pages of 2^page_shift. With pages of more than one piece,
    /// every chunk always has a page.
    uint32_t page_shift;
    uint32_t cut_work;  ///< What cutting a chunk costs, in the units of mover_rebuild_work().
    bool follows_cells; ///< The kind reports changed cells itself, one at a time.
    bool lists_links;   ///< `list_neighbors` includes short links, so they are not stored.

    /// Finds the pieces of a chunk, and passes their count to wend_connectivity_add_pieces().
    void (*cut)(wend_mover *mover, uint32_t chunk);
    /// The number that the last cut of its chunk gave to the piece at an open place. NULL on a flat
    /// map that keeps them in the connectivity's `numbers`.
    uint32_t (*number_at)(const wend_mover *mover, uint32_t chunk, wend_coord coord);
    /// The pieces that touch one, as of the last cuts. NULL if `cut` stores them as edges. The
    /// components' context is the mover.
    wend_list_neighbors *list_neighbors;

    // These are for a kind whose chunks are its own, and which marks them itself. Otherwise NULL.
    uint32_t (*chunk_count)(const wend_mover *mover);
    /// Takes the place of `number_at`. Returns false if the mover cannot be at the place.
    bool (*find)(const wend_mover *mover, wend_coord coord, uint32_t *chunk, uint32_t *number);
} wend_piece_ops;

typedef struct wend_chunk {
    uint32_t first; ///< Its piece number i is piece `first + i` of the components.
    uint16_t count, capacity, enclosed;
    bool dirty; ///< It must be cut again.
} wend_chunk;

typedef struct wend_connectivity {
    const wend_piece_ops *ops; ///< NULL if the mover has no regions.
    wend_chunking chunking;
    wend_chunk *chunks;
    uint32_t chunk_capacity;
    /// The number of the piece at each open cell, in rows that are `stride` apart.
    const uint16_t *numbers;
    uint32_t stride;
    wend_list page_owners; ///< The chunk of each page of pieces.
    wend_list dirty;       ///< The chunks that must be cut again.
    wend_list crossings;   ///< Scratch for wend_cut_by_steps().
    wend_coord_box recut;  ///< With `find`: it holds every place whose piece those cuts may change.
    uint32_t enclosed;     ///< In all chunks together.
    uint64_t cuts;         ///< How many chunks have been cut.
    bool rebuilding;
    wend_components zones;
    wend_zone_graph regions;
} wend_connectivity;

void wend_connectivity_init(wend_mover *mover);
void wend_connectivity_release(wend_mover *mover);

/// Takes the memory for chunks of one page each, so that following them needs no allocation.
bool wend_connectivity_reserve(wend_mover *mover, const wend_piece_ops *ops);

void wend_connectivity_rebuild(wend_mover *mover);

/// Marks the chunks that hold any place of a box, which may run past the map's edges.
void wend_connectivity_mark(wend_mover *mover, wend_coord_box places);

void wend_connectivity_mark_chunk(wend_mover *mover, uint32_t index);

/// Updates connectivity for cells or nodes that may have opened or closed.
void wend_connectivity_follow(wend_mover *mover, wend_coord_box box);

/// These update connectivity for a link that has been added or enabled, and for one that has been
/// removed or disabled.
void wend_connectivity_open_link(wend_mover *mover, uint32_t slot);
void wend_connectivity_close_link(wend_mover *mover, const wend_link *link, wend_coord from,
                                  wend_coord to);

/// Cuts the marked chunks again, and brings zones and regions up to date.
void wend_connectivity_repair(wend_mover *mover);

/// Gives pieces to the chunk that is being cut. Returns false for a lack of memory.
bool wend_connectivity_add_pieces(wend_mover *mover, uint32_t chunk, uint32_t count,
                                  uint32_t enclosed);

/// The piece at a place of the map. NO_PIECE if it is closed or enclosed, or waits to be cut.
uint32_t wend_connectivity_piece_at(const wend_mover *mover, wend_coord coord);

enum { MAX_STEP_CUT_PLACES = 512, NO_PIECE_NUMBER = UINT16_MAX };

/// Cuts a chunk by listing the steps of its places, adds the pieces and stores their edges. Returns
/// their count, and unless that is 0, fills in each place's number in the order of FOR_EACH_COORD.
uint32_t wend_cut_by_steps(wend_mover *mover, uint32_t chunk,
                           uint16_t numbers[MAX_STEP_CUT_PLACES]);

/// As the `number_at` of wend_piece_ops, for any kind of map.
static inline uint32_t connectivity_number_at(const wend_connectivity *connectivity, uint32_t chunk,
                                              wend_coord coord) {
    if (!connectivity->ops->number_at)
        return connectivity->numbers[(uint32_t)coord.y * connectivity->stride + (uint32_t)coord.x];
    return connectivity->ops->number_at(connectivity->zones.context, chunk, coord);
}

static inline uint32_t connectivity_chunk_of(const wend_connectivity *connectivity,
                                             uint32_t piece) {
    return connectivity->page_owners.items[piece >> connectivity->ops->page_shift];
}

/// Whether wend_connectivity_repair() has anything to do.
static inline bool connectivity_needs_repair(const wend_connectivity *connectivity) {
    return connectivity->dirty.count > 0 || connectivity->regions.stale ||
           connectivity->regions.opened.count > 0;
}

#endif
