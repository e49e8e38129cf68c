package wirejig

/** What both kinds of error tell. */
public sealed class WireException(
    /** The kind of fault, such as `truncated`. */
    public val code: String,
    /** The field at fault, such as `inputs[2].label`. */
    public val path: String,
    /** The cause in words, without the place. */
    public val reason: String,
    place: String,
) : RuntimeException((if (place.isEmpty()) "" else "$place: ") + "$reason [$code]")

/** Why bytes are not a valid message, and where. JSON is named by its keys on the wire. */
public class DecodeException internal constructor(
    code: String,
    path: String,
    reason: String,
    /** The byte at fault, counted from the start of the message. */
    public val offset: Int,
) : WireException(code, path, reason, if (path.isEmpty()) "offset $offset" else "$path at offset $offset") {
    /** Whether the input only ends early, so that more bytes may make it valid. */
    public val needsMoreBytes: Boolean get() = code == "truncated"
}

/** Why a value cannot be written. */
public class EncodeException internal constructor(code: String, path: String, reason: String) : WireException(code, path, reason, path)

/** An error on its way out, which gathers its path as it goes. */
internal class Fault(var code: String, var offset: Int, val expected: String, found: String, var reason: String = "expected $expected, found $found") :
    RuntimeException() {
    var path = ""

    /** Bytes without which more input cannot change it. */
    var awaited = ByteArray(0)

    val needsMoreBytes get() = code == "truncated"

    fun movedTo(place: Int): Fault = apply { offset = place }

    fun withinKey(key: String): Fault {
        val isPlain = key.length in 1..64 && key.all { it in '!'..'~' && it !in ".[]\"" }
        return within(this, if (isPlain) key else "[${quote(key)}]")
    }

    fun withinIndex(index: Int): Fault = within(this, "[$index]")
}

internal fun within(fault: Fault, step: String): Fault {
    val isJoined = step.isEmpty() || fault.path.isEmpty() || fault.path.startsWith("[")
    fault.path = if (isJoined) step + fault.path else "$step.${fault.path}"
    return fault
}

/** Takes out what a fault quotes, if it lies under one of some steps of a path. The empty step is all. */
internal fun concealing(fault: Fault, steps: List<String>): Fault {
    val path = fault.path
    // A fault of syntax may quote the start of any value, and a checksum tells of all that it covers.
    val isWide = fault.code == "invalid-json" || fault.code == "bad-checksum"
    val step = steps.find { it.isEmpty() || path == it || path.startsWith("$it.") || path.startsWith("$it[") }
    if (step == null && !isWide) return fault
    // These would tell the secret by what they expect.
    val isTelling = fault.code in listOf("wrong-constant", "bad-checksum", "inexact-value")
    fault.path = step ?: path
    fault.reason = "expected ${if (isTelling) "another value" else fault.expected}, found $MASK"
    return fault
}

internal fun decodeError(fault: Fault) = DecodeException(fault.code, fault.path, fault.reason, fault.offset)

internal fun encodeError(fault: Fault) = EncodeException(fault.code, fault.path, fault.reason)

internal fun badArgument(found: Any, name: String, allowed: String) = IllegalArgumentException("$name must be in $allowed, but is $found")

/** Nothing, if it throws a fault. */
internal inline fun <T> attempt(body: () -> T): T? = try {
    body()
} catch (fault: Fault) {
    null
}

internal inline fun <T> underKey(key: String, body: () -> T): T = try {
    body()
} catch (fault: Fault) {
    throw fault.withinKey(key)
}

internal inline fun <T> underIndex(index: Int, body: () -> T): T = try {
    body()
} catch (fault: Fault) {
    throw fault.withinIndex(index)
}
