import LaunchModel

/// Remembers which findings have been reported, so that each is news once when it opens and once when it is fixed.
package struct ToldFindings: Codable, Sendable {
  private struct Entry: Codable {
    let app: String?
    let kind: String
    let source: String
    let version: String?
    let link: String?
    let since: String
    var isOpen: Bool

    init(_ finding: Finding) {
      app = finding.app
      kind = finding.kind.rawValue
      source = finding.source.rawValue
      version = finding.version
      link = finding.kind == .deadLink ? finding.effect.who.values.first : nil
      since = finding.since.description
      isOpen = finding.isOpen
    }

    /// Launches that are uploaded late can move the start of a date finding by a day or two.
    func isSame(as other: Entry) -> Bool {
      [app, kind, source, version, link] == [other.app, other.kind, other.source, other.version, other.link]
        && (version != nil || abs((Day(since)?.number ?? 0) - (Day(other.since)?.number ?? 0)) <= 2)
    }
  }

  private var told: [Entry] = []

  package init() {}

  /// Returns the findings that are new or newly fixed, and remembers them.
  package mutating func news(in health: Health) -> [Finding] {
    health.findings.filter { finding in
      let entry = Entry(finding)
      guard let index = told.firstIndex(where: entry.isSame) else {
        told.append(entry)
        return true
      }
      defer { told[index].isOpen = entry.isOpen }
      return told[index].isOpen != entry.isOpen
    }
  }
}
