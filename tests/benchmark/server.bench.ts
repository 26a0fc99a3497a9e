// The batch server on loopback: its rate, its answers under load, and its memory. It reads Linux's /proc.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, get, type IncomingMessage } from 'node:http';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { Job } from '../../web/src/batch/job';
import { beam, read } from '../wasm/support';
import { TestServer } from '../web/server';

const ROUNDS = 3;
const text = String(read('examples/tendon_beam.json'));
const sweepOf = (count: number) => ({ scene: JSON.parse(text) as object, sweep: { T: { from: 0, to: 100, count } } });

/** In seconds: a process's own, or that of its children that have ended. */
function cpuTime(pid: number | undefined, whose: 'own' | 'children'): number {
  const fields = readFileSync(`/proc/${String(pid)}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ');
  const first = whose === 'own' ? 11 : 13;
  return (Number(fields[first]) + Number(fields[first + 1])) / 100;
}

function residentMegabytes(pid: number | undefined): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${String(pid)}/status`, 'utf8'))?.[1]) * 1.024e-3;
}

/** On the client's own connection. `fetch` would take as much of the CPU as the job does. */
async function download(url: string, agent: Agent): Promise<string> {
  const [response] = (await once(get(url, { agent }), 'response')) as [IncomingMessage];
  const body = await textOf(response);
  if (response.statusCode !== 200) throw new Error(body);
  return body;
}

async function timed(work: () => Promise<unknown>, cpu: () => number): Promise<{ wall: number; cpu: number }> {
  const before = [performance.now(), cpu()];
  await work();
  return { wall: (performance.now() - before[0]) / 1000, cpu: cpu() - before[1] };
}

test('rate', { timeout: 900_000 }, async () => {
  const count = 512;
  const server = await TestServer.start();
  const serve = async () => {
    const job = await server.post(sweepOf(count));
    await server.ended(job);
    expect((await server.json<{ results: unknown[] }>(`${job}/results`)).results).toHaveLength(count);
  };
  const [program, served] = [0, 1].map(() => [] as { wall: number; cpu: number }[]);
  for (let round = 0; round < ROUNDS; round++) {
    program.push(
      await timed(
        () => server.batch(text, '--sweep', `T=0:100:${count}`),
        () => cpuTime(process.pid, 'children'),
      ),
    );
    served.push(await timed(serve, () => cpuTime(server.process?.pid, 'own')));
  }
  for (const clock of ['wall', 'cpu'] as const) {
    const [own, theirs] = [served, program].map((runs) => count / Math.min(...runs.map((run) => run[clock])));
    console.log(
      `Tendon beams a second, ${clock} time: ${own.toFixed(1)} from POST to results, ${theirs.toFixed(1)} by pliant batch: ` +
        `${((100 * own) / theirs).toFixed(0)} %`,
    );
  }
});

test('50 clients', { timeout: 900_000 }, async () => {
  const count = 1024;
  const server = await TestServer.start();
  const job = `${server.address}api/v1/${await server.post(sweepOf(count))}`;
  const waits: number[] = [];
  const poll = async (client: number) => {
    const agent = new Agent({ keepAlive: true });
    await pause(4 * client);
    for (let status = ''; status !== 'done';) {
      await pause(200);
      const start = performance.now();
      ({ status } = JSON.parse(await download(job, agent)) as Job);
      waits.push(performance.now() - start);
    }
  };
  const stream = async () => {
    const events = await download(`${job}/events`, new Agent());
    expect(events.split('event: result')).toHaveLength(count + 1);
  };
  const lateness = monitorEventLoopDelay();
  lateness.enable();
  const outcomes = await Promise.allSettled(Array.from({ length: 50 }, (_, client) => [poll(client), stream()]).flat());
  lateness.disable();
  const failed = outcomes.filter(({ status }) => status === 'rejected');
  waits.sort((a, b) => a - b);
  const [median, tail] = [0.5, 0.99].map((share) => waits[Math.floor(share * waits.length)].toFixed(1));
  console.log(
    `50 clients, each streaming and polling: ${failed.length} failed; ${waits.length} statuses took ${median} ms ` +
      `(median) and ${tail} ms (99th percentile), when the clients' own 10 ms timer took ` +
      `${(lateness.percentile(99) / 1e6).toFixed(1)} ms`,
  );
  expect(failed).toEqual([]);
});

test('cancel', async () => {
  const server = await TestServer.start();
  const job = await server.post(sweepOf(100_000));
  await pause(3000);
  const start = performance.now();
  await server.json(`${job}/cancel`, { method: 'POST' });
  let busy = start;
  for (let used = 0; performance.now() < busy + 1000;) {
    await pause(10);
    const now = cpuTime(server.process?.pid, 'own');
    if (now > used) [used, busy] = [now, performance.now()];
  }
  console.log(`From a cancel to the last use of the CPU: ${(busy - start).toFixed(0)} ms`);
});

test('memory', { timeout: 900_000 }, async () => {
  const server = await TestServer.start();
  const order = { scene: JSON.parse(beam()) as object, sweep: { load: { from: 0, to: 1, count: 8 } } };
  const sizes = [];
  for (let jobs = 1; jobs <= 1000; jobs++) {
    const job = await server.post(order);
    await server.ended(job);
    await server.json(`${job}/results`);
    if (jobs === 100 || jobs === 1000) sizes.push(residentMegabytes(server.process?.pid).toFixed(1));
  }
  console.log(`Resident memory: ${sizes[0]} MB after 100 jobs, and ${sizes[1]} MB after 1,000`);
});
