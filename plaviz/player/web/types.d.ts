// What payload.py sends, and the shapes that the player's modules pass to each other.

export type Packed = { kind: "f8" | "i2" | "i4"; bytes: string };
export type Numbers = Float64Array | Int16Array | Int32Array;
export type Pair = [number, number];
// biome-ignore lint/suspicious/noExplicitAny: plotly.js comes without types
export type Untyped = any;
export type Figure = { data: Untyped[]; layout: Untyped; description: string };

export type PackedExamples = {
  drawn: number;
  inputs: Packed;
  monomials: number[][] | null;
  classes: Packed;
  inTest: Packed;
  numbers: Packed;
  across: Packed;
  up: Packed;
  columns: string[];
  texts: string[][];
  moreColumns: number;
};

export type PackedModel = {
  name: string;
  title: string;
  colour: string;
  shows: ("causes" | "swaps" | "loss" | "margin" | "probability")[];
  /** What numbers its steps. Without any, its answer stands from the start. */
  pace: string | null;
  takesStart: boolean;
  /** A remark for its heading. */
  aside: string;
  tieClass: number;
  unit: number;
  times: Packed;
  updates: Packed;
  causes: Packed;
  errors: [Packed, Packed];
  losses: Packed | null;
  /** Every state's; or with `multiples` the first, to which each state adds a multiple of the example that caused it. */
  weights: Packed;
  multiples: Packed | null;
};

export type Scoring = { slopes: number[]; offsets: number[]; exponents: Pair[] };
export type ClassLook = { name: string; title: string; colour: string; symbol: string };
export type Curve = { x: Packed; y: Packed; colour: string; look: string; scale: number; model: number | null; end: number };
export type Chart = { clock: "update" | "epoch"; measure: string; figure: Figure; curves: Curve[] };

export type OwnPoint = [number, number, string];
export type Edit = { id: string; points?: OwnPoint[]; startWeights?: number[] };
export type Steps = { run: string; first: number; step: number; isRevealed: boolean; last: number; updates: number[]; isAsking: boolean };

export type Payload = {
  id: string;
  caption: string;
  sizes: Pair;
  hasBias: boolean;
  /** The chosen models that have no answer, each with its place among the panels. */
  failures: { place: number; name: string; title: string; colour: string; reason: string }[];
  countsUpdates: boolean;
  /** Some models update at an example and others once an epoch, so no model's updates can number the stops. */
  hasTwoPaces: boolean;
  isOneVsRest: boolean;
  classes: ClassLook[];
  baseline: { title: string; errors: Pair };
  view: {
    kind: "line" | "plane" | "distance";
    scoring: Scoring;
    markerSize: number;
    parabola: Pair[] | null;
    targetLine: number[] | null;
    pixels: Pair[] | null;
    figure: Figure;
  };
  examples: PackedExamples;
  models: PackedModel[];
  words: Record<string, string>;
  trends: Record<string, Chart[]>;
  pin: { models: Record<string, { errors: string; weights: number[][] | null }>; scoring: Scoring | null } | null;
  /** Only the app sends these. */
  points?: { all: OwnPoint[]; replaced: OwnPoint[] | null; isMirrored: boolean; answered: string | null } | null;
  isAsking?: boolean;
  /** When this changes, the player goes to the position that its host names, even in the same run. */
  opening?: number;
};

export type Heading = { title: string; say: string; choices: { label: string; options: string[]; chosen: number }[] };

/** A scene of a lesson file, for one combination of its choices. */
export type Screen = {
  sentence?: string;
  charts?: Figure[];
  html?: string;
  notes?: string[];
  player?: Payload;
  /** Each step as a question, and revealed. */
  steps?: [Screen, Screen][];
  stepper: Pick<Steps, "first" | "step" | "last" | "updates">;
};

/** The app listens to the player; a file doesn't. */
export type Host = { onEdit?: (edit: Edit) => void; opensAt?: () => number | null; onRest?: (position: number | null) => void };

export type Theme = { ink: string; paper: string; font: string; scale: number };

/** A plot's rectangle in pixels, and the ranges of its axes. */
export type Frame = { left: number; top: number; width: number; height: number; across: Pair; up: Pair };

/** Pixel positions. A field has a value for each of them, row by row. */
export type Grid = { xs: number[]; ys: number[] };

/** SVG path data or a text, which a canvas and an SVG file can both show. */
export type Shape = {
  path?: string;
  /** The path is a marker around (0, 0) that reaches no further than `size`, and stands at each of these. */
  places?: Pair[];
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

/** What an entry of the browser's history stands for. `standIn` takes the place of a query that is too long for a link. */
export type Place = { page: string; query: string; position: string; lesson: string | null; scene: number; standIn?: string };

/** `entry` is the entry of the history that the act adds, or returns to. */
export type Act = { number: number; control: string; value: unknown; entry: string | null };

/** The server says what to keep, and gets it back in a greeting. Only these parts matter to the browser. */
export type Kept = { files?: Record<string, string>; settings?: Record<string, string>; isComplete?: boolean; sceneIds?: string[] };

export type Answer = {
  visitor: string;
  answered: number;
  root: string;
  screen: number;
  place: Place;
  trail: Record<string, Place>;
  kept: Kept;
  lesson: string | null;
  scenes: number;
};

/** `base` is the place that the answered acts led to, from which the pending ones go on. */
export type Tab = { id: string; count: number; pending: Act[]; places: Record<string, Place>; kept: Kept; base?: Place; entry?: string; lesson?: string };

export type ControlSpec = {
  kind: "select" | "multiselect" | "text" | "textarea" | "number" | "checkbox" | "button" | "link";
  key: string;
  answered: number;
  label: string;
  help: string | null;
  placeholder: string;
  isLabelHidden: boolean;
  isStep: boolean;
  isDisabled: boolean;
  value: unknown;
  options: [string, string][];
  least?: number;
  most?: number;
  lines: number;
  nearby: string[];
  canBeUnset?: boolean;
  isByFactor: boolean;
  type?: string;
  icon?: string;
  once?: boolean;
};

declare global {
  interface Window {
    plavizInbox?: Uint8Array[];
  }
}
