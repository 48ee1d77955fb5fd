import LaunchModel
import LaunchSystem

/// Slices of time that threads take as they finish the last, since launches needn't be spread evenly.
final class ScanWork: Sendable {
  struct Slice {
    let times: Range<Int64>
    /// Where the pack begins that has exactly these launches, if one does.
    var pack: Int64?
  }

  private let waiting: Guarded<[Slice]>

  /// `times` are those of the first and the last launch within `range`.
  init(times: ClosedRange<Timestamp>, within range: Range<Int64>, packs: [ClosedRange<Int64>], threads: Int) {
    var next = times.lowerBound.microseconds
    let end = times.upperBound.microseconds + 1
    let step = (end - next) / Int64(threads == 1 ? 1 : 32 * threads) + 1
    var slices: [Slice] = []
    func addRows(upTo limit: Int64) {
      slices += Self.cut(from: next, to: limit, every: step).map { Slice(times: $0) }
    }
    for pack in packs where range.contains(pack.lowerBound) && range.contains(pack.upperBound) {
      guard pack.upperBound >= next, pack.lowerBound < end else { continue }
      addRows(upTo: pack.lowerBound)
      slices.append(Slice(times: max(pack.lowerBound, next)..<min(pack.upperBound + 1, end), pack: pack.lowerBound))
      next = pack.upperBound + 1
    }
    addRows(upTo: end)
    waiting = Guarded(slices)
  }

  /// Cuts `times` into at most that many equal stretches, in order.
  static func stretches(of times: ClosedRange<Timestamp>, count: Int) -> [ClosedRange<Timestamp>] {
    let step = (times.upperBound - times.lowerBound) / Int64(count) + 1
    return cut(from: times.lowerBound.microseconds, to: times.upperBound.microseconds + 1, every: step).map {
      Timestamp(microseconds: $0.lowerBound)...Timestamp(microseconds: $0.upperBound - 1)
    }
  }

  private static func cut(from start: Int64, to end: Int64, every step: Int64) -> [Range<Int64>] {
    stride(from: start, to: end, by: Int(step)).map { $0..<min($0 + step, end) }
  }

  func next() -> Slice? { waiting.withLock { $0.popLast() } }
}
