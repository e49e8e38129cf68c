const FORM =
  /^(\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]))T((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.(\d{1,9}))?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i;

function isInRange(seconds: number): boolean {
  return Number.isInteger(seconds) && seconds >= -62167219200 && seconds < 253402300800;
}

/** A moment in the years 0 to 9999. Unlike a `Date` it keeps nanoseconds. */
export class Timestamp {
  /** Whole seconds since 1970. */
  readonly epochSeconds: number;
  readonly nanoseconds: number;

  constructor(epochSeconds: number, nanoseconds = 0) {
    if (!isInRange(epochSeconds) || !Number.isInteger(nanoseconds) || nanoseconds < 0 || nanoseconds >= 1e9) {
      throw new RangeError("no moment in the years 0 to 9999");
    }
    this.epochSeconds = epochSeconds;
    this.nanoseconds = nanoseconds;
  }

  static fromDate(date: Date): Timestamp {
    return new Timestamp(Math.floor(date.getTime() / 1000), date.getUTCMilliseconds() * 1e6);
  }

  /** Reads an RFC 3339 date and time with any offset; nothing for anything else. */
  static parse(text: string): Timestamp | undefined {
    const [, day, time, fraction = "", zone] = FORM.exec(text) ?? [];
    const seconds = Date.parse(`${day}T${time}${zone?.toUpperCase()}`) / 1000;
    // A day that its month lacks would count on into the next.
    if (!day || !isInRange(seconds) || !new Date(day).toISOString().startsWith(day)) return undefined;
    return new Timestamp(seconds, Number(fraction.padEnd(9, "0")));
  }

  toDate(): Date {
    return new Date(this.epochSeconds * 1000 + Math.floor(this.nanoseconds / 1e6));
  }

  /** By RFC 3339, in UTC. */
  toString(): string {
    const fraction = `${this.nanoseconds}`.padStart(9, "0").replace(/000$/, "").replace(/000$/, "");
    return `${this.toDate().toISOString().slice(0, 20)}${fraction}Z`;
  }

  toJSON(): string {
    return this.toString();
  }
}
