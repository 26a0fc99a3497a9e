import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { GridRequest, Job, JobHost, JobRequest, JobUpdate, Result } from './job';
import { hasEnded, randomId, sleep } from './job';

export interface Health {
  device: string;
  limits: { designs: number };
}

/** An error response of the server. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** The HTTP client of a `pliant serve`. */
export class ServerHost implements JobHost {
  constructor(
    /** Ends in a slash. */
    readonly address: string,
    private readonly token: string,
  ) {}

  health(): Promise<Health> {
    return this.json('health', { signal: AbortSignal.timeout(10_000) });
  }

  /** Retries once after a network error, which the idempotency key makes safe. */
  async submit(grid: GridRequest): Promise<Job> {
    const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': randomId() };
    const post = () => this.json<Job>('jobs', { method: 'POST', body: JSON.stringify(grid) }, headers);
    return post().catch((error: unknown) => {
      if (error instanceof HttpError) throw error;
      return sleep(1000).then(post);
    });
  }

  async list(limit: number): Promise<Job[]> {
    return (await this.json<{ jobs: Job[] }>(`jobs?limit=${limit}`)).jobs;
  }

  request(id: string): Promise<JobRequest> {
    return this.json(`${pathOf(id)}/request`);
  }

  /** Reconnects after a lost connection or a restart of the server. EventSource cannot send an Authorization header. */
  async follow(id: string, onUpdate: (update: JobUpdate) => void, signal: AbortSignal): Promise<void> {
    let seen = 0;
    let job: Job | undefined;
    function onEvent({ event, data }: EventSourceMessage): void {
      const results = event === 'result' ? [JSON.parse(data) as Result] : [];
      if (event === 'progress') job = JSON.parse(data) as Job;
      seen += results.length;
      onUpdate({ job, results });
    }
    for (; !signal.aborted; await sleep(2000)) {
      try {
        const { body } = await this.send(`${pathOf(id)}/events?after=${seen}`, { signal });
        const parser = createParser({ onEvent });
        await body
          ?.pipeThrough(new TextDecoderStream())
          .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
        if (job && hasEnded(job)) return;
      } catch (error) {
        if (error instanceof HttpError && error.status < 500 && error.status !== 429) throw error;
        if (signal.reason !== undefined) return;
        const cause = error instanceof HttpError ? 'The server is busy' : 'The server does not answer';
        onUpdate({ results: [], warning: `${cause}. Trying again…` });
      }
    }
  }

  async cancel(id: string): Promise<void> {
    await this.send(`${pathOf(id)}/cancel`, { method: 'POST' });
  }

  async remove(id: string): Promise<void> {
    await this.send(pathOf(id), { method: 'DELETE' });
  }

  async csv(id: string): Promise<Blob> {
    return (await this.send(`${pathOf(id)}/results?format=csv`)).blob();
  }

  private async json<Value>(path: string, init?: RequestInit, headers?: Record<string, string>): Promise<Value> {
    return (await this.send(path, init, headers)).json() as Promise<Value>;
  }

  private async send(path: string, init: RequestInit = {}, headers: Record<string, string> = {}): Promise<Response> {
    const authorization = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const response = await fetch(`${this.address}api/v1/${path}`, {
      ...init,
      headers: { ...headers, ...authorization },
    }).catch(() => {
      throw new Error(`The server at ${this.address} does not answer.`);
    });
    if (response.ok) return response;
    const { detail } = (await response.json().catch(() => ({}))) as { detail?: string };
    throw new HttpError(response.status, `The server says: ${detail ?? `error ${response.status}.`}`);
  }
}

function pathOf(id: string): string {
  return `jobs/${encodeURIComponent(id)}`;
}
