/// A path such as `/p/:id` or `/help/*`. A `:name` or a `*` stands for one segment, and a last `*` for all the rest.
package final class PathPattern: Equatable, @unchecked Sendable {
  package let text: String
  /// The text at an address that never changes, which is what lets a scan hold it as `Bytes`. Nothing writes to it.
  private let storage: UnsafeMutableBufferPointer<UInt8>

  package init(_ text: String) {
    self.text = text
    storage = .allocate(capacity: text.utf8.count)
    _ = storage.initialize(from: text.utf8)
  }

  deinit {
    storage.deallocate()
  }

  var bytes: Bytes { Bytes(UnsafeBufferPointer(storage)) }

  /// Slashes at either end don't matter. `capture` is told each name and what it stands for, even if a later one fails.
  package func matches(_ path: Bytes, capture: (_ name: Bytes, _ value: Bytes) -> Void = { _, _ in }) -> Bool {
    var wanted = Cursor(bytes)
    var given = Cursor(path)
    while true {
      wanted.take { $0 == "/" }
      given.take { $0 == "/" }
      if wanted.rest.equals("*") {
        capture(wanted.rest, given.rest)
        return true
      }
      if wanted.isAtEnd || given.isAtEnd { return wanted.isAtEnd && given.isAtEnd }
      let segment = wanted.take(until: "/")
      let value = given.take(until: "/")
      if segment[0] == ":" {
        capture(segment.dropFirst(1), value)
      } else if !segment.equals("*"), !segment.equals(value) {
        return false
      }
    }
  }

  package static func == (left: PathPattern, right: PathPattern) -> Bool { left.text == right.text }
}
