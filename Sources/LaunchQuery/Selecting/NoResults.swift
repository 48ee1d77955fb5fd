import LaunchModel
import LaunchStore
import LaunchText

/// Why a query matched no launches, for the message that says so.
package enum NoResults: Sendable {
  case noEvents(rejects: Int)
  case noLaunches(events: Int)
  /// `suggestion` is a sentence about a value that no launch has, or nothing.
  case filteredOut(launches: Int, times: ClosedRange<Timestamp>, suggestion: String)

  package init(of snapshot: Snapshot, filter: Filter) throws {
    if let times = try snapshot.launchTimes() {
      self = .filteredOut(
        launches: snapshot.totals.launches, times: times, suggestion: try snapshot.suggestion(for: filter))
    } else {
      let totals = snapshot.totals
      self = totals.events == 0 ? .noEvents(rejects: totals.rejects) : .noLaunches(events: totals.events)
    }
  }
}

extension Snapshot {
  /// ` Did you mean universal_link?` if the filter wants a value that is a slip away from one that launches have.
  package func suggestion(for filter: Filter) throws -> String {
    for (dimension, matches) in filter.conditions.sorted(by: { $0.key.name < $1.key.name }) {
      let wanted = matches.compactMap { if case .equal(let value) = $0 { value } else { nil } }
      guard !wanted.isEmpty else { continue }
      let known = try groups(by: [dimension], of: Selection()).sorted { $0.launches > $1.launches }.prefix(2000)
        .compactMap { $0.values[0] }
      guard !known.contains(where: { filter.accepts(dimension, $0) }) else { continue }
      let templates =
        dimension == .path ? totals.rules.paths.filter { template in wanted[0].withBytes { template.matches($0) } } : []
      if let nearest = templates.first?.text ?? wanted.lazy.compactMap({ $0.nearest(among: known) }).first {
        return " No launch has the \(dimension.name) \(wanted[0].quoted). Did you mean \(nearest)?"
      }
    }
    return ""
  }
}
