// What the page needs from a scene, and what it gives one. Scenes never touch the document.
// Positions are in the units of the scene's picture, which runs from zero to its `extent`.
import type { Box, Vector, Wend } from '../../lib/index.js';
import type { Context } from './pens.js';

/** From the bottom up. Each is redrawn only when what it shows has changed. */
export const LAYERS = ['ground', 'answer', 'actors'] as const;
export type Layer = (typeof LAYERS)[number];

export interface View {
  /** The size of a CSS pixel in the picture's units. */
  readonly pixel: number;
  readonly visible: Box<Vector>;
  invalidate(...layers: Layer[]): void;
  /** Zooms in until a pixel is no larger than this, and brings a position to the middle if it had to. */
  magnify(pixel: number, center: Vector): void;
}

/** A mouse button, a finger or the space bar going down. */
export interface Press {
  position: Vector;
  /** How far it may miss what it is aimed at. */
  slack: number;
  /** The right button. */
  secondary: boolean;
  shift: boolean;
  /** The name of the chosen brush. */
  brush: string;
}

export interface Drag {
  move(position: Vector): void;
  end?(): void;
  /** Replaces `end` when the drag turns out to be a pinch. The page takes back any edits by itself. */
  cancel?(): void;
}

/** What the panel says. Rows and commands are named by `data-row` and `data-command` in the page. */
export interface Report {
  outcome: string;
  tone: 'good' | 'bad' | 'plain';
  figures: [label: string, value: string][];
  method: string;
  remark: string;
  /** Shown under a row, such as why its choice was overridden. */
  notes?: Record<string, string>;
  /** The rows that mean nothing at present. */
  hidden?: Record<string, boolean>;
  commands?: Record<string, { label?: string; disabled?: boolean }>;
}

export interface Values {
  get(name: string): string | null | undefined;
}

export interface Scene {
  readonly extent: Vector;
  readonly settings: Record<string, string | number>;
  /** The settings that differ within the selection. None of their choices is marked, so that each can be picked. */
  readonly mixed?: string[];
  /** Where the keyboard's cursor begins. */
  readonly home: Vector;
  configure(values: Values): void;
  /** The user's edits. With the settings they make a link; alone, a step of undo. */
  save(): Record<string, string>;
  restore(values: Values): void;
  press(press: Press): Drag;
  /** Whether a press here would pick something up. */
  grabs(position: Vector, slack: number): boolean;
  /** The value under the pointer. */
  describe(position: Vector): string;
  /** Where an arrow key takes the cursor. By default it goes one unit. */
  stepCursor?(from: Vector, by: Vector, far: boolean): Vector;
  command?(name: string, cursor: Vector): void;
  /** Runs before each frame is drawn, and returns whether it needs another. */
  advance(seconds: number): boolean;
  draw(layer: Layer, context: Context): void;
  report(): Report;
  dispose(): void;
}

/** A constructor throws an error that says what is wrong with damaged values. */
export type SceneClass = new (wend: Wend, view: View, values: Values) => Scene;
