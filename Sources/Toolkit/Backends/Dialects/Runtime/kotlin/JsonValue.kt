package wirejig

/** Any JSON. Its text is compact JSON. */
public sealed class JsonValue {
    final override fun toString(): String = JsonWriter().apply {
        depth = Int.MIN_VALUE
        attempt { anyValue(this@JsonValue) }
    }.written().decodeToString()

    public companion object {
        /** Reads one whole JSON text, or throws [DecodeException]. */
        public fun parse(text: String): JsonValue = JsonSyntax().decode(text.encodeToByteArray()) { it.anyValue() }
    }
}

public object JsonNull : JsonValue()

public data class JsonBoolean(public val value: Boolean) : JsonValue()

public data class JsonString(public val value: String) : JsonValue()

public data class JsonArray(public val elements: List<JsonValue>) : JsonValue()

/** A number of any size and precision, kept as it was spelled. It compares by value. */
public class JsonNumber internal constructor(internal val literal: String) : JsonValue() {
    public constructor(value: Int) : this(value.toString())

    public constructor(value: Long) : this(value.toString())

    public constructor(value: Double) : this(shortest(value, 64)) {
        require(value.isFinite()) { "JSON has no $value" }
    }

    /** The nearest. */
    public fun toDouble(): Double = literal.toDouble()

    /** Null if it has a fraction or does not fit. */
    public fun toLongOrNull(): Long? = decimal(literal).integer.toLongOrNull()

    public fun toULongOrNull(): ULong? = decimal(literal).integer.toULongOrNull()

    override fun equals(other: Any?): Boolean = other is JsonNumber && decimal(literal) == decimal(other.literal)

    override fun hashCode(): Int = decimal(literal).hashCode()
}

/** It keeps the order of its members, and any key that repeats. It compares in any order. */
public class JsonObject(public val members: List<Pair<String, JsonValue>>) : JsonValue() {
    public constructor(vararg members: Pair<String, JsonValue>) : this(members.toList())

    public val size: Int get() = members.size

    /** The last value under a key. */
    public operator fun get(key: String): JsonValue? = members.findLast { it.first == key }?.second

    private val sorted get() = members.sortedBy { it.first }

    override fun equals(other: Any?): Boolean = other is JsonObject && sorted == other.sorted

    override fun hashCode(): Int = sorted.hashCode()
}

internal fun phrase(value: JsonValue): String = when (value) {
    is JsonNull, is JsonBoolean -> value.toString()
    is JsonNumber -> "the number ${abridged(value.literal)}"
    is JsonString -> "the string ${quote(value.value)}"
    is JsonArray -> "an array"
    is JsonObject -> "an object"
}
