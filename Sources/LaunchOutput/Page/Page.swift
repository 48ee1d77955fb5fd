import LaunchModel
import LaunchQuery
import LaunchText

extension Overview {
  /// One self-contained file: no script, and nothing from the network.
  package var html: String {
    let title = apps.isEmpty || apps.count > 3 ? "App launches" : apps.joined(separator: ", ")
    let filters = report.selection.filter.conditions.keys.map(\.name).sorted()
    let subtitle = [
      report.launches > 0 ? "<b>\(report.launches.grouped)</b> launches" : nil,
      days.map {
        ($0.lowerBound == $0.upperBound ? "\($0.lowerBound)" : "\($0.lowerBound) to \($0.upperBound)")
          + " (\(report.selection.filter.zone.name.forHTML))"
      },
      filters.isEmpty ? nil : "filtered by " + filters.joined(separator: ", ").asSentence,
    ]
    let sections = [
      findingsCard, scenarioCard, releaseCard, grid(charts), routeCard, grid([phaseCard, deadLinkCard]), metricKitCard,
      campaignCard, allGroups,
    ]
    return """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>\(title.asSentence)</title>
      <style>
      \(styleSheet)
      </style>
      </head>
      <body>
      <main>
      <header><h1>\(title.asSentence)</h1><p>\(subtitle.compactMap { $0 }.joined(separator: " · "))</p></header>
      \(sections.filter { !$0.isEmpty }.joined(separator: "\n"))
      <footer>Made by launchdb. Like for like means that the phone, the system, the route, the day and the context are held still.</footer>
      </main>
      </body>
      </html>

      """
  }

  private func grid(_ cards: [String]) -> String {
    cards.allSatisfy(\.isEmpty) ? "" : "<div class=\"grid\">\(cards.joined())</div>"
  }
}
