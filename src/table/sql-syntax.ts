// How each engine spells a user's text and a part of a cell. Nothing else puts such text into a statement.

export type DialectName = 'duckdb' | 'spark';

export interface Syntax {
  /** A column's name. */
  name(name: string): string;
  /** A string literal. */
  text(text: string): string;
  /** The element of a list at `index`, from 0. */
  element(list: string, index: number): string;
  /** The value that a sparse Spark ML vector stores for `index`, or NULL. */
  storedElement(vector: string, index: number): string;
}

const duckdb: Syntax = {
  name: (name) => `"${name.replaceAll('"', '""')}"`,
  text: (text) => `'${text.replaceAll("'", "''")}'`,
  element: (list, index) => `${list}[${index + 1}]`,
  storedElement: (vector, index) => `${vector}.values[list_position(${vector}.indices, ${index})]`,
};

// Spark substitutes ${variables} even within quotes. A literal can escape the dollar sign, but a quoted name cannot.
const spark: Syntax = {
  name(name) {
    const quoted = `\`${name.replaceAll('`', '``')}\``;
    return name.includes('${') ? `IDENTIFIER(${spark.text(quoted)})` : quoted;
  },
  text: (text) => `'${text.replace(/[\\']/g, '\\$&').replaceAll('$', '\\u0024')}'`,
  element: (list, index) => `${list}[${index}]`,
  storedElement: (vector, index) =>
    `get(${vector}.values, CAST(array_position(${vector}.indices, ${index}) AS INT) - 1)`,
};

export const SYNTAX: Readonly<Record<DialectName, Syntax>> = { duckdb, spark };

/** An element of a Spark ML vector, given as the struct that stores it. Its `type` is 1 if dense and 0 if sparse. */
export function vectorElement(syntax: Syntax, vector: string, index: number): string {
  const [dense, sparse] = [syntax.element(`${vector}.values`, index), syntax.storedElement(vector, index)];
  return `CASE ${vector}.type WHEN 1 THEN ${dense} WHEN 0 THEN coalesce(${sparse}, 0) END`;
}
