package wirejig

/** Reads the values that a spec declares out of JSON, in one pass. */
internal class Scanner(bytes: ByteArray, source: String = "json") : Tokens(bytes, source) {
    override fun wrongType(expected: String): Fault = lookingAhead {
        val (start, kind) = startOfValue() to peekKind()
        val found =
            when {
                isAtItem() -> itemPhrase()

                kind == "array" -> "an array"

                kind == "object" -> objectPhrase

                // JSON that was put into a string by mistake may hold secrets.
                kind == "string" && charAt(start + 1) in "{[" -> "a string"

                else -> phrase(anyValue())
            }
        Fault("wrong-type", start, expected, found)
    }

    private fun itemPhrase(): String {
        if (isAtItem(BYTES_KEY)) return "bytes"
        val noun = if (isAtItem(TAG_KEY)) "the tag" else "the simple value"
        return when (val content = attempt { enterItem().let { anyValue() } }) {
            is JsonString -> content.value
            is JsonNumber -> "$noun ${content.literal}"
            else -> "another item"
        }
    }

    fun enterItem() {
        offset++
        open('{')
        key()
    }

    inline fun <T> item(content: () -> T): T {
        enterItem()
        return content().also { hasMore('}', false) }
    }

    /** A whole message counts with the white space around it. */
    fun expectSizeAtMost(limit: Int, start: Int) {
        val size = if (depth == 0) bytes.size else offset - start
        if (size > limit) throw tooLarge(size, limit, start)
    }

    fun spelledBoolean(yes: String, no: String): Boolean {
        fun expected() = "${quote(yes)} or ${quote(no)}"
        if (peek() != '"') throw wrongType(expected())
        val text = string()
        return text == yes || text != no && throw unknownValue(quote(text), expected(), stringStart)
    }

    /** Other spellings of a whole number, such as `1.0`, are fine. */
    private inline fun <T> whole(allowed: String, parse: (String) -> T?): T {
        val (start, literal) = startOfValue() to numberLiteral("an integer")
        return parse(literal) ?: parse(decimal(literal).integer)
            ?: throw if (decimal(literal).isWhole) {
                outOfRange(abridged(literal), allowed, start)
            } else {
                Fault("wrong-type", start, "an integer", "the number ${abridged(literal)}")
            }
    }

    fun integer(least: Long, most: Long, allowed: String): Long = whole(allowed) { text -> text.toLongOrNull()?.takeIf { it in least..most } }

    fun long(allowed: String): Long = integer(Long.MIN_VALUE, Long.MAX_VALUE, allowed)

    fun unsignedLong(allowed: String): ULong = whole(allowed) { it.toULongOrNull() }

    private inline fun float(parse: (String) -> Double): Double {
        val start = startOfValue()
        if (isAtItem(FLOAT_KEY)) return item { string().toDouble() }
        val literal = numberLiteral()
        return parse(literal).takeIf { it.isFinite() }
            ?: throw outOfRange(abridged(literal), "a number that does not overflow its float", start)
    }

    fun f64(): Double = float { it.toDouble() }

    /** The digits of an item's float stand for a double, and may lie on the other side of a tie. */
    fun f32(): Float = float { (if (source == "json" || isInteger(it)) it.toFloat() else it.toDouble().toFloat()).toDouble() }.toFloat()

    fun <T> array(least: Int, most: Int, element: () -> T): List<T> {
        val start = startOfValue()
        val elements = ArrayList<T>()
        open('[')
        while (hasMore(']', elements.isEmpty())) elements.add(underIndex(elements.size, element))
        if (elements.size !in least..most) throw wrongLength(elements.size, "element", least, most, start)
        return elements
    }

    fun <T> map(least: Int, most: Int, keys: Pattern?, value: () -> T): Map<String, T> {
        val start = startOfValue()
        val entries = LinkedHashMap<String, T>()
        open('{')
        while (hasMore('}', entries.isEmpty())) {
            val key = key()
            if (key in entries) throw duplicateKey(key, stringStart)
            entries[key] = entry(key, keys, value)
        }
        if (entries.size !in least..most) throw wrongLength(entries.size, "key", least, most, start)
        return entries
    }

    private fun <T> entry(key: String, keys: Pattern?, value: () -> T): T = underKey(key) {
        keys?.verify(key, stringStart)
        value()
    }

    /** Goes through the object that has just been read again, for the keys that it does not declare. */
    fun <T> otherMembers(start: Int, declared: Keys, keys: Pattern?, value: () -> T): Map<String, T> = lookingAhead {
        val entries = LinkedHashMap<String, T>()
        offset = start
        open('{')
        while (hasMore('}', offset == start + 1)) {
            val key = key()
            if (key in declared.indices) skip() else entries[key] = entry(key, keys, value)
        }
        entries
    }

    fun members(keys: Keys) = Members(this, keys, isArray = false)

    fun elements(keys: Keys) = Members(this, keys, isArray = true)

    fun <T> onlyMember(label: String?, value: () -> T): T {
        val start = startOfValue()
        open('{')
        if (!hasMore('}', true)) throw wrongLength(0, "key", 1, 1, start)
        val key = key()
        val result = underKey(label ?: key, value)
        if (hasMore('}', false)) throw outOfRange("a second", "1 key", offset)
        return result
    }

    fun <T> tagged(number: String, content: () -> T): T {
        val fits = isAtItem(TAG_KEY) && lookingAhead { enterItem().let { numberLiteral() == number } }
        if (!fits) throw wrongType("the tag $number")
        return item {
            numberLiteral()
            offset++
            key()
            content()
        }
    }

    /** Reads a string that holds JSON. Faults inside are reported at the string. */
    fun <T> quoted(allowsSpace: Boolean, content: (Scanner) -> T): T {
        val inner = Scanner(string().encodeToByteArray())
        inner.depth = depth + 1
        try {
            if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON)
            val space = if (allowsSpace) -1 else inner.bytes.indexOfFirst { it.toInt().toChar() in " \n\r\t" }
            if (space >= 0) throw inner.syntaxError("no white space", space)
            return content(inner).also { inner.expectEnd() }
        } catch (fault: Fault) {
            // The string is whole and is good JSON, whatever it holds.
            if (fault.code in listOf("truncated", "invalid-json", "invalid-utf8")) fault.code = "invalid-format"
            fault.reason = "inside the string:  ${fault.reason}"
            throw fault.movedTo(stringStart)
        }
    }
}

internal fun duplicateKey(key: String, offset: Int) =
    Fault("duplicate-key", offset, "each key once", "a repeat", "the key ${quote(key)} appears twice").withinKey(key)
