package wirejig

internal const val VARINT = 0
internal const val EIGHT_BYTES = 1
internal const val MEASURED = 2
private const val GROUP_START = 3
private const val GROUP_END = 4
internal const val FOUR_BYTES = 5

internal val PROTOBUF_VARINT = Varint(64, isLittle = true, isMinimal = false, isSigned = false)

internal fun wireTypePhrase(wireType: Int) =
    listOf("a varint", "a field of 8 bytes", "a field with a length", "a group", "a group", "a field of 4 bytes")[wireType]

/** How one value is coded. A message has its index in the table after a colon. */
internal class ProtobufKind(text: String) {
    val name = text.substringBefore(':')
    val message = text.substringAfter(':').toIntOrNull()
    val wireType =
        when (name) {
            "fixed32", "sfixed32", "float" -> FOUR_BYTES
            "fixed64", "sfixed64", "double" -> EIGHT_BYTES
            "string", "bytes", "message" -> MEASURED
            else -> VARINT
        }
}

/** From a number, a kind and a rule. After a colon, a map has the kind of its keys and a oneof its index. */
internal class ProtobufField(words: List<String>) {
    val number = words[0].toInt()
    val kind = ProtobufKind(words[1])
    val rule = words[2].substringBefore(':')
    val keyKind = ProtobufKind(words[2].substringAfter(':'))

    /** The fields of one group displace each other. */
    val group = if (rule == "alone") 0 else words[2].substringAfter(':').toIntOrNull()

    /** The key under which the JSON has its oneof. */
    val oneofKey = group?.takeIf { rule == "oneof" }?.let { "oneof ${it + 1}" }
}

/** The fields of each message of one spec, as the wire does not say what a field is. */
internal class ProtobufTable(messages: List<String>) {
    val messages: List<Map<Int, ProtobufField>> =
        messages.map { fields -> fields.split(',').filter { it.isNotEmpty() }.map { ProtobufField(it.split(' ')) }.associateBy { it.number } }
}

/** One occurrence of a field. It starts at its key, and its content is what a length measures. */
internal class Record(val number: Int, val wireType: Int, val start: Int, val bits: ULong, val content: Int, var end: Int)

internal fun readValue(input: Reader, number: Int, wireType: Int, start: Int): Record {
    val bits =
        when (wireType) {
            VARINT, MEASURED -> PROTOBUF_VARINT.read(input)
            EIGHT_BYTES -> input.word(8, true)
            FOUR_BYTES -> input.word(4, true)
            else -> 0uL
        }
    val content = input.skip(if (wireType == MEASURED) minOf(bits, 0x7fffffffuL).toInt() else 0)
    return Record(number, wireType, start, bits, content, input.offset)
}

private fun readKeyAndValue(input: Reader): Record {
    val (start, key) = input.offset to PROTOBUF_VARINT.read(input)
    val (number, wireType) = (key shr 3).toLong() to (key.toInt() and 7)
    if (wireType <= FOUR_BYTES && number in 1..<(1 shl 29)) return readValue(input, number.toInt(), wireType, start)
    throw Fault("invalid-format", start, "the key of a protobuf field", "the number $number with the wire type $wireType")
}

/** A group is passed over. */
internal fun readRecord(input: Reader): Record {
    val first = readKeyAndValue(input)
    val open = ArrayList<Int>()
    var last = first
    while (true) {
        if (last.wireType == GROUP_START) open.add(last.number)
        if (last.wireType == GROUP_END && open.removeLastOrNull() != last.number) {
            throw Fault("invalid-format", last.start, "a protobuf field", "the end of a group that is not open")
        }
        if (open.isEmpty()) return first.apply { end = input.offset }
        if (open.size > DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, last.start)
        last = readKeyAndValue(input)
    }
}

internal class ProtobufSyntax(private val table: ProtobufTable, private val message: Int) : ItemSyntax("protobuf") {
    override fun readItems(bytes: ByteArray, output: Transcript) =
        ProtobufReading(bytes, table, output).message(message, listOf(Record(0, MEASURED, 0, 0uL, 0, bytes.size)), 0)

    override fun writeItems(value: JsonValue, output: Writer) = ProtobufWriting(table, output).message(message, value)
}
