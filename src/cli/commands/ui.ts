import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command } from 'commander';
import { parseOptions } from '../../catalog.js';
import { FeatsiftError } from '../../error.js';
import { checkOptions, option } from '../../options/option.js';
import { integer, text } from '../../options/values.js';
import { addFlags, examples, type Flags } from '../flags.js';
import { checkOutputs, writeOutputs } from '../outputs.js';
import { inform, print } from '../terminal.js';

const uiOptions = {
  port: option(integer(0, 65535), 'The port to listen on. With 0, any that is free.', 0),
  save: option(text(), 'Serve nothing, but write the page as one HTML file that works from a disk or any server.'),
};

const LOOPBACK = '127.0.0.1';
/** The last two isolate the page, which lets its workers share memory. */
const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves the page and nothing else: no request can name a file. */
async function serve(page: Uint8Array, port: number): Promise<string> {
  const { createServer } = await import('node:http');
  const server = createServer(({ url = '' }, response) => {
    if (/^\/(index\.html)?(\?|$)/.test(url)) response.writeHead(200, HEADERS).end(page);
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve, reject) => {
    server.listen(port, LOOPBACK, resolve).once('error', ({ code }: NodeJS.ErrnoException) => {
      reject(new FeatsiftError('FILE_ERROR', `Cannot listen on port ${port} (${code}). Choose another \`port\`.`));
    });
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

async function ui(flags: Flags): Promise<void> {
  const { port, save } = checkOptions('ui', uiOptions, parseOptions(uiOptions, flags));
  const path = join(createRequire(import.meta.url).resolve('featsift/package.json'), '../dist/page/index.html');
  const page = readFileSync(path);
  checkOutputs(flags, path);
  if (save !== undefined) return writeOutputs(flags, { save: () => page });
  print(await serve(page, port));
  inform('Open this address in a browser. Ctrl-C stops the server.');
}

export function addUi(program: Command): void {
  const command = program
    .command('ui')
    .summary('do all this on a page in the browser')
    .description('Serve a page that selects columns inside the browser, to this computer only.')
    .action(ui);
  examples(addFlags(command, { Options: uiOptions }), ['ui --port 8080', 'ui --save featsift.html']);
}
