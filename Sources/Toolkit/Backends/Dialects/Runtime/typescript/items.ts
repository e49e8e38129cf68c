import { LARGEST_COPY } from "./cursor.js";
import { asFault } from "./errors.js";
import { floatDigits, wholeOf } from "./floats.js";
import { BYTES_KEY, FLOAT_KEY, ITEM_MARK } from "./item-keys.js";
import { Entries, JsonNumber, type Tree } from "./json-value.js";
import { tooLarge } from "./refusals.js";
import { TranscribedSyntax, type Transcript, treeOf } from "./syntax.js";
import { fromHex, isHex, toHex } from "./text.js";
import { collect, type Writer } from "./writer.js";

const MOST_ITEMS = 1_000_000;

export function countItem(output: Transcript, offset: number): void {
  output.count(MOST_ITEMS, "items", offset);
}

export function markedItem(key: string, content: string): string {
  return `${ITEM_MARK}{"${key}":${content}}`;
}

export function markedBytes(bytes: Uint8Array): string {
  return markedItem(BYTES_KEY, `"${toHex(bytes)}"`);
}

export function markedFloat(value: number): string {
  return Number.isFinite(value) ? floatDigits(value) : markedItem(FLOAT_KEY, `"${value}"`);
}

/** What stands under a key, if this is an object with no other. */
export function contentOf(value: Tree, key: string): Tree | undefined {
  return value instanceof Entries && value.members.length === 1 ? value.get(key) : undefined;
}

export function hexBytes(value: Tree | undefined): Uint8Array | undefined {
  return typeof value === "string" && isHex(value) ? fromHex(value) : undefined;
}

export function itemInteger(value: Tree | undefined): bigint | undefined {
  return value instanceof JsonNumber ? wholeOf(value.literal) : undefined;
}

export function itemFloat(value: Tree): number | undefined {
  if (value instanceof JsonNumber) return Number.isFinite(value.valueOf()) ? value.valueOf() : undefined;
  const name = contentOf(value, FLOAT_KEY);
  return name === "NaN" || name === "Infinity" || name === "-Infinity" ? Number(name) : undefined;
}

/** CBOR or protobuf. What comes before a fault is still read, unless there is too much of it. */
export abstract class ItemSyntax extends TranscribedSyntax {
  protected abstract readItems(bytes: Uint8Array, output: Transcript): void;

  protected abstract writeItems(value: Tree, output: Writer): void;

  protected transcribe(bytes: Uint8Array, output: Transcript): void {
    if (bytes.length > LARGEST_COPY) throw tooLarge(bytes.length, LARGEST_COPY);
    try {
      this.readItems(bytes, output);
    } catch (error) {
      output.fault = asFault(error);
      if (output.fault.code === "too-large") throw error;
    }
  }

  protected override spell(json: Uint8Array): Uint8Array {
    const bytes = collect((output) => this.writeItems(treeOf(json), output));
    // Each item has a byte, so only a large message can be past what a reader takes.
    const fault = bytes.length > MOST_ITEMS && this.transcript(bytes).fault;
    if (fault) throw fault;
    return bytes;
  }
}
