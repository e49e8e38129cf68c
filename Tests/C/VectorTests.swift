import Testing
import WirejigAdapterSupport

@Suite(.enabled(if: CBuild.isPossible)) struct VectorTests {
  @Test(arguments: Machine.available) func theFrozenVectorsHold(on machine: Machine) throws {
    let schemas = try CBuild.schemas(in: FrozenVectors.specs)
    try CBuild.with(schemas) { build in
      try build.compile(for: machine)
      try FrozenVectors.hold(for: schemas, includingParts: true) { try build.ask($0, on: machine) }
    }
  }
}
