import { Fault } from "./errors.js";
import { Varint } from "./integers.js";
import type { Reader } from "./reader.js";
import { tooDeep } from "./refusals.js";
import { DEEPEST_JSON } from "./tokens.js";

export const VARINT = 0;
const EIGHT_BYTES = 1;
export const MEASURED = 2;
const GROUP_START = 3;
const GROUP_END = 4;
export const FOUR_BYTES = 5;

export const varint = /* @__PURE__ */ new Varint(64, true, false, false);

export function wireTypePhrase(wireType: number): string {
  return ["a varint", "a field of 8 bytes", "a field with a length", "a group", "a group", "a field of 4 bytes"][
    wireType
  ]!;
}

/** How one value is coded. */
export interface Kind {
  name: string;
  /** The index of a message in the table. */
  message: number;
  wireType: number;
}

function parseKind(text: string): Kind {
  const [name = "", message] = text.split(":");
  const fixed = /fixed32|float/.test(name) ? FOUR_BYTES : /fixed64|double/.test(name) ? EIGHT_BYTES : VARINT;
  return { name, message: Number(message), wireType: /string|bytes|message/.test(name) ? MEASURED : fixed };
}

export interface Field {
  number: number;
  kind: Kind;
  rule: string;
  keyKind: Kind;
  /** The fields of one group displace each other. */
  group: string | undefined;
  /** The key under which the JSON has its oneof. */
  oneofKey: string | undefined;
}

/** From a number, a kind and a rule. After a colon, a map has the kind of its keys and a oneof its index. */
function parseField(text: string): [number, Field] {
  const [number, kind = "", ruling = ""] = text.split(" ");
  const [rule = "", detail = ""] = ruling.split(":");
  const oneofKey = rule === "oneof" ? `oneof ${Number(detail) + 1}` : undefined;
  const group = rule === "alone" ? rule : oneofKey;
  return [
    Number(number),
    { number: Number(number), kind: parseKind(kind), rule, keyKind: parseKind(detail), group, oneofKey },
  ];
}

/** The fields of each message of one spec, as the wire does not say what a field is. */
export class ProtobufTable {
  readonly messages: Map<number, Field>[];

  constructor(messages: string[]) {
    this.messages = messages.map((fields) => new Map(fields ? fields.split(",").map(parseField) : []));
  }
}

/** One occurrence of a field. It starts at its key, and its content is what a length measures. */
export interface Occurrence {
  number: number;
  wireType: number;
  start: number;
  bits: bigint;
  content: number;
  end: number;
}

export function readValue(input: Reader, number: number, wireType: number, start: number): Occurrence {
  const size = wireType === EIGHT_BYTES ? 8 : wireType === FOUR_BYTES ? 4 : 0;
  const bits = wireType === VARINT || wireType === MEASURED ? varint.read(input) : input.word(size, true);
  const content = input.skip(wireType === MEASURED ? Number(bits) : 0);
  return { number, wireType, start, bits, content, end: input.offset };
}

function readKeyAndValue(input: Reader): Occurrence {
  const [start, key] = [input.offset, varint.read(input)];
  const [number, wireType] = [Number(key >> 3n), Number(key & 7n)];
  if (wireType <= FOUR_BYTES && number > 0 && number < 1 << 29) return readValue(input, number, wireType, start);
  throw new Fault(
    "invalid-format",
    start,
    "the key of a protobuf field",
    `the number ${key >> 3n} with the wire type ${wireType}`,
  );
}

/** A group is passed over. */
export function readRecord(input: Reader): Occurrence {
  const first = readKeyAndValue(input);
  const open: number[] = [];
  for (let last = first; ; last = readKeyAndValue(input)) {
    if (last.wireType === GROUP_START) open.push(last.number);
    if (last.wireType === GROUP_END && open.pop() !== last.number) {
      throw new Fault("invalid-format", last.start, "a protobuf field", "the end of a group that is not open");
    }
    first.end = input.offset;
    if (open.length === 0) return first;
    if (open.length > DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, last.start);
  }
}
