import protobuf from 'protobufjs';

/** The messages and fields of Spark Connect that featsift uses, under Spark's field numbers. */
const SCHEMA = `
  syntax = "proto3";

  message ExecutePlan { string session_id = 1; User user = 2; Plan plan = 3; string operation_id = 6; }
  message Interrupt { string session_id = 1; User user = 2; int32 interrupt_type = 4; string operation_id = 6; }
  message ReleaseSession { string session_id = 1; User user = 2; }
  message User { string id = 1; }

  message Response { ArrowBatch arrow_batch = 2; }
  message ArrowBatch { bytes data = 2; }

  message Plan { Relation root = 1; Command command = 2; }
  message Command { Write write = 2; CreateView create_view = 3; }
  message Write { Relation input = 1; string format = 2; string path = 3; int32 mode = 5; map<string, string> options = 9; }
  message CreateView { Relation input = 1; string name = 2; }

  message Relation { Sql sql = 10; Rename rename = 18; WithColumns with_columns = 23; }
  message Sql { string query = 1; }
  message Rename { Relation input = 1; repeated string names = 2; }
  message WithColumns { Relation input = 1; repeated Alias aliases = 2; }
  message Alias { Expression expression = 1; repeated string name = 2; }
  message Expression { Attribute attribute = 2; Call call = 3; }
  message Attribute { string name = 1; }
  message Call { string name = 1; repeated Expression arguments = 2; }
`;

const { root } = protobuf.parse(SCHEMA);

export type Method = 'ExecutePlan' | 'Interrupt' | 'ReleaseSession';

export const INTERRUPT_BY_OPERATION = 3;
export const FAIL_IF_EXISTS = 3;

export interface Response {
  /** A whole Arrow stream. */
  readonly arrowBatch?: { readonly data: Uint8Array } | null;
}

/** The path, encoder and decoder with which gRPC calls a method. */
export const procedure = (method: Method) =>
  [
    `/spark.connect.SparkConnectService/${method}`,
    (request: object): Buffer => root.lookupType(method).encode(request).finish() as Buffer,
    (bytes: Buffer): Response =>
      method === 'ExecutePlan' ? (root.lookupType('Response').decode(bytes) as Response) : {},
  ] as const;

export const sql = (query: string): object => ({ sql: { query } });

/** Names the columns by position, so that no name passes through the parser. */
export const renamed = (input: object, names: readonly string[]): object => ({ rename: { input, names } });

/** Replaces columns of Spark ML vectors by the structs that store them, which SQL itself has no function for. */
export function unwrapped(input: object, names: readonly string[]): object {
  const aliases = names.map((name) => ({
    name: [name],
    expression: { call: { name: 'unwrap_udt', arguments: [{ attribute: { name } }] } },
  }));
  return names.length > 0 ? { withColumns: { input, aliases } } : input;
}
