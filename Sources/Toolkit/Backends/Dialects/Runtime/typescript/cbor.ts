import { Fault } from "./errors.js";
import { floatDigits, fromHalf, isInteger, isSameNumber, shortest, toHalf } from "./floats.js";
import { BYTES_KEY, CONTENT_KEY, ITEM_MARK, SIMPLE_KEY, TAG_KEY } from "./item-keys.js";
import {
  contentOf,
  countItem,
  hexBytes,
  ItemSyntax,
  itemFloat,
  itemInteger,
  markedBytes,
  markedFloat,
  markedItem,
} from "./items.js";
import { Entries, JsonNumber, type Tree } from "./json-value.js";
import { Reader } from "./reader.js";
import { inexact, outOfRange, tooDeep } from "./refusals.js";
import type { Transcript } from "./syntax.js";
import { fromUtf8, toUtf8 } from "./text.js";
import { DEEPEST_JSON } from "./tokens.js";
import { abridged, hexNumber, quote } from "./wording.js";
import { collect, type Writer } from "./writer.js";

const UNSIGNED = 0;
const NEGATIVE = 1;
const BYTES = 2;
const TEXT = 3;
const ARRAY = 4;
const MAP = 5;
const TAG = 6;
const SIMPLE = 7;
const INDEFINITE = 31;

/** What every item starts with, by section 3 of RFC 8949. */
interface Head {
  start: number;
  major: number;
  form: number;
  argument: bigint;
}

function readHead(input: Reader): Head {
  const [start, first] = [input.offset, input.u8()];
  const [major, form] = [first >> 5, first & 0x1f];
  if (form > 27 && (form !== INDEFINITE || major < BYTES || major > MAP)) {
    throw new Fault("invalid-format", start, "a CBOR item", hexNumber(first));
  }
  return { start, major, form, argument: form < 24 || form > 27 ? BigInt(form) : input.word(1 << (form - 24), false) };
}

function digitsOf({ major, argument }: Head): string {
  return `${major === UNSIGNED ? argument : ~argument}`;
}

function skipStop(input: Reader): boolean {
  return input.peekByte() === 0xff && ++input.offset > 0;
}

function readContent(input: Reader, head: Head): Uint8Array {
  if (head.form !== INDEFINITE) return input.take(Number(head.argument));
  return collect((joined) => {
    while (!skipStop(input)) {
      const chunk = readHead(input);
      if (chunk.major !== head.major || chunk.form === INDEFINITE) {
        throw new Fault(
          "invalid-format",
          chunk.start,
          "a chunk of the same type with a definite length",
          "another item",
        );
      }
      const bytes = input.take(Number(chunk.argument));
      // No character may be split between chunks.
      if (head.major === TEXT) fromUtf8(bytes, 0, bytes.length, chunk.start);
      joined.append(bytes);
    }
  });
}

function simpleText(input: Reader, { start, form, argument }: Head): string {
  if (form === 24 && argument < 32n)
    throw new Fault("invalid-format", start, "a simple value below 32 in one byte", "two");
  if (form < 25) return ["false", "true", "null"][form - 20] ?? markedItem(SIMPLE_KEY, `${argument}`);
  input.offset = start + 1;
  return markedFloat(form === 25 ? fromHalf(input.u16be()) : form === 26 ? input.f32(false) : input.f64(false));
}

function readKey(input: Reader, output: Transcript): void {
  output.anchor(input.offset);
  const head = readHead(input);
  if (head.major > NEGATIVE && head.major !== TEXT)
    throw new Fault("wrong-type", head.start, "text or an integer as a key", "another item");
  const text = head.major === TEXT ? readContent(input, head) : toUtf8(`#${digitsOf(head)}`);
  const isDoubled = head.major === TEXT && (text[0] === 0x23 || text[0] === 0x24);
  output.json.stringOf(isDoubled ? Uint8Array.from([text[0]!, ...text]) : text);
  output.json.text(":");
}

function readItem(input: Reader, output: Transcript, depth: number): void {
  const { json } = output;
  countItem(output, input.offset);
  output.anchor(input.offset);
  const head = readHead(input);
  if (head.major <= NEGATIVE) json.text(digitsOf(head));
  else if (head.major === BYTES) json.text(markedBytes(readContent(input, head)));
  else if (head.major === TEXT) json.stringOf(readContent(input, head));
  else if (head.major === SIMPLE) json.text(simpleText(input, head));
  else if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, head.start);
  else if (head.major === TAG) {
    json.text(`${ITEM_MARK}{"${TAG_KEY}":${head.argument},"${CONTENT_KEY}":`);
    readItem(input, output, depth + 1);
    json.text("}");
  } else {
    json.text(head.major === MAP ? "{" : "[");
    for (let count = 0; head.form === INDEFINITE ? !skipStop(input) : count < head.argument; count++) {
      json.separate();
      if (head.major === MAP) readKey(input, output);
      readItem(input, output, depth + 1);
    }
    json.text(head.major === MAP ? "}" : "]");
  }
}

/** Writes definite lengths, and each number in its shortest form. */
class CborWriting {
  private readonly output: Writer;

  constructor(output: Writer) {
    this.output = output;
  }

  private head(major: number, argument: number | bigint): void {
    const power = [24, 0x100, 0x10000, 0x100000000].filter((least) => argument >= least).length - 1;
    this.output.byte((major << 5) | (power < 0 ? Number(argument) : 24 + power));
    if (power >= 0) this.output.long(BigInt(argument), 1 << power, false);
  }

  private content(major: number, bytes: Uint8Array): void {
    this.head(major, bytes.length);
    this.output.append(bytes);
  }

  item(value: Tree): void {
    if (typeof value === "string") this.content(TEXT, toUtf8(value));
    else if (value instanceof JsonNumber) this.number(value.literal);
    else if (value instanceof Entries) this.object(value);
    else if (!Array.isArray(value)) this.head(SIMPLE, value === null ? 22 : 20 + Number(value));
    else {
      this.head(ARRAY, value.length);
      for (const element of value) this.item(element);
    }
  }

  private object(value: Entries): void {
    const [bytes, float] = [hexBytes(contentOf(value, BYTES_KEY)), itemFloat(value)];
    const simple = Number(itemInteger(contentOf(value, SIMPLE_KEY)) ?? -1);
    const [tag = -1n, content] = [itemInteger(value.get(TAG_KEY)), value.get(CONTENT_KEY)];
    if (bytes) this.content(BYTES, bytes);
    else if (float !== undefined) this.float(float);
    else if ((simple >= 0 && simple < 20) || simple === 23 || (simple >= 32 && simple < 256)) this.head(SIMPLE, simple);
    else if (value.members.length === 2 && tag >> 64n === 0n && content !== undefined) {
      this.head(TAG, tag);
      this.item(content);
    } else {
      this.head(MAP, value.members.length);
      for (const [key, member] of value.members) {
        this.key(key);
        this.item(member);
      }
    }
  }

  private key(key: string): void {
    const hasSign = /^[#$]/.test(key);
    if (!hasSign || key[1] === key[0]) this.content(TEXT, toUtf8(hasSign ? key.slice(1) : key));
    else if (key[0] !== "#" || !this.integer(key.slice(1))) {
      throw new Fault(
        "invalid-format",
        0,
        'an integer key such as "#7", or text with its first # or $ twice',
        quote(key),
      );
    }
  }

  /** Writes nothing unless these are the plain digits of an integer that fits. */
  private integer(digits: string): boolean {
    if (!/^(0|-?[1-9]\d{0,19})$/.test(digits)) return false;
    const [major, argument] = digits[0] === "-" ? [NEGATIVE, ~BigInt(digits)] : [UNSIGNED, BigInt(digits)];
    if (argument >> 64n === 0n) this.head(major, argument);
    return argument >> 64n === 0n;
  }

  private number(literal: string): void {
    if (this.integer(literal)) return;
    const value = Number(literal);
    if (!Number.isFinite(value) || (isInteger(literal) && value !== 0)) {
      throw outOfRange(abridged(literal), "an integer of 64 bits and a sign, or an f64");
    }
    const nearest = shortest(value, 64);
    if (!isSameNumber(literal, nearest) && !isSameNumber(literal, floatDigits(value)))
      throw inexact(abridged(literal), nearest);
    this.float(value);
  }

  private float(value: number): void {
    const half = toHalf(value) ?? 0;
    const size = Object.is(fromHalf(half), value) ? 0 : Math.fround(value) === value ? 1 : 2;
    this.output.byte(0xf9 + size);
    if (size === 0) this.output.small(half, 2, false);
    else this.output[size === 1 ? "f32" : "f64"](value, false);
  }
}

export class CborSyntax extends ItemSyntax {
  protected override readonly source = "cbor";

  protected readItems(bytes: Uint8Array, output: Transcript): void {
    const input = new Reader(bytes);
    readItem(input, output, 0);
    input.expectEnd();
  }

  protected writeItems(value: Tree, output: Writer): void {
    new CborWriting(output).item(value);
  }
}
