import { totalmem } from 'node:os';

/** The bytes that this process may use: the machine's, or less in a container. */
export const availableMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);
