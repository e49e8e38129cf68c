import { Cursor, distance, joinBytes, scratch } from "./cursor.js";
import { Fault } from "./errors.js";
import { tooLarge, wrongLength } from "./refusals.js";
import { asBytes, type Bytes, constantPhrase, copyOf, fromUtf8, holds, toHex } from "./text.js";
import { counted } from "./wording.js";

/** A cursor over bytes that checks every read. Each `narrow` gives a limit to hand to `widen`. */
export class ByteReader extends Cursor {
  declare readonly bytes: Uint8Array;
  declare end: number;
  /** A length has set the end, so more input cannot mend a read that crosses it. */
  declare isMeasured: boolean;

  constructor(bytes: Bytes) {
    super();
    this.bytes = asBytes(bytes);
    this.end = this.bytes.length;
    this.isMeasured = false;
  }

  remaining(): number {
    return this.end - this.offset;
  }

  peek(at: number): number | undefined {
    return at < this.end ? this.bytes[at] : undefined;
  }

  slice(from: number, to: number): Uint8Array {
    return this.bytes.subarray(from, Math.min(to, this.end));
  }

  /** Passes over some bytes, and returns where they start. */
  skip(count: number): number {
    const start = this.offset;
    if (count > this.end - start) throw this.shortage(count);
    this.offset = start + count;
    return start;
  }

  require(count: number): void {
    if (count > this.remaining()) throw this.shortage(count);
  }

  private shortage(count: number): Fault {
    const needed = counted(count, "byte");
    const rest = `${this.remaining()} ${this.remaining() === 1 ? "remains" : "remain"}`;
    const reason = `needs ${needed}, ${rest}${this.isMeasured ? " within the stated length" : ""}`;
    return new Fault(this.isMeasured ? "length-mismatch" : "truncated", this.offset, needed, "fewer", reason);
  }

  expectEnd(): void {
    if (this.offset !== this.end) throw this.leftOver();
  }

  private leftOver(): Fault {
    const extra = counted(this.remaining(), "byte");
    const reason = `${extra} left over ${this.isMeasured ? "within the stated length" : "after the end"}`;
    return new Fault(
      this.isMeasured ? "length-mismatch" : "trailing-bytes",
      this.offset,
      "no more bytes",
      extra,
      reason,
    );
  }

  peekByte(): number {
    this.require(1);
    return this.bytes[this.offset]!;
  }

  u8(): number {
    return this.bytes[this.skip(1)]!;
  }

  i8(): number {
    return (this.u8() << 24) >> 24;
  }

  u16le(): number {
    const at = this.skip(2);
    return this.bytes[at]! | (this.bytes[at + 1]! << 8);
  }

  u16be(): number {
    const at = this.skip(2);
    return this.bytes[at + 1]! | (this.bytes[at]! << 8);
  }

  i16le(): number {
    return (this.u16le() << 16) >> 16;
  }

  i16be(): number {
    return (this.u16be() << 16) >> 16;
  }

  u24le(): number {
    this.require(3);
    return this.u16le() | (this.u8() << 16);
  }

  u24be(): number {
    this.require(3);
    return (this.u16be() << 8) | this.u8();
  }

  i32le(): number {
    const { bytes } = this;
    const at = this.skip(4);
    return bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24);
  }

  i32be(): number {
    const { bytes } = this;
    const at = this.skip(4);
    return bytes[at + 3]! | (bytes[at + 2]! << 8) | (bytes[at + 1]! << 16) | (bytes[at]! << 24);
  }

  u32le(): number {
    return this.i32le() >>> 0;
  }

  u32be(): number {
    return this.i32be() >>> 0;
  }

  word(count: number, isLittle: boolean): bigint {
    return this.wordAt(this.skip(count), count, isLittle);
  }

  wordAt(at: number, count: number, isLittle: boolean): bigint {
    return joinBytes(this.bytes, at, count, isLittle);
  }

  f32(isLittle: boolean): number {
    scratch.setInt32(0, this.i32be());
    return scratch.getFloat32(0, isLittle);
  }

  f64(isLittle: boolean): number {
    this.require(8);
    scratch.setInt32(0, this.i32be());
    scratch.setInt32(4, this.i32be());
    return scratch.getFloat64(0, isLittle);
  }

  /** The next element of a packed list. */
  bits(count: number, isLittle: boolean): bigint {
    const { state } = this;
    this.require((state.bit + count + 7) >> 3);
    let word = 0n;
    for (let done = 0; done < count; ) {
      const size = Math.min(8 - state.bit, count - done);
      const part = BigInt(
        (this.bytes[this.offset]! >> (isLittle ? state.bit : 8 - state.bit - size)) & ((1 << size) - 1),
      );
      word = isLittle ? word | (part << BigInt(done)) : (word << BigInt(size)) | part;
      done += size;
      this.offset += (state.bit + size) >> 3;
      state.bit = (state.bit + size) % 8;
    }
    return word;
  }

  signedBits(count: number, isLittle: boolean): bigint {
    return BigInt.asIntN(count, this.bits(count, isLittle));
  }

  endBits(): void {
    if (this.state.isPacked || this.state.bit === 0) return;
    this.offset++;
    this.state.bit = 0;
  }

  take(count: number): Uint8Array {
    return copyOf(this.bytes, this.skip(count), this.offset);
  }

  rest(): Uint8Array {
    return this.take(this.remaining());
  }

  skipRest(): void {
    this.offset = this.end;
  }

  text(): string {
    return fromUtf8(this.bytes, this.skip(this.remaining()), this.end);
  }

  expect(constant: Uint8Array): void {
    const start = this.skip(constant.length);
    if (holds(this.bytes, constant, start)) return;
    throw new Fault("wrong-constant", start, constantPhrase(constant), toHex(this.slice(start, this.offset), " "));
  }

  expectSeparator(separator: Uint8Array): void {
    if (this.followsElement()) this.expect(separator);
  }

  expectRest(least: number, most: number): void {
    const count = this.remaining();
    if (count < least || count > most) throw wrongLength(count, "byte", least, most, this.offset);
  }

  expectSizeAtMost(limit: number, start: number): void {
    if (this.offset - start > limit) throw tooLarge(this.offset - start, limit, start);
  }

  skipFiller(filler: number | undefined): void {
    while (filler !== undefined && this.peek(this.offset) === filler) this.offset++;
  }

  skipToSize(size: number, start: number): void {
    this.expectSizeAtMost(size, start);
    this.skip(size - (this.offset - start));
  }

  skipToMultiple(unit: number, start: number): void {
    this.skip((unit - ((this.offset - start) % unit)) % unit);
  }

  /** One integer holds the end and whether that is measured, so that a limit allocates nothing. */
  limit(): number {
    return this.isMeasured ? -1 - this.end : this.end;
  }

  restore(limit: number): void {
    this.isMeasured = limit < 0;
    this.end = limit < 0 ? -1 - limit : limit;
  }

  widen(outer: number): void {
    this.expectEnd();
    this.restore(outer);
  }

  narrow(count: number): number {
    const outer = this.limit();
    this.require(count);
    this.restore(-1 - this.offset - count);
    return outer;
  }

  narrowFrom(count: number, start: number): number {
    const read = this.offset - start;
    if (count < read) throw new Fault("length-mismatch", this.offset, `a length of at least ${read}`, `${count}`);
    return this.narrow(count - read);
  }

  narrowLeaving(count: number): number {
    const outer = this.limit();
    this.require(count);
    this.end -= count;
    return outer;
  }

  narrowBefore(terminator: Uint8Array, hider: number | undefined): number {
    const count = distance(this.bytes, this.offset, this.end, terminator, hider);
    if (count >= 0) return this.narrow(count);
    const code = this.isMeasured ? "length-mismatch" : "truncated";
    const fault = new Fault(code, this.offset, `the terminator ${toHex(terminator, " ")}`, "none");
    fault.awaited = terminator;
    throw fault;
  }

  narrowUpTo(stop: Uint8Array): number {
    const count = distance(this.bytes, this.offset, this.end, stop);
    return this.narrow(count < 0 ? this.remaining() : count);
  }

  /** Zero ends a text whatever follows, as in C. Any other byte is trimmed from the end. */
  narrowTrimming(pad: number): number {
    if (pad === 0) return this.narrowUpTo(Uint8Array.of(0));
    let last = this.end;
    while (last > this.offset && this.bytes[last - 1] === pad) last--;
    return this.narrow(last - this.offset);
  }
}
