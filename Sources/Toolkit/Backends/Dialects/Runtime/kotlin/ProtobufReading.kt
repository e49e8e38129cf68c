package wirejig

/** Turns a message into JSON in which each field is one member. An undeclared one is the hex of its records. */
internal class ProtobufReading(private val bytes: ByteArray, private val table: ProtobufTable, private val output: Transcript) {
    private val json = output.json

    /** The occurrences of a message merge as if they were one. */
    fun message(index: Int, parts: List<Record>, depth: Int) {
        if (depth >= DEEPEST_JSON) throw tooDeep(DEEPEST_JSON, parts[0].content)
        val fields = table.messages[index]
        val records = ArrayList<Record>()
        // The fields before a fault may have one of their own.
        val fault =
            try {
                for (part in parts) read(part, records, isMeasured = depth > 0)
                null
            } catch (fault: Fault) {
                if (fault.code == "too-large") throw fault
                fault
            }
        json.text("{")
        for ((number, own) in withoutDisplaced(records, fields).sortedBy { it.number }.groupBy { it.number }) {
            member(number, fields[number], own, depth + 1)
        }
        if (fault != null) throw fault
        json.text("}")
    }

    private fun read(outer: Record, records: MutableList<Record>, packing: Int? = null, isMeasured: Boolean = true) {
        val input = Reader(bytes)
        input.offset = outer.content
        if (isMeasured) input.narrow(outer.end - outer.content)
        while (input.remaining() > 0) {
            output.countItem(input.offset)
            records.add(if (packing == null) readRecord(input) else readValue(input, 0, packing, input.offset))
        }
    }

    /** Of a oneof only the last case counts, and only since another stood there. A union has no undeclared fields. */
    private fun withoutDisplaced(records: List<Record>, fields: Map<Int, ProtobufField>): List<Record> {
        val isUnion = fields.values.firstOrNull()?.rule == "alone"
        val winners = HashMap<Int, Int>()
        return records.asReversed().filter { record ->
            val group = fields[record.number]?.group ?: return@filter !isUnion
            (winners.getOrPut(group) { record.number } == record.number).also { if (!it) winners[group] = 0 }
        }.asReversed()
    }

    private fun member(number: Int, field: ProtobufField?, records: List<Record>, depth: Int) {
        if (field?.oneofKey != null) {
            output.member(field.oneofKey, records[0].start)
            json.text("{")
        }
        output.member("#$number", records[0].start)
        when (field?.rule) {
            null -> json.string(records.joinToString("") { toHex(bytes.copyOfRange(it.start, it.end)) })
            "repeated", "packed" -> list(field.kind, records, depth)
            "map" -> if (!putMisfit(records, MEASURED)) map(field, records, depth)
            else -> value(field.kind, records, depth)
        }
        if (field?.oneofKey != null) json.text("}")
    }

    private fun list(kind: ProtobufKind, records: List<Record>, depth: Int) {
        json.text("[")
        for (record in records) {
            val elements = ArrayList<Record>()
            if (record.wireType == MEASURED && kind.wireType != MEASURED) read(record, elements, kind.wireType) else elements.add(record)
            for (element in elements) {
                json.separate()
                value(kind, listOf(element), depth)
            }
        }
        json.text("]")
    }

    private fun map(field: ProtobufField, records: List<Record>, depth: Int) {
        val entries = LinkedHashMap<String, Triple<ByteArray, Int, List<Record>>>()
        for (record in records) {
            val parts = ArrayList<Record>().also { read(record, it) }

            fun part(number: Int, kind: ProtobufKind) =
                parts.filter { it.number == number }.ifEmpty { listOf(Record(0, kind.wireType, record.start, 0uL, record.end, record.end)) }
            val keys = part(1, field.keyKind)
            keys.find { it.wireType != field.keyKind.wireType }?.let {
                throw Fault("wrong-type", it.start, "${wireTypePhrase(field.keyKind.wireType)} as a key", wireTypePhrase(it.wireType))
            }
            val key = keys.last()
            val text = if (field.keyKind.name == "string") content(key) else toUtf8(number(field.keyKind, key.bits))
            entries.remove(toHex(text))
            entries[toHex(text)] = Triple(text, key.start, part(2, field.kind))
        }
        json.text("{")
        for ((key, start, values) in entries.values) {
            json.separate()
            output.anchor(start)
            json.stringOf(key)
            json.text(":")
            value(field.kind, values, depth)
        }
        json.text("}")
    }

    private fun content(record: Record) = bytes.copyOfRange(record.content, record.end)

    /** The last record wins, unless they are messages. */
    private fun value(kind: ProtobufKind, records: List<Record>, depth: Int) {
        if (putMisfit(records, kind.wireType)) return
        val last = records.last()
        output.anchor(if (kind.message == null) last.start else records[0].start)
        if (kind.message != null) return message(kind.message, records, depth)
        when (kind.name) {
            "string" -> json.stringOf(content(last))
            "bytes" -> output.byteString(content(last))
            "float" -> output.float(Float.fromBits(last.bits.toInt()).toDouble())
            "double" -> output.float(Double.fromBits(last.bits.toLong()))
            else -> json.text(number(kind, last.bits))
        }
    }

    private fun number(kind: ProtobufKind, bits: ULong): String = when (kind.name) {
        "bool" -> "${bits != 0uL}"

        // Some writers give a negative int32 only its own 32 bits.
        "int32", "sfixed32" -> if (bits shr 32 == 0uL) "${bits.toInt()}" else "${bits.toLong()}"

        "int64", "sfixed64" -> "${bits.toLong()}"

        "zigzag" -> "${fromZigzag(bits.toLong())}"

        else -> "$bits"
    }

    /** Leaves the error to the scanner, which knows the field's path and type. */
    private fun putMisfit(records: List<Record>, wireType: Int): Boolean {
        val misfit = records.find { it.wireType != wireType } ?: return false
        output.anchor(misfit.start)
        output.item(MISFIT_KEY, "\"${wireTypePhrase(misfit.wireType)} in place of ${wireTypePhrase(wireType)}\"")
        return true
    }
}
