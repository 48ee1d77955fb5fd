import LaunchHost
import LaunchOutput
import LaunchQuery
import LaunchStore
import LaunchSystem

extension Command {
  static func printRows(
    of sql: String, parameters: [String: String] = [:], ifNone note: String, _ arguments: Arguments
  ) throws {
    exitAtOnceOnInterrupt()
    let format = try arguments.format()
    // Only a table has to see all its rows first, to know its widths.
    let table: Table? = try arguments.reading { snapshot in
      let query = try UserQuery(sql, parameters: parameters, in: snapshot)
      guard var stream = RowStream(format: format, columns: query.columns) else {
        var table = Table(columns: query.columns, rows: [])
        try query.forEachRow { table.rows.append($0) }
        return table
      }
      try BufferedOutput.writing { output in
        try output.write(stream.header)
        try query.forEachRow { try output.write(stream.line(for: $0)) }
        try output.write(stream.footer)
      }
      return nil
    }
    guard let table else { return }
    try Terminal.write(table.text(as: format, bold: Terminal.isStyled(.standardOutput)))
    if table.rows.isEmpty { Terminal.say([note]) }
  }
}
