import LaunchModel

extension Int {
  /// `1,234,567`, whatever the locale.
  package var grouped: String {
    magnitude < 1000 ? String(self) : (self / 1000).grouped + "," + String(magnitude % 1000 + 1000).dropFirst()
  }

  /// `1 line`, `2 lines`, `1,000 launches`.
  package func counting(_ noun: String) -> String {
    "\(grouped) \(noun)" + (self == 1 ? "" : noun.hasSuffix("ch") || noun.hasSuffix("ss") ? "es" : "s")
  }
}

extension String {
  /// The text in quotes, cut short enough for a message. Secrets go first, since half of one can't be recognised.
  package var quoted: String {
    let text = Secrets().redact(text: String(prefix(8192)))
    return "\"\(text.prefix(60))\(text.count > 60 ? "…" : "")\""
  }

  /// ` Did you mean x?` if one of `choices` is a slip of the fingers away, else nothing.
  package func suggestion(among choices: [String]) -> String {
    nearest(among: choices).map { " Did you mean \($0)?" } ?? ""
  }

  package func nearest(among choices: [String]) -> String? {
    let typed = Array(lowercased().prefix(64))
    let scored = choices.map {
      ($0, typed.count > 2 && $0.hasPrefix(self) ? 1 : editDistance(typed, Array($0.prefix(80).lowercased())))
    }
    guard let (best, distance) = scored.min(by: { $0.1 < $1.1 }), distance <= Swift.max(1, (typed.count + 1) / 3) else {
      return nil
    }
    return best
  }
}

/// The insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
private func editDistance(_ first: [Character], _ second: [Character]) -> Int {
  var rows = [Array(0...second.count)]
  for (i, left) in first.enumerated() {
    var row = [i + 1]
    for (j, right) in second.enumerated() {
      var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (left == right ? 0 : 1))
      if i > 0, j > 0, left == second[j - 1], right == first[i - 1] { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[first.count][second.count]
}

extension [String] {
  /// The words of a command, as they could be pasted into a shell.
  package var commandLine: String {
    map { word in
      let isPlain = !word.isEmpty && word.utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "-_./:=,") }
      return isPlain ? word : "'" + word.unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
    }.joined(separator: " ")
  }
}
