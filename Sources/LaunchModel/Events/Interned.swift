@usableFromInline
package protocol Fingerprinted: Sendable {
  var fingerprint: Int64 { get }
}

/// A value that many events have, held once with its fingerprint. That keeps an event cheap to copy and to store.
@usableFromInline
package final class Interned<Value: Fingerprinted>: Equatable, Fingerprinted {
  package let value: Value
  @usableFromInline package let fingerprint: Int64

  package init(_ value: Value) {
    self.value = value
    fingerprint = value.fingerprint
  }

  package init(copying other: Interned) {
    value = other.value
    fingerprint = other.fingerprint
  }

  @inlinable package static func == (left: Interned, right: Interned) -> Bool { left.fingerprint == right.fingerprint }
}
