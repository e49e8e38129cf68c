package wirejig

/** How a whole message is spelled. Any other syntax is read by way of the JSON with the same keys. */
internal abstract class Syntax {
    /** What a text that ends early is, where a length or a terminator has set its end. */
    protected open val cutShort = "invalid-json"

    protected abstract fun <T> scan(bytes: ByteArray, body: (Scanner) -> T): T

    protected abstract fun spell(json: ByteArray): ByteArray

    protected fun <T> whole(input: Scanner, body: (Scanner) -> T): T = body(input).also { input.expectEnd() }

    fun <T> decode(bytes: ByteArray, body: (Scanner) -> T): T = try {
        scan(bytes, body)
    } catch (fault: Fault) {
        throw decodeError(fault)
    }

    fun encode(rounds: Boolean, body: (JsonWriter) -> Unit): ByteArray = encodeWith(rounds) { write(it, body) }

    /** Reads the message that fills the reader up to its limit. */
    fun <T> read(input: Reader, body: (Scanner) -> T): T {
        val start = input.offset
        try {
            return scan(input.rest(), body)
        } catch (fault: Fault) {
            if (fault.needsMoreBytes && input.isMeasured) fault.code = cutShort
            throw fault.movedTo(start + fault.offset)
        }
    }

    fun write(output: Writer, body: (JsonWriter) -> Unit) = output.append(spell(JsonWriter(output.rounds).also(body).written()))
}

internal class JsonSyntax : Syntax() {
    override fun <T> scan(bytes: ByteArray, body: (Scanner) -> T) = whole(Scanner(bytes), body)

    override fun spell(json: ByteArray) = json
}

/** JSON made from a message in another syntax, with the way back to that message's offsets. */
internal class Transcript {
    val json = JsonWriter()

    /** Why the message could not be read to its end. The JSON then stops where it did. */
    var fault: Fault? = null

    /** From this offset on, the JSON is the message's own text. */
    var verbatim = Int.MAX_VALUE
    private var anchors = IntArray(32)
    private var size = 0
    private var entries = 0

    /** Says that the key or value to come stands for the bytes at an offset. */
    fun anchor(source: Int) {
        if (size == anchors.size) anchors = anchors.copyOf(2 * size)
        anchors[size++] = json.offset
        anchors[size++] = source
    }

    fun source(offset: Int): Int {
        val index = (size - 2 downTo 0 step 2).find { anchors[it] <= offset } ?: return 0
        return anchors[index + 1] + if (offset >= verbatim) offset - verbatim else 0
    }

    /** Each entry costs many times its size here. */
    fun count(most: Int, noun: String, offset: Int) {
        if (++entries > most) throw Fault("too-large", offset, "at most $most $noun", "more")
    }

    fun member(key: String, source: Int) {
        json.separate()
        anchor(source)
        json.string(key)
        json.text(":")
    }
}

internal abstract class TranscribedSyntax(private val source: String) : Syntax() {
    protected abstract fun transcribe(bytes: ByteArray, output: Transcript)

    protected fun transcript(bytes: ByteArray) = Transcript().also { transcribe(bytes, it) }

    protected fun tree(json: ByteArray) = whole(Scanner(json)) { it.anyValue() }

    override fun <T> scan(bytes: ByteArray, body: (Scanner) -> T): T {
        val transcript = transcript(bytes)
        val value =
            try {
                whole(Scanner(transcript.json.written(), source), body)
            } catch (fault: Fault) {
                val cause = transcript.fault.takeIf { fault.needsMoreBytes }
                throw if (cause == null) fault.movedTo(transcript.source(fault.offset)) else within(cause, fault.path)
            }
        transcript.fault?.let { throw it }
        return value
    }
}
