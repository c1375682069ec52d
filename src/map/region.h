// Goes through the places of one region.
#ifndef WEND_MAP_REGION_H
#define WEND_MAP_REGION_H

#include "map/mover.h"

/// Returns false to stop.
typedef bool wend_region_visit(void *context, wend_coord coord);

/// Visits the region of an open place, chunk by chunk, in an order that follows from its places
/// alone. The mover must have regions.
void wend_region_each(const wend_mover *mover, wend_coord coord, wend_region_visit *visit,
                      void *context);

#endif
