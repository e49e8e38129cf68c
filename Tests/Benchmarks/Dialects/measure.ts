// Times one generated decoder beside a handwritten one with the same checks.
import { decodeHeartRateMeasurement, type HeartRateMeasurement } from "./BLE.wire.js";
import { decodeResponse, type Response } from "./Wearable.wire.js";

declare const process: { argv: string[] };

function heartByHand(bytes: Uint8Array): HeartRateMeasurement {
  const flags = bytes[0];
  let place = 2 + (flags & 1) + (flags & 8 ? 2 : 0);
  if (bytes.length < place) throw new Error("truncated");
  const rate = flags & 1 ? bytes[1] | (bytes[2] << 8) : bytes[1];
  const energy = flags & 8 ? bytes[place - 2] | (bytes[place - 1] << 8) : undefined;
  let rrIntervals: number[] | undefined;
  if (flags & 16) {
    if (place === bytes.length) throw new Error("no intervals");
    for (rrIntervals = []; place + 1 < bytes.length; place += 2) {
      rrIntervals.push((bytes[place] | (bytes[place + 1] << 8)) / 1024);
    }
  }
  if (place !== bytes.length) throw new Error("bytes left over");
  return { contactDetected: (flags & 2) !== 0, contactSupported: (flags & 4) !== 0, rate, energy, rrIntervals };
}

function responseByHand(bytes: Uint8Array): Response {
  if (bytes.length === 1 && bytes[0] === 0x81) return { $case: "ping" };
  if (bytes.length !== 6 || bytes[0] !== 2) throw new Error("no response");
  const timestamp = (bytes[1] | (bytes[2] << 8) | (bytes[3] << 16) | (bytes[4] << 24)) >>> 0;
  return { $case: "temperature", timestamp, temperature: bytes[5] };
}

const isHeart = process.argv[2] === "heart";
const messages = process.argv[3]
  .split("\n")
  .map((line) => Uint8Array.from(line.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)));
const values: [unknown[], unknown[]] = [[], []];

// Each has a loop of its own, so that neither call is compiled for two callees.
const rounds = [
  () => {
    for (let index = 0; index < messages.length; index++) {
      values[0][index] = isHeart ? decodeHeartRateMeasurement(messages[index]) : decodeResponse(messages[index], "v2");
    }
  },
  () => {
    for (let index = 0; index < messages.length; index++) {
      values[1][index] = isHeart ? heartByHand(messages[index]) : responseByHand(messages[index]);
    }
  },
];
const best = [Infinity, Infinity];
for (let turn = 0; turn < 400; turn++) {
  const start = performance.now();
  for (let count = 0; count < 100; count++) rounds[turn % 2]();
  best[turn % 2] = Math.min(best[turn % 2], ((performance.now() - start) * 1e4) / messages.length);
}
if (JSON.stringify(values[0]) !== JSON.stringify(values[1])) throw new Error("The values differ.");
const [own, other] = best;
const name = isHeart ? "Heart rate" : "Wearable response";
console.log(
  `| ${name} | TypeScript | ${own.toFixed(1)} | By hand | ${other.toFixed(1)} | ${(own / other).toFixed(2)} | 2 |`,
);
