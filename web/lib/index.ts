// Wend for JavaScript: `const wend = await load()`, and then `wend.createGrid(64, 64)`.
export {
  ACTIVITY_NAMES as ACTIVITIES, DIRECTION_NAMES as DIRECTIONS, FLOOR, KIND_DROP, KIND_JUMP, LADDER, LAVA, SLIME, WALL, WATER,
} from './generated/names.js';
export { load, type Source } from './load.js';
export { WendError } from './values.js';

export type { BakedIndex, BakeOptions, Baker, Progress } from './bake.js';
export type { CallbackMap, CallbackMapOptions, Neighbor } from './callback-map.js';
export type { CellMap } from './cell-map.js';
export type { Crowd, CrowdEvent, CrowdOptions, CrowdParts, CrowdStats } from './crowd.js';
export type { DrawOptions, Ink, Pen } from './draw.js';
export type { Field, FieldOptions, FieldStatus, FleeOptions, FlowOptions } from './field.js';
export type { Finder, Match } from './finder.js';
export type { Follower } from './follower.js';
export type { Fov, LookOptions, Viewer } from './fov.js';
export type { Frame } from './frame.js';
export type {
  Activity, CrowdMode, Direction, ErrorCode, Events as EventType, Footing, Formation, MapType, Metric, Role, Side, Tiling,
} from './generated/names.js';
export type { GoalSet } from './goal-set.js';
export type { Graph, GraphOptions } from './graph.js';
export type { Grid, GridOptions, RowsOptions } from './grid.js';
export type { Door, Level, Named } from './level.js';
export type { Link, LinkInfo, LinkOptions } from './link.js';
export type { SavedMap } from './load-map.js';
export type { CellsOptions, WendMap } from './map.js';
export type { Move, Mover, Region } from './mover.js';
export type { Hit, Navmesh, NavmeshOptions, Polygon } from './navmesh.js';
export type { MapObject, ObjectOptions, ShapeOptions } from './object.js';
export type { Order, OrderOptions, UnitFilter } from './order.js';
export type { Marks, Overlay } from './overlay.js';
export type { Path, Step } from './path.js';
export type { Pose, Poses } from './pose.js';
export type { FindOptions, Limits, PathOptions, QueryOptions } from './query.js';
export type { Answer, Batch, PathRequest, Queue } from './requests.js';
export type { FilledRules, Rules } from './rules.js';
export type { Search, TraceStep } from './search.js';
export type { Triangles } from './triangles.js';
export type { Plan, Unit, UnitOptions } from './unit.js';
export type { Box, Cell, Cell3, Position, Vector, Vector3 } from './values.js';
export type { Volume, VolumeOptions } from './volume.js';
export type { Wend } from './wend.js';
