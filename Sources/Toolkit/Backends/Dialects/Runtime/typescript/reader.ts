import { ByteReader } from "./byte-reader.js";
import { asFault, attempt, underIndex } from "./errors.js";

type Filler = number | undefined;

/** Adds each way in which a binary list can end. A filler may stand before and after any element. */
export class Reader extends ByteReader {
  private list<T>(filler: Filler, element: () => T, isOver: (count: number) => boolean): T[] {
    this.skipFiller(filler);
    const outer = this.beginList();
    const elements: T[] = [];
    while (!isOver(elements.length)) {
      elements.push(underIndex(elements.length, element));
      this.skipFiller(filler);
    }
    if (this.left?.bit) this.offset++;
    this.endList(outer);
    return elements;
  }

  listToEnd<T>(filler: Filler, element: () => T): T[] {
    return this.list(filler, element, () => this.offset === this.end);
  }

  listOfCount<T>(count: number, filler: Filler, element: () => T): T[] {
    return this.list(filler, element, (read) => read >= count);
  }

  listBefore<T>(mark: number, filler: Filler, element: () => T): T[] {
    return this.list(filler, element, () => (this.peek(this.offset) ?? mark) === mark);
  }

  listThrough<T>(mark: number, filler: Filler, element: () => T): T[] {
    const elements = this.listBefore(mark, filler, element);
    this.skip(1);
    return elements;
  }

  listOfBits<T>(width: number, filler: Filler, element: () => T): T[] {
    return this.list(filler, element, () => 8 * this.remaining() - this.state.bit < width);
  }

  /** Integers of one size that need no check. Without a count they run to the end. */
  numbers<T>(count: number | undefined, size: number, element: () => T): T[] {
    const elements: T[] = [];
    while (count === undefined ? this.offset < this.end : elements.length < count) {
      if (size > this.remaining()) this.refuseNumber(elements.length, size);
      elements.push(element());
    }
    return elements;
  }

  private refuseNumber(index: number, size: number): void {
    underIndex(index, () => this.skip(size));
  }

  /** Leaves out each element that is invalid. */
  lenientList<T>(stepOver: () => void, filler: Filler, element: () => T): T[] {
    const elements: T[] = [];
    const outer = this.limit();
    for (this.skipFiller(filler); this.offset < this.end; this.skipFiller(filler)) {
      const { offset, depth, left } = this;
      if (attempt(() => elements.push(element())) !== undefined) continue;
      this.restore(outer);
      Object.assign(this, { offset, depth, left });
      underIndex(elements.length, stepOver);
    }
    return elements;
  }

  /** Confines reading to the elements before one that the limit cuts short. */
  narrowToWholeElements(filler: Filler, stepOver: () => void): number {
    const start = this.offset;
    let cut = 0;
    try {
      for (cut = this.remaining(); cut > 0; cut = this.remaining()) {
        stepOver();
        this.skipFiller(filler);
      }
    } catch (error) {
      // Any other fault is for the list to report.
      if (!["truncated", "length-mismatch"].includes(asFault(error).code)) cut = 0;
    }
    this.offset = start;
    return this.narrowLeaving(cut);
  }
}

export function hasElement<T>(elements: T[], beforeLast: boolean, test: (element: T) => boolean): boolean {
  return (beforeLast ? elements.slice(0, -1) : elements).some(test);
}

/** Elements with no key may repeat. Cases may hold a key in integers of different types. */
export function isUnique<T>(elements: T[], key: (element: T) => unknown): boolean {
  const keys = elements
    .map(key)
    .filter((own) => own !== undefined)
    .map((own) => (typeof own === "object" ? Object.values(own ?? []).join() : String(own)));
  return new Set(keys).size === keys.length;
}
