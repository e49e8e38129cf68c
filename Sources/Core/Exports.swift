@_exported import WirejigBinary
