@usableFromInline
package protocol Fingerprinted: Sendable {
  /// For finding equal values. It may change between releases: `ContentIdentity` is the one that can't.
  var fingerprint: Int64 { get }
  /// About how many bytes of text it holds, which bounds what keeps it.
  var weight: Int { get }
}

/// A shared, immutable box for a value that many events repeat, such as their labels. The fingerprint is computed once,
/// so copying and comparing the value costs only a reference and an integer.
@usableFromInline
package final class Interned<Value: Fingerprinted>: Equatable, Fingerprinted {
  package let value: Value
  @usableFromInline package let fingerprint: Int64
  @usableFromInline package let weight: Int

  package init(_ value: Value) {
    self.value = value
    fingerprint = value.fingerprint
    weight = value.weight
  }

  package init(copying other: Interned) {
    value = other.value
    fingerprint = other.fingerprint
    weight = other.weight
  }

  @inlinable package static func == (left: Interned, right: Interned) -> Bool { left.fingerprint == right.fingerprint }
}

/// The bytes of some texts together.
@inline(__always)
func byteCount(of first: String?, _ second: String?, _ third: String? = nil, _ fourth: String? = nil) -> Int {
  func count(_ text: String?) -> Int { text?.utf8.count ?? 0 }
  return count(first) + count(second) + count(third) + count(fourth)
}
