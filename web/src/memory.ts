// The module's memory, and room in it for the arguments of one call.
import type { Native } from "./native.ts";
import type { World } from "./world.ts";

interface ArrayType<T, Element> {
  new (
    buffer: ArrayBuffer,
    at: number,
    length: number,
  ): { set(from: ArrayLike<Element>): void; slice(): T };
  BYTES_PER_ELEMENT: number;
}

/** An id is one number: its generation times this, plus its index. */
const INDICES = 2 ** 24;
const SCRATCH = 1 << 14;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Memory {
  readonly c: Native;
  /** The world that the present call is for. */
  owner!: World;
  private view!: DataView<ArrayBuffer>;
  private bytes!: Uint8Array<ArrayBuffer>;
  private readonly start: number;
  private next = 0;
  private readonly large: number[] = [];

  constructor(c: Native) {
    this.c = c;
    this.start = c._malloc(SCRATCH);
    this.renew();
  }

  /** Frees the last call's arguments. */
  reset(): void {
    this.next = this.start;
    while (this.large.length > 0) this.c._free(this.large.pop() ?? 0);
  }

  /** Call it after the module has run, which may have grown its memory. */
  sync(): void {
    if (this.bytes.length === 0) this.renew();
  }

  private renew(): void {
    this.view = new DataView(this.c.wasmMemory.buffer);
    this.bytes = new Uint8Array(this.view.buffer);
  }

  /** Zeroed room, which lasts until the next call. */
  take(size: number): number {
    const whole = (size + 8) & ~7;
    let at = this.next;
    if (size < SCRATCH && at + whole <= this.start + SCRATCH) {
      this.next += whole;
      for (let i = 0; i < whole; i += 8) this.view.setFloat64(at + i, 0);
      return at;
    }
    at = size < 2 ** 30 ? this.c._malloc(whole) : 0;
    if (at === 0) throw new RangeError("out of memory");
    this.large.push(at);
    this.sync();
    this.bytes.fill(0, at, at + whole);
    return at;
  }

  getU8(at: number): number {
    return this.view.getUint8(at);
  }
  getI32(at: number): number {
    return this.view.getInt32(at, true);
  }
  getU32(at: number): number {
    return this.view.getUint32(at, true);
  }
  getU64(at: number): bigint {
    return this.view.getBigUint64(at, true);
  }
  getF32(at: number): number {
    return this.view.getFloat32(at, true);
  }
  getF64(at: number): number {
    return this.view.getFloat64(at, true);
  }
  getId(at: number): number {
    return this.getU32(at) + this.getU32(at + 4) * INDICES;
  }

  setU8(at: number, value: number): void {
    this.view.setUint8(at, value);
  }
  setI32(at: number, value: number): void {
    this.view.setInt32(at, value, true);
  }
  setU32(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }
  setU64(at: number, value: bigint): void {
    this.view.setBigUint64(at, value, true);
  }
  setF32(at: number, value: number): void {
    this.view.setFloat32(at, value, true);
  }
  setF64(at: number, value: number): void {
    this.view.setFloat64(at, value, true);
  }

  setId(at: number, id: number): void {
    const generation = Math.floor(id / INDICES);
    this.setU32(at, id - generation * INDICES);
    this.setU32(at + 4, generation);
  }

  setFloats(at: number, count: number, values: ArrayLike<number>): void {
    for (let i = 0; i < count; i++) this.setF32(at + 4 * i, values[i] ?? NaN);
  }

  // Each of these copies a value in, and returns its address.

  id(id: number): number {
    const at = this.take(8);
    this.setId(at, id);
    return at;
  }

  text(text: string): number {
    // C would take it to end there.
    if (text.includes("\0")) throw new RangeError("text must not hold the character 0");
    return this.numbers(Uint8Array, encoder.encode(text));
  }

  numbers<T, Element>(type: ArrayType<T, Element>, values: ArrayLike<Element>): number {
    const at = this.take(values.length * type.BYTES_PER_ELEMENT);
    new type(this.view.buffer, at, values.length).set(values);
    return at;
  }

  one<T>(value: T, size: number, put: (at: number, value: T) => void): number {
    const at = this.take(size);
    put(at, value);
    return at;
  }

  list<T>(values: readonly T[], size: number, put: (at: number, value: T) => void): number {
    const at = this.take(size * values.length);
    values.forEach((value, i) => {
      put(at + size * i, value);
    });
    return at;
  }

  // Each of these copies a value out.

  getText(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  getNumbers<T>(type: ArrayType<T, never>, at: number, count: number): T {
    return new type(this.view.buffer, at, count).slice();
  }

  optional<T>(at: number, get: (at: number) => T): T | undefined {
    return at === 0 ? undefined : get(at);
  }

  getList<T>(at: number, count: number, size: number, get: (at: number) => T): T[] {
    return Array.from({ length: count }, (_, i) => get(at + size * i));
  }
}
