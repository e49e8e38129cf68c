import { Fault } from "./errors.js";
import type { Reader } from "./reader.js";
import { outOfRange } from "./refusals.js";
import { hexDigit, textOf } from "./text.js";
import { counted, quote } from "./wording.js";
import type { Writer } from "./writer.js";

/** An integer written out in decimal or hex digits. With places, it counts steps of the last one. */
export class Digits {
  private readonly form;

  constructor(
    radix: number,
    isUpperCase: boolean,
    isSignWritten: boolean,
    wholeDigits: number,
    leastPlaces: number,
    places: number,
    size: number | undefined,
    isSigned: boolean,
  ) {
    this.form = { radix, isUpperCase, isSignWritten, wholeDigits, leastPlaces, places, size, isSigned };
  }

  readSigned(input: Reader, bits: number, allowed: string): bigint {
    return this.read(input, bits, allowed);
  }

  read(input: Reader, bits: number, allowed: string): bigint {
    const { radix, places, size, isSigned } = this.form;
    const start = input.offset;
    const outer = size === undefined ? undefined : input.narrow(size);
    const take = (sign: string) => input.peek(input.offset) === sign.charCodeAt(0) && ++input.offset > 0;
    const isNegative = radix === 10 && !take("+") && take("-");
    let magnitude: bigint | undefined;
    let missing = places;
    for (let isPastPoint = false; ; input.offset++) {
      if (!isPastPoint && missing > 0) isPastPoint = take(".");
      const digit = hexDigit(input.peek(input.offset) ?? 0);
      if (digit < 0 || digit >= radix) break;
      if (!isPastPoint || missing > 0) {
        // One that is too large stays so, and grows no further.
        magnitude ??= 0n;
        if (magnitude >> 64n === 0n) magnitude = magnitude * BigInt(radix) + BigInt(digit);
        if (isPastPoint) missing--;
      } else if (digit !== 0) {
        throw new Fault("inexact-value", start, `at most ${counted(places, "place")}`, "more");
      }
    }
    if (magnitude === undefined && !input.isMeasured) input.require(1);
    if (magnitude === undefined || (outer !== undefined && input.remaining() > 0)) {
      const found = textOf(input.slice(start, Math.min(input.offset + 1, start + 32)));
      throw new Fault(
        "invalid-format",
        start,
        radix === 10 ? "a number" : "hex digits",
        found ? quote(found) : "nothing",
      );
    }
    if (outer !== undefined) input.widen(outer);
    const value = magnitude * BigInt(`${isNegative ? "-" : ""}1${"0".repeat(missing)}`);
    if (value === (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, value)) return value;
    throw outOfRange(textOf(input.slice(start, Math.min(input.offset, start + 40))), allowed, start);
  }

  write(output: Writer, value: bigint): void {
    const { radix, isUpperCase, isSignWritten, wholeDigits, leastPlaces, places, size, isSigned } = this.form;
    const isNegative = isSigned && value < 0n;
    let rest = BigInt.asUintN(64, isNegative ? -value : value);
    let shown = places;
    for (; shown > leastPlaces && rest % 10n === 0n; shown--) rest /= 10n;
    const sign = isNegative ? "-" : isSignWritten ? "+" : "";
    const least = size === undefined ? wholeDigits + shown : size - sign.length - Math.sign(shown);
    const digits = (rest ? rest.toString(radix) : "").padStart(least, "0");
    const text = shown > 0 && digits.length > shown ? `${digits.slice(0, -shown)}.${digits.slice(-shown)}` : digits;
    output.text(sign + (isUpperCase ? text.toUpperCase() : text));
  }
}
