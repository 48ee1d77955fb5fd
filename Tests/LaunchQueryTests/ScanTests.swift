import LaunchModel
import Testing

@testable import LaunchQuery
@testable import LaunchStore
@testable import LaunchTestSupport

@Suite struct ScanTests {
  @Test(arguments: [true, false]) func slicesCoverEveryMicrosecondOnce(readingPacks: Bool) {
    let packs: [ClosedRange<Int64>] = [0...4, 5...9, 20...29, 30...60]
    let parts = Slice.all(in: 3..<50, packs: packs, readingPacks: readingPacks).flatMap(\.parts)
    #expect(parts.flatMap(\.times) == Array(3..<50))
    #expect(parts.filter(\.isPack).map(\.times) == (readingPacks ? [5..<10, 20..<30] : []))
  }

  /// Small packs make many slices, each with the values and phases that it met.
  @Test func manySlicesGiveWhatTheLaunchesDo() throws {
    var random = Seeded(8)
    let lines = (0..<600).map { number in
      let steps = ["a", "b", "c", "a"].shuffled(using: &random).prefix(random.below(5)).map {
        "\"\($0)\":\(random.below(90))"
      }
      return launchLine(
        number,
        #""route":"push","duration_ms":\#(number),"plan":"p\#(random.below(number / 50 + 1))","phases":{\#(steps.joined(separator: ","))}"#
      )
    }
    let workspace = try Workspace()
    let store = try Store(file: DatabaseFile(workspace.path("db"), creating: true), sizes: StoreSizes(pack: 16))
    _ = try store.add(Reading(lines.joined()).events)
    try store.write { try $0.packLaunches() }
    let plan = [LaunchDimension.property("plan")]
    let scan = try Scan(of: Selection(), reading: plan, with: .phases, in: Snapshot(path: workspace.path("db")))
    func describe(_ table: LaunchTable) -> [String] {
      table.groups(by: plan, of: table.rows()).map { "\($0.values) \(table.phaseSummaries(of: $0.rows))" }
    }
    let expected = describe(LaunchTable(try workspace.storedLaunches(), reading: plan))
    #expect(expected.count > 8)
    #expect(describe(try scan.table()) == expected)
    let report = try PhaseReport(by: plan, of: Selection(), in: Snapshot(path: workspace.path("db")))
    #expect(report.groups.map { "\($0.values) \($0.phases)" } == expected)
  }
}
