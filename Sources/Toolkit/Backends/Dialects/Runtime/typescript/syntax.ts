import { asFault, decodeError, Fault, within } from "./errors.js";
import type { Tree } from "./json-value.js";
import { JsonWriter } from "./json-writer.js";
import type { Reader } from "./reader.js";
import { Scanner } from "./scanner.js";
import { asBytes, type Bytes, type OwnBytes } from "./text.js";
import { type EncodeOptions, encodeWith, type Writer } from "./writer.js";

/** How a whole message is spelled. Any other syntax is read by way of the JSON with the same keys. */
export class JsonSyntax {
  /** The format that the JSON stands for, where that has more kinds of value. */
  protected readonly source: string = "json";

  protected scan<T>(bytes: Uint8Array, body: (input: Scanner) => T): T {
    return new Scanner(bytes).whole(body);
  }

  protected spell(json: Uint8Array): Uint8Array {
    return json;
  }

  decode<T>(bytes: Bytes, body: (input: Scanner) => T): T {
    const own = asBytes(bytes);
    try {
      return this.scan(own, body);
    } catch (error) {
      throw decodeError(error);
    }
  }

  encode(options: EncodeOptions | undefined, body: (output: JsonWriter) => void): OwnBytes {
    return encodeWith(options, (output) => this.write(output, body));
  }

  /** Reads the message that fills the reader up to its limit. */
  read<T>(input: Reader, body: (input: Scanner) => T): T {
    const start = input.skip(input.remaining());
    try {
      return this.scan(input.slice(start, input.end), body);
    } catch (error) {
      const fault = asFault(error);
      // More input cannot mend a text whose end a length or a terminator has set.
      if (fault.code === "truncated" && input.isMeasured)
        fault.code = this.source === "json" ? "invalid-json" : "length-mismatch";
      throw fault.movedTo(start + fault.offset);
    }
  }

  write(output: Writer, body: (output: JsonWriter) => void): void {
    const json = new JsonWriter(output.rounds);
    body(json);
    output.append(this.spell(json.written()));
  }
}

/** JSON made from a message in another syntax, with the way back to that message's offsets. */
export class Transcript {
  readonly json = new JsonWriter();
  /** Why the message could not be read to its end. The JSON then stops where it did. */
  fault: Fault | undefined;
  /** From this offset on, the JSON is the message's own text. */
  verbatim = Number.POSITIVE_INFINITY;
  private readonly anchors = [0, 0];
  private entries = 0;

  /** Says that the key or value to come stands for the bytes at an offset. */
  anchor(source: number): void {
    this.anchors.push(this.json.offset, source);
  }

  source(offset: number): number {
    let index = this.anchors.length - 2;
    while (this.anchors[index]! > offset) index -= 2;
    return this.anchors[index + 1]! + Math.max(0, offset - this.verbatim);
  }

  /** Each entry costs many times its size here. */
  count(most: number, noun: string, offset: number): void {
    if (++this.entries > most) throw new Fault("too-large", offset, `at most ${most} ${noun}`, "more");
  }

  member(key: string, source: number): void {
    this.json.separate();
    this.anchor(source);
    this.json.string(key);
    this.json.text(":");
  }
}

export function treeOf(json: Uint8Array): Tree {
  return new Scanner(json).whole((input) => input.tree());
}

export abstract class TranscribedSyntax extends JsonSyntax {
  protected abstract transcribe(bytes: Uint8Array, output: Transcript): void;

  protected transcript(bytes: Uint8Array): Transcript {
    const transcript = new Transcript();
    this.transcribe(bytes, transcript);
    return transcript;
  }

  protected override scan<T>(bytes: Uint8Array, body: (input: Scanner) => T): T {
    const transcript = this.transcript(bytes);
    let value: T;
    try {
      value = new Scanner(transcript.json.written(), this.source).whole(body);
    } catch (error) {
      const fault = asFault(error);
      if (fault.code === "truncated" && transcript.fault) throw within(transcript.fault, fault.path);
      throw fault.movedTo(transcript.source(fault.offset));
    }
    if (transcript.fault) throw transcript.fault;
    return value;
  }
}
