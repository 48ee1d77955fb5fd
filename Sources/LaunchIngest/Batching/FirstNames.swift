/// Collects the first few distinct names of some kind in an input, such as unknown keys, for its summary.
package struct FirstNames: Codable, Sendable {
  static let most = 12

  package private(set) var all: [String] = []

  var isFull: Bool { all.count == Self.most }

  mutating func add(_ names: [String]) {
    for name in names where !isFull && !all.contains(name) { all.append(name) }
  }
}
