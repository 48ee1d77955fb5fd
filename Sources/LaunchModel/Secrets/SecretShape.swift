/// The secrets that show by themselves: an e-mail address, a JWT or a long random token. Product ids, UUIDs, commit
/// hashes, slugs and campaign names are what people group by, and are none.
enum SecretShape {
  /// The first part of a JWT is no shorter, nor is any other token.
  private static let shortestRun = 16
  /// Ids of products and pages, as Spotify's, YouTube's and ULIDs, are shorter.
  private static let shortestRandom = 28
  /// After such a segment of a path, an id that would pass anywhere else is a token.
  private static let purposes: Set = [
    "reset", "password", "verify", "verification", "confirm", "confirmation", "activate", "token", "magic", "login",
    "signin", "auth", "invite", "unsubscribe",
  ]

  /// `isKept` is asked about the name of the query item that a secret is in. With no sign of the kind that
  /// `Secrets.mayBe` finds, the text has no address.
  static func ranges(in text: Bytes, hasSign: Bool, isKept: (_ name: Bytes) -> Bool) -> [Range<Int>] {
    let addresses = hasSign ? addresses(in: text) : []
    let tokens = tokens(in: text)
    guard !addresses.isEmpty || !tokens.isEmpty else { return [] }
    return addresses.filter { !isKept(itemName(at: $0.lowerBound, in: text)) }
      + tokens.filter {
        let name = itemName(at: $0.lowerBound, in: text)
        return !isKept(name) && (!name.hasPrefix("utm_") || text.dropFirst($0.lowerBound).hasPrefix("eyJ"))
      }
  }

  /// The name of the query item that a place is in, or nothing.
  private static func itemName(at place: Int, in text: Bytes) -> Bytes {
    let before = text.slice(place - 2048, place)
    guard let start = before.buffer.lastIndex(where: { $0.isOne(of: "?&# \"") }), before[start].isOne(of: "?&#") else {
      return Bytes("")
    }
    let item = before.dropFirst(start + 1)
    return item.prefix(item.firstIndex(of: "=") ?? 0)
  }

  /// Moves back over `isPart`, but not into a percent escape.
  private static func start(ofRunEndingAt end: Int, in text: Bytes, isPart: (UInt8) -> Bool) -> Int {
    var start = end
    while start > 0, isPart(text[start - 1]) { start -= 1 }
    return text[start - 1] == "%" && text[start].isHexDigit && text[start + 1].isHexDigit ? min(start + 2, end) : start
  }

  // MARK: Addresses

  private static func addresses(in text: Bytes) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var cursor = Cursor(text)
    while !cursor.isAtEnd {
      cursor.take(until: "@%")
      let sign = cursor.position
      guard cursor.skip("@") || cursor.skip(text: "%40") || cursor.skip(text: "%2540") else {
        cursor.position += 1
        continue
      }
      var domain = cursor.take { $0.isAlphanumeric || $0 == "." || $0 == "-" }
      while domain.last == "." { domain = domain.dropLast(1) }
      guard isDomain(domain), let start = startOfMailbox(endingAt: sign, in: text) else { continue }
      found.append(start..<text.offset(of: domain) + domain.count)
    }
    return found
  }

  /// `logo@2x.png` and `shop@5.2.0` have none.
  private static func isDomain(_ text: Bytes) -> Bool {
    guard let dot = text.lastIndex(of: "."), dot > 0 else { return false }
    let last = text.dropFirst(dot + 1)
    let files: [StaticString] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "pdf", "heic", "avif", "js", "css"]
    return last.count >= 2 && last.buffer.allSatisfy(\.isLetter) && !files.contains(where: last.equals)
  }

  private static func startOfMailbox(endingAt sign: Int, in text: Bytes) -> Int? {
    func isPart(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte.isOne(of: "._+-'") || byte >= 0x80 }
    var start = start(ofRunEndingAt: sign, in: text, isPart: isPart)
    if text.prefix(start).hasSuffix("%2B") || text.prefix(start).hasSuffix("%2b") {
      start = self.start(ofRunEndingAt: start - 3, in: text, isPart: isPart)
    }
    // In `://user:password@host`, only the password goes.
    let near = text.slice(start - 256, start)
    let user = start - near.count + self.start(ofRunEndingAt: near.count, in: near) { isPart($0) || $0.isOne(of: ":@") }
    let isLogin =
      (text.slice(user, start).contains(":") && text.prefix(user).hasSuffix("://"))
      || text.slice(start, sign).equals("REDACTED")
    return start < sign && !isLogin ? start : nil
  }

  // MARK: Tokens

  private static func isOfToken(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte == "-" || byte == "_" }

  private static func tokens(in text: Bytes) -> [Range<Int>] {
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
      } else if isRandom(run) || hasPurpose(run, after: text.prefix(start)) {
        found.append(start..<cursor.position)
      }
    }
    return found
  }

  /// Random text changes between capitals, small letters and digits far more often than words do.
  private static func isRandom(_ run: Bytes) -> Bool {
    // Shopify's ids are base 64 of `gid://`.
    guard run.count >= shortestRandom, !run.hasPrefix("Z2lkOi8v") else { return false }
    var length = 0
    var pieces = 0
    var longest = 0
    var cursor = Cursor(run)
    while !cursor.isAtEnd {
      let stretch = cursor.take(while: \.isAlphanumeric)
      cursor.position += 1
      guard stretch.buffer.allSatisfy(\.isHexDigit) else {
        length += stretch.count
        pieces += self.pieces(of: stretch)
        longest = max(longest, stretch.count)
        continue
      }
      // Up to the length of a commit's hash, hexadecimal is an id.
      if stretch.count > 40, stretch.buffer.contains(where: \.isLetter) { return true }
    }
    return length >= shortestRandom - 3 && longest >= 12 && pieces * 7 > length * 2
  }

  /// `Spring`, `SALE` and `2026` are one piece each.
  private static func pieces(of stretch: Bytes) -> Int {
    (0..<stretch.count).count { index in
      let before = stretch[index - 1]
      let byte = stretch[index]
      if byte.isDigit { return !before.isDigit }
      return byte.isUppercase ? !before.isUppercase || stretch[index + 1].isLowercase : !before.isLetter
    }
  }

  private static func hasPurpose(_ run: Bytes, after before: Bytes) -> Bool {
    let isUUID = run.count == 36 && [8, 13, 18, 23].allSatisfy { run[$0] == "-" }
    guard before.last == "/", !isUUID, run.buffer.contains(where: \.isDigit), pieces(of: run) * 7 > run.count * 2,
      run.buffer.count(where: { !$0.isAlphanumeric }) <= 2
    else { return false }
    let segment = before.slice(start(ofRunEndingAt: before.count - 1, in: before, isPart: isOfToken), before.count - 1)
    return segment.count < 40 && segment.string.words.contains(where: purposes.contains)
  }
}
