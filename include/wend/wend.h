// Wend finds paths in game worlds. This header includes the whole core library.
// <wend/base.h> has the conventions of the whole API. Level files and pictures are in a second
// library: see <wend/io.h> and <wend/picture.h>.
//
// - Maps: <wend/map.h>, <wend/grid.h>, <wend/navmesh.h>, <wend/floors.h>, <wend/volume.h>,
//   <wend/mesh.h>, <wend/graph.h>, <wend/callback.h>, <wend/link.h>, <wend/object.h>, <wend/save.h>
// - Kinds of unit: <wend/mover.h>, <wend/pattern.h>, <wend/region.h>, <wend/bake.h>
// - Searches: <wend/search.h>, <wend/path.h>, <wend/overlay.h>, <wend/match.h>, <wend/requests.h>
// - Fields and sight: <wend/field.h>, <wend/sight.h>, <wend/fov.h>
// - Moving units: <wend/follow.h>, <wend/crowd.h>, <wend/order.h>
// - Debug drawing: <wend/draw.h>
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include "wend/bake.h"
#include "wend/base.h"
#include "wend/callback.h"
#include "wend/crowd.h"
#include "wend/draw.h"
#include "wend/field.h"
#include "wend/floors.h"
#include "wend/follow.h"
#include "wend/fov.h"
#include "wend/graph.h"
#include "wend/grid.h"
#include "wend/link.h"
#include "wend/map.h"
#include "wend/match.h"
#include "wend/mesh.h"
#include "wend/mover.h"
#include "wend/navmesh.h"
#include "wend/object.h"
#include "wend/order.h"
#include "wend/overlay.h"
#include "wend/path.h"
#include "wend/pattern.h"
#include "wend/region.h"
#include "wend/requests.h"
#include "wend/save.h"
#include "wend/search.h"
#include "wend/sight.h"
#include "wend/volume.h"

#endif
