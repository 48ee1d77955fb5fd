import Foundation

public struct DeepLink: Equatable, Sendable {
  public enum Source: Sendable {
    /// iOS opened the app with it.
    case system
    /// The app follows it by itself. It has the route `in_app_link`, and is never taken for how the app was opened.
    case app
  }

  public let url: URL
  public let source: Source
  /// What each `:name` of the handler's path stands for, and under `*` what a last `*` does.
  public let parameters: [String: String]

  public init(url: URL, source: Source = .app, parameters: [String: String] = [:]) {
    self.url = url
    self.source = source
    self.parameters = parameters
  }
}
