/** A decimal number as 0.`digits` times ten to the `point`, with no zero at either end of the digits. */
interface Decimal {
  sign: string;
  digits: string;
  point: number;
}

export function decimal(literal: string): Decimal {
  const [significand = "", power = "0"] = literal.split(/e/i);
  const [whole = "", fraction = ""] = significand.replace("-", "").split(".");
  const digits = (whole + fraction).replace(/^0+/, "");
  if (!digits) return { sign: "", digits, point: 0 };
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const point = digits.length - fraction.length + Math.max(-1e15, Math.min(Number(power), 1e15));
  return { sign: literal[0] === "-" ? "-" : "", digits: digits.slice(0, end), point };
}

export function isSameNumber(left: string, right: string): boolean {
  return left === right || JSON.stringify(decimal(left)) === JSON.stringify(decimal(right));
}

/** Nothing if it has a fraction, or more than 20 digits. */
export function wholeOf(literal: string): bigint | undefined {
  const { sign, digits, point } = decimal(literal);
  return point >= digits.length && point <= 20 ? BigInt(`${sign}0${digits.padEnd(point, "0")}`) : undefined;
}

/** The nearest float of 32 bits. The nearest double may lie right between two, and then the digits decide. */
export function parseSingle(literal: string): number {
  const double = Number(literal);
  const near = Math.fround(double);
  const other = 2 * double - Math.max(-(2 ** 128), Math.min(near, 2 ** 128));
  if (near === double || Math.fround(other) !== other) return near;
  const { digits } = decimal(literal);
  const tie = decimal(`${BigInt(Math.abs(double) * 2 ** 150) * BigInt("5") ** BigInt(150)}`).digits;
  return digits !== tie && digits > tie === Math.abs(other) > Math.abs(near) ? other : near;
}

/** The fewest digits that read back as the same float of so many bits. */
export function shortest(value: number, bits: number): string {
  if (!Number.isFinite(value) || value === 0) return Object.is(value, -0) ? "-0" : String(value);
  let count = 1;
  while (bits === 32 && count < 9 && parseSingle(value.toPrecision(count)) !== value) count++;
  const { sign, digits, point } = decimal(bits === 32 ? value.toPrecision(count) : String(value));
  const isTiny = point < -3 && (bits === 32 || digits.length - point > 6);
  if (isTiny || Math.abs(value) > 2 ** (bits === 32 ? 24 : 53)) {
    return `${sign}${digits[0]}${digits.length > 1 ? "." : ""}${digits.slice(1)}e${point - 1}`;
  }
  if (point <= 0) return `${sign}0.${"0".repeat(-point)}${digits}`;
  return (
    sign + (point >= digits.length ? digits.padEnd(point, "0") : `${digits.slice(0, point)}.${digits.slice(point)}`)
  );
}

export function isInteger(literal: string): boolean {
  return !/[.e]/i.test(literal);
}

/** A finite float that no reader takes for an integer. */
export function floatDigits(value: number): string {
  // The shortest digits of a large whole number would be read as another integer.
  const digits = Math.abs(value) > 2 ** 53 && Math.abs(value) < 2 ** 64 ? `${BigInt(value)}` : shortest(value, 64);
  return isInteger(digits) ? `${digits}.0` : digits;
}

export function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  const finite = exponent === 0 ? fraction / 0x1000000 : ((1024 + fraction) * (1 << exponent)) / 0x2000000;
  return (bits & 0x8000 ? -1 : 1) * (exponent < 31 ? finite : fraction ? Number.NaN : Number.POSITIVE_INFINITY);
}

/** The nearest, with ties to even; nothing for a finite value that is too large. */
export function toHalf(value: number): number | undefined {
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 0x7e00 : sign | 0x7c00;
  if (Math.abs(value) >= 65520) return undefined;
  let [steps, exponent] = [Math.abs(value) * 0x1000000, 0];
  for (; steps >= 2048; exponent++) steps /= 2;
  // A carry out of the fraction raises the exponent.
  return sign | ((exponent << 10) + (steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps)));
}
