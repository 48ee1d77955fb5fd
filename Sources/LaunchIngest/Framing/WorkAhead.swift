import Dispatch
import Foundation

/// Numbered jobs whose results are wanted in order. The other cores work ahead while the caller deals with each result,
/// and the caller takes a job itself whenever it would have to wait.
final class WorkAhead<Result>: @unchecked Sendable {
  private let job: (Int) -> Result
  /// Guards all that follows, which is what makes the class Sendable.
  private let condition = NSCondition()
  private var results: [Result?]
  private var taken = 0

  /// Every job has ended when this returns, so jobs may read what the caller has borrowed.
  static func perform(_ count: Int, job: @escaping (Int) -> Result, inOrder body: (Result) -> Void) {
    let work = WorkAhead(count: count, job: job)
    for _ in 1..<max(min(count, ProcessInfo.processInfo.activeProcessorCount), 1) {
      DispatchQueue.global(qos: .userInitiated).async { while work.doNextJob() {} }
    }
    for number in 0..<count { body(work.result(number)) }
  }

  private init(count: Int, job: @escaping (Int) -> Result) {
    self.job = job
    results = Array(repeating: nil, count: count)
  }

  /// Returns false if none is left.
  private func doNextJob() -> Bool {
    let number = condition.withLock {
      defer { taken += 1 }
      return taken < results.count ? taken : nil
    }
    guard let number else { return false }
    let result = job(number)
    condition.withLock {
      results[number] = result
      condition.signal()
    }
    return true
  }

  private func result(_ number: Int) -> Result {
    while condition.withLock({ results[number] == nil }), doNextJob() {}
    return condition.withLock {
      while true {
        if let result = results[number] { return result }
        condition.wait()
      }
    }
  }
}
