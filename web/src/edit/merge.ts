// Two bodies that a stroke joins become one.

import { referencesTo, removePart } from '../design/parts';
import { setIn } from '../design/path';
import type { Body, Scene } from '../design/scene';
import { isActuated, paintFor, substanceOf } from './inks';
import { bodyPart, update } from './parts';
import { follow, setPixels } from './regrid';
import { describe, replaced, selected, selectionsIn } from './selections';
import type { Survey } from './survey';

/** Whether all that the body says can be said by paints of another. */
export function isPlain(body: Body): boolean {
  const keys = ['name', 'kind', 'material', 'pixels', 'regions', 'pose', 'mu'];
  const byPaint = (body.regions ?? []).every(({ elements }) => elements?.paint);
  return byPaint && !JSON.stringify(body).includes('"x-') && Object.keys(body).every((key) => keys.includes(key));
}

export function canAbsorb(survey: Survey, name: string, other: string): boolean {
  const [body, guest] = [survey.body(name), survey.body(other)];
  const isFree = body.kind !== 'kinematic' && guest.kind !== 'kinematic' && body.mu === guest.mu;
  const pair = [name, other];
  const isJointed = survey.scene.actuators?.some(
    (entry) => entry.type === 'joint' && pair.includes(entry.body) && pair.includes(entry.to.body),
  );
  return isFree && !isJointed && isPlain(guest) && survey.pixels(name).lattice.matches(survey.pixels(other).lattice);
}

export function absorb(survey: Survey, name: string, other: string): Scene {
  const [host, guest] = [survey.pixels(name), survey.pixels(other)];
  const paints = new Map<string, string>();
  let { scene } = survey;
  const cells = guest.picture.solidCells();
  // One paint at a time, so that each finds the letters of the last taken.
  for (const old of guest.picture.paintsInUse()) {
    const own = isActuated(scene, other, old) ? old : undefined;
    const found = paintFor(survey.of(scene), name, substanceOf(survey.body(other), old), own);
    const { lattice } = survey.of(found.scene).pixels(name);
    const there = cells
      .filter((cell) => guest.picture.at(cell) === old)
      .map((cell) => lattice.cellAt(guest.lattice.centreOf(cell)));
    scene = setPixels(
      survey.of(found.scene),
      name,
      there.map((cell) => [cell, found.paint]),
    );
    paints.set(old, found.paint);
  }

  // A side, or the whole, of either body is only a part of both.
  const joined = survey.of(scene).pixels(name);
  for (const owner of [name, other]) {
    const before = owner === name ? host : guest;
    for (const { path, kind, selection } of selectionsIn(scene, owner)) {
      if (path[0] === 'bodies' || selection?.box || selection?.near) continue;
      if (owner === name && (selection?.paint || selection?.indices)) continue;
      const paint = paints.get(selection?.paint ?? '');
      const indices = follow(before, joined, (point) => point, kind, selected(survey, before, kind, selection));
      const same = paint ? { paint } : describe(survey, joined, kind, indices, selection?.side ? [selection] : []);
      scene = setIn(scene, path, replaced(selection, same));
    }
  }
  return removePart(
    update(scene, referencesTo(scene, bodyPart(other)), () => name),
    bodyPart(other),
  );
}
