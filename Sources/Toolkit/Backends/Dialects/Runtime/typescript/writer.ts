import { Cursor, distance, LARGEST_COPY, scratch } from "./cursor.js";
import { asFault, EncodeError, underIndex } from "./errors.js";
import { ambiguous, outOfRange, tooLarge, wrongLength } from "./refusals.js";
import { asBytes, type OwnBytes, toUtf8 } from "./text.js";

export interface EncodeOptions {
  /** Whether a scaled value between two steps is written as the nearer one, and not refused. */
  rounding?: boolean;
}

/** A cursor that appends bytes. Of an integer it takes the low bits. */
export class Writer extends Cursor {
  readonly rounds: boolean;
  bytes = new Uint8Array(64);

  constructor(rounds = false) {
    super();
    this.rounds = rounds;
  }

  written(): OwnBytes {
    return this.slice(0, this.offset);
  }

  slice(from: number, to: number): OwnBytes {
    return this.bytes.slice(from, to);
  }

  peek(at: number): number | undefined {
    return at < this.offset ? this.bytes[at] : undefined;
  }

  /** Makes room, and returns where that starts. */
  private claim(count: number): number {
    const { bytes, offset } = this;
    if (count > bytes.length - offset) {
      this.bytes = new Uint8Array(Math.max(2 * bytes.length, offset + count));
      this.bytes.set(bytes);
    }
    this.offset += count;
    return offset;
  }

  byte(value: number): void {
    const start = this.claim(1);
    this.bytes[start] = value;
  }

  append(bytes: Uint8Array): void {
    const more = asBytes(bytes);
    const start = this.claim(more.length);
    this.bytes.set(more, start);
  }

  text(text: string): void {
    this.append(toUtf8(text));
  }

  zeros(count: number): void {
    this.fill(count, 0);
  }

  private fill(count: number, value: number): void {
    const start = this.claim(count);
    this.bytes.fill(value, start, this.offset);
  }

  small(value: number, count: number, isLittle: boolean): void {
    for (let index = 0; index < count; index++) this.byte(value >> (8 * (isLittle ? index : count - 1 - index)));
  }

  long(value: bigint, count: number, isLittle: boolean): void {
    this.zeros(count);
    this.patch(value, this.offset - count, count, isLittle);
  }

  /** Sets bits in an integer that was written earlier. */
  patch(value: bigint, at: number, count: number, isLittle: boolean): void {
    scratch.setBigInt64(0, value, true);
    for (let index = 0; index < count; index++) {
      this.bytes[at + index]! |= scratch.getUint8(isLittle ? index : count - 1 - index);
    }
  }

  f32(value: number, isLittle: boolean): void {
    scratch.setFloat32(0, single(value));
    this.small(scratch.getInt32(0), 4, isLittle);
  }

  f64(value: number, isLittle: boolean): void {
    scratch.setFloat64(0, asNumber(value));
    this.long(scratch.getBigInt64(0), 8, isLittle);
  }

  /** The next element of a packed list. */
  bits(value: bigint, count: number, isLittle: boolean, isSigned: boolean): void {
    const word = isSigned ? value : BigInt.asUintN(64, value);
    if (word !== (isSigned ? BigInt.asIntN : BigInt.asUintN)(count, word)) {
      throw outOfRange(word, `a number that fits ${count} bits`);
    }
    const { state } = this;
    for (let done = 0; done < count; ) {
      if (state.bit === 0) this.byte(0);
      const size = Math.min(8 - state.bit, count - done);
      const part = Number(BigInt.asUintN(size, word >> BigInt(isLittle ? done : count - done - size)));
      this.bytes[this.offset - 1]! |= part << (isLittle ? state.bit : 8 - state.bit - size);
      done += size;
      state.bit = (state.bit + size) % 8;
    }
  }

  endBits(): void {
    if (!this.state.isPacked) this.state.bit = 0;
  }

  separator(separator: Uint8Array): void {
    if (this.followsElement()) this.append(separator);
  }

  /** No element may start with the list's filler or sentinel. */
  each<T>(elements: T[], mark: number | undefined, element: (value: T) => void): void {
    const outer = this.beginList();
    for (const [index, value] of elements.entries()) {
      const start = this.offset;
      underIndex(index, () => {
        element(value);
        if (this.peek(start) === (mark ?? -1)) throw ambiguous("it starts with the byte that ends or pads its list");
      });
    }
    this.endList(outer);
  }

  /** Moves all since `start` to an earlier offset, in place of some zeros. Returns how many bytes that inserted. */
  move(start: number, to: number, replacing: number): number {
    const moved = this.slice(start, this.offset);
    this.bytes.copyWithin(to + moved.length, to + replacing, start).set(moved, to);
    this.offset -= replacing;
    return moved.length - replacing;
  }

  removeByte(at: number): void {
    this.bytes.copyWithin(at, at + 1, this.offset--);
  }

  expectSize(size: number, start: number): void {
    if (this.offset - start !== size) throw wrongLength(this.offset - start, "byte", size, size);
  }

  expectSizeAtMost(limit: number, start: number): void {
    if (this.offset - start > limit) throw tooLarge(this.offset - start, limit);
  }

  padToSize(size: number, start: number, pad: number): void {
    this.expectSizeAtMost(size, start);
    // The size can come from a field of the value, which must not be able to exhaust memory.
    if (size > LARGEST_COPY) throw tooLarge(size, LARGEST_COPY);
    this.fill(size - (this.offset - start), pad);
  }

  padToMultiple(unit: number, start: number, pad: number): void {
    this.fill((unit - ((this.offset - start) % unit)) % unit, pad);
  }

  expectSurvives(pad: number, start: number): void {
    const first = pad === 0 ? start : Math.max(start, this.offset - 1);
    if (this.bytes.subarray(first, this.offset).includes(pad)) throw ambiguous("part of it would be taken for padding");
  }

  terminate(terminator: Uint8Array, hider: number | undefined, start: number): void {
    const count = this.offset - start;
    this.append(terminator);
    if (distance(this.bytes, start, this.offset, terminator, hider) !== count)
      throw ambiguous("it holds the bytes that end it");
  }

  expectNo(stop: Uint8Array, start: number): void {
    this.terminate(stop, undefined, start);
    this.offset -= stop.length;
  }

  expectNoFiller(filler: number, start: number): void {
    if ((this.peek(start) ?? filler) === filler)
      throw ambiguous("it is empty, or starts with the byte that a reader skips");
  }
}

/** Anything else would silently become NaN. */
export function asNumber(value: number): number {
  if (typeof value !== "number") throw new TypeError();
  return value;
}

/** The nearest float of 32 bits. */
export function single(value: number): number {
  const nearest = Math.fround(asNumber(value));
  if (Number.isFinite(value) && !Number.isFinite(nearest)) throw outOfRange(value, "a number that fits an f32");
  return nearest;
}

export function collect(write: (output: Writer) => void, rounds = false): OwnBytes {
  const output = new Writer(rounds);
  write(output);
  return output.written();
}

export function encodeWith(options: EncodeOptions | undefined, write: (output: Writer) => void): OwnBytes {
  try {
    return collect(write, options?.rounding);
  } catch (error) {
    throw new EncodeError(asFault(error));
  }
}
