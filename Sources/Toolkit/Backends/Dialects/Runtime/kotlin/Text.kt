package wirejig

internal fun ByteArray.at(index: Int): Int = this[index].toInt() and 0xff

internal fun ByteArray.holds(part: ByteArray, start: Int, end: Int = size): Boolean =
    part.size <= end - start && part.indices.all { this[start + it] == part[it] }

/** Negative for anything else. */
internal fun hexDigit(code: Int): Int = when (code) {
    in 0x30..0x39 -> code - 0x30
    in 0x41..0x46, in 0x61..0x66 -> (code or 0x20) - 0x57
    else -> -1
}

internal fun isHex(text: String) = text.length % 2 == 0 && text.all { hexDigit(it.code) >= 0 }

internal fun fromHex(text: String) = ByteArray(text.length / 2) { (hexDigit(text[2 * it].code) * 16 + hexDigit(text[2 * it + 1].code)).toByte() }

internal fun toHex(bytes: ByteArray, separator: String = "") = bytes.joinToString(separator) { (it.toInt() and 0xff).toString(16).padStart(2, '0') }

/** Letters beyond ASCII stay as they are. */
internal fun lowerAscii(text: String) = CharArray(text.length) { if (text[it] in 'A'..'Z') text[it] + 0x20 else text[it] }.concatToString()

internal fun utf8Length(text: String): Int {
    var length = text.length
    for (unit in text) if (unit.code >= 0x80) length += if (unit.code < 0x800 || unit.isSurrogate()) 1 else 2
    return length
}

internal fun toUtf8(text: String): ByteArray = try {
    text.encodeToByteArray(throwOnInvalidSequence = true)
} catch (error: CharacterCodingException) {
    throw Fault("invalid-utf8", 0, "whole characters", "half a surrogate pair")
}

/**
 * The length of the sequence of UTF-8 whose first byte, 0x80 or above, is at [start]; 0 if it is malformed.
 * One that is right as far as [end] gets its full length.
 */
internal fun sequenceLength(bytes: ByteArray, start: Int, end: Int): Int {
    val lead = bytes.at(start)
    val length = if (lead !in 0xc2..0xf4) {
        0
    } else if (lead < 0xe0) {
        2
    } else if (lead < 0xf0) {
        3
    } else {
        4
    }
    var least = if (lead == 0xe0) {
        0xa0
    } else if (lead == 0xf0) {
        0x90
    } else {
        0x80
    }
    var most = if (lead == 0xed) {
        0x9f
    } else if (lead == 0xf4) {
        0x8f
    } else {
        0xbf
    }
    for (index in start + 1 until minOf(end, start + length)) {
        if (bytes.at(index) !in least..most) return 0
        least = 0x80
        most = 0xbf
    }
    return length
}

internal fun invalidUtf8(byte: Int, offset: Int) = Fault("invalid-utf8", offset, "UTF-8 text", "a malformed sequence that starts with ${hexNumber(byte)}")

/** A fault is placed at [offset], or without one at its byte. */
internal fun fromUtf8(bytes: ByteArray, start: Int = 0, end: Int = bytes.size, offset: Int? = null): String {
    var index = start
    while (index < end) {
        val length = if (bytes[index] >= 0) 1 else sequenceLength(bytes, index, end)
        if (length == 0 || length > end - index) throw invalidUtf8(bytes.at(index), offset ?: index)
        index += length
    }
    return bytes.decodeToString(start, end)
}

/** A regular expression as a table, so that matching takes one step for each character. */
internal class Pattern(private val expected: String, columns: List<String>, rows: List<String>) {
    private val columns = fromHex(columns.joinToString(""))
    private val rows = rows.flatMap { it.chunked(4) }.map { it.toInt(16) }.toIntArray()
    private val width = this.columns.indices.maxOf { this.columns.at(it) } + 2

    fun matches(text: String): Boolean {
        var state = 0
        for (unit in text) {
            if (!unit.isLowSurrogate()) state = rows[state * width + 1 + columns.at(minOf(unit.code, 128))]
        }
        return rows[state * width] == 1
    }

    fun verify(text: String, offset: Int) {
        if (!matches(text)) throw Fault("invalid-format", offset, expected, quote(text))
    }
}
