// Times one generated decoder beside a handwritten one with the same checks.

import wire.BLE
import wire.Wearable
import java.io.File
import kotlin.system.measureNanoTime

private fun ByteArray.u8(place: Int) = this[place].toInt() and 0xff

private fun ByteArray.u16(place: Int) = u8(place) or (u8(place + 1) shl 8)

private fun heartByHand(bytes: ByteArray): BLE.HeartRateMeasurement {
    require(bytes.isNotEmpty())
    val flags = bytes.u8(0)
    var place = 2 + (flags and 1) + (flags shr 2 and 2)
    require(bytes.size >= place)
    val rate = if (flags and 1 != 0) bytes.u16(1) else bytes.u8(1)
    val energy = if (flags and 8 != 0) bytes.u16(place - 2) else null
    val intervals = if (flags and 16 != 0) ArrayList<Double>((bytes.size - place) / 2) else null
    while (intervals != null && place + 1 < bytes.size) {
        intervals.add(bytes.u16(place) / 1024.0)
        place += 2
    }
    require(place == bytes.size && intervals?.isEmpty() != true)
    return BLE.HeartRateMeasurement(flags and 2 != 0, flags and 4 != 0, rate, energy, intervals)
}

private fun responseByHand(bytes: ByteArray): Wearable.Response {
    if (bytes.size == 1 && bytes.u8(0) == 0x81) return Wearable.Response.Ping
    require(bytes.size == 6 && bytes.u8(0) == 2)
    return Wearable.Response.Temperature(bytes.u16(1).toLong() or (bytes.u16(3).toLong() shl 16), bytes.u8(5))
}

fun main(arguments: Array<String>) {
    val isHeart = arguments[0] == "heart"
    val messages = File("${arguments[0]}.hex").readLines().map { it.hexToByteArray() }.toTypedArray()
    val values = List(2) { arrayOfNulls<Any>(messages.size) }
    val (ours, theirs) = values
    val rounds =
        listOf(
            {
                for ((index, bytes) in messages.withIndex()) {
                    ours[index] = if (isHeart) BLE.HeartRateMeasurement.decode(bytes) else Wearable.Response.decode(bytes, Wearable.Version.V2)
                }
            },
            { for ((index, bytes) in messages.withIndex()) theirs[index] = if (isHeart) heartByHand(bytes) else responseByHand(bytes) },
        )
    val turns = List(500) { rounds.map { round -> measureNanoTime { repeat(100) { round() } } / 100.0 / messages.size } }
    check(ours.contentEquals(theirs))
    val (own, other) = List(2) { side -> turns.minOf { it[side] } }
    println("| ${if (isHeart) "Heart rate" else "Wearable response"} | Kotlin | %.1f | By hand | %.1f | %.2f | 2 |".format(own, other, own / other))
}
