import Testing
import WirejigCompiler

@Suite struct BindingHeadTests {
  /// A `bind` that the look at the text missed would leave its payloads unchecked.
  @Test(arguments: BuiltIn.schemas.map(\.name))
  func theTextShowsEveryKindOfBindingAndEveryTopicFilter(name: String) throws {
    let heads = try #require(SpecLibrary.builtIn().bindingHeads(ofUnread: name))
    let compiled = try #require(BuiltIn.schemas.first { $0.name == name }).bindings.map { binding in
      switch binding.channel {
      case .mqtt(let filter): "mqtt \(filter)"
      default: binding.channel.kind
      }
    }
    #expect(Set(heads.map { $0.kind == "mqtt" ? "mqtt \($0.text)" : $0.kind }) == Set(compiled))
  }
}
