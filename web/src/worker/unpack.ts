// The module comes in parts that are packed with LZMA, beside a small gzipped module that unpacks it.

import type { Modules } from "./protocol.js";

interface Unpacker {
  memory: WebAssembly.Memory;
  lzma_buffer(length: number): number;
  lzma_unpack(): number;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function unpack(modules: Modules): Promise<WebAssembly.Module> {
  const stream = new Blob([fromBase64(modules.unpacker)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
  const unpacker = instance.exports as unknown as Unpacker;
  const buffer = (length: number) => {
    const start = unpacker.lzma_buffer(length);
    return new Uint8Array(unpacker.memory.buffer, start, length);
  };
  const parts = modules.core
    .split(" ")
    .map(fromBase64)
    .map((packed) => {
      buffer(packed.length).set(packed);
      return buffer(unpacker.lzma_unpack()).slice();
    });
  return WebAssembly.compile(await new Blob(parts).arrayBuffer());
}
