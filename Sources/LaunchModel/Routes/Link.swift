extension Bytes {
  /// A URL's path, as it was written. One with none has `/`, and text with no scheme is a path only if it looks like one.
  package var path: Bytes? {
    var cursor = Cursor(self, at: self[0] == "/" ? 0 : origin.count)
    guard self[0] == "/" || scheme.count < count else { return nil }
    let path = cursor.take(until: "?#")
    return path.isEmpty ? Bytes("/") : path
  }

  /// A URL up to its first colon, or all of it if it has none.
  package var scheme: Bytes { prefix(firstIndex(of: ":") ?? count) }

  /// A URL up to its path. Two URLs that agree in this have the same `link`.
  package var origin: Bytes {
    var cursor = Cursor(self)
    cursor.take(until: ":")
    if cursor.skip(text: "://") { cursor.take(until: "/?#") } else { cursor.skip(":") }
    return prefix(cursor.position)
  }
}

extension String {
  /// A URL's lower-case `scheme://host`, which is how apps dispatch links. Nil if the text doesn't start with a scheme.
  package var link: String? {
    withBytes { url in
      var cursor = Cursor(url)
      let scheme = cursor.take { $0.isAlphanumeric || $0 == "+" || $0 == "-" || $0 == "." }
      guard scheme[0].isLetter, cursor.skip(":") else { return nil }
      guard cursor.skip(text: "//") else { return scheme.string.lowercased() + "://" }
      let authority = cursor.take(until: "/?#")
      var host = authority.dropFirst(authority.lastIndex(of: "@").map { $0 + 1 } ?? 0)
      if let colon = host.lastIndex(of: ":"), host.last != "]" { host = host.prefix(colon) }
      let whole = url.prefix(cursor.position)
      let link = host.count == authority.count ? whole.string : "\(scheme.string)://\(host.string)"
      return whole.buffer.contains { $0.isUppercase || $0 >= 0x80 } ? link.lowercased() : link
    }
  }
}
