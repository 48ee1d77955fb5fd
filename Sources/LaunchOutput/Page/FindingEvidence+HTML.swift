import LaunchModel
import LaunchQuery
import LaunchText

extension FindingEvidence {
  func html(for finding: Finding) -> String {
    let names = finding.sideNames.map(\.forPage)
    let key = "<span class=\"key before\"></span>\(names[0]) <span class=\"key bad\"></span>\(names[1])"
    let panels = [
      distribution.map {
        panel("Times, scaled to a typical phone", caption: key, DistributionChart(distribution: $0).html)
      } ?? "",
      phasePanel(of: finding),
      panel("By phone", parts: byPhone, of: finding) { PhoneNames.name(of: $0) },
      panel("By OS version", parts: bySystem, of: finding) { "iOS " + $0 },
      examples.isEmpty
        ? ""
        : panel(
          "Typical launches", caption: "See one with <code>launchdb show ID</code>.",
          examples.map { example($0, of: finding) }.joined()),
    ]
    let began =
      finding.version == nil
      ? "" : "<p class=\"caption\">\(names[1]) first ran on \(finding.since), and is compared with \(names[0]).</p>"
    return began + "<div class=\"grid evidence\">\(panels.joined())</div>"
  }

  private func panel(_ title: String, caption: String = "", _ content: String) -> String {
    "<div><h3>\(title)</h3>\(caption.isEmpty ? "" : "<p class=\"caption\">\(caption)</p>")\(content)</div>"
  }

  private func phasePanel(of finding: Finding) -> String {
    let rows = phases.filter { $0.phase.kind != .milestone }.map {
      PhaseBars.Row(phase: $0.phase, before: $0.base, now: $0.head)
    }
    guard rows.count > 1 || !finding.effect.causes.isEmpty else { return "" }
    let bars = PhaseBars(rows: rows, causes: Set(finding.effect.causes.map(\.phase)), showsBefore: true).html
    return finding.kind == .stalls
      ? panel("Where they stall", caption: "An ordinary launch, and then one that stalled.", bars)
      : panel("Phases", caption: "Before in grey, and after in colour.", bars)
  }

  private func panel(_ title: String, parts: [Part], of finding: Finding, name: (String) -> String) -> String {
    guard !parts.isEmpty else { return "" }
    let isTime = finding.kind == .slower
    let changes = parts.map { isTime ? $0.after / max($0.before, 0.001) - 1 : $0.after - $0.before }
    let scale = max(changes.max() ?? 0, 0.001)
    let rows = zip(parts, changes).map { part, change in
      let isWorse = part.isClear && change > finding.effect.change / 3
      let figure = isTime ? change.signedPercent : "\(part.before.roughPercent) → \(part.after.roughPercent)"
      return "<span title=\"\(part.launches.counting("launch"))\">\(name(part.name).forPage)</span>"
        + Bars.bar(max(change, 0) / scale, class: isWorse ? "bad" : "before")
        + "<span class=\"number \(isWorse ? "slower" : "unsure")\">\(figure)</span>"
    }
    return panel(title, "<div class=\"parts\">\(rows.joined(separator: "\n"))</div>")
  }

  private func example(_ example: Example, of finding: Finding) -> String {
    let facts = [
      example.labels.device.map(PhoneNames.name), example.labels.osVersion.map { "iOS " + $0 },
      PlainWords.route(example.kind.route.name),
    ]
    let ending =
      example.kind.handled == false ? "not handled" : example.milliseconds?.inMilliseconds ?? "never finished"
    let longest = max(examples.compactMap(\.milliseconds).max() ?? 0, 0.001)
    let causes = Set(finding.effect.causes.map(\.phase))
    let steps = example.phases.filter { $0.phase.kind == .step || causes.contains($0.phase) }.map {
      phase, start, milliseconds in
      Bars.Piece(
        start: start / longest, length: milliseconds / longest, class: causes.contains(phase) ? "bad" : "now",
        title: "\(phase.name.forPage): \(milliseconds.inMilliseconds)")
    }
    let whole =
      example.milliseconds.map {
        [Bars.Piece(start: 0, length: $0 / longest, class: "before", title: "The whole launch")]
      } ?? []
    return
      "<div class=\"example\"><span>\(facts.compactMap { $0?.forPage }.joined(separator: " · "))</span><span class=\"number\">\(ending)</span>"
      + Bars.timeline(whole + steps) + "<code>\(example.key.abbreviated)</code></div>"
  }
}
