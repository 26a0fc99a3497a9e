import { type Grid, hasEnded, type Host, type Job, type News, type Order, pause, randomName, type Result } from './job';

export interface Health {
  backend: string;
  device: string;
  limits: { designs: number };
}

/** An answer of the server's that is an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** The events of a stream, as many at a time as have come. EventSource cannot send a token. */
async function* eventsOf({ body }: Response): AsyncGenerator<{ name: string; data: string }[]> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
    const blocks = (rest + piece.value).split('\n\n');
    rest = blocks.pop() ?? '';
    yield blocks.map((block) => {
      const field = (name: string) =>
        block
          .split('\n')
          .find((line) => line.startsWith(`${name}: `))
          ?.slice(name.length + 2) ?? '';
      return { name: field('event'), data: field('data') };
    });
  }
}

/** A `pliant serve`. */
export class Server implements Host {
  constructor(
    /** Ends in a slash. */
    readonly address: string,
    private readonly token: string,
  ) {}

  health(): Promise<Health> {
    return this.json('health', { signal: AbortSignal.timeout(10_000) });
  }

  /** If the answer is lost, the key makes it safe to ask again. */
  async submit(grid: Grid): Promise<Job> {
    const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': randomName() };
    const post = () => this.json<Job>('jobs', { method: 'POST', body: JSON.stringify(grid) }, headers);
    return post().catch((error: unknown) => {
      if (error instanceof Refusal) throw error;
      return pause(1000).then(post);
    });
  }

  async list(limit: number): Promise<Job[]> {
    return (await this.json<{ jobs: Job[] }>(`jobs?limit=${limit}`)).jobs;
  }

  order(id: string): Promise<Order> {
    return this.json(`${pathOf(id)}/request`);
  }

  /** Outlasts a restart of the server, or a lost connection. */
  async follow(id: string, tell: (news: News) => void, signal: AbortSignal): Promise<void> {
    for (let seen = 0; !signal.aborted; await pause(2000)) {
      try {
        for await (const events of eventsOf(await this.ask(`${pathOf(id)}/events?after=${seen}`, { signal }))) {
          const named = (wanted: string) => events.filter(({ name }) => name === wanted);
          const results = named('result').map(({ data }) => JSON.parse(data) as Result);
          const [job] = named('progress')
            .map<Job | undefined>(({ data }) => JSON.parse(data) as Job)
            .slice(-1);
          seen += results.length;
          tell({ job, results });
          if (job && hasEnded(job)) return;
        }
      } catch (error) {
        if (error instanceof Refusal && error.status < 500 && error.status !== 429) throw error;
        if (signal.reason !== undefined) return;
        const cause = error instanceof Refusal ? 'The server is busy' : 'The server does not answer';
        tell({ results: [], trouble: `${cause}. Trying again…` });
      }
    }
  }

  async cancel(id: string): Promise<void> {
    await this.ask(`${pathOf(id)}/cancel`, { method: 'POST' });
  }

  async remove(id: string): Promise<void> {
    await this.ask(pathOf(id), { method: 'DELETE' });
  }

  async csv(id: string): Promise<Blob> {
    return (await this.ask(`${pathOf(id)}/results?format=csv`)).blob();
  }

  private async json<Value>(path: string, init?: RequestInit, headers?: Record<string, string>): Promise<Value> {
    return (await this.ask(path, init, headers)).json() as Promise<Value>;
  }

  private async ask(path: string, init: RequestInit = {}, headers: Record<string, string> = {}): Promise<Response> {
    const authorization = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const response = await fetch(`${this.address}api/v1/${path}`, {
      ...init,
      headers: { ...headers, ...authorization },
    }).catch(() => {
      throw new Error(`The server at ${this.address} does not answer.`);
    });
    if (response.ok) return response;
    const { detail } = (await response.json().catch(() => ({}))) as { detail?: string };
    throw new Refusal(response.status, `The server says: ${detail ?? `error ${response.status}.`}`);
  }
}

function pathOf(id: string): string {
  return `jobs/${encodeURIComponent(id)}`;
}
