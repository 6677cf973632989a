// Cyclic, deeply nested and oversized files: the sample that each spoils, the code of its refusal, and how.
import { packed } from './samples.js';

const DEEP = 50_000;
const nested = (open, close, depth = DEEP) => open.repeat(depth) + close.repeat(depth);
const times = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const swap = (pattern, make) => (text) => text.replace(pattern, make);
const before = (mark, make) => swap(mark, () => make() + mark);
const adding = (make) => (text) => `${text}${make()}\n`;
const deepKey = swap(/\}\s*$/, () => `,"data":${nested('[', ']')}}`);

const ALIASES = () => `data:\n  a0: &a0 [x, x]\n${times(40, (i) => `  a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`;
const ENTITIES = () =>
  `<!DOCTYPE x [<!ENTITY e0 "x">${times(40, (i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`)}]><map a="&e40;"/>`;
const USES = () =>
  `<circle id="u0" r="1"/>${times(40, (i) => `<g id="u${i + 1}"><use href="#u${i}"/><use href="#u${i}"/></g>`)}`;
const SETS = (count) =>
  `sets:\n  indoors: s0\n${times(count, (i) => `  s${i}: [s${i + 1}, s${i + 1}]`)}\n  s${count}: s0`;

export const EXTREMES = {
  'a recipe that extends itself': ['recipe', 'include-cycle', swap('base.yaml', () => 'level.yaml')],
  'an alias within itself': ['recipe', 'too-large', adding(() => 'data: &self [*self]')],
  'aliases that double': ['recipe', 'too-large', adding(ALIASES)],
  'deep lists': ['recipe', 'too-large', adding(() => `data: ${nested('[', ']')}`)],
  'deep blocks': ['recipe', 'too-large', adding(() => `data:\n${'- '.repeat(DEEP)}x`)],
  'a huge recipe': ['recipe', 'too-large', adding(() => '#'.repeat(17 << 20))],
  'a huge count': ['recipe', 'bad-value', swap('else: 4', () => 'else: 1000000000')],
  'deep lists of pieces': [
    'recipe',
    'bad-value',
    swap('use: indoors', () => `use: ${nested('[', ']', 50).replace('[]', '[{}]')}`),
  ],
  'deep choices': ['recipe', 'bad-value', swap('[60, 60]', () => `${'{ pick: ['.repeat(28)}x${'] }'.repeat(28)}`)],
  'deep choices of doors': [
    'pieces',
    'unknown-key',
    swap('{ width: 1, margin: 2 }', () => `${'{ pick: ['.repeat(28)}{ x: 1 }${'] }'.repeat(28)}`),
  ],
  'sets in a circle': ['recipe', 'no-pieces', swap(/sets: .*/, () => SETS(50))],
  'a huge walk': ['walk', 'too-large', swap('[15, 15]', () => '[900000, 900000]')],
  'a list that reads itself': ['pieces', 'include-cycle', adding(() => '- from: pieces.yaml')],
  'a list that reads itself twice': ['pieces', 'include-cycle', adding(() => '- from: "*.yaml"\n- from: "p*.yaml"')],
  'many huge pieces': ['pieces', 'too-large', adding(() => times(500, (i) => `- { id: p${i}, size: [4096, 4096] }`))],
  'lists that double': ['pieces', 'too-large', adding(() => '- from: lists/0.yaml')],
  'a recipe of countless values': ['recipe', 'too-large', adding(() => `data: [${'1,'.repeat(7 << 20)}]`)],
  'a recipe of countless lines': ['recipe', 'too-large', adding(() => `data:\n${'- 1\n'.repeat(3 << 20)}`)],
  'countless mistakes': ['recipe', 'unknown-key', adding(() => times(5000, (i) => `key${i}: 1`))],
  'countless elements': ['tmx', 'too-large', before('</map>', () => '<a/>'.repeat(4 << 20))],
  'a part within itself': ['pieces', 'part-cycle', swap('use: pillar, at: [3, 3]', () => 'use: hall')],
  'a huge piece': ['pieces', 'bad-value', swap('size: [5, 5]', () => 'size: [100000, 100000]')],
  'a huge outline': [
    'pieces',
    'too-large',
    swap('[3, 0], [3, 3], [0, 3]', () => '[90000, 0], [90000, 90000], [0, 90000]'),
  ],
  'deep groups': ['tmx', 'too-large', before('</map>', () => nested('<group>', '</group>'))],
  'deep unknown elements': ['tmx', 'too-large', before('</map>', () => nested('<a>', '</a>'))],
  'entities that double': ['tmx', 'syntax', ENTITIES],
  'a huge map': ['tmx', 'too-large', swap('width="5" height="5"', () => 'width="100000" height="100000"')],
  'a huge layer': [
    'tmx',
    'too-large',
    swap('"Floor" width="5" height="5"', () => '"Floor" width="99999" height="99999"'),
  ],
  'a layer that inflates': ['tmx', 'bad-layer', swap(/(?<="zlib">)[^<]*/, () => packed(new Uint8Array(1 << 26)))],
  'a map that is its own tileset': ['tmx', 'unknown-tile', swap('art/stone.tsx', () => 'room.tmx')],
  'a template that is a map': ['tmx', 'bad-file', swap('art/torch.tx', () => 'room.tmx')],
  'a huge tileset': ['tileset', 'too-large', swap('width="8" height="8"', () => 'width="1000000" height="1000000"')],
  'deep JSON in a map': ['tmj', 'too-large', deepKey],
  'chunks far apart': [
    'tmj',
    'too-large',
    swap('"chunks": [', () => '"chunks": [{"x":1e9,"y":1e9,"width":1,"height":1,"data":[1]},'),
  ],
  'deep JSON in a project': ['ldtk', 'too-large', deepKey],
  'a huge level': ['ldtk', 'too-large', swap('"pxWid": 20', () => '"pxWid": 2000000')],
  'a background stretched far': ['ldtk', 'too-large', swap(/"scale": \[[^\]]*\]/, () => '"scale": [1e6, 1e6]')],
  'huge tiles': [
    'tmj',
    'too-large',
    swap(/"tilewidth": 4,\s*"tileheight": 4/, () => '"tilewidth": 1e6, "tileheight": 1e6'),
  ],
  'a project that is its own level': ['ldtkl', 'bad-file', (_, files) => files['world.ldtk']],
  'deep groups in a drawing': ['svg', 'too-large', before('</svg>', () => nested('<g>', '</g>'))],
  'a clone of itself': ['svg', 'too-large', before('<rect', () => '<g id="self"><use href="#self"/></g>')],
  'clones that double': ['svg', 'too-large', before('<rect', USES)],
  'a huge drawing': ['svg', 'too-large', swap(/10cm/g, () => '100000cm')],
  'a node within itself': ['gltf', 'bad-file', swap('"name": "door",', () => '"name": "door", "children": [0],')],
  'deep JSON in a model': ['gltf', 'too-large', swap('"width": 2', () => `"width": ${nested('[', ']')}`)],
  'a huge accessor': ['gltf', 'too-large', swap('"count": 3', () => '"count": 2000000000')],
  'deep elements in a Wang set': ['wang', 'too-large', before('</tileset>', () => nested('<tile>', '</tile>'))],
  'deep elements in rules': ['wfc', 'too-large', before('</set>', () => nested('<a>', '</a>'))],
  'too many tiles': ['wfc', 'too-large', before('</tiles>', () => times(20_001, (i) => `<tile name="t${i}"/>`))],
  'a campaign within itself': ['campaign', 'unknown-key', swap('[level.yaml]', () => 'campaign.yaml')],
  'a huge campaign': ['campaign', 'bad-value', swap('long: 3', () => 'long: 1000000000')],
  'deep JSON in a bundle': ['bundle', 'not-a-bundle', deepKey],
  'deep JSON in a baked campaign': ['baked campaign', 'not-a-campaign', deepKey],
  'deep JSON in a level': ['level', 'not-a-level', deepKey],
  'huge heights': [
    'level',
    'not-a-level',
    swap(/\}\s*$/, () => ',"terrain":{"columns":1e6,"rows":1e6,"heights":"AAAA"}}'),
  ],
};
