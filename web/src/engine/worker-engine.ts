import { RemoteEngine } from './remote-engine';

/** The playground's engine, whose worker downloads the core. */
export class WorkerEngine extends RemoteEngine {
  constructor() {
    super(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  }
}
