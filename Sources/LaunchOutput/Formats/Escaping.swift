import LaunchModel

extension Secrets {
  /// What is taken out of the formats that are made to be shared. A database that kept some names sets its own.
  @TaskLocal package static var inSharedOutput = Secrets()
}

/// Escapes users' text for each output format, so that it is never interpreted as markup or a command.
extension String {
  /// With control characters, and those that reorder text, spelled out.
  package var forTerminal: String { spellingOutControls(except: "") }

  /// By today's rules, for what is made to be shared. The database may be older than they are.
  var withoutSecrets: String { Secrets.inSharedOutput.redact(text: self) }

  /// The same for a value of a dimension, which may be secret by its name.
  func hidden(ifSecretColumn name: String) -> String {
    let parts = name.split(separator: ".", maxSplits: 1).map(String.init)
    guard parts.count == 2, !isEmpty, Bool(self) == nil, !Secrets.inSharedOutput.keeps(parts[1]) else { return self }
    let isSecret = parts[0].lowercased() == "query" ? SecretName.isOfQueryItem : SecretName.isOfProperty
    return isSecret(parts[1]) ? Secrets.placeholder : self
  }

  /// Half a secret can't be recognised, so a text that is cut loses its secrets first.
  func shortened(to count: Int) -> String {
    guard unicodeScalars.count > count else { return self }
    return String(withoutSecrets.unicodeScalars.prefix(count - 1)) + "…"
  }

  /// Quoted where RFC 4180 asks for it. A leading quote mark stops a spreadsheet from running it as a formula.
  var forCSV: String {
    let start = unicodeScalars.first { $0 != " " }
    let text =
      (start.map("=+-@\t\r".unicodeScalars.contains) == true ? "'" : "") + spellingOutControls(except: "\t\r\n")
    guard text.unicodeScalars.contains(where: "\",;\t\r\n".unicodeScalars.contains) else { return text }
    return "\"" + text.replacingScalars { $0 == "\"" ? "\"\"" : nil } + "\""
  }

  var forMarkdown: String {
    let scalars = Array(withoutSecrets.forTerminal.unicodeScalars)
    func isInWord(_ index: Int) -> Bool {
      scalars.indices.contains(index)
        && (scalars[index].properties.isAlphabetic || ("0"..."9").contains(scalars[index]))
    }
    return scalars.indices.map { index in
      switch scalars[index] {
      case "<": "&lt;"
      case "&": "&amp;"
      // No escape stops GitHub from notifying @team, but a space of no width does.
      case "@" where isInWord(index + 1): "@&#8203;"
      // Inside a word such as `not_loaded`, an underscore means nothing.
      case "_" where isInWord(index - 1) && isInWord(index + 1): "_"
      case "\\", "|", "*", "_", "`", "[", "]", "~", "$", "#": "\\\(scalars[index])"
      default: String(scalars[index])
      }
    }.joined()
  }

  var forHTML: String {
    withoutSecrets.forTerminal.replacingScalars {
      ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;"][$0]
    }
  }

  /// The terminal columns that it takes: two for an emoji or a CJK character.
  var displayWidth: Int {
    if utf8.count == unicodeScalars.count { return utf8.count }
    return reduce(0) { width, character in
      let isWide = character.unicodeScalars.contains { scalar in
        scalar.properties.isEmojiPresentation || scalar == "\u{fe0f}" || Self.wideRanges.contains { $0 ~= scalar.value }
      }
      return width + (isWide ? 2 : 1)
    }
  }

  private static let wideRanges: [ClosedRange<UInt32>] = [
    0x1100...0x115f, 0x2e80...0xa4cf, 0xac00...0xd7a3, 0xf900...0xfaff, 0xfe30...0xfe6f, 0xff00...0xff60,
    0xffe0...0xffe6, 0x20000...0x3fffd,
  ]

  private func spellingOutControls(except kept: String) -> String {
    if utf8.allSatisfy({ (0x20..<0x7f).contains($0) }) { return self }
    return replacingScalars { scalar in
      switch scalar {
      case _ where kept.unicodeScalars.contains(scalar): nil
      case "\n": "\\n"
      case "\t": "\\t"
      case "\r": "\\r"
      case "\0"..<" ", "\u{7f}"..."\u{9f}", "\u{2028}"..."\u{202e}", "\u{2066}"..."\u{2069}", "\u{200e}", "\u{200f}",
        "\u{61c}",
        "\u{fffe}", "\u{ffff}":
        "\\u{\(String(scalar.value, radix: 16))}"
      default: nil
      }
    }
  }

  /// Works on scalars, since a combining mark after a quote would hide that quote from a search by character.
  private func replacingScalars(_ replacement: (Unicode.Scalar) -> String?) -> String {
    unicodeScalars.reduce(into: "") { text, scalar in
      if let replaced = replacement(scalar) { text += replaced } else { text.unicodeScalars.append(scalar) }
    }
  }
}
