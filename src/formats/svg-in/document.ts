import { refuse } from '../refuse.ts';
import { type Tag, xmlOf } from '../xml.ts';

/** What stands before a name here, whatever prefix a file gives each namespace. */
const PREFIXES = new Map([
  ['http://www.w3.org/2000/svg', ''],
  ['http://www.w3.org/1999/xlink', ''],
  ['http://www.inkscape.org/namespaces/inkscape', 'inkscape:'],
]);

export interface SvgDocument {
  file: string;
  root: Tag;
  /** By `#id`. */
  byId: Map<string, Tag>;
}

export function svgDocumentOf(bytes: Uint8Array, file: string): SvgDocument {
  const help = 'save it again from Inkscape';
  const byId = new Map<string, Tag>();

  function resolved(written: Tag, namespaceOf: (prefix: string) => string | undefined): Tag {
    const inScope = (prefix: string) => written.attributes[`xmlns:${prefix}`] ?? namespaceOf(prefix);
    const plain = (name: string) =>
      name.replace(/^([^:]+):/, (whole, prefix) => PREFIXES.get(inScope(prefix) ?? '') ?? whole);
    const tag = {
      ...written,
      name: plain(written.name),
      attributes: Object.fromEntries(Object.entries(written.attributes).map(([key, value]) => [plain(key), value])),
      children: written.children.map((child) => resolved(child, inScope)),
    };
    if (tag.attributes.id) byId.set(`#${tag.attributes.id}`, tag);
    return tag;
  }

  const root = resolved(xmlOf(bytes, file, help), () => undefined);
  if (root.name !== 'svg') refuse('bad-file', `\`${file}\` is no SVG drawing`, { file }, help);
  return { file, root, byId };
}
