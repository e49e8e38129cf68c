import Foundation
import WirejigFoundation

#if canImport(CoreBluetooth)
  import CoreBluetooth
#endif

final class KettleLink: NSObject, CBPeripheralDelegate {
  static let uuid = CBUUID(nsuuid: UUID(Kettle.Frame.characteristic))
  var onStatus: (Kettle.Status) -> Void = { _ in }
  private var frames = WireStreamDecoder<Kettle.Frame>(version: .v1)

  func subscribe(to characteristic: CBCharacteristic, of peripheral: CBPeripheral) {
    frames.reset()
    peripheral.setNotifyValue(true, for: characteristic)
  }

  func heat(to target: UInt8, _ characteristic: CBCharacteristic, of peripheral: CBPeripheral)
    throws
  {
    let data = try Kettle.Frame(body: .heat(target: target)).encodedData(version: .v1)
    peripheral.writeValue(data, for: characteristic, type: .withResponse)
  }

  func peripheral(
    _ peripheral: CBPeripheral, didUpdateValueFor characteristic: CBCharacteristic, error: Error?
  ) {
    guard characteristic.uuid == Self.uuid, let data = characteristic.value else { return }
    frames.append(data)
    do {
      while let frame = try frames.next() {
        if let status = frame.body.status { onStatus(status) }
      }
    } catch {
      print("Skipped junk:", error.localizedDescription)
    }
  }
}
