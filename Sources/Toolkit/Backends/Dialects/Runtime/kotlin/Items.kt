package wirejig

import kotlin.math.abs

// In the JSON that stands for CBOR or protobuf, an integer key is "#7", and what JSON lacks is an object with one of
// these keys. A text key that starts with one of the two signs has it twice.
internal const val BYTES_KEY = "\$bytes"
internal const val FLOAT_KEY = "\$float"
internal const val SIMPLE_KEY = "\$simple"
internal const val MISFIT_KEY = "\$misfit"
internal const val TAG_KEY = "\$tag"
internal const val CONTENT_KEY = "value"

private const val MOST_ITEMS = 1_000_000

internal fun isInteger(literal: String) = literal.none { it in ".eE" }

/** A finite float that no reader takes for an integer. */
internal fun floatDigits(value: Double): String {
    // The shortest digits of a large whole number would be read as another integer.
    if (abs(value) > 9007199254740992.0 && abs(value) < 18446744073709551616.0) {
        return "${if (value < 0) "-" else ""}${abs(value).toULong()}.0"
    }
    return shortest(value, 64).let { if (isInteger(it)) "$it.0" else it }
}

internal fun Transcript.countItem(offset: Int) = count(MOST_ITEMS, "items", offset)

internal fun Transcript.item(key: String, content: String) = json.text("$ITEM_MARK{\"$key\":$content}")

internal fun Transcript.byteString(bytes: ByteArray) = item(BYTES_KEY, "\"${toHex(bytes)}\"")

internal fun Transcript.float(value: Double) = if (value.isFinite()) json.text(floatDigits(value)) else item(FLOAT_KEY, "\"$value\"")

/** What stands under a key, if this is an object with no other. */
internal fun JsonValue.content(key: String) = (this as? JsonObject)?.takeIf { it.size == 1 }?.get(key)

internal fun JsonValue?.hexBytes() = (this as? JsonString)?.value?.takeIf(::isHex)?.let(::fromHex)

internal fun JsonValue.itemFloat(): Double? = if (this is JsonNumber) {
    toDouble().takeIf { it.isFinite() }
} else {
    (content(FLOAT_KEY) as? JsonString)?.value?.takeIf { it in listOf("NaN", "Infinity", "-Infinity") }?.toDouble()
}

/** CBOR or protobuf. What comes before a fault is still read, unless there is too much of it. */
internal abstract class ItemSyntax(source: String) : TranscribedSyntax(source) {
    override val cutShort = "length-mismatch"

    protected abstract fun readItems(bytes: ByteArray, output: Transcript)

    protected abstract fun writeItems(value: JsonValue, output: Writer)

    override fun transcribe(bytes: ByteArray, output: Transcript) {
        if (bytes.size > LARGEST_COPY) throw tooLarge(bytes.size, LARGEST_COPY)
        try {
            readItems(bytes, output)
        } catch (fault: Fault) {
            if (fault.code == "too-large") throw fault
            output.fault = fault
        }
    }

    override fun spell(json: ByteArray): ByteArray {
        val bytes = Writer().also { writeItems(tree(json), it) }.written()
        // Each item has a byte, so only a large message can be past what a reader takes.
        if (bytes.size > MOST_ITEMS) transcript(bytes).fault?.let { throw it }
        return bytes
    }
}
