// Writes Godot's text formats. A property's value is Godot's own text, a number, a boolean, or a function of the file.

export const file = (type, path) => (to) => to.add('ext', `[ext_resource type="${type}" path="res://${path}" id="ID"]`);

export const resource = (type, properties) => (to) =>
  to.add('sub', [`[sub_resource type="${type}" id="ID"]`, ...to.lines(properties)].join('\n'));

export const vector = (...values) => `Vector${values.length}(${values.map((value) => +value.toFixed(4)).join(', ')})`;
export const strings = (...texts) => `PackedStringArray(${texts.map((text) => JSON.stringify(text)).join(', ')})`;

export const node = (name, type, { groups, ...properties } = {}, children = []) => ({
  name,
  type,
  groups,
  properties,
  children,
});

const ADDON = {
  LevelwrightGenerator: ['Node', 'generator'],
  LevelwrightRoom: ['Node', 'room'],
  LevelwrightDoor2D: ['Marker2D', 'door_2d'],
  LevelwrightDoor3D: ['Marker3D', 'door_3d'],
  LevelwrightSocket2D: ['Marker2D', 'socket_2d'],
  LevelwrightSocket3D: ['Marker3D', 'socket_3d'],
};

const scene = (path) => file('PackedScene', path);

export const sceneList = (paths) => (to) => `Array[PackedScene]([${paths.map((path) => scene(path)(to)).join(', ')}])`;

export const sceneTable = (paths) => (to) =>
  `Dictionary[String, PackedScene]({\n${Object.entries(paths)
    .map(([key, path]) => `"${key}": ${scene(path)(to)}`)
    .join(',\n')}\n})`;

/** A TileMapLayer's cells, each [x, y, source, atlas x, atlas y, alternative]. */
export const tileData = (cells) =>
  `PackedByteArray("${Buffer.from(Int16Array.from([0, ...cells.flat()]).buffer).toString('base64')}")`;

class TextFile {
  ext = [];
  sub = [];

  add(kind, text) {
    if (!this[kind].includes(text)) this[kind].push(text);
    return `${kind === 'ext' ? 'Ext' : 'Sub'}Resource("${this[kind].indexOf(text) + 1}")`;
  }

  lines(properties) {
    const given = Object.entries(properties).filter(([, value]) => value !== undefined);
    return given.map(([key, value]) => `${key} = ${typeof value === 'function' ? value(this) : value}`);
  }

  text(head, blocks) {
    const [ext, sub] = [this.ext, this.sub].map((texts) => texts.map((text, i) => text.replace('"ID"', `"${i + 1}"`)));
    return `${[head, ext.join('\n'), ...sub, ...blocks].filter(Boolean).join('\n\n')}\n`;
  }
}

export function sceneText(root) {
  const to = new TextFile();
  const blocksOf = ({ name, type, groups, properties, children }, parent) => {
    const [base = type, script] = ADDON[type] ?? [];
    const head = `[node name="${name}" type="${base}"${parent ? ` parent="${parent}"` : ''}${groups ? ` groups=["${groups}"]` : ''}]`;
    const lines = to.lines({ script: script && file('Script', `addons/levelwright/${script}.gd`), ...properties });
    const path = parent ? `${parent}/${name}`.replace('./', '') : '.';
    const numbered = children.map((child, i) => {
      const earlier = children.slice(0, i).filter((other) => other.name === child.name).length;
      return earlier ? { ...child, name: child.name + (earlier + 1) } : child;
    });
    return [[head, ...lines].join('\n'), ...numbered.flatMap((child) => blocksOf(child, path))];
  };
  return to.text('[gd_scene format=4]', blocksOf(root));
}

export function resourceText(type, properties) {
  const to = new TextFile();
  return to.text(`[gd_resource type="${type}" format=3]`, [['[resource]', ...to.lines(properties)].join('\n')]);
}
