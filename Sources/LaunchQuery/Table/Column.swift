/// One dimension's value for each launch of a table, dictionary-encoded.
///
/// A launch has an index into a list of entries, and each entry has a value. Columns share their indices where they can:
/// `os_version` and `device` both use the ids of the launches' labels, so neither costs any memory per launch.
struct Column: Sendable {
  /// The column in which no launch has a value.
  static let empty = Column([nil], indexedBy: [])

  /// The distinct values. A value's position here is its *code*.
  let values: [String?]
  private let codeOfEntry: [Int32]
  /// The launches beyond its end have the first entry.
  private let indices: [Int32]

  @inline(__always)
  func code(of row: Int) -> Int { Int(codeOfEntry[row < indices.count ? Int(indices[row]) : 0]) }

  subscript(row: Int) -> String? { values[code(of: row)] }
}

extension Column {
  /// `entries` may repeat.
  init(_ entries: [String?], indexedBy indices: [Int32]) {
    var dictionary = ValueDictionary()
    codeOfEntry = entries.map { dictionary.code(for: $0) }
    values = dictionary.values
    self.indices = indices
  }

  /// From one value for each launch.
  init(_ each: [String?]) {
    self.init(each, indexedBy: each.indices.map(Int32.init))
  }

  /// The same entries, for other launches.
  func indexed(by indices: [Int32]) -> Column { Column(values: values, codeOfEntry: codeOfEntry, indices: indices) }

  func map(_ transform: (String?) -> String?) -> Column {
    let mapped = Column(values.map(transform), indexedBy: [])
    return Column(values: mapped.values, codeOfEntry: codeOfEntry.map { mapped.codeOfEntry[Int($0)] }, indices: indices)
  }

  /// With no value for the launches that `isCleared` picks.
  func clearing(where isCleared: (_ row: Int) -> Bool) -> Column {
    Column([nil] + values, indexedBy: indices.indices.map { isCleared($0) ? 0 : Int32(code(of: $0) + 1) })
  }

  /// Returns a test for launches. `test` itself is run only once for each distinct value.
  func matcher(_ test: (String?) -> Bool) -> @Sendable (_ row: Int) -> Bool {
    let passes = values.map(test)
    return { passes[code(of: $0)] }
  }
}

extension Column {
  /// Joins the columns of consecutive slices into one.
  struct Joiner {
    private var dictionary = ValueDictionary(values: [nil], codes: [nil: 0])
    private var indices: [Int32] = []

    var column: Column { Column(dictionary.values, indexedBy: indices) }

    /// `start` is the row of the part's first launch. A column in which no launch has a value stays empty.
    mutating func append(_ part: Column, at start: Int, capacity: Int) {
      guard part.values != [nil] else { return }
      let codes = part.codeOfEntry.map { dictionary.code(for: part.values[Int($0)]) }
      indices.reserveCapacity(capacity)
      indices += repeatElement(0, count: start - indices.count)
      indices += part.indices.lazy.map { codes[Int($0)] }
    }
  }
}

/// Numbers distinct values in the order in which they first come.
private struct ValueDictionary {
  var values: [String?] = []
  var codes: [String?: Int32] = [:]

  mutating func code(for value: String?) -> Int32 {
    if let code = codes[value] { return code }
    codes[value] = Int32(values.count)
    values.append(value)
    return Int32(values.count - 1)
  }
}
