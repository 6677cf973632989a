/** The nth term, from 1, of 1, 1, 2, 1, 1, 2, 4, …: mostly small, and now and then as large as is needed. */
export function luby(nth: number): number {
  for (;;) {
    const half = 1 << (31 - Math.clz32(nth));
    if (nth === 2 * half - 1) return half;
    nth -= half - 1;
  }
}
