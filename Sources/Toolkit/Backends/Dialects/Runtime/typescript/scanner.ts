import { asFault, attempt, Fault, underIndex, underKey } from "./errors.js";
import { decimal, isInteger, parseSingle, wholeOf } from "./floats.js";
import { BYTES_KEY, FLOAT_KEY, TAG_KEY } from "./item-keys.js";
import { JsonNumber, type JsonObject, type JsonValue, phrase, plain, plainObject } from "./json-value.js";
import { KeySet, type Keys, Members } from "./members.js";
import { outOfRange, tooDeep, tooLarge, unknownValue, wrongLength } from "./refusals.js";
import { type Pattern, toUtf8 } from "./text.js";
import { DEEPEST_JSON, Tokens } from "./tokens.js";
import { abridged, quote } from "./wording.js";

/** Reads the values that a spec declares out of JSON, in one pass. */
export class Scanner extends Tokens {
  wrongType(expected: string): Fault {
    const start = this.startOfValue();
    return new Fault(
      "wrong-type",
      start,
      expected,
      this.lookingAhead(() => this.valuePhrase()),
    );
  }

  private valuePhrase(): string {
    const kind = this.peekKind();
    if (this.isAtItem(BYTES_KEY)) return "bytes";
    if (this.isAtItem()) {
      const noun = this.isAtItem(TAG_KEY) ? "the tag" : "the simple value";
      const content = attempt(() => this.enterItem().tree());
      return typeof content === "string"
        ? content
        : content instanceof JsonNumber
          ? `${noun} ${content}`
          : "another item";
    }
    if (kind === "array") return "an array";
    if (kind === "object") return this.objectPhrase;
    // JSON that was put into a string by mistake may hold secrets.
    return kind === "string" && "{[".includes(this.charAt(this.offset + 1)) ? "a string" : phrase(this.tree());
  }

  private enterItem(): this {
    this.offset++;
    this.open("{");
    this.key();
    return this;
  }

  item<T>(content: () => T): T {
    this.enterItem();
    const value = content();
    this.hasMore("}", false);
    return value;
  }

  /** Has `body` read one value, after which only white space may follow. */
  whole<T>(body: (input: Scanner) => T): T {
    const value = body(this);
    this.expectEnd();
    return value;
  }

  /** A whole message counts with the white space around it. */
  expectSizeAtMost(limit: number, start: number): void {
    const size = this.depth === 0 ? this.bytes.length : this.offset - start;
    if (size > limit) throw tooLarge(size, limit, start);
  }

  anyValue(): JsonValue {
    return plain(this.tree(), this.source !== "json");
  }

  anyObject(): JsonObject {
    return plainObject(this.entries(), this.source !== "json");
  }

  spelledBoolean(yes: string, no: string): boolean {
    const text = this.peek() === '"' ? this.string() : undefined;
    if (text === yes || text === no) return text === yes;
    const expected = `${quote(yes)} or ${quote(no)}`;
    throw text === undefined ? this.wrongType(expected) : unknownValue(quote(text), expected, this.stringStart);
  }

  /** Other spellings of a whole number, such as `1.0`, are fine. */
  private wholeNumber(least: number | bigint, most: number | bigint, allowed: string): number | bigint {
    const start = this.startOfValue();
    const literal = this.numberLiteral("an integer");
    const value = literal.length < 16 && isInteger(literal) ? Number(literal) + 0 : wholeOf(literal);
    if (value !== undefined && value >= least && value <= most) return value;
    const { digits, point } = decimal(literal);
    if (point >= digits.length) throw outOfRange(abridged(literal), allowed, start);
    throw new Fault("wrong-type", start, "an integer", `the number ${abridged(literal)}`);
  }

  integer(least: number, most: number, allowed: string): number {
    return Number(this.wholeNumber(least, most, allowed));
  }

  long(allowed: string): bigint {
    return BigInt(this.wholeNumber(-0x8000000000000000n, 0x7fffffffffffffffn, allowed));
  }

  unsignedLong(allowed: string): bigint {
    return BigInt(this.wholeNumber(0, 0xffffffffffffffffn, allowed));
  }

  private float(parse: (literal: string) => number): number {
    const start = this.startOfValue();
    if (this.isAtItem(FLOAT_KEY)) return this.item(() => Number(this.string()));
    const literal = this.numberLiteral();
    const value = parse(literal);
    if (Number.isFinite(value)) return value;
    throw outOfRange(abridged(literal), "a number that does not overflow its float", start);
  }

  f64(): number {
    return this.float(Number);
  }

  /** The digits of an item's float stand for a double, and may lie on the other side of a tie. */
  f32(): number {
    return this.float((literal) =>
      this.source === "json" || isInteger(literal) ? parseSingle(literal) : Math.fround(Number(literal)),
    );
  }

  array<T>(least: number, most: number, element: () => T): T[] {
    const start = this.startOfValue();
    const elements: T[] = [];
    this.open("[");
    while (this.hasMore("]", elements.length === 0)) elements.push(underIndex(elements.length, element));
    if (elements.length < least || elements.length > most)
      throw wrongLength(elements.length, "element", least, most, start);
    return elements;
  }

  map<T>(least: number, most: number, keys: Pattern | undefined, value: () => T): Map<string, T> {
    const start = this.startOfValue();
    const [entries, seen] = [new Map<string, T>(), new KeySet()];
    this.open("{");
    while (this.hasMore("}", entries.size === 0)) {
      const key = this.key();
      seen.add(key, this.stringStart);
      entries.set(key, this.entry(key, keys, value));
    }
    if (entries.size < least || entries.size > most) throw wrongLength(entries.size, "key", least, most, start);
    return entries;
  }

  private entry<T>(key: string, keys: Pattern | undefined, value: () => T): T {
    return underKey(key, () => {
      keys?.verify(key, this.stringStart);
      return value();
    });
  }

  /** Goes through the object that has just been read again, for the keys that it does not declare. */
  otherMembers<T>(start: number, declared: Keys, keys: Pattern | undefined, value: () => T): Map<string, T> {
    const entries = new Map<string, T>();
    this.lookingAhead(() => {
      this.offset = start;
      this.open("{");
      while (this.hasMore("}", this.offset === start + 1)) {
        const key = this.key();
        if (declared.indices.has(key)) this.skip();
        else entries.set(key, this.entry(key, keys, value));
      }
    });
    return entries;
  }

  members(keys: Keys): Members {
    return new Members(this, keys, false);
  }

  elements(keys: Keys): Members {
    return new Members(this, keys, true);
  }

  onlyMember<T>(label: string | undefined, value: () => T): T {
    const start = this.startOfValue();
    this.open("{");
    if (!this.hasMore("}", true)) throw wrongLength(0, "key", 1, 1, start);
    const key = this.key();
    const result = underKey(label ?? key, value);
    if (this.hasMore("}", false)) throw outOfRange("a second", "1 key", this.offset);
    return result;
  }

  tagged<T>(number: string, content: () => T): T {
    const fits = this.isAtItem(TAG_KEY) && this.lookingAhead(() => this.enterItem().numberLiteral() === number);
    if (!fits) throw this.wrongType(`the tag ${number}`);
    return this.item(() => {
      this.offset += number.length + 1;
      this.key();
      return content();
    });
  }

  /** Reads a string that holds JSON. Faults inside are reported at the string. */
  quoted<T>(allowsSpace: boolean, content: (input: Scanner) => T): T {
    const inner = new Scanner(toUtf8(this.string()));
    inner.depth = this.depth + 1;
    try {
      if (this.depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON);
      const space = allowsSpace ? -1 : inner.bytes.findIndex((byte) => [9, 10, 13, 32].includes(byte));
      if (space >= 0) throw inner.syntaxError("no white space", space);
      return inner.whole(content);
    } catch (error) {
      const fault = asFault(error);
      // The string is whole and is good JSON, whatever it holds.
      if (["truncated", "invalid-json", "invalid-utf8"].includes(fault.code)) fault.code = "invalid-format";
      fault.reason = `inside the string:  ${fault.reason}`;
      throw fault.movedTo(this.stringStart);
    }
  }
}
