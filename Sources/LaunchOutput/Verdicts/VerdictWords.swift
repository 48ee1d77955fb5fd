import LaunchModel
import LaunchQuery
import LaunchText

extension Change {
  /// `9.9% slower`.
  var phrase: String { fraction.slowerOrFaster }

  /// `9.0% to 10.8%`, to follow `phrase`.
  var bounds: String {
    let ends =
      fraction < 0 ? [-interval.upperBound, -interval.lowerBound] : [interval.lowerBound, interval.upperBound]
    return ends.map { ($0 * 100).fixed(1) + "%" }.joined(separator: " to ")
  }

  var signedBounds: String { "\(interval.lowerBound.signedPercent) to \(interval.upperBound.signedPercent)" }
}

extension Double {
  var slowerOrFaster: String { (abs(self) * 100).fixed(1) + (self < 0 ? "% faster" : "% slower") }
  /// A slowdown that would have shown, rounded up.
  var wholePercent: String { (self * 100 - 1e-6).rounded(.up).fixed(0) + "%" }
}

extension Failures {
  /// `12 of 30 launches incomplete or outliers, up from 0 of 30`.
  func phrase(upFrom base: Failures) -> String {
    "\(failed.grouped) of \(attempted.counting("launch")) incomplete or outliers, "
      + "up from \(base.failed.grouped) of \(base.attempted.grouped)"
  }
}

extension Verdict {
  /// One that fails stands out.
  func cell(failing: Bool) -> String { failing ? rawValue.uppercased() : rawValue }
}

extension [PhaseChange] {
  /// ` Remote Config: 92 → 201 ms.` for each of the largest.
  var sentences: String {
    prefix(3).map { cause in
      let name = cause.phase.kind == .span ? PlainWords.extent(of: cause.phase.name).capitalizedFirst : cause.phase.name
      return " \(name.shortened(to: 80)): \((cause.base ?? 0).roughly) → \((cause.head ?? 0).roughly) ms."
    }.joined()
  }

  var value: Value {
    let objects = map { cause in
      JSONObjectWriter {
        $0.add("phase", cause.phase.name)
        $0.add("base_ms", json: (cause.base ?? 0).tidied.json)
        $0.add("head_ms", json: (cause.head ?? 0).tidied.json)
      }.text
    }
    let words = map { "\($0.phase.name): \(($0.base ?? 0).milliseconds) → \(($0.head ?? 0).milliseconds) ms" }
    return .json("[\(objects.joined(separator: ","))]", text: words.joined(separator: "; "))
  }
}
