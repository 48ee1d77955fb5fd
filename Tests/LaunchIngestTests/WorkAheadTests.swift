import Testing

@testable import LaunchIngest
@testable import LaunchTestSupport

@Suite struct WorkAheadTests {
  @Test(arguments: [0, 1, 500])
  func everyResultComesOnceAndInOrder(count: Int) {
    var results: [Int] = []
    WorkAhead.perform(count) { number in
      // Uneven jobs, so that later ones finish first.
      (0..<number % 7 * 300).reduce(number) { kept, _ in kept }
    } inOrder: {
      results.append($0)
    }
    #expect(results == Array(0..<count))
  }
}
