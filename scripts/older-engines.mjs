// The array methods of ES2023, which embedded engines often lack. The single file adds each only where it is missing.
const copy = (array) => array.slice();

const METHODS = {
  findLastIndex(wanted) {
    let index = this.length - 1;
    while (index >= 0 && !wanted(this[index], index, this)) index--;
    return index;
  },
  findLast(wanted) {
    return this[this.findLastIndex(wanted)];
  },
  toReversed() {
    return copy(this).reverse();
  },
  toSorted(order) {
    return copy(this).sort(order);
  },
  toSpliced(...change) {
    const changed = copy(this);
    changed.splice(...change);
    return changed;
  },
  with(index, value) {
    const changed = copy(this);
    changed[index < 0 ? index + this.length : index] = value;
    return changed;
  },
};

for (const { prototype } of [Array, Object.getPrototypeOf(Uint8Array)]) {
  for (const [name, value] of Object.entries(METHODS)) {
    const applies = name !== 'toSpliced' || prototype === Array.prototype;
    if (applies && !(name in prototype))
      Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}
