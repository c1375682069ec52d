// The scenes and their examples, and the text that stands for any state of one: in a link, a file or storage.
import { ArmiesScene } from '../scenes/armies/armies-scene.js';
import { FloorsScene } from '../scenes/floors/floors-scene.js';
import { EXAMPLES, upright } from '../scenes/grid/examples.js';
import { GridScene } from '../scenes/grid/grid-scene.js';
import { writeLayout } from '../scenes/grid/link.js';
import { MeshScene } from '../scenes/mesh/mesh-scene.js';
import type { Scene, SceneClass } from '../scenes/scene.js';
import { SightScene } from '../scenes/sight/sight-scene.js';
import { damaged } from '../scenes/values.js';

interface Listing {
  create: SceneClass;
  /** What an edited example is called. */
  ownName: string;
  /** Titles by name. The first is the default. */
  examples: Record<string, string>;
}

const GRID_EXAMPLES: Record<keyof typeof EXAMPLES, string> = {
  valley: 'Valley', rooms: 'Rooms', maze: 'Maze', caves: 'Caves, 64,000 cells', crowd: 'March of 3,000 units', empty: 'Empty',
  hexes: 'Hex highlands', graph: 'Waypoint graph',
};

export const SCENES = {
  grid: { create: GridScene, ownName: 'Your map', examples: GRID_EXAMPLES },
  mesh: { create: MeshScene, ownName: 'Your yard', examples: { yard: 'Yard' } },
  armies: { create: ArmiesScene, ownName: 'Your battle', examples: { battlefield: 'Battlefield' } },
  sight: { create: SightScene, ownName: 'Your dungeon', examples: { dungeon: 'Dungeon' } },
  floors: { create: FloorsScene, ownName: 'Your building', examples: { building: 'Building' } },
} satisfies Record<string, Listing>;

export type SceneName = keyof typeof SCENES;

export function isSceneName(name: unknown): name is SceneName {
  return typeof name === 'string' && Object.hasOwn(SCENES, name);
}

/** A text that names no scene is a grid. */
export function sceneOf(text: string): SceneName {
  const name = new URLSearchParams(text).get('scene') ?? 'grid';
  return isSceneName(name) ? name : damaged('scene');
}

/** The edits come last, so that a link that has been cut short is noticed. */
export function writeText(scene: SceneName, settings: Scene['settings'], edits: Record<string, string>): string {
  const values = Object.entries<string | number>({ scene, ...settings, ...edits });
  return new URLSearchParams(values.map(([name, value]) => [name, String(value)])).toString();
}

/** With `tall`, a painted map is turned to fill a phone that is held upright. */
export function exampleText(scene: SceneName, example: string, settings: Scene['settings'], tall: boolean): string {
  if (scene !== 'grid') return writeText(scene, {}, {});
  const layout = EXAMPLES[example as keyof typeof EXAMPLES]();
  return writeText(scene, settings, writeLayout(tall ? upright(layout) : layout));
}
