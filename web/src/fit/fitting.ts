import type { Estimate, Fit, Measurements, Table } from 'pliant-optimiser';
import type { Layout, Parameter } from 'pliant-wasm';
import type { Design } from '../design/design';
import type { Scene } from '../design/scene';
import { withParameter } from '../design/sliders';
import { Emitter } from '../emitter';
import { type Reply, type Request, startJob } from '../optimise/job';
import type { Player } from '../player/player';
import { decode, MAX_FILE_BYTES } from '../storage/files';

/** All of a layout that reading a table depends on. */
function vocabularyOf({ probes, parameters, dt, steps }: Layout): string {
  return JSON.stringify([[...probes, ...parameters].map(({ name, unit }) => [name, unit]), dt, steps]);
}

/** The measurements that belong to the open design, and the fit to them. A fit that ends is one edit. */
export class Fitting extends Emitter {
  tables: Table[] = [];
  measurements: Measurements | undefined;
  /** The values so far, while a fit is under way. */
  progress: Estimate[] | undefined;
  error: string | undefined;

  private done: { fit: Fit; before: Scene; after: Scene } | undefined;
  /** The user's choices of what to vary, by name. */
  private readonly choices = new Map<string, boolean>();
  private vocabulary = '';
  private stopJob: (() => void) | undefined;

  constructor(
    private readonly design: Design,
    private readonly player: Player,
  ) {
    super();
    design.subscribe((change) => {
      if (change === 'load') this.choices.clear();
      if (change === 'load') this.read([]);
      else if (change !== 'select' && this.progress) this.stop();
      else this.notify();
    });
    player.subscribe(() => {
      if (this.layout && vocabularyOf(this.layout) !== this.vocabulary) this.read(this.tables);
    });
  }

  get layout(): Layout | undefined {
    return this.player.unbuilt ? undefined : this.player.run?.layout;
  }

  /** The last fit, for as long as the design is as that left it. */
  get result(): Fit | undefined {
    return this.done?.after === this.design.shown.scene ? this.done.fit : undefined;
  }

  get canUndo(): boolean {
    return this.result !== undefined && this.done?.before !== this.done?.after;
  }

  /** At first not the drives, which an experimenter knows, nor what tells a table's rows apart. */
  isVaried({ name, live }: Parameter): boolean {
    return this.choices.get(name) ?? !(live || this.measurements?.curves.some(({ against }) => against === name));
  }

  choose({ name }: Parameter, varied: boolean): void {
    this.choices.set(name, varied);
    this.notify();
  }

  /** A file takes the place of one of its name, and keeps that one's maps. */
  async add(files: File[]): Promise<void> {
    for (const file of files) {
      const { name, size } = file;
      if (size > MAX_FILE_BYTES) throw new Error(`“${name}” is too large for the page. Use pliant fit.`);
      const text = decode(new Uint8Array(await file.arrayBuffer()));
      const earlier = this.tables.find((table) => table.name === name);
      this.read([...this.tables.filter((table) => table !== earlier), { name, text, maps: earlier?.maps ?? [] }]);
    }
  }

  /** Takes these tables in place of those that it has. */
  read(tables: Table[]): void {
    const { layout } = this;
    this.tables = tables;
    this.measurements = this.done = this.error = undefined;
    this.vocabulary = layout ? vocabularyOf(layout) : '';
    this.stop();
    if (!layout || tables.length === 0) return;
    this.start({ scene: this.design.shown.text, tables }, (reply) => {
      if ('measurements' in reply) this.measurements = reply.measurements;
    });
  }

  fit(): void {
    const varied = this.layout?.parameters.filter((parameter) => this.isVaried(parameter)) ?? [];
    this.done = this.error = undefined;
    this.progress = [];
    this.start(
      { scene: this.design.shown.text, tables: this.tables, vary: varied.map(({ name }) => name) },
      (reply) => {
        this.progress = 'estimates' in reply ? reply.estimates : undefined;
        if ('fit' in reply) this.apply(reply.fit, varied);
      },
    );
    this.notify();
  }

  stop(): void {
    this.stopJob?.();
    this.progress = undefined;
    this.notify();
  }

  private start(request: Request, receive: (reply: Reply) => void): void {
    this.stopJob = startJob(request, (reply) => {
      if ('error' in reply) this.error = reply.error;
      receive(reply);
      this.notify();
    });
  }

  private apply(fit: Fit, varied: Parameter[]): void {
    const { design } = this;
    const before = design.scene;
    const set = (scene: Scene, parameter: Parameter, index: number) =>
      withParameter(scene, parameter, fit.estimates[index].value, 5);
    if (varied.length > 0) design.edit(() => varied.reduce(set, design.shown.scene));
    this.done = { fit, before: varied.length > 0 ? before : design.shown.scene, after: design.shown.scene };
  }
}
