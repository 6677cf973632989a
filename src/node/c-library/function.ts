// One WebAssembly function as C. Each slot of its stack is a variable, and each block a label.
import { type Signature, VALUE_TYPES, type ValueType, type WasmModule, WasmReader } from './module.ts';
import { LOADS, OPERATORS, STORES } from './operators.ts';

interface Block {
  label: string;
  /** The height of the stack where it began, which is the slot of its result. */
  height: number;
  result?: ValueType;
  isLoop?: boolean;
  /** An `if` whose `else` is yet to come. */
  isTest?: boolean;
}

const LETTERS = { u32: 'i', u64: 'j', f32: 'f', f64: 'd' };

/** Alike for signatures that are alike, which is what an indirect call checks. */
export const signatureName = ({ params, result }: Signature) =>
  `sig_${params.map((type) => LETTERS[type]).join('')}_${result ? LETTERS[result] : ''}`;

export const prototypeOf = (name: string, { params, result }: Signature) =>
  `${result ?? 'void'} ${name}(${['lw_machine *w', ...params.map((type, i) => `${type} v${i}`)].join(', ')})`;

export class FunctionWriter {
  /** The indexes of the functions that it calls by name. */
  readonly callees = new Set<number>();
  private readonly module: WasmModule;
  private readonly signature: Signature;
  private readonly read: WasmReader;
  private readonly locals: ValueType[];
  private readonly lines: string[] = [];
  private readonly slots = new Map<string, ValueType>();
  private readonly stack: ValueType[] = [];
  private readonly blocks: Block[] = [];
  private labels = 0;
  private calls = false;

  constructor(module: WasmModule, index: number) {
    const { code, ...signature } = module.functions[index];
    const read = new WasmReader(code!);
    [this.module, this.signature, this.read] = [module, signature, read];
    const runs = read.list(() => Array<ValueType>(read.index()).fill(read.valueType()));
    this.locals = [...signature.params, ...runs.flat()];
  }

  body(): string {
    const { params, result } = this.signature;
    this.blocks.push({ label: 'done', height: 0, result });
    while (this.blocks.length) {
      const opcode = this.read.byte();
      this.instruction(opcode === 0xfc ? 0xfc00 + this.read.index() : opcode);
    }
    const last = `return${result ? ` ${this.pop()}` : ''};`;
    const variables = [...this.locals.map((type, i) => [`v${i}`, type]).slice(params.length), ...this.slots];
    const head = variables.map(([name, type]) => `${type} ${name} = 0;`).join(' ');
    return ['{', head, this.calls ? 'ENTER DESCEND' : 'ENTER', ...this.lines, last, 'OUTSIDE', '}'].join('\n');
  }

  private slot(type: ValueType, height: number): string {
    const name = LETTERS[type] + height;
    this.slots.set(name, type);
    return name;
  }

  private push(type: ValueType): string {
    return this.slot(type, this.stack.push(type) - 1);
  }

  private pop(): string {
    // Only code that cannot be reached finds nothing there, and the engine's optimizer leaves none.
    const type = this.stack.pop();
    if (!type) throw new Error('WebAssembly that is not translated: code that cannot be reached');
    return this.slot(type, this.stack.length);
  }

  private popAll(count: number): string[] {
    return Array.from({ length: count }, () => this.pop()).reverse();
  }

  private jump(depth: number): string {
    const { label, height, result, isLoop } = this.blocks.at(-1 - depth)!;
    if (!result || isLoop) return `goto ${label};`;
    return `{ ${this.slot(result, height)} = ${this.slot(result, this.stack.length - 1)}; goto ${label}; }`;
  }

  private call(callee: string, { params, result }: Signature): string {
    this.calls = true;
    const call = `${callee}(${['w', ...this.popAll(params.length)].join(', ')}); RELOAD`;
    return result ? `${this.push(result)} = ${call}` : call;
  }

  private begin(opcode: number): string {
    const result = VALUE_TYPES[this.read.expect([0x40, ...Object.keys(VALUE_TYPES).map(Number)])];
    const [label, isLoop, isTest] = [`b${this.labels++}`, opcode === 0x03, opcode === 0x04];
    const line = isTest ? `if (!${this.pop()}) goto ${label}_else;` : isLoop ? `${label}:;` : '';
    this.blocks.push({ label, height: this.stack.length, result, isLoop, isTest });
    return line;
  }

  private end(isElse: boolean): string {
    const block = this.blocks.at(-1)!;
    const { label, height, result, isLoop, isTest } = block;
    this.stack.length = height;
    block.isTest = false;
    if (isElse) return `goto ${label}; ${label}_else:;`;
    this.blocks.pop();
    if (result) this.push(result);
    return isLoop ? '' : `${isTest ? `${label}_else: ` : ''}${label}:;`;
  }

  private control(opcode: number): string | undefined {
    const { read, module } = this;
    switch (opcode) {
      case 0x00:
        return 'goto outside;';
      case 0x02:
      case 0x03:
      case 0x04:
        return this.begin(opcode);
      case 0x05:
      case 0x0b:
        return this.end(opcode === 0x05);
      case 0x0c:
        return this.jump(read.index());
      case 0x0d:
        return `if (${this.pop()}) ${this.jump(read.index())}`;
      case 0x0e: {
        const [value, depths, otherwise] = [this.pop(), read.list(read.index), read.index()];
        const cases = depths.flatMap((depth, i) => (depth === otherwise ? [] : `case ${i}: ${this.jump(depth)}\n`));
        return `switch (${value}) {\n${cases.join('')}default: ${this.jump(otherwise)}\n}`;
      }
      case 0x0f:
        return this.jump(this.blocks.length - 1);
      case 0x10: {
        const index = read.index();
        this.callees.add(index);
        return this.call(`fn${index}`, module.functions[index]);
      }
      case 0x11: {
        const [signature, slot] = [module.signatures[read.index()], this.pop(), read.expect([0])];
        const name = signatureName(signature);
        return `CHECK_SLOT(${name}, ${slot}) ${this.call(`((${name})table[${slot}].call)`, signature)}`;
      }
    }
  }

  private variable(opcode: number): string | undefined {
    const { read, stack, locals } = this;
    switch (opcode) {
      case 0x1a:
        this.pop();
        return '';
      case 0x1b: {
        const [test, other] = [this.pop(), this.pop()];
        return `if (!${test}) ${this.slot(stack.at(-1)!, stack.length - 1)} = ${other};`;
      }
      case 0x20:
      case 0x21:
      case 0x22: {
        const index = read.index();
        const line = opcode === 0x20 ? `${this.push(locals[index])} = v${index};` : `v${index} = ${this.pop()};`;
        if (opcode === 0x22) this.push(locals[index]);
        return line;
      }
      case 0x23:
      case 0x24:
        read.expect([0]);
        return opcode === 0x23 ? `${this.push('u32')} = w->stack_pointer;` : `w->stack_pointer = ${this.pop()};`;
      case 0x41:
        return `${this.push('u32')} = ${BigInt.asUintN(32, read.integer())}u;`;
      case 0x42:
        return `${this.push('u64')} = ${BigInt.asUintN(64, read.integer())}ull;`;
      case 0x43:
      case 0x44: {
        const [type, size] = opcode === 0x43 ? (['f32', 4] as const) : (['f64', 8] as const);
        return `${this.push(type)} = lw_as_${type}(0x${Buffer.from(read.bytes(size)).reverse().toString('hex')}u);`;
      }
    }
  }

  private memory(opcode: number): string | undefined {
    const { read } = this;
    const [load, store] = [LOADS.get(opcode), STORES.get(opcode)];
    if (load ?? store) {
      const [, offset] = [read.index(), read.index()];
      return load
        ? `LOAD(${load[1]}, ${this.pop()}, ${offset}u, ${this.push(load[0])})`
        : `STORE(${store}, ${offset}u, ${this.popAll(2).join(', ')})`;
    }
    if (![0x3f, 0x40, 0xfc0a, 0xfc0b].includes(opcode)) return undefined;
    read.bytes(opcode === 0xfc0a ? 2 : 1);
    if (opcode === 0x3f) return `${this.push('u32')} = size / LW_PAGE;`;
    if (opcode === 0x40) return this.call('lw_grow', { params: ['u32'], result: 'u32' });
    return `${opcode === 0xfc0a ? 'COPY' : 'FILL'}(${this.popAll(3).join(', ')})`;
  }

  private operator(opcode: number): string {
    const operator = OPERATORS.get(opcode);
    if (!operator) throw new Error(`WebAssembly that is not translated: the opcode ${opcode}`);
    const [type, expression] = operator;
    const [a, b] = this.popAll(expression.includes('$b') ? 2 : 1);
    return `${this.push(type)} = (${type})(${expression.replaceAll('$a', a).replaceAll('$b', b)});`;
  }

  private instruction(opcode: number): void {
    const line = this.control(opcode) ?? this.variable(opcode) ?? this.memory(opcode) ?? this.operator(opcode);
    if (line) this.lines.push(line);
  }
}
