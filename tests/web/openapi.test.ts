// The OpenAPI document against the server that serves it.

import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { beam, failingBeam, read } from '../wasm/support';
import { TestServer } from './server';

interface Answer {
  $ref?: string;
  content?: Record<string, { schema: object }>;
}

interface Document {
  paths: Record<string, Partial<Record<string, { responses: Partial<Record<string, Answer>> }>>>;
  components: { responses: Record<string, Answer>; schemas: object };
}

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];
const document = JSON.parse(String(read('native/server/openapi.json'))) as Document;
const ajv = new Ajv({ nullable: true, allErrors: true });

function expectToFit(schema: object, value: unknown): void {
  expect(
    ajv.validate({ allOf: [schema], components: { schemas: document.components.schemas } }, value) || ajv.errors,
  ).toBe(true);
}

const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });

test('the document has every route, and no other', async () => {
  const server = await TestServer.start();
  expect(await server.json('openapi.json')).toEqual(document);
  const routes = String(read('native/server/service.cpp')).matchAll(/route\("(\w+)", "(.+?)"/g);
  expect(new Set([...routes].map(([, , path]) => path))).toEqual(new Set(Object.keys(document.paths)));
  for (const [path, item] of Object.entries(document.paths)) {
    const { headers } = await server.ask(path.slice(1).replace('{id}', 'any'), { method: 'PUT' });
    expect(headers.get('Allow')?.toLowerCase().split(', ').sort()).toEqual(METHODS.filter((each) => item[each]).sort());
  }
});

test('each answer is one that the document describes', async () => {
  const server = await TestServer.start('--max-queue', '1', '--max-streams', '1');
  const untried = new Set(
    Object.entries(document.paths).flatMap(([path, item]) =>
      METHODS.flatMap((method) => Object.keys(item[method]?.responses ?? {}).map((key) => `${method} ${path} ${key}`)),
    ),
  );
  let id = '';
  async function check(method: string, target: string, status: number, body?: string): Promise<string> {
    const [path] = target.split('?');
    const response = await server.ask(target.slice(1).replace('{id}', id), { method, body });
    const text = await response.text();
    expect(response.status, text).toBe(status);
    expect(
      untried.delete(`${method} ${path} ${status}`) || document.paths[path][method]?.responses[status],
    ).toBeTruthy();
    const listed = document.paths[path][method]?.responses[status] ?? {};
    const { content } = listed.$ref ? document.components.responses[listed.$ref.split('/')[3]] : listed;
    const type = response.headers.get('Content-Type')?.split(';')[0] ?? '';
    if (content) expectToFit(content[type].schema, type.endsWith('json') ? JSON.parse(text) : text);
    else expect(text).toBe('');
    return text;
  }
  async function post(order: object): Promise<void> {
    expectToFit(named('Request'), order);
    ({ id } = JSON.parse(await check('post', '/jobs', 202, JSON.stringify(order))) as { id: string });
  }

  // Results that are ok, failed and invalid.
  await post({
    scenes: [beam(), failingBeam].map((text) => JSON.parse(text) as object),
    table: [{ name: 'soft', E: '0.5 MPa' }, { E: -1 }],
    sweep: { load: { from: 0, to: '2 N/m', count: 2 } },
    duration: 0.1,
  });
  const events = [
    ...(await check('get', '/jobs/{id}/events', 200)).matchAll(/event: (\w+)\n(?:id: \d+\n)?data: (.*)/g),
  ];
  for (const [, name, data] of events) expectToFit(named(name === 'result' ? 'Result' : 'Job'), JSON.parse(data));
  expect(events.filter(([, name]) => name === 'result')).toHaveLength(8);
  const ofJob = ['/jobs/{id}', '/jobs/{id}/request', '/jobs/{id}/results', '/jobs/{id}/results?format=csv'];
  for (const path of ['/health', '/openapi.json', '/jobs', ...ofJob]) await check('get', path, 200);
  for (const path of ['/jobs?limit=x', '/jobs/{id}/results?format=x', '/jobs/{id}/events?after=x'])
    await check('get', path, 422);
  await check('post', '/jobs', 400, '{');
  await check('post', '/jobs', 422, '{}');
  await check('post', '/jobs', 413, ' '.repeat(17 * 2 ** 20));

  await post({ scene: JSON.parse(beam()) as object, duration: 1e6 });
  await check('post', '/jobs', 429, '{}');
  const stream = await server.ask(`jobs/${id}/events`);
  await check('get', '/jobs/{id}/events', 429);
  await check('post', '/jobs/{id}/cancel', 200);
  await stream.text();
  await check('delete', '/jobs/{id}', 204);
  for (const path of [...ofJob, '/jobs/{id}/events']) await check('get', path, 404);
  await check('post', '/jobs/{id}/cancel', 404);
  await check('delete', '/jobs/{id}', 404);
  // The native tests have the full disk, the token and the foreign sites.
  expect([...untried].filter((answer) => !/ (507|default)$/.test(answer))).toEqual([]);
});
