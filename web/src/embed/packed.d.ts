/** pliant.wasm, as xz and in base64. build-embed.ts makes it. */
declare module 'pliant-wasm/packed' {
  const packed: string;
  export default packed;
}
