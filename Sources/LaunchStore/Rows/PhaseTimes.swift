import LaunchModel

/// The times of a launch's phases as they are stored: a JSON array with a start and a duration for each name of its
/// `PhaseList`, in milliseconds.
///
/// Nearly every time is a whole number of microseconds, which is far cheaper to write and to read than any number.
@usableFromInline
package struct PhaseTimes: Sequence, IteratorProtocol {
  @usableFromInline var cursor: Cursor

  package init(json: Bytes) {
    cursor = Cursor(json, at: 1)
  }

  @inlinable @inline(__always)
  package mutating func next() -> (start: Double?, milliseconds: Double)? {
    cursor.isAtEnd ? nil : (nextNumber(), nextNumber() ?? 0)
  }

  @inlinable @inline(__always)
  mutating func nextNumber() -> Double? {
    var ahead = cursor
    if let whole = ahead.number(digits: 1...9), let microseconds = ahead.skip(".") ? ahead.number(digits: 3) : 0,
      ahead.peek == "," || ahead.peek == "]"
    {
      cursor.position = ahead.position &+ 1
      return microseconds == 0 ? Double(whole) : Double(whole &* 1000 &+ microseconds) / 1000
    }
    return anyNumber()
  }

  @usableFromInline @inline(never) mutating func anyNumber() -> Double? {
    defer { cursor.position += 1 }
    return Double(plain: cursor.take(until: ",]"))
  }
}

extension PhaseTimes {
  /// The most bytes that a number and its comma take.
  private static let longestNumber = 26

  static func json(of phases: [Phase]) -> String {
    String(unsafeUninitializedCapacity: 2 * longestNumber * phases.count + 2) { buffer in
      var writer = NumberWriter(buffer: buffer)
      for index in phases.indices {
        writer.append(index == 0 ? "[" : ",")
        writer.append(milliseconds: phases[index].startMilliseconds ?? .nan)
        writer.append(",")
        writer.append(milliseconds: phases[index].milliseconds)
      }
      writer.append("]")
      return writer.count
    }
  }
}

private struct NumberWriter {
  let buffer: UnsafeMutableBufferPointer<UInt8>
  var count = 0

  mutating func append(_ character: Unicode.Scalar) {
    buffer[count] = UInt8(ascii: character)
    count += 1
  }

  mutating func append(milliseconds: Double) {
    guard (0..<1e9).contains(milliseconds), case let microseconds = Int(milliseconds * 1000 + 0.5),
      Double(microseconds) / 1000 == milliseconds
    else {
      count = buffer[count...].initialize(fromContentsOf: milliseconds.json.utf8)
      return
    }
    append(microseconds / 1000, digits: 1)
    guard microseconds % 1000 != 0 else { return }
    append(".")
    append(microseconds % 1000, digits: 3)
  }

  /// With at least that many digits.
  private mutating func append(_ number: Int, digits: Int) {
    let start = count
    var rest = number
    while rest > 0 || count < start + digits {
      buffer[count] = UInt8(ascii: "0") + UInt8(rest % 10)
      count += 1
      rest /= 10
    }
    var written = buffer.extracting(start..<count)
    written.reverse()
  }
}
