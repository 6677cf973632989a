// Reads a WebAssembly module: https://webassembly.github.io/spec/core/binary/modules.html

export type ValueType = 'u32' | 'u64' | 'f32' | 'f64';
export const VALUE_TYPES: Record<number, ValueType> = { 0x7f: 'u32', 0x7e: 'u64', 0x7d: 'f32', 0x7c: 'f64' };

export interface Signature {
  params: ValueType[];
  result?: ValueType;
}

export interface WasmFunction extends Signature {
  /** Its name, if the host provides it. */
  imported?: string;
  code?: Uint8Array;
}

export interface WasmModule {
  signatures: Signature[];
  functions: WasmFunction[];
  exports: Map<string, number>;
  /** The function in each slot of the table. Some slots are empty. */
  table: number[];
  pages: number;
  /** The one global's first value. */
  stackPointer: number;
  data: { at: number; bytes: Uint8Array }[];
}

export class WasmReader {
  private at = 0;
  private readonly all: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.all = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.all.length;
  }

  readonly byte = () => this.all[this.at++];
  readonly bytes = (count = this.index()) => this.all.subarray(this.at, (this.at += count));
  readonly name = () => new TextDecoder().decode(this.bytes());
  readonly index = () => Number(this.integer(false));
  readonly valueType = () => VALUE_TYPES[this.expect(Object.keys(VALUE_TYPES).map(Number))];
  readonly list = <Item>(read: () => Item) => Array.from({ length: this.index() }, () => read());

  /** LEB128. */
  integer(isSigned = true): bigint {
    let [value, bits, byte] = [0n, 0, 0x80];
    for (; byte & 0x80; bits += 7) value |= BigInt((byte = this.byte()) & 0x7f) << BigInt(bits);
    return isSigned ? BigInt.asIntN(bits, value) : value;
  }

  /** A later engine that uses more of WebAssembly must fail here, and not be translated wrongly. */
  expect(allowed: number[]): number {
    const byte = this.byte();
    if (!allowed.includes(byte)) throw new Error(`WebAssembly that is not translated: ${byte} at ${this.at}`);
    return byte;
  }

  /** `i32.const N end`. */
  constant(): number {
    this.expect([0x41]);
    const value = Number(this.integer());
    this.expect([0x0b]);
    return value;
  }
}

const SECTIONS: Record<number, (read: WasmReader, module: WasmModule) => unknown> = {
  1: (read, { signatures }) =>
    read.list(() => {
      read.expect([0x60]);
      signatures.push({
        params: read.list(read.valueType),
        result: read.expect([0, 1]) ? read.valueType() : undefined,
      });
    }),
  2: (read, { signatures, functions }) =>
    read.list(() => {
      const [, imported] = [read.name(), read.name(), read.expect([0])];
      functions.push({ ...signatures[read.index()], imported });
    }),
  3: (read, { signatures, functions }) => read.list(() => functions.push({ ...signatures[read.index()] })),
  5: (read, module) => {
    read.expect([1]);
    read.expect([0, 1]);
    module.pages = read.index();
  },
  6: (read, module) => {
    for (const byte of [1, 0x7f, 1]) read.expect([byte]);
    module.stackPointer = read.constant();
  },
  7: (read, { exports }) =>
    read.list(() => {
      const [name, kind, index] = [read.name(), read.byte(), read.index()];
      if (kind === 0) exports.set(name, index);
    }),
  9: (read, { table }) =>
    read.list(() => {
      read.expect([0]);
      const first = read.constant();
      read.list(read.index).forEach((index, i) => (table[first + i] = index));
    }),
  10: (read, { functions }) => {
    const own = functions.filter(({ imported }) => !imported);
    read.list(read.bytes).forEach((code, i) => (own[i].code = code));
  },
  11: (read, { data }) =>
    read.list(() => {
      read.expect([0]);
      data.push({ at: read.constant(), bytes: read.bytes() });
    }),
};

export function readWasm(bytes: Uint8Array): WasmModule {
  const [signatures, functions, table, data] = [[], [], [], []];
  const module: WasmModule = { signatures, functions, exports: new Map(), table, pages: 0, stackPointer: 0, data };
  const read = new WasmReader(bytes.subarray(8));
  while (!read.isDone) {
    const [id, content] = [read.byte(), read.bytes()];
    SECTIONS[id]?.(new WasmReader(content), module);
  }
  return module;
}
