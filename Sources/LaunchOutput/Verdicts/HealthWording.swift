import LaunchModel
import LaunchQuery
import LaunchText

extension Finding {
  /// `7.5.0 made cold starts 12% slower (10% to 14%) on every phone. Ads SDK: 0 → 121 ms. 89% of launches have it.`
  func sentence(namingApp: Bool) -> String {
    let prefix = namingApp ? app.map { $0.shortened(to: 60) + ": " } ?? "" : ""
    let ending =
      fixedIn.map { " Fixed in \(name(of: $0))." }
      ?? (isOpen && kind != .deadLink ? " \(share.share) of launches have it." : "")
    return prefix + statement + "." + Array(effect.causes.prefix(1)).sentences + ending
      + (isOpen ? caveats.sentences : "")
  }

  var status: String { isOpen ? "open" : "fixed" }

  /// What the two sides are called.
  var sideNames: [String] {
    version.map { [name(of: baseVersion ?? ""), name(of: $0)] } ?? ["The days before", period]
  }

  private var statement: String {
    let subject = PlainWords.launches(from: startState.rawValue) + (isUntilReady ? " until ready" : "")
    let origin = version.map { name(of: $0) + (isBeta ? " (a beta)" : "") }
    switch kind {
    case .slower:
      guard let origin else {
        return
          "\(period), \(effect.who.narrowing(subject)) \(isOpen ? "are" : "were") \(effect.slowdown) in every version"
      }
      let scope = effect.who != .everyone ? "" : source == .system ? " in every version of the app" : " on every phone"
      return "\(origin) made \(effect.who.narrowing(subject)) \(effect.slowdown)\(scope)"
    case .stalls, .fails:
      return "\(origin.map { (source == .system ? "On " : "In ") + $0 } ?? period), \(effect.rise(in: subject))"
    case .deadLink:
      let links =
        (effect.after < 0.9 ? "\(effect.after.roughPercent) of " : "")
        + "links to \(effect.who.values[0].shortened(to: 80))"
      let when = origin.map { (isOpen ? "Since " : "In ") + $0 } ?? period
      return "\(when), \(links) "
        + (isOpen
          ? "open the app and aren't handled: \(unhandled.grouped) so far"
          : "opened the app and weren't handled: \(unhandled.grouped) in all")
    }
  }

  private var period: String {
    lastDay.map { $0 == since ? "On \(since)" : "From \(since) to \($0)" } ?? "Since \(since)"
  }
  private func name(of version: String) -> String { (source == .system ? "iOS " : "") + version.shortened(to: 40) }
}

extension Health {
  /// `2 open, 1 fixed.` With nothing open, it says what could have been seen.
  var summary: String {
    let open = findings.count(where: \.isOpen)
    let fixed = findings.count - open
    guard open == 0 else { return "\(open) open\(fixed > 0 ? ", \(fixed) fixed" : "")." }
    guard !sensitivities.isEmpty || fixed > 0 else {
      return "Too little data yet: it takes two releases, or three days of launches."
    }
    let sizes = sensitivities.prefix(3).map { sensitivity in
      let app = hasSeveralApps ? sensitivity.app.map { " of " + $0.shortened(to: 60) } ?? "" : ""
      return
        "\(sensitivity.slowdown.wholePercent) \(sensitivity.release.map { "in " + $0.shortened(to: 40) } ?? "on the latest day")\(app)"
    }
    let isInsensitive = sensitivities.contains { $0.slowdown > max(3 * threshold, 0.15) }
    return (fixed > 0 ? "0 open, \(fixed) fixed." : "No findings.")
      + (sizes.isEmpty ? "" : " \(isInsensitive ? "Only a" : "A") slowdown of \(sizes.inProse) would have shown.")
  }

  /// One line about what the data lacks.
  var advice: String? {
    let wishes = missingData.map { missing in
      switch missing {
      case .versions: "app_version, to tell a release from a date"
      case .devices: "device, to tell who is hit"
      case .context:
        "the install and first_launch properties, which LaunchDBKit records, to allow for heavy users and first launches"
      case .phases: "named steps, to tell the cause"
      }
    }
    return wishes.isEmpty ? nil : "More data would help: \(wishes.joined(separator: "; "))."
  }

  /// A line for each.
  package func lines(for findings: [Finding]) -> [String] {
    findings.map {
      ($0.isOpen ? "OPEN   " : "fixed  ") + $0.sentence(namingApp: hasSeveralApps).withoutSecrets.forTerminal
    }
  }
}
