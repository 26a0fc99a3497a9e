// What fills a pressure's chambers: a given pressure, a syringe, or air.

import { attempt } from '../attempt';
import { realIn } from '../design/entry';
import { getIn, type Path } from '../design/path';
import { type Actuator, FORMAT, hasDepth, isRound, type Scene } from '../design/scene';
import { schemaAt, unitIn } from '../design/schema';
import { orThrow } from '../engine/core';
import type { SceneQuery } from '../edit/scene-query';
import { setField } from './edits';
import { writePreset } from './presets';

export type Pressure = Extract<Actuator, { type: 'pressure' }>;

const DRIVES = {
  pressure: 'a given pressure',
  area: 'a syringe, by area',
  volume: 'a syringe, by volume',
  sealed: 'sealed air',
  valve: 'air through a valve',
};
export type Drive = keyof typeof DRIVES;

const ATMOSPHERE = 101_325;

export function driveOf(entry: Pressure): Drive {
  if (entry.gas) return entry.gas.supply === undefined ? 'sealed' : 'valve';
  return (['area', 'volume'] as const).find((key) => entry[key] !== undefined) ?? 'pressure';
}

/** Those that this scene allows, each with its name in words. */
export function drivesFor(scene: Scene): [string, string][] {
  const barred = isRound(scene) ? 'area' : hasDepth(scene) ? undefined : 'volume';
  return Object.entries(DRIVES).filter(([drive]) => drive !== barred);
}

/** What the core measures of its chambers as they are built. */
function builtSize(query: SceneQuery, { name, body, at }: Pressure, type: string): number {
  const { parameters, materials, plane, depth } = query.scene;
  const parts = {
    bodies: [query.body(body)],
    actuators: [{ name, type: 'pressure', body, at, pressure: 0 }],
    probes: [{ name: '_size', type, actuator: name }],
  };
  const scene = JSON.stringify({ pliant: FORMAT, parameters, materials, plane, depth, ...parts });
  const simulation = orThrow(query.core.simulate(scene, {}));
  try {
    return orThrow(simulation.probe('_size'))[0];
  } finally {
    simulation.delete();
  }
}

/** A syringe adds a fifth to the chambers, and a valve fills them early in the run. */
export function withDrive(query: SceneQuery, path: Path, drive: Drive): Scene {
  const { scene } = query;
  const entry = getIn(scene, path) as Pressure;
  const set = (key: string, value: unknown) => setField(scene, [...path, key], value);
  const pressure = entry.pressure ?? entry.gas?.supply ?? schemaAt(scene, [...path, 'pressure'])?.['x-first'];
  if (drive === 'pressure') return set(drive, pressure);
  if (drive === 'sealed') return set('gas', {});

  const size = attempt(() => builtSize(query, entry, drive === 'area' ? 'chamber_area' : 'chamber_volume')) ?? 1e-6;
  const duration = attempt(() => query.number(scene.duration, 1)) ?? 1;
  const written = (si: number, digits: number, ...keys: string[]) => {
    const unit = unitIn(scene, schemaAt(scene, [...path, ...keys]) ?? {});
    return unit ? realIn(si, unit, digits) : si;
  };
  if (drive === 'valve')
    return set('gas', {
      supply: pressure,
      resistance: written((ATMOSPHERE * duration) / (50 * size), 2, 'gas', 'resistance'),
    });
  const [base, height] = [written(size, 6, drive), written(size / 5, 2, drive)];
  return set(drive, writePreset({ shape: 'ramp', base, height, times: [0, duration / 2] }));
}
