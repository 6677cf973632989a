// What LDtk's editor and importers ask of a project, by their source. Nothing here comes from the product.
const entitiesOf = (level) => level.layerInstances.flatMap(({ entityInstances }) => entityInstances);
export const entitiesIn = ({ levels }) => levels.flatMap(entitiesOf);
export const fieldsIn = ({ fieldInstances }) =>
  Object.fromEntries(fieldInstances.map(({ __identifier, __value }) => [__identifier, __value]));

/** Every definition, as `[what it is, uid]`. */
export const uidsIn = ({ defs: { layers, entities, tilesets, enums, levelFields }, levels }) => [
  ...Object.entries({ layers, entities, tilesets, enums, levelFields }).flatMap(([kind, all]) =>
    all.map(({ identifier, uid }) => [`${kind} ${identifier}`, uid]),
  ),
  ...entities.flatMap((entity) =>
    entity.fieldDefs.map(({ identifier, uid }) => [`${entity.identifier}.${identifier}`, uid]),
  ),
  ...levels.map(({ uid }, index) => [`level ${index}`, uid]),
];

/** For each place in a project, such as `defs.layers`, the keys of each object there. */
export function keysIn(value, place = '', found = new Map()) {
  if (Array.isArray(value)) for (const item of value) keysIn(item, place, found);
  else if (value && typeof value === 'object') {
    if (!found.has(place)) found.set(place, new Set());
    found.get(place).add(Object.keys(value).sort().join());
    for (const [key, inner] of Object.entries(value))
      if (key !== '__value') keysIn(inner, /^(fieldDefs|levelFields)$/.test(key) ? 'fields' : `${place}.${key}`, found);
  }
  return found;
}

const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** The editor makes `__value` anew from `realEditorValues`. */
function savedValue(definition, editors, { references, columns, rows }) {
  const [value = null] = editors?.params ?? [];
  const { type, tilesetUid } = definition;
  if (value === null) return { F_Bool: false, F_Color: '#000000' }[type] ?? null;
  if (type === 'F_Color') return `#${value.toString(16).toUpperCase().padStart(6, '0')}`;
  if (type === 'F_Text') return value.replaceAll('\\\\', '\\').replaceAll('\\n', '\n');
  if (type === 'F_EntityRef') return references.get(value) ?? null;
  if (type !== 'F_Point' && type !== 'F_Tile') return value;
  const [x, y, w, h] = value.split(',').map(Number);
  if (type === 'F_Tile') return { tilesetUid, x, y, w, h };
  return x >= 0 && y >= 0 && x < columns && y < rows ? { cx: x, cy: y } : null;
}

function* fieldFaults({ fieldInstances }, definitions, context) {
  for (const [index, definition] of definitions.entries()) {
    const { __value, __type, defUid, realEditorValues } = fieldInstances[index];
    const saved = realEditorValues.map((editors) => savedValue(definition, editors, context));
    if (defUid !== definition.uid || differ(__value, definition.isArray ? saved : (saved[0] ?? null)))
      yield `the editor changes the field ${definition.identifier}`;
    if (/Multilines/.test(__type)) yield `${definition.identifier} has a type that needs a flag`;
  }
}

function* layerFaults(layer, { defs }, references) {
  const { __identifier: name, __cWid: columns, __cHei: rows, __gridSize: grid } = layer;
  const definition = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  const tileset = defs.tilesets.find(({ uid }) => uid === (layer.overrideTilesetUid ?? definition.tilesetDefUid));
  if (definition.type === 'Tiles' && !tileset) yield `${name} has no tileset`;
  if ((tileset?.relPath ?? null) !== layer.__tilesetRelPath) yield `the editor changes the tileset of ${name}`;
  if (layer.intGridCsv.length !== (definition.type === 'IntGrid' ? columns * rows : 0)) yield `${name} lacks cells`;
  if (layer.intGridCsv.some((cell) => cell && !definition.intGridValues.some(({ value }) => value === cell)))
    yield `the editor drops values of ${name}`;
  for (const { px, src, t, d, a } of layer.gridTiles) {
    const { __cWid, padding, spacing, tileGridSize } = tileset;
    const source = [t % __cWid, Math.floor(t / __cWid)].map((index) => padding + index * (tileGridSize + spacing));
    if (differ([px, src, a], [[(d[0] % columns) * grid, Math.floor(d[0] / columns) * grid], source, 1]))
      yield `the editor changes a tile of ${name}`;
  }
  for (const entity of layer.entityInstances) {
    const { fieldDefs, tileRect, identifier } = defs.entities.find(({ uid }) => uid === entity.defUid);
    const shown = entity.fieldInstances.find(
      (field, i) => fieldDefs[i].editorDisplayMode === 'EntityTile' && field.__value,
    );
    if (differ(entity.__tile, shown?.__value ?? tileRect)) yield `the editor changes the tile of a ${identifier}`;
    yield* fieldFaults(entity, fieldDefs, { references, columns, rows });
  }
}

function* faults(project) {
  const { defs, levels, dummyWorldIid: worldIid, nextUid } = project;
  const named = uidsIn(project);
  if (new Set(named.map(([, uid]) => uid)).size < named.length) yield 'a uid is used twice';
  if (new Set(named.map(([name]) => name)).size < named.length) yield 'a name is used twice';
  if (named.some(([, uid]) => uid >= nextUid) || nextUid >= 2 ** 15) yield 'a uid is too high';
  const capitals = defs.entities.map(({ identifier }) => identifier.replace(/^_*./, (start) => start.toUpperCase()));
  if (new Set(capitals).size < capitals.length) yield 'two entities differ only in a capital';
  const references = new Map(
    levels.flatMap(({ iid: levelIid, layerInstances }) =>
      layerInstances.flatMap(({ iid: layerIid, entityInstances }) =>
        entityInstances.map(({ iid }) => [iid, { entityIid: iid, layerIid, levelIid, worldIid }]),
      ),
    ),
  );
  for (const level of levels) {
    if (
      differ(
        level.layerInstances.map(({ layerDefUid }) => layerDefUid),
        defs.layers.map(({ uid }) => uid),
      )
    )
      yield `${level.identifier} does not have the project's layers`;
    yield* fieldFaults(level, defs.levelFields, { references });
    for (const layer of level.layerInstances) yield* layerFaults(layer, project, references);
  }
}

/** What opening and saving the project would change, and what an importer would refuse. */
export const faultsOfProject = (project) => [...new Set(faults(project))];
