/** What runs in a report: it sorts and searches the table of decisions, which is whole without it. */
export const SCRIPT = `
const table = document.getElementById('decisions');
const search = document.getElementById('search');
const rows = [...table.tBodies[0].rows];
const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join('\\n').toLowerCase());
const headers = [...table.tHead.rows[0].cells];
const { compare } = new Intl.Collator(undefined, { numeric: true });

search.addEventListener('input', () => {
  const wanted = search.value.toLowerCase();
  rows.forEach((row, i) => { row.hidden = !texts[i].includes(wanted); });
  const found = rows.filter((row) => !row.hidden).length;
  document.getElementById('count').value = wanted && found + ' of ' + rows.length;
});

headers.forEach((header, column) => header.addEventListener('click', () => {
  const sign = header.ariaSort === 'ascending' ? -1 : 1;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = sign > 0 ? 'ascending' : 'descending';
  const order = header.classList.contains('number') ? (a, b) => a - b || 0 : compare;
  const keyed = rows.map((row) => ({ row, key: row.cells[column].dataset.value ?? row.cells[column].textContent }));
  keyed.sort((a, b) => (a.key === '') - (b.key === '') || sign * order(a.key, b.key));
  const body = document.createElement('tbody');
  table.tBodies[0].remove();
  for (const { row } of keyed) body.append(row);
  table.append(body);
}));
`;
