import { html, render } from 'lit/html.js';
import { type Problem, problemOf } from '../engine/problem';
import { WorkerEngine } from '../engine/worker-engine';
import { Player } from '../player/player';
import { colouring } from '../ui/colouring';
import { problems, warnings } from '../ui/messages';
import { parameters } from '../ui/parameters';
import { actuators, probes } from '../ui/readouts';
import { togglePlay, transport } from '../ui/transport';
import { dark, light } from '../view/palette';
import { Viewer } from '../view/viewer';
import { download } from './gallery';
import { addressedExample, navigation } from './navigation';

function find<Kind extends HTMLElement>(selector: string, kind: new () => Kind): Kind {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page lacks ${selector}.`);
  return element;
}

function fill(id: string, content: unknown): void {
  render(content, find(`#${id}`, HTMLElement));
}

const canvas = find('canvas', HTMLCanvasElement);
const player = new Player(new WorkerEngine());
const viewer = new Viewer(canvas, player, showControls);
let downloadProblem: Problem | undefined;

function showControls(): void {
  const { run } = player;
  fill('problems', problems([downloadProblem, viewer.problem, player.problem]));
  fill('colouring', colouring(player, viewer));
  fill('transport', transport(player));
  fill('panels', run && [parameters(player), warnings(run), probes(run), actuators(run, viewer.palette)]);
}

async function showExample(): Promise<void> {
  const example = addressedExample();
  document.title = `${example.title} · Pliant`;
  canvas.setAttribute('aria-label', example.title);
  fill('gallery', navigation(example));
  fill(
    'heading',
    html`<h1>${example.title}</h1>
      <p>${example.description}</p>`,
  );

  const scene = await download(example).catch(problemOf);
  if (example !== addressedExample()) return;
  if (scene instanceof Uint8Array) {
    downloadProblem = undefined;
    player.open(scene);
    player.play();
  } else {
    downloadProblem = scene;
    await player.close();
  }
}

const SHORTCUTS: Partial<Record<string, () => void>> = {
  ' ': () => togglePlay(player),
  '.': () => player.step(),
  r: () => player.reset(),
};

addEventListener('keydown', (event) => {
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  const owners = event.key === ' ' ? 'button, select, [type=number]' : 'select, [type=number]';
  const taken = event.target instanceof Element && event.target.matches(owners);
  if (!shortcut || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || event.key === '.') shortcut();
});

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const followScheme = () => (viewer.palette = darkScheme.matches ? dark : light);
darkScheme.addEventListener('change', followScheme);
followScheme();

addEventListener('hashchange', () => void showExample());
void showExample();
