import Testing

@testable import LaunchQuery
@testable import LaunchTestSupport

@Suite struct SampleTests {
  ///  Few different values make many ties.
  @Test(arguments: [1, 3, 500, 1_000_000])
  func aRankHasTheValueThatSortingGivesIt(differentValues: Int) {
    var random = Seeded(differentValues)
    let values = (0..<20_000).map { _ in Double(Int.random(in: 0..<differentValues, using: &random)) }
    let sorted = values.sorted()
    let ranks = [0, 10_000, 10_001, 19_999] + (0..<200).map { _ in Int.random(in: values.indices, using: &random) }
    for order in [values, sorted, sorted.reversed()] {
      var sample = Sample(order)
      #expect(ranks.map { sample.value(atRank: $0) } == ranks.map { sorted[$0] })
    }
  }
}
