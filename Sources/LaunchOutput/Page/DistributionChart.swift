import Foundation
import LaunchQuery

/// Two distributions of times, drawn over each other on a logarithmic axis.
struct DistributionChart {
  private static let height = 120.0

  let distribution: FindingEvidence.Distribution

  var html: String {
    // The square root keeps a small second hump visible beside the main one.
    let tallest = max(distribution.shares.joined().max() ?? 0, 0.001).squareRoot()
    let areas = zip(distribution.shares, ["before", "bad"]).map { shares, name in
      let steps = shares.map { "V\((100 - 100 * $0.squareRoot() / tallest).fixed(1))h1" }
      return "<path class=\"area \(name)\" d=\"M0 100\(steps.joined())V100\"/>"
    }
    let labels = ticks.map {
      "<text x=\"\(place(of: $0).asWidth)\" y=\"\(Self.height + 16)\" text-anchor=\"middle\">\($0 < 1000 ? $0.short + " ms" : ($0 / 1000).short + " s")</text>"
    }
    return """
      <svg class="chart" height="\(Self.height + 20)" role="img" aria-label="The distribution of times, before and after">\
      <svg height="\(Self.height)" viewBox="0 0 \(distribution.edges.count - 1) 100" preserveAspectRatio="none">\(areas.joined())</svg>\(labels.joined())</svg>
      """
  }

  private func place(of milliseconds: Double) -> Double {
    log(milliseconds / distribution.edges[0])
      / log(distribution.edges[distribution.edges.count - 1] / distribution.edges[0])
  }

  /// The finest round numbers that leave room for their labels.
  private var ticks: [Double] {
    let choices: [[Double]] = [[1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1]]
    return choices.lazy.map { digits in
      (-3...8).flatMap { power in digits.map { $0 * pow(10, Double(power)) } }.filter {
        (0.06...0.94).contains(place(of: $0))
      }
    }.first { ticks in zip(ticks, ticks.dropFirst()).allSatisfy { place(of: $1) - place(of: $0) > 0.14 } } ?? []
  }
}
