import LaunchModel
import LaunchText

/// `ab`: installs two builds in turn, in the order ABBA, and opens each by every scenario that is still undecided.
package final class Alternation {
  package struct Limits {
    /// Counted launches of a scenario on each side.
    package var launches = 100
    package var seconds = 30.0 * 60
    /// The launches after each install that aren't counted.
    package var warmUps = 1

    package init() {}
  }

  private enum Side: String { case base, head }

  /// What became of a scenario in one pair of blocks.
  package typealias Pair = (base: [Opening], head: [Opening])

  /// Is told before each opening what it is, and the most seconds that are left.
  package var onProgress: ((_ next: String, _ secondsLeft: Double) -> Void)?

  private let driver: Driver
  private let base: AppBundle
  private let head: AppBundle
  private let limits: Limits
  /// Keeps this run's pairs apart from those of others in the same database.
  private let name = String(Timestamp.now.microseconds / 1000, radix: 36)
  private var secondsLeft = 0.0

  package static func requireAlike(_ base: AppBundle, _ head: AppBundle) throws {
    guard base.bundleID == head.bundleID else {
      throw Failure(.usage, "the builds are two apps, \(base.bundleID) and \(head.bundleID). Give two builds of one.")
    }
    guard base.isDebug == head.isDebug else {
      let debug = base.isDebug ? base : head
      throw Failure(
        .usage, "\(debug.path) is a Debug build and the other isn't. Build both with -configuration Release.")
    }
  }

  package init(base: AppBundle, head: AppBundle, by driver: Driver, limits: Limits) {
    self.base = base
    self.head = head
    self.driver = driver
    self.limits = limits
  }

  /// Longer blocks save installs, and shorter ones give more pairs. The first are short, so that a plain case ends soon.
  private func blockSize(ofPair number: Int) -> Int { min(max(limits.launches / 6, 1), number <= 6 ? 2 : 3) }

  /// `take` is given each pair, and returns whether its scenario is decided. A scenario that a side can't open at all
  /// comes as that side's one opening, and is then dropped.
  package func run(_ scenarios: [Scenario], take: (Scenario, Pair) throws -> Bool) throws {
    var undecided = scenarios
    let start = driver.device.now
    var launchesLeft = limits.launches
    var lastPairSeconds = 0.0
    for number in 1... {
      let size = blockSize(ofPair: number)
      let began = driver.device.now
      guard !undecided.isEmpty, size <= launchesLeft, began - start + lastPairSeconds <= limits.seconds else { break }
      secondsLeft = min(
        limits.seconds - (began - start), number == 1 ? .infinity : lastPairSeconds * Double(launchesLeft / size))
      launchesLeft -= size
      var blocks: [Side: [Scenario: [Opening]]] = [:]
      for side in number.isMultiple(of: 2) ? [Side.head, .base] : [.base, .head] {
        blocks[side] = try block(of: undecided, on: side, pair: number, size: size)
      }
      undecided = try undecided.filter { try !take($0, (blocks[.base]?[$0] ?? [], blocks[.head]?[$0] ?? [])) }
      lastPairSeconds = driver.device.now - began
    }
  }

  private func block(of scenarios: [Scenario], on side: Side, pair: Int, size: Int) throws -> [Scenario: [Opening]] {
    func open(_ scenario: Scenario, note: String = "") throws -> Opening {
      onProgress?("\(side), \(scenario.title)\(note)", secondsLeft)
      var opening = try driver.open(scenario)
      opening.properties = ["side": side.rawValue, "pair": "\(name)-\(pair)"]
      return opening
    }
    onProgress?("installing the \(side)", secondsLeft)
    try driver.install(side == .head ? head : base, clean: true)
    for _ in 0..<max(limits.warmUps, 1) { _ = try open(Scenario(url: nil, from: .cold), note: ", warming up") }

    var openings: [Scenario: [Opening]] = [:]
    var working = scenarios
    if pair == 1 {
      for scenario in scenarios where scenario.url != nil {
        let check = try open(scenario, note: ", checking")
        guard check.problem?.isLaunch == false else { continue }
        openings[scenario] = [check]
        working.removeAll { $0 == scenario }
      }
    }
    for _ in 0..<size {
      for scenario in working { openings[scenario, default: []].append(try open(scenario)) }
    }
    return openings
  }
}
