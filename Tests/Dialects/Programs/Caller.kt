// Uses the code for Caller.wire as an app would, and then cuts each stream on standard input.
package calling

import wire.Caller
import wire.Caller.Version.V1
import wire.Caller.Version.V2
import wire.wirejig.DecodeException
import wire.wirejig.JsonNumber
import wire.wirejig.JsonObject
import wire.wirejig.JsonValue
import wire.wirejig.Present
import wire.wirejig.StreamDecoder
import wire.wirejig.WireException

private fun refusal(body: () -> Unit): String = try {
    body().let { "nothing" }
} catch (error: WireException) {
    error.message.orEmpty()
}

private fun expect(found: Any?, expected: Any?) = check(found == expected) { "$found, not $expected" }

private fun setting() = Caller.Setting(
    level = 75.5,
    count = 1,
    total = ULong.MAX_VALUE,
    mode = Caller.Mode.Unknown(9),
    name = "\u00e9",
    id = "00112233-4455-6677-8899-aabbccddeeff",
    parts = listOf(byteArrayOf(7)),
)

private fun values() {
    val bytes = setting().encode(V1)
    expect(bytes.toHexString(), "9701ffffffffffffffff0902c3a9ffeeddccbbaa99887766554433221100010107")
    expect(Caller.Setting.decode(bytes, V1), setting())
    expect(Caller.Setting.decode(bytes, V1).hashCode(), setting().hashCode())
    expect(setting() == setting().copy(parts = listOf(byteArrayOf(8))), false)
    expect(setting().copy(level = 75.6).encode(V1, rounding = true).toList(), bytes.toList())
    expect(Caller.GREETING + Caller.FRAME_CHARACTERISTIC, "hello00002a37-0000-1000-8000-00805f9b34fb")

    val login = Caller.Login("ann", "hunter2", Present(null))
    expect(login.encode(V1).decodeToString(), """{"user":"ann","token":"hunter2","hint":null}""")
    expect(login.copy(hint = null).encode(V1).decodeToString(), """{"user":"ann","token":"hunter2"}""")
    expect("ann" in "$login" && "hunter2" !in "$login", true)

    val free = """{"a":12345678901234567890123,"b":[0.1,null],"a":1e400}"""
    expect(Caller.Anything.decode(free.toByteArray(), V1).encode(V1).decodeToString(), free)
    expect(JsonValue.parse("""{"n": 1.0}"""), JsonObject("n" to JsonNumber(1)))
    expect(Caller.Item.decode("82f93c0001".hexToByteArray(), V1).encode(V1).toHexString(), "82f93c0001")
    expect(runCatching { Caller.Sized.decode(ByteArray(4), V1, width = 4) }.exceptionOrNull() is IllegalArgumentException, true)
}

private fun refusals() {
    val chain = generateSequence(Caller.Chain(listOf())) { Caller.Chain(listOf(it)) }.elementAt(100_000)
    listOf(
        refusal { setting().copy(level = 75.6).encode(V1) },
        refusal { setting().copy(count = 256).encode(V1) },
        refusal { setting().copy(mode = Caller.Mode.Unknown(1)).encode(V1) },
        refusal { setting().copy(name = "\ud800").encode(V1) },
        refusal { setting().copy(parts = listOf(ByteArray(0), ByteArray(256))).encode(V1) },
        refusal { setting().copy(extra = 1).encode(V1) },
        refusal { setting().encode(V2) },
        refusal { Caller.Login("ann", "far too long").encode(V1) },
        refusal { Caller.Login.decode("""{"user":"ann","token":987654}""".toByteArray(), V1) },
        refusal { chain.encode(V1) }.substringAfterLast(": "),
        refusal { Caller.Chain.decode(ByteArray(100_000) { 1 }, V1) }.substringAfterLast(": "),
        refusal { Caller.Tree.decode("""{"children":[""".repeat(100_000).toByteArray(), V1) }.substringAfterLast(": "),
        refusal { Caller.Item.decode(ByteArray(100_000) { -127 }, V1) }.substringAfterLast(": "),
    ).forEach(::println)
}

private fun <T : Any> cut(stream: StreamDecoder<T>, pieces: List<String>, encode: (T) -> ByteArray) = buildList {
    for (piece in pieces) {
        when (piece) {
            "finish" -> stream.finish()
            "reset" -> stream.reset()
            else -> stream.append(piece.hexToByteArray())
        }
        while (true) {
            try {
                add(encode(stream.next() ?: break).toHexString())
            } catch (error: DecodeException) {
                add("${error.code}@${error.offset}")
            }
        }
        add("${stream.pendingByteCount}")
    }
}

fun main() {
    values()
    refusals()
    for (words in generateSequence(::readlnOrNull).map { it.split(' ') }) {
        val events =
            when (words[0]) {
                "Frame" -> cut(Caller.Frame.stream(V1), words.drop(1)) { it.encode(V1) }
                "Stuffed" -> cut(Caller.Stuffed.stream(V1, maximumSize = 16), words.drop(1)) { it.encode(V1) }
                else -> cut(Caller.Line.stream(V1), words.drop(1)) { it.encode(V1) }
            }
        println(events.joinToString(" "))
    }
}
