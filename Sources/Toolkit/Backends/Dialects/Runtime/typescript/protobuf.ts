import { attempt, Fault } from "./errors.js";
import { toZigzag } from "./integers.js";
import { BYTES_KEY } from "./item-keys.js";
import { contentOf, hexBytes, ItemSyntax, itemFloat, itemInteger } from "./items.js";
import { Entries, phrase, type Tree } from "./json-value.js";
import { ProtobufReading } from "./protobuf-reading.js";
import {
  type Field,
  FOUR_BYTES,
  type Kind,
  MEASURED,
  type ProtobufTable,
  readRecord,
  VARINT,
  varint,
} from "./protobuf-records.js";
import { Reader } from "./reader.js";
import { readsAsAnotherCase } from "./refusals.js";
import { type Transcript, treeOf } from "./syntax.js";
import { toUtf8 } from "./text.js";
import { quote } from "./wording.js";
import { collect, type Writer } from "./writer.js";

function misfit(value: Tree): never {
  throw new Fault("wrong-type", 0, "a value that its protobuf field can hold", phrase(value));
}

function membersOf(value: Tree): [string, Tree][] {
  return value instanceof Entries ? value.members : misfit(value);
}

function numberOf(key: string): number {
  return /^#[1-9]\d*$/.test(key) ? Number(key.slice(1)) : 0;
}

/** The bytes of an undeclared field that was kept, which must all be of its number. */
function keptRecords(key: string, value: Tree): Uint8Array {
  const input = new Reader(hexBytes(value) ?? Uint8Array.of());
  do {
    if (attempt(() => readRecord(input).number) !== numberOf(key)) {
      throw new Fault(
        "invalid-format",
        0,
        `a field's number with its bytes, such as "#6": "300a"`,
        `${phrase(value)} under ${quote(key)}`,
      );
    }
  } while (input.remaining() > 0);
  return input.bytes;
}

/** One value, with no key and no length. */
function writeValue(table: ProtobufTable, { name, message, wireType }: Kind, value: Tree, output: Writer): void {
  if (name === "message") writeMessage(table, message, value, output);
  else if (name === "string") output.text(typeof value === "string" ? value : misfit(value));
  else if (name === "bytes") output.append(hexBytes(contentOf(value, BYTES_KEY)) ?? misfit(value));
  else if (name === "float" || name === "double")
    output[name === "float" ? "f32" : "f64"](itemFloat(value) ?? misfit(value), true);
  else {
    const bits = name === "bool" && typeof value === "boolean" ? BigInt(value) : (itemInteger(value) ?? misfit(value));
    if (wireType === VARINT) varint.write(output, name === "zigzag" ? toZigzag(bits) : bits);
    else output.long(bits, wireType === FOUR_BYTES ? 4 : 8, true);
  }
}

function writeRecord(number: number, wireType: number, content: Uint8Array, output: Writer): void {
  varint.write(output, BigInt(8 * number + wireType));
  if (wireType === MEASURED) varint.write(output, BigInt(content.length));
  output.append(content);
}

function writeField(table: ProtobufTable, { number, kind, rule, keyKind }: Field, value: Tree, output: Writer): void {
  const spelled = (own: Kind, values: Tree[]) =>
    collect((inner) => values.map((one) => writeValue(table, own, one, inner)));
  const elements = () => (Array.isArray(value) ? value : misfit(value));
  if (rule === "repeated") {
    for (const element of elements()) writeRecord(number, kind.wireType, spelled(kind, [element]), output);
  } else if (rule === "packed") {
    if (elements().length) writeRecord(number, MEASURED, spelled(kind, elements()), output);
  } else if (rule === "map") {
    for (const [text, content] of membersOf(value)) {
      const key = keyKind.name === "string" ? text : (attempt(() => treeOf(toUtf8(text))) ?? null);
      const entry = collect((inner) => {
        writeRecord(1, keyKind.wireType, spelled(keyKind, [key]), inner);
        writeRecord(2, kind.wireType, spelled(kind, [content]), inner);
      });
      writeRecord(number, MEASURED, entry, output);
    }
  } else {
    const content = spelled(kind, [value]);
    const isZero = kind.wireType === MEASURED ? kind.name !== "message" && !content.length : !content.some(Boolean);
    if (rule !== "implicit" || !isZero) writeRecord(number, kind.wireType, content, output);
  }
}

/** Fields by rising number, then the undeclared ones. */
function writeMessage(table: ProtobufTable, index: number, value: Tree, output: Writer): void {
  const known: [Field, Tree][] = [];
  const unknown: Uint8Array[] = [];
  for (const member of membersOf(value)) {
    const count = known.length;
    for (const [key, content] of /^#(?!#)/.test(member[0]) ? [member] : membersOf(member[1])) {
      const field = table.messages[index]!.get(numberOf(key));
      if (field && member[0] !== (field.oneofKey ?? key)) throw readsAsAnotherCase();
      if (field) known.push([field, content]);
    }
    if (known.length === count) unknown.push(keptRecords(...member));
  }
  known.sort((left, right) => left[0].number - right[0].number);
  for (const [field, content] of known) writeField(table, field, content, output);
  for (const bytes of unknown) output.append(bytes);
}

export class ProtobufSyntax extends ItemSyntax {
  protected override readonly source = "protobuf";
  private readonly table: ProtobufTable;
  private readonly message: number;

  constructor(table: ProtobufTable, message: number) {
    super();
    this.table = table;
    this.message = message;
  }

  protected readItems(bytes: Uint8Array, output: Transcript): void {
    const whole = { number: 0, wireType: MEASURED, start: 0, bits: 0n, content: 0, end: bytes.length };
    new ProtobufReading(bytes, this.table, output).message(this.message, [whole], 0);
  }

  protected writeItems(value: Tree, output: Writer): void {
    writeMessage(this.table, this.message, value, output);
  }
}
