package wirejig

/** One line from `wirejig conform`: a message, a version, hex, and any `NAME=VALUE`. */
internal class Question(line: String) {
    private val words = line.trim().split(' ') + listOf("", "")
    val message = words[0]
    val version = words[1]
    val data = fromHex(words[2].removePrefix("-"))

    fun argument(name: String, fallback: String) = words.drop(3).findLast { it.startsWith("$name=") }?.substringAfter('=') ?: fallback
}

/** With `--offsets` an error also has its offset and its path. */
internal fun serve(arguments: Array<String>, answer: (Question) -> String) {
    while (true) {
        val question = Question(readlnOrNull() ?: return)
        val line =
            try {
                answer(question)
            } catch (error: DecodeException) {
                "error ${error.code}" + if ("--offsets" in arguments) " ${error.offset} ${JsonString(error.path)}" else ""
            } catch (error: NoSuchElementException) {
                "error"
            }
        // The encoding of standard output depends on the locale.
        println(buildString { for (unit in line) append(if (unit.code < 0x7f) unit else "\\u" + unit.code.toString(16).padStart(4, '0')) })
    }
}

internal fun <T> accept(message: T, encode: (T) -> ByteArray, value: String): String {
    val again =
        try {
            toHex(encode(message)).ifEmpty { "-" }
        } catch (error: EncodeException) {
            "?"
        }
    return "ok $again $value".trimEnd()
}

internal fun <T> pick(name: String, names: List<String>, values: List<T>): T = values[names.indices.first { names[it] == name }]

internal fun parseLong(text: String): Long = text.toLongOrNull() ?: text.toULongOrNull()?.toLong() ?: throw NoSuchElementException()

internal fun showJson(value: JsonValue) = value.toString()

internal fun showFloat(value: Double, bits: Int) = if (value.isFinite()) shortest(value, bits) else "\"$value\""

internal fun showScalar(value: Any): String = when (value) {
    is String, is Timestamp, is MedicalFloat.Special -> JsonString("$value").toString()
    is ByteArray -> "\"${toHex(value)}\""
    is DataUri -> showFields(listOf("mediaType", "data"), listOf(value.mediaType, value.data).map(::showScalar))
    else -> value.toString()
}

internal fun <T> showList(elements: List<T>, show: (T) -> String) = elements.joinToString(",", "[", "]", transform = show)

internal fun <T> showMap(entries: Map<String, T>, show: (T) -> String) =
    entries.entries.joinToString(",", "{", "}") { "${JsonString(it.key)}:${show(it.value)}" }

internal fun showCase(name: String, value: String) = "{\"$name\":$value}"

/** It leaves out each field that has no text, and the kept keys if there are none. */
internal fun showFields(names: List<String>, values: List<String>) =
    showMap(names.zip(values).filter { it.second.isNotEmpty() && it != ("\$unknown" to "{}") }.toMap()) { it }
