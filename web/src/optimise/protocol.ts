import type { Sensitivities, Task, Trial } from 'pliant-optimiser';

export type Request = { scene: string; task: Task } | { scene: string; sensitivityOf: string };

/** A search replies with its trials, and then with `done`. */
export type Reply = { trials: Trial[] } | { done: true } | { sensitivities: Sensitivities } | { error: string };
