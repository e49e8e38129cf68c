import Testing
import WirejigCapture
import WirejigValidator

@testable import WirejigReport

/// What a page keeps once its room is used up. Each packet's details count as 64 KiB here.
struct PageBudgetTests {
  private final class Spender: RecordSink {
    var budget = RecordBudget()
    var shares: [RecordBudget.Share] = []

    func receive(_ record: Record) {
      let standing = Standing(record)
      shares.append(budget.share(of: record, standing))
      if shares.last == .rowAndBytes { budget.spend(64 << 10, on: standing) }
    }

    func note(_ text: String, at place: InputPlace) {}
  }

  private func spend(on lines: [String]) throws -> Spender {
    let (catalog, spender) = (Catalog(), Spender())
    var options = ValidationOptions(type: try catalog.choose("BLE.BatteryLevel"))
    options.capture.input = .hex
    _ = try Validator(catalog, options: options, into: spender)
      .validate(bytes: Array(lines.joined(separator: "\n").utf8))
    return spender
  }

  @Test func everyFaultKeepsItsRowAndANewKindItsBytes() throws {
    let spender = try spend(on: Array(repeating: "ff", count: 500) + ["5000", "50"])
    let expected: [RecordBudget.Share] =
      Array(repeating: .rowAndBytes, count: 96) + Array(repeating: .row, count: 404)
    #expect(spender.shares == expected + [.rowAndBytes, .rowAndBytes])
    #expect(spender.budget.rowsWithoutBytes == 404 && spender.budget.cleanLeftOut == 0)
  }

  @Test func cleanPacketsStopAtTheirShare() throws {
    let spender = try spend(on: Array(repeating: "50", count: 2000))
    #expect(spender.shares.count { $0 == .rowAndBytes } == 96)
    #expect(spender.budget.cleanLeftOut == 1904 && spender.budget.rowsWithoutBytes == 0)
  }
}
