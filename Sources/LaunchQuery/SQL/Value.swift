/// One value of a result.
package enum Value: Equatable, Sendable {
  case null
  case text(String)
  case integer(Int)
  case real(Double)
  case flag(Bool)
  case list([String])

  package init(_ text: String?) { self = text.map(Value.text) ?? .null }
  package init(_ number: Double?) { self = number.map(Value.real) ?? .null }
}
