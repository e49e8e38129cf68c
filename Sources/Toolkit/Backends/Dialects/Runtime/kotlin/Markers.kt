package wirejig

/** The bytes that stand for no value. */
internal open class Marker(protected val bytes: ByteArray, private val isWhole: Boolean) {
    protected open fun matches(ahead: ByteArray, start: Int, end: Int) = ahead.holds(bytes, start, end) && (!isWhole || end - start == bytes.size)

    fun take(input: Reader) = matches(input.bytes, input.offset, input.end).also { if (it) input.offset += bytes.size }

    fun expectOther(output: Writer, start: Int) {
        if (matches(output.bytes, start, output.offset)) throw ambiguous("its bytes stand for no value")
    }
}

/** Any NaN of its size counts. */
internal class NanMarker(size: Int, private val isLittle: Boolean) : Marker(ByteArray(size), false) {
    override fun matches(ahead: ByteArray, start: Int, end: Int): Boolean {
        if (end - start < bytes.size) return false
        val word = joinBytes(ahead, start, bytes.size, isLittle)
        return if (bytes.size == 4) Float.fromBits(word.toInt()).isNaN() else Double.fromBits(word.toLong()).isNaN()
    }
}

/** What marks bytes as one case: how they start, and perhaps how many they are. */
internal class Sign(val prefix: ByteArray, val size: Int?)

/** Tells the case of an ordered union. Unless that runs to the end, too few bytes to tell mean that more must come. */
internal class BinarySelector(private val signs: List<Sign>, private val runsToEnd: Boolean) {
    private fun find(bytes: ByteArray, start: Int, end: Int) = signs.indexOfFirst { sign ->
        val prefix = if (runsToEnd || end - start >= sign.prefix.size) sign.prefix else sign.prefix.copyOf(end - start)
        bytes.holds(prefix, start, end) && (sign.size ?: (end - start)) == end - start
    }

    fun select(input: Reader): Int {
        val index = find(input.bytes, input.offset, input.end)
        if (index >= 0) return index
        val expected = signs.map { if (it.size == null) "bytes that start with ${constantPhrase(it.prefix)}" else counted(it.size, "byte") }
        val start = if (input.remaining() == 0) "" else ", starting with ${toHex(input.slice(input.offset, input.offset + 4), " ")}"
        throw unknownValue(counted(input.remaining(), "byte") + start, listed(expected), input.offset)
    }

    fun verify(index: Int, output: Writer, start: Int) {
        if (find(output.bytes, start, output.offset) != index) throw readsAsAnotherCase()
    }
}
