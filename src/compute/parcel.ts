// Typed arrays travel between threads as movable copies. Cloning would copy twice, and would copy the whole buffer
// behind a small view.

type View = ArrayBufferView<ArrayBuffer> & { readonly length: number };

/** A copy of a message in which `replace` has dealt with each typed array that is not shared already. */
function mapArrays<T>(message: T, replace: (view: View) => unknown): T {
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (ArrayBuffer.isView(value))
      return value.buffer[Symbol.toStringTag] === 'SharedArrayBuffer' ? value : replace(value as View);
    if (Array.isArray(value)) return value.map(visit);
    if (Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, visit(entry)]));
  };
  return visit(message) as T;
}

/** An array of the same kind and length. It goes by the tag, since the constructor of Node's buffers is not for calling. */
function alike(view: View, buffer: ArrayBuffer, offset: number): View {
  return Reflect.construct(Reflect.get(globalThis, Reflect.get(view, Symbol.toStringTag)), [
    buffer,
    offset,
    view.length,
  ]);
}

/** Gives each array a buffer of its own, for the receiver to keep. */
export function packToKeep<T>(message: T): [T, ArrayBuffer[]] {
  const buffers: ArrayBuffer[] = [];
  const packed = mapArrays(message, (view) => {
    const buffer = view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
    buffers.push(buffer);
    return alike(view, buffer, 0);
  });
  return [packed, buffers];
}

const aligned = (bytes: number): number => 8 * Math.ceil(bytes / 8);

/**
 * Puts all arrays in one parcel, which the receiver is to send back. It is taken from `spares` if one fits, since
 * memory that is touched for the first time costs several times what a copy does.
 */
export function packToLend<T>(message: T, spares: ArrayBuffer[]): [T, ArrayBuffer] {
  let bytes = 0;
  mapArrays(message, (view) => {
    bytes += aligned(view.byteLength);
  });
  spares.sort((a, b) => a.byteLength - b.byteLength);
  // Where none fits, the index is −1: the largest is given up for a new one, so that the spares stay few.
  const [spare] = spares.splice(
    spares.findIndex(({ byteLength }) => byteLength >= bytes),
    1,
  );
  const parcel = spare?.byteLength >= bytes ? spare : new ArrayBuffer(bytes);
  let offset = 0;
  const packed = mapArrays(message, (view) => {
    new Uint8Array(parcel, offset).set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    const copy = alike(view, parcel, offset);
    offset += aligned(view.byteLength);
    return copy;
  });
  return [packed, parcel];
}
