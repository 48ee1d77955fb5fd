import Foundation
import LaunchLinks
import Testing

@testable import LaunchQuery
@testable import LaunchTestSupport

@Suite struct LinksTests {
  private static let answers = repository + "/../shared/links/swcutil.tsv"

  private static func file(_ components: String, more: String = "") -> String {
    #"{"applinks":{\#(more)"details":[{"appIDs":["ABCDE12345.shop"],"components":[\#n\#(components)]}]}}"#
  }

  private func rules(_ components: String, more: String = "") throws -> [LinkRule] {
    try SiteAssociation(Array(Self.file(components, more: more).utf8), named: "file", appID: nil).rules
  }

  private func links(_ file: String, _ flags: String = "--host shop.example --format csv", launches: [String] = [])
    throws -> RunResult
  {
    let workspace = try Workspace()
    try workspace.write("aasa", file)
    try workspace.run(
      "ingest", input: launches.enumerated().map { launchLine($0, #""route":"universal_link",\#($1)"#) }.joined())
    return try workspace.shell("launchdb links aasa \(flags)")
  }

  @Test(.enabled(if: FileManager.default.fileExists(atPath: answers)))
  func itAgreesWithApplesOwnMatcher() throws {
    let rows = try String(contentsOfFile: Self.answers, encoding: .utf8).split(separator: "\n").dropFirst().map {
      $0.split(separator: "\t").map(String.init)
    }
    #expect(rows.count == 70)
    for row in rows { #expect(try (rules(row[0]).index(deciding: row[1]) != nil) == (row[2] == "1"), "\(row)") }
  }

  private static let aRuleMatchesAsApplesDoesCases: [(String, String, Bool)] = [
    (#"{"/":"/shop/*"}"#, "/shop", true), (#"{"/":"/shop/*"}"#, "/shopping", false),
    (#"{"/":"/o/???"}"#, "/o/12/", false),
    (#"{"?":{"to":"?*"}}"#, "/?to=a&to=", false),
    (#"{"/":"/Ü","percentEncoded":false,"caseSensitive":false}"#, "/%C3%BC", true),
    (#"{"/":"/$(lang)-$(region)/$(digit)$(size)"}"#, "/de-CH/4xl", true), (#"{"/":"/$(lang)/a"}"#, "/qq/a", false),
    (#"{"/":"/\#(String(repeating: "*a", count: 200))b"}"#, "/" + String(repeating: "a", count: 500), false),
  ]

  @Test(arguments: aRuleMatchesAsApplesDoesCases)
  func aRuleMatchesAsApplesDoes(rule: String, path: String, matches: Bool) throws {
    let rules = try rules(rule, more: #""substitutionVariables":{"size":["s","?l"]},"#)
    #expect((rules.index(deciding: "https://shop.example" + path) != nil) == matches)
  }

  @Test(arguments: 0..<20)
  func everyPrintedURLIsDecidedByItsRuleAndNoShadowedRuleDecidesAny(seed: Int) throws {
    var random = Seeded(seed)
    func text(_ pieces: [String]) -> String { (0..<1 + random.below(4)).map { _ in random.pick(pieces) }.joined() }
    let pieces = ["a", "B", "/", "/", "*", "?", "$(digit)", "%20", "é"]
    let components = (0..<12).map { _ in
      let more = [
        "", "", #","?":{"q":"\#(text(pieces))"}"#, ##","#":"\##(text(pieces))""##, #","caseSensitive":false"#,
        #","percentEncoded":false"#,
      ]
      return #"{"/":"\#(text(pieces))\#(text(pieces))"\#(random.pick(more))}"#
    }
    let rules = try rules(components.joined(separator: ","))
    let urls = rules.indices.map { rules.madeUpURL(at: $0, host: "shop.example") }
    #expect(urls.contains { $0 != nil })
    for (index, url) in urls.enumerated() {
      if let url { #expect(try self.rules(components[index]).index(deciding: url) == 0) }
    }
    let others = (0..<300).map { _ in
      "https://shop.example/" + text(["a", "b", "B", "/", "1", "%20"]) + text(["", "/", "a"])
        + random.pick(["", "?q=a", "#1"])
    }
    for index in (urls.compactMap { $0 } + others).compactMap(rules.index(deciding:)) {
      #expect(rules.rule(shadowing: index) == nil, "\(components)")
    }
  }

  @Test func eachRuleGetsItsStatus() throws {
    func launch(_ path: String, _ state: String = "cold", _ more: String = #""duration_ms":400"#) -> String {
      #""url":"https://shop.example\#(path)","start_state":"\#(state)",\#(more)"#
    }
    let file = Self.file(
      #"{"?":{"web":"1"},"exclude":true},{"/":"/p/*"},{"/":"/p/gift/?*"},{"/":"/cart"},{"/":"/old/*"},{"/":"/help"}"#)
    let launches = [
      launch("/p/1?a=1"), launch("/p/1?a=2&web=1"), launch("/cart", "background"),
      launch("/cart", "cold", #""handled":false"#),
      launch("/old/1", "cold", #""outcome":"incomplete""#), launch("/blog/a"), launch("/blog/b"),
      #""url":"https://other.example/help""#,
    ]
    let outcome = try links(file, launches: launches)
    #expect(outcome.code == 1)
    #expect(
      outcome.lines.dropFirst() == [
        "*?web=1,excluded,1,0,0,400.0,https://shop.example/p/1?a=2&web=1,",
        "/p/*,ok,1,0,0,400.0,https://shop.example/p/1,", "/p/gift/?*,shadowed,0,0,0,,,",
        "/cart,dead,2,1,0,400.0,https://shop.example/cart,not_loaded", "/old/*,dead,1,0,1,,https://shop.example/old/1,",
        "/help,never opened,0,0,0,,,",
        "shop.example/blog/*,unclaimed,2,0,0,400.0,https://shop.example/blog/a,",
      ])
    let printed = try links(file, "--host shop.example --print-urls", launches: launches + [launch("/help?token=1")])
      .lines
    #expect(printed == ["/p/1?a=1", "/cart", "/old/1", "/help"].map { "https://shop.example" + $0 })
    #expect(try links(Self.file(#"{"/":"/a"}"#), "--host shop.example").code == 0)
    #expect(
      try links(Self.file(#"{"/":"/a"}"#), "--host shop.example --require-all --format junit").output.contains(
        #"failures="1""#))
  }

  @Test func oldFilesAndSeveralAppsAreRead() throws {
    let file =
      #"{"applinks":{"apps":[],"details":[{"appID":"T.a","paths":["NOT \/in","*"]},{"appID":"T.b","paths":["/b"]}]}}"#
    let ask = "--url https://x.example/in --url https://x.example/up --format csv"
    #expect(try links(file, ask).errors.contains("--app-id one of these: T.a, T.b"))
    #expect(
      try links(file, ask + " --app-id T.a").lines == [
        "url,opens,rule", "https://x.example/in,false,/in", "https://x.example/up,true,*",
      ])
  }

  private static let whatIsWrongWithAFileIsNamedCases: [(String, Int32, String)] =
    [
      (#"{"path":"/a"}"#, 0, #"line 2: Apple ignores the key "path""#), (#"{"/":"/a",}"#, 65, "line 2 isn't JSON"),
      (#"{"exclude":"true"}"#, 65, "line 2: \"exclude\" takes true or false"),
      (#"{"comment":"\#(String(repeating: "x", count: 140_000))"}"#, 0, "over Apple's limit"),
      (#"{"comment":"\#(String(repeating: "x", count: 1 << 20))"}"#, 65, "over 1 MiB"),
    ]

  @Test(
    arguments: whatIsWrongWithAFileIsNamedCases)
  func whatIsWrongWithAFileIsNamed(rule: String, code: Int32, message: String) throws {
    let outcome = try links(Self.file(rule))
    #expect(outcome.code == code)
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
  }

  @Test func aShadowedRuleFailsOnlyIfThatChangesWhatOpens() throws {
    #expect(try links(Self.file(#"{"/":"/gift*"},{"/":"/gift/*"}"#)).code == 0)
    #expect(try links(Self.file(#"{"/":"/gift*"},{"/":"/gift/*","exclude":true}"#)).code == 1)
  }

  @Test(arguments: ["", "--host shop.example", "--host shop.example --print-urls"])
  func anExclusionOfEveryLinkIsNamedWithNoDatabase(flags: String) throws {
    let workspace = try Workspace()
    try workspace.write("aasa", Self.file(#"{"?":{"web":"*"},"exclude":true},{"/":"/*"}"#))
    let outcome = try workspace.shell("launchdb links aasa \(flags) 2>&1")
    #expect(outcome.code == 1)
    #expect(outcome.output.hasPrefix("No link opens the app: the exclusion *?web=* takes them all."))
  }

  @Test func commonMistakesArePointedOut() throws {
    let file = Self.file(#"{"/":"/a b"}"#).replacingOccurrences(of: "ABCDE12345", with: "com")
    let errors = try links(file, launches: [#""url":"https://www.shop.example/p""#]).errors
    for advice in ["no team id", "/a%20b", "--host www.shop.example"] { #expect(errors.contains(advice)) }
    #expect(try links("-----BEGIN PKCS7-----").errors.contains("is signed"))
  }

  @Test(arguments: [("/doc/REDACTED", [1]), ("/join?code=REDACTED", [2, 3]), ("/doc/new", [0]), ("/x/REDACTED", [4])])
  func aRedactedPartFitsWhatItCouldHaveFitted(path: String, expected: [Int]) throws {
    let rules = try rules(
      #"{"/":"/doc/new"},{"/":"/doc/????"},{"/":"/join","?":{"code":"A??"}},{"/":"/join","?":{"code":"B"}},{"/":"*"}"#)
    #expect(rules.indices(possiblyDeciding: "https://shop.example" + path) == expected)
  }
}
