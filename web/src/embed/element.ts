// <pliant-scene>. types/element.d.ts documents its members.

import type { Layout } from 'pliant-wasm';
import type { PliantSceneControls, Value } from 'pliant-web';
import { problemOf, withRetries } from '../engine/problem';
import { OPTION_ATTRIBUTES, SCENE_ATTRIBUTES } from './attributes';
import { Demo } from './demo';
import { styles } from './panel';
import { parametersOf, Reporter } from './reporter';
import { runToEnd } from './run';
import { inlineScene, sceneOf } from './source';
import { numberOf, numbersOf, setupOf } from './values';

/** A scene that has been built. */
interface Loaded {
  demo: Demo;
  scene: string;
  layout: Layout;
}

class Deferred<Result> {
  settled = false;
  settle!: (outcome: Result | Error) => void;
  readonly promise = new Promise<Result>((resolve, reject) => {
    this.settle = (outcome) => {
      this.settled = true;
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    };
  });

  constructor() {
    // The demo shows its error, so a page need not catch it.
    this.promise.catch(() => undefined);
  }
}

/** Until the parser has reached the end of the page, an element may still get children. */
function parsed(): Promise<unknown> {
  if (document.readyState !== 'loading') return Promise.resolve();
  return new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
}

class PliantScene extends HTMLElement implements PliantSceneControls {
  static readonly observedAttributes = [...SCENE_ATTRIBUTES, ...OPTION_ATTRIBUTES];

  readonly #root = this.attachShadow({ mode: 'open' });
  #demo: Demo | undefined;
  #loading = new Deferred<Loaded>();
  #calls: Promise<unknown> = Promise.resolve();
  #inline: string | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
    const children = new MutationObserver(() => this.#demo && inlineScene(this) !== this.#inline && this.#load());
    children.observe(this, { childList: true, characterData: true, subtree: true });
  }

  get ready() {
    return this.#loading.promise.then(({ layout }) => layout);
  }

  get playing() {
    return this.#demo?.player.playing ?? false;
  }

  get parameters() {
    return this.#demo?.layout ? parametersOf(this.#demo) : {};
  }

  get overrides() {
    return { ...this.#demo?.player.parameters };
  }

  play() {
    return this.#enqueue(({ demo }) => demo.player.play());
  }

  pause() {
    return this.#enqueue(({ demo }) => demo.player.pause());
  }

  reset() {
    return this.#enqueue(({ demo }) => demo.player.reset());
  }

  set(name: string, value: Value) {
    return this.#enqueue(async ({ demo, scene, layout }) => {
      const names = layout.parameters.map((parameter) => parameter.name);
      if (!names.includes(name))
        throw new Error(`There is no parameter “${name}”. The scene has ${names.join(', ') || 'none'}.`);
      demo.player.setParameter(name, await withRetries(() => numberOf(demo.engine, scene, name, value)));
    });
  }

  async run(parameters: Readonly<Record<string, Value>> = {}) {
    // Later calls wait only until it has read the parameters.
    const { demo, scene, values } = await this.#enqueue((loaded) => ({
      ...loaded,
      values: loaded.demo.player.parameters,
    }));
    const { engine } = demo;
    return withRetries(async () =>
      runToEnd(engine, scene, { ...values, ...(await numbersOf(engine, scene, parameters)) }),
    );
  }

  connectedCallback(): void {
    if (!this.#demo) this.#load();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is reconnected by then, and keeps running.
    queueMicrotask(() => this.isConnected || this.#unload());
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    const demo = this.#demo;
    if (!demo || before === now) return;
    if (SCENE_ATTRIBUTES.includes(name)) this.#load();
    else demo.restyle();
    if (name === 'autoplay' && demo.layout) demo.autoplay();
  }

  #enqueue<Result>(call: (loaded: Loaded) => Result | Promise<Result>): Promise<Result> {
    const { promise } = this.#loading;
    const result = this.#calls.then(() => promise).then(call);
    this.#calls = result.catch(() => undefined);
    return result.then(); // A fresh promise, so that an ignored failure is an unhandled rejection.
  }

  #unload(): void {
    this.#demo?.dispose();
    this.#demo = undefined;
    if (this.#loading.settled) this.#loading = new Deferred();
  }

  #load(): void {
    this.#unload();
    const demo = (this.#demo = new Demo(this, this.#root));
    this.#inline = inlineScene(this);
    this.#open(demo).catch((error: unknown) => {
      const { message, path } = problemOf(error);
      demo.fail(message);
      this.#emit(demo, 'error', { message, path }, Object.assign(new Error(message), { path }));
    });
  }

  async #open(demo: Demo): Promise<void> {
    const { engine, player } = demo;
    await parsed();
    if (demo !== this.#demo) return;
    const scene = await sceneOf(this);
    const setup = await withRetries(() => setupOf(this, engine, scene));
    if (demo !== this.#demo) return;

    const reporter = new Reporter(demo, (type, detail) => {
      const { layout } = demo;
      // The first event is "ready", or else "error".
      this.#emit(demo, type, detail, layout ? { demo, scene, layout } : Object.assign(new Error(), detail));
    });
    player.subscribe(() => reporter.update());
    player.open(scene, setup);
  }

  /** `outcome` settles `ready` if it is still pending. A replaced demo emits nothing. */
  #emit(demo: Demo, type: string, detail: object, outcome: Loaded | Error): void {
    if (demo !== this.#demo) return;
    this.#loading.settle(outcome);
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

customElements.define('pliant-scene', PliantScene);
