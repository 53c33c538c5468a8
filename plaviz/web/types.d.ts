// What Python sends, and the shapes that the modules pass to each other.

import type { Preview } from "./app/preview.js";
import type { History, Replay } from "./player/replay.js";

export type Packed = { kind: "f8" | "i1" | "i2" | "i4"; bytes: string };
export type Numbers = Float64Array | Int8Array | Int16Array | Int32Array;
export type Pair = [number, number];
// biome-ignore lint/suspicious/noExplicitAny: plotly.js comes without types
export type Untyped = any;
export type Figure = { data: Untyped[]; layout: Untyped };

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
  stepAxis: string | null;
  takesStart: boolean;
  /** A remark for its heading. */
  aside: string;
  /** A solver's own numbers. */
  facts: string[];
  isSupportVector: Packed | null;
  /** `products` has w·w′ in the kernel's space for each state and each two rows of weights, where distances
   * are drawn. */
  kernel: (Kernel & { remembered: Packed; products: Packed | null }) | null;
  expansion: Expansion | null;
  /** Those of the expansion. */
  featureNames: string[] | null;
  /** By class, in the units of the axes. */
  gaussians: { mean: Pair; covariance: [Pair, Pair] }[] | null;
  /** With many classes, none has a boundary of its own. */
  isAlwaysJoint: boolean;
  /** Its window, which differs from other models' only where distances in a kernel's space are drawn. */
  across: Pair;
  tieClass: number;
  unit: number;
  times: Packed;
  updates: Packed;
  causes: Packed;
  errors: [Packed, Packed];
  /** If the classes are weighted: what an example of each counts, and the training errors that the pocket goes by. */
  classCosts: number[] | null;
  weightedErrors: Packed | null;
  losses: Packed | null;
  /** Every state's; or with `multiples` the first, to which each state adds a multiple of the example that
   * caused it. */
  weights: Packed;
  multiples: Packed | null;
};

export type Kernel = { kind: "rbf" | "polynomial" | "linear"; gamma: number; degree: number };
/** As in learn/expansion.py. An indicator is a feature and its two ends. */
export type Expansion = { origin: number[]; pairs: Pair[]; indicators: number[][] };
/** As in data/formulas.py. */
export type FormulaTree = number | string | [string, ...FormulaTree[]];
export type Scoring = {
  slopes: number[];
  offsets: number[];
  exponents: Pair[];
  kernel?: (Kernel & { centres: ArrayLike<number>[] }) | null;
  expansion?: Expansion | null;
  /** Further features, after the monomials. They read the two `columns`, in their own units. */
  formulas?: { tree: FormulaTree; slope: number; offset: number }[];
  columns?: { name: string; slope: number; offset: number }[];
};
export type ClassLook = { name: string; title: string; colour: string; symbol: string };
export type Curve = {
  x: Packed;
  y: Packed;
  colour: string;
  look: string;
  scale: number;
  model: number | null;
  end: number;
};
export type PackedChart = {
  clock: "update" | "epoch";
  measure: string;
  hasMixedLosses: boolean;
  figure: Figure;
  curves: Curve[];
};

export type OwnPoint = [number, number, string];
export type Edit = { from?: OwnPoint; to?: OwnPoint; undo?: boolean; adopt?: boolean };

/** What it takes to draw boundaries among the examples. */
export type PanelData = {
  id: string;
  sizes: Pair;
  hasBias: boolean;
  classes: ClassLook[];
  projection: {
    kind: "line" | "plane" | "distance";
    scoring: Scoring;
    /** Unless the view says otherwise. */
    hasEqualAxes: boolean;
    hasSigmoid: boolean;
    markerSize: number;
    parabola: Pair[] | null;
    /** The generator's own boundary. */
    truth: { title: string; weights: number[]; scoring: Scoring } | null;
    pixels: Pair[] | null;
    figure: Figure;
  };
  examples: PackedExamples;
  models: PackedModel[];
  pin?: {
    models: Record<string, { errors: string; weights: number[][] | null } & Pick<Scoring, "kernel" | "expansion">>;
    scoring: Scoring | null;
  } | null;
  /** While the class is asked, unless the view's update is "end". */
  hidesAnswers?: boolean;
};

export type Payload = PanelData &
  Context & {
    /** The chosen models that have no answer, each with its place among the panels. */
    failures: { place: number; name: string; title: string; colour: string; reason: string }[];
    countsUpdates: boolean;
    /** Some models update at an example and others once an epoch, so no model's updates can number the stops. */
    updateApart: boolean;
    isOneVsRest: boolean;
    baseline: { title: string; errors: Pair };
    trends: Record<string, PackedChart[]>;
    explainers: Record<string, ExplainerSpec>;
    /** By model, in the slice of its loss contours. */
    pinnedPaths: Record<string, Pair[]>;
    /** By model, if its weights aren't unique: those that are shown. */
    againstReferences: Record<string, number[][]>;
    /** All but `names` are by input. See player/features.py. */
    features: { names: string[]; columns: number[] } & Record<
      "slopes" | "offsets" | "isOneHot" | "missingCells",
      Packed
    >;
    /** If the run can be shown so. */
    figureIn3d: Figure | null;
    hasTestFile: boolean;
    canBecomePoints: boolean;
  };

/** With `turn`, the camera's angles, it is drawn in three dimensions. */
export type Panel = {
  payload: PanelData;
  theme: Theme;
  frame: Frame;
  history: History;
  showsOwnLines?: boolean;
  isZoomed?: boolean;
  isLabelled?: boolean;
  turn?: Pair | null;
};
/** `cause` and `followed` are examples to mark, and `before` is the state whose boundary is dashed; each may be −1.
 * `pointed` and `guide` are other weights to draw. */
export type Moment = {
  state: number;
  cause: number;
  before: number;
  followed?: number;
  isMoving?: boolean;
  hidesErrors?: boolean;
  cutOff?: number;
  pointed?: number[] | null;
  guide?: number[];
};
export type Verdict = { lead: number; rival: number; isWrong: boolean };
/** `of` also knows the examples that aren't drawn. One `isFound` if only the moved cut-off gets it right. */
export type Verdicts = {
  drawn: Verdict[];
  of: (example: number) => Verdict;
  areShown: boolean;
  isFound: (example: number) => boolean;
};
/** `pixels` has x and y for each example that is drawn. */
export type Places = { pixels: Float64Array; outside: number; of: (example: number) => Pair };

/** With more of its own: see player/explainers.py. */
export type ExplainerSpec = { models: string[]; frame: Figure; [more: string]: Untyped };
/** What an explainer is about: the model whose panel stands beside it. */
export type Subject = { payload: Payload; replay: Replay; spec: ExplainerSpec; model: number; history: History };
/** `state` is that model's, among all models' `states`. */
export type Instant = {
  states: number[];
  state: number;
  theme: Theme;
  pointed: number[] | null;
  cutOff: number;
  isTest: boolean;
  /** In degrees, once a direction has been turned by hand. */
  angle?: number;
};
export type ExplainerChart = {
  title: string;
  hasEqualUnits?: boolean;
  /** Where the cut-off can be dragged, if it can. */
  cutOffRange?: (now: Instant) => Pair;
  figure: (now: Instant) => Figure;
  /** What stays the same while the run plays. */
  backdrop?: (frame: Frame, theme: Theme) => Shape[];
  marks: (frame: Frame, now: Instant) => Shape[];
  /** The angle that a drag to this place turns the direction to. */
  angleAt?: (place: Pair) => number;
  weightsAt?: (place: Pair) => number[];
};
export type Explainer = {
  charts: ExplainerChart[];
  keys: (theme: Theme) => LegendEntry[];
  reading: (now: Instant) => string[];
  table?: (now: Instant) => Table | null;
  guide?: number[];
  /** The direction's angle until it is turned. */
  usualAngle?: number;
  /** Which of these stand while the class is asked. What it doesn't name isn't shown. */
  beforeReveal?: Partial<Explainer>;
  /** What it shows before Reveal owes nothing to the model, so it stands beside a solver's secret too. */
  isOfTheData?: boolean;
  /** Whether it counts all the examples, and not only the drawn ones. */
  knowsAll?: boolean;
  /** The training and test errors under the cut-off, if they are known. */
  errors?: (now: Instant) => number[] | null;
};

export type PackedSheet = PanelData & {
  features: string[];
  visited: Packed;
  totalSteps: number;
  ending: string;
  cycle: Pair | null;
  pocket: { checks: Packed; states: Packed } | null;
  gradient: {
    /** Empty if an edited learner's factors don't follow it. */
    formula: string;
    factors: Packed;
    explainsUpdates: boolean;
    eta: number;
    /** Each update's, by the schedule. */
    etas: number[];
    schedule: string;
    batchSize: number | null;
    penalty: { strength: number; kind: string; has_bias: boolean };
  } | null;
  /** The axes for an update as vectors, if there are two features. */
  vectors: { frame: Figure; titles: string[] } | null;
  losses: {
    figure: Figure;
    grid: Packed;
    reach: number;
    kinds: { name: string; colour: string; curve: Packed; atSteps: Packed }[];
  } | null;
};

/** Each list has an entry for each value. A picture names its examples by their place in `examples`. */
export type PackedTuning = {
  figure: Figure;
  places: number[];
  /** In a grid of two settings, the column and the row. */
  cells: Pair[] | null;
  labels: string[];
  /** The decimals of an error that tell the best value from the next. */
  digits: number;
  curves: {
    name: string;
    title: string;
    colour: string;
    training: (number | null)[];
    validation: (number | null)[];
    chosen: number;
  }[];
  examples: PackedExamples[];
  pictures: ((Omit<PanelData, "examples"> & { examples: number }) | null)[];
};

/** One of plaviz/screens/blocks.py's, with its class's name in `kind`. */
export type Block = Untyped;
export type Cell =
  string | Cell[] | { text: string; colour: string; shade: number | null; bar: number | null; image: string };
export type Table = { head: Cell[]; rows: Cell[][]; caption: string; look: string };
export type Offer = { label?: string; changes: object; starts_search?: boolean; preset?: string };

/** As in plaviz/view.py. */
export type View = {
  picture: string;
  model: string;
  scoredOn: string;
  axes: string;
  ownBoundaries: boolean;
  example: string;
  turn: Pair | null;
  cutOff: number;
  zoom: number[] | null;
  trendZoom: number[] | null;
  line: number[] | null;
  update: number | "end" | null;
  step: number | null;
};

/** The points that can be edited, in the app. */
export type EditablePoints = { all: OwnPoint[]; isMirrored: boolean; canUndo: boolean };
export type ScreenState = {
  view: View;
  isSecret: boolean;
  hasQuestion?: boolean;
  points?: EditablePoints | null;
  isPreview?: boolean;
};

/** All that a part draws from, beside its block. The view's picture is one of `pictures`. */
export type Context = {
  place: "page" | "slide" | "scene" | "paper";
  isAsking: boolean;
  view: View;
  pictures: PictureName[];
  points?: EditablePoints | null;
  /** Something is being dragged, so the axes hold still. */
  isPreview?: boolean;
};

/** A block on the screen. `draw` follows `show` once plotly.js is there. */
export type Part = {
  root: HTMLElement;
  show?: (block: Block, context: Context) => void;
  draw?: (block: Block, context: Context) => void;
  remove?: () => void;
};

/** It holds the view: a part asks for a change, and is then drawn again. Only the app takes edits and offers. */
export type Host = {
  changeView: (changes: Partial<View>) => void;
  onEdit?: (edit: Edit) => void;
  onOffer?: (offer: Offer) => void;
  onSavePicture?: () => void;
  preview?: Preview;
};
export type PaperLook = {
  size: "slide" | "page" | "column";
  /** With a title, even an empty one, a picture in the middle of a run also tells of its update. */
  title: string | null;
  hasLegend: boolean;
  /** Which of the picture's parts stands alone. */
  part?: number;
  isExamplesAlone?: boolean;
};
/** The server's: from an SVG's text, or from a video's frames. */
export type Convert = (format: "pdf" | "mp4", content: string, signal: AbortSignal) => Promise<Blob>;

export type Choice = { label: string; options: string[]; chosen: number };
export type Heading = {
  title: string;
  say: string;
  question: string;
  answer: string;
  choices: Choice[];
  hasWordsAlone: boolean;
  changes?: string;
};
export type StoredScene = Heading & { screens: string[]; view: string; asks: boolean };
export type SceneState = {
  scene: Heading | null;
  titles: string[];
  index: number;
  isAsking: boolean;
  isRevealed: boolean;
};
export type SlideEvent = {
  scene?: number;
  by?: number;
  choice?: number;
  option?: number;
  close?: boolean;
  asking?: "ask" | "reveal" | "stop" | "toggle";
};

/** A screen's pictures, the usual one first. Each lists blocks by their places in `blocks`. See screens/sending.py. */
export type PictureName = { name: string; title: string };
export type PictureTab = PictureName & { need: string };
export type Side = { sentence: string; blocks: number[] };
export type Deck = {
  pictures: (PictureName & { page: number[]; told: Side; asked: Side })[];
  onRequest: PictureName[];
  lacking: (PictureName & { need: Block })[];
  tabs: string[];
  blocks: Block[];
  remarks: string[];
};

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
  /** Its name in the legend. Its label points `at` it, from its `size` away. */
  mark?: string;
  /** It is made of straight pieces, and labels keep clear of it. */
  isLine?: boolean;
};

export type Drawing = { clip: Frame | null; shapes: Shape[] };
export type LegendEntry = { label: string; shapes: Shape[]; mark?: string };

export type Component = {
  parentElement: HTMLElement;
  data: Uint8Array;
  setStateValue: (name: string, value: unknown) => void;
};

/** What an entry of the browser's history stands for. `standIn` takes the place of a query that is too long
 * for a link. */
export type Place = {
  page: string;
  query: string;
  view: string;
  lesson: string | null;
  scene: number;
  tables?: string[];
  standIn?: string;
};

/** `entry` is the entry of the history that the event adds, or returns to. */
export type UserEvent = { number: number; control: string; value: unknown; entry: string | null };

/** Whether an event leads to another place, and so gets an entry in the history. */
export type Stepping = "never" | "maybe" | "surely";

/** The server says what to keep, and gets it back in a restore request. Only these parts matter to the browser. */
export type Kept = {
  files?: Record<string, string>;
  settings?: Record<string, string>;
  isComplete?: boolean;
  sceneIds?: string[];
  isAsking?: boolean;
  isRevealed?: boolean;
  isSecret?: boolean;
};

export type Answer = {
  visitor: string;
  answered: number;
  screen: number;
  place: Place;
  historyEntries: Record<string, Place>;
  kept: Kept;
  lesson: string | null;
  scenes: number;
  canUndo: boolean;
};

/** `base` is the place that the answered events led to, from which the pending ones go on. */
export type Tab = {
  id: string;
  count: number;
  pending: UserEvent[];
  places: Record<string, Place>;
  kept: Kept;
  base?: Place;
  entry?: string;
  lesson?: string;
  isOpen?: boolean;
};

export type PanelSpec = {
  kind: "panel";
  key: string;
  look: string;
  parts: (ControlSpec | PanelSpec | { kind: "words"; key: string; tag: "h2" | "p" | "strong" | "span" })[];
};

/** `at` is the value in use, also where the setting is unset. */
export type SliderSpec = {
  setting: string;
  at: number;
  low: number;
  high: number;
  step: number | "factor";
  hasZero: boolean;
};

export type ControlSpec = {
  kind: "pages" | "select" | "multiselect" | "text" | "textarea" | "number" | "checkbox" | "button" | "link";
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
  slider?: SliderSpec;
  /** By option: the heading that it stands under, a line about it, and its colour. */
  notes?: Record<string, [string, string, string]>;
  canBeUnset?: boolean;
  isByFactor: boolean;
  type?: string;
  icon?: string;
  once?: boolean;
  isWhole?: boolean;
  takesFocus?: boolean;
  forgetsFiles?: boolean;
};

declare global {
  interface Window {
    plavizInbox?: Uint8Array[];
  }
}
