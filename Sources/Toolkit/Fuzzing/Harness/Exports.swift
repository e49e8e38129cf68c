@_exported import WirejigLean
