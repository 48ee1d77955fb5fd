import Foundation
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct JSONTests {
  /// A value as Foundation reads it.
  private indirect enum Tree: Decodable, Equatable {
    case null, flag(Bool), number(Double), text(String), list([Tree]), object([String: Tree])

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      self =
        try value.decodeNil()
        ? .null
        : (try? .flag(value.decode(Bool.self))) ?? (try? .number(value.decode(Double.self)))
          ?? (try? .text(value.decode(String.self))) ?? (try? .list(value.decode([Tree].self)))
          ?? .object(value.decode([String: Tree].self))
    }

    init(_ value: JSONValue) {
      switch value.kind {
      case .null: self = .null
      case .boolean: self = .flag(value.text == "true")
      case .number: self = .number(Double(plain: value.raw) ?? .nan)
      case .string: self = .text(value.text)
      case .array: self = .list(value.elements.map(Tree.init))
      case .object:
        self = .object(Dictionary(value.members.map { ($0.key.text, Tree($0.value)) }) { first, _ in first })
      }
    }
  }

  private func document(_ random: inout Seeded, depth: Int = 0) -> String {
    func text(_ random: inout Seeded) -> String {
      let pieces = [
        "a", "long plain words", "é", "🚀", #"\""#, #"\\"#, #"\/"#, #"\n\t\b\f\r"#, #"\u00E9"#, #"\ud83d\ude80"#,
        #"\u0001"#, "}", "]",
      ]
      return (0..<random.below(5)).map { _ in random.pick(pieces) }.joined()
    }
    let space = random.pick(["", "", " ", "\n\t"])
    switch random.below(depth > 3 ? 3 : 5) {
    case 0: return random.pick(["null", "true", "false"])
    case 1:
      return random.pick(["", "-"]) + "\(random.below(99999))"
        + random.pick(["", ".5", ".012", "e3", ".25E-2", ".1234567"])
    case 2: return "\"\(text(&random))\""
    case 3:
      return "[" + (0..<random.below(4)).map { _ in document(&random, depth: depth + 1) }.joined(separator: "," + space)
        + "\(space)]"
    default:
      let members = (0..<random.below(4)).map {
        "\"\($0)\(text(&random))\"\(space):\(document(&random, depth: depth + 1))"
      }
      return "{\(space)" + members.joined(separator: ",") + "}"
    }
  }

  private func ours(_ bytes: [UInt8]) -> Tree? { bytes.withBytes { (try? JSONScanner.parse($0)).map(Tree.init) } }
  private func foundations(_ bytes: [UInt8]) -> Tree? { try? JSONDecoder().decode(Tree.self, from: Data(bytes)) }

  @Test func readsWhatFoundationReads() throws {
    var random = Seeded(1)
    for _ in 0..<1500 {
      let text = "[\(document(&random))]"
      let bytes = Array(text.utf8)
      let tree = try #require(foundations(bytes))
      #expect(ours(bytes) == tree, "\(text)")
      let rewritten = try bytes.withBytes { try JSONScanner.parse($0).minified { $0 } }
      #expect(foundations(Array(rewritten.utf8)) == tree)

      let cut = Array(bytes.prefix(random.below(bytes.count)))
      #expect(foundations(cut) == nil)
      #expect(
        performing: { try cut.withBytes { _ = try JSONScanner.parse($0) } },
        throws: { ($0 as? JSONError)?.problem == .cutOff })
    }
  }

  @Test(arguments: [
    "{a:1}", "[1,]", #"{"a":1,}"#, "[01]", "[1.]", "[+1]", "[NaN]", #"["\x"]"#, #"["\u12g4"]"#, "[\"a\tb\"]", "{} {}",
    "['a']",
  ])
  func refusesWhatIsNotJSON(text: String) {
    #expect(ours(Array(text.utf8)) == nil)
  }

  @Test func nestsSixtyFourDeep() {
    func nested(_ depth: Int) -> [UInt8] {
      Array((String(repeating: "[", count: depth) + String(repeating: "]", count: depth)).utf8)
    }
    #expect(ours(nested(64)) != nil)
    #expect(ours(nested(65)) == nil)
  }

  @Test func replacesHalfASurrogatePair() {
    #expect(ours(Array(#""a\ud83d""#.utf8)) == .text("a\u{fffd}"))
  }
}
