import LaunchFormats
import LaunchModel
import LaunchQuery
import LaunchText

extension Report: Presentable {
  package var data: Table {
    // As a dimension, `measure` has its column already.
    let showsMeasure = !dimensions.contains(.measure)
    return Table(
      columns: dimensions.map(\.name)
        + ["launches", "share", "background", "incomplete", "timed", "outliers", "p50_ms", "p90_ms", "p99_ms"]
        + (showsMeasure ? ["measure"] : []) + conversionColumns,
      rows: rows.map { row in
        let counts = [row.background, row.incomplete, row.timed, row.outliers].map(Value.integer)
        let percentiles = [row.p50, row.p90, row.p99].map { Value($0?.tidied) }
        var cells: [Value] = values(of: row) + [.integer(row.launches), .real(share(of: row))]
        cells += counts + percentiles
        if showsMeasure { cells.append(Value(row.measure)) }
        if let conversion = row.conversion { cells += [.integer(conversion.converted), Value(conversion.rate)] }
        return cells
      })
  }

  /// The first `limit` rows, by one of the columns of `data`. Shares are still of all the launches.
  package func arranged(by order: RowOrder?, limit: Int?) throws -> Report {
    var indices = Array(rows.indices)
    if let order {
      let table = data
      let column = try order.index(among: table.columns)
      indices.sort { order.precedes(table.rows[$0][column], table.rows[$1][column]) }
    }
    var report = self
    report.show(rows: indices.prefix(limit ?? .max))
    return report
  }

  package func readable(as format: Format, bold: Bool) -> String {
    (format == .table ? narrowTable : fullTable).text(as: format, bold: bold)
  }

  /// Every column, rounded for reading.
  var fullTable: Table {
    var table = data
    let first = dimensions.count
    for (index, row) in rows.enumerated() {
      table.rows[index][first + 1] = .text(share(of: row).share)
      table.rows[index].replaceSubrange(first + 6...first + 8, with: percentiles(of: row, mark: ""))
      table.rows[index] = table.rows[index].dropLast(conversionColumns.count) + conversionCells(of: row)
    }
    table.rightAligned = Set(["share", "p50_ms", "p90_ms", "p99_ms"] + conversionColumns)
    return table
  }

  /// Fits 100 columns by leaving the rarer counts and the measures to the notes.
  private var narrowTable: Table {
    let hasMixed = rows.contains { $0.measures.count > 1 }
    let largest = rows.map(share).max() ?? 1
    var table = Table(
      columns: dimensions.map(\.name) + ["launches", "share    ", "timed", "p50_ms", "p90_ms", "p99_ms"]
        + conversionColumns,
      rows: rows.map { row in
        let share = share(of: row)
        return values(of: row)
          + [row.launches.grouped, share.share + " " + (share / largest).bar(width: 4), row.timed.grouped].map(
            Value.text)
          + percentiles(of: row, mark: row.measures.count > 1 ? "*" : hasMixed ? " " : "") + conversionCells(of: row)
      })
    table.rightAligned = Set(table.columns.dropFirst(dimensions.count))
    return table
  }

  package var notes: [String] {
    if let noResults { return [noResults.explanation(in: selection.filter.zone)] }
    var notes =
      rows.count < allRows.count ? ["These are \(rows.count.grouped) of \(allRows.count.counting("row"))."] : []
    let measures = rows.reduce(into: Set<String>()) { $0.formUnion($1.measures) }.sorted()
    if !measures.isEmpty, !dimensions.contains(.measure) {
      notes.append("Measures: \(measures.joined(separator: ", ")).")
    }
    if rows.contains(where: { $0.measures.count > 1 }) {
      let split = (dimensions + [.measure]).map(\.name).joined(separator: ",")
      notes.append("* These percentiles are of mixed measures. Split them with --by \(split).")
    }
    func note(_ count: Int, _ noun: String, _ text: String) {
      if count > 0 { notes.append("\(count.counting(noun)) \(text)") }
    }
    note(total(\.outliers), "outlier", selection.noteOnOutliers(thatAre: "counted, but not timed"))
    note(
      total(\.background), "background launch",
      "never came to the screen. Leave such launches out with --outcome foreground.")
    note(
      total(\.incomplete), "incomplete launch",
      "never became active: a crash, or the log ends. See launchdb list --outcome incomplete.")
    note(
      total(\.unknownRoutes), "launch",
      "by an unknown route. Capture SpringBoard's lines too, print the scene's connection options, or use LaunchDBKit.")
    if let column = dimensions.firstIndex(where: { $0 == .osVersion || $0 == .osMajor }) {
      note(
        total { $0.values[column] == nil ? $0.launches : 0 }, "launch",
        "with no OS version. Ingest with --os-version, or capture with --style ndjson.")
    }
    if let conversions {
      let goal = conversions.goal
      notes.append(
        conversions.complaint
          ?? "A launch converted if \(goal.name.quoted) followed within \(goal.minutes.short) minutes.")
    }

    if let phase = selection.phase {
      notes.append(complaintAboutPhase ?? "The times are those of the phase \(phase.quoted).")
    } else if total(\.timed) + total(\.outliers) == 0 {
      notes.append(
        "No launch has a duration: that takes times finer than a second, which print doesn't give. Use Logger.")
    }
    return notes
  }

  private var conversionColumns: [String] { conversions == nil ? [] : ["converted", "conversion"] }

  private func conversionCells(of row: Row) -> [Value] {
    row.conversion.map { [.text($0.converted.grouped), Value($0.rate?.rate)] } ?? []
  }

  private func share(of row: Row) -> Double { Double(row.launches) / Double(launches) }

  private func values(of row: Row) -> [Value] { zip(row.values, dimensions).map { Value($0, of: $1) } }

  private func percentiles(of row: Row, mark: String) -> [Value] {
    [row.p50, row.p90, row.p99].map { Value($0.map { $0.milliseconds + mark } ?? (mark.isEmpty ? nil : "- ")) }
  }
}

extension NoResults {
  func explanation(in zone: Zone) -> String {
    switch self {
    case .noEvents(let rejects):
      "No launches: nothing that was ingested held an event. "
        + (rejects > 0
          ? "See launchdb rejects for the lines that were rejected." : "The summary of each ingest says why.")
    case .noLaunches(let events):
      "No launches: none of the database's \(events.counting("event")) starts the app or brings it forward."
    case .filteredOut(let launches, let times, let suggestion):
      "No launches match the filters. The database has \(launches.grouped), from \(zone.shortText(of: times.lowerBound)) "
        + "to \(zone.shortText(of: times.upperBound)) (\(zone.name)).\(suggestion)"
    }
  }
}

extension Selection {
  /// What follows `3 outliers` in a note.
  func noteOnOutliers(thatAre treatment: String) -> String {
    "over \((longestMilliseconds / 1000).short) s: \(treatment). Change the limit with --max-duration."
  }
}
