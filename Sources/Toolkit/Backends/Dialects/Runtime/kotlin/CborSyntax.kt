package wirejig

private const val UNSIGNED = 0
private const val NEGATIVE = 1
private const val BYTES = 2
private const val TEXT = 3
private const val ARRAY = 4
private const val MAP = 5
private const val TAG = 6
private const val SIMPLE = 7
private const val LOWEST = "-18446744073709551616"

/** What every item starts with, by section 3 of RFC 8949. */
private class Head(input: Reader) {
    val start = input.offset
    private val first = input.u8()
    val major = first shr 5
    val form = first and 0x1f
    val isIndefinite = form == 31
    val argument =
        when {
            form < 24 -> form.toULong()
            form < 28 -> input.word(1 shl form - 24, false)
            isIndefinite && major in BYTES..MAP -> 0uL
            else -> throw Fault("invalid-format", start, "a CBOR item", hexNumber(first))
        }
    val length = minOf(argument, 0x7fffffffuL).toInt()
    val digits get() = if (major == UNSIGNED) {
        "$argument"
    } else if (argument == ULong.MAX_VALUE) {
        LOWEST
    } else {
        "-${argument + 1uL}"
    }
}

private class CborReading(private val input: Reader, private val output: Transcript) {
    private val json = output.json

    fun item(depth: Int) {
        output.countItem(input.offset)
        output.anchor(input.offset)
        val head = Head(input)
        when (head.major) {
            UNSIGNED, NEGATIVE -> json.text(head.digits)
            BYTES -> output.byteString(content(head))
            TEXT -> json.stringOf(content(head))
            SIMPLE -> simple(head)
            else -> if (depth < DEEPEST_JSON) container(head, depth + 1) else throw tooDeep(DEEPEST_JSON, head.start)
        }
    }

    private fun container(head: Head, depth: Int) {
        if (head.major == TAG) {
            json.text("$ITEM_MARK{\"$TAG_KEY\":${head.argument},\"$CONTENT_KEY\":")
            item(depth)
            return json.text("}")
        }
        json.text(if (head.major == MAP) "{" else "[")
        var count = 0
        while (if (head.isIndefinite) !skipStop() else count++ < head.length) {
            json.separate()
            if (head.major == MAP) key()
            item(depth)
        }
        json.text(if (head.major == MAP) "}" else "]")
    }

    private fun key() {
        output.anchor(input.offset)
        val head = Head(input)
        when (head.major) {
            UNSIGNED, NEGATIVE -> json.string("#" + head.digits)
            TEXT -> content(head).let { json.stringOf(if (it.isNotEmpty() && it.at(0).toChar() in "#$") it.copyOf(1) + it else it) }
            else -> throw Fault("wrong-type", head.start, "text or an integer as a key", "another item")
        }
        json.text(":")
    }

    private fun content(head: Head): ByteArray {
        if (!head.isIndefinite) return input.take(head.length)
        val joined = Writer()
        while (!skipStop()) {
            val chunk = Head(input)
            if (chunk.major != head.major || chunk.isIndefinite) {
                throw Fault("invalid-format", chunk.start, "a chunk of the same type with a definite length", "another item")
            }
            // No character may be split between chunks.
            joined.append(input.take(chunk.length).also { if (head.major == TEXT) fromUtf8(it, offset = chunk.start) })
        }
        return joined.written()
    }

    private fun simple(head: Head) {
        if (head.form == 24 && head.length < 32) throw Fault("invalid-format", head.start, "a simple value below 32 in one byte", "two")
        when (head.form) {
            20 -> json.text("false")
            21 -> json.text("true")
            22 -> json.text("null")
            25 -> output.float(fromHalf(head.length))
            26 -> output.float(Float.fromBits(head.argument.toInt()).toDouble())
            27 -> output.float(Double.fromBits(head.argument.toLong()))
            else -> output.item(SIMPLE_KEY, "${head.argument}")
        }
    }

    private fun skipStop() = (input.peekByte() == 0xff).also { if (it) input.skip(1) }
}

/** Writes definite lengths, and each number in its shortest form. */
private class CborWriting(private val output: Writer) {
    private fun head(major: Int, argument: ULong) {
        if (argument < 24uL) return output.byte(major shl 5 or argument.toInt())
        val power = (0..2).find { argument shr (8 shl it) == 0uL } ?: 3
        output.byte(major shl 5 or 24 + power)
        output.long(argument.toLong(), 1 shl power, false)
    }

    private fun content(major: Int, bytes: ByteArray) {
        head(major, bytes.size.toULong())
        output.append(bytes)
    }

    fun item(value: JsonValue) {
        when (value) {
            is JsonNull -> output.byte(0xf6)

            is JsonBoolean -> output.byte(if (value.value) 0xf5 else 0xf4)

            is JsonNumber -> if (!integer(value.literal)) number(value)

            is JsonString -> content(TEXT, toUtf8(value.value))

            is JsonObject -> objectItem(value)

            is JsonArray -> {
                head(ARRAY, value.elements.size.toULong())
                value.elements.forEach(::item)
            }
        }
    }

    private fun objectItem(value: JsonObject) {
        value.content(BYTES_KEY).hexBytes()?.let { return content(BYTES, it) }
        value.itemFloat()?.let { return float(it) }
        val simple = (value.content(SIMPLE_KEY) as? JsonNumber)?.toLongOrNull() ?: -1
        if (simple in 0..19 || simple == 23L || simple in 32..255) return head(SIMPLE, simple.toULong())
        val (tag, content) = (value[TAG_KEY] as? JsonNumber)?.toULongOrNull() to value[CONTENT_KEY]
        if (value.size == 2 && tag != null && content != null) {
            head(TAG, tag)
            return item(content)
        }
        head(MAP, value.size.toULong())
        for ((key, member) in value.members) {
            key(key)
            item(member)
        }
    }

    private fun key(key: String) {
        if (key.isEmpty() || key[0] !in "#$") return content(TEXT, toUtf8(key))
        if (key.getOrNull(1) == key[0]) return content(TEXT, toUtf8(key.drop(1)))
        if (key[0] == '#' && integer(key.drop(1))) return
        throw Fault("invalid-format", 0, "an integer key such as \"#7\", or text with its first # or $ twice", quote(key))
    }

    /** Writes nothing unless these are the plain digits of an integer that fits. */
    private fun integer(digits: String): Boolean {
        val size = digits.removePrefix("-").toULongOrNull()
        when {
            digits == LOWEST -> head(NEGATIVE, ULong.MAX_VALUE)
            size != null && digits == "$size" -> head(UNSIGNED, size)
            size != null && size > 0uL && digits == "-$size" -> head(NEGATIVE, size - 1uL)
            else -> return false
        }
        return true
    }

    private fun number(number: JsonNumber) {
        val (value, shown) = number.toDouble() to abridged(number.literal)
        if (!value.isFinite() || isInteger(number.literal) && value != 0.0) {
            throw outOfRange(shown, "an integer of 64 bits and a sign, or an f64")
        }
        if (number != JsonNumber(value) && number != JsonNumber(floatDigits(value))) throw inexact(shown, shortest(value, 64))
        float(value)
    }

    private fun float(value: Double) {
        val half = toHalf(value)?.takeIf { value.isNaN() || fromHalf(it) == value }
        val isSingle = Float.fromBits(value.toFloat().toRawBits()).toDouble() == value
        output.byte(
            if (half != null) {
                0xf9
            } else if (isSingle) {
                0xfa
            } else {
                0xfb
            },
        )
        when {
            half != null -> output.small(half, 2, false)
            isSingle -> output.f32(value.toFloat(), false)
            else -> output.f64(value, false)
        }
    }
}

internal class CborSyntax : ItemSyntax("cbor") {
    override fun readItems(bytes: ByteArray, output: Transcript) {
        val input = Reader(bytes)
        CborReading(input, output).item(0)
        input.expectEnd()
    }

    override fun writeItems(value: JsonValue, output: Writer) = CborWriting(output).item(value)
}
