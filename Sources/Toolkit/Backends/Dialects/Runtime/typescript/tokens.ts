import { Fault } from "./errors.js";
import { FLOAT_KEY, ITEM_MARK } from "./item-keys.js";
import { Entries, JsonNumber, type Tree } from "./json-value.js";
import { tooDeep } from "./refusals.js";
import { hexDigit, invalidUtf8, sequenceLength, textOf } from "./text.js";
import { hexNumber } from "./wording.js";

export const DEEPEST_JSON = 128;

/** What people commonly take for JSON. */
const STRANGERS: [RegExp, string][] = [
  [/^\ufeff/, "a byte order mark"],
  [/^\/[/*]/, "a comment"],
  [/^[\u201c\u201d]/, "a curly quote"],
  [/^\u00a0/, "a no-break space"],
  [/^'/, "a single quote"],
];

function isDigit(sign: string): boolean {
  return sign >= "0" && sign <= "9";
}

/** The syntax of JSON, exactly as RFC 8259 has it, in well-formed UTF-8. */
export abstract class Tokens {
  readonly bytes: Uint8Array;
  /** The format that the JSON stands for. */
  readonly source: string;
  offset = 0;
  depth = 0;
  /** Where the last string or key started. */
  stringStart = 0;

  constructor(bytes: Uint8Array, source = "json") {
    this.bytes = bytes;
    this.source = source;
  }

  /** The error for a next value of another type. */
  abstract wrongType(expected: string): Fault;

  get objectPhrase(): string {
    return this.source === "cbor" ? "a map" : this.source === "protobuf" ? "a message" : "an object";
  }

  /** Zero, which JSON allows nowhere, stands for the end. */
  charAt(at: number): string {
    return String.fromCharCode(at < this.bytes.length ? this.bytes[at]! : 0);
  }

  /** Skips white space, and returns what comes next. */
  peek(): string {
    for (; ; this.offset++) {
      const next = this.charAt(this.offset);
      if (next !== " " && next !== "\n" && next !== "\r" && next !== "\t") return next;
    }
  }

  startOfValue(): number {
    this.peek();
    return this.offset;
  }

  /** Runs `body`, and then goes back to where it started. */
  lookingAhead<T>(body: () => T): T {
    const { offset, depth } = this;
    try {
      return body();
    } finally {
      this.offset = offset;
      this.depth = depth;
    }
  }

  isAtItem(key = ""): boolean {
    const { offset } = this;
    return (
      this.source !== "json" &&
      this.charAt(offset) === ITEM_MARK &&
      textOf(this.bytes, offset + 3, offset + 3 + key.length) === key
    );
  }

  peekKind(): string {
    const next = this.peek();
    if (next === '"') return "string";
    if (next === "-" || isDigit(next) || this.isAtItem(FLOAT_KEY)) return "number";
    if (next === "{" || this.isAtItem()) return "object";
    if (next === "[") return "array";
    if (next === "t" || next === "f") return "bool";
    if (next === "n") return "null";
    throw this.syntaxError("a JSON value");
  }

  syntaxError(expected: string, at = this.offset): Fault {
    if (at >= this.bytes.length) return new Fault("truncated", at, expected, "the end of the input");
    const ahead = textOf(this.bytes.subarray(at, at + 20));
    const word = /^([a-z]+|[ -~])/i.exec(ahead)?.[0];
    const known = STRANGERS.find(([start]) => start.test(ahead))?.[1];
    return new Fault(
      "invalid-json",
      at,
      expected,
      known ?? (word ? `'${word}'` : `the byte ${hexNumber(this.bytes[at]!)}`),
    );
  }

  expectEnd(): void {
    if (this.startOfValue() !== this.bytes.length) throw this.syntaxError("nothing after the JSON value");
  }

  private take(sign: string): boolean {
    return this.charAt(this.offset) === sign && ++this.offset > 0;
  }

  private literal(word: string): void {
    for (const letter of word) if (!this.take(letter)) throw this.syntaxError(word);
  }

  skipNull(): boolean {
    if (this.peek() !== "n") return false;
    this.literal("null");
    return true;
  }

  boolean(): boolean {
    const next = this.peek();
    if (next !== "t" && next !== "f") throw this.wrongType("true or false");
    this.literal(`${next === "t"}`);
    return next === "t";
  }

  open(bracket: string): void {
    if (this.peek() !== bracket) throw this.wrongType(bracket === "[" ? "an array" : this.objectPhrase);
    if (this.depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, this.offset);
    this.depth++;
    this.offset++;
  }

  /** Moves to the next element or member, or past the closing bracket, and says which. */
  hasMore(bracket: string, isFirst: boolean): boolean {
    const comma = this.startOfValue();
    if (this.take(bracket)) {
      this.depth--;
      return false;
    }
    if (isFirst) return true;
    if (!this.take(",")) throw this.syntaxError(`',' or '${bracket}'`);
    if (this.peek() !== bracket) return true;
    throw new Fault(
      "invalid-json",
      comma,
      "no comma",
      "a trailing comma",
      `JSON allows no trailing comma before '${bracket}'`,
    );
  }

  /** Reads a member's key and its colon. */
  key(): string {
    if (this.peek() !== '"') throw this.syntaxError("a key in double quotes");
    const key = this.string();
    if (this.peek() !== ":") throw this.syntaxError("':'");
    this.offset++;
    return key;
  }

  private skipDigits(): void {
    if (!isDigit(this.charAt(this.offset))) throw this.syntaxError("a digit");
    while (isDigit(this.charAt(this.offset))) this.offset++;
  }

  numberLiteral(expected = "a number"): string {
    const start = this.startOfValue();
    if (!this.take("-") && !isDigit(this.charAt(start))) throw this.wrongType(expected);
    const whole = this.offset;
    this.skipDigits();
    if (this.offset > whole + 1 && this.charAt(whole) === "0")
      throw new Fault("invalid-json", whole, "a number", "a leading zero");
    if (this.take(".")) this.skipDigits();
    if (this.take("e") || this.take("E")) {
      if (!this.take("+")) this.take("-");
      this.skipDigits();
    }
    return textOf(this.bytes, start, this.offset);
  }

  string(): string {
    if (this.peek() !== '"') throw this.wrongType("a string");
    this.stringStart = this.offset++;
    let text = "";
    for (let run = this.offset; ; ) {
      const next = this.offset < this.bytes.length ? this.bytes[this.offset]! : 0;
      if (next !== 0x22 && next !== 0x5c) {
        this.offset += next >= 0x20 && next < 0x80 ? 1 : this.unusualLength(next);
        continue;
      }
      text += textOf(this.bytes, run, this.offset++);
      if (next === 0x22) return text;
      text += this.escape();
      run = this.offset;
    }
  }

  private unusualLength(lead: number): number {
    const { bytes, offset } = this;
    if (offset >= bytes.length) throw this.syntaxError("a closing quote", bytes.length);
    const length = lead < 0x80 ? 0 : sequenceLength(bytes, offset, bytes.length);
    if (length > 0) return length;
    if (lead >= 0x80) throw invalidUtf8(lead, offset);
    const found = lead === 0x0a || lead === 0x0d ? "a line break" : `the control character ${hexNumber(lead)}`;
    throw new Fault("invalid-json", offset, "a closing quote or an escape", found);
  }

  /** Reads what follows a backslash. */
  private escape(): string {
    const start = this.offset - 1;
    if (!this.take("u")) {
      const character = '"\\/\b\f\n\r\t'['"\\/bfnrt'.indexOf(this.charAt(this.offset++))];
      if (!character) throw this.syntaxError('one of "\\/bfnrtu after a backslash', start + 1);
      return character;
    }
    const high = this.codeUnit();
    if (high >> 11 !== 0x1b) return String.fromCharCode(high);
    if (high < 0xdc00) {
      if (!this.take("\\") || !this.take("u")) throw this.syntaxError("the second half of a surrogate pair");
      const low = this.codeUnit();
      if (low >> 10 === 0x37) return String.fromCharCode(high, low);
    }
    throw new Fault("invalid-json", start, "a whole character", "half a surrogate pair");
  }

  private codeUnit(): number {
    let unit = 0;
    for (const end = this.offset + 4; this.offset < end; this.offset++) {
      const digit = hexDigit(this.bytes[this.offset] ?? 0);
      if (digit < 0) throw this.syntaxError("a hex digit");
      unit = 16 * unit + digit;
    }
    return unit;
  }

  /** Checks the next value's syntax and moves past it. */
  skip(): void {
    this.tree(false);
  }

  /** Without `keeps`, arrays and objects come back empty. */
  tree(keeps = true): Tree {
    if (this.isAtItem()) this.offset++;
    const kind = this.peekKind();
    if (kind === "string") return this.string();
    if (kind === "number") return new JsonNumber(this.numberLiteral());
    if (kind === "object") return this.entries(keeps);
    if (kind !== "array") return this.skipNull() ? null : this.boolean();
    const elements: Tree[] = [];
    this.open("[");
    for (let isFirst = true; this.hasMore("]", isFirst); isFirst = false) {
      const element = this.tree(keeps);
      if (keeps) elements.push(element);
    }
    return elements;
  }

  entries(keeps = true): Entries {
    const object = new Entries();
    this.open("{");
    for (let isFirst = true; this.hasMore("}", isFirst); isFirst = false) {
      const member: [string, Tree] = [this.key(), this.tree(keeps)];
      if (keeps) object.members.push(member);
    }
    return object;
  }
}
