import { attempt, Fault, underKey } from "./errors.js";
import { isSameTree, phrase, type Tree } from "./json-value.js";
import { missingKey, readsAsAnotherCase, unknownValue, wrongLength } from "./refusals.js";
import { Scanner } from "./scanner.js";
import { lowerAscii, toUtf8 } from "./text.js";
import { listed, quote } from "./wording.js";
import type { Writer } from "./writer.js";

/** A value that must always be the same. */
export class Constant {
  private readonly value: Tree;

  constructor(json: string) {
    this.value = new Scanner(toUtf8(json)).tree();
  }

  expect(input: Scanner): true {
    const start = input.startOfValue();
    const found = input.tree();
    if (isSameTree(this.value, found)) return true;
    throw new Fault("wrong-constant", start, phrase(this.value), phrase(found));
  }
}

/** The strings or integers that name each case. If it is open, any other is the case after the last. */
export class Names {
  readonly spellings: string[][];
  private readonly form;
  private readonly indices: Map<string, number>;

  constructor(spellings: string[][], areNumbers: boolean, isOpen: boolean, ignoresCase: boolean) {
    this.spellings = spellings;
    this.form = { areNumbers, isOpen, ignoresCase };
    this.indices = new Map(
      spellings.flatMap((own, index) => own.map((name): [string, number] => [this.folded(name), index])).reverse(),
    );
  }

  private folded(name: string): string {
    return this.form.ignoresCase ? lowerAscii(name) : name;
  }

  index(name: string, offset: number): number {
    const index = this.indices.get(this.folded(name));
    if (index !== undefined || this.form.isOpen) return index ?? this.spellings.length;
    const shown = this.form.areNumbers ? String : quote;
    throw unknownValue(shown(name), listed(this.spellings.map((own) => shown(own[0]!))), offset);
  }

  read(input: Scanner): number {
    const start = input.startOfValue();
    return this.index(
      this.form.areNumbers ? `${input.long("-9223372036854775808...9223372036854775807")}` : input.string(),
      start,
    );
  }

  expectUnknown(name: string): void {
    if (this.indices.has(this.folded(name))) throw readsAsAnotherCase();
  }
}

/** Tells which case of a union the value ahead is. */
abstract class Selector {
  protected abstract find(input: Scanner, start: number): number;

  select(input: Scanner): number {
    return input.lookingAhead(() => this.find(input, input.startOfValue()));
  }

  verify(index: number, output: Writer, start: number): void {
    if (attempt(() => this.select(new Scanner(output.slice(start, output.offset)))) !== index)
      throw readsAsAnotherCase();
  }
}

/** Goes through the keys of an object until `isEnough` says so, and tells whether it did. */
function seek(input: Scanner, isEnough: (key: string) => boolean): boolean {
  input.open("{");
  for (let isFirst = true; input.hasMore("}", isFirst); isFirst = false) {
    const key = input.key();
    if (isEnough(key)) return true;
    underKey(key, () => input.skip());
  }
  return false;
}

/** Cases are named by the value under one key, which may have other spellings. */
export class TagSelector extends Selector {
  private readonly keys: string[];
  private readonly names: Names;

  constructor(keys: string[], names: Names) {
    super();
    this.keys = keys;
    this.names = names;
  }

  protected find(input: Scanner, start: number): number {
    if (!seek(input, (key) => this.keys.includes(key))) throw missingKey(this.keys[0]!, start);
    return underKey(this.keys[0]!, () => this.names.read(input));
  }
}

/** Cases are named by the only key of an object. */
export class KeySelector extends Selector {
  private readonly names: Names;

  constructor(names: Names) {
    super();
    this.names = names;
  }

  protected find(input: Scanner, start: number): number {
    const index = input.lookingAhead(() => {
      input.open("{");
      if (input.hasMore("}", true)) return this.names.index(input.key(), input.stringStart);
      throw input.source === "protobuf"
        ? new Fault("missing-field", start, "one of its cases", "none")
        : wrongLength(0, "key", 1, 1, start);
    });
    // An unknown case is read as any value, which would let a second key pass.
    if (index === this.names.spellings.length) input.onlyMember(undefined, () => input.skip());
    return index;
  }
}

/** Some types of JSON, the keys that an object needs, and by their places any constants that an array does. */
export class Shape {
  readonly kinds: string[];
  readonly keys: string[];
  readonly constants: (Constant | undefined)[];

  constructor(kinds: string[], keys: string[], constants: string[]) {
    this.kinds = kinds;
    this.keys = keys;
    this.constants = constants.map((json) => (json ? new Constant(json) : undefined));
  }

  hasConstants(input: Scanner): boolean {
    return input.lookingAhead(() => {
      if (this.constants.length) input.open("[");
      return this.constants.every((constant, place) => {
        if (!input.hasMore("]", place === 0)) return false;
        if (!constant) input.skip();
        return !constant || attempt(() => constant.expect(input));
      });
    });
  }
}

const KINDS = {
  null: "null",
  bool: "a boolean",
  number: "a number",
  string: "a string",
  array: "an array",
  object: "an object",
};

/** The first shape that fits is the case. */
export class ShapeSelector extends Selector {
  private readonly shapes: Shape[];
  private readonly keys: Set<string>;

  constructor(shapes: Shape[]) {
    super();
    this.shapes = shapes;
    this.keys = new Set(shapes.flatMap((shape) => shape.keys));
  }

  protected find(input: Scanner, start: number): number {
    const shapes = this.shapes;
    const kind = input.peekKind();
    const present = new Set<string>();
    const hasAll = (keys: string[]) => keys.every((key) => present.has(key));
    // Once the first shape of this kind has its keys, no later key can change the case.
    const enough = shapes.find((shape) => shape.kinds.includes(kind))?.keys ?? [];
    if (kind === "object" && enough.length && !input.isAtItem()) {
      input.lookingAhead(() => seek(input, (key) => this.keys.has(key) && present.add(key) && hasAll(enough)));
    }
    const index = shapes.findIndex(
      (shape) =>
        shape.kinds.includes(kind) &&
        (kind !== "object" || hasAll(shape.keys)) &&
        (kind !== "array" || shape.hasConstants(input)),
    );
    if (index >= 0) return index;
    if (kind === "array" && shapes.some((shape) => shape.constants.length)) {
      throw unknownValue("another", "an array with the constants of a case", start);
    }
    const choices = shapes.filter((shape) => shape.keys.length).map((shape) => listed(shape.keys.map(quote), "and"));
    if (kind === "object" && choices.length)
      throw unknownValue("one without", `an object with ${listed(choices)}`, start);
    const kinds = Object.entries(KINDS).filter(([own]) => shapes.some((shape) => shape.kinds.includes(own)));
    throw input.wrongType(listed(kinds.map((entry) => entry[1])));
  }
}
