import { distance } from "./cursor.js";
import { DecodeError, Fault } from "./errors.js";
import type { Reader } from "./reader.js";
import { Lookout, StreamBuffer } from "./stream-buffer.js";
import { asBytes, type Bytes, holds } from "./text.js";

export interface StreamOptions {
  /** How many bytes a message may have; 1 MiB unless given. */
  maximumSize?: number;
}

/** Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes. */
export class StreamDecoder<T> {
  private readonly stream: StreamBuffer<T>;
  /** Empty if there is a sync word to look for. */
  private readonly delimiter: Uint8Array;
  private lookout: Lookout<T>;
  /** Where the next message should start. */
  private start = 0;
  /** No message reaches past this, as the stream ended or good messages start there. */
  private boundary: number | undefined;
  /** Where messages start that were given up, and may yet turn out to hold what was found in them. */
  private suspects: number[] = [];
  private faults: [number, Fault][] = [];
  /** No good message has come since the last fault. */
  private isInJunk = false;
  /** The rest of a bad stuffed frame is still to be dropped. */
  private isInBadFrame = false;
  /** The last reading that lacked bytes, with the part of the stream that it had. */
  private shortage: [number, number, Fault] | undefined;

  constructor(stream: StreamBuffer<T>, delimiter: Uint8Array) {
    this.stream = stream;
    this.delimiter = stream.syncWord.length ? Uint8Array.of() : delimiter;
    this.lookout = new Lookout(stream);
  }

  /** How many bytes wait for the rest of their message. */
  get pendingByteCount(): number {
    return this.stream.offset - this.start;
  }

  /** Adds the bytes that arrived next. */
  append(bytes: Bytes): void {
    const spent = Math.min(this.start, ...this.suspects);
    if (spent > 0 && spent >= this.stream.offset - spent) this.dropFirst(spent);
    this.stream.append(asBytes(bytes));
  }

  /** Says that the stream has ended. `next` then gives what was held back, and throws for a message that was cut off. */
  finish(): void {
    this.boundary = this.stream.offset;
  }

  /** Forgets all bytes and faults, as after a new connection. */
  reset(): void {
    this.stream.offset = 0;
    Object.assign(this, new StreamDecoder(this.stream, this.delimiter), { boundary: undefined, shortage: undefined });
  }

  /**
   * The next whole message, or `undefined` if more bytes must come first. It throws a `DecodeError` once for each run
   * of junk, and only when no message is left to give, so a loop that ends at an error loses nothing.
   */
  next(): T | undefined {
    const message = this.cut();
    const fault = message ? undefined : this.faults.shift();
    if (fault) throw new DecodeError(fault[1]);
    if (!message) return undefined;
    this.start = message.end;
    this.isInJunk = false;
    return message.value;
  }

  /** Gives what `next` does, until more bytes must come. */
  *[Symbol.iterator](): Generator<T, void> {
    for (let message = this.next(); message !== undefined; message = this.next()) yield message;
  }

  private dropFirst(count: number): void {
    this.stream.dropFirst(count);
    this.lookout.dropFirst(count);
    this.start -= count;
    if (this.boundary !== undefined) this.boundary -= count;
    this.suspects = this.suspects.map((place) => place - count);
    for (const fault of this.faults) fault[0] -= count;
    this.shortage = undefined;
  }

  private get limit(): number {
    return this.boundary ?? this.stream.offset;
  }

  private cut(): { value: T; end: number } | undefined {
    const { stream } = this;
    for (;;) {
      if (this.isInBadFrame) this.dropThroughDelimiter();
      if (this.start === this.boundary) [this.boundary, this.isInJunk, this.isInBadFrame] = [undefined, false, false];
      if (this.start >= stream.offset || this.isInBadFrame) return undefined;
      const reading = this.unchangedReading() ?? stream.read(this.start, this.boundary);
      if (!(reading instanceof Fault)) {
        // So many bytes of good messages show that no other holds them.
        this.suspects = this.suspects.filter((place) => reading.end - place <= Math.min(stream.maximumSize, 1 << 20));
        return reading;
      }
      const isUnfinished = reading.code === "truncated";
      const mayGoOn = isUnfinished && this.boundary === undefined && stream.mayStartMessage(this.start);
      const revived = mayGoOn ? undefined : this.reviveSuspect();
      if (revived) return revived;
      if (isUnfinished) {
        this.shortage = [this.start, this.limit, reading];
        // These only fill the gap before a frame, or it would have ended at the first.
        if (this.skipDelimiters()) continue;
        this.boundary ??= this.lookout.startOfMessages(this.start, this.isInJunk);
        if (this.boundary === undefined) return undefined;
        if (this.boundary !== stream.offset) this.suspects = [...this.suspects, this.start].slice(-16);
      }
      this.skip(reading);
    }
  }

  /** Nothing unless the message still lacks its terminator. Reading it anew for each piece would take quadratic time. */
  private unchangedReading(): Fault | undefined {
    const { stream, start } = this;
    const [first, seen = 0, fault] = this.shortage ?? [];
    if (
      first !== start ||
      this.boundary !== undefined ||
      this.pendingByteCount >= stream.maximumSize ||
      !fault?.awaited
    )
      return undefined;
    return distance(stream.bytes, Math.max(start, seen - fault.awaited.length + 1), stream.offset, fault.awaited) < 0
      ? fault
      : undefined;
  }

  /** The messages inside a good one end before it does, so its last bytes look like junk. */
  private reviveSuspect(): { value: T; end: number } | undefined {
    for (const first of this.suspects.splice(0)) {
      const reading = this.stream.read(first, this.boundary);
      if (reading instanceof Fault && reading.code === "truncated") this.suspects.push(first);
      if (reading instanceof Fault || reading.end <= this.start) continue;
      this.faults = this.faults.filter(([start]) => start < first);
      return reading;
    }
    return undefined;
  }

  private skip(fault: Fault): void {
    if (!this.isInJunk && this.faults.length < 64) this.faults.push([this.start, fault]);
    this.isInJunk = true;
    if (this.skipDelimiters()) return;
    this.isInBadFrame = this.delimiter.length > 0;
    if (!this.isInBadFrame) this.start = this.stream.nextCandidate(this.start + 1, this.limit);
  }

  private skipDelimiters(): boolean {
    const { start, delimiter } = this;
    while (delimiter.length && holds(this.stream.bytes, delimiter, this.start, this.limit))
      this.start += delimiter.length;
    return this.start > start;
  }

  private dropThroughDelimiter(): void {
    const { start, limit, delimiter } = this;
    const count = distance(this.stream.bytes, start, limit, delimiter);
    this.isInBadFrame = count < 0;
    this.start =
      count >= 0 ? start + count + delimiter.length : (this.boundary ?? Math.max(start, limit - delimiter.length + 1));
  }
}

export function streamOf<T>(
  options: StreamOptions | undefined,
  limit: number,
  syncWord: Uint8Array,
  delimiter: Uint8Array,
  parse: (input: Reader) => T,
): StreamDecoder<T> {
  const maximumSize = Math.min(options?.maximumSize ?? 1 << 20, limit);
  if (!(maximumSize >= 1)) throw new RangeError("maximumSize must be at least 1");
  return new StreamDecoder(new StreamBuffer(maximumSize, syncWord, parse), delimiter);
}
