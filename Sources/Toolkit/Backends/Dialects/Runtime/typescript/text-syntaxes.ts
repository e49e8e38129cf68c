import { LARGEST_COPY } from "./cursor.js";
import { attempt, Fault, underKey, withinKey } from "./errors.js";
import { Entries, isSameTree, type Tree } from "./json-value.js";
import { ambiguous, tooLarge } from "./refusals.js";
import { Scanner } from "./scanner.js";
import { TranscribedSyntax, type Transcript, treeOf } from "./syntax.js";
import { fromUtf8, hexDigit, lowerAscii, textOf, toUtf8 } from "./text.js";
import { hexNumber, quote } from "./wording.js";
import { collect } from "./writer.js";

const MOST_ENTRIES = 100_000;

function find(sign: string, bytes: Uint8Array, start: number, end = bytes.length): number {
  const index = bytes.subarray(start, end).indexOf(sign.charCodeAt(0));
  return index < 0 ? end : start + index;
}

/** A syntax that cannot spell every key and value, so that what is written must be read back. */
abstract class TextSyntax extends TranscribedSyntax {
  protected abstract text(json: Uint8Array): string;

  protected override spell(json: Uint8Array): Uint8Array {
    const bytes = toUtf8(this.text(json));
    if (
      isSameTree(
        treeOf(json),
        attempt(() => treeOf(this.transcript(bytes).json.written())),
      )
    )
      return bytes;
    throw ambiguous("a key or value has no spelling in this syntax that reads back the same");
  }
}

/** A string's content, with no quotes and no escapes. */
export class WordSyntax extends TextSyntax {
  protected transcribe(bytes: Uint8Array, output: Transcript): void {
    output.json.string(fromUtf8(bytes, 0, bytes.length, 0));
  }

  protected text(json: Uint8Array): string {
    const value = treeOf(json);
    return typeof value === "string" ? value : "";
  }
}

function fromForm(bytes: Uint8Array, start: number, end: number): string {
  const text = collect((output) => {
    for (let index = start; index < end; index++) {
      const code = bytes[index]!;
      if (code < 0x20)
        throw new Fault("invalid-format", index, "a % escape", `the control character ${hexNumber(code)}`);
      if (code !== 0x25) {
        output.byte(code === 0x2b ? 0x20 : code);
        continue;
      }
      const value = index + 2 < end ? (hexDigit(bytes[index + 1]!) << 4) | hexDigit(bytes[index + 2]!) : -1;
      if (value < 0) throw new Fault("invalid-format", index, "two hex digits after %", "something else");
      output.byte(value);
      index += 2;
    }
  });
  return fromUtf8(text, 0, text.length, start);
}

function toForm(text: string): string {
  return encodeURIComponent(text).replace(/%20|[!'()~]/g, (sign) =>
    sign === "%20" ? "+" : `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** `application/x-www-form-urlencoded`. The keys in `lists` may repeat. */
export class FormSyntax extends TextSyntax {
  private readonly lists: string[];

  constructor(lists: string[]) {
    super();
    this.lists = lists;
  }

  protected transcribe(bytes: Uint8Array, output: Transcript): void {
    if (bytes.length > LARGEST_COPY) throw tooLarge(bytes.length, LARGEST_COPY);
    const repeated = new Map(this.lists.map((key): [string, [string, number][]] => [key, []]));
    output.json.beginObject();
    for (let [start, end] = [0, 0]; start < bytes.length; start = end + 1) {
      end = find("&", bytes, start);
      if (start === end) continue;
      output.count(MOST_ENTRIES, "entries", start);
      const sign = find("=", bytes, start, end);
      const key = fromForm(bytes, start, sign);
      const value = underKey(key, () => fromForm(bytes, Math.min(sign + 1, end), end));
      if (repeated.get(key)?.push([value, start])) continue;
      output.member(key, start);
      output.json.string(value);
    }
    for (const [key, values] of repeated) {
      if (!values[0]) continue;
      output.member(key, values[0][1]);
      output.json.array(values, ([value, source]) => {
        output.anchor(source);
        output.json.string(value);
      });
    }
    output.json.endObject();
  }

  protected text(json: Uint8Array): string {
    const object = treeOf(json);
    const pairs = ([key, own]: [string, Tree]) =>
      (Array.isArray(own) ? own : [own]).flatMap((value) =>
        typeof value === "string" ? [`${toForm(key)}=${toForm(value)}`] : [],
      );
    return object instanceof Entries ? object.members.flatMap(pairs).join("&") : "";
  }
}

// No header's name can hold a parenthesis.
const LINE_KEY = "(line)";
const BODY_KEY = "(body)";

/** A first line, `Name: value` lines, an empty line and perhaps a JSON body. */
export class EnvelopeSyntax extends TextSyntax {
  private readonly headers: string[];

  constructor(headers: string[]) {
    super();
    this.headers = headers;
  }

  protected transcribe(bytes: Uint8Array, output: Transcript): void {
    output.json.beginObject();
    let next = 0;
    for (let start = 0; ; start = next) {
      const feed = find("\n", bytes, start);
      if (feed === bytes.length)
        throw new Fault("truncated", feed, "an empty line after the headers", "the end of the input");
      const end = feed > start && bytes[feed - 1] === 0x0d ? feed - 1 : feed;
      next = feed + 1;
      if (start > 0 && start === end) break;
      output.count(MOST_ENTRIES, "entries", start);
      const [key, value] = start > 0 ? this.header(bytes, start, end) : [LINE_KEY, fromUtf8(bytes, 0, end, 0)];
      output.member(key, start);
      output.json.string(value);
    }
    const body = new Scanner(bytes.subarray(next));
    if (body.startOfValue() < body.bytes.length) {
      try {
        body.whole(() => body.skip());
      } catch (error) {
        const fault = withinKey(error, BODY_KEY);
        throw fault.movedTo(next + fault.offset);
      }
      output.member(BODY_KEY, next);
      output.anchor(next);
      output.verbatim = output.json.offset;
      output.json.append(body.bytes);
    }
    output.json.endObject();
  }

  private header(bytes: Uint8Array, start: number, end: number): [string, string] {
    const colon = find(":", bytes, start, end);
    const name = textOf(bytes, start, colon);
    if (colon === end || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
      throw new Fault(
        "invalid-format",
        start,
        "a line 'Name: value' or an empty line",
        quote(textOf(bytes, start, end)),
      );
    }
    let [first, last] = [colon + 1, end];
    while (first < last && [9, 13, 32].includes(bytes[first]!)) first++;
    while (first < last && [9, 13, 32].includes(bytes[last - 1]!)) last--;
    return [
      this.headers.find((own) => lowerAscii(own) === lowerAscii(name)) ?? name,
      fromUtf8(bytes, first, last, start),
    ];
  }

  protected text(json: Uint8Array): string {
    const input = new Scanner(json);
    let [line, headers, body] = ["", "", ""];
    input.open("{");
    while (input.hasMore("}", input.offset === 1)) {
      const [key, start, value] = [input.key(), input.offset, input.tree()];
      if (key === BODY_KEY) body = textOf(json, start, input.offset);
      else if (typeof value !== "string") continue;
      else if (key === LINE_KEY) line = value;
      else headers += `${key}: ${value}\r\n`;
    }
    return `${line}\r\n${headers}\r\n${body}`;
  }
}
