// The files that a reader would save, after drawing the rooms that a tutorial shows.

function roomsOf({ prose, blocks }) {
  const names = [...prose.matchAll(/^`(.+)`, \d+ by \d+:$/gm)].map(([, name]) => name);
  return blocks
    .filter(({ language }) => language === 'text')
    .map(({ code }, index) => {
      const rows = code
        .trim()
        .split('\n')
        .map((row) => [...row]);
      return { name: names[index], rows, width: rows[0].length, height: rows.length };
    });
}

const TILESET = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="tiles.png" width="32" height="16"/>
</tileset>
`;

function tmxOf({ rows, width, height }) {
  const layer = (id, name, gidOf) => ` <layer id="${id}" name="${name}" width="${width}" height="${height}">
  <data encoding="csv">
${rows.map((row) => row.map(gidOf)).join(',\n')}
</data>
 </layer>`;
  const doors = rows.flatMap((row, y) =>
    row.flatMap((glyph, x) => (glyph === '+' ? `x="${x * 16}" y="${y * 16}"` : [])),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" width="${width}" height="${height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="${doors.length + 1}">
 <tileset firstgid="1" source="../tiles.tsx"/>
${layer(1, 'Floor', () => 1)}
${layer(2, 'Walls', (glyph) => (glyph === '#' ? 2 : 0))}
 <objectgroup id="3" name="Object Layer 1">
${doors.map((place, index) => `  <object id="${index + 1}" name="door" ${place} width="16" height="16"/>`).join('\n')}
 </objectgroup>
</map>
`;
}

export const tiledRooms = (page) => ({
  'tiles.tsx': TILESET,
  ...Object.fromEntries(roomsOf(page).map((room) => [`rooms/${room.name}`, tmxOf(room)])),
});

/** Without the keys that only the editor reads. A new IntGrid has one value, which has no name. */
export function ldtkProject(page) {
  const intGridValues = [{ value: 1, identifier: null, color: '#000000', tile: null, groupUid: 0 }];
  const layer = {
    __type: 'IntGrid',
    type: 'IntGrid',
    identifier: 'Walls',
    uid: 1,
    gridSize: 16,
    displayOpacity: 1,
    intGridValues,
  };
  // prettier-ignore
  const levels = roomsOf(page).map(({ name, rows, width, height }, index) => ({
    identifier: name, iid: `level-${index}`, uid: index + 2, worldX: index * 256, worldY: 0, worldDepth: 0,
    pxWid: width * 16, pxHei: height * 16, __bgColor: '#696A79', bgRelPath: null, externalRelPath: null,
    fieldInstances: [], __neighbours: [],
    layerInstances: [{
      __identifier: 'Walls', __type: 'IntGrid', __cWid: width, __cHei: height, __gridSize: 16, __opacity: 1,
      __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, __tilesetDefUid: null, __tilesetRelPath: null, iid: `layer-${index}`,
      levelId: index + 2, layerDefUid: 1, pxOffsetX: 0, pxOffsetY: 0, visible: true, autoLayerTiles: [], gridTiles: [],
      entityInstances: [], intGridCsv: rows.flat().map((glyph) => Number(glyph === '#')),
    }],
  }));
  const defs = { layers: [layer], entities: [], tilesets: [], enums: [], externalEnums: [], levelFields: [] };
  // prettier-ignore
  return JSON.stringify({
    iid: 'project', jsonVersion: '1.5.3', worldLayout: 'Free', defaultGridSize: 16, bgColor: '#40465B', externalLevels: false,
    toc: [], worlds: [], defs, levels,
  });
}
