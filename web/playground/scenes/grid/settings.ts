// The settings of the grid scene. Links hold these names and values, so they never change.
import type { SettingsOf } from '../values.js';

export const SETTINGS = {
  show: ['path', 'range', 'flow'],
  method: ['astar', 'jump', 'baked'],
  heuristic: ['auto', 'octile', 'euclidean', 'manhattan', 'none'],
  moves: ['8', '4'],
  corners: ['avoid', 'cut', 'squeeze'],
  size: ['1', '2', '3'],
  crowd: ['free', 'tiles', 'paths'],
  smooth: ['off', 'on'],
  numbers: ['off', 'on'],
  budget: { min: 1, max: 200, initial: 20 },
  /** The logarithm of the nodes that a watched search expands in a second. */
  speed: { min: 0.5, max: 5, initial: 2.3 },
} as const;

export type Settings = SettingsOf<typeof SETTINGS>;
