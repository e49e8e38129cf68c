// The errors for a spec's rules. An encoder gives no offset.

import { Fault, withinKey } from "./errors.js";
import { counted, hexNumber, quote } from "./wording.js";

/** A length that stands for no limit. */
export const LONGEST = 0x7fffffff;

export function outOfRange(found: unknown, allowed: string, offset = 0): Fault {
  return new Fault("out-of-range", offset, allowed, String(found));
}

export function unfitInteger(found: unknown, allowed: string, type = "number"): Fault {
  if (typeof found !== type) return new Fault("wrong-type", 0, `a ${type}`, `a value of type ${typeof found}`);
  return outOfRange(found, Number.isInteger(Number(found)) ? allowed : "an integer");
}

export function flag(value: boolean): boolean {
  if (typeof value !== "boolean") throw new Fault("wrong-type", 0, "a boolean", `a value of type ${typeof value}`);
  return value;
}

export function wrongConstant(found: number | bigint, expected: number | bigint, offset: number): Fault {
  return new Fault("wrong-constant", offset, hexNumber(expected), hexNumber(found));
}

export function lengthMismatch(stated: number, actual: number, offset: number): Fault {
  const reason = `it states a length of ${stated}, but the length is ${actual}`;
  return new Fault("length-mismatch", offset, `${actual}`, `${stated}`, reason);
}

export function unknownValue(found: unknown, expected: string, offset: number): Fault {
  return new Fault("unknown-value", offset, expected, String(found));
}

export function wrongLength(found: number, noun: string, least: number, most: number, offset = 0): Fault {
  if (least === most) return outOfRange(found, counted(least, noun), offset);
  if (most === LONGEST) return outOfRange(found, `at least ${counted(least, noun)}`, offset);
  return outOfRange(found, `${least === 0 ? "at most" : `${least} to`} ${counted(most, noun)}`, offset);
}

export function tooLarge(size: number, limit: number, offset = 0): Fault {
  return new Fault("too-large", offset, `at most ${counted(limit, "byte")}`, `${size}`);
}

export function tooDeep(levels: number, offset = 0): Fault {
  return new Fault("too-deep", offset, `at most ${levels} levels of nesting`, "more");
}

export function missingKey(key: string, offset: number): Fault {
  const reason = `the required key ${quote(key)} is missing`;
  return withinKey(new Fault("missing-field", offset, `the key ${quote(key)}`, "nothing", reason), key);
}

export function duplicateKey(key: string, offset: number): Fault {
  const reason = `the key ${quote(key)} appears twice`;
  return withinKey(new Fault("duplicate-key", offset, "each key once", "a repeat", reason), key);
}

export function missingField(preposition: string, cause: string): Fault {
  return new Fault("missing-field", 0, "a value", "nothing", `it is required ${preposition} ${cause}`);
}

export function unexpectedField(condition: string): Fault {
  return new Fault("unexpected-field", 0, "no value", "one", `it can have a value only if ${condition}`);
}

export function brokenRule(rule: string, offset = 0): Fault {
  return new Fault("broken-rule", offset, rule, "fields that break it", `breaks the rule: ${rule}`);
}

export function notInVersion(version: string, offset = 0): Fault {
  return new Fault("not-in-version", offset, "a version that has it", version, `it does not exist in ${version}`);
}

export function versionName(names: string[], index: number): string {
  return names[index]!;
}

export function inexact(value: unknown, nearest: unknown): Fault {
  return new Fault("inexact-value", 0, `a value that the field can hold exactly, such as ${nearest}`, `${value}`);
}

export function ambiguous(reason: string): Fault {
  return new Fault("ambiguous-value", 0, "a value that decodes to itself", "one that would not", reason);
}

export function readsAsAnotherCase(): Fault {
  return ambiguous("its bytes would not decode as this case");
}

export function onlyLastElement(): Fault {
  return ambiguous("an element that runs to the end must be the last");
}

export function followsAbsentField(): Fault {
  return ambiguous("an optional field before it is absent, so its bytes would be read as that field");
}

export function noSuchCase(): Fault {
  return unknownValue("something else", "one of its cases", 0);
}

export function unreachable(): never {
  throw noSuchCase();
}

/** What an open enum holds, if it is none of its cases. */
export function unknownOf<T>(value: { $unknown: T }): T {
  if (typeof value !== "object") throw noSuchCase();
  return value.$unknown;
}
