import createReaders, { type Readers } from 'pliant-files';
import binary from 'pliant-files/binary?url';
import { downloadBinary } from '../engine/binary';

let readers: Readers | undefined;

export async function loadReaders(): Promise<Readers> {
  return (readers ??= await createReaders({ wasmBinary: await downloadBinary(binary, 'The module for files') }));
}
