/** Where something already stands, as a bit for each of many small squares. */
export class TakenGround {
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly bits: Int32Array;

  /** The squares are much finer than the `finest` spacing of any species. */
  constructor([width, height]: number[], finest: number) {
    this.side = Math.max(finest / 8, Math.sqrt(width * height) / 8192);
    this.columns = Math.floor(width / this.side) + 1;
    this.rows = Math.floor(height / this.side) + 1;
    this.bits = new Int32Array(Math.ceil((this.columns * this.rows) / 32));
  }

  has(x: number, y: number): boolean {
    const square = Math.floor(y / this.side) * this.columns + Math.floor(x / this.side);
    return (this.bits[square >> 5] & (1 << square)) !== 0;
  }

  /** Round each of a species' points. */
  takeAll(points: number[], radius: number): void {
    for (let i = 0; i < points.length; i += 5) this.take(points[i], points[i + 1], radius);
  }

  take(x: number, y: number, radius: number): void {
    const { side, columns, bits } = this;
    const left = Math.max(0, Math.floor((x - radius) / side));
    const right = Math.min(columns - 1, (x + radius) / side);
    const bottom = Math.min(this.rows - 1, (y + radius) / side);
    for (let row = Math.max(0, Math.floor((y - radius) / side)); row <= bottom; row++) {
      const dy = Math.max(0, row * side - y, y - (row + 1) * side);
      for (let column = left; column <= right; column++) {
        const dx = Math.max(0, column * side - x, x - (column + 1) * side);
        const square = row * columns + column;
        if (Math.sqrt(dx * dx + dy * dy) <= radius) bits[square >> 5] |= 1 << square;
      }
    }
  }
}
