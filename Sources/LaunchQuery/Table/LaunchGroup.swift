import LaunchModel
import LaunchStore

/// The counts and times of the launches that share a value for each of some dimensions.
package struct LaunchGroup: Sendable {
  package var values: [String?]
  package var launches = 0
  package var background = 0
  package var incomplete = 0
  package var unknownRoutes = 0
  package var outliers = 0
  package var converted = 0
  /// The durations that aren't outliers, in the pieces that a scan found them in. Joining groups copies none.
  var pieces: [[Double]] = []
  /// The measures of those durations.
  package var measures: Set<String> = []

  package var durations: [Double] { pieces.flatMap { $0 } }
  var timed: Int { pieces.reduce(0) { $0 + $1.count } }

  mutating func add(_ other: LaunchGroup) {
    launches += other.launches
    background += other.background
    incomplete += other.incomplete
    unknownRoutes += other.unknownRoutes
    outliers += other.outliers
    converted += other.converted
    pieces += other.pieces
    measures.formUnion(other.measures)
  }
}

extension LaunchTable {
  /// Counts the launches by their values in `columns`. A group comes as several parts, one for each of its measures.
  ///
  /// The launches are visited once, in order. Going through them group by group misses the cache.
  func tallies(of rows: Rows, by columns: [Column], conversions: Conversions?) -> [LaunchGroup] {
    let measures = column(.measure)
    let levels = Levels(of: rows, in: columns + [measures])
    let facts = shared.facts
    var examples = [Int](repeating: 0, count: levels.count)
    var groups = [LaunchGroup](repeating: LaunchGroup(values: []), count: levels.count)
    var durations = [[Double]](repeating: [], count: levels.count)
    for (number, size) in Factor(levels).sizes.enumerated() { durations[number].reserveCapacity(Int(size)) }
    for (row, number) in zip(rows, levels.numbers.lazy.map(Int.init)) {
      let kind = facts[Int(kindIDs[row])]
      examples[number] = row
      groups[number].launches &+= 1
      groups[number].background &+= kind.isBackground ? 1 : 0
      groups[number].incomplete &+= kind.isIncomplete ? 1 : 0
      groups[number].unknownRoutes &+= kind.hasUnknownRoute ? 1 : 0
      if let milliseconds = milliseconds(of: row) {
        durations[number].append(milliseconds)
      } else if isOutlier(row) {
        groups[number].outliers += 1
      }
    }
    if let conversions {
      for (row, number) in zip(rows, levels.numbers) where conversions.credits(keys[row]) {
        groups[Int(number)].converted += 1
      }
    }
    for (number, example) in examples.enumerated() {
      groups[number].values = columns.map { $0[example] }
      groups[number].pieces = [durations[number]]
      if !durations[number].isEmpty, let measure = measures[example] { groups[number].measures = [measure] }
    }
    return groups
  }

  func tally(_ group: RowGroup, conversions: Conversions?) -> LaunchGroup {
    tallies(of: group.rows, by: [], conversions: conversions).reduce(into: LaunchGroup(values: group.values)) {
      $0.add($1)
    }
  }
}

extension Scan {
  /// In the order of their values.
  func groups(by dimensions: [LaunchDimension], conversions: Conversions? = nil) throws -> [LaunchGroup] {
    let slices = try map { $0.tallies(of: $0.rows(), by: dimensions.map($0.column), conversions: conversions) }
    var groups: [[String?]: LaunchGroup] = [:]
    for part in slices.joined() { groups[part.values, default: LaunchGroup(values: part.values)].add(part) }
    return groups.values.sorted { precedes($0.values, $1.values) }
  }
}

extension Snapshot {
  /// Counts the selected launches by `dimensions`, in the order of their values.
  package func groups(by dimensions: [LaunchDimension], of selection: Selection) throws -> [LaunchGroup] {
    try Scan(of: selection, reading: dimensions, in: self).groups(by: dimensions)
  }

  func reader(for filter: Filter) -> DimensionReader { DimensionReader(zone: filter.zone, rules: totals.rules) }
}
