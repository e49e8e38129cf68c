@_exported import WirejigChance
