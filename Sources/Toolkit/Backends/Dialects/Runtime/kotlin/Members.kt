package wirejig

/** The keys of a struct, each with its other spellings. A field that the version lacks has none. */
internal class Keys(
    val spellings: List<List<String>>,
    forbidden: List<String>,
    /** Whether any other key is `ignored`, `kept` or `refused`. */
    val undeclared: String,
) {
    val indices: Map<String, Int> =
        (spellings + forbidden.map(::listOf)).flatMapIndexed { index, own -> own.map { it to index } }.toMap()
}

/** Goes through the members or elements of one struct, and deals with those that no field takes. */
internal class Members(private val input: Scanner, private val keys: Keys, private val isArray: Boolean) {
    /** The field whose value comes next. */
    var index = -1
    private var count = 0
    private val seen = BooleanArray(keys.spellings.size)
    private var others: HashSet<String>? = null
    private val kept = ArrayList<Pair<String, JsonValue>>()

    init {
        input.open(if (isArray) '[' else '{')
    }

    fun kept() = JsonObject(kept)

    fun next(): Boolean {
        while (input.hasMore(if (isArray) ']' else '}', count++ == 0)) {
            if (if (isArray) takeElement() else takeMember()) return true
        }
        return false
    }

    private fun takeElement(): Boolean {
        index = count - 1
        if (!keys.spellings.getOrNull(index).isNullOrEmpty()) return true
        if (keys.undeclared == "refused") throw outOfRange("more", "at most ${counted(index, "element")}", input.startOfValue())
        input.skip()
        return false
    }

    private fun takeMember(): Boolean {
        val key = input.key()
        index = keys.indices[key] ?: -1
        if (index in seen.indices) {
            if (seen[index]) throw duplicateKey(key, input.stringStart)
            seen[index] = true
            return true
        }
        if (index >= 0) throw unwanted(key, "forbidden-key", "is not allowed here")
        if (keys.undeclared == "refused") throw unwanted(key, "undeclared-key", "is not declared")
        if (!(others ?: HashSet<String>().also { others = it }).add(key)) throw duplicateKey(key, input.stringStart)
        underKey(key) { if (keys.undeclared == "kept") kept.add(key to input.anyValue()) else input.skip() }
        return false
    }

    private fun unwanted(key: String, code: String, verdict: String) =
        Fault(code, input.stringStart, "a declared key", quote(key), "the key ${quote(key)} $verdict").withinKey(key)
}
