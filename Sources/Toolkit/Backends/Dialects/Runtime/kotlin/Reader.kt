package wirejig

/** A cursor over bytes that checks every read. Each `narrow` gives a limit to hand to [widen]. */
internal class Reader(val bytes: ByteArray) : Cursor() {
    var end = bytes.size

    /** A length has set the end, so more input cannot mend a read that crosses it. */
    var isMeasured = false

    fun remaining() = end - offset

    fun peek(at: Int): Int? = if (at < end) bytes.at(at) else null

    fun slice(from: Int, to: Int) = bytes.copyOfRange(minOf(from, to, end), minOf(to, end))

    /** Passes over some bytes, and returns where they start. */
    fun skip(count: Int): Int {
        val start = offset
        if (count > end - start) throw shortage(count)
        offset = start + count
        return start
    }

    fun require(count: Int) {
        if (count > remaining()) throw shortage(count)
    }

    private fun shortage(count: Int): Fault {
        val needed = (if (count == Int.MAX_VALUE) "at least " else "") + counted(count, "byte")
        val rest = "${remaining()} ${if (remaining() == 1) "remains" else "remain"}"
        val reason = "needs $needed, $rest${if (isMeasured) " within the stated length" else ""}"
        return Fault(if (isMeasured) "length-mismatch" else "truncated", offset, needed, "fewer", reason)
    }

    fun expectEnd() {
        if (offset != end) throw leftOver()
    }

    private fun leftOver(): Fault {
        val extra = counted(remaining(), "byte")
        val reason = "$extra left over ${if (isMeasured) "within the stated length" else "after the end"}"
        return Fault(if (isMeasured) "length-mismatch" else "trailing-bytes", offset, "no more bytes", extra, reason)
    }

    fun peekByte(): Int = u8().also { offset-- }

    fun u8(): Int = bytes.at(skip(1))

    fun i8(): Int = bytes[skip(1)].toInt()

    fun u16le(): Int = skip(2).let { bytes.at(it) or (bytes.at(it + 1) shl 8) }

    fun u16be(): Int = skip(2).let { bytes.at(it + 1) or (bytes.at(it) shl 8) }

    fun i16le(): Int = u16le().toShort().toInt()

    fun i16be(): Int = u16be().toShort().toInt()

    fun u24le(): Int = word(3, true).toInt()

    fun u24be(): Int = word(3, false).toInt()

    fun i32le(): Int = skip(4).let { bytes.at(it) or (bytes.at(it + 1) shl 8) or (bytes.at(it + 2) shl 16) or (bytes.at(it + 3) shl 24) }

    fun i32be(): Int = skip(4).let { bytes.at(it + 3) or (bytes.at(it + 2) shl 8) or (bytes.at(it + 1) shl 16) or (bytes.at(it) shl 24) }

    fun u32le(): Long = i32le().toLong() and 0xffffffffL

    fun u32be(): Long = i32be().toLong() and 0xffffffffL

    fun word(count: Int, isLittle: Boolean): ULong = wordAt(skip(count), count, isLittle)

    fun wordAt(at: Int, count: Int, isLittle: Boolean): ULong = joinBytes(bytes, at, count, isLittle)

    fun f32(isLittle: Boolean): Float = Float.fromBits(if (isLittle) i32le() else i32be())

    fun f64(isLittle: Boolean): Double = Double.fromBits(word(8, isLittle).toLong())

    /** The next element of a packed list. */
    fun bits(count: Int, isLittle: Boolean): ULong {
        val state = state
        require((state.bit + count + 7) / 8)
        var word = 0L
        var done = 0
        while (done < count) {
            val size = minOf(8 - state.bit, count - done)
            val shift = if (isLittle) state.bit else 8 - state.bit - size
            val part = (bytes.at(offset) shr shift and (1 shl size) - 1).toLong()
            word = if (isLittle) word or (part shl done) else word shl size or part
            done += size
            offset += (state.bit + size) / 8
            state.bit = (state.bit + size) % 8
        }
        return word.toULong()
    }

    fun signedBits(count: Int, isLittle: Boolean): Long = signExtendWord(bits(count, isLittle), count)

    fun endBits() {
        if (state.isPacked || state.bit == 0) return
        offset++
        state.bit = 0
    }

    fun take(count: Int): ByteArray = skip(count).let { bytes.copyOfRange(it, it + count) }

    fun rest(): ByteArray = take(remaining())

    fun skipRest() {
        offset = end
    }

    fun text(): String = fromUtf8(bytes, skip(remaining()), end)

    fun expect(constant: ByteArray) {
        val start = skip(constant.size)
        if (bytes.holds(constant, start)) return
        throw Fault("wrong-constant", start, constantPhrase(constant), toHex(slice(start, offset), " "))
    }

    fun expectSeparator(separator: ByteArray) {
        if (followsElement()) expect(separator)
    }

    fun expectRest(least: Int, most: Int) {
        if (remaining() !in least..most) throw wrongLength(remaining(), "byte", least, most, offset)
    }

    fun expectSizeAtMost(limit: Int, start: Int) {
        if (offset - start > limit) throw tooLarge(offset - start, limit, start)
    }

    fun skipFiller(filler: Int?) {
        while (filler != null && offset < end && bytes.at(offset) == filler) offset++
    }

    fun skipToSize(size: Int, start: Int) {
        expectSizeAtMost(size, start)
        skip(size - (offset - start))
    }

    fun skipToMultiple(unit: Int, start: Int) {
        skip((start - offset).mod(unit))
    }

    /** One integer holds the end and whether that is measured, so that a limit allocates nothing. */
    val limit get() = if (isMeasured) end.inv() else end

    fun restore(limit: Int) {
        isMeasured = limit < 0
        end = if (isMeasured) limit.inv() else limit
    }

    fun widen(outer: Int) {
        expectEnd()
        restore(outer)
    }

    fun narrow(count: Int): Int {
        require(count)
        return limit.also { restore((offset + count).inv()) }
    }

    fun narrowFrom(count: Int, start: Int): Int {
        val read = offset - start
        if (count < read) throw Fault("length-mismatch", offset, "a length of at least $read", "$count")
        return narrow(count - read)
    }

    fun narrowLeaving(count: Int): Int {
        require(count)
        return limit.also { end -= count }
    }

    fun narrowBefore(terminator: ByteArray, escape: Int?): Int {
        val count = distance(bytes, offset, end, terminator, escape)
        if (count >= 0) return narrow(count)
        val code = if (isMeasured) "length-mismatch" else "truncated"
        throw Fault(code, offset, "the terminator ${toHex(terminator, " ")}", "none").apply { awaited = terminator }
    }

    fun narrowUpTo(stop: ByteArray): Int = narrow(distance(bytes, offset, end, stop).let { if (it < 0) remaining() else it })

    /** Zero ends a text whatever follows, as in C. Any other byte is trimmed from the end. */
    fun narrowTrimming(pad: Int): Int {
        if (pad == 0) return narrowUpTo(ByteArray(1))
        var last = end
        while (last > offset && bytes.at(last - 1) == pad) last--
        return narrow(last - offset)
    }
}
