import type { Column } from '../../table/column.js';
import { densify, type SparseMatrix, sparseColumns } from '../../table/sparse.js';
import { Frame } from '../memory/frame.js';
import type { Source } from '../source.js';
import { sparseSummaries } from './summaries.js';

export function sparseSource(matrix: SparseMatrix): Source {
  const { names, stored } = sparseColumns(matrix);
  const [numRows] = matrix.shape;
  function view(visible: readonly string[], appended: readonly Column[]): Source {
    const own = (name: string): Column | undefined => appended.find((column) => column.name === name);
    const columns = {
      numRows,
      sparse: true,
      column: (name: string): Column => own(name) ?? densify(name, stored(name), numRows),
    };
    return {
      numRows,
      fields: visible.map((name) => own(name) ?? { name, type: 'number' }),
      select: (wanted) => view(wanted, appended),
      append: (more) => view([...visible, ...more.map(({ name }) => name)], [...appended, ...more]),
      summarize: (scope, run) => sparseSummaries(new Frame(columns, scope, run), columns, stored),
    };
  }
  return view(names, []);
}
