// The part of optimiser.mjs that fits parameters to measurements. Numbers are SI.

import type { Outcome } from './pliant';

export interface Table {
  name: string;
  /** CSV. */
  text: string;
  /** Each "NAME=EXPRESSION" makes t, a probe or a parameter of its columns. */
  maps: string[];
}

/** One measured column of one table. */
export interface MeasuredCurve {
  file: string;
  /** Such as "P = 4 kPa", if the table has several runs in time. */
  settings: string;
  name: string;
  unit: string;
  /** What `x` is: "t", a parameter or "row". */
  against: string;
  againstUnit: string;
  x: number[];
  measured: number[];
  /** Empty before a fit. */
  simulated: number[];
  rms: number;
}

export interface Measurements {
  curves: MeasuredCurve[];
  warnings: string[];
}

export interface Estimate {
  name: string;
  value: number;
  /** Standard; infinite where the data set no bound. */
  error: number;
}

export interface Fit extends Measurements {
  estimates: Estimate[];
  /** Sentences on what the data determine. */
  verdict: string[];
}

export interface Fitting {
  /** It simulates nothing. */
  readTables(scene: string, tables: Table[]): Outcome<Measurements>;
  /** It reports the values at each iteration. */
  fit(scene: string, tables: Table[], vary: string[], report: (now: Estimate[]) => void): Outcome<Fit>;
}
