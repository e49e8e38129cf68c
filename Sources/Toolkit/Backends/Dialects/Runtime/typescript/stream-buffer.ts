import { asFault, Fault } from "./errors.js";
import { Reader } from "./reader.js";
import { holds } from "./text.js";
import { counted } from "./wording.js";
import { Writer } from "./writer.js";

/** A message with its end, or a fault. More bytes may mend one whose code is `truncated`. */
export type Reading<T> = { value: T; end: number } | Fault;

/** The bytes of a stream that may still be needed. */
export class StreamBuffer<T> extends Writer {
  readonly maximumSize: number;
  readonly syncWord: Uint8Array;
  private readonly parse: (input: Reader) => T;

  constructor(maximumSize: number, syncWord: Uint8Array, parse: (input: Reader) => T) {
    super();
    this.maximumSize = maximumSize;
    this.syncWord = syncWord;
    this.parse = parse;
  }

  dropFirst(count: number): void {
    this.bytes.copyWithin(0, count, this.offset);
    this.offset -= count;
  }

  read(start: number, limit = this.offset): Reading<T> {
    const input = new Reader(this.bytes.subarray(start, Math.min(limit, start + this.maximumSize)));
    try {
      return { value: this.parse(input), end: start + input.offset };
    } catch (error) {
      const fault = asFault(error);
      if (fault.code !== "truncated" || input.bytes.length < this.maximumSize) return fault;
      return new Fault("too-large", 0, `at most ${counted(this.maximumSize, "byte")}`, "more");
    }
  }

  mayStartMessage(start: number): boolean {
    return holds(this.bytes, this.syncWord.subarray(0, this.offset - start), start);
  }

  /** The first place at which a message could start, or else the limit. */
  nextCandidate(start: number, limit: number): number {
    let place = Math.min(start, limit);
    while (place < limit && this.syncWord.length && this.bytes[place] !== this.syncWord[0]) place++;
    return place;
  }
}

/** Watches the bytes that an unfinished message claims, in case its length is damaged. */
export class Lookout<T> {
  private readonly stream: StreamBuffer<T>;
  private searched = 0;
  /** The places that more bytes may show to be what is looked for. */
  private candidates: number[] = [];

  constructor(stream: StreamBuffer<T>) {
    this.stream = stream;
  }

  dropFirst(count: number): void {
    this.searched -= count;
    this.candidates = this.candidates.map((place) => place - count);
  }

  /** Where good messages show that the one at `first` does not reach so far. After junk, a single one does. */
  startOfMessages(first: number, isInJunk: boolean): number | undefined {
    // Without a sync word, any bytes could pass for messages.
    if (!this.stream.syncWord.length) return undefined;
    const earlier = this.candidates.splice(0).filter((place) => place > first);
    this.searched = Math.max(this.searched, first + 1);
    for (;;) {
      const place = earlier.shift() ?? this.nextNew();
      if (place === undefined) return undefined;
      const isProof = this.isProof(place, isInJunk);
      if (isProof === false && this.candidates.push(place) > 32) this.candidates.shift();
      if (!isProof) continue;
      this.candidates.push(...earlier);
      return place;
    }
  }

  private nextNew(): number | undefined {
    const end = this.stream.offset;
    const place = this.stream.nextCandidate(this.searched, end);
    this.searched = Math.min(place + 1, end);
    return place < end ? place : undefined;
  }

  /**
   * A payload may hold a message, or by chance look like two. It seldom goes on like that.
   * False if more bytes may make it proof, and nothing if none can.
   */
  private isProof(place: number, isInJunk: boolean): boolean | undefined {
    const { stream } = this;
    let weight = 0;
    for (let [count, next] = [0, place]; count < 6; count++) {
      const reading = stream.read(next);
      if (reading instanceof Fault) return reading.code === "truncated" ? weight >= 2 : undefined;
      if (isInJunk) return true;
      // Zeros pass most checksums, and are common in data.
      if (stream.bytes.subarray(next + stream.syncWord.length, reading.end).some(Boolean)) weight++;
      next = reading.end;
    }
    return weight >= 2 || undefined;
  }
}
