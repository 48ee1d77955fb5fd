import LaunchModel

/// One phase's times in some launches. Joining samples copies none of them.
struct PhaseSample: Sendable {
  /// Every `stride`th of some entries, from the `first`.
  fileprivate var runs: [(entries: [PhaseEntry], first: Int, stride: Int)] = []

  mutating func add(_ other: PhaseSample) {
    runs += other.runs
  }

  var count: Int { runs.reduce(0) { $0 + $1.entries.count / $1.stride } }

  func summary(of phase: PhaseName) -> PhaseSummary {
    let count = count
    var starts = [Double](repeating: 0, count: count)
    var lengths = [Double](repeating: 0, count: count)
    var next = 0
    for (entries, first, stride) in runs {
      for launch in 0..<entries.count / stride {
        let entry = entries[launch * stride + first]
        starts[next + launch] = Double(entry.start)
        lengths[next + launch] = entry.milliseconds
      }
      next += entries.count / stride
    }
    var startSample = Sample(consume starts)
    var sample = Sample(consume lengths)
    return PhaseSummary(
      phase: phase, launches: count, start: startSample.percentile(50) ?? 0, p50: sample.percentile(50) ?? 0,
      p90: sample.percentile(90) ?? 0)
  }
}

/// The phases of some launches. Most launches have the same ones in the same order, so those are kept together, and a
/// launch costs one copy.
struct PhaseSamples {
  /// Launches that have that many phases each, end to end.
  private typealias Block = (entries: [PhaseEntry], phases: Int)

  /// A block is closed at about this many entries, so that growing never copies much.
  private static let blockSize = 4096

  private var blocks: [Block] = []
  private var closed: [Block] = []
  /// By a fingerprint of its phases' names, which of `blocks` a launch goes to.
  private var places = Memo<Int>(limit: .max)

  mutating func add(launch entries: some Collection<PhaseEntry>) {
    guard !entries.isEmpty else { return }
    var names = Fingerprint()
    for entry in entries { names.add(Int64(entry.name)) }
    let place = places[names.value] ?? addBlock(for: names.value, phases: entries.count)
    if blocks[place].entries.count >= Self.blockSize {
      closed.append(blocks[place])
      blocks[place].entries = []
      blocks[place].entries.reserveCapacity(Self.blockSize + entries.count)
    }
    blocks[place].entries += entries
  }

  private mutating func addBlock(for key: Int64, phases: Int) -> Int {
    places.insert(blocks.count, for: key)
    blocks.append(([], phases))
    return blocks.count - 1
  }

  func byName(_ names: PhaseNames) -> [PhaseName: PhaseSample] {
    var samples: [Int32: PhaseSample] = [:]
    for (entries, phases) in closed + blocks {
      for place in 0..<phases {
        samples[entries[place].name, default: PhaseSample()].runs.append((entries, place, phases))
      }
    }
    return Dictionary(uniqueKeysWithValues: samples.map { (names.all[Int($0)], $1) })
  }
}
