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
  /// The path segments that the handler's `:name` placeholders matched. What a trailing `*` matched is under the key `*`.
  public let parameters: [String: String]

  public init(url: URL, source: Source = .app, parameters: [String: String] = [:]) {
    self.url = url
    self.source = source
    self.parameters = parameters
  }
}
