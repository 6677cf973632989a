// WebAssembly as C that needs no runtime but engines/c/lw_machine.h. The wasm2c on npm fails on this engine.
import { FunctionWriter, prototypeOf, signatureName } from './function.ts';
import { readWasm, type Signature, type WasmModule } from './module.ts';

/** Every C compiler takes a string of 4,095 characters. */
const CHUNK = 4000;

const ESCAPES = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[ -~]/.test(character) && !'"?\\'.includes(character) ? character : `\\${byte.toString(8).padStart(3, '0')}`;
});

/** A list of `lw_chunk`. Strings compile many times faster than lists of numbers. */
export function chunkList(name: string, parts: WasmModule['data']): string {
  const rows = parts.flatMap(({ at, bytes }) =>
    Array.from({ length: Math.ceil(bytes.length / CHUNK) }, (_, i) => {
      const chunk = bytes.subarray(i * CHUNK, (i + 1) * CHUNK);
      return `{${at + i * CHUNK}, ${chunk.length}, "${Array.from(chunk, (byte) => ESCAPES[byte]).join('')}"},\n`;
    }),
  );
  return `const lw_chunk ${name}[] = {\n${rows.join('')}{0, 0, 0}};\n`;
}

const forwarding = (callee: string, { params, result }: Signature) =>
  `{ ${result ? 'return ' : ''}${callee}(${['w', ...params.map((_, i) => `v${i}`)].join(', ')}); }`;

/** The bodies of the functions that can be reached, by index. */
function bodiesOf(module: WasmModule, roots: number[], hosted: number[]): Map<number, string> {
  const [reached, bodies] = [new Set(roots), new Map<number, string>()];
  for (const index of reached) {
    const { imported, ...signature } = module.functions[index];
    if (imported) {
      const isHosted = hosted.includes(index);
      bodies.set(index, isHosted ? forwarding(`lw_import_${imported}`, signature) : '{ lw_trap(w, LW_FAULT); }');
      continue;
    }
    const writer = new FunctionWriter(module, index);
    bodies.set(index, writer.body());
    for (const callee of writer.callees) reached.add(callee);
  }
  return bodies;
}

function tableOf({ signatures, functions, table }: WasmModule): string[] {
  const distinct = [...new Map(signatures.map((signature) => [signatureName(signature), signature]))];
  const slots = Array.from(table, (index) =>
    index === undefined ? '{0, 0},' : `{id_${signatureName(functions[index])}, (void (*)(void))fn${index}},`,
  );
  return [
    ...distinct.map(([name, signature]) => `typedef ${prototypeOf(`(*${name})`, signature)};`),
    `enum { no_signature, ${distinct.map(([name]) => `id_${name}`).join(', ')} };`,
    'static const struct { u32 signature; void (*call)(void); } table[] = {',
    ...slots,
    '};',
  ];
}

/**
 * The shell calls each export that it names as `lw_export_NAME`, and defines each import that it names as
 * `lw_import_NAME`. Other exports are left out, and other imports trap.
 */
export function wasmAsC(wasm: Uint8Array, shell: string): { header: string; source: string } {
  const module = readWasm(wasm);
  const { functions, pages, stackPointer } = module;
  const names = new Set(shell.match(/\w+/g));
  const exported = [...module.exports].filter(([name]) => names.has(`lw_export_${name}`));
  const hosted = functions.flatMap(({ imported }, index) => (names.has(`lw_import_${imported}`) ? index : []));
  const roots = [...exported.map(([, index]) => index), ...Object.values(module.table)];
  const bodies = [...bodiesOf(module, roots, hosted)].sort(([a], [b]) => a - b);
  const own = (index: number) => `static ${prototypeOf(`fn${index}`, functions[index])}`;
  const shared = ([name, index]: [string, number]) => prototypeOf(`lw_export_${name}`, functions[index]);
  const header = [
    `enum { LW_FIRST_PAGES = ${pages}, LW_STACK_POINTER = ${stackPointer} };`,
    ...hosted.map((index) => `${prototypeOf(`lw_import_${functions[index].imported}`, functions[index])};`),
    ...exported.map((entry) => `${shared(entry)};`),
  ];
  const source = [
    ...bodies.map(([index]) => `${own(index)};`),
    ...tableOf(module),
    ...bodies.map(([index, body]) => `${own(index)} ${body}`),
    ...exported.map((entry) => `${shared(entry)} ${forwarding(`fn${entry[1]}`, functions[entry[1]])}`),
    chunkList('lw_data', module.data),
  ];
  return { header: `${header.join('\n')}\n`, source: source.join('\n') };
}
