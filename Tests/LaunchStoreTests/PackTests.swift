import LaunchFormats
import LaunchHistory
import LaunchModel
import LaunchQuery
import Testing

@testable import LaunchStore
@testable import LaunchTestSupport

/// Packs and the sorting of scattered launches are only for speed, so small sizes here can't change any test's result.
@Suite struct PackTests {
  /// From the rows alone, or as `report` scans them.
  private func report(of path: String, fromRows: Bool, since: Timestamp?) throws -> [String] {
    let snapshot = try Snapshot(path: path)
    let dimensions = [LaunchDimension.route, .osVersion, .startState, .outcome]
    var selection = Selection()

    selection.filter.since = since
    let launches = try snapshot.launches(in: (since?.microseconds ?? 0)..<Timestamp.validRange.upperBound)
    let report =
      fromRows
      ? Report(by: dimensions, of: launches, rules: snapshot.totals.rules)
      : try Report(by: dimensions, of: selection, in: snapshot)
    return report.rows.map { "\($0.values) \($0.launches) \($0.timed) \([$0.p50, $0.p90, $0.p99])" }
  }

  @Test(arguments: 0..<3) func aReportIsTheSameWithAndWithoutPacks(seed: Int) throws {
    var random = Seeded(seed)
    let workspace = try Workspace()
    let store = try Store(
      file: DatabaseFile(workspace.path("db"), creating: true), sizes: StoreSizes(pack: 16, tableWorthSorting: 40))
    let other = try Store(path: workspace.path("other"))
    var late = Event.random(&random, count: 150).shuffled(using: &random)[...]
    var next = 0
    var mostPacks = 0
    var wasSorted = false
    func launches(_ numbers: [Int]) -> Batch {
      var batch = Reading(
        numbers.map {
          launchLine(
            $0, #""start_state":"cold","url":"a://\#($0 % 3)","os_version":"\#(17 + $0 % 2)","duration_ms":\#($0 % 97)"#
          )
        }.joined()
      ).batch
      batch.isPartOfBulk = true
      return batch
    }

    for step in 0..<30 {
      switch step < 3 ? 0 : random.below(7) {
      case 0:
        _ = try store.write { try $0.store(launches(Array(stride(from: next, to: next + 120, by: 2)))) }
        next += 120
      case 1, 2:
        let scattered = (0..<20).map { _ in random.below(next) }
        let before = try Snapshot(path: workspace.path("db")).totals
        let receipt = try store.write { writer in
          var receipt = try writer.store(launches(scattered + scattered.prefix(2)))
          wasSorted = wasSorted || writer.isHoldingLaunches
          receipt += try writer.releaseLaunches()
          return receipt
        }
        #expect(receipt.events + receipt.duplicates == 22)
        #expect(try Snapshot(path: workspace.path("db")).totals.launches == before.launches + receipt.launches)
      case 3:
        _ = try store.add(Array(late.prefix(60)))
        late = late.dropFirst(60)
      case 4:
        try store.write { try $0.setRules(RouteRules([.init(url: "a://\(step % 3)", route: Route(named: "own"))])) }
      case 5:
        _ = try other.write { try $0.store(launches((0..<20).map { _ in random.below(next) })) }
        _ = try store.merge(databaseAt: workspace.path("other"))
      default:
        _ = try store.prune(
          PruneCriteria(before: nineOClock + Int64(random.below(next / 3)) * 1_000_000), dryRun: false)
      }
      if random.chance(0.5) { try store.write { try $0.packLaunches() } }
      let path = workspace.path("db")
      let since = random.chance(0.5) ? nineOClock + Int64(random.below(next)) * 1_000_000 : nil
      #expect(try report(of: path, fromRows: false, since: since) == report(of: path, fromRows: true, since: since))
      #expect(try Snapshot(path: path).verify() == [])
      mostPacks = max(mostPacks, Int(try Snapshot(path: path).connection.integer("SELECT count(*) FROM pack") ?? 0))
    }
    #expect(mostPacks > 5)
    #expect(wasSorted)

    _ = try store.write { try $0.store(launches(Array(next..<next + 40))) }
    try store.write { try $0.packLaunches() }
    _ = try store.write { try $0.connection.run("UPDATE pack SET durations = zeroblob(length(durations))") }
    #expect(try Snapshot(path: workspace.path("db")).verify().contains { $0.contains("pack") })
  }

  @Test func aLateLaunchJoinsItsPack() throws {
    let workspace = try Workspace()
    let store = try Store(file: DatabaseFile(workspace.path("db"), creating: true), sizes: StoreSizes(pack: 16))
    for numbers in [Array(stride(from: 0, to: 200, by: 2)), [5, 51]] {
      _ = try store.write { try $0.store(Reading(numbers.map { launchLine($0) }.joined()).batch) }
      if numbers.count > 2 { try store.write { try $0.packLaunches() } }
    }
    #expect(
      try workspace.rows("select length(durations) / 8 from pack order by first_ts limit 2", db: "db") == ["17", "17"])
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])
  }

  @Test(arguments: 0..<4) func aShuffledProcessThatIsDerivedAtTheEndGivesTheSameLaunches(seed: Int) throws {
    var random = Seeded(seed)
    let events = Event.random(&random, count: 150).shuffled(using: &random)
    let workspace = try Workspace()
    let store = try Store(
      file: DatabaseFile(workspace.path("db"), creating: true), sizes: StoreSizes(lateEventsWorthWaiting: 5))
    let total = try store.write { writer in
      var total = Receipt()
      for start in stride(from: 0, to: events.count, by: 30) {
        var batch = Batch()
        batch.isPartOfBulk = true
        for event in events[start..<start + 30] { batch.add(event) }
        total += try writer.store(batch)
      }
      #expect(writer.isHoldingLaunches)
      total += try writer.releaseLaunches()
      return total
    }
    let expected = Dictionary(grouping: events, by: \.process).values.flatMap { History(of: $0).launches }
    #expect(try Set(workspace.storedLaunches().map(\.key)) == Set(expected.map(\.key)))
    #expect(total.launches == expected.count)
    #expect(try Snapshot(path: workspace.path("db")).verify() == [])
  }
}
