import Foundation
import Testing

@testable import LaunchModel
@testable import LaunchQuery
@testable import LaunchTestSupport

/// `compare` and `trend` on a population with all the nuisances at once.
@Suite struct PopulationTests {
  private func compare(seed: Int = 1, _ incident: @escaping (inout Phones.Draft) -> Void) -> Comparison {
    Comparison(
      Phones(count: 9000, days: 26, incident: incident).launches(seed: seed), by: .appVersion, base: "1.0", head: "2.0")
  }

  @Test func firstLaunchesAndHeavyUsersAreNoSlowdown() {
    let alarms = (0..<12).count { seed in
      // The version is three days old, so many of its launches are firsts.
      Comparison(Phones(count: 4000, days: 17).launches(seed: seed), by: .appVersion, base: "1.0", head: "2.0")
        .hasFailed
    }
    #expect(alarms <= 1)
    #expect(!Trend(Phones().launches(seed: 1)).hasFailed)
  }

  @Test func aLaterBetaDoesNotHideTheRelease() throws {
    let workspace = try Workspace()
    let phones = Phones(count: 6000, days: 30) { if $0.version != "1.0" { $0.slow(by: 0.2) } }
    try workspace.run("ingest", input: phones.launches(seed: 1).map(\.line).joined())
    #expect(try workspace.count("launches where app_version = '3.0'") ?? 0 >= 20)
    let outcome = try workspace.run("compare")
    #expect(outcome.code == 1)
    #expect(outcome.lines[0].contains("slower in 2.0"))
  }

  @Test func aReleaseThatAlwaysCrashesIsBroken() {
    #expect(compare { if $0.version == "2.0" { $0.finishes = false } }.overall.map(\.verdict) == [.broken])
  }

  @Test func aSlowServerIsNotChargedToTheRelease() throws {
    let row = compare {
      if $0.version != "1.0" { $0.slow(by: 0.07) }
      if $0.day >= 20 { $0.slow(by: 0.2, in: "Remote Config") }
    }.overall[0]
    #expect(abs(try #require(row.change?.fraction) - 0.07) < 0.02)
    #expect(row.causes.map(\.phase.name) == ["Ads"])
  }

  @Test func stallsAreAVerdictOfTheirOwn() throws {
    let row = compare { if $0.version == "2.0", $0.luck < 0.08 { $0.steps["Remote Config"] = 2500 } }.overall[0]
    #expect(row.verdict == .stalls)
    let effect = try #require(row.effects.first)
    #expect(abs(effect.change - 0.08) < 0.02)
    #expect(effect.causes.first?.phase.name == "Remote Config")
  }

  @Test func aSlowdownOnOldPhonesIsTheirs() throws {
    let effect = try #require(
      compare { if $0.version == "2.0", $0.isOldPhone { $0.slow(by: 0.35) } }.overall[0].effects.first)
    #expect(effect.who.values == Phones.oldModels)
    #expect(abs(effect.change - 0.35) < 0.04)
  }

  @Test func aSteepClimbOverFourNightsIsSlower() {
    var nights: [Launch] = []
    for (night, level) in [320.0, 370, 505, 910].enumerated() {
      let midnight = Double(night) * 86_400
      for second in stride(from: 0.0, to: 8, by: 1) { nights.append(Launch(at: midnight + second, level + second)) }
    }
    #expect(Trend(nights).hasFailed)
  }

  @Test(arguments: [true, false]) func equalSidesRarelyFailWithTwoHumpsOrRoundedTimes(isRounded: Bool) {
    var random = Seeded(3)
    func side(_ run: String) -> [Launch] {
      (0..<(isRounded ? 100 : 30)).map { number in
        let time: Double =
          isRounded
          ? (4.5 * exp(0.2 * random.normal())).rounded() * 100 : random.pick([400, 900]) * exp(0.05 * random.normal())
        return Launch(at: Double(number), time, run: run)
      }
    }
    #expect((0..<200).count { _ in Comparison(side("main") + side("pr")).hasFailed } <= 10)
  }

  @Test func installsThatComeAndGoAreNoCreep() {
    let alarms = (0..<40).count { seed in
      var random = Seeded(seed)
      let paces = (0..<100).map { _ in exp(0.15 * random.normal()) }
      let launches = (0..<300).map { (number: Int) -> Launch in
        let install = number / 5 + random.below(25)
        var launch = Launch(at: Double(number * 17_280), 400 * paces[install] * exp(0.15 * random.normal()))
        launch.properties = #"{"install":\#(install)}"#
        return launch
      }
      return Trend(launches).hasFailed
    }
    #expect(alarms <= 2)
  }

  @Test func aSystemIsNotChargedForARelease() {
    let launches = Phones(count: 6000) { if $0.version == "3.0" { $0.slow(by: 0.25) } }.launches(seed: 1)
    #expect(!Comparison(launches, by: .osVersion, base: "26.1", head: "26.2").hasFailed)
  }

  @Test func aTrendNamesEachVersionThatAddedToIt() {
    let phones = Phones(count: 6000) { $0.slow(by: ["2.0": 0.09, "3.0": 0.23][$0.version] ?? 0) }
    #expect(Trend(phones.launches(seed: 1)).overall.first?.blame == .versions(["2.0", "3.0"]))
  }

  @Test func moreIPadsAreNoSlowdown() {
    let launches = (0..<200).map { (number: Int) -> Launch in
      let isHead = number >= 100
      let isPad = number % 10 < (isHead ? 8 : 2)
      var launch = Launch(
        at: Double(number * 700), Double((isPad ? 900 : 400) + number % 7), run: isHead ? "pr" : "main")
      launch.labels.os = isPad ? "iPadOS" : "iOS"
      return launch
    }
    #expect(!Comparison(launches).hasFailed)
  }
}
