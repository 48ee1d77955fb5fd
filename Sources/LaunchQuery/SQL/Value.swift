import LaunchModel

/// One value of a result.
package enum Value: Equatable, Sendable {
  case null
  case text(String)
  case integer(Int)
  case real(Double)
  case flag(Bool)
  case list([String])
  /// Structured data for JSON, and the same in words for the other formats.
  case json(String, text: String)

  package init(_ text: String?) { self = text.map(Value.text) ?? .null }
  package init(_ number: Double?) { self = number.map(Value.real) ?? .null }
}

extension Value {
  /// A dimension's value, in its own type.
  package init(_ text: String?, of dimension: LaunchDimension) {
    switch dimension {
    case .osMajor: self = text.flatMap { Int($0) }.map(Value.integer) ?? .null
    case .handled: self = text.map { .flag($0 == "true") } ?? .null
    default: self.init(text)
    }
  }
}
