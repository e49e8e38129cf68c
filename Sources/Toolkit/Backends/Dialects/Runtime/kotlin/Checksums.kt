package wirejig

/** A checksum algorithm of up to 64 bits. */
internal abstract class Checksum(protected val width: Int, initial: ULong, private val finalXor: ULong) {
    protected val initial = initial.toLong()
    protected val mask = -1L ushr 64 - width

    protected abstract fun state(bytes: ByteArray): Long

    fun of(pieces: List<ByteArray>): ULong = (state(pieces.reduce(ByteArray::plus)) xor finalXor.toLong() and mask).toULong()

    fun verify(stated: ULong, offset: Int, pieces: List<ByteArray>) {
        val computed = of(pieces)
        if (computed == stated) return
        val (expected, found) = hexNumber(computed) to hexNumber(stated)
        throw Fault("bad-checksum", offset, expected, found, "the bytes give $expected, but it holds $found")
    }
}

internal class Sum(width: Int, initial: ULong, finalXor: ULong) : Checksum(width, initial, finalXor) {
    override fun state(bytes: ByteArray) = bytes.indices.fold(initial) { sum, index -> sum + bytes.at(index) }
}

internal class Xor(width: Int, initial: ULong, finalXor: ULong) : Checksum(width, initial, finalXor) {
    override fun state(bytes: ByteArray) = bytes.indices.fold(initial) { sum, index -> sum xor bytes.at(index).toLong() }
}

/** The ones' complement sum of bytes, or of big-endian words of two. */
internal class CarriedSum(width: Int, initial: ULong, finalXor: ULong, private val wordSize: Int) : Checksum(width, initial, finalXor) {
    override fun state(bytes: ByteArray) = bytes.indices.fold(initial) { before, index ->
        val sum = before + (bytes.at(index) shl if (wordSize == 2 && index % 2 == 0) 8 else 0)
        (sum and mask) + (sum shr width)
    }
}

internal class Fletcher(width: Int, initial: ULong, finalXor: ULong, modulus: ULong) : Checksum(width, initial, finalXor) {
    private val modulus = modulus.toLong()

    override fun state(bytes: ByteArray): Long {
        var high = initial ushr width / 2
        var low = initial xor (high shl width / 2)
        for (index in bytes.indices) {
            low = (low + bytes.at(index)) % modulus
            high = (high + low) % modulus
        }
        return high shl width / 2 or low
    }
}

private fun reflected(bits: Long, width: Int) = (0 until width).fold(0L) { result, bit -> result shl 1 or (bits shr bit and 1) }

/** The register sits at the top of the word, so that widths below 8 need no special case. */
internal class Crc(width: Int, initial: ULong, finalXor: ULong, polynomial: ULong, reflectsInput: Boolean, private val reflectsOutput: Boolean) :
    Checksum(width, initial, finalXor) {
    private val inputs = IntArray(256) { if (reflectsInput) reflected(it.toLong(), 8).toInt() else it }
    private val table =
        LongArray(256) { byte ->
            val divisor = polynomial.toLong() shl 64 - width
            (0 until 8).fold(byte.toLong() shl 56) { state, _ -> state shl 1 xor (divisor and (state shr 63)) }
        }

    override fun state(bytes: ByteArray): Long {
        var state = initial shl 64 - width
        for (index in bytes.indices) state = state shl 8 xor table[(state ushr 56).toInt() xor inputs[bytes.at(index)]]
        state = state ushr 64 - width
        return if (reflectsOutput) reflected(state, width) else state
    }
}
