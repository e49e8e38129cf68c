import { attempt, Fault } from "./errors.js";
import type { Reader } from "./reader.js";
import { inexact, outOfRange } from "./refusals.js";
import { hexNumber } from "./wording.js";
import { asNumber, type Writer } from "./writer.js";

type Checked = bigint | undefined;

export function signExtend(bits: number, width: number): number {
  return (bits << (32 - width)) >> (32 - width);
}

export function signExtendWord(bits: bigint, width: number): bigint {
  return BigInt.asIntN(width, bits);
}

export function fitting(value: bigint): Checked {
  return value === BigInt.asIntN(64, value) ? value : undefined;
}

/** Nothing on overflow of 64 bits, for a division by zero, or if an operand is nothing. */
export function checked(left: Checked, symbol: string, right: Checked): Checked {
  if (left === undefined || right === undefined) return undefined;
  if (symbol === "&") return left & right;
  if (symbol === "*") return fitting(left * right);
  if (symbol === "+" || symbol === "-") return fitting(symbol === "+" ? left + right : left - right);
  if (right === 0n || fitting(left / right) === undefined) return undefined;
  return symbol === "/" ? left / right : left % right;
}

export function toLength(value: Checked, offset: number): number {
  if (value !== undefined && value >= 0n) return Number(value);
  throw new Fault("length-mismatch", offset, "a length", "none", "the fields before it give no possible length");
}

export function possibleLength(length: number, stated: unknown, offset: number): number {
  if (length >= 0) return length;
  throw new Fault("length-mismatch", offset, "a possible length", `${stated}`, `no length can be stated as ${stated}`);
}

/** The map from x to (x * multiplier + addend) / divisor. */
abstract class Linear {
  protected readonly multiplier: bigint;
  protected readonly addend: bigint;
  protected readonly divisor: bigint;

  constructor(multiplier: bigint, addend: bigint, divisor: bigint) {
    this.multiplier = multiplier;
    this.addend = addend;
    this.divisor = divisor;
  }
}

function exactQuotient(value: Checked, by: bigint): Checked {
  return checked(value, "%", by) === 0n ? checked(value, "/", by) : undefined;
}

/** How a field states a length. */
export class Measure extends Linear {
  length(stated: Checked, offset: number): number {
    const length = exactQuotient(checked(checked(stated, "*", this.divisor), "-", this.addend), this.multiplier);
    return possibleLength(Number(length ?? -1), stated ?? "so large a number", offset);
  }

  stating(length: number): bigint {
    const stated = exactQuotient(
      checked(checked(BigInt(length), "*", this.multiplier), "+", this.addend),
      this.divisor,
    );
    if (stated === undefined) throw new Fault("length-mismatch", 0, "a length that the field can state", `${length}`);
    return stated;
  }
}

/** How a raw integer stands for a value. */
export class Scale extends Linear {
  private value(raw: number): number {
    return (raw * Number(this.multiplier) + Number(this.addend)) / Number(this.divisor);
  }

  /** A tie goes away from zero. */
  private nearest(value: number): number | undefined {
    const steps = (asNumber(value) * Number(this.divisor) - Number(this.addend)) / Number(this.multiplier);
    return Math.abs(steps) < 2 ** 53 ? Math.sign(steps) * Math.round(Math.abs(steps)) : undefined;
  }

  raw(value: number, rounds: boolean, allowed: string): bigint {
    const raw = this.nearest(value);
    if (raw === undefined) throw outOfRange(value, allowed);
    if (!rounds && this.value(raw) !== value) throw inexact(value, this.value(raw));
    return BigInt(raw);
  }

  onStep(value: number, rounds: boolean): number {
    const raw = rounds ? this.nearest(value) : undefined;
    return raw === undefined ? value : this.value(raw);
  }

  wholeRaw(value: bigint, rounds: boolean, allowed: string): bigint {
    const raw = checked(checked(value, "-", this.addend), "/", this.multiplier);
    if (raw === undefined) throw outOfRange(value, allowed);
    const rest = (value - this.addend) % this.multiplier;
    if (!rounds && rest !== 0n) throw inexact(value, value - rest);
    return raw + (2n * rest) / this.multiplier;
  }

  onWholeStep(value: bigint, rounds: boolean): bigint {
    return rounds ? (attempt(() => this.wholeRaw(value, true, "") * this.multiplier + this.addend) ?? value) : value;
  }
}

export function fromBcd(bits: bigint, offset: number): bigint {
  if (/[a-f]/.test(bits.toString(16))) throw new Fault("invalid-format", offset, "BCD digits", hexNumber(bits));
  return BigInt(bits.toString(16));
}

export function toBcd(value: bigint): bigint {
  return BigInt(`0x${value}`);
}

export function fromZigzag(pattern: bigint): bigint {
  return (pattern >> 1n) ^ -(pattern & 1n);
}

export function toZigzag(value: bigint): bigint {
  return (value << 1n) ^ (value >> 63n);
}

/** An integer in groups of seven bits. A signed one is zigzag-coded. */
export class Varint {
  private readonly bits: number;
  private readonly isLittle: boolean;
  private readonly isMinimal: boolean;
  private readonly isSigned: boolean;

  constructor(bits: number, isLittle: boolean, isMinimal: boolean, isSigned: boolean) {
    this.bits = bits;
    this.isLittle = isLittle;
    this.isMinimal = isMinimal;
    this.isSigned = isSigned;
  }

  read(input: Reader): bigint {
    const start = input.offset;
    let pattern = 0n;
    for (let shift = 0; ; shift += 7) {
      const next = input.u8();
      const group = BigInt(next & 0x7f);
      pattern = this.isLittle ? pattern | (group << BigInt(shift)) : (pattern << 7n) | group;
      if (shift + 7 >= this.bits && (next >= 0x80 || pattern >> BigInt(this.bits) > 0n)) {
        throw outOfRange("a longer one", `a varint of ${this.bits} bits`, start);
      }
      if (next >= 0x80) continue;
      if (!this.isMinimal || shift === 0 || pattern >> BigInt(shift) > 0n) return pattern;
      throw new Fault("invalid-format", start, "a varint in the fewest bytes", "a padded one");
    }
  }

  readSigned(input: Reader): bigint {
    return fromZigzag(this.read(input));
  }

  write(output: Writer, value: bigint): void {
    const groups: number[] = [];
    for (let rest = BigInt.asUintN(64, this.isSigned ? toZigzag(value) : value); rest || !groups.length; rest >>= 7n) {
      groups.push(Number(rest & 0x7fn));
    }
    if (!this.isLittle) groups.reverse();
    for (const [index, group] of groups.entries()) output.byte(index === groups.length - 1 ? group : group | 0x80);
  }

  /** Writes it where one zero was left for it. Returns how many bytes that inserted. */
  patch(output: Writer, value: bigint, at: number): number {
    const start = output.offset;
    this.write(output, value);
    return output.move(start, at, 1);
  }
}
