package wirejig

// Each way in which a binary list can end. A filler may stand before and after any element.

private inline fun <T> Reader.list(filler: Int?, element: () -> T, isOver: (Int) -> Boolean): List<T> {
    skipFiller(filler)
    val outer = beginList()
    val elements = ArrayList<T>()
    while (!isOver(elements.size)) {
        elements.add(underIndex(elements.size, element))
        skipFiller(filler)
    }
    if ((left?.bit ?: 0) > 0) offset++
    endList(outer)
    return elements
}

internal fun <T> Reader.listToEnd(filler: Int?, element: () -> T): List<T> = list(filler, element) { offset == end }

internal fun <T> Reader.listOfCount(count: Int, filler: Int?, element: () -> T): List<T> = list(filler, element) { it >= count }

internal fun <T> Reader.listBefore(mark: Int, filler: Int?, element: () -> T): List<T> = list(filler, element) { offset == end || bytes.at(offset) == mark }

internal fun <T> Reader.listThrough(mark: Int, filler: Int?, element: () -> T): List<T> = listBefore(mark, filler, element).also { skip(1) }

internal fun <T> Reader.listOfBits(width: Int, filler: Int?, element: () -> T): List<T> =
    list(filler, element) { 8 * minOf(remaining(), 16) - state.bit < width }

/** Integers of one size that need no check. Without a count they run to the end. */
internal inline fun <T> Reader.numbers(count: Int?, size: Int, element: () -> T): List<T> {
    val whole = minOf(count ?: Int.MAX_VALUE, remaining() / size)
    val elements = List(whole) { element() }
    if (if (count == null) offset != end else count > whole) underIndex(whole) { skip(size) }
    return elements
}

/** Leaves out each element that is invalid. */
internal fun <T> Reader.lenientList(stepOver: () -> Unit, filler: Int?, element: () -> T): List<T> {
    val elements = ArrayList<T>()
    val (outer, levels, carried) = Triple(limit, depth, left)
    skipFiller(filler)
    while (offset != end) {
        val start = offset
        if (attempt { elements.add(element()) } == null) {
            restore(outer)
            offset = start
            depth = levels
            left = carried
            underIndex(elements.size, stepOver)
        }
        skipFiller(filler)
    }
    return elements
}

/** Confines reading to the elements before one that the limit cuts short. */
internal fun Reader.narrowToWholeElements(filler: Int?, stepOver: () -> Unit): Int {
    val start = offset
    var cut = 0
    try {
        while (offset != end) {
            cut = remaining()
            stepOver()
            skipFiller(filler)
            cut = 0
        }
    } catch (fault: Fault) {
        // Any other fault is for the list to report.
        if (!fault.needsMoreBytes && fault.code != "length-mismatch") cut = 0
    }
    offset = start
    return narrowLeaving(cut)
}

/** No element may start with the list's filler or sentinel. */
internal fun <T> Writer.each(elements: List<T>, mark: Int?, element: (T) -> Unit) {
    val outer = beginList()
    elements.forEachIndexed { index, value ->
        val start = offset
        underIndex(index) {
            element(value)
            if (peek(start) == (mark ?: -1)) throw ambiguous("it starts with the byte that ends or pads its list")
        }
    }
    endList(outer)
}

internal fun <T> hasElement(elements: List<T>, beforeLast: Boolean, test: (T) -> Boolean) =
    elements.indexOfFirst(test) in 0 until elements.size - if (beforeLast) 1 else 0

/** Elements whose key is null may repeat. Cases may hold a key in integers of different types. */
internal fun <T> isUnique(elements: List<T>, key: (T) -> Any?): Boolean {
    val seen = HashSet<String>()
    return elements.all { element -> key(element)?.let { seen.add(describe(it)) } ?: true }
}
