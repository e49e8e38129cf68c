import Testing
import WirejigCompiler

/// Where `@secret` ends up in the Schema.
@Suite struct SecrecyTests {
  private func secrets(_ text: String) throws -> [String] {
    let compilation = Compilation(text)
    let schema = try #require(compilation.schema, "\(compilation.diagnostics)")
    let shape = try #require(schema.type(named: "M")).shape
    return shape.fields.filter(\.notes.isSecret).map(\.name)
      + shape.cases.filter(\.notes.isSecret).map(\.name)
  }

  @Test(arguments: [
    "binary struct M { a: u8, b: u8 @secret }",
    "binary struct M { bits u8 @lsbFirst { a: u4, b: u4 @secret } }",
    "binary struct M { a: u8, if a == 1 { b: u8 } else { b: u16 @secret } }",
    "binary struct M { a: u8, b: u8 @removed(v2) @secret, b: u16 @since(v2) }",
    "binary alias K = u8 @secret\nbinary alias L = [K]\nbinary struct M { a: u8, b: L }",
    "enum K: u8 @secret { x }\nbinary struct M { a: u8, b: K }",
    "binary union M: u8 { a, b: u8 @secret }",
    "binary union K: u8 @secret { b = 1 }\nbinary union M: u8 { a, include K }",
    "json struct M { a: u8, b: [string @secret] }",
    "json struct M { a: u8, b: [string: K] }\njson struct K @secret { x: u8 }",
    "json struct K @secret { b: u8 }\njson struct M { a: u8, include K }",
    "json alias K = string @secret\njson union M { a: u8, b: K }",
  ])
  func aFieldOrCaseIsSecretByItsMarkOrItsType(text: String) throws {
    #expect(try secrets(text) == ["b"])
  }

  @Test(arguments: [
    "enum M: u8 { a @secret }", "binary struct K @secret { b: u8 }\nbinary struct M { include K }",
  ])
  func aMarkThatWouldBeLostIsRefused(text: String) {
    #expect(Compilation(text).codes.count == 1)
  }

  @Test func anImportsSecretsCount() {
    let importer = Compilation("import Parse@v1_0_1\njson struct M { a: u8 }")
    #expect(importer.schema?.hasSecrets == true, "\(importer.diagnostics)")
    #expect(Compilation("json struct M { a: u8 }").schema?.hasSecrets == false)
  }
}
