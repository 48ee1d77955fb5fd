/// Assesses a head against its base in each way: whether its launches are slower, stall, or never finish.
struct Assessor: Sendable {
  /// The base and the head.
  let sides: [LaunchTable.Rows]
  let controls: Controls
  let criteria: Assessment.Criteria
  /// What is known to be wrong with the base.
  let known: [Effect]
  private let candidates: [Cohort]
  private var table: LaunchTable { controls.table }

  init(
    base: LaunchTable.Rows, head: LaunchTable.Rows, controls: Controls, criteria: Assessment.Criteria,
    known: [Effect] = []
  ) {
    let sides = [base, head].map { $0.filter { controls.table.isSampled[$0] } }
    self.sides = sides
    self.controls = controls
    self.criteria = criteria
    self.known = known
    candidates = Cohort.candidates(among: sides[0] + sides[1], in: controls.population).filter {
      $0.dimension != .firstLaunch || controls.population.records(.firstLaunch, in: sides)
    }
  }

  /// Every assessment that applies. Failures don't, if a phase is what is timed.
  func all() -> [(assessment: Assessment, effect: Effect?)] {
    let kinds: [Effect.Kind] = table.selection.phase == nil ? [.slower, .fails] : [.slower]
    return kinds.mapOnAllCores { $0 == .slower ? times() : [failures()].compactMap { $0 } }.flatMap { $0 }
  }

  /// The assessments of `slower` and of `stalls`, as far as there are times, each with its effect and causes.
  func times() -> [(assessment: Assessment, effect: Effect?)] {
    guard var slower = assess(.slower, outcome: { table.logMilliseconds(of: $0) }) else { return [] }
    let stalled = slower.model.stalls
    let isStalled = table.membership(of: stalled)
    let stalls =
      stalled.isEmpty && !known.contains { $0.kind == .stalls }
      ? nil
      : assess(.stalls) { row in
        table.milliseconds(of: row).map { _ in isStalled[row] ? 1 : 0 }
      }
    // Even a robust fit is pulled along by many stalls, which would be reported twice.
    if let stalls, abs(stalls.plain.rest.value) > 0.01 {
      slower = assess(.slower) { isStalled[$0] ? nil : table.logMilliseconds(of: $0) } ?? slower
    }
    return [slower, stalls].compactMap { $0 }.map { assessment in
      guard var effect = assessment.effect else { return (assessment, nil) }
      if effect.kind == .slower {
        effect.phases = assessment.model.phaseChanges(of: effect.who)
        effect.causes = effect.phases.causes(from: effect.before, to: effect.after)
      } else {
        let head = assessment.model.observations(of: effect.who).head.map { assessment.model.rows[$0] }
        effect.causes = table.causes(ofStalls: head.filter { isStalled[$0] }, against: head.filter { !isStalled[$0] })
      }
      return (assessment, effect)
    }
  }

  func failures() -> (assessment: Assessment, effect: Effect?)? {
    guard sides.joined().contains(where: table.hasFailed) else { return nil }
    return assess(.fails) { table.isBackground($0) ? nil : table.hasFailed($0) ? 1 : 0 }.map {
      ($0, $0.effect)
    }
  }

  private func assess(_ kind: Effect.Kind, outcome: (_ row: Int) -> Double?) -> Assessment? {
    SideModel(kind == .slower ? .logTime : .rate, sides: sides, controls: controls, outcome: outcome).map {
      Assessment(kind, of: $0, known: known, candidates: candidates, by: criteria)
    }
  }
}
