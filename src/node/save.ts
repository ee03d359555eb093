import type { Output } from '../formats/reader.js';
import { pour } from '../formats/write.js';
import { replaceWith } from './replace.js';

export { copyOutput, tableOutput } from '../formats/write.js';

/** Puts an output in place, gzipped if the path ends in .gz, and gives the number of rows. */
export function save(path: string, output: Output, signal?: AbortSignal): Promise<number> {
  return replaceWith(path, async (put) => {
    if (!/\.gz$/i.test(path)) return pour(output, put, signal);
    const { readable, writable } = new CompressionStream('gzip');
    const writer = writable.getWriter();
    const compressing = pour(output, (bytes) => writer.write(bytes as Uint8Array<ArrayBuffer>), signal);
    const writing = readable.pipeTo(new WritableStream({ write: async (bytes) => void (await put(bytes)) }));
    const [rows] = await Promise.all([compressing.finally(() => writer.close()), writing]);
    return rows;
  });
}
