// Finds the modes of one scene. The page cancels that by terminating the worker.

import createModule, { type Modes } from 'pliant-optimiser';
import binary from 'pliant-optimiser/binary?url';
import { downloadBinary } from '../engine/binary';
import { orThrow } from '../engine/core';
import { problemOf } from '../engine/problem';

export interface Request {
  scene: string;
  count: number;
  buckling: boolean;
}

/** The modes, or why there are none. */
export type Reply = Modes | string;

async function serve({ scene, count, buckling }: Request): Promise<Reply> {
  try {
    const module = await createModule({ wasmBinary: await downloadBinary(binary, 'The analysis') });
    return orThrow(module.modes(scene, count, buckling));
  } catch (error) {
    return problemOf(error).message;
  }
}

addEventListener('message', ({ data }: MessageEvent<Request>) => void serve(data).then((reply) => postMessage(reply)));
