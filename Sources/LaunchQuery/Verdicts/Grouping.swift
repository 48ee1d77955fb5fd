import LaunchModel

/// The dimensions in which launches must agree for their durations to be comparable: app, route, starting state and so on.
struct Grouping: Sendable {
  private static let usual: [LaunchDimension] = [.app, .route, .startState, .osVersion, .device, .measure]
  private static let neverPooled: [LaunchDimension] = [.app, .startState, .measure]

  private(set) var dimensions: [LaunchDimension]
  private(set) var columns: [Column]
  private let keptApart: [LaunchDimension]

  /// Groups can't share a dimension that is `varying`, being what is compared. They are also split by XCTest's test,
  /// and by scenario, if every one of `sides` has those, and by `os` if there are several.
  init(adding more: [LaunchDimension], varying: [LaunchDimension], sides: [LaunchTable.Rows], in population: Population)
  {
    let table = population.table
    var dimensions = Self.usual.filter { !varying.contains($0) && !($0 == .osVersion && varying.contains(.osMajor)) }
    dimensions += more.filter { !dimensions.contains($0) && !varying.contains($0) }
    self.dimensions = dimensions
    columns = dimensions.map { $0 == .appVersion ? table.column($0) : population.column($0) }
    keptApart = Self.neverPooled + more
    for (dimension, column) in [(LaunchDimension.detail, Self.tests(in: table)), (.scenario, table.column(.scenario))]
    where !(dimensions + varying).contains(dimension) {
      let isNamed = column.matcher { $0 != nil }
      guard column.values != [nil], sides.allSatisfy({ $0.contains(where: isNamed) }) else { continue }
      self.dimensions.append(dimension)
      columns.append(column)
    }
    let systems = population.column(.os)
    if !(dimensions + varying).contains(.os), !varying.contains(.device),
      population.groups(by: [.os], of: Array(sides.joined())).count(where: { $0.values[0] != nil }) > 1
    {
      self.dimensions.append(.os)
      columns.append(systems)
    }
  }

  func groups(of rows: LaunchTable.Rows) -> [RowGroup] { RowGroup.split(rows, by: columns) }

  /// The values of the overall row that a group is pooled into.
  func pool(of values: [String?]) -> [String?] { zip(values, dimensions).map { keptApart.contains($1) ? $0 : nil } }

  /// A group's *family*: its values without the measure, which a launch that crashed doesn't have.
  func family(of values: [String?]) -> [String?] { zip(values, dimensions).map { $1 == .measure ? nil : $0 } }

  /// The `detail` of XCTest's launches, and of no others.
  private static func tests(in table: LaunchTable) -> Column {
    let isTest = table.column(.measure).matcher { $0?.hasPrefix("xctest") == true }
    return table.column(.detail).clearing { !isTest($0) }
  }
}
