package wirejig

/** What some bytes of a stream turned out to be. */
internal sealed interface Reading<out T> {
    class Message<T>(val value: T, val end: Int) : Reading<T>

    /** More bytes may make it valid. */
    class Unfinished(val fault: Fault) : Reading<Nothing>

    class Invalid(val fault: Fault) : Reading<Nothing>
}

/** The bytes of a stream that may still be needed. */
internal class StreamBuffer<T>(val maximumSize: Int, val syncWord: ByteArray, private val parse: (Reader) -> T) {
    private val store = Writer()
    val bytes get() = store.bytes
    val end get() = store.offset

    fun append(more: ByteArray) = store.append(more)

    fun dropFirst(count: Int) {
        bytes.copyInto(bytes, 0, count, end)
        store.offset -= count
    }

    fun read(start: Int, limit: Int?): Reading<T> {
        val room = minOf((limit ?: end) - start, maximumSize)
        val input = Reader(bytes)
        input.offset = start
        input.end = start + room
        return try {
            Reading.Message(parse(input), input.offset)
        } catch (fault: Fault) {
            when {
                !fault.needsMoreBytes -> Reading.Invalid(fault.movedTo(fault.offset - start))
                room < maximumSize -> Reading.Unfinished(fault.movedTo(fault.offset - start))
                else -> Reading.Invalid(Fault("too-large", 0, "at most ${counted(maximumSize, "byte")}", "more"))
            }
        }
    }

    fun mayStartMessage(start: Int) = bytes.holds(syncWord.copyOf(minOf(syncWord.size, end - start)), start)

    /** The first place at which a message could start, or else the limit. */
    fun nextCandidate(start: Int, limit: Int) = (start until limit).find { syncWord.isEmpty() || bytes[it] == syncWord[0] } ?: limit
}

/** Watches the bytes that an unfinished message claims, in case its length is damaged. */
internal class Lookout(private val stream: StreamBuffer<*>) {
    private var searched = 0

    /** The places that more bytes may show to be what is looked for. */
    private var candidates = ArrayDeque<Int>()

    fun dropFirst(count: Int) {
        searched -= count
        candidates = ArrayDeque(candidates.map { it - count })
    }

    /** Where good messages show that the one at [first] does not reach so far. After junk, a single one does. */
    fun startOfMessages(first: Int, isInJunk: Boolean): Int? {
        // Without a sync word, any bytes could pass for messages.
        if (stream.syncWord.isEmpty()) return null
        val earlier = ArrayDeque(candidates.filter { it > first })
        candidates.clear()
        searched = maxOf(searched, first + 1)
        while (true) {
            val place = earlier.removeFirstOrNull() ?: nextNew() ?: return null
            if (isProof(place, isInJunk) ?: continue) return place.also { candidates += earlier }
            if (candidates.size == 32) candidates.removeAt(0)
            candidates.add(place)
        }
    }

    private fun nextNew(): Int? {
        val place = stream.nextCandidate(searched, stream.end)
        searched = minOf(place + 1, stream.end)
        return place.takeIf { it < stream.end }
    }

    /**
     * A payload may hold a message, or by chance look like two. It seldom goes on like that.
     * False if more bytes may make it proof, and null if none can.
     */
    private fun isProof(place: Int, isInJunk: Boolean): Boolean? {
        var next = place
        var weight = 0
        repeat(6) {
            val reading = stream.read(next, null)
            if (reading !is Reading.Message) return if (reading is Reading.Unfinished) weight >= 2 else null
            if (isInJunk) return true
            // Zeros pass most checksums, and are common in data.
            if ((next + stream.syncWord.size until reading.end).any { stream.bytes.at(it) != 0 }) weight++
            next = reading.end
        }
        return if (weight >= 2) true else null
    }
}
