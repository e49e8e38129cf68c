import { tooDeep } from "./refusals.js";
import { holds } from "./text.js";

/** The most bytes of anything that is copied, or turned into JSON, on its way. */
export const LARGEST_COPY = 0x1000000;

/** Where floats and their bits change into each other. */
export const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** What one element of a list leaves for the next. */
export class Carried {
  cells: (bigint | undefined)[] = [];
  /** How many bits of a byte the elements of a packed list have taken. */
  bit = 0;
  hasElement = false;
  /** One packed struct may start where the last ended, inside a byte. */
  isPacked = false;
  /** The next list goes on from these cells, and leaves its own behind. */
  continues = false;
}

/** What reading and writing have in common. */
export abstract class Cursor {
  declare offset: number;
  /** How many levels of a type that contains itself are open. */
  declare depth: number;
  /** Most messages never need one. */
  declare left: Carried | undefined;

  // Fields with initializers would make a reader several times as slow to create.
  constructor() {
    this.offset = 0;
    this.depth = 0;
    this.left = undefined;
  }

  get state(): Carried {
    this.left ??= new Carried();
    return this.left;
  }

  carried(cell: number): bigint | undefined {
    return this.left?.cells[cell];
  }

  carry(cell: number, value: bigint): void {
    this.state.cells[cell] = value;
  }

  pack(): void {
    this.state.isPacked = true;
  }

  continueList(): void {
    this.state.continues = true;
  }

  nest(): void {
    if (this.depth === 32) throw tooDeep(32, this.offset);
    this.depth++;
  }

  unnest(): void {
    this.depth--;
  }

  /** Returns what to hand to `endList`. */
  beginList(): Carried | undefined {
    const outer = this.left;
    this.left = undefined;
    if (outer?.continues) this.state.cells = outer.cells;
    return outer;
  }

  endList(outer: Carried | undefined): void {
    if (outer) outer.continues = false;
    this.left = outer;
  }

  /** Whether the element at hand needs a separator before it. */
  followsElement(): boolean {
    const follows = this.state.hasElement;
    this.state.hasElement = true;
    return follows;
  }
}

/** How many bytes lie before a terminator; negative if there is none. The byte after an escape starts none. */
export function distance(
  bytes: Uint8Array,
  start: number,
  end: number,
  terminator: Uint8Array,
  hider?: number,
): number {
  for (let index = start; index < end; index += bytes[index] === hider ? 2 : 1) {
    if (holds(bytes, terminator, index, end)) return index - start;
  }
  return -1;
}

export function joinBytes(bytes: Uint8Array, start: number, count: number, isLittle: boolean): bigint {
  scratch.setFloat64(0, 0);
  for (let index = 0; index < count; index++)
    scratch.setUint8(isLittle ? 7 - index : 8 - count + index, bytes[start + index]!);
  return scratch.getBigUint64(0);
}
