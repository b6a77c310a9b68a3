import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, extname, join, posix, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { Stage } from '../index.ts';
import { ProjectFolder, Refusal } from './project-folder.ts';
import { readArguments, UsageError } from './usage.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
};
const LARGEST_SAVE = 64 * 2 ** 20;

/** Any page may send a request to loopback, directly or through a name of its own that it points there. */
function checkCaller({ headers, socket, method }: IncomingMessage, path: string): void {
  const isOurHost = ['127.0.0.1', 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`);
  const isOurPage = headers.origin === undefined ? method === 'GET' : headers.origin === `http://${headers.host}`;
  const isForeignFetch = path.startsWith('/api/') && /^(cross|same)-site$/.test(String(headers['sec-fetch-site']));
  if (!isOurHost || !isOurPage || isForeignFetch) throw new Refusal(403, 'only the editor itself may use this server');
}

/** Sets a scene apart from every other that may be served at the same address. */
const identityOf = (scene: string): string => createHash('sha256').update(scene).digest('hex').slice(0, 16);

const filesUsedBy = (scene: string): Promise<string[]> =>
  Stage.pack(scene).then(
    ({ files = {} }) => Object.keys(files),
    () => [],
  );

/** The first exercise beside a scene that has it as a world, with the files that its other worlds use. */
async function exerciseAround(folder: ProjectFolder, scene: string): Promise<string[]> {
  const beside = await folder.list('.');
  for (const path of beside.filter((each) => /\.exercise\.json$/i.test(each))) {
    const text = (await folder.read(path).catch(() => null)) ?? '';
    const names = (world: string): boolean => [world, `./${world}`].some((each) => text.includes(JSON.stringify(each)));
    if (!names(basename(scene))) continue;
    const others = beside.filter((each) => /\.json$/i.test(each) && each !== basename(scene) && names(each));
    return [path, ...(await Promise.all(others.map((each) => filesUsedBy(join(dirname(scene), each))))).flat()];
  }
  return [];
}

/**
 * The project's files as they are on disk: the scene, all that it uses if it loads, its exercise, the files in
 * `more` and the scripts in `folders`. `neighbours` names the files around them, so that a new one can avoid those.
 */
async function readProject(folder: ProjectFolder, scene: string, more: string[], folders: string[]): Promise<object> {
  const used = (await Promise.all([filesUsedBy(scene), exerciseAround(folder, scene)])).flat();
  const modules = await Promise.all(folders.map((path) => folder.scriptsIn(path)));
  const paths = [...new Set([basename(scene), ...used, ...more, ...modules.flat()])];
  const texts = await Promise.all(paths.map((path) => folder.read(path).catch(() => null)));
  const around = new Set(['components', ...paths.map((path) => posix.dirname(path))]);
  return {
    scene: basename(scene),
    files: Object.fromEntries(paths.map((path, i) => [path, texts[i]])),
    neighbours: (await Promise.all([...around].map((path) => folder.list(path)))).flat(),
  };
}

/** The scene is read at every poll, and would repeat its warnings each time. */
function warnOnlyOnce(): void {
  const { warn } = console;
  const given = new Set<string>();
  console.warn = (...parts: unknown[]): void => {
    if (!given.has(parts.join())) warn(...parts);
    given.add(parts.join());
  };
}

export async function edit(argv: string[]): Promise<number> {
  const args = readArguments(argv, { port: 'string' });
  if (args.files.length > 1) throw new UsageError(`edit takes at most one scene, got ${args.files.length}`);
  const port = args.number('port', 'a port number', (n) => Number.isInteger(n) && n >= 0 && n < 65536);
  const scene = args.files.length ? resolve(args.files[0]) : undefined;
  if (scene && (extname(scene) !== '.json' || !existsSync(dirname(scene))))
    throw new UsageError(`"${args.files[0]}" must be a .json file in a folder that exists`);
  if (scene && /\.exercise\.json$/i.test(scene))
    throw new UsageError(
      `"${args.files[0]}" is an exercise. Name one of its worlds, and the editor opens the exercise with it`,
    );
  const root = scene && (await realpath(dirname(scene)));
  const folder = root && new ProjectFolder(root);
  const ownIdentity = root && identityOf(join(root, basename(scene)));
  warnOnlyOnce();

  async function answer(request: IncomingMessage): Promise<[string, string | Buffer]> {
    const { pathname } = new URL(request.url!, 'http://localhost');
    checkCaller(request, pathname);
    if (request.method === 'GET' && /^\/(assets\/[\w.-]+)?$/.test(pathname)) {
      const name = pathname.slice(1) || 'index.html';
      const body = await readFile(new URL(`editor/${name}`, import.meta.url.replace(/chunks\/[^/]*$/, ''))).catch(
        () => undefined,
      );
      if (body)
        return [
          TYPES[extname(name)],
          folder && pathname === '/' ? String(body).replace('<html', '<html data-disk') : body,
        ];
    }
    if (!folder || request.method !== 'POST') throw new Refusal(404, 'there is nothing here');
    if (!(Number(request.headers['content-length']) <= LARGEST_SAVE)) throw new Refusal(413, 'that is too large');
    const body = (await json(request).catch(() => null)) as Record<string, unknown> | null;
    const { path, text, base, more, world, folders = [], identity = ownIdentity } = body ?? {};
    if (identity !== ownIdentity) throw new Refusal(412, 'this server has another project open');
    if (pathname === '/api/read' && Array.isArray(more) && Array.isArray(folders)) {
      // An exercise's other worlds lie beside the scene.
      const isBeside = typeof world === 'string' && /\.json$/i.test(world) && (await folder.list('.')).includes(world);
      if (world !== undefined && !isBeside) throw new Refusal(403, "that world is not in the scene's folder");
      if (isBeside) await folder.read(world);
      const project = await readProject(
        folder,
        isBeside ? join(dirname(scene), world) : scene,
        more.map(String),
        folders.map(String),
      );
      return ['application/json', JSON.stringify({ ...project, identity })];
    }
    const isChange = pathname === '/api/remove' || (pathname === '/api/write' && typeof text === 'string');
    if (!isChange || typeof path !== 'string') throw new Refusal(400, 'that is no request of the editor');
    await folder.write(path, pathname === '/api/write' ? (text as string) : null, base as string | null);
    return ['application/json', '{}'];
  }

  const server = createServer((request, response) => {
    const headers = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' };
    answer(request).then(
      ([type, body]) => response.writeHead(200, { ...headers, 'content-type': type }).end(body),
      (error: Error) =>
        response
          .writeHead(error instanceof Refusal ? error.status : 500, { ...headers, 'content-type': 'text/plain' })
          .end(error.message),
    );
  });
  const listen = (on: number): Promise<void> =>
    new Promise((done, fail) => server.once('error', fail).listen(on, '127.0.0.1', done));
  // The browser keeps projects by origin, so the same port is used whenever it is free.
  await listen(port ?? 7420).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0);
    throw new UsageError(
      `cannot listen on port ${port}: ${error.code === 'EADDRINUSE' ? 'it is in use' : error.message}`,
    );
  });
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  if (!scene)
    console.error('Projects are kept in the browser. To keep one in this folder, run: stagecue edit scene.json');
  return 0;
}
