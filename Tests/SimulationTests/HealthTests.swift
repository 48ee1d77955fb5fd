import Foundation
import LaunchFormats
import Testing

@testable import LaunchModel
@testable import LaunchOutput
@testable import LaunchQuery
@testable import LaunchTestSupport

/// Each kind, source and status of a finding, on a population with all the nuisances at once.
@Suite struct HealthTests {
  private func health(
    seed: Int = 1, days: Int = 42, since: Day? = nil, _ incident: @escaping (inout Phones.Draft) -> Void
  ) -> Health {
    let launches = Phones(count: 250 * days, days: days, incident: incident).launches(seed: seed)
    return Health(of: Population(LaunchTable(launches, reading: [.path])), since: since)
  }

  /// `slower release 2.0 {} fixed in 3.0`.
  private func gists(_ health: Health) -> [String] {
    health.findings.map { finding in
      let status = finding.fixedIn.map { "fixed in " + $0 } ?? finding.status
      return [finding.kind.rawValue, finding.source.rawValue, finding.version, finding.effect.who.json(), status]
        .compactMap { $0 }.joined(separator: " ")
    }
  }

  @Test(arguments: 0..<3) func theNuisancesAloneAreNoFinding(seed: Int) {
    let health = health(seed: seed) { _ in }
    #expect(gists(health) == [])
    #expect(health.summary.contains("in 3.0 would have shown"))
    #expect(health.leftOut.debugged > 0)
    #expect(health.days?.lowerBound == Phones.day(0))
  }

  @Test func aSlowerReleaseStaysOneFindingThroughLaterReleases() throws {
    let health = health { if $0.version != "1.0" { $0.slow(by: 0.12) } }
    #expect(gists(health) == ["slower release 2.0 {} open"])
    let finding = try #require(health.findings.first)
    #expect(finding.effect.interval.contains(0.12))
    #expect(finding.effect.causes.first?.phase.name == "Ads")
    #expect(finding.share > 0.95)
  }

  @Test func oneReleaseCanFixOneThingAndBreakAnother() throws {
    let health = health {
      if $0.version == "2.0" { $0.slow(by: 0.2) }
      if $0.version == "3.0", $0.isOldPhone { $0.slow(by: 0.3) }
    }
    #expect(
      gists(health) == [
        #"slower release 3.0 {"device":["iPhone11,8","iPhone12,1"]} open"#, "slower release 2.0 {} fixed in 3.0",
      ])
    #expect(try #require(health.findings.first).sentence(namingApp: false).contains("on iPhone 11 and older"))
  }

  @Test func slowerFirstLaunchesAreNeitherStallsNorADate() {
    let health = health { if $0.version == "2.0", $0.isFirst { $0.slow(by: 1.5) } }
    #expect(gists(health) == [#"slower release 2.0 {"property.first_launch":[true]} fixed in 3.0"#])
  }

  @Test(arguments: [(30, "open"), (42, "fixed in 3.0")]) func onlyAReleaseClosesAFinding(days: Int, status: String) {
    let health = health(days: days) {
      if $0.version == "2.0", $0.route == "push", $0.luck < 0.5 { $0.finishes = false }
    }
    #expect(gists(health) == [#"fails release 2.0 {"route":["push"]} "# + status])
  }

  @Test func anIncidentFromBeforeTheListedDaysIsNotFoundAgainAsAnother() {
    let health = health(since: Phones.day(16)) {
      if $0.version != "1.0", $0.route == "push", $0.luck < 0.6 { $0.finishes = false }
      if $0.version != "1.0", $0.isOldPhone { $0.slow(by: 0.5) }
    }
    #expect(gists(health) == [])
    #expect(
      HealthView(health, zone: .utc, commandFlags: []).notes.contains(
        "Not listed: 2 open findings from before then. See --since \(Phones.day(10))."))
  }

  @Test func aFixForOldPhonesShowsInAReleaseThatIsSlowerForEveryone() {
    let health = health {
      if $0.version == "2.0", $0.isOldPhone { $0.slow(by: 0.35) }
      if $0.version == "3.0" { $0.slow(by: 0.25) }
    }
    #expect(
      gists(health) == [
        "slower release 3.0 {} open", #"slower release 2.0 {"device":["iPhone11,8","iPhone12,1"]} fixed in 3.0"#,
      ])
  }

  @Test func stallsThatSlowLaunchesHidAreNotNewOnceThoseAreFast() {
    let health = health {
      if $0.version == "2.0" { $0.slow(by: 5) }
      if $0.luck < 0.1 { $0.steps["Remote Config", default: 0] += 1600 }
    }
    #expect(gists(health) == ["slower release 2.0 {} fixed in 3.0"])
  }

  @Test func aSlowdownUnderTheLimitIsRarelyAFinding() {
    let alarms = (0..<12).count { seed in
      let phones = Phones(count: 1500, days: 24) { if $0.version != "1.0" { $0.slow(by: 0.04) } }
      return Health(of: Population(LaunchTable(phones.launches(seed: seed)))).isOpen
    }
    #expect(alarms <= 1)
  }

  @Test func stallsHaveTheirCause() {
    let health = health { if $0.version == "3.0", $0.luck < 0.08 { $0.steps["Open Database"] = 2500 } }
    #expect(gists(health) == ["stalls release 3.0 {} open"])
    #expect(health.findings.first?.effect.causes.first?.phase.name == "Open Database")
  }

  @Test func aSlowerSystemIsNotTheReleases() {
    #expect(
      gists(health { if $0.system == "26.2" { $0.slow(by: 0.12, in: "Layout") } }) == ["slower system 26.2 {} open"])
  }

  @Test(arguments: [(33, "open"), (42, "fixed")]) func aSlowServerKeepsItsDate(days: Int, status: String) {
    let health = health(days: days) { if (31...35).contains($0.day) { $0.steps["Remote Config", default: 0] += 200 } }
    #expect(gists(health) == ["slower date {} " + status])
    #expect(health.findings.first?.since == Phones.day(31))
    #expect(health.findings.first?.effect.causes.first?.phase.name == "Remote Config")
  }

  /// The server's delay is a smaller part of a slow phone's launch, so when it ends those phones seem to fall behind.
  @Test func aSlowServerThatEndsWithAReleaseIsNoSlowdownOfOldPhones() {
    let health = health {
      if $0.version != "1.0", $0.isOldPhone { $0.slow(by: 0.6) }
      if (24...32).contains($0.day) { $0.steps["Remote Config", default: 0] += 900 }
    }
    #expect(
      gists(health) == [#"slower release 2.0 {"device":["iPhone11,8","iPhone12,1"]} open"#, "slower date {} fixed"])
  }

  @Test func anOutageThatKillsLaunchesIsADate() {
    #expect(
      gists(health { if (16...17).contains($0.day), $0.luck < 0.2 { $0.finishes = false } }) == ["fails date {} fixed"])
  }

  @Test func aDeadLinkComesWithAReleaseOrADate() {
    #expect(
      gists(health { $0.handlesLink = $0.version != "2.0" }) == [
        #"dead_link release 2.0 {"path":["/gift/*"]} fixed in 3.0"#
      ])
    #expect(gists(health { $0.handlesLink = $0.day < 25 }) == [#"dead_link date {"path":["/gift/*"]} open"#])
  }
}
