// UTF-8 that may hold lone surrogates, which `TextEncoder` and `TextDecoder` would replace.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Below this many characters, a loop is faster than a call to the encoder. */
const SHORT = 16;

/** `into` has three bytes for each code unit. Gives how many were written. */
export function write(text: string, into: Uint8Array): number {
  if (text.length < SHORT) {
    let at = 0;
    for (let unit; at < text.length && (unit = text.charCodeAt(at)) < 0x80; at++) into[at] = unit;
    if (at === text.length) return at;
  }
  const { written } = encoder.encodeInto(text, into);
  if (written === text.length || text.isWellFormed()) return written;
  // U+FFFD is as long as the surrogate that it replaced.
  let at = 0;
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0;
    if (point >= 0xd800 && point <= 0xdfff)
      into.set([0xed, 0x80 | ((point >> 6) & 63), 0x80 | (point & 63)], at);
    at += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
  }
  return written;
}

/** Throws a `TypeError` if the bytes are not text. */
export function read(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    let text = "";
    let done = 0;
    for (let at = bytes.indexOf(0xed); at >= 0; at = bytes.indexOf(0xed, at + 1)) {
      const [second = 0, third = 0] = bytes.subarray(at + 1, at + 3);
      if (second < 0xa0) continue;
      text += decoder.decode(bytes.subarray(done, at));
      text += String.fromCharCode(0xd000 | ((second & 63) << 6) | (third & 63));
      done = at + 3;
    }
    return text + decoder.decode(bytes.subarray(done));
  }
}
