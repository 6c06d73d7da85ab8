// @ts-check

export const WAV_RATE = 16_000;

/**
 * A mono WAV file.
 * @param {{ codec: number, blockBytes: number, bits: number }} format
 * @param {Int16Array | Uint8Array} data
 */
export function wav({ codec, blockBytes, bits }, data) {
  const format = Uint16Array.of(codec, 1, WAV_RATE, 0, 0, 0, blockBytes, bits);
  const parts = [Buffer.from("RIFF\0\0\0\0WAVEfmt \x10\0\0\0"), format, Buffer.from("data\0\0\0\0"), data];
  return Buffer.concat(parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)));
}
