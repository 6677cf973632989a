// Embedded engines have no btoa or Buffer.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Bytes for one call of `fromCharCode`, whose arguments are limited. A multiple of three. */
const CHUNK = 6144;

export function toBase64(bytes: Uint8Array): string {
  const parts: string[] = [];
  const codeOf = Uint8Array.from(DIGITS, (digit) => digit.charCodeAt(0));
  const codes = new Uint8Array((CHUNK / 3) * 4);
  for (let start = 0; start < bytes.length; start += CHUNK) {
    let count = 0;
    for (let i = start, end = Math.min(start + CHUNK, bytes.length); i < end; i += 3) {
      const bits = (bytes[i] << 16) | (bytes[i + 1] << 8) | bytes[i + 2];
      codes[count++] = codeOf[bits >> 18];
      codes[count++] = codeOf[(bits >> 12) & 63];
      codes[count++] = codeOf[(bits >> 6) & 63];
      codes[count++] = codeOf[bits & 63];
    }
    const padding = start + CHUNK < bytes.length ? 0 : (3 - (bytes.length % 3)) % 3;
    const digits = codes.subarray(0, count - padding) as unknown as number[];
    parts.push(String.fromCharCode.apply(null, digits) + '='.repeat(padding));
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
