import { expect, test } from 'vitest';
import { parseAddress } from '../../src/sql/spark/address.js';

test.each([
  ['sc://example.org', 'example.org:15002', false],
  ['sc://example.org:443/;use_ssl=true', 'example.org:443', true],
  ['sc://example.org/;token=secret', 'example.org:15002', true],
  ['sc://example.org/;Authorization=secret', 'example.org:15002', true],
  ['sc://127.0.0.1.example.org/;token=secret', '127.0.0.1.example.org:15002', true],
  ['sc://localhost:1/;token=secret', 'localhost:1', false],
  ['sc://[::1]/;token=secret', '[::1]:15002', false],
])('%s is encrypted if it says so, or if a token would leave the machine', (url, authority, encrypted) => {
  expect(parseAddress(url)).toMatchObject({ authority, encrypted });
});

test('parameters are percent-decoded, and unknown ones become headers', () => {
  const address = parseAddress('sc://example.org/;token=a%3Bb=;user_id=me;x-cluster=7');
  expect(address).toMatchObject({ token: 'a;b=', userId: 'me', headers: [['x-cluster', '7']] });
});

test.each([
  'sc://example.org/;use_ssl=false;token=secret',
  'sc://example.org/;use_ssl=secret',
  'sc://example.org;token=secret',
  'sc://me:secret@example.org',
  'sc://example.org/;secret',
  'sc://example.org/;token=secret%',
  'sc://example.org/;token=secret%0A',
  'sc://example.org:99999/;token=secret',
])('%s is refused without being repeated', (url) => {
  expect(() => parseAddress(url)).toThrow(/^The Spark URL (?!.*secret)/);
});
