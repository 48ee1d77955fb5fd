import LaunchModel

extension RouteRules {
  /// A link's template or else its first segment, with its host, so that 150 products are one row: `shop.example/p/*`.
  func pattern(ofPath path: String, at link: String) -> String {
    let host = link.hasPrefix("https://") ? String(link.dropFirst(8)) : link
    if let template = paths.first(where: { pattern in pattern.text == path || path.withBytes { pattern.matches($0) } })
    {
      return host + template.text
    }
    let segments = path.split(separator: "/", maxSplits: 1)
    // In `shop://product/7`, the host is the first segment.
    guard link.hasPrefix("http") else { return host + (segments.isEmpty ? "" : "/*") }
    return host + "/" + (segments.first ?? "") + (segments.count > 1 ? "/*" : "")
  }
}
