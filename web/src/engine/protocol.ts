import type { DisplayList, Layout, Parameter, Point, Skin, Statistics } from 'pliant-wasm';
import type { RunResult } from 'pliant-web/engine';
import type { Problem } from './problem';

/** The simulation's state and outputs at one step. Its lists are in the order of the Layout's. */
export interface Frame extends DisplayList {
  time: number;
  statistics: Statistics;
  /** The first frame has it. In a static run the bodies have already bent or fallen by then. */
  asBuilt?: DisplayList;
  /** For each actuator, the value of each of its commands. */
  commands: Partial<Record<string, Float64Array>>[];
  probes: Float64Array[];
  /** The components of the layout's signals, one after another. */
  signals: Float64Array;
  /** Why those readings are not to be trusted. */
  warnings?: string[];
  /** The state's hash, in the frame that ends the scene's duration. */
  hash?: string;
  /** Why there is no frame after this one. */
  problem?: Problem;
}

export interface SkinnedLayout extends Layout {
  skins: Skin[];
}

/** A frame, with the layout that says what it is of. */
export interface Run {
  layout: SkinnedLayout;
  frame: Frame;
}

/** A scene's text, or its file's bytes. */
export type Source = string | Uint8Array;
/** Values in SI that replace a scene's own. */
export type Values = Readonly<Record<string, number>>;

/** A node that is pulled towards a point. */
export interface Grab {
  body: number;
  node: number;
  target: Point;
}

export interface Progress {
  /** Of the first variant, counted from the start. The others keep to its time. */
  step: number;
  frames: Frame[];
  /** For each variant, a row for each step taken, as `rowOf` makes it. */
  samples: Float64Array[];
}

/** What the worker does. It holds any number of groups of simulations, each known by an `id` that its user chooses. */
export interface Methods {
  /** Starts a simulation for each variant, in place of any that have this id. */
  open(request: { id: number; scene: Source; variants: Values[] }): Run[];
  /**
   * Takes up to `steps` steps, but starts no further one after `budget` milliseconds. It reports after every `stride`
   * steps, and at the end.
   */
  advance(request: { id: number; steps: number; budget?: number; stride?: number; grab?: Grab }): Progress[];
  setParameter(request: { id: number; name: string; value: number }): undefined;
  /** Of the first variant, so far. */
  result(request: { id: number }): RunResult;
  // These three are the Core's.
  quantity(request: { text: string; unit: string }): number;
  parameters(request: { scene: Source; values: Values }): Parameter[];
  plainJson(request: { scene: Source; values: Values }): { json: string; warnings: string[] };
  close(request: { id: number }): undefined;
  /** The parts of a scene that can be built, at rest, whatever is wrong with the others. */
  buildPartial(request: { scene: Source; values: Values }): Run | undefined;
}

export type Method = keyof Methods;
export type Request<M extends Method> = Parameters<Methods[M]>[0];
export type Result<M extends Method> = ReturnType<Methods[M]>;

/** The methods, from the other side of the worker's boundary. A call that fails rejects with a Failure. */
export interface Engine {
  call<M extends Method>(method: M, request: Request<M>): Promise<Result<M>>;
  /** Gives up a call that takes too long, and with it every simulation. */
  interrupt?(): void;
}

let lastId = 0;

export function newId(): number {
  return ++lastId;
}

export interface Call {
  ticket: number;
  method: Method;
  request: Request<Method>;
}

export type Reply =
  | { ticket: number; result: Result<Method> }
  | { ticket: number; problem: Problem }
  /** The worker holds the Web Lock of this name for as long as it lives. */
  | { lock: string };
