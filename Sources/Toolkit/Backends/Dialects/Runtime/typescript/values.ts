import { Fault } from "./errors.js";
import { signExtend } from "./integers.js";
import type { Reader } from "./reader.js";
import { outOfRange } from "./refusals.js";
import { fromHex, toHex } from "./text.js";
import { MASK, quote } from "./wording.js";
import type { Writer } from "./writer.js";

/** Bytes with their media type, sent as `data:image/jpeg;base64,...`. */
export interface DataUri {
  mediaType: string;
  data: Uint8Array;
}

/** In the order of their bits, which surround the point where the mantissa's sign flips. */
const SPECIALS = ["Infinity", "NaN", "NRes", "reserved", "-Infinity"] as const;

/** An IEEE 11073 number, as Bluetooth health devices send it. It keeps its precision, so 80 and 80.0 differ. */
export type MedicalFloat = { mantissa: number; exponent: number } | (typeof SPECIALS)[number];

/** The nearest. It is NaN for the special values other than the infinities. */
export function medicalFloatToNumber(value: MedicalFloat): number {
  return Number(medicalFloatText(value));
}

export function medicalFloatText(value: MedicalFloat): string {
  return typeof value === "string" ? value : `${value.mantissa}e${value.exponent}`;
}

function medicalFloat(word: number, bits: number): MedicalFloat {
  const width = (bits * 3) / 4;
  return (
    SPECIALS[word - (1 << (width - 1)) + 2] ?? {
      mantissa: signExtend(word, width),
      exponent: signExtend(word >> width, bits - width),
    }
  );
}

export function readMedicalFloat(input: Reader, bits: number, isLittle: boolean): MedicalFloat {
  return medicalFloat(Number(input.word(bits / 8, isLittle)), bits);
}

export function writeMedicalFloat(output: Writer, value: MedicalFloat, bits: number, isLittle: boolean): void {
  const width = (bits * 3) / 4;
  const word =
    typeof value === "string"
      ? (1 << (width - 1)) - 2 + SPECIALS.indexOf(value)
      : ((value.exponent << width) | (value.mantissa & ((1 << width) - 1))) & (-1 >>> (32 - bits));
  if (medicalFloatText(medicalFloat(word, bits)) !== medicalFloatText(value)) {
    throw outOfRange(medicalFloatText(value), `a number that fits a ${bits}-bit medical float`);
  }
  output.small(word, bits / 8, isLittle);
}

function readDigits(input: Reader, count: number, isLittle: boolean, separator: string): string {
  return toHex(isLittle ? input.take(count).reverse() : input.take(count), separator);
}

function writeDigits(output: Writer, text: string, isLittle: boolean): void {
  const bytes = fromHex(text.replace(/[-:]/g, ""));
  output.append(isLittle ? bytes.reverse() : bytes);
}

export function checkUuid(text: string, offset = 0): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) return text.toLowerCase();
  throw new Fault("invalid-format", offset, "a UUID of 8-4-4-4-12 hex digits", quote(text));
}

export function readUuid(input: Reader, isLittle: boolean): string {
  return readDigits(input, 16, isLittle, "").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export function writeUuid(output: Writer, text: string, isLittle: boolean): void {
  writeDigits(output, checkUuid(text), isLittle);
}

export function readAddress(input: Reader, isLittle: boolean): string {
  return readDigits(input, 6, isLittle, ":");
}

export function writeAddress(output: Writer, text: string, isLittle: boolean): void {
  if (!/^[\da-f]{2}(:[\da-f]{2}){5}$/i.test(text)) {
    throw new Fault("invalid-format", 0, "an address such as 00:11:22:aa:bb:cc", quote(text));
  }
  writeDigits(output, text, isLittle);
}

/** Has Node's console show a mask in place of some members. No copy or comparison of the value sees that. */
export function masking<T extends object>(value: T, secrets: string[]): T {
  const masked = () =>
    Object.fromEntries(
      Object.entries(value).map(([key, own]) => [key, own !== undefined && secrets.includes(key) ? MASK : own]),
    );
  return Object.defineProperty(value, Symbol.for("nodejs.util.inspect.custom"), { value: masked });
}
