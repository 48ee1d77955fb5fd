import LaunchHost
import LaunchLinks
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchSystem
import LaunchText

extension Flag {
  fileprivate static let host = Flag(
    name: "host", values: ["HOST"], help: "The site that serves the file, such as shop.example.")
  fileprivate static let appID = Flag(
    name: "app-id", values: ["TEAM.BUNDLE"], help: "Which app, where the file's have different rules.")
  fileprivate static let askedURL = Flag(
    name: "url", values: ["URL"], help: "Say whether this opens the app, with no database. May repeat.", mayRepeat: true
  )
  fileprivate static let printURLs = Flag(
    name: "print-urls", help: "Print a URL for each rule that opens the app, for drive --urls -.")
  fileprivate static let requireAll = Flag(name: "require-all", help: "Also fail if a rule was never opened.")
}

extension Command {
  static let links = Command(
    name: "links", summary: "Check a site's universal links against the launches that they opened.",
    discussion: """
      FILE is the site's apple-app-site-association, or - for stdin. Nothing is fetched. Exits 1 if a rule is dead, or shadowed by
      one that does the opposite. With no --host or no database, it checks only the file.
      """,
    operands: .init(synopsis: "FILE", count: 1...1),
    flags: [.db, .host, .appID, .askedURL, .printURLs, .requireAll, .gateFormat, .maxDuration] + Flag.filtering,
    examples: [
      "launchdb links apple-app-site-association --host shop.example --since 30d",
      "launchdb links apple-app-site-association --url https://shop.example/p/1",
      "launchdb links apple-app-site-association --host shop.example --print-urls | launchdb drive Shop.app --urls -",
    ]
  ) { arguments in
    let path = arguments.operands[0]
    let file = try SiteAssociation(
      TextFile.bytes(at: path, atMost: SiteAssociation.mostBytes + 1), named: path, appID: arguments[.appID])
    let host = try arguments.value(of: .host, expected: "a host such as shop.example") {
      ($0.contains("://") ? $0 : "https://" + $0).webHost
    }
    guard !arguments.has(.askedURL) || !arguments.has(.printURLs) else {
      throw Failure(.usage, "give --url or --print-urls, not both.")
    }
    if arguments.has(.askedURL) {
      let answers = try arguments.all(.askedURL).map { url in
        guard let own = url.webHost else {
          throw Failure(.usage, "\(url.quoted) is no web link. Write it as https://shop.example/p/1.")
        }
        return (url: url, rule: own == host ?? own ? file.rules.index(deciding: url).map { file.rules[$0] } : nil)
      }
      try Terminal.present(gate: LinkAnswers(answers, notes: file.notes), as: arguments.gateFormat())
      return .success
    }
    guard host != nil || !(arguments.has(.printURLs) || arguments.has(.requireAll)) else {
      throw Failure(.usage, "name the site that serves the file, as in --host shop.example.")
    }
    let selection = try arguments.selection()
    if let host, arguments.has(.printURLs) {
      return try printURLs(of: file, host: host, selection: selection, arguments)
    }
    let view: LinkCheckView
    if let host, try arguments.has(.db) || FileInfo(path: arguments.databasePath) != nil {
      view = try arguments.present(gate: {
        LinkCheckView(
          try LinkCheck(file.rules, host: host, of: selection, in: $0), requiresAll: arguments.has(.requireAll),
          notes: file.notes)
      })
    } else {
      let lack = host == nil ? "no --host was given" : "there is no database at \(arguments.databasePath)"
      view = LinkCheckView(
        LinkCheck(file.rules, host: host), requiresAll: arguments.has(.requireAll),
        notes: file.notes + ["Only the file was checked, and no launch: \(lack)."])
      try Terminal.present(gate: view, as: arguments.gateFormat())
    }
    return view.hasFailed ? .failed : .success
  }

  private static func printURLs(of file: SiteAssociation, host: String, selection: Selection, _ arguments: Arguments)
    throws -> ExitCode
  {
    if let complaint = file.rules.complaintAboutExclusion {
      Terminal.say(file.notes + [complaint])
      return .failed
    }
    let urls =
      try FileInfo(path: arguments.databasePath) == nil
      ? LinkCheck.urls(for: file.rules, host: host, of: selection, in: nil)
      : arguments.reading { try LinkCheck.urls(for: file.rules, host: host, of: selection, in: $0) }
    try Terminal.write(urls.compactMap(\.url).map { $0.forTerminal + "\n" }.joined())
    Terminal.say(
      file.notes
        + urls.filter { $0.url == nil }.map {
          "No URL was found that \($0.rule.text) decides. An earlier rule may take them all."
        })
    return .success
  }
}

extension String {
  /// The host of an http or https URL.
  fileprivate var webHost: String? {
    guard let parts = link?.split(separator: "://"), parts.count == 2, ["http", "https"].contains(parts[0]),
      !parts[1].contains(",")
    else { return nil }
    return String(parts[1])
  }
}
