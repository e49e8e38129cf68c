package wirejig

import kotlin.math.abs
import kotlin.math.floor
import kotlin.math.sign

internal fun signExtend(bits: Int, width: Int): Int = bits shl 32 - width shr 32 - width

internal fun signExtendWord(bits: ULong, width: Int): Long = bits.toLong() shl 64 - width shr 64 - width

internal fun fitting(word: ULong): Long? = word.toLong().takeIf { it >= 0 }

/** Null on overflow, for a division by zero, or if an operand is. */
internal fun checked(left: Long?, symbol: String, right: Long?): Long? {
    if (left == null || right == null) return null
    val isUndivided = right == 0L || right == -1L && left == Long.MIN_VALUE
    return when (symbol) {
        "+" -> (left + right).takeIf { (it < left) == (right < 0) }
        "-" -> (left - right).takeIf { (it > left) == (right < 0) }
        "*" -> (left * right).takeIf { right == 0L || !isUndivided && it / right == left }
        "/" -> if (isUndivided) null else left / right
        "%" -> if (isUndivided) null else left % right
        else -> left and right
    }
}

/** No array is longer than an Int counts, so a greater length is as good as the greatest. */
private fun asLength(value: Long?): Int? = if (value == null || value < 0) null else minOf(value, 0x7fffffffL).toInt()

internal fun toLength(value: Long?, offset: Int): Int = asLength(value)
    ?: throw Fault("length-mismatch", offset, "a length", "none", "the fields before it give no possible length")

private fun noSuchLength(stated: Any, offset: Int) = Fault("length-mismatch", offset, "a possible length", "$stated", "no length can be stated as $stated")

internal fun possibleLength(length: Int, stated: Any, offset: Int): Int = if (length >= 0) length else throw noSuchLength(stated, offset)

/** How a field states a length: as (length * multiplier + addend) / divisor. */
internal class Measure(private val multiplier: Long, private val addend: Long, private val divisor: Long) {
    private fun exactQuotient(value: Long?, by: Long) = checked(value, "/", by)?.takeIf { it * by == value }

    fun length(stated: Long?, offset: Int): Int = asLength(exactQuotient(checked(checked(stated, "*", divisor), "-", addend), multiplier))
        ?: throw noSuchLength(stated ?: "so large a number", offset)

    fun stating(length: Int): Long = exactQuotient(checked(checked(length.toLong(), "*", multiplier), "+", addend), divisor)
        ?: throw Fault("length-mismatch", 0, "a length that the field can state", "$length")
}

/** How a raw integer stands for a value: as (raw * multiplier + addend) / divisor. */
internal class Scale(private val multiplier: Long, private val addend: Long, private val divisor: Long) {
    private fun value(raw: Long) = (raw.toDouble() * multiplier + addend) / divisor

    /** A tie goes away from zero. */
    private fun nearest(value: Double): Long? {
        val steps = (value * divisor - addend) / multiplier
        val whole = floor(abs(steps))
        return if (whole < 9007199254740992.0) (steps.sign * (whole + floor(2 * (abs(steps) - whole)))).toLong() else null
    }

    fun raw(value: Double, rounds: Boolean, allowed: String): Long {
        val raw = nearest(value) ?: throw outOfRange(value, allowed)
        if (!rounds && value(raw) != value) throw inexact(shortest(value, 64), shortest(value(raw), 64))
        return raw
    }

    fun onStep(value: Double, rounds: Boolean): Double = nearest(value)?.takeIf { rounds }?.let(::value) ?: value

    fun wholeRaw(value: Long, rounds: Boolean, allowed: String): Long {
        val raw = checked(checked(value, "-", addend), "/", multiplier) ?: throw outOfRange(value, allowed)
        val rest = (value - addend) % multiplier
        if (!rounds && rest != 0L) throw inexact("$value", "${value - rest}")
        return if (abs(rest) < abs(multiplier) - abs(rest)) raw else raw + rest.sign * multiplier.sign
    }

    fun onWholeStep(value: Long, rounds: Boolean): Long = if (rounds) attempt { wholeRaw(value, true, "") * multiplier + addend } ?: value else value
}

internal fun fromBcd(bits: ULong, offset: Int): Long = bits.toString(16).toLongOrNull() ?: throw Fault("invalid-format", offset, "BCD digits", hexNumber(bits))

internal fun toBcd(value: Long): Long = value.toString().toULong(16).toLong()

/** An integer in groups of seven bits. A signed one is zigzag-coded. */
internal class Varint(private val bits: Int, private val isLittle: Boolean, private val isMinimal: Boolean, private val isSigned: Boolean) {
    private fun size(pattern: Long) = maxOf(1, (70 - pattern.countLeadingZeroBits()) / 7)

    private fun fits(pattern: Long, width: Int) = 64 - pattern.countLeadingZeroBits() <= maxOf(width, 0)

    fun read(input: Reader): ULong {
        val start = input.offset
        var pattern = 0L
        var count = 0
        do {
            val next = input.u8()
            val group = (next and 0x7f).toLong()
            val hasRoom = if (isLittle) fits(group, bits - 7 * count) else count == 0 || fits(pattern, bits - 7)
            pattern = if (isLittle) pattern or (group shl 7 * count) else pattern shl 7 or group
            count++
            if (!hasRoom || !fits(pattern, bits) || next >= 0x80 && 7 * count >= bits) {
                throw outOfRange("a longer one", "a varint of $bits bits", start)
            }
        } while (next >= 0x80)
        if (isMinimal && count != size(pattern)) {
            throw Fault("invalid-format", start, "a varint in the fewest bytes", "a padded one")
        }
        return pattern.toULong()
    }

    fun readSigned(input: Reader): Long = fromZigzag(read(input).toLong())

    fun write(output: Writer, value: Long) {
        val pattern = if (isSigned) toZigzag(value) else value
        val count = size(pattern)
        for (index in 0 until count) {
            val group = (pattern ushr 7 * if (isLittle) index else count - 1 - index).toInt() and 0x7f
            output.byte(if (index == count - 1) group else group or 0x80)
        }
    }

    /** Writes it where one zero was left for it. Returns how many bytes that inserted. */
    fun patch(output: Writer, value: Long, at: Int): Int {
        val start = output.offset
        write(output, value)
        return output.move(start, at, 1)
    }
}

internal fun fromZigzag(pattern: Long): Long = (pattern ushr 1) xor -(pattern and 1)

internal fun toZigzag(value: Long): Long = (value shl 1) xor (value shr 63)
