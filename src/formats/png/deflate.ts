// Writes literals and copies as the blocks of RFC 1951. Finding the copies is the caller's job.
import FlatQueue from 'flatqueue';

/** Literals and copies in one block, each of which has codes of its own. */
const BLOCK = 1 << 17;
const [END, LITERALS_AND_LENGTHS, DISTANCES, LONGEST_CODE] = [256, 286, 30, 15];

/** The length of each symbol's Huffman code; 0 for one that is not used. */
function codeLengths(counts: number[]): number[] {
  const queue = new FlatQueue<number[]>();
  const lengths = counts.map(() => 0);
  counts.forEach((count, symbol) => count && queue.push([symbol], count));
  while (queue.length > 1) {
    const [firstCount, first, secondCount, second] = [queue.peekValue(), queue.pop(), queue.peekValue(), queue.pop()];
    const joined = [...first!, ...second!];
    for (const symbol of joined) lengths[symbol]++;
    queue.push(joined, firstCount! + secondCount!);
  }
  return Math.max(...lengths) > LONGEST_CODE ? codeLengths(counts.map((count) => Math.ceil(count / 2))) : lengths;
}

function mirrored(code: number, length: number): number {
  let bits = 0;
  for (let i = 0; i < length; i++) bits = (bits << 1) | ((code >> i) & 1);
  return bits;
}

/** The canonical codes of these lengths, with their bits in the order in which they are written. */
function codesOf(lengths: number[]): number[] {
  const codes = lengths.map(() => 0);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code *= 2)
    lengths.forEach((each, symbol) => each === length && (codes[symbol] = mirrored(code++, length)));
  return codes;
}

// Lengths count from 3 and distances from 1. Each is a symbol for its first few bits, and then the rest as they are.
const spareBits = (value: number, kept: number) => Math.max(0, 32 - Math.clz32(value) - kept);
const symbolOf = (value: number, kept: number) =>
  (spareBits(value, kept) << (kept - 1)) + (value >> spareBits(value, kept));
const [LENGTH_BITS, DISTANCE_BITS] = [3, 2];

export class Deflater {
  private readonly chunks: Uint8Array[] = [];
  /** A byte; or a copy, as its distance above its length. */
  private readonly tokens = new Int32Array(BLOCK);
  private count = 0;
  /** A token takes at most 48 bits, and a block's head less than 256 bytes. */
  private readonly bytes = new Uint8Array(6 * BLOCK + 256);
  private filled = 0;
  private held = 0;
  private heldBits = 0;

  literal(byte: number): void {
    if (this.count === BLOCK) this.writeBlock(false);
    this.tokens[this.count++] = byte;
  }

  /** From 3 to 257 bytes, from at most 32,768 back. */
  copy(length: number, distance: number): void {
    this.literal((distance << 8) | (length - 3));
  }

  finish(): Uint8Array[] {
    this.writeBlock(true);
    return this.chunks;
  }

  private write(value: number, bits: number): void {
    this.held |= (value & ((1 << bits) - 1)) << this.heldBits;
    for (this.heldBits += bits; this.heldBits >= 8; this.heldBits -= 8, this.held >>= 8)
      this.bytes[this.filled++] = this.held;
  }

  private writeBlock(isLast: boolean): void {
    const tokens = this.tokens.subarray(0, this.count);
    const counts = [LITERALS_AND_LENGTHS, DISTANCES].map((size) => new Array<number>(size).fill(0));
    // A code needs two symbols.
    counts[0][0] = counts[0][END] = counts[1][0] = counts[1][1] = 1;
    for (const token of tokens) {
      counts[0][token < END ? token : END + 1 + symbolOf(token & 255, LENGTH_BITS)]++;
      if (token >= END) counts[1][symbolOf((token >> 8) - 1, DISTANCE_BITS)]++;
    }
    const lengths = counts.map(codeLengths);
    const codes = lengths.map(codesOf);
    const writeSymbol = (alphabet: number, symbol: number) =>
      this.write(codes[alphabet][symbol], lengths[alphabet][symbol]);

    this.writeHead(isLast, lengths.flat());
    for (const token of tokens) {
      writeSymbol(0, token < END ? token : END + 1 + symbolOf(token & 255, LENGTH_BITS));
      if (token < END) continue;
      this.write(token & 255, spareBits(token & 255, LENGTH_BITS));
      const back = (token >> 8) - 1;
      writeSymbol(1, symbolOf(back, DISTANCE_BITS));
      this.write(back, spareBits(back, DISTANCE_BITS));
    }
    writeSymbol(0, END);
    if (isLast) this.write(0, 7);
    this.chunks.push(this.bytes.slice(0, this.filled));
    this.count = this.filled = 0;
  }

  /** The lengths of the codes are written plainly, in four bits each, so the three symbols for repeats get no code. */
  private writeHead(isLast: boolean, lengths: number[]): void {
    this.write(Number(isLast), 1);
    this.write(2, 2);
    this.write(LITERALS_AND_LENGTHS - 257, 5);
    this.write(DISTANCES - 1, 5);
    this.write(19 - 4, 4);
    for (let place = 0; place < 19; place++) this.write(place < 3 ? 0 : 4, 3);
    for (const length of lengths) this.write(mirrored(length, 4), 4);
  }
}
