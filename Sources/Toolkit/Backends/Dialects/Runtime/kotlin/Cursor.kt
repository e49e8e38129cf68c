package wirejig

/** What one element of a list leaves for the next. */
internal class Carried {
    var cells = arrayOfNulls<Long>(4)

    /** How many bits of a byte the elements of a packed list have taken. */
    var bit = 0
    var hasElement = false

    /** One packed struct may start where the last ended, inside a byte. */
    var isPacked = false

    /** The next list goes on from these cells, and leaves its own behind. */
    var continues = false
}

/** What reading and writing have in common. */
internal abstract class Cursor {
    var offset = 0

    /** How many levels of a type that contains itself are open. */
    var depth = 0

    /** Most messages never need one. */
    var left: Carried? = null

    val state: Carried get() = left ?: Carried().also { left = it }

    fun carried(cell: Int): Long? = left?.cells?.get(cell)

    fun carry(cell: Int, value: Long) {
        state.cells[cell] = value
    }

    fun pack() {
        state.isPacked = true
    }

    fun continueList() {
        state.continues = true
    }

    fun nest() {
        if (depth == 32) throw tooDeep(32, offset)
        depth++
    }

    fun unnest() {
        depth--
    }

    /** Returns what to hand to [endList]. */
    fun beginList(): Carried? {
        val outer = left
        left = null
        if (outer != null && outer.continues) state.cells = outer.cells
        return outer
    }

    fun endList(outer: Carried?) {
        outer?.continues = false
        left = outer
    }

    /** Whether the element at hand needs a separator before it. */
    fun followsElement(): Boolean = state.hasElement.also { state.hasElement = true }
}

/** How many bytes lie before a terminator; negative if there is none. The byte after an escape starts none. */
internal fun distance(bytes: ByteArray, start: Int, end: Int, terminator: ByteArray, escape: Int? = null): Int {
    var index = start
    while (index < end) {
        if (bytes.holds(terminator, index, end)) return index - start
        index += if (bytes.at(index) == escape) 2 else 1
    }
    return -1
}

internal fun joinBytes(bytes: ByteArray, start: Int, count: Int, isLittle: Boolean): ULong {
    var word = 0L
    for (index in 0 until count) word = word shl 8 or bytes.at(start + if (isLittle) count - 1 - index else index).toLong()
    return word.toULong()
}
