package wirejig

/** What stands for a secret, however long that is. */
internal const val MASK = "\u2022\u2022\u2022\u2022\u2022\u2022"

internal fun counted(count: Int, noun: String) = if (count == 1) "1 $noun" else "$count ${noun}s"

/** `0x0a`, padded to whole bytes. */
internal fun hexNumber(integer: Any): String {
    val text = integer.toString()
    val digits = text.removePrefix("-").toULong().toString(16)
    return (if (text.startsWith("-")) "-0x" else "0x") + "0".repeat(digits.length % 2) + digits
}

/** In hex, and as text too if it is some. */
internal fun constantPhrase(bytes: ByteArray): String {
    val isText = bytes.size > 1 && bytes.all { it in 0x20..0x7e }
    return toHex(bytes, " ") + if (isText) " (\"${bytes.decodeToString()}\")" else ""
}

/** `a, b or c`. */
internal fun listed(items: List<String>, conjunction: String = "or") = if (items.size > 1) {
    "${items.dropLast(1).joinToString()} $conjunction ${items.last()}"
} else {
    items.firstOrNull() ?: "nothing"
}

/** Text from outside in quotes, cut to a readable length and safe to print. */
internal fun quote(text: String): String {
    val quoted = StringBuilder("\"")
    var count = 0
    for (unit in text) {
        if (!unit.isLowSurrogate() && count++ == 60) return "$quoted\u2026\""
        when (unit.code) {
            0x22, 0x5c -> quoted.append('\\').append(unit)

            0x09 -> quoted.append("\\t")

            0x0a -> quoted.append("\\n")

            0x0d -> quoted.append("\\r")

            in 0..0x1f, in 0x7f..0x9f, 0x061c, 0x200e, 0x200f, in 0x2028..0x202e, in 0x2066..0x2069, 0xfeff,
            0xfffe, 0xffff,
            -> quoted.append("\\u").append(unit.code.toString(16).padStart(4, '0'))

            else -> quoted.append(unit)
        }
    }
    return "$quoted\""
}

internal fun abridged(digits: String) = if (digits.length > 40) digits.take(40) + "\u2026" else digits
