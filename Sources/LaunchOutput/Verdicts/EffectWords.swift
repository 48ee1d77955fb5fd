import Foundation
import LaunchModel
import LaunchQuery
import LaunchText

extension Cohort {
  /// Narrows a subject such as `cold starts` to those who are hit: `cold starts by push`.
  func narrowing(_ subject: String) -> String {
    let value = values.first?.shortened(to: 60) ?? ""
    switch dimension {
    case .some(.route): return "\(subject) by \(PlainWords.route(value))"
    case .some(.osMajor), .some(.osVersion): return "\(subject) on iOS \(value)"
    case .some(.device): return "\(subject) on \(PhoneNames.list(values, others: spared))"
    case .some(.firstLaunch): return subject.hasSuffix("until ready") ? "first launches until ready" : "first launches"
    default: return subject
    }
  }

  /// Each dimension with its values, as JSON. `more` adds dimensions.
  func json(adding more: [(LaunchDimension, String)] = []) -> String {
    JSONObjectWriter { object in
      for (dimension, values) in (dimension.map { [($0, values)] } ?? []) + more.map({ ($0, [$1]) }) {
        let items = dimension == .osMajor || dimension == .firstLaunch ? values : values.map(\.json)
        object.add(dimension.name, json: "[\(items.joined(separator: ","))]")
      }
    }.text
  }
}

extension Effect {
  /// `12% slower (10% to 14%)`.
  var slowdown: String {
    "\(change.roughPercent) slower (\(interval.lowerBound.roughPercent) to \(interval.upperBound.roughPercent))"
  }

  /// `58% of cold starts by push never finished, up from 0.6%`.
  func rise(in subject: String) -> String {
    "\(after.roughPercent) of \(who.narrowing(subject)) \(kind == .stalls ? "stalled for over a second" : "never finished"), up from \(before.roughPercent)"
  }

  var json: String {
    JSONObjectWriter {
      $0.add("kind", kind.rawValue)
      $0.add("who", json: who.json())
      $0.add("cause", json: causes.first?.phase.name.json ?? "null")
      $0.add("change", json: change.json)
      $0.add("change_low", json: interval.lowerBound.json)
      $0.add("change_high", json: interval.upperBound.json)
    }.text
  }
}

extension Caveats {
  var sentences: String {
    (contains(.date)
      ? " The versions share too few days to tell the version from the date, so it could be either." : "")
      + (contains(.firstLaunches)
        ? " The version is new and its first launches aren't marked, so they may explain it." : "")
  }
}

extension Double {
  /// A fraction with a decimal only where that matters: `58%`, `0.6%`.
  var roughPercent: String { (self * 100).fixed(abs(self) < 0.0995 && self != 0 ? 1 : 0) + "%" }
}

/// Notes on the launches that no verdict counts.
func leftOutNotes(debugged: Int, misdated: Int = 0) -> [String] {
  (debugged > 0 ? ["Left out \(debugged.counting("launch")) with a debugger attached."] : [])
    + (misdated > 0
      ? [
        "Left out \(misdated.counting("launch")) from a wrong clock, dated in the future or long before the rest of the version."
      ] : [])
}
