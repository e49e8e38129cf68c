/// One generated file.
package struct ReferenceFile {
  package let name: String
  package let text: String
}
