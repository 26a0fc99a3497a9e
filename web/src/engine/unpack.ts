import { XzReadableStream } from 'xz-decompress';

/** The core travels as xz, which is a quarter smaller than gzip. Browsers do not unpack that by themselves. */
export async function compilePacked(packed: BlobPart): Promise<WebAssembly.Module> {
  const unpacked = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
