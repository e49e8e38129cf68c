import { DecodeError, EncodeError } from "./errors.js";
import { shortest } from "./floats.js";
import type { JsonValue } from "./json-value.js";
import { JsonWriter } from "./json-writer.js";
import { fromHex, textOf, toHex } from "./text.js";
import { Timestamp } from "./timestamp.js";
import { type DataUri, type MedicalFloat, medicalFloatText } from "./values.js";

/** As much of Node as an adapter needs, so that it compiles with no package of types. */
declare const process: {
  argv: string[];
  stdin: { on(event: "data", listener: (chunk: Uint8Array) => void): void };
  stdout: { write(text: string): void };
};

/** One line from `wirejig conform`: a message, a version, hex, and any `NAME=VALUE`. */
export class Question {
  readonly message: string;
  readonly version: string;
  readonly data: Uint8Array;
  private readonly given: string[];

  constructor(line: string) {
    const [message = "", version = "", hex = "", ...given] = line.trim().split(" ");
    [this.message, this.version, this.data, this.given] = [message, version, fromHex(hex), given];
  }

  argument(name: string, fallback: string): string {
    return this.given.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1) ?? fallback;
  }
}

/** With `--offsets` an error also has its offset and its path. */
export function serve(answers: Map<string, (question: Question) => string>): void {
  function answer(line: string): string {
    const question = new Question(line);
    try {
      return answers.get(question.message)?.(question) ?? "error";
    } catch (error) {
      if (error instanceof RangeError) return "error";
      if (!(error instanceof DecodeError)) throw error;
      return `error ${error.code}${process.argv.includes("--offsets") ? ` ${error.offset} ${JSON.stringify(error.path)}` : ""}`;
    }
  }
  let rest = "";
  process.stdin.on("data", (chunk) => {
    const lines = textOf(chunk).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    process.stdout.write(lines.map((line) => `${answer(line)}\n`).join(""));
  });
}

export function accept<T>(message: T, encode: (message: T) => Uint8Array, value: string): string {
  try {
    return `ok ${toHex(encode(message)) || "-"} ${value}`.trimEnd();
  } catch (error) {
    if (!(error instanceof EncodeError)) throw error;
    return `ok ? ${value}`.trimEnd();
  }
}

export function pick<const T>(name: string, names: string[], values: readonly T[]): T {
  if (!names.includes(name)) throw new RangeError();
  return values[names.indexOf(name)]!;
}

export function parseLong(text: string): bigint {
  if (!/^-?\d+$/.test(text)) throw new RangeError();
  return BigInt(text);
}

export function showJson(value: JsonValue): string {
  const output = new JsonWriter();
  output.anyValue(value);
  return textOf(output.written());
}

export function showFloat(value: number, bits: number): string {
  return Number.isFinite(value) ? shortest(value, bits) : `"${value}"`;
}

export function showScalar(
  value: boolean | number | bigint | string | Uint8Array | Timestamp | DataUri | MedicalFloat,
): string {
  if (typeof value === "string" || value instanceof Timestamp) return JSON.stringify(value);
  if (typeof value !== "object") return Object.is(value, -0) ? '"-0"' : `${value}`;
  if (value instanceof Uint8Array) return `"${toHex(value)}"`;
  return "data" in value
    ? showFields(["mediaType", "data"], [value.mediaType, value.data].map(showScalar))
    : medicalFloatText(value);
}

export function showList<T>(elements: T[], show: (element: T) => string): string {
  return `[${elements.map(show).join()}]`;
}

export function showMap<T>(entries: Map<string, T>, show: (value: T) => string): string {
  return `{${[...entries].map(([key, value]) => `${JSON.stringify(key)}:${show(value)}`).join()}}`;
}

export function showCase(name: string, value: string): string {
  return `{"${name}":${value}}`;
}

/** It leaves out each field that has no text, and the kept keys if there are none. */
export function showFields(names: string[], values: string[]): string {
  const members = names.map((name, index) => (values[index] ? `"${name}":${values[index]}` : ""));
  return `{${members.filter((member) => member && member !== '"$unknown":{}').join()}}`;
}
