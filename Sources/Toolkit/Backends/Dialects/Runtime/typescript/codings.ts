import { joinBytes, LARGEST_COPY, scratch } from "./cursor.js";
import { asFault, Fault } from "./errors.js";
import { fromHalf, toHalf } from "./floats.js";
import { Reader } from "./reader.js";
import { outOfRange, tooLarge } from "./refusals.js";
import { hexDigit, toHex } from "./text.js";
import { hexNumber } from "./wording.js";
import { collect, type Writer } from "./writer.js";

/** Takes a byte of the content, with the place on the wire that spells it. */
type Give = (byte: number, place: number) => void;

function fault(wire: Uint8Array, index: number, expected: string): Fault {
  return new Fault("invalid-format", index, expected, index < wire.length ? hexNumber(wire[index]!) : "the end");
}

function expectGroups(wire: Uint8Array, size: number): void {
  if (wire.length % size) throw new Fault("length-mismatch", 0, `a multiple of ${size} bytes`, `${wire.length}`);
}

/** A way to spell some bytes as others. */
abstract class Coding {
  protected abstract decode(wire: Uint8Array, give: Give): void;

  abstract encode(content: Uint8Array, output: Writer): void;

  decoded(wire: Uint8Array): Uint8Array {
    return collect((output) => this.decode(wire, (byte) => output.byte(byte)));
  }

  /** Has `body` read the content of all bytes up to the limit. */
  read<T>(input: Reader, body: (content: Reader) => T): T {
    const start = input.offset;
    if (input.remaining() > LARGEST_COPY) throw tooLarge(input.remaining(), LARGEST_COPY, start);
    const wire = input.rest();
    let content: Reader | undefined;
    try {
      content = Object.assign(new Reader(this.decoded(wire)), {
        isMeasured: true,
        depth: input.depth,
        left: input.state,
      });
      const value = body(content);
      content.expectEnd();
      return value;
    } catch (error) {
      const inner = asFault(error);
      throw inner.movedTo(start + (content ? this.source(wire, inner.offset) : inner.offset));
    }
  }

  private source(wire: Uint8Array, offset: number): number {
    let [index, source] = [0, wire.length];
    this.decode(wire, (_, place) => {
      if (index++ === offset) source = place;
    });
    return source;
  }

  /** Spells anew what was written since `start`. */
  apply(output: Writer, start: number): void {
    const content = output.slice(start, output.offset);
    output.offset = start;
    this.encode(content, output);
    output.expectSizeAtMost(LARGEST_COPY, start);
  }
}

/** With `xor`, a reader takes any byte after the escape, with those bits flipped. */
export class Escaping extends Coding {
  private readonly form;

  constructor(sign: number, specials: Uint8Array, codes: Uint8Array, xor: number | undefined) {
    super();
    this.form = { sign, specials, codes, xor };
  }

  protected decode(wire: Uint8Array, give: Give): void {
    const { sign, specials, codes, xor } = this.form;
    for (let index = 0; index < wire.length; index++) {
      if (wire[index] !== sign) {
        if (specials.includes(wire[index]!)) throw fault(wire, index, "this byte to be escaped");
        give(wire[index]!, index);
        continue;
      }
      const code = wire[++index];
      const byte = code === undefined || xor === undefined ? specials[codes.indexOf(code ?? -1)] : code ^ xor;
      if (byte === undefined) throw fault(wire, index, "a code after the escape byte");
      give(byte, index - 1);
    }
  }

  encode(content: Uint8Array, output: Writer): void {
    for (const byte of content) {
      const code = this.form.codes[this.form.specials.indexOf(byte)];
      if (code !== undefined) output.byte(this.form.sign);
      output.byte(code ?? byte);
    }
  }
}

export class Cobs extends Coding {
  protected decode(wire: Uint8Array, give: Give): void {
    let index = 0;
    do {
      const code = wire[index];
      if (!code || index + code > wire.length) throw fault(wire, index, "a COBS code whose block fits the frame");
      for (let place = index + 1; place < index + code; place++) {
        if (wire[place] === 0) throw fault(wire, place, "no zero in COBS");
        give(wire[place]!, place);
      }
      index += code;
      if (index < wire.length && code < 255) give(0, index);
    } while (index < wire.length);
  }

  encode(content: Uint8Array, output: Writer): void {
    for (let start = 0; ; ) {
      let end = start;
      while (end - start < 254 && content[end]) end++;
      output.byte(end - start + 1);
      output.append(content.subarray(start, end));
      if (end === content.length) return;
      start = Math.min(end + 1, start + 254);
    }
  }
}

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

/** `atob` lets spaces and missing padding pass, and tells no place. */
export class Base64Coding extends Coding {
  protected decode(wire: Uint8Array, give: Give): void {
    expectGroups(wire, 4);
    let end = wire.length;
    while (end > wire.length - 2 && wire[end - 1] === 0x3d) end--;
    for (let [index, bits] = [0, 0]; index < end; index++) {
      const digit = BASE64.indexOf(String.fromCharCode(wire[index]!));
      if (digit < 0 || digit > 63) throw fault(wire, index, "a base64 digit");
      bits = (bits << 6) | digit;
      if (index % 4 > 0) give(bits >> (6 - 2 * (index % 4)), index - 1);
    }
  }

  encode(content: Uint8Array, output: Writer): void {
    for (let start = 0; start < content.length; start += 3) {
      const bits = (content[start]! << 16) | ((content[start + 1] ?? 0) << 8) | (content[start + 2] ?? 0);
      for (let index = 0; index < 4; index++) {
        output.byte(BASE64.charCodeAt(start + index > content.length ? 64 : (bits >> (18 - 6 * index)) & 63));
      }
    }
  }
}

export class HexCoding extends Coding {
  private readonly isUpperCase: boolean;

  constructor(isUpperCase: boolean) {
    super();
    this.isUpperCase = isUpperCase;
  }

  protected decode(wire: Uint8Array, give: Give): void {
    expectGroups(wire, 2);
    for (const [index, code] of wire.entries()) {
      if (hexDigit(code) < 0) throw fault(wire, index, "a hex digit");
      if (index % 2) give(16 * hexDigit(wire[index - 1]!) + hexDigit(code), index - 1);
    }
  }

  encode(content: Uint8Array, output: Writer): void {
    output.text(this.isUpperCase ? toHex(content).toUpperCase() : toHex(content));
  }
}

/** Zeros at the end, or the start, are not sent. */
export class TrimmedZeros extends Coding {
  private readonly form;

  constructor(size: number, keeping: number, areLeading: boolean) {
    super();
    this.form = { size, keeping, areLeading };
  }

  protected decode(wire: Uint8Array, give: Give): void {
    const { size, areLeading } = this.form;
    if (!areLeading) wire.forEach(give);
    for (let count = wire.length; count < size; count++) give(0, areLeading ? 0 : wire.length);
    if (areLeading) wire.forEach(give);
  }

  encode(content: Uint8Array, output: Writer): void {
    const { keeping, areLeading } = this.form;
    let count = content.length;
    while (count > keeping && content[areLeading ? content.length - count : count - 1] === 0) count--;
    output.append(areLeading ? content.subarray(content.length - count) : content.subarray(0, count));
  }
}

function signOf(byte = 0): number {
  return byte < 0x80 ? 0 : 0xff;
}

/** The leading bytes of a signed big-endian integer that only repeat its sign are not sent. */
export class TrimmedSign extends Coding {
  private readonly form;

  constructor(size: number, keeping: number) {
    super();
    this.form = { size, keeping };
  }

  protected decode(wire: Uint8Array, give: Give): void {
    for (let count = wire.length; count < this.form.size; count++) give(signOf(wire[0]), 0);
    wire.forEach(give);
  }

  encode(content: Uint8Array, output: Writer): void {
    let start = 0;
    while (content.length - start > this.form.keeping && content[start] === signOf(content[start + 1])) start++;
    output.append(content.subarray(start));
  }
}

/** For each byte of a group on the wire, `places` has its place in the content. */
export class Shuffling extends Coding {
  private readonly places: Uint8Array;

  constructor(places: Uint8Array) {
    super();
    this.places = places;
  }

  protected decode(wire: Uint8Array, give: Give): void {
    const size = this.places.length;
    expectGroups(wire, size);
    for (const index of wire.keys()) {
      const source = index - (index % size) + this.places.indexOf(index % size);
      give(wire[source]!, source);
    }
  }

  encode(content: Uint8Array, output: Writer): void {
    const size = this.places.length;
    if (content.length % size) throw outOfRange(content.length, `a multiple of ${size} bytes`);
    for (const index of content.keys()) output.byte(content[index - (index % size) + this.places[index % size]!]!);
  }
}

/** The content is a big-endian float of 32 bits. */
export class HalfFloat extends Coding {
  private readonly isLittle: boolean;

  constructor(isLittle: boolean) {
    super();
    this.isLittle = isLittle;
  }

  protected decode(wire: Uint8Array, give: Give): void {
    scratch.setFloat32(0, fromHalf(Number(joinBytes(wire, 0, wire.length, this.isLittle))));
    for (let place = 0; place < 4; place++) give(scratch.getUint8(place), 0);
  }

  encode(content: Uint8Array, output: Writer): void {
    const bits = toHalf(new Reader(content).f32(false));
    if (bits === undefined) throw outOfRange("a larger one", "a number that fits an f16");
    output.small(bits, 2, this.isLittle);
  }
}
