import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/**
 * A loopback server for the tests and benchmarks. `routes` maps a path that ends in `/` to a
 * folder, and any other path to its text `{ body, headers }` or a handler. `requests` logs what was asked.
 * `always` holds headers for every answer.
 */
export async function serve(routes, always = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname)).replaceAll('\\', '/');
    if (typeof routes[path] === 'function') return routes[path](request, response);
    const folder = Object.keys(routes).findLast((prefix) => prefix.endsWith('/') && path.startsWith(prefix));
    const fixed = path === folder ? undefined : routes[path];
    const body =
      fixed?.body ??
      fixed ??
      (folder && (await readFile(join(routes[folder], path.slice(folder.length))).catch(() => undefined)));
    requests.push({ path, body });
    const headers = {
      'content-type': TYPES[extname(path)] ?? 'text/plain',
      'access-control-allow-origin': '*',
      ...always,
      ...fixed?.headers,
    };
    response.writeHead(body === undefined ? 404 : 200, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => (server.close(), server.closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}
