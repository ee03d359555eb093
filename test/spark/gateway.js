import { execFileSync } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { newPath } from '../sql/files.js';
import { listen } from './server.js';

function selfSigned() {
  const [key, cert] = [newPath('key.pem'), newPath('cert.pem')];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', '-keyout', key, '-out', cert];
  execFileSync('openssl', [...request, ...subject], { stdio: 'pipe' });
  return { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };
}

/**
 * Ends TLS in front of the server on `sparkPort`, as a cluster's gateway does. `calls` lists each finished call with its
 * gRPC status, and `events` reports each piece of an answer as `data`.
 */
export async function startGateway(sparkPort) {
  const { key, cert } = selfSigned();
  const [server, spark] = [createSecureServer({ key, cert }), connect(`http://127.0.0.1:${sparkPort}`)];
  const [calls, sockets, events] = [[], new Set(), new EventEmitter()];
  server.on('secureConnection', (socket) => sockets.add(socket));
  server.on('stream', (stream, headers) => {
    const forwarded = spark.request({ ...headers, ':scheme': 'http' });
    let trailers = {};
    const record = (ending) => {
      trailers = ending;
      if (ending['grpc-status']) calls.push(`${headers[':path'].split('/').at(-1)} ${ending['grpc-status']}`);
    };
    // Calls are cut off on purpose. The one to Spark is left running, so that only an interrupt can stop its job.
    for (const side of [stream, forwarded]) side.on('error', () => {});
    stream.pipe(forwarded);
    stream.on('wantTrailers', () => stream.sendTrailers(trailers));
    forwarded.on('trailers', record);
    forwarded.on('response', (response) => {
      record(response);
      if (stream.destroyed) return;
      const endStream = 'grpc-status' in response;
      stream.respond(response, { endStream, waitForTrailers: !endStream });
      if (!endStream) forwarded.on('data', (bytes) => events.emit('data', bytes)).pipe(stream);
    });
  });
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  function close() {
    cut();
    spark.destroy();
    server.close();
  }
  return { port: await listen(server), cert, calls, events, cut, close };
}
