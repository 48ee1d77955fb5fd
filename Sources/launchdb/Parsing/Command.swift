import LaunchModel
import LaunchQuery

/// One row of the table of commands.
struct Command: Sendable {
  /// What may follow the command besides flags.
  struct Operands: Sendable {
    let synopsis: String
    let count: ClosedRange<Int>
    var completion = Completion.files

    static let none = Operands(synopsis: "", count: 0...0, completion: .nothing)
    static let paths = Operands(synopsis: "[PATH...]", count: 0...Int.max)
  }

  let name: String
  let summary: String
  let discussion: String
  var operands = Operands.none
  let flags: [Flag]
  let examples: [String]
  let run: @Sendable (Arguments) throws -> ExitCode
}

struct Flag: Sendable {
  let name: String
  /// The placeholders of its values. A switch has none.
  var values: [String] = []
  let help: String
  var completion = Completion.nothing
  var mayRepeat = false
  /// Filters are listed together in help, since they all work alike.
  var isFilter = false

  var synopsis: String { (["--" + name] + values).joined(separator: " ") }
}

enum Completion: Sendable {
  case nothing, files
  case words([String])
  /// Any of these, with commas between.
  case list([String])

  static let dimensions = words(LaunchDimension.named.map { $0.name + "=" })
}
