// A link holds a scene as "1." and then its UTF-8 text, compressed in the zlib format, in base64url.

import { MAX_FILE_BYTES } from './files';

const VERSION = '1.';

export async function packScene(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return VERSION + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Nothing if it is too large, as a short link can unpack to any size. */
async function inflate(base64url: string): Promise<string | undefined> {
  const binary = atob(base64url.replaceAll('-', '+').replaceAll('_', '/'));
  const reader = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    text += piece.value;
    if (text.length > MAX_FILE_BYTES) return undefined;
  }
  return text;
}

export async function unpackScene(packed: string): Promise<string> {
  if (/^\d+\./.test(packed) && !packed.startsWith(VERSION))
    throw new Error('This link is from a newer version of Pliant.');
  // Mail and chat programs wrap long links, and take in the full stop or bracket after them.
  const text = await inflate(packed.slice(VERSION.length).replace(/%[\da-f]{2}|[^\w-]/gi, '')).catch(() => {
    throw new Error('This link is damaged or cut short. Ask for it again, or for the scene file.');
  });
  if (text === undefined) throw new Error('The scene in this link is too large for the page.');
  return text;
}
