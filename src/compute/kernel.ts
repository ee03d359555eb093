/** A compiled file of `kernels/`, as the build embeds it. */
export interface Kernel<Exports> {
  /** In base64, the fastest first. Every engine with SIMD takes the last. */
  readonly builds: readonly string[];
  /** Never set: it carries the type of the kernel's functions. */
  readonly exports?: Exports;
}

interface Arena {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  mark(): number;
  release(point: number): void;
}

type Numbers =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

interface ArrayType<A> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): A;
  readonly BYTES_PER_ELEMENT: number;
}

/** One instance of a kernel and its memory. Addresses stay valid when the memory grows; views do not. */
export class Workspace<Exports> {
  readonly kernel: Exports;
  readonly #arena: Arena;
  readonly #base: number;
  #doubles = new Float64Array(0);

  constructor(module: WebAssembly.Module) {
    const outOfMemory = (): never => {
      throw new RangeError('WebAssembly memory is exhausted');
    };
    const { exports } = new WebAssembly.Instance(module, { arena: { outOfMemory } });
    this.kernel = exports as Exports;
    this.#arena = exports as unknown as Arena;
    this.#base = this.#arena.mark();
  }

  get bytes(): number {
    return this.#arena.memory.buffer.byteLength;
  }

  /** The whole memory, in which an address has the index `address / 8`. It is good for as long as a view is. */
  get doubles(): Float64Array<ArrayBuffer> {
    // Growth detaches the old buffer, and to ask for the present one is slow.
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.#arena.memory.buffer);
    return this.#doubles;
  }

  /** The address of room for `length` elements, which is not cleared. */
  allocate(type: ArrayType<Numbers>, length: number): number {
    return this.#arena.allocate(length * type.BYTES_PER_ELEMENT) >>> 0;
  }

  /** Grows the memory at once, where many small allocations would each grow it. */
  reserve(bytes: number): void {
    this.scoped(() => this.#arena.allocate(bytes));
  }

  zeros(type: ArrayType<Numbers>, length: number): number {
    const address = this.allocate(type, length);
    this.doubles.fill(0, address >>> 3, (address >>> 3) + Math.ceil((length * type.BYTES_PER_ELEMENT) / 8));
    return address;
  }

  /** Copies an array in and gives its address, or 0 for none. */
  put(values: Numbers | undefined): number {
    if (!values) return 0;
    const type = values.constructor as ArrayType<Numbers>;
    const address = this.allocate(type, values.length);
    if (values instanceof Float64Array) this.doubles.set(values, address >>> 3);
    else this.view(type, address, values.length).set(values);
    return address;
  }

  /** A window on the memory, good until the next allocation here or in the kernel. `slice` it to keep it. */
  view<A extends Numbers>(type: ArrayType<A>, address: number, length: number): A {
    return new type(this.doubles.buffer, address >>> 0, length);
  }

  /** Runs `work`, then frees what it allocated. */
  scoped<T>(work: () => T): T {
    const point = this.#arena.mark();
    try {
      return work();
    } finally {
      this.#arena.release(point);
    }
  }

  clear(): void {
    this.#arena.release(this.#base);
  }
}

/** WebAssembly memory never shrinks, so a workspace that has grown past this is kept only until the next collection. */
const REUSABLE_BYTES = 48 << 20;

const modules = new WeakMap<Kernel<unknown>, WebAssembly.Module>();
const spares = new WeakMap<WebAssembly.Module, { deref(): Workspace<unknown> | undefined }>();

export const compile = (kernel: Kernel<unknown>): WebAssembly.Module =>
  modules.getOrInsertComputed(kernel, () => {
    const builds = kernel.builds.map((text) => Uint8Array.fromBase64(text));
    return new WebAssembly.Module(
      builds.find((bytes, i) => i === builds.length - 1 || WebAssembly.validate(bytes)) as BufferSource,
    );
  });

/** An empty workspace for one's own use, until `giveBack`. */
export function borrow<Exports>(module: WebAssembly.Module): { space: Workspace<Exports>; giveBack(): void } {
  const space = (spares.get(module)?.deref() ?? new Workspace(module)) as Workspace<Exports>;
  spares.delete(module);
  return {
    space,
    giveBack() {
      space.clear();
      spares.set(module, space.bytes <= REUSABLE_BYTES ? { deref: () => space } : new WeakRef(space));
    },
  };
}

/** Runs synchronous work on this thread. */
export function withKernel<Exports, T>(kernel: Kernel<Exports>, work: (space: Workspace<Exports>) => T): T {
  const { space, giveBack } = borrow<Exports>(compile(kernel));
  try {
    return work(space);
  } finally {
    giveBack();
  }
}
