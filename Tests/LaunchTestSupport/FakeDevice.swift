import Foundation
import LaunchModel
import LaunchSimulator

/// A device with a clock of its own, whose launches take as long as a seeded model of a noisy machine says.
final class FakeDevice: Device {
  struct Machine {
    /// Standard deviations of the logarithm.
    var launchNoise: Double
    var installNoise = 0.02
    /// How much slower it is at worst, in a wave of ten minutes.
    var drift = 0.1
  }

  let labels = Labels()
  var log = DeviceLog()
  /// What the app logs a moment after its next start.
  var nextWords: Event?
  private(set) var now = 0.0
  private let machine: Machine
  private var random: Seeded
  private let phase: Double
  /// How many times slower the build at a path opens a link.
  private let slowdown: (_ path: String, _ url: String?) -> Double
  private var path = ""
  private var luck = 1.0
  private var isFirst = false

  init(_ machine: Machine, seed: Int, slowdown: @escaping (String, String?) -> Double) {
    self.machine = machine
    self.slowdown = slowdown
    random = Seeded(seed)
    phase = Double(random.below(628)) / 100
  }

  func install(_ app: AppBundle) {
    path = app.path
    luck = exp(machine.installNoise * random.normal())
    isFirst = true
    now += 3
  }

  func launch(_ bundleID: String, arguments: [String], environment: [String: String]) { start(by: nil) }

  func open(_ url: String) -> Bool {
    start(by: url)
    return true
  }

  private func start(by url: String?) {
    let speed = 1 + machine.drift * (1 + sin(phase + now / 600 * 2 * .pi)) / 2
    var event = Event(callback: .firstFramePresented)
    event.attributes.reporter = .system
    event.key.time = nineOClock + Int64(now * 1e6)
    event.durationMilliseconds =
      800 * speed * luck * (isFirst ? 3 : 1) * slowdown(path, url) * exp(machine.launchNoise * random.normal())
    log.events.append(event)
    if var words = nextWords.take() {
      words.key.time = event.time + 100_000
      log.events.append(words)
    }
    isFirst = false
    now += 1
  }

  func waitForLog(seconds: Double) { now += seconds }
  func installedApp(_ bundleID: String) -> AppBundle? { nil }
  func uninstall(_ bundleID: String) {}
  func setUp(_ bundleID: String, with command: String) {}
  func prepareForLinks(to bundleID: String, schemes: [String], environment: [String: String]) {}
  func restore() {}
  func terminate(_ bundleID: String) {}
  func cover(while waiting: () throws -> Void) rethrows { try waiting() }
  func startLog(of builds: [AppBundle]) {}
}
