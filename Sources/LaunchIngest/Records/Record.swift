import LaunchFormats
import LaunchModel

/// A line or a JSON object, taken apart for the recognisers. It borrows the input's bytes.
struct Record {
  enum Content {
    case text
    /// The message is this JSON object.
    case object
    /// The message begins like JSON.
    case broken(JSONError)
  }

  var line: ConsoleLine
  let number: Int
  var content = Content.text
  /// Those of an object.
  var members: [JSONValue.Member] = []
  /// Whether the operating system wrote it, or the message that it goes on with.
  var isFromSystem = false
  var isIndented = false

  var message: Bytes { line.message }
  var isObject: Bool { if case .object = content { true } else { false } }

  var origin: Origin {
    Origin(line: number, time: line.time, process: ProcessName(of: line), isFromSystem: isFromSystem)
  }

  subscript(key: StaticString) -> JSONValue? { members[key] }
}

extension [JSONValue.Member] {
  subscript(key: StaticString) -> JSONValue? { first { $0.key.raw.equals(key) }?.value }
}

/// A record's line number, and what its log prefix says about it.
struct Origin {
  let line: Int
  var time: WrittenTime?
  var process: ProcessName?
  var isFromSystem = false
}

/// A process as a line's prefix names it.
struct ProcessName: Hashable {
  let name: String
  let pid: Int?

  var key: String { pid.map { "\(name)[\($0)]" } ?? name }
}

extension ProcessName {
  init?(of line: ConsoleLine) {
    guard line.hasPrefix else { return nil }
    self.init(name: line.process.string, pid: line.pid)
  }
}
