// Serves a folder to this computer alone: node serve.js FOLDER PORT
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.css', 'text/css'],
  ['.js', 'text/javascript'],
  ['.json', 'application/json'],
  ['.gif', 'image/gif'],
  ['.png', 'image/png'],
  ['.svg', 'image/svg+xml'],
  ['.wasm', 'application/wasm'],
]);

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port) {
  const server = createServer((request, response) => {
    const path = posix.normalize(`/${request.url ?? ''}`.replace(/\?.*/, '').replaceAll('\\', '/')).replace(/\/$/, '/index.html');
    const headers = { 'Content-Type': TYPES.get(extname(path)) ?? 'text/plain', 'Cache-Control': 'no-cache' };
    readFile(join(folder, path)).then(
      (contents) => response.writeHead(200, headers).end(contents),
      () => response.writeHead(404).end('Not found\n'),
    );
  });
  return new Promise((resolve, reject) => {
    server.on('error', reject).listen(port, '127.0.0.1', () => {
      const address = /** @type {import('node:net').AddressInfo} */ (server.address());
      resolve({ url: `http://localhost:${address.port}/`, close: () => server.close() });
    });
  });
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  const [folder = '.', port = '0'] = process.argv.slice(2);
  try {
    console.log(`Open ${(await serve(folder, Number(port))).url} in a browser. Ctrl+C stops the server.`);
  } catch (error) {
    console.error(`Port ${port} cannot be used, so choose another, such as with make's PORT=N. ${String(error)}`);
    process.exitCode = 1;
  }
}
