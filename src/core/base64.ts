// Embedded engines have no btoa or Buffer.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

export function toBase64(bytes: Uint8Array): string {
  const parts: string[] = [];
  for (let start = 0; start < bytes.length; start += 6144) {
    const codes: number[] = [];
    for (let i = start; i < Math.min(start + 6144, bytes.length); i += 3) {
      const bits = (bytes[i] << 16) | (bytes[i + 1] << 8) | bytes[i + 2];
      for (let n = 0; n < 4; n++)
        codes.push(i + n > bytes.length ? 61 : DIGITS.charCodeAt((bits >> (18 - 6 * n)) & 63));
    }
    parts.push(String.fromCharCode(...codes));
  }
  return parts.join('');
}

const VALUES = new Int8Array(128).fill(-1);
for (let i = 0; i < 64; i++) VALUES[DIGITS.charCodeAt(i)] = i;

/** Passes over white space and padding. Undefined if anything else is no digit. */
export function fromBase64(text: string): Uint8Array | undefined {
  const digits = text.replace(/[\s=]+/g, '');
  const bytes = new Uint8Array(Math.floor((digits.length * 3) / 4));
  for (let i = 0, bits = 0, held = 0, filled = 0; i < digits.length; i++) {
    const value = VALUES[digits.charCodeAt(i)] ?? -1;
    if (value < 0) return undefined;
    bits = (bits << 6) | value;
    if ((held += 6) >= 8) bytes[filled++] = bits >> (held -= 8);
  }
  return bytes;
}
