import Foundation

@testable import LaunchModel

/// Six weeks of an app on people's phones, with every nuisance at once: slower first launches, heavy users, a roll-out
/// that reaches new phones first, TestFlight, low power, an OS update, a debugger and a few wrong clocks.
///
/// Version 2.0 comes out on day 14, 3.0 on day 30, and iOS 26.2 on day 20.
struct Phones {
  /// A launch that an incident may change.
  struct Draft {
    let day: Int
    let version: String
    let system: String
    let isOldPhone: Bool
    let route: String
    let isFirst: Bool
    /// A number from 0 to 1, for incidents that strike now and then.
    let luck: Double
    var steps: [String: Double]
    var finishes = true
    var handlesLink = true

    /// Makes it slower by a fraction, all in one step.
    mutating func slow(by fraction: Double, in step: String = "Ads") {
      steps[step, default: 0] += fraction * steps.values.sorted().reduce(0, +)
    }
  }

  private struct Install {
    let model: Int
    let pace: Double
    let isTester: Bool
    let updateDays: [Double]
    let systemDay: Double
    let clockError: Double
    /// Zero until a new user first opens the app.
    var version: Int
  }

  static let oldModels = ["iPhone11,8", "iPhone12,1"]
  private static let models = oldModels + ["iPhone13,2", "iPhone14,5", "iPhone15,2", "iPhone16,1", "iPhone17,3"]
  private static let speeds = [2.1, 1.8, 1.35, 1.2, 1, 0.9, 0.8]

  var count = 12_000
  var days = 42
  var incident: (inout Draft) -> Void = { _ in }

  static func day(_ number: Int) -> Day { Day(number: Day(containing: nineOClock.microseconds).number + number) }

  func launches(seed: Int) -> [Launch] {
    var random = Seeded(seed)
    var installs = (0..<count / 12).map { install($0, &random) }
    return (0..<count).map { number in
      let time = Double(number * days) / Double(count)
      // The lowest numbers are the heavy users.
      let owner = Int(pow(Double.random(in: 0..<1, using: &random), 2.2) * Double(installs.count))
      return launch(at: time, on: &installs[owner], numbered: owner, &random)
    }
  }

  private func install(_ number: Int, _ random: inout Seeded) -> Install {
    func wait(_ mean: Double) -> Double { -mean * log(Double.random(in: 1e-9..<1, using: &random)) }
    let model = random.below(Self.models.count)
    let isTester = number % 40 == 7
    let heavyUse: Double = number < 20 ? 1.25 : 1
    return Install(
      model: model, pace: Self.speeds[model] * heavyUse * exp(0.15 * random.normal()), isTester: isTester,
      updateDays: [14.0, 30].map { isTester ? $0 - 4 : $0 + wait(2 * Self.speeds[model]) },
      systemDay: model == 0 ? .infinity : 20 + wait(8),
      clockError: number % 200 == 150 ? -400 : 0, version: number % 4 == 0 ? 0 : 1)
  }

  private func launch(at time: Double, on install: inout Install, numbered number: Int, _ random: inout Seeded)
    -> Launch
  {
    let version = 1 + install.updateDays.count { $0 <= time }
    let isFirst = version != install.version
    install.version = version
    let isLowPower = random.chance(0.1)
    let hasDebugger = number == 1 && version == 3
    let burden: Double = (isLowPower ? 1.3 : 1) * (hasDebugger ? 4 : 1)
    let pace = install.pace * burden * exp(0.12 * random.normal())
    let steps: [String: Double] = [
      "Open Database": pace * (isFirst ? 450 : 150), "Layout": pace * 400,
      "Remote Config": 70 * exp(0.3 * random.normal()),
    ]
    var draft = Draft(
      day: Int(time), version: "\(version).0",
      system: install.model == 0 ? "18.7" : time > install.systemDay ? "26.2" : "26.1",
      isOldPhone: install.model < Self.oldModels.count,
      route: random.pick(["direct", "direct", "direct", "push", "universal_link"]),
      isFirst: isFirst, luck: Double.random(in: 0..<1, using: &random), steps: steps, finishes: !random.chance(0.006))
    incident(&draft)

    let sorted = draft.steps.sorted { $0.key < $1.key }
    var launch = Launch(at: 0, draft.finishes ? sorted.map(\.value).reduce(0, +) : nil, route: draft.route)
    launch.key = EventKey(
      time: Timestamp(microseconds: Self.day(0).start + Int64((time + install.clockError) * 86_400e6)), hash: 0)
    launch.labels.appVersion = draft.version
    launch.labels.osVersion = draft.system
    launch.labels.device = Self.models[install.model]
    if draft.route == "universal_link" {
      launch.url = "https://shop.example/gift/\(random.below(50))"
      launch.kind.link = "https://shop.example"
      launch.kind.handled = draft.handlesLink
    }
    if draft.finishes {
      launch.phases = sorted.map { Phase(kind: .step, name: $0, startMilliseconds: nil, milliseconds: $1) }
    }
    let distribution = install.isTester ? "testflight" : "app_store"
    launch.properties =
      #"{"install":\#(number),"first_launch":\#(isFirst),"low_power":\#(isLowPower),"debugger":\#(hasDebugger),"distribution":"\#(distribution)"}"#
    return launch
  }
}
