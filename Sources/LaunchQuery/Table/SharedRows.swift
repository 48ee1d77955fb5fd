import LaunchModel
import LaunchStore
import LaunchSystem

/// The labels and the kinds that launches refer to, by their ids. All the slices of a scan share them.
final class SharedRows: Sendable {
  let labels: [Labels]
  let kinds: [Launch.Kind]
  /// What is asked of every launch's kind. Reading plain flags is much faster than comparing the kinds' own fields.
  let facts: [(isBackground: Bool, isIncomplete: Bool, hasUnknownRoute: Bool)]
  private let columns = Guarded<[LaunchDimension: Column]>([:])

  init(labels: [Labels], kinds: [Launch.Kind]) {
    self.labels = labels
    self.kinds = kinds
    facts = kinds.map { ($0.outcome == .background, $0.outcome == .incomplete, $0.route == .unknown) }
  }

  convenience init(in snapshot: Snapshot) throws {
    func byID<Value>(_ rows: [(id: Int64, value: Value)]) -> [Value] {
      guard let any = rows.first?.value else { return [] }
      var values = [Value](repeating: any, count: Int(max(rows.map(\.id).max() ?? 0, 0)) + 1)
      for (id, value) in rows where id >= 0 { values[Int(id)] = value }
      return values
    }
    self.init(labels: byID(try snapshot.labelSets()), kinds: byID(try snapshot.launchKinds()))
  }

  /// The dimension's value for each id.
  func column(_ dimension: LaunchDimension, values: () -> [String?]) -> Column {
    columns.withLock { columns in
      let column = columns[dimension] ?? Column(values(), indexedBy: [])
      columns[dimension] = column
      return column
    }
  }
}
