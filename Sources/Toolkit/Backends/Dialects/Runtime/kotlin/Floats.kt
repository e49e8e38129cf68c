package wirejig

import kotlin.math.abs
import kotlin.math.pow
import kotlin.math.round

/** A decimal number as 0.[digits] times ten to the [point], with no zero at either end of the digits. */
internal data class Decimal(val isNegative: Boolean, val digits: String, val point: Long) {
    val isWhole get() = point >= digits.length

    /** The plain digits of a whole number with at most 20; otherwise no number. */
    val integer: String
        get() =
            when {
                digits.isEmpty() -> "0"
                !isWhole || point > 20 -> ""
                else -> (if (isNegative) "-" else "") + digits.padEnd(point.toInt(), '0')
            }
}

internal fun decimal(literal: String): Decimal {
    val significand = literal.takeWhile { it != 'e' && it != 'E' }
    val power = literal.drop(significand.length + 1)
    val size = power.trimStart('+', '-', '0').let { if (it.length > 15) 1e15.toLong() else "0$it".toLong() }
    val digits = significand.filter { it in '0'..'9' }.trimStart('0')
    if (digits.isEmpty()) return Decimal(false, "", 0)
    val places = significand.substringAfter('.', "").length
    val point = digits.length - places + if (power.startsWith("-")) -size else size
    return Decimal(literal.startsWith("-"), digits.trimEnd('0'), point)
}

/** The fewest digits that read back as the same float of so many bits. */
internal fun shortest(value: Double, bits: Int): String {
    if (!value.isFinite()) return value.toString()
    val sign = if (value.toRawBits() < 0) "-" else ""
    if (value == 0.0) return sign + "0"
    val size = abs(value)
    var number = decimal(if (bits == 32) size.toFloat().toString() else size.toString())
    // Before version 19, the JVM gives some numbers more digits than they need.
    while (number.digits.length > 1) {
        val lower = number.digits.dropLast(1).toLong()
        val power = number.point - number.digits.length + 1
        // A last 5 may itself have been rounded up.
        val middle = "$lower.5e$power".toDouble()
        val isLowerNearer = number.digits.last() < '5' || size < middle || number.digits.last() == '5' && size == middle && lower % 2 == 0L
        val nearFirst = if (isLowerNearer) listOf(lower, lower + 1) else listOf(lower + 1, lower)
        val shorter = nearFirst.map { "${it}e$power" }.find { size == if (bits == 32) it.toFloat().toDouble() else it.toDouble() }
        number = decimal(shorter ?: break)
    }
    val (digits, point) = number.digits to number.point.toInt()
    val isTiny = point < -3 && (bits == 32 || digits.length - point > 6)
    return sign +
        when {
            isTiny || size > 2.0.pow(if (bits == 32) 24 else 53) ->
                "${digits[0]}.${digits.drop(1)}".removeSuffix(".") + "e${point - 1}"

            point <= 0 -> "0." + "0".repeat(-point) + digits

            number.isWhole -> digits.padEnd(point, '0')

            else -> digits.take(point) + "." + digits.drop(point)
        }
}

internal fun fromHalf(bits: Int): Double {
    val (exponent, fraction) = (bits shr 10 and 0x1f) to (bits and 0x3ff)
    val size =
        when (exponent) {
            0 -> fraction / 16777216.0
            31 -> if (fraction == 0) Double.POSITIVE_INFINITY else Double.NaN
            else -> (1024.0 + fraction) * (1 shl exponent) / 33554432.0
        }
    return if (bits and 0x8000 == 0) size else -size
}

/** The nearest, with ties to even; null for a finite value that is too large. */
internal fun toHalf(value: Double): Int? {
    val sign = if (value.toRawBits() < 0) 0x8000 else 0
    if (!value.isFinite()) return if (value.isNaN()) 0x7e00 else sign or 0x7c00
    if (abs(value) >= 65520) return null
    val exponent = maxOf((abs(value).toRawBits() shr 52).toInt() - 1023, -14)
    // A carry out of the fraction raises the exponent.
    return sign or ((exponent + 14 shl 10) + round(abs(value) * 2.0.pow(10 - exponent)).toInt())
}
