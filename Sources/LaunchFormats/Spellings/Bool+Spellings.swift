import LaunchModel

extension Bool {
  private static let spellings = KeywordTable([
    ("true", true), ("yes", true), ("1", true), ("false", false), ("no", false), ("0", false),
  ])

  package init?(keyword: Keyword) {
    guard let flag = Self.spellings[keyword] else { return nil }
    self = flag
  }
}
