import Foundation
import LaunchModel

/// A handler for the links whose path fits a pattern.
struct PathHandler {
  let scheme: String?
  let host: String?
  let pattern: PathPattern
  let handle: @MainActor (DeepLink) -> Bool

  /// The link with its parameters, if it is one of this handler's.
  func match(_ link: DeepLink) -> DeepLink? {
    guard let parts = URLComponents(url: link.url, resolvingAgainstBaseURL: true),
      scheme == nil || scheme == parts.scheme?.lowercased(), host == nil || host == parts.host?.lowercased()
    else { return nil }
    // Each segment is decoded by itself, so that an escaped slash doesn't divide it.
    var parameters: [String: String] = [:]
    let fits = parts.percentEncodedPath.withBytes { path in
      pattern.matches(path) { parameters[$0.string] = $1.string.removingPercentEncoding ?? $1.string }
    }
    return fits ? DeepLink(url: link.url, source: link.source, parameters: parameters) : nil
  }
}
