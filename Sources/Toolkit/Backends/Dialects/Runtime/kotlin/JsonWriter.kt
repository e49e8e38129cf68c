package wirejig

/** Writes compact JSON. Only what RFC 8259 demands is escaped, so size limits see plain UTF-8. */
internal class JsonWriter(rounds: Boolean = false) : Writer(rounds) {
    private fun descend() {
        if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON)
        depth++
    }

    private fun close(bracket: Char) {
        depth--
        byte(bracket.code)
    }

    fun beginObject() = descend().also { byte('{'.code) }

    fun endObject() = close('}')

    fun beginArray() = descend().also { byte('['.code) }

    fun endArray() = close(']')

    /** No value ends in an opening bracket, so the last byte tells whether a comma is due. */
    fun separate() {
        if (bytes.at(offset - 1).toChar() !in "{[") byte(','.code)
    }

    /** Starts a member or an element with text that is JSON already. */
    fun entry(json: String) {
        separate()
        text(json)
    }

    fun key(key: String) {
        separate()
        string(key)
        byte(':'.code)
    }

    fun boolean(value: Boolean) = text(value.toString())

    fun decimal(integer: Any) = text(integer.toString())

    fun number(value: Double, bits: Int) {
        if (!value.isFinite()) throw outOfRange(value, "a finite number")
        text(shortest(value, bits))
    }

    fun string(text: String) = stringOf(toUtf8(text))

    fun stringOf(utf8: ByteArray) {
        byte('"'.code)
        for (index in utf8.indices) {
            val code = utf8.at(index)
            if (code >= 0x20 && code != '"'.code && code != '\\'.code) {
                byte(code)
                continue
            }
            val letter = "\"\\btnfr".getOrNull("\"\\\b\t\n\u000c\r".indexOf(code.toChar()))
            text("\\" + (letter ?: ("u" + code.toString(16).padStart(4, '0'))))
        }
        byte('"'.code)
    }

    fun <T> array(elements: List<T>, element: (T) -> Unit) {
        beginArray()
        each(elements, null) {
            separate()
            element(it)
        }
        endArray()
    }

    fun <T> map(entries: Map<String, T>, keys: Pattern?, value: (T) -> Unit) {
        beginObject()
        otherMembers(entries, null, keys, value)
        endObject()
    }

    /** In the order of the keys' UTF-8, so that equal values give equal bytes. */
    fun <T> otherMembers(entries: Map<String, T>, declared: Keys?, keys: Pattern?, value: (T) -> Unit) {
        for ((key, entry) in entries.entries.sortedWith { left, right -> compareScalars(left.key, right.key) }) {
            underKey(key) {
                key(key)
                if (declared != null && key in declared.indices) throw Fault("duplicate-key", 0, "a key that is not declared", quote(key))
                keys?.verify(key, 0)
                value(entry)
            }
        }
    }

    fun unknownMembers(members: JsonObject, declared: Keys) {
        val seen = HashSet<String>()
        val clash = members.members.find { it.first in declared.indices || !seen.add(it.first) }
        if (clash != null) throw Fault("duplicate-key", 0, "a key that is neither declared nor repeated", quote(clash.first))
        members(members)
    }

    private fun members(members: JsonObject) {
        for ((key, value) in members.members) {
            underKey(key) {
                key(key)
                anyValue(value)
            }
        }
    }

    fun anyValue(value: JsonValue) {
        when (value) {
            is JsonNull -> text("null")

            is JsonBoolean -> boolean(value.value)

            is JsonNumber -> text(value.literal)

            is JsonString -> string(value.value)

            is JsonArray -> array(value.elements, ::anyValue)

            is JsonObject -> {
                beginObject()
                members(value)
                endObject()
            }
        }
    }

    fun quoted(content: (JsonWriter) -> Unit) {
        val inner = JsonWriter(rounds)
        inner.depth = depth
        inner.descend()
        stringOf(inner.also(content).written())
    }

    /** Writes what JSON lacks, as an object with a key of its own. */
    inline fun item(key: String, content: () -> Unit) {
        beginObject()
        key(key)
        content()
        endObject()
    }

    fun tagged(number: String, content: () -> Unit) = item(TAG_KEY) {
        text(number)
        key(CONTENT_KEY)
        content()
    }

    fun itemFloat(value: Double) = if (value.isFinite()) text(floatDigits(value)) else item(FLOAT_KEY) { string("$value") }
}

/** A surrogate stands for a character above all that need none. */
private fun compareScalars(left: String, right: String): Int {
    fun rank(unit: Char) = unit.code + if (unit.isSurrogate()) 0x10000 else 0
    val index = (0 until minOf(left.length, right.length)).find { left[it] != right[it] }
    return if (index == null) left.length - right.length else rank(left[index]) - rank(right[index])
}
