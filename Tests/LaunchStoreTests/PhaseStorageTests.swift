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

}
