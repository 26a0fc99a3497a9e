import { html, nothing } from 'lit/html.js';
import { X } from 'lucide';
import { type Box, pairOf } from '../math/geometry';
import { preference, setPreference } from '../storage/preferences';
import type { Tools } from '../tools';
import type { ToolId } from '../tools/catalogue';
import type { Settings } from '../tools/workbench';
import { textButton } from '../ui/button';
import { renderInto } from '../ui/dom';
import { iconButton } from '../ui/icon';
import { cssColour } from '../view/palette';
import './guide.css';
import type { Page } from './page';

const millimetres = (x0: number, y0: number, x1: number, y1: number): Box =>
  pairOf(x0 / 1000, y0 / 1000, x1 / 1000, y1 / 1000);

/** In view while it is drawn, which also makes its pixels 1 mm, and then while it bends. */
const DRAWING = millimetres(-37, 0, 37, 34);
const BENDING = millimetres(-40, -40, 52, 56);
const BOXES = [0, 1, 2, 3].map((index) => millimetres(-33.5 + 18 * index, 2.5, -20.5 + 18 * index, 25.5));

/** What the design has so far. */
interface Progress {
  bodies: number;
  chambers: number;
  held: boolean;
  inflated: boolean;
}

interface Step {
  title: string;
  text: string;
  tool: [ToolId, Partial<Settings>?];
  /** Where to draw. */
  targets: Box[];
  done: (progress: Progress) => boolean;
}

const STEPS: Step[] = [
  {
    title: 'Draw the spine',
    text: 'Drag across the dashed strip, from corner to corner.',
    tool: ['rectangle', { hollow: false }],
    targets: [millimetres(-33.5, 0.5, 33.5, 4.5)],
    done: ({ bodies }) => bodies > 0,
  },
  {
    title: 'Add the air chambers',
    text: 'Drag out each dashed box. They stand on the spine, with gaps between.',
    tool: ['rectangle', { hollow: true }],
    targets: BOXES,
    done: ({ bodies, chambers }) => bodies === 1 && chambers >= BOXES.length,
  },
  {
    title: 'Clamp one end',
    text: 'Click the left edge.',
    tool: ['hold'],
    targets: [millimetres(-36, -1, -33, 27)],
    done: ({ held }) => held,
  },
  {
    title: 'Inflate it',
    text: 'Click a chamber.',
    tool: ['pressure', { wholeBody: true }],
    targets: [],
    done: ({ inflated }) => inflated,
  },
];

/** Leads a newcomer to a working finger. Its step is read from the design, so undo takes it back too. */
export class Guide {
  private state: 'offer' | 'starting' | 'leading' | 'off' = preference('guide') ? 'off' : 'offer';
  private step = -1;
  private skipped = new Set<Step>();

  constructor(
    private readonly page: Page,
    private readonly tools: Tools,
  ) {
    const { design, viewer } = page;
    design.subscribe((change) => {
      if (change !== 'load' || this.state === 'offer') return;
      this.state = this.state === 'starting' ? 'leading' : 'off';
      viewer.redraw();
    });
    viewer.subscribe(() => this.update());
    viewer.addOverlay((context) => this.drawTargets(context));
  }

  start(): void {
    setPreference('guide', 'seen');
    this.state = 'starting';
    this.step = -1;
    this.skipped = new Set();
    this.page.workspace.go('#new');
  }

  private stop(): void {
    setPreference('guide', 'seen');
    this.state = 'off';
    this.page.viewer.redraw();
  }

  private progress(): Progress {
    const { design, viewer } = this.page;
    const has = (wanted: string) => design.scene.actuators?.some(({ type }) => type === wanted) ?? false;
    return {
      bodies: design.scene.bodies?.length ?? 0,
      chambers: viewer.layout?.bodies.reduce((sum, { chambers }) => sum + chambers.length, 0) ?? 0,
      held: has('hold'),
      inflated: has('pressure'),
    };
  }

  /** Once the guide is complete, further edits do not reopen a step. Only an undo does. */
  private dueStep(): number {
    const progress = this.progress();
    const isUndone = this.page.design.canRedo && !progress.inflated;
    if (this.step === STEPS.length && !isUndone) return this.step;
    const open = STEPS.findIndex((step) => !step.done(progress) && !this.skipped.has(step));
    return open < 0 ? STEPS.length : open;
  }

  private update(): void {
    const { design, viewer } = this.page;
    const { bench, isBusy } = this.tools;
    // Each step switches the tool, so wait until the user's stroke has ended.
    if (this.state === 'leading' && viewer.layout && !isBusy()) {
      const step = this.dueStep();
      if (step !== this.step) {
        if (this.step < 0 || step === STEPS.length) viewer.fit(step === STEPS.length ? BENDING : DRAWING);
        this.step = step;
        if (step === STEPS.length) design.select(undefined); // The slider then comes first in the panel.
        const [tool, settings = {}] = STEPS.at(step)?.tool ?? ['grab', { hollow: false, wholeBody: false }];
        bench.configure(settings);
        bench.choose(tool);
      }
    }
    renderInto('guide', this.card());
  }

  private card() {
    const card = (title: string, text: string, action: unknown) =>
      html`<section class="card row banner" aria-label="Guide">
        <p role="status"><b>${title}</b> ${text}</p>
        ${action} ${iconButton('Close the guide', X, () => this.stop())}
      </section>`;

    if (this.state === 'offer' && !this.page.design.canUndo && this.tools.bench.tool === 'grab')
      return card(
        'Make your own soft robot',
        'Draw a finger in four steps.',
        textButton('Start', () => this.start(), { style: 'primary' }),
      );
    if (this.state !== 'leading' || this.step < 0) return nothing;
    const step = STEPS.at(this.step);
    if (!step)
      return card(
        'That is your finger',
        'Pull on it, change its pressure under Design, or draw on.',
        textButton('Done', () => this.stop(), { style: 'primary' }),
      );
    const skip = () => {
      this.skipped.add(step);
      this.page.viewer.redraw();
    };
    return card(
      `${this.step + 1} of ${STEPS.length}: ${step.title}`,
      step.text,
      textButton('Skip', skip, { style: 'quiet' }),
    );
  }

  private drawTargets(context: CanvasRenderingContext2D): void {
    const { viewer } = this.page;
    if (this.state !== 'leading' || this.step < 0 || !viewer.atRest) return;
    context.strokeStyle = cssColour(viewer.palette.accent);
    context.lineWidth = 2;
    context.setLineDash([6, 5]);
    for (const box of STEPS.at(this.step)?.targets ?? []) {
      const [[x0, y0], [x1, y1]] = box.map((corner) => viewer.toScreen(corner));
      context.strokeRect(x0, y0, x1 - x0, y1 - y0);
    }
  }
}
