/// The first few different names that an input had, which is as many as a summary can show.
package struct FirstNames: Codable, Sendable {
  static let most = 12

  package private(set) var all: [String] = []

  var isFull: Bool { all.count == Self.most }

  mutating func add(_ names: [String]) {
    for name in names where !isFull && !all.contains(name) { all.append(name) }
  }
}
