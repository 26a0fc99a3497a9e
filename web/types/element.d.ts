// <pliant-scene>. Importing the module defines the element; it exports only types.

import type { Layout, Reading, RunResult, Value } from './engine.js';

export type { Layout, Reading, RunResult, Value };

export interface StepDetail {
  step: number;
  time: number;
  probes: Record<string, Reading>;
}

export interface ErrorDetail {
  message: string;
  /** The place in the scene, or empty. */
  path: string;
}

/** None of them bubbles. */
export interface PliantSceneEventMap {
  /** A scene has been built, and is on show. */
  ready: CustomEvent<Layout>;
  /** Another moment is on show. A fast run shows only some of its steps. */
  step: CustomEvent<StepDetail>;
  /** The run has reached the scene's duration. */
  end: CustomEvent<StepDetail>;
  /** A slider or a script has changed a parameter. It holds every parameter's value. */
  change: CustomEvent<Record<string, number>>;
  error: CustomEvent<ErrorDetail>;
}

type Listener<Type extends keyof PliantSceneEventMap> = (event: PliantSceneEventMap[Type]) => void;

/** Calls wait for the scene, and act in the order in which they were made. They reject if it cannot be built. */
export interface PliantSceneControls {
  /** Of the present scene. */
  readonly ready: Promise<Layout>;
  readonly playing: boolean;
  /** Every parameter's value in SI; none until it is ready. */
  readonly parameters: Record<string, number>;
  /** Those of them that `values`, a slider or `set` has given. The others follow the scene. */
  readonly overrides: Record<string, number>;
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Returns to the start and pauses. Parameters keep their values. */
  reset(): Promise<void>;
  /** Moves a parameter as its slider would, also beyond the slider's ends. */
  set(name: string, value: Value): Promise<void>;
  /** Simulates the whole scene at full speed with the present parameters, or others. What is on show is left alone. */
  run(parameters?: Readonly<Record<string, Value>>): Promise<RunResult>;
}

interface Events {
  addEventListener<Type extends keyof PliantSceneEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof PliantSceneEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | EventListenerOptions,
  ): void;
}

export type PliantScene = PliantSceneControls & Events & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    'pliant-scene': PliantScene;
  }
}
