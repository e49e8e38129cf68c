import { Fault, underKey } from "./errors.js";
import { floatDigits, shortest } from "./floats.js";
import { CONTENT_KEY, FLOAT_KEY, TAG_KEY } from "./item-keys.js";
import { JsonNumber, type JsonObject, type JsonValue, membersOf } from "./json-value.js";
import type { Keys } from "./members.js";
import { outOfRange, tooDeep } from "./refusals.js";
import { type Pattern, toUtf8 } from "./text.js";
import { DEEPEST_JSON } from "./tokens.js";
import { quote } from "./wording.js";
import { asNumber, Writer } from "./writer.js";

/** By code points, which is the order of UTF-8. */
function compareScalars(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** Writes compact JSON. Only what RFC 8259 demands is escaped, so size limits see plain UTF-8. */
export class JsonWriter extends Writer {
  private open(bracket: string): void {
    if (this.depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON);
    this.depth++;
    this.text(bracket);
  }

  private close(bracket: string): void {
    this.depth--;
    this.text(bracket);
  }

  beginObject(): void {
    this.open("{");
  }

  endObject(): void {
    this.close("}");
  }

  beginArray(): void {
    this.open("[");
  }

  endArray(): void {
    this.close("]");
  }

  /** No value ends in an opening bracket, so the last byte tells whether a comma is due. */
  separate(): void {
    if ((this.bytes[this.offset - 1]! | 0x20) !== 0x7b) this.byte(0x2c);
  }

  /** Starts a member or an element with text that is JSON already. */
  entry(json: string): void {
    this.separate();
    this.text(json);
  }

  key(key: string): void {
    this.separate();
    this.string(key);
    this.text(":");
  }

  boolean(value: boolean): void {
    if (typeof value !== "boolean") throw new TypeError();
    this.text(`${value}`);
  }

  decimal(integer: number | bigint): void {
    this.text(`${integer}`);
  }

  number(value: number, bits: number): void {
    if (typeof value !== "number") throw new TypeError();
    if (!Number.isFinite(value)) throw outOfRange(value, "a finite number");
    this.text(shortest(value, bits));
  }

  string(text: string): void {
    this.stringOf(toUtf8(text));
  }

  stringOf(utf8: Uint8Array): void {
    this.byte(0x22);
    for (const code of utf8) {
      if (code >= 0x20 && code !== 0x22 && code !== 0x5c) this.byte(code);
      else this.text(JSON.stringify(String.fromCharCode(code)).slice(1, -1));
    }
    this.byte(0x22);
  }

  array<T>(elements: T[], element: (value: T) => void): void {
    this.beginArray();
    this.each(elements, undefined, (value) => {
      this.separate();
      element(value);
    });
    this.endArray();
  }

  map<T>(entries: Map<string, T>, keys: Pattern | undefined, value: (entry: T) => void): void {
    this.beginObject();
    this.otherMembers(entries, undefined, keys, value);
    this.endObject();
  }

  /** In the order of the keys, so that equal values give equal bytes. */
  otherMembers<T>(
    entries: Map<string, T>,
    declared: Keys | undefined,
    keys: Pattern | undefined,
    value: (entry: T) => void,
  ): void {
    const seen = new Set<string>();
    for (const [key, entry] of [...entries].sort((left, right) => compareScalars(left[0], right[0]))) {
      underKey(key, () => {
        this.newKey(key, declared, seen);
        keys?.verify(key, 0);
        value(entry);
      });
    }
  }

  private newKey(key: string, declared: Keys | undefined, seen: Set<string>): void {
    if (declared?.indices.has(key) || seen.has(key.normalize())) {
      throw new Fault("duplicate-key", 0, "a key that is neither declared nor repeated", quote(key));
    }
    seen.add(key.normalize());
    this.key(key);
  }

  unknownMembers(object: JsonObject, declared: Keys): void {
    const seen = new Set<string>();
    for (const [key, value] of membersOf(object)) {
      this.newKey(key, declared, seen);
      underKey(key, () => this.anyValue(value));
    }
  }

  anyValue(value: JsonValue): void {
    if (typeof value === "string") this.string(value);
    else if (typeof value === "number") this.number(value, 64);
    else if (value === null || typeof value === "boolean" || value instanceof JsonNumber) this.text(`${value}`);
    else if (Array.isArray(value)) this.array(value, (element) => this.anyValue(element));
    else this.anyObject(value);
  }

  private anyObject(object: JsonObject): void {
    // A Map, a Date or a typed array would silently lose its content.
    if (Object.prototype.toString.call(object) !== "[object Object]") throw new TypeError();
    this.beginObject();
    for (const [key, value] of membersOf(object)) {
      underKey(key, () => {
        this.key(key);
        this.anyValue(value);
      });
    }
    this.endObject();
  }

  quoted(content: (output: JsonWriter) => void): void {
    const inner = new JsonWriter(this.rounds);
    inner.depth = this.depth;
    inner.open("");
    content(inner);
    this.stringOf(inner.written());
  }

  /** Writes what JSON lacks, as an object with a key of its own. */
  item(key: string, content: () => void): void {
    this.beginObject();
    this.key(key);
    content();
    this.endObject();
  }

  tagged(number: string, content: () => void): void {
    this.item(TAG_KEY, () => {
      this.text(number);
      this.key(CONTENT_KEY);
      content();
    });
  }

  itemFloat(value: number): void {
    if (Number.isFinite(asNumber(value))) this.text(floatDigits(value));
    else this.item(FLOAT_KEY, () => this.string(`${value}`));
  }
}
