import LaunchModel
import LaunchQuery
import LaunchText

extension Tracking: Presentable {
  package var data: Table {
    Table(
      columns: columns.map { if case .dimension(let dimension) = $0 { dimension.name } else { "name" } } + [
        "events"
      ],
      rows: rows.map { row in
        zip(row.values, columns).map {
          if case .dimension(let dimension) = $1 { Value($0, of: dimension) } else { Value($0) }
        }
          + [.integer(row.events)]
      })
  }

  package var notes: [String] {
    if rows.isEmpty {
      return ["No track events match. Apps send them as {\"type\":\"track\",\"name\":\"Cart Opened\"}." + suggestion]
    }
    guard unattached > 0 else { return [] }
    return ["\(unattached.counting("event")) with no launch. Give each the same process as its launch's events."]
  }
}
