import LaunchModel

/// How much of a file has been read. While the file still begins with those bytes it is the same *file version*, and its
/// events that have no time are identified by their line in that version. A rewritten file is a new version.
package struct Bookmark: Equatable, Sendable {
  /// Rises with each release that finds other events in the same text.
  package static let currentReader: Int64 = 4

  package let path: String
  package let run: String
  package let fileVersion: Int64
  package var length: Int64 = 0
  package var checksum: Int64 = 0
  /// The release that read it.
  package var reader = currentReader

  package init(path: String, run: String, fileVersion: Int64) {
    self.path = path
    self.run = run
    self.fileVersion = fileVersion
  }

  /// The identity of a line's `index`th event. Neighbouring lines get neighbouring numbers, which keeps them compact.
  package static func hash(in fileVersion: Int64, line: Int, index: Int64) -> Int64 {
    fileVersion &+ Int64(line) &+ index &* stride
  }

  /// Whether `hash` is that of an event of this version on that line.
  package func places(_ hash: Int64, at line: Int) -> Bool {
    (0..<1 << 20).contains((hash &- fileVersion &- Int64(line)) &* Self.inverseStride)
  }

  private static let stride: Int64 = 0x2545_f491_4f6c_dd1d
  /// Newton's method doubles the correct bits with each round.
  private static let inverseStride = (0..<5).reduce(stride) { inverse, _ in inverse &* (2 &- stride &* inverse) }
}

extension Bookmark {
  var json: String {
    let numbers: [String] = [fileVersion, length, checksum, reader].map { String($0).json }
    return "[\(([path.json, run.json] + numbers).joined(separator: ","))]"
  }

  init?(_ json: JSONValue) {
    let parts = json.elements.map(\.text)
    let numbers = parts.dropFirst(2).compactMap { Int64($0) }
    guard parts.count == 6, numbers.count == 4 else { return nil }
    self.init(path: parts[0], run: parts[1], fileVersion: numbers[0])
    length = numbers[1]
    checksum = numbers[2]
    reader = numbers[3]
  }
}
