import LaunchModel
import LaunchStore

/// How long each phase took in some launches.
package struct PhaseSamples: Sendable {
  package struct Name: Hashable, Sendable {
    package let kind: Phase.Kind
    package let name: String
  }

  package struct Summary: Sendable {
    package let phase: Name
    package let launches: Int
    /// The median. Steps that have no start of their own are laid end to end.
    package let start: Double
    package let p50: Double
    package let p90: Double
  }

  private(set) var launches = 0
  /// One for each launch that has the phase.
  private(set) var durations: [Name: [Double]] = [:]
  private var starts: [Name: [Double]] = [:]

  /// A step that runs twice in a launch counts once, with both its times.
  mutating func add(_ phases: [Phase]) {
    launches += 1
    var seen: Set<Name> = []
    var unplaced = 0.0
    for phase in phases {
      let name = Name(kind: phase.kind, name: phase.name)
      if phases.count == 1 || seen.insert(name).inserted {
        durations[name, default: []].append(phase.milliseconds)
        starts[name, default: []].append(phase.startMilliseconds ?? unplaced)
      } else {
        let earlier = durations[name]?.removeLast() ?? 0
        durations[name]?.append(earlier + phase.milliseconds)
      }
      if phase.startMilliseconds == nil { unplaced += phase.milliseconds }
    }
  }

  /// In the order of the launch, with a span before the steps that begin with it.
  package var summaries: [Summary] {
    durations.map { phase, values in
      var (lengths, starts) = (Sample(values), Sample(starts[phase] ?? []))
      return Summary(
        phase: phase, launches: values.count, start: starts.percentile(50) ?? 0, p50: lengths.percentile(50) ?? 0,
        p90: lengths.percentile(90) ?? 0)
    }.sorted {
      ($0.start, $0.phase.kind.rawValue, $0.p50, $0.phase.name) < (
        $1.start, $1.phase.kind.rawValue, $1.p50, $1.phase.name
      )
    }
  }
}

extension Snapshot {
  /// Gathers the phases of the selected launches that aren't outliers, under the key that `group` gives each, if any.
  func phases<Key: Hashable>(of selection: Selection, by group: (Launch, inout DimensionReader) -> Key?) throws -> [Key:
    PhaseSamples]
  {
    let steps = try lateSteps(ofLaunchesIn: selection.filter.timeRange)
    var samples: [Key: PhaseSamples] = [:]
    try forEachLaunch(matching: selection.filter) { launch, reader in
      if launch.durationMilliseconds ?? 0 <= selection.longestMilliseconds, let key = group(launch, &reader) {
        samples[key, default: PhaseSamples()].add(launch.allPhases + (steps[launch.key] ?? []))
      }
      return true
    }
    return samples
  }
}
