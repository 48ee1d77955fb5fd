import LaunchModel

/// Follows the versions of the app, or of the system, in order. Each is assessed against the release before it, and may
/// open findings and close earlier ones.
struct VersionSearch {
  let app: AppLaunches
  let category: AppLaunches.Category
  let source: Finding.Source
  let history: VersionHistory
  let controls: Controls
  let criteria: Assessment.Criteria

  /// A finding, and how much of its effect later releases have taken back.
  private struct Tracked {
    var finding: Finding
    var takenBack = 0.0
  }

  /// The findings of the versions that first ran on `firstDay` or later.
  func findings(since firstDay: Int32) -> [Finding] {
    var tracked: [Tracked] = []
    for head in history.entries where history.firstDay(of: head) >= firstDay || !tracked.isEmpty {
      guard let base = history.base(of: head), source == .release || hasArrived(head) else { continue }
      let sides = history.sides(base: base, head: head).map { app.rows(of: category, among: $0) }
      let known = tracked.map(\.finding).filter(\.isOpen).map(\.effect)
      let assessor = Assessor(base: sides[0], head: sides[1], controls: controls, criteria: criteria, known: known)
      for (assessment, effect) in assessor.all() {
        var new = effect.map { finding(of: $0, by: assessment, base: base, head: head) }
        for index in tracked.indices
        where tracked[index].finding.isOpen && tracked[index].finding.kind == assessment.kind {
          update(&tracked[index], by: assessment, base: base, head: head, new: &new)
        }
        if let new { tracked.append(Tracked(finding: new)) }
      }
    }
    return tracked.map(\.finding)
  }

  /// `new` is what the head seems to have brought. It becomes nil if it is the tracked finding over again.
  private func update(
    _ tracked: inout Tracked, by assessment: Assessment, base: VersionHistory.Entry, head: VersionHistory.Entry,
    new: inout Finding?
  ) {
    let effect = tracked.finding.effect
    let isInBase = AppVersion(tracked.finding.version ?? "") <= base.version
    if !isInBase, let same = new.take() {
      // What a beta did is news again once it reaches a release.
      if tracked.finding.isBeta, head.isRelease { tracked = Tracked(finding: same) }
      return
    }
    guard head.isRelease else { return }
    tracked.takenBack -= assessment.change(in: effect, isInBase: isInBase)
    if tracked.takenBack >= effect.size / 2 { tracked.finding.fixedIn = head.version.name }
  }

  private func finding(
    of effect: Effect, by assessment: Assessment, base: VersionHistory.Entry, head: VersionHistory.Entry
  ) -> Finding {
    var finding = Finding(
      app: app.name, source: source, version: head.version.name, baseVersion: base.version.name,
      since: controls.population.day(of: head.rows[0]), effect: effect, observations: .init(assessment.model))
    finding.isBeta = !head.isRelease
    finding.caveats = Caveats(about: assessment.model, age: Int(app.days.upperBound - history.firstDay(of: head)))
    if effect.kind == .fails || source == .system { finding.caveats.remove(.firstLaunches) }
    return finding
  }

  /// Whether it came after the data began. A rare one that was always there can first be seen on any day.
  private func hasArrived(_ entry: VersionHistory.Entry) -> Bool {
    let before = app.rows.partitioningIndex { $0 >= entry.rows[0] }
    return before * entry.rows.count >= 10 * (app.rows.count - before)
  }
}
