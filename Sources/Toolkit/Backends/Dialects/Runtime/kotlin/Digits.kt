package wirejig

/** An integer written out in decimal or hex digits. With places, it counts steps of the last one. */
internal class Digits(
    private val radix: Int,
    private val isUpperCase: Boolean,
    private val isSignWritten: Boolean,
    private val wholeDigits: Int,
    private val leastPlaces: Int,
    private val places: Int,
    private val size: Int?,
    private val isSigned: Boolean,
) {
    fun read(input: Reader, bits: Int, allowed: String): ULong = readSigned(input, bits, allowed).toULong()

    fun readSigned(input: Reader, bits: Int, allowed: String): Long {
        val start = input.offset
        val outer = size?.let(input::narrow)

        fun take(sign: Char) = (input.peek(input.offset) == sign.code).also { if (it) input.offset++ }
        val isNegative = radix == 10 && !take('+') && take('-')
        val digits = StringBuilder()
        var missing = places
        var isPastPoint = false
        while (true) {
            if (!isPastPoint && missing > 0) isPastPoint = take('.')
            val digit = hexDigit(input.peek(input.offset) ?: 0)
            if (digit !in 0 until radix) break
            input.offset++
            if (!isPastPoint || missing > 0) {
                digits.append(digit.toString(radix))
                if (isPastPoint) missing--
            } else if (digit != 0) {
                throw Fault("inexact-value", start, "at most ${counted(places, "place")}", "more")
            }
        }
        if (digits.isEmpty() && !input.isMeasured) input.require(1)
        if (digits.isEmpty() || outer != null && input.remaining() > 0) {
            val found = input.slice(start, minOf(input.offset + 1, start + 32)).decodeToString()
            val expected = if (radix == 10) "a number" else "hex digits"
            throw Fault("invalid-format", start, expected, if (found.isEmpty()) "nothing" else quote(found))
        }
        outer?.let(input::widen)
        val magnitude = (digits.toString() + "0".repeat(missing)).toULongOrNull(radix)
        val highest = ULong.MAX_VALUE shr 64 - bits + if (isSigned) 1 else 0
        val most = if (!isNegative) {
            highest
        } else if (isSigned) {
            highest + 1uL
        } else {
            0uL
        }
        if (magnitude == null || magnitude > most) {
            throw outOfRange(input.slice(start, minOf(input.offset, start + 40)).decodeToString(), allowed, start)
        }
        return if (isNegative) -magnitude.toLong() else magnitude.toLong()
    }

    fun write(output: Writer, value: Long) {
        val isNegative = isSigned && value < 0
        var rest = (if (isNegative) -value else value).toULong()
        var shown = places
        while (shown > leastPlaces && rest % 10uL == 0uL) {
            rest /= 10uL
            shown--
        }
        val sign = if (isNegative) {
            "-"
        } else if (isSignWritten) {
            "+"
        } else {
            ""
        }
        val point = if (shown > 0) "." else ""
        val least = if (size == null) wholeDigits + shown else size - sign.length - point.length
        val digits = rest.toString(radix).trimStart('0').padStart(maxOf(least, 0), '0')
        val text = if (digits.length > shown) digits.dropLast(shown) + point + digits.takeLast(shown) else digits
        output.text(sign + if (isUpperCase) text.uppercase() else text)
    }
}
