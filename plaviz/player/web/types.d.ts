// What payload.py sends, and the shapes that the player's modules pass to each other.

export type Packed = { kind: "f8" | "i2" | "i4"; bytes: string };
export type Numbers = Float64Array | Int16Array | Int32Array;
export type Pair = [number, number];
// biome-ignore lint/suspicious/noExplicitAny: plotly.js comes without types
export type Untyped = any;
export type Figure = { data: Untyped[]; layout: Untyped };

export type PackedRows = {
  features: Packed;
  labels: Packed;
  inTest: Packed;
  numbers: Packed;
  across: Packed;
  up: Packed;
  columns: string[];
  texts: string[][];
  moreColumns: number;
};

export type Run = {
  id: string;
  view: { kind: "line" | "plane" | "distance"; slopes: number[]; offsets: number[]; markerSize: number };
  caption: string;
  classes: [string, string];
  sizes: Pair;
  baseline: { label: string; errors: [number, number | null] };
  rule: { eta: number; unit: number; step: number; bias: boolean; tieClass: number; check: string };
  start: Packed;
  updates: Packed | null;
  epochs: Packed;
  trainErrors: Packed;
  testErrors: Packed;
  swaps: number[];
  causes: Packed | null;
  thinned: { after: Packed; before: Packed; causes: PackedRows } | null;
};

export type OwnPoint = [number, number, string];

export type PointsEdit = { id: string; points: OwnPoint[] };
export type Steps = { run: string; step: number; last: number; updates: number[] };

export type Payload = {
  run: Run;
  rows: PackedRows;
  panel: Figure;
  trends: Record<string, { figure: Figure; isThinned: boolean }>;
  pin: { lines: number[][] | null; errors: string[] } | null;
  points: { all: OwnPoint[]; isMirrored: boolean; answered: string | null } | null;
  colours: { classes: [string, string]; models: [string, string] };
  notes: { noLine: string; outside: string };
};

export type Theme = { ink: string; paper: string; font: string; scale: number };

/** A plot's rectangle in pixels, and the ranges of its axes. */
export type Frame = { left: number; top: number; width: number; height: number; across: Pair; up: Pair };

/** SVG path data or a text, which a canvas and an SVG file can both show. */
export type Shape = {
  path?: string;
  text?: string;
  at?: Pair;
  size?: number;
  align?: "left" | "center" | "right";
  bold?: boolean;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
};

export type Scene = { clip: Frame | null; shapes: Shape[] };
export type LegendEntry = { label: string; shapes: Shape[] };

export type Component = {
  parentElement: HTMLElement;
  data: Uint8Array;
  setStateValue: (name: string, value: unknown) => void;
};
