/** In bytes. */
export const MAX_FILE_BYTES = 32 * 2 ** 20;

/** Chooses as the program's to_utf8 does, since no detector is safe on a short file. WebAssembly takes only text. */
export function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder('utf-16le').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A scene file's text. One with a mistake is let through, so that it can be mended. */
export async function readSceneFile(file: Blob & { name: string }): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`“${file.name}” is too large for the page. Run it with pliant run.`);
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (!/^\s*[{/]/.test(text)) throw new Error(`“${file.name}” is not a scene file, which is JSON and starts with {.`);
  return text.replace(/\r\n?/g, '\n');
}

/** A name that any file system and any shell takes as it is. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['scene'];
  return `${Array.from(words.join('_')).slice(0, 60).join('')}.${extension}`;
}

export function offerDownload(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
