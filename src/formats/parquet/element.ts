import type { SchemaElement } from 'hyparquet';
import type { ColumnType, Field } from '../../table/column.js';

/** The type of a flat column, or of the elements of a list. */
export function typeOf({ type, converted_type, logical_type }: SchemaElement): ColumnType {
  const annotation = logical_type?.type ?? converted_type ?? '';
  if (type === 'INT96' || /^(DATE|TIMESTAMP)/.test(annotation)) return 'time';
  if (type === 'BOOLEAN') return 'boolean';
  return !type?.endsWith('BYTE_ARRAY') || /^(DECIMAL|FLOAT16)$/.test(annotation) ? 'number' : 'category';
}

const STORAGE: Record<ColumnType, Partial<SchemaElement>> = {
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  category: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  time: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MICROS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
  },
};

export const elementOf = ({ name, type }: Field): SchemaElement => ({
  name,
  repetition_type: 'OPTIONAL',
  ...STORAGE[type],
});
