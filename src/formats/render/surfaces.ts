import type { Material, Primitive, Texture } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { hexOf, linearOf } from '../../core/colors.ts';
import { crossProduct, type Vec } from '../../core/geometry.ts';
import { cosDegrees, modulo, sinDegrees } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { type Glb, placedMeshes, type SceneNode } from '../gltf/nodes.ts';
import { floatsOf, movedTriangles, type Triangles, trianglesIn } from '../gltf/triangles.ts';
import { decodeImage, imageSize } from '../png/decode.ts';
import type { Raster } from '../writer.ts';

/** What a primitive's material and vertices say of its colour. All colours are linear. */
interface Finish {
  color: number[];
  glow: number[];
  /** With `colorSize` values a vertex. */
  colors?: Float32Array;
  colorSize: number;
  image?: Raster;
  uvs?: Float32Array;
  /** Its glow is its image's, too. */
  imageGlows: boolean;
  isCutout: boolean;
  isTwoSided: boolean;
}

/** Triangles where they stand in the scene. */
export interface MeshSurface extends Omit<Triangles, 'primitive'> {
  finish: Finish;
  piece?: number;
}

/** Each byte of sRGB as linear light. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => linearOf(hexOf([byte, 0, 0]))[0]);

/** An image that is neither PNG nor JPEG is left out, and its material's colour stands for it. */
const rasterOf = memo((texture: Texture) => {
  const bytes = texture.getImage();
  return { raster: bytes && imageSize(bytes) ? decodeImage(bytes, texture.getURI() || texture.getName()) : undefined };
});

function uvsOf(primitive: Primitive, material: Material | null): Float32Array | undefined {
  const info = material?.getBaseColorTextureInfo();
  const accessor = info && primitive.getAttribute(`TEXCOORD_${info.getTexCoord()}`);
  if (!accessor) return undefined;
  const [uvs, transform] = [floatsOf(accessor), info.getExtension<Transform>('KHR_texture_transform')];
  if (!transform) return uvs;
  const [offset, scale, degrees] = [
    transform.getOffset(),
    transform.getScale(),
    (transform.getRotation() * 180) / Math.PI,
  ];
  const [cos, sin] = [cosDegrees(degrees), sinDegrees(degrees)];
  return uvs.map((_, i) => {
    const [u, v] = [uvs[i & ~1] * scale[0], uvs[i | 1] * scale[1]];
    return i % 2 ? offset[1] - sin * u + cos * v : offset[0] + cos * u + sin * v;
  });
}

const finishOf = memo((primitive: Primitive): Finish => {
  const [material, colors] = [primitive.getMaterial(), primitive.getAttribute('COLOR_0')];
  const [texture, glowTexture] = [material?.getBaseColorTexture(), material?.getEmissiveTexture()];
  const uvs = uvsOf(primitive, material);
  const image = uvs && texture ? rasterOf(texture).raster : undefined;
  return {
    color: material?.getBaseColorFactor() ?? [0.6, 0.6, 0.6],
    glow: material && (!glowTexture || glowTexture === texture) ? material.getEmissiveFactor() : [0, 0, 0],
    colors: colors ? floatsOf(colors) : undefined,
    colorSize: colors?.getElementSize() ?? 0,
    image,
    uvs,
    imageGlows: Boolean(glowTexture),
    isCutout: image !== undefined && material!.getAlphaMode() !== 'OPAQUE',
    isTwoSided: material?.getDoubleSided() ?? false,
  };
});

export const meshSurfacesOf = (glb: Glb, root: SceneNode): MeshSurface[] =>
  placedMeshes(root).flatMap(({ node, matrix, piece }) =>
    trianglesIn(glb.meshes.at(node.mesh!)).map((part) => ({
      ...movedTriangles(part, matrix),
      finish: finishOf(part.primitive),
      piece,
    })),
  );

/** Where in its image's data a point of a triangle lies. `corner` is the first of three in `indices`. */
export function texelAt({ indices, finish }: MeshSurface, corner: number, a: number, b: number, c: number): number {
  const { width, height } = finish.image!;
  const uvs = finish.uvs!;
  const i = 2 * indices[corner];
  const j = 2 * indices[corner + 1];
  const k = 2 * indices[corner + 2];
  const x = modulo(Math.floor((uvs[i] * a + uvs[j] * b + uvs[k] * c) * width), width);
  const y = modulo(Math.floor((uvs[i + 1] * a + uvs[j + 1] * b + uvs[k + 1] * c) * height), height);
  return 4 * (y * width + x);
}

/** Out of the front of a triangle, and twice as long as its area. */
export function faceNormalOf({ positions: p, indices }: MeshSurface, corner: number): Vec {
  const [i, j, k] = [3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]];
  const edgeTo = (end: number) => [p[end] - p[i], p[end + 1] - p[i + 1], p[end + 2] - p[i + 2]];
  return crossProduct(edgeTo(j), edgeTo(k));
}
