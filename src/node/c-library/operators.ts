// WebAssembly's plain instructions as C, by opcode. engines/c/lw_machine.h has the helpers that they call.
import type { ValueType } from './module.ts';

/** The type of the result, and an expression of the operands `$a` and `$b`. */
type Operator = [result: ValueType, expression: string];

const from = <Entry>(first: number, entries: Entry[]) => entries.map((entry, i) => [first + i, entry] as const);
const giving = (type: ValueType, expressions: string[]) => expressions.map((each): Operator => [type, each]);
const infix = (signs: string) => signs.split(' ').map((sign) => `$a ${sign} $b`);

const integerTests = (bits: number) =>
  giving('u32', [
    '!$a',
    ...infix('== !='),
    ...['<', '>', '<=', '>='].flatMap((sign) => [`(s${bits})$a ${sign} (s${bits})$b`, `$a ${sign} $b`]),
  ]);

const floatTests = giving('u32', infix('== != < > <= >='));

const integerSums = (bits: 32 | 64) =>
  giving(`u${bits}`, [
    `lw_clz($a) - ${64 - bits}`,
    `$a ? lw_ctz($a) : ${bits}`,
    'lw_popcount($a)',
    ...infix('+ - *'),
    `DIV_S(${bits}, $a, $b)`,
    '$a / DIVISOR($b)',
    `REM_S(${bits}, $a, $b)`,
    '$a % DIVISOR($b)',
    ...infix('& | ^'),
    `$a << ($b & ${bits - 1})`,
    `(s${bits})$a >> ($b & ${bits - 1})`,
    `$a >> ($b & ${bits - 1})`,
    `$a << ($b & ${bits - 1}) | $a >> ((0 - $b) & ${bits - 1})`,
    `$a >> ($b & ${bits - 1}) | $a << ((0 - $b) & ${bits - 1})`,
  ]);

/** A float has these exactly when it is taken through a double. */
const floatSums = (type: ValueType) =>
  giving(type, [
    'fabs($a)',
    '-$a',
    ...['ceil', 'floor', 'trunc', 'nearbyint', 'sqrt'].map((name) => `${name}($a)`),
    ...infix('+ - * /'),
    ...['lw_min', 'lw_max', 'copysign'].map((name) => `${name}($a, $b)`),
  ]);

const FROM_INTEGERS = ['(s32)$a', '$a', '(s64)$a', '$a'];

export const OPERATORS = new Map<number, Operator>([
  ...from(0x45, [...integerTests(32), ...integerTests(64), ...floatTests, ...floatTests]),
  ...from(0x67, [...integerSums(32), ...integerSums(64), ...floatSums('f32'), ...floatSums('f64')]),
  [0xa7, ['u32', '$a']],
  ...from(0xac, giving('u64', ['(s32)$a', '$a'])),
  ...from(0xb2, [...giving('f32', [...FROM_INTEGERS, '$a']), ...giving('f64', [...FROM_INTEGERS, '$a'])]),
  ...from(
    0xbc,
    (['u32', 'u64', 'f32', 'f64'] as const).map((type): Operator => [type, `lw_as_${type}($a)`]),
  ),
  ...from(0xc0, [...giving('u32', ['(s8)$a', '(s16)$a']), ...giving('u64', ['(s8)$a', '(s16)$a', '(s32)$a'])]),
  // After the prefix 0xfc: from a float, then from a double.
  ...[0xfc00, 0xfc02].flatMap((first) => from(first, giving('u32', ['lw_to_s32($a)', 'lw_to_u32($a)']))),
  ...[0xfc04, 0xfc06].flatMap((first) => from(first, giving('u64', ['lw_to_s64($a)', 'lw_to_u64($a)']))),
]);

const WHOLE = ['u32', 'u64', 'f32', 'f64'] as const;
const narrow = (type: ValueType, held: string) => held.split(' ').map((each): [ValueType, string] => [type, each]);

/** The type on the stack, and the one in memory. */
export const LOADS = new Map(
  from(0x28, [
    ...WHOLE.flatMap((type) => narrow(type, type)),
    ...narrow('u32', 's8 u8 s16 u16'),
    ...narrow('u64', 's8 u8 s16 u16 s32 u32'),
  ]),
);

/** The type in memory. */
export const STORES = new Map(from(0x36, [...WHOLE, 'u8', 'u16', 'u8', 'u16', 'u32']));
