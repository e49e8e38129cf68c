// The values that travel in JSON as strings of a set form.

import { Base64Coding } from "./codings.js";
import { asFault, attempt, Fault, within } from "./errors.js";
import { BYTES_KEY } from "./item-keys.js";
import type { JsonWriter } from "./json-writer.js";
import { Reader } from "./reader.js";
import { LONGEST, wrongLength } from "./refusals.js";
import type { Scanner } from "./scanner.js";
import { asBytes, fromHex, isHex, textOf, toHex, toUtf8 } from "./text.js";
import { Timestamp } from "./timestamp.js";
import { checkUuid, type DataUri } from "./values.js";
import { counted, quote } from "./wording.js";
import { collect, type Writer } from "./writer.js";

function sized(bytes: Uint8Array, least: number, most: number, input: Scanner): Uint8Array {
  if (bytes.length < least || bytes.length > most)
    throw wrongLength(bytes.length, "byte", least, most, input.stringStart);
  return bytes;
}

/** The text may spell a message with secrets, so it is not quoted. */
function badBytes(text: string, unit: number, expected: string, input: Scanner): Fault {
  return new Fault(
    "invalid-format",
    input.stringStart,
    expected,
    text.length % unit ? counted(text.length, "character") : "another character",
  );
}

function fromBase64(text: string, input: Scanner): Uint8Array {
  const bytes = attempt(() => new Base64Coding().decoded(toUtf8(text)));
  if (!bytes) throw badBytes(text, 4, "base64", input);
  return bytes;
}

function toBase64(bytes: Uint8Array): string {
  return textOf(collect((output) => new Base64Coding().encode(asBytes(bytes), output)));
}

export function scanBase64(input: Scanner, least: number, most: number): Uint8Array {
  return sized(fromBase64(input.string(), input), least, most, input);
}

export function putBase64(output: JsonWriter, bytes: Uint8Array): void {
  output.string(toBase64(bytes));
}

export function scanHex(input: Scanner, least: number, most: number): Uint8Array {
  const text = input.string();
  if (!isHex(text)) throw badBytes(text, 2, "pairs of hex digits", input);
  return sized(fromHex(text), least, most, input);
}

export function putHex(output: JsonWriter, bytes: Uint8Array, isUpperCase: boolean): void {
  output.string(isUpperCase ? toHex(bytes).toUpperCase() : toHex(bytes));
}

export function scanByteString(input: Scanner, least: number, most: number): Uint8Array {
  if (!input.isAtItem(BYTES_KEY)) throw input.wrongType("bytes");
  return input.item(() => scanHex(input, least, most));
}

export function putByteString(output: JsonWriter, bytes: Uint8Array): void {
  output.item(BYTES_KEY, () => putHex(output, bytes, false));
}

function isMediaType(text: string): boolean {
  const [type = ""] = text.split(";", 1);
  return !/[^!-+\--~]/.test(text) && (!type || type.slice(1, -1).includes("/"));
}

export function scanDataUri(input: Scanner, least: number, most: number): DataUri {
  const text = input.string();
  const [header, mediaType = ""] = /^data:([^,]*);base64,/i.exec(text) ?? [];
  if (!header || !isMediaType(mediaType)) {
    throw new Fault(
      "invalid-format",
      input.stringStart,
      "a data URI such as data:image/jpeg;base64,\u2026",
      quote(text),
    );
  }
  return { mediaType, data: sized(fromBase64(text.slice(header.length), input), least, most, input) };
}

export function putDataUri(output: JsonWriter, { mediaType, data }: DataUri): void {
  if (!isMediaType(mediaType))
    throw within(new Fault("invalid-format", 0, "a media type such as image/jpeg", quote(mediaType)), "mediaType");
  output.string(`data:${mediaType};base64,${toBase64(data)}`);
}

export function scanUuid(input: Scanner): string {
  return checkUuid(input.string(), input.stringStart);
}

export function putUuid(output: JsonWriter, uuid: string, isUpperCase: boolean): void {
  output.string(isUpperCase ? checkUuid(uuid).toUpperCase() : checkUuid(uuid));
}

export function scanDate(input: Scanner): Timestamp {
  const text = input.string();
  const date = Timestamp.parse(text);
  if (!date)
    throw new Fault("invalid-format", input.stringStart, "a date such as 2023-11-14T22:15:23.456Z", quote(text));
  return date;
}

export function putDate(output: JsonWriter, date: Timestamp): void {
  output.string(`${new Timestamp(date.epochSeconds, date.nanoseconds)}`);
}

/** Reads bytes that hold a message. Faults inside are reported at their start. */
export function scanEmbedded<T>(input: Scanner, spelling: string, content: (input: Reader) => T): T {
  const start = input.startOfValue();
  const scan = spelling === "base64" ? scanBase64 : spelling === "byteString" ? scanByteString : scanHex;
  const inner = new Reader(scan(input, 0, LONGEST));
  try {
    const value = content(inner);
    inner.expectEnd();
    return value;
  } catch (error) {
    const fault = asFault(error);
    // The text around the bytes is whole and sound, so no more input can help.
    if (fault.code === "truncated") fault.code = "length-mismatch";
    if (fault.code === "invalid-json") fault.code = "invalid-format";
    fault.reason += `, at byte ${fault.offset} of its content`;
    throw fault.movedTo(start);
  }
}

export function putEmbedded(output: JsonWriter, spelling: string, content: (output: Writer) => void): void {
  const put = spelling === "base64" ? putBase64 : spelling === "byteString" ? putByteString : putHex;
  put(output, collect(content, output.rounds), spelling === "upperCaseHex");
}
