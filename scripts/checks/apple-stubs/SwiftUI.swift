@_exported import Foundation

@MainActor @preconcurrency public protocol View {}

extension View {
  nonisolated public func onAppear(perform: (() -> Void)? = nil) -> some View { self }
  @available(iOS 14, macOS 11, *)
  nonisolated public func onOpenURL(perform: @escaping (URL) -> Void) -> some View { self }
}
