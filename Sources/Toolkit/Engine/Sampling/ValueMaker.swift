import WirejigCompiler
import WirejigCore

/// Makes the choices that it takes to make up a value. The walk through the type is the same for all.
package protocol ValueMaker {
  /// Where in the value a choice is made, and what is known there.
  associatedtype Place
  typealias Make = (inout Self, Place) throws -> JSONValue

  /// - Parameter uses: What the struct's conditions and sizes do with the field.
  mutating func place(ofField name: String, in outer: Place, uses: FieldUses) -> Place
  func place(ofCase name: String, in outer: Place) -> Place

  /// Every part is made through this.
  mutating func part(at place: Place, _ make: Make) throws -> JSONValue
  /// And one of a named type through this too, as its rules may refuse what its parts add up to.
  mutating func named(
    _ reference: TypeReference, arguments: [String: JSONValue], at place: Place, _ make: Make
  ) throws -> JSONValue

  /// - Parameter size: How many bytes it must take, if an enclosing size says so.
  mutating func leaf(_ leaf: Leaf, size: Int?, at place: Place) throws -> JSONValue
  /// - Parameter count: How many there must be, if something else says so.
  mutating func elements(in range: ClosedRange<Int>, count: Int?, at place: Place, _ make: Make)
    throws -> [JSONValue]
  mutating func entries(
    in range: ClosedRange<Int>, keys: TextPattern?, at place: Place, _ make: Make
  )
    throws -> JSONObject
  /// The index of a case, and perhaps which of its tags. That of an open enum's unknown is the last.
  mutating func choice(in reference: TypeReference, at place: Place) throws -> (
    index: Int, tag: WideInteger?
  )
  mutating func includesField(at place: Place) -> Bool
  /// The last of a struct's fields that must be there, and so needs the optional ones before it.
  func lastWanted(of fields: [BinaryField], at place: Place) -> Int?
  mutating func includesUnknownKeys(at place: Place) -> Bool
  mutating func isNull(at place: Place) -> Bool
  /// Throws for a size or count that is not worth making.
  mutating func accept(length: Int, isConstant: Bool) throws
  /// How much of its room a padded text is to fill; nil to leave that open.
  mutating func share(of room: Int, at place: Place) throws -> Int?
}

/// A value that has no parts, in any format.
package enum Leaf {
  case scalar(Scalar)
  case float(FloatType, hasSpecials: Bool)
  case medicalFloat(bits: Int)
  case text(TextType)
  case bytes(ClosedRange<Int>)
  case dataURI(ClosedRange<Int>)
  case uuid, address, date, any, object
}

package struct FieldUses {
  /// The struct's conditions and rules.
  package var conditions: [Condition] = []
  /// Whether a size, a count or an argument reads the field.
  package var isSizing = false
}

/// There is no value to be made on this way.
package struct NoValue: Error {
  package init() {}
}
