/// The secrets that can be recognised without a name: an e-mail address, a JWT or a long random token.
enum SecretShape {
  /// The first part of a JWT is no shorter, nor is any other token.
  private static let shortestRun = 16

  /// In `://user:password@host` the host is none of an address, and the user is one only if there is no password.
  static func addresses(in text: Bytes) -> [Range<Int>] {
    func isOfMailbox(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte.isOne(of: "._+-'") || byte >= 0x80 }
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while cursor.take(through: "@") != nil {
      let sign = cursor.position - 1
      var domain = cursor.take { $0.isAlphanumeric || $0 == "." || $0 == "-" || $0 >= 0x80 }
      while domain.last == "." { domain = domain.dropLast(1) }
      let start = start(ofRunEndingAt: sign, in: text, isPart: isOfMailbox)
      guard start < sign, isDomain(domain) else { continue }
      let near = text.slice(start - 256, start)
      let login = near.prefix(self.start(ofRunEndingAt: near.count, in: near) { isOfMailbox($0) || $0.isOne(of: ":@") })
      if !login.hasSuffix("://") {
        found.append(start..<sign + 1 + domain.count)
      } else if login.count == near.count {
        found.append(start..<sign)
      }
    }
    return found
  }

  static func tokens(in text: Bytes) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    // A long run has one of every so many bytes in it, so most text is passed over in strides.
    while cursor.position + shortestRun <= text.count {
      let probe = cursor.position + shortestRun - 1
      guard isOfToken(text[probe]) else {
        cursor.position = probe + 1
        continue
      }
      let start = start(ofRunEndingAt: probe, in: text, isPart: isOfToken)
      cursor.position = probe
      cursor.take(while: isOfToken)
      let run = text.slice(start, cursor.position)
      guard run.count >= shortestRun else { continue }
      if let header = run.firstIndex(ofText: "eyJ"), cursor.peek == ".", header == 0 || !run[header - 1].isAlphanumeric
      {
        cursor.take { isOfToken($0) || $0 == "." }
        found.append(start + header..<cursor.position)
      } else if Randomness.isToken(run) {
        found.append(start..<cursor.position)
      }
    }
    return found
  }

  private static func isOfToken(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte == "-" || byte == "_" }

  private static func start(ofRunEndingAt end: Int, in text: Bytes, isPart: (UInt8) -> Bool) -> Int {
    var start = end
    while start > 0, isPart(text[start - 1]) { start -= 1 }
    return start
  }

  /// `logo@2x.png` and `shop@5.2.0` have none.
  private static func isDomain(_ text: Bytes) -> Bool {
    guard let dot = text.lastIndex(of: "."), dot > 0 else { return false }
    let last = text.dropFirst(dot + 1)
    let files: [StaticString] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "pdf", "heic", "avif", "js", "css"]
    let isName = last.hasPrefix("xn--") || last.buffer.allSatisfy { $0.isLetter || $0 >= 0x80 }
    return last.count >= 2 && isName && !files.contains(where: last.equals)
  }
}
