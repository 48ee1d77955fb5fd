/// One of SQLite's storage classes.
package enum SQLValue: Equatable, Sendable {
  case null
  case integer(Int64)
  case real(Double)
  case text(String)
  case blob([UInt8])
}

/// A Swift value that can fill a statement's parameter.
package protocol SQLBindable {
  func bind(to parameters: inout Parameters)
}

extension Int64: SQLBindable {
  package func bind(to parameters: inout Parameters) { parameters.add(self) }
}

extension Int: SQLBindable {
  package func bind(to parameters: inout Parameters) { parameters.add(Int64(self)) }
}

extension Double: SQLBindable {
  package func bind(to parameters: inout Parameters) { parameters.add(self) }
}

extension Bool: SQLBindable {
  package func bind(to parameters: inout Parameters) { parameters.add(Int64(self ? 1 : 0)) }
}

extension String: SQLBindable {
  package func bind(to parameters: inout Parameters) { parameters.add(self) }
}

extension Optional: SQLBindable where Wrapped: SQLBindable {
  package func bind(to parameters: inout Parameters) {
    if let self { self.bind(to: &parameters) } else { parameters.addNull() }
  }
}
