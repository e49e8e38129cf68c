package wirejig

/** A cursor that appends bytes. Of an integer it takes the low bits. */
internal open class Writer(
    /** Whether a scaled value between two steps is written as the nearer one, and not refused. */
    val rounds: Boolean = false,
) : Cursor() {
    var bytes = ByteArray(64)

    fun written(): ByteArray = bytes.copyOf(offset)

    fun slice(from: Int, to: Int): ByteArray = bytes.copyOfRange(from, to)

    fun peek(at: Int): Int? = if (at < offset) bytes.at(at) else null

    /** Makes room, and returns where that starts. */
    private fun claim(count: Int): Int {
        val start = offset
        if (count > bytes.size - start) bytes = bytes.copyOf(maxOf(2 * bytes.size, start + count))
        offset = start + count
        return start
    }

    fun byte(value: Int) {
        val start = claim(1)
        bytes[start] = value.toByte()
    }

    fun append(more: ByteArray) {
        val start = claim(more.size)
        more.copyInto(bytes, start)
    }

    fun text(text: String) = append(toUtf8(text))

    fun zeros(count: Int) = fill(count, 0)

    private fun fill(count: Int, value: Int) {
        val start = claim(count)
        bytes.fill(value.toByte(), start, offset)
    }

    fun small(value: Int, count: Int, isLittle: Boolean) = long(value.toLong(), count, isLittle)

    fun long(value: Long, count: Int, isLittle: Boolean) {
        for (index in 0 until count) byte((value shr 8 * if (isLittle) index else count - 1 - index).toInt())
    }

    /** Sets bits in an integer that was written earlier. */
    fun patch(value: Long, at: Int, count: Int, isLittle: Boolean) {
        for (index in 0 until count) {
            val part = value shr 8 * if (isLittle) index else count - 1 - index
            bytes[at + index] = (bytes.at(at + index) or part.toInt()).toByte()
        }
    }

    fun f32(value: Float, isLittle: Boolean) = small(value.toRawBits(), 4, isLittle)

    fun f64(value: Double, isLittle: Boolean) = long(value.toRawBits(), 8, isLittle)

    /** The next element of a packed list. */
    fun bits(value: Long, count: Int, isLittle: Boolean, isSigned: Boolean) {
        val top = value shl 64 - count
        if (value != if (isSigned) top shr 64 - count else top ushr 64 - count) {
            throw outOfRange(if (isSigned) value else value.toULong(), "a number that fits $count bits")
        }
        val state = state
        var done = 0
        while (done < count) {
            if (state.bit == 0) byte(0)
            val size = minOf(8 - state.bit, count - done)
            val part = value shr (if (isLittle) done else count - done - size) and (1L shl size) - 1
            patch(part shl if (isLittle) state.bit else 8 - state.bit - size, offset - 1, 1, true)
            done += size
            state.bit = (state.bit + size) % 8
        }
    }

    fun endBits() {
        if (!state.isPacked) state.bit = 0
    }

    fun separator(separator: ByteArray) {
        if (followsElement()) append(separator)
    }

    /** Moves all since [start] to an earlier offset, in place of some zeros. Returns how many bytes that inserted. */
    fun move(start: Int, to: Int, replacing: Int): Int {
        val moved = slice(start, offset)
        bytes.copyInto(bytes, to + moved.size, to + replacing, start)
        moved.copyInto(bytes, to)
        offset -= replacing
        return moved.size - replacing
    }

    fun removeByte(at: Int) {
        bytes.copyInto(bytes, at, at + 1, offset--)
    }

    fun expectSize(size: Int, start: Int) {
        if (offset - start != size) throw wrongLength(offset - start, "byte", size, size)
    }

    fun expectSizeAtMost(limit: Int, start: Int) {
        if (offset - start > limit) throw tooLarge(offset - start, limit)
    }

    fun padToSize(size: Int, start: Int, pad: Int) {
        expectSizeAtMost(size, start)
        // The size can come from a field of the value, which must not be able to exhaust memory.
        if (size > LARGEST_COPY) throw tooLarge(size, LARGEST_COPY)
        fill(size - (offset - start), pad)
    }

    fun padToMultiple(unit: Int, start: Int, pad: Int) = fill((start - offset).mod(unit), pad)

    fun expectSurvives(pad: Int, start: Int) {
        val first = if (pad == 0) start else maxOf(start, offset - 1)
        if ((first until offset).any { bytes.at(it) == pad }) throw ambiguous("part of it would be taken for padding")
    }

    fun terminate(terminator: ByteArray, escape: Int?, start: Int) {
        val count = offset - start
        append(terminator)
        if (distance(bytes, start, offset, terminator, escape) != count) throw ambiguous("it holds the bytes that end it")
    }

    fun expectNo(stop: ByteArray, start: Int) {
        terminate(stop, null, start)
        offset -= stop.size
    }

    fun expectNoFiller(filler: Int, start: Int) {
        if ((peek(start) ?: filler) == filler) throw ambiguous("it is empty, or starts with the byte that a reader skips")
    }
}

/** The most bytes of anything that is copied, or turned into JSON, on its way. */
internal const val LARGEST_COPY = 1 shl 24

internal inline fun encodeWith(rounds: Boolean, write: (Writer) -> Unit): ByteArray = try {
    Writer(rounds).also(write).written()
} catch (fault: Fault) {
    throw encodeError(fault)
}
