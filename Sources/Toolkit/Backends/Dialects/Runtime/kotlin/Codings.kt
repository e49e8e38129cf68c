package wirejig

/** A way to spell some bytes as others. */
internal abstract class Coding {
    /** Hands over each byte of the content with the place on the wire that spells it. */
    abstract fun decode(wire: ByteArray, give: (byte: Int, place: Int) -> Unit)

    abstract fun encode(content: ByteArray, output: Writer)

    protected fun fault(wire: ByteArray, index: Int, expected: String) =
        Fault("invalid-format", index, expected, if (index < wire.size) hexNumber(wire.at(index)) else "the end")

    protected fun expectGroups(wire: ByteArray, size: Int) {
        if (wire.size % size != 0) throw Fault("length-mismatch", 0, "a multiple of $size bytes", "${wire.size}")
    }

    fun decoded(wire: ByteArray): ByteArray = Writer().apply { decode(wire) { value, _ -> byte(value) } }.written()

    /** Has [body] read the content of all bytes up to the limit. */
    fun <T> read(input: Reader, body: (Reader) -> T): T {
        val start = input.offset
        if (input.remaining() > LARGEST_COPY) throw tooLarge(input.remaining(), LARGEST_COPY, start)
        val wire = input.rest()
        val content =
            try {
                Reader(decoded(wire))
            } catch (fault: Fault) {
                throw fault.movedTo(start + fault.offset)
            }
        content.isMeasured = true
        content.depth = input.depth
        content.left = input.state
        try {
            return body(content).also { content.expectEnd() }
        } catch (fault: Fault) {
            var index = 0
            var source = wire.size
            decode(wire) { _, place -> if (index++ == fault.offset) source = place }
            throw fault.movedTo(start + source)
        }
    }

    /** Spells anew what was written since [start]. */
    fun apply(output: Writer, start: Int) {
        val content = output.slice(start, output.offset)
        output.offset = start
        encode(content, output)
        output.expectSizeAtMost(LARGEST_COPY, start)
    }
}

/** With [xor], a reader takes any byte after the escape, with those bits flipped. */
internal class Escaping(private val escape: Int, private val specials: ByteArray, private val codes: ByteArray, private val xor: Int?) : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        var index = 0
        while (index < wire.size) {
            if (wire.at(index) != escape) {
                if (wire[index] in specials) throw fault(wire, index, "this byte to be escaped")
                give(wire.at(index), index++)
                continue
            }
            val code = wire.getOrNull(index + 1)
            if (code == null || xor == null && code !in codes) throw fault(wire, index + 1, "a code after the escape byte")
            give(if (xor == null) specials.at(codes.indexOf(code)) else code.toInt() xor xor, index)
            index += 2
        }
    }

    override fun encode(content: ByteArray, output: Writer) {
        for (byte in content) {
            val index = specials.indexOf(byte)
            if (index >= 0) output.byte(escape)
            output.byte(if (index >= 0) codes.at(index) else byte.toInt())
        }
    }
}

internal class Cobs : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        var index = 0
        do {
            val code = if (index < wire.size) wire.at(index) else 0
            if (code == 0 || index + code > wire.size) throw fault(wire, index, "a COBS code whose block fits the frame")
            for (place in index + 1 until index + code) {
                if (wire.at(place) == 0) throw fault(wire, place, "no zero in COBS")
                give(wire.at(place), place)
            }
            index += code
            if (index < wire.size && code < 255) give(0, index)
        } while (index < wire.size)
    }

    override fun encode(content: ByteArray, output: Writer) {
        var start = 0
        while (true) {
            var end = start
            while (end < content.size && end - start < 254 && content.at(end) != 0) end++
            output.byte(end - start + 1)
            output.append(content.copyOfRange(start, end))
            if (end == content.size) return
            start = minOf(end + 1, start + 254)
        }
    }
}

private const val BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/** The standard library's refuses spare bits that are set, and tells no place. */
internal class Base64Coding : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        expectGroups(wire, 4)
        val padding = wire.takeLast(2).takeLastWhile { it.toInt() == '='.code }.size
        var bits = 0
        for (index in 0 until wire.size - padding) {
            val digit = BASE64.indexOf(wire.at(index).toChar())
            if (digit < 0) throw fault(wire, index, "a base64 digit")
            bits = bits shl 6 or digit
            if (index % 4 > 0) give(bits shr 6 - 2 * (index % 4), index - 1)
        }
    }

    override fun encode(content: ByteArray, output: Writer) {
        for (start in content.indices step 3) {
            val count = minOf(3, content.size - start)
            val bits = joinBytes(content, start, count, false).toInt() shl 24 - 8 * count
            for (index in 0..3) output.byte((if (index > count) '=' else BASE64[bits shr 18 - 6 * index and 63]).code)
        }
    }
}

internal class HexCoding(private val isUpperCase: Boolean) : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        expectGroups(wire, 2)
        for (index in wire.indices) {
            val digit = hexDigit(wire.at(index))
            if (digit < 0) throw fault(wire, index, "a hex digit")
            if (index % 2 == 1) give(16 * hexDigit(wire.at(index - 1)) + digit, index - 1)
        }
    }

    override fun encode(content: ByteArray, output: Writer) = output.text(toHex(content).let { if (isUpperCase) it.uppercase() else it })
}

/** Zeros at the end, or the start, are not sent. */
internal class TrimmedZeros(private val size: Int, private val keeping: Int, private val areLeading: Boolean) : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        if (areLeading) repeat(size - wire.size) { give(0, 0) }
        for (index in wire.indices) give(wire.at(index), index)
        if (!areLeading) repeat(size - wire.size) { give(0, wire.size) }
    }

    override fun encode(content: ByteArray, output: Writer) {
        var start = 0
        var end = content.size
        while (end - start > keeping && content.at(if (areLeading) start else end - 1) == 0) {
            if (areLeading) start++ else end--
        }
        output.append(content.copyOfRange(start, end))
    }
}

/** The leading bytes of a signed big-endian integer that only repeat its sign are not sent. */
internal class TrimmedSign(private val size: Int, private val keeping: Int) : Coding() {
    private fun sign(bytes: ByteArray, index: Int) = if (index < bytes.size && bytes[index] < 0) 0xff else 0

    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        repeat(size - wire.size) { give(sign(wire, 0), 0) }
        for (index in wire.indices) give(wire.at(index), index)
    }

    override fun encode(content: ByteArray, output: Writer) {
        var start = 0
        while (content.size - start > keeping && content.at(start) == sign(content, start + 1)) start++
        output.append(content.copyOfRange(start, content.size))
    }
}

/** For each byte of a group on the wire, [places] has its place in the content. */
internal class Shuffling(private val places: ByteArray) : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        expectGroups(wire, places.size)
        for (index in wire.indices) {
            val source = index - index % places.size + places.indexOf((index % places.size).toByte())
            give(wire.at(source), source)
        }
    }

    override fun encode(content: ByteArray, output: Writer) {
        if (content.size % places.size != 0) throw outOfRange(content.size, "a multiple of ${places.size} bytes")
        for (index in content.indices) output.byte(content.at(index - index % places.size + places.at(index % places.size)))
    }
}

/** The content is a big-endian float of 32 bits. */
internal class HalfFloat(private val isLittle: Boolean) : Coding() {
    override fun decode(wire: ByteArray, give: (Int, Int) -> Unit) {
        val bits = fromHalf(joinBytes(wire, 0, wire.size, isLittle).toInt()).toFloat().toRawBits()
        for (place in 0..3) give(bits shr 24 - 8 * place, 0)
    }

    override fun encode(content: ByteArray, output: Writer) {
        val value = Float.fromBits(joinBytes(content, 0, 4, false).toInt()).toDouble()
        output.small(toHalf(value) ?: throw outOfRange("a larger one", "a number that fits an f16"), 2, isLittle)
    }
}
