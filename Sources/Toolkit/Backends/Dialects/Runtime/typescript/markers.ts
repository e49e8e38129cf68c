import { Reader } from "./reader.js";
import { ambiguous, readsAsAnotherCase, unknownValue } from "./refusals.js";
import { constantPhrase, holds, toHex } from "./text.js";
import { counted, listed } from "./wording.js";
import type { Writer } from "./writer.js";

/** The bytes that stand for no value. */
export class Marker {
  protected readonly bytes: Uint8Array;
  private readonly isWhole: boolean;

  constructor(bytes: Uint8Array, isWhole: boolean) {
    this.bytes = bytes;
    this.isWhole = isWhole;
  }

  protected matches(ahead: Uint8Array): boolean {
    return holds(ahead, this.bytes, 0) && (!this.isWhole || ahead.length === this.bytes.length);
  }

  take(input: Reader): boolean {
    const isThere = this.matches(input.slice(input.offset, input.end));
    if (isThere) input.offset += this.bytes.length;
    return isThere;
  }

  expectOther(output: Writer, start: number): void {
    if (this.matches(output.slice(start, output.offset))) throw ambiguous("its bytes stand for no value");
  }
}

/** Any NaN of its size counts. */
export class NanMarker extends Marker {
  private readonly isLittle: boolean;

  constructor(size: number, isLittle: boolean) {
    super(new Uint8Array(size), false);
    this.isLittle = isLittle;
  }

  protected override matches(ahead: Uint8Array): boolean {
    const size = this.bytes.length;
    return ahead.length >= size && Number.isNaN(new Reader(ahead)[size === 4 ? "f32" : "f64"](this.isLittle));
  }
}

/** What marks bytes as one case: how they start, and perhaps how many they are. */
export class Sign {
  readonly prefix: Uint8Array;
  readonly size: number | undefined;

  constructor(prefix: Uint8Array, size: number | undefined) {
    this.prefix = prefix;
    this.size = size;
  }
}

/** Tells the case of an ordered union. Unless that runs to the end, too few bytes to tell mean that more must come. */
export class BinarySelector {
  private readonly signs: Sign[];
  private readonly runsToEnd: boolean;

  constructor(signs: Sign[], runsToEnd: boolean) {
    this.signs = signs;
    this.runsToEnd = runsToEnd;
  }

  private find(ahead: Uint8Array): number {
    return this.signs.findIndex(
      ({ prefix, size = ahead.length }) =>
        size === ahead.length && (holds(ahead, prefix, 0) || (!this.runsToEnd && holds(prefix, ahead, 0))),
    );
  }

  select(input: Reader): number {
    const ahead = input.slice(input.offset, input.end);
    const index = this.find(ahead);
    if (index >= 0) return index;
    const expected = this.signs.map(({ prefix, size }) =>
      size === undefined ? `bytes that start with ${constantPhrase(prefix)}` : counted(size, "byte"),
    );
    const start = ahead.length ? `, starting with ${toHex(ahead.subarray(0, 4), " ")}` : "";
    throw unknownValue(counted(ahead.length, "byte") + start, listed(expected), input.offset);
  }

  verify(index: number, output: Writer, start: number): void {
    if (this.find(output.slice(start, output.offset)) !== index) throw readsAsAnotherCase();
  }
}
