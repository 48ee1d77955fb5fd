import LaunchFormats
import LaunchModel
import Testing

@testable import LaunchTestSupport

@Suite struct SecretTests {
  private static let secrets = [
    "shop://a?token=LEAK", "https://bob:LEAK@host/", "https://x/?password1=LEAK", "shop://a#access_token=LEAK",
    "shop://x?next=https%3A%2F%2Fbob%3ALEAK%40host%2F", "shop://x?next=a%3A%2F%2Fb%3Fcode%3DLEAK",
    "https://bob:LEAK" + String(repeating: "0", count: 70) + "@host/",
  ]

  @Test(arguments: 0..<3)
  func noFieldOrKindOfLineLetsASecretThrough(seed: Int) throws {
    var random = Seeded(seed)
    var lines: [String] = []
    for type in EventType.allCases {
      for key in EventField.allCases.map(\.name) + ["other"] {
        let secret = random.pick(Self.secrets)
        let value = key == "properties" ? #"{"\#(secret)":["\#(secret)"]}"# : secret.json
        let event = #"{"\#(key)":\#(value),"type":"\#(type.rawValue)","name":"n","process":"p","\#(secret)":1}"#
        let layout = random.pick([PrintedLayout.nsLog, .logCompact, .logNDJSON])
        lines += [event + "\n", layout.line(event, at: lines.count), String(event.dropLast(3)) + "\n"]
      }
    }
    for secret in Self.secrets {
      for message in [
        "onOpenURL \(secret)", "scene(_:continue:) \(secret)", "didFinishLaunching OptionsURLKey = \(secret)",
      ] {
        lines.append(PrintedLayout.nsLog.line(message, at: lines.count))
      }
      lines += SystemLog(.logCompact).link(secret, at: 10_000 + lines.count * 2000)
    }
    lines += [
      #"{"route":"push","userInfo":{"aps":{"alert":"LEAK"},"to":"LEAK"}}"#,
      #"{"aps":{"alert":"LEAK"},"type":"launch"}"#,
      #"{"type":"track","name":"n","detail":"{ aps = { alert = LEAK; }; }"}"#, #"{"aps":"LEAK","type":"track","x":"ab"#,
    ].map { $0 + "\n" }

    let workspace = try Workspace()
    try workspace.write("log", lines.shuffled(using: &random).joined())
    let outcome = try workspace.run("ingest", "log", "--device", Self.secrets[0], "--run", Self.secrets[1])
    #expect(try workspace.count("events") ?? 0 > 60)
    #expect(try workspace.count("rejects") ?? 0 > 60)
    #expect(!outcome.errors.lowercased().contains("leak"))
    #expect(try !workspace.read("launches.db").lowercased().contains("leak"))
  }
}
