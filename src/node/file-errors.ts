import { FeatsiftError, quote } from '../error.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
};

/** Puts an error of the file system into our words, and leaves any other as it is. */
export function explainFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const reason = REASONS[String(error.code)] ?? error.message;
  return new FeatsiftError('FILE_ERROR', `Cannot ${action} ${quote(path)}: ${reason}.`, { cause: error });
}
