import Dispatch
import Foundation
import LaunchSystem

/// Numbered jobs whose results are wanted in order. The other cores work ahead while the caller deals with each result,
/// and the caller takes a job itself whenever it would have to wait.
final class WorkAhead<Result>: @unchecked Sendable {
  private let job: (Int) -> Result
  private let state: Guarded<(results: [Result?], taken: Int)>

  /// Every job has ended when this returns, so jobs may read what the caller has borrowed.
  static func perform(_ count: Int, job: @escaping (Int) -> Result, inOrder body: (Result) -> Void) {
    let work = WorkAhead(count: count, job: job)
    for _ in 1..<max(min(count, ProcessInfo.processInfo.activeProcessorCount), 1) {
      DispatchQueue.global(qos: .userInitiated).async { while work.doNextJob() {} }
    }
    for number in 0..<count { work.result(number).map(body) }
  }

  private init(count: Int, job: @escaping (Int) -> Result) {
    self.job = job
    state = Guarded((Array(repeating: nil, count: count), 0))
  }

  /// Returns false if none is left.
  private func doNextJob() -> Bool {
    let number = state.withLock { state in
      defer { state.taken += 1 }
      return state.taken < state.results.count ? state.taken : nil
    }
    guard let number else { return false }
    let result = job(number)
    state.withLock { $0.results[number] = result }
    return true
  }

  private func result(_ number: Int) -> Result? {
    while state.withLock({ $0.results[number] == nil }), doNextJob() {}
    return state.withLock(when: { $0.results[number] != nil }) { $0.results[number] }
  }
}
