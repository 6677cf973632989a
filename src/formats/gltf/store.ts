import {
  type Accessor,
  Document,
  type Extension,
  ExtensionProperty,
  Format,
  type JSONDocument,
  Material,
  type Mesh,
  type Property,
  PropertyType,
  Texture,
} from '@gltf-transform/core';
import type { Material as Paint, Mesh as Triangles } from '../../compose/mesh.ts';
import { linearOf } from '../../core/colors.ts';
import { entryOf } from '../../core/memo.ts';
import { SealedIO } from './io.ts';
import type { Space } from './space.ts';

const NAME = new Set(['name', 'uri']);

/** The meshes, materials and textures of one output file. Each is kept once, and a mesh is known by its index. */
export class MeshStore {
  private readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly copies = new Map<Property, Property>();
  private readonly paints = new Map<string, Material>();
  private readonly glowing = new Map<Mesh, Map<string, number>>();
  private readonly indexes = new Map<Mesh | Triangles, number>();
  private count = 0;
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
        if (glow)
          primitive.setMaterial(this.painted({ name: `glow ${glow}`, color: glow, emissive: glow, roughness: 1 }));
      }
      if (mesh.listPrimitives().some(isQuantised)) this.use(mesh, 'KHR_mesh_quantization');
      return this.count++;
    });
  }

  /** A mesh in the level's own space. */
  composed(mesh: Triangles): number {
    return entryOf(this.indexes, mesh, () => {
      const indices = mesh.positions.length / 3 < 0xffff ? Uint16Array.from(mesh.indices) : mesh.indices;
      const primitive = this.document
        .createPrimitive()
        .setMaterial(this.painted(mesh.material))
        .setIndices(this.accessor('SCALAR', indices))
        .setAttribute('POSITION', this.accessor('VEC3', this.swapped(mesh.positions, this.space.unit)));
      if (mesh.normals) primitive.setAttribute('NORMAL', this.accessor('VEC3', this.swapped(mesh.normals, 1)));
      if (mesh.colors) primitive.setAttribute('COLOR_0', this.accessor('VEC3', mesh.colors));
      this.document.createMesh(mesh.name).addPrimitive(primitive);
      return this.count++;
    });
  }

  write(): Promise<JSONDocument> {
    if (this.count === 0) this.buffer.dispose();
    return new SealedIO().writeJSON(this.document, { format: Format.GLB });
  }

  private accessor(type: 'SCALAR' | 'VEC3', array: Float32Array | Uint16Array | Uint32Array): Accessor {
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

  private painted({ name, color, roughness, emissive = '#000000' }: Paint): Material {
    return entryOf(this.paints, JSON.stringify([name, color, roughness, emissive]), () =>
      this.document
        .createMaterial(name)
        .setBaseColorFactor([...linearOf(color), 1])
        .setEmissiveFactor(linearOf(emissive))
        .setMetallicFactor(0)
        .setRoughnessFactor(roughness),
    );
  }

  /** Turns on an extension that the file of `source` has. */
  private use(source: Property, name: string): void {
    const extensions = Document.fromGraph(source.getGraph())!.getRoot().listExtensionsUsed();
    const extension = extensions.find(({ extensionName }) => extensionName === name);
    if (!extension) return;
    const own = this.document.createExtension(extension.constructor as new (document: Document) => Extension);
    if (extension.isRequired()) own.setRequired(true);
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

const FLOAT = 5126;
const isQuantised = (primitive: ReturnType<Mesh['listPrimitives']>[number]) =>
  primitive.listAttributes().some((attribute) => attribute.getComponentType() !== FLOAT);
