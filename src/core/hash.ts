/** Spreads every bit of a 32-bit word over all the others. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

const FLOAT = new DataView(new ArrayBuffer(8));

/** A list of more numbers than this gets a loop of its own, which is quick to compile. */
const LONG = 64;

/** A fast 64-bit hash of plain data. It guards against accidents, not against forgers. */
export class Hasher {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  word(word: number): void {
    const mixed = this.low ^ word;
    const low = Math.imul((mixed << 13) | (mixed >>> 19), 0x2c1b3c6d);
    this.high = (Math.imul((this.high << 17) | (this.high >>> 15), 0x297a2d39) + low) | 0;
    this.low = (low ^ (this.high >>> 15)) | 0;
  }

  number(value: number): void {
    if ((value | 0) === value) return this.word(value);
    FLOAT.setFloat64(0, value);
    this.word(FLOAT.getInt32(0));
    this.word(FLOAT.getInt32(4));
  }

  text(text: string): void {
    this.word(0x22000000 ^ text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  /** The order of keys does not count, nor whether a list is a typed array. */
  value(value: unknown): void {
    if (typeof value === 'number') this.number(value);
    else if (typeof value === 'string') this.text(value);
    else if (typeof value !== 'object' || value === null)
      this.word(value ? 0x74727565 : value === false ? 0x66616c73 : 0x6e756c6c);
    else if (Array.isArray(value) || ArrayBuffer.isView(value)) this.list(value as unknown[]);
    else {
      const record = value as Record<string, unknown>;
      for (const key of Object.keys(record).sort()) this.entry(key, record[key]);
      this.endRecord();
    }
  }

  protected list(list: unknown[]): void {
    this.word(0x5b000000 ^ list.length);
    if (list.length > LONG && typeof list[0] === 'number') this.numbers(list);
    else for (let i = 0; i < list.length; i++) this.value(list[i]);
  }

  entry(key: string, value: unknown): void {
    if (value === undefined) return;
    this.text(key);
    this.value(value);
  }

  endRecord(): void {
    this.word(0x7d000000);
  }

  private numbers(list: unknown[]): void {
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (typeof item === 'number') this.number(item);
      else this.value(item);
    }
  }

  /** Four well-mixed words, to start a random stream from. */
  state(): number[] {
    const first = scramble(this.low ^ scramble(this.high));
    const second = scramble(this.high + first);
    return [first, second, scramble(first + 0x6a09e667) ^ second, scramble(second + 0x3c6ef372) | 1];
  }

  hex(): string {
    const [first, second] = this.state();
    return [first, second].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

export function hashOf(value: unknown): string {
  const hasher = new Hasher();
  hasher.value(value);
  return hasher.hex();
}
