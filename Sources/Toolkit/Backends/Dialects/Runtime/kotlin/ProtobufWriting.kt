package wirejig

/** Writes the protobuf that some JSON stands for: fields by rising number, then the undeclared ones. */
internal class ProtobufWriting(private val table: ProtobufTable, private val output: Writer) {
    private fun misfit(value: JsonValue) = Fault("wrong-type", 0, "a value that its protobuf field can hold", phrase(value))

    private fun members(value: JsonValue) = (value as? JsonObject ?: throw misfit(value)).members

    private fun number(key: String) = key.drop(1).toIntOrNull()?.takeIf { key == "#$it" }

    fun message(index: Int, value: JsonValue) {
        val known = ArrayList<Pair<ProtobufField, JsonValue>>()
        val unknown = Writer()
        for (member in members(value)) {
            val count = known.size
            val isOneof = !member.first.startsWith("#") || member.first.startsWith("##")
            for ((key, content) in if (isOneof) members(member.second) else listOf(member)) {
                val field = table.messages[index][number(key) ?: 0] ?: continue
                if (member.first != (field.oneofKey ?: key)) throw readsAsAnotherCase()
                known.add(field to content)
            }
            if (known.size == count) unknown.append(records(member.first, member.second))
        }
        for ((field, content) in known.sortedBy { it.first.number }) field(field, content)
        output.append(unknown.written())
    }

    /** The bytes of an undeclared field that was kept, which must all be of its number. */
    private fun records(key: String, value: JsonValue): ByteArray {
        val input = Reader(value.hexBytes() ?: ByteArray(0))
        do {
            if (attempt { readRecord(input).number == number(key) } != true) {
                val expected = "a field's number with its bytes, such as \"#6\": \"300a\""
                throw Fault("invalid-format", 0, expected, "${phrase(value)} under ${quote(key)}")
            }
        } while (input.remaining() > 0)
        return input.bytes
    }

    private fun field(field: ProtobufField, value: JsonValue) {
        fun elements() = (value as? JsonArray ?: throw misfit(value)).elements
        when (field.rule) {
            "repeated" -> elements().forEach { record(field.number, field.kind, it) }

            "packed" -> if (elements().isNotEmpty()) measured(field.number) { elements().forEach { value(field.kind, it) } }

            "map" ->
                for ((text, content) in members(value)) {
                    val key = if (field.keyKind.name == "string") JsonString(text) else attempt { Scanner(toUtf8(text)).anyValue() }
                    measured(field.number) {
                        record(1, field.keyKind, key ?: JsonNull)
                        record(2, field.kind, content)
                    }
                }

            else -> {
                val isZero = value == JsonString("") || value.content(BYTES_KEY) == JsonString("") || bits(field.kind, value) == 0L
                if (field.rule != "implicit" || !isZero) record(field.number, field.kind, value)
            }
        }
    }

    private fun key(number: Int, wireType: Int) = PROTOBUF_VARINT.write(output, number.toLong() shl 3 or wireType.toLong())

    private inline fun measured(number: Int, content: () -> Unit) {
        key(number, MEASURED)
        val start = output.offset
        output.byte(0)
        content()
        PROTOBUF_VARINT.patch(output, output.offset - start - 1L, start)
    }

    private fun record(number: Int, kind: ProtobufKind, value: JsonValue) {
        if (kind.wireType == MEASURED) return measured(number) { value(kind, value) }
        key(number, kind.wireType)
        value(kind, value)
    }

    private fun value(kind: ProtobufKind, value: JsonValue) {
        if (kind.message != null) return message(kind.message, value)
        when (kind.name) {
            "string" -> output.text((value as? JsonString ?: throw misfit(value)).value)

            "bytes" -> output.append(value.content(BYTES_KEY).hexBytes() ?: throw misfit(value))

            else -> {
                val bits = bits(kind, value) ?: throw misfit(value)
                if (kind.wireType == VARINT) return PROTOBUF_VARINT.write(output, bits)
                output.long(bits, if (kind.wireType == FOUR_BYTES) 4 else 8, true)
            }
        }
    }

    /** Null unless the kind is a bool or a number, and holds this value. */
    private fun bits(kind: ProtobufKind, value: JsonValue): Long? = when (kind.name) {
        "bool" -> (value as? JsonBoolean)?.let { if (it.value) 1L else 0L }
        "unsigned", "fixed32", "fixed64" -> (value as? JsonNumber)?.toULongOrNull()?.toLong()
        "int32", "int64", "sfixed32", "sfixed64" -> (value as? JsonNumber)?.toLongOrNull()
        "zigzag" -> (value as? JsonNumber)?.toLongOrNull()?.let(::toZigzag)
        "float" -> value.itemFloat()?.let { it.toFloat().toRawBits().toLong() }
        "double" -> value.itemFloat()?.toRawBits()
        else -> null
    }
}
