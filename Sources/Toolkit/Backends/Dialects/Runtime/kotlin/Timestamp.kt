package wirejig

/** A moment in the years 0 to 9999. Its text is an RFC 3339 date and time in UTC. */
public data class Timestamp(
    /** Whole seconds since 1970. */
    public val epochSeconds: Long,
    public val nanoseconds: Int = 0,
) : Comparable<Timestamp> {
    init {
        require(epochSeconds in SECONDS && nanoseconds in 0..999_999_999) { "no moment in the years 0 to 9999" }
    }

    public val epochMilliseconds: Long get() = epochSeconds * 1000 + nanoseconds / 1_000_000

    override fun compareTo(other: Timestamp): Int = compareValuesBy(this, other, { it.epochSeconds }, { it.nanoseconds })

    override fun toString(): String {
        val (days, time) = epochSeconds.floorDiv(86400) to epochSeconds.mod(86400)
        var year = ((days + 719528) / 366).toInt()
        while (daysBefore(1, year + 1) <= days) year++
        val month = (1..12).last { daysBefore(it, year) <= days }
        val day = (days - daysBefore(month, year) + 1).toInt()
        val parts = listOf(month, day, time / 3600, time / 60 % 60, time % 60).map { "$it".padStart(2, '0') }
        val fraction = "$nanoseconds".padStart(9, '0').removeSuffix("000").removeSuffix("000")
        return "${"$year".padStart(4, '0')}-${parts[0]}-${parts[1]}T${parts.drop(2).joinToString(":")}.${fraction}Z"
    }

    public companion object {
        private val SECONDS = -62_167_219_200..<253_402_300_800
        private val FORM =
            Regex(
                """(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[1-3]\d)[Tt]([01]\d|2[0-3]):([0-5]\d):([0-5]\d)""" +
                    """(?:\.(\d{1,9}))?(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))""",
            )

        public fun fromEpochMilliseconds(milliseconds: Long): Timestamp = Timestamp(milliseconds.floorDiv(1000), milliseconds.mod(1000) * 1_000_000)

        /** Reads an RFC 3339 date and time with any offset; null for anything else. */
        public fun parse(text: String): Timestamp? {
            val parts = FORM.matchEntire(text)?.groupValues ?: return null

            fun part(index: Int) = parts[index].toIntOrNull() ?: 0
            val days = daysBefore(part(2), part(1)) + part(3) - 1
            val zone = (part(9) * 60 + part(10)) * if (parts[8] == "-") -1 else 1
            val seconds = ((days * 24 + part(4)) * 60 + part(5) - zone) * 60 + part(6)
            if (days >= daysBefore(part(2) + 1, part(1)) || seconds !in SECONDS) return null
            return Timestamp(seconds, parts[7].padEnd(9, '0').toInt())
        }

        /** From 1970 to the first of a month, of which 13 is the next January. */
        private fun daysBefore(month: Int, year: Int): Long {
            // Years that start in March have the leap day last. 400 more keep them positive.
            val years = year + if (month < 3) 399L else 400L
            return years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 - 865565
        }
    }
}
