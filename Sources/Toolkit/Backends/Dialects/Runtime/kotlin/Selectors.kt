package wirejig

/** A value that must always be the same. */
internal class Constant(json: String) {
    private val value = JsonValue.parse(json)

    fun expect(input: Scanner) {
        val (start, found) = input.startOfValue() to input.anyValue()
        if (found != value) throw Fault("wrong-constant", start, phrase(value), phrase(found))
    }
}

/** The strings or integers that name each case. If it is open, any other is the case after the last. */
internal class Names(
    private val spellings: List<List<String>>,
    private val areNumbers: Boolean,
    private val isOpen: Boolean,
    private val ignoresCase: Boolean,
) {
    private val indices = spellings.flatMapIndexed { index, own -> own.map { folded(it) to index } }.reversed().toMap()
    val unknown get() = spellings.size

    private fun folded(name: String) = if (ignoresCase) lowerAscii(name) else name

    fun index(name: String, offset: Int): Int {
        fun shown(text: String) = if (areNumbers) text else quote(text)
        return indices[folded(name)]
            ?: if (isOpen) unknown else throw unknownValue(shown(name), listed(spellings.map { shown(it[0]) }), offset)
    }

    fun read(input: Scanner): Int {
        val start = input.startOfValue()
        return index(if (areNumbers) input.long("${Long.MIN_VALUE}...${Long.MAX_VALUE}").toString() else input.string(), start)
    }

    fun expectUnknown(name: String) {
        if (folded(name) in indices) throw readsAsAnotherCase()
    }
}

/** Tells which case of a union the value ahead is. */
internal abstract class Selector {
    protected abstract fun find(input: Scanner, start: Int): Int

    fun select(input: Scanner): Int = input.lookingAhead { find(input, input.startOfValue()) }

    fun verify(index: Int, output: Writer, start: Int) {
        if (attempt { select(Scanner(output.slice(start, output.offset))) } != index) throw readsAsAnotherCase()
    }

    /** Goes through the keys of an object until [isEnough] says so, and tells whether it did. */
    protected inline fun seek(input: Scanner, isEnough: (String) -> Boolean): Boolean {
        var isFirst = true
        input.open('{')
        while (input.hasMore('}', isFirst)) {
            val key = input.key()
            if (isEnough(key)) return true
            underKey(key) { input.skip() }
            isFirst = false
        }
        return false
    }
}

/** Cases are named by the value under one key, which may have other spellings. */
internal class TagSelector(private val keys: List<String>, private val names: Names) : Selector() {
    override fun find(input: Scanner, start: Int): Int {
        if (!seek(input) { it in keys }) throw missingKey(keys[0], start)
        return underKey(keys[0]) { names.read(input) }
    }
}

/** Cases are named by the only key of an object. */
internal class KeySelector(private val names: Names) : Selector() {
    override fun find(input: Scanner, start: Int): Int {
        val index =
            input.lookingAhead {
                input.open('{')
                if (input.hasMore('}', true)) names.index(input.key(), input.stringStart) else null
            }
        if (index == null && input.source == "protobuf") throw Fault("missing-field", start, "one of its cases", "none")
        // An unknown case is read as any value, which would let a second key pass.
        if (index == names.unknown) input.onlyMember(null) { input.skip() }
        return index ?: throw wrongLength(0, "key", 1, 1, start)
    }
}

/** Some types of JSON, the keys that an object needs, and by their places any constants that an array does. */
internal class Shape(val kinds: List<String>, val keys: List<String>, constants: List<String>) {
    val constants = constants.map { if (it.isEmpty()) null else Constant(it) }

    fun hasConstants(input: Scanner): Boolean = input.lookingAhead {
        if (constants.isNotEmpty()) input.open('[')
        constants.withIndex().all { (place, constant) ->
            input.hasMore(']', place == 0) && (if (constant == null) input.skip() else attempt { constant.expect(input) }) != null
        }
    }
}

/** The first shape that fits is the case. */
internal class ShapeSelector(private val shapes: List<Shape>) : Selector() {
    private val keys = shapes.flatMap { it.keys }.toSet()

    override fun find(input: Scanner, start: Int): Int {
        val kind = input.peekKind()
        val present = HashSet<String>()
        // Once the first shape of this kind has its keys, no later key can change the case.
        val enough = shapes.find { kind in it.kinds }?.keys.orEmpty()
        if (kind == "object" && enough.isNotEmpty() && !input.isAtItem()) {
            input.lookingAhead { seek(input) { it in keys && present.add(it) && present.containsAll(enough) } }
        }
        val index =
            shapes.indexOfFirst {
                kind in it.kinds && (kind != "object" || present.containsAll(it.keys)) && (kind != "array" || it.hasConstants(input))
            }
        if (index >= 0) return index
        if (kind == "array" && shapes.any { it.constants.isNotEmpty() }) {
            throw unknownValue("another", "an array with the constants of a case", start)
        }
        val choices = shapes.filter { it.keys.isNotEmpty() }.map { listed(it.keys.map(::quote), "and") }
        if (kind == "object" && choices.isNotEmpty()) throw unknownValue("one without", "an object with ${listed(choices)}", start)
        throw input.wrongType(listed(KINDS.filterKeys { own -> shapes.any { own in it.kinds } }.values.toList()))
    }
}

private val KINDS =
    mapOf(
        "null" to "null",
        "bool" to "a boolean",
        "number" to "a number",
        "string" to "a string",
        "array" to "an array",
        "object" to "an object",
    )
