// OpenEXR at its plainest: one channel of 32-bit floats, a row to a block, uncompressed.
const FLOAT = 2;
/** 1 as a float. */
const ONE = 0x3f800000;

const bytesOf = (words: number[]) => words.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 255));
const ended = (text: string) => [...new TextEncoder().encode(text), 0];
const attribute = (name: string, type: string, value: number[]) => [
  ...ended(name),
  ...ended(type),
  ...bytesOf([value.length]),
  ...value,
];

/** An image whose red channel holds these words, bit for bit. */
export function exrOf(words: Uint32Array, width: number, height: number): Uint8Array {
  const window = bytesOf([0, 0, width - 1, height - 1]);
  const header = [
    ...bytesOf([20000630, 2]),
    ...attribute('channels', 'chlist', [...ended('R'), ...bytesOf([FLOAT, 0, 1, 1]), 0]),
    ...attribute('compression', 'compression', [0]),
    ...attribute('dataWindow', 'box2i', window),
    ...attribute('displayWindow', 'box2i', window),
    ...attribute('lineOrder', 'lineOrder', [0]),
    ...attribute('pixelAspectRatio', 'float', bytesOf([ONE])),
    ...attribute('screenWindowCenter', 'v2f', bytesOf([0, 0])),
    ...attribute('screenWindowWidth', 'float', bytesOf([ONE])),
    0,
  ];
  const [firstBlock, blockSize] = [header.length + 8 * height, 8 + 4 * width];
  const bytes = new Uint8Array(firstBlock + height * blockSize);
  const view = new DataView(bytes.buffer);
  bytes.set(header);
  for (let row = 0, block = firstBlock; row < height; row++, block += blockSize) {
    view.setUint32(header.length + 8 * row, block, true);
    view.setUint32(block, row, true);
    view.setUint32(block + 4, 4 * width, true);
    for (let x = 0; x < width; x++) view.setUint32(block + 8 + 4 * x, words[row * width + x], true);
  }
  return bytes;
}
