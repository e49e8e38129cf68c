package wirejig

// The errors for a spec's rules. An encoder gives no offset.

internal fun outOfRange(found: Any, allowed: String, offset: Int = 0) =
    Fault("out-of-range", offset, allowed, if (found is Double) shortest(found, 64) else found.toString())

internal fun wrongConstant(found: Any, expected: Any, offset: Int) = Fault("wrong-constant", offset, hexNumber(expected), hexNumber(found))

internal fun lengthMismatch(stated: Int, actual: Int, offset: Int) =
    Fault("length-mismatch", offset, "$actual", "$stated", "it states a length of $stated, but the length is $actual")

internal fun unknownValue(found: Any, expected: String, offset: Int) = Fault("unknown-value", offset, expected, found.toString())

internal fun wrongLength(found: Int, noun: String, least: Int, most: Int, offset: Int = 0): Fault {
    val expected =
        when {
            least == most -> counted(least, noun)
            most == Int.MAX_VALUE -> "at least ${counted(least, noun)}"
            least == 0 -> "at most ${counted(most, noun)}"
            else -> "$least to ${counted(most, noun)}"
        }
    return outOfRange(found, expected, offset)
}

internal fun tooLarge(size: Int, limit: Int, offset: Int = 0) = Fault("too-large", offset, "at most ${counted(limit, "byte")}", "$size")

internal fun tooDeep(levels: Int, offset: Int = 0) = Fault("too-deep", offset, "at most $levels levels of nesting", "more")

internal fun missingKey(key: String, offset: Int) =
    Fault("missing-field", offset, "the key ${quote(key)}", "nothing", "the required key ${quote(key)} is missing")
        .withinKey(key)

internal fun missingField(preposition: String, cause: String) = Fault("missing-field", 0, "a value", "nothing", "it is required $preposition $cause")

internal fun unexpectedField(condition: String) = Fault("unexpected-field", 0, "no value", "one", "it can have a value only if $condition")

internal fun brokenRule(rule: String, offset: Int = 0) = Fault("broken-rule", offset, rule, "fields that break it", "breaks the rule: $rule")

internal fun notInVersion(version: String, offset: Int = 0) = Fault("not-in-version", offset, "a version that has it", version, "it does not exist in $version")

internal fun versionName(names: List<String>, index: Int) = names[index]

internal fun inexact(value: String, nearest: String) = Fault("inexact-value", 0, "a value that the field can hold exactly, such as $nearest", value)

internal fun ambiguous(reason: String) = Fault("ambiguous-value", 0, "a value that decodes to itself", "one that would not", reason)

internal fun readsAsAnotherCase() = ambiguous("its bytes would not decode as this case")

internal fun onlyLastElement() = ambiguous("an element that runs to the end must be the last")

internal fun followsAbsentField() = ambiguous("an optional field before it is absent, so its bytes would be read as that field")

internal fun noSuchCase() = Fault("unknown-value", 0, "one of its cases", "something else")

internal fun unreachable(): Nothing = throw noSuchCase()
