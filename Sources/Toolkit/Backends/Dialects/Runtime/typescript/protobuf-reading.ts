import { asFault, Fault } from "./errors.js";
import { fromZigzag } from "./integers.js";
import { MISFIT_KEY } from "./item-keys.js";
import { countItem, markedBytes, markedFloat, markedItem } from "./items.js";
import {
  type Field,
  type Kind,
  MEASURED,
  type Occurrence,
  type ProtobufTable,
  readRecord,
  readValue,
  wireTypePhrase,
} from "./protobuf-records.js";
import { Reader } from "./reader.js";
import { tooDeep } from "./refusals.js";
import type { Transcript } from "./syntax.js";
import { toHex, toUtf8 } from "./text.js";
import { DEEPEST_JSON } from "./tokens.js";

function numberText({ name }: Kind, bits: bigint): string {
  if (name === "bool") return `${bits !== 0n}`;
  if (name === "zigzag") return `${fromZigzag(bits)}`;
  // Some writers give a negative int32 only its own 32 bits.
  const width = name.endsWith("32") && bits >> 32n === 0n ? 32 : 64;
  return `${/^(int|sfixed)/.test(name) ? BigInt.asIntN(width, bits) : bits}`;
}

/** By rising number. Of a oneof only the last case counts, and only since another stood there. */
function grouped(records: Occurrence[], fields: Map<number, Field>): [number, Occurrence[]][] {
  const [first] = fields.values();
  const winners = new Map<string, number>();
  const groups = new Map<number, Occurrence[]>();
  for (const record of records.reverse()) {
    const { number } = record;
    const group = fields.get(number)?.group;
    // A union has no room for undeclared fields.
    const counts = group === undefined ? first?.rule !== "alone" : (winners.get(group) ?? number) === number;
    if (group !== undefined) winners.set(group, counts ? number : 0);
    if (counts && !groups.get(number)?.push(record)) groups.set(number, [record]);
  }
  for (const own of groups.values()) own.reverse();
  return [...groups].sort((left, right) => left[0] - right[0]);
}

/** Turns a message into JSON in which each field is one member. An undeclared one is the hex of its records. */
export class ProtobufReading {
  private readonly bytes: Uint8Array;
  private readonly table: ProtobufTable;
  private readonly output: Transcript;

  constructor(bytes: Uint8Array, table: ProtobufTable, output: Transcript) {
    this.bytes = bytes;
    this.table = table;
    this.output = output;
  }

  /** The occurrences of a message merge as if they were one. */
  message(index: number, parts: Occurrence[], depth: number): void {
    if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, parts[0]!.content);
    const fields = this.table.messages[index]!;
    const records: Occurrence[] = [];
    // The fields before a fault may have one of their own.
    let fault: Fault | undefined;
    try {
      for (const part of parts) this.read(part, records, undefined, depth > 0);
    } catch (error) {
      fault = asFault(error);
      if (fault.code === "too-large") throw fault;
    }
    this.output.json.text("{");
    for (const [number, own] of grouped(records, fields)) this.member(number, fields.get(number), own, depth + 1);
    if (fault) throw fault;
    this.output.json.text("}");
  }

  private open(start: number): Reader {
    const input = new Reader(this.bytes);
    input.offset = start;
    return input;
  }

  private read(outer: Occurrence, records: Occurrence[], packing?: number, isMeasured = true): Occurrence[] {
    const input = this.open(outer.content);
    if (isMeasured) input.narrow(outer.end - outer.content);
    while (input.remaining() > 0) {
      countItem(this.output, input.offset);
      records.push(packing === undefined ? readRecord(input) : readValue(input, 0, packing, input.offset));
    }
    return records;
  }

  private member(number: number, field: Field | undefined, records: Occurrence[], depth: number): void {
    const { output } = this;
    if (field?.oneofKey) {
      output.member(field.oneofKey, records[0]!.start);
      output.json.text("{");
    }
    output.member(`#${number}`, records[0]!.start);
    if (!field) output.json.string(records.map(({ start, end }) => toHex(this.bytes.subarray(start, end))).join(""));
    else if (field.rule === "repeated" || field.rule === "packed") this.list(field.kind, records, depth);
    else if (field.rule !== "map") this.value(field.kind, records, depth);
    else if (!this.putMisfit(records, MEASURED)) this.map(field, records, depth);
    if (field?.oneofKey) output.json.text("}");
  }

  private list(kind: Kind, records: Occurrence[], depth: number): void {
    const { json } = this.output;
    json.text("[");
    for (const record of records) {
      const isPacked = record.wireType === MEASURED && kind.wireType !== MEASURED;
      for (const element of isPacked ? this.read(record, [], kind.wireType) : [record]) {
        json.separate();
        this.value(kind, [element], depth);
      }
    }
    json.text("]");
  }

  private map({ keyKind, kind }: Field, records: Occurrence[], depth: number): void {
    const entries = new Map<string, [Uint8Array, number, Occurrence[]]>();
    for (const record of records) {
      const parts = this.read(record, []);
      const part = (number: number, { wireType }: Kind) => {
        const own = parts.filter((one) => one.number === number);
        return own.length ? own : [{ ...record, wireType, bits: 0n, content: record.end }];
      };
      const keys = part(1, keyKind);
      const misfit = keys.find((key) => key.wireType !== keyKind.wireType);
      if (misfit)
        throw new Fault(
          "wrong-type",
          misfit.start,
          `${wireTypePhrase(keyKind.wireType)} as a key`,
          wireTypePhrase(misfit.wireType),
        );
      const key = keys[keys.length - 1]!;
      const text =
        keyKind.name === "string" ? this.bytes.subarray(key.content, key.end) : toUtf8(numberText(keyKind, key.bits));
      entries.delete(toHex(text));
      entries.set(toHex(text), [text, key.start, part(2, kind)]);
    }
    const { json } = this.output;
    json.text("{");
    for (const [key, start, values] of entries.values()) {
      json.separate();
      this.output.anchor(start);
      json.stringOf(key);
      json.text(":");
      this.value(kind, values, depth);
    }
    json.text("}");
  }

  /** The last record wins, unless they are messages. */
  private value(kind: Kind, records: Occurrence[], depth: number): void {
    if (this.putMisfit(records, kind.wireType)) return;
    const { json } = this.output;
    const { start, bits, content, end } = records[kind.name === "message" ? 0 : records.length - 1]!;
    this.output.anchor(start);
    if (kind.name === "message") this.message(kind.message, records, depth);
    else if (kind.name === "string") json.stringOf(this.bytes.subarray(content, end));
    else if (kind.name === "bytes") json.text(markedBytes(this.bytes.subarray(content, end)));
    else if (kind.name === "float") json.text(markedFloat(bits ? this.open(end - 4).f32(true) : 0));
    else if (kind.name === "double") json.text(markedFloat(bits ? this.open(end - 8).f64(true) : 0));
    else json.text(numberText(kind, bits));
  }

  /** Leaves the error to the scanner, which knows the field's path and type. */
  private putMisfit(records: Occurrence[], wireType: number): boolean {
    const misfit = records.find((record) => record.wireType !== wireType);
    if (!misfit) return false;
    this.output.anchor(misfit.start);
    this.output.json.text(
      markedItem(MISFIT_KEY, `"${wireTypePhrase(misfit.wireType)} in place of ${wireTypePhrase(wireType)}"`),
    );
    return true;
  }
}
