import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { DropConstantFeatures, fClassif, UnivariateFeatureSelector } from '../../src/index.js';
import { writeTable } from '../../src/node/index.js';
import { spark } from '../../src/sql/index.js';
import { valuesOf } from '../sql/engine-suite.js';
import { newPath, runSql } from '../sql/files.js';
import { startGateway } from './gateway.js';
import { freePort } from './server.js';

const { port, token, url } = inject('server');
const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const gateway = await startGateway(port);
afterAll(gateway.close);

const secureUrl = `sc://localhost:${gateway.port}/;use_ssl=true;token=${token}`;
const SMALL = 'SELECT id % 2 AS y, id % 2 + id % 3 AS x FROM range(12)';
const ENDLESS = 'SELECT sin(id) AS x, cos(id) AS y FROM range(100000000000000)';

async function open(query, address = url) {
  const source = await spark(address, query, { ca: gateway.cert });
  onTestFinished(source.close);
  return source;
}

const failure = (work) => work.then(expect.unreachable, (error) => error);

test('works under TLS with a token, which shows in neither the source nor the selection', async () => {
  const source = await open(`-- twelve rows\n${SMALL};`, secureUrl);
  const selection = await new UnivariateFeatureSelector().fit(source, 'y');
  // The class means differ by 1, and x varies by 4 within each class of 6: F = 3 / (8/10).
  expect(selection.decisions[0].score).toBeCloseTo(3.75, 12);
  expect(inspect([source, selection], { depth: null, showHidden: true })).not.toContain(token);
});

test('refuses a certificate that it has no reason to trust', async () => {
  expect(await failure(spark(secureUrl, SMALL))).toMatchObject({
    code: 'ENGINE_ERROR',
    message: expect.stringMatching(/certificate/),
  });
});

test('reports a wrong token without showing it', async () => {
  const error = await failure(spark(`sc://127.0.0.1:${port}/;token=hush-hush`, SMALL));
  expect(error).toMatchObject({ code: 'ENGINE_ERROR', message: expect.stringMatching(/refused the token/) });
  expect(inspect(error, { depth: null })).not.toContain('hush-hush');
});

test("gives the server's own error, but not a token in it", async () => {
  const error = await failure(spark(url, `\`${token}\``));
  expect(error).toMatchObject({ name: 'FeatsiftError', message: expect.stringMatching(/TABLE_OR_VIEW_NOT_FOUND/) });
  expect(inspect(error, { depth: null })).not.toContain(token);
});

test('takes a command for neither a table nor a query', async () => {
  for (const text of ['CREATE DATABASE made', 'FROM range(1) INSERT INTO made SELECT id']) {
    expect((await failure(spark(url, text))).message).toContain('PARSE_SYNTAX_ERROR');
  }
});

test('says so when no server listens', async () => {
  expect((await failure(spark(`sc://127.0.0.1:${await freePort()}`, SMALL))).message).toMatch(/cannot be reached/);
});

test('an abort stops the job on the server, which frees it for the next', async () => {
  const source = await open(ENDLESS, secureUrl);
  const signal = AbortSignal.timeout(3000);
  expect(await failure(fClassif(source, 'y', { signal }))).toBe(signal.reason);
  expect(gateway.calls).toContain('Interrupt 0');
  expect((await fClassif(await open(SMALL), 'y')).scores).toHaveLength(1);
});

test('close stops what is running and releases the session', async () => {
  const source = await open(ENDLESS, secureUrl);
  const work = failure(fClassif(source, 'y'));
  await new Promise((resolve) => gateway.events.once('data', resolve));
  await source.close();
  expect((await work).message).toMatch(/closed/);
  expect(gateway.calls.at(-1)).toBe('ReleaseSession 0');
  expect((await fClassif(await open(SMALL), 'y')).scores).toHaveLength(1);
});

test('a connection that is lost halfway through a result is an error', async () => {
  const source = await open('SELECT sin(id) AS x FROM range(0, 2000000, 1, 20)', secureUrl);
  let received = 0;
  const cutLate = (bytes) => {
    received += bytes.length;
    if (received > 4e6) gateway.cut();
    if (received > 4e6) gateway.events.off('data', cutLate);
  };
  gateway.events.on('data', cutLate);
  expect(await failure(valuesOf(source))).toMatchObject({
    code: 'ENGINE_ERROR',
    message: expect.stringMatching(/connection was lost/),
  });
});

test('tells apart names that differ only in case, in a query and in a file', async () => {
  const path = newPath('twins.parquet');
  await writeTable(path, { a: [1], A: [2] });
  expect(await valuesOf(await open(`parquet.\`${path}\``))).toEqual([{ a: 1, A: 2 }]);
  const [source, out] = [await open(`SELECT 1 AS a, ' \${x} ' AS A`), newPath('kept.csv')];
  await source.write(out);
  const parts = readdirSync(out).filter((name) => name.startsWith('part'));
  expect(parts.map((name) => readFileSync(join(out, name), 'utf8'))).toEqual([`a,A\n1, \${x} \n`]);
  expect((await failure(source.write(out))).message).toContain('PATH_ALREADY_EXISTS');
});

test("spreads Spark ML's own vectors, and selects their elements in SQL", async () => {
  const field = (name, type, nullable = true) => ({ name, type, nullable, metadata: {} });
  const list = (elementType) => ({ type: 'array', elementType, containsNull: false });
  const struct = (...fields) => ({ type: 'struct', fields });
  const sqlType = struct(
    field('type', 'byte', false),
    field('size', 'integer'),
    field('indices', list('integer')),
    field('values', list('double')),
  );
  const schema = struct(field('v', { type: 'udt', class: 'org.apache.spark.ml.linalg.VectorUDT', sqlType }));
  const path = newPath('vectors.parquet');
  await runSql(`COPY (FROM (VALUES
      ({type: 1::TINYINT, size: NULL::INT, indices: NULL::INT[], values: [3, 4]::DOUBLE[]}),
      ({type: 0::TINYINT, size: 2, indices: [1], values: [6]})) AS t(v))
    TO '${path}' (KV_METADATA {'org.apache.spark.sql.parquet.row.metadata': '${JSON.stringify(schema)}'})`);
  const from = `parquet.\`${path}\``;
  const expected = [
    { 'v[0]': 3, 'v[1]': 4 },
    { 'v[0]': 0, 'v[1]': 6 },
  ];
  const source = await open(from);
  expect(await valuesOf(source)).toEqual(expected);
  const selection = await new DropConstantFeatures().fit(source);
  expect(await valuesOf(await open(selection.toSQL(from, 'spark')))).toEqual(expected);
});

test('the command selects, reports and applies on Spark, and its token shows nowhere', async () => {
  const [saved, report, out] = ['selection.json', 'report.html', 'kept.parquet'].map(newPath);
  const featsift = (...args) => promisify(execFile)(process.execPath, [bin.featsift, ...args, '--engine', url]);
  const selecting = await featsift('select', 'univariate', SMALL, '--target', 'y', '--save', saved, '--report', report);
  const applying = await featsift('apply', saved, SMALL, '--out', out);
  expect(await runSql(`SELECT sum(x)::INT, sum(y)::INT FROM '${out}/*.parquet'`)).toMatchObject({ rows: [[18, 6]] });
  const shown = [selecting, applying, readFileSync(saved, 'utf8'), readFileSync(report, 'utf8')];
  expect(JSON.stringify(shown)).not.toContain(token);
});
