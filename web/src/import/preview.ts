import { html, nothing } from 'lit/html.js';
import { live } from 'lit/directives/live.js';
import type { Choices, Readers, Source, Starter } from 'pliant-files';
import { readTyped } from '../design/entry';
import type { Scene } from '../design/scene';
import { counted, namedUnit } from '../math/units';
import { textButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { checkbox, slider } from '../ui/inputs';
import './import.css';
import type { Opened } from './source';
import { drawBody } from './thumbnail';

const MAX_COLUMNS = 600;
/** More elements than this run slowly in a browser. */
const MANY_ELEMENTS = 40_000;

export interface Accepted {
  starter: Starter;
  scene: Scene;
  /** Whether it joins the open design, rather than starts a new one. */
  joins: boolean;
}

const millimetres = (length: number) => String(Number((1000 * length).toPrecision(4)));

/** Shows what a file would give, while its size, threshold and resolution are chosen. */
export class Preview {
  private readonly dialog: Dialog;
  private readonly canvas = Object.assign(document.createElement('canvas'), {
    role: 'img',
    ariaLabel: 'The body that the file gives',
  });
  private choices: Choices;
  /** The last that could be read. Its controls stay on show while a choice fails. */
  private starter: Starter | undefined;
  private scene: Scene | undefined;
  private problem: string | undefined;
  /** What the field holds while it is no length, and why. */
  private badWidth: { text: string; problem: string } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private accepted: Accepted | undefined;

  constructor(
    private readonly readers: Readers,
    private readonly source: Opened,
    private readonly others: Source[],
    private readonly canJoin: boolean,
  ) {
    this.choices = { scale: source.scale };
    const first = this.read();
    // Another threshold may mend a picture, and nothing here mends any other file.
    if (first instanceof Error && source.decodedWidth === undefined) throw first;
    if (!(first instanceof Error)) {
      this.choices.fillOutlines = first.seemsOutlined;
      if (first.seemsMillimetres && first.fileColumns === 0) this.choices.scale = 1e-3;
    }
    this.dialog = new Dialog(`Import ${source.name}`, 'import');
    this.update();
  }

  /** Resolves to nothing if the user closes the preview. */
  async outcome(): Promise<Accepted | undefined> {
    await this.dialog.closed;
    clearTimeout(this.timer);
    return this.accepted;
  }

  private read(): Starter | Error {
    return this.readers.starter(this.source, this.others, this.choices);
  }

  private update(): void {
    this.timer = undefined;
    const made = this.read();
    this.problem = made instanceof Error ? made.message : this.badWidth?.problem;
    this.scene = made instanceof Error ? undefined : (JSON.parse(made.scene) as Scene);
    if (!(made instanceof Error)) this.starter = made;
    this.dialog.show(this.sheet());
    drawBody(this.canvas, this.scene?.bodies?.[0], this.starter);
  }

  /** Coalesces changes, since a slider may move many times while the file is read once. */
  private choose(change: Choices): void {
    this.choices = { ...this.choices, ...change };
    this.timer ??= setTimeout(() => this.update());
  }

  private accept(joins: boolean): void {
    if (this.timer !== undefined) this.update();
    const { starter, scene } = this;
    if (!starter || !scene || this.problem !== undefined) return;
    this.accepted = { starter, scene, joins };
    this.dialog.close();
  }

  /** A bare number is in the field's millimetres. An empty field gives the width back to the file. */
  private chooseWidth(text: string): void {
    const typed = String(readTyped(text.normalize('NFKC'), namedUnit('mm')));
    const width = typed === '' ? undefined : this.readers.readLength(typed.replace(/\d$/, '$& mm'));
    this.badWidth = width instanceof Error ? { text, problem: `Width: ${width.message}` } : undefined;
    this.choose(width instanceof Error ? {} : { width });
  }

  private widthField(width: number) {
    return html`<label>
      <span>Width</span>
      <input
        type="text"
        aria-label="Width"
        aria-invalid=${this.badWidth !== undefined}
        .value=${live(this.badWidth?.text ?? millimetres(width))}
        @change=${({ target }: Event) => this.chooseWidth((target as HTMLInputElement).value)}
      />
      <output>mm</output>
    </label>`;
  }

  private slider(label: string, key: 'columns' | 'threshold', range: number[], value: number, shown: string) {
    const input = slider(label, range, value, (to) => this.choose({ [key]: to }));
    return html`<label><span>${label}</span>${input}<output>${shown}</output></label>`;
  }

  private toggle(label: string, key: 'invert' | 'fillOutlines') {
    const box = checkbox(label, this.choices[key] ?? false, (on) => this.choose({ [key]: on }));
    return html`<label>${box}${label}</label>`;
  }

  private maskFields() {
    const { threshold = 0.5 } = this.choices;
    const fileColumns = this.starter?.fileColumns ?? this.source.decodedWidth ?? 1;
    const columns = this.scene?.bodies?.[0].pixels?.rows?.[0].length ?? this.choices.columns ?? fileColumns;
    const most = Math.max(Math.min(fileColumns, MAX_COLUMNS), columns);
    return html`
      ${this.slider('Resolution', 'columns', [Math.min(8, most), most, 1], columns, counted(columns, 'column'))}
      ${this.slider('Threshold', 'threshold', [0.02, 0.98, 0.02], threshold, `${Math.round(100 * threshold)} %`)}
      <div class="toggles">
        ${this.toggle('Light on dark', 'invert')}${this.toggle('Fill outlines', 'fillOutlines')}
      </div>
    `;
  }

  private remarks({ notes, seemsInverted, elements, fileColumns }: Starter): string[] {
    const { width, scale, invert } = this.choices;
    const guessesUnit = fileColumns === 0 && scale !== undefined && width === undefined;
    return [
      ...notes.map((note) => note.charAt(0).toUpperCase() + note.slice(1)),
      ...(guessesUnit ? ['The file’s numbers are taken as millimetres. If they are not, change the width.'] : []),
      ...(seemsInverted && !invert ? ['Material lies all round the border. Is the design light on dark?'] : []),
      ...(elements > MANY_ELEMENTS ? ['So many elements will run slowly in the browser.'] : []),
    ];
  }

  private sheet() {
    const { starter, problem } = this;
    const summary = ({ width, height, elements, chambers }: Starter) =>
      `${millimetres(width)} × ${millimetres(height)} mm, ${counted(elements, 'element')}, ${counted(chambers, 'chamber')}`;
    const button = (label: string, joins: boolean) =>
      textButton(label, () => this.accept(joins), {
        style: joins ? undefined : 'primary',
        disabled: problem !== undefined,
      });
    return html`
      ${this.canvas}
      <p role="status" class=${problem ? 'refusal' : 'summary'}>${problem ?? (starter && summary(starter))}</p>
      ${starter ? this.widthField(starter.width) : nothing} ${starter?.fileColumns === 0 ? nothing : this.maskFields()}
      <ul>
        ${starter && !problem ? this.remarks(starter).map((remark) => html`<li>${remark}</li>`) : nothing}
      </ul>
      <footer>
        ${this.canJoin ? button('Add to this design', true) : nothing}${button('Start a new design', false)}
      </footer>
    `;
  }
}
