// A layout as a map of the library's. The page speaks in cells, and a graph in the names of nodes.
import type { Cell, Grid, Link, Vector, Wend, WendMap } from '../../../lib/index.js';
import { distance, scatter } from '../math.js';
import { cellsOf, TERRAIN, TERRAIN_COUNT, terrainAt, terrainCost, type Layout } from './layout.js';

export type Place = Cell | string;

export interface World {
  readonly layout: Layout;
  readonly map: WendMap<Place>;
  /** The same map, unless it is a graph. */
  readonly grid?: Grid;
  /** The size of the picture, in world units. */
  readonly extent: Vector;
  placeOf(cell: Cell): Place;
  cellOf(place: Place): Cell;
  cellAt(position: Vector): Cell | undefined;
  /** Changes the layout and the map alike. */
  paint(cell: Cell, terrain: number): void;
}

const ROW_PITCH = Math.sqrt(3) / 2;

function gridWorld(wend: Wend, layout: Layout): World {
  const { width, height } = layout;
  const hex = layout.kind === 'hex';
  const grid = wend.createGrid(width, height, { tiling: hex ? 'odd-r' : 'squares' });
  for (let terrain = 0; terrain < TERRAIN_COUNT; terrain++) grid.mover.setTerrainCost(terrain, terrainCost(terrain));
  grid.pasteTerrain(layout.terrain);
  return {
    layout,
    map: grid,
    grid,
    extent: hex ? { x: width + 0.5, y: (height + 1 / 3) * ROW_PITCH } : { x: width, y: height },
    placeOf: (cell) => cell,
    cellOf: (place) => place as Cell,
    cellAt: (position) => grid.fromWorld(position),
    paint(cell, terrain) {
      grid.setTerrain(cell, terrain);
      layout.terrain[cell.y * width + cell.x] = terrain;
    },
  };
}

function nodePosition({ x, y }: Cell): Vector {
  return { x: x + 0.5 + (y % 2) / 2 + 0.44 * scatter(x, y, 1), y: y * ROW_PITCH + 0.5 + 0.44 * scatter(x, y, 2) };
}

/** An edge costs its length times the mean cost of the terrain at its ends. */
function graphWorld(wend: Wend, layout: Layout): World {
  const graph = wend.createGraph();
  const nameOf = ({ x, y }: Cell) => `${x},${y}`;
  const edges = new Map<string, { edge: Link; other: Cell }[]>();
  const groundCost = (cell: Cell) => (terrainAt(layout, cell) === TERRAIN.wall ? 1 : terrainCost(terrainAt(layout, cell)));
  const paint = (cell: Cell, terrain: number) => {
    layout.terrain[cell.y * layout.width + cell.x] = terrain;
    graph.enableNode(nameOf(cell), terrain !== TERRAIN.wall);
    for (const { edge, other } of edges.get(nameOf(cell)) ?? [])
      edge.setCost((distance(nodePosition(cell), nodePosition(other)) * (groundCost(cell) + groundCost(other))) / 2);
  };

  graph.edit(() => {
    for (const cell of cellsOf(layout)) {
      const { x, y } = cell;
      graph.addNode(nameOf(cell), nodePosition(cell));
      edges.set(nameOf(cell), []);
      [{ x: x - 1, y }, { x: x - 1 + (y % 2), y: y - 1 }, { x: x + (y % 2), y: y - 1 }].forEach((other, side) => {
        if (!edges.has(nameOf(other)) || scatter(x, y, 3 + side) < 0.24) return;
        const edge = graph.addEdge(nameOf(cell), nameOf(other));
        edges.get(nameOf(cell))?.push({ edge, other });
        edges.get(nameOf(other))?.push({ edge, other: cell });
      });
      paint(cell, terrainAt(layout, cell));
    }
  });
  return {
    layout,
    map: graph,
    extent: { x: layout.width + 1, y: (layout.height - 1) * ROW_PITCH + 1.44 },
    placeOf: nameOf,
    cellOf(place) {
      const [x = 0, y = 0] = (place as string).split(',').map(Number);
      return { x, y };
    },
    cellAt(position) {
      // The nearest node is in one of the cells round about.
      const gap = (cell: Cell) => distance(nodePosition(cell), position);
      return [...cellsOf({ width: 4, height: 4 })]
        .map(({ x, y }) => ({ x: Math.floor(position.x) + x - 2, y: Math.floor(position.y / ROW_PITCH) + y - 2 }))
        .filter((cell) => edges.has(nameOf(cell)))
        .sort((a, b) => gap(a) - gap(b))[0];
    },
    paint,
  };
}

export function createWorld(wend: Wend, layout: Layout): World {
  return layout.kind === 'graph' ? graphWorld(wend, layout) : gridWorld(wend, layout);
}

/** The middle of a unit that stands at `cell`. */
export function positionOf(world: World, cell: Cell): Vector {
  return world.map.mover.toWorld(world.placeOf(cell));
}
