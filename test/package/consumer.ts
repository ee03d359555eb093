// What a user's TypeScript must be able to do, and must not.
import { CorrVarClus, fClassif, Selection, type SelectionOf, SmartCorrelatedSelection } from 'featsift';
import { readTable } from 'featsift/node';
import { plot } from 'featsift/report';
import { duckdb } from 'featsift/sql';

const loans = await readTable('loans.csv');
const correlated = await new SmartCorrelatedSelection({ selectionMethod: 'variance' }).fit(loans, 'default');
export const keeper: string = correlated.groups[0].kept;
export const r: number | undefined = correlated.decisions[0].r;
export const age: number | undefined = correlated.transform([{ age: 30 }])[0].age;
export const height: number = Selection.fromJSON<SelectionOf<typeof CorrVarClus>>({}).linkage[0].height;
await using source = await duckdb('loans.csv');
export const pValues: number[] = (await fClassif(source, 'default')).pValues;
await plot(correlated);

// @ts-expect-error: not one of the choices
new SmartCorrelatedSelection({ selectionMethod: 'varience' });
// @ts-expect-error: another selector's option
new CorrVarClus({ threshold: 0.5 });
// @ts-expect-error: another selector's field
correlated.linkage;
