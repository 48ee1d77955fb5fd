import LaunchModel
import Testing

@testable import LaunchQuery
@testable import LaunchStore
@testable import LaunchTestSupport

@Suite struct PhaseStorageTests {
  @Test func everyTimeComesBackExactly() {
    var random = Seeded(7)
    let edges = [0, 0.001, 0.05, 1, 9_999_999, 10_000_000, 999_999_999.999, 1e9, 1e-9, 1e300, 0.1 + 0.2]
    let times =
      edges
      + (0..<2000).map { _ in
        let microseconds = Double(random.below(1 << random.below(40) + 1))
        return random.pick([microseconds / 1000, (microseconds / 1000).rounded(), microseconds / 7])
      }
    let phases = times.map {
      Phase(kind: .step, name: "", startMilliseconds: random.pick([nil, -$0, $0]), milliseconds: $0)
    }
    let read = PhaseTimes.json(of: phases).withBytes { Array(PhaseTimes(json: $0)) }
    #expect(read.map(\.start) == phases.map(\.startMilliseconds))
    #expect(read.map(\.milliseconds) == times)
  }

  /// A large scan gives many pieces, each with the names that it met.
  @Test func aTableInPiecesSummarisesAsItsLaunchesDo() {
    var random = Seeded(8)
    let launches = (0..<12_000).map { _ in
      ["a", "b", "c", "d", "a"].shuffled(using: &random).prefix(random.below(6)).map {
        Phase(kind: .step, name: $0, startMilliseconds: 0, milliseconds: Double(random.below(900)))
      }
    }
    var table = LaunchTable([])
    table.times = launches.map { _ in 1 }
    table.phases = PhaseColumn(
      [0..<1, 1..<5000, 5000..<5003, 5003..<12_000].map { rows in
        var piece = PhasePiece()
        var phases = LaunchPhases()
        for launch in launches[rows] {
          phases.beginLaunch()
          for phase in launch { phases.add(phase) }
          piece.append(launch: phases.entries)
        }
        piece.names = phases.names.all
        return piece
      })
    func time(of name: String, in row: Int) -> Double? {
      let times = launches[row].filter { $0.name == name }.map(\.milliseconds)
      return times.isEmpty ? nil : times.reduce(0, +)
    }
    let rows = launches.indices.filter { $0 % 5 != 1 }.shuffled(using: &random)
    let summaries = table.phaseSummaries(of: rows)
    #expect(summaries.map(\.phase.name).sorted() == ["a", "b", "c", "d"])
    for summary in summaries {
      let times = rows.compactMap { time(of: summary.phase.name, in: $0) }
      #expect(summary.launches == times.count)
      #expect([summary.p50, summary.p90] == [times.median, times.percentile(90)])
      let expected = launches.indices.map { time(of: summary.phase.name, in: $0) }
      #expect(launches.indices.map(table.timing(of: summary.phase, forAbout: 0)) == expected)
      #expect(table.phases.times(named: summary.phase.name).map { $0.isNaN ? nil : $0 } == expected)
    }
  }
}
