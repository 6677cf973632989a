import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LevelError } from '../../core/diagnostics.ts';
import { LIMITS } from '../../model/limits.ts';
import { EXAMPLES, listExamples } from './examples.ts';
import { portFor, STALE_PAGE } from './launch.ts';
import { StudioProject, realPathOf, Refusal, rootFor, versionOf } from './project.ts';
import { Watcher } from './watcher.ts';

export const APP = fileURLToPath(new URL('../../../dist/studio', import.meta.url));

export interface StudioOptions {
  /** Without one, the examples are offered, and cannot be saved over. */
  recipe?: string;
  /** The text to start from, for a recipe that is not on disk yet. The page's first save writes it. */
  guess?: string;
  root?: string;
  /** By default the recipe's own, or any free one if that is taken. */
  port?: number;
  /** The folder of the built page. */
  app?: string;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

const ALWAYS = {
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

/** The part of the address after the token, for a request that comes from the studio's own page. Undefined without the token. */
function admit({ headers, socket, url = '' }: IncomingMessage, token: string): URL | undefined {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? '')) throw new Refusal(403, 'foreign Host');
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    throw new Refusal(403, 'foreign Origin');
  const prefix = Buffer.from(`/${token}/`);
  const given = Buffer.from(url).subarray(0, prefix.length);
  if (given.length !== prefix.length || !timingSafeEqual(given, prefix)) return undefined;
  return new URL(`http://${headers.host}/${url.slice(prefix.length)}`);
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  if (!(Number(request.headers['content-length']) <= LIMITS.recipeBytes))
    throw new Refusal(413, 'is too large for a recipe');
  return Buffer.concat(await request.toArray());
}

/** Serves the studio and one project's files on 127.0.0.1. */
export async function serveStudio({ recipe, guess, root, port, app = APP }: StudioOptions = {}) {
  const folder = recipe === undefined ? EXAMPLES : realPathOf(dirname(resolve(recipe)));
  const project = new StudioProject(recipe === undefined ? EXAMPLES : (root ?? rootFor(recipe)), folder);
  const opened = recipe === undefined ? undefined : project.locate(join(folder, basename(recipe)));
  const recipes = opened ? [{ path: project.nameOf(opened), about: '' }] : listExamples();
  const page = new StudioProject(app);
  const token = randomBytes(16).toString('hex');
  const listeners = new Set<ServerResponse>();
  const watcher = new Watcher(() => listeners.forEach((listener) => listener.write('data: changed\n\n')));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const address = admit(request, token);
    if (!address && request.headers.accept?.includes('text/html'))
      return response.writeHead(403, { 'Content-Type': TYPES['.html'] }).end(STALE_PAGE);
    if (!address) throw new Refusal(403, 'belongs to an earlier launch of the studio');
    const { pathname, searchParams } = address;
    const [path, from] = ['path', 'from'].map((name) => searchParams.get(name) ?? '');
    const json = (value: unknown) => response.setHeader('Content-Type', 'application/json').end(JSON.stringify(value));
    switch (`${request.method} ${pathname}`) {
      case 'GET /project.json':
        return json({
          recipes,
          writable: opened !== undefined,
          guess: opened && !existsSync(opened) ? guess : undefined,
        });
      case 'GET /glob':
        if (project.seeksProjectOutside(from, path)) return json([]);
        await watcher.glob(from, path, project.baseOf(from, path));
        return json(await project.glob(from, path));
      case 'GET /file': {
        await watcher.file(project.locate(path));
        const bytes = await project.read(path);
        if (!bytes) return response.writeHead(204).end();
        // Never as a type that a browser would run: a piece may be an SVG from a stranger.
        return response
          .writeHead(200, { 'Content-Type': 'application/octet-stream', ETag: versionOf(bytes) })
          .end(bytes);
      }
      case 'PUT /file': {
        const whole = project.locate(path);
        if (!opened || !(whole === opened || /\.ya?ml$/i.test(realPathOf(whole))))
          throw new Refusal(403, 'is no recipe of this project');
        const [bytes, { headers }] = [await bodyOf(request), request];
        const isFirst = guess !== undefined && whole === opened && headers['if-none-match'] === '*';
        const version = isFirst ? project.create(path, bytes) : project.save(path, bytes, headers['if-match']);
        return response.writeHead(204, { ETag: version }).end();
      }
      case 'GET /changes':
        listeners.add(response.on('close', () => listeners.delete(response)));
        return response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('retry: 1000\n\n');
    }
    const name = pathname.slice(1) || 'index.html';
    const bytes = request.method === 'GET' ? await page.read(name) : undefined;
    if (!bytes) throw new Refusal(404, 'not found');
    // The names of assets hold a hash of their content.
    if (name.startsWith('assets/')) response.setHeader('Cache-Control', 'private, max-age=86400, immutable');
    response.writeHead(200, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' }).end(bytes);
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(ALWAYS)) response.setHeader(name, value);
    answer(request, response).catch((error: Error) => {
      const message = error instanceof LevelError ? error.diagnostics[0].message.replace(/^`.*` /, '') : error.message;
      response
        .writeHead(error instanceof Refusal ? error.status : 500, { 'Content-Type': 'text/plain; charset=utf-8' })
        .end(message);
    });
  });
  const listen = (on: number) => once(server.listen(on, '127.0.0.1'), 'listening');
  await (port === undefined ? listen(portFor(opened ?? EXAMPLES)).catch(() => listen(0)) : listen(port));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    root: project.root,
    async close() {
      server.close().closeAllConnections();
      await watcher.close();
    },
  };
}
