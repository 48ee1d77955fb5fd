import LaunchModel
import LaunchStore

/// What makes launches alike enough for their durations to be set side by side.
struct Likeness {
  private static let usual: [LaunchDimension] = [.app, .route, .startState, .osVersion, .device, .measure]

  private(set) var dimensions: [LaunchDimension]
  /// Whether the last dimension is `detail`, added only to keep XCTest's tests apart.
  private(set) var splitsTests = false

  /// Groups can't share a dimension that is `varying`, being what is compared.
  init(adding more: [LaunchDimension], varying: [LaunchDimension]) {
    dimensions = Self.usual.filter { !varying.contains($0) && !($0 == .osVersion && varying.contains(.osMajor)) }
    dimensions += more.filter { !dimensions.contains($0) && !varying.contains($0) }
  }

  /// Groups XCTest's launches by test, if every side names tests.
  mutating func splitTests(namedIn sides: [Selection], of snapshot: Snapshot) throws {
    guard !dimensions.contains(.detail), try snapshot.launchKinds().contains(where: { Self.isTest($0.value.measure) }),
      Set(sides.map { "\($0.filter.conditions[.detail] ?? [])" }).count == 1
    else { return }
    splitsTests = try sides.allSatisfy { side in
      try snapshot.groups(by: [.measure, .detail], of: side).contains {
        Self.isTest($0.values[0]) && $0.values[1] != nil
      }
    }
    if splitsTests { dimensions.append(.detail) }
  }

  /// Each group's values are followed by those of `more`.
  func groups(of selection: Selection, and more: [LaunchDimension] = [], in snapshot: Snapshot) throws -> [LaunchGroup]
  {
    guard splitsTests else { return try snapshot.groups(by: dimensions + more, of: selection) }
    var groups: [[String?]: LaunchGroup] = [:]
    for group in try snapshot.groups(by: dimensions + more + [.measure], of: selection) {
      var values = group.values
      if !Self.isTest(values.removeLast()) { values[dimensions.count - 1] = nil }
      groups[values, default: LaunchGroup(values: values)].add(group)
    }
    return Array(groups.values)
  }

  func values(of launch: Launch, using reader: inout DimensionReader) -> [String?] {
    var values = reader.values(of: dimensions, in: launch)
    if splitsTests, !Self.isTest(launch.kind.measure) { values[values.count - 1] = nil }
    return values
  }

  /// The values without the measure, which a launch that crashed doesn't have.
  static func family(of values: [String?], in dimensions: [LaunchDimension]) -> [String?] {
    zip(values, dimensions).map { $1 == .measure ? nil : $0 }
  }

  private static func isTest(_ measure: String?) -> Bool { measure?.hasPrefix("xctest") == true }
}
