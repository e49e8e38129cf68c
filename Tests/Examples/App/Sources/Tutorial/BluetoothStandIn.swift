// As much of CoreBluetooth as the guide's example names, for systems that lack it.
#if !canImport(CoreBluetooth)
  import Foundation

  struct CBUUID: Equatable { let nsuuid: UUID }

  struct CBCharacteristic {
    let uuid: CBUUID
    let value: Data?
  }

  enum CBCharacteristicWriteType { case withResponse }

  protocol CBPeripheral {
    func setNotifyValue(_ isEnabled: Bool, for characteristic: CBCharacteristic)
    func writeValue(_ data: Data, for: CBCharacteristic, type: CBCharacteristicWriteType)
  }

  protocol CBPeripheralDelegate {
    func peripheral(_ peripheral: CBPeripheral, didUpdateValueFor: CBCharacteristic, error: Error?)
  }
#endif
