// Wend finds paths in game worlds. This header includes the whole core library.
// Level files are read by a second library: see <wend/io.h>.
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
