import { isIPv4 } from 'node:net';
import { FeatsiftError } from '../../error.js';

/** What an sc:// URL says. */
export interface Address {
  /** `host:port`, which is all of the URL that a message may show. */
  readonly authority: string;
  readonly encrypted: boolean;
  readonly token?: string;
  readonly userId?: string;
  /** Any further parameters, such as the ID of a cluster. */
  readonly headers: readonly [name: string, value: string][];
}

const FORM = /^sc:\/\/([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/(?:;(.*))?)?$/i;
const DEFAULT_PORT = 15002;

/** The URL may hold a token anywhere if it is mistyped, so no message repeats any part of it. */
const invalid = (problem: string): FeatsiftError =>
  new FeatsiftError(
    'INVALID_OPTION',
    `The Spark URL ${problem}. Its form is sc://host:15002/;use_ssl=true;token=TOKEN.`,
  );

const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '[::1]' || (isIPv4(host) && host.startsWith('127.'));

function parameter(entry: string): [string, string] {
  const [, name, spelt] = /^([\w.-]+)=(.*)$/.exec(entry) ?? [];
  try {
    const value = decodeURIComponent(spelt);
    if (name && /^[ -~]+$/.test(value)) return [name.toLowerCase(), value];
  } catch {
    // A stray percent sign, which is reported like any other fault.
  }
  throw invalid('has a parameter that is not name=value in percent-encoded ASCII');
}

export function parseAddress(url: string): Address {
  const [, host, port = DEFAULT_PORT, list = ''] = FORM.exec(url) ?? [];
  if (host === undefined || Number(port) > 65535) throw invalid('cannot be read');
  const parameters = Object.fromEntries(list.split(';').filter(Boolean).map(parameter));
  const { token, use_ssl: tls, user_id: userId, session_id: session, ...headers } = parameters;
  if (session !== undefined) throw invalid('has a session_id, but featsift works in a session of its own');
  if (tls !== undefined && !/^(true|false)$/i.test(tls)) throw invalid('has a use_ssl that is not true or false');
  const mustEncrypt = (token ?? headers.authorization) !== undefined && !isLoopback(host.toLowerCase());
  const encrypted = tls === undefined ? mustEncrypt : tls.toLowerCase() === 'true';
  if (mustEncrypt && !encrypted) throw invalid('has use_ssl=false, but a token leaves this machine only under TLS');
  return { authority: `${host}:${port}`, encrypted, token, userId, headers: Object.entries(headers) };
}
