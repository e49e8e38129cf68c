package wirejig

internal const val DEEPEST_JSON = 128

/** In the JSON that stands for CBOR or protobuf, it comes before each object that spells what JSON lacks. */
internal const val ITEM_MARK = '\u007f'

/** The syntax of JSON, exactly as RFC 8259 has it, in well-formed UTF-8. */
internal abstract class Tokens(
    val bytes: ByteArray,
    /** The format that the JSON stands for. */
    val source: String,
) {
    var offset = 0
    var depth = 0

    /** Where the last string or key started. */
    var stringStart = 0

    /** The error for a next value of another type. */
    abstract fun wrongType(expected: String): Fault

    val objectPhrase get() = if (source == "cbor") {
        "a map"
    } else if (source == "protobuf") {
        "a message"
    } else {
        "an object"
    }

    /** Zero, which JSON allows nowhere, stands for the end. */
    fun charAt(at: Int): Char = (if (at < bytes.size) bytes.at(at) else 0).toChar()

    /** Skips white space, and returns what comes next. */
    fun peek(): Char {
        while (true) {
            val next = charAt(offset)
            if (next > ' ' || next !in " \n\r\t") return next
            offset++
        }
    }

    fun startOfValue(): Int = peek().let { offset }

    /** Runs [body], and then goes back to where it started. */
    inline fun <T> lookingAhead(body: () -> T): T {
        val (start, levels) = offset to depth
        try {
            return body()
        } finally {
            offset = start
            depth = levels
        }
    }

    fun isAtItem(key: String = "") = source != "json" && charAt(offset) == ITEM_MARK && bytes.holds(key.encodeToByteArray(), offset + 3)

    fun peekKind(): String = when (peek()) {
        '{' -> "object"

        '[' -> "array"

        '"' -> "string"

        't', 'f' -> "bool"

        'n' -> "null"

        '-', in '0'..'9' -> "number"

        else -> if (isAtItem(FLOAT_KEY)) {
            "number"
        } else if (isAtItem()) {
            "object"
        } else {
            throw syntaxError("a JSON value")
        }
    }

    fun syntaxError(expected: String, at: Int = offset): Fault {
        if (at >= bytes.size) return Fault("truncated", at, expected, "the end of the input")
        val ahead = bytes.decodeToString(at, minOf(bytes.size, at + 20))
        val word = ahead.takeWhile { it.code < 0x80 && it.isLetter() }
        val found =
            when (ahead[0]) {
                '\ufeff' -> "a byte order mark"
                '\u201c', '\u201d' -> "a curly quote"
                '\u00a0' -> "a no-break space"
                '\'' -> "a single quote"
                in ' '..'~' -> if (ahead.take(2) in listOf("//", "/*")) "a comment" else "'${word.ifEmpty { ahead.take(1) }}'"
                else -> "the byte ${hexNumber(bytes.at(at))}"
            }
        return Fault("invalid-json", at, expected, found)
    }

    fun expectEnd() {
        if (startOfValue() != bytes.size) throw syntaxError("nothing after the JSON value")
    }

    private fun literal(word: String) {
        for (letter in word) if (charAt(offset) == letter) offset++ else throw syntaxError(word)
    }

    fun skipNull(): Boolean = (peek() == 'n').also { if (it) literal("null") }

    fun boolean(): Boolean {
        if (peek() !in "tf") throw wrongType("true or false")
        return (peek() == 't').also { literal(it.toString()) }
    }

    fun open(bracket: Char) {
        if (peek() != bracket) throw wrongType(if (bracket == '[') "an array" else objectPhrase)
        if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, offset)
        depth++
        offset++
    }

    /** Moves to the next element or member, or past the closing bracket, and says which. */
    fun hasMore(bracket: Char, isFirst: Boolean): Boolean {
        if (peek() == bracket) {
            depth--
            offset++
            return false
        }
        if (isFirst) return true
        if (peek() != ',') throw syntaxError("',' or '$bracket'")
        val comma = offset++
        if (peek() != bracket) return true
        throw Fault("invalid-json", comma, "no comma", "a trailing comma", "JSON allows no trailing comma before '$bracket'")
    }

    /** Reads a member's key and its colon. */
    fun key(): String {
        if (peek() != '"') throw syntaxError("a key in double quotes")
        val key = string()
        if (peek() != ':') throw syntaxError("':'")
        offset++
        return key
    }

    private fun skipDigits() {
        if (charAt(offset) !in '0'..'9') throw syntaxError("a digit")
        while (charAt(offset) in '0'..'9') offset++
    }

    private fun take(signs: String) = (charAt(offset) in signs).also { if (it) offset++ }

    fun numberLiteral(expected: String = "a number"): String {
        val start = startOfValue()
        if (!take("-") && charAt(offset) !in '0'..'9') throw wrongType(expected)
        val whole = offset
        skipDigits()
        if (offset > whole + 1 && charAt(whole) == '0') throw Fault("invalid-json", whole, "a number", "a leading zero")
        if (take(".")) skipDigits()
        if (take("eE")) {
            take("+-")
            skipDigits()
        }
        return bytes.decodeToString(start, offset)
    }

    fun string(): String {
        if (peek() != '"') throw wrongType("a string")
        stringStart = offset++
        var run = offset
        var text: StringBuilder? = null
        while (true) {
            val next = charAt(offset)
            if (next != '"' && next != '\\') {
                offset += if (next in ' '..'\u007f') 1 else unusualLength()
                continue
            }
            val plain = bytes.decodeToString(run, offset++)
            if (next == '"') return text?.append(plain)?.toString() ?: plain
            text = (text ?: StringBuilder()).append(plain).append(escape())
            run = offset
        }
    }

    private fun unusualLength(): Int {
        if (offset >= bytes.size) throw syntaxError("a closing quote", bytes.size)
        val lead = bytes.at(offset)
        if (lead >= 0x80) return sequenceLength(bytes, offset, bytes.size).also { if (it == 0) throw invalidUtf8(lead, offset) }
        val found = if (lead == 0x0a || lead == 0x0d) "a line break" else "the control character ${hexNumber(lead)}"
        throw Fault("invalid-json", offset, "a closing quote or an escape", found)
    }

    /** Reads what follows a backslash. */
    private fun escape(): String {
        val start = offset - 1
        if (!take("u")) {
            val index = "\"\\/bfnrt".indexOf(charAt(offset))
            if (index < 0) throw syntaxError("one of \"\\/bfnrtu after a backslash")
            offset++
            return "\"\\/\b\u000c\n\r\t"[index].toString()
        }
        val high = codeUnit()
        if (!high.isSurrogate()) return high.toString()
        if (high.isHighSurrogate()) {
            if (!take("\\") || !take("u")) throw syntaxError("the second half of a surrogate pair")
            val low = codeUnit()
            if (low.isLowSurrogate()) return "$high$low"
        }
        throw Fault("invalid-json", start, "a whole character", "half a surrogate pair")
    }

    private fun codeUnit(): Char {
        var unit = 0
        repeat(4) {
            unit = 16 * unit + hexDigit(charAt(offset).code).also { if (it < 0) throw syntaxError("a hex digit") }
            offset++
        }
        return unit.toChar()
    }

    /** Checks the next value's syntax and moves past it. */
    fun skip() {
        if (isAtItem()) offset++
        when (val kind = peekKind()) {
            "null" -> skipNull()

            "bool" -> boolean()

            "number" -> numberLiteral()

            "string" -> string()

            else -> {
                var isFirst = true
                open(peek())
                while (hasMore(if (kind == "array") ']' else '}', isFirst)) {
                    if (kind == "object") key()
                    skip()
                    isFirst = false
                }
            }
        }
    }

    fun anyValue(): JsonValue {
        if (isAtItem()) offset++
        return when (peekKind()) {
            "null" -> JsonNull.also { skipNull() }

            "bool" -> JsonBoolean(boolean())

            "number" -> JsonNumber(numberLiteral())

            "string" -> JsonString(string())

            "object" -> anyObject()

            else -> {
                val elements = ArrayList<JsonValue>()
                open('[')
                while (hasMore(']', elements.isEmpty())) elements.add(anyValue())
                JsonArray(elements)
            }
        }
    }

    fun anyObject(): JsonObject {
        val members = ArrayList<Pair<String, JsonValue>>()
        open('{')
        while (hasMore('}', members.isEmpty())) members.add(key() to anyValue())
        return JsonObject(members)
    }
}
