import LaunchModel
import LaunchSystem
import LaunchText

extension Flag {
  fileprivate static let file = Flag(
    name: "file", values: ["PATH"], help: "Read the query from a file.", completion: .files)
  fileprivate static let param = Flag(
    name: "param", values: ["NAME=VALUE"], help: "The value of :NAME in the query. May repeat.", mayRepeat: true)
}

extension Command {
  static let sql = Command(
    name: "sql", summary: "Run a read-only SQL query.",
    discussion: """
      A QUERY of - is read from stdin. The views are launches, events, phases, histograms and rejects. Beside SQLite's functions there are percentile(x, 0..100) and
      median(x).
      """,
    operands: .init(synopsis: "[QUERY]", count: 0...1, completion: .nothing), flags: [.db, .file, .param, .format],
    examples: [
      "launchdb sql 'select route, median(duration_ms) from launches group by route'",
      "launchdb sql 'select * from launches where route = :route' --param route=push --format csv",
      "launchdb sql 'pragma table_info(events)'",
    ]
  ) { arguments in
    let parameters = Dictionary(try arguments.pairs(.param)) { _, last in last }
    guard arguments.operands.isEmpty == arguments.has(.file) else {
      throw Failure(.usage, "sql needs one query: as its argument, as - for stdin, or with --file.")
    }
    let path = arguments[.file] ?? (arguments.operands == ["-"] ? "-" : nil)
    let query = try path.map { try Descriptor.contents(ofArgument: $0).withBytes(\.withoutByteOrderMark.string) }
    try printRows(of: query ?? arguments.operands[0], parameters: parameters, ifNone: "No rows.", arguments)
    return .success
  }
}
