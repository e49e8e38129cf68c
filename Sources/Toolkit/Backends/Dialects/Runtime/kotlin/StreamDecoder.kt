package wirejig

/** Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes. */
public class StreamDecoder<T : Any> internal constructor(private val stream: StreamBuffer<T>, delimiter: ByteArray) {
    /** Empty if there is a sync word to look for. */
    private val delimiter = if (stream.syncWord.isEmpty()) delimiter else ByteArray(0)
    private var lookout = Lookout(stream)

    /** Where the next message should start. */
    private var start = 0

    /** No message reaches past this, as the stream ended or good messages start there. */
    private var boundary: Int? = null

    /** Where messages start that were given up, and may yet turn out to hold what was found in them. */
    private var suspects = listOf<Int>()
    private var faults = listOf<Pair<Int, Fault>>()

    /** No good message has come since the last fault. */
    private var isInJunk = false

    /** The rest of a bad stuffed frame is still to be dropped. */
    private var isInBadFrame = false

    /** The last reading that lacked bytes, with the part of the stream that it had. */
    private var shortage: Triple<Int, Int, Reading.Unfinished>? = null

    /** How many bytes wait for the rest of their message. */
    public val pendingByteCount: Int get() = stream.end - start

    /** Adds the bytes that arrived next. */
    public fun append(bytes: ByteArray) {
        val spent = minOf(start, suspects.firstOrNull() ?: start)
        if (spent > 0 && spent >= stream.end - spent) dropFirst(spent)
        stream.append(bytes)
    }

    /** Says that the stream has ended. [next] then gives what was held back, and throws for a message that was cut off. */
    public fun finish() {
        boundary = stream.end
    }

    /** Forgets all bytes and faults, as after a new connection. */
    public fun reset() {
        stream.dropFirst(stream.end)
        lookout = Lookout(stream)
        start = 0
        boundary = null
        suspects = listOf()
        faults = listOf()
        isInJunk = false
        isInBadFrame = false
        shortage = null
    }

    /**
     * The next whole message, or null if more bytes must come first. It throws [DecodeException] once for each run of
     * junk, and only when no message is left to give, so a loop that ends at an error loses nothing.
     */
    public fun next(): T? {
        cut()?.let { return it }
        val fault = faults.firstOrNull() ?: return null
        faults = faults.drop(1)
        throw decodeError(fault.second)
    }

    private fun dropFirst(count: Int) {
        stream.dropFirst(count)
        lookout.dropFirst(count)
        start -= count
        boundary = boundary?.minus(count)
        suspects = suspects.map { it - count }
        faults = faults.map { maxOf(it.first - count, -1) to it.second }
        shortage = null
    }

    private val limit get() = boundary ?: stream.end

    private fun cut(): T? {
        while (true) {
            if (isInBadFrame) dropThroughDelimiter()
            if (start == boundary) {
                boundary = null
                isInJunk = false
                isInBadFrame = false
            }
            if (start >= stream.end || isInBadFrame) return null
            when (val reading = unchangedReading() ?: stream.read(start, boundary)) {
                is Reading.Message -> {
                    // So many bytes of good messages show that no other holds them.
                    suspects = suspects.dropWhile { reading.end - it > minOf(stream.maximumSize, 1 shl 20) }
                    return take(reading)
                }

                is Reading.Invalid -> {
                    reviveSuspect()?.let { return it }
                    skip(reading.fault)
                }

                is Reading.Unfinished -> {
                    if (boundary != null || !stream.mayStartMessage(start)) reviveSuspect()?.let { return it }
                    shortage = Triple(start, limit, reading)
                    // These only fill the gap before a frame, or it would have ended at the first.
                    if (skipDelimiters()) continue
                    boundary = boundary ?: lookout.startOfMessages(start, isInJunk) ?: return null
                    if (boundary != stream.end) suspects = (suspects + start).takeLast(16)
                    skip(reading.fault)
                }
            }
        }
    }

    private fun take(message: Reading.Message<T>): T {
        start = message.end
        isInJunk = false
        return message.value
    }

    /** Null unless the message still lacks its terminator. Reading it anew for each piece would take quadratic time. */
    private fun unchangedReading(): Reading<T>? {
        val (first, seen, reading) = shortage ?: return null
        val awaited = reading.fault.awaited
        if (first != start || boundary != null || pendingByteCount >= stream.maximumSize || awaited.isEmpty()) return null
        return reading.takeIf { distance(stream.bytes, maxOf(start, seen - awaited.size + 1), stream.end, awaited) < 0 }
    }

    /** The messages inside a good one end before it does, so its last bytes look like junk. */
    private fun reviveSuspect(): T? {
        val all = suspects
        suspects = listOf()
        for (first in all) {
            val reading = stream.read(first, boundary)
            if (reading is Reading.Unfinished) suspects = suspects + first
            if (reading !is Reading.Message || reading.end <= start) continue
            faults = faults.filter { it.first < first }
            return take(reading)
        }
        return null
    }

    private fun skip(fault: Fault) {
        if (!isInJunk && faults.size < 64) faults = faults + (start to fault)
        isInJunk = true
        if (skipDelimiters()) return
        isInBadFrame = delimiter.isNotEmpty()
        if (!isInBadFrame) start = stream.nextCandidate(start + 1, limit)
    }

    private fun skipDelimiters(): Boolean {
        val first = start
        while (delimiter.isNotEmpty() && stream.bytes.holds(delimiter, start, limit)) start += delimiter.size
        return start > first
    }

    private fun dropThroughDelimiter() {
        val count = distance(stream.bytes, start, limit, delimiter)
        isInBadFrame = count < 0
        start = if (count >= 0) start + count + delimiter.size else boundary ?: maxOf(start, limit - delimiter.size + 1)
    }
}

internal fun <T : Any> streamOf(maximumSize: Int, limit: Int, syncWord: ByteArray, delimiter: ByteArray, parse: (Reader) -> T) =
    StreamDecoder(StreamBuffer(minOf(maximumSize, limit).also { require(it >= 1) { "maximumSize must be at least 1" } }, syncWord, parse), delimiter)
