import type { Core } from 'pliant-wasm';
import type { Design } from '../design/design';
import { type Chamber, chambersOf } from '../edit/chambers';
import type { ColliderShape } from '../edit/colliders';
import { hitShapesOf, type PartHitShape } from '../edit/hit-test';
import { type Ink, paintableMaterials } from '../edit/inks';
import type { OutlineType } from '../edit/outlines';
import type { BrushOptions } from '../edit/paint';
import { bodyOf, entryOf } from '../edit/parts';
import type { JointKind, ProbeType } from '../edit/rig';
import { type Edit, EditError, SceneQuery } from '../edit/scene-query';
import type { Mirror } from '../edit/strokes';
import { Emitter } from '../emitter';
import * as g from '../math/geometry';
import type { Point } from '../math/geometry';
import { roundDown } from '../math/units';
import type { Viewer } from '../view/viewer';
import type { ToolId } from './catalogue';

export interface Settings {
  /** The first material, until another is chosen. */
  ink?: Ink;
  brushWidth: number;
  wallWidth: number;
  hollow: boolean;
  inside: boolean;
  mirror?: Mirror;
  outline: OutlineType;
  collider: ColliderShape;
  wholeBody: boolean;
  springPulls: boolean;
  joint: JointKind;
  holdTravels: boolean;
  probe: ProbeType;
}

/** What the tools share: the design, the stage, their settings and a line of text for the user. */
export class Workbench extends Emitter {
  tool: ToolId = 'grab';
  settings: Readonly<Settings> = {
    brushWidth: 3,
    wallWidth: 2,
    hollow: false,
    inside: false,
    outline: 'disc',
    collider: 'ground',
    wholeBody: false,
    springPulls: true,
    joint: 'hinge',
    holdTravels: false,
    probe: 'displacement',
  };
  /** Why the last edit was not made. */
  notice = '';

  private cache?: { query: SceneQuery; chambers: Chamber[]; hitShapes: PartHitShape[] };

  constructor(
    readonly design: Design,
    readonly stage: Viewer,
    private readonly core: Core,
  ) {
    super();
  }

  get query(): SceneQuery {
    return new SceneQuery(this.design.scene, this.core);
  }

  get chambers(): Chamber[] {
    return chambersOf(this.stage.layout);
  }

  get hitShapes(): PartHitShape[] {
    const { query, chambers, cache } = this;
    if (cache?.query.scene === query.scene && cache.chambers === chambers) return cache.hitShapes;
    return (this.cache = { query, chambers, hitShapes: hitShapesOf(query, chambers) }).hitShapes;
  }

  /** The selected body, or the one that the selected part is on. */
  get body(): string | undefined {
    const { scene, selection } = this.design;
    if (selection?.section === 'bodies') return selection.name;
    return bodyOf(entryOf(scene, 'actuators', selection) ?? entryOf(scene, 'probes', selection));
  }

  get centre(): Point {
    return this.stage.toWorld(g.scale(this.stage.size, 0.5));
  }

  /** The snapping step: a body's pixel size, or else a round length of about a hundredth of the view. */
  get cellSize(): number {
    const shapes = this.query.shapes();
    const shape = (shapes.find(({ name }) => name === this.body) ?? shapes.at(0))?.shape;
    const most = Math.max(...this.stage.size) / this.stage.zoom / 80;
    return shape?.cellSize ?? roundDown(most, [5, 2.5]);
  }

  get ink(): Ink {
    const { ink } = this.settings;
    const materials = paintableMaterials(this.design.scene);
    return ink && (ink.kind !== 'material' || materials.includes(ink.name))
      ? ink
      : { kind: 'material', name: materials[0] };
  }

  brushOptions(erases: boolean): BrushOptions {
    return {
      ink: erases ? { kind: 'empty' } : this.ink,
      inside: this.settings.inside,
      body: this.body,
      pixel: this.cellSize,
    };
  }

  choose(tool: ToolId): void {
    this.tool = tool;
    this.setNotice('');
  }

  configure(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.notify();
  }

  setNotice(notice: string): void {
    this.notice = notice;
    this.notify();
  }

  /** Makes an edit, or says why not. Returns whether it was made. */
  apply(make: (query: SceneQuery) => Edit, gesture?: unknown): boolean {
    let edit: Edit;
    try {
      if (this.design.broken) throw new EditError('The scene’s text has a mistake. Mend it or undo it first.');
      edit = make(this.query);
    } catch (error) {
      const cause = error instanceof Error && !(error instanceof TypeError) ? `: ${error.message}` : '.';
      this.setNotice(
        error instanceof EditError ? error.message : `This part of the scene has a mistake to mend first${cause}`,
      );
      return false;
    }
    this.notice = '';
    this.design.edit(() => edit.scene, { gesture, select: edit.select });
    this.notify();
    return true;
  }

  /** After a part is placed: shows the run if anything drives it, and else the part with its handles. */
  showResult(): void {
    const moves = this.design.scene.actuators?.some(({ type }) => type !== 'hold' && type !== 'pin');
    this.choose(moves ? 'grab' : 'select');
  }
}
