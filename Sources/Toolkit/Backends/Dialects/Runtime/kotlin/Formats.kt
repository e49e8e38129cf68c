package wirejig

// The values that travel in JSON as strings of a set form.

private fun ByteArray.sized(least: Int, most: Int, offset: Int) = if (size in least..most) this else throw wrongLength(size, "byte", least, most, offset)

private fun fromBase64(text: String, offset: Int): ByteArray = attempt { Base64Coding().decoded(text.encodeToByteArray()) }
    ?: throw Fault("invalid-format", offset, "base64", otherText(text, 4))

/** The text may spell a message with secrets, so it is not quoted. */
private fun otherText(text: String, unit: Int) = if (text.length % unit == 0) "another character" else counted(text.length, "character")

internal fun scanBase64(input: Scanner, least: Int, most: Int) = fromBase64(input.string(), input.stringStart).sized(least, most, input.stringStart)

internal fun putBase64(output: JsonWriter, bytes: ByteArray) = output.stringOf(Writer().also { Base64Coding().encode(bytes, it) }.written())

internal fun scanHex(input: Scanner, least: Int, most: Int): ByteArray {
    val text = input.string()
    if (!isHex(text)) throw Fault("invalid-format", input.stringStart, "pairs of hex digits", otherText(text, 2))
    return fromHex(text).sized(least, most, input.stringStart)
}

internal fun putHex(output: JsonWriter, bytes: ByteArray, isUpperCase: Boolean) = output.string(toHex(bytes).let { if (isUpperCase) it.uppercase() else it })

internal fun scanByteString(input: Scanner, least: Int, most: Int): ByteArray =
    if (input.isAtItem(BYTES_KEY)) input.item { scanHex(input, least, most) } else throw input.wrongType("bytes")

internal fun putByteString(output: JsonWriter, bytes: ByteArray) = output.item(BYTES_KEY) { putHex(output, bytes, false) }

private fun isMediaType(text: String) =
    text.all { it in '!'..'~' && it != ',' } && text.substringBefore(';').let { it.isEmpty() || '/' in it.drop(1).dropLast(1) }

internal fun scanDataUri(input: Scanner, least: Int, most: Int): DataUri {
    val text = input.string()
    val header = text.substringBefore(',', "")
    val mediaType = header.drop(5).dropLast(7)
    if (lowerAscii(header) != "data:${lowerAscii(mediaType)};base64" || !isMediaType(mediaType)) {
        throw Fault("invalid-format", input.stringStart, "a data URI such as data:image/jpeg;base64,\u2026", quote(text))
    }
    return DataUri(mediaType, fromBase64(text.substringAfter(','), input.stringStart).sized(least, most, input.stringStart))
}

internal fun putDataUri(output: JsonWriter, uri: DataUri) {
    if (!isMediaType(uri.mediaType)) {
        throw within(Fault("invalid-format", 0, "a media type such as image/jpeg", quote(uri.mediaType)), "mediaType")
    }
    val text = Writer()
    text.text("data:${uri.mediaType};base64,")
    Base64Coding().encode(uri.data, text)
    output.stringOf(text.written())
}

internal fun scanUuid(input: Scanner) = checkUuid(input.string(), input.stringStart)

internal fun putUuid(output: JsonWriter, uuid: String, isUpperCase: Boolean) = output.string(checkUuid(uuid).let { if (isUpperCase) it.uppercase() else it })

internal fun scanDate(input: Scanner): Timestamp {
    val text = input.string()
    return Timestamp.parse(text)
        ?: throw Fault("invalid-format", input.stringStart, "a date such as 2023-11-14T22:15:23.456Z", quote(text))
}

internal fun putDate(output: JsonWriter, date: Timestamp) = output.string(date.toString())

/** Reads bytes that hold a message. Faults inside are reported at their start. */
internal fun <T> scanEmbedded(input: Scanner, spelling: String, content: (Reader) -> T): T {
    val start = input.startOfValue()
    val scan = if (spelling == "base64") {
        ::scanBase64
    } else if (spelling == "byteString") {
        ::scanByteString
    } else {
        ::scanHex
    }
    val inner = Reader(scan(input, 0, Int.MAX_VALUE))
    try {
        return content(inner).also { inner.expectEnd() }
    } catch (fault: Fault) {
        // The text around the bytes is whole and sound, so no more input can help.
        if (fault.needsMoreBytes) fault.code = "length-mismatch"
        if (fault.code == "invalid-json") fault.code = "invalid-format"
        fault.reason += ", at byte ${fault.offset} of its content"
        throw fault.movedTo(start)
    }
}

internal fun putEmbedded(output: JsonWriter, spelling: String, content: (Writer) -> Unit) {
    val bytes = Writer(output.rounds).also(content).written()
    when (spelling) {
        "base64" -> putBase64(output, bytes)
        "byteString" -> putByteString(output, bytes)
        else -> putHex(output, bytes, spelling == "upperCaseHex")
    }
}
