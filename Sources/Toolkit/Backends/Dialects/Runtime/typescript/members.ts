import { Fault, underKey, withinKey } from "./errors.js";
import { Entries, type JsonObject, plainObject } from "./json-value.js";
import { duplicateKey, outOfRange } from "./refusals.js";
import type { Tokens } from "./tokens.js";
import { counted, quote } from "./wording.js";

/** The keys of a struct, each with its other spellings. A field that the version lacks has none. */
export class Keys {
  readonly spellings: string[][];
  /** Whether any other key is `ignored`, `kept` or `refused`. */
  readonly undeclared: string;
  readonly indices: Map<string, number>;

  constructor(spellings: string[][], forbidden: string[], undeclared: string) {
    this.spellings = spellings;
    this.undeclared = undeclared;
    const all = [...spellings, ...forbidden.map((key) => [key])];
    this.indices = new Map(all.flatMap((own, index) => own.map((key): [string, number] => [key, index])));
  }
}

/** Keys that Unicode holds equivalent count as repeats, since some languages' maps would merge them. */
export class KeySet {
  private readonly keys = new Set<string>();

  add(key: string, offset: number): void {
    const { size } = this.keys;
    if (this.keys.add(key.normalize()).size === size) throw duplicateKey(key, offset);
  }
}

/** Goes through the members or elements of one struct, and deals with those that no field takes. */
export class Members {
  /** The field whose value comes next. */
  index = -1;
  private readonly input: Tokens;
  private readonly keys: Keys;
  private readonly isArray: boolean;
  private count = 0;
  private readonly seen: boolean[] = [];
  private others: KeySet | undefined;
  private unknown: Entries | undefined;

  constructor(input: Tokens, keys: Keys, isArray: boolean) {
    this.input = input;
    this.keys = keys;
    this.isArray = isArray;
    input.open(isArray ? "[" : "{");
  }

  kept(): JsonObject {
    return this.unknown ? plainObject(this.unknown, this.input.source !== "json") : {};
  }

  next(): boolean {
    while (this.input.hasMore(this.isArray ? "]" : "}", this.count++ === 0)) {
      if (this.isArray ? this.takeElement() : this.takeMember()) return true;
    }
    return false;
  }

  private takeElement(): boolean {
    const { input, keys } = this;
    this.index = this.count - 1;
    if (keys.spellings[this.index]?.length) return true;
    if (keys.undeclared === "refused")
      throw outOfRange("more", `at most ${counted(this.index, "element")}`, input.startOfValue());
    input.skip();
    return false;
  }

  private takeMember(): boolean {
    const key = this.input.key();
    this.index = this.keys.indices.get(key) ?? -1;
    if (this.index >= this.keys.spellings.length) throw this.unwanted(key, "forbidden-key", "is not allowed here");
    if (this.index < 0) return this.passOver(key);
    if (this.seen[this.index]) throw duplicateKey(key, this.input.stringStart);
    this.seen[this.index] = true;
    return true;
  }

  private passOver(key: string): false {
    const { undeclared } = this.keys;
    if (undeclared === "refused") throw this.unwanted(key, "undeclared-key", "is not declared");
    this.others ??= new KeySet();
    this.others.add(key, this.input.stringStart);
    const value = underKey(key, () => this.input.tree(undeclared === "kept"));
    if (undeclared !== "kept") return false;
    this.unknown ??= new Entries();
    this.unknown.members.push([key, value]);
    return false;
  }

  private unwanted(key: string, code: string, verdict: string): Fault {
    const reason = `the key ${quote(key)} ${verdict}`;
    return withinKey(new Fault(code, this.input.stringStart, "a declared key", quote(key), reason), key);
  }
}
