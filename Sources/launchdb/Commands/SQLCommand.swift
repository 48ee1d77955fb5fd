extension Flag {
  fileprivate static let param = Flag(
    name: "param", values: ["NAME=VALUE"], help: "The value of :NAME in the query. May repeat.", mayRepeat: true)
}

extension Command {
  static let sql = Command(
    name: "sql", summary: "Run a read-only SQL query.",
    discussion: """
      The views are launches, events and rejects. Beside SQLite's functions there are percentile(x, 0..100) and
      median(x).
      """,
    operands: .init(synopsis: "QUERY", count: 1...1, completion: .nothing), flags: [.db, .param, .format],
    examples: [
      "launchdb sql 'select route, median(duration_ms) from launches group by route'",
      "launchdb sql 'select * from launches where route = :route' --param route=push --format csv",
      "launchdb sql 'pragma table_info(events)'",
    ]
  ) { arguments in
    let parameters = Dictionary(try arguments.pairs(.param)) { _, last in last }
    try printRows(of: arguments.operands[0], parameters: parameters, ifNone: "No rows.", arguments)
    return .success
  }
}
