// Shows a level's art in Phaser.
import { composeTiles, sourceOf, tileOf } from 'levelwright';
import Phaser from 'phaser';

const { ParseGID } = Phaser.Tilemaps.Parsers.Tiled;

/** Layers are drawn in their own order, but for the one called Above, which covers the actors. */
const DEPTH = { actors: 1, above: 2 };

export class Art {
  constructor(scene, bundle, level) {
    this.scene = scene;
    this.map = composeTiles(bundle, level);
    this.cell = this.map.cell[0];
    const { width, height, tilesets, layers } = this.map;
    const tilemap = scene.make.tilemap({ width, height, tileWidth: this.cell, tileHeight: this.cell });
    const sheets = tilesets
      .filter(({ tileset }) => tileset.image)
      .map(({ firstGid, tileset: { id, image, tileSize, margin, spacing, offset = [0, 0] } }) => {
        // Tiled stands a tile on its cell's bottom and adds the offset. Phaser hangs it from the top, and subtracts.
        const shift = { x: -offset[0], y: tileSize[1] - this.cell - offset[1] };
        return tilemap.addTilesetImage(id, image.path, ...tileSize, margin, spacing, firstGid, shift);
      });
    for (const layer of layers.filter(({ hidden }) => !hidden)) {
      const depth = layer.path.at(-1) === 'Above' ? DEPTH.above : 0;
      const shown = layer.kind === 'tiles' ? [this.tileLayer(tilemap, sheets, layer)] : this.tileObjects(layer);
      for (const each of shown) each.setAlpha(layer.opacity).setDepth(depth);
    }
  }

  tileLayer(tilemap, sheets, { name, gids, offset = [0, 0] }) {
    const layer = tilemap.createBlankLayer(name, sheets, ...offset);
    // A large tile can show while its cell is off the screen.
    const reach = Math.ceil(Math.max(...sheets.flatMap((sheet) => [sheet.tileWidth, sheet.tileHeight])) / this.cell);
    layer.setCullPadding(reach, reach);
    gids.forEach((flagged, index) => {
      if (!flagged) return;
      const { gid, rotation, flipped } = ParseGID(flagged);
      const tile = layer.putTileAt(gid, index % this.map.width, Math.floor(index / this.map.width), false);
      Object.assign(tile, { rotation, flipX: flipped });
    });
    return layer;
  }

  tileObjects({ objects = [] }) {
    return objects
      .filter(({ gid, hidden }) => gid && !hidden)
      .map(({ gid, at, size, rotation }) => {
        const { flippedHorizontal, flippedVertical } = ParseGID(gid);
        const image = this.image(gid)
          .setOrigin(0)
          .setPosition(...at)
          .setDisplaySize(...size);
        return image.setAngle(rotation).setFlip(flippedHorizontal, flippedVertical);
      });
  }

  image(gid) {
    const { image, crop } = sourceOf(tileOf(this.map.tilesets, gid));
    const [texture, frame] = [this.scene.textures.get(image.path), crop.join()];
    if (!texture.has(frame)) texture.add(frame, 0, ...crop);
    return this.scene.add.image(0, 0, image.path, frame);
  }

  /** The tile whose class is this name, or a plain mark if there is none. */
  sprite(name, at) {
    const [gid] = this.map.tilesets.flatMap(({ firstGid, tileset }) =>
      tileset.tiles.filter((tile) => tile.class === name).map(({ id }) => firstGid + id),
    );
    const sprite = gid ? this.image(gid) : this.scene.add.circle(0, 0, this.cell / 3, 0xff00ff);
    return sprite.setPosition(at[0] * this.cell, at[1] * this.cell).setDepth(DEPTH.actors);
  }
}
