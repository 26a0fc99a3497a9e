import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Job, Result } from '../../web/src/batch/job';
import { repositoryPath } from '../wasm/support';

const PROGRAM = repositoryPath('build/bin/pliant');

/** A `pliant serve` on loopback, with a folder of its own, which ends with the test. */
export class TestServer {
  readonly folder = mkdtempSync(join(tmpdir(), 'pliant-'));
  address = '';
  process: ChildProcess | undefined;

  private constructor(private readonly options: string[]) {
    onTestFinished(async () => {
      await this.kill();
      rmSync(this.folder, { recursive: true });
    });
  }

  static async start(...options: string[]): Promise<TestServer> {
    const server = new TestServer(options);
    await server.restart();
    return server;
  }

  /** At the address that it had. */
  async restart(): Promise<void> {
    const port = this.address ? new URL(this.address).port : '0';
    const words = ['serve', '--data', join(this.folder, 'jobs'), '--port', port, ...this.options];
    const child = spawn(PROGRAM, words, { env: { ...process.env, PLIANT_TOKEN: '' } });
    this.process = child;
    this.address = await new Promise((resolve, reject) => {
      child.stdout.once('data', (line) => resolve(/http\S+/.exec(String(line))?.[0] ?? ''));
      child.once('error', reject).once('exit', () => reject(new Error(String(child.stderr.read()))));
    });
  }

  async kill(): Promise<void> {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  ask(path: string, init?: RequestInit): Promise<Response> {
    return fetch(`${this.address}api/v1/${path}`, init);
  }

  async json<Value>(path: string, init?: RequestInit): Promise<Value> {
    const response = await this.ask(path, init);
    if (!response.ok) throw new Error(await response.text());
    return response.json() as Promise<Value>;
  }

  /** Returns the job's path. */
  async post(order: object): Promise<string> {
    return `jobs/${(await this.json<Job>('jobs', { method: 'POST', body: JSON.stringify(order) })).id}`;
  }

  /** Returns its events. */
  async ended(job: string): Promise<string> {
    return (await this.ask(`${job}/events`)).text();
  }

  /** The file that `pliant batch --out` writes. */
  async batchCsv(scene: string, ...options: string[]): Promise<string> {
    await this.batch(scene, ...options, '--out', 'results.csv');
    return readFileSync(join(this.folder, 'results.csv'), 'utf8');
  }

  /** What `pliant batch` gives. */
  async batch(scene: string, ...options: string[]): Promise<Result[]> {
    writeFileSync(join(this.folder, 'scene'), scene);
    const words = ['batch', 'scene', '--json', ...options];
    const child = spawn(PROGRAM, words, { cwd: this.folder, stdio: ['ignore', 'pipe', 'ignore'] });
    const [output] = await Promise.all([json(child.stdout), once(child, 'exit')]);
    return (output as { results: Result[] }).results;
  }
}
