import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { normalize } from 'pathe';
import picomatch from 'picomatch';
import type { Plugin, ViteDevServer } from 'vite';
import { bake } from '../bake/bake.ts';
import { bakeCampaign } from '../bake/campaign.ts';
import { checkBundle } from '../bake/check.ts';
import { type Diagnostic, formatDiagnostic, LevelError, refuseOn } from '../core/diagnostics.ts';
import { entryOf } from '../core/memo.ts';
import { asepriteFileOf } from '../formats/paths.ts';
import { modulesFor } from '../generate/needs.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import type { Files } from '../model/files.ts';
import { DiskFiles } from './disk.ts';
import { findSpares } from './spares.ts';
import { Watcher } from './studio/watcher.ts';

export interface PluginOptions {
  /** Stores this many proven seeds for each set of options, as `bake --spares` does. */
  spares?: number;
}

const IMPORT = /^(.+)\?(bundle|campaign)$/;
// The module has a name of its own, so that no plugin for YAML or JSON takes it for one of theirs.
const MODULE = /^\0levelwright:(bundle|campaign):(.+)\.js$/;

/** Watches all that baking asks for, so that a file which was missing, or which a glob now matches, counts too. */
function watched(disk: DiskFiles, watcher: Watcher): Files {
  return {
    async read(path) {
      await watcher.file(resolve(disk.folder, path));
      return disk.read(path);
    },
    async glob(pattern) {
      await watcher.glob(disk.folder, pattern, resolve(disk.folder, picomatch.scan(pattern, { unescape: true }).base));
      return disk.glob(pattern);
    },
  };
}

/** While a designer works, failures are explained in full; players are spared that code. */
function generatorText(baked: Bundle | Campaign, serving: boolean): string {
  const names = [...modulesFor(baked), ...(serving ? ['reasons'] : [])].join(', ');
  return [
    `import { createGenerator, ${names} } from 'levelwright/modules';`,
    `export const generator = /* @__PURE__ */ createGenerator({ ${names} });`,
  ].join('\n');
}

/** Art is imported, so that Vite serves, copies and names it as it does any other. What is on no disk is written out. */
async function artText(path: string, name: string, disk: DiskFiles): Promise<string | undefined> {
  const source = asepriteFileOf(path);
  if (source && existsSync(resolve(disk.folder, source)))
    return `const ${name} = 'data:image/png;base64,${Buffer.from((await disk.read(path))!).toString('base64')}';`;
  const whole = resolve(disk.folder, path);
  return existsSync(whole) ? `import ${name} from ${JSON.stringify(`${normalize(whole)}?url`)};` : undefined;
}

async function moduleText(baked: object, bundles: Bundle[], disk: DiskFiles): Promise<string> {
  const quoted = JSON.stringify;
  const assets = [...new Set(bundles.flatMap(({ assets }) => assets))];
  const texts = await Promise.all(assets.map((path, i) => artText(path, `art${i}`, disk)));
  const entries = assets.flatMap((path, i) => (texts[i] ? `[${quoted(path)}]: art${i}` : []));
  return [
    ...texts.filter(Boolean),
    `export const art = { __proto__: null, ${entries.join(', ')} };`,
    'export const files = {',
    '  async read(path) {',
    '    const reply = art[path] && (await fetch(art[path]));',
    '    return reply?.ok ? new Uint8Array(await reply.arrayBuffer()) : undefined;',
    '  },',
    '  glob: async () => [],',
    '};',
    `export default JSON.parse(${quoted(quoted(baked))});`,
  ].join('\n');
}

/** Lets a game write `import bundle, { generator, art, files } from './level.yaml?bundle'`. */
export default function levelwright({ spares }: PluginOptions = {}): Plugin {
  const watchers = new Map<string, Watcher>();
  const failed = new Set<string>();
  let server: ViteDevServer | undefined;

  function reload(id: string): void {
    const { moduleGraph, ws } = server!;
    const module = moduleGraph.getModuleById(id);
    if (!module) return;
    if (!failed.has(id)) return void server!.reloadModule(module);
    // A page whose import failed has nothing running that could take an update.
    moduleGraph.invalidateModule(module);
    ws.send({ type: 'full-reload' });
  }

  return {
    name: 'levelwright',
    enforce: 'pre',
    // A build makes each worker by itself, with none of the page's plugins.
    config: () => ({ worker: { plugins: () => [levelwright({ spares })] } }),
    configureServer: (started) => void (server = started),

    async resolveId(source, importer) {
      const [, path, kind] = IMPORT.exec(source) ?? [];
      const found = path && (await this.resolve(path, importer));
      return found ? `\0levelwright:${kind}:${found.id}.js` : undefined;
    },

    async load(id) {
      const [, kind, path] = MODULE.exec(id) ?? [];
      if (!path) return undefined;
      const disk = new DiskFiles(dirname(path));
      const watcher = server && entryOf(watchers, id, () => new Watcher(() => reload(id)));
      const files = watcher ? watched(disk, watcher) : disk;
      const onWarning = (warning: Diagnostic) => this.warn(formatDiagnostic(warning));
      try {
        const baked = await (kind === 'campaign' ? bakeCampaign : bake)(basename(path), files, { onWarning });
        const bundles = bundlesOf(baked);
        // What ships must work under every option.
        if (!server) refuseOn(bundles.flatMap((bundle) => checkBundle(bundle)));
        if (spares) for (const bundle of bundles) bundle.spares = findSpares(bundle, spares);
        failed.delete(id);
        return `${generatorText(baked, server !== undefined)}\n${await moduleText(baked, bundles, disk)}`;
      } catch (error) {
        failed.add(id);
        if (error instanceof LevelError) this.error({ message: error.message, id: path, stack: '' });
        throw error;
      } finally {
        if (!server) for (const input of disk.inputs) this.addWatchFile(input);
      }
    },

    async closeBundle() {
      await Promise.all([...watchers.values()].map((watcher) => watcher.close()));
      watchers.clear();
    },
  };
}
