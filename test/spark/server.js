import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const PREFIX = process.env.FEATSIFT_SPARK_PREFIX ?? join(import.meta.dirname, '../../.cache/spark');
const PYTHON = '3.12';
const START_SECONDS = 120;

/** The variables that find Spark and Java. Without SPARK_HOME, both are installed from conda-forge, once. */
export function sparkEnvironment() {
  if (process.env.SPARK_HOME) return { SPARK_HOME: process.env.SPARK_HOME };
  const SPARK_HOME = join(PREFIX, `lib/python${PYTHON}/site-packages/pyspark`);
  const JAVA_HOME = join(PREFIX, 'lib/jvm');
  if (![SPARK_HOME, JAVA_HOME].every((path) => existsSync(path))) {
    const packages = ['pyspark=4.1', 'openjdk=17', `python=${PYTHON}`];
    try {
      execFileSync(
        'micromamba',
        ['create', '-qy', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', ...packages],
        {
          stdio: 'inherit',
        },
      );
    } catch (cause) {
      throw new Error('Spark could not be installed. Put micromamba on the PATH, or set SPARK_HOME to a Spark 4.', {
        cause,
      });
    }
  }
  return { SPARK_HOME, JAVA_HOME };
}

/** Has a server listen on some free port of the loopback interface, and gives the port. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

async function answers(port) {
  const socket = connect(port, '127.0.0.1');
  const [outcome] = await Promise.allSettled([once(socket, 'connect')]);
  socket.destroy();
  return outcome.status === 'fulfilled';
}

/** Starts a Spark Connect server on the loopback interface, with further `settings` by name. */
export async function startSpark(settings = {}) {
  const env = { ...process.env, ...sparkEnvironment(), SPARK_LOCAL_IP: '127.0.0.1' };
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'featsift-spark-'))];
  const conf = Object.entries({
    'spark.ui.enabled': false,
    'spark.local.dir': folder,
    'spark.connect.grpc.binding.address': '127.0.0.1',
    'spark.connect.grpc.binding.port': port,
    ...settings,
  }).flatMap(([name, value]) => ['--conf', `${name}=${value}`]);
  const main = ['--class', 'org.apache.spark.sql.connect.service.SparkConnectServer', '--master', 'local[*]'];
  const server = spawn(join(env.SPARK_HOME, 'bin/spark-submit'), [...main, ...conf], {
    env,
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (text) => {
    log = (log + text).slice(-4000);
  });
  const kill = () => server.kill('SIGKILL');
  const ended = once(server, 'close');
  process.on('exit', kill);
  async function stop() {
    process.off('exit', kill);
    kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }

  const deadline = Date.now() + START_SECONDS * 1000;
  while (!(await answers(port))) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`Spark did not start:\n${log}`);
    }
    await Promise.race([ended, setTimeout(200)]);
  }
  return { port, stop };
}
