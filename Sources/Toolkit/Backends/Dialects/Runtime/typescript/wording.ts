/** What stands for a secret, however long that is. */
export const MASK = "\u2022\u2022\u2022\u2022\u2022\u2022";

export function counted(count: number, noun: string): string {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

/** `0x0a`, padded to whole bytes. */
export function hexNumber(integer: number | bigint): string {
  const digits = integer.toString(16).replace("-", "");
  return `${integer < 0 ? "-" : ""}0x${"0".repeat(digits.length % 2)}${digits}`;
}

/** `a, b or c`. */
export function listed(items: string[], conjunction = "or"): string {
  if (items.length < 2) return items[0] ?? "nothing";
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items[items.length - 1]}`;
}

/** Text from outside in quotes, cut to a readable length and safe to print. */
export function quote(text: string): string {
  const characters = [...text.slice(0, 122)];
  const quoted = characters
    .slice(0, 60)
    .join("")
    .replace(/["\\\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu, (sign) => {
      const letter = '"\\tnr'['"\\\t\n\r'.indexOf(sign)];
      return `\\${letter ?? `u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`}`;
    });
  return `"${quoted}${characters.length > 60 ? "\u2026" : ""}"`;
}

export function abridged(digits: string): string {
  return digits.length > 40 ? `${digits.slice(0, 40)}\u2026` : digits;
}
