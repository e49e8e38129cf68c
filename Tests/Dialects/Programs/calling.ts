// Uses the code for Caller.wire as an app would, and then cuts each stream on standard input.

import * as Caller from "./Caller.wire.js";
import { DecodeError, type StreamDecoder, WireError } from "./wirejig/index.js";

declare const require: (name: string) => {
  readFileSync(file: number, encoding: string): string;
  inspect(value: unknown): string;
  deepStrictEqual(found: unknown, expected: unknown): void;
  throws(body: () => unknown, expected: unknown): void;
};
const assert = require("node:assert");

const utf8 = (text: string) => new TextEncoder().encode(text);
const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const unhex = (digits: string) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

function refusal(body: () => unknown): string {
  try {
    body();
    return "nothing";
  } catch (error) {
    if (error instanceof WireError) return error.message;
    throw error;
  }
}

const setting: Caller.Setting = {
  level: 75.5,
  count: 1,
  total: 18446744073709551615n,
  mode: { $unknown: 9 },
  name: "\u00e9",
  id: "00112233-4455-6677-8899-aabbccddeeff",
  parts: [Uint8Array.of(7)],
  extra: undefined,
};
const encode = (changes: object) => Caller.encodeSetting({ ...setting, ...changes }, "v1");

const bytes = encode({});
assert.deepStrictEqual(hex(bytes), "9701ffffffffffffffff0902c3a9ffeeddccbbaa99887766554433221100010107");
assert.deepStrictEqual(Caller.decodeSetting(bytes.buffer, "v1"), setting);
assert.deepStrictEqual(
  Caller.decodeSetting(new DataView(Uint8Array.of(0, ...bytes, 0).buffer, 1, bytes.length), "v1"),
  setting,
);
assert.deepStrictEqual(Caller.encodeSetting({ ...setting, level: 75.6 }, "v1", { rounding: true }), bytes);
assert.deepStrictEqual(Caller.GREETING + Caller.FRAME_CHARACTERISTIC, "hello00002a37-0000-1000-8000-00805f9b34fb");
// What the web's functions take.
const source: BufferSource = bytes;
assert.deepStrictEqual(source.byteLength, 33);

const login = Caller.decodeLogin(utf8('{"user":"ann","token":"hunter2","hint":null}'), "v1");
assert.deepStrictEqual(login, { user: "ann", token: "hunter2", hint: null });
assert.deepStrictEqual(
  text(Caller.encodeLogin({ user: "ann", token: "hunter2" }, "v1")),
  '{"user":"ann","token":"hunter2"}',
);
assert.deepStrictEqual(
  require("node:util")
    .inspect([login])
    .match(/ann|hunter2/g)
    ?.join(),
  "ann",
);

const free = '{"a":12345678901234567890123,"__proto__":[0.1,null],"b":1e400}';
assert.deepStrictEqual(text(Caller.encodeAnything(Caller.decodeAnything(utf8(free), "v1"), "v1")), free);
assert.deepStrictEqual(Caller.decodeAnything(utf8('{"n": [1.0, "x"]}'), "v1"), { n: [1, "x"] });
assert.deepStrictEqual(hex(Caller.encodeItem(Caller.decodeItem(unhex("82f93c0001"), "v1"), "v1")), "82f93c0001");
assert.throws(() => Caller.decodeSized(new Uint8Array(4), "v1", 4), RangeError);
assert.throws(() => Caller.decodeSetting(bytes, "v3" as Caller.Version), RangeError);

// Plain JavaScript may pass anything.
for (const [field, values] of Object.entries({
  level: ["1", undefined, Number.NaN],
  count: [1.5, "1", Number.NaN, null, -1],
  total: [1, -1n, 1n << 64n],
  mode: ["dim", 1, null],
  name: [1, undefined],
  id: ["0011", 5],
  parts: ["ab", [[1]], ["ab"], undefined],
})) {
  for (const value of values) {
    assert.deepStrictEqual(refusal(() => encode({ [field]: value })).match(/^\w+/)?.[0], field);
  }
}
assert.throws(() => Caller.encodeSwitch({} as never, "v1"), /on: expected a boolean, found a value of type undefined/);
assert.throws(() => encode({ total: 1 }), /total: expected a bigint, found a value of type number/);
assert.throws(() => Caller.streamFrame("v1", { maximumSize: 0 }), RangeError);
const cycle: { [key: string]: never } = {};
Object.assign(cycle, { cycle });
for (const value of [cycle, new Map([["a", 1]]), Number.NaN, undefined, 1n]) {
  assert.throws(() => Caller.encodeAnything(value as never, "v1"), WireError);
}

let chain: Caller.Chain = { next: [] };
for (let count = 0; count < 100_000; count++) chain = { next: [chain] };
const cause = (message: string) => message.replace(/.*: /, "");
for (const line of [
  refusal(() => encode({ level: 75.6 })),
  refusal(() => encode({ count: 256 })),
  refusal(() => encode({ mode: { $unknown: 1 } })),
  refusal(() => encode({ name: "\ud800" })),
  refusal(() => encode({ parts: [new Uint8Array(0), new Uint8Array(256)] })),
  refusal(() => encode({ extra: 1 })),
  refusal(() => Caller.encodeSetting(setting, "v2")),
  refusal(() => Caller.encodeLogin({ user: "ann", token: "far too long" }, "v1")),
  refusal(() => Caller.decodeLogin(utf8('{"user":"ann","token":987654}'), "v1")),
  cause(refusal(() => Caller.encodeChain(chain, "v1"))),
  cause(refusal(() => Caller.decodeChain(new Uint8Array(100_000).fill(1), "v1"))),
  cause(refusal(() => Caller.decodeTree(utf8('{"children":['.repeat(100_000)), "v1"))),
  cause(refusal(() => Caller.decodeItem(new Uint8Array(100_000).fill(0x81), "v1"))),
]) {
  console.log(line);
}

function cut<T>(stream: StreamDecoder<T>, pieces: string[], write: (message: T, version: "v1") => Uint8Array): string {
  const events: string[] = [];
  for (const piece of pieces) {
    if (piece === "finish" || piece === "reset") stream[piece]();
    else stream.append(unhex(piece));
    for (let isOver = false; !isOver; ) {
      try {
        for (const message of stream) events.push(hex(write(message, "v1")));
        isOver = true;
      } catch (error) {
        if (!(error instanceof DecodeError)) throw error;
        events.push(`${error.code}@${error.offset}`);
      }
    }
    events.push(`${stream.pendingByteCount}`);
  }
  return events.join(" ");
}

for (const line of require("node:fs").readFileSync(0, "utf8").trim().split("\n")) {
  const [name, ...pieces] = line.split(" ");
  if (name === "Frame") console.log(cut(Caller.streamFrame("v1"), pieces, Caller.encodeFrame));
  else if (name === "Stuffed")
    console.log(cut(Caller.streamStuffed("v1", { maximumSize: 16 }), pieces, Caller.encodeStuffed));
  else console.log(cut(Caller.streamLine("v1"), pieces, Caller.encodeLine));
}
