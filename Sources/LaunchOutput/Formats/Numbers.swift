import Foundation
import LaunchFormats
import LaunchModel

extension Double {
  func fixed(_ places: Int) -> String { String(format: "%.\(places)f", self) }

  /// A duration for reading: a tenth of a millisecond is shown only where it matters.
  var milliseconds: String { fixed(self < 999.95 ? 1 : 0) }

  /// A duration in a sentence: `705`, `9.5`.
  var roughly: String { fixed(self < 9.95 && self != 0 ? 1 : 0) }

  /// Without the noise that interpolation leaves, such as 412.50000000000006, far below the stored microseconds.
  var tidied: Double { self < 1e9 ? (self * 1e6).rounded() / 1e6 : self }

  /// A fraction as a whole percentage that never rounds to none or to all.
  var share: String {
    self > 0 && self < 0.005 ? "<1%" : self < 1 && self >= 0.995 ? ">99%" : (self * 100).fixed(0) + "%"
  }

  /// A fraction whose tenths of a percent matter.
  var rate: String { (self * 100).fixed(1) + "%" }

  var signedPercent: String { (self <= -0.0005 ? "-" : "+") + abs(self * 100).fixed(1) + "%" }

  /// With no needless zeros: `5`, `98.75`.
  var short: String { String(format: "%g", self) }
  var percent: String { (self * 100).short + "%" }

  /// A fraction as a bar of eighth blocks, padded to `width`. Anything above zero shows.
  package func bar(width: Int) -> String {
    let eighths = max(self > 0 ? 1 : 0, Int((self * Double(width * 8)).rounded()))
    let bar = String(repeating: "█", count: eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
    return bar + String(repeating: " ", count: max(0, width - bar.count))
  }
}

extension Int64 {
  package var bytes: String {
    let units = ["kB", "MB", "GB", "TB"]
    let power = units.indices.last { Double(self) >= pow(1000, Double($0 + 1)) } ?? 0
    return (Double(self) / pow(1000, Double(power + 1))).fixed(1) + " " + units[power]
  }
}

extension Zone {
  /// `2026-03-01 10:00:00`.
  func shortText(of time: Timestamp) -> String {
    var zone = self
    return zone.text(of: time).prefix(19).replacingOccurrences(of: "T", with: " ")
  }

  func fullText(of time: Timestamp) -> String {
    var zone = self
    return zone.text(of: time)
  }
}
