import { Fault } from "./errors.js";
import { hexNumber, quote } from "./wording.js";

// Browsers and Node have both, but no library of types that both use declares them.
declare const TextDecoder: new (label: string, options: object) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = /* @__PURE__ */ new TextEncoder();

/** What a decoder takes. */
export type Bytes = Uint8Array | DataView | ArrayBuffer;

/** A `Uint8Array` with a buffer of its own, as the web's functions want since TypeScript 5.7. */
export type OwnBytes = ReturnType<typeof Uint8Array.of>;

export function asBytes(bytes: Bytes): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return new Uint8Array(bytes, 0, new DataView(bytes).byteLength);
}

/** The `slice` of Node's `Buffer` makes no copy. */
export function copyOf(bytes: Uint8Array, start: number, end: number): OwnBytes {
  return new Uint8Array(bytes.subarray(start, end));
}

export function holds(bytes: Uint8Array, part: Uint8Array, start: number, end = bytes.length): boolean {
  if (part.length > end - start) return false;
  for (let index = 0; index < part.length; index++) if (bytes[start + index] !== part[index]) return false;
  return true;
}

/** Negative for anything else. */
export function hexDigit(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x66 ? (code | 0x20) - 0x57 : -1;
}

export function isHex(text: string): boolean {
  return text.length % 2 === 0 && !/[^0-9a-f]/i.test(text);
}

export function fromHex(text: string): Uint8Array {
  const digit = (index: number) => hexDigit(text.charCodeAt(index));
  return new Uint8Array(text.length >> 1).map((_, index) => 16 * digit(2 * index) + digit(2 * index + 1));
}

export function toHex(bytes: Uint8Array, separator = ""): string {
  return Array.from(asBytes(bytes), (byte) => byte.toString(16).padStart(2, "0")).join(separator);
}

/** In hex, and as text too if it is some. */
export function constantPhrase(bytes: Uint8Array): string {
  const isText = bytes.length > 1 && bytes.every((byte) => byte >= 0x20 && byte < 0x7f);
  return toHex(bytes, " ") + (isText ? ` ("${textOf(bytes)}")` : "");
}

/** Letters beyond ASCII stay as they are. */
export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function utf8Length(text: string): number {
  let length = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) length += unit < 0x800 || unit >> 11 === 0x1b ? 1 : 2;
  }
  return length;
}

export function toUtf8(text: string): Uint8Array {
  if (text.search(/\p{Cs}/u) >= 0) throw new Fault("invalid-utf8", 0, "whole characters", "half a surrogate pair");
  return encoder.encode(text);
}

/** It makes no check. A call of the decoder costs more than a loop over a few characters. */
export function textOf(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = "";
  for (let index = start; index < end; index++) {
    if (end - start > 12 || bytes[index]! >= 0x80) return decoder.decode(bytes.subarray(start, end));
    text += String.fromCharCode(bytes[index]!);
  }
  return text;
}

/**
 * The length of the sequence of UTF-8 whose first byte, 0x80 or above, is at `start`; 0 if it is malformed.
 * One that is right as far as `end` gets its full length.
 */
export function sequenceLength(bytes: Uint8Array, start: number, end: number): number {
  const lead = bytes[start]!;
  const length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let least = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  let most = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  for (let index = start + 1; index < Math.min(end, start + length); index++) {
    if (bytes[index]! < least || bytes[index]! > most) return 0;
    least = 0x80;
    most = 0xbf;
  }
  return length;
}

export function invalidUtf8(byte: number, offset: number): Fault {
  return new Fault("invalid-utf8", offset, "UTF-8 text", `a malformed sequence that starts with ${hexNumber(byte)}`);
}

/** A fault is placed at `offset`, or without one at its byte. */
export function fromUtf8(bytes: Uint8Array, start: number, end: number, offset?: number): string {
  for (let index = start; index < end; ) {
    const length = bytes[index]! < 0x80 ? 1 : sequenceLength(bytes, index, end);
    if (length === 0 || length > end - index) throw invalidUtf8(bytes[index]!, offset ?? index);
    index += length;
  }
  return textOf(bytes, start, end);
}

/** A regular expression as a table, so that matching takes one step for each character. */
export class Pattern {
  private readonly expected: string;
  private readonly columns: Uint8Array;
  private readonly rows: number[];
  private readonly width: number;

  constructor(expected: string, columns: string[], rows: string[]) {
    this.expected = expected;
    this.columns = fromHex(columns.join(""));
    this.rows = (rows.join("").match(/.{4}/g) ?? []).map((digits) => Number.parseInt(digits, 16));
    this.width = Math.max(...this.columns) + 2;
  }

  matches(text: string): boolean {
    let state = 0;
    for (const character of text) {
      state = this.rows[state * this.width + 1 + this.columns[Math.min(character.charCodeAt(0), 128)]!]!;
    }
    return this.rows[state * this.width] === 1;
  }

  verify(text: string, offset: number): void {
    if (!this.matches(text)) throw new Fault("invalid-format", offset, this.expected, quote(text));
  }
}
