import { MASK, quote } from "./wording.js";

/** What both kinds of error tell. */
export abstract class WireError extends Error {
  /** The kind of fault, such as `truncated`. */
  readonly code: string;
  /** The field at fault, such as `inputs[2].label`. */
  readonly path: string;
  /** The cause in words, without the place. */
  readonly reason: string;

  constructor(fault: Fault, place: string) {
    super(`${place && `${place}: `}${fault.reason} [${fault.code}]`);
    this.code = fault.code;
    this.path = fault.path;
    this.reason = fault.reason;
  }
}

/** Why bytes are not a valid message, and where. JSON is named by its keys on the wire. */
export class DecodeError extends WireError {
  override readonly name = "DecodeError";
  /** The byte at fault, counted from the start of the message. */
  readonly offset: number;

  constructor(fault: Fault) {
    super(fault, `${fault.path && `${fault.path} at `}offset ${fault.offset}`);
    this.offset = fault.offset;
  }

  /** Whether the input only ends early, so that more bytes may make it valid. */
  get needsMoreBytes(): boolean {
    return this.code === "truncated";
  }
}

/** Why a value cannot be written. */
export class EncodeError extends WireError {
  override readonly name = "EncodeError";

  constructor(fault: Fault) {
    super(fault, fault.path);
  }
}

/** An error on its way out, which gathers its path as it goes. It is no `Error`, as a stack trace is slow. */
export class Fault {
  code: string;
  offset: number;
  readonly expected: string;
  reason: string;
  path = "";
  /** Bytes without which more input cannot change it. */
  awaited: Uint8Array | undefined;

  constructor(code: string, offset: number, expected: string, found: string, reason?: string) {
    this.code = code;
    this.offset = offset;
    this.expected = expected;
    this.reason = reason ?? `expected ${expected}, found ${found}`;
  }

  movedTo(offset: number): Fault {
    this.offset = offset;
    return this;
  }
}

/** A caller that no compiler has checked may hand an encoder anything. */
export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
  return new Fault("wrong-type", 0, "a value of its type", "another");
}

export function within(error: unknown, step: string): Fault {
  const fault = asFault(error);
  fault.path = step + (step && fault.path && fault.path[0] !== "[" ? "." : "") + fault.path;
  return fault;
}

export function withinKey(error: unknown, key: string): Fault {
  return within(error, /^[!-~]{1,64}$/.test(key) && !/[.[\]"]/.test(key) ? key : `[${quote(key)}]`);
}

/** Takes out what a fault quotes, if it lies under one of some steps of a path. The empty step is all. */
export function concealing(error: unknown, steps: string[]): Fault {
  const fault = asFault(error);
  const { code, path } = fault;
  const step = steps.find((own) => !own || `${path}.`.startsWith(`${own}.`) || path.startsWith(`${own}[`));
  // A fault of syntax may quote the start of any value, and a checksum tells of all that it covers.
  if (step === undefined && code !== "invalid-json" && code !== "bad-checksum") return fault;
  // These would tell the secret by what they expect.
  const isTelling = ["wrong-constant", "bad-checksum", "inexact-value"].includes(code);
  fault.path = step ?? path;
  fault.reason = `expected ${isTelling ? "another value" : fault.expected}, found ${MASK}`;
  return fault;
}

export function decodeError(error: unknown): DecodeError {
  return new DecodeError(asFault(error));
}

export function badArgument(found: unknown, name: string, allowed: string): RangeError {
  return new RangeError(`${name} must be in ${allowed}, but is ${found}`);
}

/** Nothing, if it throws a fault. */
export function attempt<T>(body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

export function underKey<T>(key: string, body: () => T): T {
  try {
    return body();
  } catch (error) {
    throw withinKey(error, key);
  }
}

export function underIndex<T>(index: number, body: () => T): T {
  try {
    return body();
  } catch (error) {
    throw within(error, `[${index}]`);
  }
}
