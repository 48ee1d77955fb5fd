/// Which launches a question is about.
package struct Selection: Sendable {
  package var filter = Filter()
  /// Longer durations are outliers.
  package var longestMilliseconds = 60_000.0
  /// The phase whose time stands in for each launch's.
  package var phase: String?

  package init() {}
}
