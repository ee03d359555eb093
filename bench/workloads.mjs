import { readdirSync } from 'node:fs';

const folder = new URL('workloads/', import.meta.url);
const modules = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder))));

export const workloads = modules.flatMap((module) => module.default);
