import { instantiateCore } from '../engine/core';
import { hostEngine } from '../engine/host';
import { serve } from '../engine/serve';

// The first message is the compiled core.
addEventListener('message', ({ data }: MessageEvent<WebAssembly.Module>) => serve(hostEngine(instantiateCore(data))), {
  once: true,
});
