import {
  type Accessor,
  Document,
  type Extension,
  ExtensionProperty,
  Format,
  type JSONDocument,
  Material,
  type Mesh,
  Primitive,
  type PrimitiveTarget,
  type Property,
  PropertyType,
  Texture,
  TextureInfo,
} from '@gltf-transform/core';
import type { Material as Paint, Mesh as Composed, MeshTexture } from '../../compose/mesh.ts';
import { linearOf } from '../../core/colors.ts';
import { hashOf } from '../../core/hash.ts';
import { hypot } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { encodePng } from '../png/encode.ts';
import { SealedIO } from './io.ts';
import type { Space } from './space.ts';
import { floatsOf } from './triangles.ts';

const NAME = new Set(['name', 'uri']);

/** The meshes, materials and textures of one output file. Each is kept once, and a mesh is known by its index. */
export class MeshStore {
  private readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly copies = new Map<Property, Property>();
  private readonly paints = new Map<string, Material>();
  private readonly glowing = new Map<Mesh, Map<string, number>>();
  private readonly indexes = new Map<Composed, number>();
  private readonly textures = new Map<string, Texture>();
  private readonly meshes: Mesh[] = [];
  private readonly space: Space;

  constructor(space: Space) {
    this.space = space;
  }

  /** A mesh of another file. With `glow`, it shines in that colour. */
  copied(mesh: Mesh, glow?: string): number {
    const indexes = entryOf(this.glowing, mesh, () => new Map<string, number>());
    return entryOf(indexes, glow ?? '', () => {
      const copy = this.document.createMesh().copy(mesh, (inner) => (glow ? this.fresh(inner) : this.copyOf(inner)));
      for (const primitive of copy.listPrimitives()) {
        [primitive, ...primitive.listTargets()].forEach(dequantise);
        // glTFast takes no sparse accessor but that of positions.
        for (const accessor of [primitive.getIndices(), ...primitive.listAttributes()]) accessor?.setSparse(false);
        if (glow)
          primitive.setMaterial(this.painted({ name: `glow ${glow}`, color: glow, emissive: glow, roughness: 1 }));
      }
      return this.meshes.push(copy) - 1;
    });
  }

  /** A mesh in the level's own space. */
  composed(mesh: Composed): number {
    return entryOf(this.indexes, mesh, () => {
      const index = this.bare(mesh.name, { ...mesh, positions: this.swapped(mesh.positions, this.space.unit) });
      const primitive = this.at(index).listPrimitives()[0].setMaterial(this.painted(mesh.material));
      if (mesh.normals) primitive.setAttribute('NORMAL', this.accessor('VEC3', this.swapped(mesh.normals, 1)));
      if (mesh.colors) primitive.setAttribute('COLOR_0', this.accessor('VEC3', mesh.colors));
      if (mesh.uvs) primitive.setAttribute('TEXCOORD_0', this.accessor('VEC2', mesh.uvs));
      return index;
    });
  }

  /** Triangles in glTF's space, with no look. */
  bare(name: string, { positions, indices }: Pick<Composed, 'positions' | 'indices'>): number {
    const primitive = this.document
      .createPrimitive()
      .setIndices(this.accessor('SCALAR', positions.length / 3 < 0xffff ? Uint16Array.from(indices) : indices))
      .setAttribute('POSITION', this.accessor('VEC3', positions));
    return this.meshes.push(this.document.createMesh(name).addPrimitive(primitive)) - 1;
  }

  at(index: number): Mesh {
    return this.meshes[index];
  }

  write(): Promise<JSONDocument> {
    if (this.meshes.length === 0) this.buffer.dispose();
    return new SealedIO().writeJSON(this.document, { format: Format.GLB });
  }

  private accessor(type: 'SCALAR' | 'VEC2' | 'VEC3', array: Float32Array | Uint16Array | Uint32Array): Accessor {
    return this.document
      .createAccessor('', this.buffer)
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer>);
  }

  private swapped(points: Float32Array, factor: number): Float32Array {
    const result = new Float32Array(points.length);
    const top = this.space.view === 'top';
    for (let i = 0; i < points.length; i += 3) {
      result[i] = points[i] * factor;
      result[i + 1] = (top ? points[i + 2] : 0 - points[i + 1]) * factor;
      result[i + 2] = points[top ? i + 1 : i + 2] * factor;
    }
    return result;
  }

  private painted({ name, color, roughness, emissive, texture }: Paint): Material {
    const key = JSON.stringify([
      name,
      color,
      roughness,
      emissive,
      texture && { ...texture, image: idOf(texture.image) },
    ]);
    return entryOf(this.paints, key, () => {
      const material = this.document
        .createMaterial(name)
        .setBaseColorFactor([...linearOf(color), 1])
        .setEmissiveFactor(linearOf(emissive ?? '#000000'))
        .setMetallicFactor(0)
        .setRoughnessFactor(roughness);
      if (!texture) return material;
      const image = entryOf(this.textures, idOf(texture.image), () =>
        this.document.createTexture(name).setMimeType('image/png').setImage(encodePng(texture.image)),
      );
      material.setBaseColorTexture(image).setEmissiveTexture(emissive ? image : null);
      for (const info of [material.getBaseColorTextureInfo(), material.getEmissiveTextureInfo()])
        if (info) setSampler(info, texture);
      return texture.cutout ? material.setAlphaMode('MASK') : material;
    });
  }

  /** Turns on an extension that the file of `source` has. */
  private use(source: Property, name: string): void {
    const extensions = Document.fromGraph(source.getGraph())!.getRoot().listExtensionsUsed();
    const extension = extensions.find(({ extensionName }) => extensionName === name);
    if (!extension) return;
    const own = this.document.createExtension(extension.constructor as new (document: Document) => Extension);
    // A material does without what an importer does not know, and Godot refuses a file that requires it.
    if (extension.isRequired() && !name.startsWith('KHR_materials_')) own.setRequired(true);
  }

  private copyOf<Kind extends Property>(source: Kind): Kind {
    // A texture's info is part of its material, which copies it.
    if (source.propertyType === PropertyType.TEXTURE_INFO) return source;
    if (source.propertyType === PropertyType.BUFFER) return this.buffer as Property as Kind;
    return entryOf(this.copies, source, () => this.twinOf(source) ?? this.fresh(source)) as Kind;
  }

  /** The files of a pack each hold the same atlas and material. */
  private twinOf(source: Property): Property | undefined {
    const root = this.document.getRoot();
    if (source instanceof Texture) return root.listTextures().find((texture) => texture.equals(source, NAME));
    if (!(source instanceof Material)) return undefined;
    const named = root.listMaterials().filter((material) => material.getName() === source.getName());
    return named.find((material) => material.equals(source, NAME));
  }

  private fresh<Kind extends Property>(source: Kind): Kind {
    if (source instanceof ExtensionProperty) this.use(source, source.extensionName);
    if (source instanceof Texture) this.use(source, IMAGE_EXTENSIONS[source.getMimeType()]);
    const Blank = source.constructor as new (graph: ReturnType<Document['getGraph']>) => Kind;
    return new Blank(this.document.getGraph()).copy(source, (inner) => this.copyOf(inner));
  }
}

const IMAGE_EXTENSIONS: Record<string, string> = {
  'image/webp': 'EXT_texture_webp',
  'image/avif': 'EXT_texture_avif',
  'image/ktx2': 'KHR_texture_basisu',
};

const idOf = memo(({ width, data }: MeshTexture['image']) => `${width} ${hashOf(data)}`);

function setSampler(info: TextureInfo, { pixelated, repeats }: MeshTexture): void {
  const { MagFilter, MinFilter, WrapMode } = TextureInfo;
  const wrap = repeats ? WrapMode.REPEAT : WrapMode.CLAMP_TO_EDGE;
  info
    .setWrapS(wrap)
    .setWrapT(wrap)
    .setMagFilter(pixelated ? MagFilter.NEAREST : MagFilter.LINEAR);
  info.setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR);
}

/** Packed vertices need KHR_mesh_quantization, which Godot lacks. */
function dequantise(vertices: Primitive | PrimitiveTarget): void {
  for (const semantic of vertices.listSemantics()) {
    const accessor = vertices.getAttribute(semantic)!;
    if (!/^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(semantic) || accessor.getArray() instanceof Float32Array) continue;
    const floats = floatsOf(accessor);
    const isUnit = vertices instanceof Primitive && (semantic === 'NORMAL' || semantic === 'TANGENT');
    for (let i = 0; isUnit && i < floats.length; i += accessor.getElementSize()) {
      const length = hypot(floats[i], floats[i + 1], floats[i + 2]) || 1;
      for (let axis = 0; axis < 3; axis++) floats[i + axis] /= length;
    }
    accessor.setArray(floats).setNormalized(false);
  }
}
