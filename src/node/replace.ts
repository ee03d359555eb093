import { writeFile } from 'node:fs/promises';

export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await writeFile(path, content);
}
