// UNBUILT
export interface Tileset {
  id: string;
}
export interface Art {
  layers: unknown[];
}
