import { floatDigits, isInteger, isSameNumber, shortest } from "./floats.js";
import { abridged, quote } from "./wording.js";

/** Any JSON, as `JSON.parse` gives it, but for the numbers that would lose something. */
export type JsonValue = null | boolean | number | string | JsonNumber | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue;
}

/** A number that a `number` cannot hold exactly, or a whole float of CBOR, as it was spelled. */
export class JsonNumber {
  readonly literal: string;

  constructor(literal: string | bigint) {
    this.literal = `${literal}`;
    if (!/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(this.literal)) throw new RangeError("no number of JSON");
  }

  /** The nearest. */
  valueOf(): number {
    return Number(this.literal);
  }

  toJSON(): number {
    return this.valueOf();
  }

  toString(): string {
    return this.literal;
  }
}

/** JSON with the spelling of each number and the order of all members. */
export type Tree = null | boolean | string | JsonNumber | Tree[] | Entries;

export class Entries {
  readonly members: [string, Tree][] = [];

  get(key: string): Tree | undefined {
    return this.members.find((member) => member[0] === key)?.[1];
  }
}

/** For an object that came with a key more than once, the members that later ones hide. */
const hidden = /* @__PURE__ */ new WeakMap<JsonObject, [string, JsonValue][]>();

/** In CBOR, a whole float must not come back as an integer. */
export function plain(tree: Tree, hasItems: boolean): JsonValue {
  if (tree instanceof Entries) return plainObject(tree, hasItems);
  if (Array.isArray(tree)) return tree.map((element) => plain(element, hasItems));
  if (!(tree instanceof JsonNumber)) return tree;
  const value = tree.valueOf();
  if (!Number.isFinite(value)) return tree;
  const digits = shortest(value, 64);
  const keepsKind = isInteger(tree.literal) ? isInteger(digits) : !hasItems || digits === floatDigits(value);
  return keepsKind && isSameNumber(digits, tree.literal) ? value : tree;
}

export function plainObject(tree: Entries, hasItems: boolean): JsonObject {
  const members = tree.members.map(([key, value]): [string, JsonValue] => [key, plain(value, hasItems)]);
  const object = Object.fromEntries(members);
  if (Object.keys(object).length === members.length) return object;
  const last = new Map(members.map((member) => [member[0], member]));
  hidden.set(
    object,
    members.filter((member) => last.get(member[0]) !== member),
  );
  return object;
}

/** Those that were hidden come first. One whose value is `undefined` is left out. */
export function membersOf(object: JsonObject): [string, JsonValue][] {
  const members = Object.entries(object).filter((member) => member[1] !== undefined);
  const keys = new Set(members.map((member) => member[0]));
  return (hidden.get(object) ?? []).filter((member) => keys.has(member[0])).concat(members);
}

export function isSameTree(left: Tree, right: Tree | undefined): boolean {
  if (left instanceof JsonNumber) return right instanceof JsonNumber && isSameNumber(left.literal, right.literal);
  if (left instanceof Entries) return right instanceof Entries && isSameTree(sorted(left), sorted(right));
  if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
  return left.length === right.length && left.every((element, index) => isSameTree(element, right[index]));
}

function sorted(object: Entries): Tree {
  return [...object.members].sort((left, right) => Number(left[0] > right[0]) - Number(left[0] < right[0]));
}

export function phrase(tree: Tree): string {
  if (tree instanceof JsonNumber) return `the number ${abridged(tree.literal)}`;
  if (typeof tree === "string") return `the string ${quote(tree)}`;
  return tree instanceof Entries ? "an object" : Array.isArray(tree) ? "an array" : `${tree}`;
}
