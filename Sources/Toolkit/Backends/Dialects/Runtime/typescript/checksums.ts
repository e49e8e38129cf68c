import { Fault } from "./errors.js";
import { hexNumber } from "./wording.js";
import { collect } from "./writer.js";

/** A checksum algorithm of up to 64 bits. */
abstract class Checksum {
  protected readonly width: number;
  protected readonly initial: bigint;
  private readonly finalXor: bigint;

  constructor(width: number, initial: bigint, finalXor: bigint) {
    this.width = width;
    this.initial = initial;
    this.finalXor = finalXor;
  }

  protected abstract state(bytes: Uint8Array): bigint;

  of(pieces: Uint8Array[]): bigint {
    const bytes = pieces.length === 1 ? pieces[0]! : collect((output) => pieces.map((piece) => output.append(piece)));
    return BigInt.asUintN(this.width, this.state(bytes) ^ this.finalXor);
  }

  verify(stated: bigint, offset: number, pieces: Uint8Array[]): void {
    const computed = this.of(pieces);
    if (computed === stated) return;
    const [expected, found] = [hexNumber(computed), hexNumber(stated)];
    throw new Fault("bad-checksum", offset, expected, found, `the bytes give ${expected}, but it holds ${found}`);
  }
}

export class Sum extends Checksum {
  protected state(bytes: Uint8Array): bigint {
    return this.initial + BigInt(bytes.reduce((sum, byte) => sum + byte, 0));
  }
}

export class Xor extends Checksum {
  protected state(bytes: Uint8Array): bigint {
    return this.initial ^ BigInt(bytes.reduce((sum, byte) => sum ^ byte, 0));
  }
}

/** The ones' complement sum of bytes, or of big-endian words of two. */
export class CarriedSum extends Checksum {
  private readonly wordSize: number;

  constructor(width: number, initial: bigint, finalXor: bigint, wordSize: number) {
    super(width, initial, finalXor);
    this.wordSize = wordSize;
  }

  protected state(bytes: Uint8Array): bigint {
    const words = bytes.reduce(
      (sum, byte, index) => sum + (this.wordSize === 2 && index % 2 === 0 ? 256 * byte : byte),
      0,
    );
    const sum = this.initial + BigInt(words);
    return sum && ((sum - 1n) % BigInt.asUintN(this.width, -1n)) + 1n;
  }
}

export class Fletcher extends Checksum {
  private readonly modulus: number;

  constructor(width: number, initial: bigint, finalXor: bigint, modulus: bigint) {
    super(width, initial, finalXor);
    this.modulus = Number(modulus);
  }

  protected state(bytes: Uint8Array): bigint {
    const half = this.width >> 1;
    let high = Number(this.initial >> BigInt(half));
    let low = Number(BigInt.asUintN(half, this.initial));
    for (const byte of bytes) {
      low = (low + byte) % this.modulus;
      high = (high + low) % this.modulus;
    }
    return (BigInt(high) << BigInt(half)) | BigInt(low);
  }
}

function reflected(bits: bigint, width: number): bigint {
  return BigInt(`0b${[...bits.toString(2).padStart(width, "0")].reverse().join("")}`);
}

/** The register has 64 bits, in two halves. Its bytes leave at the top, or with reflected input at the bottom. */
export class Crc extends Checksum {
  private readonly reflectsInput: boolean;
  private readonly reflectsOutput: boolean;
  private readonly start: [number, number];
  private readonly highs = new Int32Array(256);
  private readonly lows = new Int32Array(256);

  constructor(
    width: number,
    initial: bigint,
    finalXor: bigint,
    polynomial: bigint,
    reflectsInput: boolean,
    reflectsOutput: boolean,
  ) {
    super(width, initial, finalXor);
    this.reflectsInput = reflectsInput;
    this.reflectsOutput = reflectsOutput;
    const halves = (register: bigint): [number, number] => {
      const own = reflectsInput ? reflected(register, 64) : register;
      return [Number(BigInt.asIntN(32, own >> 32n)), Number(BigInt.asIntN(32, own))];
    };
    this.start = halves(initial << BigInt(64 - width));
    for (let byte = 0; byte < 256; byte++) {
      let register = (reflectsInput ? reflected(BigInt(byte), 8) : BigInt(byte)) << 56n;
      for (let bit = 0; bit < 8; bit++) {
        register = BigInt.asUintN(64, (register << 1n) ^ ((register >> 63n) * (polynomial << BigInt(64 - width))));
      }
      [this.highs[byte], this.lows[byte]] = halves(register);
    }
  }

  protected state(bytes: Uint8Array): bigint {
    let [high, low] = this.start;
    for (const byte of bytes) {
      if (this.reflectsInput) {
        const index = (low ^ byte) & 0xff;
        low = ((low >>> 8) | (high << 24)) ^ this.lows[index]!;
        high = (high >>> 8) ^ this.highs[index]!;
      } else {
        const index = (high >>> 24) ^ byte;
        high = ((high << 8) | (low >>> 24)) ^ this.highs[index]!;
        low = (low << 8) ^ this.lows[index]!;
      }
    }
    const register = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    const value = this.reflectsInput ? register : register >> BigInt(64 - this.width);
    return this.reflectsInput === this.reflectsOutput ? value : reflected(value, this.width);
  }
}
