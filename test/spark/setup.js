import { randomUUID } from 'node:crypto';
import { startSpark } from './server.js';

export default async function setup({ provide }) {
  const token = randomUUID();
  const { port, stop } = await startSpark({
    'spark.connect.authenticate.token': token,
    // Not UTC, so that any reliance on the server's zone shows.
    'spark.sql.session.timeZone': 'Europe/Berlin',
    // The tables are tiny, so the time goes into planning and compiling.
    'spark.sql.shuffle.partitions': 2,
    'spark.sql.adaptive.enabled': false,
    'spark.sql.codegen.wholeStage': false,
    'spark.sql.codegen.factoryMode': 'NO_CODEGEN',
    'spark.driver.extraJavaOptions': '-XX:TieredStopAtLevel=1',
  });
  provide('server', { port, token, url: `sc://127.0.0.1:${port}/;token=${token}` });
  return stop;
}
