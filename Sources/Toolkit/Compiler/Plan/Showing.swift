/// What a dissector is told. Unlike other remarks these have no blocks, and versions can share them.
package enum Showing: Equatable {
  /// All up to the matching `leave` belongs to this field or case, or with no name to the one around it.
  case enter(name: String, unit: String?, isShownInHex: Bool, isSecret: Bool)
  case leave
  /// The same operands as the remarks of these names.
  case span(Remark.Span)
  case implied(key: String)
  case warn(Remark.Warning)
  /// In the object that comes next, any undeclared key but these is worth a warning.
  case expectKeys([String])

  init?(_ remark: Remark) {
    switch remark {
    case .show(let showing): self = showing
    case .span(let span): self = .span(span)
    case .implied(let key): self = .implied(key: key)
    case .warn(.filling), .warn(.reservedBits): return nil
    case .warn(let warning): self = .warn(warning)
    default: return nil
    }
  }
}
