// UNBUILT
export interface MeshArt {
  file: string;
}
