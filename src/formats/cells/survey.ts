import { type ErrorCode, FeatsiftError, quote } from '../../error.js';
import { bare, type Cells } from './cells.js';
import { gapTest, isPlaceholder } from './gaps.js';
import type { Mark } from './numbers.js';
import type { Rules } from './rules.js';

/** What a column's reading may draw on from the rest of the file. */
export interface Surroundings {
  /** The mark with which plain numbers were read from text. */
  readonly plainMark?: Mark;
  readonly delimiter?: string;
  /** The decimal marks that some column shows beyond doubt. */
  marks(): readonly Mark[];
  /** Whether some column shows beyond doubt that "NA" is a gap. */
  usesNA(): boolean;
  /** A row's place as messages show it. */
  where(row: number): string;
  note(note: string): void;
}

/** One column's distinct texts, sorted into gaps and words. Each is judged once, however many rows hold it. */
export class Survey {
  readonly cells: Cells;
  readonly rules: Rules;
  readonly file: Surroundings;
  /** The bare form of each of `cells.texts`. */
  readonly texts: readonly string[];
  /** The texts that are neither gaps nor placeholders for one. */
  readonly words: readonly string[];
  readonly isGap: (text: string) => boolean;

  constructor(cells: Cells, rules: Rules, file: Surroundings) {
    this.cells = cells;
    this.rules = rules;
    this.file = file;
    this.isGap = gapTest(rules.na);
    this.texts = cells.texts.map(bare);
    this.words = this.texts.filter((text) => !this.isGap(text) && !isPlaceholder(text));
  }

  get hasPlainNumbers(): boolean {
    return this.cells.values?.some((value) => !Number.isNaN(value)) ?? false;
  }

  /** How many cells hold one of `texts`. */
  count(texts: readonly string[]): number {
    const wanted = new Set(texts);
    const counts = this.texts.map((text) => Number(wanted.has(text)));
    return this.cells.codes?.reduce((sum, code) => (code < 0 ? sum : sum + counts[code]), 0) ?? 0;
  }

  /** A text with the first row that holds it, as messages show it. */
  cite(text: string): string {
    const row = this.cells.codes?.indexOf(this.texts.indexOf(text)) ?? 0;
    return `${quote(text.length > 60 ? `${text.slice(0, 60)}…` : text)} in ${this.file.where(row)}`;
  }

  note(remark: string): void {
    this.file.note(`Column ${quote(this.cells.name)} ${remark}`);
  }

  error(problem: string, code: ErrorCode = 'AMBIGUOUS_DATA'): FeatsiftError {
    return new FeatsiftError(code, `Column ${quote(this.cells.name)} ${problem}`);
  }

  /** The setting of `types` that gives this column a type, as messages show it. */
  setting(type: string): string {
    return `\`types\` ${quote(`${this.cells.name}=${type}`)}`;
  }
}
