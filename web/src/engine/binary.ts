/** The bytes of a .wasm file, which compile even where a server gives them the wrong type. `what` starts a sentence. */
export async function downloadBinary(url: string, what: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return response.arrayBuffer();
  const status = response ? ` (status ${response.status})` : '';
  throw new Error(`${what} could not be downloaded${status}. Check the connection and try again.`);
}
