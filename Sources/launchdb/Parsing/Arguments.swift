import LaunchModel
import LaunchText

/// A command's flags and operands, checked against its row of the table.
struct Arguments {
  private(set) var operands: [String] = []
  private var values: [String: [String]] = [:]

  init(_ words: ArraySlice<String>, for command: Command) throws {
    func mistake(_ text: String) -> Failure { Failure(.usage, "\(text) See launchdb \(command.name) --help.") }
    var words = words
    while let word = words.popFirst() {
      if word == "--" {
        operands += words
        break
      }
      // SQL may well begin with a comment.
      guard word.hasPrefix("-"), word != "-", !word.prefix(while: { $0 != "=" }).contains(where: \.isWhitespace) else {
        operands.append(word)
        continue
      }
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
      let name = String(parts[0].map { $0 == "_" ? "-" : $0 })
      guard let flag = command.flags.first(where: { "--" + $0.name == name }) else {
        let suggestion = name.suggestion(among: command.flags.map { "--" + $0.name })
        throw mistake("\(command.name) has no flag \(parts[0].quoted).\(suggestion)")
      }
      var given = Array(parts.dropFirst())
      guard given.count <= flag.values.count else { throw mistake("--\(flag.name) takes no value.") }
      while given.count < flag.values.count, let next = words.first, !next.hasPrefix("--") {
        given.append(words.removeFirst())
      }
      guard given.count == flag.values.count, !given.contains("") else {
        throw mistake("--\(flag.name) needs a value: \(flag.synopsis).")
      }
      guard flag.mayRepeat || values[flag.name] == nil else { throw mistake("--\(flag.name) is given twice.") }
      values[flag.name, default: []] += given
    }
    if operands.count < command.operands.count.lowerBound {
      throw mistake("\(command.name) needs \(command.operands.synopsis).")
    }
    if operands.count > command.operands.count.upperBound {
      throw mistake("\(operands[command.operands.count.upperBound].quoted) is one argument too many.")
    }
  }

  func has(_ flag: Flag) -> Bool { values[flag.name] != nil }
  func all(_ flag: Flag) -> [String] { values[flag.name] ?? [] }
  subscript(flag: Flag) -> String? { values[flag.name]?.last }

  /// The values of a flag that takes `NAME=VALUE`.
  func pairs(_ flag: Flag) throws -> [(String, String)] {
    try all(flag).map { text in
      guard let equals = text.firstIndex(of: "=") else {
        throw Failure(.usage, "write \(flag.synopsis), not \(text.quoted).")
      }
      return (String(text[..<equals]), String(text[equals...].dropFirst()))
    }
  }

  /// The flag's value as `read` understands it. `expected` completes the sentence "it takes ...".
  func value<T>(of flag: Flag, expected: String, read: (String) -> T?) throws -> T? {
    try self[flag].map { text in
      guard let value = read(text) else {
        throw Failure(.usage, "--\(flag.name) takes \(expected), not \(text.quoted).")
      }
      return value
    }
  }
}
