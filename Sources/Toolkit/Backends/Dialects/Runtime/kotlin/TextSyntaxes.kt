package wirejig

private const val MOST_ENTRIES = 100_000

/** A syntax that cannot spell every key and value, so that what is written must be read back. */
internal abstract class TextSyntax : TranscribedSyntax("json") {
    protected abstract fun text(value: JsonValue): String

    override fun spell(json: ByteArray): ByteArray {
        val value = tree(json)
        val bytes = toUtf8(text(value))
        if (attempt { tree(transcript(bytes).json.written()) } == value) return bytes
        throw ambiguous("a key or value has no spelling in this syntax that reads back the same")
    }

    protected fun members(value: JsonValue) = (value as? JsonObject)?.members.orEmpty()

    protected fun find(sign: Char, bytes: ByteArray, start: Int, end: Int = bytes.size) = (start until end).find { bytes.at(it) == sign.code } ?: end
}

/** A string's content, with no quotes and no escapes. */
internal class WordSyntax : TextSyntax() {
    override fun transcribe(bytes: ByteArray, output: Transcript) = output.json.string(fromUtf8(bytes, offset = 0))

    override fun text(value: JsonValue) = (value as? JsonString)?.value.orEmpty()
}

/** `application/x-www-form-urlencoded`. The keys in [lists] may repeat. */
internal class FormSyntax(private val lists: List<String>) : TextSyntax() {
    override fun transcribe(bytes: ByteArray, output: Transcript) {
        if (bytes.size > LARGEST_COPY) throw tooLarge(bytes.size, LARGEST_COPY)
        val repeated = lists.associateWith { ArrayList<Pair<String, Int>>() }
        output.json.beginObject()
        var next = 0
        while (next < bytes.size) {
            val (start, end) = next to find('&', bytes, next)
            next = end + 1
            if (start == end) continue
            output.count(MOST_ENTRIES, "entries", start)
            val sign = find('=', bytes, start, end)
            val key = unescape(bytes, start, sign)
            val value = underKey(key) { unescape(bytes, minOf(sign + 1, end), end) }
            if (repeated[key]?.add(value to start) != null) continue
            output.member(key, start)
            output.json.string(value)
        }
        for ((key, values) in repeated.filterValues { it.isNotEmpty() }) {
            output.member(key, values[0].second)
            output.json.array(values) { (value, source) ->
                output.anchor(source)
                output.json.string(value)
            }
        }
        output.json.endObject()
    }

    private fun unescape(bytes: ByteArray, start: Int, end: Int): String {
        val text = Writer()
        var index = start
        while (index < end) {
            val code = bytes.at(index)
            if (code < 0x20) throw Fault("invalid-format", index, "a % escape", "the control character ${hexNumber(code)}")
            if (code == '%'.code) {
                val digits = if (index + 3 <= end) bytes.decodeToString(index + 1, index + 3) else "?"
                if (!isHex(digits)) throw Fault("invalid-format", index, "two hex digits after %", "something else")
                text.append(fromHex(digits))
                index += 2
            } else {
                text.byte(if (code == '+'.code) ' '.code else code)
            }
            index++
        }
        return fromUtf8(text.written(), offset = start)
    }

    private fun escape(text: String) = toUtf8(text).joinToString("") { byte ->
        val sign = byte.toInt().toChar()
        val isPlain = byte > 0 && (sign.isLetterOrDigit() || sign in "*-._")
        if (isPlain) {
            "$sign"
        } else if (sign == ' ') {
            "+"
        } else {
            "%" + toHex(byteArrayOf(byte)).uppercase()
        }
    }

    override fun text(value: JsonValue) = members(value).flatMap { (key, own) ->
        ((own as? JsonArray)?.elements ?: listOf(own)).filterIsInstance<JsonString>().map { escape(key) + "=" + escape(it.value) }
    }.joinToString("&")
}

// No header's name can hold a parenthesis.
private const val LINE_KEY = "(line)"
private const val BODY_KEY = "(body)"

/** A first line, `Name: value` lines, an empty line and perhaps a JSON body. */
internal class EnvelopeSyntax(headers: List<String>) : TextSyntax() {
    private val headers = headers.reversed().associateBy(::lowerAscii)

    override fun transcribe(bytes: ByteArray, output: Transcript) {
        output.json.beginObject()
        var next = 0
        while (true) {
            val (start, feed) = next to find('\n', bytes, next)
            if (feed == bytes.size) throw Fault("truncated", feed, "an empty line after the headers", "the end of the input")
            val end = if (feed > start && bytes.at(feed - 1) == '\r'.code) feed - 1 else feed
            next = feed + 1
            if (start > 0 && start == end) break
            output.count(MOST_ENTRIES, "entries", start)
            if (start > 0) {
                header(bytes, start, end, output)
            } else {
                output.member(LINE_KEY, 0)
                output.json.string(fromUtf8(bytes, 0, end, 0))
            }
        }
        val body = Scanner(bytes.copyOfRange(next, bytes.size))
        if (body.startOfValue() < body.bytes.size) {
            try {
                whole(body) { it.skip() }
            } catch (fault: Fault) {
                throw fault.movedTo(next + fault.offset).withinKey(BODY_KEY)
            }
            output.member(BODY_KEY, next)
            output.anchor(next)
            output.verbatim = output.json.offset
            output.json.append(body.bytes)
        }
        output.json.endObject()
    }

    private fun header(bytes: ByteArray, start: Int, end: Int, output: Transcript) {
        val colon = find(':', bytes, start, end)
        val name = bytes.decodeToString(start, colon)
        if (colon == end || name.isEmpty() || !name.all { it.code < 0x80 && it.isLetterOrDigit() || it in "!#$%&'*+-.^_`|~" }) {
            throw Fault("invalid-format", start, "a line 'Name: value' or an empty line", quote(bytes.decodeToString(start, end)))
        }
        output.member(headers[lowerAscii(name)] ?: name, start)
        output.json.string(fromUtf8(bytes, colon + 1, end, start).trim(' ', '\t', '\r'))
    }

    override fun text(value: JsonValue): String {
        val (own, others) = members(value).partition { it.first == LINE_KEY || it.first == BODY_KEY }
        val lines = others.mapNotNull { (key, text) -> (text as? JsonString)?.let { "$key: ${it.value}\r\n" } }
        val parts = own.toMap()
        return (parts[LINE_KEY] as? JsonString)?.value.orEmpty() + "\r\n" + lines.joinToString("") + "\r\n" + (parts[BODY_KEY] ?: "")
    }
}
