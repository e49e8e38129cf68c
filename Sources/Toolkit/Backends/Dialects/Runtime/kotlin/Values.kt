package wirejig

/** The value of a field that may be absent, which is `null`, and may also hold null, which is `Present(null)`. */
public class Present<out T>(public val value: T) {
    override fun equals(other: Any?): Boolean = other is Present<*> && same(value, other.value)

    override fun hashCode(): Int = hashOf(value)

    override fun toString(): String = "Present(${describe(value)})"
}

/** Bytes with their media type, sent as `data:image/jpeg;base64,...`. */
public data class DataUri(public val mediaType: String, public val data: ByteArray) {
    override fun equals(other: Any?): Boolean = other is DataUri && mediaType == other.mediaType && same(data, other.data)

    override fun hashCode(): Int = hashOf(listOf(mediaType, data))

    override fun toString(): String = "DataUri(mediaType=$mediaType, data=${describe(data)})"
}

/** An IEEE 11073 number, as Bluetooth health devices send it. It keeps its precision, so 80 and 80.0 differ. */
public sealed interface MedicalFloat {
    /** The nearest. It is NaN for the special values other than the infinities. */
    public fun toDouble(): Double

    /** The mantissa times ten to the exponent. */
    public data class Number(public val mantissa: Int, public val exponent: Int) : MedicalFloat {
        override fun toDouble(): Double = "${mantissa}e$exponent".toDouble()

        override fun toString(): String {
            if (exponent !in -8..-1) return if (exponent == 0) "$mantissa" else "${mantissa}e$exponent"
            val digits = "$mantissa".removePrefix("-").padStart(1 - exponent, '0')
            return (if (mantissa < 0) "-" else "") + digits.dropLast(-exponent) + "." + digits.takeLast(-exponent)
        }
    }

    /** In the order of their bits, which surround the point where the mantissa's sign flips. */
    public enum class Special(private val text: String) : MedicalFloat {
        INFINITY("Infinity"),
        NOT_A_NUMBER("NaN"),
        NOT_AT_THIS_RESOLUTION("NRes"),
        RESERVED("reserved"),
        NEGATIVE_INFINITY("-Infinity"),
        ;

        override fun toDouble(): Double = text.toDoubleOrNull() ?: Double.NaN

        override fun toString(): String = text
    }
}

private fun medicalFloat(word: Int, bits: Int): MedicalFloat {
    val width = bits * 3 / 4
    return MedicalFloat.Special.entries.getOrNull(word - (1 shl width - 1) + 2)
        ?: MedicalFloat.Number(signExtend(word, width), signExtend(word shr width, bits - width))
}

internal fun readMedicalFloat(input: Reader, bits: Int, isLittle: Boolean) = medicalFloat(input.word(bits / 8, isLittle).toInt(), bits)

internal fun writeMedicalFloat(output: Writer, value: MedicalFloat, bits: Int, isLittle: Boolean) {
    val width = bits * 3 / 4
    val word =
        when (value) {
            is MedicalFloat.Special -> (1 shl width - 1) - 2 + value.ordinal
            is MedicalFloat.Number -> (value.exponent shl width or (value.mantissa and (1 shl width) - 1)) and (-1 ushr 32 - bits)
        }
    if (medicalFloat(word, bits) != value) throw outOfRange(value, "a number that fits a $bits-bit medical float")
    output.small(word, bits / 8, isLittle)
}

private const val UUID_FORM = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
private const val ADDRESS_FORM = "xx:xx:xx:xx:xx:xx"

private fun readInForm(input: Reader, form: String, isLittle: Boolean): String {
    val bytes = input.take(form.count { it == 'x' } / 2)
    val digits = toHex(if (isLittle) bytes.reversedArray() else bytes).iterator()
    return form.map { if (it == 'x') digits.next() else it }.joinToString("")
}

private fun checkForm(text: String, form: String, expected: String, offset: Int): String {
    val fits = text.length == form.length && text.indices.all { if (form[it] == 'x') hexDigit(text[it].code) >= 0 else text[it] == form[it] }
    return if (fits) text.lowercase() else throw Fault("invalid-format", offset, expected, quote(text))
}

private fun writeDigits(output: Writer, text: String, isLittle: Boolean) =
    output.append(fromHex(text.filter { it.isLetterOrDigit() }).apply { if (isLittle) reverse() })

internal fun checkUuid(text: String, offset: Int = 0) = checkForm(text, UUID_FORM, "a UUID of 8-4-4-4-12 hex digits", offset)

internal fun readUuid(input: Reader, isLittle: Boolean) = readInForm(input, UUID_FORM, isLittle)

internal fun writeUuid(output: Writer, text: String, isLittle: Boolean) = writeDigits(output, checkUuid(text), isLittle)

internal fun readAddress(input: Reader, isLittle: Boolean) = readInForm(input, ADDRESS_FORM, isLittle)

internal fun writeAddress(output: Writer, text: String, isLittle: Boolean) =
    writeDigits(output, checkForm(text, ADDRESS_FORM, "an address such as 00:11:22:aa:bb:cc", 0), isLittle)

// An array is compared, hashed and shown by what it holds, also inside lists and maps.

internal fun same(left: Any?, right: Any?): Boolean = when (left) {
    is ByteArray -> right is ByteArray && left.contentEquals(right)
    is List<*> -> right is List<*> && left.size == right.size && left.zip(right, ::same).all { it }
    is Map<*, *> -> right is Map<*, *> && left.keys == right.keys && left.all { same(it.value, right[it.key]) }
    else -> left == right
}

internal fun hashOf(value: Any?): Int = when (value) {
    is ByteArray -> value.contentHashCode()
    is List<*> -> value.fold(1) { hash, element -> 31 * hash + hashOf(element) }
    is Map<*, *> -> value.entries.sumOf { it.key.hashCode() xor hashOf(it.value) }
    else -> value.hashCode()
}

internal fun describe(value: Any?): String = when (value) {
    is ByteArray -> "[${toHex(value, " ")}]"
    is List<*> -> value.map(::describe).toString()
    is Map<*, *> -> value.mapValues { describe(it.value) }.toString()
    else -> value.toString()
}

/** That a secret is absent is no secret. */
internal fun masked(value: Any?): String? = value?.let { MASK }

internal fun describeFields(name: String, vararg fields: Pair<String, Any?>) = fields.joinToString(", ", "$name(", ")") { "${it.first}=${describe(it.second)}" }
