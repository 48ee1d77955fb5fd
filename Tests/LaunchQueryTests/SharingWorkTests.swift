import LaunchModel
import Testing

@testable import LaunchQuery
@testable import LaunchTestSupport

/// What only a very large database reaches.
@Suite struct SharingWorkTests {
  @Test(arguments: [0, 1, 2, 10, 1000], [1, 3, 7])
  func stretchesCoverEveryMicrosecondOnce(length: Int64, count: Int) {
    let stretches = ScanWork.stretches(of: nineOClock...nineOClock + length, count: count)
    #expect(stretches.count <= count)
    #expect(
      stretches.flatMap { ($0.lowerBound - nineOClock)...($0.upperBound - nineOClock) } == Array(0...length))
  }

  @Test(arguments: [0, 1, 4, 5]) func largeJobsKeepTheirOrder(count: Int) {
    #expect(Array(0..<count).mapOnCores(holding: .max) { $0 * 2 } == (0..<count).map { $0 * 2 })
  }
}
